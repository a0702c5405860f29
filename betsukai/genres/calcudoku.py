"""Calcudoku: a Latin square whose cages each make a target by one operation."""

import re
from dataclasses import dataclass

from betsukai.drawing import groups, parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.tatham import Description, GameId, beyond_walls, regions_in_code, walls_code
from betsukai.model.clues.cages import ArithmeticCages, Cage, cages_in_map, map_of
from betsukai.model.clues.field_clues import regions_in
from betsukai.model.latin import DIGIT_RULES, Latin, letters_rule
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK


@dataclass(frozen=True)
class Calcudoku(Latin):
    genre = "calcudoku"
    max_side = 20
    field_kinds = {"cages": ArithmeticCages()}

    cages: tuple[Cage, ...] = None  # type: ignore[assignment]


_ID_OPS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_NO_WALL = "y"


def _game_id(puzzle: Calcudoku) -> str:
    walls = walls_code(map_of(puzzle.cages, puzzle.width), _NO_WALL)
    walls = re.sub(r"(.)\1{2,}", lambda run: f"{run[1]}{len(run[0])}", walls)
    letters = {op: letter for letter, op in _ID_OPS.items()}
    targets = "".join(f"{letters[cage.op]}{cage.target}" for cage in sorted(puzzle.cages))
    return f"{puzzle.width}:{walls},{targets}"


def _from_game_id(game: Description) -> Calcudoku:
    check_size(Calcudoku, side := game.first, side)
    walls, _, targets = game.body.partition(",")
    if not re.fullmatch("([asmd][0-9]+)+", targets) or len(walls) > 2 * side * side:
        raise InputError("a Keen id has walls, a comma, and targets such as a12")
    walls = re.sub("([a-z_])([0-9]{1,3})", lambda run: run[1] * int(run[2]), walls)
    regions = regions_in_code(walls, side, _NO_WALL)
    firsts = [cells[0] for cells in regions_in(regions)]
    labels = [target + _ID_OPS[op] for op, target in re.findall("([a-z])([0-9]+)", targets)]
    if len(labels) != len(firsts):
        raise InputError(f"the id has {len(labels)} targets for {len(firsts)} cages")
    cages = cages_in_map(regions, dict(zip(firsts, labels, strict=True)))
    return Calcudoku.from_fields({"clues": [BLANK * side] * side, "cages": cages}, {})


def _beyond_an_id(puzzle: Calcudoku) -> str | None:
    if not 3 <= puzzle.width <= 9:
        return "a side below 3 or above 9"
    if any(cage.target >= 2**29 for cage in puzzle.cages):  # Keen packs the operation above it
        return "so large a target"
    return "givens" if puzzle.clued() else beyond_walls(puzzle.cages, puzzle.width)


_CAGES = [
    "2/ r1c1 r1c2",
    "1- r1c3 r1c4",
    "6* r2c1 r2c2",
    "3- r2c3 r2c4",
    "12* r3c1 r4c1",
    "1 r3c2",
    "6+ r3c3 r3c4 r4c4",
    "6+ r4c2 r4c3",
]
_EXAMPLE = Example(
    Calcudoku(["...."] * 4, ArithmeticCages().read(_CAGES)),
    (
        Stage(
            ("????", "????", "41??", "3???"),
            "This small grid uses the digits 1 to 4. A cage of one cell holds its number. The 6+ "
            "in the bottom row is 2+4, so the 12×, which is 3×4, has its 4 above that row.",
        ),
        Stage(
            ("12??", "23??", "41??", "3???"),
            "The 6× is 2×3, and the first column has its 3 already. That leaves a 1 for the "
            "corner, and the 2÷ then needs a 2.",
        ),
        Stage(
            ("1243", "2314", "4132", "3421"),
            "Keep asking what each cage still needs, and where each digit can go.",
        ),
    ),
)

GENRE = Genre(
    Calcudoku,
    "Calcudoku",
    Rules(
        "Put every digit once in each row and column.",
        (
            DIGIT_RULES[0],
            "The digits in an outlined cage make the number in its corner, by the operation shown. "
            "To subtract or divide, take the larger first.",
            "A digit may be in a cage twice, if not in the same row or column.",
        ),
        letters_rule,
        brief=lambda puzzle: (
            "Every digit once in each row and column. A cage makes its number by the "
            "operation shown."
        ),
        sentence="Put {marks} once in every row and column, so that each outlined cage makes its "
        "number by the operation shown.",
    ),
    Notation(
        "The first rows have . for an empty cell. Each line below `cages` is a cage's target and "
        "operation, and its cells by row and column.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (parts.cell_lines, groups.cage_walls, groups.targets, parts.small_digits),
        "digits",
        10.5 * MM,
        3.6 * MM,
        answer=(parts.cell_lines, groups.cage_walls, parts.numbers, parts.digits),
        writing=groups.BELOW_A_TARGET,
    ),
    _EXAMPLE,
    repair="clues",
    game_id=GameId(
        "Keen",
        moves.digits,
        _game_id,
        _from_game_id,
        lambda game: bool(re.fullmatch("[a-z_][a-z_0-9]*,([asmd][0-9]+)+", game.body)),
        _beyond_an_id,
    ),
)
