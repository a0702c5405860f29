"""Hitori's techniques: repeats in a line, the patterns that they make, and no cutting off."""

from betsukai.genres.hitori import Hitori
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name, cell_place
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Joins, Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Row,
)
from betsukai.solvers.network.counts import COUNT
from betsukai.solvers.network.plans import NOTHING, NUMBER, Chart, Planned, cell_at
from betsukai.solvers.network.scattered import SCATTERING, SHADES, scattered
from betsukai.solvers.network.writing import Writer, add, begin, key_of

_SANDWICH = "one of the {number}s at {first} and {second} is shaded"
_PAIR = "the {number}s at {first} and {second} can't both be shaded"
_TWO_PAIRS = (
    "the {number}s at {first} and {second} can't both be shaded, as that would leave the "
    "{other}s at {third} and {fourth} unshaded"
)
_KEPT = ". So {line} keeps one of those {number}s, and {results}"
_NOT_KEPT = ", and {line} has another {number} unshaded"
_CORNER = _SANDWICH + ". Shading {fourth} too would touch that one or wall in {third}, so {results}"
_WALLED = _SANDWICH + ", and {fourth} touches that one or walls in {third}"

REPEAT = Technique(
    "repeated number",
    0,
    1,
    "only one {number} in {line} can stay unshaded, so {results}",
    "{line} has two {number}s unshaded",
    "only one {number} in {line} can stay unshaded, so {results}",
)
SANDWICH = Technique(
    "sandwich", 1, 2, _SANDWICH + ", so {results}", _SANDWICH + ", and touches the one between"
)
PAIR = Technique("pair and a third", 1, 2, _PAIR + _KEPT, _PAIR + _NOT_KEPT)
CORNER = Technique("corner", 2, 8, _CORNER, _WALLED)
TWO_PAIRS = Technique("two pairs", 2, 8, _TWO_PAIRS + _KEPT, _TWO_PAIRS + _NOT_KEPT)
_WRITTEN = {key_of(each): each for each in (REPEAT, SANDWICH, PAIR, CORNER, TWO_PAIRS)}
_REPEAT, _SANDWICHED, _PAIRED, _CORNERED, _TWO_PAIRED = _WRITTEN
_BITS = 12  # for each of the slots that a row is about
_ALIKE, _OTHERS = range(2)  # rows of the writer's work


@entry
def write(writer: Writer, chart: Chart, plan: Ints) -> None:
    numbers, width, last = plan[NUMBER], chart.width, len(plan[NUMBER]) - 1
    for y in range(chart.height):
        _write_line(writer, chart, numbers, HEADER + y * width, 1, width)
    for x in range(width):
        _write_line(writer, chart, numbers, HEADER + x, width, chart.height)
    for turn in range(4 if min(width, chart.height) > 1 else 0):
        corner = (HEADER, HEADER + width - 1, last - width + 1, last)[turn]
        across, down = 1 - 2 * (turn & 1), width * (1 - (turn & 2))
        _write_corner(writer, numbers, corner, across, down)
        _write_corner(writer, numbers, corner, down, across)


@kernel
def _write_line(
    writer: Writer, chart: Chart, numbers: Ints, first: int, step: int, length: int
) -> None:
    alike, end = writer.work[_ALIKE], first + step * length
    for slot in range(first, end, step):
        count = 0
        for other in range(first, end if numbers[slot] != NOTHING else 0, step):
            if numbers[other] == numbers[slot]:
                alike[count], count = other, count + 1
        if count > 1 and alike[0] == slot:
            _write_count(writer, _REPEAT, _about(slot, alike[1], 0, 0), alike[:count], OFF, 1)
            _write_patterns(writer, chart, numbers, alike[:count], step)


@kernel
def _write_patterns(writer: Writer, chart: Chart, numbers: Ints, alike: Ints, step: int) -> None:
    """Of the cells of a line that have one number."""
    others, has_a_pair = writer.work[_OTHERS], False
    for at in range(1, len(alike)):
        has_a_pair |= alike[at] == alike[at - 1] + step
    for later in range(1, len(alike)):
        for first in alike[:later]:
            second = alike[later]
            about = _about(first, second, 0, 0)
            if second == first + 2 * step:
                others[0] = first + step
                _write_count(writer, _SANDWICHED, about, others[:1], ON, 0)
            if has_a_pair:
                key, about = _PAIRED, about * (second == first + step)
            else:
                key, about = _TWO_PAIRED, _pair_beside(chart, numbers, first, second)
            if about and len(alike) > 2:
                count = 0
                for slot in alike:
                    others[count], count = slot, count + (slot != first and slot != second)
                _write_count(writer, key, about, others[:count], OFF, 0)


@kernel
def _pair_beside(chart: Chart, numbers: Ints, first: int, second: int) -> int:
    """What a row is about, if two cells have like numbers of one line beside them; or 0."""
    for third in chart.beside[first]:
        for fourth in chart.beside[second]:
            if third != fourth and numbers[third] == numbers[fourth] != NOTHING:
                y, x = divmod(third - HEADER, chart.width)
                v, u = divmod(fourth - HEADER, chart.width)
                if y == v or x == u:
                    return _about(first, second, third, fourth)
    return 0


@kernel
def _write_corner(writer: Writer, numbers: Ints, corner: int, along: int, aside: int) -> None:
    """The cell `along` an edge from it is like the corner, or like the one diagonal to that."""
    for twin in (corner, corner + along + aside):
        if numbers[twin] == numbers[corner + along] != NOTHING:
            writer.work[_OTHERS, 0] = corner + aside
            about = _about(corner + along, twin, corner, corner + aside)
            _write_count(writer, _CORNERED, about, writer.work[_OTHERS, :1], ON, 0)


@inline
def _about(first: int, second: int, third: int, fourth: int) -> int:
    return first | second << _BITS | third << 2 * _BITS | fourth << 3 * _BITS


@kernel
def _write_count(writer: Writer, key: int, about: int, scope: Ints, option: int, most: int) -> None:
    begin(writer, COUNT, key, about, scope, NOWHERE, NOWHERE)
    for parameter in (option, 0, most, NOWHERE):
        add(writer, parameter)


def _worded(puzzle: GridPuzzle, key: int, about: int, row: Row) -> Constraint:
    slots = filter(None, (about >> _BITS * n & (1 << _BITS) - 1 for n in range(4)))
    cells, technique = [cell_at(slot, puzzle.width) for slot in slots], _WRITTEN[key]
    (y, x), numbers = cells[0], [puzzle.clues[v][u] for v, u in cells]
    names = zip(("first", "second", "third", "fourth"), cells, strict=False)
    fields = {name: cell_name(*cell) for name, cell in names}
    line = lines_name("row", y) if y == cells[1][0] else lines_name("column", x)
    scope = [cell_at(slot, puzzle.width) for slot in row.scope]
    clues = cells[:2] if technique in (SANDWICH, CORNER) else [*cells, *scope]
    words = {**fields, "line": line, "number": numbers[0], "other": numbers[-1]}
    return Constraint(row.written, Reason(technique, words, [*map(cell_place, sorted({*clues}))]))


def _searching(puzzle: Hitori) -> float:
    """Nothing marks the numbers that repeat, so each must be sought along its lines. The power is
    fitted to people's levels."""
    return (puzzle.width * puzzle.height / 100) ** 2


# A line of n like numbers has under n rows for its pairs, each of n slots. Two pairs take three
# cells of one number and none side by side, so there are under n² / 8 rows of n / 2 slots.
PLANNED = Planned(scattered, write, _worded, lambda cells: 400 * cells + cells**2)
SOLVER = Network(
    PLANNED.constraints,
    Scoring((*SCATTERING, *_WRITTEN.values()), strain=_searching, joins=Joins(2, 3)),
    easy_tier=1,
    values=SHADES,
    folds=True,
).solver(Hitori)
