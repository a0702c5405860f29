"""Samurai: its shape, the ways that it is typed, and patterns across its shared boxes."""

import random

import pytest
from random_puzzles import samurai

import betsukai
from betsukai import InputError, Samurai
from betsukai.genres import declared
from betsukai.genres.samurai import GRIDS

PUZZLE, STAGES = declared("samurai").example
FIVE = ["".join(row[x : x + 9] for row in PUZZLE.clues[y : y + 9]) for y, x in GRIDS]


def typed(rows, heading="Samurai Sudoku"):
    return betsukai.parse("\n".join([heading, *rows]))


@pytest.mark.parametrize("gap", ["#", ".", " ", "", "x"])
@pytest.mark.parametrize("between", ["", " "])
def test_the_gaps_may_be_typed_in_any_way(gap, between):
    assert typed(between.join(row).replace("#", gap) for row in PUZZLE.clues) == [PUZZLE]


def test_its_own_drawing_and_bands_with_blank_lines_are_read():
    assert typed(betsukai.draw(PUZZLE).splitlines()) == [PUZZLE]
    rows = (row + "\n" * (y % 3 == 2) for y, row in enumerate(PUZZLE.clues))
    assert typed(rows, "genre: samurai") == [PUZZLE]


def test_five_grids_are_read_only_where_their_shared_boxes_confirm_the_order():
    assert typed(FIVE) == [PUZZLE]
    with pytest.raises(InputError, match="two grids differ in row 7"):
        typed([FIVE[2], *FIVE[:2], *FIVE[3:]])
    with pytest.raises(InputError, match="don't show how the grids fit"):
        typed(["1" + "." * 80, "." * 81, "." * 81, "." * 81, "." * 81])


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["." * 9] * 9, "is 21x21, and this is 9x9"),
        (["." * 9 + "5" + "." * 11] + ["." * 21] * 20, "row 1, column 10 is between the grids"),
        (["#" + "." * 20] + ["." * 21] * 20, "row 1, column 1 is in a grid"),
    ],
)
def test_another_shape_is_refused_with_the_place(rows, words):
    with pytest.raises(InputError, match=words):
        Samurai(rows)


@pytest.mark.parametrize("title", ["Killer Samurai Sudoku", "Samurai Sudoku with diagonals"])
def test_a_variant_is_refused(title):
    with pytest.raises(InputError):
        typed(PUZZLE.clues, title)


def test_without_its_name_it_is_no_large_sudoku():
    with pytest.raises(InputError, match="give samurai as its genre"):
        typed((row.replace("#", ".") for row in PUZZLE.clues), "genre: sudoku")


def test_a_gap_is_no_digit_of_an_answer():
    solution = STAGES[-1].marks
    assert betsukai.verify(PUZZLE, [row.replace("#", " ") for row in solution])
    holed = ["8#" + solution[0][2:], *solution[1:]]
    assert betsukai.verify(PUZZLE, holed).broken_rule == "row 1, column 2 has no digit"


@pytest.mark.kernels
def test_both_proofs_agree_with_brute_force():
    rng, verdicts = random.Random(1), set()
    for puzzle in (samurai(rng) for _ in range(12)):
        count = len(betsukai.solve(puzzle, solver="brute-force", limit=2))
        verdicts.add(verdict := ("none", "unique", "multiple")[count])
        for proof in ("cp-sat", "fastest"):
            assert betsukai.check(puzzle, proof=proof, grade=False).verdict == verdict
    assert len(verdicts) == 3


@pytest.mark.kernels
@pytest.mark.parametrize("technique", [pytest.param("x-wing", marks=pytest.mark.slow), "xy-wing"])
def test_a_pattern_is_told_in_the_lines_of_its_own_grid(technique):
    (record,) = betsukai.generate("samurai", technique=technique, number=1, seed=1, proof="fastest")
    step = next(step for step in betsukai.explain(record) if step.rule == technique)
    assert all(
        record.solution[at.row][at.column] != mark for at, mark, holds in step.fixes if not holds
    )
    assert ("grid" in step.text) == (technique == "x-wing")
