"""The kinds of clue that stand in a cell. A record writes each as a *token*, and none as `.`."""

import re
from collections.abc import Collection, Mapping
from typing import ClassVar

from betsukai.model.places import DOWN, LEFT, RIGHT, UP, Cell, Kind, Place, cell_place, in_words
from betsukai.model.rows import BLANK, FILLED, UNKNOWN
from betsukai.model.symmetries import Turn


class CellClue:
    """The defaults suit a clue that is one character, and has no direction."""

    pattern: str
    in_words: str  # how it is written, for a message
    is_long = False  # whether a token may have several characters
    dropped = BLANK  # what is left without it, as its cell may still be a wall or an island
    choices: Collection[str] = ()  # what a repair may put in a cell
    spellings: Mapping[str, str] = {}  # as people type it
    glyphs: ClassVar[Mapping[str, str]] = {}  # as a terminal shows it

    def token_for(self, typed: str) -> str | None:
        token = self.spellings.get(typed, typed)
        return token if re.fullmatch(self.pattern, token) else None

    def turned(self, token: str, turn: Turn) -> str:
        return token

    def noun(self, token: str) -> str:
        return token

    def parts(self, token: str, cell: Cell) -> dict[Place, str]:
        """Each clue in a token, with its name."""
        return {Place("cell", *cell): f"the {self.noun(token)} in {in_words(cell)}"}

    def only(self, token: str, cell: Cell, kept: Collection[Place]) -> str:
        return token if cell_place(cell) in kept else self.dropped


class Number(CellClue):
    """One of some characters, such as `01234`."""

    def __init__(self, digits: str, dropped: str = BLANK) -> None:
        self.pattern, self.choices, self.dropped = f"[{digits}]", digits, dropped
        self.in_words = f"{digits[0]} to {digits[-1]}"


class LongNumber(CellClue):
    pattern, in_words, is_long = "[1-9][0-9]{0,3}", "a number", True
    dropped = UNKNOWN


class WholeNumber(CellClue):
    """From 0. Its cell is like any other, so a `?` there says nothing."""

    pattern, in_words, is_long = "0|[1-9][0-9]{0,3}", "a number", True


class Fixture(CellClue):
    """It shapes the board, and so is no clue that could be dropped."""

    def __init__(self, token: str, spellings: str = "") -> None:
        self.token, self.in_words, self.pattern = token, token, re.escape(token)
        self.spellings = {**self.spellings, **dict.fromkeys(spellings, token)}

    def parts(self, token: str, cell: Cell) -> dict[Place, str]:
        return {}

    def only(self, token: str, cell: Cell, kept: Collection[Place]) -> str:
        return token


class Unknown(Fixture):
    """A clue whose value is not told."""

    def __init__(self) -> None:
        super().__init__(UNKNOWN)


class Wall(Fixture):
    """A black cell."""

    spellings = dict.fromkeys(["x", "X", "*", "■", "█", "\\", "0\\0", "-\\-"], FILLED)
    glyphs: ClassVar = {FILLED: "█"}

    def __init__(self) -> None:
        super().__init__(FILLED)


class Circle(CellClue):
    WHITE, BLACK = "w", "b"
    pattern, in_words, choices = "[wb]", "w or b", "wb"
    spellings = dict.fromkeys("WoO○◯⚪", WHITE) | dict.fromkeys("B*●⬤⚫", BLACK)
    glyphs: ClassVar = {WHITE: "○", BLACK: "●"}

    def __init__(self, noun: str = "circle") -> None:
        self._noun = noun

    def noun(self, token: str) -> str:
        return f"{'white' if token == self.WHITE else 'black'} {self._noun}"


class SumPair(CellClue):
    """A black cell with the sum of the cells below it, a backslash, and that of those after it."""

    pattern = r"[1-9][0-9]?\\(?:[1-9][0-9]?)?|\\[1-9][0-9]?"
    in_words, is_long = "sums such as 16\\7", True
    KINDS: tuple[Kind, Kind] = ("sum down", "sum across")

    @staticmethod
    def sums(token: str) -> tuple[int, int]:
        """Down and across, with 0 for none. A wall has neither."""
        down, _, across = token.strip(FILLED).partition("\\")
        return int(down or 0), int(across or 0)

    @staticmethod
    def token(down: int, across: int) -> str:
        return f"{down or ''}\\{across or ''}" if down or across else FILLED

    def token_for(self, typed: str) -> str | None:
        pair = re.fullmatch(r"([0-9]{0,2}|[-.x])[\\¥]([0-9]{0,2}|[-.x])", typed)
        return pair and self.token(*(int(n) if n.isdigit() else 0 for n in pair.groups()))

    def turned(self, token: str, turn: Turn) -> str:
        return self.token(*self.sums(token)[::-1]) if turn.transposed else token

    def parts(self, token: str, cell: Cell) -> dict[Place, str]:
        return {
            Place(kind, *cell): f"the {total} {kind.split()[1]} in {in_words(cell)}"
            for kind, total in zip(self.KINDS, self.sums(token), strict=True)
            if total
        }

    def only(self, token: str, cell: Cell, kept: Collection[Place]) -> str:
        pairs = zip(self.KINDS, self.sums(token), strict=True)
        return self.token(*(total * (Place(kind, *cell) in kept) for kind, total in pairs))


class Arrow(CellClue):
    """A number and the way that it points, such as `2>`."""

    pattern, in_words, is_long = r"(?:0|[1-9][0-9]?)[\^>v<]", "an arrow such as 2>", True
    dropped = UNKNOWN
    WAYS: ClassVar = {"^": UP, ">": RIGHT, "v": DOWN, "<": LEFT}

    @staticmethod
    def as_drawn(token: str) -> str:
        return token.translate(str.maketrans("^>v<", "↑→↓←"))

    def token_for(self, typed: str) -> str | None:
        plain = typed.translate(str.maketrans("↑→↓←VneswNESW", "^>v<v^>v<^>v<"))
        return super().token_for(plain[1:] + plain[0] if plain[:1] in self.WAYS else plain)

    def turned(self, token: str, turn: Turn) -> str:
        way = turn.way(self.WAYS[token[-1]])
        return token[:-1] + next(sign for sign in self.WAYS if self.WAYS[sign] == way)
