"""Pictures in memory, data sets with images and a split, and a ramp as a book."""

import io
import json
import re
from xml.etree import ElementTree

import pytest
from export_samples import FLAG, texts_of
from PIL import Image
from pypdf import PdfReader

import betsukai
from betsukai.formats.answers.progress import untouched
from betsukai.genres import GENRES, declared


def tasks_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def nonograms(number, size=5):
    return betsukai.generate("nonogram", size=size, number=number, seed=1, proof="fastest")


@pytest.mark.parametrize("genre", GENRES)
def test_a_picture_in_memory_shows_the_marks_that_it_is_given(genre):
    puzzle, stages = declared(genre).example
    grids = None, stages[0].marks, stages[-1].marks
    pictures = [betsukai.to_svg(puzzle, grid) for grid in grids]
    assert len(set(pictures)) == 3
    assert len({ElementTree.fromstring(svg).get("viewBox") for svg in pictures}) == 1
    assert betsukai.to_svg(puzzle, untouched(puzzle)).startswith("<svg")
    with pytest.raises(betsukai.InputError, match="holds '@'"):
        betsukai.to_svg(puzzle, [re.sub(r"\S", "@", row) for row in untouched(puzzle)])
    with pytest.raises(betsukai.InputError, match="not of the puzzle's size"):
        betsukai.to_png(puzzle, stages[-1].marks[1:])


def test_a_picture_in_memory_is_the_exported_file(tmp_path):
    svg, _ = betsukai.export(FLAG, format="svg", out=tmp_path / "p.svg")
    png, _ = betsukai.export(FLAG, format="png", out=tmp_path / "p.png", dpi=96)
    assert betsukai.to_svg(FLAG).encode() == svg.read_bytes()
    assert betsukai.to_png(FLAG, dpi=96) == png.read_bytes()
    assert Image.open(io.BytesIO(betsukai.to_png(FLAG))).width == 2 * Image.open(png).width


def test_a_task_stays_on_its_side_as_the_set_and_the_share_grow(tmp_path):
    def sides(records, share):
        files = betsukai.export(
            records, format="dataset", out=tmp_path, split=share, overwrite=True
        )
        assert [path.name for path in files] == ["train.jsonl", "test.jsonl"]
        return [{task["metadata"]["id"] for task in tasks_in(path)} for path in files]

    records = nonograms(60)[:]
    train, test = sides(records, 0.25)
    assert (len(train | test), train & test) == (60, set())
    assert 6 < len(test) < 24
    fewer = sides(records[30::-1], 0.25)
    assert (fewer[0] < train, fewer[1] < test) == (True, True)
    assert test < sides(records, 0.5)[1]


def test_a_task_may_have_its_grid_in_the_image_alone(cli, tmp_path):
    stars = declared("star-battle").example.puzzle
    lines = [betsukai.to_json(betsukai.check(puzzle)) for puzzle in (FLAG, stars)]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))
    export = ["export", "in.jsonl", "--format", "dataset", "--dpi", 72, "--out"]
    assert cli(*export, "t.jsonl", "--no-grid").out == "Wrote t.jsonl and 2 images in t-images\n"
    assert cli(*export, "both", "--images").code == 0
    blind, both = tasks_in(tmp_path / "t.jsonl"), tasks_in(tmp_path / "both/dataset.jsonl")
    for puzzle, task, other in zip((FLAG, stars), blind, both, strict=True):
        typed, png = "\n".join(puzzle.typed()[-3:]), betsukai.to_png(puzzle, dpi=72)
        assert (typed in task["question"], typed in other["question"]) == (False, True)
        assert (tmp_path / task["image"]).read_bytes() == png
        assert (tmp_path / "both" / other["image"]).read_bytes() == png
    assert f"r for {dict(FLAG.palette)['r']}" in blind[0]["question"]
    assert "with 1 star" in blind[1]["question"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"format": "csv", "images": True}, "--images is for dataset, not csv"),
        ({"format": "dataset", "split": 10}, "between 0 and 1, not 10"),
        ({"format": "dataset", "dpi": 100}, "--dpi is for png"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(options, words, tmp_path):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.export(FLAG, out=tmp_path / "out", **options)


def test_a_ramp_has_a_section_a_size_and_the_rules_once(tmp_path):
    made = nonograms(6, "7,5")
    [book] = betsukai.export(made, format="pdf", out=tmp_path / "b.pdf", order="ramp")
    text = " ".join(texts_of(PdfReader(book)))
    assert 0 < text.index("5×5") < text.index("Puzzles 1–3") < text.index("7×7")
    assert text.count(declared("nonogram").rules.aim) == 1
    [page] = betsukai.export(made, format="html", out=tmp_path / "p.html", order="ramp")
    assert '"sections":[["5\\u00d75"' in page.read_text()
