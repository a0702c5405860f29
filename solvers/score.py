"""The score: one point more for each doubling of the work that a person needs."""

import math
from typing import NamedTuple

from betsukai.puzzles.puzzle import Puzzle


class Scoring(NamedTuple):
    """Work is summed over rounds. A round takes all the open moves, so the scarcer they are, the
    more rounds there are."""

    # What it costs to see a move of each tier, and last, a probe.
    weights: tuple[int, ...]
    # Whether a player must scan all the open places for the next move. In a Slitherlink it is
    # mostly at the end of a path.
    scans: bool
    # The work grows as this power of the cells for each clue: fewer clues mean longer reasons.
    sparsity: int

    def score(self, puzzle: Puzzle, rounds: list[list[int]], left_open: int) -> float:
        """A refutation costs the square of its length, as all of it must be held in mind.
        Each place that is left to search counts as one more round of short probes."""
        search = [[len(self.weights) - 1, left_open, 1]] * left_open
        work = sum(
            self.weights[tier] * max(1, refutation) ** 2 * (open_places if self.scans else 1)
            for tier, open_places, refutation in rounds + search
        )
        cells = puzzle.width * puzzle.height
        clues = max(1, round(puzzle.density * cells)) if self.sparsity else cells
        return round(math.log2(1 + work * cells**self.sparsity / clues**self.sparsity), 2)
