"""Heyawake's techniques: each room's count and fillings, runs across two walls, no cutting off."""

from betsukai.genres.heyawake import Heyawake
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.names import clue_name
from betsukai.model.places import cell_name, cell_place
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.barriers import Window
from betsukai.solvers.network.board import NOWHERE
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Row,
)
from betsukai.solvers.network.counts import COUNT, add_count
from betsukai.solvers.network.fillings import FILLINGS, add_fillings
from betsukai.solvers.network.plans import (
    FIRSTS,
    FREE_WORK,
    NOTHING,
    NUMBER,
    REGION,
    Chart,
    Planned,
    cell_at,
    list_region,
    thread,
)
from betsukai.solvers.network.scattered import SCATTERING, SHADES, scattered
from betsukai.solvers.network.writing import Writer, add, begin, key_of

FULL = Technique(
    "full room",
    0,
    1,
    "the room of {clue} takes no more shaded cells, so {results}",
    "the room of {clue} has too many shaded cells",
    "the room of {clue} takes no more than its number, so {results}",
)
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "the room of {clue} needs all the cells that it has left, so {results}",
    "the room of {clue} has too few cells left to shade",
    "the room of {clue} needs its shaded cells, so {results}",
)
RUN = Technique(
    "run across two walls",
    0,
    1,
    "an unshaded run from {first} to {last} would cross two walls, so {results}",
    "the unshaded run from {first} to {last} crosses two walls",
    "an unshaded run from {first} to {last} would cross two walls, so {results}",
)
ONE_FILLING = Technique(
    "room with one filling",
    1,
    2,
    "the room of {clue} has only one way to keep its shaded cells apart, so {results}",
    "the room of {clue} has no way to keep its shaded cells apart",
)
SPACING = Technique(
    "fillings of a room",
    2,
    4,
    "however the room of {clue} keeps its shaded cells apart, {results}",
    ONE_FILLING.fails,
)
UNCUT = Technique(
    "fillings that cut nothing off",
    3,
    8,
    "the shaded cells in the room of {clue} can't touch, or cut any cell off. "
    "However they fit, {results}",
    "the shaded cells in the room of {clue} would touch, or cut some cell off",
)
FAR_CHAINS = Technique(
    "fillings and chains",
    4,
    32,
    "the shaded cells in the room of {clue} can't touch, or finish a diagonal chain that cuts the "
    "unshaded cells in two. However they fit, {results}",
    UNCUT.fails,
    is_hard=True,
)
_FEW, _MANY = 8, 24  # the fillings that a player would go through
_OF_ROOMS = FULL, LAST_CELLS, ONE_FILLING, SPACING, UNCUT, FAR_CHAINS
_WRITTEN = {key_of(each): each for each in (RUN, *_OF_ROOMS)}
_RUN, _FULL, _LAST_CELLS, _ONE_FILLING, _SPACING, _UNCUT, _FAR_CHAINS = _WRITTEN
_CELLS, _SCOPE = range(FREE_WORK, FREE_WORK + 2)


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    for y in range(chart.height):
        _write_runs(writer, plan[REGION], HEADER + y * chart.width, 1, chart.width)
    for x in range(chart.width):
        _write_runs(writer, plan[REGION], HEADER + x, chart.width, chart.height)
    thread(plan[REGION], writer.work)
    for slot in range(HEADER, len(chart.beside)):
        if plan[NUMBER, slot] != NOTHING:
            first, cells = writer.work[FIRSTS, plan[REGION, slot]], writer.work[_CELLS]
            room = cells[: list_region(writer.work, first, cells)]
            _write_room(writer, chart, room, slot, plan[NUMBER, slot])


@kernel
def _write_runs(writer: Writer, regions: Ints, first: int, step: int, length: int) -> None:
    line, wall = writer.work[_SCOPE], 0
    for at in range(length):
        line[at] = first + at * step
        if at and regions[line[at]] != regions[line[at - 1]]:
            if wall:
                begin(writer, COUNT, _RUN, 0, line[wall - 1 : at + 1], NOWHERE, NOWHERE)
                add_count(writer, 1, at - wall + 2, NOWHERE)
            wall = at


@kernel
def _write_room(writer: Writer, chart: Chart, room: Ints, clue: int, number: int) -> None:
    width, height = chart.width, chart.height
    flag = clue + width * height
    begin(writer, COUNT, _FULL, clue, room, flag, NOWHERE)
    add_count(writer, 0, number, NOWHERE)
    if number == 0:
        return
    begin(writer, COUNT, _LAST_CELLS, clue, room, flag, NOWHERE)
    add_count(writer, number, len(room), NOWHERE)
    top, foot, left, right = height, 0, width, 0
    for slot in room:
        y, x = divmod(slot - HEADER, width)
        top, foot = min(top, max(y - 1, 0)), max(foot, min(y + 2, height))
        left, right = min(left, max(x - 1, 0)), max(right, min(x + 2, width))
    for key, most in ((_ONE_FILLING, 1), (_SPACING, _FEW), (_UNCUT, _FEW), (_FAR_CHAINS, _MANY)):
        if key == _FAR_CHAINS:
            top, foot, left, right = 0, height, 0, width
        window = Window(top, left, foot - top, right - left, height, width)
        scope = writer.work[_SCOPE, : window.height * window.width]
        for y in range(window.height):
            for x in range(window.width):
                scope[y * window.width + x] = HEADER + (top + y) * width + left + x
        begin(writer, FILLINGS, key, clue, scope, flag, NOWHERE)
        add_fillings(writer, number, most, int(key >= _UNCUT), window)
        for slot in room:
            y, x = divmod(slot - HEADER, width)
            add(writer, (y - top) * window.width + x - left)


def _worded(puzzle: GridPuzzle, key: int, about: int, row: Row) -> Constraint:
    if key == _RUN:
        first, *_, last = (cell_name(*cell_at(slot, puzzle.width)) for slot in row.scope)
        return Constraint(row.written, Reason(RUN, {"first": first, "last": last}))
    y, x = cell = cell_at(about, puzzle.width)
    words = {"clue": clue_name(puzzle.clues[y][x], cell)}
    return Constraint(row.written, Reason(_WRITTEN[key], words, [cell_place(cell)], row.flags))


# For rooms that are rectangles: one of n cells has a window of at most 9 n, and one of the board.
PLANNED = Planned(scattered, write, _worded, lambda cells: cells * (cells + 200))
SOLVER = Network(
    PLANNED.constraints,
    Scoring((*SCATTERING, *_WRITTEN.values()), joins=Joins(1, 3)),
    easy_tier=ONE_FILLING.tier,
    values=SHADES,
    folds=True,
).solver(Heyawake)
