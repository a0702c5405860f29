"""Writing nonograms as webpbn's XML."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from betsukai.formats.writers.text import credits_of
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.rows import BLANK, FILLED, Grid


def to_xml(puzzles: Iterable[tuple[Nonogram, Grid | None]]) -> Iterator[str]:
    """The lines of one document, from puzzles and their solutions."""
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield "<puzzleset>"
    for puzzle, solution in puzzles:
        yield tostring(_element(puzzle, solution), encoding="unicode")
    yield "</puzzleset>"


def _element(puzzle: Nonogram, solution: Grid | None) -> Element:
    colours = [(letter, letter, rgb) for letter, rgb in puzzle.palette] or [
        ("black", "X", "#000000")
    ]
    root = Element("puzzle", type="grid", defaultcolor=colours[0][0])
    root.text = "\n"
    for tag, text in credits_of(puzzle, licence="copyright").items():
        _line(root, tag, text)
    for name, mark, rgb in [("white", BLANK, "#ffffff"), *colours]:
        _line(root, "color", rgb[1:], name=name, char=mark)
    for kind, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        half = _line(root, "clues", "\n", type=kind)
        for clue in clues:
            line = _line(half, "line", "")
            for length, colour in clue:
                count = SubElement(line, "count", {"color": colour} if puzzle.palette else {})
                count.text = str(length)
    if solution:
        image = "".join(f"|{row.replace(FILLED, 'X')}|\n" for row in solution)
        SubElement(_line(root, "solution", "", type="goal"), "image").text = f"\n{image}"
    return root


def _line(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    element.text, element.tail = text, "\n"
    return element
