"""Credit rises with what an answer has right, and nothing is earned without solving."""

import json
import pickle
import random
from dataclasses import asdict

import pytest
from random_puzzles import made

import betsukai
from betsukai.formats.answers.progress import untouched
from betsukai.genres import GENRES

each_genre = pytest.mark.parametrize("genre", GENRES)
SUDOKU = betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])


def credit(record, answer):
    return betsukai.verify(record.puzzle, answer, solution=record.solution).credit


def with_choices(puzzle, choices):
    return puzzle.answer.solution_of("".join(choices))


def givens_of(puzzle):
    count = puzzle.answer.choice_count
    return puzzle.given_marks if len(puzzle.given_marks) == count else "?" * count


@each_genre
def test_an_empty_copied_or_blanket_answer_earns_nothing(genre):
    for record in made(genre)[:3]:
        puzzle = record.puzzle
        answers = ["", "I give up.", puzzle.typed(), untouched(puzzle), betsukai.draw(puzzle)]
        for mark in puzzle.marks + ".?":
            answers.append(with_choices(puzzle, givens_of(puzzle).replace("?", mark)))
            answers.append(with_choices(puzzle, mark * puzzle.answer.choice_count))
        assert [credit(record, answer) for answer in answers] == [0] * len(answers)


@each_genre
def test_credit_rises_to_1_for_the_solution_alone_and_guessing_earns_next_to_nothing(genre):
    record, rng = max(made(genre), key=lambda r: len(r.puzzle.answer.places)), random.Random(1)
    puzzle, givens = record.puzzle, givens_of(record.puzzle)
    true = puzzle.answer.choices_in(record.solution)
    to_find = [at for at, mark in enumerate(true) if givens[at] == "?" and mark != "."]

    def without(count):
        left = to_find[len(to_find) - count :]
        return with_choices(puzzle, ("." if at in left else m for at, m in enumerate(true)))

    half, nearly, whole = (credit(record, without(n)) for n in (len(to_find) // 2, 1, 0))
    assert 0 < half < nearly < whole == 1
    assert betsukai.verify(puzzle, without(1)).credit == nearly
    guesses = [[rng.choice(puzzle.marks) if g == "?" else g for g in givens] for _ in range(30)]
    assert sum(credit(record, with_choices(puzzle, guess)) for guess in guesses) / 30 < 0.02


def test_a_changed_given_costs_though_all_else_is_right():
    assert 0 < betsukai.verify(SUDOKU, "2234\n3412\n2143\n4321").credit < 0.9


def test_a_drawn_loop_with_a_gap_earns_most():
    record = max(made("slitherlink"), key=lambda record: record.puzzle.width)
    marks = record.puzzle.answer.marks_in(record.solution).replace("#", ".", 1)
    drawn = betsukai.draw(record.puzzle, record.puzzle.answer.progress_of(marks), plain=True)
    assert "the line ends" in betsukai.verify(record.puzzle, drawn).broken_rule
    assert 0.85 < credit(record, drawn) < 1


def test_any_solution_earns_all_and_a_puzzle_with_none_gives_nothing():
    two = betsukai.Nonogram([[1], [1]], [[1], [1]])
    assert betsukai.verify(two, "#.\n.#", solution=[".#", "#."]).credit == 1
    assert betsukai.verify(betsukai.Nonogram([[2], []], [[2], []]), "##\n..").credit == 0
    with pytest.raises(betsukai.InputError, match="that is not a solution"):
        betsukai.verify(two, "#.\n.#", solution=["##", ".."])


def test_a_verification_is_still_its_two_fields_and_survives_a_worker(cli, tmp_path):
    result = betsukai.verify(SUDOKU, answer := "1234\n3412\n2143\n432.")
    fields = {"broken_rule": "row 4, column 4 is empty", "readable": True}
    assert asdict(result) == fields
    assert 0.5 < pickle.loads(pickle.dumps(result)).credit == result.credit < 1
    (tmp_path / "puzzle").write_text("\n".join(SUDOKU.clues))
    (tmp_path / "answer").write_text(answer)
    code, out, _ = cli("verify", "puzzle", "answer", "--json", "--genre", "sudoku")
    assert (code, json.loads(out)) == (1, {"correct": False, **fields, "credit": result.credit})
