"""Futoshiki's techniques are those of its units and signs."""

from betsukai.genres.futoshiki import Futoshiki
from betsukai.solvers.network import latin

SOLVING = latin.solving(Futoshiki, short_probe=3)
