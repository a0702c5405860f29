"""Debian's Firefox and WebKit, which Playwright can't drive, through WebDriver."""

import http.client
import json
import os
import re
import signal
import socket
import subprocess
import time
from itertools import count

from export_samples import program
from websockets.sync.client import connect


def until(attempt, what):
    for _ in range(2400):
        try:
            if found := attempt():
                return found
        except OSError:
            pass
        time.sleep(0.05)
    raise TimeoutError(what)


class Browser:
    def __init__(self, folder):
        self.folder = folder

    def start(self, *command):
        self.log = self.folder / "browser.log"
        with self.log.open("w") as log:
            environment = os.environ | {"HOME": str(self.folder)}
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, env=environment, start_new_session=True
            )

    def __exit__(self, *_):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def wait_for(self, selector):
        until(lambda: self.value(f"document.querySelector({selector!r}) !== null"), selector)

    def click(self, x, y):
        moves = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act({"type": "pointer", "id": "mouse", "actions": moves})

    def press(self, key):
        moves = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp")]
        self.act({"type": "key", "id": "keys", "actions": moves})


class Firefox(Browser):
    def __enter__(self):
        options = "--headless", "--remote-debugging-port", "0", "--profile", self.folder
        self.start(program("firefox-esr"), *options)
        address = until(lambda: re.search(r"ws://\S+", self.log.read_text()), "Firefox")[0]
        self.socket, self.numbers = connect(f"{address}/session", proxy=None).__enter__(), count()
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]
        return self

    def __exit__(self, *_):
        self.socket.close()
        super().__exit__()

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(180))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def value(self, code):
        options = {"target": {"context": self.tab}, "awaitPromise": False}
        found = self.call("script.evaluate", expression=f"JSON.stringify({code})", **options)
        return json.loads(found["result"]["value"])

    def act(self, source):
        self.call("input.performActions", context=self.tab, actions=[source])


class WebKit(Browser):
    def __enter__(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port, self.path = free.getsockname()[1], "/session"
        self.start(program("xvfb-run"), "-a", program("WebKitWebDriver"), f"--port={self.port}")
        self.path += "/" + until(lambda: self.call("", capabilities={}), "WebKit")["sessionId"]
        return self

    def call(self, path, **body):
        server = http.client.HTTPConnection("127.0.0.1", self.port, timeout=180)
        server.request("POST", self.path + path, json.dumps(body))
        reply = server.getresponse()
        value = json.load(reply)["value"]
        server.close()
        assert reply.status == 200, value
        return value

    def open(self, url):
        self.call("/url", url=url)

    def value(self, code):
        return self.call("/execute/sync", script=f"return {code}", args=[])

    def act(self, source):
        self.call("/actions", actions=[source])
