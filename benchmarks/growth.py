"""How the CPU time a puzzle, and the peak memory, grow with the board, for each genre and level."""

import argparse
import resource
import sys
import time
from itertools import count

from timing import duration, header, machine, row, succeeded

import betsukai

LEVELS = ("easy", "medium", "hard", "expert")
SIZES = {"slitherlink": (10, 20, 30, 50), "nonogram": (10, 20, 30, 50), "sudoku": (9, 12, 16)}
ENOUGH_SECONDS, FEWEST = 2, 5


def measure(genre: str, size: int, proof: str) -> None:
    """Run in a process of its own, so that the peak is this size's."""
    betsukai.generate(genre, size=size, number=len(LEVELS), proof=proof, seed=0)  # to load
    cells = []
    for level in LEVELS:
        began = time.process_time()
        for made in count(1):
            betsukai.generate(genre, size=size, number=1, difficulty=level, proof=proof, seed=made)
            if made >= FEWEST and time.process_time() - began > ENOUGH_SECONDS:
                break
        cells.append(duration((time.process_time() - began) / made))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    row(genre, f"{size}x{size}", *cells, f"{megabytes:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genre", nargs="?", choices=SIZES)
    parser.add_argument("size", nargs="?", type=int)
    parser.add_argument("--proof", default="cp-sat")
    args = parser.parse_args()
    if args.size:
        measure(args.genre, args.size, args.proof)
        sys.exit()
    print(f"{machine()}. Proof: {args.proof}.\n")
    header("genre", "size", *LEVELS, "peak memory")
    for genre in [args.genre] if args.genre else SIZES:
        for size in SIZES[genre][:2]:  # here, so that compiling is in no peak
            betsukai.generate(genre, size=size, number=len(LEVELS), seed=0)
        for size in SIZES[genre]:
            command = [sys.executable, __file__, genre, size, "--proof", args.proof]
            print(succeeded(command).out, end="", flush=True)
