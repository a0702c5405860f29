"""Repairing a nonogram, by changing pixels of its picture."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

from betsukai.checker.repair.limits import Limits
from betsukai.checker.repair.search import EFFORT, Edits, RepairSearch
from betsukai.genres.nonogram.clues import clue_of
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.grades import MEDIUM
from betsukai.model.places import moved
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid, split_rows
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import SOLVED

_FLIPS_COMPARED = 12
_OPEN_CELLS_A_FLIP = 150  # far from the goal, a step flips one more pixel for so many open cells
_MOST_RESTARTS = 30
_MOST_COMBINATIONS = 20_000
_MOST_RIVALS = 6
_RING = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)


class PixelSearch(RepairSearch):
    """A *rival* is a second solution of an edited picture, kept as the cells where it differs.

    An edit elsewhere usually leaves it a solution, which shows without a solver.
    """

    def __init__(
        self, record: Record, answer: Grid | None, level: int, least: int, limits: Limits
    ) -> None:
        assert isinstance(record.puzzle, Nonogram)
        assert record.solution
        super().__init__(record.puzzle, "".join(record.solution), level, least, limits)
        self._original = record.puzzle
        self._rivals: list[Edits] = []

    def edited(self, edits: Edits) -> Nonogram:
        cells, width = "".join(self.cells_after(edits)), self.puzzle.width
        rows, columns = list(self._original.rows), list(self._original.columns)
        for y, x in (divmod(cell, width) for cell in edits):
            rows[y] = clue_of(cells[y * width : (y + 1) * width])
            columns[x] = clue_of(cells[x::width])
        return replace(self._original, rows=rows, columns=columns)  # type: ignore[arg-type]

    def cost_of(self, edits: Edits) -> tuple[int, ...]:
        return len(edits), self._how_much_shows(edits)

    def find_any(self, budget: Budget) -> None:
        """Flip what helps SimpleSolver most until the level's solver finishes, then flip back."""
        edits: Edits = {}
        for step in range(4 * len(self.before)):
            solve = self.deduced(self.edited(edits), self._picture(edits), self.level, budget)
            if solve.outcome == SOLVED:
                break
            stalled = [
                cell for cell, mark in enumerate("".join(solve.progress())) if mark == UNKNOWN
            ]
            flips = self._best_flips(edits, stalled, step > len(self.before) // 8, budget)
            if not flips:
                return
            for flip in flips:
                edits = {
                    cell: mark for cell, mark in (edits | flip).items() if mark != self.before[cell]
                }
        if self._passes(edits, budget):
            for orbit in dict.fromkeys(map(self.limits.orbit_of, edits)):
                fewer = {other: mark for other, mark in edits.items() if other not in orbit}
                edits = fewer if self._passes(fewer, budget) else edits

    def try_single_changes(self, budget: Budget) -> None:
        for edits in self._all(1, budget):
            is_better = self.best is None or self.cost_of(edits) < self.cost_of(self.best)
            if not is_better or self._passes(edits, budget):
                break
        if self.best is None or len(self.best) > 1:
            self.least = max(self.least, 2) if self.least else 0

    def find_smaller(self, budget: Budget) -> None:
        for _ in self.restarts(_MOST_RESTARTS):
            self.find_any(budget)
        enough = self.steps + 2 * EFFORT
        flips = len(self.before) * (len(self.puzzle.marks) - 1)
        while not self.is_smallest and 0 < comb(flips, self.least) <= _MOST_COMBINATIONS:
            for edits in self._all(self.least, budget):
                if self._passes(edits, budget) or self.steps > enough:
                    return
            self.least += 1

    def _picture(self, edits: Edits) -> Grid:
        return split_rows("".join(self.cells_after(edits)), self.puzzle.width)

    def _all(self, count: int, budget: Budget) -> Iterator[Edits]:
        """Every way to change so many pixels, or orbits, starting with those that show least."""
        progress = "".join(
            self.deduced(self.puzzle, None, min(self.level, MEDIUM), budget).progress()
        )
        cells = sorted(range(len(self.before)), key=lambda cell: progress[cell] != UNKNOWN)
        for flips in combinations(sorted(self._flips(self.before, cells), key=self.cost_of), count):
            edits = {cell: mark for flip in flips for cell, mark in flip.items()}
            if len(edits) == sum(map(len, flips)):
                yield edits

    def _flips(self, picture: Sequence[str], cells: Iterable[int]) -> list[Edits]:
        return [
            dict.fromkeys(orbit, mark)
            for orbit in dict.fromkeys(map(self.limits.orbit_of, cells))
            for mark in self.puzzle.marks
            if mark != picture[orbit[0]] and self.limits.locked.isdisjoint(orbit)
        ]

    def _how_much_shows(self, edits: Edits) -> int:
        """Least for a step of a slope. More for a tip, a notch or a bump; and most for a speck or
        a hole, or where something is cut or joined."""
        layer, total = self.puzzle.answer, 0
        for cell, mark in edits.items():
            ring = [moved(layer.cells[cell], way) for way in _RING]
            held = [
                self.before[y * layer.width + x] if layer.has((y, x)) else BLANK for y, x in ring
            ]
            joins = [other == mark for other in held]
            arcs = sum(joins[at] and not joins[at - 1] for at in range(len(joins)))
            total += 8 * (arcs != 1) + 3 * abs(sum(joins[::2]) - 2) + abs(sum(joins) - 4)
        return total

    def _best_flips(
        self, edits: Edits, stalled: list[int], only_paint: bool, budget: Budget
    ) -> list[Edits]:
        """Paint alone must end in a picture that is solved, so a long search turns to it."""
        flips = self._flips(cells := self.cells_after(edits), stalled)
        if only_paint:
            flips = [f for f in flips if all(cells[c] == BLANK for c in f)] or flips
        wanted = 1 + len(stalled) // _OPEN_CELLS_A_FLIP
        flips = self.random.sample(flips, min(len(flips), _FLIPS_COMPARED + wanted))

        def left_open(flip: Edits) -> tuple[int, int]:
            solve = self.deduced(self.edited(edits | flip), None, min(self.level, MEDIUM), budget)
            return solve.open_places, self._how_much_shows(flip)

        return sorted(flips, key=left_open)[:wanted]

    def _passes(self, edits: Edits, budget: Budget) -> bool:
        budget.raise_if_stopped()
        cells = "".join(self.cells_after(edits))
        if any(self._is_solution(rival, cells) for rival in self._rivals):
            return False
        passes, solutions = self.trial(edits, self._picture(edits), budget)
        for other in [text for text in map("".join, solutions) if text != cells][:1]:
            rival = {cell: mark for cell, mark in enumerate(other) if mark != cells[cell]}
            self._rivals = sorted([rival, *self._rivals], key=len)[:_MOST_RIVALS]
        return passes

    def _is_solution(self, rival: Edits, cells: str) -> bool:
        width, changed = self.puzzle.width, list(cells)
        for cell, mark in rival.items():
            changed[cell] = mark
        other = "".join(changed)
        lines = [slice(y * width, (y + 1) * width) for y in {cell // width for cell in rival}]
        lines += [slice(x, None, width) for x in {cell % width for cell in rival}]
        return other != cells and all(clue_of(cells[s]) == clue_of(other[s]) for s in lines)
