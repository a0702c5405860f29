"""Hints in stages, notes, sums and colours; and that all of it can be seen."""

import re
from functools import cache

import pytest
from export_samples import example
from page_player import slots_of
from random_puzzles import made

import betsukai
from betsukai.genres import GENRES
from betsukai.words.language import ENGLISH
from betsukai.words.wording import brief_of

pytestmark = pytest.mark.slow

SUDOKU = betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])
KAKURO = example("kakuro")


@cache
def with_a_chain():
    """It needs an XY-chain."""
    rows = ".86.9.... 1.76..9.. .2.1...5. 4.3...... ...814... "
    rows += "......1.6 .5...7.1. ..1..68.5 ....2.36."
    return betsukai.check(betsukai.Sudoku(rows.split()), proof="fastest")


def test_a_hint_says_where_then_why_and_then_marks(play):
    player = play(example("sudoku"))
    player.choose("Hint")
    assert player.page.inner_text("#message h2") in ("Hidden single", "Naked single")
    assert not re.search(r"\d", player.message)
    assert player.page.locator(".target").count() == 0 < player.page.locator(".reasons *").count()
    player.choose("Why?")
    row, column = re.search(r"r(\d)c(\d)", player.message).groups()
    assert player.page.inner_text("#message small") == (
        f"r{row}c{column} is row {row}, column {column}."
    )
    player.choose("Hint")
    assert (player.page.locator(".target").count(), player.count(".entered")) == (1, 0)
    player.choose("Fill it in")
    assert player.count(".entered") == 1


def test_a_sudokus_chain_is_stepped_through_with_its_links(play):
    record = with_a_chain()
    player = play(record)
    while "Step by step" not in (player.hint() and player.page.inner_text("#message")):
        assert not player.is_solved
        player.press("?")
    text, links = player.message, player.page.locator(".link")
    total = links.count()
    player.choose("Step by step")
    for number in range(1, total + 1):
        assert links.count() == number
        is_strong = "strong" in links.last.get_attribute("class")
        supposed, follows = player.message.split(", ", 1)
        assert (" not " in supposed, " not " in follows) == (is_strong, not is_strong)
        first, second = (holds_in(record, half) for half in (supposed, follows))
        assert second or not first
        player.choose("Next" if number < total else "Back to the hint")
    assert total >= 2
    assert player.message == text


def holds_in(record, fact):
    cells = re.findall(r"r(\d)c(\d)", fact)
    is_there = any(
        record.solution[int(y) - 1][int(x) - 1] == fact.rstrip(".")[-1] for y, x in cells
    )
    return is_there != (" not " in fact)


def test_candidates_are_filled_in_as_one_move_round_the_players_own(play):
    player = play(SUDOKU)
    player.tap(0.5, 1.5)
    player.press("Space", "4")
    player.choose("Candidates")
    assert player.entries[2:8] == ["?3", "4", "?4", "?4", "1", "?23"]
    player.choose("Undo")
    assert player.count(".note") == 1


@pytest.mark.parametrize("way", ["swipe", "tool", "keys"])
def test_several_cells_take_a_note_together(play, way):
    player = play(SUDOKU)
    if way == "swipe":
        player.swipe((1.5, 1.5), (1.5, 2.5), (2.5, 2.5))
    elif way == "tool":
        player.tap(1.5, 1.5)
        player.choose("Select")
        for point in ((1.5, 2.5), (0.5, 1.5), (2.5, 2.5), (0.5, 1.5)):
            player.tap(*point)
    else:
        player.press("ArrowLeft", "ArrowDown", "Shift+ArrowDown", "Shift+ArrowRight")
    player.choose("4")
    assert [slot for slot, entry in enumerate(player.entries) if entry == "?4"] == [5, 9, 10]
    player.choose("Erase")
    assert player.count(".note") == 0


def test_the_sums_that_a_run_can_still_make_are_listed(play):
    player = play(KAKURO)
    player.tap(2.5, 2.5)
    across, down = player.message.split("\n")
    assert down == "↓ 7 = 1+2+4"
    assert across == "→ 14: 149 158 167 239 248 257 347 356"
    player.press("4")
    assert player.message.startswith("→ 14 = 1+4+9 | 2+4+8 | 3+4+7\n")
    player.choose("Help")
    player.page.get_by_label("List the sums").uncheck()
    assert player.message.startswith("Fill the white cells")


@pytest.mark.parametrize("genre", ["killer", "calcudoku"])
def test_a_cages_list_has_its_answer(play, genre):
    player = play(record := example(genre))
    for cage in (cage for cage in record.puzzle.cages if len(cage.cells) > 1):
        player.tap(cage.cells[0][1] + 0.5, cage.cells[0][0] + 0.5)
        target, ways = player.message.split(" = ")
        assert int(target) == cage.target
        answer = sorted(record.solution[y][x] for y, x in cage.cells)
        assert answer in [sorted(re.findall(r"\d", way)) for way in ways.split("|")]


def test_queens_has_colours_and_crosses_that_go_with_their_star(play):
    player = play(record := example("star-battle"))
    fills = player.page.eval_on_selector_all(
        ".tints-layer rect",
        "(all) => all.map((e) => [e.x.baseVal.value, e.y.baseVal.value, e.getAttribute('fill')])",
    )
    pairs = {(record.puzzle.regions[y][x], fill) for x, y, fill in fills}
    assert (len(fills), len(pairs), len({fill for _, fill in pairs})) == (25, 5, 5)
    player.choose("Auto-cross")
    player.tap(1.5, 1.5)
    player.reload()
    assert player.count(".cross") == 12  # its row, its column and its corners
    assert "r2c2 is a star, so" not in player.hint()
    player.press("Escape")
    player.tap(1.5, 1.5)
    assert player.count(".cross") == 0


def test_a_page_of_one_puzzle_opens_on_it(play):
    page = play(example("akari")).page
    address = page.url.partition("#")[0]
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("#world")
    assert page.is_visible("#board")
    assert not page.is_visible("#next")


def first_elimination(player):
    """The hint, and the entries that taking it gives."""
    text = player.hint()
    assert "Mark it" in player.page.inner_text("#message")
    player.press("?")
    return text, player.entries


def test_a_hint_does_not_return_once_the_notes_show_it(play):
    player = play(KAKURO)
    text, entries = first_elimination(player)
    by_hand = [entry.partition("!")[0] for entry in entries]
    assert player.open(1, by_hand).hint() != text


def test_a_hint_says_when_it_replaces_wrong_notes(play):
    player = play(KAKURO)
    text, entries = first_elimination(player)
    slot = next(n for n, entry in enumerate(entries) if "?" in entry)
    _, y, x = slots_of(KAKURO.puzzle)[slot]
    wrong = re.split("[?!]", entries[slot])[1].replace(KAKURO.solution[y][x], "") + "9"
    marks = [entry * ("?" not in entry) for entry in entries]
    player.open(1, [*marks[:slot], f"?{wrong}", *marks[slot + 1 :]])
    said, after = first_elimination(player)
    assert said.startswith(f"{text} Your notes at r{y + 1}c{x + 1} lack a digit")
    assert after == entries


# For each hint's reasons: what is named or needed and can't be seen.
_HIDDEN = """async () => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const key = () => new KeyboardEvent("keydown", { key: "?", bubbles: true });
    const [faults, texts] = [[], []];
    while (!document.querySelector("#message.solved")) {
        document.body.dispatchEvent(key());
        const text = document.querySelector("#play.explaining #message p")?.textContent ?? "";
        if (text.length < 0.8 * Math.max(1, ...texts.map((each) => each.length))) continue;
        texts.push(text);
        for (const _ of [0, 1]) await new Promise(requestAnimationFrame);
        const [view, matrix] = [box("#board"), document.getElementById("world").getScreenCTM()];
        const [right, foot] = [0, 1].map((axis) => box(`.rulers[data-axis="${axis}"] text`));
        if (right.right > view.right || foot.bottom > view.bottom) faults.push(["numbers", text]);
        for (const [name, row, column] of text.matchAll(/r(\\d+)c(\\d+)/g)) {
            const { x, y } = new DOMPoint(column - 0.5, row - 0.5).matrixTransform(matrix);
            if (x < view.left || x > right.left || y < view.top || y > foot.top)
                faults.push([name, text]);
        }
        for (const selector of ["#undo", "#message div button"])
            if (box(selector).bottom > innerHeight) faults.push([selector, text]);
        const words = document.querySelector("#message section");
        const isCut = words.scrollHeight > words.clientHeight + 4;
        if (isCut === document.querySelector("#message .more").hidden) faults.push(["sign", text]);
    }
    return [faults, Math.max(...texts.map((each) => each.length))];
}"""


@pytest.mark.parametrize("screen", [(375, 553), (390, 664), (667, 320)])
def test_a_long_hint_hides_nothing_that_it_needs(play, screen):
    faults, longest = play(with_a_chain(), screen=screen).page.evaluate(_HIDDEN)
    assert longest > 150
    assert faults == []


@pytest.mark.parametrize(("genre", "side"), [("killer", 9), ("akari", 17)])
def test_nor_does_one_on_a_board_that_is_crowded_or_zoomed(play, genre, side):
    player = play(made(genre, side, 2)[1], screen=(375, 553))
    assert player.page.evaluate(_HIDDEN)[0] == []


def test_choosing_a_cell_brings_back_the_tools_that_a_hint_hid(play):
    player = play(SUDOKU, screen=(375, 553))
    player.hint()
    assert not player.page.is_visible("#tools")
    player.tap(2.5, 0.5)
    player.choose("3")
    assert player.count(".entered") == 1


def test_words_that_do_not_fit_show_that_they_scroll(play):
    player = play(with_a_chain(), screen=(667, 200))
    while len(player.hint()) < 150:
        player.press("?")
    player.choose("Read on")
    assert player.page.evaluate("document.querySelector('#message section').scrollTop") > 0


_STROKED = """([selector, x, y]) => [...document.querySelectorAll(selector)].some(
    (shape) => shape.isPointInStroke(new DOMPoint(x, y)))"""


def test_the_cursor_hides_no_sign_and_no_outline(play):
    player = play(record := example("futoshiki"))
    y, x = next(
        cell for cell, _ in record.puzzle.less if record.puzzle.clues[cell[0]][cell[1]] == "."
    )
    player.tap(x + 0.5, y + 0.5)
    player.press("2" if record.solution[y][x] == "1" else "1")
    assert player.hint() == "The outlined mark is wrong."
    sides = [(x + 0.5, y), (x + 0.5, y + 1), (x, y + 0.5), (x + 1, y + 0.5)]
    assert not any(player.page.evaluate(_STROKED, [".cursor, .target", *at]) for at in sides)
    layers = player.page.eval_on_selector_all(
        "#world > g", "(all) => all.map((e) => e.classList[0])"
    )
    assert layers.index("cursor-layer") < layers.index("hint-layer")


def test_kakuros_blocks_stand_out_in_the_dark(play):
    page = play(KAKURO).page
    page.emulate_media(color_scheme="dark")
    block, paper = page.evaluate("""() => [
        getComputedStyle(document.querySelector(".art-layer [fill='var(--block)']")).fill,
        getComputedStyle(document.getElementById("table")).backgroundColor,
    ].map((colour) => Number(colour.match(/\\d+/)[0]))""")
    assert paper - block > 50


def test_colours_go_by_their_names(play):
    player = play(example("colour"))
    assert player.page.inner_text("#tools").split()[:3] == ["Blue", "Green", "Red"]
    assert not re.search(r"\d[rgb]\b", " ".join(player.take_all_hints()))


@pytest.mark.parametrize(
    ("genre", "words"),
    [
        ("killer", "cage"),
        ("calcudoku", "cage"),
        ("futoshiki", "sign"),
        ("star-battle", "1 star in"),
    ],
)
def test_the_standing_rule_says_what_the_clues_mean(play, genre, words):
    assert words in play(example(genre)).message


def test_a_standing_rule_is_short():
    genres = {*GENRES} - {"variant"}  # which has a sentence for each of its rules
    assert max(len(brief_of(example(genre).puzzle, ENGLISH)) for genre in genres) <= 100


def test_a_hint_draws_an_arrow_as_the_board_does(play):
    said = " ".join(play(example("yajilin")).take_all_hints())
    assert re.search(r"\d[↑→↓←] at", said)
    assert not re.search(r"\d[\^>v<]", said)


def test_paper_gets_a_clean_grid_and_the_rules(play):
    player = play(example("sudoku"))
    player.take_all_hints()
    player.page.emulate_media(media="print", color_scheme="dark")
    assert not player.page.is_visible("#play")
    assert "Put every digit" in player.page.inner_text("#sheet")
    assert player.page.locator("#sheet .entered").count() == 0
    assert player.page.evaluate("getComputedStyle(document.querySelector('#sheet text')).fill") == (
        "rgb(0, 0, 0)"
    )
