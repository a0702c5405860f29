"""Each format's writer. One that needs a heavy library imports it when it is called."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import cast

from betsukai.formats.record import to_json
from betsukai.formats.writers.csv import to_csv
from betsukai.formats.writers.ipuz import to_ipuz
from betsukai.formats.writers.links import to_tatham, to_url
from betsukai.formats.writers.setters import to_f_puzzles, to_sudokupad
from betsukai.formats.writers.text import to_non, to_sdm, to_text
from betsukai.formats.writers.xml import to_xml
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.record import Record
from betsukai.rendering.design import Design, Edition
from betsukai.rendering.images import images_of
from betsukai.words.wording import Chapter, level_of

Records = Iterable[Record]


def _book(records: Records, design: Design) -> Iterator[bytes]:
    from betsukai.printing.book.book import book_of
    from betsukai.printing.teaching.lessons import teacher_for

    yield book_of(records, design, teacher_for(design))


def _worksheet(records: Records, design: Design) -> Iterator[bytes]:
    from betsukai.printing.sheets.worksheet import worksheet_of

    yield worksheet_of(records, design)


def figures(records: Records, design: Design, stem: str | None) -> Iterator[tuple[str, bytes]]:
    """Their names give the level, unless there is one puzzle and the user gave its `stem`."""
    from betsukai.printing.sheets.figure import Press

    press = Press(design)
    for number, record in enumerate(records, 1):
        name = stem or f"{number:04}-{record.puzzle.genre}-{level_of(record)}"
        yield from ((name + part, data) for part, data in press.files_of(record).items())


def _player(records: Records, design: Design) -> Iterator[bytes]:
    from betsukai.web.player.page import page_of

    yield page_of(records, design).encode()


def _book_by_size(records: Records, design: Design) -> Iterator[bytes]:
    from betsukai.printing.book.book import book_in_chapters
    from betsukai.printing.book.frame import Frame
    from betsukai.printing.teaching.lessons import teacher_for

    Frame(design, Edition())  # a wrong font or title shows before the puzzles are checked
    yield book_in_chapters([*_by_size(records)], design, Edition(), teacher_for(design)).pdf


def _player_by_size(records: Records, design: Design) -> Iterator[bytes]:
    from betsukai.web.player.page import page_in_chapters

    yield page_in_chapters([*_by_size(records)], design).encode()


def _by_size(records: Records) -> Iterator[Chapter]:
    explained = set[str]()
    for title, group in groupby(records, lambda r: f"{r.puzzle.width}×{r.puzzle.height}"):
        chapter = list(group)
        genres = {record.puzzle.genre for record in chapter}
        yield Chapter(title, chapter, explains=not genres <= explained)
        explained |= genres


def _lines(lines: Iterable[str]) -> Iterator[bytes]:
    return (f"{line}\n".encode() for line in lines)


def _ipuz(record: Record) -> dict[str, bytes]:
    difficulty = record.grade.difficulty if record.grade else None
    return {"": to_ipuz(cast(Sudoku, record.puzzle), record.solution, difficulty).encode()}


# The casts hold because `names.problem_holding` has passed every puzzle.
ALL_IN_ONE: dict[str, Callable[[Records, Design], Iterable[bytes]]] = {
    "pdf": _book,
    "worksheet": _worksheet,
    "html": _player,
    "jsonl": lambda records, _: _lines(map(to_json, records)),
    "csv": lambda records, _: _lines(to_csv(records)),
    "url": lambda records, _: _lines(to_url(r.puzzle) for r in records),
    "tatham": lambda records, _: _lines(to_tatham(r.puzzle) for r in records),
    "fpuzzles": lambda records, _: _lines(to_f_puzzles(r.puzzle, r.solution) for r in records),
    "sudokupad": lambda records, _: _lines(to_sudokupad(r.puzzle, r.solution) for r in records),
    "xml": lambda records, _: _lines(
        to_xml((cast(Nonogram, r.puzzle), r.solution) for r in records)
    ),
    "sdm": lambda records, _: _lines(to_sdm(cast(Sudoku, r.puzzle)) for r in records),
}

# A section a level would break up a ramp.
ALL_IN_A_RAMP = ALL_IN_ONE | {"pdf": _book_by_size, "html": _player_by_size}

# These give a puzzle's files, by what each adds to its name.
ONE_EACH: dict[str, Callable[[Record, Design], dict[str, bytes]]] = {
    "svg": lambda record, _: images_of(record, ".svg"),
    "png": lambda record, design: images_of(record, ".png", design.dpi),
    "txt": lambda record, _: {"": to_text(record.puzzle).encode()},
    "non": lambda record, _: {"": to_non(cast(Nonogram, record.puzzle), record.solution).encode()},
    "ipuz": lambda record, _: _ipuz(record),
}
