"""Nonograms for CP-SAT, in clauses over "this block starts at or after this cell"."""

from collections.abc import Sequence
from itertools import chain

from betsukai.checker.causes import painted_totals
from betsukai.checker.models.model import FALSE, TRUE, Choices, Guards, Model
from betsukai.puzzles.nonogram import Clue, Nonogram, cells_needed
from betsukai.puzzles.steps import Place
from betsukai.runtime.budget import Budget


def model_of(puzzle: Nonogram, budget: Budget) -> Model:
    model, width = Model(budget), puzzle.width
    model.new_cells(width * puzzle.height, len(puzzle.marks))
    if painted_totals(puzzle.rows) != painted_totals(puzzle.columns):
        model.any_of(FALSE)  # clauses alone would take exponentially long to count this out
        return model
    for y, clue in enumerate(puzzle.rows):
        _line(model, clue, model.cells[y * width : (y + 1) * width], puzzle.marks)
    for x, clue in enumerate(puzzle.columns):
        _line(model, clue, model.cells[x::width], puzzle.marks)
    return model


def choices_of(puzzle: Nonogram, budget: Budget) -> tuple[Model, Choices]:
    model = model_of(puzzle, budget)
    return model, model.cell_choices(puzzle.width)


def guarded(puzzle: Nonogram, budget: Budget) -> tuple[Model, Guards]:
    """Each clue paints a line of its own, which its guard ties to the picture."""
    model, width, guards = Model(budget), puzzle.width, {}
    model.new_cells(width * puzzle.height, len(puzzle.marks))
    lines = [
        (Place("row", y, 0), clue, model.cells[y * width : (y + 1) * width])
        for y, clue in enumerate(puzzle.rows)
    ] + [
        (Place("column", 0, x), clue, model.cells[x::width])
        for x, clue in enumerate(puzzle.columns)
    ]
    for place, clue, cells in lines:
        (guards[place],) = model.new_literals(1)
        own = [model.new_literals(len(cell)) for cell in cells]
        for ours, theirs in zip(chain(*own), chain(*cells), strict=True):
            model.any_of(~guards[place], ~ours, theirs)
        _line(model, clue, own, puzzle.marks)
    return model, guards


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
