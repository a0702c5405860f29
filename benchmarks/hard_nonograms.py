"""Hard nonograms under `--proof fastest --no-grade`: how many are decided, and how soon."""

import argparse
import time
from collections import Counter
from statistics import median

import numpy as np
from timing import duration, header, machine, need_corpus, row

import betsukai

BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def from_cells(painted: np.ndarray) -> betsukai.Nonogram:
    return betsukai.Nonogram.from_picture(["".join(row) for row in np.where(painted, "#", ".")])


def noise(seed: int, painted: float) -> betsukai.Nonogram:
    return from_cells(np.random.default_rng(seed).random((40, 40)) < painted)


def dithered(seed: int) -> betsukai.Nonogram:
    """Soft shapes on a 60x48 board, with their grey edges dithered."""
    rng = np.random.default_rng(seed)
    y, x = np.mgrid[:48, :60]
    waves = rng.uniform([-0.2, -0.2, 0], [0.2, 0.2, 7], (6, 3))
    grey = 0.4 + 0.35 * sum(np.sin(across * x + down * y + phase) for across, down, phase in waves)
    return from_cells(grey > np.tile(BAYER, (12, 15)))


def main() -> None:
    survey = sorted((need_corpus() / "nonogram" / "survey").iterdir())
    tournament = need_corpus() / "nonogram" / "taai2011.txt"
    groups = {
        "survey": (20, [betsukai.load(p)[0] for p in survey if p.name.startswith("webpbn")]),
        "tournament 25x25": (5, betsukai.load(tournament)[:100]),
        "random 40x40, 50% painted": (20, [noise(seed, 0.5) for seed in range(6)]),
        "random 40x40, 45% painted": (20, [noise(seed, 0.45) for seed in range(3)]),
        "dithered 60x48": (20, [dithered(seed) for seed in range(6)]),
        "Knotty and Faase": (
            20,
            [betsukai.load(p)[0] for p in survey if p.stem in ("knotty", "faase")],
        ),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the groups whose name has one of these")
    words = parser.parse_args().words
    for puzzle in groups["survey"][1][:6] + groups["tournament 25x25"][1][:1]:  # to compile
        betsukai.check(puzzle, proof="fastest", grade=False, time_limit=5)
    print(f"{machine()}.\n")
    header("puzzles", "limit", "decided", "median", "slowest", "decided by")
    for name, (limit, puzzles) in groups.items():
        if words and not any(word in name for word in words):
            continue
        seconds, proofs = [], Counter[str]()
        for puzzle in puzzles:
            began = time.perf_counter()
            record = betsukai.check(puzzle, proof="fastest", grade=False, time_limit=limit)
            seconds.append(time.perf_counter() - began)
            proofs.update([record.proof] if record.proof else [])
        by = ", ".join(f"{proof} {count}" for proof, count in proofs.most_common())
        decided = f"{proofs.total()} of {len(puzzles)}"
        row(name, f"{limit} s", decided, duration(median(seconds)), duration(max(seconds)), by)


if __name__ == "__main__":
    main()
