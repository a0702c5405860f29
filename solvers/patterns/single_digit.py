"""Patterns of one digit: two strong links that a weak one joins, and colouring."""

from collections.abc import Sequence

from betsukai.model.boxes import DIGITS
from betsukai.model.messages import phrase
from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.patterns.arcs import END, START, UNIT, clear_arcs, link_in_units, say_arc
from betsukai.solvers.patterns.geometry import Account, Geometry, union
from betsukai.solvers.patterns.position import (
    ARCS,
    NODES,
    Position,
    end_find,
    rule_out,
    say,
    seeing,
)

SKYSCRAPER, KITE, TURBOT, EMPTY_RECTANGLE, _NO_SHAPE = range(5)


@kernel
def find_two_links(position: Position, shape: int) -> None:
    links, arcs = position.links, position.links.arcs
    for digit in range(position.side):
        clear_arcs(position)
        link_in_units(position, digit, int(shape == EMPTY_RECTANGLE))
        for node in range(1, position.counters[NODES]):
            links.weak[node, 0] = seeing(position, position.cells[digit], links.node_cells[node])
        for first in range(1, position.counters[ARCS]):
            unseen, targets = ~links.weak[arcs[first, END], 0], links.weak[arcs[first, START], 0]
            for second in range(first + 1, position.counters[ARCS]):
                if links.node_cells[arcs[second, START]] & unseen:
                    continue
                gone = targets & links.weak[arcs[second, END], 0]
                if gone and _shape_of(position, first, second) == shape:
                    rule_out(position, digit, gone)
                    say_arc(position, second)
                    say_arc(position, first)
                    end_find(position, 1)


@inline
def _shape_of(position: Position, first: int, second: int) -> int:
    one, other = _kind_of(position, first), _kind_of(position, second)
    if one > other:
        one, other = other, one
    if one & 1 or other & 1:
        return EMPTY_RECTANGLE if one in (0, 2) and other == 5 else _NO_SHAPE
    return TURBOT if other == 4 else SKYSCRAPER if one == other else KITE


@kernel
def _kind_of(position: Position, arc: int) -> int:
    """0 in a row, 2 in a column and 4 in any other unit; and 1 more if it has a group."""
    row, cells = position.links.arcs[arc], position.links.node_cells
    is_grouped = count_bits(cells[row[START]] | cells[row[END]]) > 2
    return int(2 * min(row[UNIT] // position.shape.rows, 2) + is_grouped)


@kernel
def find_colours(position: Position) -> None:
    """Strong links give cells two colours, and the digit is in all of one or of the other."""
    shape, queue = position.shape, position.work
    for digit in range(position.side):
        cells = left = position.cells[digit]
        while left:
            queue[0], done, count = lowest_bit(left), 0, 1
            red = coloured = shape.alone[queue[0]]
            units = sees_red = sees_blue = 0
            while done < count:
                here, done = shape.alone[queue[done]], done + 1
                if here & red:
                    sees_red |= shape.peers[lowest_bit(here)]
                else:
                    sees_blue |= shape.peers[lowest_bit(here)]
                for unit in range(len(shape.members)):
                    other = cells & shape.members[unit] & ~here
                    if shape.members[unit] & here and count_bits(other) == 1 and other & ~coloured:
                        coloured |= other
                        red |= 0 if here & red else other
                        units |= shape.alone[unit]
                        queue[count], count = lowest_bit(other), count + 1
            left &= ~coloured
            blue = coloured & ~red
            for case in range(3 if blue else 0):
                gone, clash = cells & sees_red & sees_blue & ~coloured, 0
                if case < 2:
                    clash = blue & sees_blue if case else red & sees_red
                    gone = (blue if case else red) if clash else clash
                if gone:
                    rule_out(position, digit, gone)
                    say(position, digit)
                    say(position, red)
                    say(position, blue)
                    say(position, units)
                    say(position, clash)
                    end_find(position, 1)


def colours_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    digit, *colours, used, clash = facts
    units, mark = [*bits_in(used)], DIGITS[digit]
    result = phrase("A cell that sees one of each sees it either way")
    if clash:
        first = lowest_bit(clash)
        cells = geometry.names(1 << first | clash & geometry.peers[first])
        result = phrase("But {cells} see each other", cells=cells)
    reason = phrase(
        "{mark} has two places in each of several units. From one to the next, it is either at "
        "{first}, or else at {second}. {result}",
        mark=mark,
        first=geometry.names(colours[0]),
        second=geometry.names(colours[1]),
        result=result,
    )
    filled = union(geometry.members[unit] for unit in units)
    pairs = (geometry.members[unit] & union(colours) for unit in units)
    halves = ((both & -both, both & (both - 1)) for both in pairs)
    links = [(geometry.of_digit(digit, a), geometry.of_digit(digit, b), True) for a, b in halves]
    coloured, filled = geometry.of_digit(digit, union(colours)), geometry.of_digit(digit, filled)
    return Account(reason, coloured, filled, units, links)
