"""Slitherlink: one loop along the edges, with as many sides of a cell as its clue says."""

from collections.abc import Sequence
from dataclasses import dataclass

from betsukai.model.clues.cell_clues import Number
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Borders, edges_of
from betsukai.model.puzzle import Cause, checked_grid
from betsukai.model.rows import BLANK, FILLED, Grid, mirror_images, transposed

CLUES = "01234"


@dataclass(frozen=True)
class Slitherlink(GridPuzzle):
    """Clues are rows of `0` to `4`, with `.` for none. In a solution `#` is inside the loop."""

    genre = "slitherlink"
    max_side = 500
    marks = BLANK + FILLED
    layer = Borders
    clue_kinds = (Number(CLUES),)

    clues: Sequence[str]

    def _checked_clues(self) -> Grid:
        return checked_grid(Slitherlink, self.clues, CLUES)

    def clues_for(self, solution: Grid) -> str:
        edges = edges_of(solution)
        return "".join(
            str(
                (edges[y - 1][x] + edges[y + 1][x] + edges[y][x - 1] + edges[y][x + 1]).count(
                    FILLED
                )
            )
            for y in range(1, len(edges), 2)
            for x in range(1, len(edges[0]), 2)
        )

    def plain_cause(self) -> Cause | None:
        if "".join(self.clues).strip("0"):
            return None
        return Cause("every clue is 0, so there is no loop")

    def may_begin(self, choices: str) -> bool:
        """The newest cell settles the clue above it."""

        def mark(x: int, y: int) -> str:
            return choices[y * self.width + x] if y >= 0 and 0 <= x < self.width else BLANK

        y, x = divmod(len(choices) - 1 - self.width, self.width)
        if y < 0 or self.clues[y][x] == BLANK:
            return True
        neighbours = (mark(x - 1, y), mark(x + 1, y), mark(x, y - 1), mark(x, y + 1))
        return int(self.clues[y][x]) == 4 - neighbours.count(mark(x, y))

    def _canonical_text(self) -> str:
        grid = tuple(self.clues)
        return "/".join(min(*mirror_images(grid), *mirror_images(transposed(grid))))

    def _broken_rule(self, answer: Grid) -> str | None:
        # With a frame of outside cells, every cell has four neighbours.
        stride = self.width + 2
        cells = BLANK * stride + "".join(BLANK + row + BLANK for row in answer) + BLANK * stride
        if FILLED not in cells:
            return "there is no loop"
        for y, row in enumerate(self.clues, 1):
            for x, clue in enumerate(row, 1):
                if clue != BLANK:
                    cell = y * stride + x
                    round_it = (
                        cells[cell - stride] + cells[cell - 1 : cell + 2 : 2] + cells[cell + stride]
                    )
                    sides = 4 - round_it.count(cells[cell])
                    if sides != int(clue):
                        return f"the {clue} in row {y}, column {x} has {sides} of its sides drawn"
        # A border is one loop that never touches itself exactly if both sides are connected.
        for mark, side in ((FILLED, "inside"), (BLANK, "outside")):
            if cut_off := _cut_off(cells, mark, stride):
                y, x = divmod(min(cut_off), stride)
                return f"not one loop: row {y}, column {x} is cut off from the rest of the {side}"
        return None


def _cut_off(cells: str, mark: str, stride: int) -> set[int]:
    """The cells with this mark that can't be reached from the first of them."""
    unreached = {cell for cell, held in enumerate(cells) if held == mark}
    reached = [cells.index(mark)]
    unreached.remove(reached[0])
    for cell in reached:
        for near in (cell - stride, cell - 1, cell + 1, cell + stride):
            if near in unreached:
                unreached.remove(near)
                reached.append(near)
    return unreached
