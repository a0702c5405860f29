"""Hidato for CP-SAT: each number has one cell, and those before and after it are beside it."""

from collections import defaultdict
from itertools import product

from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.genres.hidato import Hidato
from betsukai.model.places import Cell, cell_place
from betsukai.model.rows import FILLED


def build(model: Model, puzzle: Hidato) -> None:
    cells, clues, numbers = puzzle.answer.cells, puzzle.clued(), range(1, puzzle.largest + 1)
    # A given that may be taken out rules nothing out beforehand.
    givens = {} if model.is_guarded else puzzle.givens
    taken = {at for at in clues if clues[at] == FILLED}.union(givens.values())
    at: defaultdict[Cell, dict[int, int]] = defaultdict(dict)
    for number in numbers:
        own = [givens[number]] if number in givens else _within_reach(cells, givens, number, taken)
        model.exactly_one(literals := model.new_literals(len(own)))
        for cell, literal in zip(own, literals, strict=True):
            at[cell][number] = literal
    model.choices = [
        [at[cell].get(number, FALSE) for number in numbers]
        + [TRUE if clues.get(cell) == FILLED else FALSE] * (FILLED in puzzle.marks)
        for cell in cells
    ]
    for y, x in (cell for cell in cells if clues.get(cell) != FILLED):
        model.exactly_one(at[y, x].values())
        around = [at[near] for near in product((y - 1, y, y + 1), (x - 1, x, x + 1))]
        del around[4]
        for (number, literal), step in product(at[y, x].items(), (-1, 1)):
            if (following := number + step) in numbers:
                model.any_of(~literal, *[near[following] for near in around if following in near])
    for number, cell in puzzle.givens.items():
        model.implies(model.guard(cell_place(cell)), at[cell][number])


def _within_reach(
    cells: tuple[Cell, ...], givens: dict[int, Cell], number: int, taken: set[Cell]
) -> list[Cell]:
    """No more moves from the nearest givens than their numbers differ by."""
    nearest = [n for n in givens if n < number][-1:] + [n for n in givens if n > number][:1]
    within = [cell for cell in cells if cell not in taken]
    for given in nearest:
        (v, u), moves = givens[given], abs(given - number)
        within = [(y, x) for y, x in within if abs(y - v) <= moves and abs(x - u) <= moves]
    return within
