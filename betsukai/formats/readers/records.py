"""JSON as a stream of values: one a line, spread over lines, or the items of one long list."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from betsukai.errors import InputError
from betsukai.formats.decode import MOST_TEXT, Line
from betsukai.formats.readers.documents import entries_in
from betsukai.formats.readers.entry import Context, Entries, fault
from betsukai.formats.record import parse_json

_START = re.compile(r'\{\s*("|\}|$)|\[\s*([\["{\]]|$)|ipuz\s*\(')
_BETWEEN = re.compile(r"[\s,;]*(?:ipuz\s*\(|\)[\s;]*)?\s*")
_LIST_OF_PUZZLES = re.compile(r'\[(?=\s*(\{|"[^"]{26}|"[^"]*[:/]))')
_BARE_ROWS = re.compile(r'\s*\["[^"]{0,5}"[^\]]*\],')  # with no list round them
_DECODER = json.JSONDecoder()
_READ_AHEAD = 1 << 16
# No puzzle needs more than 130,000 lists, and each costs thirty times its two characters.
_MOST_BRACKETS = 500_000


def recognises(head: Sequence[str]) -> bool:
    # A brace alone on its line opens an array in C as well.
    return bool(_START.match("".join(islice((text for text in head if not _is_idle(text)), 2))))


def read(lines: Iterator[Line], context: Context) -> Entries:
    written: Iterator[Line] = (line for line in lines if not _is_idle(line.text.strip()))
    head = list(islice(written, 2))
    if head and _BARE_ROWS.match(head[0].text):
        written = chain(written, [head[-1]._replace(text="]", raw="]")])
        head[0] = head[0]._replace(raw=f"[{head[0].raw}")
    is_one_a_line = all(line.text.lstrip().startswith("{") for line in head) and (
        len(head) == 2 or any(line.text.rstrip().endswith("}") for line in head)
    )
    values = (_line_by_line if is_one_a_line else _streamed)(chain(head, written))
    for number, value in values:
        if isinstance(value, InputError):
            yield value
        else:
            yield from entries_in(value, number, context)


def _is_idle(text: str) -> bool:
    return not text or text.startswith(("#", "//", "```"))


def _line_by_line(lines: Iterator[Line]) -> Iterator[tuple[int, Any]]:
    for line in lines:
        try:
            _check_brackets(line.raw)
            yield line.number, parse_json(line.raw.rstrip().removesuffix(","))
        except InputError as error:
            yield line.number, fault(line.number, str(error))


def _check_brackets(text: str, start: int = 0) -> None:
    if len(text) - start > _MOST_BRACKETS < text.count("[", start) + text.count("{", start):
        raise InputError("this JSON value is past the size limit")


def _streamed(lines: Iterator[Line]) -> Iterator[tuple[int, Any]]:
    """Holds only a window of the text. `numbers` has the number of each line in the window."""
    text, position, passed = "", 0, 0
    numbers: list[int] = []
    in_list = False
    wanted = _READ_AHEAD

    def read_more() -> bool:
        nonlocal text, position, passed
        more, size = [], 0
        for line in lines:
            more.append(line)
            if (size := size + len(line.raw) + 1) >= wanted:
                break
        text, position = text[position:] + "".join(f"{line.raw}\n" for line in more), 0
        numbers[:] = numbers[passed:] + [line.number for line in more]
        passed = 0
        return bool(more)

    def advance(to: int) -> None:
        nonlocal position, passed
        position, passed = to, passed + text.count("\n", position, to)

    while position < len(text) or read_more():
        if len(text) - position < 200:
            read_more()
        between = _BETWEEN.match(text, position)
        if between and between.end() > position:
            advance(between.end())
        elif text[position] == "]" if in_list else _LIST_OF_PUZZLES.match(text, position):
            in_list = not in_list
            advance(position + 1)
        else:
            try:
                if not in_list:
                    _check_brackets(text, position)
                value, end = _DECODER.raw_decode(text, position)
            except json.JSONDecodeError as error:
                is_cut_short = not text[error.pos :].strip()
                wanted = max(_READ_AHEAD, len(text) - position)
                if is_cut_short and wanted > MOST_TEXT // 2:
                    raise fault(numbers[passed], "this JSON value is past the size limit") from None
                if is_cut_short and read_more():
                    continue
                at = min(passed + text.count("\n", position, error.pos), len(numbers) - 1)
                cause = f"not valid JSON at column {error.colno}: {error.msg}"
                raise fault(numbers[at], cause) from None
            except InputError as error:
                raise fault(numbers[passed], str(error)) from None
            except (RecursionError, ValueError):
                cause = "not valid JSON: it is nested too deeply, or a number is too long"
                raise fault(numbers[passed], cause) from None
            yield numbers[passed], value
            advance(end)
    if in_list:
        raise InputError("not valid JSON: the list of puzzles is never closed")
