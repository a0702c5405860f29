"""The clues round a grid. Any kind that has some gets them drawn."""

from typing import NamedTuple

from betsukai.drawing.figure import Shape
from betsukai.drawing.strokes import numerals
from betsukai.model.clues.outside import MARGINS, SIGHTS
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid


class Depths(NamedTuple):
    """Of the margins, in cells."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


def margins_of(puzzle: Puzzle) -> Depths:
    sites = (place for kind in puzzle.field_kinds.values() for place in kind.sites((1, 1)))
    return Depths(**{MARGINS[place.kind]: 1 for place in sites if place.kind in MARGINS})


def tokens_of(puzzle: Puzzle) -> dict[Place, str]:
    """What the kinds of clue write anywhere but in cells."""
    return {at: t for kind, value in puzzle.field_clues() for at, t in kind.tokens(value).items()}


def margin_numbers(puzzle: Puzzle, marks: Grid | None, cell: float) -> list[Shape]:
    texts = [
        (x + 0.5 - right, y + 0.5 - down, token)
        for (kind, y, x), token in tokens_of(puzzle).items()
        if kind in MARGINS
        for down, right in [SIGHTS[MARGINS[kind]]]
    ]
    return [numerals(texts, cell, "bold", usual=0.58)] if texts else []
