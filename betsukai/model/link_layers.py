"""Answer layers whose places are between the centres of cells."""

from collections import defaultdict
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import ClassVar, Self

from betsukai.model.layers import CROSSED, DOUBLED, DRAWN, Layer
from betsukai.model.messages import series
from betsukai.model.places import DOWN, RIGHT, Cell, Kind, Place, cell_name, ends_of, in_words, link
from betsukai.model.rows import BLANK, FILLED, Grid, split_rows


class Links(Layer):
    """Lines between the centres of neighbouring cells, written as a lattice such as `+-+`."""

    noun = "link"
    # By kind of place, the character for each mark.
    spellings: ClassVar[dict[Kind, dict[str, str]]] = {
        "right": {CROSSED: ".", DRAWN: "-", DOUBLED: "="},
        "below": {CROSSED: ".", DRAWN: "|", DOUBLED: "H"},
    }

    @property
    def solution_size(self) -> tuple[int, int]:
        return 2 * self.width - 1, 2 * self.height - 1

    @property
    def choice_count(self) -> int:
        return len(self.places)

    def _places(self) -> tuple[Place, ...]:
        width, height = self.solution_size
        kinds: dict[Cell, Kind] = {(0, 0): "cell", (0, 1): "right", (1, 0): "below"}
        return tuple(
            Place(kind, y // 2, x // 2)
            for y, x in product(range(height), range(width))
            if (kind := kinds.get((y % 2, x % 2))) in self.spellings
        )

    @staticmethod
    def site(place: Place) -> Cell:
        """Where a place is in the lattice."""
        return 2 * place.row + (place.kind == "below"), 2 * place.column + (place.kind == "right")

    def ends(self, place: Place) -> tuple[Cell, Cell]:
        """The two cells that a place joins."""
        return ends_of(place)

    def length(self, place: Place) -> int:
        return 1

    def gaps(self, place: Place) -> list[Place]:
        """The places of the lattice that it takes up."""
        kind, y, x = place
        steps = range(self.length(place))
        return [Place(kind, y + n, x) if kind == "below" else Place(kind, y, x + n) for n in steps]

    def marks_in(self, grid: Grid) -> str:
        lattice = "".join(grid)
        return "".join([marks.get(lattice[at], lattice[at]) for at, marks in self._reading])

    def progress_of(self, marks: str) -> Grid:
        width, height = self.solution_size
        lattice = [*((("+." * width)[:width] + "." * width) * self.height)[: width * height]]
        for (sites, spelling), mark in zip(self._writing, marks, strict=True):
            for at in sites:
                lattice[at] = spelling.get(mark, mark)
        return split_rows("".join(lattice), width)

    @cached_property
    def _reading(self) -> list[tuple[int, dict[str, str]]]:
        marks = {kind: {c: m for m, c in table.items()} for kind, table in self.spellings.items()}
        pairs = zip(self.places, self._writing, strict=True)
        return [(sites[0], marks[place.kind]) for place, (sites, _) in pairs]

    @cached_property
    def _writing(self) -> list[tuple[range, dict[str, str]]]:
        """For each place, its characters in the whole lattice, and its spelling."""
        width, found = self.solution_size[0], []
        for place in self.places:
            (y, x), step = self.site(place), 2 * width if place.kind == "below" else 2
            sites = range(y * width + x, y * width + x + step * self.length(place), step)
            found.append((sites, self.spellings[place.kind]))
        return found

    def stray_in(self, solution: Grid, marks: str) -> str | None:
        known = "".join(mark if mark in marks else CROSSED for mark in self.marks_in(solution))
        for y, rows in enumerate(zip(solution, self.progress_of(known), strict=True)):
            for x, (written, right) in (
                enumerate(zip(*rows, strict=True)) if rows[0] != rows[1] else ()
            ):
                if written != right:
                    return f"{in_words((y, x))} of the lattice can't hold {written!r}"
        return None

    def name(self, place: Place) -> str:
        cells = [place[1:]] if place.kind == "cell" else self.ends(place)
        return series("-", (cell_name(*cell) for cell in cells))


class LinksAndCells(Links):
    """Links, and cells that may be shaded, in one lattice."""

    noun = "place"
    spellings: ClassVar = Links.spellings | {"cell": {BLANK: "+", FILLED: FILLED}}


class Bridges(Links):
    """A place for each pair of islands that face each other: the first link between them."""

    noun = "bridge"

    def __init__(self, width: int, height: int, islands: frozenset[Cell]) -> None:
        super().__init__(width, height)
        self._ends: dict[Place, tuple[Cell, Cell]] = {}
        for way, order in ((RIGHT, 1), (DOWN, -1)):
            for first, other in pairwise(sorted(islands, key=lambda cell: cell[::order])):
                if first[::order][0] == other[::order][0]:
                    self._ends[link(first, way)] = first, other

    @classmethod
    @lru_cache(maxsize=32)
    def between(cls, width: int, height: int, islands: frozenset[Cell]) -> Self:
        return cls(width, height, islands)

    def _places(self) -> tuple[Place, ...]:
        return tuple(sorted(self._ends, key=self.site))

    def ends(self, place: Place) -> tuple[Cell, Cell]:
        return self._ends[place]

    def length(self, place: Place) -> int:
        (y, x), (v, u) = self._ends[place]
        return v - y + u - x

    @cached_property
    def at_island(self) -> dict[Cell, list[Place]]:
        places = defaultdict(list)
        for place in self.places:
            for end in self._ends[place]:
                places[end].append(place)
        return dict(places)

    @cached_property
    def crossings(self) -> list[tuple[Place, Place]]:
        spanning = defaultdict(list)
        for place in self.places:
            (y, x), (v, u) = self._ends[place]
            for step in range(1, v - y + u - x):
                spanning[(y + step, x) if x == u else (y, x + step)].append(place)
        return [(places[0], places[1]) for places in spanning.values() if places[1:]]

    def stray_in(self, solution: Grid, marks: str) -> str | None:
        whole = self.progress_of(written := self.marks_in(solution))
        if whole == solution and not written.strip(marks):
            return None
        links = Links.of_size(self.width, self.height)
        if stray := links.stray_in(solution, marks):
            return stray
        for place in links.differences(solution, whole):
            return f"no bridge at {links.name(place)} runs all the way from island to island"
        return None
