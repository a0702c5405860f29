"""CSV and TSV with a header, and a puzzle in each row."""

import csv
import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import MOST_TEXT, Line, lines_of
from betsukai.formats.readers.documents import entry_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, credited, fault
from betsukai.formats.readers.grids import rows_entry
from betsukai.formats.readers.leftovers import weighed
from betsukai.formats.readers.lines import square_entry, whole_puzzle
from betsukai.formats.readers.sheet import SIZE
from betsukai.formats.readers.sheet_entry import answered
from betsukai.formats.record import CREDITS, parse_json
from betsukai.genres.names import genre_named
from betsukai.model.english import tidy
from betsukai.model.rows import split_rows

_PUZZLE = re.compile(
    r"(sudoku )?(puzzle|quiz|quizze|clue|grid|question|problem|given|board)s?|sudoku|url|link"
)
_ABOUT_PUZZLES = re.compile("(?i)puzz|quiz|clue|grid|ques|prob|giv|board|sudo|url|link")
_ANSWER = re.compile(r"(solution|answer)s?")
_ALIASES = {"license": "licence", "name": "title"}
_DELIMITERS = ",;\t|"


def recognises(head: Sequence[str]) -> bool:
    return any(_header(text) for text in [text for text in head if text][:6])


def read(lines: Iterator[Line], context: Context) -> Entries:
    header = next(filter(None, (_header(line.text) for line in lines)), None)
    if header is None:
        raise InputError("no header names a column of puzzles, such as `puzzle` or `url`")
    delimiter = header[0]
    for line in lines:
        is_comment = line.text.startswith(("#", "//", "```")) and delimiter not in line.text
        if is_comment or not line.text.strip(_DELIMITERS + ' "'):
            continue
        text = line.raw
        while text.count('"') % 2 and re.search(rf'(^|[{delimiter}]) *"', text):
            if len(text) > MOST_TEXT // 16 or (more := next(lines, None)) is None:
                raise fault(line.number, "a quotation mark is never closed")
            text += "\n" + more.raw
        if _header(text) != header:  # files that were joined repeat it
            yield attempt(line.number, _entry, text, line.number, header, context)


def _header(text: str) -> tuple[str, list[str]] | None:
    if len(text) > 2000 or not _ABOUT_PUZZLES.search(text):
        return None
    delimiter = max(_DELIMITERS, key=text.count)
    names = [re.sub(r"[\s_]+", " ", name.strip(' "').lower()) for name in text.split(delimiter)]
    is_data = any(len(name) > 40 or re.search("[0-9.]{9}|^[0-9]+$", name) for name in names)
    if sum(map(bool, names)) < 2 or is_data or not any(map(_PUZZLE.fullmatch, names)):
        return None
    return delimiter, [_ALIASES.get(name, name) for name in names]


def _fields(text: str, delimiter: str) -> list[str]:
    if '"' not in text:
        return text.split(delimiter)
    limit = csv.field_size_limit(MOST_TEXT)
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"not valid CSV: {error}") from None
    finally:
        csv.field_size_limit(limit)


def _entry(text: str, number: int, header: tuple[str, list[str]], context: Context) -> Entry:
    fields = zip(header[1], _fields(text, header[0]), strict=False)
    row = {name: field.strip() for name, field in fields if field.strip()}
    genre = genre_named(row["genre"]) if "genre" in row else context.genre
    box = SIZE.fullmatch(row.get("box", ""))
    texts = {name: _as_typed(field) for name, field in row.items()}
    entry = credited(_puzzle(row, genre, context), texts, box and [*map(int, box.groups())])
    unread = {name: row[name] for name in row if not _PUZZLE.fullmatch(name) and name != "fields"}
    unread.pop("title" if "verdict" in row else "", None)  # ours may have any title
    entry = weighed(entry._replace(record=None), unread)
    written = next((field for name, field in row.items() if _ANSWER.fullmatch(name)), None)
    if written is None:
        return entry
    if len(written) == entry.puzzle.width**2 and written.isdigit() and "0" not in written:
        return entry._replace(answer=split_rows(written, entry.puzzle.width))
    return answered(entry, list(lines_of(_as_typed(written))), context, number)


def _puzzle(row: dict[str, str], genre: str | None, context: Context) -> Entry:
    """The puzzle in a column that is named for one, or else in any that holds one."""
    named = sorted(filter(_PUZZLE.fullmatch, row), key=lambda name: name not in ("url", "link"))
    others = [name for name in row if name not in CREDITS and not _ANSWER.fullmatch(name)]
    texts = {name: tidy(_as_typed(row[name])) for name in named + others}
    for name, text in texts.items():
        if name in named and text.startswith(("{", "[")):
            palette = parse_json(row["palette"]) if "palette" in row else None
            fields = {"genre": genre, "clues": parse_json(text), "palette": palette}
            more = parse_json(row.get("fields", "{}"))
            return entry_in(fields | (more if isinstance(more, dict) else {}), context)
        if "\n" not in text and (entry := whole_puzzle(text, genre)):
            return entry
    if not named:
        raise InputError("this row has no puzzle")
    text = max((texts[name] for name in named), key=len)
    if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", text, re.IGNORECASE):
        raise InputError("a spreadsheet has rounded this puzzle as a number: store it as text")
    rows = re.split(r"[/\n]", text)
    return rows_entry(rows, genre) if rows[1:] else square_entry(text, genre)


def _as_typed(field: str) -> str:
    """Without what keeps a spreadsheet from taking text for a number or a formula."""
    if field.startswith('="') and field.endswith('"'):
        return field[2:-1]
    return field[1:] if re.match(r"'[-=+@0-9.]", field) else field
