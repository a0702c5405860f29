"""Skyscrapers' techniques are those of its units and skylines."""

from betsukai.genres.skyscrapers import Skyscrapers
from betsukai.solvers.network import latin

SOLVER = latin.solver(Skyscrapers)
