"""Each format, and each way that people save or type one, gives exactly the right puzzle."""

import json
import logging

import pytest
from reading_samples import (
    CASES,
    COLUMNS,
    FOUR,
    IPUZ,
    LINE,
    LOOP,
    NINE,
    NON,
    ROWS,
    SEVEN,
    TINY,
    WIDE,
    boxed,
    grid,
)

import betsukai
from betsukai import InputError, Nonogram, Slitherlink, Sudoku
from betsukai.checker.reading import find


@pytest.mark.parametrize(("puzzle", "text"), CASES, ids=range(len(CASES)))
def test_a_text_gives_its_puzzle_however_it_is_saved(puzzle, text, tmp_path):
    assert betsukai.parse(text) == [puzzle]
    path = tmp_path / "puzzle"
    saves = [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\n"), ("utf-8", "\r")]
    for encoding, line_end in saves:
        path.write_bytes(f"\n{text}\n\n".replace("\n", line_end).encode(encoding))
        (found,) = find(path)
        assert found.entry.puzzle == puzzle
        assert found.entry.answer is None or not puzzle.broken_rule(found.entry.answer)


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        (grid(SEVEN) + "\n" + grid(SEVEN) + "\n" + grid(LOOP), [SEVEN, SEVEN, LOOP]),
        (grid(WIDE) + "\n" + grid(WIDE), [WIDE, WIDE]),
        (grid(LOOP) + "---\n" + grid(LOOP), [LOOP, LOOP]),
        (grid(LOOP) + "# the next\n" + grid(LOOP), [LOOP, LOOP]),
        (f"3 3\n{grid(LOOP, ' ')}3 4\n{grid(WIDE, ' ')}", [LOOP, WIDE]),
        (f"1.\n{grid(SEVEN)}\n2.\n{grid(SEVEN)}", [SEVEN, SEVEN]),
        (f"1\n{grid(NINE)}2\n{grid(NINE)}", [NINE, NINE]),
        (grid(NINE) * 3, [NINE] * 3),
        ((boxed(" ", "") + "\n") * 2, [NINE] * 2),
        (f"Grid 01\n{grid(NINE)}Grid 02\n{grid(NINE)}", [NINE] * 2),
        (f"rows:\n{ROWS}columns:\n{COLUMNS}" * 2 + LINE, [TINY, TINY, NINE]),
        (f"{NON}====\n{NON}", [TINY, TINY]),
        (f"{LINE}\n3x3t0:2212d0\n{grid(LOOP)}slither/3/3/221cha", [NINE, LOOP, LOOP, LOOP]),
        (f"{LINE}\n{'.' * 81}", [NINE, Sudoku(["." * 9] * 9)]),
        (json.dumps([IPUZ] * 2000, indent=1), [FOUR] * 2000),
        ("$1\n1\n1\n2\n0\n$2\n1\n1\n", [Nonogram([[2], []], [[1], [1]]), Nonogram([[1]], [[1]])]),
    ],
    ids=lambda value: "",
)
def test_many_puzzles_in_one_text(text, puzzles):
    assert betsukai.parse(text) == puzzles


@pytest.mark.parametrize(
    ("between", "blank"), [("", "."), ("", "-"), (" ", "-"), ("", "_"), (",", ""), ("\t", "")]
)
def test_blank_rows_are_rows_wherever_they_are(between, blank):
    puzzle = Slitherlink([".....", "2.21.", ".....", ".....", ".3.0.", "....."])
    for heading in ("6 5\n", "Mine\nsize: 5x6\n\n"):
        assert betsukai.parse(heading + grid(puzzle, between, blank)) == [puzzle]


def test_a_guess_is_told(caplog):
    logging.getLogger("betsukai").propagate = True
    assert betsukai.parse(grid(SEVEN).replace("\n", "\n\n", 1)) == [SEVEN]
    assert {*caplog.messages} == {"line 2: read as a gap within one 7x7 grid, not between two"}


def test_the_genre_and_format_settle_what_is_ambiguous():
    assert betsukai.parse(grid(FOUR), genre="sudoku") == [FOUR]
    assert betsukai.parse(grid(FOUR), genre="slitherlink") == [Slitherlink(FOUR.clues)]
    assert betsukai.parse(("".join(FOUR.clues) + "\n") * 40, genre="sudoku") == [FOUR] * 40
    assert betsukai.parse(("".join(SEVEN.clues) + "\n") * 2, format="lines") == [SEVEN] * 2
    assert betsukai.parse(f"4 5\n{COLUMNS}{ROWS}", format="puzzlekit") == [TINY]
    assert betsukai.parse(f"3 3 # size\n{grid(LOOP)}\nxx.\n-x.\n", format="slk") == [LOOP]
    with pytest.raises(InputError, match="this is a slitherlink, not a sudoku"):
        betsukai.parse("slither/3/3/221cha", genre="sudoku")


@pytest.mark.parametrize(
    "text", ["." * 81, "0" * 81, "1" + "0" * 80, "123" + "." * 78, ".........\n" * 9]
)
def test_a_blank_or_nearly_blank_sudoku_needs_no_genre(text):
    [puzzle] = betsukai.parse(text)
    assert puzzle.genre == "sudoku"
    assert "".join(puzzle.clues) == text.replace("\n", "").replace("0", ".")
    assert betsukai.parse(text, genre="slitherlink")[0].genre == "slitherlink"
    line = text.replace("\n", "")
    assert betsukai.load(line) == betsukai.parse(f"{line}:2") == [puzzle]


def test_a_title_in_a_list_of_sudokus_goes_to_the_next_alone():
    line = "123456789" + "0" * 72
    first, second, titled, last = betsukai.parse(f"{line}\n{line}\ntitle: Third\n{line}\n{line}\n")
    assert first == second == titled == last == betsukai.Sudoku(["123456789", *["." * 9] * 8])
    assert [each.title for each in (second, titled, last)] == [None, "Third", None]


def test_a_row_of_spaces_with_one_number_is_no_heading():
    rows = [" 32   ", " 1  20", "  2  0", "   3  ", "3 1 11", " 1  22"]
    assert betsukai.parse("\n".join(rows)) == [Slitherlink([r.replace(" ", ".") for r in rows])]


def test_a_sudoku_on_one_line_has_no_margins():
    rows = ["." * 10, ".56789...1", *["." * 10] * 7, ".1.......5"]
    assert betsukai.parse("".join(rows)) == [Sudoku(rows)]
