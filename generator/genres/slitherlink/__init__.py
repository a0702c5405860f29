"""Making Slitherlinks."""

from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.genres.slitherlink.drafting import draft
from betsukai.generator.symmetry import SYMMETRIES

GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 4, 8, 16),
    symmetries=SYMMETRIES,
    image_side=20,
    takes_pattern=True,
)
