"""What a user waits for: each job on a new puzzle of each genre, in wall time and with default
settings, at the usual size and with ten times the cells or as near as it is generated.

    python benchmarks/waits.py [GENRE ...] [--command] [--seed N]

A repair is of the puzzle without three clues. `export` is the slowest format that holds the
puzzle. `benchmarks/editor.py` times the editor, and `growth.py` the generator.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from growth import sides_of
from timing import BETSUKAI, cost_of, duration, header, machine, row, succeeded

import betsukai
from betsukai.export.names import FORMATS, problem_holding
from betsukai.genres import GENRES
from betsukai.model.grid_puzzle import GridPuzzle

LIMIT = 20
JOBS = ("check", "grade", "explain", "hint", "repair", "verify")


def loosened(record: betsukai.Record, seed: int) -> betsukai.Puzzle:
    puzzle = record.puzzle
    if not isinstance(puzzle, GridPuzzle):
        return puzzle
    clues = [*puzzle.clue_names()]
    return puzzle.with_only(random.Random(seed).sample(clues, max(0, len(clues) - 3)))


def by_api(record: betsukai.Record, seed: int, folder: Path) -> dict[str, Callable[[], object]]:
    puzzle, within = record.puzzle, {"time_limit": LIMIT}
    return {
        "check": partial(betsukai.check, puzzle, grade=False, **within),
        "grade": partial(betsukai.grade, puzzle, **within),
        "explain": partial(betsukai.explain, puzzle, **within),
        "hint": partial(betsukai.hint, puzzle, **within),
        "repair": partial(betsukai.repair, loosened(record, seed), **within),
        "verify": partial(betsukai.verify, puzzle, record.solution),
        **{
            name: partial(betsukai.export, [record], format=name, out=f"{folder / name}/")
            for name in FORMATS
        },
    }


def by_command(record: betsukai.Record, seed: int, folder: Path) -> dict[str, Callable[[], object]]:
    given, loose, answer = (folder / name for name in ("given.json", "loose.json", "answer.txt"))
    (proved := folder / "proved.json").write_text(betsukai.to_json(record))
    given.write_text(betsukai.to_json(record.puzzle))
    loose.write_text(betsukai.to_json(loosened(record, seed)))
    answer.write_text("\n".join(record.solution or ()))
    within = "--time-limit", LIMIT
    commands = {
        "check": ("check", given, "--no-grade", *within),
        "grade": ("check", given, "--proof", "fastest", *within),
        "explain": ("explain", given, *within),
        "hint": ("hint", given, *within),
        "repair": ("repair", loose, *within),
        "verify": ("verify", given, answer),
        **{name: ("export", proved, "--format", name, "--out", "made/") for name in FORMATS},
    }
    may_fail = "explain", "repair"  # at the time limit, or with no clue to add
    return {
        name: partial(cost_of if name in may_fail else succeeded, [*BETSUKAI, *words])
        for name, words in commands.items()
    }


def seconds_of(job: Callable[[], object]) -> float:
    began = time.perf_counter()
    with suppress(betsukai.TimeLimitError, betsukai.ShortfallError):
        job()
    return time.perf_counter() - began


def measure(genre: str, side: int, args: argparse.Namespace) -> list[str]:
    level = "hard" if side == sides_of(genre)[0] else "medium"
    options = {"size": side, "difficulty": level, "seed": args.seed, "time_limit": 3 * LIMIT}
    try:
        [record] = betsukai.generate(genre, number=1, proof="fastest", **options)
    except betsukai.ShortfallError:
        return [f"{side}x{side}, none made"]
    with tempfile.TemporaryDirectory() as folder:
        jobs = (by_command if args.command else by_api)(record, args.seed, Path(folder))
        held = [name for name in FORMATS if not problem_holding(name, record.puzzle)]
        times = [duration(seconds_of(jobs[name])) for name in JOBS]
        slowest, name = max((seconds_of(jobs[name]), name) for name in held)
    return [f"{side}x{side} {level}", *times, f"{duration(slowest)}, {name}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=[*GENRES])
    parser.add_argument("--command", action="store_true", help="time commands, and not the API")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    print(f"{machine()}. Seed {args.seed}.\n")
    betsukai.warm_up(args.genres)
    measure(args.genres[0], sides_of(args.genres[0])[0], args)  # for what is loaded once
    header("genre", "puzzle", *JOBS, "export")
    for genre in args.genres:
        for side in dict.fromkeys(sides_of(genre)):
            row(genre, *measure(genre, side, args))
