"""A variant Sudoku's rules as constraints.

| tier | uses                                                                      |
|------|---------------------------------------------------------------------------|
| 0    | a rule by itself: the digits that it never allows, and those placed in it |
| 1    | a rule with its cells' candidates                                         |
| 2    | also which cells see each other, within the rule and round it             |
"""

from collections.abc import Iterator
from itertools import chain

from betsukai.model.clues.variants.rule import Rule
from betsukai.solvers.clues.variants import lines, pairs, sets, totals
from betsukai.solvers.clues.variants.setting import SHARED, Setting, Sudoku
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.constraint import Constraints, Slots

_FAMILIES = pairs, totals, sets, lines
_BY_KIND = [each.BY_KIND for each in _FAMILIES]


def _constraints(puzzle: Sudoku, rules: tuple[Rule, ...], slots: Slots) -> Iterator[Constraints]:
    setting = Setting(puzzle, slots)
    yield from setting.locked_by_moves()
    yield from totals.of_cages(setting)
    for rule in rules:
        for family in _BY_KIND:
            yield from family[rule.kind](setting, rule) if rule.kind in family else ()


DEDUCTIONS = Deductions(_constraints, (*chain(*(each.TECHNIQUES for each in _FAMILIES)), *SHARED))
