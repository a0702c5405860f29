"""Akari's techniques: counting at numbers, the ways to light a cell, and numbers in pairs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from betsukai.genres.akari import BULB, Akari
from betsukai.grid.places import Cell, cell_name, cell_place, neighbours
from betsukai.grid.rows import BLANK, UNKNOWN, runs_of, split_rows, transposed
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import Constraint, Slots, Use, reached_twice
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
    lighting, sees = _lighting(slots, puzzle.given_marks)
    yield from lighting
    numbers, beside = puzzle.numbers(), {}
    near = defaultdict[int, list[Cell]](list)  # by slot, the numbers above 0 beside it
    for cell, number in numbers.items():
        scope = beside[cell] = [slot for slot in map(slots.cell, neighbours(cell)) if slot in sees]
        use = _use(_FULL_OF.get(number, FULL), slots, numbers, cell)
        yield at_most(use, scope, number)
        if number:
            yield at_least(use.of(LAST_CELLS), scope, number)
            corners = reached_twice(scope, sees)
            yield room_for(
                use.of(DIAGONAL), scope, number, {s: corners[s] for s in sorted(corners)}
            )
            for slot in scope:
                near[slot].append(cell)
    lit = {
        at: set(beside[at]).union(*map(sees.__getitem__, beside[at]))
        for at in numbers
        if numbers[at]
    }
    for first in lit:
        for other in sorted(
            {at for slot in lit[first] & near.keys() for at in near[slot] if at > first}
        ):
            shared = set(beside[first]).intersection(beside[other])
            pairs = ((first, other), (other, first))
            if shared or all(len(lit[a].intersection(beside[b])) > 1 for a, b in pairs):
                scope = sorted({*beside[first], *beside[other]})
                bulbs = product(*(combinations(beside[at], numbers[at]) for at in (first, other)))
                ways = [
                    [ON if slot in both else OFF for slot in scope]
                    for ours, theirs in bulbs
                    if shared.intersection(ours) == shared.intersection(theirs)
                    for both in [{*ours, *theirs}]
                    if all(sees[bulb].isdisjoint(both) for bulb in ours)
                ]
                yield table(_use(PAIR, slots, numbers, first, other), scope, ways)


@lru_cache(maxsize=4)
def _lighting(slots: Slots, pattern: str) -> tuple[list[Constraint], dict[int, set[int]]]:
    """What the walls alone give; and by slot, the others that a bulb there shines on."""
    width, made = slots.layer.width, []
    across, down = dict[int, range](), dict[int, range]()
    for x, y, length in runs_of(rows := split_rows(pattern, width), UNKNOWN):
        run = range(HEADER + y * width + x, HEADER + y * width + x + length)
        across |= dict.fromkeys(run, run)
    for y, x, length in runs_of(transposed(rows), UNKNOWN):
        run = range(HEADER + y * width + x, HEADER + (y + length) * width + x, width)
        down |= dict.fromkeys(run, run)
    sees = {}
    for slot, level in across.items():
        use, cross, sees[slot], own = _of_cell(slot, level, down[slot])
        made += own
        if len(cross) <= _LARGEST_CROSS and len(level) > 1 < len(down[slot]):
            # Only a cell that makes a rectangle with this one shines on two of its cross.
            corners = {
                corner: cross[end] | cross[side]
                for end in down[slot]
                if end != slot
                for side in level
                if side != slot
                and (corner := end + side - slot) in across[end]
                and corner in down[side]
            }
            made += [room_for(use, [*cross], 1, corners)] if corners else []
    return made, sees


@lru_cache(maxsize=1 << 13)
def _of_cell(
    slot: int, across: range, down: range
) -> tuple[Use, dict[int, int], set[int], list[Constraint]]:
    """With its cross as bits by slot, and the rest of that."""
    cell, others = divmod(slot - HEADER, down.step), {*across, *down} - {slot}
    shines, scope = Use(SHINES, {"cell": cell_name(*cell)}), [slot, *sorted(others)]
    use = Use(LAST_LIGHT, shines.fields, [cell_place(cell)])
    own = [none_if(shines, slot, scope[1:]), at_least(use, scope, 1)]
    return use.of(FEW_WAYS), {each: 1 << at for at, each in enumerate(scope)}, others, own


def _use(technique: Technique, slots: Slots, numbers: dict[Cell, int], *cells: Cell) -> Use:
    names = (f"the {numbers[cell]} at {cell_name(*cell)}" for cell in cells)
    fields = dict(zip(("clue", "other"), names, strict=False))
    return Use(technique, fields, [*map(cell_place, cells)], [*map(slots.clue, cells)])


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    values={BULB: ("a bulb", "bulbs"), BLANK: ("empty", "empty")},
    start=as_given,
).solving()
