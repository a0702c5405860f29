"""A nonogram's clues and colours, as the text formats write them."""

import re
from collections.abc import Mapping, Sequence

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.entry import Entry, fault
from betsukai.genres.nonogram.clues import Block, Clue, clue_of
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.puzzle import check_size
from betsukai.model.rows import FILLED, Grid, transposed

_BETWEEN = re.compile(r"""[\s,;.、\[\]()"']+""")
_BLOCK = re.compile(r"([0-9]{1,9})([a-z]?)")
_NOTHING = ("", "-", "–", "—")
_BLACK_BLOCKS = {str(length): Block(length) for length in range(1, 251)}
# For letters that a file uses and doesn't define: by initial, and then any that are distinct.
_USUAL = {"r": "#cc0000", "g": "#008800", "b": "#0044cc", "y": "#e0b000", "k": "#000000"}


def clue_in(line: Line) -> Clue:
    """The blocks on a line such as `2, 1` or `3r 1b`. A `0` or nothing is an empty clue."""
    try:
        return tuple(map(_BLACK_BLOCKS.__getitem__, line.text.split()))
    except KeyError:
        pass
    blocks = []
    for word in _BETWEEN.split(line.text.lower()):
        if block := _BLOCK.fullmatch(word):
            blocks.append(Block(int(block[1]), block[2] or FILLED))
        elif word == "?":
            raise fault(line.number, "a block of hidden length has other rules")
        elif word not in _NOTHING:
            raise fault(line.number, f"{word!r:.20} is not the length of a block")
    return tuple(block for block in blocks if block.length)


def counted_off(lines: Sequence[Line], count: int) -> list[Line]:
    """Blank lines are strays if there are enough clues without them, and else empty clues."""
    written = [line for line in lines if line.text.strip()]
    is_short = len(written) < count <= len(lines) and {*written} <= {*lines[:count]}
    return list(lines[:count]) if is_short else written


def rgb_of(text: str) -> str:
    digits = text.strip().removeprefix("#").lower()
    if not re.fullmatch(r"([0-9a-f]{3}){1,2}", digits):
        raise InputError(f"a colour is written like #cc0000, not {text!r:.20}")
    return "#" + (digits if len(digits) == 6 else "".join(2 * digit for digit in digits))


def nonogram_entry(
    rows: Sequence[Clue],
    columns: Sequence[Clue],
    colours: Mapping[str, str] | None = None,
    answer: Grid | None = None,
) -> Entry:
    """Only the inks that the clues use count, and a puzzle with one ink is black and white."""
    inks = sorted({colour for clue in (*rows, *columns) for _, colour in clue})
    palette: dict[str, str] = {}
    renamed = dict.fromkeys(inks, FILLED)
    if len(inks) > 1:
        renamed, palette = _lettered(inks, colours or {})
    if any(old != new for old, new in renamed.items()):
        clues = [tuple(Block(n, renamed[ink]) for n, ink in clue) for clue in (*rows, *columns)]
        rows, columns = clues[: len(rows)], clues[len(rows) :]
        answer = answer and tuple(row.translate(str.maketrans(renamed)) for row in answer)
    return Entry(Nonogram(rows, columns, palette), answer)


def picture_entry(picture: Grid, colours: Mapping[str, str] | None) -> Entry:
    check_size(Nonogram, len(picture[0]), len(picture))
    if len({*map(len, picture)}) > 1:
        raise InputError("the rows of the picture differ in length")
    rows, columns = ([*map(clue_of, lines)] for lines in (picture, transposed(picture)))
    return nonogram_entry(rows, columns, colours, picture)


def _lettered(inks: list[str], colours: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """A letter for each ink, and a colour for each letter. Plain blocks are black."""
    spare = [letter for letter in "kabcdefghijlmnopqrstuvwxyz" if letter not in inks]
    letters = {ink: ink if "a" <= ink <= "z" or not spare else spare.pop(0) for ink in inks}
    palette = {letters[ink]: colours[ink] for ink in inks if ink in colours}
    for number, ink in enumerate(inks, 1):
        if ink not in colours:
            wanted = ["#000000" if ink == FILLED else _USUAL.get(ink)]
            wanted += [f"#{(number + step) * 0x3D6B97 % 0xD00000:06x}" for step in range(30)]
            palette[letters[ink]] = next(c for c in wanted if c and c not in palette.values())
    return letters, palette
