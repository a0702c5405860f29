"""An answer that parts the grid into areas: a name in each cell, or a drawing of the walls."""

from betsukai.formats.answers.edges import BrokenRuleError, lattice_drawn
from betsukai.formats.readers.cells import BLANKS, without_rules, words_in
from betsukai.model.layers import CROSSED, Walls
from betsukai.model.places import in_words
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import UNKNOWN, Grid


def areas_in(lines: list[str], puzzle: Puzzle, is_partial: bool) -> Grid:
    """Areas that don't touch may share a name. In progress, a cell may have none."""
    layer = puzzle.answer
    assert isinstance(layer, Walls)
    if len(lines) == 2 * layer.height + 1 and not any(map(str.isalnum, lines[0])):
        lattice = lattice_drawn(puzzle, lines)
        if is_partial:
            return lattice
        marks = layer.marks_in(lattice).replace(UNKNOWN, CROSSED)
        if (solution := layer.walled_by(marks)) is None:
            raise BrokenRuleError("a wall has the same area on both its sides", marks)
        return solution
    rows = [words_in(line) for line in without_rules(lines)]
    if len(rows) == 1 and len(rows[0]) == len(layer.cells):
        rows = [rows[0][at : at + layer.width] for at in range(0, len(rows[0]), layer.width)]
    if layer.wrong_shape(grid := layer.numbered(rows)):
        return grid
    unnamed = {(y, x) for y, x in layer.cells if rows[y][x] in ("", *BLANKS)}
    if unnamed and not is_partial:
        raise BrokenRuleError(f"{in_words(min(unnamed))} is in no area")
    if not is_partial:
        return layer.solution_of(layer.marks_in(grid))
    sides = ({(y, x), (y - (k == "across"), x - (k == "down"))} for k, y, x in layer.places)
    marks_known = zip(layer.marks_in(grid), layer.frame, sides, strict=True)
    return layer.progress_of(
        "".join(rim if at & unnamed else mark for mark, rim, at in marks_known)
    )
