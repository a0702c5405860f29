"""Fish, wings and chains: each against all the solutions of ambiguous puzzles."""

import random
from functools import cache

import pytest

import betsukai
from betsukai.model.boxes import DIGITS
from betsukai.model.grades import EASY, MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.runtime.jit.wide import from_wides
from betsukai.solvers.engine.board import STALLED
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.patterns.finding import NO_PATTERN, PATTERNS, look_for
from betsukai.solvers.patterns.geometry import geometry_of
from betsukai.solvers.patterns.narration import accounts_of, candidates_in
from betsukai.solvers.patterns.position import new_position

pytestmark = pytest.mark.kernels
# In each position, the finds that are put into words and read back.
MOST_ACCOUNTS = 6


@cache
def ambiguous():
    """Stalled positions, each with its solutions as sets of candidates."""
    rng, positions = random.Random(17), []
    for genre, size, number in (
        ("sudoku", 9, 120),
        ("diagonal", 9, 12),
        ("jigsaw", 6, 6),
        ("sudoku", 12, 12),
    ):
        for record in betsukai.generate(
            genre, size=size, number=number, difficulty="medium", seed=17, proof="fastest"
        ):
            clues = record.puzzle.clue_names().keys()
            puzzle = record.puzzle.with_only(
                clues - {rng.choice([clue for clue in clues if clue.kind == "cell"])}
            )
            solutions = betsukai.solve(puzzle, solver="search", limit=300)
            solve = Solve(puzzle, Budget())
            if 1 < len(solutions) < 300 and solve.deduce(rng.choice([EASY, MEDIUM])) == STALLED:
                options = solve.board.state[solve.board.places]
                held = [
                    sum(1 << DIGITS.index(d) * size**2 + at for at, d in enumerate("".join(each)))
                    for each in solutions
                ]
                positions.append((puzzle.units, options, held))
    return positions


@pytest.mark.parametrize("index", range(len(PATTERNS)), ids=[each.name for each in PATTERNS])
def test_no_find_rules_out_a_candidate_of_any_solution(index):
    accounts = 0
    for units, options, solutions in ambiguous():
        geometry, position = geometry_of(units), new_position(units, MOST_ACCOUNTS)
        is_found = look_for(position, options, index, index + 1) != NO_PATTERN
        held, gone = (
            candidates_in(geometry, from_wides(s)) for s in (position.cells, position.gone)
        )
        assert bool(gone) == is_found
        assert gone & held == gone
        assert not any(gone & solution for solution in solutions)
        for account, its_own in accounts_of(geometry, position, PATTERNS[index]):
            accounts += 1
            assert its_own & gone == its_own != 0
            assert account.filled & held & ~account.candidates == 0
            for first, second, is_strong in account.links:
                holding = {bool(first & each) + bool(second & each) for each in solutions}
                assert holding <= ({1, 2} if is_strong else {0, 1})
    assert accounts


def test_real_puzzles_need_no_probe(corpus):
    rows = [
        line.split(",") for line in (corpus / "sudoku" / "techniques.csv").read_text().split("\n")
    ]
    for name in ("X-Wing", "Swordfish", "Jellyfish", "XY-Wing", "XYZ-Wing", "W-Wing", "XY-Chain"):
        for text in [row[0] for row in rows if row[-1].strip() == name][:3]:
            (puzzle,) = betsukai.parse(text, genre="sudoku")
            assert "probe" not in {step.rule for step in betsukai.explain(puzzle)}
