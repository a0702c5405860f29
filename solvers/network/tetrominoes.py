"""A tetromino in each region: what all those that a region has left agree on.

A tetromino *fits* while its cells can be shaded, and it has all that its region has shaded. It is
known by its *anchor*, the first of its cells, and its *pose*: one of the 18 ways to lay an L, an I,
a T or an S.
"""

from collections.abc import Iterator

import numpy as np

from betsukai.model.names import region_name
from betsukai.model.places import Cell, Place
from betsukai.model.symmetries import ALL_TURNS
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.plans import FIRSTS, FOLLOWING, NOTHING, Chart, cell_at
from betsukai.solvers.network.writing import Writer, add

TETROMINOES = kind_of("tetrominoes")
# What rules out one that fits, as bits. It would touch a finished one of its shape; fill a 2x2
# block; touch nothing that can be shaded; part the shaded cells; or leave the next region none.
FITTING, NO_TWIN, NO_BLOCK, NOT_ALONE, NO_CUT, NEIGHBOURLY = 0, 1, 2, 4, 8, 16
TOUCHING_TWINS = 32  # it only fails, if two finished ones of a shape touch
LETTERS = "LITS"


def _poses(picture: str) -> list[list[Cell]]:
    cells = [(y, x) for y, row in enumerate(picture.split()) for x, c in enumerate(row) if c == "#"]
    images = (sorted(map(turn.way, cells)) for turn in ALL_TURNS)
    anchored = {tuple((y - each[0][0], x - each[0][1]) for y, x in each) for each in images}
    return [*map(list, sorted(anchored))]


_BY_LETTER = [*map(_poses, ("### #..", "####", "### .#.", ".## ##."))]
POSES = np.array([pose for poses in _BY_LETTER for pose in poses], np.int64)
SHAPE_OF = np.array([n for n, poses in enumerate(_BY_LETTER) for _ in poses], np.int64)

# Its parameters end with a record for each slot: the four beside it, the first and the next of its
# region, and the poses that it anchors within that. A region goes by its first slot.
_TESTS, _MOST_WAYS, _WIDTH, _RECORDS = range(4)
_REGION, _NEXT, _POSES, _RECORD = range(4, 8)
# Rows of `work`. By anchor, the poses that fit. By region, its shaded cells, its tetrominoes that
# fit, its shape once it is finished, and the last region to look at it. The rest are by slot, but
# for the queue of a flood.
_FITS, _SHADED, _WAYS, _SHAPE, _SEEN, _LAID, _VOTES, _REACHED, _QUEUE = range(9)
_ALONE = 0  # in place of a neighbouring region


@kernel
def list_poses(chart: Chart, regions: Ints, poses: Ints) -> None:
    """By slot, those that it anchors within its region."""
    for slot in range(HEADER, len(regions)):
        row, column = divmod(slot - HEADER, chart.width)
        poses[slot] = 0
        for pose in range(len(POSES)):
            each = 1
            while each < 4:
                y, x = row + POSES[pose, each, 0], column + POSES[pose, each, 1]
                is_on = y < chart.height and 0 <= x < chart.width
                if not is_on or regions[HEADER + y * chart.width + x] != regions[slot]:
                    break
                each += 1
            poses[slot] |= int(each == 4) << pose


@kernel
def add_tetrominoes(
    writer: Writer, chart: Chart, tests: int, most_ways: int, regions: Ints, poses: Ints
) -> None:
    """To a row whose scope is the board, once the regions are threaded. It says nothing of a region
    in which more than `most_ways` fit."""
    for parameter in (tests, most_ways, chart.width):
        add(writer, parameter)
    for slot in range(len(regions)):
        is_on = slot >= HEADER
        for near in chart.beside[slot]:
            add(writer, near)
        add(writer, writer.work[FIRSTS, regions[slot]] if is_on else NOWHERE)
        add(writer, writer.work[FOLLOWING, slot] if is_on else 0)
        add(writer, poses[slot] if is_on else 0)


def regions_of(detail: int) -> tuple[int, int]:
    """The first slots of a move's region, and of the other one that it is about, or 0."""
    return detail >> 16, detail & 0xFFFF


def tetrominoes_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """A rule for each region, or for each two that touch."""
    tests, _, width, *numbers = rule.parameters
    records = {slot: numbers[slot * _RECORD :][:_RECORD] for slot in slots}
    regions: dict[int, list[int]] = {}
    for slot, record in records.items():
        regions.setdefault(record[_REGION], []).append(slot)

    def about(kind: str, firsts: tuple[int, ...], parameters: list[int]) -> Rule:
        cells = [cell_at(first, width) for first in firsts]
        places = [rule.places[slot - HEADER] for first in firsts for slot in regions[first]]
        names = dict(zip(("region", "other"), map(region_name, cells), strict=False))
        clues = [Place("region", *cell) for cell in cells]
        return Rule(kind, rule.technique, places, parameters, names, clues)

    def positions(first: int) -> Iterator[int]:
        position = {slot: at for at, slot in enumerate(regions[first])}
        for slot in position:
            for pose in bits_in(records[slot][_POSES]):
                yield from (position[slot + y * width + x] for y, x in POSES[pose].tolist())

    if tests == FITTING:
        return [about("tetromino", (first,), [*positions(first)]) for first in regions]
    pairs = {
        (own[_REGION], records[near][_REGION])
        for own in records.values()
        for near in own[:_REGION]
        if near != NOWHERE and own[_REGION] < records[near][_REGION]
    }
    twins = [about("twins", pair, [len(regions[pair[0]])]) for pair in sorted(pairs)]
    return twins if tests == TOUCHING_TWINS else []


@kernel
def run_tetrominoes(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    work, tests, shaded = board.work, parameters[_TESTS], 0
    board.meter[STEPS_USED] += len(scope)
    work[_LAID, NOWHERE], work[_SHAPE, NOWHERE] = 0, NOTHING
    for slot in scope:
        work[_LAID, slot] = work[_SEEN, slot] = 0
        if _of(parameters, slot, _REGION) == slot:
            _survey(board, parameters, slot)
            shaded += work[_SHADED, slot]
    for region in scope:
        if _of(parameters, region, _REGION) != region:
            continue
        holds = True
        if tests == TOUCHING_TWINS or tests & NEIGHBOURLY:
            holds = _with_each_neighbour(board, constraint, parameters, region)
        elif tests == FITTING or _has_a_choice(work, parameters, region):
            holds = _conclude(board, constraint, parameters, region, _ALONE, shaded)
        if not holds:
            return False
    return True


@inline
def _of(parameters: Ints, slot: int, field: int) -> int:
    return int(parameters[_RECORDS + slot * _RECORD + field])


@inline
def _cell(parameters: Ints, anchor: int, pose: int, each: int) -> int:
    return int(anchor + POSES[pose, each, 0] * parameters[_WIDTH] + POSES[pose, each, 1])


@inline
def _has_a_choice(work: Ints, parameters: Ints, region: int) -> bool:
    return bool(work[_SHADED, region] < 4 and 0 < work[_WAYS, region] <= parameters[_MOST_WAYS])


@kernel
def _survey(board: NetworkBoard, parameters: Ints, region: int) -> None:
    state, work, slot, shaded, ways, shape = board.state, board.work, region, 0, 0, NOTHING
    while slot:
        shaded, slot = shaded + (state[slot] == ON), _of(parameters, slot, _NEXT)
    slot, may_anchor = region, shaded == 4 or parameters[_TESTS] != TOUCHING_TWINS
    while slot:
        fitting, poses = 0, _of(parameters, slot, _POSES) if may_anchor and state[slot] & ON else 0
        for pose in bits_in(poses):
            held, common = 0, ON
            for each in range(4):
                options = state[_cell(parameters, slot, pose, each)]
                held, common = held + (options == ON), common & options
            if common and held == shaded:
                fitting, ways, shape = fitting | 1 << pose, ways + 1, SHAPE_OF[pose]
        may_anchor &= state[slot] != ON  # an anchor comes no later than the first shaded cell
        work[_FITS, slot], slot = fitting, _of(parameters, slot, _NEXT)
    work[_SHADED, region], work[_WAYS, region] = shaded, ways
    work[_SHAPE, region] = shape if shaded == 4 else NOTHING


@kernel
def _with_each_neighbour(
    board: NetworkBoard, constraint: int, parameters: Ints, region: int
) -> bool:
    state, work, slot = board.state, board.work, region
    shape, is_check = work[_SHAPE, region], parameters[_TESTS] == TOUCHING_TWINS
    if shape == NOTHING if is_check else not _has_a_choice(work, parameters, region):
        return True
    while slot:
        for way in range(4):
            near = _of(parameters, slot, way)
            other = _of(parameters, near, _REGION)
            if other == region or near == NOWHERE:
                continue
            if is_check:
                if state[slot] == state[near] == ON and work[_SHAPE, other] == shape:
                    return fail(board, constraint, region << 16 | other)
            elif work[_SEEN, other] != region and _has_a_choice(work, parameters, other):
                work[_SEEN, other] = region
                if not _conclude(board, constraint, parameters, region, other, 0):
                    return False
        slot = _of(parameters, slot, _NEXT)
    return True


@kernel
def _conclude(
    board: NetworkBoard, constraint: int, parameters: Ints, region: int, other: int, shaded: int
) -> bool:
    work, slot, ways, detail = board.work, region, 0, region << 16 | other
    while slot:
        work[_VOTES, slot], slot = 0, _of(parameters, slot, _NEXT)
    slot = region
    while slot:
        for pose in bits_in(work[_FITS, slot]):
            if parameters[_TESTS] == FITTING or _passes(
                board, parameters, slot, pose, other, shaded
            ):
                ways += 1
                for each in range(4):
                    work[_VOTES, _cell(parameters, slot, pose, each)] += 1
        slot = _of(parameters, slot, _NEXT)
    if ways == 0:
        return fail(board, constraint, detail)
    slot = region
    while slot:
        if work[_VOTES, slot] == 0 or work[_VOTES, slot] == ways:
            find(board, constraint, detail, slot, ON if work[_VOTES, slot] else OFF)
        slot = _of(parameters, slot, _NEXT)
    return True


@inline
def _lay(work: Ints, parameters: Ints, anchor: int, pose: int, is_laid: int) -> None:
    """A cell that is laid holds one more than the number of its shape."""
    for each in range(4):
        work[_LAID, _cell(parameters, anchor, pose, each)] = is_laid * (1 + SHAPE_OF[pose])


@kernel
def _passes(
    board: NetworkBoard, parameters: Ints, anchor: int, pose: int, other: int, shaded: int
) -> bool:
    tests = parameters[_TESTS]
    elsewhere = shaded - board.work[_SHADED, _of(parameters, anchor, _REGION)]
    _lay(board.work, parameters, anchor, pose, 1)
    faults = _faults_of(board, parameters, anchor, pose)
    passes = not faults & tests & ~(NOT_ALONE * (elsewhere == 0))
    if passes and tests & NO_CUT:
        passes = _shaded_in_reach(board, parameters, anchor) == elsewhere
    if passes and other != _ALONE:
        passes = _has_one_left(board, parameters, other)
    _lay(board.work, parameters, anchor, pose, 0)
    return passes


@kernel
def _faults_of(board: NetworkBoard, parameters: Ints, anchor: int, pose: int) -> int:
    """The tests that one which is laid fails, of those that look only round it."""
    state, work, faults = board.state, board.work, NOT_ALONE
    region, shape = _of(parameters, anchor, _REGION), SHAPE_OF[pose]
    for each in range(4):
        slot = _cell(parameters, anchor, pose, each)
        for way in range(4):
            near, turn = _of(parameters, slot, way), way + 1 & 3
            other = _of(parameters, near, _REGION)
            if other != region and state[near] & ON:
                faults &= ~NOT_ALONE
                is_twin = state[near] == ON and work[_SHAPE, other] == shape
                faults |= NO_TWIN * (is_twin or work[_LAID, near] == 1 + shape)
            if _is_dark(board, near) and _is_dark(board, _of(parameters, slot, turn)):
                faults |= NO_BLOCK * _is_dark(board, _of(parameters, near, turn))
    return faults


@inline
def _is_dark(board: NetworkBoard, slot: int) -> bool:
    return bool(board.state[slot] == ON or board.work[_LAID, slot] != 0)


@kernel
def _has_one_left(board: NetworkBoard, parameters: Ints, slot: int) -> bool:
    """Whether a region, by its first slot, can still take one with no twin and no block."""
    while slot:
        for pose in bits_in(board.work[_FITS, slot]):
            board.meter[STEPS_USED] += 4
            _lay(board.work, parameters, slot, pose, 1)
            faults = _faults_of(board, parameters, slot, pose)
            _lay(board.work, parameters, slot, pose, 0)
            if not faults & (NO_TWIN | NO_BLOCK):
                return True
        slot = _of(parameters, slot, _NEXT)
    return False


@kernel
def _shaded_in_reach(board: NetworkBoard, parameters: Ints, anchor: int) -> int:
    """Those outside its region, from one that is laid, if the rest of that is unshaded."""
    reached, queue = board.work[_REACHED], board.work[_QUEUE]
    region = _of(parameters, anchor, _REGION)
    for slot in range(HEADER + len(board.places)):
        reached[slot] = 0
    queue[0], reached[anchor], done, count, shaded = anchor, 1, 0, 1, 0
    while done < count:
        for way in range(4):
            near = _of(parameters, queue[done], way)
            is_own = _of(parameters, near, _REGION) == region
            if not reached[near] and (
                board.work[_LAID, near] if is_own else board.state[near] & ON
            ):
                queue[count], reached[near], count = near, 1, count + 1
                shaded += not is_own and board.state[near] == ON
        done += 1
    board.meter[STEPS_USED] += count
    return shaded
