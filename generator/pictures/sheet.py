"""A contact sheet: many pictures side by side, to choose among or to judge."""

from collections.abc import Sequence
from math import ceil, sqrt

from betsukai.drawing.figure import INK, QUIET, THINNEST, TINT, Figure, Group, Lines, Shape, label
from betsukai.drawing.strokes import tiles
from betsukai.generator.pictures.picture import Picture
from betsukai.model.rows import BLANK, FILLED

_SIDE, _GAP = 72.0, 15.0  # in points
_TYPE, _LEADING = 7.0, 10.5
_FEWEST_ACROSS = 6  # to leave room for a credit


def contact_sheet(pictures: Sequence[Picture], credits: list[str], *, with_titles: bool) -> Figure:
    first = pictures[0]
    # Whole pixels, or a PNG would show seams between the rows.
    cell = 0.75 * ceil(_SIDE / 0.75 / max(first.width, first.height))
    width, height = first.width * cell, first.height * cell
    across = max(_FEWEST_ACROSS, ceil(sqrt(1.5 * len(pictures))))
    pitch, drop = max(width, _SIDE) + _GAP, height + _GAP + with_titles * _LEADING
    corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0)]
    frame = Lines([(*corners[at], *corners[at + 1]) for at in range(4)], THINNEST, TINT)
    shapes: list[Shape] = []
    for position, picture in enumerate(pictures):
        inks = picture.palette or ((FILLED, INK),)
        marks = BLANK + "".join(dict(inks))
        rows = tuple("".join(marks[value] for value in row) for row in picture.values())
        panel: list[Shape] = [frame, *(tiles(rows, mark, cell, ink) for mark, ink in inks)]
        if with_titles:
            panel.append(label(width / 2, height + _LEADING, picture.title, _TYPE, align="middle"))
        row, column = divmod(position, across)
        shapes.append(Group(column * pitch, row * drop, panel))
    bottom = ceil(len(pictures) / across) * drop
    shapes += [
        label(0, bottom + line * _LEADING, credit, _TYPE, colour=QUIET)
        for line, credit in enumerate(credits)
    ]
    return Figure(across * pitch - _GAP, bottom + (len(credits) - 1) * _LEADING, shapes)
