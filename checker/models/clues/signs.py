"""Signs for CP-SAT: each digit at a sign needs a fitting one on its other side."""

from betsukai.checker.models.latin import digits_in
from betsukai.checker.models.model import Model
from betsukai.model.clues.signs import Sign, Signs
from betsukai.model.latin import Latin


def add(model: Model, puzzle: Latin, less: tuple[Sign, ...]) -> None:
    for sign in less:
        unless = ~model.guard(Signs.place(sign))
        small, large = (digits_in(model, puzzle, cell) for cell in sign)
        for digit in range(puzzle.width):
            model.any_of(unless, ~small[digit], *large[digit + 1 :])
            model.any_of(unless, ~large[digit], *small[:digit])
