"""SimpleSolver for nonograms."""

from betsukai.solvers.engine.genre_solver import GenreSolver
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.genres.nonogram import board

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.genres.nonogram import rules as rules
from betsukai.solvers.genres.nonogram.portable import portable
from betsukai.solvers.genres.nonogram.words import LINE_LOGIC, TECHNIQUES, PictureNarrator

SOLVER = GenreSolver(
    board.new_board,
    PictureNarrator,
    Scoring(TECHNIQUES, probe_weight=32, scans=True),
    portable,
    LINE_LOGIC.name,
)
