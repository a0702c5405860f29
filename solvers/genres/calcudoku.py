"""Calcudoku's techniques are those of its units and cages."""

from betsukai.genres.calcudoku import Calcudoku
from betsukai.solvers.network import latin

SOLVER = latin.solver(Calcudoku)
