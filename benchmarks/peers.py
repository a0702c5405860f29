"""Betsukai beside other programs, on the same work: CPU time a puzzle, on one core.

Each side runs its real command on one puzzle and on many, in turn. The difference is the time of
the work without start-up. Peers: Debian's sgt-puzzles and qqwing, and PyPI's puzzlekit.
"""

import argparse
import os
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

from timing import BETSUKAI, CORPUS, header, machine, row, spread, succeeded

# Seconds a puzzle, given a number for the run, which seeds it.
Timer = Callable[[int], float]


class Race(NamedTuple):
    work: str
    ours: Timer
    peer: str
    theirs: Timer | None  # None if the peer or the corpus is missing


def program(name: str) -> str | None:
    return shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def each(seconds_for: Callable[[int, int], float], count: int) -> Timer:
    return lambda run: (seconds_for(count + 1, run) - seconds_for(1, run)) / count


def generating(options: str, count: int) -> Timer:
    command = [*BETSUKAI, "generate", *options.split(), "--jobs", 1]
    return each(lambda n, run: succeeded([*command, "-n", n, "--seed", run]).cpu, count)


def tatham(name: str, parameters: str, count: int) -> tuple[str, Timer | None]:
    path = program(name)
    timer = each(
        lambda n, run: succeeded([path, "--generate", n, f"{parameters}#{run}"]).cpu, count
    )
    return f"`{name} {parameters}`", timer if path else None


def reading(command: list[object], name: str, times: int = 1) -> Timer | None:
    if not command[0] or not (CORPUS / name).exists():
        return None
    lines = [
        line for line in (CORPUS / name).read_text().splitlines(True) if len(line) > 80
    ] * times
    return each(lambda n, _: succeeded(command, "".join((lines[-1:] + lines)[:n])).cpu, len(lines))


def checking(options: str, name: str, times: int = 1) -> Timer:
    command: list[object] = [*BETSUKAI, "check", "-", "--no-grade", "--jobs", 1, *options.split()]
    return reading(command, name, times) or (lambda run: 0.0)


def once(*command: object, stdin: str = "") -> Timer:
    return lambda run: succeeded(command, stdin).cpu


def races() -> list[Race]:
    hard = "slitherlink --difficulty hard --symmetry none --size"
    importing = once(sys.executable, "-c", "import ortools.sat.python.cp_model")
    puzzlekit = find_spec("puzzlekit") and sys.executable
    return [
        Race(
            "Slitherlink hard 10x10, `--proof fastest`",
            generating(f"{hard} 10 --proof fastest", 300),
            *tatham("sgt-loopy", "10x10t0dh", 60),
        ),
        Race(
            "Slitherlink hard 20x20, `--proof fastest`",
            generating(f"{hard} 20 --proof fastest", 40),
            *tatham("sgt-loopy", "20x20t0dh", 4),
        ),
        Race(
            "Slitherlink hard 20x20, proved by CP-SAT",
            generating(f"{hard} 20", 25),
            *tatham("sgt-loopy", "20x20t0dh", 4),
        ),
        Race(
            "nonogram medium 30x30, `--proof fastest`",
            generating("nonogram --difficulty medium --size 30 --proof fastest", 1500),
            *tatham("sgt-pattern", "30x30", 250),
        ),
        Race(
            "Sudoku hard, `--proof fastest`",
            generating("sudoku --difficulty hard --proof fastest", 500),
            *tatham("sgt-solo", "3x3da", 20),
        ),
        Race(
            "check `top1465.txt`, `--proof fastest`",
            checking("--proof fastest", "sudoku/top1465.txt", times=6),
            "`qqwing --solve --count-solutions`",
            reading([program("qqwing"), "--solve", "--count-solutions"], "sudoku/top1465.txt"),
        ),
        Race(
            "check `janko.jsonl` by CP-SAT",
            checking("", "slitherlink/janko.jsonl"),
            "puzzlekit, with a second solve",
            reading(
                [puzzlekit, Path(__file__).with_name("with_puzzlekit.py")],
                "slitherlink/janko.jsonl",
            ),
        ),
        Race(
            "one small `check-unique`, whole process",
            once(*BETSUKAI, "check", "-", stdin="genre: slitherlink\n221\n2..\n..0\n"),
            "importing `cp_model`",
            importing,
        ),
        Race(
            "`--help`, whole process", once(*BETSUKAI, "--help"), "importing `cp_model`", importing
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the work whose name has one of these")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{machine()}. Median of {args.runs}, ± half the range.\n")
    header("work", "Betsukai", "peer", "its time", "peer ÷ Betsukai")
    for work, ours, peer, theirs in races():
        if args.words and not any(word in work for word in args.words):
            continue
        if theirs is None:
            row(work, "", peer, "skipped: the peer or the corpus is missing", "")
            continue
        ours(0)  # so that no timed run compiles
        times = [(ours(run), theirs(run)) for run in range(1, args.runs + 1)]
        our_times, their_times = zip(*times, strict=True)
        ratio = median(their_times) / median(our_times)
        row(work, spread(our_times), peer, spread(their_times), f"{ratio:.2f}")


if __name__ == "__main__":
    main()
