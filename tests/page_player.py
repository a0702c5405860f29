"""Someone who plays the page, through real mouse, touch and key events."""

import json
from contextlib import contextmanager
from functools import cache

import pytest
from export_samples import program
from random_puzzles import made

import betsukai
from betsukai.model.numbers import spelt
from betsukai.web.player.data import board_of

_SIDES = {"nonogram": 8, "calcudoku": 5, "futoshiki": 5, "hashi": 7, "akari": 7, "samurai": 21}
ON_SCREEN = """([x, y]) => {
    const world = document.getElementById("world");
    const point = new DOMPoint(x, y).matrixTransform(world.getScreenCTM());
    return [point.x, point.y];
}"""
_OPEN = """async ([number, key, saved]) => {
    if (saved) localStorage.setItem(key, saved);
    document.getElementById("world")?.remove();
    if (location.hash === `#${number}`) dispatchEvent(new Event("hashchange"));
    else location.hash = number;
    for (const end = Date.now() + 20000; !document.getElementById("world"); ) {
        if (Date.now() > end) throw new Error("the puzzle did not open");
        await new Promise((done) => setTimeout(done));
    }
}"""

# It presses the key as fast as the page answers, and gives what each stage says.
_TAKE_ALL = """(selector) => {
    const [said, key] = [[], { key: "?", bubbles: true }];
    for (let turn = 0; !document.querySelector("#message.solved") && turn < 6000; turn += 1) {
        document.body.dispatchEvent(new KeyboardEvent("keydown", key));
        said.push(...[...document.querySelectorAll(selector)].map((each) => each.textContent));
    }
    return said;
}"""


@contextmanager
def chromium():
    path = program("chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def page_with(records, folder, **options):
    return betsukai.export(records, format="html", out=folder, **options)[0].as_uri()


def levels_of(genre):
    """Three levels, at a size that has them."""
    return made(genre, _SIDES.get(genre, 6), 3)


@cache
def slots_of(puzzle):
    """The places in the order in which progress is saved."""
    return sorted(puzzle.answer.places, key=lambda place: place.kind)


def middle_of(place):
    right, down = {"across": (0.5, 0), "down": (0, 0.5), "right": (1, 0.5), "below": (0.5, 1)}.get(
        place.kind, (0.5, 0.5)
    )
    return place.column + right, place.row + down


def to_ink(record):
    """Each place that a player must mark, with its mark."""
    puzzle = record.puzzle
    marks = zip(
        puzzle.answer.places,
        puzzle.answer.marks_in(record.solution),
        puzzle.given_marks,
        strict=True,
    )
    return [(place, mark) for place, mark, given in marks if given == "?" and mark != "."]


def taps_for(puzzle, place, mark):
    """Each point to tap for a mark, with any digit to enter there."""
    board = board_of(puzzle)
    if board in ("chain", "areas"):
        return [(middle_of(place), spelt(mark))]
    is_second = (board, mark) in (("bridges", "="), ("binary", "1"), ("two-symbols", "1"))
    return [(middle_of(place), mark * (board == "digits"))] * (1 + is_second)


class Player:
    def __init__(self, page):
        self.page = page
        self.puzzles = json.loads(page.text_content("#book")).get("puzzles")

    def open(self, number, marks=None):
        """With `marks`, as if an earlier visit had saved them."""
        self.key = f"betsukai:{self.puzzles[number - 1]['key']}"
        saved = marks and json.dumps({"marks": ",".join(marks), "state": "begun"})
        self.page.evaluate(_OPEN, [number, self.key, saved])
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#world")

    def at(self, x, y):
        return self.page.evaluate(ON_SCREEN, [x, y])

    def click(self, x, y, button="left"):
        self.page.mouse.click(*self.at(x, y), button=button)

    def tap(self, x, y):
        self.page.touchscreen.tap(*self.at(x, y))

    def drag(self, first, *rest, lets_go=True):
        self.page.mouse.move(*self.at(*first))
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*self.at(*point))
        if lets_go:
            self.page.mouse.up()

    def swipe(self, *points):
        self.touch(*([self.at(*point)] for point in points))

    def touch(self, *moments):
        """Each moment has the pixel of every finger."""
        device = self.page.context.new_cdp_session(self.page)
        for number, fingers in enumerate(moments):
            touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
            kind = "touchMove" if number else "touchStart"
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def choose(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def count(self, kind):
        return self.page.locator(f"#world .marks-layer {kind}").count()

    def hint(self):
        """As far as its reasons."""
        for _ in range(2):
            if not self.page.locator("#play.explaining").count():
                self.press("?")
        return self.message

    def take_all_hints(self, selector="#play.explaining #message p"):
        return self.page.evaluate(_TAKE_ALL, selector)

    @property
    def message(self):
        return self.page.text_content("#message p")

    @property
    def entries(self):
        saved = self.page.evaluate("(key) => localStorage.getItem(key)", self.key)
        return json.loads(saved)["marks"].split(",")

    @property
    def is_solved(self):
        return self.page.is_visible("#message.solved")
