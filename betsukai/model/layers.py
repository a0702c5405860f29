"""Answer layers: what a solver decides, and how a solution writes it down.

A layer has *places*, each of which takes one of the puzzle's *marks*. A string with a mark for
each place is the form in which all shared code handles an answer. `?` is a place that is open.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, count, pairwise, product, takewhile
from operator import xor
from typing import ClassVar, Self

from betsukai.model.messages import phrase
from betsukai.model.places import (
    Cell,
    Place,
    Way,
    cell_name,
    in_words,
    moved,
    neighbours,
)
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, split_rows

# The marks of an edge or a link.
CROSSED, DRAWN, DOUBLED = BLANK, FILLED, "="


class Layer(ABC):
    noun: ClassVar[str]

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @classmethod
    @lru_cache(maxsize=32)
    def of_size(cls, width: int, height: int) -> Self:
        return cls(width, height)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(product(range(self.height), range(self.width)))

    def has(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.height and 0 <= cell[1] < self.width

    def beside(self, cell: Cell) -> list[Cell]:
        return [near for near in neighbours(cell) if self.has(near)]

    def ray(self, cell: Cell, way: Way) -> tuple[Cell, ...]:
        """The cells from the next one to the edge."""
        return _ray(self, cell, way)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        return self._places()

    @cached_property
    def index(self) -> dict[Place, int]:
        return {place: position for position, place in enumerate(self.places)}

    @property
    def solution_size(self) -> tuple[int, int]:
        """The characters in a row of a solution, and its rows."""
        return self.width, self.height

    @property
    def progress_size(self) -> tuple[int, int]:
        return self.solution_size

    @abstractmethod
    def _places(self) -> tuple[Place, ...]: ...

    @abstractmethod
    def marks_in(self, grid: Grid) -> str:
        """The mark of each place, from a solution or a part-solved grid."""

    @abstractmethod
    def progress_of(self, marks: str) -> Grid: ...

    @abstractmethod
    def name(self, place: Place) -> str: ...

    def choices_in(self, solution: Grid) -> str:
        """The least that fixes a solution, which is what models and brute force choose."""
        return self.marks_in(solution)

    def solution_of(self, choices: str) -> Grid:
        return self.progress_of(choices)

    def finished(self, marks: str) -> Grid:
        """The solution with a mark at every place, if any has those."""
        return self.solution_of(marks)

    @property
    def choice_count(self) -> int:
        return self.width * self.height

    @property
    def written_as(self) -> str:
        return "{1} lines of {0} characters".format(*self.solution_size)

    @property
    def progress_as(self) -> str:
        return "{1} rows of {0} characters".format(*self.progress_size)

    def is_progress(self, grid: Grid) -> bool:
        """Whether it has the shape of a part-solved grid."""
        width, height = self.progress_size
        return [*map(len, grid)] == [width] * height

    def one_of(self, marks: str) -> str:
        """For a message."""
        return f"one of {marks!r}"

    entries_in: Callable[[str], Sequence[str]] = str  # of a row of a solution

    def wrong_shape(self, answer: Sequence[str]) -> str | None:
        width, height = self.solution_size
        if [*map(len, map(self.entries_in, answer))] == [width] * height:
            return None
        ours = "the puzzle" if (width, height) == self.size else "a solution"
        if len(answer) != height:
            return f"the answer has {len(answer)} rows, {ours} {height}"
        for y, row in enumerate(answer, 1):
            if (length := len(self.entries_in(row))) != width:
                return f"row {y} of the answer has {length} cells, {ours} {width}"
        return None

    def stray_in(self, solution: Grid, marks: str) -> str | None:
        """The first character of a solution that may not stand where it does."""
        strays = "".join(solution).encode(errors="surrogatepass").translate(None, marks.encode())
        for y, row in enumerate(solution if strays else ()):
            if stray := row.lstrip(marks):
                where = in_words((y, len(row) - len(stray)))
                return f"{where} holds {stray[0]!r}, which is not one of {marks!r}"
        return None

    def differences(self, first: Grid, second: Grid) -> list[Place]:
        pairs = zip(self.places, self.marks_in(first), self.marks_in(second), strict=True)
        return [place for place, ours, theirs in pairs if ours != theirs]


class Cells(Layer):
    """A mark in each cell."""

    noun = "cell"

    def _places(self) -> tuple[Place, ...]:
        return tuple(Place("cell", *cell) for cell in self.cells)

    def marks_in(self, grid: Grid) -> str:
        return "".join(grid)

    def progress_of(self, marks: str) -> Grid:
        return split_rows(marks, self.width)

    def name(self, place: Place) -> str:
        return cell_name(*place[1:])


class Edges(Layer):
    """The edges of cells. Progress has a character for each dot, edge and cell, of which only the
    edges count."""

    noun = "edge"

    @property
    def progress_size(self) -> tuple[int, int]:
        return 2 * self.width + 1, 2 * self.height + 1

    def _places(self) -> tuple[Place, ...]:
        return tuple(
            Place("down" if y % 2 else "across", y // 2, x)
            for y in range(2 * self.height + 1)
            for x in range(self.width + y % 2)
        )

    @abstractmethod
    def parted(self, solution: Grid) -> Grid:
        """The lattice of a solution."""

    def marks_in(self, grid: Grid) -> str:
        lattice = self.parted(grid) if len(grid) == self.height else grid
        return "".join(row[1 - y % 2 :: 2] for y, row in enumerate(lattice))

    def progress_of(self, marks: str) -> Grid:
        pairs = split_rows(marks, 2 * self.width + 1)
        rows = ((f" {' '.join(p[: self.width])} ", " ".join(p[self.width :])) for p in pairs)
        return tuple(row for pair in rows for row in pair)[:-1]

    def name(self, place: Place) -> str:
        kind, row, column = place
        is_bottom, is_right = row == self.height, column == self.width
        cell = cell_name(row - is_bottom, column - is_right)
        level, side = (
            phrase("bottom" if is_bottom else "top"),
            phrase("right" if is_right else "left"),
        )
        if kind == "dot":
            return phrase("the {level} {side} dot of {cell}", level=level, side=side, cell=cell)
        return phrase("the {side} of {cell}", side=level if kind == "across" else side, cell=cell)


class Borders(Edges):
    """A loop along the edges of cells. A solution has `#` in the cells inside it."""

    def parted(self, solution: Grid) -> Grid:
        return edges_of(solution)

    def choices_in(self, solution: Grid) -> str:
        return "".join(solution)

    def solution_of(self, choices: str) -> Grid:
        return split_rows(choices, self.width)

    def finished(self, marks: str) -> Grid:
        sides = ([edge == DRAWN for edge in row[:-1:2]] for row in self.progress_of(marks)[1::2])
        return tuple(
            "".join((BLANK + FILLED)[odd] for odd in accumulate(row, xor)) for row in sides
        )


class Walls(Edges):
    """Walls that part the cells into areas. A solution numbers those from 1, in reading order,
    with a space between cells."""

    @property
    def choice_count(self) -> int:
        return len(self.places)

    @property
    def written_as(self) -> str:
        return f"{self.height} lines of {self.width} numbers, with spaces between them"

    @cached_property
    def frame(self) -> str:
        """The marks that are known from the start."""
        return self.marks_in((" ".join("1" * self.width),) * self.height).replace(BLANK, UNKNOWN)

    def entries_in(self, row: str) -> Sequence[str]:
        return row.split(" ")

    def parted(self, solution: Grid) -> Grid:
        return edges_of([*map(self.entries_in, solution)], outside=" ")

    def areas_in(self, marks: str, open_marks: str = CROSSED) -> list[list[Cell]]:
        """The cells that are joined across edges with these marks, all in reading order."""
        lattice, left, areas = self.progress_of(marks), dict.fromkeys(self.cells), []
        while left:
            areas.append(area := [next(iter(left))])
            del left[area[0]]
            for y, x in area:
                for v, u in neighbours((y, x)):
                    if (v, u) in left and lattice[y + v + 1][x + u + 1] in open_marks:
                        del left[v, u]
                        area.append((v, u))
            area.sort()
        return areas

    def solution_of(self, choices: str) -> Grid:
        area_of = {cell: area[0] for area in self.areas_in(choices) for cell in area}
        return self.numbered([area_of[y, x] for x in range(self.width)] for y in range(self.height))

    def walled_by(self, marks: str) -> Grid | None:
        """The solution that has just these walls. None if one has the same area on both sides."""
        solution = self.solution_of(marks)
        return solution if self.marks_in(solution) == marks else None

    @staticmethod
    def numbered(rows: Iterable[Iterable[Hashable]]) -> Grid:
        numbers: dict[Hashable, str] = {}
        return tuple(
            " ".join([numbers.setdefault(name, str(len(numbers) + 1)) for name in row])
            for row in rows
        )

    def stray_in(self, solution: Grid, marks: str) -> str | None:
        for y, rows in enumerate(
            zip(solution, self.solution_of(self.marks_in(solution)), strict=True)
        ):
            for x, (written, right) in enumerate(zip(*map(self.entries_in, rows), strict=True)):
                if written != right:
                    order = "areas are numbered from 1, in reading order"
                    return f"{in_words((y, x))} holds {written!r:.20}, and not {right}: {order}"
        return None


@lru_cache(maxsize=4096)
def _ray(layer: Layer, cell: Cell, way: Way) -> tuple[Cell, ...]:
    return tuple(takewhile(layer.has, (moved(cell, way, steps) for steps in count(1))))


def edges_of(solution: Sequence[Sequence[str]], outside: str = BLANK) -> Grid:
    """The lattice of dots, edges and cells, with `#` between cells that differ, and else `.`."""
    frame = [outside] * (len(solution[0]) + 2)
    rows = [frame, *([outside, *row, outside] for row in solution), frame]

    def between(first: list[str], second: list[str]) -> str:
        return " ".join(BLANK if a == b else FILLED for a, b in zip(first, second, strict=True))

    lattice = []
    for above, below in pairwise(rows):
        lattice += [f" {between(above[1:-1], below[1:-1])} ", between(below[:-1], below[1:])]
    return tuple(lattice[:-1])
