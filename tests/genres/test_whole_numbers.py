"""Hidato and Fillomino, whose numbers outgrow one character and one slot."""

import json
import random
from itertools import islice

import pytest

import betsukai
from betsukai import Fillomino, Hidato
from betsukai.checker.cpsat import Prover
from betsukai.checker.diagnosis.questions import _assuming
from betsukai.formats.answers.progress import read_progress
from betsukai.formats.steps import step_fields, steps_from
from betsukai.model.grades import HARD
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.genre_solver import solver_of

pytestmark = pytest.mark.kernels
each_proof = pytest.mark.parametrize("proof", ["cp-sat", "fastest"])


def rows(*lines):
    return [line.split() for line in lines]


HOLED = Hidato(rows("1 . # 10", ". # . .", "4 . . ."))
RING = Hidato(rows("1 . 3 .", "12 # # .", ". # # .", ". . . 7"))


@each_proof
def test_an_area_with_no_given_may_be_of_any_size(proof):
    puzzle = Fillomino([["1", *"." * 39], [*"." * 40]])
    assert betsukai.check(puzzle, proof=proof, grade=False).verdict == "multiple"
    assert puzzle.broken_rule([" ".join(["1"] + ["79"] * 39), " ".join(["79"] * 40)]) is None


@pytest.mark.parametrize("solver", ["search", "cp-sat"])
def test_a_line_has_every_way_to_be_cut(solver):
    """These are Carlitz's compositions, in which neighbours differ."""
    assert betsukai.count_solutions(Fillomino([["."] * 10]), solver=solver) == 124


@each_proof
def test_a_number_past_the_first_slot(proof):
    record = betsukai.check(Fillomino([["35", *"." * 35]]), proof=proof)
    assert record.solution == (" ".join(["35"] * 35 + ["1"]),)
    assert record.verdict == "unique"


@each_proof
def test_a_chain_goes_round_holes(proof):
    record = betsukai.check(RING, proof=proof)
    assert record.verdict == "unique"
    assert record.solution == ("1 2 3 4", "12 # # 5", "11 # # 6", "10 9 8 7")
    assert betsukai.verify(RING, betsukai.draw(RING, record.solution))
    assert betsukai.explain(RING)[0].text.endswith("so it is 2.")
    assert {*betsukai.solve(HOLED, solver="search", limit=None)} == {
        *betsukai.solve(HOLED, solver="brute-force", limit=None)
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("hidato\n1 .\n. 1", "row 2, column 2: 1 is given twice, here and in row 1, column 1"),
        ("hidato\n1 #\n. 4", "row 2, column 2: 4 is more than this hidato's 3 cells"),
        ("fillomino\n. 5\n. .", "row 1, column 2: 5 is more than this fillomino's 4 cells"),
        ("hidato\n" + ". " * 26, "past the size limit for a hidato, 25x25"),
    ],
)
def test_a_malformed_puzzle_is_told_the_place(text, said):
    with pytest.raises(betsukai.InputError, match=said):
        betsukai.parse(f"genre: {text}\n")


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        ("1 2 3 4\n12 x x 5\n11 x x 6\n10 9 8 7", None),
        (".,2,.,4\n,,,5\n11,,,6\n10,9,8,7", None),
        ("1 2 3 4\n12 # # 5\n11 # # 6\n10 9 . 7", "row 4, column 3 is empty"),
        ("1 2 3 4\n12 # # 5\n11 # # 6\n10 9 # 7", "row 4, column 3 is no hole"),
        ("1 2 3 4\n13 # # 5\n11 # # 6\n10 9 8 7", "holds '13', which is not a number from 1 to 12"),
        ("1 2 3 4\n11 # # 5\n12 # # 6\n10 9 8 7", "row 2, column 1 holds 11, and must hold 12"),
        ("1 2 3 4\n12 # # 5\n11 # # 6\n11 9 8 7", "11 is in row 3, column 1 and in row 4"),
        ("1 2 3 4\n12 # # 5\n11 # # 6\n10 8 9 7", "the 7 in row 4, column 4 doesn't touch the 8"),
    ],
)
def test_an_answer_is_read_and_judged_in_whole_numbers(answer, rule):
    broken = betsukai.verify(RING, answer).broken_rule
    assert broken is None if rule is None else rule in broken


def test_a_hint_and_its_json_spell_numbers_out():
    progress = read_progress(RING, "1 2 3 4\n12 # # 5\n10 # # 6\n. . . 7")
    [step] = betsukai.hint(RING, progress).steps
    assert step.text == "r3c1 is not 10: take that back."
    fields = json.loads(json.dumps(step_fields(step)))
    assert (fields["fixes"][0]["is_not"], step.fixes[0].written) == ("10", "10")
    assert steps_from([fields]) == (step,)
    move = betsukai.Game(RING).play("r3c1 is 11")
    assert (move.text, move.right, move.deducible) == ("r3c1 is 11", True, True)


def test_other_programs_fillominoes():
    [puzzle] = betsukai.parse("https://puzz.link/p?fillomino/4/4/-10.t")
    assert puzzle.clued() == {(0, 0): "16"}
    assert betsukai.parse("3x1:300", genre="fillomino") == [Fillomino([[*"3.."]])]
    for variant in ("fillomino/t/2/2/j", "fillomino/2/2/jg0"):
        with pytest.raises(betsukai.InputError, match=r"variant|walls"):
            betsukai.parse(f"https://puzz.link/p?{variant}")


def loosened(genre, side):
    """Hard puzzles without a few givens, each with the solution that it had."""
    rng = random.Random(genre)
    options = {"size": side, "difficulty": "hard", "seed": 1, "proof": "fastest"}
    for record in betsukai.generate(genre, number=6, **options):
        clues = [*record.puzzle.clue_names()]
        for dropped in (1, 2, 4):
            yield record.puzzle.with_only(rng.sample(clues, len(clues) - dropped)), record.solution


@pytest.mark.parametrize("genre", ["hidato", "fillomino"])
def test_cp_sat_finds_no_solution_with_a_number_that_the_hard_tiers_rule_out(genre):
    for puzzle, _ in islice(loosened(genre, 6), 9):
        (solve := Solve(puzzle, Budget())).deduce(HARD)
        window = solver_of(genre).narrator(puzzle, solve.board).window
        model, gone = Prover(puzzle, Budget()).model, []
        for slot, choice in zip(window.slots, model.choices, strict=True):
            gone += [choice[bit] for bit in range(len(choice)) if ~window.options(slot) >> bit & 1]
        model.any_of(*gone)
        assert _assuming(model, [], Budget())[0] is None, puzzle


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["hidato", "fillomino"])
def test_every_step_follows_from_its_grounds_with_every_technique(genre):
    used = set()
    usual = betsukai.generate(genre, difficulty="easy", number=4, seed=1, proof="fastest")
    for puzzle, _ in [*loosened(genre, 6), *((record.puzzle, None) for record in usual)]:
        model, gone = Prover(puzzle, Budget(), is_guarded=True).model, set()
        pairs = zip(puzzle.answer.places, model.choices, strict=True)
        literals = {place: dict(zip(puzzle.marks, each, strict=True)) for place, each in pairs}
        for step in betsukai.explain(puzzle):
            if step.chain:
                break
            places = {*step.rests_on, *(fix.place for fix in step.fixes)}
            known = [~literals[place][mark] for place, mark in gone if place in places]
            known += [guard for clue, guard in model.guards.items() if clue in step.rests_on]
            (is_denied,) = model.new_literals(1)
            model.any_of(~is_denied, *[literals[p][m] ^ -holds for p, m, holds in step.fixes])
            assert _assuming(model, [*known, is_denied], Budget())[0] is None, step
            gone |= {
                (p, m) for p, mark, on in step.fixes for m in puzzle.marks if (m == mark) != on
            }
            used.add(step.rule)
    assert used >= solver_of(genre).scoring.tiers.keys()
