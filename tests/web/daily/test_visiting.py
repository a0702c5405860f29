"""The site in Chromium, on a phone's screen, with the visitor's clock set."""

import threading
from datetime import datetime
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from export_samples import HOSTILE
from page_player import Player, chromium

import betsukai

pytestmark = pytest.mark.slow

FILE = f"""
title = '{HOSTILE}'
start = 2027-01-29
days = 8
seed = 1
[[puzzle]]
genre = "sudoku"
size = 4
proof = "fastest"
week = ["easy", "easy", "off", "easy", "easy", "easy", "easy"]
[[puzzle]]
genre = "nonogram"
name = "<i>Pictures"
size = 10
proof = "fastest"
week = ["off", "off", "off", "off", "off", {{}}, "off"]
"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the worker can keep a file
        super().end_headers()


def serve(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder))
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    return server, f"http://127.0.0.1:{server.server_port}/site/"


def stop(server):
    server.shutdown()
    server.server_close()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    (folder / "daily.toml").write_text(FILE, encoding="utf-8")
    betsukai.daily(folder / "daily.toml", out=folder / "site")
    return folder


@pytest.fixture(scope="module")
def home(folder):
    server, address = serve(folder)
    yield address
    stop(server)


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, home):
    """Opens the site at a moment, in a time zone, with what the earlier visits stored."""
    faults, contexts = [], []

    def opened(moment, zone="UTC", address=home, **options):
        stored = contexts[-1].storage_state() if contexts else None
        for earlier in contexts[-1:]:
            earlier.close()
        screen = {"viewport": {"width": 375, "height": 553}, "has_touch": True}
        options = {"service_workers": "block"} | screen | options
        contexts.append(browser.new_context(timezone_id=zone, storage_state=stored, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.clock.install(time=datetime.fromisoformat(f"{moment}Z"))
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        page.goto(address)
        page.wait_for_selector("#world, #notice, iframe")
        return page

    yield opened
    contexts[-1].close()
    assert not faults


def solve(page):
    Player(page).take_all_hints()
    return page.inner_text("#message small")


def follow(page, name):
    page.evaluate("document.getElementById('world')?.remove()")
    page.get_by_role("link", name=name).first.click()
    page.wait_for_selector("#list:visible" if name == "Archive" else "#world")


def test_a_streak_crosses_a_month_and_time_zones(visit):
    page = visit("2027-01-31T22:00", "Europe/Berlin")
    assert page.inner_text("#heading").startswith("Sun, Jan 31")
    assert "Streak: 1" in solve(page)
    page = visit("2027-01-31T23:30", "Asia/Tokyo")
    assert page.inner_text("#heading").startswith("Mon, Feb 1")
    assert page.inner_text("#streak") == "1"
    assert "Streak: 2" in solve(page)
    page = visit("2027-02-01T05:00", "America/Los_Angeles")  # where it is still January
    assert page.inner_text("#heading").startswith("Sun, Jan 31")
    assert (page.is_visible("#message.solved"), page.inner_text("#streak")) == (True, "2")
    page = visit("2027-02-02T20:00", "America/Los_Angeles")
    assert "Streak: 3" in solve(page)
    page = visit("2027-02-04T12:00")  # after a day off
    assert page.inner_text("#streak") == "3"
    page = visit("2027-02-05T12:00")
    assert not page.is_visible("#streak")
    follow(page, "Archive")
    follow(page, "Thursday, February 4")
    assert "Streak" not in solve(page)
    follow(page, "Archive")
    assert page.locator("#figures b").all_inner_texts() == ["0", "3", "4"]
    assert page.locator(".month .solved").all_inner_texts() == ["1", "2", "4", "31"]


def test_midnight_brings_the_new_day_but_spares_a_puzzle_under_way(visit, home):
    page = visit("2027-01-31T23:00", address=f"{home}#2027-01-31/1")
    solve(page)
    page.clock.fast_forward("01:30:00")
    page.wait_for_selector("text=Mon, Feb 1")
    page.wait_for_selector("#world")
    Player(page).press("?", "?", "?")
    page.clock.fast_forward("24:00:00")
    page.wait_for_url("**/#2027-02-01/1")
    assert "Streak: 2" in solve(page)


def test_only_the_day_shown_is_loaded_and_later_ones_are_shut(visit, home):
    page = visit("2027-02-01T12:00")
    assert all(address.startswith(home) for address in page.asked)
    page.goto(f"{home}#2027-02-02/1/answer")
    page.wait_for_selector("text=That puzzle comes on Tuesday, February 2.")
    assert [each for each in page.asked if "/days/" in each] == [f"{home}days/2027-02-01.js"]
    assert page.locator(".month a").count() == 4
    page.goto(f"{home}#2027-02-01/1/answer")
    page.wait_for_selector("#hint:visible")
    assert page.locator("#world .entered").count() == 0


def test_before_the_first_day_and_after_the_last(visit, home):
    page = visit("2027-01-20T12:00")
    assert page.inner_text("#notice") == "The first puzzle comes on Friday, January 29."
    assert page.inner_text("#list h1") == page.title() == HOSTILE
    assert visit("2027-01-20T12:00", address=f"{home}?preview").is_visible("#board")
    assert visit("2027-03-01T12:00").inner_text("#heading").startswith("Fri, Feb 5")


def test_yesterdays_answer_is_shown_and_spoils_no_progress(visit, folder):
    page = visit("2027-01-30T12:00")
    follow(page, "Yesterday's answer")
    record = betsukai.check(betsukai.load(folder / "site" / "records.jsonl")[0])
    pairs = zip("".join(record.puzzle.clues), "".join(record.solution), strict=True)
    assert page.locator("#world .entered").all_text_contents() == [d for c, d in pairs if c == "."]
    follow(page, "Play this one")
    assert (page.locator("#world .entered").count(), page.is_visible("#streak")) == (0, False)


def test_the_timer_lasts_hides_and_stops(visit):
    page = visit("2027-02-01T12:00")
    page.clock.pause_at(datetime.fromisoformat("2027-02-01T13:00Z"))  # an hour asleep

    def seconds():
        minutes, rest = page.inner_text("#timer").split(":")
        return 60 * int(minutes) + int(rest)

    start = seconds()
    page.clock.run_for(65_000)
    assert seconds() - start in (64, 65, 66)
    assert start < 600
    page.get_by_label("Hide the timer").click()
    page.reload()
    page.wait_for_selector("#world")
    assert page.inner_text("#timer") == ""
    assert "Time" not in solve(page)
    page.get_by_label("Show the timer").click()
    end = seconds()
    page.clock.run_for(10_000)
    assert seconds() == end >= 64
    assert "Time: " in page.inner_text("#message small")


def test_a_shared_result_gives_nothing_away(visit, home):
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit("2027-01-30T12:00", has_touch=False, permissions=allowed)
    solve(page)
    follow(page, "Next puzzle")
    assert page.locator(".tab").all_inner_texts() == ["Sudoku", "<i>Pictures"]
    result = solve(page).split("\n")[0]
    assert page.inner_text("#message p").startswith("Solved: ")  # and the picture's title
    level = page.inner_text("#heading").split(" · ")[1]
    page.get_by_role("button", name="Share").click()
    page.wait_for_selector("text=Copied")
    assert page.evaluate("navigator.clipboard.readText()").split("\n") == [
        f"{HOSTILE} · Jan 30, 2027",
        f"✅ <i>Pictures 10×10 · {level}",
        result,
        home,
    ]


def test_it_plays_in_another_sites_frame_and_leaves_the_focus(visit, home, folder):
    frame = f'<iframe src="{home}" width="360" height="520"></iframe>'
    (folder / "paper.html").write_text(f"<input autofocus><p style='height:200vh'></p>{frame}")
    paper = home.replace("127.0.0.1", "localhost").replace("site/", "paper.html")
    page = visit("2027-02-01T12:00", address=paper)
    inner = page.frames[1]
    inner.wait_for_selector("#world")
    assert page.evaluate("[document.activeElement.tagName, scrollY]") == ["INPUT", 0]
    solve(inner)
    inner.click("#share")
    assert inner.input_value("textarea").endswith(home)  # as the frame may not use the clipboard


def test_it_opens_from_a_disk(visit, folder):
    page = visit("2027-02-01T12:00", address=(folder / "site" / "index.html").as_uri())
    assert "Streak: 1" in solve(page)


def test_once_installed_it_works_with_no_host(visit, folder):
    server, address = serve(folder)
    page = visit("2027-02-01T12:00", address=address, service_workers="allow")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["url"], manifest["errors"]) == (f"{address}manifest.webmanifest", [])
    page.evaluate("dispatchEvent(new Event('appinstalled'))")
    names = ["index.html", "days/2027-02-01.js", "days/2027-02-02.js"]
    for _ in range(600):
        if page.evaluate(
            "async (n) => (await Promise.all(n.map((e) => caches.match(e)))).every(Boolean)", names
        ):
            break
        page.wait_for_timeout(100)
    stop(server)
    page.clock.set_system_time(datetime.fromisoformat("2027-02-02T12:00Z"))
    page.wait_for_selector("text=Tue, Feb 2")
    page.wait_for_selector("#world")
    assert "Streak: 1" in solve(page)
    page.goto(f"{address}#2027-01-29")
    page.wait_for_selector("text=could not be loaded")
