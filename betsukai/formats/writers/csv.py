"""Writing records as a table for a spreadsheet: a header, then a puzzle a row."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO

from betsukai.formats.record import CREDITS, json_line, record_fields
from betsukai.formats.writers.links import to_url, url_lacks
from betsukai.formats.writers.text import credits_of
from betsukai.model.record import Record

_PLAIN = ("id", "genre", "width", "height", "verdict", "logic", "difficulty", "score")
_AS_JSON = ("clues", "palette", "solution")
COLUMNS = (*_PLAIN, *CREDITS, "url", "box", *_AS_JSON, "fields")


def to_csv(records: Iterable[Record]) -> Iterator[str]:
    """The rows, without their ends. `url` is empty for a puzzle that no URL can hold."""
    yield _row(COLUMNS)
    for record in records:
        puzzle, fields = record.puzzle, record_fields(record)
        cells = {name: fields[name] for name in _PLAIN}
        cells |= {name: _as_text(text) for name, text in credits_of(puzzle).items()}
        cells |= {name: json_line(fields[name]) for name in _AS_JSON if fields.get(name)}
        cells["url"] = None if url_lacks(puzzle) else to_url(puzzle)
        cells["box"] = "x".join(map(str, fields.get("box", ())))
        if others := {name: v for name, v in puzzle.fields().items() if name not in COLUMNS}:
            cells["fields"] = json_line(others)
        yield _row(cells.get(name) for name in COLUMNS)


def _as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def _row(cells: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line, lineterminator="").writerow(cells)
    return line.getvalue()
