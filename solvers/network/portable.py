"""The network's constraints as the page's rules."""

from collections.abc import Iterable
from itertools import chain, groupby

from betsukai.grid.boxes import DIGITS
from betsukai.grid.layers import Layer
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network import arithmetic, board, connected, island_map, loop, sums, unlike
from betsukai.solvers.network.board import KIND, NOWHERE
from betsukai.solvers.network.constraint import Constraint, rows_in


def rules_of(constraints: Iterable[Constraint], layer: Layer) -> list[Rule]:
    """Up to the first tier that the page can't run in full, so that it skips no easier one."""

    def tier_of(constraint: Constraint) -> int:
        return constraint.use.technique.tier

    rules: list[Rule] = []
    for tier, alike in groupby(sorted(constraints, key=tier_of), tier_of):
        found = [_rules(constraint, layer) for constraint in alike]
        rules += chain(*found)
        if not all(found):
            assert tier, "the page must know each kind of constraint in tier 0"
            break
    return rules


def _rules(constraint: Constraint, layer: Layer) -> list[Rule]:
    [(_, head, _, scope, parameters)], use = rows_in(constraint.row), constraint.use
    slots = [slot for slot in scope if slot < HEADER + len(layer.places)]
    places = [None if slot < HEADER else layer.places[slot - HEADER] for slot in slots]
    rule = Rule("table", use.technique, places, parameters, use.fields, use.clues)
    match head[KIND], parameters:
        case board.TABLE, _:
            return [rule]
        case board.ONE_WAY, _:
            return [rule._replace(kind="one way")]
        case board.COUNT, [*counts, condition]:
            return [rule._replace(kind="count", parameters=[*counts, int(condition != NOWHERE)])]
        case board.DIFFERENT, [1]:
            return [rule._replace(kind="different")]
        case board.ONCE, [1]:
            return [_somewhere(rule, digit) for digit in range(len(places))]
        case board.UNLIKE, [lines, unlike.FINISHED]:
            return [rule._replace(kind="unlike", parameters=[lines])]
        case board.SUM, [strength, *_] if strength != sums.ARRANGED:
            return [rule._replace(kind="sum")]
        case board.ARITHMETIC, [op, target, strength, _, most_open, _, *clashes] if (
            strength != arithmetic.CONFINED
        ):
            needed = [op, target, strength, most_open, *clashes]
            return [rule._replace(kind="arithmetic", parameters=needed)]
        case board.APART, _:
            return [rule._replace(kind="apart")]
        case board.LOOP, [part, *_] if part < loop.FOLLOWED:
            return [rule._replace(kind="loop", parameters=[part])]
        case board.CONNECTED, [connected.UNREACHED, *_]:
            graph = _graph(parameters, [*slots, NOWHERE])
            return [rule._replace(kind="connected", places=[*places, None], parameters=graph)]
        case board.ISLANDS, [part, _, *plan] if part <= island_map.GROWING:
            plan = [-1 if number == island_map.ANY_SIZE else number for number in plan]
            return [rule._replace(kind="islands", parameters=[part, *plan])]
    return []


def _somewhere(unit: Rule, digit: int) -> Rule:
    counts, fields = [1 << digit, 1, len(unit.places), 0], {**unit.fields, "digits": DIGITS[digit]}
    return unit._replace(kind="count", parameters=counts, fields=fields)


def _graph(parameters: list[int], slots: list[int]) -> list[int]:
    """Its nodes and then its edges, with positions among the slots in place of those."""
    count, position = parameters[1], {slot: at for at, slot in enumerate(slots)}
    graph, starts = [count], parameters[2 + 2 * count :]
    for at in range(2, 2 + 2 * count, 2):
        graph += position[parameters[at]], parameters[at + 1]
    for node in range(count):
        for at in range(starts[node], starts[node + 1], 3):
            other, slot, options = parameters[at : at + 3]
            graph += [node, other, position[slot], options] * (node < other)
    return graph
