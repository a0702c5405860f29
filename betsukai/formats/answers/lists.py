"""An answer as a list: the cells that have the mark, the bridges, or a loop's cells in order."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from betsukai.errors import InputError
from betsukai.formats.answers.edges import BrokenRuleError, inside_of
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN, Borders, Cells
from betsukai.model.link_layers import Bridges, Links
from betsukai.model.places import Cell, Place, cell_name, cell_place, ends_of, in_words
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid, cells_with

Kind = Literal["cells", "loop", "bridges"]

_NUMBER = "([0-9]{1,4})"
CELL = re.compile(
    rf"(?<![a-z])r(?:ow)?[\"':= _]{{0,4}}{_NUMBER}[,\s\"']{{0,40}}c(?:ol(?:umn)?)?[\"':= _]{{0,4}}"
    rf"{_NUMBER}(?![0-9])|[(\[]\s{{0,40}}{_NUMBER} ?,\s{{0,40}}{_NUMBER}\s{{0,40}}[)\]]",
    re.IGNORECASE,
)
_FLAT_PAIR = re.compile(r"[(\[] ?([0-9]+, ?[0-9]+), ?([0-9]+, ?[0-9]+)(, ?[0-9])? ?[)\]]")
_BARE_PAIRS = re.compile(r"(?:[0-9]{1,4}(?:, ?| )[0-9]{1,4}[ ;]*(?:\n|\Z))+")
_LABEL = re.compile(
    r"(?im)^[ \t]*(?:[-*+•] +)?(?:[0-9]{1,4}[.)] |(?:row|region|step|star|tent|bulb|bridge) "
    r"[0-9]{1,4}[:.](?= *[(\[r]))?"
)
_TEX_SIGN = re.compile(r"\\(?:to|[a-z]*arrow)\b")
_MARKUP = re.compile(r"\\[a-zA-Z]+|[\\$`]|\*\*|\"\w{1,20}\" ?:(?= ?[\[{])")
_JOIN = r"(?:[-–—=→↔<>|‖]|\bto\b|\bthen\b)"
_PUNCTUATION = r"[\s,;.&()\[\]{}\"']"
_BETWEEN = re.compile(rf"(?:{_PUNCTUATION}|{_JOIN}|\b(?:and|back|from)\b)*", re.IGNORECASE)
_COUNT = re.compile(
    r"[\s,:=x×*()\[\]}]{0,40}(?:\"\w{1,20}\" ?: ?)?\"?([0-9]|single|double|one|two)(?![0-9])"
    r"(?: bridges?)?(?![ \t]*[(\[r])",
    re.IGNORECASE,
)
_COUNTS = {"single": 1, "one": 1, "double": 2, "two": 2}
_LONGEST_GAP = 200


class Listing(NamedTuple):
    """Cells as they are numbered in a text, and what stands after each, up to the next."""

    cells: list[Cell]
    gaps: list[str]
    start: int
    end: int


def kind_of(puzzle: Puzzle) -> Kind | None:
    """None where no list could say all of an answer."""
    layer = puzzle.answer
    if isinstance(layer, Links):
        return "bridges" if isinstance(layer, Bridges) else "loop"
    has_one_mark = len(puzzle.marks) == 2 and puzzle.marks[0] == BLANK
    return "cells" if has_one_mark and isinstance(layer, Cells | Borders) else None


def as_list(puzzle: Puzzle, solution: Grid) -> str:
    """Empty where there is no list."""
    layer, kind = puzzle.answer, kind_of(puzzle)
    if not isinstance(layer, Links):
        cells = sorted(cells_with(solution, puzzle.marks[1])) if kind else []
        return ", ".join(cell_name(*cell) for cell in cells)
    marks = zip(layer.places, layer.marks_in(solution), strict=True)
    lines = [(layer.ends(at), mark) for at, mark in marks if mark != CROSSED and at.kind != "cell"]
    if kind == "bridges":
        signs = {DRAWN: "-", DOUBLED: "="}
        return ", ".join(signs[m].join(cell_name(*end) for end in ends) for ends, m in lines)
    joined: dict[Cell, list[Cell]] = {}
    for (first, second), _ in lines:
        joined.setdefault(first, []).append(second)
        joined.setdefault(second, []).append(first)
    loop = [*lines[0][0]]
    while len(loop) < len(joined):
        loop += [cell for cell in joined[loop[-1]] if cell != loop[-2]]
    return ", ".join(cell_name(*cell) for cell in loop)


def without_markup(text: str, puzzle: Puzzle) -> str:
    """With every cell in a form that `CELL` knows, and no bullets or numbers before the lines."""
    if puzzle.width != 2 and _BARE_PAIRS.fullmatch(text.strip()):
        return re.sub("([0-9]+)[, ]+([0-9]+)", r"(\1,\2)", text)
    text = _LABEL.sub("", _MARKUP.sub(" ", _TEX_SIGN.sub("-", text)))
    if kind_of(puzzle) != "bridges":
        return text
    return _FLAT_PAIR.sub(lambda pair: f"({pair[1]})-({pair[2]}){pair[3] or ''};", text)


def listings_in(text: str, puzzle: Puzzle) -> Iterator[Listing]:
    """The runs of cells that have no words between them, in a text `without_markup`."""
    has_counts, found = kind_of(puzzle) == "bridges", list(CELL.finditer(text))
    cells, gaps, start = list[Cell](), list[str](), 0
    for cell, after in pairwise([*found, None]):
        assert cell
        start = start if cells else cell.start()
        row, column = (int(number) for number in cell.groups() if number)
        cells.append((row, column))
        gap = text[cell.end() : after.start() if after else len(text)]
        count = has_counts and len(cells) % 2 == 0 and _COUNT.match(text, cell.end())
        counted = count[0] if count else ""
        is_short = len(gap) < _LONGEST_GAP and not re.search(r"\n\s*\n", gap)
        goes_on = after and is_short and _BETWEEN.fullmatch(gap[len(counted) :])
        gaps.append(gap if goes_on else counted)
        if not goes_on:
            is_a_grid = puzzle.width == 2 and cell[3] and max(map(max, cells)) < 2
            if not is_a_grid:
                yield Listing(cells, gaps, start, cell.end() + len(counted))
            cells, gaps = [], []


def grid_listed(listing: Listing, puzzle: Puzzle, shading: Listing | None = None) -> Grid:
    """Rows and columns count from 1, unless there is a 0. Beside a loop there may be `shading`."""
    shaded = shading.cells if shading else []
    first = min(1, *map(min, listing.cells + shaded))
    cells, shaded = ([(y - first, x - first) for y, x in each] for each in (listing.cells, shaded))
    layer = puzzle.answer
    # A loop along edges is given by the cells inside it, or as a closed walk round its corners.
    is_by_dots = isinstance(layer, Borders) and len(cells) > 1 and cells[0] == cells[-1]
    board = Cells.of_size(layer.width + is_by_dots, layer.height + is_by_dots)
    for cell in cells + shaded:
        if not board.has(cell):
            raise BrokenRuleError(f"{in_words(cell)} is off the board")
    if isinstance(layer, Bridges):
        return _bridged(cells, listing.gaps, layer)
    if isinstance(layer, Links):
        links = _links(cells, listing.gaps)
        if shading is None:  # then every open cell that the loop misses is shaded
            givens = zip(layer.places, puzzle.given_marks, strict=True)
            missed = {
                place[1:] for place, mark in givens if place.kind == "cell" and mark == UNKNOWN
            }
            shaded = [*missed.difference(*map(ends_of, links))]
        held = links | {*map(cell_place, shaded)}
        return layer.solution_of("".join(FILLED if at in held else BLANK for at in layer.places))
    if is_by_dots:
        links = _links(cells, listing.gaps)
        rows, columns = range(board.height), range(board.width)
        return inside_of(
            [[Place("right", y, x) in links for x in columns[:-1]] for y in rows],
            [[Place("below", y, x) in links for x in columns] for y in rows[:-1]],
        )
    chosen = set(cells)
    return layer.solution_of("".join(puzzle.marks[cell in chosen] for cell in layer.cells))


def _links(cells: list[Cell], gaps: Sequence[str]) -> set[Place]:
    """Those of a walk, which may skip along a straight line; or of lines given in pairs."""
    signs = [re.sub(r"\s", "", gap) for gap in gaps[:-1]]
    if len(cells) % 2 == 0 and len(cells) > 2 and {*signs[::2]}.isdisjoint(signs[1::2]):
        steps = [*zip(cells[::2], cells[1::2], strict=True)]
    else:
        steps = [*pairwise(cells)]
        last = (y, x), (v, u) = cells[-1], cells[0]
        # A walk that names every cell and stops short is not closed for it.
        skips = any(_distance(*step) > 1 for step in steps)
        if len(cells) > 2 and (_distance(*last) == 1 or (skips and (y == v) != (x == u))):
            steps.append(last)
    links: set[Place] = set()
    for step in steps:
        (y, x), (v, u) = sorted(step)
        ends = "{} to {}".format(*(cell_name(*cell) for cell in step))
        if (y == v) == (x == u):
            raise BrokenRuleError(f"the loop can't go straight from {ends}")
        along = {Place("right", y, n) for n in range(x, u)}
        along |= {Place("below", n, x) for n in range(y, v)}
        if along & links:
            raise BrokenRuleError(f"the loop goes over its own line from {ends}")
        links |= along
    return links


def _distance(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _bridged(cells: list[Cell], gaps: Sequence[str], layer: Bridges) -> Grid:
    if len(cells) % 2:
        raise InputError(f"the bridge from {cell_name(*cells[-1])} has no other end")
    places = {layer.ends(place): place for place in layer.places}
    counts: dict[Place, int | None] = {}
    for first, second, join, after in zip(
        cells[::2], cells[1::2], gaps[::2], gaps[1::2], strict=True
    ):
        name = f"{cell_name(*first)}-{cell_name(*second)}"
        if (place := places.get((min(first, second), max(first, second)))) is None:
            raise BrokenRuleError(f"no bridge can join {name}: they are not islands that face")
        count = 2 if re.search(r"=(?!>)|‖|\|\|", join) else None
        if told := _COUNT.match(after):
            stated = _COUNTS.get(told[1].lower()) or int(told[1])
            if count not in (None, stated):
                raise InputError(f"the bridge {name} is drawn double, and counted as {stated}")
            count = stated
        if count and count > 2:
            raise BrokenRuleError(f"{name} has {count} bridges, and may have two at most")
        if place in counts and (count is None or count != counts[place]):
            raise InputError(f"the bridge {name} is listed twice; a double one is written with =")
        counts[place] = count
    numbers = (counts.get(place, 0) for place in layer.places)
    return layer.solution_of(
        "".join(DRAWN if n is None else (CROSSED, DRAWN, DOUBLED)[n] for n in numbers)
    )
