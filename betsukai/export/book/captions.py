"""A puzzle or an answer in its place on the page, with its caption."""

from betsukai.drawing.figure import INK, QUIET, SMALLEST_TEXT, Group, Shape, label
from betsukai.export.book.frame import PIPS_WIDTH, SMALL, pips
from betsukai.export.book.layout import ANSWER_CAPTION, ANSWER_TITLE, Spot
from betsukai.export.book.typeface import Typeface
from betsukai.export.figures import answer_figure, puzzle_figure
from betsukai.export.wording import VERDICTS, heading_of, level_of
from betsukai.formats.writers.text import one_line

_NUMBER, _BASELINE, _SPACE = 16.0, 14.0, 7.0
_LEAST_CAPTION = 64.0


def puzzle_at(spot: Spot, typeface: Typeface) -> Group:
    record, level = spot.record, level_of(spot.record)
    figure = puzzle_figure(record.puzzle, spot.cell)
    number = str(spot.number)
    name = level.title() if record.verdict == "unique" else VERDICTS[record.verdict]
    # The number and level always show. The genre and then the dots do where there is room.
    left = typeface.width(number, _NUMBER, "bold") + _SPACE
    needed = left + typeface.width(name, SMALL)
    overhang = max(0, needed - spot.width) / 2
    right = spot.width + 2 * overhang
    caption: list[Shape] = [label(0, _BASELINE, number, _NUMBER, "bold")]
    heading = heading_of(record.puzzle)
    if (with_heading := needed + typeface.width(heading, SMALL) + _SPACE) <= right:
        caption.append(label(left, _BASELINE, heading, SMALL, colour=QUIET))
        needed = with_heading
    if record.grade and needed + PIPS_WIDTH + _SPACE <= right:
        caption += pips(level, right, _BASELINE - 2.8)
        right -= PIPS_WIDTH + _SPACE - 2
    caption.append(label(right, _BASELINE, name, SMALL, "regular", INK, "end"))
    drawn = Group(spot.width - figure.width, spot.height - figure.height, figure.shapes)
    return Group(spot.x, spot.y, [Group(-overhang, 0, caption), drawn])


def answer_at(spot: Spot, page: int, typeface: Typeface) -> Group:
    """`page` is where its puzzle is."""
    puzzle = spot.record.puzzle
    figure = answer_figure(puzzle, spot.cell, spot.record.solution or ())
    baseline, right = ANSWER_CAPTION - 5, max(figure.width, _LEAST_CAPTION)
    title = typeface.shortened(one_line(puzzle.title or ""), SMALL, spot.width, "own")
    shapes: list[Shape] = [
        label(0, baseline, str(spot.number), 10, "bold"),
        label(right, baseline, f"page {page}", SMALLEST_TEXT + 0.5, "regular", QUIET, "end"),
        Group(0, ANSWER_CAPTION, figure.shapes),
        label(0, spot.height + ANSWER_TITLE - 1.5, title, SMALL, "own"),
    ]
    return Group(spot.x, spot.y, shapes)
