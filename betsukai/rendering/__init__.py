"""A puzzle as SVG, as PNG, in a terminal or in a notebook."""
