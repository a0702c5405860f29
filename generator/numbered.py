"""Thinning an answer in whole numbers."""

from betsukai.generator.proposal import Order, Proposal
from betsukai.model.grades import EXPERT
from betsukai.model.numbers import Numbered
from betsukai.solvers.engine.board import NO_NOTES
from betsukai.solvers.numbers.board import NumberBoard

_MORE_SIZES = 8  # past the largest given. With room for so many, more would change no deduction


def in_full(puzzle: Numbered) -> Proposal:
    """Of one with every number given."""
    return Proposal(puzzle, tuple(map(" ".join, puzzle.clues)))


def for_thinning(board: NumberBoard, order: Order, hard_tier: int = 0) -> NumberBoard:
    """With a `hard_tier`, no given goes that only a higher one can do without."""
    if order.level >= EXPERT:  # which is probed
        return board
    largest, tier = int(board.givens.max()) + _MORE_SIZES, hard_tier or board.hard_tier
    return board._replace(offers=NO_NOTES, hard_tier=tier, largest_new=largest)
