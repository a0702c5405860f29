"""Puzzles come from files in any encoding, from folders, from links and from standard input."""

import io
import json

import pytest
from reading_samples import (
    LINE,
    LOOP,
    NINE,
    grid,
)

import betsukai
from betsukai import InputError
from betsukai.formats.decode import text_of


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Café Renée", "cp1252"), ("やさしい問題　１", "cp932"), ('½ ™ ﬁ: 1/2, "x"; #3', "utf-8")],
)
def test_a_title_stays_as_it_was_written(title, encoding, tmp_path):
    path = tmp_path / "p.txt"
    path.write_bytes(f"Title: {title}\nauthor: 007\nlicense: MIT\n{grid(LOOP)}".encode(encoding))
    (puzzle,) = betsukai.load(path)
    assert (puzzle, puzzle.title, puzzle.author, puzzle.licence) == (LOOP, title, "007", "MIT")


def test_western_dots_are_not_taken_for_japanese(tmp_path):
    (tmp_path / "p").write_bytes(grid(LOOP, blank="·").encode("cp1252"))
    assert betsukai.load(tmp_path / "p") == [LOOP]


def test_sources_of_every_kind(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    for name in ("b.txt", "inner/a.sdm", "README.txt", "notes.md", ".hidden"):
        (tmp_path / name).write_text(LINE)
    assert betsukai.load(tmp_path) == [NINE, NINE]
    assert betsukai.load(LINE) == [NINE]
    assert betsukai.load("https://puzz.link/p?slither/3/3/221cha") == [LOOP]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(grid(LOOP).encode("utf-16"))))
    assert betsukai.load("-") == [LOOP]
    with pytest.raises(InputError, match=r"missing\.txt: No such file"):
        betsukai.load(tmp_path / "missing.txt")


@pytest.mark.parametrize(
    ("data", "cause"), [(b"PK\x03\x04", "workbook"), (bytes(range(256)) + bytes(99), "not a text")]
)
def test_a_file_that_is_not_text_is_named(data, cause, tmp_path):
    (tmp_path / "p").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        text_of(tmp_path / "p")


def test_a_notice_about_text_within_json_names_the_line_of_the_file(tmp_path, caplog):
    record = json.dumps({"problem": "2 3\n1\n1\n1\n2\n1\n1"})
    (path := tmp_path / "set.jsonl").write_text("\n" * 10 + record)
    assert len(betsukai.load(path)) == 1
    assert "line 11: the lines from here on are past the last column" in caplog.text
