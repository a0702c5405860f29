"""Pictures to make puzzles from: image files, and the themes of an icon font."""
