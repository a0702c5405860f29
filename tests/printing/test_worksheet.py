"""Worksheets, judged on the PDF."""

import re
from dataclasses import replace

import pytest
from export_samples import AMBIGUOUS, CREDITS, HOSTILE, credited, example, graded, texts_of, type_in
from pypdf import PdfReader

import betsukai
from betsukai.genres import GENRES, declared

SIX = ["123456", "456123", "231564", "564231", "312645", "645312"]


@pytest.fixture
def sheets(tmp_path):
    def made(records, **options):
        [path] = betsukai.export(records, format="worksheet", out=tmp_path / "w.pdf", **options)
        return PdfReader(path)

    return made


def six():
    return graded(betsukai.Sudoku(["." + row[1:] for row in SIX]), SIX)


def test_four_puzzles_of_any_genres_are_a_page_and_its_answers(sheets):
    genres = ["sudoku", "masyu", "nonogram", "star-battle"]
    first, answers = texts_of(sheets(map(example, genres), per_page=4, title=HOSTILE))
    assert first.startswith(f"{HOSTILE} Name Date")
    assert "Put each of the digits 1 to 4 once in every row, column and box." in first
    assert all(declared(genre).rules.sentence in first for genre in genres[1:])
    assert "Star Battle with 1 star" in first
    assert ("Answers" in answers, "Name" in answers, "Answers" in first) == (True, False, False)


def test_six_small_sudokus_need_no_option_to_share_a_page(sheets):
    first, _ = texts_of(sheets([six()] * 6))
    assert first.count("digits 1 to 6") == 1


def test_each_page_stands_alone_and_has_only_its_own_rules(sheets):
    texts = texts_of(sheets(map(example, GENRES), per_page=1, page="A5"))
    for genre, text in zip(GENRES, texts, strict=False):
        sentence = declared(genre).rules.sentence
        assert "Name Date" in text
        assert sentence.partition("{marks}")[2 * ("{marks}" in sentence)] in text
        assert (sentence.count(". "), text.count("Put ") <= 1) == (0, True)


def test_letters_and_pictures_take_the_place_of_a_sudokus_digits_only(sheets):
    def characters(pdf):
        return [re.sub("[^0-9A-F]", "", text.rpartition("box.")[2]) for text in texts_of(pdf)]

    letters = sheets(six(), symbols="letters")
    assert "each of the letters A to F once" in texts_of(letters)[0]
    assert characters(letters)[0] == "1" + "".join(row[1:] for row in SIX).translate(
        str.maketrans("123456", "ABCDEF")
    )
    assert characters(sheets(six(), symbols="pictures"))[0] == "1"
    mixed = texts_of(sheets([six(), example("killer")], symbols="pictures"))[0]
    assert ("each picture" in mixed, "digits 1 to 4" in mixed) == (True, True)
    with pytest.raises(betsukai.InputError, match="--symbols is for a Sudoku of up to 9x9"):
        sheets(example("killer"), symbols="letters")


def test_a_title_and_a_credit_go_with_the_answers(sheets):
    record = example("nonogram")
    record = replace(record, puzzle=credited(record.puzzle, **CREDITS | {"title": "House"}))
    first, answers = texts_of(sheets(record))
    assert ("House" in first, "House" in answers, CREDITS["licence"] in answers) == (
        False,
        True,
        True,
    )


def test_large_print_is_large_and_a_puzzle_that_is_not_unique_says_so(sheets):
    pdf = sheets([six(), AMBIGUOUS["sudoku"]], large_print=True, keep_non_unique=True)
    assert min(size for size, _, _ in type_in(pdf)) >= 16
    assert "Several solutions" in texts_of(pdf)[1]
    with pytest.raises(betsukai.InputError, match="leave no room for the puzzles"):
        sheets(map(example, GENRES), per_page=24, page="5x8")
