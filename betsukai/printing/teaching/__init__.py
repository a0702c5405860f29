"""The pages of a book that teach: tips from real positions, and tables of sums."""
