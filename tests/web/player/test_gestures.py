"""What fingers and mice really do, on small screens."""

import random
from dataclasses import replace

import pytest
from export_samples import example, graded
from page_player import slots_of
from random_puzzles import full_grid

import betsukai

pytestmark = pytest.mark.slow

SMALL, USUAL = (375, 553), (390, 664)
NO_STEPS = (betsukai.Step("none", "None.", (), ()),)


def picture(side, shift=0):
    rows = ["".join(".#"[(x // 3 + y // 4 + shift) % 2] for x in range(side)) for y in range(side)]
    return replace(graded(betsukai.Nonogram.from_picture(rows), rows), steps=NO_STEPS)


def large_sudoku():
    grid = full_grid(random.Random(1), 4, 4)
    clues = ["." * 8 + row[8:] for row in grid]
    return replace(graded(betsukai.Sudoku(clues, (4, 4)), grid), steps=NO_STEPS)


def marked(player, record):
    """The player's own marks, by place."""
    puzzle = record.puzzle
    pairs = zip(slots_of(puzzle), player.entries, strict=True)
    return {at: e for at, e in pairs if e and puzzle.given_marks[puzzle.answer.index[at]] == "?"}


def cells(player, record):
    return {(x, y): e for (kind, y, x), e in marked(player, record).items() if kind == "cell"}


@pytest.mark.parametrize("screen", [SMALL, USUAL])
def test_a_large_board_that_the_arrow_opens_pans_to_its_last_row(play, screen):
    player = play(picture(30), picture(30, 1), screen=screen)
    player.page.evaluate("document.getElementById('world').remove()")
    player.page.tap("#next")
    player.page.wait_for_selector("#world")
    assert player.message.startswith("Only part of the board")
    for _ in range(5):
        player.touch([(300, 260), (340, 260)], [(100, 110), (140, 110)])
    box, corner = player.page.locator("#board").bounding_box(), player.at(30, 30)
    assert corner[0] < box["x"] + box["width"]
    assert box["y"] + box["height"] - 20 < corner[1] < box["y"] + box["height"]
    player.choose("Whole board")
    assert player.message.startswith("Paint cells")


def test_the_tap_after_a_quick_swipe_counts(play):
    player = play(example("nonogram"), screen=USUAL)
    box = player.page.locator("#undo").bounding_box()
    for _ in range(3):
        player.swipe(*((0.5 + n / 2, 2.5) for n in range(9)))
        player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        player.page.wait_for_selector("#undo:disabled", timeout=20_000)
    assert player.count(".paint") == 0


def test_dragging_a_zoomed_digit_board_leaves_the_selection(play):
    player = play(record := large_sudoku(), screen=SMALL)
    player.tap(1.5, 1.5)
    before = player.at(0, 0)
    player.swipe((5.5, 4.5), (4.5, 3.5), (3.5, 2.5))
    assert player.at(0, 0) == pytest.approx([at - 2 * 37.5 for at in before], abs=1)
    player.choose("1")
    assert cells(player, record) == {(1, 1): "1"}


def test_a_drag_paints_only_what_is_in_view_and_scrolls_on(play):
    player = play(record := picture(40), screen=USUAL)
    player.touch([(300, 300), (340, 300)], [(100, 300), (140, 300)])
    player.page.evaluate(
        "() => { window.frames_ = []; requestAnimationFrame = (f) => frames_.push(f); }"
    )
    edge = player.page.evaluate("document.querySelector('#board > svg').viewBox.baseVal.x")
    player.drag((edge + 4, 2.5), (edge - 3, 2.5), lets_go=False)  # on to the pinned clues
    assert player.count(".paint") == 5
    player.page.evaluate("() => { for (let n = 0; n < 40; n += 1) frames_.shift()(50 * n); }")
    player.page.mouse.up()
    assert sorted(cells(player, record)) == [(x, 2) for x in range(int(edge + 4) + 1)]
    assert player.page.evaluate("document.querySelector('#board > svg').viewBox.baseVal.x") == 0


def test_a_drag_round_a_star_crosses_out_all_the_way(play):
    player = play(record := example("star-battle"), screen=SMALL)
    player.tap(1.5, 1.5)
    player.swipe((0.5, 0.5), (2.5, 0.5), (2.5, 2.5), (0.5, 2.5), (0.5, 0.5))
    ring = {(x, y): "." for x in range(3) for y in range(3)}
    assert cells(player, record) == ring | {(1, 1): "*"}


@pytest.mark.parametrize(
    ("genre", "tool", "mark"),
    [("nurikabe", "Shade", "#"), ("nurikabe", "Dot", "."), ("akari", "Bulb", ".")],
)
def test_a_drag_from_a_clue_marks_and_erases_nothing(play, genre, tool, mark):
    clue = {"nurikabe": "2", "akari": "#"}[genre]
    puzzle = betsukai.new_puzzle(genre, clues=[[clue, *"..."], [*"...."]])
    player = play(puzzle, keep_non_unique=True, proof="fastest")
    player.click(2.5, 0.5, "right")
    player.choose(tool)
    player.swipe((0.5, 0.5), (3.5, 0.5), (3.5, 1.5))
    assert player.entries[1:] == [mark, ".", mark, "", "", "", mark]


@pytest.mark.parametrize("is_over", [True, False])
def test_a_tight_corner_goes_through_the_cell_that_was_entered(play, is_over):
    player = play(record := example("masyu"), screen=SMALL)
    player.swipe((0.5, 0.5), (1.08, 0.92) if is_over else (0.92, 1.08), (1.5, 1.5))
    over, under = {("right", 0, 0), ("below", 0, 1)}, {("below", 0, 0), ("right", 1, 0)}
    assert set(marked(player, record)) == (over if is_over else under)


def test_yajilins_shade_tool_takes_the_whole_cell(play):
    player = play(record := example("yajilin"), screen=SMALL)
    player.choose("Shade")
    player.tap(0.95, 0.5)
    player.swipe((2.5, 0.5), (4.5, 0.5))
    dots = {("cell", 0, x): "." for x in (2, 3, 4)}
    assert marked(player, record) == {("cell", 0, 0): "#"} | dots


def test_a_double_click_enters_a_digit_or_a_note_once(play):
    player = play(record := example("sudoku"))
    [(cell, digit), (other, note), *_] = open_cells(record)
    player.click(cell[0] + 0.5, cell[1] + 0.5)
    player.page.dblclick(f"#tools button >> text='{digit}'")
    player.press(digit)
    player.page.dblclick("#tools button >> text=Pencil")
    player.click(other[0] + 0.5, other[1] + 0.5)
    player.page.dblclick(f"#tools button >> text='{note}'")
    assert cells(player, record) == {cell: digit, other: f"?{note}"}


def open_cells(record):
    rows = enumerate(record.puzzle.clues)
    return [
        ((x, y), record.solution[y][x]) for y, row in rows for x, c in enumerate(row) if c == "."
    ]


def test_the_pencil_spares_a_digit_and_says_why_it_notes_nothing(play):
    player = play(record := betsukai.check(betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])))
    player.press("3", "Space", "2")
    assert player.message == "A cell with a digit takes no notes."
    player.tap(0.5, 1.5)
    assert player.message.startswith("Put every digit")
    player.choose("2")
    assert player.message == "The 2 at r3c1 rules that note out."
    assert player.page.locator(".clash rect").count() == 2
    assert cells(player, record) == {(2, 0): "3"}
