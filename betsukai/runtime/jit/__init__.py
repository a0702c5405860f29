"""All that touches Numba's internals."""
