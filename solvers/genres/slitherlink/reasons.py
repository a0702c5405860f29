"""The least that a Slitherlink deduction rests on.

The rules note only what they concluded, and at which dot, cell or edge. These searches recover the
rest from the decided edges, with the same tables.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from betsukai.errors import ProofError
from betsukai.solvers.engine.narration import View
from betsukai.solvers.genres.slitherlink.patterns import (
    CORNER_IS_NOT,
    CROSS,
    EITHER,
    IS_CROSS,
    IS_LINE,
    LINE,
    RULED_OUT,
)

_RULED_OUT: list[int] = RULED_OUT.tolist()
OUTSIDE = 0


class Corner(NamedTuple):
    """How many `lines` a corner may have, by the `ground` of the dot or cell that shares it."""

    number: int
    lines: tuple[int, ...]
    ground: "Ground"


class Ground(NamedTuple):
    """What a dot or cell argues from: some of its decided edges, and some of its corners."""

    node: int
    edges: list[int]
    corners: list[Corner]

    def whole(self) -> list["Ground"]:
        """Itself, and then all that it has heard from."""
        return [self, *(each for corner in self.corners for each in corner.ground.whole())]


class Reasons:
    """`patterns_at` gives a site's patterns before anything is known; 0 if it has no rule."""

    def __init__(self, steps: list[int], patterns_at: Callable[[int], int], view: View) -> None:
        self._steps, self._patterns_at, self.view = steps, patterns_at, view
        self._left: dict[tuple[int, int], int] = {}

    def ruling_out(self, node: int, patterns: int, farthest: int) -> Ground:
        """What takes these patterns from a dot or cell, from as near to it as can be."""
        depth = next(
            (d for d in range(farthest + 1) if not self._patterns_left(node, d) & patterns), None
        )
        if depth is None:
            raise ProofError("a Slitherlink deduction has no reason")
        facts = list(self._heard(node, depth))
        for spare in list(facts):
            left = self._patterns_at(node) & patterns
            for fact, _, _ in (other for other in facts if other != spare):
                left &= ~_RULED_OUT[fact]
            if not left:
                facts.remove(spare)
        corners = []
        for sharer in dict.fromkeys(source for _, source, theirs in facts if theirs):
            lines, wrong = {0, 1, 2}, 0
            for fact, _, theirs in (each for each in facts if each[1] == sharer):
                number, count = divmod(fact - CORNER_IS_NOT, 3)
                lines.remove(count)
                wrong |= _RULED_OUT[theirs]
            ground = self.ruling_out(sharer, wrong, depth - 1)
            corners.append(Corner(number, tuple(sorted(lines)), ground))
        return Ground(node, [source for _, source, theirs in facts if not theirs], corners)

    def _heard(self, node: int, depth: int) -> Iterator[tuple[int, int, int]]:
        """Each fact that a node has from corners up to `depth` away, then from its own sides:
        the fact, where it comes from, and for a corner how the other end puts it."""
        for corner in range(4 if depth else 0):
            sharer = node + self._steps[corner] + self._steps[(corner + 1) % 4]
            if self._patterns_at(sharer):
                left = self._patterns_left(sharer, depth - 1)
                for lines in range(3):
                    theirs = CORNER_IS_NOT + 3 * ((corner + 2) % 4) + lines
                    if not left & _RULED_OUT[theirs]:
                        yield CORNER_IS_NOT + 3 * corner + lines, sharer, theirs
        for side, step in enumerate(self._steps):
            if (value := self.view(node + step)) != EITHER:
                yield (IS_LINE if value == LINE else IS_CROSS) + side, node + step, 0

    def _patterns_left(self, node: int, depth: int) -> int:
        if (node, depth) not in self._left:
            left = self._patterns_at(node)
            for fact, _, _ in self._heard(node, depth):
                left &= ~_RULED_OUT[fact]
            self._left[node, depth] = left
        return self._left[node, depth]

    def path_round(self, edge: int, along: int) -> list[int]:
        """The lines that join an edge's two dots the other way round."""
        return self._shortest(
            edge - along,
            edge + along,
            lambda dot: (
                (dot + step, dot + 2 * step)
                for step in self._steps
                if dot + step != edge and self.view(dot + step) == LINE
            ),
        )

    def walk_round(
        self, edge: int, across: int, value: int, ways: dict[int, list[tuple[int, int]]]
    ) -> list[int]:
        """Decided edges that lead from an edge's second cell to its first, and that cross the loop
        as often as if the edge had this value. A stop is twice a cell, plus that count's parity."""
        first, last = (at if at in ways else OUTSIDE for at in (edge - across, edge + across))
        view = self.view

        def onwards(here: int) -> Iterator[tuple[int, int]]:
            for between, beyond in ways[here >> 1]:
                if (held := view(between)) != EITHER and between != edge:
                    yield between, 2 * beyond + ((here ^ held - CROSS) & 1)

        return self._shortest(2 * first, 2 * last + value - CROSS, onwards)

    @staticmethod
    def _shortest(
        first: int, last: int, onwards: Callable[[int], Iterator[tuple[int, int]]]
    ) -> list[int]:
        came_by: dict[int, tuple[int, int]] = {first: (0, first)}
        waiting = deque([first])
        while last not in came_by:
            if not waiting:
                raise ProofError("a Slitherlink deduction has no reason")
            for edge, there in onwards(here := waiting.popleft()):
                if there not in came_by:
                    came_by[there] = edge, here
                    waiting.append(there)
        edges = []
        while last != first:
            edge, last = came_by[last]
            edges.append(edge)
        return edges
