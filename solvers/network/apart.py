"""So many marks among some cells, of which no two *clash*: touch, even at a corner.

It tries the ways to fit them in, and so finds the cells that must have one, those that can't, and
those outside that would leave too little room.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

from betsukai.model.messages import phrase
from betsukai.model.places import cell_name
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Reason,
    Row,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.counts import none_if
from betsukai.solvers.network.plans import Chart
from betsukai.solvers.network.writing import Writer, add

APART = kind_of("apart")
_MOST_OPEN = 40  # a set of them is a word, and the search among them stays short
INSIDE, OUTSIDE = 1, 2
IN_ROW, _IN_COLUMN = 8, 9  # rows of `work`: by line, from the one before the first, its open cells


@lru_cache(maxsize=8)
def none_touching(technique: Technique, slots: Slots) -> ConstraintGroup:
    """A mark leaves none in the eight cells round it. Field: its `cell`."""
    made = []
    for y, x in slots.layer.cells:
        around = [slots.cell((y + v, x + u)) for v, u in product((-1, 0, 1), repeat=2) if v or u]
        reason = Reason(technique, {"cell": cell_name(y, x)})
        made.append(none_if(reason, slots.cell((y, x)), around))
    return joined(made)


@kernel
def add_apart(writer: Writer, chart: Chart, count: int, where: int, by_lines: int) -> None:
    """To a row that is begun: `where` it draws conclusions, and whether two in one row or column
    clash too. Along a strip, the scope lists the cells from one end to the other."""
    for parameter in (count, where, -by_lines, chart.width, chart.height):
        add(writer, parameter)


def apart_in(row: Row, reason: Reason) -> Constraint:
    """Field: `needed`, how many are to come."""
    count = row.parameters[0]

    def facts(scene: Scene) -> dict[str, object]:
        placed = sum(scene.view(slot) == ON for slot in row.scope)
        return {"needed": phrase("{count} more", count=count - placed) if placed else count}

    return Constraint(row.written, reason, facts, counted=ON)


class Ground(NamedTuple):
    """A board's size, and as bits the rows and the columns in which any two cells clash."""

    width: int
    height: int
    rows: int
    columns: int


def apart_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="apart")]


@inline
def _clashing(board: NetworkBoard, y: int, x: int, ground: Ground) -> int:
    """The gathered cells that clash with a cell, or are it."""
    rows, columns = board.work[IN_ROW], board.work[_IN_COLUMN]
    near = (rows[y] | rows[y + 1] | rows[y + 2]) & (columns[x] | columns[x + 1] | columns[x + 2])
    return int(
        near | rows[y + 1] & -(ground.rows >> y & 1) | columns[x + 1] & -(ground.columns >> x & 1)
    )


@kernel
def run_apart(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    needed, where = parameters[0], parameters[1]
    ground = Ground(parameters[3], parameters[4], parameters[2], parameters[2])
    for slot in scope:
        needed -= board.state[slot] == ON
    count = gather(board, scope, ground) if needed > 0 else -1
    return count < 0 or conclude(board, constraint, 0, (1 << count) - 1, needed, where, ground)


@kernel
def gather(board: NetworkBoard, slots: Ints, ground: Ground) -> int:
    """Put the open ones of some cells in the first rows of `work`: their rows, their columns, and
    the sets that they clash with. Gives their number, or -1 if they are too many."""
    ys, xs, clashes, count = board.work[0], board.work[1], board.work[2], 0
    for slot in slots:
        if board.state[slot] == ON | OFF:
            ys[count], xs[count] = divmod(slot - HEADER, ground.width)
            count += 1
    if count > _MOST_OPEN:
        return -1
    board.meter[STEPS_USED] += 8 * count
    for line in range(max(ground.width, ground.height) + 2):
        board.work[IN_ROW, line] = board.work[_IN_COLUMN, line] = 0
    for cell in range(count):
        board.work[IN_ROW, ys[cell] + 1] |= 1 << cell
        board.work[_IN_COLUMN, xs[cell] + 1] |= 1 << cell
    for cell in range(count):
        clashes[cell] = _clashing(board, ys[cell], xs[cell], ground)
    return count


@kernel
def conclude(
    board: NetworkBoard,
    constraint: int,
    detail: int,
    part: int,
    needed: int,
    where: int,
    ground: Ground,
) -> bool:
    """A part of the gathered cells takes exactly so many marks."""
    ys, xs, clashes = board.work[0], board.work[1], board.work[2]
    example = fit(board, part, needed)
    if example < 0:
        return fail(board, constraint, detail)
    # Each way that is found settles the question for the cells that it takes, or leaves.
    always = ever = example
    for cell in bits_in(part if where & INSIDE else 0):
        if always >> cell & 1:
            way, keep = fit(board, part & ~(1 << cell), needed), ON
        elif ever >> cell & 1:
            continue
        else:
            way = fit(board, part & ~clashes[cell], needed - 1) | 1 << cell if needed else -1
            keep = OFF
        if way < 0:
            find(board, constraint, detail, HEADER + ys[cell] * ground.width + xs[cell], keep)
        else:
            always, ever = always & way, ever | way
    # Only a cell that clashes with one way to fit the marks can clash with all.
    reach, way = max(ground.width, ground.height) if ground.rows | ground.columns else 1, example
    for near in bits_in(example if where & OUTSIDE else 0):
        for y in range(max(ys[near] - reach, 0), min(ys[near] + reach + 1, ground.height)):
            for x in range(max(xs[near] - reach, 0), min(xs[near] + reach + 1, ground.width)):
                slot = HEADER + y * ground.width + x
                own = board.work[IN_ROW, y + 1] & board.work[_IN_COLUMN, x + 1]
                if board.state[slot] != ON | OFF or own & part:
                    continue
                barred = _clashing(board, y, x, ground)
                if barred >> near & 1 and barred & way:
                    other = fit(board, part & ~barred, needed)
                    if other < 0:
                        find(board, constraint, detail, slot, OFF)
                    way = way if other < 0 else other
    return True


@kernel
def fit(board: NetworkBoard, free: int, needed: int) -> int:
    """So many of the free cells that don't clash, or -1 if there are none."""
    clashes, frees, untried, taken = board.work[2], board.work[3], board.work[4], board.work[5]
    depth = 0
    frees[0], untried[0], taken[0] = free, -1, 0
    while 0 <= depth < needed:
        free = frees[depth]
        if untried[depth] == -1:
            untried[depth] = (
                _worth_trying(clashes, free) if count_bits(free) >= needed - depth else 0
            )
        if untried[depth] == 0:
            depth -= 1
            continue
        cell = lowest_bit(untried[depth])
        untried[depth] ^= 1 << cell
        frees[depth] ^= 1 << cell
        depth += 1
        frees[depth], untried[depth] = free & ~clashes[cell], -1
        taken[depth] = taken[depth - 1] | 1 << cell
    return int(taken[depth]) if depth >= 0 else -1


@inline
def _worth_trying(clashes: Ints, free: int) -> int:
    """Some largest set has the first free cell or one that clashes with it. If all of those clash
    with each other, the first is as good as any."""
    rivals = clashes[lowest_bit(free)] & free
    for rival in bits_in(rivals):
        if rivals & ~clashes[rival]:
            return int(rivals)
    return free & -free
