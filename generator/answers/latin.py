"""A random Latin square in a puzzle's units."""

from random import Random

from betsukai.errors import InputError
from betsukai.generator.answers.searching import random_answer
from betsukai.model.boxes import default_box
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget


def random_square(blank: GridPuzzle, random: Random, budget: Budget) -> Grid | None:
    # Or one seed would give the same answer in two genres, and so twice in one book.
    own = Random(f"{blank.genre} {random.random()}")
    # Without regions, singles are enough to fill it, with few wrong turns.
    is_regular = "regions" not in blank.field_kinds
    return random_answer(blank, [1] * blank.width, own, budget, by_easy_rules=is_regular)


def boxes_problem(width: int, height: int) -> str | None:
    try:
        default_box(width)
    except InputError:
        return "that doesn't divide into boxes; try 4, 6, 9 or 12"
    return None
