"""Killer Sudoku's techniques are those of its units and cages."""

from betsukai.genres.killer import Killer
from betsukai.solvers.network import latin

SOLVER = latin.solver(Killer)
