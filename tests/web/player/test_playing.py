"""Marking each kind of board, in Chromium on a phone's screen."""

from dataclasses import replace

import pytest
from export_samples import CREDITS, HOSTILE, credited, example, graded
from page_player import slots_of, taps_for, to_ink

import betsukai
from betsukai.genres import GENRES, declared
from betsukai.web.player.data import board_of
from betsukai.web.player.page import text_of

AS_IT_IS = {"keep_non_unique": True, "proof": "fastest"}
# The dots at which the example's loop turns.
CORNERS = [(0, 1), (1, 1), (1, 2), (2, 2), (2, 1), (3, 1), (3, 0), (4, 0), (4, 2), (3, 2), (3, 4)]
CORNERS += [(1, 4), (1, 3), (0, 3), (0, 1)]


@pytest.mark.parametrize("genre", [*GENRES, "colour"])
def test_taps_finish_every_genre_and_one_wrong_mark_never_does(play, genre):
    record = example(genre)
    player = play(record, screen=(1200, 1200) if record.puzzle.width > 20 else None)
    puzzle, inked, slots = record.puzzle, dict(to_ink(record)), slots_of(record.puzzle)
    right = [inked.get(place, "") for place in slots]
    free = [n for n, at in enumerate(slots) if puzzle.given_marks[puzzle.answer.index[at]] == "?"]
    for slot in free[:: len(free) // 2]:
        other = next(mark for mark in puzzle.marks if mark != (right[slot] or "."))
        assert not player.open(1, [*right[:slot], other, *right[slot + 1 :]]).is_solved
    last = dict([*inked.items()][-3:])
    player.open(1, [mark * (place not in last) for place, mark in zip(slots, right, strict=True)])
    for place, mark in last.items():
        assert player.page.locator("#message.clash, #message.solved").count() == 0
        if genre == "colour":
            player.page.click(f"#tools button >> nth={puzzle.marks.index(mark) - 1}")
        for point, digit in taps_for(puzzle, place, mark):
            player.tap(*point)
            for key in digit:
                player.choose(key) if place == max(last) else player.press(key)
    assert player.is_solved


@pytest.mark.parametrize(
    ("genre", "fields", "marks", "clash"),
    [
        ("nurikabe", {"clues": [[*"1.1"], [*"..."]]}, ",#,,#,.,#", "The sea is cut in two."),
        ("nurikabe", {"clues": [[*"3.."], [*"..."]]}, ",,#,#,#,", "no room to grow to its size."),
        ("nurikabe", {"clues": [[*"3.1"]]}, ",.,", "The 3 at r1c1 is joined to another number."),
        ("hashi", {"clues": ["1.1", "...", "1.1"]}, "#,#,,", "Some islands are cut off"),
        ("binairo", {"clues": ["0101", "010.", "....", "...."]}, ",,,,,,,1,,,,,,,,", "1 and 2"),
        ("futoshiki", {"clues": ["2.", ".."], "less": [[(0, 0), (0, 1)]]}, ",,,", "r1c1 < r1c2"),
        ("akari", {"clues": ["..."]}, "*,,*", "The bulb at r1c1 shines on another."),
    ],
)  # fmt: skip
def test_a_clash_is_named(play, genre, fields, marks, clash):
    player = play(betsukai.new_puzzle(genre, **fields), **AS_IT_IS)
    assert clash in player.open(1, marks.split(",")).message


def test_the_list_has_an_icon_for_every_board():
    boards = {board_of(declared(genre).example.puzzle) for genre in GENRES}
    page = text_of("player/page.html")
    assert {board for board in boards if f'id="icon-{board}"' not in page} == set()


def test_one_bridge_may_yet_be_two(play):
    player = play(example("hashi"))
    player.swipe((0.5, 2.5), (0.5, 1.4))  # up from the 4, where two belong
    player.click(2, 2.5)
    assert [entry for entry in player.entries if entry] == ["#", "#"]
    assert player.page.locator("#message.clash").count() == 0
    assert "wrong" not in player.hint()
    player.press("Escape", "Shift+ArrowUp", "Shift+ArrowDown", "ArrowUp", "Shift+ArrowRight")
    player.click(4.5, 1.5)
    assert player.is_solved


def test_a_cell_among_lines_is_shaded_and_dotted(play):
    player = play(example("yajilin"))
    player.tap(0.5, 0.5)
    player.drag((2.5, 0.5), (4.5, 0.5))
    player.press("ArrowDown", "Space", "Space")
    assert [player.count(kind) for kind in (".shade", ".line", ".dot")] == [1, 2, 1]


def test_a_bulb_shows_what_it_lights(play):
    player = play(example("akari"))
    player.tap(2.5, 0.5)
    assert player.page.locator(".lit").count() == 3


def test_notes_keep_clear_of_a_target(play):
    player = play(example("killer"))
    player.press("Space", "1")
    note = player.page.locator(".note").evaluate("(note) => note.transform.baseVal[0].matrix.f")
    assert note > 0.45


@pytest.mark.parametrize("gesture", ["drag", "swipe"])
def test_a_loop_is_drawn_in_one_stroke(play, gesture):
    player = play(example("slitherlink"))
    getattr(player, gesture)(*CORNERS)
    assert player.is_solved
    player.choose("Undo")
    assert (player.is_solved, player.count(".line")) == (False, 0)
    player.press("Control+Shift+Z")
    assert player.is_solved


def test_lines_are_extended_taken_back_and_erased(play):
    player = play(example("slitherlink"))
    player.tap(0.5, 0.5)  # a clue
    player.drag((0, 4), (3, 4), (2, 4))
    assert player.count(".line") == 2
    player.drag((1, 4), (4, 4))  # on from the last of them
    assert player.count(".line") == 4
    player.drag((4, 4), (2, 4))
    player.click(0.5, 0, "right")
    player.press("ArrowDown", "Shift+ArrowRight")
    assert (player.count(".line"), player.count(".cross")) == (3, 1)


def test_a_line_joins_the_centres_of_cells_and_a_clash_is_named(play):
    player = play(example("masyu"))
    player.swipe((1.5, 0.88), (2.5, 0.5), (3.5, 0.5))
    assert (
        player.message == "The loop must turn at the black pearl at r1c3, which it no longer can."
    )
    assert player.count(".line.wrong") == 2


def test_the_rules_decide_what_is_solved(play):
    player = play(betsukai.Slitherlink(["..."]), **AS_IT_IS)
    assert player.page.is_disabled("#hint")
    player.drag((2, 0), (3, 0))
    player.drag((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    player.drag((3, 0), (3, 1), (2, 1), (2, 0))
    assert player.message.startswith("There must be just one loop")
    player.drag((2, 0), (3, 0), (3, 1), (2, 1), (2, 0))
    assert player.is_solved


def test_a_drag_keeps_its_line_shows_its_length_and_can_back_up(play):
    player = play(example("nonogram"))
    player.drag((0.5, 2.95), (0.9, 3.1), (1.2, 3.1), (4.5, 3.4), (3.5, 3.4), lets_go=False)
    assert player.page.inner_text("#length") == "4"
    player.page.mouse.up()
    assert [slot for slot, entry in enumerate(player.entries) if entry] == [10, 11, 12, 13]
    player.click(2.5, 4.5, "right")
    player.swipe((1.5, 1.5), (1.5, 3), (1.5, 4.5))
    player.drag((2.5, 1.5), (3.5, 1.5))
    player.tap(4.5, 2.5)
    player.choose("Pencil")
    player.tap(0.5, 0.5)
    assert [player.count(kind) for kind in (".paint", ".cross", ".pencil")] == [10, 1, 1]
    player.press("1", "ArrowRight", "ArrowRight", "Space", "ArrowRight", *["ArrowDown"] * 3)
    assert not player.is_solved
    player.press("Shift+ArrowDown")
    assert player.is_solved


def test_a_drag_between_stars_crosses_out(play):
    player = play(example("star-battle"))
    player.tap(1.5, 1.5)
    player.drag((0.5, 1.5), (4.5, 1.5))
    assert player.entries[5:10] == [*".*..."]


def test_erasing_a_mistyped_digit_brings_the_notes_back(play):
    player = play(example("sudoku"))
    player.press("Space", "3", "ArrowDown", "ArrowRight", "2", "3", "Space")
    assert player.count(".note") == 3
    player.press("3")
    assert player.count(".note") == 0
    player.press("1")
    assert player.message == "Row 2 has two 1s."
    player.press("Backspace", "ArrowUp", "3")  # a given stays
    assert (player.count(".note"), player.count(".entered")) == (3, 0)


def test_a_title_waits_for_the_solve_and_stays_text(play):
    record = example("slitherlink")
    player = play(replace(record, puzzle=credited(record.puzzle, **CREDITS)), title=HOSTILE)
    assert HOSTILE not in player.page.inner_text("body")
    assert CREDITS["licence"] in player.page.inner_text("#credit")
    player.drag(*CORNERS)
    assert player.message == f"Solved: {HOSTILE}"
    player.page.get_by_label("All puzzles").click()
    assert player.page.inner_text(".card.solved small") == HOSTILE
    assert player.page.inner_text("#list h1") == player.page.title() == HOSTILE
    assert "1 of 1 solved" in player.page.inner_text("#list")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_large_board_moves_under_pinned_clues_and_tools(play):
    rows = ["".join(".#"[(x // 3 + y // 4) % 2] for x in range(40)) for y in range(40)]
    step = betsukai.Step("none", "None.", (), ())
    player = play(replace(graded(betsukai.Nonogram.from_picture(rows), rows), steps=(step,)))
    assert player.message.startswith("Only part of the board is in view")

    def cell():
        return player.at(1, 0)[0] - player.at(0, 0)[0]

    def pinned():
        return player.page.eval_on_selector_all(
            "#board > svg:has(use)",
            "(pins) => pins.map(({ viewBox }) => [viewBox.baseVal.x, viewBox.baseVal.y])",
        )

    size, (left, top) = cell(), pinned()
    player.touch([(300, 400), (340, 400)], [(250, 350), (290, 350)], [(200, 300), (240, 300)])
    assert (cell(), player.count("*")) == (pytest.approx(size), 0)
    assert pinned() == [
        [left[0], pytest.approx(100 / size, abs=0.2)],
        [pytest.approx(100 / size, abs=0.2), top[1]],
    ]
    player.touch([(260, 350), (300, 350)], [(250, 350), (310, 350)], [(240, 350), (320, 350)])
    assert cell() == pytest.approx(2 * size)
    player.tap(9.5, 11.5)
    assert player.entries.index("#") == 11 * 40 + 9
    player.choose("Move the board")
    player.touch([(300, 300)], [(250, 300)])
    assert player.count(".paint") == 1
    player.choose("Whole board")
    assert player.at(40, 40)[0] < 390
    assert player.page.evaluate(
        "[document.documentElement.scrollHeight, visualViewport.scale]"
    ) == [720, 1]
    player.choose("Help")
    assert "Two fingers" in player.page.inner_text("#help")


def test_a_ship_too_many_is_a_clash_and_one_that_may_grow_is_not(play):
    puzzle = betsukai.new_puzzle("battleships", ["......"] * 3, outside={}, fleet=[3, 2, 1])
    player = play(puzzle, **AS_IT_IS)
    for row, clash in (("#.#...", "length 1"), ("####  ", "length 4"), ("#.#   ", None)):
        player.open(1, [*map(str.strip, row), *"......", *[""] * 6])
        assert player.page.locator("#message.clash").count() == bool(clash)
        assert not clash or f"A ship of {clash} would be one too many" in player.message


def test_candidates_keep_within_the_size_of_a_region(play):
    player = play(example("suguru"))
    player.choose("Candidates")
    assert player.entries[-1] == "?1"
