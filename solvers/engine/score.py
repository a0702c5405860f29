"""The score: one point more for each doubling of the work that a person needs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from betsukai.model.puzzle import Puzzle
from betsukai.solvers.engine.techniques import Technique


@dataclass(frozen=True)
class Scoring:
    """Work is summed over rounds, each at the weight of its tier's hardest technique.

    A round takes all the open moves, so the scarcer they are, the more rounds there are.
    """

    techniques: tuple[Technique, ...]
    probe_weight: int
    # Whether a player must scan all the open places for the next move. In a Slitherlink it is
    # mostly at the end of a path.
    scans: bool
    # What the work is multiplied by, for how hard the board itself is to read.
    strain: Callable[[Any], float] = lambda puzzle: 1

    @cached_property
    def tiers(self) -> dict[str, int]:
        """By name, from the easiest."""
        tiers: dict[str, int] = {}
        for row in sorted(self.techniques, key=lambda row: row.tier):
            tiers.setdefault(row.name, row.tier)
        return tiers

    @cached_property
    def top_tier(self) -> int:
        return max(row.tier for row in self.techniques)

    @cached_property
    def _weights(self) -> dict[int, int]:
        """By tier; the last is that of probes."""
        weights = {row.tier: row.weight for row in sorted(self.techniques, key=lambda r: r.weight)}
        return weights | {self.top_tier + 1: self.probe_weight}

    def bit_of(self, name: str) -> int:
        """An easier technique has a lower one."""
        return 1 << list(self.tiers).index(name)

    def score(self, puzzle: Puzzle, rounds: list[list[int]], left_open: int, work: int) -> float:
        """A refutation costs the square of its length, as all of it must be held in mind.
        Each place that is left to search counts as one more round of short probes.
        `work` is that of any patterns."""
        weights, search = self._weights, [[self.top_tier + 1, left_open, 1]] * left_open
        for tier, open_places, refutation in rounds + search:
            work += weights[tier] * (refutation or 1) ** 2 * (open_places if self.scans else 1)
        return round(math.log2(1 + work * self.strain(puzzle)), 2)


def sparsity(puzzle: Puzzle) -> float:
    """The cells for each clue. Fewer clues mean longer reasons."""
    cells = puzzle.width * puzzle.height
    return cells / max(1, round(puzzle.density * cells))
