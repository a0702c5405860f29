"""Fillomino for CP-SAT, with no limit on the size of an area.

Walls fix a solution. A number has literals only once it is *named*: the small ones, the givens, and
any that is asked for. A cell with none of those is in an area of some other size. Small areas and
the givens' are stated at once, and any other by a cut, when a solution gets it wrong.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import overload

from betsukai.checker.models.model import FALSE, TRUE, Model, holds
from betsukai.checker.models.polyominoes import polyominoes_within
from betsukai.genres.fillomino import Fillomino
from betsukai.model.numbers import mark_of
from betsukai.model.places import Cell, cell_place, pieces_of

_SMALL = 4


def build(model: Model, puzzle: Fillomino) -> None:
    areas = _Areas(model, puzzle)
    model.choices = [_Choice(areas, cell) for cell in puzzle.answer.cells]
    model.reading = areas.marks_in
    model.cuts.append(areas.cut)


class _Areas:
    def __init__(self, model: Model, puzzle: Fillomino) -> None:
        self.model, self.cells = model, puzzle.answer.cells
        clues = {cell: int(token) for cell, token in puzzle.clued().items()}
        self.fixed = {} if model.is_guarded else clues
        self.walls: dict[Cell, dict[Cell, int]] = {cell: {} for cell in self.cells}
        self.pairs = [(a, b) for a in self.cells for b in puzzle.answer.beside(a) if a < b]
        for (a, b), wall in zip(self.pairs, model.new_literals(len(self.pairs)), strict=True):
            self.walls[a][b] = self.walls[b][a] = wall
        for y, x in product(range(1, puzzle.height), range(1, puzzle.width)):  # no wall just ends
            ring = [(y - 1, x - 1), (y - 1, x), (y, x), (y, x - 1), (y - 1, x - 1)]
            around = [self.walls[a][b] for a, b in pairwise(ring)]
            for wall in around:
                model.any_of(*[~each if each == wall else each for each in around])
        self.clued = clues.keys()
        self.named: dict[int, dict[Cell, int]] = {}
        # By cell, that it has none of the numbers named so far.
        self.unnamed = {cell: TRUE for cell in self.cells if cell not in self.fixed}
        self.stated: set[tuple[Cell, int]] = set()
        self.name([*range(1, _SMALL + 1), *clues.values()])
        self._state_small_areas()
        for cell, number in clues.items():
            model.implies(model.guard(cell_place(cell)), self.named[number][cell])
            # A given beside one that is stated is in the same area.
            is_told = any((near, number) in self.stated for near in self.walls[cell])
            if number > _SMALL and not (is_told and self.fixed):
                self._state(cell, number)

    def name(self, numbers: Iterable[int]) -> None:
        """A wall is just where numbers differ."""
        model, new = self.model, sorted({*numbers} - self.named.keys())
        for number in new:
            own = {cell: TRUE if given == number else FALSE for cell, given in self.fixed.items()}
            own |= zip(self.unnamed, model.new_literals(len(self.unnamed)), strict=True)
            self.named[number] = own
            for a, b in self.pairs:
                wall = self.walls[a][b]
                model.any_of(wall, ~own[a], own[b])
                model.any_of(wall, own[a], ~own[b])
                model.any_of(~wall, ~own[a], ~own[b])
        for cell, before in self.unnamed.items() if new else ():
            is_last = len(self.named) == len(self.cells)
            self.unnamed[cell] = FALSE if is_last else model.new_literals(1)[0]
            model.exactly_one([~before, self.unnamed[cell], *(self.named[n][cell] for n in new)])

    def _state_small_areas(self) -> None:
        """A small number is in a shape of its size, and a shape that is walled in has such."""
        model, covering = self.model, defaultdict(list)
        for shape in self._small_shapes():
            rim = [
                wall for at in shape for near, wall in self.walls[at].items() if near not in shape
            ]
            (is_area,) = model.new_literals(1)
            model.implies(is_area, *rim, *[self.named[len(shape)][cell] for cell in shape])
            sizes = [self.named[size][shape[0]] for size in range(1, len(shape))]
            model.any_of(is_area, *sizes, *[~wall for wall in rim])
            for cell in shape:
                covering[cell, len(shape)].append(is_area)
        for size in range(1, _SMALL + 1):
            for cell, literal in self.named[size].items():
                model.any_of(~literal, *covering[cell, size])

    def _small_shapes(self) -> Iterator[list[Cell]]:
        for size in range(1, _SMALL + 1):
            free = {cell for cell, literal in self.named[size].items() if literal != FALSE}
            yield from polyominoes_within(free, size)

    def _state(self, root: Cell, number: int) -> None:
        """If a cell has a number, so many cells are joined to it, each in fewer steps."""
        model, own = self.model, self.named[number]
        self.stated.add((root, number))
        ways, rim = defaultdict[Cell, list[int]](list), {root: own[root]}
        ways[root].append(own[root])
        for _ in range(number - 1):
            before = defaultdict(list)
            for cell, literal in rim.items():
                for near in self.walls[cell]:
                    if own[near] != FALSE and near != root:
                        before[near].append(literal)
            rim = dict(zip(before, model.new_literals(len(before)), strict=True))
            for cell, literal in rim.items():
                model.any_of(~literal, *before[cell])
                model.any_of(~literal, own[cell])
                ways[cell].append(literal)
        member = dict(zip(ways, model.new_literals(len(ways)), strict=True))
        model.implies(own[root], member[root])
        for cell, literal in member.items():
            model.any_of(~literal, *ways[cell])
            model.any_of(~literal, own[cell])
            for near, wall in self.walls[cell].items():
                if own[near] != FALSE:
                    model.any_of(~literal, wall, member.get(near, FALSE))
        model.exactly(number, [*member.values()], own[root])

    def _areas(self, values: Sequence[int]) -> dict[Cell, list[Cell]]:
        area_of: dict[Cell, list[Cell]] = {}
        for first in self.cells:
            area = [] if first in area_of else area_of.setdefault(first, [first])
            for cell in area:
                for near, wall in self.walls[cell].items():
                    if near not in area_of and not holds(values, wall):
                        area.append(near)
                        area_of[near] = area
        return area_of

    def marks_in(self, values: Sequence[int]) -> str:
        area_of = self._areas(values)
        return "".join([mark_of(len(area_of[cell])) for cell in self.cells])

    def cut(self, values: Sequence[int]) -> bool:
        """Each area must have its size's number if that is named, and else none; and no wall may
        part two cells whose areas have one size."""
        area_of, named, wrong = self._areas(values), dict(self.named), set[Cell]()
        for area in (area for cell, area in area_of.items() if cell == area[0]):
            first, size = area[0], len(area)
            held = next((n for n, own in named.items() if holds(values, own[first])), None)
            if held not in (None, size):
                self._state(first, held)
            elif held is None and (size in named or self._touches_its_like(area, area_of, values)):
                self.name([size])
                self._tie_to_walls(area, values)
            else:
                continue
            wrong.update(area)
        if wrong:
            self._suggest_merging(wrong, area_of, values)
        return bool(wrong)

    def _suggest_merging(
        self, wrong: set[Cell], area_of: dict[Cell, list[Cell]], values: Sequence[int]
    ) -> None:
        """Where givens are few, cuts alone would take for ever. But wrong areas that touch usually
        make a right one, once it takes in any neighbour of its own size that has no given."""
        alike = wrong
        while alike:
            wrong = wrong | alike
            size = {cell: len(area) for cell, area in area_of.items()}
            size |= {cell: len(piece) for piece in pieces_of(wrong) for cell in piece}
            like = (
                b for a in wrong for b in self.walls[a] if b not in wrong and size[a] == size[b]
            )
            alike = {at for b in like if self.clued.isdisjoint(area_of[b]) for at in area_of[b]}
        walls = [
            ~self.walls[a][b] if size[a] == size[b] else self.walls[a][b] for a, b in self.pairs
        ]
        numbers = [
            own[cell] if size[cell] == number else ~own[cell]
            for number, own in self.named.items()
            for cell in self.cells
        ]
        rest = (variable if value else ~variable for variable, value in enumerate(values))
        self.model.suggest([*walls, *numbers, *rest])

    def _touches_its_like(
        self, area: list[Cell], area_of: dict[Cell, list[Cell]], values: Sequence[int]
    ) -> bool:
        beyond = (n for cell in area for n, wall in self.walls[cell].items() if holds(values, wall))
        return any(len(area_of[near]) == len(area) for near in beyond)

    def _tie_to_walls(self, area: list[Cell], values: Sequence[int]) -> None:
        """Just this area, wherever it comes again, has the number of its size."""
        inside, clause = set(area), {self.named[len(area)][area[0]]}
        for near, wall in (pair for cell in area for pair in self.walls[cell].items()):
            if near not in inside or not holds(values, wall):
                clause.add(wall if near in inside else ~wall)
        self.model.any_of(*sorted(clause))


class _Choice(Sequence[int]):
    """A cell's literal for each mark. Asking for one names its number."""

    def __init__(self, areas: _Areas, cell: Cell) -> None:
        self._areas, self._cell = areas, cell

    def __len__(self) -> int:
        return len(self._areas.cells)

    @overload
    def __getitem__(self, at: int) -> int: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[int]: ...
    def __getitem__(self, at: int | slice) -> int | Sequence[int]:
        if isinstance(at, slice):
            return [*self][at]
        number = range(1, len(self) + 1)[at]
        self._areas.name([number])
        return self._areas.named[number][self._cell]
