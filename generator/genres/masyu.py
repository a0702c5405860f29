"""Masyus: a loop, changed until its pearls fix it, then as few of them as the level allows."""

from dataclasses import dataclass
from random import Random

import numpy as np

from betsukai.generator.annealing import solvable
from betsukai.generator.answers.links import lattice_of, loop_of, reshaped
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.thinning import thinned
from betsukai.genres.masyu import BLACK, WHITE, Masyu
from betsukai.model.places import Cell
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid, transposed
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from, stream_from
from betsukai.runtime.jit.kernel import Ints

# By its length, from 1. Stretches of two and three are the ones that carry pearls.
_WORTHS = np.array([-1, 5, 8, 8, 7], np.int64)
_LEAST_SHARE_VISITED = 0.65
_LEAST_SHARE_OF_A_COLOUR = 0.2


@dataclass
class _Loops(Changes[Ints]):
    reach = 8
    blank: Masyu

    def puzzle(self, sketch: Ints) -> Masyu:
        return self.blank.with_tokens(self.blank.clues_for(lattice_of(sketch)))

    def solution(self, sketch: Ints) -> Grid:
        return lattice_of(sketch)

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        return reshaped(sketch, _WORTHS, cell, random.choice((1, 2, 2, 3)), stream_from(random))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    width, height = order.width, order.height
    loops, first = _Loops(Masyu([BLANK * width] * height)), loop_of(width, height, _WORTHS, stream)
    solved = solvable(loops, first, order.level, random_from(stream), budget)
    if solved is None or not _fills_board(solution := lattice_of(solved)):
        return None
    made = thinned(Proposal(loops.puzzle(solved), solution), order, stream, budget)
    return made if made and _has_both_colours(made.puzzle) else None


def _fills_board(lattice: Grid) -> bool:
    cells = "".join(lattice)
    rims = lattice[0], lattice[-1], *transposed(lattice)[:: len(lattice[0]) - 1]
    is_long = cells.count("-") + cells.count("|") >= _LEAST_SHARE_VISITED * cells.count("+")
    return is_long and all(rim.strip("+.") for rim in rims)


def _has_both_colours(puzzle: Puzzle) -> bool:
    counts = ["".join(puzzle.typed()).count(colour) for colour in (WHITE, BLACK)]
    return min(counts) >= _LEAST_SHARE_OF_A_COLOUR * sum(counts)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 25, 36),
    sides=(4, 50),
    effort=lambda cells: 10_000 * cells**2,
)
