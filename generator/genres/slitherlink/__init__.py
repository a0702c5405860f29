"""Making Slitherlinks."""

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.slitherlink.drafting import draft
from betsukai.generator.symmetry import SYMMETRIES
from betsukai.generator.taste import Trait, clues_a_cell, share_of
from betsukai.model.grades import EASY, EXTREME, HARD

GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 9, 16, 16),
    symmetries=SYMMETRIES,
    image_side=20,
    takes_pattern=True,
    taste=(
        Trait("clues for each cell", clues_a_cell, most=0.46, levels=range(HARD, EXTREME)),
        Trait("clues for each cell", clues_a_cell, most=0.66, levels=[EASY]),
        Trait("clues that are 0", share_of("0"), most=0.24),
        Trait("clues that are 3", share_of("3"), 0.12, 0.48),
    ),
)
