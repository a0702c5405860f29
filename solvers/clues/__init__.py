"""The `DEDUCTIONS` of each kind of clue that brings its own."""
