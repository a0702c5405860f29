"""SimpleSolver for Slitherlink."""

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.slitherlink import rules as rules
