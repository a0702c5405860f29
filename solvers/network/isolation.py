"""No group of islands may get all its bridges while others are left out.

A bridge's option is its count. A group's *demand* is how many more ends of bridges it needs.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from betsukai.grid.places import Cell, Place, cell_name
from betsukai.grid.words import listed
from betsukai.runtime.bits import lowest_bit
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.kernel import Ints, kernel
from betsukai.solvers.network.board import ISOLATION, NOWHERE, OFF, NetworkBoard, fail, find
from betsukai.solvers.network.constraint import Constraint, Scene, Slots, Use, row_of

_SIDES = 4
_ROW = 2 + 2 * _SIDES  # an island's flag and number, then at each side a slot and an island
_ANY_DEMAND = 1 << 20
_MOST_NAMED = 4


def no_isolation(
    use: Use,
    slots: Slots,
    islands: Sequence[Cell],
    edges: Sequence[tuple[int, int, tuple[int, int]]],
) -> Callable[[Mapping[Cell, int]], Constraint]:
    """Then give it each island's number, or 0 where that is not told. Fields: `clue`, `others`.

    The edges are as `connected` takes them.
    """
    rows = [[slots.clue(cell), 0] for cell in islands]
    for first, other, (slot, _) in edges:
        rows[first] += slot, other
        rows[other] += slot, first
    blank = [each for at, row in enumerate(rows) for each in (*row, *(NOWHERE, at) * _SIDES)[:_ROW]]
    scope = [*(slot for *_, (slot, _) in edges), *blank[::_ROW]]

    def numbered(numbers: Mapping[Cell, int]) -> Constraint:
        parameters = blank.copy()
        parameters[1::_ROW] = numbers.values()
        return Constraint(row_of(ISOLATION, use, scope, parameters), use, partial(facts, numbers))

    def facts(numbers: Mapping[Cell, int], scene: Scene) -> dict[str, object]:
        own = list(numbers)[scene.detail]
        needed = [cell for cell in numbers if numbers[cell] and scene.view(slots.clue(cell))]
        others = [cell_name(*cell) for cell in needed if cell != own]
        if len(others) > _MOST_NAMED + 1:
            others[_MOST_NAMED:] = [f"{len(others) - _MOST_NAMED} more"]
        return {
            "clue": f"the {numbers[own]} at {cell_name(*own)}",
            "others": listed(others or ["itself"]),
            "clues": [Place("cell", *cell) for cell in needed],
        }

    return numbered


@kernel
def run_isolation(board: NetworkBoard, constraint: int, scope: Ints, rows: Ints) -> bool:
    count = len(rows) // _ROW
    group, demands, sizes, own, queue = (
        board.work[0],
        board.work[1],
        board.work[2],
        board.work[3],
        board.work[4],
    )
    board.meter[STEPS_USED] += 4 * count
    for island in range(count):
        at = island * _ROW
        group[island] = -1
        own[island] = rows[at + 1] if rows[at + 1] and board.state[rows[at]] else _ANY_DEMAND
        for side in range(at + 2, at + _ROW, 2):
            own[island] -= lowest_bit(board.state[rows[side]])
        if own[island] < 0:
            return True  # which that island's own count finds
    for first in range(count):
        if group[first] < 0:
            group[first], demands[first], queue[0], done, sizes[first] = first, 0, first, 0, 1
            while done < sizes[first]:
                island, done = queue[done], done + 1
                demands[first] += own[island]
                for side in range(island * _ROW + 2, (island + 1) * _ROW, 2):
                    if not board.state[rows[side]] & OFF and group[rows[side + 1]] < 0:
                        group[rows[side + 1]], queue[sizes[first]] = first, rows[side + 1]
                        sizes[first] += 1
    for island in range(count):
        # The ends that it builds are all that can meet its group's demand.
        may_cut = 0 < own[island] <= 2 * _SIDES and demands[group[island]] <= 2 * own[island]
        if may_cut and not _keep_open(board, constraint, island, rows[island * _ROW + 2 :], count):
            return fail(board, constraint, island)
    return True


@kernel
def _keep_open(board: NetworkBoard, constraint: int, island: int, sides: Ints, count: int) -> bool:
    """Try each way to finish an island. False if they all cut a group off."""
    group, demands, sizes, own = board.work[0], board.work[1], board.work[2], board.work[3]
    supported, joined, has_cut = board.work[4], board.work[5], False
    for side in range(_SIDES):
        supported[side] = 0
    for way in range(1 << 2 * _SIDES):  # two bits a side
        left = own[island]
        for side in range(_SIDES):
            options, bridges = board.state[sides[2 * side]], way >> 2 * side & 3
            left -= bridges - lowest_bit(options) if options >> bridges & 1 else _ANY_DEMAND
        if left:
            continue
        demand, size = demands[group[island]] - 2 * own[island], sizes[group[island]]
        for side in range(_SIDES):
            joined[side] = group[sides[2 * side + 1]] if way >> 2 * side & 3 else group[island]
            is_new = joined[side] != group[island]
            for earlier in range(side):
                is_new &= joined[earlier] != joined[side]
            demand, size = (
                demand + is_new * demands[joined[side]],
                size + is_new * sizes[joined[side]],
            )
        is_cut = demand == 0 and size < count
        has_cut |= is_cut
        for side in range(0 if is_cut else _SIDES):
            supported[side] |= 1 << (way >> 2 * side & 3)
    for side in range(_SIDES if has_cut and supported[0] else 0):
        find(board, constraint, island, sides[2 * side], supported[side])
    return bool(supported[0] != 0 or not has_cut)
