"""Taking away the clues that a level can do without."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from betsukai.generator.fairness import limits_of, made_fair
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.halving import is_enough, is_enough_at, thin
from betsukai.generator.proposal import (
    STEPS_FOR_PYTHON,
    Order,
    Proposal,
    another_by_search,
    has_two_solutions,
)
from betsukai.generator.shapes import is_shaped, opened_up
from betsukai.generator.symmetry import orbits_of
from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import (
    SOLVED,
    STALLED,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.probing import Prober
from betsukai.solvers.patterns.finding import patterns_at

_ORDERS_AN_ANSWER = 12
_TURNS_TO_HARDEN = 3
_LATE = 1 << 30


def thinned(
    full: Proposal,
    order: Order,
    stream: Stream,
    budget: Budget,
    last: Collection[Place] = (),
    staying: Collection[Place] = (),
    orbits: Ints | None = None,
) -> Proposal | None:
    """In a random order, but for the clues that are tried `last`, and those that are `staying`.
    Without `orbits` of flags, only the clues in cells keep the symmetry."""
    puzzle = full.puzzle
    assert isinstance(puzzle, GridPuzzle)
    places, flags = puzzle.sites.places, puzzle.sites.index
    orbits = _orbits_of_flags(_flags_of(puzzle), order) if orbits is None else orbits
    solve = Solve(puzzle, budget, full.solution)
    solve.board = generator_of(order.genre).weakened(solve.board, order)
    if order.level >= HARD and solve.genre.patterns == "grade":
        kept = _thin_by_patterns(solve, order, orbits, stream)
    else:
        ranks = numbers_below(stream, _LATE, len(places))
        ranks[[*map(flags.__getitem__, last)]] += _LATE
        orbits = orbits[ranks[orbits[:, 0]].argsort(kind="stable")]
        orbits = _with_one_orbit(orbits, [*map(flags.__getitem__, staying)])
        kept = thin_fairly(solve.board, solve.prober_at(order.level), order, orbits)
    if kept is None:
        return None

    def showing(kept: Ints) -> Puzzle:
        return puzzle.with_only({*staying, *map(places.__getitem__, kept.ravel().tolist())})

    return proposal_of(showing, kept, full.solution, order, budget)


def proposal_of(
    showing: Callable[[Ints], Puzzle], kept: Ints, solution: Grid, order: Order, budget: Budget
) -> Proposal | None:
    """`showing` gives the puzzle of some orbits. Where halving's solver is too weak for the level,
    each is tried in turn, the plain way. For extreme, that stops as soon as probing stalls."""
    if not _thins_plainly(order):
        return Proposal(showing(kept), solution)
    for position in reversed(range(len(kept))):
        if budget.exhausted:
            return None
        fewer = np.delete(kept, position, axis=0)
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        solve = Solve(showing(fewer), budget, solution)
        if solve.settle() == STALLED and has_two_solutions(solve):
            continue
        if solve.deduce(min(order.level, EXPERT)) == SOLVED:
            kept = fewer
        elif order.level == EXTREME and not another_by_search(solve, solution):
            return None if budget.exhausted else Proposal(solve.puzzle, solution)
    is_found = order.level != EXTREME and not budget.exhausted
    return Proposal(showing(kept), solution) if is_found else None


def thin_fairly(board: Any, prober: Prober, order: Order, orbits: Ints) -> Ints | None:
    """As `halving.thin`, at the order's level and within its limits."""
    if order.level == HARD and not board.joins.hard:  # the hard tiers are all that there is
        return thin(board, prober, HARD, orbits, shared=MEDIUM)
    if not (limits := limits_of(order)):
        kept = thin(board, prober, order.level, orbits)
        is_to_open = order.level == EASY and is_shaped(order)
        return opened_up(board, orbits, kept) if kept is not None and is_to_open else kept
    prober = prober._replace(most_rounds=limits.rounds)
    if generator_of(order.genre).has_dear_probes:
        prober = prober._replace(most_options=2)
        kept = _thin_from_medium(board, prober, order.level, orbits)
    else:
        kept = thin(board, prober, order.level, orbits)
    if kept is None or (not order.any_level and is_enough_at(board, prober, order.level - 1, kept)):
        return None
    return made_fair(board, prober, orbits, kept, limits)


def _thin_from_medium(board: Any, prober: Prober, level: int, orbits: Ints) -> Ints | None:
    """A probe alone seldom spares a clue that SimpleSolver needs, so some others come back."""
    if (kept := thin(board, prober, MEDIUM, orbits)) is None:
        return None
    count = 2 * len(kept) // 3
    spare = orbits[~np.isin(orbits[:, 0], kept[:, 0])][::-1]
    for turn in range(_TURNS_TO_HARDEN):
        back = spare[turn * count : (turn + 1) * count]
        kept = thin(board, prober, level, np.concatenate([kept, back]))
        if kept is None or not is_enough_at(board, prober, MEDIUM, kept):
            return kept
    return None  # it is still medium


def _thin_by_patterns(solve: Solve, order: Order, orbits: Ints, stream: Stream) -> Ints | None:
    """Most orders leave a puzzle of the level below, and cost less than a new answer."""
    board, most, fewer = solve.board, patterns_at(order.level), patterns_at(order.level - 1)
    if not order.technique:
        most = min(most, generator_of(order.genre).most_patterns or most)
    for _ in range(_ORDERS_AN_ANSWER):
        orbits = orbits[np.argsort(numbers_below(stream, 1 << 30, len(orbits)), kind="stable")]
        kept = thin(board, solve.prober, MEDIUM, orbits, solve.position, most)
        if (
            kept is None
            or _thins_plainly(order)
            or not is_enough(board, solve.position, fewer, kept)
        ):
            return kept
    return None


def _thins_plainly(order: Order) -> bool:
    """Whether the level allows more than the solver that halving uses."""
    has_patterns = solver_of(order.genre).patterns == "grade"
    return order.level == EXTREME or (order.level == EXPERT and has_patterns and not order.fair)


def _orbits_of_flags(is_clue: Ints, order: Order) -> Ints:
    """A clue that is in no cell has one of its own."""
    orbits, cells = orbits_of(order.symmetry, order.width, order.height), order.width * order.height
    between = cells + is_clue[cells:].nonzero()[0]
    return np.concatenate(
        [orbits[is_clue[orbits].any(axis=1)], between[:, None].repeat(orbits.shape[1], 1)]
    )


def _with_one_orbit(orbits: Ints, flags: list[int]) -> Ints:
    """These come last, and together. They have no images."""
    if not flags:
        return orbits
    others = orbits[~np.isin(orbits[:, 0], flags), :1]
    return np.concatenate([others.repeat(len(flags), 1), [flags]])


def _flags_of(puzzle: GridPuzzle) -> Ints:
    """By flag, whether it has a clue."""
    flags = puzzle.sites.index
    is_clue = np.zeros(len(flags), np.int64)
    is_clue[: len(puzzle.answer.cells)] = [*map(BLANK.__ne__, puzzle.tokens)]
    for kind, value in puzzle.field_clues():
        is_clue[[flags[at] for at in kind.tokens(value) if at in flags]] = 1
    return is_clue
