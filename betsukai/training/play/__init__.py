"""A puzzle that is played by moves."""
