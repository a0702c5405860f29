"""What the book, the page and the data set all say: rules, levels and credits."""

from collections.abc import Iterable, Sequence

from betsukai.formats.statistics import UNGRADED
from betsukai.formats.writers.text import one_line
from betsukai.genres import GENRES, declared
from betsukai.grid.words import counted
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.record import Record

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
    aim, details, extra = declared(puzzles[0].genre).rules
    return [aim, *details, *sorted({text for text in map(extra, puzzles) if text})]


def heading_of(puzzle: Puzzle) -> str:
    genre = declared(puzzle.genre)
    return f"{genre.name} {puzzle.width}×{puzzle.height}{genre.subtitle(puzzle)}"


def credit_of(puzzle: Puzzle) -> str:
    parts = (one_line(text or "") for text in (puzzle.author, puzzle.licence))
    return " · ".join(filter(None, parts))


def default_title(records: Sequence[Record]) -> str:
    genres = genres_in(records)
    return f"{declared(genres[0]).name} Puzzles" if len(genres) == 1 else "Pencil Puzzles"


def summary_of(records: Sequence[Record]) -> str:
    """Such as `20 puzzles, from easy to expert`."""
    present = set(map(level_of, records))
    levels = [level for level in DIFFICULTIES if level in present]
    if len(present) == len(levels) == 1:
        return counted(len(records), f"{levels[0]} puzzle")
    span = f", from {levels[0]} to {levels[-1]}" if len(levels) > 1 else ""
    return counted(len(records), "puzzle") + span
