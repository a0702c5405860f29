"""What steps call the parts of a grid. Numbers count from 0 here, and from 1 in the words."""

from functools import lru_cache

from betsukai.model.messages import Message, phrase, phrases
from betsukai.model.places import Cell, cell_name

WAY_NAMES = phrases("up", "right", "down", "left")
SIDE_NAMES = phrases("top", "right", "bottom", "left")
EARLY_LOOP = phrase("not closing the loop early")


@lru_cache(maxsize=1 << 14)
def clue_name(clue: str | int, cell: Cell) -> Message:
    return phrase("the {clue} at {cell}", clue=clue, cell=cell_name(*cell))


def cage_name(clue: object, first: Cell) -> Message:
    return phrase("the {clue} cage at {cell}", clue=clue, cell=cell_name(*first))


@lru_cache(maxsize=1 << 12)
def region_name(first: Cell) -> Message:
    return phrase("the region at {cell}", cell=cell_name(*first))


@lru_cache(maxsize=1 << 12)
def lines_name(kind: str, first: int, last: int | None = None) -> Message:
    """A row or a column, or a band of them."""
    is_row = kind == "row"
    if last is None or first == last:
        return phrase("row {number}" if is_row else "column {number}", number=first + 1)
    ends = {"first": first + 1, "last": last + 1}
    if last == first + 1:
        return phrase("rows {first} and {last}" if is_row else "columns {first} and {last}", **ends)
    return phrase("rows {first} to {last}" if is_row else "columns {first} to {last}", **ends)


def placing(places: str, marks: str, *, is_plural: bool = False, holds: bool = True) -> Message:
    """That some places have one of some marks, or can't."""
    if not holds:
        return phrase("{places} can't be {marks}", places=places, marks=marks)
    return phrase(
        "{places} are {marks}" if is_plural else "{places} is {marks}", places=places, marks=marks
    )
