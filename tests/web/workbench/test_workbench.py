"""The running workbench: its guards, its folder, and its page in Chromium."""

import json
import shlex
import signal
from base64 import b64encode
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from editing import UPGRADE, asked, editing, fetched, opened
from export_samples import example, program, texts_of
from PIL import Image
from pypdf import PdfReader

import betsukai

GENRES = {"sudoku": {"size": "4", "proof": "fastest"}}
SHARED = {"number": "2", "difficulty": "easy", "seed": "1"}
ORDER = {"tab": "a", "purpose": "worksheet", "values": {}, "shared": SHARED, "genres": GENRES}
AMBIGUOUS = "genre: sudoku\n1234\n3412\n.1.3\n.3.1\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("workbench")


@pytest.fixture(scope="module")
def running(folder):
    with editing(folder, "--out", "mine", name="workbench") as running:
        yield running
        workers = psutil.Process(running.process.pid).children()
    assert running.process.returncode == 128 + signal.SIGINT
    assert not any(worker.is_running() for worker in workers)
    assert [path.name for path in folder.iterdir()] == ["mine"]  # and no state beside it
    assert not list(folder.rglob("*.unfinished"))


@pytest.fixture(scope="module")
def work(running):
    return asked(running, "make", **ORDER)["work"]


def test_every_path_has_the_editors_guards(running, work):
    for path in ("", "editor.html", "bench/main.js", work["files"][0]["address"], work["archive"]):
        assert fetched(running, path)[0] == 200
        assert fetched(running, f"/{path}")[0] == fetched(running, f"/wrong/{path}")[0] == 403
        assert fetched(running, path, {"Host": "other.test"})[0] == 403
        assert fetched(running, path, {"Origin": "null"})[0] == 403
    assert fetched(running, "socket", UPGRADE | {"Origin": "http://a.test"})[0] == 403
    assert fetched(running, method="POST")[0] == 405


def test_only_what_it_made_is_served(running, work, folder):
    own, home = Path(work["folder"]), folder / "mine"
    for path in (home / "notes.txt", home / "2020" / "notes.txt", own / "inputs" / "page.html"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("private")
    (own / "link.txt").symlink_to(home / "notes.txt")
    within = ("../notes.txt", "%2e%2e/notes.txt", "link.txt", "inputs/page.html", "sets", "%00", "")
    for path in ("notes.txt", "2020/notes.txt", "2020.zip", *(f"{own.name}/{n}" for n in within)):
        assert fetched(running, f"files/{path}")[0] == 404, path
    assert fetched(running, "previews/../notes.txt")[0] == 404
    assert "link.txt" not in fetched(running, work["archive"])[1]


def test_the_commands_that_it_shows_do_the_same_and_earlier_work_stays(running, work, cli):
    before = Path(work["folder"], "worksheet.pdf").read_bytes()
    again = asked(running, "make", **ORDER | {"shared": SHARED | {"seed": "2"}})
    assert again["work"]["folder"] != work["folder"]
    assert Path(work["folder"], "worksheet.pdf").read_bytes() == before
    for line in again["commands"].splitlines():
        assert cli(*shlex.split(line)[1:]).code == 0
    made = Path(again["work"]["folder"], "worksheet.pdf").read_bytes()
    assert before != made == Path("worksheet.pdf").read_bytes()


def start_long_work(line):
    long = ORDER | {"genres": {"sudoku": {}}, "shared": {"number": "100000"}}
    line.send(json.dumps(long | {"task": "make", "ticket": 1}))
    while not json.loads(line.recv(240)).get("made"):
        pass


@pytest.mark.slow
def test_work_that_is_cancelled_leaves_nothing_and_the_next_goes_on(running, folder):
    before = sorted((folder / "mine").iterdir())
    with opened(running) as line:
        start_long_work(line)
        assert asked(running, "cancel", what="make", tab="a")["done"]
        while "error" not in json.loads(line.recv(240)):
            pass
    assert sorted((folder / "mine").iterdir()) == before
    assert len(asked(running, "preview", **ORDER)["views"]) == 2


@pytest.mark.slow
def test_a_worker_that_dies_is_reported_and_replaced(running):
    with opened(running) as line:
        start_long_work(line)
        [worker] = psutil.Process(running.process.pid).children()
        for process in (worker, *worker.children()):
            process.kill()
        while "error" not in (frame := json.loads(line.recv(240))):
            pass
    assert "ended suddenly" in frame["error"]
    assert asked(running, "preview", **ORDER)["views"]


@pytest.mark.slow
def test_ctrl_c_in_the_midst_of_work_leaves_nothing(tmp_path):
    with ExitStack() as stack:
        with editing(tmp_path, "--out", "mine", name="workbench") as running:
            start_long_work(stack.enter_context(opened(running)))
            workers = psutil.Process(running.process.pid).children(recursive=True)
        assert not workers[0].is_running()
    assert [*tmp_path.rglob("*")] == [tmp_path / "mine"]


def test_a_bad_value_gets_the_commands_message_and_its_place(running, cli):
    reply = asked(running, "make", **ORDER | {"genres": {"sudoku": {"size": "7"}}})
    assert reply["place"] == "sudoku.size"
    assert cli("generate", "sudoku", "--size", 7).err == f"error: {reply['refusal']}\n"


def test_a_folder_that_cannot_be_written_is_refused(cli):
    Path("file").touch()
    ran = cli("workbench", "--no-browser", "--out", "file/bench")
    assert (ran.code, ran.out, "can't write in" in ran.err) == (2, "", True)


@pytest.mark.slow
def test_a_thousand_puzzles_are_checked_and_a_bad_one_has_its_line(running):
    made = betsukai.generate("sudoku", number=1, seed=1, difficulty="easy")
    lines = ["".join(made[0].puzzle.clues)] * 998 + ["." * 81, "123"]
    content = b64encode("\n".join(lines).encode()).decode()
    key, frames = asked(running, "upload", name="many.sdm", content=content)["key"], [{}]
    with opened(running) as line:
        fields = {"files": [key], "values": {"proof": "fastest"}, "tab": "a", "ticket": 1}
        line.send(json.dumps({"task": "check", **fields}))
        while not frames[-1].keys() & {"done", "error"}:
            frames.append(json.loads(line.recv(240)))
    rows = [frame for frame in frames if "verdict" in frame]
    assert [row["verdict"] for row in rows] == ["unique"] * 998 + ["multiple", "invalid"]
    assert rows[-1]["why"].startswith("many.sdm: line 1000")
    assert asked(running, "draft", tab="a", number=998)["draft"]["clues"] == {}


@pytest.mark.slow
def test_two_volumes_are_a_series(running):
    def answers(volume):
        values = {"series": "Rain", "volume": volume, "tips": False}
        genres = {"nonogram": {"theme": "christmas", "size": "15", "proof": "fastest"}}
        order = ORDER | {"purpose": "book", "values": values, "genres": genres}
        folder = asked(running, "make", **order | {"shared": {"number": "5", "seed": "1"}})["work"]
        return {puzzle.title for puzzle in betsukai.load(folder["folder"])}

    assert len(answers("1") | answers("2")) == 10


@pytest.fixture
def tab(running):
    chromium, api = program("chromium"), pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        faults, tab = [], playwright.chromium.launch(executable_path=chromium).new_page()
        tab.set_default_timeout(240_000)  # long enough to compile
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.goto(running.address)
        yield tab
    assert not faults


def enter(tab, label, text):
    tab.get_by_label(label, exact=True).first.click(click_count=3)
    tab.keyboard.type(text)


def made_in(tab, name):
    tab.get_by_role("button", name="Make it").click()
    address = (
        tab.locator("#made").get_by_role("link", name=name).first.evaluate("link => link.href")
    )
    return tab.request.get(address).body()


@pytest.mark.slow
def test_from_the_first_screen_to_a_worksheet_a_book_and_a_verdict(tab, folder):
    tab.get_by_role("img", name="worksheet.pdf, page 2").wait_for()
    enter(tab, "Size", "7")
    assert "doesn't divide into boxes" in tab.inner_text(".field:has([aria-invalid=true]) .refusal")
    enter(tab, "Size", "6")
    tab.wait_for_selector("[aria-invalid=true]", state="detached")
    enter(tab, "Title", "Class 3")
    first, answers = texts_of(PdfReader(BytesIO(made_in(tab, "worksheet.pdf"))))
    assert first.startswith("Class 3 Name Date Put each of the digits 1 to 6")
    assert answers.startswith("Class 3 · Answers")

    tab.get_by_role("radio", name="A book").click()
    tab.get_by_role("checkbox", name="Nonogram").click()
    Image.radial_gradient("L").save(picture := BytesIO(), "PNG")
    with tab.expect_file_chooser() as chooser:
        tab.locator("[data-place='nonogram.images'] .drop").click()
    chooser.value.set_files(
        {"name": "Moon.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    tab.get_by_role("button", name="Moon.png").wait_for()
    enter(tab, "Title", "Rainy Days")
    enter(tab, "Number", "9000")
    tab.get_by_role("button", name="Make it").click()
    tab.wait_for_selector("#progress[value]:not([value='0'])")
    tab.get_by_role("button", name="Cancel").click()
    tab.get_by_text("Cancelled.").wait_for()
    enter(tab, "Number", "3")
    with ZipFile(BytesIO(made_in(tab, "Download all"))) as archive:
        files = {Path(name).name: BytesIO(archive.read(name)) for name in archive.namelist()}
    assert "Rainy Days" in texts_of(PdfReader(files["cover.pdf"]))[0]
    assert "Moon" in texts_of(PdfReader(files["interior.pdf"]))[-1]
    tab.get_by_text("The same, from a terminal").click()
    assert 'title = "Rainy Days"' in tab.inner_text("#recipe")

    tab.get_by_role("link", name="Check").click()
    enter(tab, "The puzzles", AMBIGUOUS)
    tab.get_by_role("button", name="Check them").click()
    assert tab.inner_text("#verdicts b") == "Several solutions"
    tab.get_by_role("button", name="Open in the editor").click()
    editor = tab.frame_locator("#set-room iframe")
    editor.locator("#repairs button").first.click()
    editor.locator("#verdict.unique").wait_for()
    editor.get_by_role("button", name="Save As").click()
    for name, outcome in (("../up", "A file's name has"), ("Mended", "Saved to")):
        editor.get_by_label("Name").click(click_count=3)
        tab.keyboard.type(f"{name}\n")
        editor.get_by_text(outcome).wait_for()
    [saved] = betsukai.load(folder / "mine" / "my-puzzles" / "Mended.txt")
    assert betsukai.check(saved).verdict == "unique"


@pytest.mark.slow
def test_each_other_purpose_is_made_and_a_dropped_file_is_checked(tab):
    enter(tab, "Size", "6")
    for purpose, name, start in (
        ("A page to play", "play.html", b"<!doctype"),
        ("Figures", "easy.pdf", b"%PDF"),
        ("Data", "records.jsonl", b"{"),
        ("A daily site", "site/index.html", b"<!doctype"),
    ):
        tab.get_by_role("radio", name=purpose).click()
        assert made_in(tab, name).startswith(start)
    site = tab.frame_locator("#views iframe")
    assert "Easy" in site.locator("#heading:not(:empty)").inner_text()
    tab.get_by_role("link", name="Check").click()
    tab.wait_for_selector("#check-room")
    dropped = tab.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], 'a')); return d }",
        betsukai.to_json(example("masyu").puzzle),
    )
    tab.dispatch_event("#check-state", "drop", {"dataTransfer": dropped})
    assert tab.inner_text("#verdicts b").startswith("One solution")
