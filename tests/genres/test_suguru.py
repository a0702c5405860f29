"""Suguru: its links, its typed forms and its limits."""

import pytest

import betsukai
from betsukai import InputError, Suguru
from betsukai.formats.writers.links import to_url
from betsukai.genres import declared

PUZZLE = declared("suguru").example.puzzle
LINK = "https://puzz.link/p?suguru/6/6/4t9aj8cphr2u1g21g2j45h4j3g5g2g4m4g3"


def test_a_link_that_pzprjs_wrote_is_read_and_written_alike():
    (puzzle,) = betsukai.parse(LINK)
    assert betsukai.check(puzzle).verdict == "unique"
    assert to_url(puzzle) == LINK
    with pytest.raises(InputError, match="with holes has other rules"):
        betsukai.parse(LINK + "g0000000")


@pytest.mark.parametrize(
    "text",
    [
        "Suguru\n...4\n.32.\n...5\n3...\n\nAAAA\nBBBA\nBBCC\nCCCD",
        "Tectonic\n0004\n0320\n0005\n3000\nregions:\n1 1 1 1\n2 2 2 1\n2 2 3 3\n3 3 3 4",
        "begin\npuzzle suguru\nsize 4\nproblem\n- - - 4\n- 3 2 -\n- - - 5\n3 - - -\n"
        "areas\n1 1 1 1\n2 2 2 1\n2 2 3 3\n3 3 3 4\nend",
    ],
)
def test_typed_forms(text):
    assert betsukai.parse(text) == [PUZZLE]


def test_an_oblong_with_regions_of_one_cell():
    (puzzle,) = betsukai.parse("genre: suguru\n.....\nregions:\nABBCC")
    assert betsukai.solve(puzzle, limit=None) == [("12121",)]
    assert sum(len(step.fixes) for step in betsukai.explain(puzzle)) >= 5


@pytest.mark.parametrize(
    ("clues", "regions", "words"),
    [
        (
            [".3."],
            [[0, 0, 1]],
            "row 1, column 2 can't hold 3, as the region at row 1, column 1 has 2",
        ),
        (["." * 26], [[0] * 26], "has 26 cells, which is past the limit of 25"),
        (["..."], [[0, 1, 0]], "row 1, column 3 is cut off"),
    ],
)
def test_a_malformed_one_is_refused_with_the_place(clues, regions, words):
    with pytest.raises(InputError, match=words):
        Suguru(clues, regions)


def test_digits_that_touch_at_a_corner_are_named():
    puzzle = Suguru(["..", ".."], [[0, 0], [1, 1]])
    said = betsukai.verify(puzzle, ["12", "21"]).broken_rule
    assert said == "the 1 in row 1, column 1 touches the one in row 2, column 2"
