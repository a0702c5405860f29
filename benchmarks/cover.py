"""Dancing Links beside miniexact, which is C and close to Knuth's own; and two jobs beside one.

    python benchmarks/cover.py [--queens N]

The first table is CPU time. The second is wall time, and needs two idle cores.
Install the peer with `pip install miniexact`.
"""

import argparse
import importlib.util
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median

from timing import row, spread

from betsukai import ExactCover
from betsukai.formats.problems.shapes import PENTOMINOES, read_pieces, rectangle
from betsukai.solvers.cover.boards import queens, tiling

RUNS = 5

# Options, primary items and secondary items.
Problem = tuple[list[list[str]], list[str], list[str]]


def pentominoes(width: int, height: int) -> Problem:
    placements = tiling(rectangle(width, height), read_pieces(PENTOMINOES)).placements
    options = [[piece, *(f"{x},{y}" for x, y in sorted(cells))] for piece, cells in placements]
    cells = [f"{x},{y}" for x, y in product(range(width), range(height))]
    return options, sorted({piece for piece, _ in placements}) + cells, []


def queens_on(side: int) -> Problem:
    squares = product(range(side), repeat=2)
    options = [[f"f{x}", f"r{y}", f"a{x + y}", f"b{x - y}"] for x, y in squares]
    lines = sorted({item for option in options for item in option[:2]})
    return options, lines, sorted({item for option in options for item in option[2:]})


def by_betsukai(problem: Problem) -> int:
    options, primary, secondary = problem
    return ExactCover(options, primary=primary, secondary=secondary).count()


def by_miniexact(problem: Problem) -> int:
    from miniexact import miniexacts_x

    options, primary, secondary = problem
    solver, solved = miniexacts_x(), 10
    numbers = {item: solver.primary(item) for item in primary}
    numbers |= {item: solver.secondary(item) for item in secondary}
    for option in options:
        solver.add([numbers[item] for item in option])
    count = 0
    while solver.solve() == solved:
        count += 1
    return count


def compare(
    name: str, clock: Callable[[], float], first: Callable[[], int], second: Callable[[], int]
) -> None:
    counts, seconds = set(), ([], [])
    for _ in range(RUNS):
        for count, times in zip((first, second), seconds, strict=True):
            began = clock()
            counts.add(count())
            times.append(clock() - began)
    if len(counts) > 1:
        raise SystemExit(f"{name}: the counts differ: {counts}")
    ratio = median(seconds[1]) / median(seconds[0])
    row(name, f"{counts.pop():,}", *map(spread, seconds), f"{ratio:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--queens", type=int, default=15, metavar="N", help="for the second table")
    side = parser.parse_args().queens
    by_betsukai(queens_on(4))  # loads or compiles the kernels

    if importlib.util.find_spec("miniexact"):
        print(
            "| one core | solutions | Betsukai | miniexact | times faster |\n|---|--:|--:|--:|--:|"
        )
        problems = {"pentominoes on 6x10": pentominoes(10, 6), "13 queens": queens_on(13)}
        for name, problem in problems.items():
            runs = (partial(solver, problem) for solver in (by_betsukai, by_miniexact))
            compare(name, time.process_time, *runs)
    else:
        print("Skipped miniexact: it is not installed.")

    print("\n| | solutions | two jobs | one job | times faster |\n|---|--:|--:|--:|--:|")
    covers = {
        "pentominoes on 6x10": tiling(rectangle(10, 6), read_pieces(PENTOMINOES)).cover,
        f"{side} queens": queens(side).cover,
    }
    for name, cover in covers.items():
        runs = (partial(cover.count, jobs=jobs) for jobs in (2, 1))
        compare(name, time.perf_counter, *runs)


if __name__ == "__main__":
    main()
