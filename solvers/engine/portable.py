"""A puzzle's easier techniques as plain data, which the page runs on a player's own marks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from betsukai.model.places import Place
from betsukai.solvers.engine.techniques import Technique


class Rule(NamedTuple):
    """A technique in one spot. A place that is off the board has the first mark.

    The page's `constraints.js` lists a function for each `kind`, which says what it takes.
    """

    kind: str
    technique: Technique
    places: Sequence[Place | None]
    parameters: Sequence[int] = ()
    fields: Mapping[str, object] = {}
    clues: Sequence[Place] = ()


class Portable(NamedTuple):
    """The rules of tier 0 are the whole of the puzzle's, so they also say when it is solved.

    `values` has the words for a mark, for one place and for several. `unused` are the marks that
    no open place can take.
    """

    rules: Sequence[Rule]
    values: Mapping[str, Sequence[str]] = {}
    unused: str = ""
