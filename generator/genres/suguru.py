"""Sugurus: regions that are laid with their digits in them, then few of those digits.

Few maps of regions can be filled at all, so the two are made together. Where no region fits, one
beside that spot is taken up again.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from random import Random

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.suguru import Suguru
from betsukai.model.boxes import DIGITS
from betsukai.model.clues.field_clues import regions_in, renumbered
from betsukai.model.rows import split_rows
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from

_LARGEST = (5, 5, 6)  # the sizes that a puzzle's largest regions may have
_TAKEN = {1: 0.06, 2: 0.06, 3: 0.15, 4: 0.5}  # by size, how often a small region will do
_TRIES_A_SPOT, _SPOTS_A_CELL, _STEPS_A_SPOT = 3, 40, 2_000


@lru_cache(maxsize=8)
def _near(width: int, height: int, *, by_corners: bool) -> list[list[int]]:
    ways = [
        (v, u) for v, u in product((-1, 0, 1), repeat=2) if 0 < abs(v) + abs(u) <= 1 + by_corners
    ]
    return [
        [(y + v) * width + x + u for v, u in ways if 0 <= y + v < height and 0 <= x + u < width]
        for y, x in product(range(height), range(width))
    ]


class _Floor:
    """Cells are numbered in reading order. A digit is a bit, and 0 in a cell that is bare."""

    def __init__(self, width: int, height: int, random: Random) -> None:
        self.beside, self.around = (_near(width, height, by_corners=b) for b in (False, True))
        self.random, self.largest = random, random.choice(_LARGEST)
        self.digits, self.regions = [0] * (width * height), dict[int, list[int]]()

    def lay(self, first: int) -> bool:
        """A region with this cell."""
        for _ in range(_TRIES_A_SPOT):
            shape = self._grown(first)
            allowed = [~sum({self.digits[near] for near in self.around[cell]}) for cell in shape]
            for size in range(len(shape), 0, -1):
                if digits := self._filling(allowed[:size], (1 << size) - 1):
                    break
            if digits and self.random.random() < _TAKEN.get(size, 1):
                for cell, digit in zip(shape, digits, strict=False):
                    self.digits[cell], self.regions[cell] = digit, shape[:size]
                return True
        return False

    def take_up(self, cell: int) -> None:
        """A region that touches this cell."""
        if laid := [near for near in self.around[cell] if self.digits[near]]:
            for each in self.regions[self.random.choice(laid)]:
                self.digits[each] = 0

    def _grown(self, first: int) -> list[int]:
        shape = [first]
        while len(shape) < self.largest:
            free = [
                n for c in shape for n in self.beside[c] if not self.digits[n] and n not in shape
            ]
            if not free:
                break
            shape.append(self.random.choice(free))
        return shape

    def _filling(self, allowed: Sequence[int], left: int) -> list[int] | None:
        if not allowed:
            return []
        digits = [1 << n for n in range(self.largest) if (allowed[0] & left) >> n & 1]
        self.random.shuffle(digits)
        for digit in digits:
            if (rest := self._filling(allowed[1:], left ^ digit)) is not None:
                return [digit, *rest]
        return None


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    floor, width = _Floor(order.width, order.height, random_from(stream)), order.width
    for _ in range(_SPOTS_A_CELL * len(floor.digits)):
        if 0 not in floor.digits:
            break
        budget.meter[STEPS_USED] += _STEPS_A_SPOT
        if not floor.lay(first := floor.digits.index(0)):
            floor.take_up(first)
    else:
        return None
    solution = split_rows("".join(DIGITS[digit.bit_length() - 1] for digit in floor.digits), width)
    rows = range(0, len(floor.digits), width)
    regions = renumbered([floor.regions[at + x][0] for x in range(width)] for at in rows)
    return thinned(Proposal(Suguru(solution, regions), solution), order, stream, budget)


def _cells_a_region(puzzle: Suguru) -> float:
    return puzzle.width * puzzle.height / len(regions_in(puzzle.regions))


GENERATOR = GenreGenerator(
    draft,
    default_size=8,
    fewest_cells=(1, 16, 25, 36),
    sides=(4, 20),
    symmetries=SYMMETRIES[::-1],
    has_dear_probes=True,
    most_steps=(4, 16),
    taste=(
        Trait("cells for each region", _cells_a_region, 4),
        Trait("givens for each cell", clues_a_cell, 0.1, 0.5),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
