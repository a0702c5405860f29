"""Every technique against all the solutions of ambiguous puzzles, and what a player reads."""

import random
import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import cycle, islice, product

import pytest
from random_puzzles import beyond_simple, made, mutated, picture

import betsukai
from betsukai import Nonogram
from betsukai.checker.cpsat import Prover
from betsukai.checker.diagnosis.questions import _assuming
from betsukai.genres import GENRES
from betsukai.model.grades import HARD
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.diagrams import images_of, matches
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.grading import Grading
from betsukai.solvers.network.constraint import Slots
from betsukai.solvers.patterns.finding import PATTERNS

pytestmark = pytest.mark.kernels
each_genre = pytest.mark.parametrize("genre", GENRES)
MOST_SOLUTIONS = 40


@cache
def hard(genre, number=3):
    return betsukai.generate(genre, difficulty="hard", number=number, seed=1, proof="fastest")[:]


# One hard Heyawake in about a hundred needs that technique.
_FILLINGS_AND_CHAINS = """\
genre: heyawake
1 . 1 . 0 . . . . .
. . . . . . . . . .
1 . . . . . 2 0 . .
. . . . . . . 6 . .
1 . 1 . . . . . . .
. . . . . . . . . .
. . 0 . . . . . . .
. . . . . . . . . .
0 . . . . . . 2 . .
. . . . . . . . . .
regions:
AABBCCCCDE
FFBBCCCCDE
GHHHHIJKKK
GHHHHIJLLL
MMNOPIJLLL
MMNOPIJLLL
MMQRPSSLLL
MMQRPSSLLL
TTTTTTUVVV
TTTTTTUVVV
"""


def own_hard_techniques(genre):
    """Sudoku's patterns have tests of their own."""
    return beyond_simple(genre) - {"probe", "search", *(pattern.name for pattern in PATTERNS)}


def swapped(puzzle, rng):
    """A clue changes places with the next cell's."""
    tokens, at = puzzle.tokens, rng.randrange(len(puzzle.tokens) - 1)
    tokens[at : at + 2] = tokens[at + 1], tokens[at]
    with suppress(betsukai.InputError):
        return puzzle.with_tokens(tokens)
    return puzzle


def kin_of(records, rng):
    """The puzzles, and then the same with clues changed or gone. Each comes with a solution."""
    originals = [record.puzzle for record in records]
    yield from ((record.puzzle, record.solution) for record in records)
    for record in cycle(records):
        puzzle, solution = record.puzzle, record.solution
        if puzzle.genre == "nonogram":
            yield Nonogram.from_picture(solution := tuple(picture(rng, 10, 10))), solution
            continue
        for _ in range(rng.choice([2, 4, 8, 16])):
            others = [mutated(puzzle, rng, originals), *(swapped(puzzle, rng) for _ in range(4))]
            kept = (other for other in others if other != puzzle)
            puzzle = next((other for other in kept if not other.broken_rule(solution)), puzzle)
        yield puzzle, solution


def short_budget(millions=1):
    (budget := Budget()).allow(millions * 1_000_000)
    return budget


def used_soundly(records, number):
    """The techniques of some of their kin. The solver isn't told a solution, so nothing keeps it
    from ruling one out."""
    solver, used, ambiguous = solver_of(records[0].puzzle.genre), set(), 0
    for puzzle, known in islice(kin_of(records, random.Random(1)), number):
        (search := Solve(puzzle, short_budget(), known)).settle()
        solutions = {known, *islice(search.solutions(learns=False), MOST_SOLUTIONS)}
        ambiguous += len(solutions) > 1
        (solve := Solve(puzzle, Budget())).deduce(HARD)
        left = solve.board.state[solve.board.places]
        for solution in solutions:
            assert (left & solver.options_of(solution, puzzle)[solve.board.places]).all(), puzzle
        if grade := Grading(puzzle, short_budget(20)).finish(known):
            used.update(grade.techniques)
    assert ambiguous
    return used


@each_genre
def test_each_holds_in_every_solution(genre):
    assert used_soundly(hard(genre), 16) & beyond_simple(genre)


@pytest.mark.slow
@each_genre
def test_every_hard_technique_is_held_to_that(genre):
    wanted = own_hard_techniques(genre) - {"sums of an area"}  # too rare, so it is below
    if genre == "variant":  # whose cages are a killer's
        wanted -= own_hard_techniques("killer")
    records = hard(genre, 24)
    if genre == "heyawake":
        records = [betsukai.check(*betsukai.parse(_FILLINGS_AND_CHAINS)), *records]
    assert used_soundly(records, 80) >= wanted


def test_the_sums_of_a_kakuros_areas_hold_in_every_solution(monkeypatch):
    records, checked = made("kakuro", 7, 12), 0
    areas = import_module("betsukai.solvers.genres.kakuro.areas")
    for puzzle, _ in islice(kin_of(records, random.Random(1)), 30):
        solutions = betsukai.solve(puzzle, solver="search", limit=MOST_SOLUTIONS)
        slots = Slots(puzzle.answer, puzzle.sites)
        with monkeypatch.context() as patch:
            patch.setattr(areas, "balance", lambda reason, *equation: equation)
            equations = [*areas.areas(puzzle, slots)]
        for (added, taken, target), solution in product(equations, solutions):
            digits = {slots.cell((y, x)): solution[y][x] for y, x in puzzle.answer.cells}
            assert sum(int(digits[s]) for s in added) - sum(int(digits[s]) for s in taken) == target
            checked += 1
    assert checked > 10


@pytest.mark.slow
@each_genre
def test_a_hard_solve_has_no_probe_and_no_step_of_over_90_words(genre):
    for record in hard(genre):
        steps = betsukai.explain(record.puzzle)
        assert {step.rule for step in steps}.isdisjoint({"probe", "search"})
        assert max(len(step.text.split()) for step in steps) <= 90


def test_steps_give_their_real_reasons(corpus):
    vague = r"can't be finished without|their candidates can't|either shaded or|\. But r\d+c\d+ is"
    paths = sorted((corpus.parent / "inputs" / "steps").glob("*.json"))
    for path in paths:
        for step in betsukai.explain(*betsukai.load(path)):
            assert not step.chain, step
            assert len(step.text.split()) <= 90, step.text
            assert not re.search(vague, step.text), step.text
    assert paths


DIAGRAMS = [(genre, diagram) for genre in GENRES for diagram in solver_of(genre).diagrams]
FAR_CLUES = {"slitherlink": "2", "masyu": "w"}  # which a loop round a few cells would miss


@pytest.mark.parametrize(("genre", "diagram"), DIAGRAMS, ids=[d.name for _, d in DIAGRAMS])
def test_cp_sat_proves_each_diagram(genre, diagram):
    rows = [["."] * 9 for _ in range(9)]
    for y, x, char in images_of(diagram.picture)[0]:
        if y % 2 == x % 2 == 0 and char not in "ABCDO":
            rows[2 + y // 2][2 + x // 2] = char
    rows[8][7] = FAR_CLUES[genre] if diagram.closes_loop else "."
    puzzle = betsukai.new_puzzle(genre, rows if genre == "yajilin" else [*map("".join, rows)])
    model = Prover(puzzle, Budget()).model
    pairs = zip(puzzle.answer.places, model.marks or model.choices, strict=True)
    literals = {place: dict(zip(puzzle.marks, each, strict=True)) for place, each in pairs}
    middle = [place for place in literals if 2 <= place.row <= 4 and 2 <= place.column <= 4]
    match = next(each for place in middle for each in matches(puzzle, diagram, place))
    given = [literals[place][mark] for place, mark in match.given.items()]
    assert _assuming(model, given, Budget())[0] is not None
    for place, mark in match.found.items():
        assert _assuming(model, [*given, ~literals[place][mark]], Budget())[0] is None
