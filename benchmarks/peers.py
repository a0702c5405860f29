"""Betsukai beside other programs, on the same work: CPU time a puzzle, on one core.

Each side runs its real command on one puzzle and on many, in turn. The difference is the time of
the work without start-up. Peers: Debian's sgt-puzzles and qqwing, and PyPI's puzzlekit.
"""

import argparse
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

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


def tarek_killers(run: int) -> float:
    """All 42, several times over, less the start-up."""
    records = (CORPUS / "sudoku" / "variants.jsonl").read_text().splitlines()
    lines = [json.dumps(json.loads(line)["fpuzzles"]) for line in records if "TAREK_ALL" in line]
    command = [*BETSUKAI, "check", "-", "--no-grade", "--jobs", 1, "--proof", "fastest"]
    return each(lambda n, _: succeeded(command, "\n".join(lines * n)).cpu, 4)(run)


def once(*command: object, stdin: str = "") -> Timer:
    return lambda run: succeeded(command, stdin).cpu


def first_run(*command: object) -> Timer:
    """Wall time, as a user waits for it, with nothing in the kernels' cache."""

    def timer(run: int) -> float:
        with TemporaryDirectory() as cache, patch.dict(os.environ, BETSUKAI_CACHE=cache):
            return succeeded(command).wall

    return timer


FIRST_COMMAND = "generate slitherlink -n 40 --export pdf,html"  # the README's
_LOOPY = "sgt-loopy", "20x20t0dh", 8
# Our genre, level, size and count; then the peer, its parameters and its count. Ours take some
# seconds, so that the noise in start-up is small beside them.
_GENERATED = [
    ("slitherlink", "hard", 10, 400, "sgt-loopy", "10x10t0dh", 150),
    ("slitherlink", "hard", 20, 100, *_LOOPY),
    ("nonogram", "medium", 30, 5000, "sgt-pattern", "30x30", 350),
    ("sudoku", "hard", 9, 1500, "sgt-solo", "3x3da", 40),
    ("sudoku", "expert", 9, 1000, "sgt-solo", "3x3de", 100),
    ("killer", "medium", 9, 500, "sgt-solo", "3x3kadi", 100),
    ("diagonal", "hard", 9, 500, "sgt-solo", "3x3xde", 150),
    ("jigsaw", "hard", 9, 200, "sgt-solo", "9jde", 40),
    ("calcudoku", "hard", 6, 500, "sgt-keen", "6dx", 200),
    ("futoshiki", "hard", 7, 300, "sgt-unequal", "7dx", 120),
    ("binairo", "medium", 14, 1200, "sgt-unruly", "14x14dn", 400),
    ("akari", "medium", 14, 500, "sgt-lightup", "14x14b20s2d1", 100),
    ("masyu", "hard", 10, 80, "sgt-pearl", "10x10dt", 15),
    ("hashi", "medium", 15, 500, "sgt-bridges", "15x15i30e10m2d2", 600),
    ("tents", "medium", 10, 800, "sgt-tents", "10x10dt", 1000),
    ("skyscrapers", "hard", 6, 150, "sgt-towers", "6dh", 100),
    ("shikaku", "medium", 13, 800, "sgt-rect", "13x13", 1000),
    ("hitori", "medium", 10, 300, "sgt-singles", "10x10dk", 300),
    ("fillomino", "medium", 10, 400, "sgt-filling", "10x10", 100),
    ("kakuro", "hard", 10, 120, *_LOOPY),
    ("star-battle", "hard", 10, 80, *_LOOPY),
    ("nurikabe", "hard", 10, 20, *_LOOPY),
    ("yajilin", "hard", 10, 50, *_LOOPY),
]


def races() -> Iterator[Race]:
    for genre, level, size, count, *peer in _GENERATED:
        options = f"{genre} --difficulty {level} --size {size}"
        options += " --symmetry none" * (genre == "slitherlink")
        work = f"{genre} {level} {size}x{size}"
        yield Race(work, generating(f"{options} --proof fastest", count), *tatham(*peer))
        if (genre, size) == ("slitherlink", 20):
            yield Race(f"{work}, proved by CP-SAT", generating(options, 70), *tatham(*peer))
    yield Race(
        "check `top1465.txt`, `--proof fastest --json`",
        checking("--proof fastest --json", "sudoku/top1465.txt", times=30),
        "`qqwing --solve --count-solutions`",
        reading([program("qqwing"), "--solve", "--count-solutions"], "sudoku/top1465.txt"),
    )
    qqwing = reading([program("qqwing"), "--solve", "--count-solutions"], "sudoku/top1465.txt")
    yield Race(
        "check all 42 `TAREK_ALL` killers, `--proof fastest`",
        tarek_killers,
        "1.15 times `qqwing` on all of `top1465.txt`",  # as Interactive Sudoku Solver takes
        qqwing and (lambda run: 1.15 * 1465 * qqwing(run)),
    )
    puzzlekit = find_spec("puzzlekit") and sys.executable
    yield Race(
        "check `janko.jsonl` by CP-SAT",
        checking("", "slitherlink/janko.jsonl"),
        "puzzlekit, with a second solve",
        reading(
            [puzzlekit, Path(__file__).with_name("with_puzzlekit.py")], "slitherlink/janko.jsonl"
        ),
    )
    cp_model = sys.executable, "-c", "import ortools.sat.python.cp_model"
    importing = "importing `cp_model`", once(*cp_model)
    small = once(*BETSUKAI, "check", "-", stdin="genre: slitherlink\n221\n2..\n..0\n")
    yield Race("one small `check-unique`, whole process", small, *importing)
    yield Race("`--help`, whole process", once(*BETSUKAI, "--help"), *importing)
    first = first_run(*BETSUKAI, *FIRST_COMMAND.split())
    yield Race(
        "the first command, empty cache, wall time", first, importing[0], first_run(*cp_model)
    )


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
        row(work, spread(our_times), peer, spread(their_times), f"{ratio:.3g}")


if __name__ == "__main__":
    main()
