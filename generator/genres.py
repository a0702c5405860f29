"""What the generator needs from each genre."""

from collections.abc import Callable
from typing import NamedTuple

from betsukai.generator import nonogram, slitherlink, sudoku
from betsukai.generator.draft import Draft, Order
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.puzzles.nonogram import MAX_COLOURS
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream

LARGEST_SIDE = 100


class Making(NamedTuple):
    draft: Callable[[Order, Stream, Budget], Draft | None]
    default_size: int
    size_problem: Callable[[int, int], str | None]
    symmetries: tuple[str, ...]  # the default first
    fewest_cells: tuple[int, ...]  # from easy to expert, below which a level is hardly ever found
    image_side: int = 0  # the longer side of a puzzle from an image; 0 if there can be none
    most_colours: int = 1
    takes_pattern: bool = False
    # The steps that a puzzle may take for its cells, beyond those that any may.
    effort: Callable[[int], int] = lambda cells: 200 * cells**2


def _too_large(*sides: int) -> str | None:
    return f"the limit is {LARGEST_SIDE}x{LARGEST_SIDE}" if max(sides) > LARGEST_SIDE else None


MAKING = {
    "slitherlink": Making(
        slitherlink.draft,
        default_size=10,
        size_problem=_too_large,
        symmetries=SYMMETRIES,
        fewest_cells=(1, 4, 8, 16),
        image_side=20,
        takes_pattern=True,
    ),
    "nonogram": Making(
        nonogram.draft,
        default_size=15,
        size_problem=_too_large,
        symmetries=(),
        fewest_cells=(1, 10, 10, 32),
        image_side=30,
        most_colours=MAX_COLOURS,
    ),
    "sudoku": Making(
        sudoku.draft,
        default_size=9,
        size_problem=sudoku.size_problem,
        symmetries=SYMMETRIES,
        fewest_cells=(1, 36, 36, 64),
        effort=sudoku.effort,
    ),
}
