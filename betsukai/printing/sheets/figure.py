"""A puzzle and its answer as figures of an exact width, for a layout program."""

import logging
from collections.abc import Callable
from functools import partial
from math import ceil

from betsukai.drawing.figure import INK, SMALLEST_TEXT, Figure, Group, Shape, label
from betsukai.drawing.strokes import MM
from betsukai.formats.writers.text import one_line
from betsukai.model.record import Record
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.pdf import Page, pdf_of
from betsukai.printing.book.scale import ORDINARY, labels_in
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.sheets.ink import in_black, reach_of
from betsukai.printing.sheets.outlines import path_of
from betsukai.rendering.design import Design, Edition, Paper
from betsukai.rendering.figures import answer_figure, extent_of, puzzle_figure
from betsukai.rendering.svg import elements_of, svg_round
from betsukai.words.wording import (
    credit_of,
    heading_of,
    name_of,
    setting_of,
    standing_of,
    title_of,
)

ANSWER = "-answer"
_LEAST_CLUE = 5.0  # in points; a newspaper's smallest type is about this
_CAPTION = 9.0
_FITTINGS = 12

_log = logging.getLogger("betsukai")


class Press:
    """Making one checks the font and the title. Each of its warnings is given once."""

    def __init__(self, design: Design) -> None:
        self._language, self._width = design.words, design.figure_width
        frame = Frame(design, Edition())
        self._typeface, self._title = frame.typeface, frame.title
        self._has_captions, self._warned = design.caption or bool(frame.title), set[object]()

    def files_of(self, record: Record, name: str = "") -> dict[str, bytes]:
        """By what each adds to its file's name. In a caption, `name` stands for the genre's."""
        puzzle, language = record.puzzle, self._language
        name = name or self._title or name_of(puzzle.genre, language)
        setting = setting_of(puzzle, language)
        heading = f"{name}{' ' * (setting[:1] not in ',')}{setting}"
        drawn = self._fitted(partial(puzzle_figure, puzzle), extent_of(puzzle)[0])
        self._check(record, drawn, setting)
        figures = {"": self._captioned(drawn, heading, standing_of(record, language))}
        if solution := record.solution:
            drawn = self._fitted(lambda cell: answer_figure(puzzle, cell, solution), puzzle.width)
            title = title_of(puzzle, language)
            figures[ANSWER] = self._captioned(drawn, title or name, language.say("Answer"))
        about = heading_of(puzzle, language), credit_of(puzzle, language)
        return {
            part + suffix: encode(figure, self._typeface, *about)
            for part, figure in figures.items()
            for suffix, encode in ((".pdf", _pdf_of), (".svg", _svg_of))
        }

    def _fitted(self, drawing: Callable[[float], Figure], cells: float) -> Figure:
        """Weights and small type don't shrink with the cell, so the cell is found by trial."""
        cell = self._width / cells
        for _ in range(_FITTINGS):
            figure = drawing(cell)
            shapes = list(in_black(figure.shapes))
            left, top, right, bottom = reach_of(shapes, self._typeface) or (0, 0, *figure[:2])
            if abs(right - left - self._width) < 1e-3:
                break
            cell *= self._width / (right - left)
        return Figure(self._width, bottom - top, [Group(-left, -top, shapes)])

    def _captioned(self, figure: Figure, heading: str, aside: str) -> Figure:
        """Above the grid, and as deep whatever its words, so that one figure takes the place of
        the last in a page's frame."""
        if not self._has_captions:
            return figure
        typeface, width = self._typeface, self._width
        typeface.check(heading, f"the title {heading!r:.40} of a puzzle")
        needed = typeface.width(heading, 1, "own-bold") + typeface.width(aside, 1) + 1
        size = min(_CAPTION, max(width / needed, SMALLEST_TEXT))
        text, shapes = Column(typeface, width), list[Shape]()
        text.write(heading, size, "own-bold", leading=1.2)
        if size * needed <= width + 1e-6:
            shapes.append(label(width, size, aside, size, "regular", INK, "end"))
        else:
            text.write(aside, size, leading=1.2)
        # To the top of the tallest letters, or of an accent on one.
        lift = size * min(0.2, 1 - typeface.reach(heading + aside, "own-bold")[0])
        depth = max(text.height - lift, _CAPTION) + 3
        shapes = [Group(0, -lift, [*text.shapes, *shapes]), Group(0, depth, figure.shapes)]
        return Figure(width, depth + figure.height, shapes)

    def _check(self, record: Record, figure: Figure, setting: str) -> None:
        puzzle = record.puzzle
        size = min((labels.size for labels in labels_in(figure.shapes)), default=_LEAST_CLUE)
        if size < _LEAST_CLUE:
            cell = ORDINARY.least_cell(puzzle) * _LEAST_CLUE / SMALLEST_TEXT
            self._warn(
                heading_of(puzzle),
                f"at this width a {heading_of(puzzle)} has clues of {size:.1f} pt, which a press "
                f"may lose; it needs --width {ceil(cell * extent_of(puzzle)[0] / MM + 1)}mm",
            )
        if setting and not self._has_captions:
            self._warn(
                setting,
                f"a figure doesn't show that it is a {heading_of(puzzle)}; tell your readers, or "
                "give --caption",
            )
        if puzzle.licence:
            self._warn(
                puzzle.licence,
                f"print this credit with its figures: {one_line(credit_of(puzzle)):.300}",
            )

    def _warn(self, subject: object, text: str) -> None:
        if subject not in self._warned:
            self._warned.add(subject)
            _log.warning(f"warning: {text}")


def _pdf_of(figure: Figure, typeface: Typeface, title: str, credit: str) -> bytes:
    paper, about = Paper(figure.width, figure.height, 0, 0), {"Title": title, "Subject": credit}
    return pdf_of([Page([*figure.shapes])], paper, typeface, about)


def _svg_of(figure: Figure, typeface: Typeface, title: str, credit: str) -> bytes:
    """In millimetres, as programs differ on how long an SVG's point is."""
    width, height = (f"{side / MM:.3f}".rstrip("0").rstrip(".") for side in figure[:2])
    elements = elements_of(figure.shapes, partial(path_of, typeface=typeface))
    return svg_round(figure, f'width="{width}mm" height="{height}mm"', title, credit, elements)
