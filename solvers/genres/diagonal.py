"""Diagonal Sudoku's techniques are those of its units."""

from betsukai.genres.diagonal import Diagonal
from betsukai.solvers.network import latin

SOLVER = latin.solver(Diagonal, short_probe=2, patterns="grade")
