"""A declared puzzle as text, from its layer and its kinds of clue."""

from collections.abc import Callable, Hashable, Mapping
from typing import Literal

from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN, Links
from betsukai.grid.places import WAYS, Cell, Place, link
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid
from betsukai.puzzles.grid_puzzle import GridPuzzle

# What a place that is picked out shows: that it differs from another solution, or is open.
Emphasis = Mapping[Place, Literal["differs", "open"]]

# The lines that meet at a point: 1 north, 2 east, 4 south, 8 west.
JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
DIFFERENCES = {"cell": "in brackets", "link": "drawn as ═ and ║", "place": "drawn as ═ and ║"}


def plain_drawing(puzzle: GridPuzzle, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    """Clues that span cells, but for regions, are listed below the grid."""
    layer = puzzle.answer
    held = dict(zip(layer.places, layer.marks_in(marks), strict=True)) if marks else {}
    glyphs = {at: puzzle.kind_of(t).glyphs.get(t, t) for at, t in puzzle.clued().items()}
    draw = _links if isinstance(layer, Links) else _cells
    listed = [
        line
        for name, kind in puzzle.field_kinds.items()
        if name != "regions" and not kind.is_setting and not marks
        for line in kind.typed(getattr(puzzle, name))
    ]
    return [*draw(puzzle, glyphs, held, emphasis), *listed]


def outlined(
    width: int,
    height: int,
    group: Mapping[Cell, Hashable],
    text: Callable[[Cell], str],
    room: int = 3,
) -> list[str]:
    """Cells with lines between those of different groups. A cell in none is outside."""

    def parted(first: Cell, second: Cell) -> bool:
        return group.get(first) != group.get(second)

    def corner_and_top(y: int, x: int) -> str:
        around = [(y - 1, x - 1), (y - 1, x), (y, x), (y, x - 1)]
        sides = sum(parted(around[n], around[(n + 1) % 4]) << n for n in range(4))
        return (JOINTS[sides] if sides else " ") + room * (
            "─" if parted((y - 1, x), (y, x)) else " "
        )

    def side_and_text(y: int, x: int) -> str:
        side = "│" if parted((y, x - 1), (y, x)) else " "
        return side + (text((y, x)) if (y, x) in group else "").center(room)

    return [
        "".join(part(y, x) for x in range(width + 1)).rstrip()
        for y in range(height + 1)
        for part in (corner_and_top, side_and_text)
    ][:-1]


def _cells(
    puzzle: GridPuzzle, glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> list[str]:
    room = max([3, *map(len, glyphs.values())])
    empty = "×" if UNKNOWN in held.values() else "·"

    def text(cell: Cell) -> str:
        place = Place("cell", *cell)
        if cell in glyphs:
            return glyphs[cell] * (3 if glyphs[cell] == "█" else 1)
        mark = {UNKNOWN: "·", BLANK: empty}.get(mark := held.get(place, UNKNOWN), mark)
        return {"open": UNKNOWN, "differs": f"[{mark}]"}.get(emphasis.get(place, ""), mark)

    regions = puzzle.fields().get("regions")
    group = {(y, x): regions[y][x] if regions else 0 for y, x in puzzle.answer.cells}
    lines = outlined(puzzle.width, puzzle.height, group, text, room)
    return lines if regions else [lines[0], *lines[1::2], lines[-1]]


def _links(
    puzzle: GridPuzzle, glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> list[str]:
    shown = {place: mark for place, mark in held.items() if emphasis.get(place) != "open"}
    cross = "×" if UNKNOWN in held.values() else " "

    def between(place: Place) -> str:
        mark, is_across = shown.get(place, UNKNOWN), place.kind == "right"
        if mark in (DRAWN, DOUBLED):
            across, down = "═║" if mark == DOUBLED or place in emphasis else "─│"
            return 3 * across if is_across else down
        sign = UNKNOWN if emphasis.get(place) == "open" else cross if mark == CROSSED else " "
        return sign.center(3) if is_across else sign

    def centre(cell: Cell) -> str:
        if emphasis.get(place := Place("cell", *cell)) == "open":
            return UNKNOWN
        ways = (shown.get(link(cell, way)) == DRAWN for way in WAYS)
        joint = JOINTS[sum(is_drawn << side for side, is_drawn in enumerate(ways))]
        return glyphs.get(cell, "█" if shown.get(place) == FILLED else joint)

    lines = []
    for y in range(puzzle.height):
        row = [(centre((y, x)), between(Place("right", y, x))) for x in range(puzzle.width)]
        lines.append("".join(middle + gap[len(middle) - 1 :] for middle, gap in row))
        lines.append("   ".join(between(Place("below", y, x)) for x in range(puzzle.width)))
    return lines[:-1]
