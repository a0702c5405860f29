"""Regions in colours, as Queens is played."""

from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle

# Pale enough for dark marks, with the most unlike first.
_TINTS = (
    *("#c3aeea", "#ffc992", "#9cc3ff", "#b3dfa0", "#ff9c8a", "#eef08c", "#dcdcdc"),
    *("#f2b3d6", "#8fdcd4", "#c4b79c", "#7fb5a0", "#e3b25c", "#a9aecb", "#fbe6df"),
)


def tints_of(puzzle: Puzzle) -> list[tuple[int, int, str]]:
    """Each cell's column, row and colour. With more regions than colours, walls must do."""
    regions = [cells for place, cells in puzzle.groups().items() if place.kind == "region"]
    if not declared(puzzle.genre).look.is_tinted(puzzle) or len(regions) > len(_TINTS):
        return []
    return [(x, y, tint) for cells, tint in zip(regions, _TINTS, strict=False) for y, x in cells]
