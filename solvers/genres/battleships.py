"""Battleships' techniques: the parts that are shown, the water round a ship, and the fleet."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, product

from betsukai.genres.battleships import SEA, SHIP, Battleships
from betsukai.model.clues.fleet import ENDS, MIDDLE, SINGLE
from betsukai.model.clues.outside import line_from
from betsukai.model.english import listed
from betsukai.model.messages import by_count, phrase, phrases
from betsukai.model.names import lines_name
from betsukai.model.places import WAYS, Cell, Place, cell_name, cell_place, neighbours, pieces_of
from betsukai.runtime.jit.bits import bits_in
from betsukai.solvers.clues.line_counts import reason_for
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Scene,
    Slots,
    joined,
    row_of,
)
from betsukai.solvers.network.counts import ROOM, at_least, at_most, none_if
from betsukai.solvers.network.fleet import BERTHS, FINISHED, THROUGH, UNTOLD, fleet
from betsukai.solvers.network.tables import table

_NO_ROOM = "there is no room for {needed} of length {length}"

DIAGONALS = Technique(
    "diagonals",
    0,
    1,
    "no ship may touch {cell} at a corner, so {results}",
    "ships would touch at a corner of {cell}",
    "ships can't touch at a corner, so {results}",
    routine="ships can't touch at a corner",
)
PART = Technique(
    "given part",
    0,
    1,
    "{cell} is {part}, so {results}",
    "{cell} can't be {part}",
    "{cell} is {part}, so {results}",
)
LONGEST_LEFT = Technique(
    "finished ship",
    0,
    1,
    "no ship longer than {length} is left to find, so {results}",
    "a ship of length {length} would be one too many",
)
WHOLE_FLEET = Technique(
    "whole fleet",
    0,
    1,
    "the fleet has {count} cells in all, so {results}",
    "the fleet can't have its {count} cells",
)
SHIPS_LEFT = Technique(
    "counting the fleet",
    1,
    4,
    "the ships left have length {lengths}. {finding}, so {results}",
    "no ship that is left fits through {cell}",
)
CROWDING = Technique(
    "beside a line",
    2,
    8,
    "a ship at {found} would leave {line} too few cells to make {count}, so {results}",
    "a ship at {found} leaves {line} too few cells to make {count}",
)
FITS = Technique(
    "where a ship fits",
    2,
    8,
    "the fleet lacks {needed} of length {length}, with room only in {lines}. However that is "
    "used, {results}",
    _NO_ROOM,
)
# The same two, with an eye on the lines that a ship's water takes cells from.
WATER_THROUGH = SHIPS_LEFT._replace(
    name="water round a ship",
    tier=3,
    weight=32,
    says="the ships left have length {lengths}, and the water round each must leave every line "
    "enough cells. {finding}, so {results}",
    is_hard=True,
)
WATER_FITS = WATER_THROUGH._replace(
    says="the fleet lacks {needed} of length {length}. As the water round a ship must leave every "
    "line enough cells, there is room only in {lines}. However that is used, {results}",
    fails=_NO_ROOM,
)
TECHNIQUES = (DIAGONALS, PART, LONGEST_LEFT, WHOLE_FLEET, SHIPS_LEFT, CROWDING, FITS, WATER_THROUGH)

_SHIPS = phrases("no ship", "one ship", "{count} ships")
_PARTS = {
    SINGLE: phrase("a ship of one cell"),
    MIDDLE: phrase("the middle of a ship"),
    "^": phrase("the top end of a ship"),
    "v": phrase("the bottom end of a ship"),
    "<": phrase("the left end of a ship"),
    ">": phrase("the right end of a ship"),
}
# By part, the ways that its four neighbours may be.
_BESIDE = {end: [[ON if each == way else OFF for each in WAYS]] for end, way in ENDS.items()}
_BESIDE |= {SINGLE: [[OFF] * 4], MIDDLE: [[ON, OFF] * 2, [OFF, ON] * 2]}


def _constraints(puzzle: Battleships, slots: Slots) -> Iterator[Constraints]:
    clues, counts = puzzle.clued(), puzzle.outside.clues()
    yield _of_board(slots, puzzle.fleet)
    yield from (_of_part(slots, cell, token) for cell, token in clues.items() if token in _PARTS)
    yield from (_crowding(slots, place, count) for place, count in counts.items() if count)
    lines = [Place("left margin", y, 0) for y in range(puzzle.height)]
    lines += [Place("top margin", 0, x) for x in range(puzzle.width)]
    told = [(slots.flag(at), counts[at]) if at in counts else (NOWHERE, UNTOLD) for at in lines]
    middles = {cell: slots.clue(cell) for cell, token in clues.items() if token == MIDDLE}
    flags = {slots.flag(at): at for at in [*counts, *map(cell_place, middles)]}

    def made(technique: Technique, how: int, length: int = 0) -> Constraint:
        def facts(scene: Scene) -> dict[str, object]:
            left = _ships_left(scene, slots, puzzle.fleet)
            fields = _berths(scene, slots, left, length) if length else _through(scene, slots, left)
            return fields | {"clues": [at for flag, at in flags.items() if scene.view(flag)]}

        each = fleet(
            Reason(technique),
            slots,
            puzzle.fleet,
            how,
            told,
            middles,
            length=length,
            is_strict=technique.is_hard,
        )
        return each._replace(facts=facts)

    for through, fits in ((SHIPS_LEFT, FITS), (WATER_THROUGH, WATER_FITS)):
        yield made(through, THROUGH)
        yield from (made(fits, BERTHS, length) for length in dict.fromkeys(puzzle.fleet))


def _ships_left(scene: Scene, slots: Slots, lengths: Sequence[int]) -> Counter[int]:
    """As the player has them, whatever the move could do without."""

    def held(cell: Cell) -> int:
        return scene.whole(slots.cell(cell))

    def is_finished(ship: set[Cell]) -> bool:
        is_across, is_down = (len({*each}) == 1 for each in zip(*ship, strict=True))
        ends = (
            near
            for cell in ship
            for near in neighbours(cell)
            if near not in ship and (is_across if near[0] == cell[0] else is_down)
        )
        return all(held(end) == OFF for end in ends)

    ships = pieces_of([cell for cell in slots.layer.cells if held(cell) == ON])
    return Counter(lengths) - Counter(map(len, filter(is_finished, ships)))


def _through(scene: Scene, slots: Slots, left: Counter[int]) -> dict[str, object]:
    cell = slots.layer.cells[scene.detail]
    finding = phrase(
        "All the ways to lay one through {cell} agree"
        if scene.view(slots.cell(cell)) == ON
        else "None of them fits through {cell}",
        cell=cell_name(*cell),
    )
    lengths = listed(sorted(left, reverse=True) or [0], "or")
    return {"cell": cell_name(*cell), "finding": finding, "lengths": lengths}


def _berths(scene: Scene, slots: Slots, left: Counter[int], length: int) -> dict[str, object]:
    height = slots.layer.height
    lines = [
        lines_name("row", line) if line < height else lines_name("column", line - height)
        for line in bits_in(scene.detail)
        if length > 1 or line < height
    ]
    needed = by_count(max(left[length], 1), _SHIPS)
    return {"needed": needed, "length": length, "lines": listed(lines) if lines else ""}


@lru_cache(maxsize=8)
def _of_board(slots: Slots, lengths: Sequence[int]) -> ConstraintGroup:
    made, cells = [], [*map(slots.cell, slots.layer.cells)]
    for y, x in slots.layer.cells:
        corners = map(slots.cell, product((y - 1, y + 1), (x - 1, x + 1)))
        reason = Reason(DIAGONALS, {"cell": cell_name(y, x)})
        made.append(none_if(reason, slots.cell((y, x)), [*corners]))
    finished = fleet(Reason(LONGEST_LEFT), slots, lengths, FINISHED)
    made.append(finished._replace(facts=lambda scene: {"length": scene.detail}))
    reason = Reason(WHOLE_FLEET, {"count": sum(lengths)})
    return joined(
        [*made, at_most(reason, cells, sum(lengths)), at_least(reason, cells, sum(lengths))]
    )


@lru_cache(maxsize=4096)
def _of_part(slots: Slots, cell: Cell, token: str) -> Constraint:
    fields = {"cell": cell_name(*cell), "part": _PARTS[token]}
    reason = Reason(PART, fields, [cell_place(cell)], [slots.clue(cell)])
    return table(reason, [*map(slots.cell, neighbours(cell))], _BESIDE[token])


@lru_cache(maxsize=1024)
def _crowding(slots: Slots, place: Place, count: int) -> Constraint:
    """A ship beside a line makes water of the two cells at its corners."""
    cells, rivals = line_from(place, slots.layer.size), dict[int, int]()
    for at, (y, x) in enumerate(cells):
        for corner in filter(slots.layer.has, product((y - 1, y + 1), (x - 1, x + 1))):
            rivals[slots.cell(corner)] = rivals.get(slots.cell(corner), 0) | 1 << at
    reason, scope = reason_for(CROWDING, slots, place, count), [*map(slots.cell, cells)]
    return Constraint(row_of(ROOM, reason, scope, (count, *chain(*rivals.items()))), reason)


SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES),
    folds=True,
    easy_tier=0,
    values={SHIP: phrases("a ship", "ship cells"), SEA: phrases("water", "water")},
).solver(Battleships)
