"""The two files: tasks as the export writes them, and replies as JSON or CSV."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import chain, dropwhile
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.formats.decode import MOST_TEXT, Line, Source, lines_in, name_of, opened, whole
from betsukai.formats.record import parse_json
from betsukai.model.english import listed, tidy
from betsukai.model.puzzle import Fields
from betsukai.training.chats import unwrapped

KEYS = ("index", "source_index", "id", "custom_id", "question")
REPLY_FIELDS = (
    "reply", "response", "completion", "output", "prediction", "model_answer", "generated_text",
    "messages", "choices",
)  # fmt: skip
_FENCE = "```"


class Row(NamedTuple):
    """`value` is an InputError where it can't be read."""

    place: str
    value: Any


def rows_in(source: Source) -> Iterator[Row]:
    try:
        with opened(source) as stream:
            lines = dropwhile(_is_idle, lines_in(stream))
            if first := next(lines, None):
                text, rest = first.text.strip(), chain([first], lines)
                is_json = text.startswith(("{", "[")) or _is_json_text(text)
                yield from _json_rows(first, lines) if is_json else _table_rows(rest)
    except InputError as error:
        raise InputError(f"{name_of(source)}: {error}") from None


def keys_of(value: Any) -> Fields:
    """What a row says of which task it answers. A task's own metadata will do."""
    if not isinstance(value, dict):
        return {}
    metadata = value.get("metadata")
    fields = (metadata if isinstance(metadata, dict) else {}) | value
    keys = {name: fields[name] for name in KEYS if fields.get(name) not in (None, "")}
    if "custom_id" in keys:
        keys["id"] = keys.pop("custom_id")
    return keys


def reply_of(value: Any, field: str | None) -> Any:
    """`answer` is taken only where there is nothing else, as it may be the task's own."""
    if not isinstance(value, dict):
        return value
    wanted = {field, _column(field)} if field else REPLY_FIELDS
    names = [name for name in wanted if name in value]
    if not field and "reply" in names:
        names = ["reply"]
    elif not field and value.keys() - {*KEYS[:-1]} == {"answer"}:
        names = ["answer"]
    if not names:
        raise InputError(
            f"it has no {field or 'reply'!r:.30}; --field names the one with the reply"
        )
    if len(names) > 1:
        raise InputError(f"it has both {listed(map(repr, names))}; --field says which is the reply")
    return unwrapped(value[names[0]])


def _is_idle(line: Line) -> bool:
    return not line.text.strip(" \t,;") or line.text.lstrip().startswith(("#", "//", _FENCE))


def _is_json_text(text: str) -> bool:
    return bool(re.fullmatch(r'"(?:[^"\\]|\\.)*+"|null', text))


def _json_rows(first: Line, rest: Iterator[Line]) -> Iterator[Row]:
    """A value a line; or one list of them, or values that are spread over lines."""
    text = first.text.strip()
    if text.startswith("[") or not re.search(r'[\w"]', text):
        yield from _spread_rows(whole(chain([first], rest)))
        return
    for line in chain([first], rest):
        if not _is_idle(line):
            try:
                yield Row(f"line {line.number}", parse_json(line.raw.strip().removesuffix(",")))
            except InputError as error:
                yield Row(f"line {line.number}", error)


def _spread_rows(lines: list[Line]) -> Iterator[Row]:
    text = "\n".join(line.raw.removeprefix(_FENCE) for line in lines)
    position, values = 0, []
    while found := re.compile(r"[^\s,]").search(text, position):
        try:
            value, position = json.JSONDecoder().raw_decode(text, found.start())
        except json.JSONDecodeError as error:
            number = lines[0].number + error.lineno - 1
            raise InputError(f"line {number}: not valid JSON: {error.msg}") from None
        except (RecursionError, ValueError):
            raise InputError("not valid JSON: it is nested too deeply") from None
        values.append(value)
    items = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    return (Row(f"item {number}", item) for number, item in enumerate(items, 1))


def _table_rows(lines: Iterator[Line]) -> Iterator[Row]:
    """The header is the first line that names a column of ours. A title may stand above it."""
    for line in lines:
        for delimiter in ",;\t|":
            header = [
                *map(_column, next(csv.reader([line.text[:10_000]], delimiter=delimiter), []))
            ]
            if {*KEYS, *REPLY_FIELDS}.intersection(header):
                yield from _rows_under(header, line.number, lines, delimiter)
                return
    raise InputError("it is not JSON, nor a table with a column such as id or reply")


def _rows_under(
    header: list[str], top: int, lines: Iterator[Line], delimiter: str
) -> Iterator[Row]:
    for name in {name for name in header if name and header.count(name) > 1}:
        raise InputError(f"line {top}: two columns are called {name!r:.30}")
    csv.field_size_limit(MOST_TEXT)
    texts = (f"{line.raw}\n" for line in lines)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = top + 1
    try:
        for cells in reader:
            if any(map(str.strip, cells[len(header) :])):
                fault = InputError("it has more cells than the header; put the reply in quotes")
                yield Row(f"line {number}", fault)
            elif any(map(str.strip, cells)) and cells != [_FENCE]:
                row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
                yield Row(f"line {number}", {name: cell for name, cell in row.items() if name})
            number = top + 1 + reader.line_num
    except csv.Error as error:
        raise InputError(f"line {number}: not valid CSV: {error}") from None


def _column(name: str) -> str:
    return re.sub(r"\s+", "_", tidy(name).strip().lower())
