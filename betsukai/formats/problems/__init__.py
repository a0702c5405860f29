"""Files that hold no puzzle: exact cover problems, shapes and graphs."""
