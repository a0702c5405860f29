"""Tilings and queens drawn as text."""

from collections.abc import Iterable

from betsukai.drawing.text import joined, outlined
from betsukai.formats.problems.shapes import Shape

Placed = Iterable[tuple[str, Shape]]


def draw_tiling(board: Shape, placed: Placed, *, plain: bool = False) -> str:
    """Each piece in outline, with its name in its cells. `plain` keeps to ASCII."""
    pieces = {(y, x): (name, cells) for name, cells in placed for x, y in cells}
    return joined(outlined(*_size(board), pieces, lambda cell: pieces[cell][0]), plain=plain)


def draw_chessboard(board: Shape, placed: Placed, *, plain: bool = False) -> str:
    names = {cell: name for name, cells in placed for cell in cells}
    width, height = _size(board)
    empty = "." if plain else "·"
    rows = (" ".join(names.get((x, y), empty) for x in range(width)) for y in range(height))
    return "\n".join(rows)


def _size(board: Shape) -> tuple[int, int]:
    return 1 + max(x for x, _ in board), 1 + max(y for _, y in board)
