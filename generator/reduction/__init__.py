"""Yato's reduction from Hamiltonian cycles to Slitherlink."""
