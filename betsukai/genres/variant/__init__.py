"""Variant Sudoku: a Sudoku with any mix of further rules."""

from functools import partial

from betsukai.drawing import groups, parts, variants
from betsukai.drawing.figure import Shape
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.drawing.text import Emphasis, plain_drawing
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.genres.variant.puzzle import Variant
from betsukai.links.solo import solo
from betsukai.model.clues.variants.field import VariantRules
from betsukai.model.latin import DIGIT_RULES, letters_rule
from betsukai.model.rows import Grid


def _walls(puzzle: Variant, marks: Grid | None, cell: float) -> list[Shape]:
    if not puzzle.has_regions:
        return parts.frame(puzzle, marks, cell)
    own = [groups.boxes] if puzzle.box else [groups.region_walls, groups.piece_letters]
    return [shape for part in own for shape in part(puzzle, marks, cell)]


def _as_text(puzzle: Variant, marks: Grid | None, emphasis: Emphasis) -> list[str]:
    """A terminal has no room for the lines, so they are listed below the bare puzzle."""
    return plain_drawing(puzzle, marks, emphasis) + [r.text for r in puzzle.rules if not marks]


_THERMOS = ["thermo r1c1 r1c2 r1c3", "thermo r2c3 r2c4 r1c4", "thermo r4c4 r3c4 r3c3"]
_EXAMPLE = Example(
    Variant(["....", "....", "....", ".3.."], VariantRules().read(_THERMOS)),
    (
        Stage(
            ("12??", "????", "????", "?3??"),
            "This small grid uses the digits 1 to 4, and each thermometer rises from its bulb. The "
            "middle of the first one could be 2 or 3, but its column has a 3. So it starts 1, 2.",
        ),
        Stage(
            ("12??", "??1?", "????", "?3?1"),
            "A 1 can be on a thermometer only at its bulb. That places it in the top right box, "
            "and then in the last column.",
        ),
        Stage(
            ("1234", "3412", "2143", "4321"),
            "Keep asking how low and how high each cell can be, and where each digit can go.",
        ),
    ),
)
_ABOVE = (
    *(parts.cell_lines, _walls, variants.cages, variants.edge_marks, variants.outside_clues),
    *(parts.numbers, parts.digits),
)

GENRE = Genre(
    Variant,
    "Variant Sudoku",
    Rules(
        "Put every digit once in each row, column and outlined area.",
        DIGIT_RULES[:1],
        letters_rule,
        sentence="Put {marks} once in every row, column and outlined area.",
    ),
    Notation(
        "The size of a box is its width, then its height. The rows have . for an empty cell. Below "
        "`regions`, cells with the same letter are one region. Each line below `rules` is a rule: "
        "its kind, any numbers, and its cells by row and column, from a bulb or from the edge "
        "where its clue stands. A dash joins the ends of a straight run of cells. An = follows an "
        "arrow's bulb if that has several cells, and parts a clone from its copy. A `difference` "
        "is a white dot, and a `ratio` a black one.",
        lambda puzzle: "the digit of each cell",
    ),
    Look(
        (variants.shading, variants.lines, *_ABOVE),
        "digits",
        9.4 * MM,
        3.6 * MM,
        answer=(parts.cell_lines, _walls, parts.numbers, parts.digits),
        margins=variants.margins,
        text=_as_text,
        on_screen=(variants.shading, partial(variants.lines, in_colour=True), *_ABOVE),
    ),
    _EXAMPLE,
    repair="clues",
    game_id=solo(Variant),
)
