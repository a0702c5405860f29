"""Battleships: the usual fleet at random with every count, and as few cells as the level allows."""

from itertools import product
from random import Random

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.taste import Trait, clues_a_cell, share_of
from betsukai.generator.thinning import thinned
from betsukai.genres.battleships import SEA, SHIP, Battleships
from betsukai.model.clues.fleet import WATER
from betsukai.model.clues.outside import Margins
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, Grid, with_marks
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from

_TRIES_A_SHIP = 200
_WATER_KEPT = 0.6  # the share that takes its chance with the ships; the rest goes first


def _random_fleet(blank: Battleships, random: Random) -> Grid | None:
    ships, taken = dict[Cell, str](), set[Cell]()
    for length in blank.fleet:
        ways = [
            (h, w) for h, w in ((1, length), (length, 1)) if h <= blank.height and w <= blank.width
        ]
        for _ in range(_TRIES_A_SHIP):
            height, width = random.choice(ways)
            y, x = random.randint(0, blank.height - height), random.randint(0, blank.width - width)
            if taken.isdisjoint(cells := [*product(range(y, y + height), range(x, x + width))]):
                break
        else:
            return None
        ships |= dict.fromkeys(cells, SHIP)
        taken.update(product(range(y - 1, y + height + 1), range(x - 1, x + width + 1)))
    return with_marks((SEA * blank.width,) * blank.height, ships)


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = (
        random_from(stream),
        Battleships([BLANK * order.width] * order.height, Margins()),
    )
    if (solution := _random_fleet(blank, random)) is None:
        return None
    full = blank.with_tokens(blank.spots_for(solution))
    shown = zip(full.answer.places, full.tokens, strict=True)
    last = [place for place, token in shown if token != WATER or random.random() < _WATER_KEPT]
    return thinned(Proposal(full, solution), order, stream, budget, last, full.outside.clues())


def _empty_lines(puzzle: Battleships) -> float:
    return [*puzzle.outside.clues().values()].count(0) / (puzzle.width + puzzle.height)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 36, 49, 64),
    sides=(5, 18),
    most_steps=(3, 12),
    taste=(
        Trait("givens for each cell", clues_a_cell, most=0.09),
        Trait("givens that are water", share_of(WATER), most=0.67),
        Trait("lines with no ship", _empty_lines, most=0.25),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
