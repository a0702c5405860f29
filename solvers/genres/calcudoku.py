"""Calcudoku's techniques: ever more use of each cage's combinations."""

from collections.abc import Iterator
from functools import lru_cache

from betsukai.genres.calcudoku import CAGES, Calcudoku
from betsukai.grid.cages import Cage
from betsukai.grid.places import cell_name
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import latin
from betsukai.solvers.network.arithmetic import ANY_WAY, FITTING, Formula, makes
from betsukai.solvers.network.constraint import Constraint, Use

_NO_WAY = "no way to make {cage} suits the candidates there"

CAGE = Technique(
    "cage", 0, 1, "{cage} must make {target}{as_ways}, so {results}", "{cage} can't be finished"
)
COMBINATIONS = Technique(
    "combinations",
    1,
    4,
    "only some ways to make {cage} suit the candidates{as_ways}, so {results}",
    _NO_WAY,
)
IN_A_LINE = Technique(
    "digit in a cage",
    2,
    8,
    "{cage} has a {digit} in {unit}, however it is made{as_ways}. So {results}",
    _NO_WAY,
)


def _constraints(puzzle: Calcudoku, layout: latin.Layout) -> Iterator[Constraint]:
    for cage in puzzle.cages:
        yield from _of_cage(layout, cage)


@lru_cache(maxsize=4096)
def _of_cage(layout: latin.Layout, cage: Cage) -> list[Constraint]:
    side, scope = layout.slots.layer.width, [*map(layout.slots.cell, cage.cells)]
    formula = Formula(scope, cage.op, cage.target, side, layout.clashes(scope))
    name = f"the {CAGES.shown(cage)} cage at {cell_name(*cage.cells[0])}"
    use = Use(CAGE, {"cage": name, "target": cage.target}, [cage.place])
    return [
        makes(use, formula, ANY_WAY),
        makes(use.of(COMBINATIONS), formula, FITTING),
        *layout.confined(use.of(IN_A_LINE), formula),
    ]


SOLVING = latin.solving(_constraints, (CAGE, COMBINATIONS, IN_A_LINE), short_probe=2)
