"""Slitherlink: one loop along the edges, with as many sides of a cell as its clue says."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from betsukai.puzzles.puzzle import (
    BLANK,
    FILLED,
    Grid,
    Puzzle,
    checked_grid,
    mirror_images,
    share_of_clues,
    transposed,
)

CLUES = "01234"


@dataclass(frozen=True)
class Slitherlink(Puzzle):
    """Clues are rows of `0` to `4`, with `.` for none. In a solution `#` is inside the loop."""

    genre = "slitherlink"
    max_side = 500

    clues: Sequence[str]

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "clues", checked_grid(Slitherlink, self.clues, CLUES))

    @property
    def width(self) -> int:
        return len(self.clues[0])

    @property
    def height(self) -> int:
        return len(self.clues)

    @property
    def marks(self) -> str:
        return BLANK + FILLED

    @property
    def density(self) -> float:
        return share_of_clues(self.clues)

    def _canonical_text(self) -> str:
        grid = tuple(self.clues)
        return "/".join(min(*mirror_images(grid), *mirror_images(transposed(grid))))

    def _broken_rule(self, answer: Grid) -> str | None:
        # With a frame of outside cells, every cell has four neighbours.
        stride = self.width + 2
        cells = BLANK * stride + "".join(BLANK + row + BLANK for row in answer) + BLANK * stride
        steps = (-stride, -1, 1, stride)
        if FILLED not in cells:
            return "there is no loop"
        for y, row in enumerate(self.clues, 1):
            for x, clue in enumerate(row, 1):
                if clue != BLANK:
                    cell = y * stride + x
                    sides = sum([cells[cell] != cells[cell + step] for step in steps])
                    if sides != int(clue):
                        return f"the {clue} in row {y}, column {x} has {sides} of its sides drawn"
        # A border is one loop that never touches itself exactly if both sides are connected.
        for mark, side in ((FILLED, "inside"), (BLANK, "outside")):
            if cut_off := _cut_off(cells, mark, steps):
                y, x = divmod(min(cut_off), stride)
                return f"not one loop: row {y}, column {x} is cut off from the rest of the {side}"
        return None


def _cut_off(cells: str, mark: str, steps: tuple[int, ...]) -> set[int]:
    """The cells with this mark that can't be reached from the first of them."""
    unreached = {cell for cell, held in enumerate(cells) if held == mark}
    reached = [cells.index(mark)]
    unreached.remove(reached[0])
    for cell in reached:
        for step in steps:
            if cell + step in unreached:
                unreached.remove(cell + step)
                reached.append(cell + step)
    return unreached


def edges_of(solution: Grid) -> Grid:
    """The lattice of dots, edges and cells, with `#` at the loop's edges and `.` at the rest."""
    frame = BLANK * (len(solution[0]) + 2)
    rows = [frame, *(BLANK + row + BLANK for row in solution), frame]

    def between(first: str, second: str) -> str:
        return " ".join(BLANK if a == b else FILLED for a, b in zip(first, second, strict=True))

    lattice = []
    for above, below in pairwise(rows):
        lattice += [f" {between(above[1:-1], below[1:-1])} ", between(below[:-1], below[1:])]
    return tuple(lattice[:-1])
