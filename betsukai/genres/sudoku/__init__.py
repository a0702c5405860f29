"""Sudoku."""

from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.genres.sudoku.links import SOLO, URL
from betsukai.genres.sudoku.look import LOOK
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.latin import DIGIT_RULES, letters_rule

_EXAMPLE = Example(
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
)

GENRE = Genre(
    Sudoku,
    "Sudoku",
    Rules(
        "Put every digit once in each row, column and box.",
        DIGIT_RULES,
        letters_rule,
        sentence="Put {marks} once in every row, column and box.",
    ),
    Notation(
        "The size of a box is its width, then its height. Each line after that is a row, with . "
        "for an empty cell.",
        lambda puzzle: "the digit of each cell",
    ),
    LOOK,
    _EXAMPLE,
    repair="clues",
    url=URL,
    game_id=SOLO,
)
