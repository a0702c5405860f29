"""Akari's techniques: counting at numbers, the ways to light a cell, and numbers in pairs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from betsukai.genres.akari import BULB, Akari
from betsukai.grid.places import Cell, Place, cell_name, neighbours
from betsukai.grid.rows import BLANK
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import Constraint, Slots, Use
from betsukai.solvers.network.counts import at_least, at_most, none_if, room_for
from betsukai.solvers.network.tables import table

_LARGEST_CROSS = 40  # beyond which the ways to light a cell are not compared

SHINES = Technique(
    "lit cells",
    0,
    1,
    "the bulb at {cell} shines on other cells, so {results}",
    "the bulb at {cell} shines on another",
)
FULL = Technique(
    "full number", 0, 1, "{clue} has its bulbs, so {results}", "{clue} has too many bulbs"
)
_FULL_OF = {
    0: FULL._replace(says="{clue} has no bulbs, so {results}"),
    1: FULL._replace(says="{clue} has its bulb, so {results}"),
}
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{clue} needs all the cells that it has left, so {results}",
    "{clue} has too few cells left",
)
LAST_LIGHT = Technique(
    "last light", 0, 1, "only a bulb at {found} can still light {cell}", "nothing can light {cell}"
)
DIAGONAL = Technique(
    "diagonal of a number",
    1,
    4,
    "a bulb at {found} would light too many of the cells beside {clue}, so {results}",
)
FEW_WAYS = Technique(
    "few ways to light",
    2,
    12,
    "a bulb at {found} would shine on every cell that could light {cell}, so {results}",
)
PAIR = Technique(
    "pair of numbers",
    3,
    24,
    "however {clue} and {other} both get their bulbs, {results}",
    "{clue} and {other} can't both get their bulbs",
)
TECHNIQUES = (SHINES, FULL, LAST_CELLS, LAST_LIGHT, DIAGONAL, FEW_WAYS, PAIR)


def _constraints(puzzle: Akari, slots: Slots) -> Iterator[Constraint]:
    sees = {cell: {*across, *down} - {cell} for cell, (across, down) in puzzle.runs.items()}
    slot_of = {cell: slots.cell(cell) for cell in sees}

    def rivals(cells: Sequence[Cell], own: Iterable[Cell]) -> dict[int, int]:
        """The other cells from which a bulb shines on these, with the positions of those."""
        found = defaultdict[Cell, int](int)
        for position, cell in enumerate(cells):
            for other in sees[cell]:
                found[other] |= 1 << position
        return {slot_of[cell]: found[cell] for cell in sorted(found.keys() - own)}

    for cell, others in sees.items():
        use, cross = Use(SHINES, {"cell": cell_name(*cell)}), [cell, *sorted(others)]
        scope = [*map(slot_of.__getitem__, cross)]
        yield none_if(use, scope[0], scope[1:])
        use = use._replace(technique=LAST_LIGHT, clues=[Place("cell", *cell)])
        yield at_least(use, scope, 1)
        if len(cross) <= _LARGEST_CROSS and min(map(len, puzzle.runs[cell])) > 1:
            corners = {s: bits for s, bits in rivals(cross, cross).items() if bits.bit_count() > 1}
            yield room_for(use._replace(technique=FEW_WAYS), scope, 1, corners)
    numbers = puzzle.numbers()
    beside = {cell: [near for near in neighbours(cell) if near in sees] for cell in numbers}
    for cell, number in numbers.items():
        use, scope = _use(FULL, slots, numbers, cell), [*map(slots.cell, beside[cell])]
        yield at_most(use._replace(technique=_FULL_OF.get(number, FULL)), scope, number)
        if number:
            yield at_least(use._replace(technique=LAST_CELLS), scope, number)
            corners = rivals(beside[cell], beside[cell])
            corners = {slot: bits for slot, bits in corners.items() if bits.bit_count() > 1}
            yield room_for(use._replace(technique=DIAGONAL), scope, number, corners)
    lit = {cell: set(near).union(*map(sees.__getitem__, near)) for cell, near in beside.items()}
    for first, other in combinations(filter(numbers.get, numbers), 2):
        shared = set(beside[first]).intersection(beside[other])
        if (
            shared
            or min(len(lit[a].intersection(beside[b])) for a, b in ((first, other), (other, first)))
            > 1
        ):
            cells = sorted({*beside[first], *beside[other]})
            bulbs = product(*(combinations(beside[at], numbers[at]) for at in (first, other)))
            ways = [
                [ON if cell in both else OFF for cell in cells]
                for ours, theirs in bulbs
                if shared.intersection(ours) == shared.intersection(theirs)
                for both in [{*ours, *theirs}]
                if all(sees[bulb].isdisjoint(both) for bulb in ours)
            ]
            yield table(_use(PAIR, slots, numbers, first, other), [*map(slots.cell, cells)], ways)


def _use(technique: Technique, slots: Slots, numbers: dict[Cell, int], *cells: Cell) -> Use:
    names = (f"the {numbers[cell]} at {cell_name(*cell)}" for cell in cells)
    fields = dict(zip(("clue", "other"), names, strict=False))
    return Use(technique, fields, [Place("cell", *at) for at in cells], [*map(slots.clue, cells)])


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    values={BULB: ("a bulb", "bulbs"), BLANK: ("empty", "empty")},
    start=as_given,
).solving()
