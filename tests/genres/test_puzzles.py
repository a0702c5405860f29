"""Puzzles as values: their rules, their ids and their records."""

import json
import pickle
import random
from itertools import groupby

import pytest
from random_puzzles import DECLARED, KINDS, PALETTE, turned, with_solutions

import betsukai
from betsukai import InputError, Nonogram, Slitherlink, Sudoku
from betsukai.formats.record import puzzle_from, stored_record

SMALL_SUDOKU = ["1..4", ".41.", ".14.", "4..1"]


@pytest.mark.parametrize(
    ("puzzle", "answer", "broken"),
    [
        (Slitherlink(["...", "..."]), ["...", "..."], "there is no loop"),
        (Slitherlink(["..."]), ["#.#"], "row 1, column 3 is cut off from the rest of the inside"),
        (Slitherlink(["..", ".."]), ["#.", ".#"], "not one loop"),
        (Slitherlink(["..."] * 3), ["###", "#.#", "###"], "rest of the outside"),
        (Slitherlink(["..."] * 3), ["###", "#.#", "##."], "rest of the outside"),
        (Slitherlink([".2"]), ["##"], "the 2 in row 1, column 2 has 3 of its sides drawn"),
        (Slitherlink([".."]), ["#"], "row 1 of the answer has 1 cells"),
        (Slitherlink([".."]), ["#x"], "row 1, column 2 holds 'x'"),
        (Nonogram([[1, 1]], [[1], [], [1]]), ["##."], "row 1 has 2, and its clue is 1 1"),
        (Nonogram([[1], [1]], [[1], [1]]), ["#.", "#."], "column 1 has 2"),
        (Sudoku(SMALL_SUDOKU), ["2234", "3412", "2143", "4321"], "its clue is 1"),
        (Sudoku(["...."] * 4), ["1234", "2341", "3412", "4123"], "two 2s in box 1"),
    ],
)
def test_an_answer_that_breaks_a_rule(puzzle, answer, broken):
    assert broken in puzzle.broken_rule(answer)


def test_blocks_of_different_colours_may_touch():
    puzzle = Nonogram.from_picture(["rgg.g"], PALETTE)
    assert puzzle.rows == (((1, "r"), (2, "g"), (1, "g")),)
    assert puzzle.broken_rule(["rgg.g"]) is None


@pytest.mark.parametrize(
    ("puzzle", "its_id"),
    [
        (Slitherlink(["221", "2..", "..0"]), "ebe9f6ac56f556fd"),
        (Nonogram([[2], [2], [2], [1]], [[2], [1], [2], [2]]), "38e76e75e3527608"),
        (Nonogram.from_picture(["rg.", ".gg"], PALETTE), "986c12448df56d7d"),
        (Sudoku(SMALL_SUDOKU), "9dbc801218233979"),
        (Sudoku(["12....", "....3.", "......", "..4...", "......", ".....5"]), "7c6e9218593ceb6e"),
    ],
)
def test_ids_never_change(puzzle, its_id):
    assert puzzle.id == its_id


@pytest.mark.parametrize("kind", KINDS)
def test_an_id_is_shared_by_exactly_the_turns_and_mirror_images(kind):
    by_id = {}
    for puzzle, _ in with_solutions(kind, 400):
        images = turned(puzzle)
        assert {image.id for image in images} == {puzzle.id}
        if kind in ("slitherlink", "nonogram"):  # the others may also rename digits or colours
            assert by_id.setdefault(puzzle.id, puzzle) in images
    assert len({puzzle.id for puzzle, _ in with_solutions(kind, 400)}) > (
        24 if kind == "variant" else 25 if kind in DECLARED else 150
    )


def test_names_of_digits_and_colours_and_credits_are_no_part_of_an_id():
    renamed = [row.translate(str.maketrans("14", "32")) for row in SMALL_SUDOKU]
    assert Sudoku(renamed, title="Other").id == Sudoku(SMALL_SUDOKU).id
    red, also_red = Nonogram.from_picture(["rg"], PALETTE), {"x": "#CC0000", "a": "#00aa00"}
    assert Nonogram.from_picture(["xa"], also_red).id == red.id
    assert Nonogram.from_picture(["rb"], PALETTE).id != red.id


@pytest.mark.parametrize("kind", KINDS)
def test_records_and_pickles_round_trip(kind):
    rng = random.Random(2)
    for _ in range(20):
        record = betsukai.check(KINDS[kind](rng), proof="fastest")
        assert stored_record(json.loads(betsukai.to_json(record))) == record
        assert pickle.loads(pickle.dumps(record)) == record


def test_the_fields_of_a_record():
    puzzle = Slitherlink(["221", "2?.", "..0"], title='A "loop" ループ', author="A. N.")
    fields = json.loads(betsukai.to_json(betsukai.check(puzzle)))
    assert isinstance(fields.pop("score"), float)
    assert (fields.pop("techniques"), fields.pop("grader")) == (
        ["cell count", "dot count", "closed loop", "corner"],
        3,
    )
    assert fields == {
        "schema": 1,
        "id": puzzle.id,
        "genre": "slitherlink",
        "width": 3,
        "height": 3,
        "clues": ["221", "2..", "..0"],
        "title": 'A "loop" ループ',
        "author": "A. N.",
        "verdict": "unique",
        "solution": ["##.", "##.", "..."],
        "another": None,
        "proof": "cp-sat",
        "logic": "simple",
        "difficulty": "medium",
    }


@pytest.mark.parametrize(
    ("genre", "clues", "more", "error"),
    [
        ("slitherlink", ["22", "2"], {}, "row 2 has 1 cells"),
        ("slitherlink", ["27"], {}, "row 1, column 2: '7'"),
        ("slitherlink", "221", {}, "a list of strings"),
        ("slitherlink", [], {}, "at least one row"),
        ("slitherlink", ["." * 501], {}, "past the size limit"),
        ("slitherlink", ["2"], {"width": 2}, "the width is 2"),
        ("slitherlink", ["2"], {"schema": 2}, "schema 2 is newer"),
        ("slitherlink", ["2"], {"title": 7}, "the title must be text"),
        ("nonogram", {"rows": [[1]]}, {}, '"rows" and "columns"'),
        ("nonogram", {"rows": [[-1]], "columns": [[1]]}, {}, "row 1: -1"),
        ("nonogram", {"rows": [[1]], "columns": [[True]]}, {}, "column 1: True"),
        ("nonogram", {"rows": [[1.0]], "columns": [[1]]}, {}, "row 1: 1.0"),
        ("nonogram", {"rows": [[[1, "r"]]], "columns": [[1]]}, {}, "not in the palette"),
        ("nonogram", {"rows": [[]], "columns": [[]]}, {"palette": {"r": "red"}}, "#cc0000"),
        ("sudoku", ["....."] * 5, {}, "can't be 5x5"),
        ("sudoku", ["...5"] * 4, {}, "row 1, column 4: '5'"),
        ("sudoku", ["...."] * 4, {"box": [4, 1]}, "can't have boxes"),
        ("crossword", ["1"], {}, "the genre must be one of"),
    ],
)
def test_a_bad_record(genre, clues, more, error):
    with pytest.raises(InputError, match=error):
        puzzle_from({"genre": genre, "clues": clues, **more})


def test_every_public_name_loads():
    assert "generate" in betsukai.__all__
    assert all(callable(getattr(betsukai, name)) for name in betsukai.__all__)


@pytest.mark.parametrize(
    "picture", [("#",), ("." * 250,), ("#" * 250, "#." * 125), ("#",) * 250, ("a.ab", "bb..")]
)
def test_a_picture_read_whole_has_the_clues_of_its_lines(picture):
    palette = {"a": "#cc0000", "b": "#000000"} if "a" in picture[0] else {}
    halves = picture, [*map("".join, zip(*picture, strict=True))]
    runs = [[[(len([*g]), m) for m, g in groupby(line) if m != "."] for line in h] for h in halves]
    typed, drawn = Nonogram(*runs, palette), Nonogram.from_picture(picture, palette)
    assert drawn == typed
    assert (drawn.id, drawn.fields(), drawn.density) == (typed.id, typed.fields(), typed.density)


@pytest.mark.parametrize("side", [3, 5])
def test_a_latin_square_with_a_bad_box_is_no_sudoku(side):
    digits = "123456789ABCDEFGHIJKLMNOP"[: side * side]
    square = [digits[y:] + digits[:y] for y in range(len(digits))]
    blank = Sudoku(["." * len(digits)] * len(digits))
    assert blank.broken_rule(square) == "two 2s in box 1"
    assert blank.broken_rule([row for y in range(side) for row in square[y::side]]) is None
