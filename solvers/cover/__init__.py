"""Exact cover by Dancing Links."""
