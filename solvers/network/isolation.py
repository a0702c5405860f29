"""No group of islands may get all its bridges while others are left out.

A bridge's option is its count. A group's *demand* is how many more ends of bridges it needs.
"""

from collections.abc import Mapping
from itertools import chain

from betsukai.grid.link_layers import Bridges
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


def no_isolation(use: Use, slots: Slots, layer: Bridges, numbers: Mapping[Cell, int]) -> Constraint:
    """`numbers` has every island, with 0 where it is not told. Fields: `clue` and `others`."""
    islands = {cell: at for at, cell in enumerate(numbers)}
    parameters = []
    for cell, number in numbers.items():
        sides = [
            (slots.of(place), sum(map(islands.__getitem__, layer.ends(place))) - islands[cell])
            for place in layer.at_island.get(cell, [])
        ]
        sides += [(NOWHERE, islands[cell])] * (_SIDES - len(sides))
        parameters += [slots.clue(cell), number, *chain(*sides)]

    def facts(scene: Scene) -> dict[str, object]:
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

    scope = [*map(slots.of, layer.places), *map(slots.clue, numbers)]
    return Constraint(row_of(ISOLATION, use, scope, parameters), use, facts)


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
