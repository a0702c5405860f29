"""The score: one point more for each doubling of the work that a person needs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from betsukai.model.grades import EASY, HARD, MEDIUM, PROBE
from betsukai.model.puzzle import Puzzle
from betsukai.solvers.engine.rounds import JOINS, PROBES, SHORT_JOINS
from betsukai.solvers.engine.techniques import EITHER_OR, PAIRS, SHORT_EITHER_OR, Joins, Technique
from betsukai.solvers.patterns.finding import PATTERNS

# These are fitted to people's levels, alike for all genres.
_JOIN_WEIGHT, _PROBE_WEIGHT = 256, 16
_SCANNING, _STAMINA = 0.5, 2.5  # the powers of the open places, and of all the places
_UNIT = 9_000  # which leaves a 9x9 Sudoku's work much as it is


@dataclass(frozen=True)
class Scoring:
    """Work is summed over rounds, each at the weight of its tier's hardest technique.

    A round takes all the open moves, so the scarcer they are, the more rounds there are.
    """

    techniques: tuple[Technique, ...]
    # What the work is multiplied by, for how hard the board itself is to read.
    strain: Callable[[Any], float] = lambda puzzle: 1
    joins: Joins = PAIRS

    @cached_property
    def tiers(self) -> dict[str, int]:
        """By name, from the easiest."""
        tiers: dict[str, int] = {}
        for row in sorted(self.techniques, key=lambda row: row.tier):
            tiers.setdefault(row.name, row.tier)
        return tiers

    @cached_property
    def top_tier(self) -> int:
        return max(row.tier for row in self.techniques if not row.is_hard)

    @cached_property
    def hard_tier(self) -> int:
        return max(row.tier for row in self.techniques)

    @cached_property
    def routine(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.name for row in self.techniques if row.routine))

    def levels(self, easy_tier: int, *, has_patterns: bool) -> dict[str, int]:
        """By name, from the easiest."""
        levels = {
            name: EASY if tier <= easy_tier else MEDIUM if tier <= self.top_tier else HARD
            for name, tier in self.tiers.items()
        }
        levels |= {row.name: row.level for row in PATTERNS if has_patterns}
        levels |= {SHORT_EITHER_OR: MEDIUM} if self.joins.medium else {}
        levels |= {EITHER_OR: HARD} if self.joins.hard else {}
        return dict(sorted(levels.items(), key=lambda pair: pair[1]))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of all that a grade may list, from the easiest."""
        return (*self.levels(0, has_patterns=True), PROBE)

    @cached_property
    def _weights(self) -> dict[int, int]:
        weights = {row.tier: row.weight for row in sorted(self.techniques, key=lambda r: r.weight)}
        return weights | dict.fromkeys((SHORT_JOINS, JOINS, PROBES), _JOIN_WEIGHT)

    def bit_of(self, name: str) -> int:
        """An easier technique has a lower one."""
        return 1 << list(self.tiers).index(name)

    def score(
        self,
        puzzle: Puzzle,
        rounds: list[list[int]],
        patterns: list[tuple[int, int]],
        left_open: int,
    ) -> float:
        """A probe costs the square of its length more than a join, as all of it must be held in
        mind. Each place that is left to search counts as one more round of short probes.
        `patterns` are a weight and the open places each."""
        weights, search = self._weights, [[PROBES, left_open, 1]] * left_open
        weighed = [
            (weights[kind] + _PROBE_WEIGHT * length**2 * (kind == PROBES), open_places)
            for kind, open_places, length in rounds + search
        ]
        work = sum(weight * open_places**_SCANNING for weight, open_places in weighed + patterns)
        stamina = len(puzzle.answer.places) ** _STAMINA / _UNIT
        return round(math.log2(1 + work * stamina * self.strain(puzzle)), 2)
