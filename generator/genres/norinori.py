"""Norinoris: dominoes until no more fit, and regions that are changed until they fix them."""

from functools import partial

from betsukai.generator.bordering import (
    Bordering,
    BorderPlans,
    Pieces,
    draw_regions,
    is_sound,
    mean_size,
    share_of_size,
)
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import write_trial
from betsukai.generator.planning import rows_as_regions
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.taste import Trait
from betsukai.genres.norinori import Norinori
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream
from betsukai.runtime.jit.kernel import Ints, implements
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.norinori import PLANNED, write
from betsukai.solvers.network.plans import SHADE
from betsukai.solvers.network.writing import Writer

_LARGEST_REGION = 13
_MOST_REGIONS = 0.21  # for each cell


class _NorinoriTrials(Bordering):
    pass


@implements(is_sound, _NorinoriTrials)
def _is_sound(trials: _NorinoriTrials, plan: Ints) -> bool:
    for slot in range(HEADER, plan.shape[1]):
        partners = 0
        for near in trials.chart.beside[slot, : 4 * plan[SHADE, slot]]:
            partners += plan[SHADE, near]
        if partners != plan[SHADE, slot]:
            return False
    return True


@implements(write_trial, _NorinoriTrials)
def _write_trial(trials: _NorinoriTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Norinori(regions=rows_as_regions(order.width, order.height))
    pieces = Pieces(2, 0, _LARGEST_REGION, round(_MOST_REGIONS * order.width * order.height))
    borders = BorderPlans(_NorinoriTrials, blank, PLANNED, pieces, budget)
    return borders.proposed(draw_regions, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 64),
    sides=(4, 25),
    taste=(
        Trait("cells for each region", mean_size, 4.4, 6.4),
        Trait("regions of two cells", partial(share_of_size, 2), most=0.45),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
