"""Makes the benchmark that is shipped: python benchmarks/make_tasks.py

Each genre has six puzzles of a small size and six of its usual one. The levels up to hard that a
size has take turns. A released file is never made again, as results on it must stay comparable.
"""

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.training.benchmark import BENCHMARK

SEED, EACH, LEVELS = 35_000_001, 6, 3


def sides_of(info: betsukai.GenreInfo) -> tuple[int, int]:
    generator, most = generator_of(info.genre), round(info.usual_size * 2 / 3)
    small = max(side for side in range(most + 1) if not generator.problem_with(side, side))
    return small, info.usual_size


def main() -> None:
    sets = []
    for info in betsukai.list_genres():
        for side in sides_of(info):
            levels = generator_of(info.genre).usual_levels(side * side)[:LEVELS]
            options = {"size": side, "difficulty": levels, "number": EACH, "seed": SEED}
            sets.append(betsukai.generate(info.genre, **options))
    betsukai.export(sets, format="dataset", out=BENCHMARK)
    print(f"Wrote {sum(map(len, sets))} tasks to {BENCHMARK}")


if __name__ == "__main__":
    main()
