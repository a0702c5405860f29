"""Nonograms that are bare lines of numbers, to be counted off: .cwd, .nin, .mk and their like."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import refuse_overfull
from betsukai.formats.readers.cells import is_prose
from betsukai.formats.readers.clues import clue_in, nonogram_entry
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault, parts
from betsukai.genres.nonogram.clues import MAX_SIDE, Clue
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.puzzle import check_size

Layout = Callable[[Sequence[Line], Context], Entry]

_NUMBERS = re.compile(r"[0-9]{1,10}([\s,]+[0-9]{1,10})*")
_ROUND = re.compile(r"\$\s*[0-9]+$")
_TYPED = re.compile(r"\W*(rows?|col(umn)?s?|across|down|horizontal|vertical|genre|行|列)\b", re.I)
_MOST_LINES = 4 * MAX_SIDE + 10


def layout_of(head: Sequence[str]) -> str | None:
    """Which of these layouts some lines have, if any. A grid of digits has none."""
    texts = list(head)
    while texts and _is_preamble(texts[0]):
        if _TYPED.match(texts.pop(0)):
            return None
    if texts and _ROUND.match(texts[0]):
        return "tournament"
    texts = [text for text in texts if text == "#" or not text.startswith(("#", "//"))]
    written = [text for text in texts if text]
    if len(written) < 3 or not all(text == "#" or _NUMBERS.fullmatch(text) for text in written):
        return None
    counts = [len(re.findall("[0-9]+", text)) for text in written]
    if counts[0] == 2 and "#" in written:
        return "mk"
    sizes = [int(n) for n in re.findall("[0-9]+", " ".join(written[:2]))][:2]
    body = written[1 if counts[0] == 2 else 2 :]
    is_grid = len({len(text) for text in body}) == 1 and len(body) in sizes
    has_runs = re.search(r"\b0[0-9]|[0-9]{4}", " ".join(body))
    if is_grid or has_runs or counts[0] > 2 or len(sizes) < 2:
        return None
    if counts[:2] == [1, 1]:
        return "cwd" if len(body) <= sum(sizes) <= len(texts) + 2 else None
    has_stray_zero = any(re.search(r"\b0\b", text) and text != "0" for text in body)
    if set(counts) == {2}:  # a narrow grid
        return None
    return "nin" if counts[0] == 2 and len(body) >= sum(sizes) and not has_stray_zero else None


def read_tournament(lines: Iterator[Line], context: Context) -> Entries:
    for part in parts(lines, _ROUND.match):
        if _ROUND.match(part[0].text.strip()):
            yield attempt(part[0].number, _tournament, part[1:])


def _is_preamble(text: str) -> bool:
    return not text or text.startswith(("#", "//")) or is_prose(text)


def read(layout: str, lines: Iterator[Line], context: Context) -> Entries:
    build = {"cwd": _cwd, "nin": _nin, "mk": _mk, "puzzlekit": puzzlekit_entry}[layout]
    body: list[Line] = []
    for line in islice(lines, _MOST_LINES):
        text = line.text.strip()
        is_comment = text != "#" and text.startswith(("#", "//"))
        if not is_comment and (body or not _is_preamble(text)):
            body.append(line._replace(text=text))
    if body:
        yield attempt(body[0].number, _plausible, build, body, context)


def _plausible(build: Layout, lines: Sequence[Line], context: Context) -> Entry:
    refuse_overfull((entry := build(lines, context)).puzzle)
    return entry


def _size(lines: Sequence[Line]) -> tuple[int, int]:
    numbers = re.findall(r"[^\s,x]+", " ".join(line.text for line in lines))
    if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,12}", number) for number in numbers):
        raise fault(lines[0].number, "the size, two numbers, should come first")
    check_size(Nonogram, int(numbers[0]), int(numbers[1]))
    return int(numbers[0]), int(numbers[1])


def _clues(lines: Sequence[Line], count: int, context: Context) -> list[Clue]:
    """Blank lines are strays if there are enough clues without them, and else empty clues."""
    written = [line for line in lines if line.text]
    if len(written) < count:
        if len(lines) < count or any(line.text for line in lines[count:]):
            raise InputError(f"there are {len(written)} clues where the size needs {count}")
        written = list(lines[:count])
    if surplus := written[count:]:
        context.notice(surplus[0].number, "the lines from here on are past the last column")
    return [clue_in(line) for line in written[:count]]


def _cwd(lines: Sequence[Line], context: Context) -> Entry:
    sized = [number for number, line in enumerate(lines) if line.text][:2]
    height, width = _size([lines[number] for number in sized])
    body = list(lines[sized[-1] + 1 :])
    if sum(bool(line.text) for line in body) < height + width:
        if len(body) <= height or body[height].text:
            raise InputError(f"a blank line should follow the {height} rows")
        del body[height]
        clues = [clue_in(line) for line in body[: height + width]]
        # Empty columns at the end are blank lines, which an editor may have trimmed.
        if len(clues) < height + width and _is_even(clues, height):
            body += [Line(0, "", "")] * (height + width - len(body))
    clues = _clues(body, height + width, context)
    return nonogram_entry(clues[:height], clues[height:])


def _nin(lines: Sequence[Line], context: Context) -> Entry:
    width, height = _size(lines[:1])
    clues = _clues(lines[1:], width + height, context)
    if not _is_even(clues, height) and _is_even(clues, width):
        context.notice(lines[0].number, "read as height, then width: only so do the totals agree")
        height = width
    return nonogram_entry(clues[:height], clues[height:])


def _mk(lines: Sequence[Line], context: Context) -> Entry:
    height, width = _size(lines[:1])
    divider = next((n for n, line in enumerate(lines) if line.text == "#"), None)
    if divider is None:
        raise InputError("a line with only # should part the rows from the columns")
    if (found := sum(bool(line.text) for line in lines[1:divider])) > height:
        raise InputError(f"there are {found} rows, and the size says {height}")
    rows = _clues(lines[1:divider], height, context)
    return nonogram_entry(rows, _clues(lines[divider + 1 :], width, context))


def puzzlekit_entry(lines: Sequence[Line], context: Context) -> Entry:
    height, width = _size(lines[:1])
    clues = _clues(lines[1:], width + height, context)
    return nonogram_entry(clues[width:], clues[:width])


def _tournament(lines: Sequence[Line]) -> Entry:
    """As many columns as rows, the columns first. An empty line is an empty clue."""
    lines = [line for line in lines if not line.text.startswith("#")]
    written = [line for line in lines if line.text.strip()]
    if len(written) != 50 <= len(lines) and not any(line.text.strip() for line in lines[50:]):
        written = lines[:50]
    clues = [clue_in(line) for line in written]
    side, odd = divmod(len(clues), 2)
    if odd or (side != 25 and not _is_even(clues, side)):
        raise InputError(f"there are {len(clues)} clues, and not as many rows as columns")
    return nonogram_entry(clues[side:], clues[:side])


def _is_even(clues: Sequence[Clue], cut: int) -> bool:
    """Whether those before a cut paint as many cells as those after it."""
    return sum(n * (1 if at < cut else -1) for at, clue in enumerate(clues) for n, _ in clue) == 0
