"""Drawing puzzles and answers."""
