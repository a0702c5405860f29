"""Typed text that names its genre, read from the genre's kinds of clue. Nothing is guessed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from betsukai.errors import InputError
from betsukai.formats.answers.layouts import answer_in
from betsukai.formats.decode import Line
from betsukai.formats.readers import typed
from betsukai.formats.readers.cells import BLANKS
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, credits_in, fault
from betsukai.formats.readers.leftovers import refuse_rules_in
from betsukai.formats.readers.lines import on_one_line
from betsukai.formats.readers.names import GUESSED, genre_in_title, genre_named, refuse_variant
from betsukai.formats.readers.sheet import SIZE
from betsukai.genres import declared
from betsukai.grid.field_clues import words_in
from betsukai.grid.rows import BLANK, UNKNOWN
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.puzzles.puzzle import Fields

_KEY = re.compile(r'\s*"?([^\W\d_][\w ]{0,24}?) *[:=](?!//)(.*)')
_COMMENT = re.compile(r"\s*(//|%|```|#\s*(?:[^\W\d_] )?[^\W\d_]{3})")
_RULE = re.compile(r"(?:={3,}|(?=.*-\+-)[-+=]+|\|(?: ?:?-{3,}:? ?\|)+)")
_WORDS = re.compile(r"[A-Z][a-z]{3}|[a-z]{3} [a-z]{3}|[^\x00-\u2fff]{2}")
_SENTENCE = re.compile("[a-z]{2} [a-z]{2}")
_ANSWER = ("solution", "answer")
_MOST_LINES = 2000


def genre_declared_in(head: Sequence[str]) -> str | None:
    """A genre that is never guessed, if a `genre:` line or a title at the top names one."""
    named = [genre for text in head if (genre := _genre_key(text))]
    titles = [text for text in head[:3] if not _KEY.match(text) or text.lower().startswith("title")]
    named = named or [
        genre for title in titles if "?" not in title and (genre := genre_in_title(title))
    ]
    return next((genre for genre in named if genre not in GUESSED), None)


def read(lines: Iterator[Line], context: Context) -> Entries:
    """A genre holds until another is named. Puzzles of the guessed genres are passed on."""
    genre, held, size = context.genre, list[Line](), 0
    for line in lines:
        is_first = not (genre or size)
        if named := _genre_key(line.text) or (is_first and genre_declared_in([line.text])):
            above = len(held)  # the keys or title just above belong with it
            while above and _is_heading(held[above - 1].text):
                above -= 1
            yield from _stretch(held[:above], context._replace(genre=genre))
            genre, held, size = named, held[above:], 0
        held.append(line)
        size += not _is_heading(line.text) and bool(line.text.strip())
    yield from _stretch(held, context._replace(genre=genre))


def _genre_key(text: str) -> str | None:
    if (key := _KEY.fullmatch(text)) and key[1].lower() == "genre":
        with suppress(InputError):
            return genre_named(key[2].strip(' \t",;'))
    return None


def _is_heading(text: str) -> bool:
    key = _KEY.fullmatch(text)
    return bool(key[2].strip() if key else _WORDS.search(text))


@dataclass
class _Sheet:
    """The grid is the section with no name."""

    line: int
    keys: dict[str, Line] = field(default_factory=dict)
    sections: dict[str, list[Line]] = field(default_factory=dict)


def _stretch(lines: list[Line], context: Context) -> Entries:
    if context.genre in (None, *GUESSED):
        yield from typed.read(iter(lines), context)
        return
    kind = declared(str(context.genre)).puzzle
    assert issubclass(kind, GridPuzzle)
    for sheet in _sheets(lines, kind):
        rows = sheet.sections.get("", [])
        links = [on_one_line(row, context.genre) for row in rows[:1]]
        if links and links[0] is not None:
            yield from typed.read(iter(rows), context)
        elif sheet.sections:
            yield attempt(sheet.line, _entry, sheet, kind, context)


def _sheets(lines: list[Line], kind: type[GridPuzzle]) -> Iterator[_Sheet]:
    """After a grid, a blank line, a title or a repeated key starts the next puzzle."""
    written = [line for line in lines if line.text.strip(" ") and not _COMMENT.match(line.text)]
    written = _without_rules(written)
    numbers = {line.number for line in lines if line.text.strip(" ")}
    is_double_spaced = not any(number + 1 in numbers for number in numbers)
    sheet, section = _Sheet(written[0].number if written else 1), ""
    for at, line in enumerate(written):
        key = _KEY.fullmatch(line.text)
        name, value = (key[1].lower(), key[2].strip(' \t",;')) if key else ("", "")
        is_own = name in (*kind.field_kinds, *_ANSWER) and name not in (
            *sheet.keys,
            *sheet.sections,
        )
        is_title = not key and bool(_WORDS.search(line.text)) and "/" not in line.text
        is_title = is_title and not (
            section == "regions" and line.number - 1 in numbers and not _SENTENCE.search(line.text)
        )
        follows_gap = line.number - 1 not in numbers and not is_double_spaced
        if follows_gap and _complete_a_square(sheet.sections.get(section, []), written, at):
            follows_gap = False
        is_drawn = section in _ANSWER and not key  # a drawing may have empty lines
        starts = is_title or name in sheet.keys or (follows_gap and not is_own and not is_drawn)
        if starts and sheet.sections.get(section):
            yield sheet
            sheet, section = _Sheet(line.number), ""
        if is_title:
            sheet.keys.setdefault("title", line._replace(raw=line.raw.strip(" ,;\t")))
        elif key and not value:
            section = "" if name in ("clues", "grid") else name
            sheet.sections[section] = []
        elif key:
            sheet.keys[name] = Line(
                line.number, value, re.split("[:=：]", line.raw, maxsplit=1)[-1].strip()
            )
        elif len(rows := sheet.sections.setdefault(section, [])) < _MOST_LINES:
            rows.append(line)
    yield sheet


def _without_rules(lines: list[Line]) -> list[Line]:
    """Without rules, or the empty header of a Markdown table. An answer may be drawn with them."""
    kept: list[Line] = []
    is_answer = False
    for line in lines:
        if key := _KEY.fullmatch(line.text):
            is_answer = key[1].lower() in _ANSWER
        if is_answer or not _RULE.fullmatch(line.text.strip()):
            kept.append(line)
        elif "|" in line.text and kept and not kept[-1].text.strip("| "):
            kept.pop()
    return kept


def _complete_a_square(rows: list[Line], lines: list[Line], start: int) -> bool:
    """Whether the lines from a gap to the next are just those that a grid lacks to be square."""
    width = len(words_in(rows[0].text)) if rows else 0
    if width <= len(rows) or width == 2 * len(rows):  # equal parts are two puzzles
        return False
    below = lines[start : start + width]
    piece = [
        line
        for step, line in enumerate(below)
        if line.number == below[0].number + step and not _KEY.fullmatch(line.text)
    ]
    return [len(words_in(line.text)) for line in piece] == [width] * (width - len(rows))


def _bare(rows: list[Line], *, is_sized: bool) -> list[Line]:
    """Without long rules, a list's brackets, or a separator that ends each row of a square."""
    widest = max((len(words_in(row.text)) for row in rows if row.text.strip("- ")), default=0)
    # A row of blanks with a cell too many must not vanish.
    rows = [row for row in rows if not widest or len(words_in(row.text)) < widest + 2]
    texts = [row.text.strip(" ") for row in rows]
    if all(text.startswith("[") for text in texts):
        texts = [re.sub(r"[\[\]']", "", text.removesuffix(",")) for text in texts]
    words = [words_in(text) for text in texts]
    has_spare = all(len(row) == len(rows) + 1 and not row[-1] for row in words)
    # Where blanks are empty fields, the last column may just have no clue.
    if has_spare and not is_sized and all(all(row[:-1]) for row in words):
        texts = [text[:-1] for text in texts]
    return [row._replace(text=text) for row, text in zip(rows, texts, strict=True)]


def _entry(sheet: _Sheet, kind: type[GridPuzzle], context: Context) -> Entry:
    keys, sections = dict(sheet.keys), dict(sheet.sections)
    answer = [line for name in _ANSWER for line in sections.pop(name, [])]
    answer += [keys.pop(name) for name in _ANSWER if name in keys]
    if (line := keys.pop("genre", None)) and genre_named(line.text) != kind.genre:
        raise fault(line.number, f"this is not a {kind.genre}")
    if "title" in keys and not line and genre_in_title(keys["title"].text) != kind.genre:
        refuse_variant(keys["title"].text)
    rows, size = sections.pop("", []), keys.pop("size", None)
    if len(rows) > 1 and SIZE.fullmatch(rows[0].text) and len(words_in(rows[1].text)) != 2:
        size, rows = rows[0], rows[1:]
    rows = _bare(rows, is_sized=bool(size))
    if "regions" in sections:
        sections["regions"] = _bare(sections["regions"], is_sized=False)
    if not kind.clue_kinds and "regions" not in sections:
        sections["regions"], rows = rows, []
    fields: Fields = {"clues": [_tokens(row, rows[0], kind) for row in rows] or None}
    for name, field_kind in kind.field_kinds.items():
        if lines := sections.pop(name, None) or [keys.pop(name) for _ in range(name in keys)]:
            fields[name] = field_kind.read([line.text for line in lines])
    for name, lines in sections.items():
        if lines:
            raise fault(lines[0].number - 1, f"a {kind.genre} has no {name!r:.30}")
    refuse_rules_in({name: line.text for name, line in keys.items() if name != "rules"})
    puzzle = kind.from_fields(fields, credits_in({name: line.raw for name, line in keys.items()}))
    sides = [int(side) for side in re.findall("[0-9]{1,9}", size.text)][:2] if size else []
    if size and set(sides) != {puzzle.width, puzzle.height}:
        found = f"{puzzle.width}x{puzzle.height}"
        raise fault(size.number, f"the size is given as {size.text:.20}, and the puzzle is {found}")
    try:
        return Entry(puzzle, answer_in(answer, puzzle) if answer else None)
    except InputError as error:
        context.notice(answer[0].number, f"the solution is not used: {error}")
    return Entry(puzzle)


def _tokens(row: Line, first: Line, kind: type[GridPuzzle]) -> list[str]:
    words, tokens = words_in(row.text), []
    if len(words) != (width := len(words_in(first.text))):
        raise fault(row.number, f"{len(words)} cells, and the first row has {width}")
    for column, word in enumerate(words, 1):
        token = next(filter(None, (clue.token_for(word) for clue in kind.clue_kinds)), None)
        is_blank = word != UNKNOWN and (word in ("", "+", "0", "-1") or word in [*BLANKS])
        if not (token or is_blank):
            raise fault(row.number, f"column {column}: {kind.no_clue(word)}")
        tokens.append(token or BLANK)
    return tokens
