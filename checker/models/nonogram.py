"""Nonograms for CP-SAT, in clauses over "this block starts at or after this cell"."""

from collections.abc import Sequence
from itertools import chain

from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.genres.nonogram.clues import Clue, cells_needed, painted_totals
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.places import Place


def build(model: Model, puzzle: Nonogram) -> None:
    width = puzzle.width
    model.new_choices(width * puzzle.height, len(puzzle.marks))
    if not model.is_guarded and painted_totals(puzzle.rows) != painted_totals(puzzle.columns):
        model.any_of(FALSE)  # clauses alone would take exponentially long to count this out
        return
    for y, clue in enumerate(puzzle.rows):
        cells = _tied(model, Place("row", y, 0), model.choices[y * width : (y + 1) * width])
        _line(model, clue, cells, puzzle.marks)
    for x, clue in enumerate(puzzle.columns):
        cells = _tied(model, Place("column", 0, x), model.choices[x::width])
        _line(model, clue, cells, puzzle.marks)


def _tied(model: Model, line: Place, cells: Sequence[Sequence[int]]) -> Sequence[Sequence[int]]:
    """A guarded clue paints a line of its own, which its guard ties to the picture."""
    if (guard := model.guard(line)) == TRUE:
        return cells
    own = [model.new_literals(len(cell)) for cell in cells]
    for ours, theirs in zip(chain(*own), chain(*cells), strict=True):
        model.any_of(~guard, ~ours, theirs)
    return own


def _line(model: Model, clue: Clue, cells: Sequence[Sequence[int]], marks: str) -> None:
    slack = len(cells) - cells_needed(clue)
    if slack < 0:
        model.any_of(FALSE)
        return
    # For each cell, that the block before has ended by then. The line starts with none to wait for.
    has_ended = [TRUE] * len(cells)
    earliest, previous_colour, previous_shifts = 0, None, [FALSE] * slack
    for length, colour in clue:
        earliest += colour == previous_colour
        # shifts[s]: the block starts more than s cells after its earliest place.
        shifts = list(model.new_literals(slack))
        for shift, shifted in enumerate(shifts):
            model.any_of(~shifted, shifts[shift - 1] if shift else TRUE)
            model.any_of(~previous_shifts[shift], shifted)
        starts_from = [TRUE] * (earliest + 1) + shifts + [FALSE] * len(cells)
        ends_after = [TRUE] * (length - 1) + starts_from
        paint = marks.index(colour)
        for x, cell in enumerate(cells):
            model.any_of(~has_ended[x], ~starts_from[x + 1], cell[0])
            model.any_of(starts_from[x + 1], ~ends_after[x], cell[paint])
        has_ended = [~ends_after[x] for x in range(len(cells))]
        earliest, previous_colour, previous_shifts = earliest + length, colour, shifts
    for ended, cell in zip(has_ended, cells, strict=True):
        model.any_of(~ended, cell[0])
