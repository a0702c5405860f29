"""The counts of lines for CP-SAT."""

from betsukai.checker.models.model import Model
from betsukai.model.clues.outside import Margins, line_from
from betsukai.model.grid_puzzle import GridPuzzle


def add(model: Model, puzzle: GridPuzzle, outside: Margins) -> None:
    for place, count in outside.clues().items():
        line = line_from(place, puzzle.size)
        filled = [~model.choices[y * puzzle.width + x][0] for y, x in line]
        model.exactly(count, filled, model.guard(place))
