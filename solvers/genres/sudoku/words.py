"""The Sudoku rules in words."""

from collections.abc import Iterable
from functools import cached_property

from betsukai.model.english import listed
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.sudoku import units as rules
from betsukai.solvers.genres.sudoku.board import BOX_SINGLES, LOCKED, SINGLES, SUBSETS
from betsukai.solvers.patterns.narration import told_pattern

_SIZES = ("", "single", "pair", "triple", "quad")

_NAKED, _HIDDEN = (
    "in {unit}, {cells} can only be {either}",
    "in {unit}, {digits} can only go in {cells}",
)
IN_A_BOX = Technique(
    "hidden single",
    BOX_SINGLES,
    1,
    "in {unit}, {digits} can only go in {targets}",
    "{unit} has no place left for {digits}",
)
HIDDEN_SINGLE = IN_A_BOX._replace(tier=SINGLES, weight=4)
NAKED_SINGLE = Technique(
    "naked single",
    SINGLES,
    4,
    "{digits} is the only digit left for {cell}",
    "no digit is left for {cell}",
)
NO_REPEAT = Technique("no repeat", SINGLES, 4, "", "{unit} has two {digits}s")
POINTING = Technique(
    "pointing",
    LOCKED,
    16,
    "{unit} must have its {digits} in {other}, so {targets} can't be {digits}",
)
CLAIMING = POINTING._replace(name="claiming")
NAKED_SUBSET = Technique(
    "naked", SUBSETS, 32, _NAKED + ", so {targets} can't be {either}", _NAKED + ", which is too few"
)
HIDDEN_SUBSET = Technique(
    "hidden",
    SUBSETS,
    32,
    _HIDDEN + ", so no other digit can go there",
    _HIDDEN + ", which is too few",
)


def _sized(subset: Technique, size: int) -> Technique:
    return subset._replace(name=f"{subset.name} {_SIZES[size]}")


TECHNIQUES = (
    IN_A_BOX,
    HIDDEN_SINGLE,
    NAKED_SINGLE,
    POINTING,
    CLAIMING,
    *(_sized(subset, size) for size in (2, 3, 4) for subset in (NAKED_SUBSET, HIDDEN_SUBSET)),
)
_BY_RULE = {
    rules.HIDDEN_SINGLE: HIDDEN_SINGLE,
    rules.NAKED_SINGLE: NAKED_SINGLE,
    rules.POINTING: POINTING,
    rules.CLAIMING: CLAIMING,
    rules.NAKED_SUBSET: NAKED_SUBSET,
    rules.HIDDEN_SUBSET: HIDDEN_SUBSET,
}


def technique_of(rule: int, size: int) -> Technique:
    """The size is that of a subset."""
    technique = _BY_RULE.get(rule, NAKED_SINGLE)
    return _sized(technique, max(size, 2)) if technique.tier == SUBSETS else technique


# The digits, as bits, that some slots must lack.
Lacks = Iterable[tuple[int, int]]


class DigitNarrator(Narrator):
    @cached_property
    def units(self) -> list[list[int]]:
        slots: list[list[int]] = (self.board.units + HEADER).tolist()
        return slots

    @cached_property
    def peers(self) -> dict[int, list[int]]:
        return {
            slot: [peer for unit in units[::-1] for peer in self.units[unit] if peer != slot]
            for slot, units in enumerate(self.board.units_at.tolist(), HEADER)
        }

    def value(self, mark: str) -> str:
        return mark

    def effort(self, move: Move, view: View) -> int:
        # A naked single comes last: above its own tier it is only the sequel of another move.
        if move.rule in (rules.NAKED_SUBSET, rules.HIDDEN_SUBSET):
            return move.rule + 2 * (move.detail >> rules.ABOVE_DIGITS).bit_count()
        return 100 if move.rule == rules.NAKED_SINGLE else move.rule

    def tell(self, move: Move, views: Views) -> Narration:
        if move.rule in (rules.NAKED_SINGLE, rules.NO_CANDIDATE):
            technique, fields, lacks = self._about_cell(move)
            units = []
        else:
            technique, fields, lacks = self._about_unit(move, views)
            units = [self.puzzle.units[move.source].place]
        # A digit that stands twice must have been placed twice, not merely have been left over.
        needs = dict(lacks) if move.rule == rules.TWICE else self._reasons(lacks, views)
        return told(technique, move, fields, [*units, *map(self.place, needs)], needs)

    def pattern(self, view: View, level: int) -> tuple[Move, Narration] | None:
        return told_pattern(
            self, view, level, lambda _, each, views: self._reasons(each.needs.items(), views)
        )

    def _about_cell(self, move: Move) -> tuple[Technique, dict[str, str], Lacks]:
        slot = HEADER + move.source
        keep = move.keeps.get(slot, 0)
        fields = {"cell": self.name(slot), "digits": self._digits(keep) if keep else ""}
        return NAKED_SINGLE, fields, [(slot, ~keep)]

    def _about_unit(self, move: Move, views: Views) -> tuple[Technique, dict[str, str], Lacks]:
        unit, name = self.units[move.source], self.puzzle.units[move.source].name
        extra, bits = divmod(move.detail, 1 << rules.ABOVE_DIGITS)
        fields = {"unit": name, "digits": self._digits(bits), "either": self._digits(bits, "or")}
        fields["targets"] = listed(map(self.name, move.keeps)) if move.keeps else ""

        def only_at(slots: Iterable[int]) -> Lacks:
            return [(slot, bits) for slot in unit if slot not in slots]

        if move.rule in (rules.HIDDEN_SINGLE, rules.NO_PLACE):
            return HIDDEN_SINGLE, fields, only_at(move.keeps)
        if move.rule == rules.TWICE:
            return (
                NO_REPEAT,
                fields,
                [(slot, ~bits) for slot in unit if views.now(slot) == bits][:2],
            )
        if move.rule in (rules.POINTING, rules.CLAIMING):
            technique = POINTING if move.rule == rules.POINTING else CLAIMING
            return (
                technique,
                fields | {"other": self.puzzle.units[extra].name},
                only_at(self.units[extra]),
            )
        slots = [slot for position, slot in enumerate(unit) if extra >> position & 1]
        technique, lacks = HIDDEN_SUBSET, only_at(slots)
        if move.rule in (rules.NAKED_SUBSET, rules.TOO_FEW_DIGITS):
            technique, lacks = NAKED_SUBSET, [(slot, ~bits) for slot in slots]
        return (
            _sized(technique, len(slots)),
            fields | {"cells": listed(map(self.name, slots))},
            lacks,
        )

    def _reasons(self, lacks: Lacks, views: Views) -> dict[int, int]:
        """A digit is gone from a cell because a peer holds it, or else as the cell was narrowed."""
        needs: dict[int, int] = {}
        for slot, digits in lacks:
            for digit in (1 << value for value in range(len(self.marks)) if digits >> value & 1):
                if reason := self._reason(slot, digit, needs, views):
                    needs[reason[0]] = needs.get(reason[0], 0) | reason[1]
        return needs

    def _reason(
        self, slot: int, digit: int, used: dict[int, int], views: Views
    ) -> tuple[int, int] | None:
        for view in views:  # the oldest reason keeps a probe's chain short
            if view is views.settled and view(slot).bit_count() == 1 and view(slot) != digit:
                return None  # a player sees that the cell is full
            if holders := [peer for peer in self.peers[slot] if view(peer) == digit]:
                return min(holders, key=lambda peer: peer not in used), ~digit
            if not view(slot) & digit:
                break
        return slot, digit

    def _digits(self, bits: int, last: str = "and") -> str:
        return listed(self.marks_in(bits), last)
