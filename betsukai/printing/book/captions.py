"""A puzzle or an answer in its place on the page, with its caption."""

from betsukai.drawing.figure import INK, Group, Shape, label
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.layout import Spot
from betsukai.words.wording import VERDICTS, heading_of, level_of, setting_of, title_of

_SPACE = 7.0


def puzzle_at(spot: Spot, frame: Frame) -> Group:
    record, level = spot.record, level_of(spot.record)
    typeface, language, scale, small = frame.typeface, frame.language, frame.scale, frame.small
    figure = scale.puzzle(record.puzzle, spot.cell)
    number, size = str(spot.number), max(16, 1.5 * small)
    baseline = scale.caption - 13
    is_unique = record.verdict == "unique"
    name = language.say(level.title() if is_unique else VERDICTS[record.verdict])
    # The number, the level and a setting always show. The genre and then the dots do if they fit.
    left = typeface.width(number, size, "bold") + _SPACE
    for heading in (heading_of(record.puzzle, language), setting_of(record.puzzle, language)):
        needed = left + typeface.width(heading + name, small) + _SPACE * bool(heading)
        if needed <= spot.width:
            break
    overhang = max(0, needed - spot.width) / 2
    right = spot.width + 2 * overhang
    caption: list[Shape] = [
        label(0, baseline, number, size, "bold"),
        label(left, baseline, heading.lstrip(", "), small, colour=scale.quiet),
    ]
    if record.grade and needed + frame.pips_width + _SPACE <= right:
        caption += frame.pips(level, right, baseline)
        right -= frame.pips_width + 0.6 * small
    caption.append(label(right, baseline, name, small, "regular", INK, "end"))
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
