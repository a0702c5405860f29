"""Akaris: symmetric walls and bulbs, changed until the numbers fix them; then fewer numbers."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from random import Random

from betsukai.generator.changing import Changes, random_from, solvable
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.generator.symmetry import SYMMETRIES, orbits_of
from betsukai.generator.thinning import thinned
from betsukai.genres.akari import BULB, Akari
from betsukai.grid.layers import Cells, Layer
from betsukai.grid.places import Cell, cut_off, neighbours
from betsukai.grid.rows import BLANK, split_rows
from betsukai.puzzles.grid_puzzle import Variation
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

_SHARE_OF_WALLS, _LEEWAY = 0.2, 0.04
_CHANCE_OF_BULBS = 0.85  # that a change moves them, and not the walls, which costs a new board

_Sketch = tuple[Akari, frozenset[Cell]]  # a board with a number on every wall, and its bulbs


@dataclass
class _Walls(Changes[_Sketch]):
    warmth = 1.5
    layer: Layer
    orbits: list[frozenset[Cell]]

    def draft(self, sketch: _Sketch) -> Draft:
        solution = self.layer.progress_of(
            "".join(BULB if at in sketch[1] else BLANK for at in self.layer.cells)
        )
        return Draft(sketch[0].varied(Variation(solution), is_checked=False), solution)

    def changed(self, sketch: _Sketch, cell: Cell, random: Random) -> _Sketch | None:
        walls, near = frozenset(sketch[0].clued()), [cell, *self.layer.beside(cell)]
        if random.random() < _CHANCE_OF_BULBS:
            return self.lit(walls, [random.choice(near), *sorted(sketch[1] - {*near})], random)
        for at in random.sample(near, random.choice((1, 2))):
            walls ^= next(orbit for orbit in self.orbits if at in orbit)
        return self.lit(walls, sorted(sketch[1]), random)

    def lit(self, walls: frozenset[Cell], wanted: list[Cell], random: Random) -> _Sketch | None:
        """As many of the wanted bulbs as fit, and more where it is dark."""
        if (board := _board_of(self.layer, walls, max(map(len, self.orbits)))) is None:
            return None
        runs, by_walls = board.runs, set(chain(*map(neighbours, walls)))
        dark, bulbs = set(runs), []
        # Bulbs beside walls are the ones that numbers can tell of.
        for cell in wanted + sorted(runs, key=lambda at: 2 * random.random() - (at in by_walls)):
            if cell in dark:
                bulbs.append(cell)
                dark.difference_update(*runs[cell])
        return board, frozenset(bulbs)


@lru_cache(maxsize=4)
def _board_of(layer: Layer, walls: frozenset[Cell], leeway: int) -> Akari | None:
    """None if the walls are too few or too many, or cut the board in two."""
    cells = layer.cells
    is_off = abs(len(walls) - _SHARE_OF_WALLS * len(cells)) > max(_LEEWAY * len(cells), leeway)
    if is_off or not walls or cut_off(set(cells) - walls):
        return None
    return Akari(split_rows("".join(["0" if at in walls else BLANK for at in cells]), layer.width))


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, layer = random_from(stream), Cells.of_size(order.width, order.height)
    rows = orbits_of(order.symmetry, order.width, order.height).tolist()
    changes = _Walls(layer, [frozenset(layer.cells[at] for at in row) for row in rows])
    walls = frozenset(chain(*random.sample(changes.orbits, round(_SHARE_OF_WALLS * len(rows)))))
    first = changes.lit(walls, [], random)
    if not (sketch := first and solvable(changes, first, order.level, random, budget)):
        return None
    return thinned(changes.draft(sketch), order._replace(symmetry="none"), stream, budget)


MAKING = Making(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 64),
    sides=(4, 40),
    symmetries=SYMMETRIES,
    effort=lambda cells: 30_000 * cells**2,
)
