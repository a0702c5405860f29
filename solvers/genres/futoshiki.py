"""Futoshiki's techniques are those of its units and signs."""

from betsukai.genres.futoshiki import Futoshiki
from betsukai.solvers.network import latin

SOLVER = latin.solver(Futoshiki)
