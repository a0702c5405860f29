"""The cover, judged on the PDF and on its pixels."""

import re
import subprocess
from io import BytesIO
from itertools import combinations, product

import pytest
from export_samples import example, many, program, texts_of
from PIL import Image, ImageChops
from pypdf import PdfReader
from random_puzzles import PALETTE

import betsukai
from betsukai.genres import GENRES, declared
from betsukai.printing.book import cover_art, pdf
from betsukai.printing.book.book import book_in_chapters
from betsukai.printing.book.cover import Cover, Jacket
from betsukai.printing.book.cover_colours import CREAM, SCHEMES, scheme_of
from betsukai.printing.book.cover_fronts import LAYOUTS
from betsukai.rendering.design import PAGES, Design, Edition
from betsukai.words.wording import Chapter

DPI = 100


def cover(pages=100, records=None, jacket=None, edition=None, **design):
    design = Design(**{"title": "Ägyptian Jigs", "author": "Ann Quy", "page": "6x9"} | design)
    return Cover(jacket or Jacket(), design, edition or Edition()).pdf(records or many(6), pages)


def pixels(data):
    command = [program("pdftoppm"), "-r", str(DPI), "-"]
    return Image.open(BytesIO(subprocess.run(command, input=data, capture_output=True).stdout))


def type_of(monkeypatch, **options):
    """An image that is black but for where the cover has type."""
    whole = pixels(cover(**options))
    with monkeypatch.context() as patched:
        patched.setattr(pdf, "_write", lambda *_: None)
        return ImageChops.difference(whole, pixels(cover(**options)))


def box_in(image, left, top, right, bottom):
    return image.crop([round(side * DPI) for side in (left, top, right, bottom)]).getbbox()


@pytest.mark.parametrize(
    ("page", "paper", "pages", "size"),
    [
        ("6x9", "white", 200, (12.7004, 9.25)),
        ("5.5x8.5", "cream", 200, (11.75, 8.75)),
        ("8.5x11", "premium-colour", 99, (17.4847, 11.25)),
    ],
)
def test_the_sheet_is_two_panels_a_spine_and_bleed(page, paper, pages, size):
    [sheet] = PdfReader(BytesIO(cover(pages, page=page, edition=Edition(paper=paper)))).pages
    assert [side / 72 for side in sheet.mediabox[2:]] == pytest.approx(size, abs=1e-4)
    for font in sheet["/Resources"]["/Font"].values():
        assert "/FontFile2" in font.get_object()["/FontDescriptor"]


@pytest.mark.parametrize(
    ("page", "pages", "is_long"),
    [("5x8", 78, True), ("5x8", 112, False), ("6x9", 110, True), ("8.25x11", 500, False)],
)
@pytest.mark.parametrize(
    "layout", [pytest.param(name, marks=[pytest.mark.slow] * (name != "cards")) for name in LAYOUTS]
)
def test_type_keeps_from_the_trim_the_folds_and_the_barcode(
    monkeypatch, layout, page, pages, is_long
):
    options = {"page": page, "pages": pages, "records": [*map(example, GENRES)]}
    options |= {"jacket": Jacket(layout=layout), "edition": Edition(series="Jigs", volume=128)}
    if is_long:
        options |= {"title": "Wide words " * 18, "author": "W" * 200}
        options["edition"] = Edition(subtitle="More words " * 18, publisher="A press " * 25)
        options["jacket"] = Jacket(blurb="So many words. " * 45, layout=layout)
    image, spine = type_of(monkeypatch, **options), pages * 0.002252
    width, height = (side / 72 for side in PAGES[page])
    fold, front, foot = 0.125 + width, 0.125 + width + spine, 0.125 + height
    assert not box_in(image, fold - 2.25, foot - 1.45, fold, foot)
    allowed = [(0.375, fold - 0.25), (front + 0.25, front + width - 0.25)]
    allowed += [(fold + 0.0625, front - 0.0625)] * (pages >= 80)
    for left, right in allowed:
        assert box_in(image, left, 0.375, right, foot - 0.25)
        box = left * DPI, 0.375 * DPI, right * DPI + 1, (foot - 0.25) * DPI
        image.paste(0, [int(side) for side in box])
    assert not image.getbbox()


@pytest.mark.parametrize(
    ("paper", "pages", "said"),
    [
        ("cream", 78, []),
        ("cream", 80, ["SUDOKU"]),
        ("white", 84, []),
        ("white", 86, ["SUDOKU"]),
        ("white", 200, []),
    ],
)
def test_a_thin_spine_has_capitals_or_nothing(paper, pages, said):
    data = cover(pages, title="Sudoku", author="", edition=Edition(paper=paper))
    assert re.findall("SUDOKU", *texts_of(PdfReader(BytesIO(data)))) == said


@pytest.mark.parametrize(
    "scheme", [*SCHEMES, "#ff8800", "#777", "white", "black", "#0f0", "#00f", "pink", "#e0457b"]
)
def test_a_schemes_text_stands_out(scheme):
    def brightness(colour):
        red, green, blue = ((part / 255) ** 2.2 for part in bytes.fromhex(colour[1:]))
        return 0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue

    ground, text, accent, on_accent, pen = map(brightness, scheme_of(scheme))
    assert brightness(CREAM) / brightness(scheme_of(scheme).deep) > 4.4
    for pair in ((ground, text), (ground, accent), (accent, on_accent), (pen, 1.05)):
        assert max(pair) / min(pair) > 3.5


@pytest.mark.parametrize("genre", [*GENRES, "colour"])
def test_a_cover_shows_a_puzzle_being_solved(genre):
    record, scheme = example(genre), SCHEMES["navy"]
    ink = PALETTE["r"] if genre == "colour" else scheme.pen
    [sheet] = PdfReader(BytesIO(cover(records=[record]))).pages
    fills = [
        tuple(parts) for parts, name in sheet.get_contents().operations if name in (b"rg", b"RG")
    ]
    assert pytest.approx([part / 255 for part in bytes.fromhex(ink[1:])], abs=0.001) in fills
    assert declared(record.puzzle.genre).name in sheet.extract_text()


def test_any_colour_is_the_ground_and_the_layouts_differ():
    images = [pixels(cover(jacket=Jacket("#ff8800", layout=name))) for name in LAYOUTS]
    assert {image.getpixel((3, 3)) for image in images} == {(255, 136, 0)}
    fronts = [image.crop((650, 0, *image.size)).convert("L") for image in images]
    for one, other in combinations(fronts, 2):
        alike = sum(ImageChops.difference(one, other).histogram()[:20])
        assert alike < 0.7 * one.width * one.height
    for wrong in ("#ff88", "#ff880080", "navvy", "rgb(300, 0, 0)"):
        with pytest.raises(betsukai.InputError, match="or a colour such as #ff8800"):
            scheme_of(wrong)


def test_the_front_shows_the_range_and_no_card_covers_another():
    squares = ["sudoku", "killer", "jigsaw", "diagonal", "calcudoku", "futoshiki"]
    records = [*map(example, [*squares, "masyu", "nonogram", "hashi", "akari", "star-battle"])]
    shown = cover_art.samples(records, 6)
    assert len({str(declared(record.puzzle.genre).look.board) for record in shown}) == 6
    for layout, genres in product(LAYOUTS, (1, 2, 4, 11)):
        made = Cover(Jacket(layout=layout), Design("Title", page="6x9"), Edition())
        front = made.layout(
            made.wrap, made.scheme, made.typeface, made._words(records), records, genres
        )
        cards = [card for card in front.puzzles() if card.shapes[1:]]
        assert len(cards) == front.count >= min(genres, 5)
        sides = [card.zoom * 2 * -card.shapes[-1].x / 0.89 for card in cards]
        for (one, side), (other, its) in combinations(zip(cards, sides, strict=True), 2):
            assert max(abs(one.x - other.x), abs(one.y - other.y)) >= (side + its) / 2


def test_the_back_says_nothing_twice():
    claim = "Every puzzle has exactly one solution"
    for blurb in ("", f"Six for the road. {claim}."):
        [text] = texts_of(PdfReader(BytesIO(cover(jacket=Jacket(blurb=blurb)))))
        assert text.count(claim) == 1


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_volumes_have_their_number_on_the_front_and_level_on_the_spine(layout):
    heights = set()
    for volume, pages in ((77, 200), (88, 420)):
        edition, found = Edition(series="Rainy Days", volume=volume), []
        [sheet] = PdfReader(BytesIO(cover(pages, None, Jacket(layout=layout), edition))).pages
        sheet.extract_text(visitor_text=lambda *seen, found=found: found.append(seen))
        spine, front = [seen for seen in found if seen[0].strip() == str(volume)]
        assert spine[1][4] == pytest.approx(float(sheet.mediabox.width) / 2, abs=0.01)
        assert front[4] > 40  # its size
        heights.add(round(spine[1][5], 2))
        assert f"Rainy Days · Volume {volume}" in sheet.extract_text()
    assert len(heights) == 1


def test_an_authors_image_bleeds_off_the_front(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(
        "logging.Logger.callHandlers", lambda _, record: caplog.handler.emit(record)
    )
    Image.new("RGB", (900, 900), "#00ff00").save(path := tmp_path / "art.png")
    image = pixels(cover(24, jacket=Jacket(image=path, text=False)))
    assert "97 dots to an inch" in caplog.text
    assert "1838x2775 pixels" in caplog.text
    front = image.crop((620, 0, image.width - 1, image.height))
    assert (front.getextrema()[0][1], front.getextrema()[1][0]) == pytest.approx((0, 255), abs=3)
    assert image.getpixel((610, 5))[1] < 100


@pytest.mark.parametrize(
    ("page", "paper", "limit"),
    [
        ("8.5x11", "cream", 550),
        ("A4", "cream", 730),
        ("A4", "premium-colour", 590),
        ("5x8", "cream", 776),
    ],
)
def test_the_most_pages_depend_on_the_paper(page, paper, limit):
    design = Design(page=page, kdp=True, per_page=1)
    with pytest.raises(betsukai.InputError, match=f"past KDP's limit of {limit} "):
        book_in_chapters([Chapter("All", many(limit))], design, Edition(paper=paper))
