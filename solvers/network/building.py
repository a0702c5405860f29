"""From a genre's constraints to a board, and to all else that the solvers need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, reduce
from itertools import chain
from operator import attrgetter, or_
from typing import Any, NamedTuple

import numpy as np

from betsukai.genres import part_of
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.diagrams import Diagram
from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.marks import options_for
from betsukai.solvers.engine.narration import Narrator
from betsukai.solvers.engine.portable import Portable
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import joining as joining
from betsukai.solvers.network import rules as rules  # importing them is what registers them
from betsukai.solvers.network.board import (
    EVERY_DETAIL,
    MOST_TIERS,
    NAME,
    NEAR,
    NEWS_END,
    NOWHERE,
    OFF,
    NetworkBoard,
)
from betsukai.solvers.network.constraint import Constraint, Constraints, Slots, code_of, one_by_one
from betsukai.solvers.network.portable import rules_of
from betsukai.solvers.network.wiring import wired
from betsukai.solvers.network.words import NetworkNarrator

_WORK_ROWS = 18


class Deductions(NamedTuple):
    """Those of a kind of clue. `constraints` takes the puzzle and the kind's value in it."""

    constraints: Callable[[Any, Any, Slots], Iterable[Constraints]]
    techniques: tuple[Technique, ...]


class Network(NamedTuple):
    """How a genre is solved. An easy puzzle needs no technique above `easy_tier`.

    `values` has the words for a mark, for one place and for several; after `cell `, where those of
    a cell and a link differ. `start` gives each place's options before any rule is used, where it
    hasn't them all. What the `evident` technique rules out, a player sees without being told.
    """

    constraints: Callable[[Any, Slots], Iterable[Constraints]]
    scoring: Scoring
    easy_tier: int
    values: Mapping[str, Sequence[str]] = {}
    start: Callable[[Any], Ints] | None = None
    evident: Technique | None = None
    folds: bool = False  # as a narrator does
    diagrams: Sequence[Diagram] = ()

    def solver(self, genre: type[GridPuzzle]) -> GenreSolver:
        """With the constraints and techniques of the genre's kinds of clue."""
        kinds = [
            (name, part_of(kind.module, "solvers.clues", "DEDUCTIONS"))
            for name, kind in genre.field_kinds.items()
            if kind.module
        ]

        def constraints(puzzle: GridPuzzle, slots: Slots) -> Iterable[Constraints]:
            of_kinds = [each.constraints(puzzle, vars(puzzle)[name], slots) for name, each in kinds]
            return chain(self.constraints(puzzle, slots), *of_kinds)

        techniques = (*self.scoring.techniques, *chain(*(each.techniques for _, each in kinds)))
        whole = self._replace(
            constraints=constraints, scoring=replace(self.scoring, techniques=techniques)
        )
        return whole._solving()

    def _solving(self) -> GenreSolver:
        names = sorted(self.scoring.tiers, key=code_of)
        codes, bits = (np.array([*map(each, names)]) for each in (code_of, self.scoring.bit_of))

        def techniques_of(
            board: NetworkBoard, tier: Ints, rule: Ints, source: Ints, _: Ints
        ) -> Ints:
            noted = board.rows[board.starts[:-1].take(source, mode="clip") + NAME]
            found: Ints = bits[codes.searchsorted(noted)]
            return found

        return GenreSolver(
            self._new_board,
            self._narrator,
            self.scoring,
            self._portable,
            techniques_of,
            diagrams=self.diagrams,
        )

    def _portable(self, puzzle: GridPuzzle) -> Portable:
        rules = rules_of(self._each(puzzle), puzzle.answer)
        starts = self.start(puzzle).tolist() if self.start else [-1]
        usable = reduce(or_, (options for options in starts if options & (options - 1)), 0)
        unused = "".join(mark for bit, mark in enumerate(puzzle.marks) if not usable >> bit & 1)
        return Portable(rules, self.values, unused)

    def _narrator(self, puzzle: GridPuzzle, board: NetworkBoard) -> Narrator:
        return NetworkNarrator(
            puzzle, board, self._each(puzzle), self.values, self.evident, self.folds
        )

    def _each(self, puzzle: GridPuzzle) -> list[Constraint]:
        return one_by_one(self.constraints(puzzle, Slots(puzzle.answer, puzzle.sites)))

    def _new_board(self, puzzle: GridPuzzle, budget: Budget) -> NetworkBoard:
        layer, marks = puzzle.answer, puzzle.marks
        places, cells = len(layer.places), len(layer.cells)
        givens = np.zeros(len(puzzle.sites.places), np.int64)
        if layer.noun == "cell":
            givens[:cells] = options_for(puzzle.given_marks, marks)
        slots, tiers = HEADER + places + len(givens), self.scoring.hard_tier + 1
        assert tiers <= MOST_TIERS
        written = [*map(attrgetter("row"), self.constraints(puzzle, Slots(layer, puzzle.sites)))]
        rows, starts, watch_starts, watchers, size = wired(written, tiers, slots)

        state = np.zeros(size, np.int64)
        state[HEADER : HEADER + places] = (
            self.start(puzzle) if self.start else (1 << len(marks)) - 1
        )
        # A place loses each option once, and each clue comes once.
        news = np.empty(1 + places * len(marks) + len(givens), np.int64)
        keeps = np.empty(slots, np.int64)
        open_news(state, news, keeps, places)
        # A constraint with slots of its own, more than one for each cell, writes at most nine
        # times for each item of news. One with fewer writes once for a line, in the room that the
        # places' last options leave.
        writes = len(news) * (1 + 9 * ((size - slots) // cells))
        return NetworkBoard(
            state=state,
            log=new_log(writes, places),
            meter=budget.meter,
            notes=NO_NOTES,
            places=np.arange(HEADER, HEADER + places, dtype=np.int64),
            easy_tier=self.easy_tier,
            quick_tier=NEAR,
            top_tier=self.scoring.top_tier,
            hard_tier=tiers - 1,
            joins=self.scoring.joins,
            routine=_routine_codes(self.scoring.routine),
            focus=np.array([EVERY_DETAIL, 0, 0], np.int64),
            givens=givens,
            rows=rows,
            starts=starts,
            watch_starts=watch_starts,
            watchers=watchers,
            news=news,
            ran=np.zeros(len(starts), np.int64),
            due=np.empty(len(starts), np.int64),
            keeps=keeps,
            touched=np.zeros(1 + slots, np.int64),
            work=np.empty((_WORK_ROWS, slots), np.int64),
        )


@cache
def _routine_codes(names: tuple[str, ...]) -> Ints:
    return np.array([*map(code_of, names)], np.int64)


@entry
def open_news(state: Ints, news: Ints, keeps: Ints, places: int) -> None:
    """The first news is of the places that start decided."""
    state[NOWHERE], news[0], count = OFF, NOWHERE, 1
    for slot in range(HEADER, HEADER + places):
        if not state[slot] & (state[slot] - 1):
            news[count], count = slot, count + 1
    state[OPEN], state[NEWS_END] = places + 1 - count, count
    for slot in range(len(keeps)):
        keeps[slot] = -1


def as_given(puzzle: GridPuzzle) -> Ints:
    """A `start` for clues that shape the board, and are never taken away."""
    given = options_for(puzzle.given_marks, puzzle.marks)
    return np.where(given, given, (1 << len(puzzle.marks)) - 1)
