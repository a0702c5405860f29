"""A solve as an illustrated document."""
