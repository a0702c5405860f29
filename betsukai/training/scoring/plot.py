"""A report as a figure: a row for each group, with a dot and its interval for each measure."""

from betsukai.drawing.figure import QUIET, RULE, TINT, Dots, Figure, Lines, Shape, label, rule
from betsukai.model.english import counted
from betsukai.model.puzzle import Fields
from betsukai.training.scoring.marking import PROBLEMS
from betsukai.training.scoring.report import MEASURES, sections_of

_COLOURS = ("#0b5cad", "#c25e00")
_ROW, _TYPE, _PANEL, _GAP, _COUNTS, _TOP = 13.0, 9.0, 180.0, 28.0, 44.0, 62.0
_TICKS = (0, 0.25, 0.5, 0.75, 1)


def plot_of(report: Fields) -> Figure:
    sections = sections_of(report)
    longest = max(len(name) for groups in sections.values() for name, _ in groups)
    names = _TYPE * 0.52 * max(longest, *map(len, sections))
    lefts = [names + _COUNTS + _GAP / 2 + n * (_PANEL + _GAP) for n in range(len(MEASURES))]
    width, y = lefts[-1] + _PANEL + _GAP / 2, _TOP
    shapes: list[Shape] = []
    for heading, groups in sections.items():
        if heading:
            y += 1.4 * _ROW
            shapes += [rule(0, width, y - _ROW, RULE), label(0, y, heading, _TYPE, "bold")]
        for name, group in groups:
            y += _ROW
            shapes.append(label(0, y, name, _TYPE))
            shapes.append(label(lefts[0] - _GAP / 2, y, f"{group['tasks']:,}", _TYPE, align="end"))
            for measure, left, colour in zip(MEASURES, lefts, _COLOURS, strict=True):
                mean, low, high = (left + _PANEL * share for share in group[measure].values())
                shapes.append(Lines([(low, y - 3, high, y - 3)], 1.5, colour))
                shapes.append(Dots([(mean, y - 3)], 5.5, colour))
    return Figure(width, y + 1.6 * _ROW, [*_frame(report, lefts, y + _ROW / 3), *shapes])


def _frame(report: Fields, lefts: list[float], bottom: float) -> list[Shape]:
    amiss = ", ".join(f"{report[kind]:,} {kind}" for kind in PROBLEMS)
    shapes: list[Shape] = [
        label(
            0, 11, f"Scores on {counted(report['tasks'], 'task')}, with 95% intervals", 12, "bold"
        ),
        label(0, 25, f"Replies: {amiss}", _TYPE, colour=QUIET),
        label(lefts[0] - _GAP / 2, _TOP - 4, "tasks", _TYPE, colour=QUIET, align="end"),
    ]
    for measure, left, colour in zip(MEASURES, lefts, _COLOURS, strict=True):
        shapes.append(label(left + _PANEL / 2, _TOP - 17, measure, 10, "bold", colour, "middle"))
        for tick in _TICKS:
            x = left + _PANEL * tick
            shapes.append(Lines([(x, _TOP, x, bottom)], colour=TINT))
            for y in (_TOP - 4, bottom + 10):
                shapes.append(label(x, y, f"{tick:.0%}", 8, colour=QUIET, align="middle"))
    return shapes
