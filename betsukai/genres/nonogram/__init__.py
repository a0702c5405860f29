"""Nonograms, in black and white or in colour."""

from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.genres.nonogram.links import PATTERN, URL
from betsukai.genres.nonogram.look import LOOK
from betsukai.genres.nonogram.puzzle import Nonogram

_HOUSE = ("..#..", ".###.", "#####", ".#.#.", ".#.#.")
_EXAMPLE = Example(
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
)
_IN_COLOUR = (
    "In colour, a block has the colour of its number. Blocks of different colours may touch."
)

GENRE = Genre(
    Nonogram,
    "Nonogram",
    Rules(
        "Paint cells to match the clues, and a picture appears.",
        (
            "The clue of a row or column gives the lengths of its blocks of painted cells, in "
            "order: left to right, or top to bottom.",
            "Between two blocks of one colour there is at least one empty cell.",
        ),
        lambda puzzle: _IN_COLOUR if puzzle.palette else None,
        sentence="Paint cells so that each row and column has the blocks that its numbers give, in "
        "order, with a gap between blocks of one colour.",
    ),
    Notation(
        "Each line is one clue: the rows from the top, then the columns from the left. 0 is an "
        "empty line.",
        lambda puzzle: ". for an empty cell, and {} for a painted one".format(
            "the letter of its colour" if puzzle.palette else "#"
        ),
    ),
    LOOK,
    _EXAMPLE,
    repair="pixels",
    url=URL,
    game_id=PATTERN,
)
