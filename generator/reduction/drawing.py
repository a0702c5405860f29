"""A graph on the grid: each vertex at a point, and the edges as paths that share no other point."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

Point = tuple[int, int]  # x, y
Edge = tuple[int, int]


class Drawing(NamedTuple):
    """Vertices are numbered from 0. A path lists its ends and bends."""

    points: list[Point]
    paths: dict[Edge, list[Point]]

    def corners(self) -> Iterator[Point]:
        yield from self.points
        for path in self.paths.values():
            yield from path

    def size(self) -> tuple[int, int]:
        """In points, for a drawing that touches both axes."""
        xs, ys = zip(*self.corners(), strict=True)
        return max(xs) + 1, max(ys) + 1

    def moved(self, move: Callable[[int, int], Point]) -> "Drawing":
        return Drawing(
            [move(*point) for point in self.points],
            {edge: [move(*point) for point in path] for edge, path in self.paths.items()},
        )

    def turned(self) -> "Drawing":
        """By a quarter turn."""
        _, height = self.size()
        return self.moved(lambda x, y: (height - 1 - y, x))


def points_along(path: list[Point]) -> list[Point]:
    """Every point of a path, once."""
    points = path[:1]
    for (x, y), (to_x, to_y) in pairwise(path):
        dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        length = abs(to_x - x) + abs(to_y - y)
        points += [(x + step * dx, y + step * dy) for step in range(1, length + 1)]
    return points
