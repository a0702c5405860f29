"""Diagonal Sudoku's techniques are those of its units."""

from betsukai.solvers.network import latin

SOLVING = latin.solving(lambda puzzle, layout: (), (), short_probe=2, patterns="grade")
