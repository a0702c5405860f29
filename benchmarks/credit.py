"""The credit that half an answer earns in each genre, and a random one: python benchmarks/credit.py

Each figure is a mean over 4 easy puzzles of the usual size, with 20 random answers to each.
"""

from random import Random
from statistics import mean

import betsukai
from betsukai.model.rows import BLANK, UNKNOWN


def credits(record: betsukai.Record, random: Random) -> tuple[float, float]:
    puzzle, layer = record.puzzle, record.puzzle.answer
    true = layer.choices_in(record.solution or ())
    givens = puzzle.given_marks.ljust(len(true), UNKNOWN)[: len(true)]
    marked = [at for at, mark in enumerate(true) if givens[at] == UNKNOWN and mark != BLANK]
    left_out = set(marked[len(marked) // 2 :])
    half = (BLANK if at in left_out else mark for at, mark in enumerate(true))
    guesses = (
        (random.choice(puzzle.marks) if given == UNKNOWN else given for given in givens)
        for _ in range(20)
    )
    first, *rest = (
        betsukai.verify(puzzle, layer.solution_of("".join(marks)), solution=record.solution).credit
        for marks in (half, *guesses)
    )
    return first, mean(rest)


def main() -> None:
    print("| genre | the top half | random marks |\n|---|--:|--:|")
    for info in betsukai.list_genres():
        made = betsukai.generate(info.genre, number=4, difficulty="easy", seed=1, proof="fastest")
        random = Random(1)
        half, guess = map(mean, zip(*(credits(record, random) for record in made), strict=True))
        print(f"| {info.genre} | {half:.2f} | {guess:.3f} |")


if __name__ == "__main__":
    main()
