"""Norinori's techniques: a region's two cells, a cell's partner, and the dominoes that fit."""

from functools import lru_cache

from betsukai.genres.norinori import Norinori
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.messages import phrase
from betsukai.model.names import region_name
from betsukai.model.places import Place, cell_name
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Reason,
    Row,
    Scene,
    Slots,
    joined,
    one_by_one,
)
from betsukai.solvers.network.counts import write_exactly
from betsukai.solvers.network.dominoes import OF_A_CELL, OF_A_REGION, OVERFILLING, write_dominoes
from betsukai.solvers.network.plans import (
    FIRSTS,
    FREE_WORK,
    REGION,
    Chart,
    Planned,
    cell_at,
    chart_of,
    list_region,
    thread,
)
from betsukai.solvers.network.scattered import SHADES
from betsukai.solvers.network.tables import ANY, table
from betsukai.solvers.network.writing import Writer, key_of, written

_NO_ROOM = "no dominoes can give {region} its two shaded cells"

APART = Technique(
    "dominoes apart",
    0,
    1,
    "no more than two shaded cells can join, so {results}",
    "the shaded cell at {cell} touches two others",
    "no more than two shaded cells can join, so {results}",
    routine="no more than two shaded cells can join",
)
PARTNER = Technique(
    "one partner",
    0,
    1,
    "{cell} can be shaded only with a partner beside it, so {results}",
    "the shaded cell at {cell} has no partner",
    "{cell} can be shaded only with a partner beside it, so {results}",
)
FULL = Technique(
    "full region",
    0,
    1,
    "{region} has its two shaded cells, so {results}",
    "{region} has more than two shaded cells",
    "{region} takes only two shaded cells, so {results}",
)
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{region} has only two cells that can be shaded, so {results}",
    "{region} has too few cells left to shade two",
    "{region} needs two shaded cells, so {results}",
)
ROOM = Technique(
    "room for a domino",
    1,
    2,
    "{why}, so {results}",
    "any partner of {cell} would touch another shaded cell",
)
OVERFILL = Technique(
    "overfilling a region",
    2,
    4,
    "{region} needs just one more shaded cell, and a domino at {found} would give it two. "
    "So {results}",
)
FEW_WAYS = Technique(
    "dominoes of a region",
    3,
    8,
    "however dominoes give {region} its two shaded cells, {results}",
    _NO_ROOM,
)
MANY_WAYS = FEW_WAYS._replace(name="dominoes of a large region", tier=4, weight=32, is_hard=True)
_FEW, _MANY = 6, 24
_WRITTEN = {key_of(each): each for each in (FULL, LAST_CELLS, OVERFILL, FEW_WAYS, MANY_WAYS)}
_FULL, _LAST_CELLS, _OVERFILL, _FEW_WAYS, _MANY_WAYS = _WRITTEN
_ROOM = key_of(ROOM)
_CELLS, _LISTED_FOR = range(FREE_WORK, FREE_WORK + 2)


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    work, cells = writer.work, writer.work[_CELLS]
    thread(plan[REGION], work)
    for slot in range(len(chart.beside)):
        work[_LISTED_FOR, slot] = 0
    for first in work[FIRSTS, : chart.width * chart.height]:
        if first:
            own = list_region(work, first, cells)
            write_exactly(writer, _FULL, _LAST_CELLS, first, cells[:own], NOWHERE, 2)
            scope = cells[: _list_surroundings(work, chart, own)]
            write_dominoes(writer, chart, _OVERFILL, OVERFILLING, 0, scope, own)
            write_dominoes(writer, chart, _FEW_WAYS, OF_A_REGION, _FEW, scope, own)
            write_dominoes(writer, chart, _MANY_WAYS, OF_A_REGION, _MANY, scope, own)


@kernel
def _list_surroundings(work: Ints, chart: Chart, count: int) -> int:
    """After so many cells, those within two steps of them. Gives how many there are in all."""
    cells, done = work[_CELLS], 0
    for slot in cells[:count]:
        work[_LISTED_FOR, slot] = cells[0]
    for _ in range(2):
        done, latest = count, cells[done:count]
        for slot in latest:
            for near in chart.beside[slot]:
                if near != NOWHERE and work[_LISTED_FOR, near] != cells[0]:
                    cells[count], work[_LISTED_FOR, near], count = near, cells[0], count + 1
    return count


@entry
def _write_cells(writer: Writer, chart: Chart) -> None:
    for slot in range(len(chart.beside)):
        writer.work[_LISTED_FOR, slot] = 0
    for slot in range(HEADER, len(chart.beside)):
        writer.work[_CELLS, 0] = slot
        scope = writer.work[_CELLS, : _list_surroundings(writer.work, chart, 1)]
        write_dominoes(writer, chart, _ROOM, OF_A_CELL, 4, scope, 1)


def _worded(puzzle: GridPuzzle, key: int, about: int, row: Row) -> Constraint:
    first = cell_at(about, puzzle.width)
    reason = Reason(_WRITTEN[key], {"region": region_name(first)}, [Place("region", *first)])
    return Constraint(row.written, reason)


@lru_cache(maxsize=8)
def _any_board(slots: Slots) -> ConstraintGroup:
    def worded(key: int, about: int, row: Row) -> Constraint:
        cell = cell_name(*cell_at(about, slots.layer.width))

        def facts(scene: Scene) -> dict[str, object]:
            why = phrase(
                "any partner of {cell} would touch another shaded cell"
                if about in scene.keeps
                else "{cell} must have a partner, and their domino may touch no other",
                cell=cell,
            )
            return {"why": why}

        return Constraint(row.written, Reason(ROOM, {"cell": cell}), facts)

    made = one_by_one([written(lambda w: _write_cells(w, chart_of(slots)), slots.size, worded)])
    for cell in slots.layer.cells:
        reason = Reason(APART, {"cell": cell_name(*cell)})
        scope = [*map(slots.cell, (cell, *slots.layer.beside(cell)))]
        sides, unshaded = range(1, len(scope)), [OFF] + [ANY] * (len(scope) - 1)
        at_most_one = [[ANY, *(ANY if at == side else OFF for at in sides)] for side in sides]
        at_least_one = [[ANY, *(ON if at == side else ANY for at in sides)] for side in sides]
        made.append(table(reason, scope, [unshaded, *at_most_one]))
        made.append(table(reason.of(PARTNER), scope, [unshaded, *at_least_one]))
    return joined(made)


# A cell brings four dominoes and thirteen slots to each of three rows, and at most five heads.
PLANNED = Planned(_any_board, write, _worded, lambda cells: 220 * cells)
SOLVER = Network(
    PLANNED.constraints,
    Scoring((APART, PARTNER, ROOM, *_WRITTEN.values()), joins=Joins(0, 2)),
    easy_tier=ROOM.tier,
    values=SHADES,
    folds=True,
).solver(Norinori)
