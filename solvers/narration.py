"""What a genre needs in order to put its rules' notes into words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from betsukai.puzzles.puzzle import UNKNOWN, Grid, Puzzle
from betsukai.puzzles.steps import Place
from betsukai.solvers.board import HEADER

# The options of a slot, as they were at some moment.
View = Callable[[int], int]


class Move(NamedTuple):
    """One use of a rule: the notes of a round that share a rule, source and detail."""

    rule: int
    source: int
    detail: int
    keeps: dict[int, int]  # by slot; empty for a contradiction


class Views(NamedTuple):
    """These differ only inside a probe."""

    settled: View  # before the probe
    round: View  # as the move's round began
    now: View


class Telling(NamedTuple):
    rule: str
    text: str
    rests_on: Iterable[Place]
    needs: dict[int, int]  # by slot, the options that must be gone for the move to follow


class Narrator(ABC):
    """The defaults suit a genre whose places are its cells."""

    def __init__(self, puzzle: Any, board: Any) -> None:
        self.puzzle: Any = puzzle
        self.board = board

    @abstractmethod
    def tell(self, move: Move, views: Views) -> Telling: ...

    @abstractmethod
    def value(self, mark: str) -> str:
        """A mark in words, to follow "is"."""

    def effort(self, move: Move, view: View) -> int:
        """Orders the moves of one tier, easiest first."""
        return move.rule

    def lines_of(self, moves: list[Move]) -> tuple[Place, ...]:
        """The determinable lines, in a genre that has them."""
        return ()

    @property
    def marks(self) -> str:
        """The mark of each option."""
        puzzle: Puzzle = self.puzzle
        return puzzle.marks

    def place(self, slot: int) -> Place:
        return Place("cell", *divmod(slot - HEADER, self.puzzle.width))

    def name(self, slot: int) -> str:
        _, row, column = self.place(slot)
        return cell_name(row, column)

    def entries(self, progress: Grid) -> Iterator[tuple[int, str]]:
        """The slot and mark of everything that a player has decided."""
        return ((s, mark) for s, mark in enumerate("".join(progress), HEADER) if mark != UNKNOWN)

    def progress_size(self) -> tuple[int, int]:
        return self.puzzle.width, self.puzzle.height

    def marks_in(self, options: int) -> list[str]:
        return [mark for value, mark in enumerate(self.marks) if options >> value & 1]

    def saying(self, slot: int, options: int) -> str:
        return f"{self.name(slot)} is {listed(map(self.value, self.marks_in(options)), 'or')}"


def cell_name(row: int, column: int) -> str:
    return f"r{row + 1}c{column + 1}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'s' * (number != 1)}"


def sentence(text: str) -> str:
    # A cell's name stays as it is, so that it can be searched for.
    return (text if text[1].isdigit() else text[0].upper() + text[1:]) + "."
