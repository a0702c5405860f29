"""Tents' techniques: the pairing of trees and tents, and the room that tents need."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, pairwise, product

from betsukai.genres.tents import GRASS, TENT, Tents
from betsukai.model.clues.outside import line_from
from betsukai.model.messages import phrases
from betsukai.model.names import lines_name
from betsukai.model.places import Cell, Place, cell_name, cell_place
from betsukai.solvers.clues.line_counts import reason_for
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.apart import INSIDE, OUTSIDE, apart
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import ConstraintGroup, Constraints, Reason, Slots, joined
from betsukai.solvers.network.counts import at_least, at_most, none_if
from betsukai.solvers.network.matching import OWNED, SERVED, matched

_NO_ROOM = "{line} has no room for {needed}"
_NO_ROOM_IN_TWO = "{lines} have no room for {needed}"

NO_TREE = Technique(
    "no tree", 0, 1, "a tent needs a tree beside it, so {results}", "a tent has no tree beside it"
)
APART = Technique(
    "no touching",
    0,
    1,
    "no tent may touch the one at {cell}, so {results}",
    "the tent at {cell} touches another",
    "tents can't touch, so {results}",
    routine="tents can't touch",
)
ONE_PLACE = Technique(
    "one place",
    0,
    1,
    "the tree at {cell} has only one place left for its tent, so {results}",
    "the tree at {cell} has no place left for its tent",
    "the tree at {cell} needs a tent, so {results}",
)
NEEDED = Technique(
    "own tent",
    1,
    2,
    "the trees at {owners} need a tent each, and have only {cells} for them, so {results}",
    "too few places are left to give each tree at {owners} a tent of its own",
    "each tree at {owners} needs a tent of its own, so {results}",
)
TAKEN = Technique(
    "own tent",
    1,
    2,
    "{cells} must be paired with {owners}, which leaves no tree for {found}. So {results}",
    "too few trees are left to give each tent at {cells} one of its own",
)
BESIDE_A_TREE = Technique(
    "all of a tree's places",
    2,
    4,
    "a tent at {found} would touch every place that the tree at {cell} has left, so {results}",
    "the tent at {found} touches every place that the tree at {cell} has left",
)
ROOM = Technique(
    "room in a line",
    2,
    4,
    "{line} needs {needed}, and tents can't touch. However they fit, {results}",
    _NO_ROOM,
)
BESIDE_A_LINE = Technique(
    "beside a line",
    3,
    8,
    "{line} needs {needed}, and a tent at {found} would leave too little room, so {results}",
    _NO_ROOM,
)
TWO_LINES = Technique(
    "two lines",
    4,
    16,
    "{lines} need {needed} between them, and tents can't touch. However they fit, {results}",
    _NO_ROOM_IN_TWO,
)
BESIDE_TWO = TWO_LINES._replace(
    says="{lines} need {needed} between them, and a tent at {found} would leave too little room, "
    "so {results}"
)
TECHNIQUES = (NO_TREE, APART, ONE_PLACE, NEEDED, BESIDE_A_TREE, ROOM, BESIDE_A_LINE, TWO_LINES)


def _constraints(puzzle: Tents, slots: Slots) -> Iterator[Constraints]:
    trees, counts, beside = [*puzzle.clued()], puzzle.outside.clues(), _beside(slots)
    places = {tree: beside[tree] for tree in trees}
    if far := sorted({*range(HEADER, HEADER + len(beside))}.difference(*places.values())):
        yield at_most(Reason(NO_TREE), far, 0)
    yield _no_touching(slots)
    yield from (_of_tree(slots, tree) for tree in trees)
    for technique, side in ((NEEDED, SERVED), (TAKEN, OWNED)):
        yield from matched(technique._replace(name=ONE_PLACE.name, tier=0), technique, places, side)
    yield from (_of_line(slots, place, count) for place, count in counts.items() if count)
    for first, second in pairwise(counts):
        if first.kind == second.kind and sum(second[1:]) - sum(first[1:]) == 1:
            yield _of_two(slots, first, second, counts[first] + counts[second])


@lru_cache(maxsize=8)
def _beside(slots: Slots) -> dict[Cell, list[int]]:
    return {cell: [*map(slots.cell, slots.layer.beside(cell))] for cell in slots.layer.cells}


@lru_cache(maxsize=8)
def _no_touching(slots: Slots) -> ConstraintGroup:
    made = []
    for y, x in slots.layer.cells:
        around = [at for at in product((y - 1, y, y + 1), (x - 1, x, x + 1)) if at != (y, x)]
        reason = Reason(APART, {"cell": cell_name(y, x)})
        made.append(none_if(reason, slots.cell((y, x)), [*map(slots.cell, around)]))
    return joined(made)


@lru_cache(maxsize=4096)
def _of_tree(slots: Slots, tree: Cell) -> ConstraintGroup:
    reason, cells = (
        Reason(ONE_PLACE, {"cell": cell_name(*tree)}, [cell_place(tree)]),
        slots.layer.beside(tree),
    )
    own = at_least(reason, [*map(slots.cell, cells)], 1)
    return joined([own, apart(reason.of(BESIDE_A_TREE), slots, cells, 1, OUTSIDE)])


@lru_cache(maxsize=1024)
def _of_line(slots: Slots, place: Place, count: int) -> ConstraintGroup:
    cells, reason = line_from(place, slots.layer.size), reason_for(ROOM, slots, place, count)
    inside = apart(reason, slots, cells, count, INSIDE)
    return joined([inside, apart(reason.of(BESIDE_A_LINE), slots, cells, count, OUTSIDE)])


@lru_cache(maxsize=1024)
def _of_two(slots: Slots, first: Place, second: Place, count: int) -> ConstraintGroup:
    cells = [
        *chain(*zip(*(line_from(at, slots.layer.size) for at in (first, second)), strict=True))
    ]
    kind = "row" if first.kind == "left margin" else "column"
    name = lines_name(kind, sum(first[1:]), sum(second[1:]))
    reason = Reason(
        TWO_LINES, {"lines": name}, [first, second], [slots.flag(first), slots.flag(second)]
    )
    inside = apart(reason, slots, cells, count, INSIDE)
    return joined([inside, apart(reason.of(BESIDE_TWO), slots, cells, count, OUTSIDE)])


SOLVER = Network(
    _constraints,
    Scoring(TECHNIQUES, joins=Joins(tier=BESIDE_A_LINE.tier)),
    folds=True,
    easy_tier=1,
    values={TENT: phrases("a tent", "tents"), GRASS: phrases("grass", "grass")},
    start=as_given,
).solver(Tents)
