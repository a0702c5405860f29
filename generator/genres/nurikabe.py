"""Nurikabes: a sea that grows until the islands are small, varied until the numbers fix it."""

from functools import partial
from itertools import chain
from random import Random

from betsukai.generator.changing import random_from
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.generator.varying import varied_to_level
from betsukai.genres.nurikabe import SEA, Nurikabe, is_in_pool
from betsukai.grid.layers import Cells, Layer
from betsukai.grid.places import Cell, neighbours, pieces_of
from betsukai.grid.rows import BLANK, Grid, with_marks
from betsukai.puzzles.grid_puzzle import Variation
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream

_LARGEST = (5, 8, 9, 10, 11)  # an island, by level
_MOST_ISLANDS = (0.2, 0.14, 0.12, 0.12, 0.12)  # as a share of the cells
_SHARE_OF_ONES, _SLACK = 0.2, 0.005
_CHOICES = 4
_STEPS_A_CELL = 10_000


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, layer = random_from(stream), Cells.of_size(order.width, order.height)
    largest = min(_LARGEST[order.level], len(layer.cells) // 4)
    islands = _islands(layer, largest, random)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * len(layer.cells)
    solution = with_marks(
        (SEA * order.width,) * order.height, dict.fromkeys(chain(*islands), BLANK)
    )
    numbers = {random.choice(sorted(island)): "1" for island in islands}
    puzzle = Nurikabe([[BLANK] * order.width] * order.height).varied(Variation(solution, numbers))

    def flaws(puzzle: Nurikabe, solution: Grid) -> int:
        sizes = [int(token) for token in puzzle.tokens if token != BLANK]
        ones = sizes.count(1) - max(1, round(_SHARE_OF_ONES * len(sizes)))
        too_few = min(4, len(layer.cells) // 16) - len(set(sizes))
        too_many = len(sizes) - round(_MOST_ISLANDS[order.level] * len(layer.cells)) - 1
        return sum(max(0, n) for n in (ones, too_few, too_many, *(n - largest for n in sizes)))

    return varied_to_level(Draft(puzzle, solution), flaws, _SLACK, order, random, budget)


def _islands(layer: Layer, largest: int, random: Random) -> list[set[Cell]]:
    """The sea eats into each piece of land that is too large, and leaves no 1 if it can help it."""
    sea = {random.choice(layer.cells)}
    waiting, islands = [*pieces_of({*layer.cells} - sea)], []
    while waiting:
        land = waiting.pop(random.randrange(len(waiting)))
        shore = [at for at in sorted(land) if not sea.isdisjoint(neighbours(at))]
        shore = [cell for cell in shore if not is_in_pool(cell, sea)]
        if len(land) <= random.triangular(1, largest + 2, 2) or not shore:
            islands.append(land)
            continue
        cell = min(random.choices(shore, k=_CHOICES), key=partial(_harm, land, sea))
        if _harm(land, sea, cell)[0] and len(land) <= largest:
            islands.append(land)
            continue
        sea.add(cell)
        waiting += pieces_of(land - {cell})
    return islands


def _harm(land: set[Cell], sea: set[Cell], cell: Cell) -> tuple[int, int]:
    """The 1s that sea here would leave, and then how much it would thicken rather than wind on."""
    beside = land.intersection(neighbours(cell))
    ones = sum(len(land.intersection(neighbours(near))) == 1 for near in beside)
    return ones, len(sea.intersection(neighbours(cell)))


MAKING = Making(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 64),
    sides=(4, 25),
    effort=lambda cells: 100_000 * cells**2,
)
