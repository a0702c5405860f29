"""Making nonograms."""

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.nonogram.drafting import draft
from betsukai.genres.nonogram.clues import MAX_COLOURS

GENERATOR = GenreGenerator(
    draft,
    default_size=15,
    most_steps=(0, 8),
    probe_rounds=3,
    fewest_cells=(1, 10, 10, 32),
    image_side=30,
    most_colours=MAX_COLOURS,
)
