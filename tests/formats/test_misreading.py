"""A file gets the verdict of the puzzle that it means, or one refusal."""

import json
from pathlib import Path

import pytest

import betsukai
from betsukai.checker.reading import find

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = json.loads((INPUTS / "misread" / "expected.json").read_text())
HASHI = "4.4\n...\n4.4"
CLUES, SOLUTION = ["12.4", "341.", "214.", "4321"], ["1234", "3412", "2143", "4321"]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples(name, cli):
    expected = EXPECTED[name]
    ran = cli("check", INPUTS / "misread" / name, "--json", "--proof", "fastest", *expected["args"])
    (record,) = map(json.loads, ran.out.splitlines())
    if not (expected.get("or_refused") and record["verdict"] == "invalid"):
        fields = expected.keys() & {"verdict", "genre", "solution"}
        assert {name: record[name] for name in fields} == {name: expected[name] for name in fields}


def with_key(key, value):
    record = {"genre": "hashi", "clues": HASHI.split(), key: value}
    typed = f"genre: hashi\n{key}: {str(value).lower()}\n{HASHI}"
    return (
        typed,
        json.dumps(record),
        f'genre,clues,{key}\nhashi,"[""4.4"",""..."",""4.4""]",{value}',
    )


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("max bridges", 3), ("bridges", "triple"), ("wrap", True), ("connected", False)],
        *[("ways", 3), ("allow_crossing", "yes"), ("topology", "torus"), ("lanes", "1-3")],
    ],
)
def test_a_key_that_could_change_the_rules_is_refused_by_name(key, value):
    for text in with_key(key, value):
        with pytest.raises(betsukai.InputError, match=key.replace("_", ".")):
            betsukai.parse(text)


def test_a_slip_is_refused_with_the_key_that_was_meant():
    with pytest.raises(betsukai.InputError, match="nearest is stars"):
        betsukai.parse("genre: queens\nstrs: 2\nAABB\nAABB\nCCDD\nCCDD", ignore_text=True)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("issue", 14), ("setter", "Ann"), ("solved in", "12 min"), ("week", 3), ("stars", 4)],
        *[("note", "Start in a corner. Have fun!"), ("tested", True), ("clue_count", 4)],
    ],
)
def test_everyday_notes_pass(key, value):
    for text in with_key(key, value):
        assert betsukai.parse(text) == [betsukai.new_puzzle("hashi", HASHI.split())]


def holders_of(words, clues, solution):
    numbers = [[int(digit) for digit in row.replace(".", "0")] for row in clues]
    answer = solution and [[*map(int, row)] for row in solution]
    grid = [[{"value": n, "given": True} if n else {} for n in row] for row in numbers]
    ipuz = {"kind": ["http://ipuz.org/sudoku#1"], "boxes": True, "puzzle": numbers}
    return [
        json.dumps({"genre": "sudoku", "clues": clues, "note": words, "solution": solution}),
        json.dumps({"genre": "sudoku", "clues": clues, "rules": words, "solution": solution}),
        json.dumps(
            {"size": 4, "grid": grid, "ruleset": words, "solution": "".join(solution or "")}
        ),
        json.dumps(ipuz | {"intro": words, "solution": answer}),
        "\n".join(
            [
                "genre: sudoku",
                f"note: {words}",
                *clues,
                *(["solution:", *solution] if solution else []),
            ]
        ),
    ]


@pytest.mark.parametrize(
    "words",
    ["The corners add up to 10.", "Digits may repeat in a box.", "Each diagonal contains 1-4."],
)
def test_a_rule_in_words_is_quoted_unless_the_files_solution_settles_it(words):
    for clues, solution in ((CLUES, None), (["1..."] + ["...."] * 3, SOLUTION)):
        for text in holders_of(f"Normal rules apply. {words}", clues, solution):
            with pytest.raises(betsukai.InputError, match=f"{words}.*--ignore-text"):
                betsukai.parse(text)
            assert betsukai.parse(text, ignore_text=True) == [betsukai.Sudoku(clues)]
    for text in holders_of(words, CLUES, SOLUTION):
        assert betsukai.parse(text) == [betsukai.Sudoku(CLUES)]


def test_the_usual_rules_pass_in_other_words():
    words = "Place the digits 1 to 4 so that no digit repeats in a row, column or 2x2 box. Enjoy!"
    for text in holders_of(words, CLUES, None):
        assert betsukai.parse(text) == [betsukai.Sudoku(CLUES)]


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        ("2.3..\n.....\n3.4.2\n.....\n1.2.1", None),
        ("OX.O..\n..X...\n.O..X.\nX.....", None),
        ("1 2\n\n 1 2\n\n2   1", "nurikabe"),
        ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/range.html#3x3:a2b3a1b", None),
        ((("1." * 1000) + "\n") * 2000, None),
        ((INPUTS / "faults" / "lz-link.txt").read_text(), None),
    ],
    ids=["hashi", "binairo", "ragged spaces", "another game", "vast", "unpacks too far"],
)
def test_what_would_be_misread_is_refused(text, genre):
    with pytest.raises(betsukai.InputError, match=r"--genre|spaces for|other rules|size limit"):
        betsukai.parse(text, genre=genre)


def test_a_queens_region_in_pieces_is_written_and_drawn_as_one(tmp_path):
    [puzzle] = betsukai.load(INPUTS / "misread" / "queens-split-region.txt")
    assert betsukai.draw(puzzle).count("A") == betsukai.to_svg(puzzle).count(">A<") == 2
    for format in ("txt", "jsonl", "csv"):
        [path] = betsukai.export(puzzle, format=format, out=tmp_path / f"a.{format}")
        assert betsukai.load(path) == [puzzle]
    with pytest.raises(betsukai.InputError, match="a region in pieces"):
        betsukai.export(puzzle, format="url", out=tmp_path / "urls.txt")


@pytest.mark.parametrize(
    ("game", "game_id", "moves", "progress"),
    [
        ("Loopy", "2x1t0:33", ["0y1n", "4y", "4u5y"], (" # ? ", "? . #", " ? ? ")),
        ("Pattern", "2x2:2/1/2/1", ["F0,0,2,1", "E1,1,1,1"], ("##", "?.")),
        ("Solo", "2x2:1o", ["R1,0,2", "P2,0,3", "R0,1,3", "R0,1,0"], ("12??", *["????"] * 3)),
        ("Light Up", "2x2:Bc", ["L1,0", "I0,1", "L1,1", "L1,1"], (".*", ".?")),
        ("Pearl", "2x2:Wc", ["F1,0,0;F4,1,0", "M8,0,0;M2,0,1"], ("+-+", "..?", "+?+")),
        ("Bridges", "5x1m2:1a3a2", ["L0,0,2,0,1", "L2,0,4,0,1"], ("+-+-+?+?+",)),
    ],
)
def test_a_saved_games_moves_are_its_progress(game, game_id, moves, progress, tmp_path):
    keys = ["SAVEFILE", "GAME", "PARAMS", "DESC", "STATEPOS", *["MOVE"] * len(moves), "MOVE"]
    values = ["Simon Tatham", game, *game_id.split(":"), str(len(moves) + 1), *moves, moves[0]]
    lines = (f"{key:8}:{len(value)}:{value}\n" for key, value in zip(keys, values, strict=True))
    (tmp_path / "a.sav").write_text("".join(lines))
    [found] = find(tmp_path / "a.sav")
    assert found.entry.progress == progress


def test_a_hint_goes_on_from_a_saved_game(cli):
    save = (
        (INPUTS / "foreign" / "tatham-save.sav").read_text().replace("STATEPOS:1:1", "STATEPOS:1:2")
    )
    Path("a.sav").write_text(f"{save}MOVE    :2:7y\n")
    ran = cli("hint", "a.sav")
    assert (ran.code, ran.out.startswith("Mistake: The top of r1c3")) == (1, True)


SIX = "genre: sudoku\n{}\n2.....\n.145..\n4.6...\n...6.3\n..135.\n.....1"
MASYU, KAKURO = "genre: masyu\n{}\nb..\n...\n...", "genre: kakuro\n{}\n# 4\\ 3\\\n\\3 . .\n\\4 . ."
STARS, BRIDGES = "genre: star-battle\n{}\nAABB\nAABB\nCCDD\nCCDD", "genre: hashi\n{}\n" + HASHI
CALCUDOKU = "genre: calcudoku\nsize: 2\n{}\ncages:\n3+ r1c1 r1c2"
BINAIRO, LOOP = "genre: binairo\n{}\n0...\n..1.\n....\n1...", "genre: slitherlink\n{}\n33\n.."


@pytest.mark.parametrize(
    ("puzzle", "line"),
    [
        (SIX, "rules: No consecutive digits touch."),
        (SIX, "rules: No diagonal has repeated digits."),
        (SIX, "rules: No two odd digits touch."),
        (SIX, "rules: Digits may not diagonally repeat."),
        (SIX, "rules: Each 2x2 square must contain 1 to 6."),
        (SIX, "special: windoku"),
        (SIX, "twist: non-consecutive"),
        (SIX, "shape: torus"),
        (SIX, "extra clue: r1c2 is even"),
        (SIX, "note: Both diagonals have the digits 1 to 6."),
        (SIX, "note: The four corners total 17."),
        (SIX, "explanation: Equal digits are never a knight's move apart."),
        (SIX, "# Both diagonals must contain 1-6 exactly once."),
        (MASYU, "rules: Draw a single closed loop that passes through every cell."),
        (MASYU, "full: true"),
        (LOOP, "rules: Join every dot to draw a single closed loop."),
        (LOOP, "tiling: hex"),
        (LOOP, "liar clues: 1"),
        (STARS, "rules: Put two stars in every row, column and region."),
        (CALCUDOKU, "rules: Digits cannot repeat in a cage."),
        (BRIDGES, "max_links: 3"),
        (BRIDGES, "note: Three bridges per pair."),
        (BINAIRO, "unique: false"),
        (KAKURO, "values: 0..9"),
        (KAKURO, "number set: 0-9"),
        (KAKURO, "note: Use digits 0-9."),
    ],
)
def test_a_line_that_changes_the_rules_is_refused(puzzle, line):
    assert betsukai.parse(puzzle.format("issue: 1"))
    with pytest.raises(betsukai.InputError):
        betsukai.parse(puzzle.format(line))


@pytest.mark.parametrize(
    ("puzzle", "line"),
    [
        *((SIX, f"{key}: 4") for key in ("puzzles per page", "run id", "tier", "stage", "views")),
        *((SIX, line) for line in ("age range: 8-12", "digit font: Arial", "digits: 1-6")),
        (SIX, "reviewed: yes"),
        (SIX, "note: This sudoku may be copied for classroom use."),
        (SIX, "note: Even beginners can solve this sudoku."),
        (SIX, "note: Same grid as last week, with fewer clues."),
        (SIX, "rules: Each number can only appear once in each row, column and box."),
        (SIX, "rules: Classic sudoku. No additional constraints."),
        (SIX, "rules: Fill in the missing numbers so that no digit repeats in any row or box."),
        (SIX, "# Row 3 must be checked by the editor before we print it."),
        (STARS, "rules: Place 1 star in each row, column and region."),
        (BRIDGES, "max bridges: 2"),
        (KAKURO, "digits: 1-9"),
    ],
)
def test_a_line_that_leaves_them_alone_passes(puzzle, line):
    assert betsukai.parse(puzzle.format(line)) == betsukai.parse(puzzle.format("issue: 1"))


@pytest.mark.parametrize(
    "more",
    [
        {"clues_extra": [{"cells": ["r1c1"], "sum": 5}]},
        {"points": [[0, 1], [0, 2]]},
        {"meta": {"max": 3}},
    ],
)
def test_further_clues_under_an_everyday_name_are_refused(more):
    with pytest.raises(betsukai.InputError):
        betsukai.parse(json.dumps({"genre": "sudoku", "clues": CLUES} | more))


@pytest.mark.parametrize(
    ("text", "genre"),
    [
        ('grid = [\n  " 3 4",\n  "    ",\n  " 1  ",\n  "1  3",\n]', "hashi"),
        ('["2 2 ", " 22 ", " 21 ", " 3 1"]', None),
        ("|2 2 |\n| 22 |\n| 21 |\n| 3 1|", "slitherlink"),
        ("    \n 02 \n 0# \n    \n", "akari"),
        ("      \n w   b\n w    \n     b\n ww w \n      \n", "masyu"),
        ("...1\n00..\n.0..\n....", None),
        ("0 0 0 1\n3 0 2 0\n0 0 0 0\n2 0 0 2", None),
        ("0 0 0 0\n1 0 0 0\n0 0 0 2\n3 3 3 3", None),
    ],
)
def test_a_small_grid_is_not_squeezed_or_taken_for_a_slitherlink(text, genre):
    with pytest.raises(betsukai.InputError, match=r"spaces for|--genre|map of regions"):
        betsukai.parse(text, genre=genre)


def test_none_in_a_list_is_a_blank():
    text = (
        "grid = [\n[None, None, 0, None],\n[2, 2, 1, 0],\n[2, 2, 2, 2],\n[None, 2, None, None],\n]"
    )
    assert betsukai.parse(text) == [betsukai.Slitherlink(["..0.", "2210", "2222", ".2.."])]


def test_a_data_set_is_read_back(tmp_path):
    puzzle = betsukai.Sudoku(CLUES)
    assert betsukai.load(*betsukai.export(puzzle, format="dataset", out=tmp_path / "a.jsonl")) == [
        puzzle
    ]
