"""A figure as PNG. Pillow doesn't smooth shapes, so they are painted large and then reduced."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from betsukai.drawing.figure import (
    PAPER,
    Dots,
    Figure,
    Group,
    Labels,
    Lines,
    Polygons,
    Shape,
    Tiles,
)
from betsukai.errors import InputError
from betsukai.formats.writers.text import one_line
from betsukai.rendering.design import USUAL_DPI
from betsukai.rendering.fonts import font_file

# These bound the memory for the largest puzzles, in pixels.
_LONGEST_SIDE, _LONGEST_IF_ASKED = 6000, 12000
_LONGEST_TO_SMOOTH = 3000
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


def png_of(figure: Figure, title: str, credit: str = "", dpi: int | None = None) -> bytes:
    longest = max(figure.width, figure.height)
    scale = dpi / 72 if dpi else min(USUAL_DPI / 72, _LONGEST_SIDE / longest)
    if longest * scale > _LONGEST_IF_ASKED:
        most = int(72 * _LONGEST_IF_ASKED / longest)
        raise InputError(f"at {dpi} dots to an inch a picture is too large; its limit is {most}")
    smoothing = 2 if longest * scale <= _LONGEST_TO_SMOOTH else 1
    width, height = (smoothing * round(side * scale) for side in figure[:2])
    image = Image.new("RGB", (width, height), PAPER)
    _paint(ImageDraw.Draw(image), figure.shapes, scale * smoothing, 0, 0)
    notes, file = PngInfo(), BytesIO()
    notes.add_itxt("Title", one_line(title))
    if credit:
        notes.add_itxt("Copyright", one_line(credit))
    image.reduce(smoothing).save(file, "PNG", pnginfo=notes, dpi=(72 * scale, 72 * scale))
    return file.getvalue()


def _paint(
    pen: ImageDraw.ImageDraw, shapes: Iterable[Shape], scale: float, left: float, top: float
) -> None:
    def at(x: float, y: float) -> tuple[int, int]:
        return round((left + x) * scale), round((top + y) * scale)

    for shape in shapes:
        match shape:
            case Group(x, y, inner):
                _paint(pen, inner, scale, left + x, top + y)
            case Lines(segments, weight, colour, cap):
                width = round(weight * scale / 2) * 2 + 1  # odd, to be centred on a pixel
                for a, b, c, d in segments:
                    pen.line([at(a, b), at(c, d)], colour, width)
                    for x, y in (at(a, b), at(c, d)) if cap != "butt" else ():
                        box = (x - width // 2, y - width // 2, x + width // 2, y + width // 2)
                        (pen.ellipse if cap == "round" else pen.rectangle)(box, colour)
            case Dots(centres, diameter, colour):
                for centre in centres:
                    pen.circle(at(*centre), round(diameter * scale / 2), colour)
            case Tiles(boxes, colour):
                for x, y, across, down in boxes:
                    pen.rectangle([at(x, y), at(x + across, y + down)], colour)
            case Polygons(polygons, colour):
                for corners in polygons:
                    pen.polygon([at(*corner) for corner in corners], colour)
            case Labels(texts, size, face, colour, align) if texts:
                font = ImageFont.truetype(font_file(face), size * scale)
                for x, y, text in texts:
                    pen.text(at(x, y), text, colour, font, _ANCHORS[align])
