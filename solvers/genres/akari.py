"""Akari's techniques: counting at numbers, the ways to light a cell, and numbers in pairs."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, combinations, compress, repeat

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


def _constraints(puzzle: Akari, slots: Slots) -> Iterable[Constraint]:
    walls, numbers = _walls_of(slots, puzzle.given_marks), puzzle.numbers()
    parts = [walls.lighting, *map(_of_number, repeat(walls), numbers, numbers.values())]
    for first, other in walls.pairs:
        if numbers.get(first) and numbers.get(other):
            parts.append([_of_pair(walls, first, numbers[first], other, numbers[other])])
    return chain.from_iterable(parts)


class _Walls:
    """What doesn't depend on their numbers. `pairs` are those whose bulbs bear on each other."""

    def __init__(self, slots: Slots, pattern: str) -> None:
        self.slots, (self.lighting, self.sees) = slots, _lighting(slots, pattern)
        self.beside = {
            cell: {slot for slot in map(slots.cell, neighbours(cell)) if slot in self.sees}
            for cell in compress(slots.layer.cells, map(UNKNOWN.__ne__, pattern))
        }
        near = defaultdict[int, list[Cell]](list)
        for cell, scope in self.beside.items():
            for slot in scope:
                near[slot].append(cell)
        lit = {
            at: scope.union(*map(self.sees.__getitem__, scope)) for at, scope in self.beside.items()
        }
        self.pairs = [
            (first, other)
            for first, ours in self.beside.items()
            for other in sorted({at for slot in lit[first] for at in near[slot] if at > first})
            if ours & self.beside[other]
            or len(lit[first] & self.beside[other]) > 1 < len(lit[other] & ours)
        ]


_walls_of = lru_cache(maxsize=4)(_Walls)


@lru_cache(maxsize=1024)
def _of_number(walls: _Walls, cell: Cell, number: int) -> list[Constraint]:
    use, scope = (
        _use(_FULL_OF.get(number, FULL), walls.slots, {cell: number}),
        sorted(walls.beside[cell]),
    )
    made = [at_most(use, scope, number), *[at_least(use.of(LAST_CELLS), scope, number)][:number]]
    if corners := number and dict(sorted(reached_twice(scope, walls.sees).items())):
        made.append(room_for(use.of(DIAGONAL), scope, number, corners))
    return made


@lru_cache(maxsize=1024)
def _of_pair(walls: _Walls, first: Cell, number: int, other: Cell, other_number: int) -> Constraint:
    ours, theirs = walls.beside[first], walls.beside[other]
    scope, ways = sorted(ours | theirs), []
    for bulbs in map(set, combinations(sorted(ours), number)):
        free, lacking = (
            theirs.difference(ours, *map(walls.sees.__getitem__, bulbs)),
            other_number - len(bulbs & theirs),
        )
        for more in combinations(sorted(free), lacking) if lacking >= 0 else ():
            ways.append([ON if slot in bulbs or slot in more else OFF for slot in scope])
    return table(_use(PAIR, walls.slots, {first: number, other: other_number}), scope, ways)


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
        use, cross, sees[slot], own = _of_cell(slot, width, level, down[slot])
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
    slot: int, width: int, across: range, down: range
) -> tuple[Use, dict[int, int], set[int], list[Constraint]]:
    """With its cross as bits by slot, and the rest of that."""
    cell, others = divmod(slot - HEADER, width), {*across, *down} - {slot}
    shines, scope = Use(SHINES, {"cell": cell_name(*cell)}), [slot, *sorted(others)]
    use = Use(LAST_LIGHT, shines.fields, [cell_place(cell)])
    own = [none_if(shines, slot, scope[1:]), at_least(use, scope, 1)]
    return use.of(FEW_WAYS), {each: 1 << at for at, each in enumerate(scope)}, others, own


def _use(technique: Technique, slots: Slots, numbers: dict[Cell, int]) -> Use:
    names = (f"the {numbers[cell]} at {cell_name(*cell)}" for cell in numbers)
    fields = dict(zip(("clue", "other"), names, strict=False))
    return Use(technique, fields, [*map(cell_place, numbers)], [*map(slots.clue, numbers)])


SOLVING = Network(
    _constraints,
    Scoring(TECHNIQUES, probe_weight=64, scans=True),
    easy_tier=0,
    short_probe=3,
    values={BULB: ("a bulb", "bulbs"), BLANK: ("empty", "empty")},
    start=as_given,
).solving()
