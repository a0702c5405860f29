"""Tango: its signs, as they are typed and drawn, and the count of a line with them."""

import random
from itertools import pairwise, product
from pathlib import Path

import pytest

import betsukai
from betsukai import InputError, Tango
from betsukai.genres import declared
from betsukai.model.grades import HARD
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve

PUZZLE, STAGES = declared("tango").example
GRID = "..SS\n....\n....\nS...\n"


@pytest.mark.parametrize(
    "text",
    [
        betsukai.draw(PUZZLE),
        betsukai.draw(PUZZLE, plain=True),
        ". . S S\nx\n. . .x.\n.x. . .\n      x\nS=. . .",
        ".|.|S|S\nx------\n.|.|.x.\n-------\n.x.|.|.\n------x\nS=.|.|.",
        f"{GRID}\nr4c1 = r4c2\nr1c1 x r2c1\nr2c4 × r2c3\nr3c1 X r3c2\nr3c4 ≠ r4c4",
        f"{GRID}same:\nr4c1 = r4c2\ndifferent:\nr1c1 r2c1, r2c3 r2c4\nr3c1 r3c2\nr3c4 x r4c4",
        f"{GRID}same: r4c1 r4c2\ndifferent: r1c1 r2c1; r2c3 r2c4; r3c1 r3c2; r3c4 r4c4",
    ],
)
def test_typed_signs(text):
    assert betsukai.parse(f"Tango\n{text}\n\nTango 2\n{text}") == [PUZZLE] * 2


def test_a_row_that_starts_with_letters_and_a_sign_is_no_key():
    (puzzle,) = betsukai.parse("genre: tango\nS M = M S\n. . . .\n. . . .\n🌞 . . 🌙")
    assert puzzle == Tango(["0110", "....", "....", "0..1"], [[(0, 1), (0, 2)]])


def test_a_grid_from_another_program():
    (puzzle,) = betsukai.load(Path(__file__).parents[1] / "inputs" / "misread" / "tango.txt")
    assert (len(puzzle.same), len(puzzle.different)) == (4, 10)
    assert {((2, 5), (3, 5)), ((3, 0), (4, 0))} < {*puzzle.same}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (". . S S\n x\n. . . .\n. . . .\n. . . .", "× at character 2 below row 1 is not under"),
        ("=. . S S\n. . . .\n. . . .\n. . . .", "row 1 has a = that is not between two cells"),
        (f"{GRID}r1c1 = r1c3", "must be two neighbouring cells"),
        (f"{GRID}r1c1 r1c2", "needs its sign"),
        (f"{GRID}same:\nr1c1 x r1c2", "is written like"),
        (f"{GRID}r1c1 = r1c2\nr1c2 x r1c1", "two signs stand between row 1, column 1 and"),
        ("...\n...\n...", "side is even"),
    ],
)
def test_an_unclear_sign_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        betsukai.parse(f"genre: tango\n{text}")


@pytest.mark.parametrize("pictures", ["01", "SM", "☼☾", "🌞🌙"])
def test_an_answer_may_be_in_pictures(pictures):
    answer = "\n".join(STAGES[-1].marks)
    assert betsukai.verify(PUZZLE, answer.translate(str.maketrans("01", pictures)))
    assert not betsukai.verify(PUZZLE, answer.translate(str.maketrans("10", pictures)))


@pytest.mark.kernels
def test_a_hard_solve_finds_all_that_one_line_allows():
    rng, found = random.Random(1), 0
    lines = ["".join(line) for line in product("01", repeat=6) if line.count("0") == 3]
    lines = [line for line in lines if "000" not in line and "111" not in line]
    for _ in range(150):
        true, told = rng.choice(lines), rng.sample(range(5), rng.randint(1, 3))
        top = "".join(mark if rng.random() < 0.2 else "." for mark in true)
        alike = [first == second for first, second in pairwise(true)]
        same, different = (
            [[(0, x), (0, x + 1)] for x in told if alike[x] == wanted] for wanted in (True, False)
        )
        fitting = [
            line
            for line in lines
            if all(given in (".", mark) for given, mark in zip(top, line, strict=True))
            and all((line[x] == line[x + 1]) == alike[x] for x in told)
        ]
        (solve := Solve(Tango([top, *["......"] * 5], same, different), Budget())).deduce(HARD)
        agreed = "".join("?" if len({*c}) > 1 else c[0] for c in zip(*fitting, strict=True))
        assert solve.progress()[0] == agreed
        found += agreed.count("?") < top.count(".")
    assert found > 50
