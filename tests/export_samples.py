"""Records to export, and the real programs to hand the exports to."""

import os
import random
import re
import shutil
from dataclasses import replace
from functools import cache
from itertools import cycle, islice

import pytest
from random_puzzles import DECLARED, PALETTE, full_grid, made, picture, sides_on_loop

from betsukai import Grade, Nonogram, Record, Slitherlink, Sudoku, check
from betsukai.genres import declared

HOSTILE = '=1+1 </script><img src=x onerror="alert(1)"> &amp; $title, ../é\\'
CREDITS = {"title": HOSTILE, "author": "@Łukasz 'Ж'", "licence": "CC BY 4.0 <x>"}
FLAG = Nonogram.from_picture(["rrb", "rr.", "g.."], PALETTE)
AMBIGUOUS = {
    "slitherlink": Slitherlink(["2.", ".."]),
    "nonogram": Nonogram([[1], [1]], [[1], [1]]),
    "sudoku": Sudoku(["1234", "3412", "....", "...."]),
}


def program(name):
    found = shutil.which(name, path=os.environ.get("PATH", "") + os.pathsep + "/usr/games")
    return found or pytest.skip(f"{name} is not installed; .ci/clients installs it")


def texts_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pdf.pages]


def type_in(pdf):
    """The size, the grey and the text of all the type in a PDF. A colour is its brightest part."""
    found, size, grey = set(), None, 0
    for page in pdf.pages:
        for operands, operator in page.get_contents().operations:
            if operator == b"Tf":
                size = float(operands[1])
            elif operator in (b"g", b"rg"):
                grey = float(max(operands))
            elif operator == b"Tj":
                found.add((size, grey, str(operands[0])))
    return found


def credited(puzzle, **credits):
    if isinstance(puzzle, Nonogram):
        return Nonogram(puzzle.rows, puzzle.columns, puzzle.palette, **credits)
    return replace(puzzle, **credits)


def graded(puzzle, solution, difficulty="easy", score=1.0):
    """A record that export takes on trust, so that a test need not wait for a proof."""
    return Record(puzzle, "unique", tuple(solution), grade=Grade("simple", difficulty, score))


@cache
def example(genre):
    return check(FLAG if genre == "colour" else declared(genre).example.puzzle, proof="fastest")


def many(count, levels=("easy",)):
    """The examples over and over, in these levels by turns."""
    pairs = zip(cycle(map(example, AMBIGUOUS)), cycle(levels))
    return [graded(r.puzzle, r.solution, level) for r, level in islice(pairs, count)]


def _slitherlink(rng):
    width, height = rng.randint(3, 22), rng.randint(3, 12)
    depths = [rng.randint(1, height) for _ in range(width)]
    loop = ["".join(".#"[y < depth] for depth in depths) for y in range(height)]
    kept = rng.choice([0, 0.03, 0.3, 0.6, 1])
    clues = [
        "".join(
            str(sides_on_loop(loop, x, y)) if rng.random() < kept else "." for x in range(width)
        )
        for y in range(height)
    ]
    return graded(Slitherlink(clues), loop)


def _nonogram(rng, marks="#"):
    width, height = rng.choice([1, 2, 5, 19, 45]), rng.choice([1, 4, 11, 30])
    rows = picture(rng, width, height, marks)
    rows[0] = rng.choice(".#" if marks == "#" else marks) * width
    palette = {}
    if marks != "#":  # every colour is used, as a reader may drop one that is not
        rows, palette = [*rows, *(mark * width for mark in marks)], PALETTE
    return graded(Nonogram.from_picture(rows, palette), rows)


def _sudoku(rng):
    box = rng.choice([(2, 2), (3, 2), (2, 3), (4, 2), (3, 3), (3, 3), (4, 3), (4, 4), (5, 5)])
    grid, kept = full_grid(rng, *box), rng.choice([0.02, 0.4, 0.9])
    clues = ["".join(digit if rng.random() < kept else "." for digit in row) for row in grid]
    return graded(Sudoku(clues, box), grid)


@cache
def assorted():
    """Puzzles of all shapes, with long gaps, long blocks and two-digit numbers, and a solution."""
    rng = random.Random(8)
    makers = (_slitherlink, _nonogram, lambda rng: _nonogram(rng, "rgb"), _sudoku)
    generated = (replace(r, steps=None) for genre in DECLARED for r in made(genre))
    return [*(make(rng) for _ in range(30) for make in makers), *generated]


def in_cyrillic(text):
    """A stand-in translation, in which any English that is left shows."""
    return re.sub(r"\{\w+\}|([A-Za-z])", lambda found: "ж" if found[1] else found[0], text)
