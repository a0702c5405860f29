"""Pages of shapes as a PDF."""

from collections.abc import Iterable, Mapping
from functools import cache
from io import BytesIO
from typing import Any, Final, NamedTuple

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFInfo, PDFString
from reportlab.pdfgen.canvas import Canvas

from betsukai.drawing.figure import (
    Dots,
    Group,
    Labels,
    Lines,
    Point,
    Polygons,
    Shape,
    Tiles,
    channels,
)
from betsukai.printing.book.typeface import SHARE_BEFORE, Typeface
from betsukai.rendering.design import Paper

_CAPS = {"butt": 0, "round": 1, "square": 2}
_FILL: Final = 0
_FILL_AND_STROKE: Final = 2


class Page(NamedTuple):
    shapes: list[Shape]
    bookmark: str | None = None


class _Info(PDFInfo):
    """Only the entries given. reportlab's own always has a date, a producer and an author."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        super().__init__()
        self._entries = entries

    def format(self, document: Any) -> bytes:
        entries = {key: PDFString(text) for key, text in self._entries.items() if text}
        return PDFDictionary(entries).format(document)


def new_canvas(file: BytesIO, size: Point, typeface: Typeface, about: Mapping[str, str]) -> Canvas:
    # Without an initial font, an unembedded Helvetica stays in the file.
    font: Any = typeface.regular.fontName  # its stub says a number
    canvas = Canvas(file, size, invariant=True, initialFontName=font)
    canvas._doc.info = _Info(about)  # type: ignore[attr-defined]
    return canvas


def pdf_of(
    pages: Iterable[Page], paper: Paper, typeface: Typeface, about: Mapping[str, str] | None
) -> bytes:
    """With no `about`, the file has neither metadata nor bookmarks."""
    file = BytesIO()
    canvas = new_canvas(file, (paper.width, paper.height), typeface, about or {})
    for number, page in enumerate(pages, 1):
        if about and page.bookmark:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(page.bookmark, str(number))
        paint(canvas, typeface, page.shapes, paper.left(number), paper.height - paper.outer)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def paint(
    canvas: Canvas, typeface: Typeface, shapes: Iterable[Shape], left: float, top: float
) -> None:
    # Paths are spelt here, as reportlab takes most of a book's time to format their numbers.
    def at(x: float, y: float) -> str:
        return f"{left + x:.2f} {top - y:.2f}"

    def stroke(path: str, weight: float, colour: str, cap: str) -> None:
        canvas.addLiteral(f"{_ink(colour).upper()} {weight:.2f} w {_CAPS[cap]} J {path} S")

    for shape in shapes:
        match shape:
            case Group(x, y, inner):
                paint(canvas, typeface, inner, left + x, top - y)
            case Lines(segments, weight, colour, cap) if segments:
                path = "\n".join(f"{at(a, b)} m {at(c, d)} l" for a, b, c, d in segments)
                stroke(path, weight, colour, cap)
            case Dots(centres, diameter, colour) if centres:
                path = "\n".join(f"{at(x, y)} m {at(x + 0.02, y)} l" for x, y in centres)
                stroke(path, diameter, colour, "round")
            case Tiles(boxes, colour) if boxes:
                path = "\n".join(f"{at(x, y)} {w:.2f} {-h:.2f} re" for x, y, w, h in boxes)
                canvas.addLiteral(f"{_ink(colour)} {path} f")
            case Polygons(polygons, colour):
                for first, *rest in polygons:
                    sides = " ".join(f"{at(*corner)} l" for corner in rest)
                    canvas.addLiteral(f"{_ink(colour)} {at(*first)} m {sides} f")
            case Labels(texts, _, _, colour, _) if any(text for *_, text in texts):
                canvas.addLiteral(_ink(colour))
                _write(canvas, typeface, shape, left, top)


def _write(canvas: Canvas, typeface: Typeface, labels: Labels, left: float, top: float) -> None:
    writer, current = canvas.beginText(), None
    for x, y, text in labels.texts:
        x -= SHARE_BEFORE[labels.align] * typeface.width(text, labels.size, labels.face)
        writer.setTextOrigin(round(left + x, 2), round(top - y, 2))
        for font, run in typeface.runs(text, labels.face):
            if font is not current:
                writer.setFont(font.fontName, labels.size)
                current = font
            if typeface.needs_thickening(font, labels.face):
                weight = typeface.thickening * labels.size
                canvas.addLiteral(f"{_ink(labels.colour).upper()} {weight:.2f} w 1 j")
                writer.setTextRenderMode(_FILL_AND_STROKE)
            writer.textOut(run)
            writer.setTextRenderMode(_FILL)
    canvas.drawText(writer)


@cache
def _ink(colour: str) -> str:
    """The operator that fills with a colour. A grey is not RGB, so it prints in black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in channels(colour))
    return f"{red} g" if red == green == blue else f"{red} {green} {blue} rg"
