"""One self-contained page: its template, styles and scripts, with the puzzles as data."""

import base64
import hashlib
import logging
import re
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template

from betsukai.checker.explaining import explain
from betsukai.errors import TimeLimitError
from betsukai.export.player.data import board_of, play_data
from betsukai.export.wording import (
    LEVELS,
    VERDICTS,
    credit_of,
    default_title,
    genres_in,
    heading_of,
    in_sections,
    level_of,
    rules_for,
    summary_of,
)
from betsukai.formats.record import json_line
from betsukai.formats.writers.text import one_line
from betsukai.puzzles.puzzle import Fields
from betsukai.puzzles.record import Record
from betsukai.puzzles.steps import Step

_log = logging.getLogger("betsukai")

_IMPORT = re.compile(r'^import [^;]* from "\./(\w+)\.js";\n', re.MULTILINE)
# Their progress is kept under their clues alone. For any other, the genre is part of the key.
_KEYED_BY_CLUES = ("slitherlink", "nonogram", "sudoku")


def page_of(given: Iterable[Record], title: str | None, author: str | None) -> str:
    # Explaining is the slow part, so it is done as the records arrive, while progress shows.
    explained = [(record, _packed(record)) for record in given]
    data = {record.puzzle: packed for record, packed in explained}
    records = in_sections(record for record, _ in explained)
    book = {
        "levels": LEVELS,
        "rules": {
            genre: rules_for([record.puzzle for record in records if record.puzzle.genre == genre])
            for genre in genres_in(records)
        },
        "puzzles": [_fields(record) | {"packed": data[record.puzzle]} for record in records],
    }
    return Template(_text_of("page.html")).substitute(
        title=escape(one_line(title or "") or default_title(records)),
        byline=escape(" · ".join(filter(None, [one_line(author or ""), summary_of(records)]))),
        style=_text_of("page.css") + _text_of("board.css"),
        book=json_line(book).replace("<", "\\u003c"),  # so that no title can end the script
        script="\n".join(_scripts("app", {}).values()),
    )


def _text_of(name: str) -> str:
    return (files("betsukai.export.player") / name).read_text(encoding="utf-8")


def _scripts(name: str, done: dict[str, str]) -> dict[str, str]:
    """A module after those that it imports. In the page they share one scope."""
    if name not in done:
        source = _text_of(f"scripts/{name}.js")
        for needed in _IMPORT.findall(source):
            _scripts(needed, done)
        done[name] = re.sub("(?m)^export ", "", _IMPORT.sub("", source))
    return done


def _fields(record: Record) -> Fields:
    puzzle, fields = record.puzzle, record.puzzle.fields()
    clues: Fields = {"clues": fields["clues"]} | fields
    clues |= {} if puzzle.genre in _KEYED_BY_CLUES else {"genre": puzzle.genre}
    is_unique = record.verdict == "unique"
    return {
        # Progress is kept under this. The id would not do, as a mirror image shares it.
        "key": hashlib.sha256(json_line(clues).encode()).hexdigest()[:16],
        "genre": puzzle.genre,
        "board": board_of(puzzle),
        "level": level_of(record),
        "heading": heading_of(puzzle) + ("" if is_unique else f" · {VERDICTS[record.verdict]}"),
        "title": one_line(puzzle.title or ""),
        "credit": credit_of(puzzle),
    }


def _packed(record: Record) -> str:
    """It is tens of kilobytes, so it is deflated. The page unpacks a puzzle when it is opened."""
    steps: Sequence[Step] = ()
    if record.verdict == "unique":
        try:
            steps = record.steps or explain(record.puzzle)
        except TimeLimitError:
            _log.warning(
                f"warning: {record.puzzle.genre} {record.puzzle.id} took too long to explain, "
                "so its harder hints give no reasons"
            )
    return base64.b64encode(zlib.compress(json_line(play_data(record, steps)).encode(), 9)).decode()
