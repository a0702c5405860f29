"""The techniques of LITS: what a region's tetrominoes share, once some are ruled out."""

from functools import lru_cache

import numpy as np

from betsukai.genres.lits import Lits
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.names import region_name
from betsukai.model.places import Place, neighbours
from betsukai.runtime.budget import UNLIMITED
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.board import NOWHERE, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.connected import ONLY_WAY, UNREACHED, connected_cells
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Reason,
    Row,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.counts import no_full_block
from betsukai.solvers.network.plans import FREE_WORK, REGION, Chart, Planned, cell_at, thread
from betsukai.solvers.network.scattered import SHADES
from betsukai.solvers.network.tetrominoes import (
    FITTING,
    NEIGHBOURLY,
    NO_BLOCK,
    NO_CUT,
    NO_TWIN,
    NOT_ALONE,
    TETROMINOES,
    TOUCHING_TWINS,
    add_tetrominoes,
    list_poses,
    regions_of,
)
from betsukai.solvers.network.writing import Writer, begin, key_of

_CUT = "the shaded cells are cut in two"


def _sifting(name: str, tier: int, weight: int, fault: str) -> Technique:
    says = f"the tetromino in {{region}} can't {fault}. However else it lies, {{results}}"
    return Technique(name, tier, weight, says, f"any tetromino in {{region}} would {fault}")


BLOCK = Technique(
    "no 2x2",
    0,
    1,
    "the 2x2 block from {cell} can't all be shaded, so {results}",
    "the 2x2 block from {cell} is all shaded",
    "the 2x2 block from {cell} can't all be shaded, so {results}",
    routine="no 2x2 block is all shaded",
)
WHOLE = Technique("one piece", 0, 1, "the shaded cells can't get to {found}, so {results}", _CUT)
SHAPES = Technique(
    "shapes of a region",
    0,
    1,
    "{region} needs a tetromino. However that fits, {results}",
    "no tetromino fits in {region}",
    "{region} needs a tetromino, so {results}",
)
TOUCHING = Technique(
    "like shapes",
    0,
    1,
    "{region} and {other} have like shapes",
    "{region} and {other} have like shapes that touch",
)
TWINS = _sifting("like shapes", 1, 2, "touch another of its own shape")
ONE_WAY = Technique(
    "one way to connect",
    1,
    2,
    "the shaded cells can join up only through {found}, so {results}",
    _CUT,
    "the shaded cells must stay in one piece, so {results}",
)
BLOCKS = _sifting("shapes that fill a 2x2", 2, 4, "fill a 2x2 block")
ALONE = _sifting("shapes that are cut off", 2, 4, "be cut off from the other shaded cells")
ALL_THREE = _sifting(
    "shapes that are left", 3, 8, "fill a 2x2 block, touch another of its own shape or be cut off"
)
CUTTING = _sifting(
    "shapes that cut the way",
    4,
    24,
    "fill a 2x2 block, touch another of its own shape or leave the shaded cells in two pieces",
)
_ROOM = "room for its own, with no 2x2 block and no like shapes that touch"
TWO_REGIONS = Technique(
    "two regions",
    4,
    24,
    "the tetromino in {region} must leave {other} " + _ROOM + ". However it does, {results}",
    "no tetromino in {region} leaves {other} " + _ROOM,
)
CUTTING, TWO_REGIONS = CUTTING._replace(is_hard=True), TWO_REGIONS._replace(is_hard=True)
# Each with its tests, and the most tetrominoes that a player would put to them.
_TABLE = (
    (SHAPES, FITTING, UNLIMITED),
    (TOUCHING, TOUCHING_TWINS, UNLIMITED),
    (TWINS, NO_TWIN, 24),
    (BLOCKS, NO_BLOCK, 24),
    (ALONE, NOT_ALONE, 24),
    (ALL_THREE, NO_TWIN | NO_BLOCK | NOT_ALONE, 24),
    (CUTTING, NO_TWIN | NO_BLOCK | NO_CUT, 24),
    (TWO_REGIONS, NO_TWIN | NO_BLOCK | NEIGHBOURLY, 24),
)
_ROWS = np.array([(key_of(technique), *rest) for technique, *rest in _TABLE], np.int64)
_POSES, _SCOPE = range(FREE_WORK, FREE_WORK + 2)


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    regions, poses = plan[REGION], writer.work[_POSES]
    scope = writer.work[_SCOPE, : len(regions) - HEADER]
    thread(regions, writer.work)
    list_poses(chart, regions, poses)
    for at in range(len(scope)):
        scope[at] = HEADER + at
    for at in range(len(_ROWS)):
        begin(writer, TETROMINOES, _ROWS[at, 0], at, scope, NOWHERE, NOWHERE)
        add_tetrominoes(writer, chart, _ROWS[at, 1], _ROWS[at, 2], regions, poses)


def _worded(puzzle: GridPuzzle, key: int, about: int, row: Row) -> Constraint:
    (technique, tests, _), groups = _TABLE[about], puzzle.groups()

    def facts(scene: Scene) -> dict[str, object]:
        """It also rests on the finished regions beside it, whose shapes it may not take."""
        firsts = [cell_at(slot, puzzle.width) for slot in regions_of(scene.detail) if slot]
        clues = [Place("region", *first) for first in firsts]
        rim = {near for clue in clues for cell in groups[clue] for near in neighbours(cell)}
        for place, cells in groups.items() if tests & NO_TWIN else ():
            shaded = [(y, x) for y, x in cells if scene.view(HEADER + y * puzzle.width + x) == ON]
            clues += [place] * (len(shaded) == 4 and not rim.isdisjoint(shaded))
        names = zip(("region", "other"), map(region_name, firsts), strict=False)
        return {**dict(names), "clues": clues}

    return Constraint(row.written, Reason(technique), facts)


@lru_cache(maxsize=8)
def _any_board(slots: Slots) -> ConstraintGroup:
    blocks = no_full_block(BLOCK, slots)
    return joined(blocks + connected_cells({UNREACHED: WHOLE, ONLY_WAY: ONE_WAY}, slots))


# Each row has a slot and a record of seven numbers for each cell, and a head.
PLANNED = Planned(_any_board, write, _worded, lambda cells: len(_TABLE) * 8 * (cells + 2 * HEADER))
SOLVER = Network(
    PLANNED.constraints,
    Scoring((BLOCK, WHOLE, ONE_WAY, *(row[0] for row in _TABLE)), joins=Joins(0, 2)),
    easy_tier=TWINS.tier,
    values=SHADES,
    folds=True,
).solver(Lits)
