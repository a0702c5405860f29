"""A hint on the screen: its stages, its buttons, and what it leaves behind."""

import re

from export_samples import example
from random_puzzles import made


def test_a_double_click_fills_in_nothing_and_escape_closes(play):
    player = play(example("sudoku"))
    player.page.dblclick("#hint")
    assert (player.page.locator("#message.pointing").count(), player.count(".entered")) == (1, 0)
    player.page.wait_for_selector("#message button:not([aria-disabled]) >> text=Why?")
    player.page.dblclick("text=Why?")
    assert player.count(".entered") == 0
    player.press("Escape")
    assert player.page.locator(".target, #message.hint").count() == 0


def take_hints_until(player, button):
    while button not in (player.hint() and player.page.inner_text("#message")):
        assert not player.is_solved
        player.press("?")


def test_eliminations_are_kept_as_notes(play):
    player = play(example("kakuro"))
    take_hints_until(player, "Mark it")
    first = player.message
    player.choose("Mark it and go on")
    player.reload()
    assert player.count(".note") > 0
    assert player.hint() != first


def test_a_chain_is_shown_on_the_board_with_a_way_back(play):
    player = play(made("masyu", 7)[3])
    take_hints_until(player, "Step by step")
    text, entries, supposed = player.message, player.entries, player.page.locator(".supposed > *")
    player.choose("Step by step")
    assert re.match(r"1 of \d+\.Suppose that", player.page.text_content("#message section"))
    assert supposed.count() == 1
    player.choose("Next")
    assert supposed.count() > 1
    player.choose("Previous")
    player.choose("Previous")
    assert (player.message, supposed.count(), player.entries) == (text, 0, entries)
