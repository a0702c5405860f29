"""Each format, and each way that people save or type one, gives exactly the right puzzle."""

import io
import json
import logging

import pytest

import betsukai
from betsukai import InputError, Nonogram, Slitherlink, Sudoku
from betsukai.checker.reading import find
from betsukai.formats.decode import text_of
from betsukai.model.rows import split_rows

LOOP = Slitherlink(["221", "2..", "..0"])
WIDE = Slitherlink(["2.21", "....", ".3.0"])
SEVEN = Slitherlink(["2..222.", "3..2...", "3.312.3", "21.222.", "..3..13", "2..11..", "..2..13"])
GOAL = ("##.#.", "#....", ".....", "#.##.")
TINY = Nonogram.from_picture(GOAL)
INKS = {"r": "#cc0000", "b": "#0000cc"}
COLOUR = Nonogram.from_picture(["rb.", ".rr"], INKS)
LINE = "....4.....7....2.8.....73.5.43.9..2.8..5.3..9.5..1.86.4.26.....9.1....8.....2...."
SOLVED = "298345176375961248614287395143896527826573419759412863482639751931754682567128934"
ZEROS = LINE.replace(".", "0")
NINE = Sudoku(split_rows(LINE, 9))
FOUR = Sudoku(["1..4", ".41.", ".14.", "4..1"])
SIXTEEN = Sudoku(["1.......9A.....G", *["." * 16] * 14, "G.B...........21"])

ROWS, COLUMNS = "2 1\n1\n0\n1 2\n", "2 1\n1\n1\n1 1\n0\n"
NON = f'title "Tiny"\nwidth 5\nheight 4\n\nrows\n{ROWS}\ncolumns\n{COLUMNS}'.replace(" 1\n", ",1\n")
JANKO = "puzzle slitherlink\nauthor Me\nsize 3\nproblem\n2 2 1\n2 - -\nunit 30\n- - 0\n"
JANKO += "solution\nx x -\nx x -\n- - -\nmoves\nab;cd;\nend"
PZPR = "slither\n3\n3\n2 2 1 \n2 - . \n. . 0 \n"
EDGES = "1 0 1 0\n1 0 1 0\n0 0 -1 0\n1 1 0\n0 0 0\n1 1 0\n0 0 0\n"
XML_HEAD = '<?xml version="1.0"?>\n<!DOCTYPE pbn SYSTEM "pbn-0.3.dtd">\n<puzzleset>\n'
XML_GOAL = "<solution><image>\n|XX.X.|\n|X....|\n|.....|\n|X.XX.|\n</image></solution>"
IPUZ = {"kind": ["http://ipuz.org/sudoku#1"], "boxes": True}
IPUZ |= {"puzzle": [[1, 0, None, "4"], [0, {"given": 4}, 1, 0], [0, 1, 4, 0], [4, 0, 0, 1]]}


def grid(puzzle, between="", blank=".", end="\n"):
    return "".join(between.join(row).replace(".", blank) + end for row in puzzle.clues)


def boxed(wall, rule, blank="."):
    rows = [wall.join(split_rows(row, 3)).replace(".", blank) for row in NINE.clues]
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]]) + "\n"


def xml_clues(kind, clues):
    lines = ("".join(f"<count>{block.length}</count>" for block in clue) for clue in clues)
    return f'<clues type="{kind}">{"".join(f"<line>{line}</line>" for line in lines)}</clues>\n'


XML_CLUES = xml_clues("columns", TINY.columns) + xml_clues("rows", TINY.rows)
NUMBERS = [[int(digit, 17) if digit != "." else 0 for digit in row] for row in SIXTEEN.clues]

TEXTS = {
    LOOP: [
        "https://puzz.link/p?slither/3/3/221cha",
        "http://pzv.jp/p.html?slitherlink_edit/3/3/2212j0/",
        "See <https://puzz.link/p?type=editor&slither/3/3/221c.g0/@me>",
        "https://example.org/penpa/?m=solve&amp;p=https://puzz.link/p?slither/3/3/221cha",
        "slither/3/3/221cha",
        "http://www.kanpen.net/slitherlink.html?problem=3/3/2_2_1_/2_._._/._._0_/",
        "https://puzz.link/p?pzprv3.1/slither/3/3/2%202%201/2%20.%20./.%20.%200",
        "3x3t0:2212d0",
        "3:2212bb0",
        "https://example.org/js/loopy.html#3x3t0%3A2212d0",
        "3x3t0dh:2212d0",
        f"pzprv3\n{PZPR}",
        f"pzprv3\n{PZPR}{EDGES}",
        f"pzprv3.1\n{PZPR}0 0 0\n0 0 0\n0 0 0\n{EDGES}",
        f"begin\n{JANKO}",
        f'<html>\n<script type="application/x-janko">\n[begin]\n{JANKO}\n</script></html>',
        "3 3\n2 2 1\n2 - -\n- - 0",
        "# by me\n\n3 3 # rows and columns\n221\n2..\n..0",
        "3\n3\n2 2 1\n2 . .\n. . 0\n1 1 0\n0 0 0\n1 1 0\n0 0 0\n1 0 1 0\n1 0 1 0\n0 0 0 0",
        "221\n2  \n  0",
        "size: 3 3\n221\n2\n  0",
        "Mine\n====\n221\n2??\n??0\n\nBy me, 2026",
        "Abc\n---\n221\n2..\n..0",
        "#########\n# Mine  #\n#########\n221 # the top row\n2..\n..0",
        "+---+---+---+\n| 2 | 2 | 1 |\n+---+---+---+\n| 2 |   |   |\n+---+---+---+\n|   |   | 0 |",
        '"2","2","1"\n"2","",""\n"","","0"',
        "2.0,2.0,1.0\n2.0,,\n,,0.0",
        "sep=;\nMy puzzle;;\n2;2;1\n2;;\n;;0",
        "GENRE : Slither Link\n2 2 1\n2 x x\nx x 0",
        "221\n2..\n..0\nSolution:\n##.\n##.\n...",
        '{"genre": "Slitherlink", "clues": ["221", "2?.", "..0"]}',
        '{\n "genre": "slitherlink",\n "clues": [[2, 2, 1], [2, null, null], [null, null, 0]]\n}',
        '{"data": {"1": {"problem": "3 3\\n2 2 1\\n2 - -\\n- - 0"}}}',
        betsukai.draw(LOOP),
        betsukai.draw(LOOP, ("##.", "##.", "..."), plain=True),
    ],
    WIDE: [
        "4x3\n2.21\n....\n.3.0",
        "3 4\n2\t\t2\t1\n\t\t\t\n\t3\t\t0",
        "3 4\n2-21\n----\n-3-0",
        "2\t\t2\t1\n\t\t\t\n\t3\t\t0",
        "2,,2,1\n,,,\n,3,,0",
        "2 21\n    \n 3 0",
        "2.21\n….\n.3.0",
        "2.21\n\n....\n\n.3.0",
        "2-21\n\n----\n\n-3-0",
        "12)\n2_21\n____\n_3_0",
        "2024-12-25\n\n2.21\n....\n.3.0",
    ],
    SEVEN: [
        "".join(SEVEN.clues),
        grid(SEVEN).replace("\n", "\n\n", 1),
        grid(SEVEN).replace("3\n21", "3\n\n21"),
        "7\n" + grid(SEVEN, " "),
        grid(SEVEN, ",", "", ",\n"),
        "Mine,,,,,,\n,,,,,,\n" + grid(SEVEN, ",", "") + ",,,,,,\n",
        grid(SEVEN, end="\t\n"),
        "No. 12\n" + "".join(f"  {row}\n" for row in SEVEN.clues),
    ],
    TINY: [
        NON,
        NON.replace("\n0\n", "\n\n") + "\n",
        NON.upper(),
        f"rows 4\n{ROWS}columns 5\n{COLUMNS}",
        'width 5\nheight 4\ngoal "11010100000000010110"',
        f"4\n5\n{ROWS}\n{COLUMNS}",
        f"4\n5\n{ROWS}\n{COLUMNS}".replace("\n0\n", "\n\n"),
        f"5 4\n{ROWS}{COLUMNS}",
        f"4 5\n{ROWS}{COLUMNS}",
        f"4 5\n{ROWS}#\n{COLUMNS}\n",
        f"Mine\nwidth: 5\nheight: 4\nRow clues:\n{ROWS}\nCols\n{COLUMNS}\nThe end",
        "rows: 2 1 / 1 / 0 / 1 2\ncolumns: [[2, 1], [1], [1], [1, 1], []]",
        f"rows:\nRow 1: 2 1\nRow 2: 1\nRow 3: -\nRow 4: 1 2\ncolumns:\n{COLUMNS}",
        "https://puzz.link/p?nonogram/5/4/121g1g11h12g1k21g",
        "https://puzz.link/p?nonogram/5/4/121g1g11h12g1k21",
        "5x4:2.1/1/1/1.1//2.1/1//1.2",
        "# 2,1 1 1 1,1 0\n2,1 _ _ _ _ _\n1 _ _ _ _ _\n0 _ _ _ _ _\n1,2 _ _ _ _ _",
        "\n".join(GOAL),
        "\n".join(map(" ".join, GOAL)),
        "\n".join(GOAL).replace("#", "X"),
        "\n".join(GOAL).replace("#", "■").replace(".", "□"),
        "genre: nonogram\n" + "\n".join(GOAL).replace("#", "1").replace(".", "0"),
        '{"columns": [[2, 1], [1], [1], [1, 1], []], "rows": [[2, 1], [1], [0], [1, 2]]}',
        json.dumps({"rows": [["2", 1.0], 1, [], "1 2"], "cols": TINY.columns, "width": "5"}),
        json.dumps({"problem": f"4 5\n{COLUMNS}{ROWS}"}),
        f"{XML_HEAD}<puzzle><copyright>&copy; A & B</copyright>{XML_CLUES}</puzzle></puzzleset>",
        f"{XML_HEAD}<puzzle>{XML_GOAL}</puzzle></puzzleset>",
        "color r #ff0000\nwidth 5\nheight 4\nrows\n2r,1r\n1r\n0\n1r,2r\n"
        "columns\n2r,1r\n1r\n1r\n1r,1r\n0",
        "pzprv3\nnonogram\n4\n5\n. . . 2 . . 1 .\n. . . 1 1 1 1 .\n. 2 1 # # . # .\n"
        ". . 1 . . . . .\n. . . . . . . .\n. 1 2 . . . . .",
    ],
    COLOUR: [
        "colour r: #cc0000\ncolour b: #00c\nrows:\n1r 1b\n2r\ncolumns:\n1r\n1b 1r\n1r",
        "colour r: #cc0000\ncolour b: #00c\nrb.\n.rr",
        "color r #CC0000\ncolor b #0000cc\ncolor g #00ff00\nwidth 3\nheight 2\n"
        'rows\n1r,1b\n2r\ncolumns\n1r\n1b,1r\n1r\ngoal "rb00rr"',
        '<puzzleset><puzzle><color name="red" char="*">c00</color><color name="blue" char="%">'
        "00c</color><solution><image>|*%.|\n|.**|</image></solution></puzzle></puzzleset>",
    ],
    NINE: [
        LINE,
        f"{LINE}:1:{SOLVED}",
        f"000694f16758 {ZEROS}  2.5",
        f"d41d8cd98f00b204e9800998ecf8427e,{LINE}",
        f"{LINE} a remark",
        " ".join(ZEROS),
        ",".join(ZEROS),
        " ".join(NINE.clues),
        "".join("123456789" if c == "." else c.rjust(int(c), ".").ljust(9, ".") for c in LINE),
        f"quizzes,solutions\n{ZEROS},{SOLVED}",
        f'Game No.;Sudoku Puzzle;Time\n1;"{LINE}";0,65;',
        f"solution,task\n{SOLVED},{ZEROS}",
        "Grid 01\n" + grid(NINE, blank="0"),
        "12\n" + grid(NINE),
        "9 9\n" + grid(NINE, " ", "0"),
        "9\n" + grid(NINE, " ", "0"),
        grid(NINE, ",", ""),
        grid(NINE, ",", "0", ",\n"),
        grid(NINE, "\t", ""),
        grid(NINE, " ", "X"),
        grid(NINE, blank="*"),
        grid(NINE, end="\n\n"),
        ",,,,,,,,,\n" + "".join(f",{row}\n" for row in grid(NINE, ",", "").split()) + ",,,,,,,,,",
        boxed("|", "-" * 11),
        boxed("|", "-" * 11, "-"),
        boxed("", "-" * 9),
        boxed(" ", ""),
        boxed("\t", "", "0"),
        boxed(" | ", "----+-----+----"),
        "*-----------*\n" + boxed("|", "|---+---+---|") + "*-----------*\nSimple Sudoku 4.2n",
        betsukai.draw(NINE),
        betsukai.draw(NINE, plain=True),
        f"#AMe\n#N 1\n[Puzzle]\n{grid(NINE)}[State]\n" + "\n".join(split_rows(SOLVED, 9)),
        f"<opensudoku><name>x</name><game data='{ZEROS}'/></opensudoku>",
        '<opensudoku version="2"><folder><game data="version: 1&#10;'
        + "".join(f"{s}|-|{int(c == '.')}|" for c, s in zip(LINE, SOLVED, strict=True))
        + '"/></folder></opensudoku>',
        json.dumps([[int(digit) for digit in row] for row in split_rows(ZEROS, 9)], indent=1),
        json.dumps({"puzzle": ZEROS, "solution": SOLVED}),
        json.dumps([LINE]),
        "".join(f"[{', '.join(row)}],\n" for row in split_rows(ZEROS, 9)),
    ],
    FOUR: [
        "https://puzz.link/p?sudoku/4/4/1h4g41h14g4h1",
        "http://www.kanpen.net/sudoku.html?problem=4/1_._._4_/._4_1_._/._1_4_._/4_._._1_/",
        "2x2:1b4a4_1b1_4a4b1",
        "pzprv3\nsudoku\n4\n1 . . 4\n. 4 1 .\n. 1 4 .\n4 . . 1\n. .[2,3,,] . .",
        "Sudoku for children\n" + grid(FOUR),
        "genre: sudoku\n1 0 | 0 4\n0 4 | 1 0\n\n0 1 | 4 0\n4 0 | 0 1",
        "genre: sudoku\n1..4.41..14.4..1",
        json.dumps(IPUZ),
        f"ipuz({json.dumps(IPUZ, indent=2)})",
    ],
    SIXTEEN: [
        grid(SIXTEEN),
        grid(SIXTEEN).lower(),
        "".join(SIXTEEN.clues),
        "".join(SIXTEEN.clues).translate(str.maketrans("129ABG", "0189AF")),
        "".join(SIXTEEN.clues).translate(str.maketrans("129ABG", "ABIJKP")),
        "\n".join(" ".join(f"{n:2}" for n in row) for row in NUMBERS),
        "\n".join(",".join(map(str, row)) for row in NUMBERS),
    ],
}
CASES = [(puzzle, text) for puzzle, texts in TEXTS.items() for text in texts]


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
        ("2x2xk:1e2b3e4", "diagonal killer Sudoku"),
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


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Café Renée", "cp1252"), ("やさしい問題　１", "cp932"), ('½ ™ ﬁ: 1/2, "x"; #3', "utf-8")],
)
def test_a_title_stays_as_it_was_written(title, encoding, tmp_path):
    path = tmp_path / "p.txt"
    path.write_bytes(f"Title: {title}\nauthor: 007\nlicense: MIT\n{grid(LOOP)}".encode(encoding))
    (puzzle,) = betsukai.load(path)
    assert (puzzle, puzzle.title, puzzle.author, puzzle.licence) == (LOOP, title, "007", "MIT")


@pytest.mark.parametrize(
    ("between", "blank"), [("", "."), ("", "-"), (" ", "-"), ("", "_"), (",", ""), ("\t", "")]
)
def test_blank_rows_are_rows_wherever_they_are(between, blank):
    puzzle = Slitherlink([".....", "2.21.", ".....", ".....", ".3.0.", "....."])
    for heading in ("6 5\n", "Mine\nsize: 5x6\n\n"):
        assert betsukai.parse(heading + grid(puzzle, between, blank)) == [puzzle]


def test_western_dots_are_not_taken_for_japanese(tmp_path):
    (tmp_path / "p").write_bytes(grid(LOOP, blank="·").encode("cp1252"))
    assert betsukai.load(tmp_path / "p") == [LOOP]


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


def test_sources_of_every_kind(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    for name in ("b.txt", "inner/a.sdm", "README.txt", "notes.md", ".hidden"):
        (tmp_path / name).write_text(LINE)
    assert betsukai.load(tmp_path) == [NINE, NINE]
    assert betsukai.load(LINE) == [NINE]
    assert betsukai.load("https://puzz.link/p?slither/3/3/221cha") == [LOOP]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(grid(LOOP).encode("utf-16"))))
    assert betsukai.load("-") == [LOOP]
    with pytest.raises(InputError, match=r"missing\.txt: No such file"):
        betsukai.load(tmp_path / "missing.txt")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\x03\x04", "workbook"), (bytes(range(256)) + bytes(99), "not a text")]
)
def test_a_file_that_is_not_text_is_named(data, cause, tmp_path):
    (tmp_path / "p").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        text_of(tmp_path / "p")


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


@pytest.mark.parametrize("word", ["n/a", "NaN", "N/A", "about 2"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_word_in_a_spreadsheet_is_named_by_its_column(word, delimiter):
    text = f"3,,2,,0\n,1,{word},,2\n2,2,,3,\n".replace(",", delimiter)
    with pytest.raises(betsukai.InputError, match="line 2, column 3: a word is not a Slitherlink"):
        betsukai.parse(text)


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
