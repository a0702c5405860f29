"""Each kind of constraint alone, against all the ways to fill a few cells."""

import random
from importlib import import_module
from itertools import combinations, groupby, product
from types import SimpleNamespace

import numpy as np
import pytest
from random_puzzles import made

from betsukai.genres.hitori import Hitori
from betsukai.model.clues.cages import made_by
from betsukai.model.clues.field_clues import Sites
from betsukai.model.grades import MEDIUM
from betsukai.model.layers import Cells
from betsukai.model.places import cut_off
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.kernel import entry
from betsukai.solvers.engine.board import CONTRADICTION, SOLVED
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.joins import routine_round
from betsukai.solvers.engine.probing import deduce, narrow_place, new_prober
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import (
    apart,
    arithmetic,
    connected,
    counts,
    different,
    gaps,
    runs,
    sums,
    tables,
    units,
    writing,
)
from betsukai.solvers.network.board import ABOUT, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    Reason,
    Slots,
    one_by_one,
    row_of,
    rows_in,
)

pytestmark = pytest.mark.kernels
USE = Reason(Technique("any", 0, 1, ""))


def a_table(rng, slots, scope):
    ways = rng.sample(list(product(range(5), repeat=len(scope))), 40)
    return [tables.table(USE, scope, [[1 << v for v in way] for way in ways])], ways.__contains__


def a_count(rng, slots, scope):
    count = rng.randint(0, 5)
    made = [counts.at_least(USE, scope, count), counts.at_most(USE, scope, count + 1)]
    return made, lambda values: count <= sum(values) <= count + 1


def all_different(rng, slots, scope):
    made = [different.all_different(USE, scope, largest) for largest in (1, 4)]
    return made, lambda values: len(set(values)) == len(values)


def a_sum(rng, slots, scope):
    total = rng.randint(10, 14)
    made = [sums.distinct_sum(USE, scope, total, strength, 5) for strength in range(4)]
    made.append(different.all_different(USE, scope))
    return made, lambda values: len(set(values)) == 4 and sum(values) + 4 == total


def spaced(rng, slots, scope):
    count, cells = rng.randint(1, 4), slots.layer.cells

    def holds(values):
        marked = [cell for cell, value in zip(cells, values, strict=True) if value]
        pairs = combinations(marked, 2)
        return len(marked) == count and all(
            max(abs(y - v), abs(x - u)) > 1 for (y, x), (v, u) in pairs
        )

    row = row_of(apart.APART, USE, scope, (count, apart.INSIDE, 0, *slots.layer.size))
    made = [Constraint(row, USE), counts.at_most(USE, scope, count)]
    for y, x in cells:
        around = [slots.cell((y + v, x + u)) for v, u in product((-1, 0, 1), repeat=2) if v or u]
        made.append(counts.none_if(USE, slots.cell((y, x)), around))
    return made, holds


def in_one_piece(rng, slots, scope):
    cells = slots.layer.cells
    pairs = combinations(range(len(cells)), 2)
    edges = [(a, b, connected.ALWAYS) for a, b in pairs if not cut_off([cells[a], cells[b]])]
    nodes = [(slot, ON) for slot in scope]
    parts = dict.fromkeys((connected.UNREACHED, connected.ONLY_WAY), USE.technique)
    made = connected.connected(parts, nodes, edges)
    return (
        made,
        lambda values: not cut_off([c for c, value in zip(cells, values, strict=True) if value]),
    )


def a_formula(rng, slots, scope):
    op = rng.choice(arithmetic.OPS)
    scope = scope[: rng.choice([1, 2, 3, 4, 4]) if op in "+*" else 2]
    target = rng.choice({"+": [4, 7, 12, 17], "*": [0, 4, 12, 20, 48]}.get(op, [1, 2, 3]))
    clashes = [seen & (1 << len(scope)) - 1 for seen in (0b0110, 0b1001, 0b1001, 0b0110)]
    formula = arithmetic.Formula(scope, op, target, 5, clashes[: len(scope)])

    def holds(values):
        digits = [value + 1 for value in values[: len(scope)]]
        pairs = [(a, b) for a, b in ((0, 1), (0, 2), (1, 3), (2, 3)) if b < len(scope)]
        makes = digits[0] < digits[1] if op == "<" else made_by(op, digits) == target
        return makes and all(digits[a] != digits[b] for a, b in pairs)

    return [
        arithmetic.makes(USE, formula, strength)
        for strength in (arithmetic.ANY_WAY, arithmetic.FITTING)
    ], holds


def each_once(rng, slots, scope):
    made = [units.hidden(USE, scope, largest) for largest in (1, 2)]
    made += [different.all_different(USE, scope, largest) for largest in (1, 2)]
    return made, lambda values: len(set(values)) == len(values)


def short_runs(rng, slots, scope):
    count, longest = rng.randint(3, 5), rng.choice([(2, 2), (runs.NO_LIMIT, 1)])
    made = [runs.runs(USE, scope, count, longest, 9)]
    made += [counts.at_least(USE, scope, count), counts.at_most(USE, scope, count)]
    for option, most in zip((OFF, ON), longest, strict=True):
        starts = range(len(scope) - most if most else 0)
        made += [counts.at_most(USE, scope[at : at + most + 1], most, option) for at in starts]
    return (
        made,
        lambda values: (
            sum(values) == count
            and all(
                len(list(run)) <= (longest[value] or len(values)) for value, run in groupby(values)
            )
        ),
    )


def gaps_crossed(rng, slots, scope):
    count, is_exempt = rng.randint(1, 2), [rng.random() < 0.2 for _ in range(4)]

    def holds(values):
        cells, links = values[::3], list(zip(values[1::3], values[2::3], strict=True))
        taken = {at for at, value in enumerate(cells) if value}
        crossed = [at for at in range(4) if {at - 1, at + 1} <= taken and not is_exempt[at]]
        return (
            len(taken) == count
            and all(at + 1 not in taken and links[at] == (0, 0) for at in taken)
            and all(links[at] == (1, 1) for at in crossed)
        )

    return [Constraint(row_of(gaps.GAPS, USE, scope, (count, *is_exempt)), USE)], holds


@pytest.mark.parametrize(
    ("kind", "size", "marks"),
    [
        (a_table, (3, 1), 5),
        (a_count, (3, 2), 2),
        (all_different, (5, 1), 5),
        (a_sum, (4, 1), 5),
        (a_formula, (2, 2), 5),
        (each_once, (5, 1), 5),
        (short_runs, (9, 1), 2),
        (gaps_crossed, (12, 1), 2),
        (spaced, (4, 3), 2),
        (in_one_piece, (4, 3), 2),
    ],
)
def test_it_leaves_exactly_the_options_of_some_solution(kind, size, marks):
    rng, layer, outcomes = random.Random(1), Cells.of_size(*size), set()
    puzzle = SimpleNamespace(
        answer=layer,
        width=size[0],
        height=size[1],
        marks="abcde"[:marks],
        given_marks="?" * len(layer.cells),
        sites=Sites(size),
        field_kinds={},
    )
    for _ in range(150):
        slots = Slots(layer, puzzle.sites)
        constraints, holds = kind(rng, slots, [*map(slots.cell, layer.cells)])
        start = [
            rng.choice([rng.randrange(1, 1 << marks), (1 << marks) - 1][: 1 + (marks == 2)])
            for _ in layer.cells
        ]
        network = Network(
            lambda *_, c=constraints: c,
            Scoring((USE.technique,)),
            easy_tier=0,
            start=lambda _, s=start: np.array(s),
        )
        board = network.solver(puzzle).new_board(puzzle, Budget())
        outcome = deduce(board, new_prober(board), MEDIUM, True)
        ways = [
            w
            for w in product(*([v for v in range(marks) if o >> v & 1] for o in start))
            if holds(w)
        ]
        outcomes.add(outcome)
        assert (outcome == CONTRADICTION) == (not ways)
        if ways:
            assert (
                board.state[board.places].tolist()
                == np.bitwise_or.reduce(1 << np.array(ways)).tolist()
            )
    assert {CONTRADICTION, SOLVED} < outcomes


@pytest.mark.parametrize("genre", ["killer", "calcudoku", "akari", "hashi"])
def test_a_kernel_that_runs_out_of_room_writes_the_same_rows(genre, monkeypatch):
    puzzle = made(genre)[0].puzzle
    roomy = solver_of(genre).new_board(puzzle, Budget()).rows.tolist()
    monkeypatch.setattr(writing, "_FIRST_ROOM", 13)
    assert solver_of(genre).new_board(puzzle, Budget()).rows.tolist() == roomy


@pytest.mark.parametrize("genre", ["killer", "calcudoku"])
def test_a_cage_is_worded_as_the_constraint_that_a_kernel_wrote(genre):
    """Its words come with a row that Python has packed, from the cage itself."""
    puzzle = made(genre)[0].puzzle
    kind = import_module(f"betsukai.solvers.clues.{puzzle.field_kinds['cages'].module}").DEDUCTIONS
    stated = [*kind.constraints(puzzle, puzzle.cages, Slots(puzzle.answer, puzzle.sites))]
    ours = [row for some in stated for row in rows_in(some.row)]
    theirs = [row for each in one_by_one(stated) for row in rows_in(each.row)]
    assert len(ours) > 2 * len(puzzle.cages)
    assert [(r.head[:ABOUT], *r[2:]) for r in ours] == [(r.head[:ABOUT], *r[2:]) for r in theirs]


@entry
def _routine(board):
    return routine_round(board)


def test_a_routine_round_sees_a_rule_that_sweeps_the_board():
    (solve := Solve(Hitori([["."] * 4] * 4), Budget())).settle()
    for cell in (2, 5, 8):  # a diagonal chain, which walls in no single cell
        narrow_place(solve.board, solve.board.places[cell], ON)
    assert _routine(solve.board) == CONTRADICTION
