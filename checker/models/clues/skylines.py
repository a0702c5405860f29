"""Skylines for CP-SAT: a building is seen if no taller one stands before it."""

from betsukai.checker.models.latin import digits_in
from betsukai.checker.models.model import FALSE, Model
from betsukai.model.clues.outside import Margins, line_from
from betsukai.model.latin import Latin


def add(model: Model, puzzle: Latin, outside: Margins) -> None:
    for place, count in outside.clues().items():
        seen = model.new_literals(puzzle.width)
        # By height, whether a building so far is that tall or taller.
        reached = [FALSE] * puzzle.width
        for is_seen, cell in zip(seen, line_from(place, puzzle.size), strict=True):
            heights, before = digits_in(model, puzzle, cell), reached
            reached = [*model.new_literals(puzzle.width)]
            for at, height in enumerate(heights):
                model.any_of(~height, before[at], is_seen)
                model.any_of(~height, ~before[at], ~is_seen)
                model.implies(height, *reached[: at + 1])
                model.implies(before[at], reached[at])
                model.any_of(~reached[at], before[at], *heights[at:])
        model.exactly(count, seen, model.guard(place))
