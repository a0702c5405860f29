"""Deciding whether a puzzle has no solution, one, or several."""
