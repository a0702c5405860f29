"""Where a repair may add a rule of a kind that is in use, and which rule an answer has there."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from betsukai.model.boxes import DIGITS
from betsukai.model.clues.variants.checking import oriented
from betsukai.model.clues.variants.kinds import KINDS, NEGATED, usual_value
from betsukai.model.clues.variants.plain import holds, value_of
from betsukai.model.clues.variants.rule import Rule, Square, is_on, pairs_apart, ray
from betsukai.model.places import DOWN, RIGHT, WAYS, moved

_DERIVED = ("xv", "killer", "little-killer", "sandwich", "x-sum", "skyscraper")


class RuleSpot(NamedTuple):
    rule: Rule
    is_given: bool
    choices: Sequence[Rule]


@lru_cache(maxsize=16)
def spots_of(rules: tuple[Rule, ...], side: int) -> list[RuleSpot]:
    """The rules, and then the free places. A new dot would undo a rule about missing ones."""
    kinds = dict.fromkeys(rule.kind for rule in rules)
    barred = {kind for name in kinds for kind in NEGATED.get(name, ())}
    anchored = ((rule, KINDS[rule.kind].anchor) for rule in rules)
    taken = {rule.cells for rule, anchor in anchored if anchor in ("edge", "cell", "row")}
    taken |= {
        rule.cells[::step] for rule in rules if rule.kind == "little-killer" for step in (1, -1)
    }
    free = (rule for kind in kinds if kind not in barred for rule in places_for(kind, side))
    return [
        *(RuleSpot(rule, True, _choices(rule, side)) for rule in rules),
        *(RuleSpot(rule, False, _choices(rule, side)) for rule in free if rule.cells not in taken),
    ]


@cache
def places_for(kind: str, side: int) -> list[Rule]:
    """Every rule of a kind that has a few fixed places, without any number of its own."""
    cells, anchor = [*product(range(side), range(side))], KINDS[kind].anchor
    if anchor == "edge":
        return [Rule(kind, at, usual_value(kind, side)) for at in pairs_apart(side, [RIGHT, DOWN])]
    if kind in ("odd", "even"):
        return [Rule(kind, (cell,)) for cell in cells]
    ways = WAYS if anchor == "row" else [(1, -1), (1, 1)] if anchor == "diagonal" else []
    starts = (pair for pair in product(cells, ways) if not is_on(moved(*pair, -1), side))
    rules = (oriented(Rule(kind, ray(cell, way, side))) for cell, way in starts)
    return [*dict.fromkeys(rule for rule in rules if rule.cells[1:])]


def _choices(rule: Rule, side: int) -> list[Rule]:
    if rule.kind not in _DERIVED:
        return [rule]
    total = side * (side + 1) // 2
    values = {
        "xv": (5, 10),
        "sandwich": range(total - side),
        "x-sum": range(1, total + 1),
        "skyscraper": range(1, side + 1),
    }.get(rule.kind, range(len(rule.cells), side * len(rule.cells) + 1))
    return [rule._replace(value=value) for value in values]


def as_answered(rule: Rule, square: Square, solution: Sequence[str]) -> Iterator[Rule]:
    """The rule with the number that a solution gives it, if it can hold there."""
    if rule.kind in _DERIVED and (rule.value or rule.kind != "killer"):
        digits = [DIGITS.index(solution[y][x]) + 1 for y, x in rule.cells]
        rule = rule._replace(value=value_of(rule.kind, digits))
    if (rule.kind != "xv" or rule.value in (5, 10)) and holds(rule, square, solution):
        yield rule
