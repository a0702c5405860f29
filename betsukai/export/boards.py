"""Tilings and queens drawn as text."""

from collections.abc import Iterable

from betsukai.formats.shapes import Cell, Shape

# The lines that meet at a corner: 1 north, 2 east, 4 south, 8 west.
_CORNERS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
_PLAIN_CORNERS = " ++++|++++-+++++"
_ACROSS, _DOWN = 2 | 8, 1 | 4

Placed = Iterable[tuple[str, Shape]]


def draw_tiling(board: Shape, placed: Placed, *, plain: bool = False) -> str:
    """Each piece in outline, with its name in its cells. `plain` keeps to ASCII."""
    lines = _PLAIN_CORNERS if plain else _CORNERS
    pieces = {cell: (name, cells) for name, cells in placed for cell in cells}
    width, height = _size(board)

    def parted(first: Cell, second: Cell) -> bool:
        return pieces.get(first) != pieces.get(second)

    def corner_and_top(x: int, y: int) -> str:
        around = [(x - 1, y - 1), (x, y - 1), (x, y), (x - 1, y)]
        sides = sum(parted(around[n], around[(n + 1) % 4]) << n for n in range(4))
        return lines[sides] + 3 * lines[_ACROSS * parted((x, y - 1), (x, y))]

    def side_and_name(x: int, y: int) -> str:
        name = pieces[x, y][0] if (x, y) in pieces else ""
        return lines[_DOWN * parted((x - 1, y), (x, y))] + name.center(3)

    rows = [
        "".join(part(x, y) for x in range(width + 1)).rstrip()
        for y in range(height + 1)
        for part in (corner_and_top, side_and_name)
    ]
    return "\n".join(rows[:-1])


def draw_chessboard(board: Shape, placed: Placed, *, plain: bool = False) -> str:
    names = {cell: name for name, cells in placed for cell in cells}
    width, height = _size(board)
    empty = "." if plain else "·"
    rows = (" ".join(names.get((x, y), empty) for x in range(width)) for y in range(height))
    return "\n".join(rows)


def _size(board: Shape) -> tuple[int, int]:
    return 1 + max(x for x, _ in board), 1 + max(y for _, y in board)
