"""Counting the unique nonograms of a size."""
