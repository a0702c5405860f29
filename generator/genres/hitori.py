"""Hitoris: as many shaded cells as fit, whose numbers are changed until they fix them."""

from collections.abc import Sequence
from itertools import pairwise

from betsukai.generator.answers.scattering import scatter, shuffle_range
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.patched import Drafting, change, write_trial
from betsukai.generator.planning import Plans, any_slot, slot_at, wandered
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import TRIAL
from betsukai.generator.taste import Trait
from betsukai.genres.hitori import Hitori
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, entry, implements, inline, kernel
from betsukai.solvers.engine.board import HEADER, slots_written
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.genres.hitori import PLANNED, write
from betsukai.solvers.network.plans import NUMBER, SHADE, Chart
from betsukai.solvers.network.writing import Writer

_STIRS_A_CELL, _TRIES = 8, 30
_SWEEPS = 0, 1, 3, 3, 3  # by level, how often the numbers that make sandwiches are drawn again


class _HitoriTrials(Drafting):
    own: int  # the sweeps


@entry
def _draw(trials: _HitoriTrials) -> bool:
    """The unshaded numbers start as a Latin square's, and each may take one that its lines lack."""
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    numbers, side = plan[NUMBER], max(chart.width, chart.height)
    scatter(chart, plan[SHADE], stream, trials.work)
    rows, columns = trials.work[0, :side], trials.work[1, :side]
    shuffle_range(stream, rows)
    shuffle_range(stream, columns)
    for at in range(chart.width * chart.height):
        numbers[HEADER + at] = 1 + (rows[at // chart.width] + columns[at % chart.width]) % side
    for _ in range(_STIRS_A_CELL * chart.width * chart.height):
        slot, number = any_slot(chart, stream), 1 + below(stream, side)
        numbers[slot] = numbers[slot] if _is_seen(chart, plan, slot, number) else number
    for slot in range(HEADER, len(numbers)):
        if plan[SHADE, slot]:
            numbers[slot] = _repeat_for(chart, plan, stream, slot)
    for _ in range(trials.own):
        for slot in range(HEADER, len(numbers)):
            if plan[SHADE, slot] and _is_in_a_sandwich(chart, numbers, slot):
                numbers[slot] = _repeat_for(chart, plan, stream, slot)
    return True


@kernel
def _is_in_a_sandwich(chart: Chart, numbers: Ints, slot: int) -> bool:
    is_in_one = False
    for way in range(4):
        is_in_one |= numbers[chart.beside[chart.beside[slot, way], way]] == numbers[slot]
    return is_in_one


@inline
def _in_line_with(chart: Chart, slot: int, at: int) -> int:
    """The cells of its row, and then those of its column."""
    y, x = divmod(slot - HEADER, chart.width)
    return slot_at(chart, y, at) if at < chart.width else slot_at(chart, at - chart.width, x)


@kernel
def _is_seen(chart: Chart, plan: Ints, slot: int, number: int) -> bool:
    for at in range(chart.width + chart.height):
        other = _in_line_with(chart, slot, at)
        if plan[NUMBER, other] == number and not plan[SHADE, other]:
            return True
    return False


@kernel
def _repeat_for(chart: Chart, plan: Ints, stream: Stream, slot: int) -> int:
    """The number of an unshaded cell in line with a shaded one."""
    other = slot
    while plan[SHADE, other]:
        other = _in_line_with(chart, slot, below(stream, chart.width + chart.height))
    return int(plan[NUMBER, other])


@implements(change, _HitoriTrials)
def _change(trials: _HitoriTrials, row: int, column: int, is_eased: int) -> bool:
    plan, chart, stream = trials.plans[TRIAL], trials.chart, trials.stream
    for tried in range(_TRIES):
        slot = wandered(chart, stream, slot_at(chart, row, column), tried + 2 >> 2)
        if plan[SHADE, slot]:
            before, plan[NUMBER, slot] = plan[NUMBER, slot], _repeat_for(chart, plan, stream, slot)
            if plan[NUMBER, slot] != before:
                return True
    return False


@implements(write_trial, _HitoriTrials)
def _write_trial(trials: _HitoriTrials, writer: Writer) -> None:
    write(writer, trials.chart, trials.plans[TRIAL])


class _Numbers(Plans):
    warmth, reach, stride = 0.5, 8, 3

    def spots(self, solve: Solve) -> Sequence[Cell]:
        """The first half of the solve. Almost any foothold there leads on to the whole board."""
        cells, written = self.blank.answer.cells, slots_written(solve.board)
        decided = written[written < HEADER + len(cells)].tolist()
        return [cells[slot - HEADER] for slot in decided[: 1 + len(decided) // 2]] or cells


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    blank = Hitori([[BLANK] * order.width] * order.height)
    numbers = _Numbers(_HitoriTrials, blank, PLANNED, _SWEEPS[order.level], budget)
    return numbers.proposed(_draw, order, stream, budget)


def _like_neighbours(puzzle: Hitori) -> float:
    lines = [*puzzle.clues, *zip(*puzzle.clues, strict=True)]
    pairs = sum(a == b for line in lines for a, b in pairwise(line))
    return pairs / (puzzle.width + puzzle.height)


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 36),
    sides=(4, 25),
    taste=(Trait("like numbers side by side, for each line", _like_neighbours, most=1.0),),
    effort=lambda cells: 30_000 * cells**2,
)
