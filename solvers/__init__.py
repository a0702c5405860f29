"""SimpleSolver, probing, search, grading, and the brute-force reference."""
