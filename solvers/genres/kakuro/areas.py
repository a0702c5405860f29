"""Areas that only one or two cells join to the rest. Their sums across, less those down, leave
just those cells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from betsukai.genres.kakuro import Kakuro, Run
from betsukai.model.places import Cell, cell_name
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.constraint import Constraint, Reason, Slots
from betsukai.solvers.network.linear import balance

_TOTALS = (
    "in the area of {count} runs from {cell}, the sums across make {across} and those down {down}. "
    "So {equation}"
)
AREA = Technique(
    "sums of an area",
    5,
    64,
    _TOTALS + ". As {limits}, {results}",
    _TOTALS + ", but {limits}",
    is_hard=True,
)
ONE_CELL = AREA._replace(says=_TOTALS)
_MOST_RUNS, _MOST_CUTS_ALIKE = 14, 12
_OUTSIDE = -1  # in place of a run that has no sum

_Ends = dict[Cell, list[int]]  # by cell, its run across and its run down


def areas(puzzle: Kakuro, slots: Slots) -> Iterator[Constraint]:
    runs = puzzle.runs
    ends: _Ends = defaultdict(lambda: [_OUTSIDE, _OUTSIDE])
    for number, run in enumerate(runs):
        for cell in run.cells if run.total else ():
            ends[cell][_is_down(run)] = number
    trivial = {frozenset(run.cells) for run in runs}
    for cut in (cut for cut in _cuts(runs, ends) if frozenset(cut) not in trivial):
        sides = (_area(runs, ends, first, cut) for first in ends[cut[0]])
        area = min(filter(None, sides), key=len, default=set())
        inside = [[cell for cell in cut if ends[cell][way] in area] for way in (0, 1)]
        if len(area) > 1 and sorted(inside[0] + inside[1]) == sorted(cut):
            across, down = (
                sum(runs[n].total for n in area if _is_down(runs[n]) == way) for way in (0, 1)
            )
            first = min(runs[number].cells[0] for number in area)
            fields = {"count": len(area), "cell": cell_name(*first), "across": across, "down": down}
            reason = Reason(
                AREA if cut[1:] else ONE_CELL, fields, [runs[n].clue for n in sorted(area)]
            )
            added, taken = ([*map(slots.cell, cells)] for cells in inside)
            yield balance(reason, added, taken, across - down)


def _is_down(run: Run) -> bool:
    return run.clue.kind == "sum down"


def _cuts(runs: Sequence[Run], ends: _Ends) -> Iterator[tuple[Cell, ...]]:
    """The cells are the edges of a graph of runs. Each that closes a cycle gets a random label, and
    each other the labels of the cycles that it is on. A bridge has none, and a cut of two the same.
    """
    cells_at = defaultdict[int, list[Cell]](list)
    for cell, pair in ends.items():
        for run in pair:
            cells_at[run].append(cell)
    came_by, order = dict[int, Cell | None](), list[int]()
    for root in (run for run in cells_at if run not in came_by):
        came_by[root], reached = None, [root]
        for run in reached:
            for cell in cells_at[run]:
                if (other := sum(ends[cell]) - run) not in came_by:
                    came_by[other] = cell
                    reached.append(other)
        order += reached
    random, tree = Random(0), {*came_by.values()}
    labels = {cell: 0 if cell in tree else random.getrandbits(64) for cell in ends}
    for run in reversed(order):
        if own := came_by[run]:
            for cell in cells_at[run]:
                labels[own] ^= labels[cell] * (cell != own)
    alike = defaultdict[int, list[Cell]](list)
    for cell, label in labels.items():
        alike[label].append(cell)
    yield from ((cell,) for cell in alike.pop(0, ()))
    for cells in alike.values():
        yield from combinations(cells, 2) if len(cells) <= _MOST_CUTS_ALIKE else ()


def _area(runs: Sequence[Run], ends: _Ends, first: int, cut: tuple[Cell, ...]) -> set[int]:
    """The runs on one side of a cut; none if they are too many, or one has no sum."""
    area = [first]
    for number in area:
        if number == _OUTSIDE or len(area) > _MOST_RUNS:
            return set()
        beyond = (sum(ends[cell]) - number for cell in runs[number].cells if cell not in cut)
        area += {*beyond}.difference(area)
    return {*area}
