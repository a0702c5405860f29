"""Slitherlink for CP-SAT: the loop is the border of the inside cells, and is one circuit."""

from functools import lru_cache
from itertools import chain

from betsukai.checker.models.model import FALSE, Model
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.grid.places import Place
from betsukai.runtime.budget import Budget

Edges = tuple[list[list[int]], list[list[int]]]  # across and down, by row and column

_MOST_CELLS_TO_KEEP = 2500


def build(model: Model, puzzle: Slitherlink) -> None:
    if puzzle.width * puzzle.height > _MOST_CELLS_TO_KEEP:
        across, down = _any_loop(model, puzzle.width, puzzle.height)
    else:
        skeleton, (across, down) = _kept_loop(puzzle.width, puzzle.height)
        model.start_from(skeleton)
    for (y, x), clue in puzzle.clued().items():
        sides = across[y][x], across[y + 1][x], down[y][x], down[y][x + 1]
        model.exactly(int(clue), sides, only_if=model.guard(Place("cell", y, x)))
    rows = chain.from_iterable(zip(across, [*down, []], strict=True))
    model.marks = ((~line, line) for row in rows for line in row)


@lru_cache(maxsize=8)
def _kept_loop(width: int, height: int) -> tuple[Model, Edges]:
    edges = _any_loop(skeleton := Model(Budget()), width, height)
    skeleton.built()
    return skeleton, edges


def _any_loop(model: Model, width: int, height: int) -> Edges:
    model.new_choices(width * height, 2)
    dots = model.new_literals((width + 1) * (height + 1))
    # CP-SAT tries false first, so it begins with short loops. Long ones wall themselves in.
    arcs = [(dot, dot, ~visited) for dot, visited in enumerate(dots)]

    def inside(x: int, y: int) -> int:
        return model.choices[y * width + x][1] if 0 <= x < width and 0 <= y < height else FALSE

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
    model.any_of(*(is_inside for _, is_inside in model.choices))  # no loop is not a solution
    return across, down
