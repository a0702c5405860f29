"""From a genre's kind of board and its words to all that the solvers need."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from betsukai.model.numbers import Numbered, mark_of
from betsukai.model.places import WAYS, Cell, moved
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.portable import Portable, Rule
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import NO_JOINS, Technique
from betsukai.solvers.numbers.board import (
    ANY,
    CHAIN,
    CHUNK,
    COLUMN,
    ELSEWHERE,
    HOLE,
    NO_FAULT,
    ROW,
    NumberBoard,
)
from betsukai.solvers.numbers.words import NumberNarrator, Scene, Words

_KINGS_WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
_WORK_ROWS, _SETS = 12, 4


class NumberSolver(NamedTuple):
    """`techniques` has one for each rule of its kind of board. `on_page` has those of tier 0, by
    the names that the page's `numbering.js` has for them."""

    kind: int
    techniques: Mapping[int, Technique]
    words: Callable[[Scene], Words]
    on_page: Mapping[str, Technique]

    def solver(self) -> GenreSolver:
        scoring = Scoring(tuple(self.techniques.values()), joins=NO_JOINS)
        bits = np.zeros(1 + max(self.techniques), np.int64)
        bits[[*self.techniques]] = [scoring.bit_of(row.name) for row in self.techniques.values()]

        def new_board(puzzle: Numbered, budget: Budget) -> NumberBoard:
            return _new_board(puzzle, budget, self.kind, scoring)

        def narrator(puzzle: Numbered, board: NumberBoard) -> NumberNarrator:
            trial = new_board(puzzle, Budget())
            return NumberNarrator(puzzle, board, trial, self.techniques, self.words)

        return GenreSolver(
            new_board,
            narrator,
            scoring,
            lambda puzzle: Portable([Rule(name, row, ()) for name, row in self.on_page.items()]),
            lambda board, tier, rule, source, detail: bits[rule],
            read_solution=_read,
            read_progress=_read,
            options_of=_options_of,
        )


def _chunks(largest: int) -> int:
    return -(-largest // CHUNK)


def _numbers_in(words: Sequence[str]) -> Ints:
    others = {BLANK: 0, FILLED: HOLE}
    return np.array([others[word] if word in others else int(word) for word in words], np.int64)


def _read(board: NumberBoard, puzzle: Numbered) -> Grid:
    others, numbers = {0: UNKNOWN, HOLE: FILLED}, board.state[board.numbers_at : board.counts_at]
    return puzzle.answer.progress_of("".join(others.get(n) or mark_of(n) for n in numbers.tolist()))


def _options_of(solution: Grid, puzzle: Numbered) -> Ints:
    numbers = _numbers_in(puzzle.clues_for(solution))[:, None]
    chunk, bit = np.divmod(numbers - 1, CHUNK)
    options = np.where(chunk == np.arange(_chunks(puzzle.largest)), 1 << bit, ELSEWHERE)
    return np.concatenate([np.zeros(HEADER, np.int64), options.ravel()])


@lru_cache(maxsize=32)
def _around(width: int, height: int, kind: int, holes: tuple[int, ...]) -> Ints:
    cells: list[Cell] = [*product(range(height), range(width))]
    index = {cell: at for at, cell in enumerate(cells) if at not in holes}
    around = np.zeros((len(cells), COLUMN + 1), np.int64)
    for row, cell in zip(around, cells, strict=True):
        near = [moved(cell, way) for way in (_KINGS_WAYS if kind == CHAIN else WAYS)]
        own = [index[each] for each in near if each in index]
        row[: 1 + len(own)], row[ROW:] = [len(own), *own], cell
    return around


def _new_board(puzzle: Numbered, budget: Budget, kind: int, scoring: Scoring) -> NumberBoard:
    (width, height), largest = puzzle.size, puzzle.largest
    clues, cells = _numbers_in(puzzle.tokens), width * height
    slots = cells * _chunks(largest)
    numbers_at, counts_at, allowed_at = (HEADER + slots + n * cells for n in range(3))
    state = np.zeros(allowed_at + (largest + 1) * height, np.int64)
    state[HEADER:numbers_at] = 2 * ELSEWHERE - 1
    state[numbers_at:counts_at] = np.where(clues == HOLE, HOLE, largest == 1)
    state[counts_at:allowed_at], state[allowed_at:] = largest, (1 << width) - 1
    state[OPEN] = largest * (largest > 1)
    # A slot loses each option once. Ruling a number out is two writes. A number that is written
    # may come to life again in any cell, and so be offered and withdrawn in two of its slots.
    writes = (CHUNK + 1) * slots + cells * (1 + 2 * largest) + 4 * cells**2
    live, before = np.zeros((2, largest + 1, height), np.int64)
    return NumberBoard(
        state=state,
        log=new_log(writes, slots),
        meter=budget.meter,
        notes=NO_NOTES,
        places=np.arange(HEADER, numbers_at, dtype=np.int64),
        easy_tier=0,
        quick_tier=0,
        top_tier=scoring.top_tier,
        hard_tier=scoring.hard_tier,
        joins=scoring.joins,
        kind=kind,
        width=width,
        height=height,
        largest=largest,
        largest_new=largest,
        chunks=_chunks(largest),
        numbers_at=numbers_at,
        counts_at=counts_at,
        allowed_at=allowed_at,
        givens=np.maximum(clues, 0),
        around=_around(width, height, kind, tuple((clues == HOLE).nonzero()[0].tolist())),
        turn=np.array([ANY, 0, NO_FAULT, 0, 1 << 32, 0], np.int64),
        empty=np.zeros(height, np.int64),
        live=live,
        before=before,
        finds=np.empty((cells * (largest + 1), 2), np.int64),
        found=np.zeros((largest + 1) * height + cells, np.int64),
        sets=np.zeros((_SETS, height), np.int64),
        work=np.zeros((_WORK_ROWS, cells + 2), np.int64),
        offers=np.empty(slots, np.int64),
    )
