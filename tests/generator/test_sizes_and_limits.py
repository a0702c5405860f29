"""Sets of several sizes, and sets that a time limit cuts short."""

import json
from importlib import import_module
from itertools import count

import pytest

import betsukai
from betsukai.generator.sets import batch, indices, one_puzzle
from betsukai.generator.sets.request import Request
from betsukai.runtime import parallel

FAST = {"seed": 1, "proof": "fastest"}


def boards(records):
    return [(r.puzzle.width, r.puzzle.height) for r in records]


def test_sizes_come_in_turn_each_with_its_own_levels_and_the_set_can_grow(tmp_path):
    whole = betsukai.generate("sudoku", size="4, 6", number=8, **FAST)
    assert boards(whole) == [(4, 4), (6, 6)] * 4
    levels = [record.grade.difficulty for record in whole]
    assert (levels[::2], levels[1::2]) == (["easy"] * 4, ["easy", "medium", "hard", "easy"])
    betsukai.generate("sudoku", size=["4", (6, 6)], number=3, out=tmp_path, **FAST)
    grown = betsukai.generate("sudoku", size=whole.request["sizes"], number=8, out=tmp_path, **FAST)
    assert list(grown) == list(whole)
    with pytest.raises(betsukai.InputError, match=r'sizes is \["4x4", "6x6"\], not \["6x6", "4x4"'):
        betsukai.generate("sudoku", size="6,4", out=tmp_path, **FAST)


def test_small_and_large_latin_squares_may_be_made_in_one_process():
    made = betsukai.generate("diagonal", size="9,12", number=2, difficulty="hard", **FAST)
    assert boards(made) == [(9, 9), (12, 12)]


def test_two_bare_numbers_are_still_one_board(caplog):
    assert boards(betsukai.generate("nonogram", size=[5, 7], number=2, **FAST)) == [(5, 7)] * 2
    assert 'two sizes are "5,7"' in caplog.text
    three = betsukai.generate("nonogram", size=[5, 7, 6], number=3, **FAST)
    assert boards(three) == [(5, 5), (7, 7), (6, 6)]
    assert "sizes" not in betsukai.generate("nonogram", size=[5], number=1, **FAST).request


def test_a_theme_at_several_sizes_uses_no_picture_twice(tmp_path):
    options = {"size": "10,15x12", "theme": "animals", **FAST}
    whole = betsukai.generate("nonogram", number=6, **options)
    assert boards(whole) == [(10, 10), (15, 12)] * 3
    assert len({record.puzzle.title for record in whole}) == 6
    betsukai.generate("nonogram", number=3, out=tmp_path, **options)
    assert list(betsukai.generate("nonogram", number=6, out=tmp_path, **options)) == list(whole)


def test_a_ramp_never_shrinks_and_rises_within_a_size(cli, tmp_path):
    request = ["generate", "nonogram", "--size", "7,5,6x5", "-n", 12, "--out", "set", "--seed", 1]
    assert cli(*request, "--jobs", 1, "--order", "ramp").code == 0
    ramp = [json.loads(line) for line in (tmp_path / "set/records.jsonl").read_text().splitlines()]
    levels = ["easy", "medium", "hard", "expert"]
    assert [r["width"] for r in ramp] == [5] * 4 + [6] * 4 + [7] * 4
    assert ramp == sorted(
        ramp, key=lambda r: (r["width"], levels.index(r["difficulty"]), r["score"])
    )
    assert cli("export", "set", "--order", "ramp", "--format", "txt", "--out", "t").code == 0
    files = sorted((tmp_path / "t").rglob("*.txt"), key=lambda path: path.name)
    assert [betsukai.load(path)[0].id for path in files] == [r["id"] for r in ramp]
    assert [path.parent.name for path in files[::4]] == ["5x5", "6x5", "7x7"]


@pytest.fixture
def slow_clock(monkeypatch):
    """Each look at the clock takes an hour, so a limit is a count of looks."""
    hours = count(0, 3600)
    for module in (batch, parallel):
        monkeypatch.setattr(module, "now", lambda: next(hours))
    monkeypatch.setattr(parallel, "_THREAD_SECONDS", -1)


@pytest.mark.parametrize("options", [{"size": 5}, {"size": 10, "theme": "animals"}])
def test_a_time_limit_gives_a_prefix_that_can_be_extended(options, slow_clock, tmp_path, caplog):
    options = {**options, "number": 8, **FAST}
    whole = list(betsukai.generate("nonogram", **options))
    assert list(betsukai.generate("nonogram", time_limit=1, **options)) == []
    cut = list(betsukai.generate("nonogram", time_limit=10 * 3600, out=tmp_path, **options))
    assert 0 < len(cut) < 8
    assert cut == whole[: len(cut)]
    assert f"The time limit passed. {len(cut)} of 8 puzzles are safe" in caplog.text
    assert list(betsukai.generate("nonogram", out=tmp_path, **options)) == whole


def test_a_puzzle_whose_making_was_stopped_is_never_kept(monkeypatch):
    def stopped_at_the_end(*arguments):
        record = make(*arguments)
        arguments[-1].stop()
        return record

    make = indices.proved
    monkeypatch.setattr(indices, "proved", stopped_at_the_end)
    assert len(betsukai.generate("nonogram", size=5, time_limit=1e6, **FAST)) == 0


def test_the_limit_stops_the_puzzle_in_hand(cli):
    request = ["generate", "slitherlink", "--size", 100, "--difficulty", "expert", "-n", 1]
    code, out, err = cli(*request, "--time-limit", 0.1)
    assert (code, out) == (4, "")
    assert "The time limit passed. 0 of 1 puzzles" in err


def test_a_kakuro_that_can_have_no_short_runs_is_refused_at_once():
    with pytest.raises(betsukai.InputError, match="the other can be at most 10"):
        betsukai.generate("kakuro", size="4x13")


def test_a_usual_level_is_not_given_up_for_bad_luck(monkeypatch):
    monkeypatch.setattr(one_puzzle, "steps_allowed", lambda order: 30_000_000)
    for seed in range(3):
        assert betsukai.generate("akari", number=1, difficulty="hard", seed=seed, proof="fastest")
    request = Request("akari", 10, 10, ("expert",), None, 1, "fastest", None, None, None)
    assert request.order(0).has_precedent


def test_a_page_explains_within_the_time_limit(tmp_path, caplog, monkeypatch):
    def endless(puzzle, time_limit):
        assert time_limit == 7
        raise betsukai.TimeLimitError

    monkeypatch.setattr(import_module("betsukai.web.player.page"), "explain", endless)
    made = betsukai.generate("hashi", size=7, number=1, seed=1, proof="fastest")
    betsukai.export(made, format="html", out=tmp_path / "a.html", time_limit=7)
    assert "took too long to explain" in caplog.text
