"""Skyscrapers: a Latin square of heights, with how many are seen from outside."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.pzpr import Body, Pzpr, decimals_code, margins_code
from betsukai.links.runs import tokens_code
from betsukai.links.tatham import Description, GameId, tokens_in_code
from betsukai.model.boxes import as_digits, as_numbers
from betsukai.model.clues.outside import Margins, Skylines
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK

SKYLINES = Skylines()


@dataclass(frozen=True)
class Skyscrapers(Latin):
    genre = "skyscrapers"
    max_side = 12
    field_kinds = {"outside": SKYLINES}

    outside: Margins = None  # type: ignore[assignment]


def _body(puzzle: Skyscrapers) -> str:
    givens = decimals_code(as_numbers(puzzle.clues)) if puzzle.clued() else ""
    return margins_code(puzzle.outside) + givens


def _from_body(body: Body, width: int, height: int) -> Skyscrapers:
    outside = body.margins(SKYLINES.sides, width, height)
    givens = body.decimals(width * height) if body.text else [BLANK] * (width * height)
    return Skyscrapers.from_fields({"clues": as_digits(givens, width), "outside": outside}, {})


def _game_id(puzzle: Skyscrapers) -> str:
    clues = "/".join(str(number or "") for side in puzzle.outside for number in side)
    givens = tokens_code(puzzle.tokens, ascii_lowercase, between="_")
    return f"{puzzle.width}:{clues}{f',{givens}' * bool(puzzle.clued())}"


def _from_game_id(game: Description) -> Skyscrapers:
    check_size(Skyscrapers, side := game.first, side)
    if not _looks_like(game):
        raise InputError(f"a Towers id has {4 * side} clues, with a / between them")
    clues, _, code = game.body.partition(",")
    numbers = [int(clue) if clue else None for clue in clues.split("/")]
    outside = Margins(*(tuple(numbers[at : at + side]) for at in range(0, 4 * side, side)))
    codes = re.findall("[a-z]|[0-9]+", code)
    givens = tokens_in_code(codes, side, side) if code else [BLANK] * side**2
    return Skyscrapers(as_digits(givens, side), outside)


def _looks_like(game: Description) -> bool:
    is_counted = game.body.count("/") == 4 * game.first - 1
    return is_counted and bool(re.fullmatch("[0-9]{0,2}(/[0-9]{0,2})+(,[0-9a-z_]+)?", game.body))


def _beyond_an_id(puzzle: Skyscrapers) -> str | None:
    if max(puzzle.outside.clues().values(), default=0) > puzzle.width:
        return "a clue above its side"
    return None if 3 <= puzzle.width <= 9 else "a side below 3 or above 9"


_EXAMPLE = Example(
    Skyscrapers(
        ["....", "....", "....", "3..."], SKYLINES.of_solution(("2143", "4231", "1324", "3412"))
    ),
    (
        Stage(
            ("?14?", "423?", "?324", "341?"),
            "This small grid uses the heights 1 to 4. To see four buildings, they "
            "must rise in order. To see just one, the 4 must come first.",
        ),
        Stage(
            ("214?", "423?", "1324", "341?"),
            "The first column lacks a 1 and a 2, and the top row has its 1 already.",
        ),
        Stage(
            ("2143", "4231", "1324", "3412"),
            "Keep asking what each row and column still lacks, until all cells are full.",
        ),
    ),
)

GENRE = Genre(
    Skyscrapers,
    "Skyscrapers",
    Rules(
        "Put every digit once in each row and column. Each is a building of that height.",
        (
            *DIGIT_RULES,
            "A number outside the grid counts the buildings that are seen from there. A taller "
            "one hides all the lower ones behind it.",
        ),
        letters_rule,
        brief=lambda puzzle: (
            "Every height once in each row and column. A clue counts the buildings seen from it."
        ),
        sentence="Put {marks} once in every row and column, as heights, so that each number "
        "outside counts the buildings that no taller one hides from there.",
    ),
    Notation(
        "The first rows have . for an empty cell. `top` and `bottom` have the numbers outside "
        "each column, and `left` and `right` those outside each row, with . for none.",
        lambda puzzle: "the digit of each cell",
    ),
    Look((parts.cell_lines, parts.frame, parts.numbers, parts.digits), "digits", 9 * MM, 3.6 * MM),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(("skyscrapers", "building", "skyscraper"), _body, _from_body),
    game_id=GameId("Towers", moves.digits, _game_id, _from_game_id, _looks_like, _beyond_an_id),
)
