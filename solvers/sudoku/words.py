"""The Sudoku rules in words."""

from collections.abc import Iterable
from functools import cached_property

from betsukai.puzzles.steps import Kind, Place
from betsukai.solvers.board import HEADER
from betsukai.solvers.narration import Move, Narrator, Telling, View, Views, listed, sentence
from betsukai.solvers.sudoku import techniques as rules

_KINDS: tuple[Kind, ...] = ("row", "column", "box")
_SIZES = ("", "single", "pair", "triple", "quad")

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

    def tell(self, move: Move, views: Views) -> Telling:
        if move.rule in (rules.NAKED_SINGLE, rules.NO_CANDIDATE):
            rule, text, lacks = self._about_cell(move)
            units = []
        else:
            rule, text, lacks = self._about_unit(move, views)
            units = [self._unit_place(move.source)]
        # A digit that stands twice must have been placed twice, not merely have been left over.
        needs = dict(lacks) if move.rule == rules.TWICE else self._reasons(lacks, views)
        return Telling(rule, sentence(text), [*units, *map(self.place, needs)], needs)

    def _about_cell(self, move: Move) -> tuple[str, str, Lacks]:
        slot = HEADER + move.source
        if move.rule == rules.NO_CANDIDATE:
            return "contradiction", f"no digit is left for {self.name(slot)}", [(slot, -1)]
        digit = self._digits(move.keeps[slot])
        text = f"{digit} is the only digit left for {self.name(slot)}"
        return "naked single", text, [(slot, ~move.keeps[slot])]

    def _about_unit(self, move: Move, views: Views) -> tuple[str, str, Lacks]:
        unit, name = self.units[move.source], self._unit_name(move.source)
        extra, bits = divmod(move.detail, 1 << rules.ABOVE_DIGITS)
        digits = self._digits(bits)

        def only_at(slots: Iterable[int]) -> Lacks:
            return [(slot, bits) for slot in unit if slot not in slots]

        if move.rule == rules.NO_PLACE:
            return "contradiction", f"{name} has no place left for {digits}", only_at([])
        if move.rule == rules.TWICE:
            twins = [(slot, ~bits) for slot in unit if views.now(slot) == bits][:2]
            return "contradiction", f"{name} has two {digits}s", twins
        targets = listed(map(self.name, move.keeps)) if move.keeps else ""
        if move.rule == rules.HIDDEN_SINGLE:
            text = f"in {name}, {digits} can only go in {targets}"
            return "hidden single", text, only_at(move.keeps)
        if move.rule in (rules.POINTING, rules.CLAIMING):
            other = self._unit_name(extra)
            text = f"{name} must have its {digits} in {other}, so {targets} can't be {digits}"
            rule = "pointing" if move.rule == rules.POINTING else "claiming"
            return rule, text, only_at(self.units[extra])

        slots = [slot for position, slot in enumerate(unit) if extra >> position & 1]
        cells, either = listed(map(self.name, slots)), self._digits(bits, "or")
        if move.rule in (rules.NAKED_SUBSET, rules.TOO_FEW_DIGITS):
            kind, text = "naked", f"in {name}, {cells} can only be {either}"
            result, lacks = f"{targets} can't be {either}", [(slot, ~bits) for slot in slots]
        else:
            kind, text = "hidden", f"in {name}, {digits} can only go in {cells}"
            result, lacks = "no other digit can go there", list(only_at(slots))
        if not move.keeps:
            return "contradiction", f"{text}, which is too few", lacks
        return f"{kind} {_SIZES[len(slots)]}", f"{text}, so {result}", lacks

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

    def _unit_name(self, unit: int) -> str:
        kind, number = divmod(unit, len(self.marks))
        return f"{_KINDS[kind]} {number + 1}"

    def _unit_place(self, unit: int) -> Place:
        return self.place(self.units[unit][0])._replace(kind=_KINDS[unit // len(self.marks)])
