"""Variant Sudokus: an answer that keeps the whole-grid rules, and the other rules drawn on it.

The givens are thinned first, so that a puzzle leans on its rules.
"""

from dataclasses import replace
from random import Random

from betsukai.generator.answers.latin import boxes_problem, random_square
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.variant.lines import LINES, lines_on
from betsukai.generator.genres.variant.marks import MARKS, cages_on, marks_on
from betsukai.generator.proposal import Order, Proposal, at_most
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.variant.puzzle import Variant
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.grades import MEDIUM
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.techniques import PAIRS

_OF_THE_GRID = ("anti-knight", "anti-king", "non-consecutive", "windoku", "diagonal")
_FEW_GIVENS = 5
_STEPS_A_CELL_FOR_ANOTHER = 40_000


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), _blank(order.width, order.rules)
    if (solution := random_square(blank, random, budget)) is None:
        return None
    drawn = _rules_on(blank, solution, order.rules, random, stream)
    full = replace(blank, clues=solution, rules=(*blank.rules, *drawn))
    staying = [rule.place for rule in full.rules if rule.kind in (*_OF_THE_GRID, "killer")]
    for name in order.rules if order.rules[1:] else ():  # so that each shows
        own = [rule.place for rule in drawn if rule.kind in MARKS.get(name, (name,))]
        staying += own[: order.width // (4 if name in LINES else 2)]
    last = {rule.place for rule in full.rules} - {*staying}
    first = order._replace(level=min(order.level, MEDIUM))
    made = thinned(Proposal(full, solution), first, stream, budget, last, staying)
    if made and order.level > MEDIUM:
        made = _hardened(made, order, random, stream, budget)
    return made if made and all(_needs(made, name, budget) for name in order.rules) else None


def _hardened(
    made: Proposal, order: Order, random: Random, stream: Stream, budget: Budget
) -> Proposal | None:
    """Only the givens are thinned again, or they would take the place of the rules. Where there
    are too few to make a difference, some rules go first."""
    puzzle = made.puzzle
    assert isinstance(puzzle, Variant)
    drawn = [rule for rule in puzzle.rules if rule.cells]
    count = min(len(drawn) // 6, max(0, _FEW_GIVENS - len(puzzle.clued())))
    rules = tuple({*puzzle.rules} - {*random.sample(drawn, count)})
    full = replace(puzzle, clues=made.solution, rules=rules)
    staying = [rule.place for rule in full.rules]
    return thinned(Proposal(full, made.solution), order, stream, budget, staying=staying)


def _blank(side: int, names: tuple[str, ...]) -> Variant:
    return Variant([BLANK * side] * side, tuple(Rule(n) for n in names if n in _OF_THE_GRID))


def _rules_on(
    blank: Variant, solution: Grid, names: tuple[str, ...], random: Random, stream: Stream
) -> list[Rule]:
    """The kinds share the room that one alone would take."""
    share = 1 / max(1, len({*names} - {*_OF_THE_GRID}))
    rules = lines_on(solution, [name for name in names if name in LINES], share, random)
    rules += cages_on(blank, solution, share, random, stream) if "killer" in names else []
    for name in (name for name in names if name in MARKS):
        rules += marks_on(replace(blank, rules=(*rules,)), solution, name, share, random)
    return rules


def _needs(made: Proposal, name: str, budget: Budget) -> bool:
    """Whether it has a second solution without the rules of a name."""
    puzzle, kinds = made.puzzle, MARKS.get(name, (name,))
    assert isinstance(puzzle, Variant)
    others = tuple(rule for rule in puzzle.rules if rule.kind not in kinds)
    if others == puzzle.rules:
        return False
    solve = Solve(replace(puzzle, rules=others), budget, made.solution)
    with at_most(budget, _STEPS_A_CELL_FOR_ANOTHER * puzzle.width**2):
        solve.settle()
        return solve.count(2) == 2


GENERATOR = GenreGenerator(
    draft,
    default_size=9,
    fewest_cells=(1, 36, 36),
    sides=(4, 12),
    is_square=True,
    size_problem=boxes_problem,
    rules=(*LINES, *MARKS, *_OF_THE_GRID, "killer"),
    has_dear_probes=True,
    weakened=lambda board, order: board._replace(joins=PAIRS),
    taste=(Trait("givens for each cell", clues_a_cell, most=0.3),),
    effort=lambda cells: 100_000 * cells**2,
)
