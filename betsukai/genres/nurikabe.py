"""Nurikabe: each number is an island of that size, in one sea that has no pool."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import of_numbers
from betsukai.model.checks import Check, no_shaded_block, wrong_area
from betsukai.model.clues.cell_clues import LongNumber, Unknown
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.places import Cell, cut_off, in_words, neighbours, pieces_of
from betsukai.model.puzzle import Cause
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, cells_with, split_rows, with_marks

LAND, SEA = BLANK, FILLED


@dataclass(frozen=True)
class Nurikabe(GridPuzzle):
    genre = "nurikabe"
    max_side = 60
    marks = LAND + SEA
    mark_under_clues = LAND
    clue_kinds = (LongNumber(), Unknown())

    def checks(self) -> Iterator[Check]:
        yield from no_shaded_block(self.answer, "the sea has a 2x2 pool at {}")
        yield Check(self.answer.places, self._broken_shapes, takes_open=True)

    def _broken_shapes(self, marks: str) -> str | None:
        grid, clues = split_rows(marks, self.width), self.clued()
        undecided, sea = cells_with(grid, UNKNOWN), cells_with(grid, SEA)
        for island in pieces_of(cells_with(grid, LAND)):
            may_grow = any(near in undecided for cell in island for near in neighbours(cell))
            numbers = sorted(island & clues.keys())
            name = f"the island at {in_words(numbers[0] if numbers else min(island))}"
            tokens = [clues[cell] for cell in numbers]
            if fault := wrong_area(name, len(island), tokens, is_whole=not may_grow):
                return fault
        seas = [piece & sea for piece in pieces_of(sea | undecided) if piece & sea]
        return f"the sea at {in_words(min(seas[1]))} is cut off from the rest" if seas[1:] else None

    def plain_cause(self) -> Cause | None:
        if not (clues := self.clued()) and min(self.size) > 1:
            return Cause("with no number there is no island, and the sea fills a block of 2x2")
        for cell in clues:
            for near in filter(clues.__contains__, neighbours(cell)):
                return Cause(f"the islands at {in_words(cell)} and {in_words(near)} touch")
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        sizes = {at: len(piece) for piece in pieces_of(cells_with(solution, LAND)) for at in piece}
        pairs = zip(self.answer.cells, self.tokens, strict=True)
        return [str(sizes[cell]) if token.isdigit() else token for cell, token in pairs]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """A `?` tells its number, one moves to the cell, or that changes sides, alone or not."""
        numbers, land = self.clued().keys(), cells_with(solution, LAND)
        untold = (at for at, token in self.clued().items() if token == UNKNOWN)
        yield from (Variation(solution, {at: "1"}) for at in untold)
        everywhere, (y, x) = {*self.answer.cells}, cell
        if cell in land and cell not in numbers:
            island = next(pieces_of(land, [cell]))
            yield Variation(solution, dict.fromkeys(island & numbers, BLANK) | {cell: "1"})
        for other in filter(everywhere.__contains__, product((y - 1, y, y + 1), (x - 1, x, x + 1))):
            flipped = {cell, other}
            sea = everywhere - (changed := land ^ flipped)
            if any(_is_in_pool(at, sea) for at in flipped & sea) or cut_off(sea):
                continue
            tokens = dict.fromkeys(flipped & sea & numbers, BLANK)
            for island in pieces_of(changed, flipped.union(*map(neighbours, flipped))):
                held = sorted(island & numbers)
                tokens |= dict.fromkeys(held[1:], BLANK) if held else {min(island): "1"}
            marks = {at: SEA if at in sea else LAND for at in flipped}
            yield Variation(with_marks(solution, marks), tokens)


def _is_in_pool(cell: Cell, sea: set[Cell]) -> bool:
    """Whether sea here would finish a 2x2 block."""
    y, x = cell
    rows, columns = [v for v in (y - 1, y + 1) if (v, x) in sea], (x - 1, x + 1)
    return any((y, u) in sea and (v, u) in sea for v in rows for u in columns)


_EXAMPLE = Example(
    Nurikabe([[*row] for row in (".2.2.", ".....", ".2.1.", ".....", ".2.3.")]),
    (
        Stage(
            ("?.#.?", "?#?#?", "?.#.#", "?#?#?", "?.#.?"),
            "The 1 is a whole island, so it has sea all round. A cell between two numbers is sea "
            "too, as islands can't touch.",
        ),
        Stage(
            ("..#..", "?#?#?", "..#.#", "?#?#?", "..#.."),
            "Each of the other islands now has just one way to grow. Mark those cells with a dot.",
        ),
        Stage(
            ("..#..", "#####", "..#.#", "####.", "..#.."),
            "The 3 needs one more cell. Then all the islands are finished, and the rest is sea.",
        ),
    ),
)

GENRE = Genre(
    Nurikabe,
    "Nurikabe",
    Rules(
        "Shade the sea, so that each number is left on an island of that many cells.",
        (
            "An island has just one number. Its cells join side to side, and islands touch only at "
            "corners.",
            "All the sea joins side to side, and it never fills a block of 2x2 cells.",
        ),
        lambda puzzle: "A ? may be any number." if UNKNOWN in puzzle.tokens else None,
        brief=lambda puzzle: (
            "A number is an island of that many cells. The sea is in one piece, with no "
            "square pool."
        ),
        sentence="Shade one connected sea with no 2x2 block, so that each number is left on its "
        "own island of that many cells.",
    ),
    Notation(
        "Each line is a row of cells, with . for one that has no number.",
        lambda puzzle: "# for sea, and . for a cell of an island, numbered or not",
    ),
    Look(
        (parts.shading, parts.cell_lines, parts.frame, parts.numbers, parts.unshaded),
        "shade",
        6.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=of_numbers(Nurikabe, "nurikabe"),
)
