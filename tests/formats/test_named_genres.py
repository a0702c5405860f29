"""The genres that are never guessed, as people and other programs write them and their answers."""

import json
from dataclasses import replace

import pytest

import betsukai
from betsukai.checker.reading import find
from betsukai.formats.answers.progress import read_progress
from betsukai.genres import GENRES, declared


def example(genre):
    return declared(genre).example.puzzle


def solution(genre):
    return declared(genre).example.stages[-1].marks


KILLER_MAP = "aabb\nacbd\neccd\neeff\n"
KILLER_SUMS = "a 7\nb 8\nc 8\nd 5\ne 9\nf 3\n"
KILLER_CELLS = "\n".join(example("killer").typed()[5:])
CALCUDOKU_MAP = "AABB\nCCDD\nEFGG\nEHHG\n"
JIGSAW = "...3\n4...\n...1\n3...\n"
X = "....\n.3.1\n2.4.\n....\n"
AKARI = "...3.\n..#..\n#...#\n..#..\n.3...\n"
LINE = ".2.9..8....86...7.....7.5..1.3..82.92..3.1..78.65..3.4..1.8.....9...31....5..7.2."
GRID = "".join(f"{LINE[n : n + 9]}\n" for n in range(0, 81, 9))
JANKO = "begin\npuzzle {}\nsize {}\nproblem\n{}\nend\n"
TYPED = [
    ("killer", f"Killer Sudoku\n{KILLER_MAP}\n{KILLER_SUMS}"),
    ("killer", f"KILLER SUDOKU 3\ncages:\n{KILLER_MAP}a=7, b=8, c: 8\nd = 5 e 9 f 3"),
    ("killer", "genre: killer\naabbacbdeccdeeff\n7,8,8,5,9,3"),
    ("killer", f"genre: sumdoku\n....\n....\n....\n....\n\n{KILLER_MAP}\n{KILLER_SUMS}"),
    ("killer", f"Killer 12\n{KILLER_CELLS}"),
    (
        "killer",
        "genre: killer\n4 4\n7 - 8 -\n- 8 - 5\n9 - - -\n- - 3 -\n"
        + "\n".join(map(" ".join, ["1122", "1324", "5334", "5566"])),
    ),
    ("calcudoku", f"KenKen\n{CALCUDOKU_MAP}a 2÷\nb 1-\nc 6x\nd 3-\ne 12x\nf 1\ng 6+\nh 6+"),
    (
        "calcudoku",
        f"genre: kenken\n4\n{CALCUDOKU_MAP}A / 2\nB - 1\nC * 6\nD - 3\nE * 12\nF = 1\nG + 6\nH + 6",
    ),
    ("jigsaw", f"Jigsaw\n{JIGSAW}regions:\nAABB\nCADB\nCADB\nCCDD"),
    ("jigsaw", f"Irregular Sudoku\n{JIGSAW}\n1 1 2 2\n3 1 4 2\n3 1 4 2\n3 3 4 4"),
    ("jigsaw", "genre: jigsaw\n0003400000013000 AABBCADBCADBCCDD"),
    (
        "jigsaw",
        JANKO.format(
            "sudoku",
            4,
            "- - - 3\n4 - - -\n- - - 1\n3 - - -\nareas\n1 1 2 2\n3 1 4 2\n3 1 4 2\n3 3 4 4",
        ),
    ),
    ("diagonal", "Sudoku X\n0 0 | 0 0\n0 3 | 0 1\n----+----\n2 0 | 4 0\n0 0 | 0 0"),
    ("diagonal", "# Diagonal Sudoku\n.. ..\n.3 .1\n\n2. 4.\n.. .."),
    ("diagonal", f"{X}genre: diagonal"),
    ("diagonal", JANKO.format("sudoku, diagonals", 4, "- - - -\n- 3 - 1\n2 - 4 -\n- - - -")),
    (
        "diagonal",
        json.dumps({"type": "Sudoku X", "grid": [[0] * 4, [0, 3, 0, 1], [2, 0, 4, 0], [0] * 4]}),
    ),
    ("futoshiki", "Futoshiki\n. . .<.\n\n. 1 . 3\n\n. .<. .\n^     ^\n. . . ."),
    (
        "futoshiki",
        "genre: futoshiki\n_  _  _ <_\n_  1  _  3\n_  _< _  _\n∧        ∧\n_  _  _  _",
    ),
    (
        "futoshiki",
        JANKO.format(
            "futoshiki",
            4,
            "\n".join(
                map(
                    " ".join,
                    ["-----<-", "-------", "--1---3", "-------", "---<---", "^-----^", "-------"],
                )
            ),
        ),
    ),
    ("futoshiki", f"genre: futoshiki\n{betsukai.draw(example('futoshiki'))}"),
    ("binairo", "Takuzu\n....\nX...\nXX..\n..O."),
    ("binairo", "genre: binairo\nd1c11d0a"),
    ("akari", f"Light Up\n{AKARI}"),
    ("akari", "genre: akari\n,,,,\n" + "\n".join(map(",".join, AKARI.split())) + "\n,,,,"),
    ("akari", f"{AKARI}\ngenre: akari\n"),
    ("akari", f"akari\n{betsukai.draw(example('akari'))}"),
    ("yajilin", "Yajilin\n5 5\n- 1s - - -\nv1 - - - -\n- - - 1n -\n- - 0↑ - -\n- - - - 1w"),
    ("kakuro", "genre: kakuro\n4 4\n- 4, 7, -\n,3 0 0 16,\n,14 0 0 0\n- ,10 0 0"),
    ("kakuro", JANKO.format("kakuro", 4, "x 400 700 x\n3 - - 1600\n14 - - -\nx 10 - -")),
    ("kakuro", "genre: kakuro\n12.347.19"),
    ("star-battle", "genre: star battle\n5x1.AABBCADBBCAAABBAAEBEAAEEE"),
    ("star-battle", "genre: queens\n1,1,2,2,3,1,4,2,2,3,1,1,1,2,2,1,1,5,2,5,1,1,5,5,5"),
    (
        "star-battle",
        "Star Battle\n5 5 1\n"
        + "\n".join(map(" ".join, ["11223", "14223", "11122", "11525", "11555"])),
    ),
    (
        "masyu",
        JANKO.format(
            "masyu", 5, "\n".join(" ".join(row).replace(".", "-") for row in example("masyu").clues)
        ),
    ),
]


@pytest.mark.parametrize(("genre", "text"), TYPED)
def test_as_it_is_typed(genre, text):
    assert betsukai.parse(text) == [example(genre)]
    assert betsukai.parse(text.replace("\n", " \r\n")) == [example(genre)]


def test_one_file_may_have_them_all():
    texts = [
        (genre, text) for genre, text in TYPED if text.startswith("genre") or text[0].isupper()
    ]
    puzzles = betsukai.parse("\n\n".join(text for _, text in texts))
    assert puzzles == [example(genre) for genre, _ in texts]


def test_an_empty_section_is_no_clues():
    first, second = betsukai.parse(f"genre: killer\n{X}cages:\n\ngenre: futoshiki\n{X}less:\n")
    assert (first.cages, second.less, second.clues) == ((), (), example("diagonal").clues)


def test_sbn():
    (puzzle,) = betsukai.parse("551W7kxqe40", genre="star-battle")
    assert betsukai.count_solutions(puzzle, solver="brute-force") == 1


def test_puzzlekits_data_set_and_its_solutions(tmp_path):
    rows = "- 1s - - -\n1s - - - -\n- - - 1n -\n- - 0n - -\n- - - - 1w"
    loop = "x - se ew sw\n- x ns x ns\nse ew nw - ns\nne sw - se nw\nx ne ew nw -"
    data = {"1": {"problem": f"5 5\n{rows}", "solution": f"5 5\n{loop}"}}
    (tmp_path / "a.json").write_text(json.dumps({"name": "Yajilin", "data": data}))
    (found,) = find(tmp_path / "a.json")
    assert found.entry[:2] == (example("yajilin"), solution("yajilin"))
    (binairo,) = betsukai.parse("2 4\n1 - 2 -\n- - - 2", genre="binairo", format="puzzlekit")
    assert (binairo.clues, binairo.distinct) == (("0.1.", "...1"), False)


def test_cages_in_other_programs_json():
    cages = example("calcudoku").cages
    theirs = [
        {"operator": c.op.replace("*", "x"), "value": c.target, "cells": c.cells} for c in cages
    ]
    assert betsukai.parse(json.dumps({"type": "KenKen", "cages": theirs})) == [example("calcudoku")]
    cages = [
        {"cells": [[x + 1, y + 1] for y, x in c.cells], "value": c.target}
        for c in example("killer").cages
    ]
    ipuz = {"kind": ["http://ipuz.org/sudoku#1"], "puzzle": [[0] * 4] * 4, "boxes": True}
    assert betsukai.parse(json.dumps(ipuz | {"cages": cages})) == [example("killer")]
    zones = [{"line": [1, 1, 4, 4]}, {"line": [4, 1, 1, 4]}]
    assert betsukai.parse(json.dumps(ipuz | {"zones": zones}))[0].genre == "diagonal"
    [both] = betsukai.parse(json.dumps(ipuz | {"zones": zones, "cages": cages}))
    assert {rule.kind for rule in both.rules} == {"killer", "diagonal"}


@pytest.mark.parametrize(
    "text",
    [
        f"Sudoku X\n{LINE}",
        f"Sudoku (diagonal)\n{LINE}",
        f"{LINE}, Diagonal Sudoku",
        f"https://www.sudokuwiki.org/SudokuX.aspx?bd={LINE}",
        "https://www.sudokuwiki.org/sudokux.aspx?bd=X9B"
        + "".join(f"0{c}" for c in LINE).replace(".", "0"),
        json.dumps({"title": "Sudoku X", "puzzle": LINE}),
    ],
)
def test_a_diagonal_on_one_line(text):
    (puzzle,) = betsukai.parse(text)
    assert (puzzle.genre, "".join(puzzle.clues)) == ("diagonal", LINE)


@pytest.mark.parametrize(
    "title", ["Killer whale", "Bridges", "Jigsaw", "Diagonal stripes", "Queens"]
)
@pytest.mark.parametrize("key", ["", "title: "])
def test_an_everyday_title_names_no_genre(title, key):
    bodies = {GRID: "sudoku", "rows:\n1\ncolumns:\n1": "nonogram", "##.\n.#.": "nonogram"}
    for body, genre in bodies.items():
        (puzzle,) = betsukai.parse(f"{key}{title}\n{body}")
        assert (puzzle.genre, puzzle.title) == (genre, title)


@pytest.mark.parametrize("layout", ["{}\n{}", "# {} 3\n{}", '{{"title": "{}", "puzzle": "{}"}}'])
def test_killer_alone_is_a_level_only_over_enough_givens(layout):
    assert betsukai.parse(layout.format("Killer", LINE))[0].genre == "sudoku"
    for title, cells in (("Killer", "5".ljust(81, ".")), ("Diagonal", LINE)):
        with pytest.raises(betsukai.InputError, match=f"give {title.lower()} as its genre"):
            betsukai.parse(layout.format(title, cells))


def test_a_picture_may_be_called_anything():
    for body in ("rows:\n1\ncolumns:\n1", "##.\n.#."):
        assert betsukai.parse(f"title: Light up\n{body}")[0].genre == "nonogram"
    assert betsukai.parse('{"title": "Light up", "grid": ["##.", ".#."]}')[0].genre == "nonogram"


@pytest.mark.parametrize("genre", [*GENRES][3:])
def test_a_drawn_solution_ends_before_the_next_puzzle(genre, tmp_path):
    puzzle, body = example(genre), "\n".join(example(genre).typed())
    drawing = betsukai.draw(puzzle, solution(genre))
    (tmp_path / "a.txt").write_text(
        f"genre: {genre}\n{body}\nsolution:\n{drawing}\n\n{body}", "utf-8"
    )
    entries = [found.entry[:2] for found in find(tmp_path / "a.txt")]
    assert entries == [(puzzle, solution(genre)), (puzzle, None)]


def test_titles_part_a_mixed_file():
    puzzles = betsukai.parse(f"Sudoku 1\n{GRID}\nSudoku X\n{GRID}\n{GRID}\nSudoku 4\n{GRID}")
    assert [puzzle.genre for puzzle in puzzles] == ["sudoku", "diagonal", "diagonal", "sudoku"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"Killer Sudoku X\n{KILLER_MAP}{KILLER_SUMS}", "killer sudoku x has other rules"),
        (f"Diagonal killer\n{GRID}", "diagonal killer' has other rules"),
        (f"Killer Sudoku\n{KILLER_MAP}{KILLER_SUMS}\nBoth diagonals differ too.", "diagonal"),
        (f"Anti-knight Sudoku X\n{X}", "other rules"),
        (f"Sudoku X\n# anti-knight\n{X}", "other rules"),
        (f"Toroidal Akari\n{AKARI}", "toroidal akari"),
        (f"genre: Killer Sudoku X\n{X}", "other rules"),
        (f"Diagonal KenKen\n{X}", "diagonal calcudoku has other rules"),
        (f"Killer Sudoku\n{GRID}", 'a killer needs "cages"'),
        (f"Diagonal\n{GRID}", "if it is one, give diagonal as its genre"),
        (f"diagonals: both\n{GRID}", "give diagonal as its genre"),
        ("distinct: false\n0.\n.1", "give binairo as its genre"),
        (f"{GRID}\nSudoku X", "other rules"),
        (f"Sudoku with arrows\n{GRID}", "other rules"),
        (json.dumps({"genre": "sudoku", "clues": X.split(), "variant": "diagonal"}), "other rules"),
        (f"genre: killer\n{KILLER_MAP}a 7", "the cage b at row 1, column 3 has no target"),
        (f"genre: killer\n{KILLER_MAP}{KILLER_SUMS}z 4", "line 12: the cage z is not in the map"),
        ("genre: killer\naabb\nccdd\naaee\nffgg\na 1", "line 4: the cage a is in two pieces"),
        ("genre: killer\ncages:\n3 r1c1 r2c2", "needs its size"),
        ("genre: killer\nsize: 25\ncages:\n3 r1c1", "past the size limit"),
        ("genre: calcudoku\naa\nbb\na 3\nb 3+", "no operation, as at row 1, column 1"),
        (
            "genre: futoshiki\n. . .\n ^\n. . .\n. . .",
            "line 3: the \\^ at character 2 is not under",
        ),
        (f"genre: jigsaw\n{JIGSAW}AABB\nCCDD\nAABB\nCCDD", "more than one piece: row 3, column 1"),
        ("genre: hashi\n1.9", "line 2: column 3: '9' is not a clue"),
    ],
)
def test_refusals(text, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.parse(text)


@pytest.mark.parametrize("genre", [*GENRES][3:])
@pytest.mark.parametrize("plain", [False, True])
def test_our_drawings_are_answers(genre, plain):
    puzzle, stages = declared(genre).example
    assert betsukai.verify(puzzle, betsukai.draw(puzzle, stages[-1].marks, plain=plain))
    assert not betsukai.verify(puzzle, betsukai.draw(puzzle, stages[0].marks, plain=plain))


@pytest.mark.parametrize(
    ("genre", "answer"),
    [
        ("akari", "..L3L\nL.#L.\n#.L.#\n.L#.L\nL3L.."),
        ("akari", "- - o x o\no - x o -\nx - o - x\n- o x - o\no x o - -"),
        ("nurikabe", "o2#2o\n#####\no2#1#\n####o\no2#3o"),
        ("nurikabe", "22x22\nxxxxx\n22x1x\nxxxx3\n22x33"),
        ("binairo", "OOXX\nXOXO\nXXOO\nOXOX"),
        ("futoshiki", "1 2 3<4\n\n4 1 2 3\n\n2 3<4 1\n^     ^\n3 4 1 2"),
        (
            "hashi",
            "3-------2\nH       |\nH       |\nH       |\n4-----1 |\n|       |\n|       1\n|\n1",
        ),
        ("hashi", '3---2\n"...|\n4--1|\n|...1\n1....'),
        ("hashi", "3 - - - 2\n‖       |\n4 - - 1 |\n|       1\n1"),
        (
            "yajilin",
            "# 1v +-+-+\n    |   |\n1v # + # +\n    |   |\n"
            "+-+-+ 1^ +\n|       |\n+-+ 0^ +-+\n  |   |\n# +-+-+ 1<",
        ),
    ],
)
def test_answers_as_people_type_them(genre, answer):
    assert betsukai.verify(example(genre), answer)


@pytest.mark.parametrize(
    ("genre", "answer"),
    [
        (
            "hashi",
            "3-----  2\nH       |\nH       |\nH       |\n4-----1 |\n|       |\n|       1\n|\n1",
        ),
        ("hashi", '3-.-2\n"...|\n4--1|\n|...1\n1....'),
        ("hashi", '3---2\n"...|\n4--1|\n|...1\n1-...'),
        ("hashi", "\n".join(solution("hashi")).replace("+-+-+-+-+", "+-+-+.+-+")),
        ("akari", "..*3*\n*.**.\n#.*.#\n.*#.*\n*3*.."),
        ("nurikabe", "00100\n11111\n00111\n11110\n00100"),
    ],
)
def test_answers_that_are_nearly_right(genre, answer):
    assert not betsukai.verify(example(genre), answer)


def test_progress_with_part_of_a_bridge_is_refused():
    puzzle = replace(example("hashi"), clues=["1.1"])
    assert read_progress(puzzle, "1---1") == ("+-+-+",)
    with pytest.raises(betsukai.InputError, match="r1c1-r1c3 is not drawn alike all the way"):
        read_progress(puzzle, "1-  1")


@pytest.mark.parametrize(
    "text", ["sep=;\n2;;\n;;1", ",,\nMy puzzle,,\n2,,\n,,1", "2.0,,\n,,1.0", "sep=,\n2,,\n,,1"]
)
def test_a_grid_as_a_spreadsheet_or_a_data_frame_saves_it(text):
    (puzzle,) = betsukai.parse(text, genre="nurikabe")
    assert puzzle.clues == (("2", ".", "."), (".", ".", "1"))


def test_an_empty_outer_column_is_counted_with_a_notice(caplog):
    assert betsukai.parse("2,,,\n,,1,", genre="nurikabe")[0].width == 4
    assert "read as 4x2: empty outer cells are counted" in caplog.text


@pytest.mark.parametrize("error", ["#DIV/0!", "#VALUE!", "#NAME?", "#N/A"])
def test_a_spreadsheets_error_is_no_comment(error):
    with pytest.raises(betsukai.InputError, match="line 1: column 1: '#"):
        betsukai.parse(f"{error},,3\n,,\n1,,2", genre="nurikabe")


@pytest.mark.parametrize("rows", [AKARI.replace("#\n", "#\n\n"), AKARI.replace("\n", "\n\n", 4)])
def test_a_grid_with_gaps_is_whole_above_its_solution(rows):
    answer = "\n".join(solution("akari"))
    assert betsukai.parse(f"genre: akari\n{rows}solution:\n{answer}") == [example("akari")]


def test_width_and_height_are_a_size():
    with pytest.raises(betsukai.InputError, match="line 2: the size is given as 5x6"):
        betsukai.parse(f"genre: akari\nwidth: 5\nheight: 6\n{AKARI}")


def test_a_date_above_a_grid_is_no_row():
    assert betsukai.parse(f"Akari\n2024-12-25\n5x5\n{AKARI}") == [example("akari")]


MASYU = "..w...\n.b....\n....w.\nw.....\n"


@pytest.mark.parametrize("rule", ["-----", "------", "___", "* * *"])
def test_a_rule_between_puzzles_is_no_puzzle(rule):
    other = MASYU.replace("b", "w")
    found = betsukai.parse(f"genre: masyu\n{MASYU}\n{rule}\n\n{other}")
    assert [puzzle.clues for puzzle in found] == [tuple(MASYU.split()), tuple(other.split())]


def test_a_gap_in_an_oblong_grid_is_refused_unless_it_has_a_size():
    text = f"genre: masyu\n{MASYU}\n..b...\n......\n.w....\n"
    with pytest.raises(betsukai.InputError, match="line 6: is this a gap in one grid"):
        betsukai.parse(text)
    assert [puzzle.height for puzzle in betsukai.parse(f"size: 6x7\n{text}")] == [7]


@pytest.mark.parametrize("genre", ["akari", "masyu", "nurikabe", "hashi"])
def test_a_puzzle_right_below_a_solution_is_not_lost(genre):
    grid, answer = "\n".join(example(genre).typed()), "\n".join(solution(genre))
    with pytest.raises(betsukai.InputError, match="is a blank line missing"):
        betsukai.parse(f"genre: {genre}\n{grid}\nsolution:\n{answer}\n{grid}\n")
