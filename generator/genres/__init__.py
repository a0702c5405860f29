"""How each genre is made. A module gives that as `GENERATOR`."""
