"""Figures, judged on the PDF, the SVG and their pixels."""

import random
import re
import subprocess
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from export_samples import HOSTILE, credited, example, graded, program, texts_of
from PIL import Image, ImageChops, ImageFilter, ImageOps
from pypdf import PdfReader
from random_puzzles import full_grid

import betsukai
from betsukai.genres import GENRES

MM = 72 / 25.4


def ink_of(path, dpi=144):
    command = [program("pdftoppm"), "-gray", "-r", str(dpi), path]
    return ImageOps.invert(Image.open(BytesIO(subprocess.check_output(command))))


@pytest.fixture(scope="module")
def figures(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    return betsukai.export(map(example, GENRES), format="figure", width="60mm", out=folder)


def test_each_pdf_has_the_width_its_fonts_black_ink_and_firm_lines(figures):
    assert len(figures) == 4 * len(GENRES)
    for path in figures[::2]:
        [page] = PdfReader(path).pages
        assert float(page.mediabox.width) == pytest.approx(60 * MM, abs=0.001)
        for font in page["/Resources"]["/Font"].values():
            assert "/FontFile2" in font.get_object()["/FontDescriptor"]
        content = page.get_contents().get_data().decode("latin-1")
        assert not re.search(r"\d (rg|RG|k|K)\b", content)
        strokes = re.findall(r"([\d.]+) G\b(?: ([\d.]+) w)?", content)
        assert all(float(grey) in (0, 1) or float(wide) > 5 for grey, wide in strokes)  # a disc
        assert min(map(float, re.findall(r"([\d.]+) w\b", content))) >= 0.5


def test_there_is_no_margin(figures):
    for path in figures[::4]:
        ink = ink_of(path)
        assert ink.getbbox() == pytest.approx((0, 0, *ink.size), abs=2), path


def test_each_svg_has_the_width_and_needs_no_font(figures):
    for path in figures[1::2]:
        root = ElementTree.parse(path).getroot()
        assert root.get("width") == "60mm"
        assert {tag.tag.partition("}")[2] for tag in root.iter()} <= {"svg", "title", "g", "path"}
        colours = re.findall("#(..)(..)(..)", path.read_text())
        assert all(red == green == blue for red, green, blue in colours)


@pytest.mark.slow
def test_the_svg_looks_as_the_pdf_does(tmp_path):
    record = example("killer")
    pdf, svg, *_ = betsukai.export(record, format="figure", out=tmp_path / "k.pdf", title="Żółw")
    api, printed = pytest.importorskip("playwright.sync_api"), ink_of(pdf, 192)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        tab = browser.new_page(device_scale_factor=2)
        tab.set_content(f"<body style='margin: 0'>{svg.read_text()}")
        shown = ImageOps.invert(Image.open(BytesIO(tab.screenshot())).convert("L"))
    pair = printed, shown.crop((0, 0, *printed.size))
    blurred = (ImageOps.expand(image, 9).filter(ImageFilter.GaussianBlur(3)) for image in pair)
    assert ImageChops.difference(*blurred).getextrema()[1] < 80


def test_names_give_the_level_and_a_caption_keeps_the_height(tmp_path):
    sudoku = example("sudoku")
    records = [graded(sudoku.puzzle, sudoku.solution, level) for level in ("easy", "medium")]
    paths = betsukai.export(records, format="figure", out=tmp_path, caption=True, width="3 in")
    assert [path.name for path in paths[4:]] == [
        f"0002-sudoku-medium{part}" for part in (".pdf", ".svg", "-answer.pdf", "-answer.svg")
    ]
    easy, medium = PdfReader(paths[0]), PdfReader(paths[4])
    assert easy.pages[0].mediabox == medium.pages[0].mediabox
    assert (easy.pages[0].mediabox.width, texts_of(medium)[0][:13]) == (216, "Sudoku Medium")


def test_only_the_answer_has_a_pictures_title(tmp_path):
    record = replace(
        example("nonogram"), puzzle=credited(example("nonogram").puzzle, title=HOSTILE)
    )
    paths = betsukai.export(record, format="figure", out=tmp_path / "p.svg", caption=True)
    assert [path.name for path in paths] == ["p.pdf", "p.svg", "p-answer.pdf", "p-answer.svg"]
    assert ["onerror" in texts_of(PdfReader(path))[0] for path in paths[::2]] == [False, True]


@pytest.mark.slow
def test_what_a_reader_would_lack_is_warned_of(cli):
    grid = full_grid(random.Random(1), 4, 4)
    large = graded(betsukai.Sudoku(grid), grid)
    Path("set.json").write_text('{"request": {}, "versions": {}}')
    lines = (betsukai.to_json(record) + "\n" for record in (large, example("star-battle")))
    Path("puzzles.jsonl").write_text("".join(lines))
    said = cli("export", ".", "--format", "figure", "--width", "30mm", "--out", "a").err
    assert "with 1 star" in said
    enough = re.search(r"needs --width (\w+)", said)[1]
    again = cli("export", ".", "--format", "figure", "--width", enough, "--caption", "--out", "b")
    assert (again.code, again.err) == (0, "")


@pytest.mark.parametrize(
    ("genres", "options", "words"),
    [
        (["sudoku"], {"width": "80"}, "a length in mm, cm, in, pt, pc"),
        (["sudoku"], {"width": "1mm"}, "from 15mm to 1000mm"),
        (["sudoku"], {"page": "A4"}, "--page is for pdf and worksheet"),
        (["colour"], {}, "its ink is black alone"),
        (["sudoku", "masyu"], {}, "several figures need a folder"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, genres, options, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.export(map(example, genres), format="figure", out=tmp_path / "p.pdf", **options)
    assert not list(tmp_path.iterdir())
