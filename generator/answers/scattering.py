"""Shaded cells that never touch by a side, and leave the others connected."""

from betsukai.runtime.chance import Stream, below
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.barriers import CLOSED, LINKS, MET, UNSHADED, Window, link, meet
from betsukai.solvers.network.plans import Chart

_ORDER = MET + 1  # a row of `work`


@kernel
def shuffle_range(stream: Stream, order: Ints) -> None:
    """Fill it with its own positions, in a random order."""
    for at in range(len(order)):
        other = below(stream, at + 1)
        order[at] = order[other]
        order[other] = at


@kernel
def scatter(chart: Chart, shade: Ints, stream: Stream, work: Ints) -> None:
    """In a random order, each cell of a blank board is shaded if it can be."""
    order = work[_ORDER, : _begin(chart, work)]
    shuffle_range(stream, order)
    for at in order:
        shade[HEADER + at] = _takes(chart, shade, work, at)


@kernel
def is_scattered(chart: Chart, shade: Ints, work: Ints) -> bool:
    for at in range(_begin(chart, work)):
        if shade[HEADER + at] and not _takes(chart, shade, work, at):
            return False
    return True


@inline
def _begin(chart: Chart, work: Ints) -> int:
    cells = chart.width * chart.height
    for at in range(cells):
        work[LINKS, at] = UNSHADED
    work[LINKS, cells] = cells
    return cells


@kernel
def _takes(chart: Chart, shade: Ints, work: Ints, at: int) -> bool:
    for near in chart.beside[HEADER + at]:
        if shade[near]:
            return False
    count = meet(work, Window(0, 0, chart.height, chart.width, chart.height, chart.width), at)
    if count != CLOSED:
        link(work, at, count)
    return count != CLOSED
