"""Plain statements of the rules that several genres have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial, wraps
from typing import NamedTuple, ParamSpec, cast

from betsukai.model.english import counted_or_none
from betsukai.model.layers import DRAWN, Layer
from betsukai.model.places import WAYS, Cell, Place, cell_place, ends_of, in_words, link, pieces_of
from betsukai.model.rows import FILLED, UNKNOWN, cells_with, split_rows

P = ParamSpec("P")


class Check(NamedTuple):
    """One rule in one spot. From the marks at its places, `broken` says what is wrong, if any is.

    A place that is off the board has the mark `.`. One that `takes_open` may be given `?` as well,
    and then speaks only if no marks there could mend it. That is what keeps brute force short.
    """

    places: Sequence[Place]
    broken: Callable[[str], str | None]
    takes_open: bool = False


def kept(checks: Callable[P, Iterable[Check]]) -> Callable[P, Sequence[Check]]:
    """For checks that all puzzles of a size share. They cost more to make than to run."""

    @wraps(checks)
    def listed(*args: P.args, **kwargs: P.kwargs) -> Sequence[Check]:
        return tuple(checks(*args, **kwargs))

    return cast(Callable[P, Sequence[Check]], lru_cache(maxsize=4)(listed))


def in_cells(cells: Sequence[Cell]) -> list[Place]:
    return [*map(cell_place, cells)]


def exactly(number: int, mark: str, noun: str, cells: Sequence[Cell], name: str) -> Check:
    def broken(marks: str) -> str | None:
        if (found := marks.count(mark)) <= number <= found + marks.count(UNKNOWN):
            return None
        return f"{name} has {counted_or_none(found, noun)}, and needs {number}"

    return Check(in_cells(cells), broken, takes_open=True)


def all_different(cells: Sequence[Cell], name: str) -> Check:
    def broken(marks: str) -> str | None:
        if len(set(marks)) == len(marks):
            return None
        twice = (mark for mark in marks if mark != UNKNOWN and marks.count(mark) > 1)
        return next((f"two {mark}s in {name}" for mark in twice), None)

    return Check(in_cells(cells), broken, takes_open=True)


@kept
def no_touching(layer: Layer, mark: str, noun: str) -> Iterator[Check]:
    """Not even at a corner."""

    def broken(cell: Cell, marks: str) -> str | None:
        touches = marks[0] == mark in marks[1:]
        return f"the {noun} in {in_words(cell)} touches another" if touches else None

    for y, x in layer.cells:
        earlier = [(y, x - 1), (y - 1, x - 1), (y - 1, x), (y - 1, x + 1)]
        yield Check(in_cells([(y, x), *earlier]), partial(broken, (y, x)))


@kept
def apart_by_sides(layer: Layer) -> Iterator[Check]:
    """Shaded cells may touch at a corner."""

    def broken(cell: Cell, marks: str) -> str | None:
        touches = marks[0] == FILLED in marks[1:]
        return f"the shaded cell in {in_words(cell)} touches another" if touches else None

    for y, x in layer.cells:
        yield Check(in_cells([(y, x), (y, x - 1), (y - 1, x)]), partial(broken, (y, x)))


def in_one_piece(layer: Layer, mark: str, noun: str) -> Check:
    """The cells with a mark join side to side."""

    def broken(marks: str) -> str | None:
        grid = split_rows(marks, layer.width)
        own = cells_with(grid, mark)
        pieces = [*pieces_of(own | cells_with(grid, UNKNOWN), own)]
        if not (own and pieces[1:]):
            return None
        return f"the {noun} in {in_words(min(min(pieces, key=len) & own))} is cut off from the rest"

    return Check(layer.places, broken, takes_open=True)


@kept
def one_loop(layer: Layer) -> Iterator[Check]:
    """The lines are one closed loop through the centres of cells."""
    yield from map(_no_end_or_branch, layer.cells)
    links = [place for place in layer.places if place.kind != "cell"]

    def broken(marks: str) -> str | None:
        joined: dict[Cell, list[Cell]] = {}
        for place, mark in zip(links, marks, strict=True):
            for cell, other in (ends_of(place), ends_of(place)[::-1]) if mark == DRAWN else ():
                joined.setdefault(cell, []).append(other)
        if not joined:
            return "there is no loop"
        reached = [min(joined)]
        for cell in reached:
            reached += joined.pop(cell, [])
        return f"not one loop: {in_words(min(joined))} is on another" if joined else None

    yield Check(links, broken)


def _no_end_or_branch(cell: Cell) -> Check:
    def broken(marks: str) -> str | None:
        fault = {1: "ends", 3: "branches", 4: "crosses itself"}.get(marks.count(DRAWN))
        return fault and f"the line {fault} in {in_words(cell)}"

    return Check([link(cell, way) for way in WAYS], broken)
