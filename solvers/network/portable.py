"""The network's constraints as the page's rules."""

from collections.abc import Iterable
from itertools import chain, groupby

from betsukai.model.layers import Layer
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import KIND, of_each_kind
from betsukai.solvers.network.constraint import Constraint, rows_in

_ON_PAGE = of_each_kind("{}_on_page")


def rules_of(constraints: Iterable[Constraint], layer: Layer) -> list[Rule]:
    """Up to the first tier that the page can't run in full, so that it skips no easier one."""

    def tier_of(constraint: Constraint) -> int:
        return constraint.reason.technique.tier

    rules: list[Rule] = []
    for tier, alike in groupby(sorted(constraints, key=tier_of), tier_of):
        found = [_rules(constraint, layer) for constraint in alike]
        rules += chain(*found)
        if not all(found):
            assert tier, "the page must know each kind of constraint in tier 0"
            break
    return rules


def _rules(constraint: Constraint, layer: Layer) -> list[Rule]:
    [(_, head, _, scope, parameters)], reason = rows_in(constraint.row), constraint.reason
    slots = [slot for slot in scope if slot < HEADER + len(layer.places)]
    places = [None if slot < HEADER else layer.places[slot - HEADER] for slot in slots]
    on_page = _ON_PAGE[head[KIND]]
    rule = Rule("", reason.technique, places, parameters, reason.fields, reason.clues)
    return on_page(rule, slots) if on_page else []
