"""Queens and polyominoes as exact cover, and their solutions up to symmetry."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import product
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.problems.shapes import Cell, Shape
from betsukai.model.symmetries import ALL_TURNS
from betsukai.solvers.cover.problem import ExactCover

MOST_QUEENS = 500
MOST_NODES = 5_000_000


class Placement(NamedTuple):
    piece: str
    cells: Shape


class BoardProblem:
    """The solutions of `cover` hold indices of `placements`, and higher ones for unused pieces."""

    def __init__(self, board: Shape, placements: list[Placement], cover: ExactCover[int]) -> None:
        self.board, self.placements, self.cover = board, placements, cover

    def placed(self, solution: Iterable[int]) -> list[Placement]:
        return [self.placements[option] for option in solution if option < len(self.placements)]

    def distinct(self, solutions: Iterable[tuple[int, ...]]) -> Iterator[tuple[int, ...]]:
        """Those that are the least of their images under the board's symmetries."""
        ranks = _ranks(placement.cells for placement in self.placements)
        as_it_is, *images = (
            [ranks[_moved(cells, symmetry)] for _, cells in self.placements]
            for symmetry in _symmetries(self.board)
        )
        for solution in solutions:
            options = [option for option in solution if option < len(as_it_is)]
            own = sorted([as_it_is[option] for option in options])
            if all(own <= sorted([image[option] for option in options]) for image in images):
                yield solution


def queens(side: int) -> BoardProblem:
    """A queen in each rank and file, and at most one on each diagonal."""
    if side > MOST_QUEENS:
        raise InputError(f"{side} queens is past the limit of {MOST_QUEENS}")
    # The middle lines are the most constrained, so they win ties. The outer squares of a line
    # attack the fewest, so they are tried first: without that, 50 queens take very long.
    lines = sorted(range(side), key=lambda line: abs(2 * line - side + 1))
    cells = list(product(lines, lines))[::-1]
    cover = ExactCover(
        [[("file", x), ("rank", y), ("rising", x + y), ("falling", x - y)] for x, y in cells],
        primary=[(kind, line) for line in lines for kind in ("rank", "file")],
        secondary=product(("rising", "falling"), range(-side, 2 * side)),
    )
    placements = [Placement("Q", frozenset([cell])) for cell in cells]
    return BoardProblem(frozenset(cells), placements, cover)


def tiling(
    board: Shape, pieces: list[tuple[str, Shape]], *, reuse: bool = False, distinct: bool = False
) -> BoardProblem:
    """Cover a board with pieces, turned and flipped at will: each at most once, unless `reuse`.

    Pieces of one shape are interchangeable. `distinct` leaves out some tilings that
    `BoardProblem.distinct` would drop anyway.
    """
    names: dict[frozenset[Shape], list[str]] = {}
    for name, shape in pieces:
        names.setdefault(_orientations(shape), []).append(name)
    if reuse:
        names = {kind: copies[:1] for kind, copies in names.items()}
    _check_size(board, names)
    spare = sum(len(shape) for _, shape in pieces) > len(board)
    places = {kind: _places(board, kind) for kind in names}
    # The first kind of piece ranks lowest, so it decides which image of a tiling is the least.
    kinds = sorted(names, key=lambda kind: (len(names[kind]), len(places[kind])))
    cells = sorted(board)
    numbers = {cell: number for number, cell in enumerate(cells)}

    placements: list[Placement] = []
    options: list[list[Hashable]] = []
    unused: list[list[Hashable]] = []
    primary: list[Hashable] = []
    for k, kind in enumerate(kinds):
        for copy, name in enumerate(names[kind]):
            piece = _Copy(k, copy, len(names[kind]))
            primary += [] if reuse else [piece]
            for place in places[kind]:
                placements.append(Placement(name, place))
                options.append(
                    [*sorted(place), *([] if reuse else piece.items(numbers[min(place)]))]
                )
            if spare and not reuse:
                unused.append(piece.items(len(cells)))  # as if it lay past the last cell

    chosen = dict(enumerate(options + unused))
    if distinct and kinds and not (reuse or spare) and len(names[kinds[0]]) == 1:
        for option in _not_least(board, places[kinds[0]]):
            del chosen[option]
    primary += cells
    secondary = {item for option in chosen.values() for item in option}.difference(primary)
    return BoardProblem(board, placements, ExactCover(chosen, primary=primary, secondary=secondary))


def areas_add_up(board: Shape, pieces: list[tuple[str, Shape]], *, reuse: bool = False) -> bool:
    """Whether some of the pieces have the board's area. A search is slow to find that none do."""
    areas = 1  # as bits
    for _, shape in pieces:
        for _ in range(len(board) // len(shape) if reuse else 1):
            areas |= areas << len(shape)
    return bool(areas >> len(board) & 1)


class _Copy(NamedTuple):
    """One of several copies of a piece. They go on the board in order, or they could swap."""

    kind: int
    number: int
    copies: int

    def items(self, first_cell: int) -> list[Hashable]:
        """The copy's own item, and secondary ones that keep the next copy from earlier cells."""
        items: list[Hashable] = [self]
        if self.number > 0:
            items.append(("before", self.kind, self.number, first_cell))
        if self.number + 1 < self.copies:
            items += [("before", self.kind, self.number + 1, cell) for cell in range(first_cell)]
        return items


def _check_size(board: Shape, names: Mapping[frozenset[Shape], list[str]]) -> None:
    nodes = sum(
        len(board) * (len(copies) * (len(shape) + 2) + (len(copies) - 1) * len(board) // 2)
        for kind, copies in names.items()
        for shape in kind
    )
    if nodes > MOST_NODES:
        raise InputError(
            f"these pieces on {len(board):,} cells are past the size limit, {MOST_NODES:,} nodes"
        )


def _places(board: Shape, orientations: Iterable[Shape]) -> list[Shape]:
    places = []
    for shape in orientations:
        left, top = min(shape)
        for x, y in board:
            place = frozenset((x + dx - left, y + dy - top) for dx, dy in shape)
            if place <= board:
                places.append(place)
    return sorted(places, key=sorted)


def _not_least(board: Shape, places: list[Shape]) -> list[int]:
    """The indices of the places that have an earlier one among their images."""
    ranks, symmetries = _ranks(places), _symmetries(board)
    return [
        rank
        for place, rank in ranks.items()
        if any(ranks[_moved(place, symmetry)] < rank for symmetry in symmetries)
    ]


def _ranks(places: Iterable[Shape]) -> dict[Shape, int]:
    return {place: rank for rank, place in enumerate(dict.fromkeys(places))}


def _images(shape: Shape) -> Iterator[dict[Cell, Cell]]:
    """Where its cells go as a shape is turned and flipped in its corner; first, as it is."""
    (left, top), (right, bottom) = (map(end, zip(*shape, strict=True)) for end in (min, max))
    size = bottom - top + 1, right - left + 1  # a turn takes x for the row
    for turn in ALL_TURNS:
        yield {(x, y): turn.cell((x - left, y - top), *size) for x, y in shape}


def _orientations(shape: Shape) -> frozenset[Shape]:
    return frozenset(frozenset(image.values()) for image in _images(shape))


def _symmetries(board: Shape) -> list[dict[Cell, Cell]]:
    """Those of a board that touches both axes, as every shape from `formats.shapes` does."""
    return [image for image in _images(board) if set(image.values()) == board]


def _moved(cells: Shape, symmetry: Mapping[Cell, Cell]) -> Shape:
    return frozenset(symmetry[cell] for cell in cells)
