"""A variant Sudoku for CP-SAT: a Latin square, to which its rules add their own."""

from betsukai.checker.models.latin import latin_square
from betsukai.checker.models.model import Model
from betsukai.genres.variant.puzzle import Variant


def build(model: Model, puzzle: Variant) -> None:
    latin_square(model, puzzle, puzzle.plain_units)
