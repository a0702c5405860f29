"""Sudoku's singles, for the page."""

from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.messages import phrase
from betsukai.model.places import Place
from betsukai.solvers.engine.portable import Portable, Rule
from betsukai.solvers.genres.sudoku.words import HIDDEN_SINGLE, IN_A_BOX, NO_REPEAT

_NO_REPEAT = NO_REPEAT._replace(tier=0, fails=phrase("{unit} has two {marks}s"))
_SAYS = phrase("in {unit}, {digits} can only go in {found}")


def portable(puzzle: Sudoku) -> Portable:
    repeats, singles = [], []
    for unit, name, cells in puzzle.units:
        places = [Place("cell", *cell) for cell in cells]
        repeats.append(Rule("different", _NO_REPEAT, places, (), {"unit": name}, [unit]))
        technique = (IN_A_BOX if unit.kind == "box" else HIDDEN_SINGLE)._replace(says=_SAYS)
        for option, digit in enumerate(puzzle.marks):
            counts, fields = (1 << option, 1, len(cells), 0), {"unit": name, "digits": digit}
            singles.append(Rule("count", technique, places, counts, fields, [unit]))
    return Portable(repeats + singles)
