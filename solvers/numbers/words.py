"""Any rule's move in words.

As on the network, what a move rests on is found by running its rule again with less and less known.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.english import listed
from betsukai.model.messages import words_of
from betsukai.model.names import clue_name
from betsukai.model.numbers import Numbered, spelt
from betsukai.model.places import Cell, cell_name
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, NOTE_SIZE
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.numbers.areas import GROWING, MUST_TAKE, NEEDED, list_needed
from betsukai.solvers.numbers.board import (
    AREAS,
    BLOCKING,
    RULE_BITS,
    SOURCE_BITS,
    TOP,
    NumberBoard,
    code_of,
)
from betsukai.solvers.numbers.cases import count_choices
from betsukai.solvers.numbers.rules import look, try_rule
from betsukai.solvers.numbers.window import NumberWindow, numbers_in

Fact = tuple[int, int]  # a cell, and its number or minus one that is ruled out of it


class Scene(NamedTuple):
    """A move on the board that it is told of. `live` gives a number's live cells, and `needed`
    those that the move's group needs without the cell of its detail."""

    puzzle: Numbered
    move: Move
    numbers: Mapping[Cell, int]  # those that are written
    found: Sequence[Cell]
    live: Callable[[int], set[Cell]]
    needed: Callable[[], list[Cell]]

    def cell(self, position: int) -> Cell:
        return self.puzzle.answer.cells[position]

    def named(self, cell: Cell) -> str:
        return clue_name(self.numbers[cell], cell)


class Words(NamedTuple):
    """A technique, with its sentence's fields and the written cells that those speak of."""

    technique: Technique
    fields: Mapping[str, object]
    cells: Collection[Cell] = ()


def cells_named(cells: Iterable[Cell]) -> str:
    return listed(cell_name(*cell) for cell in sorted(cells))


class NumberNarrator(Narrator):
    has_all_needs = True

    def __init__(
        self,
        puzzle: Numbered,
        board: NumberBoard,
        trial: NumberBoard,
        techniques: Mapping[int, Technique],
        words: Callable[[Scene], Words],
    ) -> None:
        """`trial` is a fresh board of the same puzzle."""
        super().__init__(puzzle, board)
        self.window = self._window = NumberWindow(board)
        self._techniques, self._words, self._fresh = techniques, words, trial.state.copy()
        # With a focus, a rule notes each number in each cell at most once.
        notes = np.zeros(1 + NOTE_SIZE * (1 + len(trial.finds)), np.int64)
        self._trial = trial._replace(notes=notes, meter=Budget().meter)
        self._seen: list[int] = []  # the options for which the trial's `live` is true
        self._left: dict[int, int] = {}  # by slot, what the last trial leaves

    def value(self, mark: str) -> str:
        return spelt(mark)

    def effort(self, move: Move, view: View) -> int:
        """Moves that write something come first, and then those that leave the fewest choices."""
        if any(keep > 0 for keep in move.keeps.values()):
            return move.rule
        if (options := [*map(view, self.window.slots)]) != self._seen:
            self._set_up(self._facts(view))
            look(self._trial)
            self._seen = options
        slot, keep = next(iter(move.keeps.items()))
        if self._is_trying(move):
            left = count_choices(self._trial, slot - HEADER, (~keep).bit_length())
        else:
            y, x = self.puzzle.answer.cells[slot - HEADER]
            live = self._trial.live[1 : 1 + self._trial.turn[TOP], y] >> x & 1
            left = sum(keep >> bit & 1 for bit in live.nonzero()[0].tolist())
        return (1 + left << RULE_BITS | move.detail % (1 << RULE_BITS)) << SOURCE_BITS | move.source

    def tell(self, move: Move, views: Views) -> Narration:
        teller = self._tried if self._is_trying(move) else self._told
        for view in filter(None, (views.round, move.found_on)):
            if narration := teller(move, self._facts(view)):
                return narration
        raise ProofError(f"a deduction has no reason in {self.puzzle}")

    def _is_trying(self, move: Move) -> bool:
        return move.rule == BLOCKING or (self.board.kind, move.rule) == (AREAS, GROWING)

    def _tried(self, move: Move, facts: list[Fact]) -> Narration | None:
        """A number in a cell, then any cells that a group must take, and the fault of that."""
        cell, number = divmod(move.source, self.board.largest + 1)
        facts, parts, taken = [*facts, (cell, number)], [], list[Fact]()
        rest, rule = divmod(move.detail, 1 << RULE_BITS)
        detail, source = divmod(rest, 1 << SOURCE_BITS)
        if move.rule != BLOCKING:
            growth, detail = Move(MUST_TAKE, detail, 0, {}), 0
            self._follows(growth, facts)
            taken = [(slot - HEADER, keep.bit_length()) for slot, keep in self._left.items()]
            parts.append(self._told(growth._replace(keeps=self._left), facts))
        parts.append(clash := self._told(Move(rule, source, detail, {}), facts + taken))
        if clash is None or None in parts:
            return None
        needs, supposed = dict[int, int](), {HEADER + at for at in (cell, *dict(taken))}
        for slot, gone in (need for part in parts if part for need in part.needs.items()):
            if slot not in supposed:
                needs[slot] = needs.get(slot, 0) | gone
        fields: dict[str, object] = {"number": number, "clash": words_of(clash.text)}
        fields["cell"] = self.name(HEADER + cell)
        if taken and (part := parts[0]):
            fields |= {"clue": part.fields["clue"], "cells": part.fields["found"]}
        grounds = map(self.place, dict.fromkeys([*needs, *sorted(supposed)]))
        return told(self._techniques[move.rule], move, fields, [*grounds], needs)

    def _told(self, move: Move, facts: list[Fact]) -> Narration | None:
        """It is worded for a player who sees every written number, and of what has been ruled out
        only as much as the move needs."""
        if not self._follows(move, facts):
            return None
        # A chain hands a move back with what its cells had lost before it.
        keeps = {s: self._left[s] if self._left[s] > 0 else k for s, k in move.keeps.items()}
        move, cells = move._replace(keeps=keeps), self.puzzle.answer.cells
        written, found = [f for f in facts if f[1] > 0], [cells[s - HEADER] for s in keeps]
        ruled_out = self._needed(move, written, [fact for fact in facts if fact[1] < 0])
        self._follows(move, written + ruled_out)

        def needed() -> list[Cell]:
            count = list_needed(self._trial, move.source, move.detail)
            return [cells[at] for at in self._trial.work[NEEDED, :count]]

        numbers = {cells[cell]: number for cell, number in written}
        scene = Scene(self.puzzle, move, numbers, found, self._live, needed)
        technique, fields, named = self._words(scene)
        spot = np.array([*named, *found] or [cells[0]])
        kept = [fact for fact in written if cells[fact[0]] in named]
        spare = [fact for fact in written if cells[fact[0]] not in named]
        spare.sort(key=lambda fact: -abs(spot - cells[fact[0]]).sum(axis=1).min())
        needs: dict[int, int] = {}
        for cell, number in kept + self._needed(move, kept + ruled_out, spare) + ruled_out:
            gone = self._window.every & ~self._window.noted(number)
            needs[HEADER + cell] = needs.get(HEADER + cell, 0) | gone
        fields = {"found": cells_named(found) if found else "", **fields}
        return told(technique, move, fields, [*map(self.place, needs)], needs)._replace(keeps=keeps)

    def _needed(self, move: Move, kept: list[Fact], spare: list[Fact]) -> list[Fact]:
        """Most facts don't matter, so the stride doubles while that holds."""
        needed, done, stride = list[Fact](), 0, len(spare)
        while done < len(spare):
            if self._follows(move, kept + needed + spare[done + stride :]):
                done, stride = done + stride, 2 * stride
            elif (stride := min(stride, len(spare) - done)) > 1:
                stride //= 2
            else:
                needed.append(spare[done])
                done += 1
        return needed

    def _facts(self, view: View) -> list[Fact]:
        facts, every = list[Fact](), self._window.every
        for cell, options in enumerate(map(view, self.window.slots)):
            if options.bit_count() == 1:
                facts += [(cell, options.bit_length())] * (options <= every)
            elif options != every:
                facts += [(cell, -number) for number in numbers_in(every & ~options)]
        return facts

    def _set_up(self, facts: list[Fact]) -> None:
        trial, self._seen = self._trial, []
        trial.state[:] = self._fresh
        state = trial.state.data
        for cell, number in facts:
            if number > 0:
                state[trial.numbers_at + cell] = number
            else:
                y, x = divmod(cell, trial.width)
                state[trial.allowed_at - number * trial.height + y] &= ~(1 << x)

    def _follows(self, move: Move, facts: list[Fact]) -> bool:
        trial = self._trial
        self._set_up(facts)
        try_rule(trial, self._techniques[move.rule].tier, code_of(*move[:3]))
        left = self._left = dict.fromkeys(move.keeps, -1)
        for *_, slot, keep in (
            trial.notes[1 : 1 + NOTE_SIZE * trial.notes[0]].reshape(-1, NOTE_SIZE).tolist()
        ):
            if not slot:
                return not move.keeps
            left[slot] = left.get(slot, -1) & self._window.noted(keep)
        return bool(move.keeps) and all(
            self._is_kept_to(slot, left[slot], keep) for slot, keep in move.keeps.items()
        )

    def _is_kept_to(self, slot: int, left: int, keep: int) -> bool:
        """Whether the trial leaves no more than a move does."""
        return not left & ~keep & self._window.view_of(self._trial.state)(slot)

    def _live(self, number: int) -> set[Cell]:
        rows: Ints = self._trial.live[number]
        return {(y, x) for y, x in self.puzzle.answer.cells if rows[y] >> x & 1}
