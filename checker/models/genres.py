"""The CP-SAT model of each genre."""

from collections.abc import Callable
from typing import Any

from betsukai.checker.models import nonogram, slitherlink, sudoku
from betsukai.checker.models.model import Model
from betsukai.runtime.budget import Budget

MODELS: dict[str, Callable[[Any, Budget], Model]] = {
    "slitherlink": slitherlink.model_of,
    "nonogram": nonogram.model_of,
    "sudoku": sudoku.model_of,
}
