"""Repairing a puzzle by adding clues and by dropping or correcting them."""

from collections.abc import Collection, Sequence
from itertools import islice, zip_longest

from betsukai.checker.diagnosis.questions import conflicts, nearest_solution
from betsukai.checker.repair.limits import Limits
from betsukai.checker.repair.search import EFFORT, Edits, RepairSearch
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget

Clue = tuple[int, str]

_STEPS_A_BRANCH = 40
_PAIRS_COMPARED = 8
_MOST_RESTARTS = 40
_CLUES_COMPARED, _MOST_COUNTED = 300, 500


class ClueSearch(RepairSearch):
    """Every solution met is kept, as a bit in the mask of each clue that it fits.

    So most sets of clues are ruled out without a solver, by two known solutions that fit them all.
    """

    def __init__(
        self, record: Record, answer: Grid | None, level: int, least: int, limits: Limits
    ) -> None:
        puzzle = record.puzzle
        assert isinstance(puzzle, GridPuzzle)
        self._grid, self._spots = puzzle, puzzle.spots()
        super().__init__(puzzle, [spot.token for spot in self._spots], level, least, limits)
        is_legal = answer and not self.edited(
            dict.fromkeys(range(len(self.before)), BLANK)
        ).broken_rule(answer)
        self._answer = answer if is_legal else None
        self._is_solvable = record.solution is not None
        self._target = self._answer or record.solution
        # What every repair has: the clues that contradict the setter's answer, put right.
        self._base = self._corrections(self._answer) if self._answer else {}
        self.least = max(least, len(self._base))
        self._seen: dict[Grid, None] = {}
        self._fits: dict[Clue, int] = {}

    def edited(self, edits: Edits) -> Puzzle:
        return self._grid.with_tokens(self.cells_after(edits))

    def find_any(self, budget: Budget) -> None:
        if self._target is None:
            if (nearest := nearest_solution(self.puzzle, budget, self.limits.kept)) is None:
                return
            self._target = nearest
            self.least = max(self.least, len(self._corrections(self._target)))
        self._thin(self._target, budget)

    def try_single_changes(self, budget: Budget) -> None:
        if self._answer or self._is_solvable:
            self._search(1 - len(self._base), None, budget)
        elif self.least <= 1 and not (
            self.best and set(self.best.values()) == {BLANK} and self.is_smallest
        ):
            # Only a change to a clue in the conflict can end it. A drop is better than a guess.
            *_, conflict = conflicts(self.puzzle, budget)
            at = {spot.place: number for number, spot in enumerate(self._spots)}
            cells = [at[place] for place in conflict if at[place] not in self.limits.locked]
            for marks in zip_longest(*(self._spots[cell].choices for cell in cells)):
                for cell, mark in zip(cells, marks, strict=True):
                    if (
                        mark not in (None, self.before[cell])
                        and self.trial({cell: mark}, None, budget)[0]
                    ):
                        return
            if not all(self._spots[cell].choices for cell in cells):
                return  # not every change was tried
            self.least = 2

    def find_smaller(self, budget: Budget) -> None:
        if self._is_solvable and not self._answer and not self.is_smallest:
            self._narrow(budget)
        for _ in self.restarts(_MOST_RESTARTS):
            if self._target is None:
                break
            others = [] if self._answer else list(self._seen)
            self._thin(self.random.choice([self.solution or self._target, *others]), budget)
        if not self._answer and self.best and self.solution and not self.is_smallest:
            # The fewest clues for this one solution, which bounds nothing for the others.
            base, options = self._corrections(self.solution), self._options(self.solution)
            enough = self.steps + EFFORT
            rooms = range(len(self.best) - len(base))
            all(self._rules_out(base, options, room, enough, budget) for room in rooms)
        enough = self.steps + 2 * EFFORT
        while (self._answer or self._is_solvable) and not self.is_smallest and self.steps < enough:
            if self.least > len(self.before):
                return
            self._search(self.least - len(self._base), enough, budget)
        if self.best and self.solution:
            self._drop_corrections(self.best, self.solution, budget)

    def _narrow(self, budget: Budget) -> None:
        """Keep adding the clue that leaves the fewest solutions, to find one that needs few."""
        edits: Edits = {}
        enough = self.steps + 3 * EFFORT
        while not self._passes(edits, None, budget) and self.steps < enough:
            if (fitting := self._fitting(edits)).bit_count() < 2:
                break
            options = self._telling([o for o in self._options(None) if o[0] not in edits], fitting)
            if not (scores := self._scores(edits, options[:_CLUES_COMPARED], budget)):
                return
            cell, clue = min(scores, key=scores.__getitem__)
            edits = edits | {cell: clue}
        if (fitting := self._fitting(edits)).bit_count() == 1:
            self._thin(list(self._seen)[fitting.bit_length() - 1], budget, first=edits)

    def _scores(
        self, edits: Edits, options: list[Clue], budget: Budget
    ) -> dict[Clue, tuple[int, int]]:
        scores, most = {}, _MOST_COUNTED
        for cell, clue in options:
            count, left_open = self.glance(edits | {cell: clue}, most, budget)
            if count:
                scores[cell, clue], most = (count, left_open), min(most, count + 1)
        return scores

    def _options(self, solution: Grid | None) -> list[Clue]:
        """The clues that could be added: those of one solution, or any."""
        blanks = [cell for cell, given in enumerate(self.before) if given == BLANK]
        blanks = [cell for cell in blanks if cell not in self.limits.locked]
        if solution is None:
            return [(cell, clue) for cell in blanks for clue in self._spots[cell].choices[1:]]
        full = self._grid.spots_for(solution)
        return [(cell, full[cell]) for cell in blanks if full[cell] != BLANK]

    def _corrections(self, solution: Grid) -> Edits:
        pairs = enumerate(zip(self.before, self._grid.spots_for(solution), strict=True))
        return {cell: right for cell, (given, right) in pairs if given not in (BLANK, right)}

    def _thin(self, solution: Grid, budget: Budget, first: Collection[int] = ()) -> None:
        """Give every clue of a solution, then take back runs of them, halving those that fail.

        The clues in the cells that came `first` are the last to be tried.
        """
        full = self._grid.spots_for(solution)
        spare = [cell for cell, _ in self._options(solution)]
        edits = self._corrections(solution) | {cell: full[cell] for cell in spare}
        self.random.shuffle(spare)
        runs = [[cell] for cell in first] + [[cell for cell in spare if cell not in first]]
        if not self._passes(edits, solution, budget):
            return
        while runs:
            run = runs.pop()
            gone = set(run)
            fewer = {cell: clue for cell, clue in edits.items() if cell not in gone}
            if self._passes(fewer, solution, budget):
                edits = fewer
            elif len(run) > 1:
                runs += [run[len(run) // 2 :], run[: len(run) // 2]]
        if self.best == edits:
            self._drop_corrections(edits, solution, budget)

    def _drop_corrections(self, edits: Edits, solution: Grid, budget: Budget) -> None:
        for cell in list(edits):
            is_correction = BLANK not in (self.before[cell], edits[cell])
            can_drop = is_correction and BLANK in self._spots[cell].choices
            if can_drop and self.trial(edits | {cell: BLANK}, solution, budget)[0]:
                edits = edits | {cell: BLANK}

    def _passes(self, edits: Edits, known: Grid | None, budget: Budget) -> bool:
        """As `trial`. Afterwards `_fitting` is 0 only if there is no solution."""
        if self._fitting(edits).bit_count() > 1:
            return False
        passes, solutions = self.trial(edits, known, budget)
        for solution in solutions:
            if solution not in self._seen:
                bit = 1 << len(self._seen)
                self._seen[solution] = None
                for clue in enumerate(self._grid.spots_for(solution)):
                    self._fits[clue] = self._fits.get(clue, 0) | bit
        return passes

    def _fitting(self, edits: Edits) -> int:
        """The known solutions that fit the edited puzzle."""
        mask = (1 << len(self._seen)) - 1
        clues = (
            edits.items()
            if self._is_solvable or self._answer
            else enumerate(self.cells_after(edits))
        )
        for clue in clues:
            if clue[1] != BLANK:
                mask &= self._fits.get(clue, 0)
        return mask

    def _search(self, additions: int, enough: int | None, budget: Budget) -> None:
        """Try every way to add so many clues. If none is a repair, raise the lower bound."""
        size = len(self._base) + additions
        if additions < 0 or self.is_smallest:
            return
        if self._rules_out(self._base, self._options(self._answer), additions, enough, budget):
            self.least = max(self.least, size + 1)

    def _rules_out(
        self, edits: Edits, options: Sequence[Clue], room: int, enough: int | None, budget: Budget
    ) -> bool:
        """True if adding `room` options is never a repair. False too once the effort is spent."""
        budget.raise_if_stopped()
        self.steps += _STEPS_A_BRANCH * (3 + len(options))
        if (enough and self.steps > enough) or self._passes(edits, self._answer, budget):
            return False
        if not room or not (fitting := self._fitting(edits)):
            return True
        left = dict.fromkeys(options)
        for cell, clue in self._telling(options, fitting):
            del left[cell, clue]
            rest = [option for option in left if option[0] != cell] if room > 1 else []
            if not self._rules_out(edits | {cell: clue}, rest, room - 1, enough, budget):
                return False
        return True

    def _telling(self, options: Sequence[Clue], fitting: int) -> list[Clue]:
        """Options of which a repair must have one, as two solutions can't both be left."""
        bits = (1 << n for n in range(fitting.bit_length()) if fitting >> n & 1)
        first, *others = islice(bits, _PAIRS_COMPARED + 1)
        fits = [self._fits.get(option, 0) for option in options]
        pairs = [first | other for other in others]
        if not pairs:
            return list(options)
        pair = max(pairs, key=lambda pair: sum(mask & pair == pair for mask in fits))
        telling = [
            (not mask & pair, o)
            for o, mask in zip(options, fits, strict=True)
            if mask & pair != pair
        ]
        return [option for _, option in sorted(telling)]


class OrbitSearch(ClueSearch):
    """For a symmetric pattern: clues come and go an orbit at a time."""

    def try_single_changes(self, budget: Budget) -> None:
        if not (self._answer or self._is_solvable):
            super().try_single_changes(budget)
            return
        for solution in [self._answer] if self._answer else list(self._seen)[:_PAIRS_COMPARED]:
            base, additions = self._plan(solution)
            for addition in [{}, *additions]:
                if self.best is None or len(base | addition) < len(self.best):
                    self._passes(base | addition, solution, budget)

    def find_smaller(self, budget: Budget) -> None:
        for _ in self.restarts(_MOST_RESTARTS):
            if self._target:
                others = [] if self._answer else list(self._seen)
                self._thin(self.random.choice([self._target, *others]), budget)

    def _plan(self, solution: Grid) -> tuple[Edits, list[Edits]]:
        """What must change for a solution, and each orbit of its clues that may be added."""
        base, spare = self._corrections(solution), dict(self._options(solution))
        for cell in [cell for cell in base if base[cell] == BLANK]:
            base |= dict.fromkeys(self.limits.orbit_of(cell), BLANK)
        orbits = dict.fromkeys(map(self.limits.orbit_of, spare))
        return base, [{at: spare[at] for at in o} for o in orbits if spare.keys() >= {*o}]

    def _thin(self, solution: Grid, budget: Budget, first: Collection[int] = ()) -> None:
        base, additions = self._plan(solution)
        self.random.shuffle(additions)
        edits = base | {cell: clue for addition in additions for cell, clue in addition.items()}
        for addition in additions if self._passes(edits, solution, budget) else ():
            fewer = {cell: clue for cell, clue in edits.items() if cell not in addition}
            edits = fewer if self._passes(fewer, solution, budget) else edits
