"""From a Sudoku's units and cages to a board of totals, with all that the rule of 45 adds."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from betsukai.model.latin import Latin
from betsukai.model.places import Cell
from betsukai.model.units import Units
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.kernel import Ints
from betsukai.solvers.engine.board import HEADER, NO_NOTES, OPEN, new_log
from betsukai.solvers.engine.marks import options_for
from betsukai.solvers.engine.techniques import NO_JOINS
from betsukai.solvers.network.areas import areas_of
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.network.latin import layout_of
from betsukai.solvers.network.sums import all_combinations
from betsukai.solvers.totals import rules as rules  # importing them is what registers them
from betsukai.solvers.totals.board import (
    CAGE,
    DUE,
    EQUATION,
    MOST_CELLS,
    MOST_RULES,
    SLOTS,
    TAGS,
    UNIT,
    WORDS,
    WORK_ROWS,
    TotalsBoard,
)

_MOST_TERMS, _MOST_GROUPS = 8, 4  # of an equation; a larger one costs more than it prunes


class _Rule(NamedTuple):
    kind: int
    target: int
    cells: Sequence[int]
    tags: Sequence[int] = ()


def totals_board(
    puzzle: Latin,
    plain_units: Units,
    cages: Sequence[tuple[Sequence[Cell], int | None]],
    budget: Budget,
) -> TotalsBoard | None:
    """For a puzzle with no rule but its units and these cages, each with its sum if it has one.
    None if they don't fit the board. `plain_units` are its lines, then any boxes."""
    side, count = puzzle.width, puzzle.width**2
    stated = [(CAGE, total, cells) for cells, total in cages]
    stated += [(UNIT, 0, unit.cells) for unit in puzzle.units]
    if len(stated) > MOST_RULES or any(len(cells) > side for *_, cells in stated):
        return None
    groups = [sum(1 << y * side + x for y, x in cells) for *_, cells in stated]
    own = [
        _Rule(kind, total, [*bits_in(group)])
        for (kind, total, _), group in zip(stated, groups, strict=True)
        if total is not None
    ]
    areas = areas_of(layout_of(Slots(puzzle.answer, puzzle.sites), plain_units))[1][:, HEADER:]
    sums = _left_over(areas, [rule for rule in own if rule.kind == CAGE], side)
    derived = filter(None, (_rule_for(*each, groups, side) for each in sums))
    in_order = sorted(derived, key=lambda rule: (rule.kind, len(rule.cells)))
    every = [*own, *(rule for rule in in_order if rule not in own)][:MOST_RULES]

    table = np.zeros((len(every), TAGS + MOST_CELLS), np.int64)
    watchers, sight = [0] * (HEADER + count), [0] * (HEADER + count)
    for number, (kind, target, cells, tags) in enumerate(every):
        table[number, : SLOTS + len(cells)] = kind, target, len(cells), *(HEADER + c for c in cells)
        table[number, TAGS : TAGS + len(tags)] = tags
        for cell in cells:
            watchers[HEADER + cell] |= 1 << number
    for group in groups:
        for cell in bits_in(group):
            sight[HEADER + cell] |= group ^ 1 << cell
    state = np.zeros(HEADER + count, np.int64)
    state[OPEN], state[HEADER:] = count, (1 << side) - 1
    state[DUE : DUE + WORDS] = _as_words([(1 << len(every)) - 1])[0]
    givens = options_for("?" * HEADER + puzzle.given_marks, puzzle.marks)
    return TotalsBoard(
        state,
        new_log(count * side, count),
        budget.meter,
        NO_NOTES,
        np.arange(HEADER, HEADER + count, dtype=np.int64),
        *(0, 0, 0, 0, NO_JOINS),
        side,
        np.where(givens, givens, -1),
        table,
        _as_words(watchers),
        _as_words(sight),
        np.zeros(count + 1, np.int64),
        *_by_options(side),
        *all_combinations(side),
        np.zeros((WORK_ROWS, MOST_CELLS + 1), np.int64),
    )


def _left_over(areas: Ints, cages: Sequence[_Rule], side: int) -> Iterator[tuple[int, int, int]]:
    """Each area less the cages that lie within it, that touch it, or that lie mostly within it.
    Gives the cells that are added and those taken away, as bits, and what they make."""
    held = np.zeros((len(cages), side * side))
    for row, cage in zip(held, cages, strict=True):
        row[cage.cells] = 1
    shared, sizes = np.einsum("ac,kc->ak", areas, held), held.sum(axis=1)
    used = np.concatenate([shared == sizes, shared > 0, 2 * shared > sizes])
    areas = np.tile(areas, (3, 1))
    weights = areas - np.einsum("ak,kc->ac", used, held)
    totals = areas.sum(axis=1) * (side + 1) // 2 - used @ np.array([c.target for c in cages], int)
    terms = np.abs(weights)
    fit = used.any(axis=1) & (terms.max(axis=1) == 1) & (terms.sum(axis=1) <= _MOST_TERMS)
    seen = set[tuple[int, int, int]]()
    for row, total in zip(weights[fit], totals[fit].tolist(), strict=True):
        added, taken = (
            int.from_bytes(np.packbits(row == sign, bitorder="little"), "little")
            for sign in (1, -1)
        )
        if (each := max((added, taken, total), (taken, added, -total))) not in seen:
            seen.add(each)
            yield each


def _rule_for(added: int, taken: int, total: int, groups: Sequence[int], side: int) -> _Rule | None:
    cells, tags, count = list[int](), list[int](), 0
    for is_taken, left in enumerate((added, taken)):
        while left:
            part = max(map(left.__and__, groups), key=int.bit_count)
            cells += bits_in(part)
            tags += [2 * count + is_taken] * part.bit_count()
            left, count = left ^ part, count + 1
    if count == 1:
        return _Rule(CAGE, total, cells)
    target = total + (side + 1) * taken.bit_count()
    return _Rule(EQUATION, target, cells, tags) if count <= _MOST_GROUPS else None


def _as_words(sets: Sequence[int]) -> Ints:
    data = bytearray().join(each.to_bytes(8 * WORDS, "little") for each in sets)
    return np.frombuffer(data, "<i8").reshape(-1, WORDS)


@cache
def _by_options(side: int) -> tuple[Ints, Ints]:
    """The board's `mirrored` and `totals`."""
    has = np.arange(1 << side)[:, None] >> np.arange(side) & 1
    return has @ (1 << np.arange(side)[::-1]), has @ np.arange(1, side + 1)
