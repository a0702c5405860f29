"""The book, judged on the PDF itself."""

import re
import subprocess
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
from export_samples import (
    AMBIGUOUS,
    CREDITS,
    HOSTILE,
    assorted,
    credited,
    example,
    graded,
    many,
    program,
    texts_of,
    type_in,
)
from PIL import Image, ImageOps
from pypdf import PdfReader

import betsukai
from betsukai.genres import GENRES, declared
from betsukai.model.grades import DIFFICULTIES
from betsukai.printing.book import layout
from betsukai.printing.book.scale import LARGE, ORDINARY
from betsukai.rendering.design import PAGES

JAPANESE_FONT = Path("/usr/share/fonts/opentype/ipaexfont-gothic/ipaexg.ttf")


@pytest.fixture
def book(tmp_path):
    def made(records, **options):
        [path] = betsukai.export(records, format="pdf", out=tmp_path / "book.pdf", **options)
        return PdfReader(path)

    return made


def margins_of(folder, first, last):
    """The clear inches inside, outside, above and below, on each page as it is printed."""
    command = [program("pdftoppm"), "-gray", "-r", "48", "-f", str(first), "-l", str(last)]
    subprocess.run([*command, "book.pdf", "page"], cwd=folder, check=True)
    for number, path in enumerate(sorted(folder.glob("page-*")), first):
        with Image.open(path) as page:
            left, top, right, bottom = ImageOps.invert(page).getbbox()
            sides = (left, page.width - right)[:: 1 if number % 2 else -1]
            yield [pixels / 48 for pixels in (*sides, top, page.height - bottom)]


@pytest.mark.parametrize("page", ["5x8", "A5", "8.5x11"])
def test_kdp_rules_hold(book, page, tmp_path):
    small = [record for record in assorted() if max(record.puzzle.width, record.puzzle.height) < 17]
    titled = replace(example("colour"), puzzle=credited(example("colour").puzzle, **CREDITS))
    records = [*many(6, DIFFICULTIES), titled, *small[:8]]
    pdf = book(records, kdp=True, page=page, title="Wide words " * 18, author="W" * 200)
    assert len(pdf.pages) >= 24
    assert len(pdf.pages) % 2 == 0
    assert not pdf.metadata
    assert not {"/Outlines", "/Metadata", "/AcroForm"} & set(pdf.root_object)
    sizes, weights = set(), set()
    for sheet in pdf.pages:
        assert "/Annots" not in sheet
        assert list(sheet.mediabox) == pytest.approx([0, 0, *PAGES[page]])
        for font in sheet["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]
        content = sheet.get_contents().get_data()
        assert set(re.findall(rb"(\S+ \S+ \S+ \S+) \S+ \S+ (?:cm|Tm)\b", content)) == {b"1 0 0 1"}
        sizes |= set(map(float, re.findall(rb"([\d.]+) Tf\b", content)))
        weights |= set(map(float, re.findall(rb"([\d.]+) w\b", content)))
    assert min(sizes) >= 7
    assert min(weights) >= 0.75
    for inside, *others in margins_of(tmp_path, 1, len(pdf.pages)):
        assert inside >= 0.375
        assert min(others) >= 0.25


@pytest.mark.parametrize(("count", "gutter"), [(150, 0.5), (300, 0.625), (490, 0.75), (690, 0.875)])
def test_a_thicker_book_has_a_wider_gutter(book, count, gutter, tmp_path):
    book([graded(betsukai.Slitherlink(["4"]), "#")] * count, kdp=True, page="A5", per_page=1)
    for inside, outside, *_ in margins_of(tmp_path, 7, 8):
        assert inside >= gutter
        assert outside < inside


@pytest.mark.parametrize(
    ("page", "limit"), [(None, 590), ("Letter", 590), ("A4", 780), ("6x9", 828)]
)
def test_kdp_has_a_last_page(book, page, limit):
    with pytest.raises(betsukai.InputError, match=f"past KDP's limit of {limit} "):
        book(many(limit + 1), kdp=True, page=page, per_page=1)


def test_every_reference_is_to_the_right_page(book):
    pdf = book(many(45, DIFFICULTIES), page="A5", per_page=2, title="Ramp", author="Ann")
    texts = dict(enumerate(texts_of(pdf), 1))
    assert (pdf.metadata.title, pdf.metadata.author) == ("Ramp", "Ann")
    assert texts[1].startswith("Ramp 45 puzzles, from easy to extreme Ann")
    listed = re.findall(r"([A-Z][a-z]+) (\d+)(?![\d–])", texts[3])
    listed += re.findall(r"([A-Z][a-z]+) (\d+)(?![\d–])", texts[4])
    parts = [(name, int(page)) for name, page in listed if texts[int(page)].startswith(name)]
    assert parts == [(m.title, pdf.get_destination_page_number(m) + 1) for m in pdf.outline[1:]]
    assert len(parts) == 9
    genres = [(name, int(page)) for name, page in listed if (name, int(page)) not in parts]
    assert len(genres) == 15  # so that each level's Sudokus can be found
    for name, page in genres:
        assert re.search(rf"\d {name} ", texts[page])
        assert not re.search(rf"\d {name} ", texts[page - 1])
    homes = {
        n: page
        for page in texts
        if "on page" in texts[page]
        for n in re.findall(r"(\d+) (?:Slitherlink|Nonogram|Sudoku) ", texts[page])
    }
    answers = {
        n: (page, int(home))
        for page in texts
        for n, home in re.findall(r"(\d+) page (\d+)", texts[page])
    }
    assert list(homes) == list(answers) == [str(n) for n in range(1, 46)]
    for number, (page, home) in answers.items():
        assert home == homes[number]
        assert str(page) in re.search(r"Answers? on pages? (\S+)", texts[home])[1].split("–")


def test_a_title_is_only_with_its_answer_and_a_credit_is_given_once(book):
    house = example("nonogram")
    named = replace(house, puzzle=credited(house.puzzle, **CREDITS | {"title": "House"}))
    texts = texts_of(book([named, named, house, named], title=HOSTILE))
    assert texts[0].startswith(HOSTILE)
    assert [text.split()[0] for text in texts if "House" in text] == ["Answers"]
    assert "".join(texts).count(CREDITS["licence"]) == 1
    assert f"{CREDITS['author']} · {CREDITS['licence']} Puzzles 1–2, 4" in texts[-1]


def test_uniqueness_is_claimed_only_where_it_holds(book):
    assert "exactly one solution" in texts_of(book(many(1)))[1]
    texts = texts_of(book(AMBIGUOUS["sudoku"], keep_non_unique=True, proof="fastest"))
    assert "exactly one solution" not in texts[1]
    assert "Several solutions" in texts[4]


def test_a_japanese_title_needs_a_japanese_font(book):
    record = replace(example("nonogram"), puzzle=credited(example("nonogram").puzzle, title="家"))
    with pytest.raises(betsukai.InputError, match=r"the title '家' of a puzzle has .* --font"):
        book(record)
    if not JAPANESE_FONT.is_file():
        pytest.skip("IPAex Gothic is not installed; .ci/clients installs it")
    texts = texts_of(book(record, title="別解のない本", font=JAPANESE_FONT))
    assert texts[0].startswith("別解のない本")
    assert "家" in texts[-1]


def test_a_puzzle_too_large_to_read_is_reported(book, caplog, monkeypatch):
    monkeypatch.setattr(
        "logging.Logger.callHandlers", lambda _, record: caplog.handler.emit(record)
    )
    large = graded(betsukai.Nonogram.from_picture(["#" * 45]), ["#" * 45])
    book(large, page="A4")
    assert not caplog.messages
    book(large, page="A5")
    assert caplog.messages[0].startswith("warning: puzzle 1 (45x1) is too large to be legible")
    with pytest.raises(betsukai.InputError, match="for --kdp, puzzle 1"):
        book(large, page="A5", kdp=True)


def test_small_clues_need_large_cells(book):
    kakuro = [example("kakuro")] * 24
    assert min(size for size, _, _ in type_in(book(kakuro, page="5x8", kdp=True))) >= 7
    with pytest.raises(betsukai.InputError, match="clues under 7 pt"):
        book(kakuro, page="5x8", kdp=True, per_page=24)


@pytest.mark.parametrize("page", ["5.5x8.5", "8.5x11"])
def test_large_print_is_large_and_black_in_every_genre(book, page, tmp_path):
    genres = [g for g in GENRES if (g, page) != ("samurai", "5.5x8.5")]  # which is refused
    pdf = book([*map(example, genres)], page=page, large_print=True, kdp=True, language="de")
    set_in = type_in(pdf)
    assert min(size for size, _, _ in set_in) >= 16
    assert {text for _, grey, text in set_in if grey} <= set("012345")  # in white, on a black cell
    assert {grey for _, grey, _ in set_in} <= {0, 1}
    assert all("Schritt 1" in text for text in texts_of(pdf) if "Ein Beispiel" in text)
    for inside, *others in margins_of(tmp_path, 1, len(pdf.pages)):
        assert inside >= 0.375
        assert min(others) >= 0.25


def test_large_print_fills_the_page_or_says_why_not(book):
    nine = next(r for r in assorted() if r.puzzle.genre == "sudoku" and r.puzzle.width == 9)
    [[spot]] = layout.puzzle_pages([nine], (523, 637), None, LARGE)
    assert spot.width > 515
    wide = graded(betsukai.Nonogram.from_picture(["#" * 30]), ["#" * 30])
    with pytest.raises(betsukai.InputError, match=r"for --large-print, puzzle 1 .* under 16 pt"):
        book(wide, large_print=True)


@pytest.mark.parametrize("scale", [ORDINARY, LARGE])
@pytest.mark.parametrize("count", [None, 1, 3, 6, 24])
@pytest.mark.parametrize("room", [(330, 440), (500, 670)])
def test_nothing_overlaps_or_leaves_the_page(room, count, scale):
    records = sorted(assorted(), key=lambda record: record.puzzle.genre)
    puzzles = layout.puzzle_pages(records, room, count, scale)
    answers = layout.answer_pages(records, room, scale)
    for pages in (puzzles, answers):
        assert [spot.record for page in pages for spot in page] == records
        for page in pages:
            boxes = [(s.x, s.y, s.x + s.width - 0.01, s.y + s.height - 0.01) for s in page]
            assert all(a > -0.01 < b and c <= room[0] and d <= room[1] for a, b, c, d in boxes)
            for one, other in combinations(boxes, 2):
                assert one[2] < other[0] or one[3] < other[1]
    assert max(map(len, puzzles)) == count or count is None
    for spot in (spot for page in puzzles if len(page) > 1 and count is None for spot in page):
        assert spot.cell >= declared(spot.record.puzzle.genre).look.roomy


def test_answers_shrink_a_little_to_take_another_row():
    records, counts = [example("hashi")] * 40, []
    [first, *_] = layout.answer_pages(records, (480, 2000))[0]
    three_rows = 3 * first.height + 2 * ORDINARY.answer_gap
    for share in (0.97, 0.85):
        page = layout.answer_pages(records, (480, share * three_rows))[0]
        counts.append(len({spot.y for spot in page}))
    assert counts == [3, 2]
