"""A puzzle's logic, difficulty and score, from the rounds of its solve."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.grades import (
    DIFFICULTIES,
    EASY,
    EXPERT,
    EXTREME,
    HARD,
    LOGIC_OF_LEVEL,
    MEDIUM,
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
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    saved,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import NO_PROBER, new_prober
from betsukai.solvers.engine.rounds import (
    HARD_TIERS,
    HARDER,
    JOINS,
    LEVEL,
    PLAIN_TIERS,
    PROBES,
    ROUNDS,
    SHORT_JOINS,
    new_trace,
    solve_by_rounds,
)
from betsukai.solvers.engine.techniques import EITHER_OR, SHORT_EITHER_OR
from betsukai.solvers.patterns.finding import (
    CLASH,
    NO_PATTERN,
    PATTERNS,
    Pattern,
    patterns_at,
    use_pattern,
)
from betsukai.solvers.patterns.position import SHORTEST

_NOTES_AN_OPTION = 32  # more than all the constraints on a place make; unused room costs nothing
_MOST_NOTES = 1 << 23
_NAMES = {SHORT_JOINS: SHORT_EITHER_OR, JOINS: EITHER_OR, PROBES: PROBE}


class Round(NamedTuple):
    level: int
    open_places: int  # before it


class Grading:
    """`outcome` is where the rounds have come to. They may share a fresh `Solve`'s board."""

    def __init__(self, puzzle: Puzzle, budget: Budget, solve: Solve | None = None) -> None:
        self._solve = solve or Solve(puzzle, budget)
        board: Any = self._solve.board
        self._trace = new_trace(board, min(len(puzzle.marks), 64))  # a slot is one word
        room = min(_NOTES_AN_OPTION * (1 + len(self._trace.rounds)), _MOST_NOTES)
        notes = np.empty(1 + NOTE_SIZE * room, np.int64)
        notes[0], self._noting = 0, board._replace(notes=notes)
        self._patterns: list[Pattern] = []
        self._weighed: list[tuple[int, int]] = []  # the patterns, as the score takes them
        self._rounds: list[list[int]] = []  # those of its `Trace`, once it is finished
        self.outcome = STALLED

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Take the rounds of SimpleSolver's tiers, and lend the board. It comes back as it was."""
        self._solve.outcome = self._take_rounds(PLAIN_TIERS)
        with saved(self._solve.board):
            yield

    def finish(self, solution: Grid) -> Grade | None:
        """The grade that the puzzle has if it is unique; None if the steps ran out. The `Solve` is
        left where SimpleSolver's tiers stopped.

        The known solution only saves probes.
        """
        solve, trace = self._solve, self._trace
        board, puzzle = solve.board, solve.puzzle
        answer = solve.genre.options_of(solution, puzzle)
        solve.prober = new_prober(board, answer)
        with self.paused():
            if solve.genre.patterns:
                self._finish_with_patterns()
            else:
                self._take_rounds(PROBES)
            kept = np.count_nonzero(board.state.take(board.places) & answer.take(board.places))
            left_open = solve.open_places
        solve.budget.raise_if_stopped()
        if self.outcome == CONTRADICTION or kept < len(board.places):
            raise ProofError(f"a deduction contradicts a solution of {puzzle.genre} {puzzle.id}")
        self._rounds = trace.rounds[: trace.counters[ROUNDS]].tolist()
        level = max([int(trace.counters[LEVEL]), *(each.level for each in self._patterns)])
        if self.outcome == OUT_OF_STEPS or (by_probes := self._by_probes(level)) is None:
            return None
        score = solve.genre.scoring.score(puzzle, self._rounds, self._weighed, left_open)
        difficulty = DIFFICULTIES[level if level <= HARD else by_probes]
        return Grade(LOGIC_OF_LEVEL[by_probes], difficulty, score, self._techniques())

    @property
    def course(self) -> list[Round]:
        """The rounds of a finished solve, and its patterns, by the places that were open."""
        board = self._solve.board
        by_kind = {SHORT_JOINS: MEDIUM, JOINS: HARD, PROBES: EXPERT}

        def level_of(kind: int) -> int:
            by_tier = (
                EASY if kind <= board.easy_tier else MEDIUM if kind <= board.top_tier else HARD
            )
            return by_kind.get(kind, by_tier)

        pairs = zip(self._patterns, self._weighed, strict=True)
        rounds = [Round(pattern.level, open_places) for pattern, (_, open_places) in pairs]
        rounds += (Round(level_of(kind), open_places) for kind, open_places, _ in self._rounds)
        return sorted(rounds, key=lambda each: -each.open_places)

    @property
    def harder_rounds(self) -> int:
        """How often the easy rules were not enough."""
        return int(self._trace.counters[HARDER])

    @property
    def has_proved_unique(self) -> bool:
        return self.outcome == SOLVED

    def _take_rounds(self, last: int, turns: int = UNLIMITED) -> int:
        solve, is_fresh = self._solve, not self._solve.is_started
        if self.outcome == STALLED:
            prober = solve.prober if last > PLAIN_TIERS else NO_PROBER
            self.outcome = solve_by_rounds(
                solve.board, self._noting, prober, self._trace, is_fresh, last, turns
            )
        solve.is_started = True
        return self.outcome

    def _finish_with_patterns(self) -> None:
        """Each level's come before its joins or probes."""
        counters = self._trace.counters
        while self._take_rounds(HARD_TIERS) == STALLED and counters[LEVEL] < EXTREME:
            self._solve.budget.raise_if_stopped()
            for level, kind in ((HARD, JOINS), (EXPERT, PROBES)):
                before = counters[ROUNDS]
                if self._use_pattern(level) or self._take_rounds(kind, 1) != STALLED:
                    break
                if counters[ROUNDS] > before:
                    break

    def _use_pattern(self, level: int) -> bool:
        solve, first = self._solve, patterns_at(level - 1)
        used = use_pattern(solve.board, solve.position, first, patterns_at(level))
        if used == CLASH:
            self.outcome = CONTRADICTION
        elif used != NO_PATTERN:
            self._patterns.append(PATTERNS[used])
            length = int(solve.position.counters[SHORTEST])
            self._weighed.append((PATTERNS[used].weight * length, solve.open_places))
        return used != NO_PATTERN

    def _by_probes(self, level: int) -> int | None:
        """The level without the patterns and the hard tiers, which is what `logic` tells of."""
        solve = self._solve
        if level < HARD or not (self._patterns or solve.board.hard_tier > solve.board.top_tier):
            return level
        with saved(solve.board):
            outcome, solve.outcome = solve.probe(), STALLED
        return {SOLVED: EXPERT, STALLED: EXTREME}.get(outcome)

    def _techniques(self) -> tuple[str, ...]:
        """From the easiest."""
        scoring, used = self._solve.genre.scoring, self._techniques_noted()
        kinds = {kind for kind, _, _ in self._rounds}
        names = {name for at, name in enumerate(scoring.tiers) if used >> at & 1}
        names |= {name for kind, name in _NAMES.items() if kind in kinds}
        names |= {pattern.name for pattern in self._patterns}
        return (*filter(names.__contains__, scoring.names), *[SEARCH] * (self.outcome == STALLED))

    def _techniques_noted(self) -> int:
        """Above the easy tiers, a round counts for the easiest of its moves."""
        board, genre, notes = self._solve.board, self._solve.genre, self._noting.notes
        if not notes[0]:
            return 0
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
