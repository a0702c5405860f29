"""Slitherlink for CP-SAT: the loop is the border of the inside cells, and is one circuit."""

from functools import lru_cache

from betsukai.checker.models.model import FALSE, Choices, Guards, Model
from betsukai.puzzles.puzzle import BLANK
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.steps import Place
from betsukai.runtime.budget import Budget

Sides = list[tuple[int, int, int, int]]

_MOST_CELLS_TO_KEEP = 2500


def model_of(puzzle: Slitherlink, budget: Budget) -> Model:
    return _with_clues(puzzle, budget)[0]


def choices_of(puzzle: Slitherlink, budget: Budget) -> tuple[Model, Choices]:
    model, sides = _with_clues(puzzle, budget)
    choices: Choices = {}
    for cell, (top, bottom, left, right) in enumerate(sides):
        y, x = divmod(cell, puzzle.width)
        choices[Place("across", y, x)] = (~top, top)
        choices[Place("across", y + 1, x)] = (~bottom, bottom)
        choices[Place("down", y, x)] = (~left, left)
        choices[Place("down", y, x + 1)] = (~right, right)
    return model, choices


def guarded(puzzle: Slitherlink, budget: Budget) -> tuple[Model, Guards]:
    model, sides = _without_clues(puzzle, budget)
    guards = {}
    for cell, clue in enumerate("".join(puzzle.clues)):
        if clue != BLANK:
            (guard,) = model.new_literals(1)
            model.exactly(int(clue), sides[cell], only_if=guard)
            guards[Place("cell", *divmod(cell, puzzle.width))] = guard
    return model, guards


def _with_clues(puzzle: Slitherlink, budget: Budget) -> tuple[Model, Sides]:
    model, sides = _without_clues(puzzle, budget)
    for clue, edges in zip("".join(puzzle.clues), sides, strict=True):
        if clue != BLANK:
            model.exactly(int(clue), edges)
    return model, sides


def _without_clues(puzzle: Slitherlink, budget: Budget) -> tuple[Model, Sides]:
    if puzzle.width * puzzle.height > _MOST_CELLS_TO_KEEP:
        return _any_loop(puzzle.width, puzzle.height, budget)
    skeleton, sides = _kept_loop(puzzle.width, puzzle.height)
    return Model(budget, skeleton), sides


@lru_cache(maxsize=8)
def _kept_loop(width: int, height: int) -> tuple[Model, Sides]:
    skeleton, sides = _any_loop(width, height, Budget())
    skeleton.built()
    return skeleton, sides


def _any_loop(width: int, height: int, budget: Budget) -> tuple[Model, Sides]:
    """A model of every loop on a board, and the four edges of each cell."""
    model = Model(budget)
    model.new_cells(width * height, 2)
    dots = model.new_literals((width + 1) * (height + 1))
    # CP-SAT tries false first, so it begins with short loops. Long ones wall themselves in.
    arcs = [(dot, dot, ~visited) for dot, visited in enumerate(dots)]

    def inside(x: int, y: int) -> int:
        return model.cells[y * width + x][1] if 0 <= x < width and 0 <= y < height else FALSE

    def edge(x: int, y: int, step: int, left: int, right: int) -> int:
        # The loop keeps the inside on its left, so it runs one way only, and never there and back.
        line, forwards, backwards = model.new_literals(3)
        dot = y * (width + 1) + x
        arcs.extend([(dot, dot + step, forwards), (dot + step, dot, backwards)])
        model.exactly_one([forwards, backwards, ~line])
        model.implies(forwards, left, ~right)
        model.implies(backwards, right, ~left)
        model.any_of(line, left, ~right)
        model.any_of(line, right, ~left)
        return line

    across = [
        [edge(x, y, 1, inside(x, y - 1), inside(x, y)) for x in range(width)]
        for y in range(height + 1)
    ]
    down = [
        [edge(x, y, width + 1, inside(x, y), inside(x - 1, y)) for x in range(width + 1)]
        for y in range(height)
    ]
    model.circuit(arcs)
    model.any_of(*(is_inside for _, is_inside in model.cells))  # no loop is not a solution
    cells = ((x, y) for y in range(height) for x in range(width))
    return model, [(across[y][x], across[y + 1][x], down[y][x], down[y][x + 1]) for x, y in cells]
