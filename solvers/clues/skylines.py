"""Skylines: the heights near a clue, and ever more use of the ways to fill its line."""

from collections.abc import Iterator
from functools import cache, lru_cache

from betsukai.model.clues.outside import MARGINS, Margins, line_from, line_name
from betsukai.model.latin import Latin
from betsukai.model.names import SIDE_NAMES
from betsukai.model.places import Place
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.automaton import accepted, unrolled
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Slots,
    joined,
)
from betsukai.solvers.network.tables import table

_UNMET = "the {count} at the {side} of {line} can't be met"

TALLEST = Technique(
    "clue of 1",
    0,
    1,
    "only one building is seen from the {side} of {line}, so the tallest is first: {results}",
    _UNMET,
)
STAIRCASE = Technique(
    "staircase",
    0,
    1,
    "every building is seen from the {side} of {line}, so they rise in order: {results}",
    _UNMET,
)
NEAR = Technique(
    "heights near a clue",
    0,
    1,
    "{count} buildings are seen from the {side} of {line}, and a tall one too near would hide too "
    "many. So {results}",
    _UNMET,
)
LAST_CELLS = Technique(
    "last cells", 0, 1, "to finish {line} with {count} seen from the {side}, {results}", _UNMET
)
SKYLINE = Technique(
    "skyline", 1, 4, "however {line} is filled with {count} seen from the {side}, {results}", _UNMET
)
ORDERS = Technique(
    "orders of a line",
    3,
    16,
    "in every order of the heights in {line} with {count} seen from the {side}, {results}",
    _UNMET,
)
BOTH_ENDS = Technique(
    "both ends",
    4,
    32,
    "in every order of the heights in {line} with {count} seen from the {side} and {other} from "
    "the other end, {results}",
    "{line} can't show {count} from the {side} and {other} from the other end",
)
_MOST_LAST_CELLS = 2
_LONGEST_TO_ORDER = 8  # the states double with each cell more


def _constraints(puzzle: Latin, outside: Margins, slots: Slots) -> Iterator[Constraints]:
    clues, last = outside.clues(), puzzle.width - 1
    for place, count in clues.items():
        yield _of_clue(slots, place, count)
        is_top, (_, y, x) = place.kind == "top margin", place
        far = Place("bottom margin", last, x) if is_top else Place("right margin", y, last)
        if MARGINS[place.kind] in ("top", "left") and far in clues and last < _LONGEST_TO_ORDER:
            yield _of_both(slots, place, count, far, clues[far])


def _reason(
    technique: Technique, slots: Slots, count: int, *places: Place, other: int = 0
) -> Reason:
    side = next(name for name in SIDE_NAMES if name == MARGINS[places[0].kind])
    fields = {"line": line_name(places[0]), "side": side, "count": count}
    return Reason(technique, fields | {"other": other}, places, [*map(slots.flag, places)])


@lru_cache(maxsize=1024)
def _of_clue(slots: Slots, place: Place, count: int) -> ConstraintGroup:
    scope, side = [*map(slots.cell, line_from(place, slots.layer.size))], slots.layer.width
    reason = _reason(NEAR, slots, count, place)
    made = [
        accepted(
            reason.of(LAST_CELLS), slots, scope, seen_from_an_end(side, count), _MOST_LAST_CELLS
        ),
        accepted(reason.of(SKYLINE), slots, scope, seen_from_an_end(side, count), side),
    ]
    if count == 1:
        made.append(table(reason.of(TALLEST), scope[:1], [[1 << side - 1]]))
    elif count == side:
        made.append(table(reason.of(STAIRCASE), scope, [[1 << at for at in range(side)]]))
    elif count < side:
        highest = [(2 << side - count + at) - 1 for at in range(count - 1)]
        made.append(table(reason, scope[: count - 1], [highest]))
    if side <= _LONGEST_TO_ORDER:
        made.append(accepted(reason.of(ORDERS), slots, scope, orders_of(side, count, 0), side))
    return joined(made)


@lru_cache(maxsize=1024)
def _of_both(slots: Slots, place: Place, count: int, far: Place, other: int) -> Constraint:
    scope, side = [*map(slots.cell, line_from(place, slots.layer.size))], slots.layer.width
    reason = _reason(BOTH_ENDS, slots, count, place, far, other=other)
    return accepted(reason, slots, scope, orders_of(side, count, other), side)


@cache
def seen_from_an_end(side: int, count: int) -> bytes:
    """A state is the tallest so far, and how many are seen. Lower heights may repeat."""

    def step(state: tuple[int, int], height: int) -> tuple[int, int] | None:
        tallest, seen = state
        return (height, seen + 1) if height > tallest else state if height < tallest else None

    return unrolled(side, side, (-1, 0), step, lambda state: state == (side - 1, count))


@cache
def orders_of(side: int, count: int, other: int) -> bytes:
    """A state is the heights so far, and how many are seen from each end. One is seen from the
    far end if all the taller ones came before it. With `other` 0, that end has no clue."""

    def step(state: tuple[int, int, int], height: int) -> tuple[int, int, int] | None:
        used, near, far = state
        near += used >> height == 0
        far += bool(other) and used >> height + 1 == (1 << side - height - 1) - 1
        is_allowed = not used >> height & 1 and near <= count and far <= other
        return (used | 1 << height, near, far) if is_allowed else None

    return unrolled(side, side, (0, 0, 0), step, lambda state: state[1:] == (count, other))


DEDUCTIONS = Deductions(
    _constraints, (TALLEST, STAIRCASE, NEAR, LAST_CELLS, SKYLINE, ORDERS, BOTH_ENDS)
)
