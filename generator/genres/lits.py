"""LITS: tetrominoes are joined one by one, and regions are changed until they fix them."""

from functools import partial

from betsukai.generator.bordering import (
    OWN_WORK,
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
from betsukai.generator.planning import flood, rows_as_regions
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.taste import Trait
from betsukai.genres.lits import Lits
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream
from betsukai.runtime.jit.kernel import Ints, implements, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.lits import PLANNED, write
from betsukai.solvers.network.plans import REGION, SHADE, Chart
from betsukai.solvers.network.writing import Writer

_LARGEST_REGION = 15
_MOST_REGIONS = 0.16  # for each cell
_QUEUE, _REACHED, _SHAPE = range(OWN_WORK, OWN_WORK + 3)


class _LitsTrials(Bordering):
    pass


@implements(is_sound, _LitsTrials)
def _is_sound(trials: _LitsTrials, plan: Ints) -> bool:
    beside, shade, work = trials.chart.beside, plan[SHADE], trials.work
    shapes, last, shaded = work[_SHAPE], 0, 0
    for region in range(len(shade)):
        shapes[region] = 0
    for slot in range(HEADER, len(shade)):
        if shade[slot]:
            right, below = beside[slot, 1], beside[slot, 2]
            if shade[right] and shade[below] and shade[beside[right, 2]]:
                return False
            shapes[plan[REGION, slot]] += _part_in_its_shape(trials.chart, plan, slot)
            last, shaded = slot, shaded + 1
    if flood(trials.chart, shade, last, work[_QUEUE], work[_REACHED]) < shaded:
        return False
    for slot in work[_QUEUE, :shaded]:
        for near in beside[slot, 1:3]:
            own, other = plan[REGION, slot], plan[REGION, near]
            if shade[near] and other != own and shapes[other] == shapes[own]:
                return False
    return True


@kernel
def _part_in_its_shape(chart: Chart, plan: Ints, slot: int) -> int:
    """1 for a bend, and 3 for a fork. So an I sums to 0, an L to 1, an S to 2 and a T to 3."""
    across = down = 0
    for way in range(4):
        near = chart.beside[slot, way]
        is_own = plan[SHADE, near] and plan[REGION, near] == plan[REGION, slot]
        across, down = across + is_own * (way & 1), down + is_own * (1 - (way & 1))
    return 3 if across + down == 3 else across * down


@implements(write_trial, _LitsTrials)
def _write_trial(trials: _LitsTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Lits(regions=rows_as_regions(order.width, order.height))
    pieces = Pieces(4, 1, _LARGEST_REGION, round(_MOST_REGIONS * order.width * order.height))
    borders = BorderPlans(_LitsTrials, blank, PLANNED, pieces, budget)
    return borders.proposed(draw_regions, order, stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, 25),
    taste=(
        Trait("cells for each region", mean_size, 5.5, 9.2),
        Trait("regions of four cells", partial(share_of_size, 4), most=0.45),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
