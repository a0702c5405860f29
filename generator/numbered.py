"""Thinning an answer in whole numbers."""

from collections.abc import Collection
from typing import cast

import numpy as np

from betsukai.generator.halving import thin
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import orbits_of
from betsukai.generator.thinning import thin_fairly, thinned
from betsukai.model.grades import EXPERT, HARD, MEDIUM
from betsukai.model.numbers import Numbered
from betsukai.model.places import Cell, cell_place
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.solvers.engine.board import NO_NOTES
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.numbers.board import NumberBoard

_MORE_SIZES = 8  # past the largest given. With room for so many, more would change no deduction


def thinned_numbers(
    full: Numbered,
    order: Order,
    stream: Stream,
    budget: Budget,
    staying: Collection[Cell] = (),
    hard_tier: int | None = None,
) -> Proposal | None:
    """From a puzzle with every number given. With a `hard_tier`, no given goes that only a higher
    one can do without."""
    solution, width = tuple(map(" ".join, full.clues)), order.width
    if order.level >= EXPERT:
        own = [*map(cell_place, staying)]
        return thinned(Proposal(full, solution), order, stream, budget, staying=own)
    solve = Solve(full, budget, solution)
    board = cast(NumberBoard, solve.board)
    # This board is not probed, and proves nothing: the draft is graded on one of its own.
    board = board._replace(
        offers=NO_NOTES,
        hard_tier=hard_tier or board.hard_tier,
        largest_new=int(board.givens.max()) + _MORE_SIZES,
    )
    orbits = orbits_of(order.symmetry, width, order.height)
    ranks = numbers_below(stream, 1 << 30, len(orbits))
    stays = np.zeros(width * order.height, np.int64)
    stays[[y * width + x for y, x in staying]] = 1
    orbits = orbits[(ranks + (stays[orbits].max(axis=1) << 30)).argsort(kind="stable")]
    if order.level == HARD:
        kept = thin(board, solve.prober, HARD, orbits, shared=MEDIUM)
    else:
        kept = thin_fairly(board, solve.prober, order, orbits)
    if kept is None:
        return None
    stays[kept] = 1
    tokens = [
        token if stay else BLANK for token, stay in zip(full.tokens, stays.tolist(), strict=True)
    ]
    rows = (tuple(tokens[at : at + width]) for at in range(0, len(tokens), width))
    return Proposal(full.unchecked(clues=tuple(rows)), solution)
