"""A site's file, its puzzles and its folder."""

import json
import re
from datetime import date, timedelta
from pathlib import Path

import pytest
from PIL import Image

import betsukai
from betsukai import InputError

TOP = 'title = "T"\nstart = 2090-01-02\ndays = 4\nseed = 3\n'  # a Monday
SUDOKU = '[[puzzle]]\ngenre = "sudoku"\nsize = 4\nproof = "fastest"\n'


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def site(text=TOP + SUDOKU, out="site", **options):
    Path("daily.toml").write_text(text)
    betsukai.daily("daily.toml", out=out, **options)
    return [json.loads(line) for line in Path(out, "records.jsonl").read_text().splitlines()]


def files_in(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


def days_in(folder="site"):
    return sorted(path.stem for path in Path(folder, "days").iterdir())


def test_a_new_file_works_as_it_stands(cli):
    assert cli("daily", "--new").code == 0
    assert "left as it is" in cli("daily", "--new").err
    ran = cli("daily", "daily.toml", "--out", "site", "--until", "today", "--jobs", 1)
    assert (ran.code, days_in()) == (0, [str(date.today())])
    assert cli("check", "site/records.jsonl", "--proof=fastest").code == 0


def test_more_days_change_no_earlier_one_and_nothing_repeats():
    text = TOP + SUDOKU + SUDOKU
    few, many = site(text, "few"), site(text.replace("days = 4", "days = 12"), "many")
    assert many[:8] == few
    assert len({record["id"] for record in many}) == 24
    assert len({tuple(record["solution"]) for record in many}) == 24
    site(text.replace("days = 4", "days = 12"), "few")
    assert files_in("few") == files_in("many")


@pytest.mark.slow
def test_workers_make_the_same_site(monkeypatch):
    site(out="alone")
    for name in ("ALONE_SECONDS", "WORTH_SHARING_SECONDS"):
        monkeypatch.setattr(f"betsukai.runtime.parallel.{name}", 0)
    site(out="shared", jobs=2)
    assert files_in("shared") == files_in("alone")


def test_a_week_gives_levels_options_and_days_off():
    week = 'week = ["easy", "medium", "off", {size = 4}, "off", "off", "easy"]\n'
    records = site(TOP.replace("days = 4", "days = 8") + SUDOKU.replace("4", "9") + week)
    assert days_in() == [f"2090-01-0{n}" for n in (2, 3, 5, 8, 9)]
    assert [r["width"] for r in records] == [9, 9, 4, 9, 9]
    assert [r["difficulty"] for r in records] == ["easy", "medium", "easy", "easy", "easy"]


def test_lists_are_taken_in_turn():
    records = site(TOP + SUDOKU.replace("4", "[6, 4]") + 'difficulty = "easy"')
    assert [record["width"] for record in records] == [6, 4, 6, 4]


def test_until_publishes_nothing_of_a_later_day():
    whole = site()
    assert site(until="2090-01-03") == whole[:2]
    assert days_in() == ["2090-01-02", "2090-01-03"]
    published = b"".join(files_in("site").values())
    assert not any(record["id"].encode() in published for record in whole[2:])
    assert site(until=date(2090, 1, 9)) == whole
    with pytest.raises(InputError, match="first puzzle is on 2090-01-02"):
        site(until="2090-01-01")


def test_days_that_were_played_outlast_a_change_to_the_file():
    top = TOP.replace("2090-01-02", str(date.today() - timedelta(1))).replace("s = 4", "s = 5")
    first, changed = site(top + SUDOKU), top.replace("seed = 3", "seed = 4") + SUDOKU
    second = site(changed)
    assert second[:2] == first[:2]
    assert second[3:] != first[3:]
    assert site(changed) == second
    assert site(changed, overwrite=True)[:2] != first[:2]


def test_a_second_run_makes_and_explains_nothing_again(monkeypatch):
    site()
    before = files_in("site")
    monkeypatch.setattr("betsukai.web.daily.filling.generate", None)
    monkeypatch.setattr("betsukai.web.daily.files.packed_of", None)
    site()
    assert files_in("site") == before


def test_what_is_excluded_stays_out():
    first = site(out="first")
    second = site('exclude = "first/records.jsonl"\n' + TOP + SUDOKU)
    assert {r["id"] for r in first}.isdisjoint(r["id"] for r in second)


def test_each_image_comes_once():
    Path("art").mkdir()
    for number in range(2):
        image = Image.new("L", (8, 8), 255)
        image.paste(0, (0, 0, 8, 3 + number))
        image.paste(0, (0, 0, 3, 8))
        image.save(f"art/p{number}.png")
    puzzle = '[[puzzle]]\ngenre = "nonogram"\nsize = 8\nimages = "art"\nproof = "fastest"\n'
    site(TOP + puzzle, until="2090-01-02")
    assert [r["title"] for r in site(TOP + puzzle, until="2090-01-03")] == ["p0", "p1"]
    with pytest.raises(betsukai.ShortfallError, match="2090-01-04: its images have run out"):
        site(TOP + puzzle)


def test_other_work_is_never_replaced():
    Path("site").mkdir()
    Path("site/index.html").write_text("mine")
    with pytest.raises(InputError, match="did not write it"):
        site()
    assert files_in("site") == {Path("index.html"): b"mine"}
    site(overwrite=True)
    Path("other.toml").write_text(TOP.replace('"T"', '"U"') + SUDOKU)
    with pytest.raises(InputError, match="holds another site"):
        betsukai.daily("other.toml", out="site")
    Path("site/days/2090-01-03.js").write_text("mine")
    with pytest.raises(InputError, match="has been changed"):
        site()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("start = 2090-01-02", "", "daily.toml: it needs its first day"),
        ("2090-01-02", "2090-02-30", "a date is a real one"),
        ("2090-01-02", '"2 Jan"', "start must be a date"),
        ("days = 4", "days = 0", "the number of days"),
        ("days = 4", "days = 99999", "past the limit"),
        ("days", "dayz", "did you mean days"),
        ("days = 4", 'url = "javascript:x"', "url must start with https"),
        ("days = 4", 'language = "xx"', "the language must be one of"),
        ("[[puzzle]]", "", r"it belongs under a \[\[puzzle\]\]"),
        ('genre = "sudoku"', "", "puzzle 1: it needs a genre"),
        ("size = 4", "size = 7", "puzzle 1: "),
        ("size = 4", "size = []", "size can't be"),
        ("size = 4", "number = 3", "gives one a day"),
        ("size = 4", 'week = ["easy"]', "week needs 7 values"),
        ("size = 4", f"week = {['easy'] * 6 + ['hrad']}", "did you mean hard"),
        ("size = 4", f"week = {['easy'] * 6 + [3]}", "week: Sunday: it must be a level"),
        ("size = 4", f"week = {['off'] * 7}", "no puzzle"),
        ("size = 4", f"week = {['easy'] * 7}\ndifficulty = 'easy'", "not both"),
    ],
)
def test_a_mistake_is_named_before_anything_is_made(cli, old, new, said):
    Path("daily.toml").write_text((TOP + SUDOKU).replace(old, new))
    ran = cli("daily", "--out", "site")
    assert (ran.code, Path("site").exists()) == (2, False)
    assert re.search(said, ran.err), ran.err
