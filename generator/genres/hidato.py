"""Hidatos: a random chain through every cell, then as few of its numbers as the level allows."""

from itertools import product
from random import Random

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.numbered import for_thinning, in_full
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.hidato import Hidato
from betsukai.model.places import Cell, cell_place
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from

_BITES_A_CELL, _STEPS_A_BITE = 20, 150


def _random_chain(width: int, height: int, random: Random) -> list[Cell]:
    """By backbites: an end joins a cell that it touches, and the loop that this makes is opened."""
    chain = [(y, width - 1 - x if y % 2 else x) for y, x in product(range(height), range(width))]
    for _ in range(_BITES_A_CELL * len(chain)):
        way, is_turned = divmod(random.getrandbits(5), 2)
        if is_turned:
            chain.reverse()
        y, x = chain[-1][0] + way // 3 - 1, chain[-1][1] + way % 3 - 1
        if way < 9 and 0 <= y < height and 0 <= x < width:
            after = chain.index((y, x)) + 1
            chain[after:] = chain[: after - 1 : -1]
    return chain


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    chain = _random_chain(order.width, order.height, random_from(stream))
    budget.meter[STEPS_USED] += _STEPS_A_BITE * _BITES_A_CELL * len(chain)
    number_in = {cell: str(number) for number, cell in enumerate(chain, 1)}
    rows = [[number_in[y, x] for x in range(order.width)] for y in range(order.height)]
    ends = cell_place(chain[0]), cell_place(chain[-1])
    return thinned(in_full(Hidato(rows)), order, stream, budget, staying=ends)


GENERATOR = GenreGenerator(
    draft,
    default_size=8,
    fewest_cells=(1, 16, 25),
    sides=(3, 20),
    weakened=for_thinning,
    taste=(Trait("givens for each cell", clues_a_cell, 0.2, 0.56),),
    effort=lambda cells: 10_000 * cells**2,
)
