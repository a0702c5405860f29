"""The search that learns, and the board of totals, on puzzles that are too open for deduction."""

import random
from collections import Counter
from itertools import islice, product

import pytest
from random_puzzles import KINDS, with_solutions

import betsukai
from betsukai.model.places import neighbours
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine import deduction, search
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.genre_solver import solver_of

pytestmark = pytest.mark.kernels
MOST = 200


@pytest.fixture
def searches(monkeypatch):
    """The choices of each search. It runs as if it had failed often, so that it restarts."""
    begun = []

    def failing(board, choices, limit, learns):
        begun.append(choices)
        choices.counters[search._FAILURES] += learns * 100 << min(limit, 6)
        return search.search(board, choices, limit, learns)

    monkeypatch.setattr(deduction, "search", failing)
    return begun


def caged(rng, side, largest, share_given, rules=()):
    """Random cages on a random answer. Some overlap, lack their sum, or have a wrong one."""
    blank = betsukai.new_puzzle("variant", ["." * side] * side, rules=[{"kind": r} for r in rules])
    digits = "".join(rng.sample(blank.marks, side))
    [answer] = betsukai.solve(
        blank.with_tokens([*digits, *"." * (side * side - side)]), solver="search"
    )
    cells = [*product(range(side), repeat=2)]
    value = {(y, x): blank.marks.index(answer[y][x]) + 1 for y, x in cells}
    free, cages = {*cells}, []
    for cell in rng.sample(cells, len(cells)):
        cage, room = [cell], free if rng.random() < 0.95 else {*cells}
        for _ in range(rng.randrange(largest // 2, largest) * (cell in room)):
            near = {at for each in cage for at in neighbours(each)} & room
            near = sorted(at for at in near if value[at] not in map(value.get, cage))
            cage += rng.sample(near, min(1, len(near)))
        if cell in room:
            total = sum(map(value.get, cage)) + (rng.random() < 0.01)
            free -= {*cage}
            cages.append({"kind": "killer", "cells": cage, "value": total})
            if rng.random() < 0.05 and cage[1:]:
                del cages[-1]["value"]
    clues = ["".join(c if rng.random() < share_given else "." for c in row) for row in answer]
    return betsukai.new_puzzle("variant", clues, rules=[*cages, *({"kind": r} for r in rules)])


def on_totals(puzzle):
    budget = Budget()
    solve = Solve(puzzle, budget, board=solver_of(puzzle.genre).board_to_search(puzzle, budget))
    solve.settle()
    return solve


@pytest.mark.parametrize(
    ("side", "largest", "given", "rules", "count"),
    [
        (4, 4, 0, (), 80),
        (6, 6, 0, (), 40),
        (6, 6, 0, ("diagonal",), 15),
        (9, 8, 0.2, (), 15),
        (9, 9, 0.1, ("windoku",), 5),
        (16, 10, 0.5, (), 3),
    ],
)
def test_the_board_of_totals_has_the_solutions_that_cp_sat_finds(
    side, largest, given, rules, count
):
    rng, compared = random.Random(side), 0
    for puzzle in (caged(rng, side, largest, given, rules) for _ in range(count)):
        found = [*islice(on_totals(puzzle).solutions(learns=True), 12)]
        assert not any(map(puzzle.broken_rule, found)), puzzle
        if len(found) < 12:
            assert sorted(found) == sorted(betsukai.solve(puzzle, limit=None)), puzzle
            compared += bool(found)
    assert compared >= count // 3


def test_each_solution_comes_once_whatever_the_restarts(searches):
    rng, seen = random.Random(1), Counter()
    for puzzle in (caged(rng, 9, 7, 0) for _ in range(25)):
        found = [*islice(on_totals(puzzle).solutions(learns=True), MOST)]
        counters = searches[-1].counters
        assert len({*found}) == len(found)
        if len(found) < MOST:
            assert on_totals(puzzle).count(None, learns=True) == len(found)
            assert sorted(on_totals(puzzle).solutions(learns=False)) == sorted(found)
            seen["restarted"] += counters[search.RESTARTS] > 0
            seen["found one again"] += counters[search.FOUND] > len(found)
    assert min(seen["restarted"], seen["found one again"]) > 0, seen


@pytest.mark.parametrize("kind", KINDS)
def test_any_board_can_start_again(kind, searches):
    for puzzle, solutions in with_solutions(kind, 400)[::-1][:60]:
        (solve := Solve(puzzle, Budget())).settle()
        assert sorted(solve.solutions(learns=True)) == sorted(solutions), puzzle
    assert any(choices.counters[search.RESTARTS] for choices in searches)
