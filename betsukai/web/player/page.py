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

_IMPORT = re.compile(r'^import [^;]* from "\./(\w+)\.js";\n', re.MULTILINE)
# Their progress is kept under their clues alone. For any other, the genre is part of the key.
_KEYED_BY_CLUES = ("slitherlink", "nonogram", "sudoku")


def page_of(given: Iterable[Record], design: Design) -> str:
    """A section a level."""
    # Explaining is the slow part, so it is done as the records arrive, while progress shows.
    explained = [(record, _packed(record, design)) for record in given]
    language = design.words
    sections = [
        Chapter(language.say(level.title()), records, language.say(LEVELS[level]))
        for level, records in by_level(record for record, _ in explained).items()
    ]
    return _page(sections, {record.puzzle: packed for record, packed in explained}, design)


def page_in_chapters(chapters: Sequence[Chapter], design: Design) -> str:
    """The puzzles have the numbers that they have in the book."""
    data = {
        record.puzzle: _packed(record, design) for chapter in chapters for record in chapter.records
    }
    sections = [c._replace(introduction=summary_of(c.records, design.words)) for c in chapters]
    return _page(sections, data, design)


def _page(sections: Sequence[Chapter], data: dict[Puzzle, str], design: Design) -> str:
    language = design.words
    records = [record for section in sections for record in section.records]
    book = {
        "sections": [[each.title, each.introduction, len(each.records)] for each in sections],
        "rules": {g: rules_for(puzzles_of(g, records), language) for g in genres_in(records)},
        "puzzles": [_fields(r, language) | {"packed": data[r.puzzle]} for r in records],
        "translations": _translations(language),
    }
    template = MARKED_IN_HTML.sub(
        lambda found: escape(language.say(found[1])).replace("$", "$$"), _text_of("page.html")
    )
    byline = [one_line(design.author or ""), summary_of(records, language)]
    return Template(template).substitute(
        language=escape(language.code),
        title=escape(one_line(design.title or "") or default_title(records, language)),
        byline=escape(" · ".join(filter(None, byline))),
        style=_text_of("page.css") + _text_of("board.css"),
        book=json_line(book).replace("<", "\\u003c"),  # so that no title can end the script
        script="\n".join(_scripts("app", {}).values()),
    )


def _translations(language: Language) -> dict[str, str]:
    if not language.forms:
        return {}
    from betsukai.words.gathering import page_messages, script_phrases

    texts = [text for text, *_ in page_messages()]
    return {text: language.say(text) for text in texts + script_phrases() * language.has_steps}


def _text_of(name: str) -> str:
    return (files("betsukai.web.player") / name).read_text(encoding="utf-8")


def _scripts(name: str, done: dict[str, str]) -> dict[str, str]:
    """A module after those that it imports. In the page they share one scope."""
    if name not in done:
        source = _text_of(f"scripts/{name}.js")
        for needed in _IMPORT.findall(source):
            _scripts(needed, done)
        done[name] = re.sub("(?m)^export ", "", _IMPORT.sub("", source))
    return done


def _fields(record: Record, language: Language) -> Fields:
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
        "credit": credit_of(puzzle, language),
    }


def _packed(record: Record, design: Design) -> str:
    """It is tens of kilobytes, so it is deflated. The page unpacks a puzzle when it is opened."""
    steps: Sequence[Step] = ()
    catalogue = design.words.catalogue if design.words.has_steps else {}
    stored = None if catalogue else record.steps  # a file has only their English
    if record.verdict == "unique":
        try:
            steps = stored or explain(record.puzzle, time_limit=design.time_limit)
        except TimeLimitError:
            _log.warning(
                f"warning: {record.puzzle.genre} {record.puzzle.id} took too long to explain, "
                "so its harder hints give no reasons"
            )
    data = json_line(play_data(record, steps, catalogue))
    return base64.b64encode(zlib.compress(data.encode())).decode()
