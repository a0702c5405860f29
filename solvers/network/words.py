"""Any constraint's move in words.

What a move rests on is found by running its constraint again with less and less known, so a kind
of constraint needs no code of its own to say why.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from betsukai.errors import ProofError
from betsukai.model.english import listed
from betsukai.model.latin import Latin
from betsukai.model.messages import phrase, sentence, series
from betsukai.model.names import placing
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK
from betsukai.runtime.jit.bits import is_single
from betsukai.runtime.jit.kernel import Ints, entry, inline, kernel
from betsukai.solvers.engine.board import HEADER, NOTE_SIZE, checkpoint, new_log, undo
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NEWS_END, NOWHERE, NetworkBoard, forget_finds, scope_of
from betsukai.solvers.network.constraint import Constraint, Scene
from betsukai.solvers.network.rules import run
from betsukai.solvers.patterns.narration import told_pattern


class NetworkNarrator(Narrator):
    has_all_needs = True

    def __init__(
        self,
        puzzle: Puzzle,
        board: NetworkBoard,
        constraints: list[Constraint],
        values: Mapping[str, Sequence[str]],
        evident: Technique | None,
        folds: bool,
    ) -> None:
        super().__init__(puzzle, board)
        self._constraints, self._values, self._start = constraints, values, board.state.copy()
        self.folds = folds
        self._places = set(board.places.tolist())
        # Room for far more than one constraint notes. If not, `_follows` only says no.
        notes = np.zeros(1 + NOTE_SIZE * 64 * len(board.state), np.int64)
        own = {name: getattr(board, name).copy() for name in ("state", "news")}
        self._trial = board._replace(notes=notes, log=new_log(len(board.log), 0), **own)
        self._start[HEADER + len(board.places) :][: len(board.givens)] = 1  # every clue is on
        self._evident, self._peers = evident, defaultdict[int, list[int]](list)
        for number, constraint in enumerate(constraints):
            for slot in self._scope(number) if constraint.reason.technique == evident else ():
                self._peers[slot] += (peer for peer in self._scope(number) if peer != slot)

    def value(self, mark: str) -> str:
        return self._values.get(mark, (mark,))[0]

    def value_at(self, slot: int, mark: str, is_plural: bool = False) -> str:
        words = self._values.get(f"{self.place(slot).kind} {mark}") or self._values.get(mark)
        return words[is_plural] if words else mark

    def effort(self, move: Move, view: View) -> int:
        """Moves that write something come first, then those of the smaller constraints."""
        left = [view(slot) & keep for slot, keep in move.keeps.items()]
        writes = any(o.bit_count() == 1 and self.marks_in(o) != [BLANK] for o in left)
        return len(self._constraints[move.source].row) + (0 if writes else 1 << 30)

    def tell(self, move: Move, views: Views) -> Narration:
        constraint = self._constraints[move.source]
        left = {slot: views.now(slot) & keep for slot, keep in move.keeps.items()}
        decided = {slot: options for slot, options in left.items() if options.bit_count() == 1}
        if constraint.reason.technique == self._evident and left and all(left.values()):
            return self._last_digits(move, decided, views)
        scene, needs = self._least_scene(move, views)
        reason, keeps = constraint.reason, self._as_said(scene.keeps, views.now)
        fields: dict[str, Any] = {
            **reason.fields,
            **constraint.facts(scene),
            "results": self._results(keeps),
        }
        fields["found"] = listed(map(self.name, sorted(keeps)), "or") if keeps else ""
        # A move that has waited its turn may now say more than it did when it was found.
        said = {slot: views.now(slot) & keep for slot, keep in keeps.items()}
        decided |= {slot: options for slot, options in said.items() if options.bit_count() == 1}
        rest = {slot: keeps[slot] & ~options for slot, options in decided.items()}
        needs |= self._holders([*needs.items(), *rest.items()], views)
        grounds = [*reason.clues, *fields.get("clues", ()), *map(self.place, needs)]
        telling = told(reason.technique, move, fields, dict.fromkeys(grounds), needs)
        return telling._replace(keeps=keeps)

    def as_failure(self, move: Move, narration: Narration, views: Views) -> Narration | None:
        with suppress(ProofError):  # a constraint that only rules out never fails by itself
            if narration.technique and narration.technique.fails:
                return self.tell(move._replace(keeps={}, found_on=None), views)
        return super().as_failure(move, narration, views)

    def marks_left(self, slot: int, view: View) -> Narration:
        gone = {slot: int(self._start[slot]) & ~view(slot)}
        needs = gone | self._holders(gone.items(), Views(view, view, view))
        return Narration("", "", [*map(self.place, needs)], needs)

    def pattern(self, view: View, level: int) -> tuple[Move, Narration] | None:
        is_latin = isinstance(self.puzzle, Latin)
        return told_pattern(self, view, level, self._grounds) if is_latin else None

    def _grounds(self, move: Move, pattern: Narration, views: Views) -> dict[int, int]:
        left = {slot: views.now(slot) & keep for slot, keep in move.keeps.items()}
        decided = [(slot, ~options) for slot, options in left.items() if options.bit_count() == 1]
        needs = pattern.needs | self._holders(pattern.needs.items(), views)
        return needs | self._holders(decided, views)

    def _last_digits(self, move: Move, decided: dict[int, int], views: Views) -> Narration:
        """An evident move is told only where it leaves one digit."""
        decided = {slot: left for slot, left in decided.items() if left != views.now(slot)}
        if not decided:
            needs = self._holders(((slot, ~keep) for slot, keep in move.keeps.items()), views)
            return Narration("", "", (), needs, technique=self._evident)
        gone = {slot: int(self._start[slot]) & ~left for slot, left in decided.items()}
        texts = [
            phrase(
                "{digit} is the only digit left for {found}",
                digit=self.marks_in(left)[0],
                found=self.name(slot),
            )
            for slot, left in decided.items()
        ]
        needs = gone | self._holders(gone.items(), views)
        grounds = [*map(self.place, needs)]
        return Narration(
            "naked single",
            sentence(series("; ", texts)),
            grounds,
            needs,
            decided,
            technique=self._evident,
        )

    def _holders(self, lost: Iterable[tuple[int, int]], views: Views) -> dict[int, int]:
        """The cells whose digits evidently rule out these options, with what they have lost."""
        holders: dict[int, int] = {}
        for slot, gone in lost:
            is_seen_full = views.settled(slot).bit_count() == 1
            for peer in (
                () if is_seen_full else sorted(self._peers[slot], key=lambda p: p not in holders)
            ):
                if (digit := views.round(peer)).bit_count() == 1 and digit & gone:
                    holders[peer], gone = int(self._start[peer]) & ~digit, gone & ~digit
        return holders

    def _scope(self, constraint: int) -> list[int]:
        scope = self.board.rows[scope_of(self.board, constraint)].tolist()
        return [slot for slot in scope if slot != NOWHERE]

    def _least_scene(self, move: Move, views: Views) -> tuple[Scene, dict[int, int]]:
        state, start = self._trial.state, self._start
        scope = self._scope(move.source)
        settled, targets = start.copy(), np.zeros_like(start)
        state[:], state[NEWS_END] = start, 0
        for slot in {*scope, *move.keeps} & self._places:
            state[slot] = views.round(slot)
            settled[slot] = views.settled(slot) | state[slot]
        for slot, keep in move.keeps.items():
            targets[slot] = views.round(slot) & ~keep
        constraint = self._constraints[move.source]
        counted, vaguest = constraint.counted, settled if constraint.lists_ways else start
        facts = np.empty((len(scope) * len(self.marks), 2), np.int64)  # each option, and each flag
        detail = _forget(
            self._trial, move.source, move.detail, targets, settled, vaguest, counted, facts
        )
        if detail < 0 and move.found_on:
            earlier = views._replace(round=move.found_on)
            return self._least_scene(move._replace(found_on=None), earlier)
        if detail < 0:
            raise ProofError(f"a deduction has no reason in {self.puzzle}")
        notes = self._trial.notes[1 : 1 + NOTE_SIZE * self._trial.notes[0]].reshape(-1, NOTE_SIZE)
        keeps = {slot: int(start[slot]) for slot in move.keeps}
        for _, _, noted, slot, keep in notes.tolist():
            if noted == detail and slot in keeps:
                keeps[slot] &= keep
        known = {slot: int(state[slot]) for slot in scope}
        lost = {slot: int(start[slot]) & ~known[slot] for slot in scope if slot in self._places}
        needs = {slot: gone for slot, gone in lost.items() if gone}
        first: View = start.data.__getitem__
        scene = Scene(self, lambda at: known.get(at, first(at)), detail, keeps, views.round, first)
        return scene, needs

    def _as_said(self, keeps: dict[int, int], view: View) -> dict[int, int]:
        """What is left of each place; or if that is much, all but what it loses now."""
        said = {}
        for slot, keep in sorted(keeps.items()):
            lost = view(slot) & ~keep
            is_short = keep.bit_count() <= min(max(lost.bit_count(), 3), 4)
            said[slot] = keep if is_short or not lost else ~lost
        return said

    def _results(self, keeps: dict[int, int]) -> str:
        groups: defaultdict[tuple[bool, int, bool], list[int]] = defaultdict(list)
        for slot, keep in keeps.items():
            groups[keep >= 0, keep if keep >= 0 else ~keep, self.place(slot).kind == "cell"].append(
                slot
            )
        parts = []
        for (is_left, options, _), slots in sorted(groups.items(), reverse=True):
            several = len(slots) > 1
            words = [self.value_at(slots[0], mark, several) for mark in self.marks_in(options)]
            places, marks = listed(map(self.name, slots)), listed(words or [phrase("that")], "or")
            parts.append(placing(places, marks, is_plural=several, holds=is_left))
        return series("; ", parts) if parts else ""


@entry
def _forget(
    board: NetworkBoard,
    constraint: int,
    detail: int,
    targets: Ints,
    settled: Ints,
    start: Ints,
    counted: int,
    facts: Ints,
) -> int:
    """Put back options and take off clues while the move still follows. Gives its detail, or -1.

    What a probe has added to `settled` goes first, which keeps its chain short.
    """
    state, scope = board.state, board.rows[scope_of(board, constraint)]
    count = 0
    for is_settled in range(2):
        for slot in scope:
            gone = start[slot] & ~settled[slot] if is_settled else settled[slot] & ~state[slot]
            gone = 0 if is_single(state[slot]) and state[slot] & counted else gone
            while gone:
                facts[count, 0], facts[count, 1], count = slot, gone & -gone, count + 1
                gone &= gone - 1
    for slot in scope:
        if slot >= HEADER + len(board.places):  # a clue's flag
            facts[count, 0], facts[count, 1], count = slot, 1, count + 1
    # Most of a large constraint's facts don't matter, so the stride doubles while that holds.
    done, stride = 0, 1
    while done < count:
        stride = min(stride, count - done)
        _flip(state, facts[done : done + stride])
        if _follows(board, constraint, detail, targets) >= 0:
            done, stride = done + stride, 2 * stride
        else:
            _flip(state, facts[done : done + stride])
            done, stride = done + (stride == 1), max(stride // 2, 1)
    return _follows(board, constraint, detail, targets)


@inline
def _flip(state: Ints, facts: Ints) -> None:
    for at in range(len(facts)):
        state[facts[at, 0]] ^= facts[at, 1]


@kernel
def _follows(board: NetworkBoard, constraint: int, detail: int, targets: Ints) -> int:
    """With no targets, the move is a contradiction, and any will do."""
    state, notes, left = board.state, board.notes, board.work[0]
    scope, fresh = board.rows[scope_of(board, constraint)], checkpoint(board)
    notes[0] = 0
    for slot in scope:  # as news, for a constraint that reads that
        if is_single(state[slot]) and slot != NOWHERE:
            board.news[state[NEWS_END]] = slot
            state[NEWS_END] += 1
    holds = run(board, constraint)
    forget_finds(board)
    undo(board, fresh)
    count = min(notes[0], (len(notes) - 1) // NOTE_SIZE)
    for slot in range(len(left)):
        left[slot] = targets[slot]
    for at in range(1, 1 + NOTE_SIZE * count, NOTE_SIZE):
        if notes[at + 2] == detail:
            left[notes[at + 3]] &= notes[at + 4]
    has_targets = False
    for slot in range(len(left)):
        if left[slot]:
            return -1
        has_targets |= targets[slot] != 0
    if has_targets:
        return detail
    return -1 if holds else int(notes[NOTE_SIZE * count - 2])
