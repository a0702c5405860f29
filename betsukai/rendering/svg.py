"""A figure as SVG."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from html import escape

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
from betsukai.formats.writers.text import one_line
from betsukai.rendering.fonts import FAMILY, is_bold


def svg_of(figure: Figure, title: str, credit: str = "", size: int | None = None) -> bytes:
    """`size` is its longer side in pixels, in place of its size in print."""
    scale, unit = (size / max(figure.width, figure.height), "") if size else (1, "pt")
    shown = f'width="{_n(scale * figure.width)}{unit}" height="{_n(scale * figure.height)}{unit}"'
    paper = f'<rect width="{_n(figure.width)}" height="{_n(figure.height)}" fill="{PAPER}"/>'
    family = f"font-family=\"'{FAMILY}', Helvetica, Arial, sans-serif\""
    elements = [paper, *elements_of(figure.shapes)]
    return svg_round(figure, f"{shown} {family}", title, credit, elements)


def svg_round(
    figure: Figure, attributes: str, title: str, credit: str, elements: Iterable[str]
) -> bytes:
    box = f"0 0 {_n(figure.width)} {_n(figure.height)}"
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {attributes} viewBox="{box}">',
        f"<title>{escape(one_line(title))}</title>",
        *([f"<desc>{escape(one_line(credit))}</desc>"] if credit else []),
        *elements,
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def elements_of(
    shapes: Iterable[Shape], outlined: Callable[[Labels], str] | None = None
) -> Iterator[str]:
    """Type stays text, unless it is `outlined`."""
    for shape in shapes:
        match shape:
            case Group(x, y, inner):
                yield f'<g transform="translate({_n(x)} {_n(y)})">'
                yield from elements_of(inner, outlined)
                yield "</g>"
            case Labels(texts) if texts and outlined:
                yield outlined(shape)
            case Lines(segments, weight, colour, cap) if segments:
                path = "".join(f"M{_n(a)} {_n(b)}L{_n(c)} {_n(d)}" for a, b, c, d in segments)
                yield _stroke(path, weight, colour, cap)
            case Dots(centres, diameter, colour) if centres:
                path = "".join(f"M{_n(x)} {_n(y)}h.01" for x, y in centres)
                yield _stroke(path, diameter, colour, "round")
            case Tiles(boxes, colour) if boxes:
                path = "".join(
                    f"M{_n(x)} {_n(y)}H{_n(x + width)}V{_n(y + height)}H{_n(x)}z"
                    for x, y, width, height in boxes
                )
                yield f'<path fill="{colour}" d="{path}"/>'
            case Polygons(polygons, colour) if polygons:
                outlines = ("L".join(f"{_n(x)} {_n(y)}" for x, y in each) for each in polygons)
                yield f'<path fill="{colour}" d="M{"zM".join(outlines)}z"/>'
            case Labels(texts, size, face, colour, align) if texts:
                bold = ' font-weight="600"' if is_bold(face) else ""
                yield f'<g font-size="{_n(size)}"{bold} fill="{colour}" text-anchor="{align}">'
                for x, y, text in texts:
                    yield f'<text x="{_n(x)}" y="{_n(y)}">{escape(text)}</text>'
                yield "</g>"


def _stroke(path: str, weight: float, colour: str, cap: str) -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{_n(weight)}" stroke-linecap="{cap}"'
    return f'<path {style} d="{path}"/>'


@lru_cache(maxsize=4096)  # a grid has few lengths, many times over; -0.0 shares 0.0's entry
def _n(length: float) -> str:
    return f"{length + 0.0:.2f}".rstrip("0").rstrip(".")
