"""The daily site: its file, its puzzles, and the files that a web host serves."""
