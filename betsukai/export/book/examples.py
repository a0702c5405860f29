"""A small worked example of each genre, for its page of rules."""

from typing import NamedTuple

from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import Sudoku


class Stage(NamedTuple):
    marks: Grid
    text: str


class Example(NamedTuple):
    """The marks of the last stage are the solution."""

    puzzle: Puzzle
    stages: tuple[Stage, ...]


def _lattice(rows: str) -> Grid:
    """Edges from a sketch of them: `-` and `|` are lines, `x` is ruled out, and `?` is open."""
    return tuple(rows.translate(str.maketrans("-|x", "##.")).split("/"))


_HOUSE = ("..#..", ".###.", "#####", ".#.#.", ".#.#.")

EXAMPLES = {
    "slitherlink": Example(
        Slitherlink(["10.3", ".3..", "2.12", "22.."]),
        (
            Stage(
                _lattice(
                    " ? x ? ? /? x x ? ?/ ? x ? ? /? | | ? ?/ ? - ? ? /"
                    "? ? ? ? ?/ ? ? ? ? /? ? ? ? ?/ ? ? ? ? "
                ),
                "No side of the 0 is on the loop, so cross all four out. That leaves the 3 below "
                "it with only three sides: draw them.",
            ),
            Stage(
                _lattice(
                    " x x ? ? /x x x ? ?/ - x - ? /| | | ? ?/ x - x ? /"
                    "| x x ? ?/ ? ? ? ? /? ? ? ? ?/ ? ? ? ? "
                ),
                "A line can't stop, so both ends turn outwards. The corner has its one line now, "
                "so the left end must go down, and can't turn back in without making a branch.",
            ),
            Stage(
                ("...#", "#.##", "###.", ".##."),
                "Go on counting sides and following the ends, until they meet in one loop.",
            ),
        ),
    ),
    "nonogram": Example(
        Nonogram.from_picture(_HOUSE),
        (
            Stage(
                ("?????", "?#?#?", "#####", "?#?#?", "?????"),
                "The 5 fills its row. Wherever a block of 4 lies in its column, it covers the "
                "three cells in the middle.",
            ),
            Stage(
                (".???.", ".###.", "#####", ".#.#.", ".???."),
                "Cross out the rest of any line that has all its blocks: the outer columns, and "
                "the fourth row. In the second row, the two painted cells must join to make the 3.",
            ),
            Stage(
                _HOUSE,
                "The middle column's 3 can only grow upwards, which completes the top row. So "
                "the 4s grow downwards, and there is a house.",
            ),
        ),
    ),
    "sudoku": Example(
        Sudoku(["12.4", "..1.", "2...", ".3.."]),
        (
            Stage(
                ("1234", "??1?", "2???", "?3??"),
                "This small grid uses the digits 1 to 4. The top row lacks only a 3.",
            ),
            Stage(
                ("1234", "341?", "2???", "?3??"),
                "The top left box needs a 3 as well. The second column has one already, so it "
                "goes in the first. The box's last cell takes the 4.",
            ),
            Stage(
                ("1234", "3412", "2143", "4321"),
                "Keep asking where a digit can go, and what can go in a cell, until all are full.",
            ),
        ),
    ),
}
