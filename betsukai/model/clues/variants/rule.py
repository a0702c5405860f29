"""One rule of a variant Sudoku, such as a thermometer or the knight's move."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple, Protocol, cast

from betsukai.model.clues.field_clues import RegionMap, regions_in
from betsukai.model.places import Cell, Kind, Place, Way, cell_name, moved

_LEAST_RUN = 4  # cells in a straight line that are written by their ends


class Rule(NamedTuple):
    """The `cells` of an outside clue are those that it looks along, from the nearest.

    The first `split` cells are an arrow's bulb, or what a clone copies.
    """

    kind: str
    cells: tuple[Cell, ...] = ()
    value: int | None = None
    digits: tuple[int, ...] = ()
    split: int = 0

    @property
    def place(self) -> Place:
        """Rules may start in one cell, so its kind is the rule as typed, without its numbers."""
        return _place_of(self.kind, self.cells, self.split)

    @property
    def text(self) -> str:
        numbers = self.digits if self.value is None else (self.value,)
        return " ".join([self.kind, *map(str, numbers), *self.place.kind.split()[1:]])

    @property
    def halves(self) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
        return self.cells[: self.split], self.cells[self.split :]


class Square(Protocol):
    """What a rule's meaning may depend on."""

    @property
    def width(self) -> int: ...
    @property
    def regions(self) -> RegionMap: ...
    @property
    def rules(self) -> tuple[Rule, ...]: ...


@lru_cache(maxsize=1 << 13)
def _place_of(kind: str, cells: tuple[Cell, ...], split: int) -> Place:
    parts = [cells[:split], cells[split:]] if split > (kind == "arrow") else [cells]
    text = f"{kind} {' = '.join(map(_spelt, parts))}".strip()
    return Place(cast(Kind, text), *(cells[0] if cells else (0, 0)))


def _spelt(cells: Sequence[Cell]) -> str:
    names = [cell_name(*cell) for cell in cells]
    is_run = len(cells) >= _LEAST_RUN and run_between(cells[0], cells[-1]) == list(cells)
    return f"{names[0]}-{names[-1]}" if is_run else " ".join(names)


def run_between(first: Cell, last: Cell) -> list[Cell] | None:
    """Along a row, a column or a diagonal."""
    down, right = last[0] - first[0], last[1] - first[1]
    steps = max(abs(down), abs(right))
    if not steps or abs(down) % steps or abs(right) % steps:
        return None
    return [moved(first, (down // steps, right // steps), n) for n in range(steps + 1)]


def ray(first: Cell, way: Way, side: int) -> tuple[Cell, ...]:
    """From a cell to the edge."""
    cells = (moved(first, way, steps) for steps in range(side))
    return tuple(cell for cell in cells if is_on(cell, side))


def is_on(cell: Cell, side: int) -> bool:
    return 0 <= cell[0] < side and 0 <= cell[1] < side


def way_of(rule: Rule, side: int) -> Way:
    """That an outside clue looks. One that sees only a corner stands above or below the grid."""
    (y, x), *others = rule.cells
    if others:
        return others[0][0] - y, others[0][1] - x
    return 1 if y == 0 else -1, -1 if x == 0 else 1


def pairs_apart(side: int, ways: Iterable[Way]) -> list[tuple[Cell, Cell]]:
    steps = product(product(range(side), range(side)), ways)
    return [(cell, moved(cell, way)) for cell, way in steps if is_on(moved(cell, way), side)]


def unmarked_pairs(square: Square, kinds: Sequence[str]) -> list[tuple[Cell, Cell]]:
    """The neighbours that have none of these between them."""
    marked = {rule.cells for rule in square.rules if rule.kind in kinds}
    return [pair for pair in pairs_apart(square.width, [(0, 1), (1, 0)]) if pair not in marked]


def stretches_of(rule: Rule, regions: RegionMap) -> list[tuple[Cell, ...]]:
    """A line's parts between the walls that it crosses."""
    return [tuple(cells) for _, cells in groupby(rule.cells, lambda at: regions[at[0]][at[1]])]


def windows_of(side: int) -> list[tuple[Cell, ...]]:
    """Windoku's shaded squares, which stand a cell apart and a cell from the edge."""
    size = round(side**0.5)
    corners = product(range(1, side - size, size + 1), repeat=2)
    return [tuple(product(range(y, y + size), range(x, x + size))) for y, x in corners]


def groups_of(rule: Rule, square: Square) -> list[tuple[Cell, ...]]:
    """Those that a rule fills with every digit."""
    side = square.width
    falling, rising = ray((0, 0), (1, 1), side), ray((side - 1, 0), (-1, 1), side)
    if rule.kind == "disjoint-groups":
        return [*zip(*regions_in(square.regions), strict=True)]
    if rule.kind == "windoku":
        return windows_of(side)
    return {
        "diagonal": [falling, rising],
        "falling-diagonal": [falling],
        "rising-diagonal": [rising],
        "extra-region": [rule.cells],
    }.get(rule.kind, [])
