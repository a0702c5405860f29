"""Puzzles, records and sets as a notebook shows them."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from itertools import islice

from betsukai.model.english import counted
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.rendering.images import to_svg
from betsukai.words.wording import VERDICTS, heading_of

_MOST_SHOWN, _SMALL = 6, 220


def puzzle_html(puzzle: Puzzle) -> str:
    return _figure(puzzle, heading_of(puzzle), to_svg(puzzle))


def record_html(record: Record) -> str:
    """The puzzle, and beside it what was found."""
    puzzle, found = record.puzzle, {"Solution": record.solution, "Another": record.another}
    answers = (_figure(puzzle, name, to_svg(puzzle, grid)) for name, grid in found.items() if grid)
    return _figure(puzzle, _caption(record), to_svg(puzzle)) + "".join(answers)


def set_html(records: Sequence[Record]) -> str:
    first = islice(records, _MOST_SHOWN)
    figures = (_figure(r.puzzle, _caption(r), to_svg(r.puzzle, size=_SMALL)) for r in first)
    part = f", of which these are the first {_MOST_SHOWN}" * (len(records) > _MOST_SHOWN)
    return f"<p>{counted(len(records), 'puzzle')}{part}</p>{''.join(figures)}"


def _caption(record: Record) -> str:
    grade = record.grade
    found = (
        f"{grade.difficulty}, score {grade.score}" if grade else VERDICTS[record.verdict].lower()
    )
    return f"{heading_of(record.puzzle)}: {found}"


def _figure(puzzle: Puzzle, caption: str, svg: str) -> str:
    """As an image, since a notebook may strip SVG from HTML."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    image = f'<img src="{source}" alt="{escape(heading_of(puzzle))}">'
    style = "display:inline-block;margin:4px;vertical-align:top"
    return f'<figure style="{style}">{image}<figcaption>{escape(caption)}</figcaption></figure>'
