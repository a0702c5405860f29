"""Lines drawn on an answer: long, tidy and spread out.

No two share a cell or cross, none turns sharply or runs beside itself, and each starts in the
box that has the least so far.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, pairwise, product
from random import Random
from typing import NamedTuple

from betsukai.model.boxes import DIGITS, default_box
from betsukai.model.clues.variants.kinds import usual_value
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.places import Cell, moved
from betsukai.model.rows import Grid
from betsukai.model.units import boxes_of

_STEPS = [step for step in product((-1, 0, 1), (-1, 0, 1)) if any(step)]
_COVERED = 0.6  # of the cells, at most
_COST_OF_A_BEND, _COST_OF_A_SLANT = 0.3, 0.2  # in cells of length


class _Line(NamedTuple):
    """The tests take the digits so far, and the side."""

    may_go_on: Callable[[Sequence[int], int], bool]
    is_whole: Callable[[Sequence[int]], bool]
    longest: float  # as a share of the side


LINES = {
    "thermo": _Line(lambda d, side: d[-2] < d[-1], lambda d: True, 0.8),
    "arrow": _Line(lambda d, side: sum(d[1:]) <= d[0], lambda d: sum(d[1:]) == d[0], 0.6),
    "whispers": _Line(lambda d, side: 2 * abs(d[-2] - d[-1]) >= side, lambda d: True, 0.8),
    "renban": _Line(
        lambda d, side: d[-1] not in d[:-1] and max(d) - min(d) < 0.6 * side,
        lambda d: max(d) - min(d) == len(d) - 1,
        0.6,
    ),
}


def lines_on(solution: Grid, kinds: Sequence[str], share: float, random: Random) -> list[Rule]:
    """`share` is of the room, for each kind."""
    side, kinds = len(solution), random.sample(kinds, len(kinds))
    free = {(y, x): DIGITS.index(solution[y][x]) + 1 for y, x in product(range(side), repeat=2)}
    boxes = [unit.cells for unit in boxes_of(default_box(side))]
    slants, rules, held = set[Cell](), list[Rule](), Counter[str]()
    untried = {kind: random.sample(boxes, len(boxes)) for kind in kinds}
    for kind in cycle(kinds):
        if held[kind] >= _COVERED * share * side**2:
            untried[kind].clear()
        if not any(untried.values()):
            break
        if not untried[kind]:
            continue
        box = max(untried[kind], key=lambda cells: sum(cell in free for cell in cells))
        starts = (cell for cell in box if cell in free)
        paths = [path for at in starts for path in _paths(LINES[kind], [at], free, slants, side)]
        if not paths:
            untried[kind].remove(box)
            continue
        path = max(paths, key=lambda path: _worth(path) + random.random())
        rules.append(Rule(kind, path, usual_value(kind, side), split=int(kind == "arrow")))
        held[kind] += len(path)
        slants.update(_corner_between(*pair) for pair in pairwise(path) if _is_slant(*pair))
        for cell in path:
            del free[cell]
    return rules


def _paths(
    line: _Line, path: list[Cell], free: dict[Cell, int], slants: set[Cell], side: int
) -> Iterator[tuple[Cell, ...]]:
    digits = [*map(free.__getitem__, path)]
    if len(path) > 2 and line.is_whole(digits):
        yield tuple(path)
    for step in _STEPS if len(path) < max(3, round(line.longest * side)) else ():
        cell = moved(path[-1], step)
        if (
            cell in free
            and line.may_go_on([*digits, free[cell]], side)
            and not (all(step) and _corner_between(path[-1], cell) in slants)
            and all(abs(cell[0] - y) + abs(cell[1] - x) > 1 for y, x in path[:-1])
            and not any(_is_slant(cell, earlier) for earlier in path[:-2])
        ):
            yield from _paths(line, [*path, cell], free, slants, side)


def _is_slant(first: Cell, second: Cell) -> bool:
    return abs(first[0] - second[0]) == abs(first[1] - second[1]) == 1


def _corner_between(first: Cell, second: Cell) -> Cell:
    return max(first[0], second[0]), max(first[1], second[1])


def _worth(path: Sequence[Cell]) -> float:
    steps = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
    bends = sum(step != after for step, after in pairwise(steps))
    return len(path) - _COST_OF_A_BEND * bends - _COST_OF_A_SLANT * sum(map(all, steps))
