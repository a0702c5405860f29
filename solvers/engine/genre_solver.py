"""What the solvers need from each genre."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from betsukai.genres import part_of
from betsukai.model.rows import Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine import marks
from betsukai.solvers.engine.board import Board
from betsukai.solvers.engine.diagrams import Diagram
from betsukai.solvers.engine.narration import Narrator
from betsukai.solvers.engine.portable import Portable
from betsukai.solvers.engine.score import Scoring


class PuzzleCover(Protocol):
    def solutions(self, budget: Budget) -> Iterator[Grid]: ...

    def count(self, limit: int | None, budget: Budget) -> int: ...


class GenreSolver(NamedTuple):
    new_board: Callable[[Any, Budget], Board]
    narrator: Callable[[Any, Any], Narrator]
    scoring: Scoring
    portable: Callable[[Any], Portable]
    # From a board and the notes' tiers, rules, sources and details, their techniques' bits. What
    # it gives for a NEW_ROUND is not used.
    techniques_of: Callable[[Any, Ints, Ints, Ints, Ints], Ints]
    read_solution: Callable[[Any, Any], Grid] = marks.read_solution
    read_progress: Callable[[Any, Any], Grid] = marks.read_marks
    options_of: Callable[[Grid, Any], Ints] = marks.options_of
    # A search for up to two solutions that is always over at once; None where it doesn't apply.
    quick_search: Callable[[Any], list[Grid] | None] = lambda puzzle: None
    # A board on which a long search is quicker; None where it doesn't apply.
    board_to_search: Callable[[Any, Budget], Board | None] | None = None
    search_steps: int = 50_000_000  # half a second, after which CP-SAT is the likelier to finish
    cover: Callable[[Any], PuzzleCover] | None = None  # if the genre is an exact cover problem
    # For a Latin square. With `grade`, they are what parts hard from expert, in place of probes.
    patterns: Literal["explain", "grade"] | None = None
    diagrams: Sequence[Diagram] = ()


def solver_of(genre: str) -> GenreSolver:
    solver: GenreSolver = part_of(genre, "solvers.genres", "SOLVER")
    return solver
