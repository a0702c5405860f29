"""The kinds of clue, each with its fields, typed text, turns and plain rule."""
