"""Changing a puzzle until the level's solver finishes it, and the one below does not.

First it is annealed until SimpleSolver finishes. Then that is made harder, by any change after
which the level's solver still finishes.
"""

from dataclasses import replace
from math import inf
from random import Random

from betsukai.generator.annealing import solvable
from betsukai.generator.fairness import finishes_fairly
from betsukai.generator.proposal import Order, Proposal, another_by_search, has_two_solutions
from betsukai.generator.shapes import is_shaped
from betsukai.generator.sketches import (
    ENOUGH_TURNS,
    Changes,
    Judged,
    Sketch,
    judged,
    judged_up_to,
    tries,
)
from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import saved

_BITS_TO_STALL = 0.3  # a level is a puzzle's own once the one below leaves so much open a place
_BITS_TO_WANDER = 0.7
_CHANGES_TO_DEEPEN = 60  # how long it tries for that, once it has the level at all
_CELLS_TO_PROBE = 2_000


def changed_to_level(
    changes: Changes[Sketch], first: Sketch, order: Order, random: Random, budget: Budget
) -> Proposal | None:
    level, top, deepened = order.level, min(order.level, MEDIUM), 0
    if (solved := solvable(changes, first, level, random, budget)) is None:
        return None
    if order.any_level:
        return changes.draft(solved)
    best = judged(changes, solved, top, budget)
    layer, spots = best.solve.puzzle.answer, changes.spots(best.solve)
    enough = 0 if level == EXTREME else _BITS_TO_STALL * 10 * len(layer.places)
    patience, turns = _CHANGES_TO_DEEPEN, ENOUGH_TURNS * (level == MEDIUM and is_shaped(order))
    if level >= HARD:  # probing is dear, and the more so on a large board
        patience = min(patience // 4, 2 + _CELLS_TO_PROBE // len(layer.cells))
    for _ in tries(layer, budget) if level > EASY else ():
        stalled = _depth(best, level)[0] * (best.turns >= turns)
        if stalled > enough or (deepened := deepened + (stalled > 0)) > patience:
            break
        cells = random.choices(spots, k=1 if stalled else changes.stride)
        sketch = changes.strayed(best.sketch, cells, random)
        if sketch is best.sketch:
            continue
        if other := _if_as_hard(changes, judged(changes, sketch, top, budget), best, order):
            best, spots = other, changes.spots(other.solve)
    if level > EASY and not _depth(best, level)[0]:
        return None
    checked = replace(changes.puzzle(best.sketch))
    return Proposal(checked, changes.solution(best.sketch))


def _depth(so_far: Judged[Sketch], level: int) -> list[float]:
    """What each level below this one leaves open, from the hardest. An expert puzzle is found by
    wandering among hard ones, so there the easier levels count only up to a point."""
    first, *rest = (so_far.faults + [0] * level)[:level][::-1]
    most = _BITS_TO_WANDER * 10 * len(so_far.bits) if level == EXPERT else inf
    return [first, *(min(faults, most) for faults in rest)]


def _rank(so_far: Judged[Sketch], level: int) -> list[float]:
    """A solve that often needs a medium rule is nearer to hard than one that needs it once."""
    depth, turns = _depth(so_far, level), so_far.turns
    if level == MEDIUM:
        return [min(turns, ENOUGH_TURNS), depth[0]]
    return [depth[0], turns] if level == HARD else depth


def _if_as_hard(
    changes: Changes[Sketch], other: Judged[Sketch], best: Judged[Sketch], order: Order
) -> Judged[Sketch] | None:
    """If the level's solver finishes it too. The dearest questions are asked last."""
    level, solve = order.level, other.solve
    if other.is_ambiguous:
        return None
    if not other.faults[-1] or level <= HARD:
        if _rank(other, level) < _rank(best, level) or (other.faults[-1] and level == MEDIUM):
            return None
        if not other.faults[-1]:
            return other
        if order.fair and other.faults[-1] > 10 * changes.deepest * len(other.bits):
            return None
    solve.known = solution = changes.solution(other.sketch)
    if not solve.board.joins.medium and has_two_solutions(solve):  # or `judged` has asked
        return None
    with saved(solve.board):
        other = judged_up_to(other, level - 1)
        if _rank(other, level) < _rank(best, level):
            return None
        if level == EXTREME:
            is_unique = not another_by_search(solve, solution) and not solve.budget.exhausted
            return other if is_unique else None
    if level == EXPERT and not other.faults[HARD]:
        return other
    return other if finishes_fairly(solve, order) else None
