"""Choosing puzzles, and writing them to files in any format."""
