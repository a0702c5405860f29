"""Akaris: symmetric walls and bulbs, changed until the numbers fix them; then fewer numbers."""

from typing import NamedTuple

from betsukai.generator.annealing import solvable
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Drafting, change, write_trial
from betsukai.generator.planning import Plans, flood, slot_at, wandered
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.symmetry import NONE, SYMMETRIES, images_of, orbits_of
from betsukai.generator.taste import Trait, clues_a_cell, share_of, share_touching
from betsukai.generator.thinning import thinned
from betsukai.genres.akari import Akari
from betsukai.model.rows import FILLED
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below, random_from
from betsukai.runtime.jit.kernel import Ints, entry, implements, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.genres.akari import PLANNED, write
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.plans import NOTHING, NUMBER, SHADE
from betsukai.solvers.network.writing import Writer

_SHARE_OF_WALLS, _LEEWAY = 0.2, 0.04
_PERCENT_OF_BULBS = 85  # how often a change moves them, and not the walls
_TOUCHING, _LAYOUTS = Trait("walls that touch another", share_touching, most=0.6), 10
_ORDER, _IS_LIT = range(2)  # rows of `work`


class _Walls(NamedTuple):
    images: Ints  # by cell, the slots of its orbit
    is_fixed: int  # whether they are the user's


class _AkariTrials(Drafting):
    """In a plan every wall has its NUMBER, and a bulb is a SHADE."""

    own: _Walls


@implements(change, _AkariTrials)
def _change(trials: _AkariTrials, row: int, column: int, is_eased: int) -> bool:
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    slot = slot_at(chart, row, column)
    if trials.own.is_fixed or below(stream, 100) < _PERCENT_OF_BULBS:
        for near in chart.beside[slot]:
            plan[SHADE, slot] = plan[SHADE, near] = 0
        return _relight(trials, wandered(chart, stream, slot, min(below(stream, 5), 1)))
    for _ in range(1 + below(stream, 2)):
        near = wandered(chart, stream, slot, min(below(stream, 5), 1))
        number = 0 if plan[NUMBER, near] == NOTHING else NOTHING
        for image in trials.own.images[near - HEADER]:
            plan[NUMBER, image], plan[SHADE, image] = number, 0
    return _relight(trials, NOWHERE)


@entry
def _relight(trials: _AkariTrials, first: int) -> bool:
    """A bulb at the `first` cell if that is white, as many of the old ones as fit, and more where
    it is dark. False if the walls cut the board in two, or are too few or too many."""
    plan, beside, stream = trials.plans[TRIAL], trials.chart.beside, trials.stream
    order, is_lit, white = trials.work[_ORDER], trials.work[_IS_LIT], 0
    for slot in range(HEADER, len(beside)):
        order[white], white, is_lit[slot] = slot, white + (plan[NUMBER, slot] == NOTHING), 0
    _try_bulb(trials, first)
    for slot in order[:white]:
        if plan[SHADE, slot] and slot != first:
            _try_bulb(trials, slot)
    # Bulbs beside walls are the ones that numbers can tell of, so most of those go first.
    for is_last in range(2):
        for at in range(white):
            other, is_by_a_wall = at + below(stream, white - at), False
            order[at], order[other] = order[other], order[at]
            for near in beside[order[at]]:
                is_by_a_wall |= plan[NUMBER, near] != NOTHING
            if not is_lit[order[at]] and (is_last or (is_by_a_wall and below(stream, 3))):
                _try_bulb(trials, order[at])
    for slot in range(HEADER, len(beside)):
        bulbs = 0
        for near in beside[slot]:
            bulbs += plan[SHADE, near]
        plan[NUMBER, slot] = NOTHING if plan[NUMBER, slot] == NOTHING else bulbs
    cells = len(beside) - HEADER
    leeway = max(_LEEWAY * cells, trials.own.images.shape[1])
    is_near = 0 < white < cells and abs(cells - white - _SHARE_OF_WALLS * cells) <= leeway
    is_sound = is_near and flood(trials.chart, plan[NUMBER], order[0], order, is_lit) == white
    return bool(trials.own.is_fixed or is_sound)


@kernel
def _try_bulb(trials: _AkariTrials, slot: int) -> None:
    plan, is_lit = trials.plans[TRIAL], trials.work[_IS_LIT]
    plan[SHADE, slot] = slot != NOWHERE and plan[NUMBER, slot] == NOTHING and not is_lit[slot]
    for way in range(4 * plan[SHADE, slot]):
        near = slot
        while near != NOWHERE and plan[NUMBER, near] == NOTHING:
            is_lit[near], near = 1, trials.chart.beside[near, way]


@implements(write_trial, _AkariTrials)
def _write_trial(trials: _AkariTrials, writer: Writer) -> None:
    for slot in trials.patch.board.places:
        trials.patch.board.state[slot] = OFF | ON * (trials.plans[TRIAL, NUMBER, slot] == NOTHING)
    write(writer, trials.chart, trials.plans[TRIAL])


class _Rooms(Plans):
    warmth, reach = 1.5, 8


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, shape = random_from(stream), (order.symmetry, order.width, order.height)
    walls = _Walls(HEADER + images_of(*shape), int(bool(order.pattern)))
    blank = Akari([FILLED * order.width] * order.height)  # which has the fewest constraints
    orbits, rooms = orbits_of(*shape), _Rooms(_AkariTrials, blank, PLANNED, walls, budget)
    numbers = rooms.drafting.plans[TRIAL, NUMBER, HEADER:]
    if order.pattern:
        numbers[[mark == FILLED for mark in "".join(order.pattern)]] = 0
    for _ in range(0 if order.pattern else _LAYOUTS):
        numbers[:] = NOTHING
        numbers[orbits[random.sample(range(len(orbits)), round(_SHARE_OF_WALLS * len(orbits)))]] = 0
        if not _TOUCHING.excess(rooms.puzzle(rooms.drafting.sketches[TRIAL])):
            break
    first = rooms.drawn(lambda trials: _relight(trials, NOWHERE), stream)
    if first is None or (solved := solvable(rooms, first, order.level, random, budget)) is None:
        return None
    return thinned(rooms.draft(solved), order._replace(symmetry=NONE), stream, budget)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36, 64),
    sides=(4, 40),
    symmetries=SYMMETRIES,
    takes_pattern=True,
    taste=(
        Trait("walls for each cell", clues_a_cell, 0.16, 0.28),
        _TOUCHING,
        Trait("walls with no number", share_of(FILLED), 0.15, 0.75),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
