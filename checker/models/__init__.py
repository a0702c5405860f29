"""One CP-SAT model a genre. Nothing here may import the fast solvers."""
