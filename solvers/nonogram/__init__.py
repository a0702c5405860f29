"""SimpleSolver for nonograms."""

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.nonogram import rules as rules
