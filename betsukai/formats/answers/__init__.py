"""Reading answers and part-solved grids."""
