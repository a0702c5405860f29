"""The steps of a solve, as a player would follow them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["cell", "dot", "across", "down", "row", "column", "box"]


class Place(NamedTuple):
    """Something on the grid, counted from 0 at the top left.

    A dot is the top left corner of the cell with the same numbers. The edge `across` runs right
    from that dot, and the edge `down` runs down from it. A row, column or box is given by its first
    cell.
    """

    kind: Kind
    row: int
    column: int


class Fix(NamedTuple):
    """That a cell or edge has a mark, or has not. An edge's marks are `#`, a line, and `.`."""

    place: Place
    mark: str
    holds: bool = True


@dataclass(frozen=True)
class Step:
    """One use of one rule. `text` counts rows and columns from 1.

    A probe has an `assumption`, and the `chain` of steps from it to a contradiction.
    """

    rule: str
    text: str
    rests_on: tuple[Place, ...]
    fixes: tuple[Fix, ...]
    assumption: Fix | None = None
    chain: tuple["Step", ...] = ()
