"""One self-contained page: its template, styles and scripts, with the puzzles as data."""

import base64
import hashlib
import logging
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

from betsukai.checker.explaining import explain
from betsukai.drawing.figure import ink_on
from betsukai.errors import TimeLimitError
from betsukai.export.names import PLAYABLE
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

# They share one scope, in this order.
_SCRIPTS = ("board", *PLAYABLE, "game", "hints", "input", "app")


def page_of(given: Iterable[Record], title: str | None, author: str | None) -> str:
    # Explaining is the slow part, so it is done as the records arrive, while progress shows.
    explained = [(record, _packed_steps(record)) for record in given]
    steps = {record.puzzle: packed for record, packed in explained}
    records = in_sections(record for record, _ in explained)
    book = {
        "levels": LEVELS,
        "rules": {
            genre: rules_for([record.puzzle for record in records if record.puzzle.genre == genre])
            for genre in genres_in(records)
        },
        "puzzles": [_fields(record) | {"steps": steps[record.puzzle]} for record in records],
    }
    return Template(_text_of("page.html")).substitute(
        title=escape(one_line(title or "") or default_title(records)),
        byline=escape(" · ".join(filter(None, [one_line(author or ""), summary_of(records)]))),
        style=_text_of("page.css") + _text_of("board.css"),
        book=json_line(book).replace("<", "\\u003c"),  # so that no title can end the script
        script="\n".join(_text_of(f"{name}.js") for name in _SCRIPTS),
    )


def _text_of(name: str) -> str:
    return (files("betsukai.export.player") / name).read_text(encoding="utf-8")


def _fields(record: Record) -> Fields:
    puzzle, fields = record.puzzle, record.puzzle.fields()
    clues: Fields = {"clues": fields["clues"]} | fields
    is_unique = record.verdict == "unique"
    return clues | {
        # Progress is kept under this. The id would not do, as a mirror image shares it.
        "key": hashlib.sha256(json_line(clues).encode()).hexdigest()[:16],
        "genre": puzzle.genre,
        "width": puzzle.width,
        "height": puzzle.height,
        "inks": {letter: ink_on(rgb) for letter, rgb in fields.get("palette", {}).items()},
        "level": level_of(record),
        "heading": heading_of(puzzle) + ("" if is_unique else f" · {VERDICTS[record.verdict]}"),
        "title": one_line(puzzle.title or ""),
        "credit": credit_of(puzzle),
        "solution": record.solution if is_unique else None,
    }


def _packed_steps(record: Record) -> str:
    """A solve is tens of kilobytes, so it is deflated. The page unpacks it at the first hint."""
    steps: Sequence[Step] = ()
    if record.verdict == "unique":
        try:
            steps = record.steps or explain(record.puzzle)
        except TimeLimitError:
            _log.warning(
                f"warning: {record.puzzle.genre} {record.puzzle.id} took too long to explain, "
                "so its hints give no reasons"
            )
    text = json_line({"steps": [_step(step) for step in steps]})
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def _step(step: Step) -> list[Any]:
    return [step.text, step.rests_on, step.fixes, [link.text for link in step.chain]]
