"""The techniques of every Latin square: those of Sudoku, in whatever units it has."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Literal

import numpy as np

from betsukai.model.clues.field_clues import Sites
from betsukai.model.latin import Latin
from betsukai.model.layers import Layer
from betsukai.model.units import Units
from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import NO_JOINS, PAIRS, Joins, Technique, reasoned
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    ConstraintGroup,
    Constraints,
    Reason,
    Slots,
    joined,
)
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
    routine="no digit repeats",
)
HIDDEN_SINGLE = Technique(
    "hidden single",
    0,
    1,
    "in {unit}, {digits} can only go in {found}",
    "{unit} has no place left for {digits}",
    "{unit} needs its {digits}, so {results}",
)
LOCKED = Technique(
    "locked candidates",
    2,
    8,
    "in {unit}, {digits} can only go in {either}, so {results}",
    "{found} sees every place for {digits} in {unit}",
)
NAKED_SUBSET = reasoned("naked subset", 3, 16, _NAKED, "which is too few")
HIDDEN_SUBSET = Technique(
    "hidden subset",
    3,
    16,
    _HIDDEN + ", so no other digit can go there",
    _HIDDEN + ", which is too few",
)


def solver(
    genre: type[Latin],
    own: Callable[["Layout"], Iterable[Constraints]] = lambda layout: (),
    techniques: Sequence[Technique] = (),
    *,
    patterns: Literal["explain", "grade"] = "explain",
    easy_tier: int = 0,
    joins: Joins = PAIRS,
) -> GenreSolver:
    """With any constraints and techniques of its units. Tier 1 is left to its kinds of clue."""

    def constraints(puzzle: Latin, slots: Slots) -> Iterable[Constraints]:
        layout = layout_of(slots, puzzle.units)
        return chain([layout.constraints], own(layout))

    shared = NO_REPEAT, HIDDEN_SINGLE, LOCKED, NAKED_SUBSET, HIDDEN_SUBSET
    return (
        Network(
            constraints,
            Scoring(
                (*shared, *techniques),
                joins=NO_JOINS if patterns == "grade" else joins._replace(tier=LOCKED.tier),
            ),
            easy_tier=easy_tier,
            evident=NO_REPEAT,
        )
        .solver(genre)
        ._replace(patterns=patterns)
    )


class Layout:
    """A square's units, and what follows from them alone."""

    def __init__(self, slots: Slots, units: Units) -> None:
        self.slots, self.units = slots, units
        self.scopes = [[*map(slots.cell, unit.cells)] for unit in units]

    @cached_property
    def constraints(self) -> ConstraintGroup:
        scopes = np.array(self.scopes)
        sees = np.zeros((scopes.max() + 1,) * 2, np.int64)
        sees[scopes[:, :, None], scopes[:, None]] = 1
        made = []
        for (place, name, _), scope in zip(self.units, self.scopes, strict=True):
            seen = (1 << np.arange(len(scope))) @ sees[scope]  # by slot, the positions that see it
            seen[scope] = 0
            twice = (seen & seen - 1).nonzero()[0]
            outside = dict(zip(twice.tolist(), seen[twice].tolist(), strict=True))
            reason = Reason(NO_REPEAT, {"unit": name}, [place])
            made += [
                all_different(reason, scope),
                hidden(reason.of(HIDDEN_SINGLE), scope),
                all_different(reason.of(NAKED_SUBSET), scope, _LARGEST_SUBSET),
                hidden(reason.of(HIDDEN_SUBSET), scope, _LARGEST_SUBSET),
            ]
            made += [locked(reason.of(LOCKED), scope, outside)] if outside else []
        return joined(made)


def layout_of(slots: Slots, units: Units) -> Layout:
    """It has no flags but its cells', so that puzzles share it whatever their clues."""
    return _shared(slots.layer, units)


@lru_cache(maxsize=8)
def _shared(layer: Layer, units: Units) -> Layout:
    return Layout(Slots(layer, Sites(layer.size)), units)
