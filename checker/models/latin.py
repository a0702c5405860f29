"""Digits for CP-SAT: a Latin square, and cells whose different digits have a sum."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from betsukai.checker.models.model import FALSE, Model
from betsukai.model.latin import Latin
from betsukai.model.places import Cell, Place
from betsukai.model.units import Units
from betsukai.runtime.budget import Budget


def latin_square(model: Model, puzzle: Latin, units: Units = ()) -> None:
    """Each cell has one digit, and each digit one cell of every unit, or of those given."""
    model.start_from(_any_grid(units or puzzle.units))
    givens = defaultdict(list)
    for cell, clue in puzzle.clued().items():
        digit = digits_in(model, puzzle, cell)[puzzle.marks.index(clue)]
        givens[model.guard(Place("cell", *cell))].append(digit)
    for guard, digits in givens.items():
        model.implies(guard, *digits)


def digits_in(model: Model, puzzle: Latin, cell: Cell) -> Sequence[int]:
    return model.choices[cell[0] * puzzle.width + cell[1]]


def different_with_sum(
    model: Model, cells: Sequence[Sequence[int]], total: int, guard: int
) -> None:
    """The cells pick a set of digits with the sum, and have each of them."""
    digits = range(1, len(cells[0]) + 1)
    held = model.new_literals(len(digits))
    for is_held, *takers in zip(held, *cells, strict=True):
        model.any_of(~is_held, *takers)
        model.implies(~is_held, *(~taker for taker in takers))
    sets = [some for some in combinations(digits, len(cells)) if sum(some) == total]
    picks = model.new_literals(len(sets))
    model.any_of(FALSE, ~guard, *picks)
    for pick, some in zip(picks, sets, strict=True):
        model.implies(
            pick, *(is_held if d in some else ~is_held for d, is_held in enumerate(held, 1))
        )


@lru_cache(maxsize=8)
def _any_grid(units: Units) -> Model:
    model, side = Model(Budget()), len(units[0].cells)
    model.new_choices(side * side, side)
    for unit in units:
        for digit in range(side):
            model.exactly_one(model.choices[y * side + x][digit] for y, x in unit.cells)
    model.built()
    return model
