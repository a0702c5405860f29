"""Puzzles as frozen values: their types, rules and ids."""
