"""A technique, as a row."""

from typing import NamedTuple

from betsukai.runtime.budget import UNLIMITED

# The names of joins: those that a medium puzzle may need, and those of a hard one.
SHORT_EITHER_OR, EITHER_OR = "short either-or", "either-or"
FOLLOWING = "following the line"  # a short one, as a step in a loop may tell it


class Technique(NamedTuple):
    """A round takes all the moves of the lowest `tier` that has any.

    `weight` is what it costs a player to see one. `says` is its sentence, and `fails` the one for
    when it meets a contradiction; a narrator fills in their fields. `either` opens an either-or,
    with the cases as its `results`; without it, that is "unless" they hold, it `fails`.

    A player applies a `routine` one without a thought, and this is its rule, to follow "as". One
    that `is_hard` is no part of SimpleSolver, and has a tier above all that are.
    """

    name: str
    tier: int
    weight: int
    says: str
    fails: str = ""
    either: str = ""
    routine: str = ""
    is_hard: bool = False


def reasoned(name: str, tier: int, weight: int, reason: str, clash: str) -> Technique:
    """One reason, which goes on with its results or with a clash."""
    says = reason + ", so {results}"
    return Technique(name, tier, weight, says, f"{reason}, {clash}", says)


class Joins(NamedTuple):
    """How many clues or rules a join may have at each level, and how many rounds of the routine
    rules follow each. On a board where a clue breaks by itself, with no move, one is `spent`.
    No join uses a technique above `tier`, as those rest on too much themselves."""

    medium: int = 0
    hard: int = 2
    routine_rounds: int = 1
    spent: int = 0
    tier: int = UNLIMITED


NO_JOINS, PAIRS = Joins(0, 0, 0), Joins()
