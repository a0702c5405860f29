"""Battleships: its fleet, in links and typed text, and answers with the parts of ships."""

import pytest

import betsukai
from betsukai import Battleships, InputError
from betsukai.formats.writers.links import to_url
from betsukai.genres import declared

PUZZLE = declared("battleships").example.puzzle
PAGE = "https://puzz.link/p?battleship/"
COUNTS = "top: 3 1 1 0 1\nleft: 3 0 2 1 0\n"
GRID = "<....\n" + ".....\n" * 4
JANKO = "begin\npuzzle battleships\nsize 5\nships 1 1 1\nproblem\nw - - - -\n" + "- - - - -\n" * 4


def test_a_link_that_pzprjs_wrote_is_read_and_written_alike():
    (puzzle,) = betsukai.parse(link := f"{PAGE}6/6/400303211222zg5h0q//c")
    assert (puzzle.fleet, betsukai.check(puzzle).verdict) == ((3, 2, 2, 1, 1, 1), "unique")
    assert to_url(puzzle) == link


def test_a_link_lists_any_other_fleet():
    assert to_url(PUZZLE).endswith("/3/11g/21o/31s")
    long = Battleships(["*~o#^v<>"] * 8, {}, [7, 6])
    assert betsukai.parse(f"{to_url(PUZZLE)}\n{to_url(long)}") == [PUZZLE, long]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("400303211222zg5h0q//t", "not of straight ships"),
        ("400303211222zg5h0q/1/22u", "not of straight ships"),
        ("400303211222zg7h0q//c", "a ship that bends"),
        ("400303211222zg5h0q/3/11g/21o", "its whole fleet"),
        ("400303211222zg5h0q", "its whole fleet"),
    ],
)
def test_a_link_with_other_rules_or_half_a_fleet_is_refused(body, words):
    with pytest.raises(InputError, match=words):
        betsukai.parse(f"{PAGE}6/6/{body}")


@pytest.mark.parametrize(
    "text",
    [
        f"Bimaru\nfleet: 1, 2, 3\n{COUNTS}{GRID}",
        f"genre: battleships\n{GRID}{COUNTS}fleet: 3 2 1",
        "Battleships\nfleet: 3 2 1\n< . . . . 3\n. . . . . 0\n. . . . . 2\n. . . . . 1\n"
        ". . . . . 0\n3 1 1 0 1",
        f"{JANKO}rlabels\n3 0 2 1 0\nclabels\n3 1 1 0 1\nend",
        f"{JANKO}solution\nw m e - -\n- - - - -\nn - - - o\ns - - - -\n- - - - -\nend",
    ],
)
def test_typed_forms(text):
    assert betsukai.parse(text) == [PUZZLE]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{COUNTS}{GRID}", 'needs its "fleet"'),
        (f"fleet: 6 1\n{COUNTS}{GRID}", "a ship of 6 cells can't fit on a 5x5 board"),
        (f"fleet: 4 4 4 4\n{COUNTS}{GRID}", "4 ships of 16 cells can't lie apart"),
        (f"fleet: 3 2x2\n{COUNTS}{GRID}", 'ship 2 of "fleet" must have a length'),
        # Some write it for water, and some for a left end.
        (f"fleet: 3 2 1\n{COUNTS}{GRID.replace('<', 'w')}", "column 1: 'w' is not a clue"),
    ],
)
def test_a_malformed_one_is_refused(text, words):
    with pytest.raises(InputError, match=words):
        betsukai.parse(f"genre: battleships\n{text}")


@pytest.mark.parametrize(
    "answer",
    [
        "<#>~~/~~~~~/^~~~o/v~~~~/~~~~~",
        "xxx~~/~~~~~/x~~~x/x~~~~/~~~~~",
        "###xx/xxxxx/#xxx#/#xxxx/xxxxx",
    ],
)
def test_an_answer_may_show_parts_and_water(answer):
    assert betsukai.verify(PUZZLE, answer.split("/"))


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        ("##..#/...../#.#../#..../.....", "the answer has no ships of 3 cells, and the fleet 1"),
        ("###../...#./#..../#..../.....", "the ship in row 2, column 4 bends, or touches another"),
        (".##../...../#...#/#..../.....", "row 1, column 1 holds ., and must hold #"),
    ],
)
def test_a_wrong_answer_is_told_the_rule(answer, rule):
    assert betsukai.verify(PUZZLE, answer.split("/")).broken_rule == rule
