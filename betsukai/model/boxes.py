"""The digits and boxes of Sudoku and its family."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from math import isqrt
from typing import Any

from betsukai.errors import InputError
from betsukai.model.clues.field_clues import Field, Size
from betsukai.model.places import in_words
from betsukai.model.rows import BLANK, Grid, split_rows
from betsukai.model.symmetries import Turn

DIGITS = "123456789ABCDEFGHIJKLMNOP"

Box = tuple[int, int]


class Boxes(Field[Box]):
    is_setting = True
    schema = {
        "type": "array",
        "items": {"type": "integer", "minimum": 2},
        "minItems": 2,
        "maxItems": 2,
    }

    def checked(self, name: str, value: Any, size: Size) -> Box:
        side = size[0]
        is_pair = isinstance(value, list | tuple) and [*map(type, value)] == [int, int]
        if not is_pair or min(value) < 2 or value[0] * value[1] != side:
            raise InputError(f"a {side}x{side} sudoku can't have boxes of {value!r:.20}")
        return value[0], value[1]

    def default(self, size: Size) -> Box:
        return default_box(size[0])

    def typed(self, value: Box) -> list[str]:
        return ["{}x{}".format(*value)]

    def read(self, lines: Sequence[str]) -> Any:
        return [int(side) for side in re.findall("[0-9]{1,9}", lines[0])]

    def turned(self, value: Box, turn: Turn, size: Size) -> Box:
        return (value[1], value[0]) if turn.transposed else value


def as_numbers(rows: Iterable[Sequence[str]]) -> list[str]:
    """Each cell in decimal, so that `A` is `10`. Blanks stay."""
    return [cell if cell == BLANK else str(DIGITS.index(cell) + 1) for row in rows for cell in row]


def as_digits(numbers: Sequence[str], side: int) -> Grid:
    digits = {str(number): digit for number, digit in enumerate(DIGITS[:side], 1)} | {BLANK: BLANK}
    for at, number in enumerate(numbers):
        if number not in digits:
            where = in_words(divmod(at, side))
            raise InputError(f"{where}: {number:.20} is not a digit of a {side}x{side} grid")
    return split_rows("".join(map(digits.__getitem__, numbers)), side)


@cache
def default_box(side: int) -> Box:
    height = max(rows for rows in range(1, isqrt(side) + 1) if side % rows == 0)
    if height == 1:
        raise InputError(f"a sudoku can't be {side}x{side}: that doesn't divide into boxes")
    return side // height, height
