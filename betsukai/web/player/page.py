"""One self-contained page: its template, styles and scripts, with the puzzles as data."""

import base64
import hashlib
import logging
import re
import zlib
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from posixpath import normpath
from string import Template
from typing import NamedTuple

from betsukai.checker.explaining import explain
from betsukai.errors import TimeLimitError
from betsukai.formats.record import json_line
from betsukai.formats.writers.text import one_line
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.record import Record
from betsukai.model.steps import Step
from betsukai.rendering.design import Design
from betsukai.web.player.data import board_of, play_data
from betsukai.words.language import Language
from betsukai.words.wording import (
    LEVELS,
    MARKED_IN_HTML,
    VERDICTS,
    Chapter,
    brief_of,
    by_level,
    credit_of,
    default_title,
    genres_in,
    heading_of,
    level_of,
    puzzles_of,
    rules_for,
    summary_of,
    title_of,
)

_log = logging.getLogger("betsukai")

_IMPORT = re.compile(r'^import [^;]* from "([\w./]+)";\n', re.MULTILINE)
# Their progress is kept under their clues alone. For any other, the genre is part of the key.
_KEYED_BY_CLUES = ("slitherlink", "nonogram", "sudoku")


class Shell(NamedTuple):
    """What a kind of page puts round the player: its first script, its head, and styles."""

    script: str
    head: str
    styles: Sequence[str] = ()


_ALONE = Shell(
    "player/scripts/app.js",
    """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">""",
)


def page_of(given: Iterable[Record], design: Design) -> str:
    """A section a level."""
    # Explaining is the slow part, so it is done as the records arrive, while progress shows.
    explained = [(record, packed_of(record, design)) for record in given]
    language = design.words
    sections = [
        Chapter(language.say(level.title()), records, language.say(LEVELS[level]))
        for level, records in by_level(record for record, _ in explained).items()
    ]
    return _page(sections, {record.puzzle: packed for record, packed in explained}, design)


def page_in_chapters(chapters: Sequence[Chapter], design: Design) -> str:
    """The puzzles have the numbers that they have in the book."""
    data = {
        record.puzzle: packed_of(record, design)
        for chapter in chapters
        for record in chapter.records
    }
    sections = [c._replace(introduction=summary_of(c.records, design.words)) for c in chapters]
    return _page(sections, data, design)


def _page(sections: Sequence[Chapter], data: dict[Puzzle, str], design: Design) -> str:
    language = design.words
    records = [record for section in sections for record in section.records]
    book = {
        "sections": [[each.title, each.introduction, len(each.records)] for each in sections],
        "rules": {g: rules_for(puzzles_of(g, records), language) for g in genres_in(records)},
        "puzzles": [fields_of(r, language) | {"packed": data[r.puzzle]} for r in records],
    }
    title = one_line(design.title or "") or default_title(records, language)
    byline = [one_line(design.author or ""), summary_of(records, language)]
    return document_of(_ALONE, title, byline, book, language)


def document_of(
    shell: Shell, title: str, byline: Sequence[str], book: Fields, language: Language
) -> str:
    """`book` is the data that its scripts read."""
    template = MARKED_IN_HTML.sub(
        lambda found: escape(language.say(found[1])).replace("$", "$$"),
        text_of("player/page.html"),
    )
    book = book | {"translations": _translations(language)}
    return Template(template).substitute(
        language=escape(language.code),
        head=shell.head,
        title=escape(title),
        byline=escape(" · ".join(filter(None, byline))),
        style="".join(map(text_of, ["player/page.css", "player/board.css", *shell.styles])),
        book=json_line(book).replace("<", "\\u003c"),  # so that no title can end the script
        script="\n".join(_scripts(shell.script, {}).values()),
    )


def _translations(language: Language) -> dict[str, str]:
    if not language.forms:
        return {}
    from betsukai.words.gathering import page_messages, script_phrases

    texts = [text for text, *_ in page_messages()]
    return {text: language.say(text) for text in texts + script_phrases() * language.has_steps}


def text_of(path: str) -> str:
    """A file of one of the web's rooms."""
    return files("betsukai.web").joinpath(*path.split("/")).read_text(encoding="utf-8")


def _scripts(path: str, done: dict[str, str]) -> dict[str, str]:
    """A module after those that it imports. In the page they share one scope."""
    if path not in done:
        source = text_of(path)
        for needed in _IMPORT.findall(source):
            _scripts(normpath(f"{path}/../{needed}"), done)
        done[path] = re.sub("(?m)^export ", "", _IMPORT.sub("", source))
    return done


def fields_of(record: Record, language: Language) -> Fields:
    puzzle, fields = record.puzzle, record.puzzle.fields()
    clues: Fields = {"clues": fields["clues"]} | fields
    clues |= {} if puzzle.genre in _KEYED_BY_CLUES else {"genre": puzzle.genre}
    flaw = "" if record.verdict == "unique" else f" · {language.say(VERDICTS[record.verdict])}"
    return {
        # Progress is kept under this. The id would not do, as a mirror image shares it.
        "key": hashlib.sha256(json_line(clues).encode()).hexdigest()[:16],
        "genre": puzzle.genre,
        "board": board_of(puzzle),
        "level": language.say(level_of(record).title()),
        "heading": heading_of(puzzle, language) + flaw,
        "title": title_of(puzzle, language),
        "brief": brief_of(puzzle, language),
        "credit": credit_of(puzzle, language),
    }


def packed_of(record: Record, design: Design) -> str:
    """It is tens of kilobytes, so it is deflated. The page unpacks a puzzle when it is opened."""
    steps: Sequence[Step] = ()
    is_reworded = design.words.has_steps or record.puzzle.colours
    stored = None if is_reworded else record.steps  # a file has only their English
    if record.verdict == "unique":
        try:
            steps = stored or explain(record.puzzle, time_limit=design.time_limit)
        except TimeLimitError:
            _log.warning(
                f"warning: {record.puzzle.genre} {record.puzzle.id} took too long to explain, "
                "so its harder hints give no reasons"
            )
    data = json_line(play_data(record, steps, design.words))
    return base64.b64encode(zlib.compress(data.encode())).decode()
