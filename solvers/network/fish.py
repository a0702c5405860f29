"""Two ways to cut a board into units, all with as many marks, such as its rows and its regions.

If a few units of the one have room only in as many of the other, and need all that those take,
then those have no marks elsewhere. Unlike in `bands`, they need not be neighbours.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from betsukai.model.places import Place
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.board import (
    ABOUT,
    NOWHERE,
    OFF,
    ON,
    NetworkBoard,
    fail,
    find,
    kind_of,
)
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene
from betsukai.solvers.network.plans import (
    COUNTS,
    FREE_WORK,
    REGION,
    Chart,
)
from betsukai.solvers.network.subsets import members_of, next_tight
from betsukai.solvers.network.writing import Writer, add, begin

FISH = kind_of("fish")
_LARGEST = 4
PARTITIONS = 3  # by rows, by columns and by regions


class Partition(NamedTuple):
    name: Callable[[list[int]], str]  # of some units
    place: Callable[[int], Place]


@kernel
def write_fish(writer: Writer, chart: Chart, plan: Ints, key: int, base: int, cover: int) -> None:
    """Of a square board with as many regions as rows."""
    side, scope = chart.width, writer.work[FREE_WORK, : chart.width * chart.width]
    for at in range(len(scope)):
        scope[at] = HEADER + at
    begin(writer, FISH, key, base * PARTITIONS + cover, scope, NOWHERE, NOWHERE)
    add(writer, plan[COUNTS, 0])
    add(writer, side)
    for by in (base, cover):
        for y in range(side):
            for x in range(side):
                add(writer, (y, x, plan[REGION, HEADER + y * side + x])[by])


def fish_in(row: Row, reason: Reason, partitions: Sequence[Partition]) -> Constraint:
    """Fields: `base`, `cover`, and what they still need, as `needed`."""
    base, cover = map(partitions.__getitem__, divmod(row.head[ABOUT], PARTITIONS))
    count, _, *units = row.parameters

    def facts(scene: Scene) -> dict[str, object]:
        own, held = [*bits_in(scene.detail)], [*map(scene.view, row.scope)]
        inside = [at for at in range(len(held)) if units[at] in own]
        reached = sorted({units[len(held) + at] for at in inside if held[at] == ON | OFF})
        return {
            "base": base.name(own),
            "cover": cover.name(reached) if reached else "",
            "needed": count * len(own) - sum(held[at] == ON for at in inside),
            "clues": [*map(base.place, own), *map(cover.place, reached)],
        }

    return Constraint(row.written, reason, facts, counted=ON)


@kernel
def run_fish(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    count, units = parameters[0], parameters[1]
    base, cover = parameters[2:], parameters[2 + len(scope) :]
    base_needs, cover_needs, reached, unfinished = board.work[0], board.work[1], board.work[2], 0
    for unit in range(units):
        base_needs[unit], cover_needs[unit], reached[unit] = count, count, 0
    for at in range(len(scope)):
        options = board.state[scope[at]]
        base_needs[base[at]] -= options == ON
        cover_needs[cover[at]] -= options == ON
        reached[base[at]] |= int(options == ON | OFF) << cover[at]
    for unit in range(units):
        unfinished |= int(base_needs[unit] > 0 and reached[unit] != 0) << unit
    choice = next_tight(reached, unfinished, 0, _LARGEST)
    while choice:
        covering = members_of(reached, choice)
        spare = _total(cover_needs, covering) - _total(base_needs, choice)
        if spare < 0:
            return fail(board, constraint, choice)
        for at in range(len(scope) if spare == 0 else 0):
            is_outside = covering >> cover[at] & 1 and not choice >> base[at] & 1
            if is_outside and board.state[scope[at]] == ON | OFF:
                find(board, constraint, choice, scope[at], OFF)
        choice = next_tight(reached, unfinished, choice, _LARGEST)
    return True


@inline
def _total(needs: Ints, units: int) -> int:
    total = 0
    for unit in bits_in(units):
        total += needs[unit]
    return total
