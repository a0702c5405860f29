"""What a book teaches: the real range of digits, its levels, tips, and tables of sums."""

import re

import pytest
from export_samples import example, many, texts_of, type_in
from pypdf import PdfReader

import betsukai
from betsukai.drawing.figure import INK, Dots
from betsukai.genres import GENRES
from betsukai.printing.book import book as interior
from betsukai.printing.book.captions import puzzle_at
from betsukai.printing.teaching.sums import ways_of
from betsukai.rendering.design import Design
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.explanation import Explainer
from betsukai.words.language import ENGLISH
from betsukai.words.wording import in_sections, rules_with_range


@pytest.fixture
def book(tmp_path):
    def printed(records, **options):
        [path] = betsukai.export(records, format="pdf", out=tmp_path / "book.pdf", **options)
        return PdfReader(path)

    return printed


def test_rules_give_the_real_range(book):
    assert "The digits run from 1 to 4." in texts_of(book(example("killer")))[3]
    blanks = [betsukai.Sudoku(["." * side] * side) for side in (6, 12)]
    assert rules_with_range(blanks, ENGLISH)[1] == (
        "The digits run from 1 to 6 in a 6×6 grid, from 1 to C in a 12×12 grid."
    )


@pytest.mark.parametrize(
    ("levels", "count"), [(["easy"], 1), (["easy", "hard"], 3), (["hard", "expert"], 4)]
)
def test_there_is_a_dot_for_each_level_however_narrow_the_puzzle(monkeypatch, levels, count):
    captions = []

    def watched(*given, **named):
        captions.append((drawn := puzzle_at(*given, **named)).shapes[0])
        return drawn

    monkeypatch.setattr(interior, "puzzle_at", watched)
    interior.book_of(many(24, levels), Design(page="5x8", per_page=24))
    dots = [s for each in captions for s in each.shapes if isinstance(s, Dots) and s.colour == INK]
    assert [len(each.centres) for each in dots] == [count] * 24


def test_the_sums_are_all_there():
    assert ways_of(3, 9)[8] == ["125", "134"]
    assert sum(len(ways) for n in range(2, 10) for ways in ways_of(n, 9).values()) == 2**9 - 10
    assert ways_of(2, 4) == {3: ["12"], 4: ["13"], 5: ["14", "23"], 6: ["24"], 7: ["34"]}


def test_only_sums_of_different_digits_get_a_table_and_it_has_the_books_digits(book):
    texts = texts_of(book(map(example, ["kakuro", "killer", "calcudoku"]), tips=True))
    kakuro, killer = (text for text in texts if text.startswith("Sums for"))
    assert "2 cells 3 12 4 13 5 14 23 6 15 24" in kakuro
    assert "2 cells 3 12 4 13 5 14 23 6 24 7 34" in killer


def tips_hold(pdf, records):
    """Each is a step of the puzzle that it names, which the solver really takes."""
    [text] = [text for text in texts_of(pdf) if text.startswith("Tips for")]
    *tips, _ = re.split(r"From puzzle (\d+)", text)
    assert len(tips) >= 2
    for tip, number in zip(tips[::2], tips[1::2], strict=True):
        record = records[int(number) - 1]
        steps = Explainer(record.puzzle, record.solution, Budget()).steps(
            is_unique=True, folds=False
        )
        said = "".join(tip.split()).lower()
        assert any("".join(f"{step.rule}{step.text}".split()).lower() in said for step in steps)
    assert min(size for size, _, _ in type_in(pdf)) >= 7
    assert not any(
        re.search(rb"\d (rg|RG)\b", page.get_contents().get_data()) for page in pdf.pages
    )


def test_tips_are_real_steps_in_greys(book):
    records = in_sections(betsukai.generate("sudoku", size=6, number=3, seed=1, proof="fastest"))
    tips_hold(book(records, tips=True, page="5x8", kdp=True), records)
    assert not any(text.startswith("Tips") for text in texts_of(book(records)))
    large = book(records, tips=True, large_print=True)
    assert min(size for size, _, _ in type_in(large)) >= 16


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_every_genre_has_tips(book, genre):
    options = {"number": 2, "seed": 1, "difficulty": "easy", "proof": "fastest"}
    records = in_sections(betsukai.generate(genre, **options))
    tips_hold(book(records, tips=True, page="6x9", kdp=True), records)
