"""Star Battle for CP-SAT: a count in each unit, and at most one star in any 2x2 block."""

from itertools import product

from betsukai.checker.models.model import FALSE, Model
from betsukai.genres.star_battle import StarBattle


def build(model: Model, puzzle: StarBattle) -> None:
    side, count = puzzle.width, puzzle.stars
    model.new_choices(side * side, 2)
    rows = [[star for _, star in model.choices[y * side : (y + 1) * side]] for y in range(side)]
    for line in (*rows, *zip(*rows, strict=True)):
        model.exactly(count, line)
    for y, x in product(range(side - 1), repeat=2):
        model.at_most_one(rows[y][x : x + 2] + rows[y + 1][x : x + 2])
    regions = puzzle.groups()
    if len(regions) != side and not model.is_guarded:
        model.any_of(FALSE)  # clauses alone would take exponentially long to count this out
    for region, cells in regions.items():
        model.exactly(count, [rows[y][x] for y, x in cells], model.guard(region))
