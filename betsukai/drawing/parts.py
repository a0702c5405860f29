"""The parts of a look: the grid, each kind of clue, and each kind of mark."""

from collections.abc import Iterable, Iterator, Mapping
from math import cos, pi, sin

from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    RULE,
    THINNEST,
    Dots,
    Lines,
    Point,
    Polygons,
    Shape,
    Tiles,
)
from betsukai.drawing.strokes import crosses, numerals, ruled
from betsukai.grid.cell_clues import Arrow, Circle, SumPair
from betsukai.grid.field_clues import Cages, Signs
from betsukai.grid.layers import CROSSED, DOUBLED, DRAWN
from betsukai.grid.places import WAYS, Cell, Place, ends_of, moved
from betsukai.grid.rows import BLANK, UNKNOWN, Grid
from betsukai.puzzles.grid_puzzle import GridPuzzle

_CLUE_GROUND = "#c8c8c8"

Segment = tuple[float, float, float, float]


def cell_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (1, 1), THINNEST, RULE)]


def frame(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (puzzle.width, puzzle.height), _bold(cell), INK)]


def region_walls(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    rows = puzzle.fields()["regions"]
    region = {(y, x): rows[y][x] for y, x in puzzle.answer.cells}
    return [Lines(_scaled(_outlines(region, 0), cell), 1.2 * _bold(cell), INK, "square")]


def cages(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """An outline within each cage's cells, and its target in the first."""
    kind, held = puzzle.field_kinds["cages"], vars(puzzle)["cages"]
    assert isinstance(kind, Cages)
    cage_of = {at: number for number, cage in enumerate(held) for at in cage.cells}
    labels = [
        (x + 0.13 + 0.065 * len(label), y + 0.24, label.replace("*", "×").replace("/", "÷"))
        for (y, x), label in ((cage.cells[0], kind.label(cage)) for cage in held)
    ]
    outlines = Lines(_scaled(_outlines(cage_of, 0.07), cell), THINNEST, QUIET, "square")
    return [outlines, numerals(labels, cell, usual=0.25, most=0.3)]


def signs(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    segments: list[Segment] = []
    for small, large in vars(puzzle)["less"]:
        x, y = _middle(Signs.place((small, large)))
        down, right = 0.07 * (large[0] - small[0]), 0.07 * (large[1] - small[1])
        for side in (-1.5, 1.5):
            segments.append((x - right, y - down, x + right + side * down, y + down + side * right))
    return [Lines(_scaled(segments, cell), 0.045 * cell, INK, "round")]


def numbers(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    clues = puzzle.clued().items()
    texts = [(x + 0.5, y + 0.5, t) for (y, x), t in clues if t.isalnum() or t == UNKNOWN]
    return [numerals([text for text in texts if not text[2].endswith("v")], cell, "bold")]


def arrows(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    texts, segments = [], []
    for (row, column), token in puzzle.clued().items():
        if way := Arrow.WAYS.get(token[-1]):
            down, right = way
            # The arrow lies above a number that points across, and beside one that does not.
            x, y = column + 0.5 + 0.28 * abs(down), row + 0.5 - 0.3 * abs(right)
            texts.append((column + 0.5 - 0.1 * abs(down), row + 0.5 + 0.1 * abs(right), token[:-1]))
            tip = x + 0.28 * right, y + 0.28 * down
            segments.append((x - 0.28 * right, y - 0.28 * down, *tip))
            for side in (-0.08, 0.08):
                segments.append(
                    (x + 0.16 * right + side * down, y + 0.16 * down + side * right, *tip)
                )
    shafts = Lines(_scaled(segments, cell), max(THINNEST, 0.04 * cell), INK, "round")
    return [numerals(texts, cell, "bold", usual=0.56), shafts]


def circles(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    centres = {((x + 0.5) * cell, (y + 0.5) * cell): t for (y, x), t in puzzle.clued().items()}
    whites = [centre for centre, token in centres.items() if token == Circle.WHITE]
    rim = max(THINNEST, 0.05 * cell)
    return [Dots(list(centres), 0.68 * cell), Dots(whites, 0.68 * cell - 2 * rim, PAPER)]


def shaded_clues(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [Tiles([(x * cell, y * cell, cell, cell) for y, x in puzzle.clued()], _CLUE_GROUND)]


def sum_pairs(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    texts, diagonals = [], []
    for (y, x), token in puzzle.clued().items():
        down, across = SumPair.sums(token)
        texts += [(x + 0.29, y + 0.74, str(down))] * bool(down)
        texts += [(x + 0.71, y + 0.27, str(across))] * bool(across)
        diagonals += [(x, y, x + 1, y + 1)] * bool(down or across)
    return [Lines(_scaled(diagonals, cell)), numerals(texts, cell, "bold", usual=0.36, most=0.42)]


def dark_cell_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (1, 1), THINNEST, INK)]


def digits(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    found = [(*_middle(place), mark) for place, mark in _entered(puzzle, marks).items()]
    return [numerals(found, cell, colour=QUIET)]


def stars(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    def star(x: float, y: float) -> list[Point]:
        radii = ((0.16 if point % 2 else 0.38, point * pi / 5) for point in range(10))
        return [((x + r * sin(a)) * cell, (y + 0.03 - r * cos(a)) * cell) for r, a in radii]

    entered = _entered(puzzle, marks).items()
    return [Polygons([star(*_middle(place)) for place, mark in entered if mark != BLANK])]


def link_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    segments: list[Segment] = []
    for place, mark in _entered(puzzle, marks).items():
        if place.kind != "cell":
            (y, x), (v, u) = ends_of(place)
            for shift in {DRAWN: (0.0,), DOUBLED: (-0.12, 0.12)}.get(mark, ()):
                right, down = 0.5 + shift * (v - y), 0.5 + shift * (u - x)
                segments.append((x + right, y + down, u + right, v + down))
    return [Lines(_scaled(segments, cell), max(THINNEST, 0.1 * cell), INK, "round")]


def ruled_out(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Crosses, which a solver makes along the way and a solution leaves out."""
    entered = _entered(puzzle, marks) if UNKNOWN in "".join(marks or ()) else {}
    centres = [_middle(place) for place, mark in entered.items() if mark == CROSSED]
    return [crosses(centres, cell, 0.14 if puzzle.answer.noun == "cell" else 0.09)]


def _entered(puzzle: GridPuzzle, marks: Grid | None) -> dict[Place, str]:
    layer = puzzle.answer
    held = (
        zip(layer.places, layer.marks_in(marks), puzzle.given_marks, strict=True) if marks else ()
    )
    return {place: mark for place, mark, given in held if mark != UNKNOWN and given == UNKNOWN}


def _middle(place: Place) -> Point:
    kind, y, x = place
    return x + 0.5 + 0.5 * (kind == "right"), y + 0.5 + 0.5 * (kind == "below")


def _bold(cell: float) -> float:
    return max(1.2, 0.07 * cell)


def _outlines(group: Mapping[Cell, int], inset: float) -> Iterator[Segment]:
    """The sides of cells that part them from other groups, drawn this far within."""
    for at, own in group.items():
        for down, right in WAYS:
            if group.get(moved(at, (down, right))) == own:
                continue
            ends = []
            for along in ((right, down), (-right, -down)):
                beside = moved(at, along)
                reach = 0.5 - inset if group.get(beside) != own else 0.5
                reach += inset * (
                    group.get(beside) == own == group.get(moved(beside, (down, right)))
                )
                ends += [
                    at[1] + 0.5 + (0.5 - inset) * right + reach * along[1],
                    at[0] + 0.5 + (0.5 - inset) * down + reach * along[0],
                ]
            yield ends[0], ends[1], ends[2], ends[3]


def _scaled(segments: Iterable[Segment], cell: float) -> list[Segment]:
    return [(a * cell, b * cell, c * cell, d * cell) for a, b, c, d in segments]
