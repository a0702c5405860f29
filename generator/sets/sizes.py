"""Sizes of board, as a user gives them: one, or a list."""

import logging
import re
from collections.abc import Sequence
from numbers import Integral
from typing import Any

from betsukai.errors import InputError, check_count
from betsukai.generator.genre_generator import generator_of

Size = int | tuple[int, int] | str
Sizes = Size | Sequence[Size]

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[x×*]\s*([0-9]{1,9})\s*)?", re.IGNORECASE)
_MOST_SIZES = 100

_log = logging.getLogger("betsukai")


def checked_sizes(genre: str, sizes: Sizes) -> list[tuple[int, int]]:
    """Two bare numbers are a width and a height."""
    given: Sequence[Any] = [sizes]
    if isinstance(sizes, str):
        given = [size for size in sizes.split(",") if size.strip()] or given
    elif isinstance(sizes, Sequence) and sizes:
        if len(sizes) != 2 or not all(isinstance(side, Integral) for side in sizes):
            given = sizes
        elif isinstance(sizes, list) and sizes[0] != sizes[1]:
            two = 'size=[{0}, {1}] is one board, {0} wide and {1} high; two sizes are "{0},{1}"'
            _log.warning(f"warning: {two.format(*sizes)}")
    if len(given) > _MOST_SIZES:
        raise InputError(f"{len(given)} sizes are past the limit of {_MOST_SIZES}")
    return [checked_size(genre, size) for size in given]


def checked_size(genre: str, size: Size) -> tuple[int, int]:
    width, height = width_and_height(size)
    if problem := generator_of(genre).problem_with(width, height):
        raise InputError(f"can't generate a {width}x{height} {genre}: {problem}")
    return width, height


def width_and_height(size: Size) -> tuple[int, int]:
    if isinstance(size, str):
        if not (match := _SIZE.fullmatch(size)):
            raise InputError(f"the size is written like 10 or 12x8, not {size!r:.20}")
        size = int(match[1]), int(match[2] or match[1])
    sides: tuple[Any, ...] = tuple(size) if isinstance(size, Sequence) else (size, size)
    if len(sides) != 2:
        raise InputError(f"the size is a width and a height, not {size!r:.20}")
    check_count("the width", sides[0])
    check_count("the height", sides[1])
    return int(sides[0]), int(sides[1])
