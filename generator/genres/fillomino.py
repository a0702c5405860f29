"""Fillominoes: random areas, then as few of their numbers as the level allows."""

from functools import lru_cache
from random import Random

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.numbered import for_thinning, in_full
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait, clues_a_cell, largest_number, share_of
from betsukai.generator.thinning import thinned
from betsukai.genres.fillomino import Fillomino
from betsukai.model.layers import Cells
from betsukai.model.places import Cell
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.solvers.genres.fillomino import POCKET

# How often an area sets out for each size from 2. Those of one cell come from what is left over.
_WEIGHTS = (5, 6, 6, 5, 4, 2, 1.5, 1)
_STEPS_A_CELL = 2_000


@lru_cache(maxsize=8)
def _neighbours(layer: Cells) -> dict[Cell, list[Cell]]:
    return {cell: layer.beside(cell) for cell in layer.cells}


def _random_areas(layer: Cells, random: Random) -> dict[Cell, list[Cell]]:
    """Each grows from a free cell, and is cut back to a size that no neighbour has. If there is
    none, its neighbours are freed again."""
    beside = _neighbours(layer)
    largest = min(1 + len(_WEIGHTS), max(3, len(beside) // 4))
    area_of, free = dict[Cell, list[Cell]](), [*layer.cells][::-1]
    while free:
        if (first := free.pop()) in area_of:
            continue
        [wanted] = random.choices(range(2, largest + 1), _WEIGHTS[: largest - 1])
        area, ways, taken, size = list[Cell](), [first], set[int](), 0
        while ways and len(area) < largest and size < wanted:
            area.append(cell := random.choice(ways))
            ways = [at for at in (*ways, *beside[cell]) if at not in area and at not in area_of]
            taken.update(len(area_of[at]) for at in beside[cell] if at in area_of)
            size = size if len(area) in taken else len(area)
        if size:
            area_of |= dict.fromkeys(area[:size], area[:size])
            continue
        for cell in area_of[random.choice([at for at in beside[first] if at in area_of])]:
            del area_of[cell]
            free.append(cell)
        free.append(first)
    return area_of


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    area_of = _random_areas(Cells.of_size(order.width, order.height), random_from(stream))
    budget.meter[STEPS_USED] += _STEPS_A_CELL * len(area_of)
    rows = [[str(len(area_of[y, x])) for x in range(order.width)] for y in range(order.height)]
    return thinned(in_full(Fillomino(rows)), order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=8,
    fewest_cells=(1, 16, 25),
    sides=(3, 30),
    symmetries=SYMMETRIES[::-1],
    # The techniques above a pocket's are slow for a player too, so are for those who ask for them.
    weakened=lambda board, order: for_thinning(board, order, 0 if order.technique else POCKET.tier),
    taste=(
        Trait("givens for each cell", clues_a_cell, 0.22, 0.55),
        Trait("the share of 1s", share_of("1"), most=0.3),
        Trait("the largest number", largest_number, 5),
    ),
    effort=lambda cells: 10_000 * cells**2,
)
