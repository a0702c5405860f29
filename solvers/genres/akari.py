"""Akari's techniques: counting at numbers, the ways to light a cell, and numbers in pairs."""

from typing import NamedTuple

from betsukai.genres.akari import BULB, Akari
from betsukai.model.grades import MEDIUM
from betsukai.model.messages import phrase, phrases
from betsukai.model.names import clue_name
from betsukai.model.places import cell_name, cell_place
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.bits import count_bits, is_single
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.diagrams import Diagram
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.board import KIND, NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network, as_given
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Row,
    joined,
)
from betsukai.solvers.network.counts import COUNT, ROOM, add_count
from betsukai.solvers.network.plans import NOTHING, NUMBER, Chart, Planned, cell_at
from betsukai.solvers.network.tables import TABLE
from betsukai.solvers.network.writing import Writer, add, begin, key_of

_LARGEST_CROSS = 40  # beyond which the ways to light a cell are not compared
_WHITE = NOTHING
_ACROSS, _DOWN = 3, 4  # rows of the writer's work

SHINES = Technique(
    "lit cells",
    0,
    1,
    "the bulb at {cell} shines on other cells, so {results}",
    "the bulb at {cell} shines on another",
    "bulbs can't shine on each other, so {results}",
    routine="bulbs can't shine on each other",
)
FULL = Technique(
    "full number",
    0,
    1,
    "{clue} has its bulbs, so {results}",
    "{clue} has too many bulbs",
    "{clue} can't have too many bulbs, so {results}",
)
_FULL_OF = {
    "0": FULL._replace(says="{clue} has no bulbs, so {results}"),
    "1": FULL._replace(says="{clue} has its bulb, so {results}"),
}
LAST_CELLS = Technique(
    "last cells",
    0,
    1,
    "{clue} needs all the cells that it has left, so {results}",
    "{clue} has too few cells left",
    "however {clue} is met, {results}",
)
LAST_LIGHT = Technique(
    "last light",
    0,
    1,
    "only a bulb at {found} can still light {cell}",
    "nothing can light {cell}",
    "{cell} must be lit, so {results}",
)
DIAGONAL = Technique(
    "diagonal of a number",
    1,
    4,
    "a bulb at {found} would light too many of the cells beside {clue}, so {results}",
    "the bulb at {found} lights too many of the cells beside {clue}",
)
FEW_WAYS = Technique(
    "few ways to light",
    2,
    12,
    "a bulb at {found} would shine on every cell that could light {cell}, so {results}",
    "the bulb at {found} shines on every cell that could light {cell}",
)
PAIR = Technique(
    "pair of numbers",
    3,
    24,
    "however {clue} and {other} both get their bulbs, {results}",
    "{clue} and {other} can't both get their bulbs",
    "however {clue} and {other} both get their bulbs, {results}",
)
TECHNIQUES = (SHINES, FULL, LAST_CELLS, LAST_LIGHT, DIAGONAL, FEW_WAYS, PAIR)
_ONE_AND_THREE = PAIR._replace(
    says="{clue} and {other} are diagonal. The 3 needs one of the two cells that they share, and "
    "the 1 allows only one, so {results}"
)
DIAGRAMS = (
    Diagram(
        "diagonal of a one",
        MEDIUM,
        phrase(
            "only a bulb at {A} or {B} can light {B}. The first shines on {O}, and the second is "
            "all that {clue} takes, so {results}"
        ),
        """
        + + + +
         . # .
        + + + +
         . A O
        + + + +
         # B 1
        + + + +
         . # .
        """,
    ),
)


_BY_KEY = {key_of(technique): technique for technique in TECHNIQUES}
_SHINES, _FULL, _LAST_CELLS, _LAST_LIGHT, _DIAGONAL, _FEW_WAYS, _PAIR = _BY_KEY


class _Plan(NamedTuple):
    cells: Ints  # by slot, its number in a plan
    width: int
    across: Ints  # by slot of a white cell, the first slot of its run; or else 0
    down: Ints


def _worded(puzzle: Akari, key: int, about: int, row: Row) -> Constraint:
    technique, cell = _BY_KEY[key], cell_at(about, puzzle.width)
    if row.flags == [NOWHERE]:
        clues = [cell_place(cell)] * (key != _SHINES)
        reason = Reason(technique, {"cell": cell_name(*cell)}, clues)
    else:
        cells = [cell_at(flag - puzzle.width * puzzle.height, puzzle.width) for flag in row.flags]
        numbers, (y, x), (v, u) = [puzzle.clues[y][x] for y, x in cells], cells[0], cells[-1]
        technique = _FULL_OF.get(numbers[0], FULL) if key == _FULL else technique
        if abs(y - v) == abs(x - u) == 1 and {*numbers} == {"1", "3"}:
            technique = _ONE_AND_THREE
        fields = dict(zip(("clue", "other"), map(clue_name, numbers, cells), strict=False))
        reason = Reason(technique, fields, [*map(cell_place, cells)], row.flags)
    return Constraint(row.written, reason, counted=ON * (row.head[KIND] == ROOM))


@entry
def write(writer: Writer, chart: Chart, whole: Ints) -> None:
    cells, width = whole[NUMBER], chart.width
    plan = _Plan(cells, width, writer.work[_ACROSS], writer.work[_DOWN])
    for slot in range(HEADER, len(cells)):
        plan.across[slot] = plan.down[slot] = slot * (cells[slot] == _WHITE)
        if cells[slot] == _WHITE and _white(plan, slot, 0, -1):
            plan.across[slot] = plan.across[slot - 1]
        if cells[slot] == _WHITE and _white(plan, slot, -1, 0):
            plan.down[slot] = plan.down[slot - width]
    for slot in range(HEADER, len(cells)):
        if cells[slot] == _WHITE:
            _write_cell(writer, plan, slot)
    for slot in range(HEADER, len(cells)):
        if cells[slot] >= 0:
            _write_number(writer, plan, slot)
    for slot in range(HEADER, len(cells)):
        if cells[slot] > 0:
            _write_pairs(writer, plan, slot)


@kernel
def _white(plan: _Plan, slot: int, down: int, right: int) -> int:
    """The slot so far from another, or 0 if that is no white cell."""
    other = slot + down * plan.width + right
    is_there = 0 <= (slot - HEADER) % plan.width + right < plan.width
    return (
        other
        if is_there and HEADER <= other < len(plan.cells) and plan.cells[other] == _WHITE
        else 0
    )


@inline
def _lights(plan: _Plan, slot: int, other: int) -> bool:
    return bool(plan.across[slot] == plan.across[other] or plan.down[slot] == plan.down[other])


@kernel
def _write_cell(writer: Writer, plan: _Plan, slot: int) -> None:
    """Its *cross* is the cell, and then in order those that could light it."""
    cross, width, size = writer.work[0], plan.width, 1
    cross[0], end = slot, plan.down[slot]
    while end < len(plan.cells) and plan.cells[end] == _WHITE:
        each = plan.across[slot] if end == slot else end
        while each:
            cross[size], size = each, size + (each != slot)
            each = _white(plan, each, 0, 1) if end == slot else 0
        end += width
    cross[size] = slot
    begin(writer, COUNT, _SHINES, slot, cross[1 : size + 1], NOWHERE, NOWHERE)
    add_count(writer, 0, 1, slot)
    begin(writer, COUNT, _LAST_LIGHT, slot, cross[:size], NOWHERE, NOWHERE)
    add_count(writer, 1, size, NOWHERE)
    # Only a cell that makes a rectangle with this one shines on two of its cross.
    is_begun = False
    for one in range(1, size if size <= _LARGEST_CROSS else 0):
        for other in range(1, size if plan.down[cross[one]] == plan.down[slot] else 0):
            corner = cross[one] + cross[other] - slot
            if (
                plan.across[cross[other]] == plan.across[slot]
                and plan.across[corner] == plan.across[cross[one]]
                and plan.down[corner] == plan.down[cross[other]]
            ):
                if not is_begun:
                    begin(writer, ROOM, _FEW_WAYS, slot, cross[:size], NOWHERE, NOWHERE)
                    add(writer, 1)
                is_begun = True
                add(writer, corner)
                add(writer, 1 << one | 1 << other)


@kernel
def _beside(plan: _Plan, slot: int, found: Ints) -> int:
    count = 0
    for down, right in ((-1, 0), (0, -1), (0, 1), (1, 0)):
        found[count] = _white(plan, slot, down, right)
        count += found[count] != 0
    return count


@kernel
def _write_number(writer: Writer, plan: _Plan, slot: int) -> None:
    number, flag = plan.cells[slot], slot + len(plan.cells) - HEADER
    scope = writer.work[0, : _beside(plan, slot, writer.work[0])]
    begin(writer, COUNT, _FULL, slot, scope, flag, NOWHERE)
    add_count(writer, 0, number, NOWHERE)
    if number == 0:
        return
    begin(writer, COUNT, _LAST_CELLS, slot, scope, flag, NOWHERE)
    add_count(writer, number, len(scope), NOWHERE)
    is_begun = False
    for down, right in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
        corner = _white(plan, slot, down, right)
        lit = _lit_by(plan, corner, scope) if corner else 0
        if not is_single(lit) and lit:
            if not is_begun:
                begin(writer, ROOM, _DIAGONAL, slot, scope, flag, NOWHERE)
                add(writer, number)
            is_begun = True
            add(writer, corner)
            add(writer, lit)


@kernel
def _lit_by(plan: _Plan, bulb: int, scope: Ints) -> int:
    """The positions, as bits."""
    lit = 0
    for position in range(len(scope)):
        lit |= int(_lights(plan, bulb, scope[position])) << position
    return lit


@inline
def _write_pairs(writer: Writer, plan: _Plan, slot: int) -> None:
    """With each later number that is within two rows or two columns."""
    width, x = plan.width, (slot - HEADER) % plan.width
    for row in range(slot - x, len(plan.cells), width):
        reach = width if row <= slot + 2 * width else 2
        for other in range(max(row, row + x - reach, slot + 1), row + min(width, x + reach + 1)):
            if plan.cells[other] > 0:
                _write_pair(writer, plan, slot, other)


@kernel
def _write_pair(writer: Writer, plan: _Plan, first: int, other: int) -> None:
    """If they share a cell, or each can light two of the other's."""
    both, lit = writer.work[0], writer.work[1]
    count = _beside(plan, first, both)
    size, ours, theirs = count, (1 << count) - 1, 0
    for slot in writer.work[2, : _beside(plan, other, writer.work[2])]:
        both[size], position = slot, 0
        while both[position] != slot:
            position += 1
        theirs, size = theirs | 1 << position, size + (position == size)
    by_ours = by_theirs = 0
    for position in range(size):
        lit[position] = _lit_by(plan, both[position], both[:size]) & ~(1 << position)
        by_ours |= lit[position] * (ours >> position & 1)
        by_theirs |= lit[position] * (theirs >> position & 1)
    if not ours & theirs and min(count_bits(by_ours & theirs), count_bits(by_theirs & ours)) < 2:
        return
    flags = len(plan.cells) - HEADER
    begin(writer, TABLE, _PAIR, first, both[:size], first + flags, other + flags)
    for bulbs in range(1 << size):
        fits = count_bits(bulbs & ours) == plan.cells[first]
        fits = fits and count_bits(bulbs & theirs) == plan.cells[other]
        for position in range(count if fits else 0):
            fits &= not (bulbs >> position & 1 and lit[position] & bulbs)
        for position in range(size if fits else 0):
            add(writer, ON if bulbs >> position & 1 else OFF)


# A cell's rows have its cross twice, and up to 800 numbers for its corners. Its pairs need fewer.
PLANNED = Planned(lambda slots: joined([]), write, _worded, lambda cells: cells * (cells + 1_000))
SOLVER = Network(
    PLANNED.constraints,
    Scoring(TECHNIQUES, joins=Joins(2, 3)),
    folds=True,
    diagrams=DIAGRAMS,
    easy_tier=0,
    values={BULB: phrases("a bulb", "bulbs"), BLANK: phrases("empty", "empty")},
    start=as_given,
).solver(Akari)
