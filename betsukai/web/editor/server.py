"""The editor's and the workbench's server, which answers only at its own secret address.

The page's files come by HTTP. All that it asks goes over one WebSocket, as a browser takes longer
to make a request than most deductions do.
"""

import json
import logging
import secrets
import threading
from contextlib import closing, suppress
from http import HTTPStatus
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Protocol
from urllib.parse import unquote

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response, http11
from websockets.sync.server import ServerConnection, serve

from betsukai import InputError
from betsukai.formats.record import parse_json
from betsukai.model.puzzle import Fields
from betsukai.web.editor.requests import Tasks, reply_to

HOST = "127.0.0.1"
MOST_BYTES = 2_000_000
IDLE_SECONDS = 10
_LONGEST_HEADER = 1 << 16  # a browser sends the cookies of every program on this host
# Not those of `mimetypes`, which takes them from the system, where one may be wrong.
_TYPES = {
    **dict.fromkeys(("", "html"), "text/html; charset=utf-8"),
    **dict.fromkeys(("txt", "toml"), "text/plain; charset=utf-8"),
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    **dict.fromkeys(("json", "webmanifest"), "application/json"),
    "pdf": "application/pdf",
    "png": "image/png",
    "svg": "image/svg+xml",
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Connection": "close",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}


class Site(Protocol):
    """What is served."""

    tasks: Tasks

    def page(self, name: str) -> bytes | None: ...

    def close(self) -> None: ...


class Server:
    """It listens once it is made, and `run` answers."""

    def __init__(self, site: Site, port: int) -> None:
        if not 0 <= port < 1 << 16:
            raise InputError(f"a port is from 0 to 65535, not {port}")
        self._site, self._token = site, secrets.token_urlsafe(24)
        logging.getLogger("websockets").setLevel(logging.CRITICAL)
        http11.MAX_LINE_LENGTH = _LONGEST_HEADER
        try:
            self._server = serve(
                self._converse,
                HOST,
                port,
                process_request=self._reply,
                compression=None,
                server_header=None,
                max_size=MOST_BYTES,
                open_timeout=IDLE_SECONDS,
                # A message that never ends holds up the answer to a ping.
                ping_interval=IDLE_SECONDS / 2,
                ping_timeout=IDLE_SECONDS / 2,
                close_timeout=1,
            )
        except OSError as error:
            reason = str(error.strerror).partition(" (")[0]
            raise InputError(f"can't listen on port {port}: {reason}") from None
        bound = self._server.socket.getsockname()[1]
        self._host = HOST if bound == 80 else f"{HOST}:{bound}"
        self.address = f"http://{self._host}/{self._token}/"

    def run(self) -> None:
        self._server.serve_forever()

    def _reply(self, _: ServerConnection, request: Request) -> Response | None:
        """None lets a WebSocket open."""
        token, _slash, name = request.path.partition("?")[0].removeprefix("/").partition("/")
        is_ours = (
            secrets.compare_digest(token.encode(), self._token.encode())
            and request.headers.get_all("Host") == [self._host]
            and request.headers.get_all("Origin") in ([], [f"http://{self._host}"])
        )
        if not is_ours:
            return _refusal(HTTPStatus.FORBIDDEN, "Use the address that Betsukai printed.")
        if request.method != "GET":
            return _refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Pages can only be fetched.")
        if name == "socket":
            return None
        if (page := self._site.page(name := unquote(name))) is None:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        kind = _TYPES.get(PurePosixPath(name).suffix[1:], "application/octet-stream")
        return _response(HTTPStatus.OK, kind, page)

    def _converse(self, socket: ServerConnection) -> None:
        """Each request has a thread, so that a newer one can cancel it."""
        with suppress(ConnectionClosed):
            while True:
                try:
                    request = parse_json(socket.recv(decode=False))
                except InputError:
                    request = None
                if not isinstance(request, dict):
                    return socket.close(CloseCode.INVALID_DATA, "a request is a JSON object")
                threading.Thread(target=self._answer, args=(socket, request), daemon=True).start()

    def _answer(self, socket: ServerConnection, request: Fields) -> None:
        with suppress(ConnectionClosed), closing(reply_to(request, self._site.tasks)) as frames:
            for frame in frames:
                socket.send(json.dumps({"to": request.get("id")} | frame))


def _response(status: HTTPStatus, kind: str, body: bytes) -> Response:
    about = {"Content-Type": kind, "Content-Length": str(len(body))}
    return Response(status.value, status.phrase, Headers(about | _HEADERS), body)


def _refusal(status: HTTPStatus, text: str) -> Response:
    return _response(status, _TYPES["txt"], f"{text}\n".encode())


def pages_of(room: str, prefix: str) -> dict[str, bytes]:
    """A room's own page, its styles, and its scripts under a prefix. They are read once, so that
    no request for one reaches the disk."""
    folder = files("betsukai.web") / room
    found = {each.name: each for each in folder.iterdir()}
    found |= {f"{prefix}/{each.name}": each for each in (folder / "scripts").iterdir()}
    pages = {at: each.read_bytes() for at, each in found.items() if at.endswith((".css", ".js"))}
    return pages | ({"": own.read_bytes()} if (own := found.get(f"{room}.html")) else {})
