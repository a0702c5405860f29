"""A declared puzzle as text, from its layer and its kinds of clue."""

from collections.abc import Callable, Hashable, Mapping
from typing import Literal

from betsukai.grid.cages import Cage
from betsukai.grid.field_clues import letters_of_pieces
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN
from betsukai.grid.link_layers import Bridges, Links
from betsukai.grid.places import WAYS, Cell, Place, link
from betsukai.grid.rows import BLANK, FILLED, UNKNOWN, Grid
from betsukai.grid.signs import Signs
from betsukai.puzzles.grid_puzzle import GridPuzzle

# What a place that is picked out shows: that it differs from another solution, or is open.
Emphasis = Mapping[Place, Literal["differs", "open"]]

# The lines that meet at a point: 1 north, 2 east, 4 south, 8 west.
JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
DIFFERENCES = {"cell": "in brackets", "bridge": "marked *"} | dict.fromkeys(
    ["link", "place"], "drawn as ═ and ║"
)


def plain_drawing(puzzle: GridPuzzle, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    layer = puzzle.answer
    held = dict(zip(layer.places, layer.marks_in(marks), strict=True)) if marks else {}
    glyphs = {at: puzzle.kind_of(t).glyphs.get(t, t) for at, t in puzzle.clued().items()}
    if isinstance(layer, Links):
        return _links(layer, glyphs, held, emphasis)
    text = _cell_texts(glyphs, held, emphasis)
    if "cages" in puzzle.field_kinds:
        return _caged(puzzle, text, has_targets=not marks)
    if "less" in puzzle.field_kinds:
        return _signed(puzzle, text)
    fields, room = puzzle.fields(), max([3, *map(len, glyphs.values())])
    if regions := fields.get("regions"):
        text = text if marks else _cell_texts(letters_of_pieces(regions) | glyphs, held, emphasis)
        return outlined(*puzzle.size, {(y, x): regions[y][x] for y, x in layer.cells}, text, room)
    width, height = fields.get("box", puzzle.size)
    box_of = {(y, x): (y // height, x // width) for y, x in layer.cells}
    lines = outlined(*puzzle.size, box_of, text, room)
    return [line for y, line in enumerate(lines) if y % 2 or y % (2 * height) == 0]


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


def _cell_texts(
    glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> Callable[[Cell], str]:
    shown = {UNKNOWN: "·", BLANK: "×" if UNKNOWN in held.values() else "·", FILLED: "█"}

    def text(cell: Cell) -> str:
        place = Place("cell", *cell)
        mark = glyphs.get(cell) or shown.get(mark := held.get(place, UNKNOWN), mark)
        plain = 3 * mark if mark == "█" else mark
        return {"open": UNKNOWN, "differs": f"[{mark}]"}.get(emphasis.get(place, ""), plain)

    return text


def _caged(puzzle: GridPuzzle, text: Callable[[Cell], str], *, has_targets: bool) -> list[str]:
    """A target always has its sign, so that it is not taken for a given."""
    cages: tuple[Cage, ...] = vars(puzzle)["cages"]
    group = dict.fromkeys(puzzle.answer.cells, -1)
    group |= {at: number for number, cage in enumerate(cages) for at in cage.cells}
    texts = {at: text(at) for at in group}
    for (first, *_), target, op in cages if has_targets else ():
        texts[first] = f"{target}{op} {texts[first]}".removesuffix(" ·")
    return outlined(*puzzle.size, group, texts.__getitem__, max(3, *map(len, texts.values())))


def _signed(puzzle: GridPuzzle, text: Callable[[Cell], str]) -> list[str]:
    signs = {Signs.place(sign): sign[0] < sign[1] for sign in vars(puzzle)["less"]}

    def sign(place: Place, pair: str) -> str:
        return pair[not signs[place]] if place in signs else " "

    lines, columns = [], range(puzzle.width)
    for y in range(puzzle.height):
        row = (text((y, x)).center(3) + sign(Place("right", y, x), "<>") for x in columns)
        lines += ["".join(row), "".join(f" {sign(Place('below', y, x), '^v')}  " for x in columns)]
    return lines[:-1]


def _links(
    layer: Links, glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> list[str]:
    shown = {gap: m for p, m in held.items() if emphasis.get(p) != "open" for gap in layer.gaps(p)}
    cross = "×" if UNKNOWN in held.values() else " "
    has_doubles = isinstance(layer, Bridges)

    def between(place: Place) -> str:
        mark, stress = shown.get(place, UNKNOWN), emphasis.get(place)
        sign = UNKNOWN if stress == "open" else cross if mark == CROSSED and place in held else " "
        line = " "
        if mark in (DRAWN, DOUBLED):
            is_double = mark == DOUBLED or (stress and not has_doubles)
            sign = line = ("═║" if is_double else "─│")[place.kind == "below"]
        if place.kind == "right":
            return line + ("*" if stress == "differs" and has_doubles else sign) + line
        return sign + ("*  " if stress == "differs" and has_doubles else "   ")

    def centre(cell: Cell) -> str:
        if emphasis.get(place := Place("cell", *cell)) == "open":
            return UNKNOWN
        marks = [shown.get(link(cell, way)) for way in WAYS]
        joint = JOINTS[sum((mark == DRAWN) << side for side, mark in enumerate(marks))]
        joint = "║═"[marks.index(DOUBLED) % 2] if DOUBLED in marks else joint
        if (
            place in held and UNKNOWN in held.values()
        ):  # a cell that may be shaded shows if it can't
            joint = "·" if held[place] == UNKNOWN else joint.replace("·", "o")
        return glyphs.get(cell, "█" if shown.get(place) == FILLED else joint)

    lines = []
    for y in range(layer.height):
        row = [(centre((y, x)), between(Place("right", y, x))) for x in range(layer.width)]
        lines.append("".join(middle + gap[len(middle) - 1 :] for middle, gap in row))
        lines.append("".join(between(Place("below", y, x)) for x in range(layer.width)))
    return lines[:-1]
