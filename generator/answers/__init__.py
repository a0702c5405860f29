"""Random answers that several genres start from."""
