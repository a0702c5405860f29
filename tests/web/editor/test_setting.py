"""Setting puzzles in Chromium."""

import re

import pytest
from editing import Setter, editing
from export_samples import program

import betsukai

SUDOKU = "genre: sudoku\n1234\n3412\n.1.3\n.3.1\n"
OPEN_4X4 = "1234\n3412\n.1.3\n.3.1\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("editor")


@pytest.fixture(scope="module")
def served(folder):
    chromium, api = program("chromium"), pytest.importorskip("playwright.sync_api")
    arguments = "--genre", "sudoku", "--size", "4", "--out", "out.txt"
    with editing(folder, *arguments) as running, api.sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=chromium).new_context()
        context.set_default_timeout(240_000)  # long enough to compile
        yield context, running.address


@pytest.fixture
def setter(served):
    context, address = served
    faults, tab = [], context.new_page()
    tab.on("pageerror", lambda error: faults.append(error.stack))
    setter = Setter(tab, address)
    tab.select_option("#symmetry", "none")  # which the last test may have left
    yield setter
    tab.close()
    assert not faults


def number(setter):
    setter.cell("r3c1")
    setter.choose("2")


def circle(setter):
    setter.cell("r1c1")
    setter.cell("r1c1")
    setter.cell("r1c1")  # white, then black


def long_number(setter):
    setter.cell("r1c1", "1", "2")


def wall(setter):
    setter.cell("r1c2", "#")


def sums(setter):
    setter.click(1.2, 0.8)
    setter.press("3")
    setter.click(0.8, 1.2)
    setter.press("1", "1")


def arrow(setter):
    setter.cell("r1c2", "1")
    setter.drag((1.5, 0.5), (1.5, 1.4))


def sign(setter):
    setter.click(1, 0.5)


def pair(setter):
    setter.click(1, 1.5)
    setter.click(1, 1.5)  # alike, then unlike
    setter.cell("r2c2", "x", "x")  # to its right, then below it


def ship(setter):
    setter.cell("r1c1", "<")


def cage(setter):
    setter.drag((0.5, 2.5), (1.5, 2.5))
    setter.press("2", "*")


def region(setter):
    setter.drag((3.5, 1.5), (3.5, 0.5), (2.5, 0.5))


def region_apart(setter):
    setter.choose("Regions")
    setter.cell("r1c1", button="right")


def count(setter):
    setter.click(0.5, -0.5)
    setter.press("1")


def skyline(setter):
    setter.click(2.5, 1.5)
    setter.press("2")


def area(setter):
    setter.cell("r1c1", "1")


def picture(setter):
    setter.cell("r1c2")


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (number, SUDOKU),
        (circle, "genre: masyu\n...\n...\n..b\n"),
        (long_number, "genre: nurikabe\n? . . .\n. . . .\n. . . .\n"),
        (wall, "genre: akari\n...\n"),
        (sums, "genre: kakuro\n# # 16\\\n# . .\n\\8 . .\n"),
        (arrow, "genre: yajilin\n. ? .\n. . .\n. . .\n. . .\n"),
        (sign, "genre: futoshiki\n..\n..\nless:\n"),
        (cage, f"genre: calcudoku\n{OPEN_4X4}cages:\n"),
        (region, "genre: star-battle\nstars: 1\nregions:\nAAAA\nBBBB\nCCCC\nDDDD\n"),
        (count, "genre: tents\ntop: . . .\n.T.\n"),
        (skyline, "genre: skyscrapers\ntop: . .\n..\n..\n"),
        (area, "genre: shikaku\n? . ?\n"),
        (pair, "genre: tango\n..SS\n....\n....\nS...\nr1c1 x r2c1\nr3c4 x r4c4\nr4c1 = r4c2"),
        (ship, "genre: battleships\nfleet: 2\ntop: . . .\n...\n"),
        (region_apart, "genre: suguru\n...\nregions:\nAAA\n"),
        (picture, "genre: nonogram\nrows:\n1\n1\ncolumns:\n1\n1\n"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_each_kind_of_clue_makes_a_puzzle_unique(setter, folder, cli, change, text):
    assert setter.paste(text) == "multiple"
    setter.page.wait_for_selector(".open rect")
    change(setter)
    assert setter.verdict == "unique"
    assert cli("check", folder / setter.save()).code == 0


def test_the_answer_comes_first_and_its_clues_are_shown_in_pairs(setter, folder):
    setter.start("slitherlink", "3x2")
    setter.choose("Answer")
    setter.drag((0, 0), (3, 0), (3, 1), (1, 1), (1, 2), (0, 2), (0, 0))
    setter.choose("Show")
    setter.page.select_option("#symmetry", "half-turn")
    setter.page.wait_for_selector(".offer")
    setter.cell("r2c1")
    setter.cell("r1c2")
    assert betsukai.load(folder / setter.save())[0].clues == (".23", "32.")


def test_cages_take_their_targets_from_the_answer(setter, folder):
    def cages():
        assert setter.verdict == "multiple"
        found = betsukai.load(folder / setter.save())[0].cages
        setter.page.evaluate("document.getElementById('notice').textContent = ''")
        return [(len(cage.cells), cage.target, cage.op) for cage in found]

    setter.start("calcudoku", 4)
    setter.choose("Answer")
    setter.cell("r1c1", *"2413314212344321")
    setter.choose("Cages")
    assert cages() == []
    setter.drag((0.5, 0.5), (1.5, 0.5))
    assert cages() == [(2, 6, "+")]
    setter.press("*")
    assert cages() == [(2, 8, "*")]
    setter.drag((0.5, 0.5), (0.5, 1.5))
    assert cages() == [(3, 24, "*")]
    setter.choose("Undo")
    assert cages() == [(2, 8, "*")]


def test_a_sum_on_the_rim_goes_the_only_way_that_it_can(setter):
    setter.paste("genre: kakuro\n# # #\n# . .\n# . .\n")
    setter.click(1.8, 0.2)
    setter.press("2")
    assert setter.verdict == "none"
    setter.page.wait_for_selector("#verdict:has-text('The 2 down')")


def test_a_conflict_is_shown_and_a_repair_heeds_a_lock(setter, folder):
    assert setter.paste("genre: sudoku\n1214\n3412\n2143\n4321\n") == "none"
    setter.choose("Lock")
    setter.cell("r1c1")
    assert setter.page.locator(".conflict rect").count() == 2
    setter.choose("Repair")
    setter.page.click("#repairs button:has-text('r1c3')")
    assert setter.verdict == "unique"
    setter.page.wait_for_selector(".spare")
    setter.choose("Steps")
    assert "r1c3" in setter.page.inner_text("#stepper p:not(:empty)")


def test_a_line_takes_a_typed_clue_until_it_is_painted(setter):
    assert setter.paste("genre: nonogram\nrows:\n2\n0\ncolumns:\n1\n1\n") == "unique"
    setter.page.once("dialog", lambda prompt: prompt.accept("1"))
    setter.click(-0.4, 1.5)
    setter.page.wait_for_selector("#verdict.none")
    setter.cell("r2c1")
    assert setter.verdict == "unique"


def test_an_old_verdict_is_never_shown(setter):
    setter.paste(SUDOKU.replace(".1.3", "21.3"))
    setter.page.wait_for_selector(".spare")
    setter.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")  # no reply comes
    setter.cell("r3c1", "Backspace")
    setter.page.wait_for_selector("#verdict.pending")
    assert setter.page.inner_text("#verdict h2") == "Checking…"
    assert setter.page.locator(".spare:visible").count() == 0


def test_a_line_that_drops_is_opened_again(setter):
    setter.paste(SUDOKU.replace(".1.3", "21.3"))
    setter.page.evaluate("""() => {
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function () {
            WebSocket.prototype.send = send;
            this.close();
        };
    }""")
    setter.cell("r3c1", "Backspace")
    setter.page.wait_for_selector("#verdict:has-text('Not checked')")
    assert "The server has stopped" in setter.page.inner_text("#notice")
    setter.press("2")
    assert setter.verdict == "unique"


def test_resizing_and_undo_survive_a_reload_and_it_can_be_played(setter):
    setter.paste(SUDOKU)
    setter.page.fill("#width", "7")
    setter.choose("Resize")
    assert "doesn't divide into boxes" in setter.page.inner_text("#notice.bad")
    setter.page.fill("#width", "6")
    setter.choose("Resize")
    expect = pytest.importorskip("playwright.sync_api").expect
    expect(setter.page.locator("[name=box]")).to_have_value("3x2", timeout=60_000)
    setter.reload()
    assert setter.page.input_value("#width") == "6"
    setter.choose("Undo")
    with setter.page.expect_popup() as opened:
        setter.choose("Play")
    assert "4×4" in opened.value.inner_text("#heading:not(:empty)")


@pytest.mark.slow
def test_a_cages_target_is_as_typed_and_goes_a_digit_at_a_time(setter):
    def shows(*texts):
        expect(setter.page.locator("#board .art-layer text")).to_have_text([*texts], timeout=60_000)

    expect = pytest.importorskip("playwright.sync_api").expect
    setter.start("killer", 4)
    setter.drag((0.5, 0.5), (1.5, 0.5))
    shows("?")
    assert setter.verdict == "unfinished"
    setter.press("1", "3")
    shows("13")
    setter.press("Backspace")
    shows("1")
    setter.press("Backspace", "Backspace")
    shows("?")
    setter.press("Delete")
    shows()
    setter.start("kakuro", 4)
    setter.click(1.2, 0.8)
    setter.press("4", "6")
    assert setter.page.inner_text("#notice") == "46 is too large here, so 6 starts a new number."


@pytest.mark.slow
def test_a_repair_names_its_cages_and_follows_the_level(setter):
    setter.paste("genre: killer\n....\n....\n....\n....\ncages:\n9 r4c3 r4c4\n")
    setter.choose("Repair")
    offer = setter.page.wait_for_selector("#repairs button")
    assert re.match("(Change|Drop) the 9 cage at r4c3", offer.inner_text())
    setter.page.select_option("#level", "easy")
    assert not offer.is_visible()
    assert setter.page.inner_text("#repairs button").endswith("(easy)")


@pytest.mark.slow
def test_nothing_stale_or_hidden_is_left_to_trip_the_setter(setter, folder):
    setter.paste(SUDOKU)
    setter.choose("Lock")
    setter.cell("r1c1")
    setter.page.wait_for_selector(".locked rect")
    setter.paste(unique := SUDOKU.replace(".1.3", "21.3"))
    setter.page.wait_for_selector("#verdict.unique")
    assert setter.page.locator(".locked rect").count() == 0
    for box, notice in (("3x3", "#notice.bad"), ("2x2", "#notice:empty")):
        setter.page.fill("[name=box]", box)
        setter.press("Enter")
        setter.page.wait_for_selector(notice, state="attached")
    setter.choose("Clues")
    setter.choose("Steps")
    setter.page.wait_for_selector("#stepper")
    setter.press("4", "Backspace")
    setter.choose("3")
    assert "Close Steps" in setter.page.inner_text("#notice")
    assert betsukai.load(folder / setter.save()) == betsukai.parse(unique)


@pytest.mark.slow
def test_a_server_that_stops_is_noticed_with_no_edit(served, tmp_path):
    with served[0].new_page() as tab:
        with editing(tmp_path, "--genre", "sudoku", "--size", "4") as running:
            Setter(tab, running.address)
        assert "The server has stopped" in tab.inner_text("#notice.bad")


def test_a_new_samurai_has_its_gaps_and_genres_are_in_families(setter, folder):
    setter.start("samurai", 21)
    setter.cell("r7c7", "5")
    assert setter.verdict == "multiple"
    assert betsukai.load(folder / setter.save())[0].clues[5:7] == (
        "." * 9 + "###" + "." * 9,
        "......5" + "." * 14,
    )
    assert setter.page.locator("#genre [label=placing] [value=battleships]").count() == 1
