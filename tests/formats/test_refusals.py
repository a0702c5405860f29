"""What can't be read is refused with its cause and its place, and doesn't stop the rest."""

import json

import pytest
from reading_samples import COLUMNS, IPUZ, LINE, LOOP, NINE, NON, PZPR, ROWS, SEVEN, SOLVED, grid

import betsukai
from betsukai import InputError
from betsukai.checker.reading import find


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("slither/v:/3/3/221cha", "marked as a variant"),
        ("https://puzz.link/p?tslither/3/3/221cha", "'tslither' has other rules"),
        ("https://example.org/penpa-edit/?m=solve&p=7VZbb9s2", r"Penpa\+"),
        ("slither/3/3/221cha123", "more clues than its size"),
        ("slither/3/3/22F", "'F' has no meaning"),
        ("slither/9999/3/2", "past the size limit"),
        (f"pzprv3\n{PZPR}".replace("3\n2 2", "3\nf\n2 2"), "visit-every-dot"),
        ("3x3t1:2212d0", "not square"),
        ("3x3t0:2212d", "8 cells, and its size needs 9"),
        ("10x10t0dh#1", "random seed"),
        ("2x2xk:1e2b3e4", "a variant's id has 3 parts"),
        ("2x2k:p,_a_,3_4", "the id has 3 edges, and its size needs 24"),
        ("4j:1e2b3e4", "a jigsaw's id has 2 parts"),
        ("5x4:2.1/1/1/1.1//2.1/1//1.2,At", "cells given in advance"),
        ("Killer Sudoku 3\n" + grid(NINE), 'a killer needs "cages"'),
        (f"Hyper Sudoku\n{LINE}", "hyper sudoku has other rules"),
        (f"genre: sudoku\nvariant: anti-knight\n{LINE}", "anti-knight"),
        (json.dumps(IPUZ | {"cages": [{"cells": [[1, 1]]}]}), "a cage with no target"),
        (json.dumps(IPUZ | {"zones": [{"rect": [2, 2, 3, 4]}]}), "region"),
        (json.dumps(IPUZ | {"kind": ["http://ipuz.org/crossword#1"]}), "crossword"),
        ('<puzzleset><puzzle type="triddler"/></puzzleset>', "triangular"),
        ('{"schema": 2, "genre": "sudoku", "clues": 1}', "schema 2 is newer"),
        ('{\n"genre": "sudoku",\n"clues": [1 2]}', "line 3: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("<puzzleset>" + "<a>" * 100, "nested too deeply"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><puzzleset>&b;</puzzleset>', "defines entities"),
        ("<puzzleset>\n<puzzle>\n</puzzleset>", "line 3: not valid XML"),
        *(
            (grid(SEVEN, between).replace("2", word, 1), "line 1")
            for word in ("NaN", "#N/A", "about 2")
            for between in ",;"
        ),
        (grid(SEVEN, " ").replace("2", "two", 1), "line 1"),
        ("22l\n2..\n..0", "line 1, column 3: 'l' is not"),
        ("221.\n2...\nab..", "line 3, column 1: 'a' is not"),
        ("22\n2..\n..0", "line 1 has 2 cells, the others 3"),
        ("2-21\n---\n-3-0", "line 2 has 3 cells, the others 4"),
        ("221\n2\n  0", "spaces for blanks"),
        ("4 4\n221\n2..\n..0", "size is given as 4x4"),
        ("0110\n1111\n0110", "a Slitherlink or a nonogram's picture"),
        (grid(NINE)[:-10], "8 rows of 9 cells"),
        (f"{LINE[:-1]},{SOLVED}", "80 cells; a 9x9 Sudoku has 81"),
        (LINE.replace("8", "B", 1), "cell 18: 'B' is not a digit"),
        ("puzzle,n\n4.00001E+76,1", "a spreadsheet has rounded"),
        (NON.replace("height 4", "height 3"), "line 5: 4 rows follow, and the height is 3"),
        (f"rows:\n{ROWS}", "has no columns"),
        (f"rows:\n2 l\ncolumns:\n{COLUMNS}", "line 2: 'l' is not the length"),
        ("rows:\n1\ncolumns:\n1\ntwo\n1\n", "line 6: '1' alone is not a puzzle"),
        (("." * 501 + "\n") * 2, "past the size limit"),
        ("1.\n" * 5000, "past the size limit"),
        ("Dear diary,\nnothing today.", "there is no puzzle"),
    ],
    ids=lambda value: value[:30],
)
def test_what_can_not_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        betsukai.parse(text)


def test_one_bad_puzzle_does_not_stop_the_rest(tmp_path):
    record = '{"genre": "slitherlink", "clues": ["221", "2..", "..0"]}'
    for good, puzzle in ((LINE, NINE), (record, LOOP)):
        for position in range(3):
            lines = [good, good]
            lines.insert(position, good[:-3])
            (tmp_path / "many").write_text("\n".join(lines))
            items = list(find(tmp_path / "many"))
            assert f"many: line {position + 1}: " in str(items.pop(position))
            assert [item.entry.puzzle for item in items] == [puzzle, puzzle]


@pytest.mark.parametrize("word", ["n/a", "NaN", "N/A", "about 2"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_word_in_a_spreadsheet_is_named_by_its_column(word, delimiter):
    text = f"3,,2,,0\n,1,{word},,2\n2,2,,3,\n".replace(",", delimiter)
    with pytest.raises(betsukai.InputError, match="line 2, column 3: a word is not a Slitherlink"):
        betsukai.parse(text)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("https://puzz.link/p?pzprv3/slither/3/3/2%202/2%20.%20./.%20.%200", "2 cells"),
        (json.dumps({"genre": "akari", "problem": "....\n.1..\n\n..2.\n....\n...."}), "row 3: "),
        (json.dumps({"problem": "1.\n" * 5000}), "row 2012: "),
    ],
    ids=["url", "gap", "limit"],
)
def test_a_fault_in_a_text_within_a_line_names_the_line_of_the_file(text, place):
    with pytest.raises(InputError, match=f"^line 4: {place}"):
        betsukai.parse(f"\n\n\n{text}")


def test_another_genre_under_the_label_of_a_diagonal_does_not_stop_the_rest(tmp_path):
    (tmp_path / "many").write_text(f"{LINE}\nSudoku X,5x4:2.1/1/1/1.1//2.1/1//1.2\n{LINE}\n")
    first, error, last = find(tmp_path / "many")
    assert "many: line 2: " in str(error)
    assert first.entry.puzzle == last.entry.puzzle == NINE
