"""`check-unique` on the sample inputs, on real puzzles, and on sets."""

import json
from pathlib import Path

import pytest
from random_puzzles import KINDS, with_solutions

import betsukai
from betsukai.checker.bulk import check_each
from betsukai.cli import status
from betsukai.model.grades import GRADER_VERSION
from betsukai.runtime import parallel

INPUTS = Path(__file__).parents[1] / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text())
ERRORS = {
    "loop-ragged.txt": "line 3 has 2 cells, the others 3",
    "loop-seven.txt": "line 3, column 3: '7' is not a Slitherlink clue",
    "loop-variant-url.txt": "line 1: the visit-every-dot variant has other rules",
    "picross-huge.non": "past the size limit",
    "sudoku-80-cells.txt": "line 1: 80 cells; a 9x9 Sudoku has 81",
    "either-genre.txt": "could be a Sudoku or a Slitherlink; say which with --genre",
    "empty.txt": "the file is empty",
}


def records_in(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_result(cli, name):
    expected = dict(EXPECTED[name])
    code, out, err = cli("check", INPUTS / name, "--json")
    (record,) = records_in(out)
    if "error" in expected:
        assert (code, record["verdict"]) == (2, "invalid")
        assert err == f"error: {record['error']}\n"
        assert name in err
        assert ERRORS[name] in err
        return
    assert (code, err) == (status.OF_VERDICT[expected["verdict"]], "")
    if says := expected.pop("says", None):
        assert f"Cause: {says}." in cli("check", INPUTS / name).out
    assert {key: record[key] for key in expected} == expected


def test_real_files_give_their_results(corpus):
    for name, expected in json.loads((corpus / "expected.json").read_text()).items():
        if "refuse" in expected:
            with pytest.raises(betsukai.InputError, match=expected["refuse"]):
                betsukai.load(corpus / name)
        elif "verdict" in expected:
            puzzles = betsukai.load(corpus / name)
            assert len(puzzles) == expected.get("puzzles", 1)
            assert len(puzzles[0].marks) - 1 == expected.get("colours", len(puzzles[0].marks) - 1)
            if "simple" in expected:
                assert (betsukai.deduce(puzzles[0]).outcome == "solved") == expected["simple"], name
            if expected["verdict"] and "survey" not in name:
                checked = (betsukai.check(p, proof="fastest", grade=False) for p in puzzles)
                assert {record.verdict for record in checked} == {expected["verdict"]}, name


def test_real_urls_give_the_clues_beside_them(corpus):
    records = records_in((corpus / "slitherlink" / "puzzle-square.jsonl").read_text())
    puzzles = betsukai.parse("\n".join(record["source"] for record in records))
    assert puzzles == [betsukai.Slitherlink(record["clues"]) for record in records]


def test_running_out_of_time_is_undecided(cli, corpus):
    survey = corpus / "nonogram" / "survey"
    code, out, _ = cli("check", survey / "knotty.non", "--time-limit", 0.05)
    assert (code, out.split(":")[0]) == (4, "Undecided")
    code, out, _ = cli("check", survey / "knotty.non", survey / "faase.non", "--time-limit", 0.05)
    assert (code, out.splitlines()[-1]) == (4, "2 puzzles: 2 undecided.")


def test_an_ambiguity_is_drawn(cli, tmp_path):
    code, out, _ = cli("check", INPUTS / "picross-two.txt", "--draw", "why.svg")
    assert code == 1
    assert "1 │ ×▒▒│        1 │▒▒ ×│" in out or "1 │▒▒ ×│        1 │ ×▒▒│" in out
    assert "The clues leave 4 cells open" in out
    assert "<svg" in (tmp_path / "why.svg").read_text()
    assert cli("check", INPUTS, "--draw", "why.svg").code == 2
    assert cli("check", INPUTS / "loop.txt", "--draw", "why.gif")[:2] == (2, "")


def test_why_adds_the_diagnosis_to_records(cli):
    files = (INPUTS / name for name in ("picross-two.txt", "sudoku-clash.txt"))
    code, out, _ = cli("check", *files, "--json", "--why")
    several, none = records_in(out)
    assert (code, len(several["open"]), several["complete"]) == (3, 4, True)
    assert none["conflict"] == [["cell", 0, 0], ["cell", 0, 4]]


def test_an_answer_that_does_not_fit_is_told_and_not_used(cli, tmp_path):
    (tmp_path / "p.txt").write_text("221\n2..\n..0\nsolution:\n#..\n...\n...\n")
    code, out, err = cli("check", "p.txt", "--json")
    assert (code, records_in(out)[0]["solution"]) == (0, ["##.", "##.", "..."])
    assert err.startswith("p.txt:1: the answer in the file does not fit the clues: the 2 in row 1")


def test_many_puzzles_get_a_line_each_and_totals(cli):
    names = ("loop.txt", "loop-ragged.txt", "picross-totals.txt")
    code, out, err = cli("check", *(INPUTS / name for name in names), "--no-grade")
    assert code == 2
    assert [line.rpartition("/")[2] for line in out.splitlines()] == [
        'loop.txt:4: unique (7x7 slitherlink, "Seven")',
        "picross-totals.txt:1: no solution, the rows paint 3 cells, the columns 2 (2x2 nonogram)",
        "3 puzzles: 1 unique, 1 with no solution, 1 unreadable.",
    ]
    assert "loop-ragged.txt: line 3" in err


def test_two_jobs_print_what_one_does(cli, monkeypatch):
    arguments = ("check", INPUTS, "--json", "--no-grade", "--jobs")
    alone = cli(*arguments, 1)
    monkeypatch.setattr(parallel, "ALONE_SECONDS", 0)
    monkeypatch.setattr(parallel, "WORTH_SHARING_SECONDS", 0)
    assert cli(*arguments, 2).out == alone.out


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("proof", ["cp-sat", "fastest"])
def test_checking_in_bulk_is_checking_each(kind, proof):
    puzzles = [puzzle for puzzle, _ in with_solutions(kind, 150)[:25]]
    in_bulk = check_each([(puzzle, None) for puzzle in puzzles], proof, True, 60)
    assert list(in_bulk) == [betsukai.check(puzzle, proof=proof) for puzzle in puzzles]


@pytest.fixture
def stored(tmp_path):
    """A set of two puzzles, and a way to write it with changes to its first record."""
    puzzles = betsukai.load(INPUTS / "loop.txt") + betsukai.load(INPUTS / "loop-four.txt")
    first, second = (betsukai.to_json(betsukai.check(puzzle)) + "\n" for puzzle in puzzles)

    def write(changes, *, grader=GRADER_VERSION, schema=1, end=""):
        manifest = {"schema": schema, "request": {}, "versions": {"grader": grader}}
        (tmp_path / "set.json").write_text(json.dumps(manifest))
        changed = json.dumps(json.loads(first) | changes)
        (tmp_path / "puzzles.jsonl").write_text(f"{changed}\n{second}{end}")
        return tmp_path

    return write


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"id": "0" * 16}, "the record's id is"),
        ({"difficulty": "extreme"}, "the record's difficulty is 'extreme'"),
        ({"score": 99}, "the record's score is 99"),
        ({"solution": ["#" * 7] * 7}, "the record's solution is not the puzzle's"),
        ({"schema": 2}, "schema 2 is newer"),
    ],
)
def test_a_wrong_record_in_a_set_is_found(cli, stored, changes, complaint):
    code, out, err = cli("check", stored(changes))
    assert code == 2
    assert complaint in err
    assert "agree" not in out


def test_a_sound_set_agrees_with_its_records(cli, stored):
    code, out, err = cli("check", stored({}))
    assert (code, err) == (0, "")
    assert out.endswith("The stored records agree.\n")


def test_another_graders_grades_are_not_compared(cli, stored):
    code, _, err = cli("check", stored({"score": 99, "grader": 2}))
    assert code == 0
    assert "grades are not compared" in err


def test_a_torn_last_line_is_a_notice(cli, stored):
    code, out, err = cli("check", stored({}, end='{"schema":1,"id":"9f'))
    assert code == 0
    assert "2 puzzles: 2 unique." in out
    assert "line 3 is half written" in err


def test_a_newer_set_is_refused_by_name(cli, stored):
    code, out, err = cli("check", stored({}, schema=2))
    assert (code, out) == (2, "")
    assert "set.json: schema 2 is newer" in err


def test_each_bad_record_of_a_list_is_named(cli):
    Path("bad.jsonl").write_text(
        '{"genre":"sudoku","clues":["1"]}\n{"genre":"masyu","clues":["q"]}\n'
    )
    code, out, _ = cli("check", "bad.jsonl", "--json")
    assert (code, out.count('"invalid"')) == (2, 2)
