"""The parts of a variant Sudoku's look: shading, lines, cages, marks and outside clues."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle
from string import ascii_uppercase

from betsukai.drawing import groups
from betsukai.drawing.figure import INK, PAPER, THINNEST, TINT, Lines, Point, Shape, Tiles
from betsukai.drawing.margins import Depths
from betsukai.drawing.strokes import Segment, filled, numerals, scaled
from betsukai.drawing.variant_lines import DARK_GREY, GREY, LINES, Pen, draw_line, middle_of
from betsukai.model.clues.variants.kinds import KINDS, label_of, usual_value
from betsukai.model.clues.variants.rule import Rule, Square, groups_of, way_of
from betsukai.model.places import WAYS, Cell, moved
from betsukai.model.rows import Grid

_SHADED = ("windoku", "extra-region", "clone", "maximum", "minimum")


def _of(square: Square, *kinds: str) -> list[Rule]:
    return [rule for rule in square.rules if rule.kind in kinds]


def shading(square: Square, marks: Grid | None, cell: float) -> list[Shape]:
    areas = [area for r in _of(square, *_SHADED) for area in groups_of(r, square) or [r.cells]]
    cells, pen = sorted({at for area in areas for at in area}), Pen(cell)
    pen.shapes.append(filled(cells, cell, TINT))
    for rule in _of(square, "extra-region"):  # so that two that touch are not one
        pen.lines(groups.outlines_of(dict.fromkeys(rule.cells, 0), 0.04), colour=DARK_GREY)
    pen.dots([middle_of(rule.cells) for rule in _of(square, "odd")], 0.74, GREY)
    boxes = [(x + 0.15, y + 0.15, 0.7, 0.7) for r in _of(square, "even") for y, x in r.cells]
    for rule in _of(square, "column-indexer", "row-indexer"):
        bar = (0.1, 0.8, 0.8, 0.14) if rule.kind == "column-indexer" else (0.8, 0.1, 0.14, 0.8)
        boxes += [(x + bar[0], y + bar[1], *bar[2:]) for y, x in rule.cells]
    return [*pen.shapes, Tiles(scaled(boxes, cell), GREY)]


def lines(
    square: Square, marks: Grid | None, cell: float, *, in_colour: bool = False
) -> list[Shape]:
    pen = Pen(cell)
    for rule in _of(square, "diagonal", "falling-diagonal", "rising-diagonal"):
        for cells in groups_of(rule, square):
            top = 0 if cells[0] == (0, 0) else square.width
            pen.lines([(0, top, square.width, square.width - top)], colour=DARK_GREY)
    for rule in (rule for kind in LINES for rule in _of(square, kind)):
        draw_line(pen, rule, in_colour=in_colour)
    for rule in _of(square, "maximum", "minimum"):
        for at, way in ((at, way) for at in rule.cells for way in WAYS):
            if moved(at, way) not in rule.cells and all(
                0 <= n < square.width for n in moved(at, way)
            ):
                x, y = middle_of([at])
                reaches = (0.33, 0.44) if rule.kind == "maximum" else (0.44, 0.33)
                start, tip = ((x + reach * way[1], y + reach * way[0]) for reach in reaches)
                pen.head(start, tip, 0.11)
    return pen.shapes


def cages(square: Square, marks: Grid | None, cell: float) -> list[Shape]:
    """One that overlaps others is drawn further in. Clones and candidates have labels too."""
    labels, depths, segments = defaultdict[Cell, list[str]](list), Counter[Cell](), list[Segment]()
    for rule in _of(square, "killer"):
        labels[rule.cells[0]] += [str(rule.value)] * bool(rule.value)
        inset = groups.INSET + 0.06 * min(2, max(depths[at] for at in rule.cells))
        segments += groups.outlines_of(dict.fromkeys(rule.cells, 0), inset)
        depths.update(rule.cells)
    for letter, family in zip(cycle(ascii_uppercase), clones_of(square)):
        for shape in family:
            labels[min(shape)].append(letter)
    texts = {at: " ".join(own) for at, own in labels.items() if own}
    shapes = [groups.dashed(segments, texts, cell), groups.in_corners(texts.items(), cell)]
    for rule in _of(square, "candidates"):
        x, y = middle_of(rule.cells)
        spelt = "".join(f"{digit:X}" if digit < 16 else "G" for digit in rule.digits)
        size = min(0.25, 1.5 / len(spelt))
        shapes.append(numerals([(x, y + 0.33, spelt)], cell, usual=size, most=size))
    return shapes


def clones_of(square: Square) -> list[list[Sequence[Cell]]]:
    """The sets of shapes that are alike."""
    families: list[list[Sequence[Cell]]] = []
    for rule in _of(square, "clone"):
        own: list[Sequence[Cell]] = [tuple(sorted(half)) for half in rule.halves]
        related = [family for family in families if any(shape in own for shape in family)]
        merged = [*dict.fromkeys(shape for family in (*related, own) for shape in family)]
        families = [*(family for family in families if family not in related), merged]
    return families


def edge_marks(square: Square, marks: Grid | None, cell: float) -> list[Shape]:
    pen, by_edge = Pen(cell), defaultdict[tuple[Cell, ...], list[Rule]](list)
    for rule in _of(square, "difference", "ratio", "xv"):
        by_edge[rule.cells].append(rule)
    for cells, rules in by_edge.items():
        for number, rule in enumerate(rules):
            (x, y), shift = middle_of(cells), 0.32 * (number - (len(rules) - 1) / 2)
            _mark(
                pen, rule, (x, y + shift) if cells[0][0] == cells[1][0] else (x + shift, y), square
            )
    for rule in _of(square, "quadruple"):
        (x, y), digits = middle_of(rule.cells), [*map(str, rule.digits)]
        pen.ring([(x, y)], 0.66, INK)
        rows = [digits[:2], digits[2:]] if digits[2:] else [digits]
        texts = [
            (x, y + 0.24 * (n - (len(rows) - 1) / 2), " ".join(row)) for n, row in enumerate(rows)
        ]
        pen.shapes.append(numerals(texts, cell, "bold", usual=0.26, most=0.28))
    return pen.shapes


def _mark(pen: Pen, rule: Rule, at: Point, square: Square) -> None:
    is_numbered = rule.value != usual_value(rule.kind, square.width)
    size = 0.36 if is_numbered else 0.26
    if rule.kind == "difference":
        pen.ring([at], size, INK)
    else:
        pen.dots([at], size, INK if rule.kind == "ratio" else PAPER)
    if is_numbered:
        colour, usual = PAPER if rule.kind == "ratio" else INK, 0.4 if rule.kind == "xv" else 0.26
        text = numerals([(*at, label_of(rule))], pen.cell, "bold", colour, usual, usual)
        pen.shapes.append(text)


def outside_places(square: Square) -> dict[Rule, Cell]:
    """Off the grid. A clue whose place is taken stands at its line's other end, or further out."""
    places: dict[Rule, Cell] = {}
    outside = (rule for rule in square.rules if KINDS[rule.kind].anchor in ("row", "diagonal"))
    for rule in sorted(outside, key=lambda rule: rule.kind in ("sandwich", "little-killer")):
        way = way_of(rule, square.width)
        spots = [moved(rule.cells[0], way, -steps) for steps in range(1, 5)]
        spots[1:1] = [moved(rule.cells[-1], way)] * (rule.kind in ("sandwich", "little-killer"))
        places[rule] = next((spot for spot in spots if spot not in places.values()), spots[-1])
    return places


def margins(square: Square) -> Depths:
    ys, xs = zip((0, 0), (square.width - 1,) * 2, *outside_places(square).values(), strict=True)
    return Depths(-min(xs), -min(ys), max(xs) + 1 - square.width, max(ys) + 1 - square.width)


def outside_clues(square: Square, marks: Grid | None, cell: float) -> list[Shape]:
    pen, texts = Pen(cell), []
    for rule, place in outside_places(square).items():
        x, y = middle_of([place])
        if rule.kind == "x-sum":
            pen.ring([(x, y)], 0.8, INK)
        elif rule.kind == "skyscraper":
            square_round = groups.outlines_of({place: 0}, 0.16)
            pen.shapes.append(Lines(scaled(square_round, cell), THINNEST, INK, "square"))
        elif rule.kind == "little-killer":
            nearest = min(rule.cells, key=lambda at: abs(at[0] - place[0]))
            down, right = (1 if a > b else -1 for a, b in zip(nearest, place, strict=True))
            start, tip = ((x + reach * right, y + reach * down) for reach in (0.22, 0.44))
            pen.lines([(*start, *tip)], colour=INK)
            pen.head(start, tip, 0.12, INK)
            x, y = x - 0.06 * right, y - 0.06 * down
        texts.append((x, y, str(rule.value)))
    return [*pen.shapes, numerals(texts, cell, "bold", usual=0.46, most=0.5)]
