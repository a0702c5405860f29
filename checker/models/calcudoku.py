"""Calcudoku for CP-SAT: a Latin square, to which its cages add their own."""

from betsukai.checker.models.latin import latin_square

build = latin_square
