"""Slitherlink."""

from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.genres.slitherlink.links import LOOPY, URL
from betsukai.genres.slitherlink.look import LOOK
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.rows import Grid


def _lattice(rows: str) -> Grid:
    """Edges from a sketch of them: `-` and `|` are lines, `x` is ruled out, and `?` is open."""
    return tuple(rows.translate(str.maketrans("-|x", "##.")).split("/"))


_EXAMPLE = Example(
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
)

GENRE = Genre(
    Slitherlink,
    "Slitherlink",
    Rules(
        "Join neighbouring dots to draw a single closed loop.",
        (
            "Lines run across or down, along the sides of the cells.",
            "A number says how many sides of its cell are on the loop. A cell with no number may "
            "have any.",
            "The loop never branches, crosses or touches itself.",
        ),
        brief=lambda puzzle: (
            "Draw one loop from dot to dot. A number counts the lines round its cell."
        ),
        sentence="Join the dots across and down into one loop that never crosses or touches "
        "itself, so that each number has that many lines round it.",
    ),
    Notation(
        "Each line is a row of cells, with . for a cell that has no number. The dots to join are "
        "the corners of the cells.",
        lambda puzzle: "# for a cell inside the loop, and . for a cell outside it",
    ),
    LOOK,
    _EXAMPLE,
    repair="clues",
    url=URL,
    game_id=LOOPY,
)
