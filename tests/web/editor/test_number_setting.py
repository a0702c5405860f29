"""Setting puzzles in whole numbers, by real input."""

import pytest
from test_setting import folder, served, setter  # noqa: F401

import betsukai

# ruff: noqa: F811


@pytest.mark.parametrize(
    ("genre", "size", "typed"),
    [
        ("hidato", "6x2", {"r1c1": "1", "r2c6": "12", "r1c2": "3", "r1c3": "5", "r1c4": "7"}),
        ("fillomino", "6x2", {"r1c1": "12"}),
    ],
)
def test_givens_of_several_digits_are_typed(setter, folder, genre, size, typed):
    assert setter.start(genre, size) == "multiple"
    for cell, number in typed.items():
        setter.cell(cell, *number)
    assert setter.verdict == ("unique" if genre == "fillomino" else "multiple")
    [puzzle] = betsukai.load(folder / setter.save())
    assert {f"r{y + 1}c{x + 1}": token for (y, x), token in puzzle.clued().items()} == typed


def test_a_chain_is_drawn_first_and_then_shown(setter, folder):
    setter.start("hidato", "6x2")
    setter.choose("Answer")
    setter.cell("r2c1", "1", "2")
    setter.drag((0.5, 1.5), (5.5, 1.5), (5.5, 0.5), (0.5, 0.5))
    setter.choose("Show")
    setter.choose("Show all")
    setter.cell("r2c2")
    assert setter.verdict == "unique"
    [puzzle] = betsukai.load(folder / setter.save())
    assert puzzle.typed() == [" 1  2  3  4  5  6", "12  . 10  9  8  7"]
