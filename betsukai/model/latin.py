"""What the genres share whose answer is a Latin square."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from betsukai.errors import InputError
from betsukai.model.boxes import DIGITS
from betsukai.model.checks import Check, all_different
from betsukai.model.clues.cell_clues import Number
from betsukai.model.grid_puzzle import WithGivens
from betsukai.model.places import Cell, Place, in_words
from betsukai.model.puzzle import Cause
from betsukai.model.rows import BLANK
from betsukai.model.units import Units, lines_of

LETTERS = "After 9 come A, B, C and so on."
DIGIT_RULES = (
    "The digits run from 1 to the width of the grid.",
    "The digits that are given stay as they are.",
)


@dataclass(frozen=True)
class Latin(WithGivens):
    """Each of its `units` holds every digit once. Digits are `1` to `9`, then `A` onwards."""

    max_side = len(DIGITS)
    is_square = True
    clue_kinds = (Number(DIGITS),)

    def __post_init__(self) -> None:
        super().__post_init__()
        has_stray = "".join(self.tokens).strip(self.marks + BLANK)
        for cell, digit in self.clued().items() if has_stray else ():
            if digit not in self.marks:
                board = f"{self.width}x{self.width} {self.genre}"
                raise InputError(f"{in_words(cell)}: {digit} is not a digit of a {board}")

    @property
    def units(self) -> Units:
        return lines_of(*self.size)

    @property
    def marks(self) -> str:
        return DIGITS[: self.width]

    def groups(self) -> dict[Place, Sequence[Cell]]:
        return super().groups() | {unit.place: unit.cells for unit in self.units}

    def checks(self) -> Iterator[Check]:
        return iter(_checks_of(self.units))

    def plain_cause(self) -> Cause | None:
        givens = self.clued()
        for unit in self.units:
            seen: dict[str, Cell] = {}
            for cell in unit.cells:
                if cell in givens and (first := seen.setdefault(givens[cell], cell)) != cell:
                    places = Place("cell", *first), Place("cell", *cell)
                    return Cause(f"two {givens[cell]}s in {unit.name}", places)
        return None

    def _canonical_text(self) -> str:
        if not self.marks_are_names:
            return super()._canonical_text()
        images = (self._turned(turn).values() for turn in self.turns)
        return min(repr([renamed_in_order("".join(clues)), *rest]) for clues, *rest in images)


@lru_cache(maxsize=8)
def _checks_of(units: Units) -> list[Check]:
    return [all_different(unit.cells, unit.name) for unit in units]


def letters_rule(puzzle: Latin) -> str | None:
    return LETTERS if puzzle.width > 9 else None


def renamed_in_order(cells: str) -> str:
    codes = cells.encode()
    order = bytes(dict.fromkeys(codes.translate(None, BLANK.encode())))
    return codes.translate(bytes.maketrans(order, DIGITS[: len(order)].encode())).decode()
