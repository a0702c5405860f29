"""Yajilins: a loop that fills most of the board, with arrows that are varied until they fix it."""

import numpy as np

from betsukai.generator.answers.links import lattice_of, loop_of
from betsukai.generator.changing import random_from
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.generator.varying import varied_to_level
from betsukai.genres.yajilin import Yajilin, is_visited
from betsukai.grid.cell_clues import Arrow
from betsukai.grid.places import Cell, moved, neighbours
from betsukai.grid.rows import BLANK, FILLED, Grid, with_marks
from betsukai.puzzles.grid_puzzle import Variation
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

_WORTHS = np.array([0, 1, 1, 1, 1], np.int64)  # of a straight stretch, by its length from 1
_MOST_CLUES = (0.18, 0.15, 0.14, 0.13, 0.13)  # as a share of the cells, by level
_MOST_ZEROS, _SLACK = 0.35, 0.08


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, blank = random_from(stream), Yajilin([[BLANK] * order.width] * order.height)
    lattice, layer = lattice_of(loop_of(order.width, order.height, _WORTHS, stream)), blank.answer
    shaded, arrows = set[Cell](), {}
    for cell in random.sample(layer.cells, len(layer.cells)):
        if is_visited(lattice, cell):
            continue
        if shaded.isdisjoint(neighbours(cell)):
            shaded.add(cell)
        else:
            signs = [sign for sign, way in Arrow.WAYS.items() if layer.has(moved(cell, way))]
            arrows[cell] = f"0{random.choice(signs)}"
    solution = with_marks(lattice, {(2 * y, 2 * x): FILLED for y, x in shaded})
    most = round(_MOST_CLUES[order.level] * len(layer.cells)) + (len(layer.cells) < 50)

    def flaws(puzzle: Yajilin, solution: Grid) -> int:
        clues = [token for token in puzzle.tokens if token != BLANK]
        zeros = sum(clue[0] == "0" for clue in clues) - round(_MOST_ZEROS * len(clues))
        return max(0, len(clues) - most) + max(0, zeros) + (not clues)

    first = Draft(blank.varied(Variation(solution, arrows)), solution)
    return varied_to_level(first, flaws, _SLACK, order, random, budget)


MAKING = Making(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, 25),
    effort=lambda cells: 100_000 * cells**2,
)
