"""Making a drawing smaller, by taking up the room that its rectangles left."""

from itertools import pairwise

import numpy as np

from betsukai.generator.reduction.drawing import Drawing, Point


def compacted(drawing: Drawing) -> Drawing:
    """Push everything to each side in turn, for as long as that helps. It never adds to a side."""
    size = None
    while drawing.size() != size:
        size = drawing.size()
        for _ in range(4):
            drawing = _pushed_left(drawing).turned()
    return drawing


def _pushed_left(drawing: Drawing) -> Drawing:
    """Each upright stretch moves as one, and each row keeps its order."""
    bottoms = {point: point[1] for point in drawing.corners()}
    for path in drawing.paths.values():
        for top, bottom in map(sorted, pairwise(path)):
            if top[0] == bottom[0]:
                bottoms[top] = max(bottoms[top], bottom[1])
    stretches: list[list[Point]] = []
    reach = (-1, 0)
    for x, y in sorted(bottoms):
        if (x, y) > reach:
            stretches.append([])
        stretches[-1].append((x, y))
        reach = max(reach, (x, bottoms[x, y]))
    first_free = np.zeros(drawing.size()[1], np.int64)  # by row
    new_x: dict[Point, int] = {}
    for stretch in stretches:
        rows = first_free[stretch[0][1] : stretch[-1][1] + 1]
        new_x.update(dict.fromkeys(stretch, x := int(rows.max())))
        rows[:] = x + 1
    return drawing.moved(lambda x, y: (new_x[x, y], y))
