"""What `export` takes, what it leaves out, and where it writes."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from export_samples import AMBIGUOUS, CREDITS, assorted, credited, example, graded, many
from PIL import Image

import betsukai
from betsukai.export.names import FORMATS, default_name, problem_holding, problem_with
from betsukai.export.writers import ALL_IN_ONE, ONE_EACH
from betsukai.formats.writers.text import to_text
from betsukai.genres import GENRES

QUICKLY = ("--proof", "fastest")


def write(name, *records):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(betsukai.to_json(record) + "\n" for record in records))


def write_set(name, *records):
    write(f"{name}/puzzles.jsonl", *records)
    Path(name, "set.json").write_text('{"request": {}, "versions": {}}')


def snapshot():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_every_table_is_whole():
    assert sorted([*ALL_IN_ONE, *ONE_EACH, "dataset", "figure"]) == sorted(FORMATS)
    names = [*map(default_name, FORMATS), "puzzles.jsonl", "set.json"]
    assert len(set(names)) == len(names)


def test_a_request_can_be_refused_before_generating():
    assert problem_with("pdf", "sudoku") is None
    assert problem_with("non", "sudoku") == "the non format can't hold a sudoku, only a nonogram"
    assert "must be one of pdf, html" in problem_with("docx", "sudoku")


def test_equal_input_gives_equal_bytes(cli):
    """In another process too, where sets and hashes have another order."""
    nine = next(r for r in assorted() if not problem_holding("sdm", r.puzzle))
    picture = replace(example("colour"), puzzle=credited(example("colour").puzzle, **CREDITS))
    # With its steps stored, neither process needs the solvers.
    write_set("a", replace(picture, steps=tuple(betsukai.explain(picture.puzzle))))
    write_set("b", nine)
    for_sudoku = ("figure", "url", "tatham", "fpuzzles", "sudokupad", "ipuz", "sdm")
    script = (
        "import betsukai, sys\n"
        f"for format in {list(FORMATS)}:\n"
        f"    source = 'b' if format in {for_sudoku} else 'a'\n"
        "    betsukai.export(source, format=format, out=f'{sys.argv[1]}/{format}/')"
    )
    runs = []
    for seed in "12":
        subprocess.run(
            [sys.executable, "-c", script, seed],
            check=True,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        runs.append({p.relative_to(seed): p.read_bytes() for p in Path(seed).rglob("*.*")})
    assert len(runs[0]) == len(FORMATS) + 5  # svg and png add an answer, and a figure is four
    assert runs[0] == runs[1]


def test_a_files_own_claim_is_not_trusted(cli):
    write("claims.jsonl", graded(AMBIGUOUS["nonogram"], ["#.", ".#"]), example("sudoku"))
    ran = cli("export", "claims.jsonl", "--out", "out.jsonl", *QUICKLY)
    assert ran == (
        0,
        "Wrote out.jsonl\n",
        "warning: claims.jsonl:1 is left out: several solutions\n",
    )
    assert betsukai.load("out.jsonl") == [example("sudoku").puzzle]
    ran = cli("export", "claims.jsonl", "--format=jsonl", "--out=-", "--keep-non-unique", *QUICKLY)
    assert [json.loads(line)["verdict"] for line in ran.out.splitlines()] == ["multiple", "unique"]


@pytest.mark.parametrize("format", ["pdf", "html", "svg", "png", "csv", "dataset", "txt"])
def test_flawed_puzzles_can_be_asked_for(format, tmp_path):
    puzzles = [*AMBIGUOUS.values(), betsukai.Slitherlink(["0"]), betsukai.Nonogram([[9]], [[]])]
    paths = betsukai.export(
        puzzles, format=format, out=tmp_path, keep_non_unique=True, proof="fastest"
    )
    assert sorted(paths) == sorted(tmp_path.rglob("*.*"))
    assert len(paths) == {"svg": 8, "png": 8, "txt": 5}.get(format, 1)


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ([], [3, 2, 4, 1]),
        (["--order", "difficulty"], [2, 1, 4, 3]),
        (["--order", "score"], [1, 2, 3, 4]),
        (["--difficulty", "Hard, medium"], [3, 4]),
    ],
)
def test_a_set_is_filtered_and_ordered_as_stored(cli, options, scores):
    grades = [("hard", 3), ("easy", 2), ("medium", 4), ("easy", 1)]
    made = map(example, ["killer", "jigsaw", "diagonal", "sudoku"])
    records = sorted(made, key=lambda record: list(GENRES).index(record.puzzle.genre))
    by_score = dict(enumerate(records, 1))
    write_set("s", *(graded(by_score[n].puzzle, by_score[n].solution, d, n) for d, n in grades))
    ran = cli("export", "s", "--format", "jsonl", "--out", "-", *options)
    assert [json.loads(line)["score"] for line in ran.out.splitlines()] == scores


def test_one_puzzle_is_a_file_and_many_are_a_folder(cli):
    record = replace(example("sudoku"), puzzle=credited(example("sudoku").puzzle, **CREDITS))
    assert betsukai.export(record, format="txt", out="new/one") == [Path("new/one")]
    write_set("s", record)
    assert betsukai.export("s", format="txt", out="s/txt") == [Path("s/txt/easy/0001-sudoku.txt")]
    assert betsukai.export("s", format="csv", out="s") == [Path("s/puzzles.csv")]
    paths = betsukai.export(many(2, ["hard", "easy"]), format="txt", out="two")
    assert paths == [Path("two/hard/0001-slitherlink.txt"), Path("two/easy/0002-nonogram.txt")]
    Path("two/easy/mine.txt").write_text("mine")
    ran = cli("export", "s", "--format", "txt", "--out", "two")
    assert ran.err == f"warning: {paths[1]} is from an earlier export, and stays (2 in all)\n"
    assert len(list(Path("two").rglob("*.*"))) == 4


@pytest.mark.parametrize(("options", "dpi"), [([], 192), (["--dpi", 300], 300)])
def test_a_png_has_the_dots_that_are_asked_for(cli, options, dpi):
    write_set("s", example("sudoku"))
    assert cli("export", "s", "--out", "p.png", *options).code == 0
    assert cli("export", "s", "--out", "p.svg").code == 0
    points = float(re.search(r'width="([\d.]+)pt"', Path("p.svg").read_text())[1])
    for name in ("p.png", "p-answer.png"):
        with Image.open(name) as image:
            assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)
            assert image.width == round(points * dpi / 72)


def test_a_lost_licence_is_mentioned(cli):
    write_set(
        "s", replace(example("sudoku"), puzzle=credited(example("sudoku").puzzle, licence="MIT"))
    )
    ran = cli("export", "s", "--format", "tatham", "--out", "-")
    assert ran == (0, "2x2:1_2a4b1a2d3b\n", "warning: tatham has no place for a licence: MIT\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("p.txt --out p.txt", "p.txt: the export would replace its own source"),
        ("p.txt --format csv --out link", "link: the export would replace its own source"),
        ("loose --format csv --out loose/b.txt", "would replace its own source"),
        ("p-answer.svg --out p.svg", "p-answer.svg: the export would replace its own source"),
        ("s --out s/puzzles.jsonl", "that file is part of a set"),
        ("p.txt --format jsonl --out s/set.json", "that file is part of a set"),
        ("s --format txt --out p.txt", "that is a file, and these puzzles need a folder"),
        ("s --out p.txt/x.csv", "p.txt/x.csv: Not a directory"),
        ("s --format ipuz --out new/deep", "puzzle 2 of s: the ipuz format can't hold a nonogram"),
        ("s --format url --out old.csv", "can't hold a nonogram with colours"),
        ("p.txt --out x.sdm", "p.txt:3: the sdm format can't hold a sudoku with a size other"),
        ("s missing.txt --out old.csv", "missing.txt"),
        ("wrong --out x.pdf", "puzzle 1 of wrong: its stored solution is wrong"),
        ("s --out x.pdf --difficulty extreme", "nothing to export: no puzzle is extreme"),
        ("s --out x.pdf --difficulty easy,tough", "not 'tough'"),
        ("s --out x.doc", "give a --format"),
        ("s --format txt --out -", "--out must be a path"),
        ("s --out x.csv --kdp", "--kdp is for pdf, not csv"),
        ("s --out x.html --large-print", "--large-print is for pdf and worksheet, not html"),
        (
            "s --out x.csv --language de",
            "--language is for pdf, html, worksheet and figure, not csv",
        ),
        ("s --out x.pdf --language it", "the language must be one of en, de, es, fr, ja, or a .po"),
        ("s --out x.pdf --language it.po", "it.po: No such file"),
        ("s --format svg --out x --dpi 300", "--dpi is for png, not svg"),
        ("s --format png --out x --dpi 5000", "past the limit of 1200"),
        ("s --out x.pdf --page B5", "the page must be one of A4"),
        ("s --out x.pdf --per-page 99", "past the limit of 24"),
        ("s --out x.pdf --font none.ttf", "none.ttf: there is no such font file"),
        ("s --out x.pdf --font p.txt", "p.txt: --font needs a TrueType file"),
        (
            "s --out x.pdf --title 別解",
            "the title has '別' (U+5225), which the font lacks; give --font",
        ),
        (f"s --out x.pdf --author {'x' * 201}", "the author is past the limit of 200"),
    ],
)
def test_a_refusal_is_one_line_and_changes_nothing(cli, arguments, message):
    write_set("s", example("sudoku"), example("colour"))
    write_set("wrong", replace(example("sudoku"), solution=("1",)))
    Path("loose").mkdir()
    for name in ("p.txt", "p-answer.svg", "old.csv", "loose/a.txt", "loose/b.txt"):
        Path(name).write_text(to_text(example("sudoku").puzzle))
    Path("link").symlink_to("p.txt")
    before = snapshot()
    ran = cli("export", *arguments.split(), *QUICKLY)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err
    assert snapshot() == before


def test_the_api_says_what_it_takes(tmp_path):
    with pytest.raises(betsukai.InputError, match="a record, a set or a source, not 7"):
        betsukai.export([7], format="csv", out=tmp_path)
    with pytest.raises(betsukai.InputError, match="there are no puzzles"):
        betsukai.export([], format="pdf", out=tmp_path)
