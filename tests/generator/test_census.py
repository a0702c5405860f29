"""The census against published numbers and the general solvers; and loops on blank grids."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
from random_puzzles import picture as random_picture

import betsukai
from betsukai import Nonogram
from betsukai.generator.census import kernel
from betsukai.model.grades import EXPERT, MEDIUM
from betsukai.model.rows import split_rows, transposed
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.board import SOLVED
from betsukai.solvers.engine.deduction import Solve

pytestmark = pytest.mark.kernels


def logic_of(puzzle):
    for logic, level in (("simple", MEDIUM), ("probing", EXPERT)):
        if Solve(puzzle, Budget()).deduce(level) == SOLVED:
            return logic
    return "search"


@pytest.mark.parametrize(
    ("side", "unique", "simple"), [(1, 2, 2), (2, 14, 14), (3, 384, 384), (4, 52_362, 51_234)]
)
def test_published_numbers(side, unique, simple):
    census = betsukai.census("nonogram", side)
    assert (census.images, census.unique, census.simple) == (2 ** (side * side), unique, simple)
    assert (census.probing, census.search) == (unique - simple, 0)


@pytest.mark.parametrize(("width", "height"), [(1, 10), (4, 3), (2, 6)])
def test_oblongs_against_grouping_pictures_by_their_clues(width, height):
    pictures = (split_rows("".join(cells), width) for cells in product(".#", repeat=width * height))
    puzzles = Counter(map(Nonogram.from_picture, pictures))
    logics = Counter(logic_of(puzzle) for puzzle, count in puzzles.items() if count == 1)
    census = betsukai.census("nonogram", (width, height))
    assert (census.images, census.unique) == (puzzles.total(), logics.total())
    assert Counter(simple=census.simple, probing=census.probing, search=census.search) == logics


def test_a_size_of_many_parts_equals_its_transpose():
    wide, tall = betsukai.census("nonogram", "5x4"), betsukai.census("nonogram", "4x5")
    assert (wide.images, wide.unique, wide.simple) == (2**20, tall.unique, tall.simple)
    for census in (wide, tall):
        assert set(census.examples) == {"simple", "probing"}
        for logic, picture in census.examples.items():
            puzzle = Nonogram.from_picture(picture)
            assert (puzzle.width, puzzle.height) == (census.width, census.height)
            assert logic_of(puzzle) == logic


def test_probing_stalls_where_the_general_solver_does():
    """No small unique picture defeats probing, so this compares the two on ambiguous ones too."""

    def bits(grid):
        return sum((mark == "#") << cell for cell, mark in enumerate("".join(grid)))

    rng, tables, stalls = random.Random(1), kernel.tables_for(6, 5), 0
    for _ in range(300):
        picture = tuple(random_picture(rng, 6, 5))
        clues = tables, bits(picture), bits(transposed(picture))
        known = kernel._probed(*clues, kernel._settled(*clues, (2**30 - 1) * (2**31 + 1)))
        general = Solve(Nonogram.from_picture(picture), Budget())
        general.deduce(EXPERT)
        assert kernel._open(known) == bits(
            row.replace("#", ".").replace("?", "#") for row in general.progress()
        )
        stalls += general.open_places > 0
    assert stalls > 50


def test_the_command(cli):
    figures = json.loads(cli("census", "nonogram", "4x4", "--json").out)
    names = ("images", "unique", "simple", "probing", "search")
    assert [figures[name] for name in names] == [65_536, 52_362, 51_234, 1128, 0]
    code, out, _ = cli("census", "Nonogram", "4")
    assert code == 0
    assert out.split("\n")[1].split() == ["with", "unique", "clues", "52,362", "79.898%"]
    assert "One where probing is needed:" in out


@pytest.mark.parametrize(
    ("genre", "size", "message"),
    [
        ("nonogram", "6x6", "6x6 has 2^36 pictures; the size limit for a census is 30 cells"),
        ("nonogram", "11x1", "and 10 on a side"),
        ("nonogram", "0", "the width must be"),
        ("nonogram", "big", "the size is written like"),
        ("sudoku", "4", "the genre of a census must be one of nonogram"),
    ],
)
def test_refusals(cli, genre, size, message):
    code, out, err = cli("census", genre, size)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(("side", "loops"), [(1, 1), (2, 13), (3, 213), (4, 9349)])
def test_loops_on_a_blank_grid(cli, side, loops):
    Path("blank.txt").write_text("genre: slitherlink\n" + ("." * side + "\n") * side)
    assert cli("solve", "blank.txt", "--count") == (0, f"{loops}\n", "")
