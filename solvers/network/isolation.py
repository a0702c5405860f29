"""No group of islands may get all its bridges while others are left out.

A bridge's option is its count. A group's *demand* is how many more ends of bridges it needs.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import clue_name
from betsukai.model.places import Cell, Place, cell_name
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import lowest_bit
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.network.board import OFF, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene

ISOLATION = kind_of("isolation")
SIDES = 4
# An island's parameters. Its number is 0 if it is not told. At each side it has a slot and another
# island, or else NOWHERE and itself.
FLAG, NUMBER, FIRST_SIDE = range(3)
ISLAND = FIRST_SIDE + 2 * SIDES
_ANY_DEMAND = 1 << 20
_MOST_NAMED = 4


def _all_ways() -> Ints:
    """By number, how many ways there are to get it, and then those, with three bits a side."""
    ways = np.zeros((2 * SIDES + 2, 20), np.int64)  # a 4 has 19
    for counts in product(range(3), repeat=SIDES):
        row = ways[sum(counts)]
        row[0] += 1
        row[row[0]] = sum(1 << 3 * side + count for side, count in enumerate(counts))
    return ways


_WAYS = _all_ways()


def no_isolation(row: Row, reason: Reason, islands: Sequence[Cell]) -> Constraint:
    """The scope is the bridges and the islands' flags. Fields: `clue`, `others`."""
    flags, numbers = row.parameters[FLAG::ISLAND], row.parameters[NUMBER::ISLAND]

    def facts(scene: Scene) -> dict[str, object]:
        own = islands[scene.detail]
        needed = [
            at
            for at, n, flag in zip(islands, numbers, flags, strict=True)
            if n and scene.view(flag)
        ]
        others = [cell_name(*cell) for cell in needed if cell != own]
        if len(others) > _MOST_NAMED + 1:
            others[_MOST_NAMED:] = [phrase("{count} more", count=len(others) - _MOST_NAMED)]
        return {
            "clue": clue_name(numbers[scene.detail], own),
            "others": listed(others or [phrase("itself")]),
            "clues": [Place("cell", *cell) for cell in needed],
        }

    return Constraint(row.written, reason, facts)


@kernel
def run_isolation(board: NetworkBoard, constraint: int, scope: Ints, rows: Ints) -> bool:
    count = len(rows) // ISLAND
    group, demands, sizes, own, queue = (
        board.work[0],
        board.work[1],
        board.work[2],
        board.work[3],
        board.work[4],
    )
    board.meter[STEPS_USED] += 4 * count
    for island in range(count):
        at = island * ISLAND
        group[island] = -1
        own[island] = rows[at + 1] if rows[at + 1] and board.state[rows[at]] else _ANY_DEMAND
        for side in range(at + 2, at + ISLAND, 2):
            own[island] -= lowest_bit(board.state[rows[side]])
        if own[island] < 0:
            return True  # which that island's own count finds
    for first in range(count):
        if group[first] < 0:
            group[first], demands[first], queue[0], done, sizes[first] = first, 0, first, 0, 1
            while done < sizes[first]:
                island, done = queue[done], done + 1
                demands[first] += own[island]
                for side in range(island * ISLAND + 2, (island + 1) * ISLAND, 2):
                    if not board.state[rows[side]] & OFF and group[rows[side + 1]] < 0:
                        group[rows[side + 1]], queue[sizes[first]] = first, rows[side + 1]
                        sizes[first] += 1
    for island in range(count):
        # The ends that it builds are all that can meet its group's demand.
        may_cut = 0 < own[island] <= 2 * SIDES and demands[group[island]] <= 2 * own[island]
        if may_cut and not _keep_open(
            board, constraint, island, rows[island * ISLAND + 2 :], count
        ):
            return fail(board, constraint, island)
    return True


@kernel
def _keep_open(board: NetworkBoard, constraint: int, island: int, sides: Ints, count: int) -> bool:
    """Try each way to finish an island. False if they all cut a group off."""
    group, demands, sizes, own = board.work[0], board.work[1], board.work[2], board.work[3]
    supported, joined, has_cut = board.work[4], board.work[5], False
    for side in range(SIDES):
        supported[side] = 0
    number, allowed = own[island], 0
    for side in range(SIDES):
        number += lowest_bit(board.state[sides[2 * side]])
        allowed |= board.state[sides[2 * side]] << 3 * side
    for at in range(_WAYS[min(number, 2 * SIDES + 1), 0]):
        way = _WAYS[number, 1 + at]
        if way & ~allowed:
            continue
        demand, size = demands[group[island]] - 2 * own[island], sizes[group[island]]
        for side in range(SIDES):
            joined[side] = group[sides[2 * side + 1]] if way >> 3 * side & 6 else group[island]
            is_new = joined[side] != group[island]
            for earlier in range(side):
                is_new &= joined[earlier] != joined[side]
            demand, size = (
                demand + is_new * demands[joined[side]],
                size + is_new * sizes[joined[side]],
            )
        is_cut = demand == 0 and size < count
        has_cut |= is_cut
        for side in range(0 if is_cut else SIDES):
            supported[side] |= way >> 3 * side & 7
    for side in range(SIDES if has_cut and supported[0] else 0):
        find(board, constraint, island, sides[2 * side], supported[side])
    return bool(supported[0] != 0 or not has_cut)
