"""The strong links of a position, as a graph. Nodes and arcs count from 1."""

from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import kernel
from betsukai.solvers.patterns.position import (
    ARCS,
    NODES,
    Position,
    bivalues,
    say,
)

# A node's row. The next node is another with the same first candidate.
DIGIT, NEXT_NODE, FIRST_ARC, CAME_BY = range(4)
# An arc's row. The next arc is another from the same start.
START, END, UNIT, NEXT_ARC, PARENT = range(5)
IN_A_CELL, IN_A_SET = 1000, 1001  # in place of a unit


@kernel
def clear_arcs(position: Position) -> None:
    links = position.links
    for node in range(1, position.counters[NODES]):
        links.first_nodes[links.nodes[node, DIGIT], lowest_bit(links.node_cells[node])] = 0
    position.counters[NODES] = position.counters[ARCS] = 1


@kernel
def node_of(position: Position, digit: int, cells: int) -> int:
    """0 if it is new, and there is no room."""
    links, first = position.links, lowest_bit(cells)
    node = links.first_nodes[digit, first]
    while node and links.node_cells[node] != cells:
        node = links.nodes[node, NEXT_NODE]
    if not node and position.counters[NODES] < len(links.nodes):
        node = position.counters[NODES]
        position.counters[NODES] += 1
        links.node_cells[node], links.nodes[node, FIRST_ARC] = cells, 0
        links.nodes[node, DIGIT] = digit
        links.nodes[node, NEXT_NODE] = links.first_nodes[digit, first]
        links.first_nodes[digit, first] = node
    return int(node)


@kernel
def link(position: Position, one: int, other: int, unit: int, held: int) -> None:
    """An arc each way between two nodes, unless they have one."""
    links = position.links
    if not one or not other or position.counters[ARCS] + 2 > len(links.arcs):
        return
    arc = links.nodes[one, FIRST_ARC]
    while arc and links.arcs[arc, END] != other:
        arc = links.arcs[arc, NEXT_ARC]
    for _ in range(0 if arc else 2):
        arc = position.counters[ARCS]
        position.counters[ARCS] += 1
        links.arcs[arc, START], links.arcs[arc, END], links.arcs[arc, UNIT] = one, other, unit
        links.arcs[arc, NEXT_ARC], links.arc_cells[arc] = links.nodes[one, FIRST_ARC], held
        links.nodes[one, FIRST_ARC] = arc
        one, other = other, one


@kernel
def link_in_cells(position: Position) -> None:
    for cell in bits_in(bivalues(position)):
        digits, alone = position.digits[cell], position.shape.alone[cell]
        one = node_of(position, lowest_bit(digits), alone)
        other = node_of(position, lowest_bit(digits & (digits - 1)), alone)
        link(position, one, other, IN_A_CELL, 0)


@kernel
def link_in_units(position: Position, digit: int, grouped: int) -> None:
    shape = position.shape
    for unit in range(len(shape.members)):
        held = position.cells[digit] & shape.members[unit]
        if count_bits(held) == 2:
            _link_halves(position, digit, unit, held, shape.alone[lowest_bit(held)])
    for unit in range(len(shape.members) if grouped else 0):
        held = position.cells[digit] & shape.members[unit]
        first, end = shape.part_starts[unit], shape.part_starts[unit + 1]
        for part in range(first, end if count_bits(held) > 2 else 0):
            rest = held & ~shape.parts[part]
            is_node = count_bits(rest) == 1
            for other in range(first, end):
                is_node |= not rest & ~shape.parts[other]
            if is_node and rest and rest != held:
                _link_halves(position, digit, unit, held, rest)


@kernel
def _link_halves(position: Position, digit: int, unit: int, held: int, half: int) -> None:
    link(position, node_of(position, digit, half), node_of(position, digit, held ^ half), unit, 0)


@kernel
def say_arc(position: Position, arc: int) -> None:
    links = position.links
    for end in range(START, END + 1):
        say(position, links.nodes[links.arcs[arc, end], DIGIT])
        say(position, links.node_cells[links.arcs[arc, end]])
    say(position, links.arcs[arc, UNIT])
    say(position, links.arc_cells[arc])
