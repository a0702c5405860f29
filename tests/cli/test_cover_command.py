"""`betsukai cover`: Knuth's files, queens and tilings."""

import random
from collections import Counter
from pathlib import Path

import pytest

from betsukai.formats.problems.shapes import PENTOMINOES, read_board, read_pieces, rectangle
from betsukai.rendering.boards import draw_tiling
from betsukai.solvers.cover.boards import tiling

COLOURS = "| a comment\np q | s\n\np s:red\n  q s:red\nq s:green\np s\n"
RING = "###\n#.#\n###\n"


@pytest.fixture
def cover(cli):
    """Runs the command on one core, after writing the files that are given by name."""

    def run(arguments, **files):
        for name, text in files.items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli("cover", *arguments.split(), "--jobs", 1)

    return run


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("colour_tiny", 1),
        ("queens8", 92),
        ("queens12", 14_200),
        ("queens13", 73_712),
        ("pent3x20", 8),
        ("pent8x8hole", 520),
        ("pent6x10", 9356),
    ],
)
def test_the_corpus(cli, corpus, name, count):
    path = corpus / "cover" / f"{name}.dlx"
    assert cli("cover", path, "--count", "--jobs", 1) == (0, f"{count}\n", "")


@pytest.mark.parametrize(
    "text",
    [
        COLOURS,
        COLOURS.replace("\n", "\r\n").encode("utf-16"),
        COLOURS.replace(" ", "\t").rstrip().encode("utf-8-sig"),
        COLOURS.replace("| s", "|s"),
    ],
)
def test_a_file_however_it_is_saved(cover, text):
    assert cover("f --all", f=text) == (0, "p s:red\nq s:red\n", "")


def test_equal_options_count_twice_and_an_item_in_no_option_leaves_no_solution(cover):
    assert cover("f --all", f="a\na\na\n") == (0, "a\n\na\n", "")
    assert cover("f", f="a b\na\n") == (3, "No solution.\n", "")
    assert cover("f --count") == (0, "0\n", "")


def test_an_option_with_no_primary_item_gets_a_notice(cover):
    notice = "An option with no primary item is never chosen: line 3.\n"
    assert cover("f --count", f="a | x\na\nx\n") == (0, "1\n", notice)


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        ("f", "| only a comment\n", "f: there is no line of items"),
        ("f", "a a\n", "f: line 1: the item 'a' is named twice"),
        ("f", "a | b | c\n", "f: line 1: the line of items has more than one `|`"),
        ("f", "a:b\n", "f: line 1: 'a:b' can't name an item"),
        ("f", "a 1:2|b\n", "f: line 1: '1:2|b' has bounds"),
        ("f", "|\na b\n\na c\n", "f: line 4: 'c' is not one of the items on line 2"),
        ("f", "a b\na a\n", "f: line 2: the option holds 'a' twice"),
        ("f", "a b\na:R\n", "f: line 2: 'a' is a primary item"),
        ("f", "a | b\na b:\n", "f: line 2: 'b:' has no colour"),
        ("f", "a b\na | why\n", "f: line 2: `|` starts a comment only"),
        ("missing", "", "missing: No such file"),
        ("--tile f", "...\n", "f: nothing is drawn"),
        ("--tile f", "XX\nXO\n", "f: line 2: 'O' is a second kind of mark"),
        ("--tile 2x2 --pieces f", "My pieces\n\n##\n", "f: line 1: 'Y' touches 'M'"),
        ("--tile 0x3", "", "the width must be"),
        ("--tile 999x999", "", "998,001 cells is past the size limit"),
        ("--queens 9999", "", "9999 queens is past the limit"),
        ("--queens 4 --reuse", "", "--reuse needs --tile"),
        ("f --distinct", "", "--distinct needs --tile or --queens"),
        ("", "", "one of the arguments"),
    ],
)
def test_bad_input_gets_one_line(cover, arguments, text, message):
    code, out, err = cover(arguments, f=text)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"error: {message}")


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ("--queens 1", 1),
        ("--queens 3", 0),
        ("--queens 8", 92),
        ("--queens 8 --distinct", 12),
        ("--queens 8 --limit 5", 5),
        ("--queens 8 --distinct --limit 5", 5),
        ("--tile 3x20", 8),
        ("--tile 20x3 --distinct", 2),
        ("--tile 6x10 --distinct", 2339),
        ("--tile 6x6 --pieces domino --reuse", 6728),
        ("--tile 4x4 --pieces domino --reuse --distinct", 9),
        ("--tile ring --pieces domino --reuse", 2),
    ],
)
def test_published_counts(cover, arguments, count):
    assert cover(f"{arguments} --count", domino="##", ring=RING) == (0, f"{count}\n", "")


def test_an_area_that_the_pieces_cannot_make_is_seen_without_a_search(cover):
    notice = "No choice of the pieces has the board's area, 49 cells.\n"
    assert cover("--tile 7x7") == (3, "No solution.\n", notice)


def test_running_out_of_time(cover):
    code, out, _ = cover("--queens 30 --count --time-limit 0.01")
    assert (code, out) == (4, "")


def test_queens_are_drawn(cover):
    boards = cover("--queens 4 --all").out.rstrip().split("\n\n")
    assert sorted(boards) == [
        "· Q · ·\n· · · Q\nQ · · ·\n· · Q ·",
        "· · Q ·\nQ · · ·\n· · · Q\n· Q · ·",
    ]


def test_a_hundred_queens(cover):
    rows = cover("--queens 100").out.splitlines()
    files = [row.split().index("Q") for row in rows]
    for slope in (-1, 0, 1):
        assert len({file + slope * rank for rank, file in enumerate(files)}) == 100


def test_tilings_are_drawn_in_outline(cover):
    assert cover("--tile b --pieces p", b="###\n#..\n", p="III M\n").out == (
        "┌───────────┐\n│ I   I   I │\n├───┬───────┘\n│ M │\n└───┘\n"
    )
    dominoes = [("A", frozenset({(x, 0), (x + 1, 0)})) for x in (0, 2)]
    assert draw_tiling(rectangle(4, 1), dominoes, plain=True) == (
        "+-------+-------+\n| A   A | A   A |\n+-------+-------+"
    )


@pytest.mark.parametrize(
    "text",
    [
        "# a ring\n\n  ###\n  # #\n  ###  \n\n",
        "X X X\nx . x\nX X X",
        "1,1,1\n1,0,1\n1,1,1\n,,\n",
        "x\tx\tx\nx\t\tx\nx\tx\tx\n",
        "###\n\n#-#\n\n###\n",
    ],
)
def test_a_board_however_it_is_drawn(text):
    assert read_board(text) == read_board(RING) == rectangle(3, 3) - {(1, 1)}


def test_pieces_are_named_by_their_marks_or_else_by_letters():
    assert "".join(name for name, _ in read_pieces(PENTOMINOES)) == "FILNPTUVWXYZ"
    assert read_pieces("## #\n\n#\n#") == [
        ("A", rectangle(2, 1)),
        ("B", rectangle(1, 1)),
        ("C", rectangle(1, 2)),
    ]


def images(parts):
    """A collection of shapes in its eight positions, each moved to the corner."""
    for _ in range(4):
        parts = [[(-y, x) for x, y in part] for part in parts]
        for image in (parts, [[(y, x) for x, y in part] for part in parts]):
            left, top = (min(cell[axis] for part in image for cell in part) for axis in (0, 1))
            yield frozenset(frozenset((x - left, y - top) for x, y in part) for part in image)


def plain_tilings(cells, shapes, reuse):
    if not cells:
        return {frozenset()}
    found, (x, y) = set(), min(cells)
    for number, shape in enumerate(shapes):
        others = shapes if reuse else shapes[:number] + shapes[number + 1 :]
        for (image,) in set(images([shape])):
            left, top = min(image)
            place = frozenset((x + u - left, y + v - top) for u, v in image)
            if place <= cells:
                found |= {rest | {place} for rest in plain_tilings(cells - place, others, reuse)}
    return found


def test_random_tilings_against_a_plain_search():
    rng, seen = random.Random(5), Counter()
    stock = read_pieces("A BB CCC DD EE FFF\n.........D. EE .F.")
    for _ in range(200):
        board = rng.choice([rectangle(3, 2), rectangle(4, 2), read_board(RING), rectangle(3, 3)])
        reuse = rng.random() < 0.2
        pieces = rng.choices(stock[reuse:], k=rng.randint(2, 5))
        while rng.random() < 0.8 and sum(len(shape) for _, shape in pieces[1:]) >= len(board):
            del pieces[0]
        expected = plain_tilings(board, [shape for _, shape in pieces], reuse)
        families = {frozenset(images(parts)) for parts in expected}
        for distinct in (False, True):
            problem = tiling(board, pieces, reuse=reuse, distinct=distinct)
            solutions = problem.cover.solutions()
            found = [
                frozenset(cells for _, cells in problem.placed(solution))
                for solution in (problem.distinct(solutions) if distinct else solutions)
            ]
            assert len(found) == len(families if distinct else expected)
            assert {frozenset(images(parts)) for parts in found} == families
        if expected:
            seen["copies"] += len(set(pieces)) < len(pieces)
            seen["exact"] += sum(len(shape) for _, shape in pieces) == len(board)
    assert min(seen.values()) >= 10
