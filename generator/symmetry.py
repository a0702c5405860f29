"""Symmetric patterns of clues, cages and regions."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from betsukai.model.places import Cell
from betsukai.runtime.jit.kernel import Ints

Images = dict[Cell, list[Cell]]  # by cell, where each map of a symmetry takes it

NONE, HALF_TURN, QUARTER_TURN, MIRROR = "none", "half-turn", "quarter-turn", "mirror"
SYMMETRIES = (HALF_TURN, QUARTER_TURN, MIRROR, NONE)


@lru_cache(maxsize=8)
def images_of(symmetry: str, width: int, height: int) -> Ints:
    """A row for each cell, and a column for each map of the symmetry. The first moves nothing."""
    cells = np.arange(width * height, dtype=np.int64).reshape(height, width)
    images = {
        NONE: [cells],
        MIRROR: [cells, cells[:, ::-1]],
        HALF_TURN: [cells, np.rot90(cells, 2)],
        QUARTER_TURN: [np.rot90(cells, turns) for turns in range(4)],
    }[symmetry]
    return np.stack([image.ravel() for image in images], axis=1)


def framed_images_of(symmetry: str, width: int, height: int) -> Ints:
    """The same, for a board that has a frame one cell wide."""
    return images_of(symmetry, width + 2, height + 2)


@lru_cache(maxsize=8)
def orbits_of(symmetry: str, width: int, height: int) -> Ints:
    """A row for each set of cells that the symmetry maps to each other. A row may repeat a cell."""
    orbits = np.sort(images_of(symmetry, width, height), axis=1)
    return np.ascontiguousarray(np.unique(orbits, axis=0))


@lru_cache(maxsize=8)
def cell_images(symmetry: str, width: int, height: int) -> Images:
    rows = images_of(symmetry, width, height).tolist()
    return {divmod(row[0], width): [divmod(at, width) for at in row] for row in rows}


def unmatched(cells: Collection[Cell], images: Images) -> list[Cell]:
    """Those that lack an image."""
    return [cell for cell in cells if not all(map(cells.__contains__, images[cell]))]
