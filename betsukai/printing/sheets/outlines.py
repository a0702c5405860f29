"""Type as the outlines of its glyphs, so that a drawing needs no font."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

from betsukai.drawing.figure import Labels
from betsukai.printing.book.typeface import SHARE_BEFORE, Typeface

Box = tuple[float, float, float, float]  # left, top, right and bottom


def path_of(labels: Labels, typeface: Typeface) -> str:
    """As an SVG element."""
    parts = []
    for glyphs, name, placing in _placed(labels, typeface):
        pen = SVGPathPen(glyphs, lambda length: f"{round(length, 2):g}")
        glyphs[name].draw(TransformPen(pen, placing))
        parts.append(pen.getCommands())
    return f'<path fill="{labels.colour}" d="{"".join(parts)}"/>'


def boxes_of(labels: Labels, typeface: Typeface) -> Iterator[Box]:
    """Round the ink of each glyph."""
    for glyphs, name, (scale, *_, x, y) in _placed(labels, typeface):
        glyphs[name].draw(pen := BoundsPen(glyphs))
        if pen.bounds:
            left, low, right, high = (scale * length for length in pen.bounds)
            yield x + left, y - high, x + right, y - low


def _placed(labels: Labels, typeface: Typeface) -> Iterator[tuple[Any, str, tuple[float, ...]]]:
    """Each glyph's font, its name, and the matrix that puts it where the PDF has it."""
    for x, y, text in labels.texts:
        x -= SHARE_BEFORE[labels.align] * typeface.width(text, labels.size, labels.face)
        for font, run in typeface.runs(text, labels.face):
            glyphs, names, em = _opened(font.fontName)
            scale = labels.size / em
            for name in (names[ord(char)] for char in run):
                yield glyphs, name, (scale, 0, 0, -scale, x, y)
                x += scale * glyphs[name].width


@cache
def _opened(path: str) -> tuple[Any, dict[int, str], int]:
    font = TTFont(path, fontNumber=0)
    return font.getGlyphSet(), font.getBestCmap(), font["head"].unitsPerEm
