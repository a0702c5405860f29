"""The workbench: one page on which to make, check and set puzzles with no terminal."""
