"""The dominoes through a cell, or through a region that has two shaded cells.

A domino *fits* while both its cells can be shaded, and none of the six beside them is.
"""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.plans import Chart
from betsukai.solvers.network.writing import Writer, add, begin

DOMINOES = kind_of("dominoes")
# What it concludes. That a cell in no domino is unshaded, and what those of a shaded one share;
# that no domino may give a region a third cell; what all the ways to give it two share.
OF_A_CELL, OVERFILLING, OF_A_REGION = range(3)
_HOW, _MOST_WAYS, _OWN, _LIST = range(4)
_IS_WITHIN, _CELL, _PARTNER, _AROUND, _DOMINO = 0, 1, 2, 3, 9
_MOST_FITTING = 48
_FITTING, _ONS, _OFFS, _LAST_WAY = range(4)  # rows of `work`; all but the first are by slot


@kernel
def write_dominoes(
    writer: Writer, chart: Chart, key: int, how: int, most_ways: int, cells: Ints, own: int
) -> None:
    """The first so many `cells` are the cell or the region, and the rest are those within two steps
    of it. With more than `most_ways`, it says nothing of a region."""
    begin(writer, DOMINOES, key, cells[0], cells, NOWHERE, NOWHERE)
    for parameter in (how, most_ways, own):
        add(writer, parameter)
    for slot in cells[:own]:
        for partner in chart.beside[slot]:
            is_within = partner in cells[:own]
            if partner != NOWHERE and not (is_within and partner < slot):
                for parameter in (int(is_within), slot, partner):
                    add(writer, parameter)
                _add_around(writer, chart, slot, partner)
                _add_around(writer, chart, partner, slot)


@inline
def _add_around(writer: Writer, chart: Chart, slot: int, partner: int) -> None:
    for near in chart.beside[slot]:
        if near != partner:
            add(writer, near)


@kernel
def run_dominoes(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    state, how, shaded, unknown = board.state, parameters[_HOW], 0, 0
    own, dominoes = scope[: parameters[_OWN]], parameters[_LIST:]
    for slot in own:
        shaded += state[slot] == ON
        unknown += state[slot] == ON | OFF
    if shaded + unknown == 0 or shaded > 1 or (how == OVERFILLING and shaded == 0):
        return True
    for slot in scope:
        board.work[_ONS, slot] = board.work[_OFFS, slot] = board.work[_LAST_WAY, slot] = 0
    board.meter[STEPS_USED] += len(dominoes) >> 3
    if how == OVERFILLING:
        _spare_the_region(board, constraint, own, dominoes)
        return True
    count = 0
    for at in range(0, len(dominoes), _DOMINO):
        if _fits(state, dominoes, at):
            if count == min(_MOST_FITTING, len(board.keeps)):
                return True
            board.work[_FITTING, count], count = at, count + 1
    if how == OF_A_CELL and not shaded:
        if count == 0:
            find(board, constraint, 0, own[0], OFF)
        return True
    ways = _poll(board, parameters, count, shaded)
    if ways == 0:
        return fail(board, constraint, 0)
    for at in range(len(scope) if ways <= parameters[_MOST_WAYS] else 0):
        slot = scope[at]
        if board.work[_ONS, slot] == ways:
            find(board, constraint, 0, slot, ON)
        elif board.work[_OFFS, slot] == ways or (at < len(own) and board.work[_ONS, slot] == 0):
            find(board, constraint, 0, slot, OFF)
    return True


@kernel
def _spare_the_region(board: NetworkBoard, constraint: int, own: Ints, dominoes: Ints) -> None:
    """It has one shaded cell, so a domino within it must have that one."""
    for at in range(0, len(dominoes), _DOMINO):
        is_too_many = dominoes[at + _IS_WITHIN] and _held(board.state, dominoes, at) == 0
        if not is_too_many and _fits(board.state, dominoes, at):
            board.work[_ONS, dominoes[at + _CELL]] = board.work[_ONS, dominoes[at + _PARTNER]] = 1
    for slot in own:
        if board.state[slot] == ON | OFF and not board.work[_ONS, slot]:
            find(board, constraint, slot, slot, OFF)


@kernel
def _poll(board: NetworkBoard, parameters: Ints, count: int, shaded: int) -> int:
    """A way is a domino within the region, or two that cross its wall. It has all that is shaded
    there. Gives the count of ways, until they are too many."""
    state, dominoes, ways = board.state, parameters[_LIST:], 0
    for each in range(count):
        first = board.work[_FITTING, each]
        lacking = shaded - _held(state, dominoes, first)
        if dominoes[first + _IS_WITHIN] or parameters[_HOW] == OF_A_CELL:
            if lacking == 0:
                ways += 1
                _vote(board.work, dominoes, first, ways)
            continue
        for second in board.work[_FITTING, :each]:
            is_mate = (
                not dominoes[second + _IS_WITHIN] and _held(state, dominoes, second) == lacking
            )
            if is_mate and _are_apart(dominoes, first, second):
                ways += 1
                _vote(board.work, dominoes, first, ways)
                _vote(board.work, dominoes, second, ways)
        if ways > parameters[_MOST_WAYS]:
            break
    return ways


@inline
def _vote(work: Ints, dominoes: Ints, at: int, way: int) -> None:
    work[_ONS, dominoes[at + _CELL]] += 1
    work[_ONS, dominoes[at + _PARTNER]] += 1
    for slot in dominoes[at + _AROUND : at + _DOMINO]:
        if slot != NOWHERE and work[_LAST_WAY, slot] != way:
            work[_OFFS, slot] += 1
            work[_LAST_WAY, slot] = way


@inline
def _fits(state: Ints, dominoes: Ints, at: int) -> bool:
    can_be_unshaded = OFF
    for slot in dominoes[at + _AROUND : at + _DOMINO]:
        can_be_unshaded &= state[slot]
    can_be_shaded = state[dominoes[at + _CELL]] & state[dominoes[at + _PARTNER]] & ON
    return bool(can_be_shaded and can_be_unshaded)


@inline
def _held(state: Ints, dominoes: Ints, at: int) -> int:
    """How many of the region's shaded cells it has."""
    has_partner = dominoes[at + _IS_WITHIN] != 0 and state[dominoes[at + _PARTNER]] == ON
    return int(state[dominoes[at + _CELL]] == ON) + int(has_partner)


@inline
def _are_apart(dominoes: Ints, first: int, second: int) -> bool:
    are_apart = True
    for slot in dominoes[first + _CELL : first + _DOMINO]:
        are_apart &= slot != dominoes[second + _CELL] and slot != dominoes[second + _PARTNER]
    return are_apart
