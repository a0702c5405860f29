"""Skylines for CP-SAT: a building is seen if no taller one stands before it."""

from collections.abc import Sequence

from betsukai.checker.models.latin import digits_in
from betsukai.checker.models.model import FALSE, Model
from betsukai.model.clues.outside import Margins, line_from
from betsukai.model.latin import Latin


def add(model: Model, puzzle: Latin, outside: Margins) -> None:
    for place, count in outside.clues().items():
        line = [digits_in(model, puzzle, cell) for cell in line_from(place, puzzle.size)]
        skyline(model, line, count, model.guard(place))


def skyline(model: Model, line: Sequence[Sequence[int]], count: int, guard: int) -> None:
    seen = model.new_literals(len(line))
    # By height, whether a building so far is that tall or taller.
    reached = [FALSE] * len(line)
    for is_seen, heights in zip(seen, line, strict=True):
        before, reached = reached, [*model.new_literals(len(line))]
        for at, height in enumerate(heights):
            model.any_of(~height, before[at], is_seen)
            model.any_of(~height, ~before[at], ~is_seen)
            model.implies(height, *reached[: at + 1])
            model.implies(before[at], reached[at])
            model.any_of(~reached[at], before[at], *heights[at:])
    model.exactly(count, seen, guard)
