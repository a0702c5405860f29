"""What the generator needs from each genre."""

from collections.abc import Callable
from typing import NamedTuple

from betsukai.generator import nonogram, slitherlink, sudoku
from betsukai.generator.draft import Draft, Order
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream


class Making(NamedTuple):
    draft: Callable[[Order, Stream, Budget], Draft | None]
    default_size: int
    size_problem: Callable[[int, int], str | None]
    symmetries: tuple[str, ...]  # the default first


def _up_to(side: int) -> Callable[[int, int], str | None]:
    return lambda *sides: f"the limit is {side}x{side}" if max(sides) > side else None


MAKING = {
    "slitherlink": Making(slitherlink.draft, 10, _up_to(100), SYMMETRIES),
    "nonogram": Making(nonogram.draft, 15, _up_to(100), ()),
    "sudoku": Making(sudoku.draft, 9, sudoku.size_problem, SYMMETRIES),
}
