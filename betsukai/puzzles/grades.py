"""How hard a puzzle is."""

from dataclasses import dataclass
from typing import Literal, get_args

Logic = Literal["simple", "probing", "search"]
Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
# Kernels know a difficulty as a level: its position in DIFFICULTIES.
EASY, MEDIUM, HARD, EXPERT, EXTREME = range(5)
LOGIC_OF_LEVEL: tuple[Logic, ...] = ("simple", "simple", "probing", "probing", "search")

# Raise this whenever any puzzle's difficulty or score changes.
GRADER_VERSION = 1


@dataclass(frozen=True)
class Grade:
    """`logic` is a fact about a puzzle. `difficulty` and `score` predict what a person feels."""

    logic: Logic
    difficulty: Difficulty
    score: float
