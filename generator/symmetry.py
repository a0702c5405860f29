"""Symmetric patterns of clues."""

from functools import lru_cache

import numpy as np

from betsukai.runtime.jit.kernel import Ints

SYMMETRIES = ("half-turn", "quarter-turn", "mirror", "none")


@lru_cache(maxsize=8)
def orbits_of(symmetry: str, width: int, height: int) -> Ints:
    """A row for each set of cells that the symmetry maps to each other. A row may repeat a cell."""
    cells = np.arange(width * height, dtype=np.int64).reshape(height, width)
    images = {
        "none": [cells],
        "mirror": [cells, cells[:, ::-1]],
        "half-turn": [cells, np.rot90(cells, 2)],
        "quarter-turn": [np.rot90(cells, turns) for turns in range(4)],
    }[symmetry]
    orbits = np.sort(np.stack([image.ravel() for image in images], axis=1), axis=1)
    return np.ascontiguousarray(np.unique(orbits, axis=0))
