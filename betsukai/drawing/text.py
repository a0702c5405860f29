"""A declared puzzle as text, from its layer and its kinds of clue."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from itertools import count
from typing import Literal

from betsukai.drawing.margins import tokens_of
from betsukai.model.clues.field_clues import letters_of_pieces
from betsukai.model.clues.outside import MARGINS
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN, Edges, Layer
from betsukai.model.link_layers import Bridges, Links
from betsukai.model.places import WAYS, Cell, Kind, Place, link
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

# What a place that is picked out shows: that it differs from another solution, or is open.
Emphasis = Mapping[Place, Literal["differs", "open"]]

# The lines that meet at a point: 1 north, 2 east, 4 south, 8 west.
JOINTS = "·╵╶└╷│┌├╴┘─┴┐┤┬┼"
AS_ASCII = str.maketrans(JOINTS + "█×═║▒○●☼☾", ".+++" "+|++" "++-+" "++++" "#x=I@wbSM")  # fmt: skip
DIFFERENCES = {"cell": "in brackets", "bridge": "marked *"} | dict.fromkeys(
    ["link", "place", "edge"], "drawn as ═ and ║"
)


def joined(lines: Iterable[str], *, plain: bool) -> str:
    text = "\n".join(line.rstrip() for line in lines)
    return text.translate(AS_ASCII) if plain else text


def plain_drawing(puzzle: GridPuzzle, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    layer = puzzle.answer
    held = dict(zip(layer.places, layer.marks_in(marks), strict=True)) if marks else {}
    glyphs = {at: puzzle.kind_of(t).glyphs.get(t, t) for at, t in puzzle.clued().items()}
    if isinstance(layer, Links):
        return _links(layer, glyphs, held, emphasis)
    if isinstance(layer, Edges):
        givens = zip(layer.places, puzzle.given_marks, strict=True)
        return _edges(layer, glyphs, held or dict(givens), emphasis)
    tokens, room = tokens_of(puzzle), max([3, *map(len, glyphs.values())])
    kinds = {site.kind for kind in puzzle.field_kinds.values() for site in kind.sites((2, 2))}
    outlines = {k.outlined: k.outlines(v, puzzle.size) for k, v in puzzle.field_clues()}
    if (regions := outlines.get("region")) and not marks:
        glyphs = letters_of_pieces(regions) | glyphs
    if FILLED in puzzle.marks and BLANK in puzzle.marks:
        glyphs = _under_marks(glyphs, held, puzzle)
    texts = _cell_texts(layer, glyphs, held, emphasis)
    # A target always has its sign, so that it is not taken for a given.
    for (kind, y, x), label in () if marks else tokens.items():
        if kind == "cage":
            texts[y, x] = f"{label}{'+' * label.isdigit()} {texts[y, x]}".removesuffix(" ·")
            room = max(room, len(texts[y, x]))
    if "right" in kinds:
        return _signed(layer, texts, tokens)
    if rows := outlines.get("cage") or regions:
        lines = outlined(
            *layer.size, {(y, x): rows[y][x] for y, x in texts}, texts.__getitem__, room
        )
    else:
        boxes = (cells for place, cells in puzzle.groups().items() if place.kind == "box")
        box_of = {at: n for n, box in enumerate(boxes) for at in box} or dict.fromkeys(texts, -1)
        lines = outlined(*layer.size, box_of, texts.__getitem__, room)
        lines = [line for y, line in enumerate(lines) if y % 2 or "─" in line]
    return _with_margins(lines, layer, tokens, room) if kinds & MARGINS.keys() else lines


def _under_marks(
    glyphs: dict[Cell, str], held: dict[Place, str], puzzle: GridPuzzle
) -> dict[Cell, str]:
    """Where a clue's own cell is to be decided, shading hides it, and a cross stands beside it."""
    cross, shown = "×" * (UNKNOWN in held.values()), dict(glyphs)
    for (place, mark), given in zip(held.items(), puzzle.given_marks, strict=False):
        if given == UNKNOWN and mark != UNKNOWN and (glyph := shown.get(place[1:])):
            shown[place[1:]] = "█" if mark == FILLED else glyph + cross
    return shown


def _with_margins(lines: list[str], layer: Layer, tokens: dict[Place, str], room: int) -> list[str]:
    def across(kind: Kind, y: int) -> list[str]:
        texts = (tokens.get(Place(kind, y, x), "").center(room) for x in range(layer.width))
        return [line] if (line := f"    {' '.join(texts)}").strip() else []

    rows, beside = count(), []
    for line in lines:
        y = -1 if "─" in line else next(rows)
        left = tokens.get(Place("left margin", y, 0), "")
        beside.append(
            f"{left:>2} {line} {tokens.get(Place('right margin', y, layer.width - 1), '')}"
        )
    return [*across("top margin", 0), *beside, *across("bottom margin", layer.height - 1)]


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
    layer: Layer, glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> dict[Cell, str]:
    shown = {UNKNOWN: "·", BLANK: "×" if UNKNOWN in held.values() else "·", FILLED: "█"}
    texts = {}
    for cell in layer.cells:
        place = Place("cell", *cell)
        mark = glyphs.get(cell) or shown.get(mark := held.get(place, UNKNOWN), mark)
        plain = 3 * mark if mark == "█" else mark
        texts[cell] = {"open": UNKNOWN, "differs": f"[{mark}]"}.get(emphasis.get(place, ""), plain)
    return texts


def _signed(layer: Layer, texts: dict[Cell, str], tokens: dict[Place, str]) -> list[str]:
    def sign(place: Place, pair: str) -> str:
        return tokens.get(place, " ").translate(str.maketrans("<>", pair))

    lines, columns = [], range(layer.width)
    for y in range(layer.height):
        row = (texts[y, x].center(3) + sign(Place("right", y, x), "<>") for x in columns)
        lines += ["".join(row), "".join(f" {sign(Place('below', y, x), '^v')}  " for x in columns)]
    return lines[:-1]


def _edges(
    layer: Edges, glyphs: dict[Cell, str], held: dict[Place, str], emphasis: Emphasis
) -> list[str]:
    shown = {place: mark for place, mark in held.items() if emphasis.get(place) != "open"}
    cross = "×" if UNKNOWN in held.values() else " "

    def edge(place: Place) -> str:
        mark, stress, is_down = shown.get(place), emphasis.get(place), place.kind == "down"
        if mark == DRAWN:
            return ("═║" if stress else "─│")[is_down] * (1 if is_down else 3)
        sign = UNKNOWN if stress == "open" else cross if mark == CROSSED else " "
        return sign if is_down else f" {sign} "

    def dot(y: int, x: int) -> str:
        around: list[tuple[Kind, int, int]] = [("down", y - 1, x), ("across", y, x)]
        around += [("down", y, x), ("across", y, x - 1)]
        return JOINTS[sum((shown.get(Place(*at)) == DRAWN) << n for n, at in enumerate(around))]

    lines, xs = [], range(layer.width + 1)
    for y in range(layer.height + 1):
        lines.append("".join(dot(y, x) + edge(Place("across", y, x)) for x in xs)[:-3])
        row = (edge(Place("down", y, x)) + glyphs.get((y, x), "").center(3) for x in xs)
        lines.append("".join(row)[:-3])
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
