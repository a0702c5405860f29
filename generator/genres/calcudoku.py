"""Calcudokus: a Latin square, and cages that are cut anew until their targets fix it."""

from random import Random

from betsukai.generator.answers.cages import Caging
from betsukai.generator.answers.latin import random_square
from betsukai.generator.changing import changed_to_level, random_from
from betsukai.generator.draft import Draft, Order
from betsukai.generator.making import Making
from betsukai.genres.calcudoku import Calcudoku
from betsukai.grid.cages import Cage, made_by
from betsukai.grid.places import Cell
from betsukai.grid.rows import BLANK, Grid
from betsukai.puzzles.grades import EASY
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

# By level, the weights of cages of 2 to 4 cells.
_SIZES = ((12, 4), (10, 5, 1), (8, 6, 2), (7, 6, 3), (6, 6, 3))
_WEIGHTS = {"+": 2, "*": 2, "-": 3, "/": 8}  # few pairs divide


def draft(order: Order, stream: Stream, budget: Budget) -> Draft | None:
    random, side = random_from(stream), order.width
    if (
        solution := random_square(blank := Calcudoku([BLANK * side] * side, ()), random, budget)
    ) is None:
        return None
    singles = side // (2 if order.level == EASY else 4)
    caging = Caging(blank, solution, _SIZES[order.level], max(1, singles), _caged, may_repeat=True)
    first = caging.completed([], random)
    made = changed_to_level(caging, first, order, random, budget) if first else None
    cages = vars(made.puzzle)["cages"] if made else ()
    return made if {cage.op for cage in cages if cage.cells[1:]} == {*_WEIGHTS} else None


def _caged(cells: tuple[Cell, ...], solution: Grid, random: Random) -> Cage:
    numbers = Cage(cells, 0).numbers_in(solution)
    ops = {1: "+", 2: "+*-/"}.get(len(cells), "+*")
    cages = [Cage(cells, target, op) for op in ops if (target := made_by(op, numbers))]
    return random.choices(cages, [_WEIGHTS[cage.op] for cage in cages])[0]


MAKING = Making(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 25),
    sides=(4, 12),
    is_square=True,
    effort=lambda cells: 100_000 * cells**2,
)
