"""A few small puzzles, each in every format and layout that people save or type it in."""

import json

import betsukai
from betsukai import Nonogram, Slitherlink, Sudoku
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
