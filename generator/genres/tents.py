"""Tents: trees with their tents and every count, moved until the counts fix them."""

from dataclasses import dataclass
from random import Random

from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.genres.tents import GRASS, TENT, TREE, Tents
from betsukai.model.clues.outside import Margins
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, Grid, with_marks
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

Camp = dict[Cell, Cell]  # by tent, its tree

_SHARE_OF_TENTS, _LEAST_SHARE = 0.2, 0.17
_SWEEPS = 3


@dataclass
class _Pitches(Changes[Camp]):
    warmth, reach = 1.5, 10
    blank: Tents

    def puzzle(self, sketch: Camp) -> Tents:
        rows, columns = [0] * self.blank.height, [0] * self.blank.width
        for y, x in sketch:
            rows[y], columns[x] = rows[y] + 1, columns[x] + 1
        trees = self._grid(dict.fromkeys(sketch.values(), TREE))
        return self.blank.unchecked(clues=trees, outside=Margins((*columns,), left=(*rows,)))

    def solution(self, sketch: Camp) -> Grid:
        return self._grid(dict.fromkeys(sketch, TENT))

    def _grid(self, marks: dict[Cell, str]) -> Grid:
        return with_marks((GRASS * self.blank.width,) * self.blank.height, marks)

    def changed(self, sketch: Camp, cell: Cell, random: Random) -> Camp | None:
        """The nearest tent gets another tree, or moves to some cell near here."""
        tent = min(
            sketch, key=lambda at: abs(at[0] - cell[0]) + abs(at[1] - cell[1]) + random.random()
        )
        rest = {at: tree for at, tree in sketch.items() if at != tent}
        near = [(tent[0] + y, tent[1] + x) for y in range(-2, 3) for x in range(-2, 3)]
        for at in [tent] if random.random() < 0.5 else random.sample(near, len(near)):
            if self.pitch(rest, at, random):
                return None if rest == sketch else rest
        return None

    def pitch(self, camp: Camp, cell: Cell, random: Random) -> bool:
        """Add a tent with a tree, if there is room."""
        (y, x), layer, trees = cell, self.blank.answer, {*camp.values()}
        touches = any((y + v, x + u) in camp for v in (-1, 0, 1) for u in (-1, 0, 1))
        if touches or cell in trees or not layer.has(cell):
            return False
        if free := [at for at in layer.beside(cell) if at not in trees]:
            camp[cell] = random.choice(free)
        return bool(free)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, camp = random_from(stream), Camp()
    changes = _Pitches(Tents([BLANK * order.width] * order.height, Margins()))
    cells = changes.blank.answer.cells
    for _ in range(_SWEEPS):  # moving them about makes room for more
        for cell in random.sample(cells, len(cells)):
            if len(camp) >= _SHARE_OF_TENTS * len(cells) - 0.5:
                break
            if not changes.pitch(camp, cell, random) and random.random() < _SHARE_OF_TENTS:
                camp = changes.changed(camp, cell, random) or camp
    if len(camp) < _LEAST_SHARE * len(cells):
        return None
    return changed_to_level(changes, camp, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 36, 64, 100),
    sides=(4, 30),
    taste=(Trait("trees for each cell", clues_a_cell, _LEAST_SHARE, 0.22),),
    effort=lambda cells: 30_000 * cells**2,
)
