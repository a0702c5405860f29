"""A puzzle that is played by moves, each of which is judged."""

from dataclasses import dataclass
from typing import Any

from betsukai.checker.verdict import TIME_LIMIT, check, given_solution
from betsukai.errors import InputError, TimeLimitError, check_type
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.rendering.terminal import draw
from betsukai.runtime.budget import check_time_limit
from betsukai.training.credit import credit_for
from betsukai.training.play.referee import Referee


@dataclass(frozen=True)
class Move:
    """One with a `broken_rule` was not made. It is `right` if the solution has that mark there."""

    place: Place
    mark: str
    text: str
    broken_rule: str | None
    right: bool
    deducible: bool


class Game:
    """A puzzle with one solution, and the marks so far. A record's verdict is taken as it is."""

    def __init__(self, puzzle: Puzzle | Record, *, time_limit: float | None = TIME_LIMIT) -> None:
        self.puzzle = puzzle_in(puzzle)
        check_time_limit(time_limit)
        if not (isinstance(puzzle, Record) and puzzle.verdict == "unique" and puzzle.solution):
            puzzle = check(puzzle, proof="fastest", grade=False, time_limit=time_limit)
        self._solution = only_solution(puzzle)
        self._referee = Referee(self.puzzle, self._solution)
        self._givens = self._marks = self.puzzle.given_marks
        self._history: list[tuple[Move, str]] = []  # each with the marks before it
        self._first_tries: dict[int, str] = {}
        # A wrong colour in place of a blank lowers the luck, and so would have raised the credit.
        self._windfall = 0.0

    def __getstate__(self) -> dict[str, Any]:
        """A copy gets a board of its own."""
        own = {k: v for k, v in vars(self).items() if k != "_referee"}
        return own | {"_history": [*self._history], "_first_tries": {**self._first_tries}}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._referee = Referee(self.puzzle, self._solution)

    def __str__(self) -> str:
        return draw(self.puzzle, self.progress, plain=True)

    @property
    def progress(self) -> Grid:
        """As `hint` and `draw` take it."""
        return self.puzzle.answer.progress_of(self._marks)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for move, _ in self._history)

    @property
    def open_places(self) -> list[Place]:
        pairs = zip(self.puzzle.answer.places, self._marks, strict=True)
        return [place for place, mark in pairs if mark == UNKNOWN]

    @property
    def notation(self) -> str:
        """How to write a move, in words for a prompt."""
        return self._referee.notation.forms()

    @property
    def solved(self) -> bool:
        """Blanks and crosses need not be marked."""
        return self._marks.replace(UNKNOWN, BLANK) == self._referee.truth

    @property
    def credit(self) -> float:
        """As `verify` gives it. A place whose first mark was wrong keeps that one, or trying each
        mark in turn would pay."""
        return max(self._with_first_tries() - self._windfall, 0.0)

    def _with_first_tries(self) -> float:
        truth, marks = self._referee.truth, [*self._marks.replace(UNKNOWN, BLANK)]
        for at, mark in self._first_tries.items():
            if mark != truth[at]:
                marks[at] = mark
        counted = "".join(marks)
        return 1.0 if counted == truth else credit_for(self.puzzle, counted, self._solution)

    def play(self, move: str | tuple[str, int, int], mark: str | int | None = None) -> Move:
        """Make a move that is given as text, or as a place and its mark. `?` clears a place.

        One that can't be understood is an InputError, and changes nothing.
        """
        at, mark = self._understood(move, mark)
        referee, before = self._referee, self._marks
        place, is_right = self.puzzle.answer.places[at], mark == referee.truth[at]
        cleared, broken = f"{before[:at]}{UNKNOWN}{before[at + 1 :]}", None
        if self._givens[at] != UNKNOWN:
            broken = f"The puzzle gives {self.puzzle.answer.name(place)}, so it takes no move."
        elif mark != UNKNOWN:
            broken = referee.broken_rule(cleared, at, mark)
            self._note_try(at, mark)
        if not broken:
            self._marks = f"{before[:at]}{mark}{before[at + 1 :]}"
        is_new = is_right and not broken and mark != before[at]
        is_deducible = is_new and referee.is_deducible(cleared, at)
        made = Move(place, mark, referee.notation.written(at, mark), broken, is_right, is_deducible)
        self._history.append((made, before))
        return made

    def undo(self) -> Move | None:
        """Take back the last of the `moves`, whatever came of it, if there is one."""
        if not self._history:
            return None
        move, self._marks = self._history.pop()
        return move

    def _note_try(self, at: int, mark: str) -> None:
        if at not in self._first_tries:
            before = None if mark == self._referee.truth[at] else self._with_first_tries()
            self._first_tries[at] = mark
            if before is not None:
                self._windfall += max(self._with_first_tries() - before, 0.0)

    def _understood(self, move: Any, mark: object) -> tuple[int, str]:
        if mark is None:
            check_type("a move with no mark", move, str, "text, such as 'r3c4 is 5'")
            return self._referee.notation.read(move)
        try:
            at = self._referee.notation.position_of(Place(*move))
        except TypeError:
            raise InputError(f"a place is a kind, a row and a column, not {move!r:.40}") from None
        return at, self._referee.notation.mark_for(at, str(mark))


def only_solution(record: Record) -> Grid:
    if record.verdict == "undecided":
        raise TimeLimitError("the time limit passed before the puzzle was solved")
    if record.verdict != "unique" or record.solution is None:
        solutions = "no solution" if record.verdict == "none" else "several solutions"
        raise InputError(
            f"the puzzle {record.puzzle.id} has {solutions}, so no move is the right one"
        )
    return given_solution(record.puzzle, record.solution)
