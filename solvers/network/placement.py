"""A placement: each *piece* takes one of its *shapes*, and between them they cover some cells.

A shape turns some slots ON and some OFF, and covers some cells. It *fits* while its slots allow it.

The parameters are what it concludes, how many cells there are to cover, and the pieces. A piece is
how many numbers follow, and its shapes. A shape is its counts of ONs, OFFs and cells, and then
those. The scope has all their slots. Where it covers cells, a move's detail is its cell.
"""

from collections.abc import Iterator

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of

PLACEMENT = kind_of("placement")
# What it concludes. For one piece: its shape once only one fits, or what all that fit share.
# For all the pieces: only that a cell can't be covered, or also what follows if just one can.
ONLY_SHAPE, SHARED, COVERED, ONLY_PIECE = range(4)
_NOBODY, _SEVERAL = 0, -1
_ANY_CELL = -1


def placement_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """Its shapes, each as its counts, the positions of its slots, and its cells."""
    how, cells, *pieces = rule.parameters
    position, shapes = {slot: at for at, slot in enumerate(slots)}, [how, cells]
    for ons, offs, count, *rest in _shapes_in(pieces):
        shapes += (
            ons,
            offs,
            count,
            *map(position.__getitem__, rest[: ons + offs]),
            *rest[ons + offs :],
        )
    return [rule._replace(kind="placement", parameters=shapes)] if how != ONLY_PIECE else []


def _shapes_in(pieces: list[int]) -> Iterator[list[int]]:
    at = 0
    while at < len(pieces):
        at, end = at + 1, at + 1 + pieces[at]
        while at < end:
            yield pieces[at : (at := at + 3 + sum(pieces[at : at + 3]))]


@kernel
def run_placement(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    how, owners, piece = parameters[0], board.work[0], 2
    board.meter[STEPS_USED] += len(parameters) >> 3
    if how < COVERED:
        return _share(board, constraint, parameters[3:], _ANY_CELL, int(how == ONLY_SHAPE))
    for cell in range(parameters[1]):
        owners[cell] = _NOBODY
    while piece < len(parameters):
        at, end = piece + 1, piece + 1 + parameters[piece]
        while at < end:
            after = _after(parameters, at)
            for cell in parameters[
                after - parameters[at + 2] * _fits(board, parameters, at) : after
            ]:
                is_own = owners[cell] == _NOBODY or owners[cell] == piece
                owners[cell] = piece if is_own else _SEVERAL
            at = after
        piece = end
    for cell in range(parameters[1]):
        piece = owners[cell]
        if piece == _NOBODY:
            return fail(board, constraint, cell)
        if how == ONLY_PIECE and piece != _SEVERAL:
            _share(board, constraint, parameters[piece + 1 :][: parameters[piece]], cell, 0)
    return True


@kernel
def _share(board: NetworkBoard, constraint: int, shapes: Ints, cell: int, waits: int) -> bool:
    """What all the fitting shapes that cover a cell agree on. It is among the first one's slots."""
    votes, first, count, at = board.work[1], -1, 0, 0
    while at < len(shapes):
        if _covers(shapes, at, cell) and _fits(board, shapes, at):
            for each in range(shapes[at] + shapes[at + 1]):
                slot, vote = shapes[at + 3 + each], 1 if each < shapes[at] else -1
                votes[slot] = vote + (votes[slot] if count else 0)
            first, count = first if count else at, count + 1
        at = _after(shapes, at)
    if count == 0:
        return fail(board, constraint, 0)
    for slot in shapes[first + 3 :][: shapes[first] + shapes[first + 1]]:
        if abs(votes[slot]) == count and (count == 1 or not waits):
            find(board, constraint, max(cell, 0), slot, ON if votes[slot] > 0 else OFF)
    return True


@inline
def _after(shapes: Ints, at: int) -> int:
    return int(at + 3 + shapes[at] + shapes[at + 1] + shapes[at + 2])


@inline
def _fits(board: NetworkBoard, shapes: Ints, at: int) -> bool:
    each, ons, count = 0, shapes[at], shapes[at] + shapes[at + 1]
    while each < count and board.state[shapes[at + 3 + each]] & (ON if each < ons else OFF):
        each += 1
    return bool(each == count)


@inline
def _covers(shapes: Ints, at: int, cell: int) -> bool:
    is_covered = cell == _ANY_CELL
    for other in shapes[at + 3 + shapes[at] + shapes[at + 1] : _after(shapes, at)]:
        is_covered |= other == cell
    return is_covered
