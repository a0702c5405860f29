"""For each kind of clue that brings its own rule, `add` puts that in a model."""
