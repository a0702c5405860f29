"""A puzzle or an answer in its place on the page, with its caption."""

from betsukai.drawing.figure import INK, Group, Shape, label
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.layout import Spot
from betsukai.words.wording import heading_of, level_of, name_of, setting_of, standing_of, title_of

_SPACE = 7.0


def puzzle_at(spot: Spot, frame: Frame, *, is_named: bool = False) -> Group:
    """On a page of several genres, each `is_named`."""
    record, puzzle = spot.record, spot.record.puzzle
    typeface, language, scale, small = frame.typeface, frame.language, frame.scale, frame.small
    figure = scale.puzzle(puzzle, spot.cell)
    number, size = str(spot.number), max(16, 1.5 * small)
    baseline, standing = scale.caption - 13, standing_of(record, language)
    setting = setting_of(puzzle, language).lstrip(", ")
    named = f"{name_of(puzzle.genre, language)} {setting}".strip()
    least, dots = (
        named if is_named else setting,
        (frame.pips_width + 0.6 * small) * bool(record.grade),
    )
    # The number, a setting and the dots always show, and the rest as far as it fits.
    tries = [(heading_of(puzzle, language), standing), (named, standing), (least, standing)]
    left = typeface.width(number, size, "bold") + _SPACE
    for heading, level in [*tries, (least, "" if record.grade else standing)]:
        needed = left + typeface.width(heading + level, small) + _SPACE * bool(heading) + dots
        if needed <= spot.width:
            break
    overhang = max(0, needed - spot.width) / 2
    right = spot.width + 2 * overhang
    caption: list[Shape] = [
        label(0, baseline, number, size, "bold"),
        label(left, baseline, heading, small, colour=scale.quiet),
        *frame.pips(level_of(record), right, baseline),
        label(right - dots, baseline, level, small, "regular", INK, "end"),
    ]
    drawn = Group(spot.width - figure.width, spot.height - figure.height, figure.shapes)
    return Group(spot.x, spot.y, [Group(-overhang, 0, caption), drawn])


def answer_at(spot: Spot, page: int, frame: Frame) -> Group:
    """`page` is where its puzzle is."""
    puzzle, scale, small = spot.record.puzzle, frame.scale, frame.small
    figure = scale.answer(puzzle, spot.cell, spot.record.solution or ())
    baseline, right = 0.66 * scale.answer_caption, max(figure.width, 0.7 * scale.least_answer_width)
    title = frame.typeface.shortened(title_of(puzzle, frame.language), small, spot.width, "own")
    home = frame.language.say("page {number}", number=page)
    shapes: list[Shape] = [
        label(0, baseline, str(spot.number), 1.18 * small, "bold"),
        label(right, baseline, home, scale.size(7.5), "regular", scale.quiet, "end"),
        Group(0, scale.answer_caption, figure.shapes),
        label(0, spot.height + 0.87 * scale.answer_title, title, small, "own"),
    ]
    return Group(spot.x, spot.y, shapes)
