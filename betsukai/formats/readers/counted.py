"""Nonograms that are bare lines of numbers, to be counted off: .cwd, .nin, .mk and their like."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import refuse_overfull
from betsukai.formats.readers.cells import is_prose
from betsukai.formats.readers.clues import clue_in, counted_off, nonogram_entry
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt
from betsukai.genres.nonogram.clues import MAX_SIDE, Clue
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.puzzle import check_size

_NUMBERS = re.compile(r"[0-9]{1,10}([\s,]+[0-9]{1,10})*")
ROUND = re.compile(r"\$\s*[0-9]+$")
_TYPED = re.compile(r"\W*(rows?|col(umn)?s?|across|down|horizontal|vertical|genre|行|列)\b", re.I)
_MOST_LINES = 4 * MAX_SIDE + 10


def layout_of(head: Sequence[str]) -> str | None:
    """Which of these layouts some lines have, if any. A grid of digits has none."""
    texts = list(head)
    while texts and _is_preamble(texts[0]):
        if _TYPED.match(texts.pop(0)):
            return None
    if texts and ROUND.match(texts[0]):
        return "tournament"
    texts = [text for text in texts if not _is_comment(text)]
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
    is_narrow_grid = set(counts) == {2} or has_stray_zero
    return "nin" if counts[0] == 2 and len(body) >= sum(sizes) and not is_narrow_grid else None


def _is_comment(text: str) -> bool:
    return text != "#" and text.startswith(("#", "//"))


def _is_preamble(text: str) -> bool:
    return text in ("", "#") or _is_comment(text) or is_prose(text)


def read(layout: str, lines: Iterator[Line], context: Context) -> Entries:
    bare = (line._replace(text=line.text.strip()) for line in islice(lines, _MOST_LINES))
    below = dropwhile(lambda line: _is_preamble(line.text), bare)
    if body := [line for line in below if not _is_comment(line.text)]:
        yield attempt(body[0].number, _entry, layout, body, context)


def _entry(layout: str, lines: list[Line], context: Context) -> Entry:
    """The size is two numbers, the height first. Only .cwd has a line for each."""
    sized = [at for at, line in enumerate(lines) if line.text][: 2 if layout == "cwd" else 1]
    numbers = re.findall(r"[^\s,x]+", " ".join(lines[at].text for at in sized))
    if len(numbers) != 2 or not all(re.fullmatch("[0-9]{1,12}", number) for number in numbers):
        raise InputError("the size, two numbers, should come first")
    height, width = map(int, numbers[::-1] if layout == "nin" else numbers)
    check_size(Nonogram, width, height)
    body = lines[sized[-1] + 1 :]
    if layout == "mk":
        clues = _divided(body, height, width, context)
    else:
        body = _without_gap(body, height, width) if layout == "cwd" else body
        clues = _clues(body, height + width, context)
    if layout == "puzzlekit":  # which has the columns first
        clues = clues[width:] + clues[:width]
    if layout == "nin" and not _is_even(clues, height) and _is_even(clues, width):
        context.notice(lines[0].number, "read as height, then width: only so do the totals agree")
        height = width
    refuse_overfull((entry := nonogram_entry(clues[:height], clues[height:])).puzzle)
    return entry


def _clues(lines: Sequence[Line], count: int, context: Context) -> list[Clue]:
    if len(written := counted_off(lines, count)) < count:
        raise InputError(f"there are {len(written)} clues where the size needs {count}")
    if surplus := written[count:]:
        context.notice(surplus[0].number, "the lines from here on are past the last column")
    return [clue_in(line) for line in written[:count]]


def _without_gap(lines: list[Line], height: int, width: int) -> list[Line]:
    """Where blank lines are empty clues, one more stands between the rows and the columns."""
    if sum(bool(line.text) for line in lines) >= height + width:
        return lines
    if len(lines) <= height or lines[height].text:
        raise InputError(f"a blank line should follow the {height} rows")
    lines = lines[:height] + lines[height + 1 :]
    # Empty columns at the end are blank lines, which an editor may have trimmed.
    is_whole = _is_even([clue_in(line) for line in lines[: height + width]], height)
    return lines + [Line(0, "", "")] * (height + width - len(lines)) if is_whole else lines


def _divided(lines: list[Line], height: int, width: int, context: Context) -> list[Clue]:
    divider = next((n for n, line in enumerate(lines) if line.text == "#"), None)
    if divider is None:
        raise InputError("a line with only # should part the rows from the columns")
    if (found := sum(bool(line.text) for line in lines[:divider])) > height:
        raise InputError(f"there are {found} rows, and the size says {height}")
    return _clues(lines[:divider], height, context) + _clues(lines[divider + 1 :], width, context)


def tournament_entry(part: Sequence[Line]) -> Entry:
    """As many columns as rows, the columns first. There are mostly 25 of each."""
    lines = [line for line in part[1:] if not line.text.startswith("#")]
    clues = [clue_in(line) for line in counted_off(lines, 50)]
    side, odd = divmod(len(clues), 2)
    if odd or (side != 25 and not _is_even(clues, side)):
        raise InputError(f"there are {len(clues)} clues, and not as many rows as columns")
    return nonogram_entry(clues[side:], clues[:side])


def _is_even(clues: Sequence[Clue], cut: int) -> bool:
    """Whether those before a cut paint as many cells as those after it."""
    return sum(n * (1 if at < cut else -1) for at, clue in enumerate(clues) for n, _ in clue) == 0
