"""The command, and the guards of the server that it starts."""

import json
import re
import shutil
import signal
import socket
from dataclasses import asdict
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from editing import UPGRADE, asked, editing, fetched, opened
from export_samples import example
from websockets import ConnectionClosed

import betsukai
from betsukai.checker.repair.limits import SYMMETRIES
from betsukai.web.editor import server
from betsukai.web.editor.draft import Draft, blank, draft_of
from betsukai.web.editor.saving import Targets

TEXT = "genre: sudoku\n1234\n3412\n.1.3\n.3.1\n"


def draft_in(running):
    desk = asked(running, "start")["desk"]
    return desk["steps"][desk["at"]][1]


def code_of_closing(running, text):
    with opened(running) as line, pytest.raises(ConnectionClosed) as closed:
        line.send(text), line.recv(240)
    return closed.value.rcvd and closed.value.rcvd.code


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    (folder / "p.txt").write_text(TEXT)
    return folder


@pytest.fixture(scope="module")
def running(folder):
    with editing(folder, "p.txt") as running:
        yield running


@pytest.fixture(scope="module")
def idle(running):
    """Opened early, so that the other tests use up its wait."""
    address = urlsplit(running.address)
    where = server.HOST, address.port
    with socket.create_connection(where, 240) as head, socket.create_connection(where, 240) as body:
        head.sendall(b"GET / HTTP/1.1\r\n")
        lines = [f"{name}: {v}\r\n" for name, v in (UPGRADE | {"Host": address.netloc}).items()]
        body.sendall(f"GET {address.path}socket HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
        assert body.recv(4096).startswith(b"HTTP/1.1 101")
        body.sendall(b"\x81\x85mask{")  # the first of a message's five bytes
        yield head, body


def test_it_listens_only_where_it_says(running, idle):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{32}/", running.address)
    sockets = psutil.Process(running.process.pid).net_connections()
    listening = [tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", urlsplit(running.address).port)]
    assert fetched(running)[0] == fetched(running, "scripts/main.js")[0] == 200
    assert fetched(running, "socket", UPGRADE)[0] == 101


@pytest.mark.parametrize("path", ["/", "/socket", "/scripts/main.js", "/wrong/socket", "/%C3%A9/"])
def test_every_path_needs_the_token(running, path):
    assert fetched(running, path)[0] == fetched(running, path, UPGRADE)[0] == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.test"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://a.test"},
        {"Origin": "null"},
    ],
)
def test_another_host_or_origin_is_refused(running, headers):
    assert fetched(running, "", headers)[0] == 403
    assert fetched(running, "socket", UPGRADE | headers)[0] == 403


def test_pages_are_only_fetched_and_other_programs_cookies_do_no_harm(running):
    assert fetched(running, headers={"Cookie": "other=" + "x" * 20_000})[0] == 200
    assert fetched(running, method="POST")[0] == 405


def test_a_request_names_no_file(running, folder):
    for path in ("p.txt", "scripts/../server.py", "%2e%2e/p.txt", str(folder / "p.txt")[1:]):
        assert fetched(running, path)[0] == 404
    assert "draft" not in asked(running, "open", content="cC50eHQ=", suffix="/../p", genre="sudoku")
    draft = draft_in(running)
    saved = asked(running, "save", sheet="", draft=draft, insists=True, path="x.txt")
    assert saved["target"] == "p.txt"


def test_bad_requests_get_a_reason(running):
    request = '{"task": "start"}'.ljust(server.MOST_BYTES + 1)
    assert code_of_closing(running, request) in (1009, None)  # None if it was cut off first
    assert code_of_closing(running, "[1") == code_of_closing(running, "[1]") == 1007
    assert "the task must be one of" in asked(running, "erase")["error"]
    draft = draft_in(running)
    for wrong in ({"width": 10**6}, {"clues": {"cell,0,0": "x"}}, {"groups": 5}, {"genre": []}):
        reply = asked(running, "change", draft=draft | wrong)
        assert (reply.keys() - {"mayInsist"}) == {"error"}, reply
    assert "not a desk" in asked(running, "keep", tab="a", desk={"steps": 5})["error"]
    assert draft_in(running) == draft


def test_each_format_on_offer_is_written_and_a_killer_has_a_link(running):
    draft = draft_in(running)
    formats = asked(running, "change", draft=draft)["formats"]
    texts = {each: asked(running, "write", draft=draft, format=each)["text"] for each in formats}
    assert texts.pop("svg").count("<text") == 12
    assert texts.keys() == {"txt", "jsonl", "ipuz"}
    assert all(betsukai.parse(text) == betsukai.parse(TEXT) for text in texts.values())
    link = asked(running, "link", draft=asdict(draft_of(killer := example("killer").puzzle)))
    assert (link["format"], betsukai.parse(link["text"])) == ("sudokupad", [killer])


def test_a_file_that_has_changed_is_not_overwritten_unasked(running, folder):
    draft = draft_in(running)
    (folder / "p.txt").write_text("newer")
    assert asked(running, "save", sheet="", draft=draft, insists=False)["mayInsist"]
    assert (folder / "p.txt").read_text() == "newer"
    assert asked(running, "save", sheet="", draft=draft, insists=True)["done"]


def test_a_draft_that_the_last_release_kept_comes_back(tmp_path):
    stored = Path(__file__).parents[2] / "release" / "stored"
    source = Path(shutil.copy(stored / "draft.txt", tmp_path / "p.txt")).resolve()
    drafts = tmp_path / "state" / "betsukai" / "drafts"
    drafts.mkdir(parents=True)
    shutil.copy(stored / "draft.json", drafts / f"{sha256(bytes(source)).hexdigest()[:16]}.json")
    for more in ([], ["--out", "other.txt"]):
        with editing(tmp_path, "p.txt", *more) as running:
            assert draft_in(running) == json.loads((stored / "draft.json").read_text())[1]
        assert running.process.returncode == 128 + signal.SIGINT
    assert source.read_text() == TEXT


def test_save_as_makes_only_a_new_file_in_the_folder(running, folder):
    def save_as(name):
        return asked(running, "save as", sheet="other", draft=draft_in(running), name=name)

    before = sorted(folder.iterdir())
    for name in (
        "../x.txt",
        "a/b.txt",
        "a\\b.txt",
        ".x.txt",
        "",
        "nul.txt",
        "x.py",
        "p.txt",
        "x.non",
    ):
        assert "error" in save_as(name), name
    assert sorted(folder.iterdir()) == before
    assert save_as("Grüße 2")["target"] == "Grüße 2.txt"
    assert betsukai.load(folder / "Grüße 2.txt") == betsukai.parse(TEXT)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--out nowhere/p.txt", "can't save to nowhere/p.txt: No such file"),
        ("--out folder.txt", "that is not a file"),
        ("--genre masyu --out p.non", "the non format can't hold a masyu"),
        ("--size 4 --out p.sdm", "a size other than 9x9"),
        ("--out p.pdf", "--out must end in"),
    ],
)
def test_an_out_that_cannot_work_is_refused_at_once(cli, arguments, words):
    Path("folder.txt").mkdir()
    ran = cli("edit", "--no-browser", *arguments.split())
    assert (ran.code, ran.out, words in ran.err) == (2, "", True), ran.err


def test_a_save_does_not_change_the_paths_that_another_request_is_reading(tmp_path):
    targets, draft = Targets(None, {}, tmp_path), draft_of(example("sudoku").puzzle)
    targets.save("one", draft, None, False)
    for _ in targets.paths:  # as the keeping of a desk does, in its own thread
        targets.save("two", draft, None, False)
    assert [path.name for path in targets.paths.values()] == ["sudoku.txt", "sudoku-2.txt"]


def test_a_blank_board_is_not_blamed(running):
    for genre in ("nurikabe", "shikaku"):
        assert asked(running, "change", draft=asdict(blank(genre, 4, 4)))["unfinished"] == (
            "it has no clues yet"
        )
    assert "no island" in betsukai.diagnose(blank("nurikabe", 4, 4).puzzle()).cause


@pytest.mark.parametrize("symmetry", ["half-turn", "quarter-turn", "mirror"])
def test_a_repair_gives_typed_clues_their_images(running, symmetry):
    draft = asdict(draft_of(betsukai.Sudoku(["12..", "3...", "....", "...."])))
    reply = asked(running, "repair", draft=draft, trim=False, symmetry=symmetry, keep=[])
    puzzle = Draft(**reply["draft"]).puzzle()
    images = {turn.cell(cell, 4, 4) for cell in puzzle.clued() for turn in SYMMETRIES[symmetry]}
    assert images == puzzle.clued().keys()
    assert len(reply["changes"]) == len(images) - 3
    assert betsukai.check(puzzle, proof="fastest").verdict == "unique"


def test_a_port_in_use_is_named(running, cli):
    ran = cli("edit", "--no-browser", "--port", port := urlsplit(running.address).port)
    assert (ran.code, f"can't listen on port {port}" in ran.err) == (2, True)


def test_a_request_that_never_ends_is_dropped(idle):
    head, body = idle
    assert head.recv(1) == b""
    with body.makefile("rb") as rest:
        assert b"ping timeout" in rest.read()
