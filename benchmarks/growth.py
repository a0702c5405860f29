"""How the CPU time a puzzle, and the peak memory, grow from each genre's usual board to one with
ten times the cells, or to the largest that it makes."""

import argparse
import resource
import sys
import time
from contextlib import suppress

from timing import BETSUKAI, duration, header, machine, row, succeeded

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.genres import GENRES

LEVELS = ("easy", "medium", "hard")
ENOUGH_SECONDS, MOST_SECONDS = 1, 30


def sides_of(genre: str) -> tuple[int, int]:
    generator = generator_of(genre)
    wanted = range(round(generator.default_size * 10**0.5), 0, -1)
    return generator.default_size, next(n for n in wanted if not generator.problem_with(n, n))


def seconds_each(genre: str, side: int, level: str, proof: str) -> str:
    began, made = time.process_time(), 0
    while time.process_time() - began < ENOUGH_SECONDS * (1 if made > 2 else 5):
        options = {"difficulty": level, "proof": proof, "time_limit": MOST_SECONDS, "jobs": 1}
        with suppress(betsukai.ShortfallError):
            if betsukai.generate(genre, size=side, number=1, seed=(made := made + 1), **options):
                continue
        return f"none in {time.process_time() - began:.0f} s"
    return duration((time.process_time() - began) / made)


def measure(genre: str, side: int, proof: str) -> None:
    """Run in a process of its own, so that the peak is this size's."""
    betsukai.generate(genre, number=len(LEVELS), difficulty=LEVELS, proof=proof, seed=0)  # to load
    cells = [seconds_each(genre, side, level, proof) for level in LEVELS]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{side}x{side}", *cells, f"{megabytes:.0f} MB", sep=" | ", end="")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=[*GENRES])
    parser.add_argument("--side", type=int, help="measure only this size of one genre")
    parser.add_argument("--proof", default="cp-sat")
    args = parser.parse_args()
    if args.side:
        measure(args.genres[0], args.side, args.proof)
        sys.exit()
    print(f"{machine()}. Proof: {args.proof}.\n")
    header("genre", *("size", *LEVELS, "peak") * 2)
    succeeded([*BETSUKAI, "warm-up", *args.genres])  # so that compiling is in no peak
    for genre in args.genres:
        command = [sys.executable, __file__, genre, "--proof", args.proof, "--side"]
        row(genre, *(succeeded([*command, side]).out for side in sides_of(genre)))
