"""Puzzles as frozen values: places, answer layers, clues, plain rules, ids and grades."""
