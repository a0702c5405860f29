"""The techniques of every Latin square: those of Sudoku, in whatever units it has."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Literal

from betsukai.grid.places import Cell
from betsukai.grid.units import Units
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.solving import Solving
from betsukai.solvers.engine.techniques import Technique, reasoned
from betsukai.solvers.network.arithmetic import CONFINED, Formula, makes
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import Constraint, Slots, Use
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.units import hidden, locked

_LARGEST_SUBSET = 4
_NAKED = "in {unit}, {cells} can only be {marks}"
_HIDDEN = "in {unit}, {digits} can only go in {cells}"

# Named for the one kind of its moves that an explanation tells.
NO_REPEAT = Technique(
    "naked single",
    0,
    1,
    "{unit} has its {marks} at {cells}, so {results}",
    "{unit} would have {marks} at both {cells}",
)
HIDDEN_SINGLE = Technique(
    "hidden single",
    0,
    1,
    "in {unit}, {digits} can only go in {found}",
    "{unit} has no place left for {digits}",
)
LOCKED = Technique(
    "locked candidates", 2, 8, "in {unit}, {digits} can only go in {either}, so {results}"
)
NAKED_SUBSET = reasoned("naked subset", 3, 16, _NAKED, "which is too few")
HIDDEN_SUBSET = Technique(
    "hidden subset",
    3,
    16,
    _HIDDEN + ", so no other digit can go there",
    _HIDDEN + ", which is too few",
)


def solving(
    own: Callable[[Any, Slots], Iterable[Constraint]],
    techniques: Sequence[Technique],
    short_probe: int,
    *,
    patterns: Literal["explain", "grade"] = "explain",
    has_signs: bool = False,
) -> Solving:
    """With a genre's own constraints and techniques. Tier 1 is left to those."""
    shared = NO_REPEAT, HIDDEN_SINGLE, LOCKED, NAKED_SUBSET, HIDDEN_SUBSET
    return (
        Network(
            lambda puzzle, slots: chain(_in_units(slots, puzzle.units), own(puzzle, slots)),
            Scoring((*shared, *techniques), probe_weight=128, scans=True),
            easy_tier=0,
            short_probe=short_probe,
            evident=NO_REPEAT,
            has_signs=has_signs,
        )
        .solving()
        ._replace(patterns=patterns)
    )


@lru_cache(maxsize=8)
def peers_in(units: Units) -> dict[Cell, set[Cell]]:
    """The cells that each one sees."""
    peers = defaultdict[Cell, set[Cell]](set)
    for unit in units:
        for cell in unit.cells:
            peers[cell].update(unit.cells)
    return {cell: others - {cell} for cell, others in peers.items()}


def seen_among(cells: Sequence[Cell], peers: set[Cell]) -> int:
    return sum([1 << at for at, cell in enumerate(cells) if cell in peers])


def confined(
    use: Use, slots: Slots, formula: Formula, cells: Sequence[Cell], units: Units
) -> Iterator[Constraint]:
    """A digit that some cells must have in a unit leaves the rest of it. Field: `unit`."""
    for place, name, members in units:
        if (inside := seen_among(cells, set(members))).bit_count() > 1:
            outside = [slots.cell(cell) for cell in members if cell not in cells]
            here = use._replace(fields={**use.fields, "unit": name}, clues=[*use.clues, place])
            yield makes(here, formula, CONFINED, inside, outside)


@lru_cache(maxsize=8)
def _in_units(slots: Slots, units: Units) -> list[Constraint]:
    peers, made = peers_in(units), []
    for place, name, cells in units:
        use, scope = Use(NO_REPEAT, {"unit": name}, [place]), [*map(slots.cell, cells)]
        seen = {slots.cell(at): seen_among(cells, peers[at]) for at in peers if at not in cells}
        outside = {slot: bits for slot, bits in seen.items() if bits.bit_count() > 1}
        made += [
            all_different(use, scope),
            hidden(use._replace(technique=HIDDEN_SINGLE), scope),
            all_different(use._replace(technique=NAKED_SUBSET), scope, _LARGEST_SUBSET),
            hidden(use._replace(technique=HIDDEN_SUBSET), scope, _LARGEST_SUBSET),
        ]
        made += [locked(use._replace(technique=LOCKED), scope, outside)] if outside else []
    return made
