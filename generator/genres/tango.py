"""Tangos: a full grid with all its signs, then as few clues as the level allows."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from betsukai.generator.answers.searching import random_answer
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.symmetry import SYMMETRIES, cell_images
from betsukai.generator.taste import Trait, clues_a_cell
from betsukai.generator.thinning import thinned
from betsukai.genres.tango import Tango
from betsukai.model.clues.signs import Signs
from betsukai.model.places import Place, cell_place, ends_of
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.runtime.jit.kernel import Ints

_SIGNS_KEPT = 0.45  # the share that takes its chance with the givens; the rest goes first


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Tango([BLANK * order.width] * order.width)
    if (solution := random_answer(blank, (1, 1), random, budget)) is None:
        return None
    full = blank.with_tokens(blank.spots_for(solution))
    last = [at for at in full.sites.places if at.kind == "cell" or random.random() < _SIGNS_KEPT]
    return thinned(
        Proposal(full, solution),
        order,
        stream,
        budget,
        last,
        orbits=_orbits(order.symmetry, order.width),
    )


@lru_cache(maxsize=8)
def _orbits(symmetry: str, side: int) -> Ints:
    """The signs keep the symmetry too."""
    sites, images = Tango([BLANK * side] * side).sites, cell_images(symmetry, side, side)

    def images_of(place: Place) -> Iterable[Place]:
        if place.kind == "cell":
            return map(cell_place, images[place[1:]])
        return map(Signs.place, zip(*(images[end] for end in ends_of(place)), strict=True))

    orbits = {tuple(sorted(map(sites.index.__getitem__, images_of(at)))) for at in sites.places}
    return np.array(sorted(orbits), np.int64)


def _signs_a_cell(puzzle: Tango) -> float:
    return len(puzzle.signs) / puzzle.width**2


GENERATOR = GenreGenerator(
    draft,
    default_size=6,
    fewest_cells=(1, 16, 36, 64),
    sides=(4, 16),
    is_square=True,
    size_problem=lambda width, height: "its side must be even" if width % 2 else None,
    symmetries=SYMMETRIES,
    taste=(
        Trait("givens for each cell", clues_a_cell, 0.11, 0.34),
        Trait("signs for each cell", _signs_a_cell, 0.1, 0.28),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
