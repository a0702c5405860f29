"""The formats, and what each can hold. It imports nothing heavy, so any command may ask it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from betsukai.errors import check_choice
from betsukai.formats.folders import EXPORTS
from betsukai.formats.writers.ipuz import ipuz_lacks
from betsukai.formats.writers.links import tatham_lacks, url_lacks
from betsukai.formats.writers.setters import RULES, setters_lack
from betsukai.genres import GENRES, declared
from betsukai.model.english import with_article
from betsukai.model.puzzle import Puzzle


class Format(NamedTuple):
    """`lacks` gives what a puzzle has that the format can't hold."""

    summary: str
    genres: tuple[str, ...] = tuple(GENRES)
    lacks: Callable[[Any], str | None] = lambda puzzle: None
    has_credits: bool = True


def _not_nine(puzzle: Puzzle) -> str | None:
    return None if puzzle.width == 9 else "a size other than 9x9"


def _colours(puzzle: Puzzle) -> str | None:
    return "colours, as its ink is black alone" if puzzle.colours else None


FORMATS = {
    "pdf": Format("a book to print, with rules and answers"),
    "html": Format("one page on which to play the puzzles offline"),
    "worksheet": Format("sheets to hand out, with a line for the name, and then the answers"),
    "figure": Format(
        "each puzzle and its answer at an exact width, as PDF and SVG", lacks=_colours
    ),
    "svg": Format("a drawing of each puzzle, and one of its answer"),
    "png": Format("the same, as pixels"),
    "jsonl": Format("a JSON record a line"),
    "csv": Format("a puzzle a row"),
    "dataset": Format("questions and answers for a language model"),
    "txt": Format("a puzzle.txt a puzzle"),
    "url": Format("a puzz.link URL a line", lacks=url_lacks, has_credits=False),
    "tatham": Format(
        "an id for one of Tatham's games a line",
        lacks=tatham_lacks,
        has_credits=False,
    ),
    "fpuzzles": Format("an f-puzzles link a line", tuple(RULES), setters_lack),
    "sudokupad": Format("a SudokuPad link a line", tuple(RULES), setters_lack),
    "non": Format("a .non file a nonogram", ("nonogram",)),
    "xml": Format("webpbn's XML, of nonograms", ("nonogram",)),
    "ipuz": Format("an .ipuz file a Sudoku", ("sudoku",), ipuz_lacks),
    "sdm": Format("a 9x9 Sudoku a line", ("sudoku",), _not_nine, has_credits=False),
}


def default_name(format: str) -> str:
    """The name of a format's file or folder inside a set's folder."""
    check_choice("the format", format, list(FORMATS))
    return EXPORTS[format]


def problem_with(format: str, genre: str) -> str | None:
    """Why puzzles of this genre can't be exported in this format; None if they can."""
    if format not in FORMATS:
        return f"the format must be one of {', '.join(FORMATS)}, not {format!r:.40}"
    if genre not in (genres := FORMATS[format].genres):
        return (
            f"the {format} format can't hold {with_article(genre)}, only a {' or a '.join(genres)}"
        )
    links = {"url": declared(genre).url, "tatham": declared(genre).game_id}
    return (
        None if links.get(format, True) else f"the {format} format can't hold {with_article(genre)}"
    )


def problem_holding(format: str, puzzle: Puzzle) -> str | None:
    """As `problem_with`, for a puzzle whose size, boxes and colours are known."""
    if problem := problem_with(format, puzzle.genre):
        return problem
    lacked = FORMATS[format].lacks(puzzle)
    return lacked and f"the {format} format can't hold {with_article(puzzle.genre)} with {lacked}"
