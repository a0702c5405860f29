"""Reading and writing puzzles, records and sets."""
