"""Signs between neighbouring cells, which say that their marks are the same, or that they differ.

A genre has them as two fields, `same` and `different`, which share their sites.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import Any
from unicodedata import east_asian_width

from betsukai.errors import InputError, check_type
from betsukai.model.cell_lists import TYPED_CELL, checked_cells, typed_cells
from betsukai.model.checks import Check, in_cells
from betsukai.model.clues.field_clues import Field, Rows, Size
from betsukai.model.clues.signs import Signs
from betsukai.model.link_layers import Links
from betsukai.model.places import Cell, Place, cell_name, ends_of, in_words, neighbours
from betsukai.model.symmetries import Turn

Pair = tuple[Cell, Cell]  # in reading order

SAME, DIFFERENT = "=", "×"
PAIR_SIGN = re.compile("[=xX×≠✕✖]")
_FILLERS = "-_+.·─—"
_DRAWN = re.compile(rf"(?i)\s*(?:{TYPED_CELL.pattern}\s*=\s*r.*|(?:[sm01.|x×=_-]\s*){{5,}})")


class Pairs(Field[tuple[Pair, ...]]):
    schema, gesture = Signs.schema, {"signs": SAME + DIFFERENT}

    def __init__(self, sign: str) -> None:
        self.sign = sign

    def default(self, size: Size) -> tuple[Pair, ...]:
        return ()

    def checked(self, name: str, value: Any, size: Size) -> tuple[Pair, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list")
        pairs = set[Pair]()
        for number, given in enumerate(value, 1):
            cells = checked_cells(what := f'pair {number} of "{name}"', given, size)
            if len(cells) != 2 or cells[1] not in neighbours(cells[0]):
                raise InputError(f"{what} must be two neighbouring cells")
            pairs.add((min(cells), max(cells)))
        return tuple(sorted(pairs))

    def typed(self, value: tuple[Pair, ...]) -> list[str]:
        return [" ".join(cell_name(*cell) for cell in pair) for pair in value]

    def read(self, lines: Sequence[str]) -> Any:
        pairs = []
        for line in lines:
            cells, rest = typed_cells(line), TYPED_CELL.sub("", line)
            if len(cells) % 2 or {*map(_sign_of, rest)} - {self.sign, *" \t,;-"}:
                way = f"`r1c1 r1c2` or `r1c1 {self.sign} r1c2`"
                raise InputError(f"such a pair is written like {way}, not {line!r:.30}")
            pairs += [*zip(cells[::2], cells[1::2], strict=True)]
        return pairs

    def spelt(self, pair: Pair) -> str:
        return f" {self.sign} ".join(cell_name(*cell) for cell in pair)

    def turned(self, value: tuple[Pair, ...], turn: Turn, size: Size) -> tuple[Pair, ...]:
        images = turn.images(*size)
        pairs = ((images[first], images[second]) for first, second in value)
        return tuple(sorted((min(pair), max(pair)) for pair in pairs))

    def parts(self, value: tuple[Pair, ...]) -> dict[Place, str]:
        return {Signs.place(pair): f"the sign {self.spelt(pair)}" for pair in value}

    def checks(self, value: tuple[Pair, ...], size: Size) -> Iterable[Check]:
        return (Check(in_cells(pair), partial(self._broken, pair)) for pair in value)

    def _broken(self, pair: Pair, marks: str) -> str | None:
        if (marks[0] == marks[1]) == (self.sign == SAME):
            return None
        must = "must be alike" if self.sign == SAME else "must differ"
        return f"{' and '.join(map(in_words, pair))} {must}"

    def sites(self, size: Size) -> Sequence[Place]:
        return Links.of_size(*size).places if self.sign == SAME else ()

    def tokens(self, value: tuple[Pair, ...]) -> dict[Place, str]:
        return dict.fromkeys(map(Signs.place, value), self.sign)

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        return [ends_of(place) for place, token in tokens.items() if token == self.sign]

    def only(self, value: tuple[Pair, ...], kept: Collection[Place]) -> tuple[Pair, ...]:
        return tuple(pair for pair in value if Signs.place(pair) in kept)


def _sign_of(char: str) -> str:
    return DIFFERENT if char != SAME and PAIR_SIGN.match(char) else char


def is_drawn(line: str) -> bool:
    """Whether a line's `=` is a sign, and not one between a key and its value."""
    return bool(_DRAWN.fullmatch(line))


def goes_on(lines: Sequence[str], after: str) -> bool:
    """Whether a line after a gap is more of a square that is drawn with its signs."""
    widths = [len(_cells(line)) for line in lines]
    return bool(TYPED_CELL.search(after)) or widths.count(widths[0]) < widths[0]


def pairs_drawn(lines: Sequence[str]) -> tuple[dict[int, str], dict[str, Any]]:
    """From a square with signs between its cells, or on lines such as `r1c1 = r1c2`: its rows
    without them, by the number of their line, and the two fields."""
    pairs: dict[str, list[Pair]] = {SAME: [], DIFFERENT: []}
    for line in filter(TYPED_CELL.search, lines):
        sign = SAME if SAME in line else DIFFERENT
        if not PAIR_SIGN.search(line):
            raise InputError(f"{line!r:.30} needs its sign, = or x")
        pairs[sign] += Pairs(sign).read([line])
    grid = {at: line for at, line in enumerate(lines) if not TYPED_CELL.search(line)}
    side, rows, above = len(_cells(next(iter(grid.values()), ""))), dict[int, str](), ""
    for number, (at, line) in enumerate(grid.items()):
        y, cells = len(rows), _cells(line)
        is_gap = number % 2 == 1 if len(grid) == 2 * side - 1 else len(cells) != side
        if is_gap and all(char in _FILLERS for _, char in cells):
            for x, sign in _under(line, above, y):
                pairs[sign].append(((y - 1, x), (y, x)))
            continue
        for column, sign in _signs(line):
            if not 0 < (x := sum(other < column for other, _ in cells)) < len(cells):
                raise InputError(f"row {y + 1} has a {sign} that is not between two cells")
            pairs[sign].append(((y, x - 1), (y, x)))
        rows[at], above = " ".join(char for _, char in cells), line
    return rows, {"same": pairs[SAME], "different": pairs[DIFFERENT]}


def _tokens(line: str) -> list[tuple[int, str]]:
    """Each with its place on the line. An empty field is a blank."""
    line = re.sub("[\ufe0e\ufe0f]", "", line)
    if re.search("[,;\t]", line):
        return [*enumerate(field.strip(' "[]') or "." for field in re.split("[,;\t]", line))]
    return [(found.start(), found[0]) for found in re.finditer(r'[^\s|│\[\]"]', line)]


def _cells(line: str) -> list[tuple[int, str]]:
    return [token for token in _tokens(line) if not PAIR_SIGN.fullmatch(token[1])]


def _signs(line: str) -> list[tuple[int, str]]:
    return [(at, _sign_of(char)) for at, char in _tokens(line) if PAIR_SIGN.fullmatch(char)]


def _under(line: str, above: str, y: int) -> list[tuple[int, str]]:
    """The column of each sign of a line between two rows."""
    columns, tokens = [at for at, _ in _cells(above)], _tokens(line)
    if len(tokens) == len(columns):
        columns = [at for at, _ in tokens]
    elif any(east_asian_width(char) == "W" or char == "\ufe0f" for char in above):
        columns = []  # how wide an emoji looks is not known
    for at, sign in _signs(line):
        if at not in columns:
            raise InputError(f"the {sign} at character {at + 1} below row {y} is not under a cell")
    return [(columns.index(at), sign) for at, sign in _signs(line)]
