"""Themes, random pictures, patterns of clues, and the options that ask for them."""

from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

import betsukai
from betsukai.generator.pictures.pattern import read_pattern
from betsukai.generator.sets import indices, one_puzzle
from betsukai.model.rows import transposed
from betsukai.runtime.parallel import Workers

pytestmark = pytest.mark.kernels
FAST = {"proof": "fastest", "seed": 1}
DATE = ("###.###.###", "..#.#.#...#", "###.#.#.###", "#...#.#.#..", "###.###.###")


def titles(records):
    return [record.puzzle.title for record in records]


def test_a_themed_set_is_the_same_however_it_is_made(tmp_path, monkeypatch):
    def lines(folder, *numbers):
        for number in numbers:
            options = {"theme": "all", "size": 10, "difficulty": "easy,medium,hard", **FAST}
            betsukai.generate("nonogram", number=number, out=tmp_path / folder, **options)
        return (tmp_path / folder / "puzzles.jsonl").read_bytes()

    whole = lines("whole", 9)
    records = betsukai.open_set(tmp_path / "whole")
    assert [record.grade.difficulty for record in records] == ["easy", "medium", "hard"] * 3
    assert len(set(titles(records))) == 9
    assert lines("resumed", 2, 7, 9) == whole

    def reading_ahead(workers, function, items, total):
        yield from map(function, list(items))

    monkeypatch.setattr(Workers, "map", reading_ahead)
    assert lines("ahead", 9) == whole


def test_a_theme_that_runs_out_says_so(tmp_path, monkeypatch):
    options = {"theme": "home", "size": 12, "proof": "fastest"}
    first = betsukai.generate("nonogram", number=10, seed=1, out=tmp_path, **options)
    with pytest.raises(betsukai.ShortfallError, match="the theme home has run out") as caught:
        betsukai.generate("nonogram", seed=2, exclude=tmp_path, difficulty="easy", **options)
    assert caught.value.made
    assert not set(titles(first)) & set(titles(caught.value.made))
    monkeypatch.setattr(indices, "_MOST_MISSES", 3)
    with pytest.raises(betsukai.ShortfallError, match=r"found no picture .* another difficulty"):
        betsukai.generate("nonogram", difficulty="extreme", seed=1, **options)


@pytest.mark.parametrize("colours", [1, 3])
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_random_pictures_are_full_and_have_few_plain_lines(level, colours):
    records = list(
        betsukai.generate("nonogram", difficulty=level, colours=colours, number=8, **FAST)
    )
    assert 0.35 < mean(record.puzzle.density for record in records) < 0.65
    for record in records:
        lines = record.solution + transposed(record.solution)
        assert sum(len(set(line)) == 1 for line in lines) <= 1
        assert len(set("".join(record.solution)) - {"."}) == colours
    assert betsukai.check(records[0].puzzle).grade == records[0].grade


def test_hard_slitherlinks_are_as_sparse_as_a_setters():
    made = betsukai.generate("slitherlink", difficulty="hard", number=100, **FAST)
    clues = Counter("".join(row for record in made for row in record.puzzle.clues))
    del clues["."]
    assert clues.total() <= 0.45 * 100 * 100
    assert all(0.05 < clues[digit] / clues.total() < 0.45 for digit in "0123")


@pytest.mark.parametrize("level", [None, "easy", "hard"])
def test_clues_stand_where_the_pattern_says(tmp_path, level):
    (path := tmp_path / "date.txt").write_text("\n".join(DATE))
    for record in betsukai.generate(
        "slitherlink", pattern=path, difficulty=level, number=2, seed=1
    ):
        cells = "".join(record.puzzle.clues)
        assert "".join("." if clue == "." else "#" for clue in cells) == "".join(DATE)
        assert cells.count("0") <= 0.4 * "".join(DATE).count("#")
        assert record.proof == "cp-sat"
        assert level in (None, record.grade.difficulty)


def test_a_pattern_with_no_loop(cli, monkeypatch):
    monkeypatch.setattr(one_puzzle, "steps_allowed", lambda *_: 2_000_000)
    Path("dot.txt").write_text("......\n" * 5 + "#.....\n" + "......\n" * 5 + "....#.")
    code, _, err = cli("generate", "slitherlink", "--pattern", "dot.txt")
    assert code == 1
    assert "found no 6x12 slitherlink with this pattern within the step budget" in err


@pytest.mark.parametrize(
    "saved",
    [
        b"#.#\n.#.\n##.\n",
        b"\xef\xbb\xbf\r\n#.#  \r\n.#\r\n##\r\n\r\n",
        b"x x\n x\nxx",
        b"# . #\n. # .\n# # .\n",
        b"101\n010\n110\n",
        b"x,,x\n,x,\nx,x,\n",
        b"x\t\tx\n\tx\t\nx\tx\t\n",
        "＃．＃\n．＃．\n＃＃．".encode("utf-16"),
        "■□■\n□■□\n■■□".encode("cp932"),
    ],
)
def test_patterns_as_people_save_them(tmp_path, saved):
    (tmp_path / "pattern.txt").write_bytes(saved)
    assert read_pattern(tmp_path / "pattern.txt") == ("#.#", ".#.", "##.")


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("nonogram --theme beasts", "the theme must be one of random, animals"),
        ("nonogram --theme food --size 4", "need at least 5 cells each way"),
        ("nonogram --theme food,random", "can't be mixed with a theme's"),
        ("nonogram --theme ,", "the theme must be one of"),
        ("nonogram --theme food --max-changes -1", "the number of changes must be a whole number"),
        ("nonogram --max-changes 2", "--max-changes needs --image or --theme"),
        ("nonogram --theme food --image a.png", "give only one of"),
        ("nonogram --colours 17", "the limit is 16 colours"),
        ("nonogram --threshold 100", "--threshold needs --image"),
        ("nonogram --invert", "--invert needs --image or --theme"),
        ("nonogram --image a.png --threshold 256", "from 1 to 255"),
        ("nonogram --image a.png --colours 2 --invert", "are for one colour"),
        ("nonogram --image a.png", "a.png: No such file"),
        ("nonogram --image .", "this folder has no PNG"),
        ("nonogram --pattern date.txt", "a nonogram takes no pattern"),
        ("sudoku --theme food", "a sudoku can't be made from a picture"),
        ("slitherlink --colours 2", "a slitherlink has no colours"),
        ("slitherlink --pattern date.txt --size 9", "the pattern is 11x5"),
        ("slitherlink --pattern date.txt --symmetry mirror", "leave out the symmetry"),
        ("slitherlink --pattern empty.txt", "empty.txt: the pattern has no clue"),
        ("slitherlink --pattern lost.txt", "lost.txt: No such file"),
        ("slitherlink --export pdf,doc", "--export: the format must be one of"),
        ("slitherlink --export non", "the non format can't hold a slitherlink"),
    ],
)
def test_refusals_come_before_anything_is_written(cli, command, told):
    Path("date.txt").write_text("\n".join(DATE))
    Path("empty.txt").write_text("")
    code, out, err = cli("generate", *command.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert told in err
    assert not Path("output").exists()


def test_exports_go_into_the_sets_folder(cli):
    command = ("generate", "nonogram", "--theme", "food", "--proof", "fastest", "--out", "set")
    for number in (1, 2):
        code, out, _ = cli(*command, "-n", number, "--export", "PDF, csv")
        assert code == 0
        assert str(Path("set/book.pdf")) in out
        assert Path("set/book.pdf").read_bytes().startswith(b"%PDF")
        assert Path("set/puzzles.csv").read_text().count("Picture adapted from") == number
