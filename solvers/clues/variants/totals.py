"""The rules that add: arrows, little killers, equal sums, and cages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple, cast

from betsukai.model.clues.cages import Cage
from betsukai.model.clues.variants.kinds import name_of
from betsukai.model.clues.variants.rule import Rule, stretches_of
from betsukai.model.messages import phrase, series
from betsukai.model.places import Cell, Place, cell_name
from betsukai.solvers.clues import sum_cages
from betsukai.solvers.clues.variants.setting import (
    Setting,
    Ways,
    at_once,
    explained,
    options_of,
    ways_of,
)
from betsukai.solvers.network.automaton import unrolled
from betsukai.solvers.network.constraint import Constraint, Constraints, Reason
from betsukai.solvers.network.covering import needing
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.latin import layout_of
from betsukai.solvers.network.linear import weighted
from betsukai.solvers.network.sums import combinations_of

_EQUAL = phrase("{rule} makes {cells} equal {others}")
WAYS: dict[str, Ways] = {
    "arrow": ways_of("arrow", _EQUAL),
    "double-arrow": ways_of("double arrow", _EQUAL),
    "zipper": ways_of("zipper", _EQUAL),
    "region-sum": ways_of("region sum line", _EQUAL),
    "little-killer": ways_of("little killer", phrase("{rule} adds up to {value}")),
}
LEAST_SUM = at_once("least sum")
TECHNIQUES = (
    *(each for ways in WAYS.values() for each in ways[:2]),
    LEAST_SUM,
    *sum_cages.TECHNIQUES,
)
_LONGEST_TO_FILL, _MOST_NAMED, _MOST_COMPARED = 10, 8, 8


class _RuleCage(NamedTuple):
    """As a killer's cage, with the place of its rule."""

    cells: tuple[Cell, ...]
    target: int
    op: str
    place: Place


def of_cages(setting: Setting) -> Iterator[Constraints]:
    """The rule of 45 takes cages that don't overlap, so any that do are in further layers."""
    layers: list[tuple[set[Cell], list[_RuleCage]]] = []
    for rule in setting.puzzle.rules:
        if rule.kind == "killer" and rule.value:
            free = (layer for layer in layers if layer[0].isdisjoint(rule.cells))
            if (layer := next(free, None)) is None:
                layers.append(layer := (set(), []))
            layer[0].update(rule.cells)
            layer[1].append(_RuleCage(rule.cells, rule.value, "+", rule.place))
    layout = layout_of(setting.slots, setting.puzzle.plain_units)
    for _, cages in layers:
        yield from sum_cages.constraints_of(layout, cast(Sequence[Cage], cages))


def _cage(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    if rule.value is None:
        reason = Reason(sum_cages.NO_REPEAT, {"cage": name_of(rule)}, [rule.place])
        yield all_different(reason, setting.scope(rule.cells))
    elif setting.moves or setting.puzzle.units != setting.puzzle.plain_units:
        reason, _ = setting.reasons(WAYS["little-killer"], rule)
        choices = combinations_of(rule.value, len(rule.cells), setting.side)
        ways = needing((each, [each] * len(rule.cells)) for each in choices)
        yield from setting.needed(reason, rule.cells, ways)


def _spelt(weights: Mapping[Cell, int]) -> str:
    terms = [
        cell_name(*at) if n == 1 else series("×", [n, cell_name(*at)]) for at, n in weights.items()
    ]
    return series(" + ", terms if len(terms) <= _MOST_NAMED else [*terms[:2], "…", terms[-1]])


def _balanced(
    setting: Setting, rule: Rule, added: Mapping[Cell, int], taken: Sequence[Cell], target: int = 0
) -> Iterator[Constraint]:
    sides = {"cells": _spelt(added), "others": _spelt(dict.fromkeys(taken or added, 1))}
    reason, narrowed = setting.reasons(WAYS[rule.kind], rule, **sides)
    cells, weights = [*added, *taken], (*added.values(), *[-1] * len(taken))
    scope = setting.scope(cells)
    by_slot = dict(zip(scope, weights, strict=True))
    yield explained(weighted(reason, by_slot, target, most_open=1), scope)
    yield explained(weighted(narrowed, by_slot, target), scope)
    if len(cells) <= _LONGEST_TO_FILL:
        yield from setting.filled(reason, cells, _adding(weights, target, setting.side))


@cache
def _adding(weights: tuple[int, ...], target: int, side: int) -> bytes:
    """A state is how many cells are read, and what is left to make."""

    def step(state: tuple[int, int], option: int) -> tuple[int, int] | None:
        left, rest = state[1] - weights[state[0]] * (option + 1), weights[state[0] + 1 :]
        least, most = (sum(end(w, w * side) for w in rest) for end in (min, max))
        return (state[0] + 1, left) if least <= left <= most else None

    return unrolled(len(weights), side, (0, target), step, lambda state: True)


def _least_digits(setting: Setting, cells: Sequence[Cell]) -> list[int]:
    """They are put in groups whose cells all see each other."""
    groups: list[list[Cell]] = []
    for cell in cells:
        seen = setting.sight.get(cell, {})
        if (group := next((g for g in groups if all(at in seen for at in g)), None)) is None:
            groups.append(group := [])
        group.append(cell)
    return sorted(digit for group in groups for digit in range(1, len(group) + 1))


def _arrow(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    (bulb, shaft), side = rule.halves, setting.side
    if not bulb[1:] and shaft[1:] and sum(least := _least_digits(setting, shaft)) <= side:
        claim = phrase("{rule} adds up to at least {digits} and at most {last}")
        reason = setting.reason(LEAST_SUM, rule, claim, digits="+".join(map(str, least)))
        others = (_least_digits(setting, [at for at in shaft if at != cell]) for cell in shaft)
        spans = [range(sum(least), side + 1), *(range(1, side - sum(o) + 1) for o in others)]
        options = dict(zip(rule.cells, map(options_of, spans), strict=True))
        yield from setting.ranges(setting.with_sight(reason, LEAST_SUM, shaft), options)
    weights = {cell: 10 ** (len(bulb) - 1 - at) for at, cell in enumerate(bulb)}
    yield from _balanced(setting, rule, weights, shaft)


def _equal_sums(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    cells = rule.cells
    groups: Sequence[Sequence[Cell]]
    if rule.kind == "region-sum":
        groups = stretches_of(rule, setting.puzzle.regions)
    elif rule.kind == "zipper":
        groups = [[*dict.fromkeys((cells[n], cells[~n]))] for n in range((len(cells) + 1) // 2)]
    else:
        groups = [(cells[0], cells[-1]), cells[1:-1]]
    for (at, first), (later, second) in combinations(enumerate(groups), 2):
        if later - at <= _MOST_COMPARED:
            fewer, more = sorted((first, second), key=len)
            yield from _balanced(setting, rule, dict.fromkeys(fewer, 1), more)


BY_KIND: dict[str, Callable[[Setting, Rule], Iterable[Constraint]]] = {
    **dict.fromkeys(WAYS, _equal_sums),
    "arrow": _arrow,
    "killer": _cage,
    "little-killer": lambda setting, rule: _balanced(
        setting, rule, dict.fromkeys(rule.cells, 1), (), rule.value or 0
    ),
}
