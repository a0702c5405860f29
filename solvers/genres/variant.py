"""A variant Sudoku's techniques are those of its units and its rules."""

from betsukai.genres.variant.puzzle import Variant
from betsukai.model.clues.variants.rule import groups_of
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import Board
from betsukai.solvers.engine.techniques import Joins
from betsukai.solvers.network import latin
from betsukai.solvers.network.leftovers import LEFTOVERS, leftovers
from betsukai.solvers.totals.building import totals_board


def _board_to_search(puzzle: Variant, budget: Budget) -> Board | None:
    """For a killer with further units, or with cages that overlap or have no sum."""
    cages = [(rule.cells, rule.value) for rule in puzzle.rules if rule.kind == "killer"]
    is_plain = all(rule.kind == "killer" or groups_of(rule, puzzle) for rule in puzzle.rules)
    return totals_board(puzzle, puzzle.plain_units, cages, budget) if cages and is_plain else None


SOLVER = latin.solver(Variant, leftovers, (LEFTOVERS,), easy_tier=1, joins=Joins(hard=3))._replace(
    board_to_search=_board_to_search, search_steps=300_000_000
)
