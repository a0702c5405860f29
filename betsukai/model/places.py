"""Where things are on a grid."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from betsukai.model.messages import Message, phrase

Cell = tuple[int, int]  # a row and a column, from 0 at the top left
Way = tuple[int, int]  # what a step adds to them
UP, RIGHT, DOWN, LEFT = WAYS = ((-1, 0), (0, 1), (1, 0), (0, -1))

Kind = Literal[
    "cell", "dot", "across", "down", "right", "below",
    "row", "column", "box", "diagonal", "region", "cage", "sum across", "sum down",
    "top margin", "bottom margin", "left margin", "right margin",
]  # fmt: skip


class Place(NamedTuple):
    """Something on the grid, counted from 0 at the top left.

    A dot is the top left corner of the cell with the same numbers. The edge `across` runs right
    from that dot, and the edge `down` runs down from it. The links `right` and `below` join a cell
    to its neighbour. A group of cells is given by its first, a sum by the cell that holds it,
    and a clue in a margin by the cell beside it.
    """

    kind: Kind
    row: int
    column: int


def moved(cell: Cell, way: Way, steps: int = 1) -> Cell:
    return cell[0] + steps * way[0], cell[1] + steps * way[1]


@lru_cache(maxsize=1 << 15)
def link(cell: Cell, way: Way) -> Place:
    """The link that leaves a cell this way. It may be off the board."""
    return Place("below" if way[0] else "right", *min(cell, moved(cell, way)))


def ends_of(place: Place) -> tuple[Cell, Cell]:
    """The two cells that a link joins."""
    return place[1:], moved(place[1:], DOWN if place.kind == "below" else RIGHT)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """In the order of WAYS."""
    y, x = cell
    return (y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)


def cut_off(cells: Collection[Cell]) -> set[Cell]:
    """Those that can't be reached from the first, side to side."""
    unreached = set(cells)
    if unreached:
        _taken_from(unreached, min(unreached))
    return unreached


def pieces_of(cells: Collection[Cell], meeting: Collection[Cell] = ()) -> Iterator[set[Cell]]:
    """The groups that are joined side to side, in reading order; or only those `meeting` some."""
    left = set(cells)
    for cell in sorted(meeting or left):
        if cell in left:
            yield set(_taken_from(left, cell))


def _taken_from(cells: set[Cell], first: Cell) -> list[Cell]:
    """Take out those that are joined to one of them."""
    cells.remove(first)
    reached = [first]
    for y, x in reached:
        for near in ((y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)):
            if near in cells:
                cells.remove(near)
                reached.append(near)
    return reached


@lru_cache(maxsize=1 << 14)
def cell_place(cell: Cell) -> Place:
    return Place("cell", *cell)


@lru_cache(maxsize=1 << 14)
def cell_name(row: int, column: int) -> Message:
    return phrase("r{row}c{column}", row=row + 1, column=column + 1)


def in_words(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
