"""Cutting a Latin square into cages, and cutting two of them anew."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from random import Random

from betsukai.generator.changing import Changes
from betsukai.generator.draft import Draft
from betsukai.grid.cages import Cage
from betsukai.grid.places import Cell, neighbours
from betsukai.grid.rows import Grid
from betsukai.puzzles.latin import Latin

Cages = tuple[Cage, ...]


@dataclass
class Caging(Changes[Cages]):
    """`sizes` are the weights of cages of 2, 3 and more cells. `caged` makes one of some cells."""

    warmth = 3.0
    blank: Latin
    solution: Grid
    sizes: Sequence[float]
    most_singles: int
    caged: Callable[[tuple[Cell, ...], Grid, Random], Cage]
    may_repeat: bool  # a digit, in a cage
    tightness: float = 0  # the chance that a cage grows towards a sum that few ways make

    def draft(self, sketch: Cages) -> Draft:
        return Draft(self.blank.unchecked(cages=sketch), self.solution)

    def changed(self, sketch: Cages, cell: Cell, random: Random) -> Cages | None:
        beside = self.blank.answer.beside(cell)
        chosen = {cell, *random.sample(beside, random.choice((0, 1, 1, 2)))}
        kept = [cage for cage in sketch if chosen.isdisjoint(cage.cells)]
        other = self.completed(kept, random)
        return None if other == sketch else other

    def completed(self, kept: list[Cage], random: Random) -> Cages | None:
        """With new cages on all the other cells."""
        cages, layer = kept[:], self.blank.answer
        free = set(layer.cells).difference(*[cage.cells for cage in kept])
        # A cell that is nearly shut in goes first, or it would be left alone.
        room = {
            at: len(free.intersection(neighbours(at))) + 1.5 * random.random()
            for at in sorted(free)
        }
        while free:
            first = min(room, key=room.__getitem__)
            (size,) = random.choices(range(2, 2 + len(self.sizes)), self.sizes)
            cage = self._grown(first, size, free, random)
            if not cage.cells[1:] and sum(not c.cells[1:] for c in cages) >= self.most_singles:
                if not (joined := self._joined(first, cages, random)):
                    return None
                cages.remove(joined[0])
                cage = joined[1]
            cages.append(cage)
            for cell in free.intersection(cage.cells):
                free.remove(cell)
                del room[cell]
                for near in free.intersection(neighbours(cell)):
                    room[near] -= 1
        return tuple(sorted(cages))

    def _grown(self, first: Cell, size: int, free: set[Cell], random: Random) -> Cage:
        cells = [first]
        for _ in range(size - 1):
            near = sorted(free.intersection(chain(*map(neighbours, cells))).difference(cells))
            if near := [cell for cell in near if self._may_join(cells, cell)]:
                is_tight = self.tightness and random.random() < self.tightness
                cells.append(
                    max(near, key=partial(self._extremity, cells))
                    if is_tight
                    else random.choice(near)
                )
        return self.caged(tuple(sorted(cells)), self.solution, random)

    def _extremity(self, cells: list[Cell], cell: Cell) -> int:
        numbers = Cage((*cells, cell), 0).numbers_in(self.solution)
        return abs(2 * sum(numbers) - len(numbers) * (len(self.solution) + 1))

    def _may_join(self, cells: Sequence[Cell], cell: Cell) -> bool:
        digit = self.solution[cell[0]][cell[1]]
        return self.may_repeat or digit not in [self.solution[y][x] for y, x in cells]

    def _joined(self, cell: Cell, cages: list[Cage], random: Random) -> tuple[Cage, Cage] | None:
        """A cage beside a cell, before and after it takes that in."""
        for cage in sorted(cages, key=lambda cage: len(cage.cells)):
            is_beside = not {*neighbours(cell)}.isdisjoint(cage.cells)
            if (
                is_beside
                and len(cage.cells) <= len(self.sizes)
                and self._may_join(cage.cells, cell)
            ):
                return cage, self.caged(tuple(sorted((*cage.cells, cell))), self.solution, random)
        return None
