"""Slitherlink's easy techniques, for the page."""

from itertools import product

from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.layers import CROSSED, DRAWN
from betsukai.model.names import clue_name
from betsukai.model.places import Place
from betsukai.model.rows import BLANK
from betsukai.solvers.engine.portable import Portable, Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.slitherlink.patterns import CROSS, LINE
from betsukai.solvers.genres.slitherlink.words import LINES, OPEN_EDGES, OPEN_SIDES, VALUES

_COUNT = "{cell} has {held} and {open}"
_DOT = "{dot} needs two lines or none, and has {held} and {open}"
_CELL_COUNT = Technique("cell count", 0, 1, _COUNT + ", so {results}", _COUNT)
_DOT_COUNT = Technique("dot count", 0, 1, _DOT + ", so {results}", _DOT)
_CLOSED = Technique("closed loop", 0, 1, "", "{fault}")
_EARLY = Technique(
    "no early loop",
    1,
    1,
    "a line at {found} would close the loop with {left_out} left over, so it is a cross",
)
_AT_A_DOT = [
    mark for way in product((CROSS, LINE), repeat=4) if way.count(LINE) in (0, 2) for mark in way
]


def portable(puzzle: Slitherlink) -> Portable:
    layer, rules = puzzle.answer, []
    for y, x in layer.cells:
        if (clue := puzzle.clues[y][x]) != BLANK:
            sides = [Place("across", y + n, x) for n in (0, 1)]
            sides += [Place("down", y, x + n) for n in (0, 1)]
            fields = {"cell": clue_name(clue, (y, x)), "counts": (LINES, OPEN_SIDES)}
            counts = LINE, int(clue), int(clue), 0
            rules.append(Rule("count", _CELL_COUNT, sides, counts, fields, [Place("cell", y, x)]))
    for y, x in product(range(puzzle.height + 1), range(puzzle.width + 1)):
        dot, edges = Place("dot", y, x), [Place("across", y, x - n) for n in (0, 1)]
        edges += [Place("down", y - n, x) for n in (0, 1)]
        fields = {"dot": layer.name(dot), "counts": (LINES, OPEN_EDGES)}
        rules.append(Rule("table", _DOT_COUNT, edges, _AT_A_DOT, fields, [dot]))
    rules += [Rule("loop", _CLOSED, layer.places, [0]), Rule("loop", _EARLY, layer.places, [1])]
    return Portable(rules, {DRAWN: VALUES[LINE], CROSSED: VALUES[CROSS]})
