"""`explain --draw`: every step is told once, beside a picture that shows it."""

import re
from dataclasses import replace
from html import unescape
from io import BytesIO

import pytest
from pypdf import PdfReader
from random_puzzles import made

import betsukai
from betsukai import Nonogram, Place, Sudoku
from betsukai.drawing.figure import Dots, Group, Labels, Lines, Tiles
from betsukai.genres import GENRES
from betsukai.model.rows import split_rows
from betsukai.printing.walkthrough.document import walkthrough_of
from betsukai.printing.walkthrough.highlights import FAULT, PATTERN, RESULT, SUPPOSED, Highlights
from betsukai.printing.walkthrough.pictures import pencil_marks_in, picture_of
from betsukai.printing.walkthrough.scenes import letter_of, scenes_of
from betsukai.rendering.design import Design

CELL = 20
X_WING = "1.....569492.561.8.561.924...964.8.1.64.1....218.356.4.4.5...169.5.614.2621.....5"
BLOG = Nonogram([[2], [2], [2], [1]], [[2], [1], [2], [2]])


def shapes_in(figure, kind, colour):
    for shape in figure.shapes:
        if isinstance(shape, Group):
            yield from shapes_in(shape, kind, colour)
        elif isinstance(shape, kind) and shape.colour == colour:
            yield shape


def washed(figure, pen):
    """The cells, and how many edges or links."""
    boxes = (box for tiles in shapes_in(figure, Tiles, pen.wash) for box in tiles.boxes)
    strokes = sum(len(lines.segments) for lines in shapes_in(figure, Lines, pen.wash))
    return {Place("cell", round(y / CELL), round(x / CELL)) for x, y, *_ in boxes}, strokes


def hardest(genre):
    return max(made(genre), key=lambda record: record.grade.score)


def text_of(pdf):
    return "".join("".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages)


@pytest.mark.parametrize("genre", GENRES)
def test_each_picture_shows_what_its_steps_decide(genre):
    record = hardest(genre)
    scenes = list(scenes_of(record.puzzle, record.steps))
    numbered = [item for scene in scenes for item in scene.steps.items()]
    assert numbered == list(enumerate(record.steps, 1))
    assert len(scenes) < len(record.steps)
    truth = record.puzzle.answer.marks_in(record.solution)
    for scene in scenes:
        fixes, pen = [fix for step in scene.steps.values() for fix in step.fixes], RESULT
        if probe := scene.probe:
            fixes = [probe.assumption, *(fix for link in probe.chain for fix in link.fixes)]
            pen = SUPPOSED
        cells = {fix.place for fix in fixes if fix.place.kind == "cell"}
        strokes = sum(fix.place.kind != "cell" for fix in fixes)
        assert washed(picture_of(scene, CELL), pen) == (cells, strokes)
        for place, digits in pencil_marks_in(scene).items():
            assert truth[record.puzzle.answer.index[place]] in digits


@pytest.mark.parametrize("genre", GENRES)
def test_the_page_has_every_sentence_in_order(genre):
    record = hardest(genre)
    page = unescape(walkthrough_of(record, "Done.", "html", Design()).decode())
    at = 0
    for step in (each for whole in record.steps for each in (whole, *whole.chain)):
        at = page.index(step.text, at) + 1
    assert page.index("Done.", at)


def test_a_pdf_keeps_a_chain_that_is_longer_than_a_page():
    record = hardest("slitherlink")
    probe = next(step for step in record.steps if step.chain)
    links = [replace(probe.chain[0], text=f"Link {n} of very many.") for n in range(150)]
    steps = [replace(probe, chain=(*links, probe.chain[-1]))]
    pdf = walkthrough_of(replace(record, steps=steps), "Done.", "pdf", Design(page="A5"))
    assert re.findall(r"Link(\d+)of", text_of(pdf)) == [str(n) for n in range(150)]
    assert [letter_of(n) for n in (0, 25, 26, 27, 52)] == ["a", "z", "aa", "ab", "ba"]


def test_a_pattern_shows_its_candidates_and_strikes_out_its_results():
    puzzle = Sudoku(split_rows(X_WING, 9))
    scenes = scenes_of(puzzle, betsukai.explain(puzzle))
    scene = next(scene for scene in scenes if any(step.candidates for step in scene.featured))
    (step,), figure = scene.steps.values(), picture_of(scene, CELL)
    rings = [centre for dots in shapes_in(figure, Dots, PATTERN.ink) for centre in dots.centres]
    assert sorted((y // CELL, x // CELL) for x, y in rings) == sorted(
        fix.place[1:] for fix in step.candidates
    )
    struck = [text for labels in shapes_in(figure, Labels, FAULT.ink) for *_, text in labels.texts]
    assert struck == [fix.mark for fix in step.fixes if not fix.holds] != []
    assert len(list(shapes_in(figure, Lines, PATTERN.ink))) == len(step.links)


def test_the_command(cli, tmp_path):
    titled = replace(betsukai.check(BLOG), puzzle=Nonogram(BLOG.rows, BLOG.columns, title="<b>&"))
    (tmp_path / "p.json").write_text(betsukai.to_json(titled))
    plain = cli("explain", "p.json").out
    for name in ("walk.PDF", "new/walk.html"):
        assert tuple(cli("explain", "p.json", "--draw", name))[:2] == (0, plain)
    text = text_of((tmp_path / "walk.PDF").read_bytes())
    assert all("".join(step.text.split()) in text for step in betsukai.explain(BLOG))
    assert "Grade:hard" in text
    assert "&lt;b&gt;&amp;" in (tmp_path / "new" / "walk.html").read_text()


@pytest.mark.parametrize(
    ("url", "status", "ending"),
    [("slither/3/2/33j", 1, "several solutions"), ("slither/3/1/000", 3, "has no solution")],
)
def test_a_puzzle_that_is_not_unique(cli, tmp_path, url, status, ending):
    assert cli("explain", f"https://puzz.link/p?{url}", "--draw", "w.html").code == status
    page = (tmp_path / "w.html").read_text()
    assert ending in page
    assert "The solution" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("p.html --draw w.png", "must end in .pdf or .html"),
        ("p.html --draw p.html", "would replace its own source"),
        ("two.jsonl --draw w.pdf", "a second puzzle"),
        ("p.html --draw w.html --page A5", "--page is for pdf"),
        ("p.html --page A5", "--page needs --draw"),
    ],
)
def test_bad_requests_write_nothing(cli, tmp_path, arguments, message):
    line = betsukai.to_json(betsukai.check(BLOG)).strip() + "\n"
    (tmp_path / "p.html").write_text(line)
    (tmp_path / "two.jsonl").write_text(2 * line)
    code, out, err = cli("explain", *arguments.split())
    assert (code, out) == (2, "")
    assert message in err
    assert (tmp_path / "p.html").read_text() == line
    assert not list(tmp_path.glob("w.*"))


def test_an_outline_is_closed_at_an_inner_corner():
    pens = Highlights(BLOG, CELL)
    pens.mark([Place("cell", 0, 0), Place("cell", 1, 0), Place("cell", 1, 1)], RESULT)
    [outline] = pens.over
    ends = [
        (round(x, 3), round(y, 3)) for side in outline.segments for x, y in (side[:2], side[2:])
    ]
    assert {ends.count(end) for end in ends} == {2}
