"""Hashis: islands and bridges, whose counts are changed until the numbers fix them."""

from collections import defaultdict
from random import Random

import numpy as np

from betsukai.generator.answers.bridges import ACROSS, DOWN, ISLAND, archipelago
from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import STEPS_FOR_PYTHON, Order, Proposal
from betsukai.generator.sketches import Changes
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Taste, Trait, clues_a_cell, share_of
from betsukai.genres.hashi import MARKS, Hashi
from betsukai.model.grades import MEDIUM
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes

_CHANCE_OF_TWO = 0.12  # at first, as those that leave a doubt are doubled
_CHANCE_TO_RECOUNT = 0.4
_SWEEPS, _SHARE_TO_CHANGE = 24, 0.3


class _Counts(Changes[Ints]):
    """By place, its bridges. Where one is taken away, the islands are joined elsewhere."""

    warmth, stride = 1.5, 12

    def __init__(self, cells: Ints) -> None:
        self.shape, self.blank = (
            cells.shape,
            Hashi(grid_from_codes(np.where(cells == ISLAND, ord("1"), ord(BLANK)))),
        )
        layer = self.layer = self.blank.answer
        self.ends = np.array([*map(layer.ends, layer.places)]) @ (layer.width, 1)
        steps = np.array([1 if place.kind == "right" else layer.width for place in layer.places])
        self.is_built = cells.flat[self.ends[:, 0] + steps] == np.where(steps == 1, ACROSS, DOWN)
        self.ways = defaultdict[int, list[tuple[int, int]]](list)  # by island: a place, and its end
        for at, (one, other) in enumerate(self.ends.tolist()):
            self.ways[one].append((at, other))
            self.ways[other].append((at, one))
        self.rivals: list[list[int]] = [[] for _ in layer.places]
        for one, other in (map(layer.index.__getitem__, pair) for pair in layer.crossings):
            self.rivals[one].append(other)
            self.rivals[other].append(one)

    def puzzle(self, sketch: Ints) -> Hashi:
        numbers = np.bincount(self.ends.ravel(), sketch.repeat(2), self.shape[0] * self.shape[1])
        codes = np.where(numbers, ord("0") + numbers, ord(BLANK))
        return self.blank.unchecked(
            clues=grid_from_codes(codes.reshape(self.shape)), answer=self.layer
        )

    def solution(self, sketch: Ints) -> Grid:
        return self.layer.progress_of("".join(map(MARKS.__getitem__, sketch.tolist())))

    def changed(self, sketch: Ints, cell: Cell, random: Random) -> Ints | None:
        if not (places := self.layer.at_island.get(cell)):
            return None
        counts, at = sketch.copy(), self.layer.index[random.choice(places)]
        if not counts[at] or random.random() < _CHANCE_TO_RECOUNT:
            counts[at] = 1 + (counts[at] == 1)
            return counts if self.is_free(counts, at) else None
        counts[at], side = 0, self._joined_to(at, sketch)
        ways = np.flatnonzero(side[self.ends[:, 0]] != side[self.ends[:, 1]]).tolist()
        if not ways:  # it was part of a cycle
            return counts
        if ways := [way for way in ways if way != at and self.is_free(counts, way)]:
            counts[random.choice(ways)] = 1
        return counts if ways else None

    def _joined_to(self, bridge: int, counts: Ints) -> Ints:
        """By cell, whether it is joined to a bridge's first end without that bridge."""
        is_built, seen = counts.tolist(), {first := int(self.ends[bridge, 0])}
        is_built[bridge] = 0
        for island in (queue := [first]):
            for at, other in self.ways[island]:
                if is_built[at] and other not in seen:
                    seen.add(other)
                    queue.append(other)
        return np.bincount(queue, minlength=self.shape[0] * self.shape[1])

    def is_free(self, counts: Ints, at: int) -> bool:
        return not any(map(counts.__getitem__, self.rivals[at]))


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    budget.meter[STEPS_USED] += 2_000 * order.width * order.height
    if (cells := archipelago(order.width, order.height, order.symmetry, stream)) is None:
        return None
    random, changes = random_from(stream), _Counts(cells)
    counts = changes.is_built * [1 + (random.random() < _CHANCE_OF_TWO) for _ in changes.rivals]
    # Where SimpleSolver stalls is mostly several spots apart, which can all be changed at once.
    for _ in range(_SWEEPS):
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        solve = Solve(changes.puzzle(counts), budget)
        solve.deduce(min(order.level, MEDIUM))
        # Another solution would add to some of these, and two bridges leave it no room to.
        loose = np.flatnonzero(solve.board.state[solve.board.places] >> counts + 1).tolist()
        if not (loose := [at for at in loose if changes.is_free(counts, at)]):
            break
        for at in random.sample(loose, 1 + int(_SHARE_TO_CHANGE * len(loose))):
            counts[at] = 2 * changes.is_free(counts, at)
    changes.taste = Taste(GENERATOR.taste, order)
    return changed_to_level(changes, counts, order, random, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=13,
    fewest_cells=(1, 49, 81),
    sides=(4, 40),
    symmetries=SYMMETRIES[::-1],
    taste=(
        Trait("islands for each cell", clues_a_cell, 0.28, 0.38),
        Trait("islands that are 1 or 2", share_of("1", "2"), 0.36, 0.62),
    ),
    effort=lambda cells: 10_000 * cells**2,
)
