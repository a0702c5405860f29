"""SimpleSolver for Sudoku."""

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.sudoku import rules as rules
