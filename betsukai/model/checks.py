"""Plain statements of the rules that several genres have."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, wraps
from itertools import product
from typing import NamedTuple, ParamSpec, cast

from betsukai.model.english import counted, counted_or_none
from betsukai.model.layers import DRAWN, Layer
from betsukai.model.places import WAYS, Cell, Place, cell_place, ends_of, in_words, link, pieces_of
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, cells_with, split_rows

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

    return cast(Callable[P, Sequence[Check]], lru_cache(maxsize=8)(listed))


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


def balanced(cells: Sequence[Cell], name: str, nouns: Mapping[str, str]) -> Check:
    """A line is half of each mark, and has no three alike in a row."""

    def broken(marks: str) -> str | None:
        for mark, noun in nouns.items():
            if 3 * mark in marks:
                return f"{name} has three {noun}s in a row"
            if 2 * marks.count(mark) > len(marks):
                return f"{name} has {marks.count(mark)} {noun}s, and needs {len(marks) // 2}"
        return None

    return Check(in_cells(cells), broken, takes_open=True)


def wrong_area(name: str, size: int, numbers: Sequence[str], *, is_whole: bool) -> str | None:
    """An area has one number, which is its size or `?`. One that is not whole may yet grow."""
    if numbers[1:] or (is_whole and not numbers):
        return f"{name} has {counted_or_none(len(numbers), 'number')}"
    for needed in (int(number) for number in numbers if number != UNKNOWN):
        if size > needed or (size < needed and is_whole):
            return f"{name} has {counted(size, 'cell')}, and needs {needed}"
    return None


@kept
def no_shaded_block(layer: Layer, fault: str) -> Iterator[Check]:
    """Of 2x2 cells. The `fault` has a `{}` for the first of them."""

    def broken(cell: Cell, marks: str) -> str | None:
        return None if BLANK in marks else fault.format(in_words(cell))

    for y, x in product(range(layer.height - 1), range(layer.width - 1)):
        yield Check(in_cells([*product((y, y + 1), (x, x + 1))]), partial(broken, (y, x)))


@kept
def no_touching(layer: Layer, mark: str, noun: str, *, by_corners: bool = True) -> Iterator[Check]:

    def broken(cell: Cell, marks: str) -> str | None:
        touches = marks[0] == mark in marks[1:]
        return f"the {noun} in {in_words(cell)} touches another" if touches else None

    for y, x in layer.cells:
        earlier = [(y, x - 1), (y - 1, x), *[(y - 1, x - 1), (y - 1, x + 1)] * by_corners]
        yield Check(in_cells([(y, x), *earlier]), partial(broken, (y, x)))


def apart_by_sides(layer: Layer) -> Sequence[Check]:
    return no_touching(layer, FILLED, "shaded cell", by_corners=False)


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
