"""Diagonal Sudoku's techniques are those of its units."""

from betsukai.genres.diagonal import Diagonal
from betsukai.solvers.network import latin

SOLVER = latin.solver(Diagonal, patterns="grade")
