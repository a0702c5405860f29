"""Killer Sudoku's techniques are those of its units and cages."""

from betsukai.genres.killer import Killer
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import Board
from betsukai.solvers.network import latin
from betsukai.solvers.totals.building import totals_board


def _board_to_search(puzzle: Killer, budget: Budget) -> Board | None:
    cages = [(cage.cells, cage.target) for cage in puzzle.cages]
    return totals_board(puzzle, puzzle.units, cages, budget)


SOLVER = latin.solver(Killer)._replace(board_to_search=_board_to_search, search_steps=500_000_000)
