"""Suguru's techniques: Sudoku's in each region, and among the cells that touch."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from betsukai.genres.suguru import Suguru
from betsukai.model.clues.field_clues import regions_in
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import region_name
from betsukai.model.places import Cell, Place, cell_name
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique, reasoned
from betsukai.solvers.network import latin
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    ConstraintGroup,
    Constraints,
    Reason,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.tables import table
from betsukai.solvers.network.units import hidden, locked

NO_REPEAT = latin.NO_REPEAT._replace(
    says="{cells} is {marks}, so {results}",
    fails="{cells} would both be {marks}, and {why}",
    routine="equal digits don't touch or share a region",
)
SIZE = Technique(
    "size of a region",
    0,
    1,
    "{unit} has its digits from 1 to {size}, so {results}",
    "{unit} has no digit above {size}",
)
ALONE = SIZE._replace(says="{cell} is a region by itself, so it is 1")
TOUCHING = Technique(
    "touching every place",
    1,
    4,
    "in {unit}, {digits} can only go in {either}. Each of those touches {beside}, so {results}",
    "{found} touches every place for {digits} in {unit}",
)
NAKED, HIDDEN = (each._replace(tier=2) for each in (latin.NAKED_SUBSET, latin.HIDDEN_SUBSET))
ACROSS = reasoned(
    "pair across regions", 3, 16, "{cells} differ, and can only be {marks}", "which is too few"
)
_LARGEST_SUBSET = 3
_TOUCH, _SHARE = {"why": phrase("they touch")}, {"why": phrase("they share a region")}


def _constraints(puzzle: Suguru, slots: Slots) -> Iterator[Constraints]:
    yield _of_corners(slots)
    yield from (_of_region(slots, tuple(cells)) for cells in regions_in(puzzle.regions))


def _start(puzzle: Suguru) -> Ints:
    """A region of one cell starts open, so that a step fills it."""
    _, regions, sizes = np.unique(puzzle.regions, return_inverse=True, return_counts=True)
    options: Ints = (1 << np.maximum(sizes, 2).astype(np.int64))[regions.ravel()] - 1
    return options


@lru_cache(maxsize=8)
def _of_corners(slots: Slots) -> ConstraintGroup:
    """The cells round a corner all touch."""
    made, (width, height) = [], slots.layer.size
    for y, x in product(range(max(1, height - 1)), range(max(1, width - 1))):
        scope = [*map(slots.cell, filter(slots.layer.has, product((y, y + 1), (x, x + 1))))]
        made.append(all_different(Reason(NO_REPEAT, _TOUCH), scope))
        made.append(all_different(Reason(ACROSS), scope, _LARGEST_SUBSET))
    return joined(made)


@lru_cache(maxsize=4096)
def _of_region(slots: Slots, cells: Sequence[Cell]) -> ConstraintGroup:
    scope, size = [*map(slots.cell, cells)], len(cells)
    fields = {"unit": region_name(cells[0]), "size": size, "cell": cell_name(*cells[0]), **_SHARE}
    reason = Reason(NO_REPEAT, fields, [Place("region", *cells[0])])
    made = [table(reason.of(SIZE if cells[1:] else ALONE), scope, [[(1 << size) - 1] * size])]
    if size == 1:
        return joined(made)
    made += [all_different(reason, scope), hidden(reason.of(latin.HIDDEN_SINGLE), scope)]
    made.append(all_different(reason.of(NAKED), scope, _LARGEST_SUBSET))
    made.append(hidden(reason.of(HIDDEN), scope, _LARGEST_SUBSET))
    touched = dict[Cell, list[int]]()
    for at, (y, x) in enumerate(cells):
        for near in product((y - 1, y, y + 1), (x - 1, x, x + 1)):
            if slots.layer.has(near) and near not in cells:
                touched.setdefault(near, []).append(at)
    outside = {
        slots.cell(near): sum(1 << at for at in ats) for near, ats in touched.items() if ats[1:]
    }
    if outside:
        touching = locked(reason.of(TOUCHING), scope, outside)

        def facts(scene: Scene) -> dict[str, object]:
            beside = listed(map(scene.narrator.name, sorted(scene.keeps))) if scene.keeps else ""
            return {**touching.facts(scene), "beside": beside}

        made.append(touching._replace(facts=facts))
    # A cell outside and those of the region that it touches all differ, if not round one corner.
    for near, ats in touched.items():
        group = [near, *(cells[at] for at in ats)]
        if any(max(each) - min(each) > 1 for each in zip(*group, strict=True)):
            made.append(all_different(reason.of(ACROSS), [*map(slots.cell, group)], 2))
    return joined(made)


SOLVER = Network(
    _constraints,
    Scoring(
        (NO_REPEAT, latin.HIDDEN_SINGLE, SIZE, TOUCHING, NAKED, HIDDEN, ACROSS),
        joins=Joins(tier=TOUCHING.tier),
    ),
    easy_tier=0,
    start=_start,
    evident=NO_REPEAT,
).solver(Suguru)
