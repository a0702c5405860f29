"""Alternating inference chains.

A *node* is a candidate, or a group of one digit's. An *arc* is a strong link in one direction: if
its start is false, its end is true. The next arc starts at a node that this end rules out. So a
chain's first start or its last end holds, and whatever both rule out goes.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from betsukai.model.boxes import DIGITS
from betsukai.model.messages import fill, phrase, series
from betsukai.model.names import placing
from betsukai.runtime.jit.bits import bits_in, count_bits
from betsukai.runtime.jit.kernel import inline, kernel
from betsukai.solvers.patterns.arcs import (
    CAME_BY,
    DIGIT,
    END,
    FIRST_ARC,
    IN_A_CELL,
    IN_A_SET,
    NEXT_ARC,
    NEXT_NODE,
    PARENT,
    START,
    say_arc,
)
from betsukai.solvers.patterns.geometry import Account, Geometry, spelt, union
from betsukai.solvers.patterns.position import (
    ARCS,
    FACTS_AN_ARC,
    LONGEST_CHAIN,
    NODES,
    Position,
    end_find,
    has_room,
    rule_out,
    seeing,
)


@kernel
def find_chains(position: Position, in_cell: int) -> None:
    """The shortest of the arcs' chains that rule anything out. With `in_cell`, a candidate also
    rules out the others of its cell.

    By node and digit, `weak` is what the node rules out, `reach` what it does by so many more
    arcs, and `implied` what its being false does.
    """
    links, side, nodes = position.links, position.side, position.counters[NODES]
    for node in range(1, nodes):
        own, cells = links.nodes[node, DIGIT], links.node_cells[node]
        for digit in range(side):
            weak = position.cells[digit] & cells
            if digit == own:
                weak = seeing(position, position.cells[digit], cells)
            elif not in_cell or count_bits(cells) > 1:
                weak = 0
            links.weak[node, digit] = links.reach[node, digit] = weak
    for length in range(2, LONGEST_CHAIN + 1):
        has_grown, has_find = _reach_further(position), False
        for arc in range(1, position.counters[ARCS]):
            is_find = False
            for digit in range(side):
                gone = _gone(position, arc, digit)
                position.gone[digit] |= gone
                is_find |= gone != 0
            if is_find:
                has_find = True
                if has_room(position):
                    _trace(position, arc)
                end_find(position, length)
        if has_find or not has_grown:
            return


@inline
def _gone(position: Position, arc: int, digit: int) -> int:
    links = position.links
    gone: int = links.weak[links.arcs[arc, START], digit] & links.reach[links.arcs[arc, END], digit]
    return gone


@kernel
def _reach_further(position: Position) -> bool:
    links, side, has_grown = position.links, position.side, False
    for node in range(1, position.counters[NODES]):
        for digit in range(side):
            links.implied[node, digit] = 0
    for arc in range(1, position.counters[ARCS]):
        start, end = links.arcs[arc, START], links.arcs[arc, END]
        for digit in range(side):
            links.implied[start, digit] |= links.reach[end, digit]
    for node in range(1, position.counters[NODES]):
        count = _list_following(position, node)
        for digit in range(side):
            reach = links.weak[node, digit]
            for at in range(count):
                reach |= links.implied[links.following[at], digit]
            has_grown |= reach != links.reach[node, digit]
            links.reach[node, digit] = reach
    return has_grown


@kernel
def _list_following(position: Position, node: int) -> int:
    """The nodes that it rules out."""
    links, count = position.links, 0
    for digit in range(position.side):
        for cell in bits_in(links.weak[node, digit]):
            other = links.first_nodes[digit, cell]
            while other:
                if not links.node_cells[other] & ~links.weak[node, digit]:
                    links.following[count], count = other, count + 1
                other = links.nodes[other, NEXT_NODE]
    return count


@kernel
def _trace(position: Position, first: int) -> None:
    """Say a shortest chain from this arc, and rule out what that one does."""
    links, nodes, arcs = position.links, position.links.nodes, position.links.arcs
    for node in range(position.counters[NODES]):
        nodes[node, CAME_BY] = 0
    nodes[arcs[first, END], CAME_BY], arcs[first, PARENT] = first, 0
    links.queue[0], done, count = first, 0, 1
    while done < count:
        arc, done, is_last = links.queue[done], done + 1, False
        for digit in range(position.side):
            gone = links.weak[arcs[arc, END], digit] & _gone(position, first, digit)
            rule_out(position, digit, gone)
            is_last |= gone != 0
        if is_last:
            while arc:
                say_arc(position, arc)
                arc = arcs[arc, PARENT]
            return
        for at in range(_list_following(position, arcs[arc, END])):
            onward = nodes[links.following[at], FIRST_ARC]
            while onward:
                if not nodes[arcs[onward, END], CAME_BY]:
                    nodes[arcs[onward, END], CAME_BY], arcs[onward, PARENT] = onward, arc
                    links.queue[count], count = onward, count + 1
                onward = arcs[onward, NEXT_ARC]


class Arc(NamedTuple):
    start: int
    end: int
    unit: int  # or IN_A_CELL, or IN_A_SET
    held: int = 0  # then, all the candidates of that almost locked set


def chain_account(geometry: Geometry, candidates: int, facts: Sequence[int]) -> Account:
    """The facts are its arcs, from the last."""
    arcs = []
    for at in reversed(range(0, len(facts), FACTS_AN_ARC)):
        digit, cells, last_digit, last_cells, unit, held = facts[at : at + FACTS_AN_ARC]
        ends = geometry.of_digit(digit, cells), geometry.of_digit(last_digit, last_cells)
        arcs.append(Arc(*ends, unit, geometry.in_cells(held) & candidates))
    return account_of(geometry, arcs)


def account_of(geometry: Geometry, arcs: Sequence[Arc]) -> Account:
    def saying(node: int, *, holds: bool) -> str:
        digit, cells = geometry.split(node)
        if holds:
            return placing(geometry.names(cells, "or"), DIGITS[digit])
        return phrase(
            "{cells} is not {mark}" if cells.bit_count() == 1 else "{cells} are not {mark}",
            cells=geometry.names(cells),
            mark=DIGITS[digit],
        )

    clauses, filled = list[str](), 0
    for start, end, unit, held in arcs:
        digit, cells = geometry.split(end)
        fields = {"mark": DIGITS[digit], "there": geometry.names(cells, "or")}
        if unit == IN_A_CELL:
            result, filled = phrase("it is {mark}"), filled | geometry.in_cells(cells)
        elif unit == IN_A_SET:
            pairs = [divmod(candidate, geometry.count) for candidate in bits_in(held & ~start)]
            digits, cells = (union(1 << n for n in numbers) for numbers in zip(*pairs, strict=True))
            fields |= {"cells": geometry.names(cells), "digits": spelt(digits, "and")}
            result = phrase("{cells} are {digits} in some order, with {mark} at {there}")
            filled |= geometry.in_cells(cells)
        else:
            fields["unit"] = geometry.units[unit].name
            result = phrase("{unit} has its {mark} at {there}")
            filled |= geometry.of_digit(digit, geometry.members[unit])
        clause = phrase("then {fact}, so {result}" if clauses else "if {fact}, {result}")
        fact = saying(start, holds=False)
        clauses.append(fill(clause, {"fact": fact, "result": fill(result, fields)}))
    first, last = (saying(node, holds=True) for node in (arcs[0].start, arcs[-1].end))
    links = [(arc.start, arc.end, True) for arc in arcs]
    links += [(arc.end, following.start, False) for arc, following in pairwise(arcs)]
    either = phrase("in any case {first}" if first == last else "either {first}, or {last}")
    return Account(
        series(". ", [*clauses, fill(either, {"first": first, "last": last})]),
        union(arc.start | arc.end | arc.held for arc in arcs),
        filled,
        [arc.unit for arc in arcs if arc.unit < IN_A_CELL],
        links,
    )
