"""Each kind of rule: its deductions, its CP-SAT model and its plain statement agree."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from functools import cache

import pytest
from random_variants import variant_with

import betsukai
from betsukai.checker.cpsat import Prover
from betsukai.checker.diagnosis.candidates import solutions_with_every_candidate
from betsukai.checker.diagnosis.questions import _assuming
from betsukai.formats.writers.setters import setters_lack, to_f_puzzles, to_sudokupad
from betsukai.formats.writers.text import to_text
from betsukai.model.clues.variants.kinds import KINDS
from betsukai.runtime.budget import Budget
from betsukai.words.wording import heading_of, rules_for

pytestmark = pytest.mark.kernels
each_kind = pytest.mark.parametrize("kind", KINDS)


@cache
def sample(kind, count=12):
    """Half have another kind too. Each comes with its solutions, by brute force."""
    rng, found = random.Random(kind), []
    for number in range(count):
        others = [k for k in KINDS if {k, kind} != {"windoku", "entropic"}]
        puzzle = variant_with([kind, *rng.sample(others, number % 2)], rng)
        found.append((puzzle, set(betsukai.solve(puzzle, solver="brute-force", limit=None))))
    return found


def hold_to_brute_force(puzzle, solutions):
    for solver in ("search", "cp-sat") if len(solutions) < 8 else ["search"]:
        assert sorted(betsukai.solve(puzzle, solver=solver, limit=None)) == sorted(solutions), (
            puzzle
        )
    for proof in ("cp-sat", "fastest"):
        verdict = betsukai.check(puzzle, proof=proof).verdict
        assert verdict == ("none", "unique", "multiple")[min(len(solutions), 2)], puzzle


@each_kind
def test_the_three_statements_of_a_rule_agree(kind):
    assert any(solutions for _, solutions in sample(kind))
    for puzzle, solutions in sample(kind):
        hold_to_brute_force(puzzle, solutions)


@pytest.mark.slow
@each_kind
def test_they_agree_on_many_more(kind):
    for puzzle, solutions in sample(kind, 60)[12:]:
        hold_to_brute_force(puzzle, solutions)


@each_kind
def test_a_rule_rules_something_out(kind):
    def binds(puzzle, solutions):
        others = [rule for rule in puzzle.rules if rule.kind != kind]
        return betsukai.count_solutions(replace(puzzle, rules=others), limit=60) > len(solutions)

    assert any(binds(*each) for each in sample(kind))


@each_kind
def test_each_step_follows_from_the_rules_that_it_names(kind):
    for puzzle, solutions in sample(kind)[:6]:
        model, gone = Prover(puzzle, Budget(), is_guarded=True).model, set()
        pairs = zip(puzzle.answer.places, model.choices, strict=True)
        literals = {place: dict(zip(puzzle.marks, each, strict=True)) for place, each in pairs}
        for step in betsukai.explain(puzzle) if solutions else ():
            assert not re.search("[{}]| ,|  ", step.text), step.text
            places = {*step.rests_on, *(fix.place for fix in step.fixes)}
            known = [~literals[place][mark] for place, mark in gone if place in places]
            named = {
                *step.rests_on,
                *(unit.place for unit in puzzle.units),
            }  # which go without saying
            known += [guard for clue, guard in model.guards.items() if clue in named]
            for place, mark, holds in () if step.chain or step.rule == "search" else step.fixes:
                denial = ~literals[place][mark] if holds else literals[place][mark]
                assert _assuming(model, [*known, denial], Budget())[0] is None, (puzzle, step)
            gone |= {
                (p, m) for p, own, is_so in step.fixes for m in puzzle.marks if (m == own) != is_so
            }


@each_kind
def test_it_comes_back_from_a_record_from_text_and_from_links(kind):
    for puzzle, _ in sample(kind)[:6]:
        texts = [to_text(puzzle), json.dumps({"genre": "variant", **puzzle.fields()})]
        texts += (
            [] if setters_lack(puzzle) else [to_f_puzzles(puzzle, None), to_sudokupad(puzzle, None)]
        )
        for text in texts:
            assert betsukai.parse(text) == [puzzle.simplest()], text


@each_kind
def test_turns_keep_the_id_and_the_number_of_solutions(kind):
    for puzzle, solutions in sample(kind)[:4]:
        for turn in puzzle.turns:
            turned = puzzle.turned(turn)
            assert turned.id == puzzle.id
            assert all(turned.broken_rule(turn.lines(each)) is None for each in solutions)


@each_kind
def test_true_candidates_are_those_of_the_solutions(kind, monkeypatch):
    for number, (puzzle, solutions) in enumerate(sample(kind)[:4]):
        if number == 2:  # CP-SAT takes over
            monkeypatch.setattr("betsukai.checker.diagnosis.candidates._MOST_MISSES", -1)
        found = [*solutions_with_every_candidate(puzzle, Budget())]
        seen, true = (
            {*(c for s in each for c in enumerate("".join(s)))} for each in (found, solutions)
        )
        assert seen == true


def test_a_conflict_names_rules_that_cannot_hold_together():
    counts = Counter()
    for puzzle, solutions in (each for kind in KINDS for each in sample(kind)[:6]):
        if not solutions:
            found = betsukai.diagnose(puzzle)
            assert betsukai.count_solutions(puzzle.with_only(found.conflict), limit=1) == 0
            counts.update(place.kind.split()[0] for place in found.conflict)
    assert len(counts) > 8


def test_a_book_says_which_puzzles_have_a_rule_that_is_not_drawn():
    knight, thermo, whisper = (
        betsukai.parse("genre: variant\n" + "......\n" * 6 + f"rules:\n{rule}\n")[0]
        for rule in ("anti-knight", "thermo r1c1 r1c2", "whispers 4 r1c1 r1c2")
    )
    assert [*map(heading_of, (knight, thermo, whisper))] == [
        "Variant Sudoku 6×6, anti-knight",
        "Variant Sudoku 6×6",
        "Variant Sudoku 6×6, whispers of 4",
    ]
    rule = "Cells a knight's move apart differ."
    assert rule in rules_for([knight, knight])
    assert f"Only in a puzzle marked “anti-knight”: {rule}" in rules_for([knight, thermo])


def test_a_dot_needs_its_colour():
    with pytest.raises(betsukai.InputError, match=r"line 7: .* write white or black"):
        betsukai.parse("genre: variant\n" + "....\n" * 4 + "rules:\nkropki r1c1 r1c2\n")
