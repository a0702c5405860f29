"""What a nonogram's steps say of its blocks, against every way to fill the line."""

import random
import re
from collections import Counter
from functools import cache
from itertools import groupby, product

import pytest
from random_puzzles import PALETTE, picture
from test_chains import Knowledge, unit_of
from test_explanations import replay

import betsukai
from betsukai import Nonogram, Place
from betsukai.solvers.genres.nonogram.blocks import RULES
from betsukai.solvers.genres.nonogram.placements import Piece, line_of

pytestmark = pytest.mark.kernels
MARKS = {"blank": ".", "painted": "#", "red": "r", "green": "g", "blue": "b"}
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"]
BLOCK = rf"the (?:(?:{'|'.join(ORDINALS)}) )?(?:(?:red|green|blue) )?\d+"
BLOCKS = rf"({BLOCK}(?:(?:,| or) {BLOCK})*)"
CELLS = r"cells? (\d+(?:(?:,| and| to| or) \d+)*)"
TINT = r"(?:(red|green|blue) )?"


def numbers(text):
    spans = re.findall(r"(\d+)(?: to (\d+))?", text)
    return {n for low, high in spans for n in range(int(low) - 1, int(high or low))}


def ways_to_fill(clue, options, start=0):
    """Each as the cells of every block."""
    if not clue:
        return [[]] if all("." in each for each in options[start:]) else []
    (length, colour), ways = clue[0], []
    gap = int(len(clue) > 1 and clue[1][1] == colour)
    for at in range(start, len(options) - length - gap + 1):
        marks = "." * (at - start) + colour * length + "." * gap
        if all(mark in each for mark, each in zip(marks, options[start:], strict=False)):
            rest = ways_to_fill(clue[1:], options, at + length + gap)
            ways += [[range(at, at + length), *way] for way in rest]
    return ways


class Line:
    def __init__(self, known, place):
        puzzle, self.cells = known.puzzle, unit_of(known.puzzle, place)
        self.clue = puzzle.rows[place.row] if place.kind == "row" else puzzle.columns[place.column]
        self.options = [known.options(cell) for cell in self.cells]
        self.ways = ways_to_fill(self.clue, self.options)

    def blocks(self, names):
        found = []
        for name in re.findall(BLOCK, names):
            *words, length = name.split()
            colour = MARKS.get(words[-1], "#")
            alike = [n for n, block in enumerate(self.clue) if block == (int(length), colour)]
            ordinal = next((ORDINALS.index(word) for word in words if word in ORDINALS), None)
            assert (ordinal is None) == (len(alike) == 1)
            found.append(alike[ordinal or 0])
        return found

    def mark(self, way, at):
        return next((self.clue[n][1] for n, cells in enumerate(way) if at in cells), ".")

    def lengths(self, tint):
        return [length for length, colour in self.clue if colour == MARKS.get(tint, "#")]

    def owns(self, names, cells):
        blocks, cells = self.blocks(names), numbers(cells)
        return all(any(cells <= set(way[n]) for n in blocks) for way in self.ways)

    def stays(self, name, cells):
        (block,) = self.blocks(name)
        return all(set(way[block]) <= numbers(cells) for way in self.ways)

    def holds(self, cells, values):
        marks = {MARKS[word] for word in re.findall("|".join(MARKS), values)}
        found = {self.mark(way, at) for way in self.ways for at in numbers(cells)}
        return not found & marks if values.startswith("not") else found <= marks


def only_long_enough(line, names, cells):
    colour = line.clue[line.blocks(names)[0]][1]
    long = [n for n, b in enumerate(line.clue) if b[1] == colour and b[0] >= len(numbers(cells))]
    return set(long) <= set(line.blocks(names)) and line.owns(names, cells)


def pushed_out(line, wall, reach):
    (colour,) = {line.mark(way, int(reach) - 1) for way in line.ways}
    is_wall = not wall or all(line.mark(way, int(wall) - 1) != colour for way in line.ways)
    return is_wall and colour != "."


def too_small(line, cells, names):
    named, gap = line.blocks(names), numbers(cells)
    others = [n for n, block in enumerate(line.clue) if block[1] == line.clue[named[0]][1]]
    return all(line.clue[n][0] > len(gap) for n in named) and not any(
        gap & set(way[n]) for way in line.ways for n in others
    )


def too_long(line, first, second, run, names):
    held, named = numbers(first) | numbers(second), line.blocks(names)
    return (
        int(run) == len(held) + 1 == max(held) - min(held) + 1
        and all(line.clue[n][0] < int(run) for n in named)
        and all(held <= {at for n in named for at in way[n]} for way in line.ways)
    )


def limit(line, name, anchor, side, at):
    (block,) = line.blocks(name)
    room = range(int(at)) if side == "end after" else range(int(at) - 1, len(line.cells))
    is_held = not anchor or line.owns(name, anchor)
    return is_held and all(set(way[block]) <= set(room) for way in line.ways)


def finished(line, cells):
    run = numbers(cells)
    return all(any(set(block) == run for block in way) for way in line.ways)


CLAIMS = {
    rf"({BLOCK}) (?:has room only in|stays within) {CELLS}": Line.stays,
    rf"keep ({BLOCK}) within {CELLS}": Line.stays,
    rf"({BLOCK})[^.]*?, and it has room only in {CELLS}": Line.stays,
    rf"only {BLOCKS} can cover {CELLS}": Line.owns,
    rf"only {BLOCKS} is long enough for {CELLS}": only_long_enough,
    rf"{CELLS} (?:is|are) part of {BLOCKS}": lambda line, cells, names: line.owns(names, cells),
    r"even against (?:the edge|\D*(\d+))\D* reaches (?:back to )?cell (\d+)": pushed_out,
    rf"{CELLS}(?: (?:is|are) part of (?:{BLOCK}|,| |or)*)?, and it is finished": finished,
    rf"gap at {CELLS} is too small for {BLOCKS}": too_small,
    rf"gap at {CELLS} is too small for any {TINT}block": lambda line, cells, tint: (
        min(line.lengths(tint)) > len(numbers(cells))
    ),
    rf"joining {CELLS} to {CELLS} would make a run of (\d+), where only {BLOCKS}": too_long,
    rf"({BLOCK})(?: covers cell (\d+) and)? can't (end after|start before) cell (\d+)": limit,
    r"no block is (\w+)": lambda line, tint: not line.lengths(tint),
    rf"{CELLS} (?:is|are) ((?:not )?(?:{'|'.join(MARKS)}|, | or )+)": Line.holds,
}


@cache
def solves():
    rng, found = random.Random(17), []
    for marks, count in (("#", 50), ("rg", 20), ("rgb", 6)):
        palette = {mark: PALETTE[mark] for mark in marks if mark != "#"}
        for _ in range(count):
            drawn = picture(rng, rng.randint(7, 12), rng.randint(7, 12), marks)
            puzzle = Nonogram.from_picture(drawn, palette)
            found.append((puzzle, betsukai.explain(puzzle), drawn))
    return found


def every_step():
    """Each step and each link of a chain, with what was known before it."""
    for puzzle, steps, _ in solves():
        known = Knowledge(puzzle)
        for step in steps:
            yield known, step
            supposed = known.copy()
            supposed.learn([step.assumption] if step.assumption else [])
            for link in step.chain:
                yield supposed, link
                supposed.learn(link.fixes)
            known.learn(step.fixes)


def test_each_step_and_each_claim_holds_in_every_way_to_fill_the_line():
    rules, claims = Counter(), Counter()
    for known, step in every_step():
        if step.rule not in RULES:
            continue
        line = Line(known, step.rests_on[0])
        if not line.ways:  # a probe is about to fail
            continue
        for place, mark, holds in step.fixes:
            at = line.cells.index(place)
            assert all((line.mark(way, at) == mark) == holds for way in line.ways), step
        text = step.text.lower()
        for pattern, is_true in CLAIMS.items():
            for found in re.finditer(pattern, text):
                assert is_true(line, *found.groups()), (found[0], step.text, line.options)
                claims[pattern] += 1
        assert ("however" in text) == (step.rule == "line logic")
        rules[step.rule] += 1
    assert (set(rules), set(claims)) == (set(RULES), set(CLAIMS))
    assert rules["line logic"] < 0.03 * rules.total()


def test_an_argument_from_two_lines_needs_only_those_and_the_lines_that_cross_them():
    rules = Counter()
    for known, step in every_step():
        if step.rule not in ("edge logic", "two lines"):
            continue
        own, next_to = (Line(known, place) for place in step.rests_on[:2])
        kind = "column" if step.rests_on[0].kind == "row" else "row"
        for way in own.ways:
            marks = {cell: own.mark(way, at) for at, cell in enumerate(own.cells)}
            if all((marks[fix.place] == fix.mark) == fix.holds for fix in step.fixes):
                continue
            behind = []
            for at, (here, there) in enumerate(zip(own.cells, next_to.cells, strict=True)):
                supposed = known.copy()
                supposed.placed[here] = marks[here]
                line = Line(supposed, Place(kind, *((0, at) if kind == "column" else (at, 0))))
                behind.append({line.mark(each, line.cells.index(there)) for each in line.ways})
            assert not ways_to_fill(next_to.clue, behind), step
        rules[step.rule] += 1
    assert min(rules["edge logic"], rules["two lines"]) > 5
    for puzzle, steps, drawn in solves():
        if any(step.rule in rules for step in steps):
            replay(puzzle, steps, [drawn, *betsukai.solve(puzzle, solver="search", limit=20)])


def test_placements_match_brute_force():
    rng = random.Random(3)
    for _ in range(400):
        pieces = tuple(
            Piece(rng.randint(1, 3), rng.choice([2, 4])) for _ in range(rng.randint(0, 3))
        )
        options = tuple(rng.choice([1, 2, 3, 5, 6, 7, 7, 7]) for _ in range(rng.randint(1, 7)))
        ways = [
            way
            for way in product(*([bit for bit in (1, 2, 4) if bit & each] for each in options))
            if [(len(list(run)), bit) for bit, run in groupby(way) if bit > 1] == list(pieces)
        ]
        line = line_of(pieces, options)
        assert line.fits == bool(ways)
        if ways:
            assert line.forced == tuple(sum(set(bits)) for bits in zip(*ways, strict=True))
