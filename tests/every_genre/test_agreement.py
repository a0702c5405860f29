"""The fast solvers and CP-SAT against brute force, on small seeded puzzles of every genre."""

import random
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from random_puzzles import DECLARED, KINDS, made, with_solutions

import betsukai
from betsukai.genres import GENRES
from betsukai.model.clues.cages import Cage

pytestmark = pytest.mark.kernels
each_kind = pytest.mark.parametrize("kind", KINDS)
MANY, FEW = 400, 150


def verdict_of(solutions):
    return ("none", "unique", "multiple")[min(len(solutions), 2)]


def test_every_genre_has_random_puzzles():
    assert set(GENRES) <= set(KINDS)


@each_kind
def test_the_sample_has_every_verdict(kind):
    verdicts = Counter(verdict_of(solutions) for _, solutions in with_solutions(kind, MANY)[:FEW])
    assert min(verdicts[name] for name in ("none", "unique", "multiple")) >= 3


@each_kind
@pytest.mark.parametrize(("proof", "count"), [("cp-sat", FEW), ("fastest", MANY)])
def test_verdicts(kind, proof, count):
    for puzzle, solutions in with_solutions(kind, MANY)[:count]:
        record = betsukai.check(puzzle, proof=proof)
        assert record.verdict == verdict_of(solutions), puzzle
        shown = {record.solution, record.another} - {None}
        assert shown <= solutions
        assert len(shown) == min(len(solutions), 2)
        assert (record.grade is not None) == (record.verdict == "unique")


@each_kind
def test_search_finds_every_solution_once(kind):
    for puzzle, solutions in with_solutions(kind, MANY):
        assert sorted(betsukai.solve(puzzle, solver="search", limit=None)) == sorted(solutions)
        assert betsukai.count_solutions(puzzle) == len(solutions), puzzle


@each_kind
def test_cp_sat_finds_every_solution_once(kind):
    for puzzle, solutions in with_solutions(kind, MANY)[:FEW]:
        if len(solutions) < 12:
            assert sorted(betsukai.solve(puzzle, limit=None)) == sorted(solutions), puzzle


@each_kind
def test_another_solution(kind):
    for puzzle, solutions in with_solutions(kind, MANY)[:FEW]:
        if solutions:
            known = min(solutions)
            assert betsukai.another_solution(puzzle, known) in (solutions - {known} or {None})
            for proof in ("cp-sat", "fastest"):
                record = betsukai.check(puzzle, proof=proof, solution=known, grade=False)
                assert (record.verdict, record.solution) == (verdict_of(solutions), known)


@each_kind
@pytest.mark.parametrize("solver", ["simple", "probing"])
def test_no_deduction_contradicts_any_solution(kind, solver):
    for puzzle, solutions in with_solutions(kind, MANY):
        result = betsukai.deduce(puzzle, solver=solver)
        assert result.outcome != "contradiction" or not solutions, puzzle
        assert result.outcome != "solved" or solutions == {result.solution}, puzzle
        for solution in solutions:
            pairs = zip(*map(puzzle.answer.marks_in, (result.progress, solution)), strict=True)
            assert all(deduced in ("?", true) for deduced, true in pairs), puzzle


def cut_from(puzzle, width, height, rng):
    """A smaller board, with some of a puzzle's tokens, and other kinds of clue at random."""
    cells, tokens = [*product(range(height), range(width))], puzzle.tokens
    fields = {"clues": [rng.choices(tokens, k=width) for _ in range(height)]}
    if "cages" in puzzle.field_kinds:
        ends = [0, *sorted(rng.sample(range(1, len(cells)), rng.randrange(len(cells)))), None]
        cages = (cells[ends[at] : end] for at, end in enumerate(ends[1:]))
        ops = [cage.op for cage in puzzle.cages]
        fields["cages"] = [Cage(cage, rng.randint(1, 6), rng.choice(ops)) for cage in cages]
    if "regions" in puzzle.field_kinds:
        fields["regions"] = [[y] * width for y in range(height)]
    if "less" in puzzle.field_kinds:
        fields["less"] = [rng.sample(cells, 2)] if cells[1:] else []
    return betsukai.new_puzzle(puzzle.genre, **fields)


def test_the_smallest_boards():
    rng, tried = random.Random(1), Counter()
    for genre, width, height, _ in product(DECLARED, (1, 2), (1, 2), range(25)):
        with suppress(betsukai.InputError):
            puzzle = cut_from(made(genre)[0].puzzle, width, height, rng)
            verdict = verdict_of(set(betsukai.solve(puzzle, solver="brute-force", limit=2)))
            for proof in ("cp-sat", "fastest"):
                assert betsukai.check(puzzle, proof=proof).verdict == verdict, puzzle
            tried[genre] += 1
    assert tried["calcudoku"] > 5
    assert len(tried) > 6, tried
