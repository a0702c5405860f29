"""Skyscrapers for CP-SAT: a Latin square, to which its skylines add their own."""

from betsukai.checker.models.latin import latin_square

build = latin_square
