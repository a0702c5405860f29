"""What every genre does. A new genre is held to this by its line in the list."""

import json
import random
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from random_puzzles import DECLARED, beyond_simple, made, mutated, small_side, turned

import betsukai
from betsukai.checker.cpsat import Prover
from betsukai.checker.diagnosis.questions import _assuming
from betsukai.formats.answers.progress import after, read_progress, untouched
from betsukai.formats.writers.text import to_text
from betsukai.genres import GENRES, declared
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.runtime.budget import Budget

pytestmark = pytest.mark.kernels
each_genre = pytest.mark.parametrize("genre", GENRES)
each_declared = pytest.mark.parametrize("genre", DECLARED)
ROOT = Path(__file__).parents[2]


def is_true(puzzle, fix, solution):
    return (
        puzzle.answer.marks_in(solution)[puzzle.answer.index[fix.place]] == fix.mark
    ) == fix.holds


@each_genre
def test_a_set_has_three_levels_or_more_of_puzzles_that_cp_sat_finds_unique(genre):
    (info,) = (info for info in betsukai.list_genres() if info.genre == genre)
    usual = betsukai.generate(genre, number=3, seed=1, proof="fastest")[:]
    assert tuple(record.grade.difficulty for record in usual) == info.levels[:3]
    assert len(info.levels) >= 3
    for record in usual + made(genre):
        again = betsukai.check(record.puzzle)
        assert (again.verdict, again.solution, again.grade) == (
            "unique",
            record.solution,
            record.grade,
        )


@each_genre
def test_turns_and_mirror_images_share_an_id_and_a_grade(genre):
    assert len({record.puzzle.id for record in made(genre)}) == len(made(genre))
    for record in made(genre)[:4]:
        images = turned(record.puzzle)
        assert len(set(images)) > 1
        graded = {(p.id, (grade := betsukai.grade(p)), grade.techniques) for p in images}
        assert graded == {(record.puzzle.id, record.grade, record.techniques)}


@pytest.mark.parametrize("genre", [genre for genre in DECLARED if genre != "variant"])
def test_an_id_is_of_the_least_text_among_all_turns(genre):
    for puzzle in (record.puzzle for record in made(genre)):
        for each in (puzzle, puzzle.with_only(())):
            texts = (repr([*each._turned(turn).values()]) for turn in each.turns)
            assert GridPuzzle._canonical_text(each) == min(texts)


@each_genre
def test_a_set_is_stored_resumed_and_checked(genre, tmp_path):
    options = {"size": small_side(genre), "seed": 1, "proof": "fastest", "out": tmp_path}
    betsukai.generate(genre, number=1, **options)
    stored = betsukai.generate(genre, number=3, **options)
    assert list(stored) == [replace(record, steps=None) for record in made(genre)[:3]]
    assert betsukai.check_set(tmp_path) == betsukai.SetReport(3, ())
    records = tmp_path / "puzzles.jsonl"
    records.write_text(records.read_text().replace('"easy"', '"hard"', 1))
    (fault,) = betsukai.check_set(tmp_path, proof="fastest").faults
    assert "the record's difficulty is 'hard'" in fault


@each_genre
def test_steps_are_true_and_finish_the_puzzle(genre):
    for record in made(genre):
        puzzle, steps = record.puzzle, record.steps
        assert all(is_true(puzzle, fix, record.solution) for step in steps for fix in step.fixes)
        assert "?" not in "".join(after(puzzle, untouched(puzzle), steps))
        rules = {step.rule for step in steps}
        assert rules.isdisjoint(beyond_simple(genre)) == (record.grade.logic == "simple")
        assert beyond_simple(genre).isdisjoint(record.techniques) == (
            record.grade.logic == "simple"
        )
        assert not any(
            re.search("[{}]| ,|  ", s.text) for step in steps for s in (step, *step.chain)
        )


@each_declared
def test_each_step_follows_from_what_it_rests_on_and_what_was_said(genre):
    """CP-SAT gets only the clues that a step names, and what has been said of its places."""

    def check(step, gone):
        places = {*step.rests_on, *(fix.place for fix in step.fixes)} & literals.keys()
        known = [~literals[place][mark] for place, mark in gone if place in places]
        known += [guard for clue, guard in model.guards.items() if clue in step.rests_on]
        for place, mark, holds in step.fixes or [(None, "", False)]:
            denial = [~literals[place][mark] if holds else literals[place][mark]] if place else []
            assert _assuming(model, known + denial, Budget())[0] is None, step

    def told(fixes):
        return {(p, m) for p, mark, holds in fixes for m in puzzle.marks if (m == mark) != holds}

    checked = 0
    for record in made(genre)[:4]:
        puzzle, gone = record.puzzle, set()
        model = Prover(puzzle, Budget(), is_guarded=True).model
        pairs = zip(puzzle.answer.places, model.choices, strict=True)
        literals = {place: dict(zip(puzzle.marks, each, strict=True)) for place, each in pairs}
        for number, step in enumerate(record.steps):
            supposed = gone | told([step.assumption] if step.assumption else [])
            for link in step.chain:
                if not link.text.startswith("But"):
                    check(link, supposed)
                supposed |= told(link.fixes)
            if not step.chain and (number % 3 == 0 or step.links):
                check(step, gone)
            gone |= told(step.fixes)
            checked += 1
    assert checked > 30


@each_declared
def test_no_technique_contradicts_a_solution_of_an_altered_puzzle(genre):
    rng, verdicts = random.Random(genre), Counter()
    originals = [record.puzzle for record in made(genre)]
    while verdicts.total() < 15 or verdicts["multiple"] < 3:
        puzzle = mutated(rng.choice(originals), rng, originals)
        solutions = betsukai.solve(puzzle, limit=6)
        verdict = betsukai.check(puzzle, proof="fastest", grade=False).verdict
        assert verdict == ("none", "unique", "multiple")[min(len(solutions), 2)], puzzle
        verdicts[verdict] += 1
        deduced = puzzle.answer.marks_in(betsukai.deduce(puzzle, solver="probing").progress)
        for solution in solutions:
            pairs = zip(deduced, puzzle.answer.marks_in(solution), strict=True)
            assert all(mark in ("?", true) for mark, true in pairs), puzzle


@each_genre
def test_hints_lead_to_the_solution_through_our_own_drawings(genre):
    record = made(genre)[1]
    puzzle, progress = record.puzzle, untouched(record.puzzle)
    for _ in range(6):
        steps = betsukai.hint(puzzle, progress).steps
        assert all(is_true(puzzle, fix, record.solution) for step in steps for fix in step.fixes)
        before, progress = progress, after(puzzle, progress, steps)
        assert progress != before
    if genre in DECLARED:
        for plain in (False, True):
            assert read_progress(puzzle, betsukai.draw(puzzle, progress, plain=plain)) == progress
    assert betsukai.hint(puzzle, after(puzzle, progress, record.steps)).steps == ()


@each_declared
def test_a_repair_is_proved_or_is_said_to_be_impossible(genre):
    rng, repaired = random.Random(2), 0
    original = made(genre)[0].puzzle
    while repaired < 2:
        puzzle = mutated(original, rng)
        if betsukai.check(puzzle, proof="fastest", grade=False).verdict == "unique":
            continue
        repaired += 1
        if declared(genre).repair is None:
            with pytest.raises(betsukai.ShortfallError, match="no clue to add, change or drop"):
                betsukai.repair(puzzle)
            continue
        try:
            repair = betsukai.repair(puzzle, time_limit=None)
        except betsukai.ShortfallError:  # as when a Heyawake's rooms are too large to say enough
            full = [puzzle.with_tokens(puzzle.spots_for(s)) for s in betsukai.solve(puzzle)]
            assert {betsukai.count_solutions(each, limit=2) for each in full} == {2}
            continue
        assert betsukai.count_solutions(repair.puzzle, solver="cp-sat", limit=2) == 1
        after = {spot.place: spot.token for spot in repair.puzzle.spots()}  # a cage may be gone
        changed = [spot for spot in puzzle.spots() if after.get(spot.place) != spot.token]
        assert len(changed) == len(repair.changes) > 0


@each_genre
def test_typed_text_is_read_as_people_save_it(genre):
    first, second = (record.puzzle for record in made(genre)[:2])
    text = to_text(first)
    for saved in (
        text.replace("\n", "\r\n"),
        f"\ufeff// mine\n{text}\n\n",
        text.replace("\n", " \n"),
    ):
        assert betsukai.parse(saved) == [first]
    sudoku = "genre: sudoku\n12.4\n..1.\n2...\n.3..\n"
    puzzles = betsukai.parse(f"{text}\n{sudoku}\n{to_text(second)}")
    assert [puzzles[0], puzzles[1].genre, puzzles[2]] == [first, "sudoku", second]
    assert betsukai.new_puzzle(genre, **json.loads(json.dumps(first.fields()))) == first


@each_declared
def test_without_its_name_a_puzzle_is_never_guessed(genre):
    body = "\n".join(made(genre)[0].puzzle.typed())
    assert betsukai.parse(f"{declared(genre).name} 12\n{body}") == [made(genre)[0].puzzle]
    if made(genre)[0].puzzle.field_kinds:
        with pytest.raises(betsukai.InputError):
            betsukai.parse(body)
    with suppress(betsukai.InputError):  # a bare grid of numbers may be a Slitherlink or a Sudoku
        assert betsukai.parse(body)[0].genre not in DECLARED


@each_genre
def test_the_worked_example_is_true(genre):
    puzzle, stages = declared(genre).example
    [solution] = betsukai.solve(puzzle, limit=None)
    assert stages[-1].marks == solution
    for marks, _ in stages:
        pairs = zip(*map(puzzle.answer.marks_in, (marks, solution)), strict=True)
        assert all(mark in ("?", true) for mark, true in pairs)


@each_genre
@pytest.mark.parametrize("format", ["pdf", "svg", "png"])
def test_it_is_drawn(genre, format, tmp_path):
    paths = betsukai.export(made(genre)[:2], format=format, out=f"{tmp_path}/")
    assert len({path.read_bytes() for path in paths}) == (1 if format == "pdf" else 4)


@each_declared
def test_it_is_four_modules_and_a_line(genre):
    name = genre.replace("-", "_")
    own = [
        ROOT / layer / name
        for layer in ("betsukai/genres", "solvers/genres", "checker/models", "generator/genres")
    ]
    sources = (
        p
        for top in ("betsukai", "checker", "generator", "solvers")
        for p in (ROOT / top).rglob("*.py")
    )
    importing = {p for p in sources if re.search(rf"genres\.{name}[\w.]* import", p.read_text())}
    assert all(path.with_suffix(".py").is_file() or path.is_dir() for path in own)
    assert {path.parent.name for path in importing} <= {"genres", "models", name}


@pytest.mark.parametrize("genre", [genre for genre in DECLARED if genre != "variant"])
@pytest.mark.parametrize(("proof", "every"), [("fastest", 7), ("cp-sat", 11)])
def test_real_puzzles(corpus, genre, proof, every):
    for line in (corpus / "genres" / f"{genre}.jsonl").read_text().splitlines()[::every]:
        if len(json.loads(line)["clues"]) > 14:  # benchmarks/genres.py checks them all
            continue
        record, expected = (
            betsukai.check(*betsukai.parse(line), proof=proof, grade=False),
            json.loads(line)["expected"],
        )
        assert (record.verdict, list(record.solution)) == (
            expected["verdict"],
            expected["solution"],
        )
