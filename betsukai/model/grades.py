"""How hard a puzzle is."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Logic = Literal["simple", "probing", "search"]
Difficulty = Literal["easy", "medium", "hard", "expert", "extreme"]

DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
# Kernels know a difficulty as a level: its position in DIFFICULTIES.
EASY, MEDIUM, HARD, EXPERT, EXTREME = range(5)
LOGIC_OF_LEVEL: tuple[Logic, ...] = ("simple", "simple", "probing", "probing", "search")

# The last two techniques, after all that have names.
PROBE, SEARCH = "probe", "search"

# Raise this whenever any puzzle's difficulty or score changes.
GRADER_VERSION = 3


@dataclass(frozen=True)
class Grade:
    """`logic` is a fact about a puzzle. `difficulty` and `score` predict what a person feels.

    `techniques` are those that the solve needs, from the easiest. The first grader listed none.
    """

    logic: Logic
    difficulty: Difficulty
    score: float
    techniques: tuple[str, ...] = field(default=(), compare=False, repr=False)
    grader: int = field(default=GRADER_VERSION, compare=False, repr=False)
