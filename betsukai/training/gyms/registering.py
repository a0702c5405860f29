"""The ways in to the two extras. Nothing imports either package until one of these is called."""

from importlib import import_module
from importlib.util import find_spec

from betsukai.errors import BetsukaiError

ENVIRONMENT = "betsukai/Puzzle-v0"


def register_reasoning_gym() -> None:
    """Give reasoning-gym a data set and a curriculum for each genre, such as `betsukai_sudoku`."""
    _need("reasoning_gym")
    import_module("betsukai.training.gyms.datasets")


def register_gymnasium() -> None:
    """Give Gymnasium the environment `betsukai/Puzzle-v0`."""
    _need("gymnasium")
    import gymnasium

    if ENVIRONMENT not in gymnasium.registry:
        gymnasium.register(ENVIRONMENT, "betsukai.training.gyms.environment:PuzzleEnv")


def _need(package: str) -> None:
    if find_spec(package) is None:
        name = package.replace("_", "-")
        raise BetsukaiError(f"this needs {name}: install the extra, betsukai[training]")
