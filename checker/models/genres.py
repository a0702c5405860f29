"""The CP-SAT model of each genre."""

from collections.abc import Callable
from typing import Any, NamedTuple

from betsukai.checker.models import nonogram, slitherlink, sudoku
from betsukai.checker.models.model import Choices, Guards, Model
from betsukai.runtime.budget import Budget


class Modelling(NamedTuple):
    """The proof uses only `model_of`. The other two serve to show why."""

    model_of: Callable[[Any, Budget], Model]
    choices_of: Callable[[Any, Budget], tuple[Model, Choices]]
    guarded: Callable[[Any, Budget], tuple[Model, Guards]]


MODELS = {
    "slitherlink": Modelling(slitherlink.model_of, slitherlink.choices_of, slitherlink.guarded),
    "nonogram": Modelling(nonogram.model_of, nonogram.choices_of, nonogram.guarded),
    "sudoku": Modelling(sudoku.model_of, sudoku.choices_of, sudoku.guarded),
}
