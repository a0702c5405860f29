"""From a genre's constraints to a board, and to all else that the solvers need."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, reduce
from operator import attrgetter, or_
from typing import Any, NamedTuple

import numpy as np

from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.marks import options_for
from betsukai.solvers.engine.narration import Narrator
from betsukai.solvers.engine.portable import Portable
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.solving import Solving
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import rules as rules  # importing them is what registers them
from betsukai.solvers.network.board import (
    CLUES,
    HEAD,
    MOST_TIERS,
    NAME,
    NEWS_END,
    NOWHERE,
    OFF,
    OWN,
    PARAMETERS,
    SCOPE,
    TIER,
    NetworkBoard,
)
from betsukai.solvers.network.constraint import Constraint, Slots, code_of
from betsukai.solvers.network.portable import rules_of
from betsukai.solvers.network.words import NetworkNarrator

_WORK_ROWS = 15


class Network(NamedTuple):
    """How a genre is solved. An easy puzzle needs no technique above `easy_tier`.

    `values` has the words for a mark, for one place and for several; after `cell `, where those of
    a cell and a link differ. `start` gives each place's options before any rule is used, where it
    hasn't them all. What the `evident` technique rules out, a player sees without being told.
    """

    constraints: Callable[[Any, Slots], Iterable[Constraint]]
    scoring: Scoring
    easy_tier: int
    short_probe: int
    values: Mapping[str, tuple[str, str]] = {}
    start: Callable[[Any], Ints] | None = None
    evident: Technique | None = None
    has_signs: bool = False

    def solving(self) -> Solving:
        names = sorted(self.scoring.tiers, key=code_of)
        codes, bits = (np.array([*map(each, names)]) for each in (code_of, self.scoring.bit_of))

        def techniques_of(
            board: NetworkBoard, tier: Ints, rule: Ints, source: Ints, _: Ints
        ) -> Ints:
            noted = board.rows[board.starts[:-1].take(source, mode="clip") + NAME]
            found: Ints = bits[codes.searchsorted(noted)]
            return found

        return Solving(self._new_board, self._narrator, self.scoring, self._portable, techniques_of)

    def _portable(self, puzzle: Puzzle) -> Portable:
        rules = rules_of(self.constraints(puzzle, Slots(puzzle.answer)), puzzle.answer)
        starts = self.start(puzzle).tolist() if self.start else [-1]
        usable = reduce(or_, (options for options in starts if options & (options - 1)), 0)
        unused = "".join(mark for bit, mark in enumerate(puzzle.marks) if not usable >> bit & 1)
        return Portable(rules, self.values, unused)

    def _narrator(self, puzzle: Puzzle, board: NetworkBoard) -> Narrator:
        constraints = list(self.constraints(puzzle, Slots(puzzle.answer)))
        return NetworkNarrator(puzzle, board, constraints, self.values, self.evident)

    def _new_board(self, puzzle: Puzzle, budget: Budget) -> NetworkBoard:
        places, cells, marks = (
            len(puzzle.answer.places),
            puzzle.width * puzzle.height,
            len(puzzle.marks),
        )
        givens = np.zeros(cells * (3 if self.has_signs else 1), np.int64)
        if puzzle.answer.noun == "cell":
            givens[:cells] = options_for(puzzle.given_marks, puzzle.marks)
        slots, tiers = HEADER + places + len(givens), self.scoring.top_tier + 1
        assert tiers <= MOST_TIERS
        written = tuple(map(attrgetter("row"), self.constraints(puzzle, Slots(puzzle.answer))))
        rows, starts, watch_starts, watchers, size = _wired(written, tiers, slots)

        state = np.zeros(size, np.int64)
        options = state[HEADER : HEADER + places]
        options[:] = self.start(puzzle) if self.start else (1 << marks) - 1
        # A place loses each option once, and each clue comes once.
        news = np.empty(1 + places * marks + len(givens), np.int64)
        decided = HEADER + np.flatnonzero(options & (options - 1) == 0)
        news[0], news[1 : 1 + len(decided)] = NOWHERE, decided
        state[OPEN], state[NEWS_END], state[NOWHERE] = places - len(decided), 1 + len(decided), OFF
        # A constraint with slots of its own, more than one for each cell, writes at most nine
        # times for each item of news.
        writes = len(news) * (1 + 9 * ((size - slots) // cells))
        return NetworkBoard(
            state=state,
            log=new_log(writes, places),
            meter=budget.meter,
            notes=NO_NOTES,
            places=np.arange(HEADER, HEADER + places, dtype=np.int64),
            easy_tier=self.easy_tier,
            quick_tier=self.easy_tier,
            top_tier=tiers - 1,
            short_probe=self.short_probe,
            givens=givens,
            rows=rows,
            starts=starts,
            watch_starts=watch_starts,
            watchers=watchers,
            news=news,
            ran=np.zeros(len(starts), np.int64),
            keeps=np.full(slots, -1, np.int64),
            touched=np.zeros(1 + slots, np.int64),
            work=np.empty((_WORK_ROWS, slots), np.int64),
        )


@lru_cache(maxsize=2)  # a puzzle in the making is often solved again, or only its givens change
def _wired(
    written: tuple[bytes, ...], tiers: int, slots: int
) -> tuple[Ints, Ints, Ints, Ints, int]:
    rows = np.frombuffer(bytearray().join(written), np.int64)
    starts, watch_starts = (
        np.empty(len(written) + 1, np.int64),
        np.zeros(tiers * slots + 2, np.int64),
    )
    watchers = np.empty(len(rows), np.int64)
    return rows, starts, watch_starts, watchers, _index(rows, starts, watch_starts, watchers, slots)


@entry
def _index(rows: Ints, starts: Ints, watch_starts: Ints, watchers: Ints, slots: int) -> int:
    """Find the rows, sort them under the slots that they watch, and give the size of the state."""
    size, starts[0] = slots, 0
    for is_counted in range(2):
        for constraint in range(len(starts) - 1):
            at = starts[constraint]
            end = at + HEAD + rows[at + CLUES] + rows[at + SCOPE]
            starts[constraint + 1] = end + rows[at + PARAMETERS]
            for position in range(at + HEAD, end):
                if rows[position] == NOWHERE and position > at + HEAD:
                    continue
                # Filling a list moves its start on to where the next one's belongs.
                key = rows[at + TIER] * slots + rows[position] + 2 - is_counted
                if is_counted:
                    watchers[watch_starts[key]] = constraint
                watch_starts[key] += 1
            if is_counted:
                size, rows[at + OWN] = size + rows[at + OWN], size
        for key in range(1, 0 if is_counted else len(watch_starts)):
            watch_starts[key] += watch_starts[key - 1]
    return size


def as_given(puzzle: Puzzle) -> Ints:
    """A `start` for clues that shape the board, and are never taken away."""
    given = options_for(puzzle.given_marks, puzzle.marks)
    return np.where(given, given, (1 << len(puzzle.marks)) - 1)
