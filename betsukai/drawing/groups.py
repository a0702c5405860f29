"""The parts of a look for what spans cells: boxes, diagonals, regions, cages and signs."""

from collections.abc import Iterable, Iterator, Mapping

from betsukai.drawing.figure import INK, THINNEST, TINT, Lines, Shape
from betsukai.drawing.strokes import Segment, bold, filled, numerals, ruled, scaled
from betsukai.model.boxes import Boxes
from betsukai.model.clues.cages import Cage, Cages
from betsukai.model.clues.field_clues import Regions, letters_of_pieces
from betsukai.model.clues.signs import Signs
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import WAYS, Cell, moved
from betsukai.model.rows import Grid
from betsukai.model.units import diagonals_of

INSET, _DASHES_A_CELL = 0.08, 8
_LABEL, _LABEL_LEFT, _LABEL_FOOT, _LETTER = 0.25, 0.07, 0.28, 0.14
_GAP = 0.16  # between a cell's own square and its edge
BELOW_A_TARGET, WITHIN_A_SQUARE = (0.12, 0.32, 0.76, 0.57), (0.19, 0.19, 0.62, 0.62)


def boxes(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [ruled(puzzle, cell, puzzle.value_of(Boxes), max(1.0, 0.06 * cell), INK)]


def diagonals(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    cells = sorted({at for unit in diagonals_of(puzzle.width) for at in unit.cells})
    return [filled(cells, cell, TINT)]


def region_walls(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    rows = puzzle.value_of(Regions)
    return [_walls({(y, x): rows[y][x] for y, x in puzzle.answer.cells}, cell)]


def piece_letters(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    letters = letters_of_pieces(puzzle.value_of(Regions))
    return [in_corners(letters.items(), cell)] if letters else []


def cage_walls(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [_walls(dict.fromkeys(puzzle.answer.cells, -1) | _cage_of(puzzle), cell)]


def dashed_cages(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    labels = {cage.cells[0]: label for cage, label in _labels(puzzle)}
    return [dashed(outlines_of(_cage_of(puzzle), INSET), labels, cell)]


def dashed(segments: Iterable[Segment], labels: Mapping[Cell, str], cell: float) -> Shape:
    """They leave room for the labels."""
    room = {at: _LABEL_LEFT + _LETTER * len(label) for at, label in labels.items()}

    def is_clear(x: float, y: float) -> bool:
        return y % 1 > _LABEL_FOOT + 0.02 or x % 1 > room.get((int(y), int(x)), -1) + 0.02

    return Lines(scaled((dash for dash in _dashes(segments) if is_clear(*dash[:2])), cell))


def targets(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    return [in_corners(((cage.cells[0], label) for cage, label in _labels(puzzle)), cell)]


def in_corners(labels: Iterable[tuple[Cell, str]], cell: float) -> Shape:
    texts = [(x + _LABEL_LEFT, y + 0.18, label) for (y, x), label in labels]
    return numerals(texts, cell, "bold", usual=_LABEL, most=0.3)._replace(align="start")


def squares(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    """Cells that stand apart, with room for signs between them."""
    apart = {at: number for number, at in enumerate(puzzle.answer.cells)}
    return [
        Lines(scaled(outlines_of(apart, _GAP), cell), max(THINNEST, 0.025 * cell), INK, "square")
    ]


def signs(puzzle: GridPuzzle, marks: Grid | None, cell: float) -> list[Shape]:
    segments: list[Segment] = []
    for (row, column), (v, u) in puzzle.value_of(Signs):
        down, right = 0.07 * (v - row), 0.07 * (u - column)
        x, y = (column + u + 1) / 2, (row + v + 1) / 2
        for side in (-1.6, 1.6):
            segments.append((x - right, y - down, x + right + side * down, y + down + side * right))
    return [Lines(scaled(segments, cell), max(THINNEST, 0.04 * cell), INK, "round")]


def _labels(puzzle: GridPuzzle) -> list[tuple[Cage, str]]:
    kinds = ((kind, cages) for kind, cages in puzzle.field_clues() if isinstance(kind, Cages))
    return [(cage, kind.shown(cage)) for kind, cages in kinds for cage in cages]


def _cage_of(puzzle: GridPuzzle) -> dict[Cell, int]:
    return {at: number for number, cage in enumerate(puzzle.value_of(Cages)) for at in cage.cells}


def _walls(group: Mapping[Cell, int], cell: float) -> Lines:
    return Lines(scaled(outlines_of(group, 0), cell), 1.2 * bold(cell), INK, "square")


def _dashes(segments: Iterable[Segment]) -> Iterator[Segment]:
    """Each is in step with the grid, so that one runs on evenly from a cell to the next."""
    for x, y, u, v in segments:
        low, high = sorted((x, u) if y == v else (y, v))
        for step in range(int(low * _DASHES_A_CELL), int(high * _DASHES_A_CELL) + 1):
            first = max(low, (step + 0.22) / _DASHES_A_CELL)
            last = min(high, (step + 0.78) / _DASHES_A_CELL)
            if last - first > 0.02:
                yield (first, y, last, y) if y == v else (x, first, x, last)


def outlines_of(group: Mapping[Cell, int], inset: float) -> Iterator[Segment]:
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
