"""The vocabulary of all genres: places, answer layers, clue kinds and symmetries."""
