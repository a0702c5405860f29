"""A running editor or workbench, requests to it, and someone who sets puzzles by real input."""

import http.client
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from page_player import Player
from websockets.sync.client import connect

_SETTLED = "#editor[aria-busy=false] #verdict:not(.pending)"
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "A" * 22 + "==",
    "Sec-WebSocket-Version": "13",
}


class Running(NamedTuple):
    process: subprocess.Popen
    address: str


@contextmanager
def editing(folder, *arguments, name="edit"):
    command = [sys.executable, "-m", "betsukai", name, "--no-browser", *arguments]
    environment = os.environ | {"XDG_STATE_HOME": str(folder / "state")}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, env=environment, **pipes) as process:
        try:
            yield Running(process, process.stdout.readline().strip())
        finally:
            process.send_signal(signal.SIGINT)
            said = process.communicate()[1]
    assert "Traceback" not in said, said


def opened(running):
    return connect(f"{running.address.replace('http', 'ws', 1)}socket", proxy=None, max_size=None)


def fetched(running, path="", headers=None, method="GET"):
    address = urlsplit(running.address)
    connection = http.client.HTTPConnection(address.netloc, timeout=240)
    whole = path if path.startswith("/") else address.path + path
    connection.request(method, whole, headers=headers or {})
    reply = connection.getresponse()
    status, text = reply.status, reply.read().decode(errors="replace")
    connection.close()
    return status, text


def asked(running, task, **fields):
    reply = {}
    with opened(running) as line:
        line.send(json.dumps({"task": task, "ticket": 1, "id": 7} | fields))
        while not reply.keys() & {"done", "error"}:
            reply |= json.loads(line.recv(240))
            assert reply.pop("to") == 7
    return reply


class Setter(Player):
    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        page.wait_for_selector(_SETTLED)

    def paste(self, text):
        self.choose("Open")
        self.page.fill("#pasted", text)
        self.choose("Open it")
        self.page.wait_for_selector("#notice:has-text('Opened')")
        return self.verdict

    def start(self, genre, size):
        self.choose("New")
        self.page.select_option("#genre", genre)
        self.page.fill("#size", str(size))
        self.choose("Start")
        self.page.wait_for_selector("#notice:has-text('Undo brings')")
        return self.verdict

    def cell(self, name, *keys, button="left"):
        """Click a cell such as r1c2, and type."""
        row, column = map(int, name[1:].split("c"))
        self.click(column - 0.5, row - 0.5, button)
        self.press(*keys)

    def save(self):
        self.press("Control+s")
        said = self.page.wait_for_selector("#notice:has-text('Saved')").inner_text()
        return said.removeprefix("Saved to ").removesuffix(".")

    @property
    def verdict(self):
        self.page.wait_for_selector(_SETTLED)
        return self.page.get_attribute("#verdict", "class")
