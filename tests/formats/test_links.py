"""The links and ids of the declared genres, held to the programs that they are for."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path

import lzstring
import pytest
from export_samples import program
from random_puzzles import DECLARED, made

import betsukai
from betsukai.formats.decode import Line
from betsukai.formats.readers.lines import on_one_line
from betsukai.formats.writers.links import tatham_lacks, to_tatham, to_url, url_lacks
from betsukai.formats.writers.setters import RULES, to_f_puzzles, to_sudokupad
from betsukai.genres import declared

PZPR = Path(__file__).resolve().parents[2] / ".clients" / "node_modules" / "pzpr"
# Each program's name, and kinds of puzzle that it is asked for.
TATHAMS = {
    "tents": ("tents", "8x8de", "10x15dt"),
    "skyscrapers": ("towers", "5de", "6dh"),
    "shikaku": ("rect", "7x7", "13x9"),
    "fillomino": ("filling", "7x7", "13x9"),
    "calcudoku": ("keen", "4de", "6dn", "9de"),
    "futoshiki": ("unequal", "4de", "6dk"),
    "akari": ("lightup", "7x9b20s2d0", "10x10b20s4d1"),
    "hashi": ("bridges", "7x9m2", "12x12i30e10m2d1"),
    "binairo": ("unruly", "6x8de", "8x8udn"),
    "diagonal": ("solo", "2x3xdb", "3x3xdt"),
    "jigsaw": ("solo", "5jdb", "7jdb"),
    "killer": ("solo", "2x3k", "3x3k"),
    "variant": ("solo", "2x3xk", "6jk", "5jxdb", "6jxk"),
}
ASK_PZPR = """
const pzpr = require(process.argv[1]);
const asked = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(asked.map(({url, solution, margin, isLattice}) => {
    const puzzle = new pzpr.Puzzle({type: "player"}).open(url), board = puzzle.board;
    const before = puzzle.check(true).complete;
    if (isLattice) board.border.each((link) => {
        link.line = {"-": 1, "|": 1, "=": 2, "H": 2}[solution[link.by - 1]?.[link.bx - 1]] ?? 0;
    });
    const areas = solution.map((row) => row.split(" "));
    const areaOf = (cell) => areas[(cell.by - 1) / 2][(cell.bx - 1) / 2];
    if (areas[0][1]) board.border.each((wall) => {
        wall.qans = Number(areaOf(wall.sidecell[0]) !== areaOf(wall.sidecell[1]));
    });
    if (puzzle.pid === "fillomino") board.cell.each((cell) => cell.anum = +areaOf(cell));
    if (!areas[0][1]) board.cell.each((cell) => {
        const [y, x] = [cell.by, cell.bx].map((at) => isLattice ? at - 1 : (at - 1) / 2 + margin);
        if (/[1-9]/.test(solution[y][x])) cell.anum = +solution[y][x];
        else if (/[#*]/.test(solution[y][x]) && cell.ques === 0) cell.qans = 1;
    });
    board.rebuildInfo();
    const after = puzzle.check(true).complete;
    return {before, after, url: puzzle.getURL(), file: puzzle.getFileData()};
})));
"""


def sgt(genre, *arguments):
    command = [program(f"sgt-{TATHAMS[genre][0]}"), *arguments]
    return subprocess.run(command, text=True, capture_output=True).stdout.strip()


def without_givens(record):
    """A Futoshiki with every sign, which needs none."""
    puzzle = record.puzzle
    tokens = puzzle.spots_for(record.solution)[puzzle.width**2 :]
    return replace(record, puzzle=puzzle.with_tokens(["."] * puzzle.width**2 + tokens))


NOT_IN_PZPR = ("tents", "suguru", "battleships")  # which npm's release is older than


@pytest.mark.parametrize(
    "genre", [genre for genre in DECLARED if declared(genre).url and genre not in NOT_IN_PZPR]
)
def test_pzpr_accepts_our_urls_and_solutions_and_we_read_what_it_writes(genre):
    if not PZPR.is_dir():
        pytest.skip("npm's pzpr is not installed; .ci/clients installs it")
    records = [without_givens(r) if url_lacks(r.puzzle) else r for r in made(genre)]
    shape = {
        "margin": declared(genre).url.margin,
        "isLattice": records[0].puzzle.answer.noun not in ("cell", "edge"),
    }
    asked = [{"url": to_url(r.puzzle), "solution": r.solution, **shape} for r in records]
    command = [program("node"), "-e", ASK_PZPR, PZPR]
    replies = json.loads(subprocess.check_output(command, input=json.dumps(asked), text=True))
    for record, reply in zip(records, replies, strict=True):
        assert (reply["before"], reply["after"]) == (False, True)
        # That version's Skyscrapers have no givens.
        known = record.puzzle
        if genre == "skyscrapers":
            known = known.with_only(known.outside.clues())
        assert betsukai.parse(reply["url"]) == [known]
        if genre != "fillomino":  # whose file is not read
            assert betsukai.parse(reply["file"]) == [known]
            assert betsukai.verify(known, reply["file"])


@pytest.mark.parametrize(
    ("file", "typed", "is_solved"),
    [
        (
            "tents/2/3/. 0 c1 -2/. 1 A -/0 . . ./-1 0/0 0/0 0 0",
            "tents\ntop: 0 1 .\nleft: . 0\nT..\n...",
            True,
        ),
        (
            "tents/2/3/. 0 1 ./. 1 - A/0 . . ./0 0/0 0/0 0 0",
            "tents\ntop: 0 1 .\nleft: . 0\nT..\n...",
            False,
        ),
        (
            "skyscrapers/2/2/. 2 . ./. q1 2 -2/. 2 1 2/. . . .",
            "skyscrapers\ntop: 2 .\nright: . 2\n1.\n..",
            True,
        ),
        ("shikaku/2/3/2 . 4/. . ./2 -1/1 0/0 0 0", "shikaku\n2 . 4\n. . .", True),
        ("shikaku/2/3/2 . 4/. . ./0 1/0 1/0 0 0", "shikaku\n2 . 4\n. . .", False),
    ],
)
def test_a_pzprv3_file_parts_the_clues_from_the_players_marks(file, typed, is_solved):
    file = f"pzprv3/{file}".replace("/", "\n")
    [puzzle] = betsukai.parse(f"genre: {typed}")
    assert betsukai.parse(file) == [puzzle]
    assert bool(betsukai.verify(puzzle, file)) == is_solved


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("tents/1/2/. 0 1/1 1 2", "row 1, column 2: '2' is not a clue"),
        ("tents/1/2/. x 1/1 1 .", 'entry 1 of "top"'),
        ("skyscrapers/2/2/. . . ./. q3 . ./. . . ./. . . .", "3 is not a digit"),
    ],
)
def test_a_pzprv3_file_with_a_word_that_is_no_clue_is_refused(file, message):
    with pytest.raises(betsukai.InputError, match=message):
        betsukai.parse(f"pzprv3/{file}".replace("/", "\n"))


def test_a_stray_wall_in_a_pzprv3_file_is_no_solution():
    file = "pzprv3\nshikaku\n2\n3\n2 . 4\n. . .\n1 1\n1 0\n0 0 0"
    assert not betsukai.verify(betsukai.parse(file)[0], file)


def test_a_stray_wall_in_a_drawing_is_no_solution():
    [puzzle] = betsukai.parse("shikaku\n2 . 4\n. . .")
    drawing = "+-+-+-+\n| | {} |\n+ + + +\n| |   |\n+-+-+-+"
    assert betsukai.verify(puzzle, drawing.format(" "))
    broken = betsukai.verify(puzzle, drawing.format("|")).broken_rule
    assert broken == "a wall has the same area on both its sides"


def test_a_tents_url_which_that_pzpr_lacks():
    url = "https://puzz.link/p?tents/7/7/11211211121112k438228343"
    [puzzle] = betsukai.parse(url)
    assert (to_url(puzzle), betsukai.check(puzzle).verdict) == (url, "unique")


@pytest.mark.parametrize("genre", TATHAMS)
def test_we_solve_tathams_ids_and_write_them_as_he_does(genre, tmp_path):
    for kind in TATHAMS[genre][1:]:
        game_id = sgt(genre, "--generate", "1", f"{kind}#1")
        (puzzle,) = betsukai.parse(game_id)
        assert puzzle.genre == genre
        assert to_tatham(puzzle) == game_id
        assert betsukai.count_solutions(puzzle, limit=2, solver="cp-sat") == 1
    sgt(genre, "--generate", "1", "--save", f"{tmp_path}/game", game_id)
    assert betsukai.load(tmp_path) == [puzzle]


@pytest.mark.parametrize("genre", TATHAMS)
def test_tathams_puzzles_take_our_ids_unless_we_say_that_they_cannot(genre):
    for puzzle in (record.puzzle for record in made(genre)):
        if (lacked := tatham_lacks(puzzle)) in ("givens", "a thermo rule"):
            continue
        game_id = to_tatham(puzzle)
        assert betsukai.parse(game_id)[0].id == puzzle.id
        echo = sgt(genre, "--generate", "1", game_id)
        assert echo.partition(":")[2] == ("" if lacked else game_id.partition(":")[2])


@pytest.mark.parametrize(
    ("link", "genre", "clues"),
    [
        ("nurikabe/3/1/.-1f+100", "nurikabe", [["?", "31", "256"]]),
        ("yajilin/b/3/2/31a0.4.+61f", "yajilin", [["1<", ".", "?"], ["?", "?", "31^"]]),
        ("lightup/3/2/.a5", "akari", ["#0.", ".0."]),
        ("3x2s0:a1d", "akari", [".1.", "..."]),
        ("3de:0,0,0,0,2,0,0,0,0,", "futoshiki", ["...", ".2.", "..."]),
    ],
)
def test_rare_codes(link, genre, clues):
    (puzzle,) = betsukai.parse(link)
    assert (puzzle.genre, json.loads(json.dumps(puzzle.clues))) == (genre, clues)
    assert betsukai.parse((to_tatham if ":" in link else to_url)(puzzle)) == [puzzle]


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("minarism/3/3/g2z", "differences"),
        ("yajilin/o/2/2/d", "outside the loop"),
        ("nurikabe/2/2/0i", "row 1, column 1: '0' is not a clue"),
        ("hashi/101/2/z", "past the size limit"),
        ("4a:0R,0RL,0RL,0L,0RD,0DL,1R,0DL,0UR,0URL,0L,0U,0,0R,0RL,0L,", "Adjacent"),
        ("3x3m3:1a1f", "limit of 3"),
        ("3x3m2L:1a1f", "without loops"),
        ("3:0U,0,0,0,0,0,0,0,0,", "off the board"),
        ("3:_13,a1a2", "2 targets for 9 cages"),
        ("https://sudokupad.app/abc123", "short name"),
        ("https://f-puzzles.com/?load=N4IgzglgXgpiBcBOANCALhNAbO8QD", "cut short"),
    ],
)
def test_refusals(link, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.parse(link)


def test_a_variants_id_is_no_sudoku():
    with pytest.raises(betsukai.InputError, match="this is a diagonal, not a sudoku"):
        betsukai.parse(to_tatham(declared("diagonal").example.puzzle), genre="sudoku")


@pytest.mark.parametrize(
    ("rules", "lacked"),
    [
        ("thermo r1c1 r1c2", "a thermo rule"),
        ("killer 10 r1c1-r1c4", "a cell that is in no cage"),
        ("killer r1c1-r1c4", "a cage with no sum"),
        (
            "\n".join(f"killer 10 r{y}c1-r{y}c4" for y in "1234") + "\nkiller 10 r1c1-r4c1",
            "cages that overlap",
        ),
    ],
)
def test_an_id_never_drops_a_variants_rule(rules, lacked):
    [puzzle] = betsukai.parse("genre: variant\n" + "....\n" * 4 + f"rules:\ndiagonal\n{rules}")
    assert tatham_lacks(puzzle) == lacked


def test_a_url_never_drops_a_futoshikis_givens():
    assert url_lacks(declared("futoshiki").example.puzzle) == "givens"


@pytest.mark.parametrize("genre", RULES)
@pytest.mark.parametrize("write", [to_f_puzzles, to_sudokupad])
def test_setters_links_come_back(genre, write):
    puzzle, stages = declared(genre).example
    puzzle = replace(puzzle, title='“Été” 😀 "1"', author="A. Setter", licence="CC BY 4.0")
    link = write(puzzle, stages[-1].marks)
    entry = on_one_line(Line(1, link, link), None)
    assert entry[:2] == (puzzle, stages[-1].marks)
    assert (entry.puzzle.title, entry.puzzle.licence) == (puzzle.title, puzzle.licence)
    assert entry.doubt is None


def test_boxes_that_are_not_the_usual_ones_are_written_as_regions():
    puzzle = betsukai.Sudoku(["1....."] + ["......"] * 5, (2, 3))
    assert betsukai.parse(to_f_puzzles(puzzle, None)) == [puzzle]


def link_of(text, kind="fpuz"):
    text = text if isinstance(text, str) else json.dumps(text)
    return f"https://sudokupad.app/{kind}{lzstring.compress_to_base64(text)}"


FOUR = {"size": 4, "grid": [[{"value": 1, "given": True}, {"value": 2}, {}, {}]] + [[{}] * 4] * 3}
CAGE = {"killercage": [{"cells": ["R2C1", "R2C2"], "value": "7"}]}
BOXES = [[[y + v, x + u] for v in (0, 1) for u in (0, 1)] for y in (0, 2) for x in (0, 2)]


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        ({"antiqueen": True, "nabner": [{}]}, "'antiqueen' and 'nabner'"),
        ({"cage": [{"value": "thermometer: r1c1 r1c2"}]}, "'thermometer'"),
        ({"cage": [{"value": "antiking: yes"}]}, "'antiking'"),
        ({"line": [{"lines": [["R1C1", "R1C2"]]}]}, "drawn under 'line'"),
        ({"ruleset": "Cells a knight's move apart differ."}, "knight"),
        ({"killercage": [{"cells": [7], "value": "7"}]}, "not as f-puzzles"),
    ],
)
def test_no_constraint_is_dropped(extra, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.parse(link_of(FOUR | extra))


@pytest.mark.parametrize(
    ("extra", "kinds"),
    [
        ({"diagonal+": True}, {"rising-diagonal"}),
        ({"diagonal+": True, "diagonal-": True, **CAGE}, {"diagonal", "killer"}),
        ({"killercage": [{"cells": ["R2C1", "R2C2"]}]}, {"killer"}),
        ({"grid": [[{"givenPencilMarks": [1]}] * 4] * 4}, {"candidates"}),
        ({"cage": [{"value": "antiknight: true"}]}, {"anti-knight"}),
    ],
)
def test_other_rules_make_a_variant(extra, kinds):
    [puzzle] = betsukai.parse(link_of(FOUR | extra))
    assert {rule.kind for rule in puzzle.rules} == kinds


def test_sudokupads_own_json_zipped_or_not():
    rows = "[[{v:1},,,],[,,,],[,,,],[,,,{v:2}]]"
    cages = "[{ce:[[1,0],[1,1]],v:7,unique:t},{v:'title: It\\'s \"mine\"'}]"
    (killer,) = betsukai.parse(link_of(f"{{cs:50,ce:{rows},re:{BOXES},ca:{cages}}}", "ctc"))
    assert (killer.genre, killer.title, killer.clues[3]) == ("killer", 'It\'s "mine"', "...2")
    assert killer.cages == ((((1, 0), (1, 1)), 7, "+"),)
    lines = [{"wayPoints": [[0, 0], [4, 4]]}, {"wayPoints": [[4, 0], [0, 4]]}]
    pad = {"cells": [[{}] * 4] * 4, "regions": BOXES, "lines": lines}
    assert betsukai.parse(link_of(pad, "scl"))[0].genre == "diagonal"
    with pytest.raises(betsukai.InputError, match="drawn under 'lines'"):
        betsukai.parse(link_of(pad | {"lines": [{"wayPoints": [[0.5, 0.5], [0.5, 2.5]]}]}, "scl"))


def test_real_links(corpus):
    lines = (corpus / "sudoku" / "links.txt").read_text().splitlines()[1:]
    assert "anti-knight" in {rule.kind for rule in betsukai.parse(lines.pop(1))[0].rules}
    puzzles = betsukai.parse("\n".join(lines))
    assert [puzzle.title for puzzle in puzzles] == ["Valtari", "Easy one", "Valtari"]
    assert [betsukai.count_solutions(puzzle, limit=2) for puzzle in puzzles] == [1, 1, 1]


@pytest.mark.parametrize("genre", ["nurikabe", "shikaku", "heyawake"])
def test_a_number_that_a_url_has_no_code_for_is_named(genre):
    puzzle = declared(genre).example.puzzle
    tokens = [".", *puzzle.tokens[1:]]
    at = next(at for at, token in enumerate(tokens) if token.isdigit())
    highest, beyond = (
        puzzle.with_tokens([*tokens[:at], n, *tokens[at + 1 :]]) for n in ("4095", "4096")
    )
    assert betsukai.parse(to_url(highest))[0].id == highest.id
    assert (url_lacks(highest), url_lacks(beyond)) == (None, "a number above 4095")
