"""The body of a puzz.link URL, and the codes that several genres share."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from betsukai.errors import InputError
from betsukai.links.runs import run_of, tokens_code
from betsukai.links.walls import regions_within, side_by_side, stacked, walls_of
from betsukai.model.clues.field_clues import RegionMap
from betsukai.model.clues.outside import Margins
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, UNKNOWN

RUNS = ascii_lowercase[6:]
BASE_36 = digits + ascii_lowercase
HIDDEN = -1  # a `?` among numbers
_NUMBER = re.compile(r"[0-9a-f]|-[0-9a-f]{2}|\+[0-9a-f]{3}")
_GAPS = {code: BLANK * length for length, code in enumerate(RUNS, 1)}
_SMALL_NUMBERS = {f"{n:x}": str(n % 5) + BLANK * (n // 5) for n in range(15)}


class Body:
    """What follows the size. Readers take from its front, and may find that it ends early."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.doubt: str | None = None

    def note_count(self, found: int, needed: int) -> None:
        if found < needed:
            self.doubt = (
                f"the link ends after {found} of {needed} cells, so it may have been cut short"
            )

    def take(self, length: int) -> str:
        taken, self.text = self.text[:length], self.text[length:]
        return taken

    def part(self) -> str:
        """Up to the next `/`."""
        part, _, self.text = self.text.partition("/")
        return part

    def cells(
        self,
        count: int,
        codes: Mapping[str, Sequence[str]],
        long: re.Pattern[str] | None = None,
        token: Callable[[str], str] = str,
        *,
        is_last: bool = True,
    ) -> list[str]:
        """So many tokens. One character stands for some `codes`, and a `long` code for one."""
        cells: list[str] = []
        at = 0
        while len(cells) < count and at < len(self.text):
            if (code := self.text[at]) in codes:
                cells += codes[code]
            elif long and (found := long.match(self.text, at)):
                cells.append(token(code := found[0]))
            else:
                raise no_meaning(code)
            at += len(code)
        self.note_count(len(cells), count)
        blanks = "".join(code for code in codes if set(codes[code]) == {BLANK})
        self.text = self.text[at:].lstrip((blanks + ".") * is_last)
        return (cells + [BLANK] * count)[:count]

    def numbers(self, count: int) -> list[int]:
        """With 0 for an empty cell."""
        others = {BLANK: 0, UNKNOWN: HIDDEN}
        return [others[t] if t in others else int(t) for t in self.decimals(count)]

    def decimals(self, count: int, *, is_last: bool = True) -> list[str]:
        """Numbers as tokens, with `?` for one that is not told."""
        codes = _GAPS | {".": UNKNOWN}
        return self.cells(
            count, codes, _NUMBER, lambda code: str(abs(int(code, 16))), is_last=is_last
        )

    def margins(self, sides: Sequence[str], width: int, height: int) -> dict[str, list[int | None]]:
        lengths = {side: width if side in ("top", "bottom") else height for side in sides}
        numbers = (
            int(t) if t.isdigit() else None
            for t in self.decimals(sum(lengths.values()), is_last=False)
        )
        return {side: [*islice(numbers, length)] for side, length in lengths.items()}

    def small_numbers(self, count: int, untold: str) -> str:
        """0 to 4, each of which takes up to two blanks with it."""
        return "".join(self.cells(count, _GAPS | _SMALL_NUMBERS | {".": untold}))

    def packed(self, count: int, base: int, each: int) -> list[int]:
        """So many digits of a base, of which a character holds `each`, the highest first."""
        values = []
        for code in self.take(-(-count // each)):
            if code not in BASE_36[: base**each]:
                raise no_meaning(code)
            values += [BASE_36.index(code) // base**power % base for power in range(each)][::-1]
        self.note_count(len(values), count)
        return (values + [0] * count)[:count]

    def regions(self, width: int, height: int) -> RegionMap:
        across, down = side_by_side(width, height), stacked(width, height)
        walls = self.packed(len(across), 2, 5) + self.packed(len(down), 2, 5)
        return regions_within(width, height, across + down, walls)


class Pzpr(NamedTuple):
    """`margin` is the rows and columns of clues that a URL's size leaves out."""

    types: tuple[str, ...]  # the one that is written, then others that are read
    write: Callable[[Any], str]
    read: Callable[[Body, int, int], Puzzle]
    lacks: Callable[[Any], str | None] = lambda puzzle: None  # what a URL can't say of a puzzle
    margin: int = 0
    looks: tuple[str, ...] = ()  # flags that change only how it is drawn


def of_numbers(genre: type[GridPuzzle], *types: str) -> Pzpr:
    """For a genre that has only a number or a `?` in some of its cells."""
    return Pzpr(
        types,
        lambda puzzle: decimals_code(puzzle.tokens),
        lambda body, width, height: genre(rows_of(body.decimals(width * height), width)),
        beyond_decimals,
    )


def beyond_decimals(puzzle: GridPuzzle) -> str | None:
    is_too_large = any(token.isdigit() and int(token) > 0xFFF for token in puzzle.tokens)
    return "a number above 4095" if is_too_large else None


def numbers_code(numbers: Iterable[int]) -> str:
    return decimals_code(str(number or BLANK) for number in numbers)


def decimals_code(tokens: Iterable[str]) -> str:
    def spelt(token: str) -> str:
        code = "." if token == UNKNOWN else f"{int(token):x}"
        return ("", "-", "+")[len(code) - 1] + code

    return tokens_code(tokens, RUNS, spelt)


def small_numbers_code(cells: str) -> str:
    """The last number takes two blanks with it even if they are past the end."""

    def spelt(found: re.Match[str]) -> str:
        if not found[1]:
            return run_of(len(found[0]), RUNS) if BLANK in found[0] else "."
        blanks = 2 if found.end() == len(cells) else len(found[0]) - 1
        return f"{int(found[1]) + 5 * blanks:x}"

    return re.sub(r"(\d)\.{0,2}|\.+|.", spelt, cells)


def margins_code(outside: Margins) -> str:
    return decimals_code(BLANK if n is None else str(n) for side in outside for n in side)


def packed_code(values: Sequence[int], base: int, each: int) -> str:
    texts = ("".join(map(str, values[n : n + each])) for n in range(0, len(values), each))
    return "".join(BASE_36[int(text.ljust(each, "0"), base)] for text in texts)


def regions_code(rows: RegionMap) -> str:
    halves = (pairs(len(rows[0]), len(rows)) for pairs in (side_by_side, stacked))
    return "".join(packed_code(walls_of(rows, pairs), 2, 5) for pairs in halves)


def rows_of(tokens: Sequence[str], width: int) -> list[Sequence[str]]:
    return [tokens[start : start + width] for start in range(0, len(tokens), width)]


def no_meaning(code: str) -> InputError:
    return InputError(f"{code!r} has no meaning in this URL")
