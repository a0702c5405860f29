"""Slitherlink's patterns go by their names, and what their sentences claim is true."""

import re
from itertools import pairwise

import pytest
from test_explanations import explained, true_mark

import betsukai
from betsukai import Place, Slitherlink

pytestmark = pytest.mark.kernels
CORNER = r"(?:top|bottom) (?:left|right)"
COUNTS = {
    "no line": {0},
    "exactly one line": {1},
    "both lines or neither": {0, 2},
    "both lines": {2},
    "at most one line": {0, 1},
    "at least one line": {1, 2},
}
NUMBERS = {"zero": "0", "one": "1", "two": "2", "three": "3"}


def board(*rows):
    """In the middle of an empty board, with room round it."""
    width = len(rows[0]) + 4
    return ["." * width] * 2 + [f"..{row}.." for row in rows] + ["." * width] * 2


def sides(y, x):
    across, down = (lambda n: Place("across", y + n, x)), (lambda n: Place("down", y, x + n))
    return {"top": across(0), "bottom": across(1), "left": down(0), "right": down(1)}


@pytest.mark.parametrize(
    ("clues", "rule", "cell", "lines", "crosses"),
    [
        (board("30"), "three beside a zero", (2, 2), "top left bottom", ""),
        (board("3.", ".0"), "three diagonal to a zero", (2, 2), "right bottom", ""),
        (board("1.", ".0"), "one diagonal to a zero", (2, 2), "", "right bottom"),
        (["3...", "....", "...."], "three in a corner", (0, 0), "top left", ""),
        (["1...", "....", "...."], "one in a corner", (0, 0), "", "top left"),
        (["2...", "....", "...."], "two in a corner", (0, 1), "top", ""),
        (board("3.", ".3"), "diagonal threes", (2, 2), "top left", ""),
        (board("3..", ".2.", "..3"), "diagonal threes through twos", (4, 4), "right bottom", ""),
        (["..31..", "......", "......"], "three beside a one", (0, 2), "top", ""),
        (["..11..", "......", "......"], "adjacent ones", (0, 2), "", "right"),
        (["2.3...", "......", "......"], "line meets a three", (0, 2), "right bottom", ""),
        (["2.1...", "......", "......"], "line meets a one", (0, 2), "", "right bottom"),
    ],
)
def test_a_pattern_goes_by_its_name(clues, rule, cell, lines, crosses):
    steps = [step for step in betsukai.explain(Slitherlink(clues)) if step.rule == rule]
    found = {fix[:2] for step in steps for fix in step.fixes}
    wanted = {(sides(*cell)[side], "#") for side in lines.split()}
    wanted |= {(sides(*cell)[side], ".") for side in crosses.split()}
    assert wanted <= found


def cells_in(text):
    return [(int(y) - 1, int(x) - 1) for y, x in re.findall(r"r(\d+)c(\d+)", text)]


def test_each_claim_about_a_corner_holds_in_the_solution():
    claim = rf"({'|'.join(COUNTS)}) at (?:its ({CORNER})|that) corner"
    checked = 0
    for record in explained("slitherlink"):
        for step in record.steps:
            for sentence in step.text.split(". "):
                if not sentence.startswith("It "):
                    cell = next(iter(cells_in(sentence)), None)
                for count, corner in re.findall(claim, sentence):
                    corner = corner or re.search(CORNER, sentence)[0]
                    marks = [true_mark(record.solution, sides(*cell)[s]) for s in corner.split()]
                    assert marks.count("#") in COUNTS[count], step.text
                    checked += 1
    assert checked > 200


def test_a_name_has_the_clues_that_the_step_rests_on():
    rules = set()
    for record in explained("slitherlink"):
        for step in (each for whole in record.steps for each in (whole, *whole.chain)):
            named = {digit for word, digit in NUMBERS.items() if word in step.rule}
            clues = {record.puzzle.clues[y][x] for kind, y, x in step.rests_on if kind == "cell"}
            if named:
                assert named == clues - ({"0"} - named), step
                rules.add(step.rule)
    assert len(rules) >= 12


def test_inside_and_outside_walks_from_cell_to_cell():
    walks = 0
    for record in explained("slitherlink"):
        for step in (step for step in record.steps if step.rule == "inside and outside"):
            walk, count = re.match(r"Walk (.*)\. That crosses (\w+) line", step.text).groups()
            stops = re.findall(r"(over a line )?(?:from|to) (r\d+c\d+|outside)", walk)
            crossed = step.rests_on[: len(stops) - 1]  # what follows from the step may rest on more
            edges = [*crossed, step.fixes[0].place]
            for (here, there), edge in zip(pairwise([*stops, stops[0]]), edges, strict=True):
                assert all(edge in sides(*cell).values() for cell in cells_in(here[1] + there[1]))
                if edge in crossed:
                    assert bool(there[0]) == (true_mark(record.solution, edge) == "#")
            assert str(walk.count("over a line") or "no") == count
            walks += 1
    assert walks > 3
