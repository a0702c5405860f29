"""Akaris: symmetric walls and bulbs, changed until the numbers fix them; then fewer numbers."""

from dataclasses import dataclass
from random import Random

import numpy as np

from betsukai.generator.annealing import solvable
from betsukai.generator.answers import bulbs
from betsukai.generator.answers.bulbs import WALL, WHITE, empty_room, relit
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.symmetry import SYMMETRIES, orbits_of
from betsukai.generator.taste import Trait, clues_a_cell, share_of, share_touching
from betsukai.generator.thinning import thinned
from betsukai.genres.akari import BULB, Akari
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, FILLED, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.marks import grid_from_codes

_SHARE_OF_WALLS, _LEEWAY = 0.2, 0.04
_CHANCE_OF_BULBS = 0.85  # that a change moves them, and not the walls
_TOUCHING, _LAYOUTS = Trait("walls that touch another", share_touching, most=0.6), 10


@dataclass
class _Walls(Changes[Ints]):
    """Every wall has its number."""

    warmth, reach = 1.5, 8
    blank: Akari
    orbits: Ints  # of the cells of a room
    is_fixed: bool  # whether the walls are the user's

    def puzzle(self, sketch: Ints) -> Akari:
        cells = sketch[1:-1, 1:-1]
        codes = np.where(cells >= WALL, ord("0") + cells, ord(BLANK))
        return self.blank.unchecked(clues=grid_from_codes(codes))

    def solution(self, sketch: Ints) -> Grid:
        return grid_from_codes(np.where(sketch[1:-1, 1:-1] == bulbs.BULB, ord(BULB), ord(BLANK)))

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        room, cells = sketch.copy(), [cell, *self.blank.answer.beside(cell)]
        near = [(y + 1) * room.shape[1] + x + 1 for y, x in cells]
        if self.is_fixed or random.random() < _CHANCE_OF_BULBS:
            room.flat[near] = np.where(room.flat[near] >= WALL, WALL, WHITE)
            return self.lit(room, random.choice(near), stream_from(random))
        for at in random.sample(near, random.choice((1, 2))):
            orbit = self.orbits[(self.orbits == at).any(axis=1)]
            room.flat[orbit] = WHITE if room.flat[at] >= WALL else WALL
        return self.lit(room, 0, stream_from(random))

    def lit(self, room: Ints, first: int, stream: Stream) -> Ints | None:
        """None if the walls cut the board in two, or are too few or too many."""
        walls, cells = np.count_nonzero(room >= WALL), len(self.blank.answer.cells)
        is_off = abs(walls - _SHARE_OF_WALLS * cells) > max(_LEEWAY * cells, self.orbits.shape[1])
        is_whole = relit(room, first, stream)
        return room if self.is_fixed or (is_whole and walls and not is_off) else None


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, width, height = random_from(stream), order.width, order.height
    room, orbits = empty_room(width, height), orbits_of(order.symmetry, width, height)
    orbits = np.flatnonzero(room == WHITE)[orbits]
    changes = _Walls(Akari([BLANK * width] * height), orbits, bool(order.pattern))
    if order.pattern:
        room[1:-1, 1:-1][np.array([[*row] for row in order.pattern]) == FILLED] = WALL
    for _ in range(0 if order.pattern else _LAYOUTS):
        room.flat[orbits] = WHITE
        walls = random.sample(range(len(orbits)), round(_SHARE_OF_WALLS * len(orbits)))
        room.flat[orbits[walls]] = WALL
        if not _TOUCHING.excess(changes.puzzle(room)):
            break
    first = changes.lit(room, 0, stream)
    if first is None or (solved := solvable(changes, first, order.level, random, budget)) is None:
        return None
    return thinned(changes.draft(solved), order._replace(symmetry="none"), stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 64),
    sides=(4, 40),
    symmetries=SYMMETRIES,
    takes_pattern=True,
    taste=(
        Trait("walls for each cell", clues_a_cell, 0.16, 0.28),
        _TOUCHING,
        Trait("walls with no number", share_of(FILLED), 0.15, 0.75),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
