"""All that is present is connected: shaded cells, say, or islands by their bridges.

A node or an edge is present if its slot takes one of some options. What can't be reached is absent,
and the only way between two nodes that are present is present too.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate, chain

from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Slots, packed, row_of

CONNECTED = kind_of("connected")
Part = tuple[int, int]  # a slot, and the options with which this node or edge is present
ALWAYS: Part = (NOWHERE, OFF)
UNREACHED, ONLY_WAY = range(2)


def connected(
    parts: Mapping[int, Technique], nodes: Sequence[Part], edges: Sequence[tuple[int, int, Part]]
) -> list[Constraint]:
    """One for each of UNREACHED and ONLY_WAY that has a technique.

    An edge joins two nodes, by their positions. No two edges join the same two.
    """
    ways: list[list[int]] = [[] for _ in nodes]
    for first, second, part in edges:
        ways[first] += [second, *part]
        ways[second] += [first, *part]
    starts = accumulate(map(len, ways), initial=3 + 3 * len(nodes))
    graph = packed([len(nodes), *chain(*nodes), *starts, *chain(*ways)])
    scope = sorted({slot for slot, _ in [*nodes, *[part for _, _, part in edges]]} - {NOWHERE})
    reasons = ((how, Reason(technique)) for how, technique in parts.items())
    return [
        Constraint(row_of(CONNECTED, reason, scope, [how], more=graph), reason)
        for how, reason in reasons
    ]


def connected_cells(parts: Mapping[int, Technique], slots: Slots) -> list[Constraint]:
    """Those that are ON, side to side."""
    at = {cell: number for number, cell in enumerate(slots.layer.cells)}
    pairs = ((cell, near) for cell in at for near in slots.layer.beside(cell) if near > cell)
    edges = [(at[cell], at[near], ALWAYS) for cell, near in pairs]
    return connected(parts, [(slots.cell(cell), ON) for cell in at], edges)


def connected_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    """Its nodes and then its edges, with positions among the slots in place of those."""
    how, count, *_ = given = rule.parameters
    position = {slot: at for at, slot in enumerate([*slots, NOWHERE])}
    graph, starts = [count], given[2 + 2 * count :]
    for at in range(2, 2 + 2 * count, 2):
        graph += position[given[at]], given[at + 1]
    for node in range(count):
        for at in range(starts[node], starts[node + 1], 3):
            other, slot, options = given[at : at + 3]
            graph += [node, other, position[slot], options] * (node < other)
    whole = rule._replace(kind="connected", places=[*rule.places, None], parameters=graph)
    return [whole] if how == UNREACHED else []


@kernel
def run_connected(board: NetworkBoard, constraint: int, scope: Ints, graph: Ints) -> bool:
    """Tarjan's search, from a node that is present. `low` is the earliest a subtree reaches."""
    state = board.state
    how, count = graph[0], graph[1]
    slots, options, starts = (
        graph[2 : 2 + 2 * count : 2],
        graph[3 : 2 + 2 * count : 2],
        graph[2 + 2 * count :],
    )
    order, low, parent = board.work[0], board.work[1], board.work[2]
    next_way, has_present, node = board.work[3], board.work[4], -1
    for each in range(count):
        order[each], next_way[each] = 0, starts[each]
        has_present[each] = state[slots[each]] & ~options[each] == 0
        node = each if has_present[each] else node
    if node < 0:
        return True
    order[node], low[node], parent[node], seen = 1, 1, -1, 1
    while node >= 0:
        way = next_way[node]
        if way < starts[node + 1]:
            other, next_way[node] = graph[way], way + 3
            if (
                not state[graph[way + 1]] & graph[way + 2]
                or not state[slots[other]] & options[other]
            ):
                continue
            if order[other] == 0:
                seen += 1
                order[other], low[other], parent[other], node = seen, seen, node, other
            elif other != parent[node]:
                low[node] = min(low[node], order[other])
            continue
        child, node = node, parent[node]
        if node >= 0:
            low[node] = min(low[node], low[child])
            has_present[node] |= has_present[child]
            if how == ONLY_WAY and has_present[child] and low[child] >= order[node]:
                find(board, constraint, 0, slots[node], options[node])
                if low[child] > order[node]:
                    find(board, constraint, 0, graph[next_way[node] - 2], graph[next_way[node] - 1])
    for each in range(count):
        if order[each] == 0 and has_present[each]:
            return fail(board, constraint, 0)
        if order[each] == 0 and how == UNREACHED:
            find(board, constraint, 0, slots[each], ~options[each])
    return True
