"""A puzzle's logic, difficulty and score, from the rounds of its solve."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.grades import (
    DIFFICULTIES,
    EXPERT,
    EXTREME,
    HARD,
    LOGIC_OF_LEVEL,
    PROBE,
    SEARCH,
    Grade,
)
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.runtime.budget import UNLIMITED, Budget
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    NEW_ROUND,
    NOTE_SIZE,
    OPEN,
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    saved,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import deduce, new_prober
from betsukai.solvers.engine.rounds import LEVEL, ROUNDS, new_trace, solve_by_rounds
from betsukai.solvers.patterns.finding import CLASH, NO_PATTERN, PATTERNS, Pattern, use_pattern
from betsukai.solvers.patterns.position import SHORTEST

_NOTES_AN_OPTION = 32  # more than all the constraints on a place make; unused room costs nothing


class Grading:
    """`outcome` is where the rounds have come to. They may share a fresh `Solve`'s board."""

    def __init__(self, puzzle: Puzzle, budget: Budget, solve: Solve | None = None) -> None:
        self._solve = solve or Solve(puzzle, budget)
        board: Any = self._solve.board
        self._trace = new_trace(board, len(puzzle.marks))
        room = (
            _NOTES_AN_OPTION
            * (1 + len(self._trace.rounds))
            * callable(self._solve.genre.techniques_of)
        )
        notes = np.empty(1 + NOTE_SIZE * room, np.int64)
        notes[0], self._noting = 0, board._replace(notes=notes)
        self._patterns: list[Pattern] = []
        self._work = 0  # of the patterns
        self.outcome = STALLED

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take SimpleSolver's rounds, and lend the board from there. It comes back as it was."""
        self._solve.outcome = self._take_rounds(0)
        with saved(self._solve.board):
            yield

    def finish_and_rewind(self, solution: Grid) -> Grade | None:
        """As `finish`, but its `Solve` is left where SimpleSolver stopped, to go on from there."""
        with self.paused():
            return self.finish(solution)

    def finish(self, solution: Grid) -> Grade | None:
        """The grade that the puzzle has if it is unique; None if the steps ran out.

        The known solution only saves probes.
        """
        solve, trace = self._solve, self._trace
        board, puzzle = solve.board, solve.puzzle
        answer = solve.genre.options_of(solution, puzzle)
        solve.prober = new_prober(board, answer)
        if self.outcome == STALLED:
            self._take_rounds(0 if solve.genre.patterns else UNLIMITED)
        level = by_probes = int(trace.counters[LEVEL])
        if self.outcome == STALLED and solve.genre.patterns:
            level, by_probes = self._finish_with_patterns()
        solve.budget.raise_if_stopped()
        kept = np.count_nonzero(board.state.take(board.places) & answer.take(board.places))
        if self.outcome == CONTRADICTION or kept < len(board.places):
            raise ProofError(f"a deduction contradicts a solution of {puzzle.genre} {puzzle.id}")
        if self.outcome == OUT_OF_STEPS:
            return None
        rounds = trace.rounds[: trace.counters[ROUNDS]].tolist()
        score = solve.genre.scoring.score(puzzle, rounds, int(board.state[OPEN]), self._work)
        return Grade(
            LOGIC_OF_LEVEL[by_probes], DIFFICULTIES[level], score, self._techniques(rounds)
        )

    @property
    def has_proved_unique(self) -> bool:
        return self.outcome == SOLVED

    def _take_rounds(self, probes: int) -> int:
        solve = self._solve
        self.outcome = solve_by_rounds(
            solve.board, self._noting, solve.prober, self._trace, not solve.is_started, probes
        )
        solve.is_started = True
        return self.outcome

    def _finish_with_patterns(self) -> tuple[int, int]:
        """Gives the level, and what it would be by probes alone, which is what `logic` tells of."""
        solve, counters = self._solve, self._trace.counters
        by_probes, is_graded = EXTREME, solve.genre.patterns == "grade"
        with saved(solve.board):
            for level in (EXPERT,) if is_graded else (HARD, EXPERT):
                if (outcome := deduce(solve.board, solve.prober, level, False)) != STALLED:
                    by_probes = level if outcome == SOLVED else by_probes
                    self.outcome = OUT_OF_STEPS if outcome == OUT_OF_STEPS else self.outcome
                    break
        while self.outcome == STALLED and counters[LEVEL] < EXTREME:
            solve.budget.raise_if_stopped()
            if (used := use_pattern(solve.board, solve.position, len(PATTERNS))) == CLASH:
                self.outcome = CONTRADICTION
                break
            if used != NO_PATTERN:
                self._patterns.append(PATTERNS[used])
                length = int(solve.position.counters[SHORTEST])
                self._work += PATTERNS[used].weight * length * solve.open_places
            self._take_rounds(int(used == NO_PATTERN))
        is_hard = counters[LEVEL] < HARD and all(each.level == HARD for each in self._patterns)
        return HARD if is_graded and is_hard else by_probes, by_probes

    def _techniques(self, rounds: list[list[int]]) -> tuple[str, ...]:
        """From the easiest."""
        solve, used = self._solve, self._techniques_noted()
        names = [name for at, name in enumerate(solve.genre.scoring.tiers) if used >> at & 1]
        names += [pattern.name for pattern in sorted({*self._patterns}, key=PATTERNS.index)]
        names += [PROBE] * (max(rounds, default=[0])[0] > solve.board.top_tier)
        return (*names, *[SEARCH] * (self.outcome == STALLED))

    def _techniques_noted(self) -> int:
        """Above the easy tiers, a round counts for the easiest of its moves."""
        board, genre, notes = self._solve.board, self._solve.genre, self._noting.notes
        if not notes[0]:
            return 0
        if isinstance(genre.techniques_of, str):
            return genre.scoring.bit_of(genre.techniques_of)
        rule, source, detail = notes[1 : 1 + NOTE_SIZE * notes[0]].reshape(-1, NOTE_SIZE).T[:3]
        is_new = rule == NEW_ROUND
        tiers, scoring = source[starts := is_new.nonzero()[0]], genre.scoring
        bits = genre.techniques_of(board, tiers[is_new.cumsum() - 1], rule, source, detail)
        bits[starts] = 0
        easy, used = (1 << sum(tier <= board.easy_tier for tier in scoring.tiers.values())) - 1, 0
        for tier, moves in set(
            zip(tiers.tolist(), np.bitwise_or.reduceat(bits, starts).tolist(), strict=True)
        ):
            # A round that only prepares the next has no notes, and counts for its tier's first.
            moves = moves or scoring.bit_of(
                next(r.name for r in scoring.techniques if r.tier == tier)
            )
            used |= moves & easy | moves & ~easy & -(moves & ~easy)
        return used
