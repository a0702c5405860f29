"""Jigsaw Sudoku's techniques: those of its units, and the law of leftovers."""

from betsukai.genres.jigsaw import Jigsaw
from betsukai.solvers.network import latin
from betsukai.solvers.network.leftovers import LEFTOVERS, leftovers

SOLVER = latin.solver(Jigsaw, leftovers, (LEFTOVERS,), patterns="grade")
