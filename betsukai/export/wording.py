"""What the book, the page and the data set all say: rules, levels and credits."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from betsukai.formats.statistics import UNGRADED
from betsukai.formats.write_text import one_line
from betsukai.puzzles.genres import GENRES
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.record import Record


class Rules(NamedTuple):
    """The `extra` rule is told only where a puzzle `needs` it."""

    aim: str
    details: tuple[str, ...]
    extra: str = ""
    needs: Callable[[Any], bool] = lambda puzzle: False


RULES = {
    "slitherlink": Rules(
        "Join neighbouring dots to draw a single closed loop.",
        (
            "Lines run across or down, along the sides of the cells.",
            "A number says how many sides of its cell are on the loop. A cell with no number may "
            "have any.",
            "The loop never branches, crosses or touches itself.",
        ),
    ),
    "nonogram": Rules(
        "Paint cells to match the clues, and a picture appears.",
        (
            "The clue of a row or column gives the lengths of its blocks of painted cells, in "
            "order: left to right, or top to bottom.",
            "Between two blocks of one colour there is at least one empty cell.",
        ),
        "In colour, a block has the colour of its number. Blocks of different colours may touch.",
        lambda puzzle: bool(puzzle.palette),
    ),
    "sudoku": Rules(
        "Put every digit once in each row, column and box.",
        (
            "The digits run from 1 to the width of the grid.",
            "The digits that are given stay as they are.",
        ),
        "After 9 come A, B, C and so on.",
        lambda puzzle: puzzle.width > 9,
    ),
}

LEVELS = {
    "easy": "The basic rules always show a next move.",
    "medium": "Moves are harder to spot, and patterns help.",
    "hard": "At times, try a move and see that it soon fails.",
    "expert": "A wrong move can take a long while to fail.",
    "extreme": "Expect to make one trial inside another.",
    UNGRADED: "These puzzles have no grade.",
}

VERDICTS = {
    "unique": "One solution",
    "multiple": "Several solutions",
    "none": "No solution",
    "undecided": "Not proved unique",
}


def level_of(record: Record) -> str:
    return record.grade.difficulty if record.grade else UNGRADED


def in_sections(records: Iterable[Record]) -> list[Record]:
    """By level, then by genre, and otherwise in the order given."""
    levels, genres = list(LEVELS), list(GENRES)
    return sorted(records, key=lambda r: (levels.index(level_of(r)), genres.index(r.puzzle.genre)))


def genres_in(records: Iterable[Record]) -> list[str]:
    present = {record.puzzle.genre for record in records}
    return [genre for genre in GENRES if genre in present]


def rules_for(puzzles: Sequence[Puzzle]) -> list[str]:
    """The aim and then the details, for puzzles of one genre."""
    aim, details, extra, needs = RULES[puzzles[0].genre]
    return [aim, *details, extra] if any(map(needs, puzzles)) else [aim, *details]


def heading_of(puzzle: Puzzle) -> str:
    return f"{puzzle.genre.title()} {puzzle.width}×{puzzle.height}"


def credit_of(puzzle: Puzzle) -> str:
    parts = (one_line(text or "") for text in (puzzle.author, puzzle.licence))
    return " · ".join(filter(None, parts))


def default_title(records: Sequence[Record]) -> str:
    genres = genres_in(records)
    return f"{genres[0].title()} Puzzles" if len(genres) == 1 else "Pencil Puzzles"


def summary_of(records: Sequence[Record]) -> str:
    """Such as `20 puzzles, from easy to expert`."""
    present = set(map(level_of, records))
    levels = [level for level in DIFFICULTIES if level in present]
    if len(present) == len(levels) == 1:
        return counted(len(records), f"{levels[0]} puzzle")
    span = f", from {levels[0]} to {levels[-1]}" if len(levels) > 1 else ""
    return counted(len(records), "puzzle") + span


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
