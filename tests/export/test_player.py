"""The page, played in Chromium through real mouse, touch and key events."""

from dataclasses import replace

import pytest
from export_samples import CREDITS, HOSTILE, credited, example, program

import betsukai
from betsukai.grid.layers import edges_of

KINDS = ("slitherlink", "nonogram", "colour", "sudoku")
NUMBERS = {kind: number for number, kind in enumerate(KINDS, 1)}
_ON_SCREEN = """([x, y]) => {
    const board = document.getElementById("board");
    const point = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    return [point.x, point.y];
}"""


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    easy = betsukai.Grade("simple", "easy", 1)
    records = [
        replace(r, puzzle=credited(r.puzzle, **CREDITS), grade=easy) for r in map(example, KINDS)
    ]
    out = tmp_path_factory.mktemp("player")
    return betsukai.export(records, format="html", out=out, title=HOSTILE)[0].as_uri()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(has_touch=True, viewport={"width": 390, "height": 780})


@pytest.fixture
def play(tab, address):
    """Opens a puzzle afresh. The page may raise no error, and fetch nothing."""
    faults = []

    def on_request(request):
        if not request.url.startswith(("file:", "data:")):
            faults.append(request.url)

    def opened(kind, at=address):
        tab.goto(at)
        tab.evaluate("localStorage.clear()")
        tab.click(f".card[href='#{NUMBERS.get(kind, kind)}']")
        tab.wait_for_selector("#board")
        return Player(tab)

    def on_error(error):
        faults.append(error)

    tab.on("pageerror", on_error)
    tab.on("request", on_request)
    yield opened
    tab.remove_listener("pageerror", on_error)
    tab.remove_listener("request", on_request)
    assert not faults


class Player:
    def __init__(self, page):
        self.page = page

    def at(self, x, y):
        return self.page.evaluate(_ON_SCREEN, [x, y])

    def click(self, x, y, button="left"):
        self.page.mouse.click(*self.at(x, y), button=button)

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.at(x, y))

    def drag(self, first, *rest):
        self.page.mouse.move(*self.at(*first))
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*self.at(*point))
        self.page.mouse.up()

    def swipe(self, *points):
        device = self.page.context.new_cdp_session(self.page)
        for number, point in enumerate(points):
            touches = [dict(zip("xy", self.at(*point), strict=True))]
            kind = "touchMove" if number else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def count(self, kind):
        return self.page.locator(f"#board .marks {kind}").count()

    def hint(self):
        self.press("?")
        self.page.wait_for_selector("#message button")
        return self.page.inner_text("#message")

    @property
    def is_solved(self):
        return self.page.is_visible("#message.solved")


def cells_of(grid):
    return [(x, y, mark) for y, row in enumerate(grid) for x, mark in enumerate(row)]


# The dots at which the example's loop turns.
CORNERS = [(0, 1), (1, 1), (1, 2), (2, 2), (2, 1), (3, 1), (3, 0), (4, 0), (4, 2), (3, 2), (3, 4)]
CORNERS += [(1, 4), (1, 3), (0, 3), (0, 1)]


@pytest.mark.parametrize("gesture", ["drag", "swipe"])
def test_a_loop_is_drawn_in_one_stroke(play, gesture):
    player = play("slitherlink")
    getattr(player, gesture)(*CORNERS)
    assert player.is_solved
    assert player.page.inner_text("#message h2") == f"Solved: {HOSTILE}"
    player.choose("Undo")
    assert (player.is_solved, player.count(".line")) == (False, 0)
    player.press("Control+Shift+Z")
    assert player.is_solved


def test_a_loop_is_drawn_by_taps_and_keys(play):
    player = play("slitherlink")
    for x, y, mark in cells_of(edges_of(example("slitherlink").solution)):
        if mark == "#" and (x, y) not in [(1, 2), (2, 3)]:
            player.tap(x / 2, y / 2)
    player.click(0.5, 0, "right")
    player.press(*["ArrowLeft"] * 2, "ArrowDown", "Shift+ArrowRight")
    assert (player.is_solved, player.count(".cross")) == (False, 1)
    player.press("Shift+ArrowDown")
    assert player.is_solved


def test_the_rules_decide_what_is_solved(play, tmp_path):
    puzzle = betsukai.Slitherlink(["..."])
    [path] = betsukai.export(
        puzzle, format="html", out=tmp_path, keep_non_unique=True, proof="fastest"
    )
    player = play(1, path.as_uri())
    assert player.page.is_disabled("#hint")
    player.drag((2, 0), (3, 0))
    player.drag((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    player.drag((3, 0), (3, 1), (2, 1), (2, 0))
    assert (player.count(".line"), player.is_solved) == (8, False)
    player.drag((2, 0), (3, 0), (3, 1), (2, 1), (2, 0))
    assert player.is_solved


def test_a_nonogram_is_painted_by_drags_taps_and_keys(play):
    player = play("nonogram")
    player.click(2.5, 4.5, "right")
    player.drag((0.5, 2.5), (2.5, 2.6), (4.5, 3.4))  # it keeps to its row
    player.swipe((1.5, 1.5), (1.5, 3), (1.5, 4.5))
    player.drag((2.5, 1.5), (3.5, 1.5))
    player.choose("Pencil")
    player.tap(0.5, 0.5)
    assert [player.count(kind) for kind in (".paint", ".cross", ".pencil")] == [10, 1, 1]
    player.press("1", "ArrowRight", "ArrowRight", "Space", "ArrowRight", *["ArrowDown"] * 3)
    assert not player.is_solved
    player.press("Shift+ArrowDown")
    assert player.is_solved


def test_a_colour_nonogram_needs_the_right_colours(play):
    player = play("colour")
    painted = [cell for cell in cells_of(example("colour").solution) if cell[2] != "."]
    for x, y, _ in painted:
        player.tap(x + 0.5, y + 0.5)
    assert (player.count(".paint"), player.is_solved) == (len(painted), False)
    for x, y, mark in painted:
        if mark != "b":
            player.choose(f"Colour {mark}")
            player.click(x + 0.5, y + 0.5)
    assert player.is_solved


def test_a_sudoku_is_filled_by_keys_and_buttons(play):
    player, record = play("sudoku"), example("sudoku")
    player.press("Space", "3", "4", "Space", "ArrowDown", "ArrowLeft", "1")
    assert (player.count(".pencil"), player.count(".wrong")) == (2, 3)
    player.press("Backspace", "ArrowUp", "4")
    assert player.count(".entered") == 0  # a given stays
    for x, y, digit in cells_of(record.solution):
        if record.puzzle.clues[y][x] == ".":
            assert not player.is_solved
            player.tap(x + 0.5, y + 0.5)
            player.choose(digit) if y == 1 else player.press(digit)
    assert player.is_solved


def test_progress_is_kept_and_a_title_waits_for_the_solve(play):
    player = play("slitherlink")
    player.drag(*CORNERS[:-1])
    assert HOSTILE not in player.page.inner_text("body")
    assert CREDITS["licence"] in player.page.inner_text("#credit")
    player.page.reload()
    player.drag(*CORNERS[-2:])
    player.page.get_by_label("All puzzles").click()
    assert player.page.inner_text(".card.solved small") == HOSTILE
    assert player.page.inner_text("#list h1") == player.page.title() == HOSTILE
    assert "1 of 4 solved" in player.page.inner_text("#list")
    assert player.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.parametrize("kind", KINDS)
def test_hints_are_our_steps_and_finish_the_puzzle(play, kind):
    player = play(kind)
    steps = betsukai.explain(example(kind).puzzle)
    for _ in steps:
        if not player.is_solved:
            while "Go on" in (told := player.hint()):
                pass
            assert told.split("\n")[0] in [step.text for step in steps]
            player.press("?")
    assert player.is_solved


def test_a_hint_first_takes_back_a_mistake(play):
    player = play("nonogram")
    player.click(0.5, 0.5)
    assert "The outlined mark is wrong" in player.hint()
    player.choose("Take it back")
    assert player.count(".paint") == 0


def test_a_hint_tells_what_was_ruled_out_first(play, tmp_path):
    place = betsukai.Place("cell", 0, 2)
    steps = (
        betsukai.Step("pointing", "Not 1.", (), (betsukai.Fix(place, "1", holds=False),)),
        betsukai.Step("single", "So 3.", (), (betsukai.Fix(place, "3"),)),
    )
    record = replace(example("sudoku"), steps=steps)
    player = play(1, betsukai.export(record, format="html", out=tmp_path)[0].as_uri())
    assert player.hint().startswith("Not 1.")
    player.choose("Go on (1 of 2)")
    assert (player.page.inner_text("#message p"), player.count(".entered")) == ("So 3.", 0)
    player.choose("Fill it in")
    assert player.page.text_content(".entered") == "3"


def test_where_the_steps_end_a_hint_says_so(play, tmp_path):
    first = betsukai.explain(example("sudoku").puzzle)[:1]
    record = replace(example("sudoku"), steps=tuple(first))
    player = play(1, betsukai.export(record, format="html", out=tmp_path)[0].as_uri())
    assert first[0].text in player.hint()
    player.press("?")
    assert "this comes from the answer" in player.hint()
    player.choose("Reveal it")
    assert (player.count(".entered"), player.count(".wrong")) == (2, 0)
