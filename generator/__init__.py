"""Making puzzles: draw an answer, derive its clues, thin or repair, prove."""
