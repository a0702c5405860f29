"""What we write, we read back, and so do the programs that it is for."""

import csv
import json
import random
import re
import subprocess
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import ipuz
import jsonschema
import pytest
from export_samples import AMBIGUOUS, CREDITS, HOSTILE, assorted, credited, example, program
from PIL import Image
from random_puzzles import DECLARED, PALETTE, with_solutions

import betsukai
from betsukai import Sudoku
from betsukai.checker.reading import find
from betsukai.export.ambiguity import draw_ambiguity
from betsukai.export.names import FORMATS, problem_holding
from betsukai.formats.readers.zipped import unpacked
from betsukai.formats.record import invalid_fields
from betsukai.formats.schema import record_schema
from betsukai.genres import GENRES
from betsukai.model.layers import edges_of
from betsukai.rendering.images import cell_for

WITH_ANSWERS = ("jsonl", "csv", "non", "xml", "ipuz")
READ_BACK = (*WITH_ANSWERS, "txt", "url", "tatham", "sdm", "fpuzzles", "sudokupad")
TATHAMS = {
    "slitherlink": "sgt-loopy",
    "nonogram": "sgt-pattern",
    "sudoku": "sgt-solo",
    "masyu": "sgt-pearl",
}
PZPR = Path(__file__).resolve().parents[2] / ".clients" / "node_modules" / "pzpr"


def held_by(format, *genres):
    records = [r for r in assorted() if r.puzzle.genre in (genres or GENRES)]
    records = [r for r in records if not problem_holding(format, r.puzzle)]
    assert len(records) >= 4
    return records


def lines_of(records, format, folder):
    [path] = betsukai.export(records, format=format, out=folder / "out")
    return path.read_text().splitlines()


def oddities():
    """Boards of one line, boards with no clues, and titles that mislead."""
    rng, new = random.Random(3), betsukai.new_puzzle
    yield from (
        new("killer", ["...."] * 4, cages=[]),
        new("futoshiki", ["1..."] + ["...."] * 3, less=[]),
    )
    yield new("calcudoku", ["1..."] + ["...."] * 3, cages=[])
    yield from (
        Sudoku(["1..."] + ["...."] * 3, title=t) for t in ("Killer Sudoku", "Thermo", "Akari")
    )
    tokens = {
        "yajilin": ["0>", "?", "1v"],
        "nurikabe": ["12", "1", "?"],
        "akari": "#01",
        "hashi": "12?",
    }
    for genre, choices in (tokens | {"masyu": "wb", "slitherlink": "0123"}).items():
        for width, height in [(1, 1), (1, 2), (2, 1), (1, 5), (5, 1), (2, 2), (3, 2), (5, 5)] * 3:
            rows = [rng.choices([".", *choices], k=width) for _ in range(height)]
            yield new(genre, rows if isinstance(choices, list) else [*map("".join, rows)])


@pytest.mark.parametrize("format", READ_BACK)
def test_whatever_is_written_is_read_back(format, tmp_path):
    wrong = []
    for number, puzzle in enumerate(p for p in oddities() if not problem_holding(format, p)):
        record, out = betsukai.Record(puzzle, "undecided"), tmp_path / f"{number}.{format}"
        betsukai.export(record, format=format, out=out, keep_non_unique=True)
        if [getattr(each, "entry", [each])[0] for each in find(out)] != [puzzle]:
            wrong.append((out.read_text(), [*find(out)]))
    assert not wrong, wrong[:3]


def test_links_keep_to_their_sites_ways(tmp_path):
    def link(puzzle, format, solution=None):
        record = betsukai.Record(puzzle, "undecided", solution)
        return (
            betsukai.export(record, format=format, out=tmp_path / "a", keep_non_unique=True)[0]
            .read_text()
            .strip()
        )

    assert link(betsukai.new_puzzle("akari", ["..", ".#"]), "url").endswith("./")
    assert "below 5" in problem_holding("tatham", betsukai.new_puzzle("masyu", ["w..."] * 6))
    large = next(r for r in assorted() if r.puzzle.genre == "sudoku" and r.puzzle.width == 16)
    packed = link(large.puzzle, "sudokupad", large.solution).rpartition("fpuzzles")[2]
    assert "".join(map(str, unpacked(packed)["solution"])) == "".join(large.solution)


@pytest.mark.parametrize("format", READ_BACK)
def test_puzzles_and_answers_come_back(format, tmp_path):
    records = held_by(format)
    entries = [
        f.entry
        for p in betsukai.export(records, format=format, out=f"{tmp_path}/")
        for f in find(p)
    ]
    assert [entry.puzzle for entry in entries] == [record.puzzle for record in records]
    if format in WITH_ANSWERS:
        assert [entry.answer for entry in entries] == [record.solution for record in records]


@pytest.mark.parametrize("format", [name for name in READ_BACK if FORMATS[name].has_credits])
@pytest.mark.parametrize("title", [HOSTILE, "ねこ", "'tis", "two\nrows:\x00"])
def test_credits_come_back_as_text(format, title, tmp_path):
    record = example(FORMATS[format].genres[0])
    record = replace(record, puzzle=credited(record.puzzle, **CREDITS | {"title": title}))
    [puzzle] = betsukai.load(*betsukai.export(record, format=format, out=tmp_path / "out"))
    assert puzzle == record.puzzle
    assert (puzzle.author, puzzle.licence) == (CREDITS["author"], CREDITS["licence"])
    assert puzzle.title == (title if format == "jsonl" else title.replace("\n", " ").strip("\0"))


def test_no_cell_of_a_table_is_a_formula(tmp_path):
    record = replace(example("sudoku"), puzzle=credited(example("sudoku").puzzle, **CREDITS))
    [row] = csv.DictReader(lines_of(record, "csv", tmp_path))
    assert row["title"] == f"'{HOSTILE}"
    assert not any(cell.startswith(tuple("=+-@")) for cell in row.values())


def test_records_meet_the_published_schema(tmp_path):
    schema = json.loads((files("betsukai.export") / "record.schema.json").read_text())
    assert schema == json.loads(json.dumps(record_schema())), "run `betsukai genres --schema`"
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    loop = example("slitherlink")
    explained = replace(loop, steps=tuple(betsukai.explain(loop.puzzle)))
    records = [json.loads(s) for s in lines_of([*assorted()[:8], explained], "jsonl", tmp_path)]
    records += [
        json.loads(betsukai.to_json(betsukai.check(p, proof="fastest"))) for p in AMBIGUOUS.values()
    ]
    for record in [*records, invalid_fields(betsukai.InputError("why")), records[0] | {"new": 1}]:
        validator.validate(record)
    for fault in ({"clues": ["5"]}, {"genre": "nonogram"}, {"verdict": "maybe"}, {"steps": [{}]}):
        assert not validator.is_valid(records[0] | fault)


@pytest.mark.parametrize("kind", [*GENRES, "colour"])
def test_a_task_is_scored_by_verify(kind, tmp_path):
    record = replace(example(kind), puzzle=credited(example(kind).puzzle, title="Giveaway"))
    [task] = map(json.loads, lines_of(record, "dataset", tmp_path))
    assert list(task) == ["question", "answer", "metadata"]
    assert "Giveaway" not in task["question"]
    [puzzle] = betsukai.parse(json.dumps(task["metadata"]))
    assert betsukai.parse(task["question"].split("\n\n")[2], genre=puzzle.genre) == [puzzle]
    assert betsukai.verify(puzzle, task["answer"])
    assert not betsukai.verify(
        puzzle, "\n".join(sorted(task["answer"].split(), reverse=kind in DECLARED))
    )


def test_ipuz_validates(tmp_path):
    records = held_by("ipuz")
    for record, path in zip(
        records, betsukai.export(records, format="ipuz", out=tmp_path), strict=True
    ):
        read = ipuz.read(path.read_text(), ["http://ipuz.org/sudoku#1"])
        assert ["".join(map(str, row)) for row in read["solution"]] == list(record.solution)


@pytest.mark.parametrize("genre", TATHAMS)
def test_tathams_puzzles_take_our_ids(genre, tmp_path):
    def echo(game_id):
        command = [program(TATHAMS[genre]), "--generate", "1", game_id]
        return subprocess.run(command, text=True, capture_output=True).stdout.strip()

    ids = lines_of(held_by("tatham", genre), "tatham", tmp_path)
    assert list(map(echo, ids)) == ids
    assert not echo(ids[0] + "/1")


def test_solo_reads_our_boxes_the_right_way_round(tmp_path):
    records = [r for r in held_by("tatham", "sudoku") if r.puzzle.density > 0.8]
    assert any(record.puzzle.box[0] != record.puzzle.box[1] for record in records)
    ids = "\n".join(lines_of(records, "tatham", tmp_path))
    command = [program("sgt-solo"), "--print", "1x1", "--with-solutions"]
    assert subprocess.check_output(command, input=ids, text=True).count("%%Page:") == 2 * len(
        records
    )


_ASK_PZPR = """
const pzpr = require(process.argv[1]);
const asked = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(asked.map(({url, cells, edges}) => {
    const puzzle = new pzpr.Puzzle({type: "player"}).open(url), board = puzzle.board;
    const clues = Array.from(board.cell, (cell) => cell.qnum), before = puzzle.check(true).complete;
    if (edges) board.border.each((edge) => { edge.line = +(edges[edge.by][edge.bx] === "#"); });
    else board.cell.each((cell) => { if (cell.qnum < 0) cell.anum = cells[cell.id]; });
    board.rebuildInfo();
    return {clues, before, after: puzzle.check(true).complete, url: puzzle.getURL()};
})));
"""


@pytest.mark.parametrize("genre", ["slitherlink", "sudoku"])
def test_pzpr_opens_our_urls_and_accepts_our_solutions(genre, tmp_path):
    if not PZPR.is_dir():
        pytest.skip("npm's pzpr is not installed; .ci/clients installs it")
    records = held_by("url", genre)
    urls = lines_of(records, "url", tmp_path)

    def numbers(grid):
        return [-1 if mark == "." else int(mark, 36) for mark in "".join(grid)]

    asked = [
        {"url": url, "edges": edges_of(record.solution)}
        if genre == "slitherlink"
        else {"url": url, "cells": numbers(record.solution)}
        for url, record in zip(urls, records, strict=True)
    ]
    command = [program("node"), "-e", _ASK_PZPR, PZPR]
    replies = json.loads(subprocess.check_output(command, input=json.dumps(asked), text=True))
    for record, url, reply in zip(records, urls, replies, strict=True):
        assert reply["clues"] == numbers(record.puzzle.clues)
        assert reply["url"].partition("?")[2] == url.partition("?")[2]
        assert reply["after"]
        assert not reply["before"] or record.puzzle.density == 1


def test_only_an_answers_drawing_tells_the_title(tmp_path):
    record = replace(example("sudoku"), puzzle=credited(example("sudoku").puzzle, **CREDITS))
    paths = betsukai.export(record, format="svg", out=tmp_path / "p.svg")
    assert [path.name for path in paths] == ["p.svg", "p-answer.svg"]
    puzzle, answer = (ElementTree.parse(path).getroot() for path in paths)
    assert (puzzle.findtext("{*}title"), answer.findtext("{*}title")) == ("Sudoku 4×4", HOSTILE)
    assert CREDITS["licence"] in puzzle.findtext("{*}desc")
    for drawing, grid in ((puzzle, record.puzzle.clues), (answer, record.solution)):
        texts = sorted(
            drawing.findall(".//{*}text"), key=lambda t: (float(t.get("y")), float(t.get("x")))
        )
        assert "".join(text.text for text in texts) == "".join(grid).replace(".", "")


def test_an_answers_pixels_are_its_picture(tmp_path):
    record = example("colour")
    _, path = betsukai.export(record, format="png", out=tmp_path / "p.png")
    with Image.open(path) as image:
        for y, row in enumerate(record.solution):
            for x, mark in enumerate(row):
                pixel = image.getpixel(((x + 1) * image.width // 4, (y + 1) * image.height // 4))
                assert f"#{bytes(pixel).hex()}" == PALETTE.get(mark, "#ffffff")


@pytest.mark.parametrize("genre", GENRES)
def test_an_ambiguity_is_picked_out_in_colour(genre, tmp_path):
    def is_coloured(record):
        draw_ambiguity(record, tmp_path / "a.png")
        with Image.open(tmp_path / "a.png") as image:
            return image.getchannel("R").tobytes() != image.getchannel("B").tobytes()

    several = next(puzzle for puzzle, found in with_solutions(genre, 400) if len(found) > 1)
    record = betsukai.check(AMBIGUOUS.get(genre, several), proof="fastest")
    assert is_coloured(record)
    assert not is_coloured(example(genre))
    draw_ambiguity(record, tmp_path / "a.svg")
    assert "Another" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    with pytest.raises(betsukai.InputError, match=r"must end in \.svg or \.png"):
        draw_ambiguity(record, tmp_path / "a.gif")


def test_a_bridge_that_differs_is_picked_out_from_island_to_island(tmp_path):
    record = betsukai.check(betsukai.Hashi(["3..3", "....", "....", "3..3"]), proof="fastest")
    draw_ambiguity(record, tmp_path / "a.svg")
    paths = ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}path[@stroke='#d9480f']")
    lines = [
        line for path in paths for line in re.findall(r"M(\S+) (\S+)L(\S+) ([^M]+)", path.get("d"))
    ]
    lengths = [float(c) - float(a) + float(d) - float(b) for a, b, c, d in lines]
    assert {round(length / cell_for(record.puzzle)) for length in lengths} == {3}
