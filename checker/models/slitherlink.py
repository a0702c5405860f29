"""Slitherlink for CP-SAT: the loop is the border of the inside cells, and is one circuit."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, product

from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.places import Place
from betsukai.runtime.budget import Budget

Edges = tuple[list[list[int]], list[list[int]]]  # across and down, by row and column

_MOST_CELLS_TO_KEEP = 2500
_FORWARDS, _BACKWARDS = 1, 2  # an edge's arcs, right or down and the reverse, come after its line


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
    lines = iter(model.new_literals(3 * (2 * width * height + width + height))[::3])
    across = [[*islice(lines, width)] for _ in range(height + 1)]
    down = [[*islice(lines, width + 1)] for _ in range(height)]

    def inside(x: int, y: int) -> int:
        return model.choices[y * width + x][1] if 0 <= x < width and 0 <= y < height else FALSE

    def arcs() -> Iterator[tuple[int, int, int]]:
        # CP-SAT tries false first, so it begins with short loops. Long ones wall themselves in.
        yield from ((dot, dot, ~visited) for dot, visited in enumerate(dots))
        for rows, step in ((across, 1), (down, width + 1)):
            for y, row in enumerate(rows):
                for x, line in enumerate(row):
                    dot, beyond = (
                        y * (width + 1) + x,
                        inside(x, y - 1) if step == 1 else inside(x - 1, y),
                    )
                    yield from (
                        (dot, dot + step, line + _FORWARDS),
                        (dot + step, dot, line + _BACKWARDS),
                    )
                    model.exactly_one([line + _FORWARDS, line + _BACKWARDS, ~line])
                    model.any_of(line, inside(x, y), ~beyond)
                    model.any_of(line, ~inside(x, y), beyond)

    model.circuit(arcs())
    # The loop keeps the inside on its left, so it runs one way only, and never there and back.
    for y, x in product(range(height), range(width)):
        top, bottom, left, right = across[y][x], across[y + 1][x], down[y][x], down[y][x + 1]
        for held, way, other in (
            (inside(x, y), _FORWARDS, _BACKWARDS),
            (~inside(x, y), _BACKWARDS, _FORWARDS),
        ):
            model.implies(held, ~(top + way), ~(right + way), ~(bottom + other), ~(left + other))
    rim = [line + _BACKWARDS for line in [*across[-1], *(row[0] for row in down)]]
    rim += [line + _FORWARDS for line in [*across[0], *(row[-1] for row in down)]]
    model.implies(TRUE, *(~arc for arc in rim))
    model.any_of(*(is_inside for _, is_inside in model.choices))  # no loop is not a solution
    return across, down
