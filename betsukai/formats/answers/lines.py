"""A drawing of lines between the centres of cells: a loop, or bridges."""

import re
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.readers.cells import COMPASS, CROSSES, PAINTS
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN
from betsukai.model.link_layers import Bridges, Links
from betsukai.model.places import WAYS, Cell, Place, ends_of, link
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

_LINES = {
    "right": dict.fromkeys("-─━–—", DRAWN) | dict.fromkeys("=═", DOUBLED),
    "below": dict.fromkeys("|│┃", DRAWN) | dict.fromkeys('HI║‖"', DOUBLED),
}
_ARROW = re.compile(r"[0-9]{1,2}[\^v<>↑↓←→]")
_BROKEN = "…"


class _Drawing(NamedTuple):
    """The first cell is at a line and a column, and each step is from one cell to the next."""

    lines: list[str]
    top: int
    left: int
    down: int
    across: int

    def text(self, y: int, start: int, length: int = 1) -> str:
        is_within = 0 <= y < len(self.lines) and start >= 0
        return self.lines[y][start : start + length].strip() if is_within else ""

    def at(self, cell: Cell) -> str:
        return self.text(self.top + cell[0] * self.down, self.left + cell[1] * self.across)

    def held(self, place: Place) -> str:
        y, x = self.top + place.row * self.down, self.left + place.column * self.across
        if place.kind == "right":
            return self.text(y, x + 1, self.across - 1)
        if place.kind == "cell":
            return self.text(y, x)
        is_pair = "||" in self.text(y + 1, max(x - 1, 0), 3) and self.text(y + 1, x)
        return "" if self.down == 1 else "H" if is_pair and self.across > 2 else self.text(y + 1, x)


def lattice_in(lines: list[str], puzzle: GridPuzzle, is_partial: bool) -> Grid:
    layer = puzzle.answer
    assert isinstance(layer, Links)
    if all(map(COMPASS.fullmatch, lines)) and re.search("[nse]", "".join(lines)):
        return _from_compass([line.split() for line in lines], layer)
    width = layer.solution_size[0]
    lines = [line.replace(",", "") if line.count(",") == width - 1 else line for line in lines]
    drawing = _by_islands(lines, puzzle) if isinstance(layer, Bridges) else None
    if not (drawing := drawing or _by_size(lines, layer)):
        if is_partial:
            raise InputError(f"the drawing needs {2 * layer.height - 1} lines, with even spacing")
        return tuple(line.strip() for line in lines)
    lattice = Links.of_size(layer.width, layer.height) if isinstance(layer, Bridges) else layer
    held = {place: drawing.held(place) for place in lattice.places}
    held |= {Place("cell", *cell): "+" for cell in puzzle.clued() if drawing.at(cell) == UNKNOWN}
    dot = UNKNOWN if is_partial and UNKNOWN not in held.values() else CROSSED
    marks = {p: _mark(held[p], p, dot) for p in lattice.places if p.kind != "cell"}
    if isinstance(layer, Bridges):
        marks |= _through_cells(drawing, marks, puzzle)
        if is_partial:
            return layer.progress_of("".join(_bridges(marks, layer)))
    for place in (place for place in lattice.places if place.kind == "cell"):
        has_line = any(marks.get(link(place[1:], way)) == DRAWN for way in WAYS)
        marks[place] = _shade(held[place], has_line, dot, is_partial)
    if is_partial:
        givens = zip(layer.places, puzzle.given_marks, strict=True)
        marks |= {place: given for place, given in givens if marks[place] == UNKNOWN}
    return lattice.progress_of("".join(marks[place] for place in lattice.places))


def _by_size(lines: list[str], layer: Links) -> _Drawing | None:
    """A lattice, at any even spacing. An arrow's number may push the rest of its line along."""
    width, height = layer.solution_size
    narrow = [_ARROW.sub("+", line) for line in lines]
    packed = ["".join(line.split()) for line in narrow]
    wide = [_ARROW.sub(lambda clue: "+".ljust(len(clue[0])), line) for line in lines]
    for texts in (packed, narrow, wide) if len(lines) == height else ():
        margin = min(len(line) - len(line.lstrip()) for line in texts[::2])
        lengths = {len(line.rstrip()) - margin for line in texts[::2]}
        step, surplus = divmod(max(lengths) - 1, max(1, layer.width - 1))
        is_whole = texts is not packed or all(len(line) == width for line in texts)
        is_even = len(lengths) == 1 and not surplus and (step > 1 or layer.width == 1)
        if is_whole and is_even and (texts is wide or step == 2 or narrow == wide):
            return _Drawing(texts, 0, margin, 2, max(step, 2))
    return None


def _by_islands(lines: list[str], puzzle: GridPuzzle) -> _Drawing | None:
    """Water may be left as spaces, so the numbers show where the cells are."""
    islands = list(puzzle.clued())
    found = [(y, at.start()) for y, line in enumerate(lines) for at in re.finditer("[1-8?]", line)]
    if len(found) != len(islands) or not islands:
        return None
    axes = []
    for axis in (0, 1):
        pairs = sorted({(a[axis], b[axis]) for a, b in zip(islands, found, strict=True)})
        (first, start), (last, end) = pairs[0], pairs[-1]
        step = (end - start) // (last - first) if last > first else 2
        if step < 1 or any(at != start + (cell - first) * step for cell, at in pairs):
            return None
        axes.append((start - first * step, step))
    (top, down), (left, across) = axes
    return _Drawing(lines, top, left, down, across) if down <= 2 else None


def _mark(text: str, place: Place, dot: str) -> str:
    if not text.strip(".·"):
        return dot
    sign = text.strip(".·")[0]
    others = _LINES["right"] | _LINES["below"] if len(text) == 1 else {}
    return CROSSED if sign in CROSSES else (others | _LINES[place.kind]).get(sign, sign)


def _shade(text: str, has_line: bool, dot: str, is_partial: bool) -> str:
    if text in [*PAINTS] or (text in [*CROSSES] and not is_partial):
        return FILLED
    if text == UNKNOWN:
        return UNKNOWN
    is_open = text in (".", "·", "") or not (has_line or text in [*"oO○", *CROSSES])
    return dot if is_open else BLANK


def _through_cells(
    drawing: _Drawing, marks: dict[Place, str], puzzle: GridPuzzle
) -> dict[Place, str]:
    """For a drawing that has its bridges in the cells of water, and nothing in the gaps."""
    found, islands = {}, puzzle.clued()
    for kind, signs in _LINES.items():
        gaps = [place for place in marks if place.kind == kind]
        for gap in () if any(marks[gap] in (DRAWN, DOUBLED) for gap in gaps) else gaps:
            ends = {signs.get(drawing.at(cell)) for cell in ends_of(gap) if cell not in islands}
            if ends - {None}:
                found[gap] = str(ends.pop()) if len(ends) == 1 else _BROKEN
    return found


def _bridges(marks: dict[Place, str], layer: Bridges) -> list[str]:
    """The mark of each bridge, in a part-solved drawing. One cross anywhere rules a bridge out."""
    whole, rest = [], dict(marks)
    for place in layer.places:
        found = {rest.pop(gap) for gap in layer.gaps(place)}
        if found - {CROSSED, UNKNOWN} and (len(found) > 1 or found - {DRAWN, DOUBLED}):
            raise InputError(f"the bridge {layer.name(place)} is not drawn alike all the way")
        whole.append(CROSSED if CROSSED in found else found.pop())
    for gap in (gap for gap, mark in rest.items() if mark not in (CROSSED, UNKNOWN)):
        where = Links.of_size(layer.width, layer.height).name(gap)
        raise InputError(f"no bridge at {where} can run from island to island")
    return whole


def _from_compass(rows: list[list[str]], layer: Links) -> Grid:
    """Each cell has the ways that the loop leaves it, such as `ne`, or an `x` if it is shaded."""
    if [*map(len, rows)] != [layer.width] * layer.height:
        return tuple(map("".join, rows))
    marks = []
    for place in layer.places:
        if place.kind == "cell":
            marks.append(FILLED if rows[place.row][place.column] == "x" else BLANK)
            continue
        ways = zip("ew" if place.kind == "right" else "sn", ends_of(place), strict=True)
        marks.append((CROSSED, _BROKEN, DRAWN)[sum(way in rows[y][x] for way, (y, x) in ways)])
    return layer.progress_of("".join(marks))
