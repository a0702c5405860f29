"""Battleships for CP-SAT: each length picks its places, and no two ships share a cell's corner."""

from collections import Counter, defaultdict
from itertools import product

from betsukai.checker.models.model import FALSE, Model
from betsukai.genres.battleships import Battleships
from betsukai.model.places import Place


def build(model: Model, puzzle: Battleships) -> None:
    cells, parts, corners = puzzle.answer.cells, defaultdict(list), defaultdict(list)
    model.new_choices(len(cells), 2)
    for length, count in Counter(puzzle.fleet).items():
        shapes = {(1, length): f"<{'#' * (length - 2)}>", (length, 1): f"^{'#' * (length - 2)}v"}
        picks: list[int] = []
        for (y, x), ((height, width), tokens) in product(cells, shapes.items()):
            if y + height <= puzzle.height and x + width <= puzzle.width:
                picks += model.new_literals(1)
                own = product(range(y, y + height), range(x, x + width))
                for cell, token in zip(own, tokens if length > 1 else "o", strict=True):
                    parts[cell].append((token, picks[-1]))
                for corner in product(range(y, y + height + 1), range(x, x + width + 1)):
                    corners[corner].append(picks[-1])
        model.exactly(count, picks)
    for sharing in corners.values():
        model.at_most_one(sharing)
    for (y, x), (water, _) in zip(cells, model.choices, strict=True):
        model.exactly_one([water, *(pick for _, pick in parts[y, x])])
        if (clue := puzzle.clues[y][x]) != ".":
            ways = [water] if clue == "~" else [p for t, p in parts[y, x] if clue in (t, "*")]
            model.any_of(FALSE, ~model.guard(Place("cell", y, x)), *ways)
