"""Files in other programs' layouts are read as they are meant, or refused once."""

import json
from pathlib import Path

import pytest

import betsukai

FOREIGN = Path(__file__).parents[1] / "inputs" / "foreign"
EXPECTED = json.loads((FOREIGN / "expected.json").read_text())
CLUES = ["12.4", "..1.", "2...", ".3.."]
RECORD = {"genre": "sudoku", "clues": CLUES}
TYPED = "genre: sudoku\n" + "\n".join(CLUES) + "\n"
LINE = ".2.9..8....86...7.....7.5..1.3..82.92..3.1..78.65..3.4..1.8.....9...31....5..7.2."
PZPRV3 = "pzprv3\nslither\n2\n2\n3 . \n. 1 \n"
NON = "width 2\nheight 2\nrows\n2\n1\ncolumns\n2\n1\n"


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name, cli):
    expected = EXPECTED[name]
    _, out, err = cli("check", FOREIGN / name, "--json", "--proof", "fastest")
    (record,) = map(json.loads, out.splitlines())
    assert record["verdict"] == expected["verdict"], err
    assert (record["genre"], record["clues"]) == (expected.get("genre"), expected.get("clues"))
    assert expected.get("names", "") in err


@pytest.mark.parametrize(
    "extra",
    [
        {"antiKnight": True},
        {"mystery": [[0, 0], [1, 1]]},
        {"lines": [{"cells": ["R1C1", "R1C2"]}]},
        {"marks": [{"row": 1, "col": 2}]},
        {"groups": ["aaab", "cabb", "ccdb", "cddd"]},
        {"extras": {"arrows": [[0, 1]]}},
        {"type": "killer"},
        {"rules": "Normal rules apply. Digits rise along each thermometer."},
        {"variant": "chess"},
    ],
)
def test_a_field_that_may_be_a_rule_is_refused_by_name(extra):
    with pytest.raises(betsukai.InputError, match=f"{next(iter(extra))}|arrows"):
        betsukai.parse(json.dumps(RECORD | extra))


def test_other_fields_pass():
    extra = {
        "uuid": "0123456789abcdef",
        "published": [2026, 1, 2],
        "notes": "Start at r1c3.",
        "tags": ["easy", "daily"],
        "name": "The King's Puzzle",
        "rules": "Each row, column and region holds every digit once. Have fun!",
        "rating": {"votes": 3, "mean": 4.5},
        "thermos": [],
        "variant": "classic",
    }
    assert betsukai.parse(json.dumps(RECORD | extra)) == [betsukai.Sudoku(CLUES)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("thermo: r1c1 r1c2\n" + TYPED, "thermo"),
        (TYPED + "arrows: r1c1 r1c2\n", "arrows"),
        (TYPED + "\nAnti-knight rules apply.\n", "anti knight"),
        (f"puzzle,cages\n{LINE},r1c1r1c2=3\n", "cages"),
        (f"https://example.org/jigsaw.htm?bd={LINE}", "jigsaw"),
        (PZPRV3 + "v:\n", "variant"),
        (PZPRV3.replace("slither\n", "slither\nv:x\n"), "variant"),
        ("1 2 -2 2\n. 1 -2 2\n3 . -2 .\n", "column 3: a long or negative number"),
        ("rows:\n5 5 5 5 1\ncolumns:\n5 5 5 5 1\n", "1x1 nonogram with a clue that needs 25"),
        ("Size\n12\n12\nCells\n1 2 2\n2 1 1\n1 1 2\n", "layout is not known"),
        ("12 2 34 4\n3 14 1 2\n2 13 4 13\n4 3 12 1\n", "pencil marks"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "rows:\n2; 1 1\ncolumns:\n2; 1; 1\n",
        "rows:\n2 / 1 1\ncolumns:\n2 / 1\n1\n",
        "rows:\n2 1,1\ncolumns:\n2 1 1\n",
        "Mine\n#d\n 0:  #FFFFFF white\n 1:* #000000 black\n: r\n2\n1 1\n: c\n2\n1\n1\n:\n",
    ],
)
def test_lists_of_clues(text):
    assert betsukai.parse(text) == [betsukai.Nonogram([[2], [1, 1]], [[2], [1], [1]])]


@pytest.mark.parametrize(
    "text",
    [
        "[[2, 2, 1], [2, -1, -1], [-1, -1, 0]]",
        "2,2,1\n2,-1,-1\n-1,-1,0\n",
        "int clues[3][3] = {\n  {2, 2, 1},\n  {2, -1, -1},\n  {-1, -1, 0}};\n",
        "`221`\n`2..`\n`..0`\n",
        "`https://puzz.link/p?slither/3/3/221cha`",
    ],
)
def test_other_ways_to_write_a_grid(text):
    assert betsukai.parse(text) == [betsukai.Slitherlink(["221", "2..", "..0"])]


@pytest.mark.parametrize(("body", "is_short"), [("221cha", False), ("221", True), ("", True)])
def test_a_link_that_stops_early_gets_a_notice(body, is_short, cli):
    assert ("cut short" in cli("check", f"https://puzz.link/p?slither/3/3/{body}").err) == is_short


def test_credits_are_kept():
    (puzzle,) = betsukai.parse(f'copyright "&copy; 2004 A. Setter"\nlicense CC-BY-4.0\n{NON}')
    assert puzzle.licence == "© 2004 A. Setter; CC-BY-4.0"
    info = 'info:{\n "metadata": {\n  "author": "A/B"\n }\n}\n'
    assert betsukai.parse(PZPRV3 + info)[0].author == "A/B"


def test_unknown_lines_of_a_non_file_are_ignored():
    odd = NON.replace("2\n1\nc", "2\nmaxrule 3\n1\nx-app.version 2\n@seen twice\nc") + "q 1\n"
    assert betsukai.parse(odd) == betsukai.parse(NON)


def test_wildcards(cli, tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_text(TYPED)
    assert "2 puzzles: 2 unique" in cli("check", "*.txt").out
    assert "No such file" in cli("check", "*.non").err


ROWS = [LINE[n : n + 9] for n in range(0, 81, 9)]
GRID = "\n".join(ROWS) + "\n"
MAP = "111222333" * 2 + "114222333" + "441555666" + "444555666" * 2 + "777888999" * 3
LOOP = [[2, 2, 1], [2, -1, -1], [-1, -1, 0]]
SOLVED = "1234341221434321"


@pytest.mark.parametrize(
    "extra",
    [
        {"paths": [[[0, 0], [0, 1]]]},
        {"cage_grid": ["aaab", "cabb", "ccdb", "cddd"]},
        {"box_map": [[1, 1, 1, 2], [3, 1, 2, 2], [3, 3, 4, 2], [3, 4, 4, 4]]},
        {"sandwich_hints": [0, 5, 2, 3]},
        {"shaded": [0, 5]},
        {"bulbs": ["a1", "b2"]},
        {"category": "killer"},
        {"sudoku_type": "diagonal"},
        {"title": "Killer Sudoku"},
        {"rules": "Digits may not repeat along the two main diagonals."},
    ],
)
def test_rules_under_innocent_names(extra):
    with pytest.raises(betsukai.InputError, match=r"other rules|may be a rule"):
        betsukai.parse(json.dumps(RECORD | extra))


@pytest.mark.parametrize(
    "extra",
    [
        {"target": [[*map(int, SOLVED[n : n + 4])] for n in range(0, 16, 4)]},
        {"y": [*map(int, SOLVED)], "x": CLUES},
        {"remark": "It is best to start at r1c3."},
        {"variants": ["classic"], "variation": "Classic Sudoku", "constraints": ["row", "box"]},
        {"region": "EU", "time_zone": "Europe/Paris"},
        {"regions": ["aabb", "aabb", "ccdd", "ccdd"]},
    ],
)
def test_fields_that_add_no_rule(extra):
    assert betsukai.parse(json.dumps(RECORD | extra)) == [betsukai.Sudoku(CLUES)]


@pytest.mark.parametrize(
    "text",
    [
        f"Anti-knight\n{GRID}",
        f"# Hyper Sudoku\n{GRID}",
        f"{LINE} diagonal",
        f"{LINE},{MAP}",
        f"puzzle,boxes\n{LINE},{MAP}",
        GRID + "\n" + "\n".join(MAP[n : n + 9] for n in range(0, 81, 9)),
        f"[Puzzle]\n{GRID}[Regions]\n{GRID}",
        "Samurai\n" + f"{LINE}\n" * 5,
        (LINE * 6)[:441],
        f'<opensudoku><game data="{LINE.replace(".", "0")}"><cage sum="3"/></game></opensudoku>',
        json.dumps({"game": "tents", "grid": LOOP}),
        json.dumps({"rows": [[1]], "columns": [[1]], "givens": [[0, 0]]}),
        "Minesweeper\n221\n2..\n..0",
        "1 1\n2 1\n1 2\n\n1 2\n2 1\n1 1",
        "3 3\n2.\n.3\n1.",
        "12-12-1\n-1102-1\n3-11-13",
        "1.2 3.1\n2.0 1.3\n0.1 2.2",
        "rows:\n1,1 1\n1,1 1\ncolumns:\n1,1 1\n1,1 1",
        '{"a": 1}\n{"a": 2}\n{"a": 3}',
        "A\n4 5 6\n7\n\nB\n12 5\n6 6 6\n\nC\n9\n8 8",
    ],
)
def test_one_refusal_and_no_verdict(text, cli, tmp_path):
    (tmp_path / "other.txt").write_text(text)
    (record,) = map(json.loads, cli("check", tmp_path / "other.txt", "--json").out.splitlines())
    assert record["verdict"] == "invalid"


@pytest.mark.parametrize(
    "text",
    [
        "grid = [[2, 2, 1],\n [2, -1, -1],\n [-1, -1, 0]]",
        "array([[ 2,  2,  1],\n       [ 2, -1, -1],\n       [-1, -1,  0]], dtype=int8)",
        "puzzle = 221\n2..\n..0",
        ",0,1,2\n0,2,2,1\n1,2,,\n2,,,0",
        "0,1,2\n2,2,1\n2,,\n,,0",
        "  A B C\n1 2 2 1\n2 2 . .\n3 . . 0",
    ],
)
def test_code_and_labels_round_a_grid(text):
    assert betsukai.parse(text) == [betsukai.Slitherlink(["221", "2..", "..0"])]


def test_clues_are_parted_in_the_way_that_fits():
    (puzzle,) = betsukai.parse("rows: 4,4,2 1,2 1,1 3\ncolumns: 3,4,2,3,1 2,1 1,1")
    assert (puzzle.width, puzzle.height) == (7, 5)


@pytest.mark.parametrize(
    "rows",
    [
        "b,.,.,\n.,w,.,\n.,.,.,",
        "['b', '.', '.'],\n['.', 'w', '.'],\n['.', '.', '.']",
        "| | | |\n|---|---|---|\n| b | | |\n| | w | |\n| | | |",
        "# a comment\nb..\n.w.\n...\n=======",
        "b..\n\n.w.\n...",
    ],
)
def test_other_ways_to_type_a_named_genre(rows):
    assert betsukai.parse(f"genre: masyu\n{rows}") == betsukai.parse("genre: masyu\nb..\n.w.\n...")
