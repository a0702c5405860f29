"""SimpleSolver for Slitherlink."""

from betsukai.solvers.engine.score import Scoring, sparsity
from betsukai.solvers.engine.solving import Solving
from betsukai.solvers.genres.slitherlink import board

# Importing the rules is what registers them, and no board is of use without them.
from betsukai.solvers.genres.slitherlink import rules as rules
from betsukai.solvers.genres.slitherlink.portable import portable
from betsukai.solvers.genres.slitherlink.words import TECHNIQUES, LoopNarrator

SOLVING = Solving(
    board.new_board,
    LoopNarrator,
    Scoring(TECHNIQUES, probe_weight=512, scans=False, strain=lambda puzzle: sparsity(puzzle) ** 2),
    portable,
    board.read_solution,
    board.read_progress,
    board.options_of,
)
