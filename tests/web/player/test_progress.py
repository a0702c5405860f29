"""No work is lost: between tabs, visits, releases and browsers."""

import json

import pytest
from browsers import Firefox, WebKit
from export_samples import example
from page_player import ON_SCREEN, Player, middle_of, page_with, to_ink

from betsukai import Nonogram, Slitherlink, Sudoku

COLOURS = {"r": "#cc0000", "b": "#0000cc"}


# The keys and marks are as the first release saved them, one tap short of the solution.
@pytest.mark.parametrize(
    ("puzzle", "key", "marks", "last"),
    [
        (
            Slitherlink(["221", "2..", "..0"]),
            "f9252529b4b0b319",
            "#,#,.,,,,#,#,,,,,#,?,#,,#,,,,,,,",
            (2, 1.5),
        ),
        (Nonogram.from_picture(["##.", ".##"]), "8d374dae13a98d49", "#,?,.,,#,#", (1.5, 0.5)),
        (
            Nonogram.from_picture(["rr.", ".b."], COLOURS),
            "3890ea7970010aef",
            "r,r,.,,,",
            (1.5, 1.5),
        ),
        (
            Sudoku(["12.4", "..1.", "2...", ".3.."]),
            "e7311f4dbdc197d8",
            "1,2,?13,4,3,4,1,2,2,1,4,3,4,3,2,1",
            (2.5, 0.5),
        ),
    ],
)
def test_progress_of_the_first_release_loads(play, puzzle, key, marks, last):
    player = play(puzzle, proof="fastest", keep_non_unique=True)
    saved = json.dumps({"marks": marks, "state": "begun"})
    player.page.evaluate("(pair) => localStorage.setItem(...pair)", [f"betsukai:{key}", saved])
    player.reload()
    assert not player.is_solved
    player.tap(*last)
    player.press("3")
    assert player.is_solved


def test_tabs_follow_each_other_and_undo_survives_a_reload(play, phone):
    first = play(example("nonogram"))
    (tab := phone.new_page()).goto(first.page.url)
    second = Player(tab).open(1)
    first.click(0.5, 2.5)
    tab.wait_for_selector("#world .paint")
    second.click(1.5, 2.5)
    first.page.wait_for_selector("#world .paint >> nth=1")
    first.reload()
    first.choose("Undo")
    assert first.entries[10:12] == ["#", ""]


def test_a_tab_that_heard_nothing_does_not_overwrite(play):
    player = play(example("nonogram"))
    newer = json.dumps({"marks": "," * 10 + "#" + "," * 14, "state": "begun"})
    player.page.evaluate("(pair) => localStorage.setItem(...pair)", [player.key, newer])
    player.click(1.5, 2.5)
    assert player.entries[10:12] == ["#", "#"]


def test_restart_asks_and_can_be_undone(play):
    player = play(example("nonogram"))
    player.click(0.5, 2.5)
    for answer, left in (("Keep it", 1), ("Clear it", 0)):
        player.choose("Restart")
        player.choose(answer)
        assert player.count(".paint") == left
    player.reload()
    player.choose("Undo")
    assert player.count(".paint") == 1


def test_a_browser_that_will_not_store_is_said_to(play):
    player = play(example("nonogram"))
    player.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    player.click(0.5, 2.5)
    assert "won't save your progress" in player.page.inner_text("#warning")
    assert player.open(1).count(".paint") == 1


@pytest.mark.parametrize(
    "saved", ["{", "7", '{"marks": "x"}', '{"marks": "%s", "past": [7]}' % ("," * 24)]
)
def test_damaged_progress_leaves_a_board_to_play(play, saved):
    player = play(example("nonogram"))
    player.page.evaluate("(pair) => localStorage.setItem(...pair)", [player.key, saved])
    player.reload()
    player.click(0.5, 2.5)
    player.choose("Undo")
    assert (player.count(".paint"), player.page.is_disabled("#undo")) == (0, True)


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_other_browsers_open_save_and_solve(kind, tmp_path):
    records = [example(genre) for genre in ("slitherlink", "sudoku", "akari")]
    with kind(tmp_path) as browser:
        for record in records:
            address = page_with([record], tmp_path / record.puzzle.genre, title="t") + "#1"
            *most, last = to_ink(record)
            for part in (most, [last]):
                browser.open("about:blank")
                browser.open(address)
                browser.wait_for("#world")
                assert not browser.value("document.querySelector('#message.solved') !== null")
                points = json.dumps([middle_of(place) for place, _ in part])
                pixels = browser.value(f"{points}.map({ON_SCREEN})")
                for pixel, (_, mark) in zip(pixels, part, strict=True):
                    browser.click(*map(round, pixel))
                    if mark.isdigit():
                        browser.press(mark)
                if part is most:
                    browser.press("?")
                    browser.wait_for("#message.hint")
            browser.wait_for("#message.solved")
