"""The fewest changes that make a puzzle unique."""
