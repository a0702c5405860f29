"""Taking away the clues that a level's solver can do without.

The plain way tries each clue in turn, and solves the puzzle afresh without it. This does the same
by halving, as in Junker's QuickXplain: whatever follows from the clues outside a range is worked
out once, and serves every trial inside the range.
"""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

import numpy as np

from betsukai.generator.draft import (
    STEPS_FOR_PYTHON,
    Draft,
    Order,
    another_by_search,
    has_two_solutions,
)
from betsukai.generator.fairness import eased, limits_of
from betsukai.generator.making import making_of
from betsukai.generator.symmetry import orbits_of
from betsukai.grid.places import Place, cell_place
from betsukai.grid.rows import BLANK, FILLED, Grid
from betsukai.puzzles.grades import EXPERT, EXTREME, HARD, MEDIUM
from betsukai.puzzles.grid_puzzle import GridPuzzle
from betsukai.puzzles.puzzle import Puzzle
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    OUT_OF_STEPS,
    SOLVED,
    STALLED,
    Board,
    add_clue,
    checkpoint,
    log_end,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.marks import grid_from_codes
from betsukai.solvers.engine.probing import Prober, solve_near
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.patterns.finding import go_on_by_patterns, patterns_at
from betsukai.solvers.patterns.position import Position

DROPPED = -1
_DEEPEST = 32
_ORDERS_AN_ANSWER = 12
_MOST_ORBITS_AT_ONCE = 256


def thin_fairly(board: Any, prober: Prober, order: Order, orbits: Ints) -> Ints | None:
    """As `thin`, at the order's level and within its limits."""
    if not (limits := limits_of(order, board)):
        return thin(board, prober, order.level, orbits)
    within = board._replace(short_probe=max(board.short_probe, limits.rounds))
    if not making_of(order.genre).has_dear_probes:
        kept = thin(within, prober, HARD, orbits)
    elif (kept := thin(board, prober, MEDIUM, orbits)) is not None:
        prober, count = prober._replace(most_options=2), len(kept)
        kept = thin(within, prober, HARD, kept)
        if kept is not None and len(kept) == count and not order.any_level:
            return None  # it is still medium
    return None if kept is None else eased(board, prober, orbits, kept, limits)


def thin(
    board: Board,
    prober: Prober,
    level: int,
    orbits: Ints,
    position: Position | None = None,
    most: int = 0,
) -> Ints | None:
    """The orbits to keep, or None if even all of them are too few, or the steps ran out.

    An orbit is a row of cells whose clues stay or go together; the first are tried first. The
    board is fresh, with the clues ready to add, and the prober knows the answer. With a
    position, the solver also has the first `most` patterns.
    """
    if level >= HARD and len(orbits) > _MOST_ORBITS_AT_ONCE:
        # Probing near changes may miss a move, and then every orbit that is left seems needed.
        # On a large board that is all but sure, so SimpleSolver, which misses none, goes first.
        if (fewer := thin(board, prober, MEDIUM, orbits)) is None:
            return None
        orbits = fewer
    order = np.arange(len(orbits), dtype=np.int64)
    later = np.empty((_DEEPEST, 3), np.int64)
    if not _thin(board, position, most, prober, min(level, EXPERT), orbits, order, later):
        return None
    kept: Ints = orbits[order[order != DROPPED]]
    return kept


def thin_by_patterns(solve: Solve, order: Order, orbits: Ints, stream: Stream) -> Ints | None:
    """Most orders leave a puzzle of the level below, and cost less than a new answer."""
    board, prober = solve.board, solve.prober
    most, fewer = patterns_at(order.level), patterns_at(order.level - 1)
    for _ in range(_ORDERS_AN_ANSWER):
        kept = thin(board, prober, MEDIUM, shuffled(orbits, stream), solve.position, most)
        if kept is None or order.any_level or not _is_enough(board, solve.position, fewer, kept):
            return kept
    return None


def shuffled(orbits: Ints, stream: Stream) -> Ints:
    return orbits[np.argsort(numbers_below(stream, 1 << 30, len(orbits)), kind="stable")]


def thinned(
    full: Draft, order: Order, stream: Stream, budget: Budget, last: Collection[Place] = ()
) -> Draft | None:
    """As `thin`, in a random order but for the clues that are tried `last`."""
    puzzle = full.puzzle
    assert isinstance(puzzle, GridPuzzle)
    clues, is_clue = _clues_by_flag(puzzle), np.zeros(3 * len(puzzle.answer.cells), bool)
    is_clue[[*clues]] = True
    orbits = orbits_of(order.symmetry, order.width, order.height)
    others = len(is_clue) // 3 + np.flatnonzero(is_clue[len(is_clue) // 3 :])
    orbits = np.vstack(
        [orbits[is_clue[orbits].any(axis=1)], others[:, None].repeat(orbits.shape[1], 1)]
    )
    is_last = np.array([clues.get(flag) in last for flag in orbits[:, 0].tolist()], np.int64)
    solve = Solve(puzzle, budget, full.solution)
    is_further = order.level == EXTREME
    if order.level >= HARD and solve.genre.patterns == "grade":
        is_further |= order.level == EXPERT and not order.fair
        kept = thin_by_patterns(
            solve,
            order._replace(level=min(order.level, EXPERT), any_level=order.any_level or is_further),
            orbits,
            stream,
        )
    else:
        orbits = orbits[np.lexsort([numbers_below(stream, 1 << 30, len(orbits)), is_last])]
        kept = thin_fairly(solve.board, solve.prober, order, orbits)
    if kept is None:
        return None

    def with_flags(rows: Grid) -> Puzzle:
        return puzzle.with_only({place for flag, place in clues.items() if rows[0][flag] != BLANK})

    fewer = Thinned(with_flags, np.full((1, len(is_clue)), ord(FILLED)), full.solution, kept)
    return fewer.further(order, budget) if is_further else fewer.as_draft()


def _clues_by_flag(puzzle: GridPuzzle) -> dict[int, Place]:
    """Those in cells and between them, counted from the first cell's."""
    slots, cells = Slots(puzzle.answer), puzzle.answer.cells
    clues = {at: cell_place(cells[at]) for at, token in enumerate(puzzle.tokens) if token != BLANK}
    for name, kind in puzzle.field_kinds.items():
        signs = (at for at in kind.parts(getattr(puzzle, name)) if at.kind != "region")
        clues |= {slots.flag(place) - slots.clue((0, 0)): place for place in signs}
    return clues


class Thinned(NamedTuple):
    """The token of every cell of a board, and the orbits of them that are kept."""

    new_puzzle: Callable[[Grid], Puzzle]
    clues: Ints  # as ASCII codes
    solution: Grid
    kept: Ints

    def as_draft(self) -> Draft:
        codes = np.full(self.clues.shape, ord(BLANK))
        codes.flat[self.kept] = self.clues.flat[self.kept]
        return Draft(self.new_puzzle(grid_from_codes(codes)), self.solution)

    def further(self, order: Order, budget: Budget) -> Draft | None:
        """Try each orbit in turn, the plain way. For extreme, stop as soon as probing stalls."""
        best, level = self, order.level
        for position in reversed(range(len(self.kept))):
            if budget.exhausted:
                return None
            fewer = best._replace(kept=np.delete(best.kept, position, axis=0))
            draft = fewer.as_draft()
            budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
            solve = Solve(draft.puzzle, budget, self.solution)
            if solve.deduce(MEDIUM) == STALLED and has_two_solutions(solve):
                continue
            if solve.deduce(min(level, EXPERT)) == SOLVED:
                best = fewer
            elif level == EXTREME and not another_by_search(solve, self.solution):
                return None if budget.exhausted else draft
        return None if level == EXTREME or budget.exhausted else best.as_draft()


@entry
def _thin(
    board: Board,
    position: Position | None,
    most: int,
    prober: Prober,
    level: int,
    orbits: Ints,
    order: Ints,
    later: Ints,
) -> bool:
    fresh = checkpoint(board)
    outcome = _add(board, prober, level, orbits, order)
    undo(board, fresh)
    if outcome != SOLVED:
        return False

    # The board holds all that follows from the orbits outside low:high that are not dropped.
    # `later` is a stack of the upper halves still to do, each with a checkpoint to go back to.
    fresh = checkpoint(board)
    low, high, depth, outcome = 0, len(order), 0, STALLED
    while outcome != OUT_OF_STEPS:
        if outcome == STALLED and high - low > 1:
            middle = (low + high) >> 1
            later[depth, 0], later[depth, 1], later[depth, 2] = low, high, checkpoint(board)
            depth += 1
            outcome = _add(board, prober, level, orbits, order[middle:high])
            high = middle
            continue
        if position is not None and outcome == STALLED:
            outcome = go_on_by_patterns(board, position, most)
        if outcome == SOLVED:
            for at in range(low, high):
                order[at] = DROPPED
        if depth == 0:
            break
        depth -= 1
        undo(board, later[depth, 2])
        lower_half, low, high = later[depth, 0], high, later[depth, 1]
        outcome = _add(board, prober, level, orbits, order[lower_half:low])
    if outcome == OUT_OF_STEPS:
        return False
    undo(board, fresh)
    return True


@entry
def _is_enough(board: Board, position: Position, most: int, orbits: Ints) -> bool:
    fresh = checkpoint(board)
    for orbit in range(len(orbits)):
        for cell in orbits[orbit]:
            add_clue(board, cell)
    outcome = go_on_by_patterns(board, position, most)
    undo(board, fresh)
    return outcome == SOLVED


@kernel
def _add(board: Board, prober: Prober, level: int, orbits: Ints, chosen: Ints) -> int:
    since = log_end(board)
    for orbit in chosen:
        if orbit != DROPPED:
            for cell in orbits[orbit]:
                add_clue(board, cell)
    return solve_near(board, prober, level, since)
