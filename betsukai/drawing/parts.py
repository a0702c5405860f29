"""The parts of a look: the grid, the clues in cells, and each kind of mark."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, pi, sin

from betsukai.drawing.figure import (
    INK,
    PAPER,
    QUIET,
    RULE,
    THINNEST,
    TINT,
    Dots,
    Lines,
    Point,
    Polygons,
    Shape,
)
from betsukai.drawing.look import Part
from betsukai.drawing.strokes import (
    Segment,
    bold,
    clue_texts,
    crosses,
    filled,
    numerals,
    ruled,
    scaled,
    segment_of,
)
from betsukai.model.clues.cell_clues import Arrow, Circle, SumPair
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN
from betsukai.model.link_layers import Links
from betsukai.model.places import Cell, Place
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

CLUE_GROUND, _PALE_SHADE = "#c8c8c8", "#a6a6a6"
STAR = [
    (radius * sin(point * pi / 5), 0.03 - radius * cos(point * pi / 5))
    for point, radius in enumerate([0.38, 0.16] * 5)
]


def cell_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (1, 1), THINNEST, RULE)]


def frame(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (puzzle.width, puzzle.height), bold(cell), INK)]


def numbers(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    clues = puzzle.clued().items()
    texts = [(x + 0.5, y + 0.5, t) for (y, x), t in clues if t.isalnum() or t == UNKNOWN]
    return [numerals([text for text in texts if not text[2].endswith("v")], cell, "bold")]


def small_digits(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Givens and entries, in a cell that has other things in it."""
    found = [(*_middle(place), mark) for place, mark in _entered(puzzle, marks).items()]
    givens = numerals(clue_texts(puzzle.clues), cell, "bold", usual=0.52)
    return [givens, numerals(found, cell, colour=QUIET, usual=0.52)]


def walls(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Black cells, with any number in white."""
    numbered = [text for text in clue_texts(puzzle.clues) if text[2] != FILLED]
    return [filled(puzzle.clued(), cell), numerals(numbered, cell, "bold", PAPER)]


def guide_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Through the centres of cells, to show which islands face each other."""
    right, foot = puzzle.width - 0.5, puzzle.height - 0.5
    segments = [(0.5, y + 0.5, right, y + 0.5) for y in range(puzzle.height)]
    segments += [(x + 0.5, 0.5, x + 0.5, foot) for x in range(puzzle.width)]
    return [Lines(scaled(segments, cell), THINNEST, TINT)]


def islands(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    texts, rim = clue_texts(puzzle.clues), max(THINNEST, 0.05 * cell)
    centres = [(x * cell, y * cell) for x, y, _ in texts]
    rings = Dots(centres, 0.94 * cell), Dots(centres, 0.94 * cell - 2 * rim, PAPER)
    return [*rings, numerals(texts, cell, "bold")]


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
    shafts = Lines(scaled(segments, cell), max(THINNEST, 0.04 * cell), INK, "round")
    return [numerals(texts, cell, "bold", usual=0.56), shafts]


def circles(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    centres = {((x + 0.5) * cell, (y + 0.5) * cell): t for (y, x), t in puzzle.clued().items()}
    whites = [centre for centre, token in centres.items() if token == Circle.WHITE]
    rim = max(THINNEST, 0.05 * cell)
    return [Dots(list(centres), 0.68 * cell), Dots(whites, 0.68 * cell - 2 * rim, PAPER)]


def shaded_clues(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [filled(puzzle.clued(), cell, CLUE_GROUND)]


def sum_pairs(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    texts, diagonals = [], []
    for (y, x), token in puzzle.clued().items():
        down, across = SumPair.sums(token)
        texts += [(x + 0.29, y + 0.74, str(down))] * bool(down)
        texts += [(x + 0.71, y + 0.27, str(across))] * bool(across)
        diagonals += [(x, y, x + 1, y + 1)] * bool(down or across)
    return [Lines(scaled(diagonals, cell)), numerals(texts, cell, "bold", usual=0.36, most=0.42)]


def dark_cell_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, (1, 1), THINNEST, INK)]


def digits(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    found = [(*_middle(place), mark) for place, mark in _entered(puzzle, marks).items()]
    return [numerals(found, cell, colour=QUIET)]


def symbols(corners: Sequence[Point]) -> Part:
    """The same outline in each cell that is marked."""

    def part(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
        cells = [place[1:] for place, mark in _entered(puzzle, marks).items() if mark != BLANK]
        return [stamped(corners, cells, cell)]

    return part


def stamped(
    corners: Sequence[Point], cells: Iterable[Cell], cell: float, colour: str = INK
) -> Shape:
    return Polygons(
        [[((x + 0.5 + u) * cell, (y + 0.5 + v) * cell) for u, v in corners] for y, x in cells],
        colour,
    )


def area_walls(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    walls = [place for place, mark in _entered(puzzle, marks).items() if mark == DRAWN]
    segments = [segment_of(puzzle.answer, wall) for wall in walls]
    return [Lines(scaled(segments, cell), bold(cell), INK, "square")]


def bulbs(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    lit = [_middle(place) for place, mark in _entered(puzzle, marks).items() if mark != BLANK]
    rays = [
        (x + 0.29 * sin(a), y + 0.29 * cos(a), x + 0.39 * sin(a), y + 0.39 * cos(a))
        for x, y in lit
        for a in (ray * pi / 4 for ray in range(8))
    ]
    centres, rim = [(x * cell, y * cell) for x, y in lit], max(THINNEST, 0.05 * cell)
    return [Dots(centres, 0.42 * cell), Lines(scaled(rays, cell), rim, INK, "round")]


def shading(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [filled(_shaded(puzzle, marks), cell, QUIET)]


def pale_shading(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Where walls must show between shaded cells."""
    return [filled(_shaded(puzzle, marks), cell, _PALE_SHADE)]


def numbers_on_shading(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Where a number's own cell may be shaded. Then it is white."""
    shaded, texts = {*_shaded(puzzle, marks)}, clue_texts(puzzle.clues)
    usual = 0.64 if all(len(text) == 1 for _, _, text in texts) else 0.54
    dark = [text for text in texts if (int(text[1]), int(text[0])) not in shaded]
    pale = [text for text in texts if (int(text[1]), int(text[0])) in shaded]
    return [numerals(dark, cell, "bold", INK, usual), numerals(pale, cell, "bold", PAPER, usual)]


def _shaded(puzzle: GridPuzzle, marks: Grid | None) -> list[Cell]:
    entered = _entered(puzzle, marks).items()
    return [(y, x) for (kind, y, x), mark in entered if (kind, mark) == ("cell", FILLED)]


def link_lines(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    layer, segments = puzzle.answer, list[Segment]()
    assert isinstance(layer, Links)
    for place, mark in _entered(puzzle, marks).items():
        if place.kind != "cell":
            (y, x), (v, u) = layer.ends(place)
            for shift in {DRAWN: (0.0,), DOUBLED: (-0.13, 0.13)}.get(mark, ()):
                right, down = 0.5 + shift * (v > y), 0.5 + shift * (u > x)
                segments.append((x + right, y + down, u + right, v + down))
    weight = 0.07 if DOUBLED in puzzle.marks else 0.1
    return [Lines(scaled(segments, cell), max(THINNEST, weight * cell), INK, "round")]


def unshaded(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Dots in the cells that a solver knows to stay white, or rings round their numbers."""
    clued, cells = puzzle.clued(), [at for at in _crossed(puzzle, marks) if at.kind == "cell"]
    centres = [_middle(place) for place in cells if place[1:] not in clued]
    dots = Dots([(x * cell, y * cell) for x, y in centres], 0.18 * cell, QUIET)
    corners = [(0.42 * sin(n * pi / 12), 0.42 * cos(n * pi / 12)) for n in range(25)]
    rings = [
        (x + a, y + b, x + c, y + d)
        for x, y in (_middle(place) for place in cells if place[1:] in clued)
        for (a, b), (c, d) in pairwise(corners)
    ]
    return [dots, *[Lines(scaled(rings, cell), THINNEST, QUIET, "round")] * bool(rings)]


def ruled_out(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    is_cells = puzzle.answer.noun == "cell"
    centres = [_middle(at) for at in _crossed(puzzle, marks) if is_cells or at.kind != "cell"]
    return [crosses(centres, cell, 0.14 if is_cells else 0.09)]


def _crossed(puzzle: GridPuzzle, marks: Grid | None) -> list[Place]:
    """What a solver rules out along the way, and a solution leaves unmarked."""
    entered = _entered(puzzle, marks) if UNKNOWN in "".join(marks or ()) else {}
    return [place for place, mark in entered.items() if mark == CROSSED]


def _entered(puzzle: GridPuzzle, marks: Grid | None) -> dict[Place, str]:
    layer = puzzle.answer
    held = (
        zip(layer.places, layer.marks_in(marks), puzzle.given_marks, strict=True) if marks else ()
    )
    return {place: mark for place, mark, given in held if mark != UNKNOWN and given == UNKNOWN}


def _middle(place: Place) -> Point:
    kind, y, x = place
    return x + {"right": 1, "down": 0}.get(kind, 0.5), y + {"below": 1, "across": 0}.get(kind, 0.5)
