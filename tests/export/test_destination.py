"""No request replaces a file that it did not write, and none repeats or leaks a puzzle."""

import json
import shutil
from pathlib import Path

import pytest
from export_samples import example, graded

import betsukai
from betsukai.formats.sameness import answer_id
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.symmetries import ALL_TURNS

QUICK = ["--size", 4, "--proof", "fastest", "--jobs", 1]


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def records_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


@pytest.fixture
def sets(cli):
    for seed, name in enumerate("ab"):
        assert (
            cli("generate", "futoshiki", *QUICK, "-n", 3, "--seed", seed, "--out", name).code == 0
        )


@pytest.mark.parametrize("options", [["svg"], ["csv"], ["dataset", "--split", 0.5]])
def test_a_second_set_leaves_the_firsts_files_alone(cli, sets, options):
    export = ["--out", "out/", "--format", *options]
    assert cli("export", "a", *export).code == 0
    before, second = contents("out"), cli("export", "b", *export)
    assert (second.code, "--overwrite" in second.err, contents("out")) == (2, True, before)
    cli("generate", "futoshiki", *QUICK, "-n", 5, "--out", "a")
    assert cli("export", "a", *export).code == 0
    assert contents("out") != before
    assert cli("export", "b", *export, "--overwrite").code == 0


@pytest.mark.parametrize(
    ("format", "change"),
    [
        ("pdf", ["--title", "One", "--order", "ramp"]),
        ("pdf", ["--title", "Two"]),
        ("pdf", []),
        ("worksheet", ["--title", "One", "--page", "A5"]),
    ],
)
def test_another_title_or_page_is_another_request(cli, sets, format, change):
    export = ["export", "a", "--format", format, "--out", "a"]
    assert cli(*export, "--title", "One").code == 0
    before, second = contents("a"), cli(*export, *change)
    assert (second.code, "--overwrite" in second.err, contents("a")) == (2, True, before)
    cli("generate", "futoshiki", *QUICK, "-n", 4, "--out", "a")
    assert cli(*export, "--title", "One").code == cli(*export, *change, "--overwrite").code == 0


def test_a_file_that_has_been_changed_is_not_replaced(cli, sets):
    cli("export", "a", "--format", "csv", "--out", "out/")
    Path("out/puzzles.csv").write_text("my notes")
    assert "has been changed" in cli("export", "a", "--format", "csv", "--out", "out/").err
    assert Path("out/puzzles.csv").read_text() == "my notes"
    assert cli("export", "a", "--out", "out/puzzles.csv").code == 0  # as it is named


def test_generate_does_not_export_over_what_it_excludes(cli, sets):
    cli("export", "a", "--out", "mine/records.jsonl")
    before, request = contents("mine"), ["generate", "futoshiki", *QUICK, "-n", 2, "--out", "mine"]
    assert cli(*request, "--exclude", "mine/records.jsonl", "--export", "jsonl").code == 2
    assert contents("mine") == before
    assert (cli(*request).code, cli(*request, "--export", "jsonl").code) == (0, 2)
    assert before.items() <= contents("mine").items()


def test_a_set_that_has_moved_still_renews_its_own_exports(cli):
    request = ["generate", "futoshiki", *QUICK, "--export", "jsonl,txt", "--order", "ramp"]
    cli(*request, "-n", 2, "--out", "here")
    shutil.move("here", "there")
    assert cli(*request, "-n", 6, "--out", "there").code == 0
    assert len(records_in("there/records.jsonl")) == 6


def test_what_is_in_two_sets_is_exported_once(cli, sets):
    shutil.copytree("a", "copy")
    ran = cli("export", "a", "copy", "b", "a/puzzles.jsonl", "--out", "all.jsonl")
    assert (len(records_in("all.jsonl")), "6 repeated puzzles" in ran.err) == (6, True)


def test_in_a_ramp_the_level_never_falls(tmp_path):
    grades = [("medium", 5), ("easy", 6), ("hard", 4), ("easy", 3)]
    made = [graded(example("sudoku").puzzle, example("sudoku").solution, *g) for g in grades]
    [path] = betsukai.export(made, format="jsonl", out=tmp_path / "a.jsonl", order="ramp")
    ranks = [(DIFFICULTIES.index(r["difficulty"]), r["score"]) for r in records_in(path)]
    assert ranks == [(0, 3), (0, 6), (1, 5), (2, 4)]


def answers_of(made):
    return {answer_id(record.puzzle, record.solution) for record in made}


@pytest.mark.parametrize("genre", ["jigsaw", "binairo"])
def test_one_seed_gives_other_answers_at_another_level(genre):
    options = {"size": 8, "number": 5, "seed": 1, "proof": "fastest"}
    easy, medium = (betsukai.generate(genre, difficulty=d, **options) for d in ("easy", "medium"))
    assert not answers_of(easy) & answers_of(medium)


def test_excluded_answers_stay_out_while_the_size_has_others():
    options = {"size": 7, "number": 15, "difficulty": "easy", "proof": "fastest"}
    first = betsukai.generate("star-battle", seed=1, **options)
    assert answers_of(first) & answers_of(betsukai.generate("star-battle", seed=2, **options))
    for exclude in (first, [record.puzzle for record in first]):
        second = betsukai.generate("star-battle", seed=2, exclude=exclude, **options)
        assert not answers_of(first) & answers_of(second)
    tiny = options | {"size": 4, "number": 4}  # which has one answer, and its mirror image
    first = betsukai.generate("star-battle", seed=1, **tiny)
    assert len(betsukai.generate("star-battle", seed=1, exclude=first, **tiny)) == 4


@pytest.mark.parametrize("genre", ["masyu", "hashi", "futoshiki", "akari"])
def test_a_turned_puzzle_has_the_same_answer_id(genre):
    [record] = betsukai.generate(genre, size=6, number=1, seed=1, proof="fastest")
    turned = [betsukai.check(record.puzzle.turned(t), proof="fastest") for t in ALL_TURNS]
    assert answers_of(turned) == answers_of([record])


def test_a_split_keeps_an_answer_and_a_picture_on_one_side(tmp_path):
    quick = {"seed": 1, "proof": "fastest"}
    made = [betsukai.generate("star-battle", size=6, number=40, difficulty="easy", **quick)]
    for size in (15, 16):
        made.append(betsukai.generate("nonogram", size=size, theme="christmas", number=8, **quick))
    paths = betsukai.export(made, format="dataset", out=tmp_path, split=0.5)
    train, test = (
        [t["metadata"].get("title") or t["answer"] for t in records_in(p)] for p in paths
    )
    assert min(len(train), len(test)) > 5
    assert not {*train} & {*test}


def rewrite(change):
    records = records_in("a/puzzles.jsonl")
    change(records)
    Path("a/puzzles.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def test_a_record_whose_clues_were_edited_is_not_believed(cli, sets):
    rewrite(lambda records: records[0].update(clues=["...."] * 4, less=[]))
    assert "left out: several" in cli("export", "a", "--out", "x.jsonl").err
    assert len(records_in("x.jsonl")) == 2
    assert betsukai.open_set("a")[0].verdict == "undecided"
    assert "has been edited" in cli("generate", "futoshiki", *QUICK, "-n", 3, "--out", "a").err


def test_a_set_with_a_repeated_record_fails_its_check(cli, sets):
    rewrite(lambda records: records.__setitem__(2, records[0]))
    ran = cli("check", "a")
    assert (ran.code, "puzzles.jsonl:3: this repeats line 1" in ran.out) == (2, True)
    assert not betsukai.check_set("a")


@pytest.mark.parametrize("is_a_set", [True, False])
def test_a_folders_other_puzzles_are_checked_too(cli, sets, is_a_set):
    Path("a/mine.txt").write_text("genre: slitherlink\n2.\n..")
    if is_a_set:
        cli("export", "a", "--format", "txt", "--out", "a/txt")
    else:
        Path("a/set.json").unlink()
    ran = cli("check", "a")
    assert (ran.code, "4 puzzles: 3 unique, 1 with several" in ran.out) == (1, True)


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"format": "svg", "out": "q.svg"}, "q-answer.svg"),
        ({"format": "dataset", "split": 0.5, "out": "q.jsonl"}, "q-train.jsonl"),
    ],
)
def test_a_name_that_follows_from_the_one_given_takes_no_file(options, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = (betsukai.Slitherlink([clues]) for clues in ("33", "323"))
    (tmp_path / name).write_text("mine")
    with pytest.raises(betsukai.InputError, match="--overwrite"):
        betsukai.export(first, **options)
    assert (tmp_path / name).read_text() == "mine"
    (tmp_path / name).unlink()
    assert betsukai.export(first, **options) == betsukai.export(second, **options)
