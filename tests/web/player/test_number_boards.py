"""Typing and dragging whole numbers."""

from export_samples import example

import betsukai
from betsukai.model.numbers import spelt


def numbers_of(player):
    return " ".join(spelt(entry[0]) if entry[:1] not in "?!" else "." for entry in player.entries)


def test_a_hidato_is_solved_by_keys_buttons_and_drags(play):
    player = play(record := example("hidato"))
    player.click(3.5, 0.5)
    player.press("1", "5", "ArrowLeft", "ArrowDown", "9", "5")  # 95 is too large
    player.tap(0.5, 3.5)
    player.page.get_by_role("button", name="1", exact=True).dblclick()
    player.drag((1.5, 1.5), (0.5, 1.5))
    assert numbers_of(player) == "3 4 16 15 2 1 5 14 10 12 . . 11 . . 7"
    player.drag((3.5, 1.5), (2.5, 2.5))  # down, as the 15 is there, and across a corner
    player.drag((3.5, 3.5), (0.5, 3.5), (1.5, 3.5))
    player.click(3.5, 2.5)
    player.press("9")
    assert player.message == "9 is at r3c4 and r4c2."
    player.press("Enter", "6")
    assert player.is_solved
    assert numbers_of(player) == " ".join(record.solution)


def test_a_fillomino_is_solved_by_drags_and_shows_its_walls(play):
    player = play(record := example("fillomino"))
    player.drag((0.5, 0.5), (2.5, 0.5))
    assert player.message == "The area of the 3 at r1c1 has too many cells."
    player.press("Backspace")
    player.swipe((1.5, 0.5), (1.5, 1.5))
    assert "M1 1v1" in player.page.get_attribute(".parting", "d")
    player.drag((0.5, 1.5), (0.5, 2.5))
    player.drag((3.5, 0.5), (3.5, 2.5))
    player.drag((1.5, 2.5), (2.5, 2.5), (2.5, 0.5))
    player.drag((1.5, 3.5), (2.5, 3.5))
    player.tap(0.5, 3.5)
    player.choose("1")
    assert player.is_solved
    assert numbers_of(player) == " ".join(record.solution)


def test_notes_may_have_several_digits(play):
    player = play(example("hidato"))
    player.click(2.5, 2.5)
    player.press("Space", "1", "3", "Enter", "6", "Enter", "8", "Enter", "6")
    assert player.page.locator(".marks-layer .note").all_text_contents() == ["8", "13"]


def test_a_probe_is_shown_step_by_step(play):
    options = {"size": 6, "difficulty": "expert", "fair": False, "proof": "fastest"}
    player = play(*betsukai.generate("hidato", seed=1, **options))
    while "a contradiction follows" not in player.hint():
        player.press("?")
    player.choose("Step by step")
    assert player.message.count("Suppose that r") == player.page.locator(".supposed text").count()
    player.press("Escape")
    assert not [text for text in player.take_all_hints() if "the answer" in text]
    assert player.is_solved
