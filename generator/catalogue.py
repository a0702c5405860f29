"""The genres, as a user chooses among them."""

from dataclasses import dataclass

from betsukai.generator.genre_generator import generator_of
from betsukai.genres import GENRES, by_family, declared


@dataclass(frozen=True)
class GenreInfo:
    """Sizes are a board's side. `levels` are those that a set has by default at the usual size."""

    genre: str
    name: str
    rules: str
    usual_size: int
    smallest_made: int
    largest_made: int
    largest_checked: int
    levels: tuple[str, ...]
    family: str


def list_genres() -> list[GenreInfo]:
    """Every genre, with its rules in a line, its sizes and its levels."""
    return [_info(genre) for genre in GENRES]


def _info(name: str) -> GenreInfo:
    genre, generator = declared(name), generator_of(name)
    size, levels = generator.default_size, generator.usual_levels(generator.default_size**2)
    (family,) = (family for family, genres in by_family().items() if name in genres)
    sizes = size, *generator.sides, genre.puzzle.max_side
    return GenreInfo(name, genre.name, genre.rules.aim, *sizes, levels, family)
