"""Masyu: one loop through every pearl, straight through the white ones and turning at the black."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.pzpr import Body, Pzpr, packed_code
from betsukai.links.tatham import Description, GameId, cells_code, rows_in_code
from betsukai.model.checks import Check, one_loop
from betsukai.model.clues.cell_clues import Circle
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.link_layers import Links
from betsukai.model.places import WAYS, Cell, Place, in_words, link, moved
from betsukai.model.puzzle import check_size
from betsukai.model.rows import BLANK, Grid, split_rows

WHITE, BLACK = Circle.WHITE, Circle.BLACK
_CODES = BLANK + WHITE + BLACK


@dataclass(frozen=True)
class Masyu(GridPuzzle):
    genre = "masyu"
    max_side = 100
    marks = CROSSED + DRAWN
    layer = Links
    clue_kinds = (Circle("pearl"),)

    def checks(self) -> Iterator[Check]:
        for cell, colour in self.clued().items():
            yield Check(_arms(cell), partial(_broken_pearl, cell, colour))
        yield from one_loop(self.answer)

    def clues_for(self, solution: Grid) -> list[str]:
        drawn = dict(zip(self.answer.places, self.answer.marks_in(solution), strict=True))
        arms = (
            "".join([drawn.get(arm, CROSSED) for arm in _arms(cell)]) for cell in self.answer.cells
        )
        return list(map(_pearl_for, arms))


@lru_cache(maxsize=4096)
def _arms(cell: Cell) -> list[Place]:
    """The four links at a cell, clockwise from the top, and then the four that go on from them."""
    return [link(moved(cell, way, steps), way) for steps in (0, 1) for way in WAYS]


@cache
def _pearl_for(arms: str) -> str:
    ways = [way for way in range(4) if arms[way] == DRAWN]
    go_on = [arms[4 + way] == DRAWN for way in ways]
    if len(ways) != 2:
        return BLANK
    if ways[1] - ways[0] == 2:
        return BLANK if all(go_on) else WHITE
    return BLACK if all(go_on) else BLANK


def _broken_pearl(cell: Cell, colour: str, arms: str) -> str | None:
    if _pearl_for(arms) == colour:
        return None
    pearl = f"the {'white' if colour == WHITE else 'black'} pearl in {in_words(cell)}"
    if arms[:4].count(DRAWN) != 2:
        return f"the loop does not pass through {pearl}"
    if (arms[0] == arms[2]) != (colour == WHITE):
        return f"the loop {'turns at' if colour == WHITE else 'goes straight through'} {pearl}"
    return f"the loop {'does not turn' if colour == WHITE else 'turns'} next to {pearl}"


def _body(puzzle: Masyu) -> str:
    return packed_code([_CODES.index(token) for token in puzzle.tokens], 3, 3)


def _from_body(body: Body, width: int, height: int) -> Masyu:
    return Masyu(
        split_rows("".join(_CODES[code] for code in body.packed(width * height, 3, 3)), width)
    )


def _game_id(puzzle: Masyu) -> str:
    return f"{puzzle.width}x{puzzle.height}:{cells_code([''.join(puzzle.tokens).upper()])}"


def _from_game_id(game: Description) -> Masyu:
    check_size(Masyu, game.first, game.second)
    return Masyu([row.lower() for row in rows_in_code(game.body, game.first, game.second)])


def _looks_like(game: Description) -> bool:
    """Black pearls alone are written like Light Up's walls."""
    return "W" in game.body and bool(re.fullmatch("[a-zBW]+", game.body))


_EXAMPLE = Example(
    Masyu(["b.b..", "...w.", ".....", "w.w.b", "....."]),
    (
        Stage(
            split_rows("+-+-+?+?+" + "|.?.?.?.?+?+?+?+?+" * 4, 9),
            "The black pearl in the corner can only send its lines right and down, two cells each. "
            "The loop can only pass the white pearl on the edge by running along that edge.",
        ),
        Stage(
            split_rows(
                "+-+-+?+?+|.?.|.?.?+?+?+?+?+|.?.|.?.|+?+?+?+?+|.?.?.?.|+?+-+-+-+|.?.?.?.?+?+?+?+?+",
                9,
            ),
            "The second black pearl must turn, so it goes down. The third has no room below it, so "
            "it goes up and left, and on through the white pearl.",
        ),
        Stage(
            split_rows(
                "+-+-+.+-+|...|.|.|+.+.+.+.+|...|.|.|+.+.+-+.+|.......|+.+-+-+-+|.|......+-+.+.+.+",
                9,
            ),
            "Follow each end, and turn next to each white pearl, until there is one loop.",
        ),
    ),
)

GENRE = Genre(
    Masyu,
    "Masyu",
    Rules(
        "Draw a single closed loop that passes through every pearl.",
        (
            "The loop joins the centres of cells, across or down. It never branches or crosses "
            "itself, and need not visit every cell.",
            "It goes straight through a white pearl, and turns in at least one of the two cells "
            "next to it on the loop.",
            "It turns at a black pearl, and goes straight through both cells next to it.",
        ),
        brief=lambda puzzle: (
            "One loop: straight through white with a turn next to it, turning at black "
            "with no turn next to it."
        ),
        sentence="Draw one loop through every pearl: straight through a white one, with a turn "
        "just before or after it, and turning at a black one, with no turn just before or "
        "after.",
    ),
    Notation(
        "Each line is a row of cells, with w for a white pearl, b for a black one and . for none.",
        lambda puzzle: (
            "+ for each cell, - or | for a line between two cells, and . everywhere "
            "else, so that the loop round a 2x2 board is +-+, |.| and +-+"
        ),
    ),
    Look(
        (parts.cell_lines, parts.frame, parts.circles, parts.link_lines, parts.ruled_out),
        "lines",
        6.5 * MM,
        2.4 * MM,
    ),
    _EXAMPLE,
    repair="clues",
    url=Pzpr(("mashu", "masyu", "pearl"), _body, _from_body),
    game_id=GameId(
        "Pearl",
        moves.pearl,
        _game_id,
        _from_game_id,
        _looks_like,
        lambda puzzle: "a side below 5" if min(puzzle.size) < 5 else None,
    ),
)
