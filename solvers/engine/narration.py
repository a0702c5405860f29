"""What a genre needs in order to put its rules' notes into words."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from betsukai.model.english import listed
from betsukai.model.messages import fill, sentence
from betsukai.model.names import placing
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.steps import Fix, Link
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.engine.window import View as View
from betsukai.solvers.engine.window import Window


class Move(NamedTuple):
    """One use of a rule: the notes of a round that share a rule, source and detail."""

    rule: int
    source: int
    detail: int
    keeps: dict[int, int]  # by slot; empty for a contradiction
    # The board on which it was found. A rule may not find it again on one that has more.
    found_on: View | None = None


class Views(NamedTuple):
    """These differ only inside a probe."""

    settled: View  # before the probe
    round: View  # as the move's round began
    now: View


class Narration(NamedTuple):
    rule: str
    text: str  # empty for a move that goes without saying
    rests_on: Iterable[Place]
    needs: dict[int, int]  # by slot, the options that must be gone for the move to follow
    keeps: dict[int, int] | None = None  # what the text says is left, where not as the move has it
    candidates: tuple[Fix, ...] = ()
    links: tuple[Link, ...] = ()
    technique: Technique | None = None  # with the `fields` of its sentences
    fields: Mapping[str, object] = {}
    short: str = ""  # in place of a long text, for a part of another step


class Narrator(ABC):
    """The defaults suit a board with a slot for each place, in order."""

    # Whether `needs` names all that a move rests on, so that steps that nothing needs can go.
    has_all_needs = False
    # Whether a step takes in what follows from it by the routine rules.
    folds = False

    def __init__(self, puzzle: Any, board: Any) -> None:
        self.puzzle: Any = puzzle
        self.board, self.window = board, Window(board)

    @abstractmethod
    def tell(self, move: Move, views: Views) -> Narration: ...

    @abstractmethod
    def value(self, mark: str) -> str:
        """A mark in words, to follow "is"."""

    def value_at(self, slot: int, mark: str, is_plural: bool = False) -> str:
        return self.value(mark)

    def as_failure(self, move: Move, narration: Narration, views: Views) -> Narration | None:
        """A move that takes a place's last option, as the contradiction that it is."""
        technique = narration.technique
        if not technique or "{found}" not in technique.fails:
            return None
        needs = narration.needs | {slot: ~views.now(slot) for slot in move.keeps}
        rests_on = dict.fromkeys([*narration.rests_on, *map(self.place, move.keeps)])
        return told(technique, move._replace(keeps={}), narration.fields, rests_on, needs)

    def marks_left(self, slot: int, view: View) -> Narration:
        """What it rests on, that a place has only the options that it has."""
        return Narration("", "", (), {})

    def effort(self, move: Move, view: View) -> int:
        """Orders the moves of one tier, easiest first."""
        return move.rule

    def parts(self, move: Move, view: View) -> list[Move]:
        """A move as the steps that a player would take. Inside a probe it stays whole."""
        return [move]

    def pattern(self, view: View, level: int) -> tuple[Move, Narration] | None:
        """A named deduction of a level, which is tried before that level's joins or probes."""
        return None

    def lines_of(self, moves: list[Move]) -> tuple[Place, ...]:
        """The determinable lines, in a genre that has them."""
        return ()

    @property
    def marks(self) -> str:
        """The mark of each option."""
        puzzle: Puzzle = self.puzzle
        return puzzle.marks

    def place(self, slot: int) -> Place:
        puzzle: Puzzle = self.puzzle
        return puzzle.answer.places[slot - HEADER]

    def name(self, slot: int) -> str:
        puzzle: Puzzle = self.puzzle
        return puzzle.answer.name(self.place(slot))

    def marks_in(self, options: int) -> list[str]:
        return [mark for value, mark in enumerate(self.marks) if options >> value & 1]

    def saying(self, slot: int, options: int) -> str:
        values = (self.value_at(slot, mark) for mark in self.marks_in(options))
        return placing(self.name(slot), listed(values, "or"))


def told(
    technique: Technique,
    move: Move,
    fields: Mapping[str, object],
    rests_on: Iterable[Place],
    needs: dict[int, int],
) -> Narration:
    """A technique's sentence for a move, or for the contradiction that it has met."""
    text = sentence(fill(technique.says if move.keeps else technique.fails, fields))
    rule = technique.name if move.keeps else "contradiction"
    return Narration(rule, text, rests_on, needs, technique=technique, fields=fields)
