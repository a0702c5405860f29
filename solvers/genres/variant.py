"""A variant Sudoku's techniques are those of its units and its rules."""

from betsukai.genres.variant.puzzle import Variant
from betsukai.solvers.engine.techniques import Joins
from betsukai.solvers.network import latin
from betsukai.solvers.network.leftovers import LEFTOVERS, leftovers

SOLVER = latin.solver(Variant, leftovers, (LEFTOVERS,), easy_tier=1, joins=Joins(hard=3))
