"""A board for searching Sudokus with sums. It has no tiers and tells no reasons, so it is quick."""
