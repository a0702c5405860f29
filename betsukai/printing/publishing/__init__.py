"""From a book file to its puzzles, its interior and its cover."""
