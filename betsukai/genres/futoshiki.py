"""Futoshiki: a Latin square with signs between neighbours."""

import re
from dataclasses import dataclass

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError, other_rules
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.pzpr import RUNS, Body, Pzpr
from betsukai.links.runs import tokens_code
from betsukai.links.tatham import Description, GameId, check_cell_count
from betsukai.links.walls import side_by_side, stacked
from betsukai.model.boxes import as_digits, as_numbers
from betsukai.model.clues.signs import Sign, Signs
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.places import WAYS, in_words, moved
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK


@dataclass(frozen=True)
class Futoshiki(Latin):
    genre = "futoshiki"
    field_kinds = {"less": Signs()}

    less: tuple[Sign, ...] = None  # type: ignore[assignment]


_ID_WAYS = dict(zip("URDL", WAYS, strict=True))


def _body(puzzle: Futoshiki) -> str:
    codes = dict.fromkeys(puzzle.less, "g") | {sign[::-1]: "h" for sign in puzzle.less}
    pairs = side_by_side(*puzzle.size) + stacked(*puzzle.size)
    return tokens_code((codes.get(pair, BLANK) for pair in pairs), RUNS[2:])


def _from_body(body: Body, width: int, height: int) -> Futoshiki:
    if re.search("[-.0-9a-f]", body.text.partition("/")[0].rstrip(".")):
        raise other_rules("Minarism with differences")
    pairs = side_by_side(width, height) + stacked(width, height)
    codes = {code: BLANK * n for n, code in enumerate(RUNS[2:], 1)} | {"g": "<", "h": ">"}
    signs = zip(pairs, body.cells(len(pairs), codes), strict=True)
    less = [pair if sign == "<" else pair[::-1] for pair, sign in signs if sign != BLANK]
    return Futoshiki([BLANK * width] * height, tuple(less))


def _game_id(puzzle: Futoshiki) -> str:
    """With no sign it would be a bare list of numbers, so it gets a level to show what it is."""
    less, codes = set(puzzle.less), []
    for cell, number in zip(puzzle.answer.cells, as_numbers(puzzle.clues), strict=True):
        ways = (letter for letter, way in _ID_WAYS.items() if (moved(cell, way), cell) in less)
        codes.append(f"{number.replace(BLANK, '0')}{''.join(ways)},")
    return f"{puzzle.width}{'' if less else 'de'}:{''.join(codes)}"


def _from_game_id(game: Description) -> Futoshiki:
    if game.flags.startswith("a"):
        raise other_rules("Unequal's Adjacent mode")
    check_size(Futoshiki, side := game.first, side)
    codes = game.body.removesuffix(",").split(",")
    check_cell_count(len(codes), side, side)
    numbers, less = [], list[Sign]()
    for at, code in enumerate(codes):
        cell = divmod(at, side)
        if not (parts := re.fullmatch("([0-9]+)([URDL]*)", code)):
            raise InputError(f"{in_words(cell)}: {code!r:.20} has no meaning in an Unequal id")
        numbers.append(parts[1].lstrip("0") or BLANK)
        less += [(moved(cell, _ID_WAYS[letter]), cell) for letter in parts[2]]
    return Futoshiki(as_digits(numbers, side), tuple(less))


_EXAMPLE = Example(
    Futoshiki(
        ["....", ".1.3", "....", "...."],
        Signs().read(["r1c3 < r1c4", "r3c1 < r4c1", "r3c2 < r3c3", "r3c4 < r4c4"]),
    ),
    (
        Stage(
            ("????", "?1?3", "??4?", "????"),
            "This small grid uses the digits 1 to 4. In the third row, signs point at three of "
            "the cells, so none of those can be the 4.",
        ),
        Stage(
            ("????", "4123", "??4?", "????"),
            "The second row lacks a 2 and a 4, and the third column now has its 4.",
        ),
        Stage(
            ("1234", "4123", "2341", "3412"),
            "Keep asking where the smallest and the largest digits can go, until all cells are "
            "full.",
        ),
    ),
)

GENRE = Genre(
    Futoshiki,
    "Futoshiki",
    Rules(
        "Put every digit once in each row and column.",
        (*DIGIT_RULES, "A sign between two cells points at the one with the smaller digit."),
        letters_rule,
        brief=lambda puzzle: (
            "Every digit once in each row and column. A sign points at the smaller digit."
        ),
        sentence="Put {marks} once in every row and column, so that each sign points at the "
        "smaller digit.",
    ),
    Notation(
        "The first rows have . for an empty cell. Each line below `less` is a sign between two "
        "cells, which are named by row and column.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (groups.squares, groups.signs, parts.small_digits),
        "digits",
        11 * MM,
        3.6 * MM,
        answer=(parts.cell_lines, parts.frame, parts.numbers, parts.digits),
        writing=groups.WITHIN_A_SQUARE,
    ),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(("minarism",), _body, _from_body, lambda puzzle: "givens" if puzzle.clued() else None),
    game_id=GameId(
        "Unequal",
        moves.digits,
        _game_id,
        _from_game_id,
        lambda game: bool(re.fullmatch("[0-9]+[URDL]*,[0-9URDL,]+", game.body)),
        lambda puzzle: "a side below 3" if puzzle.width < 3 else None,
    ),
)
