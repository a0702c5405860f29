"""The editor's server, which answers only the page at its own secret address."""

import json
import logging
import secrets
from collections.abc import Iterable
from http import HTTPStatus
from importlib.resources import files
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress.server import create_server

from betsukai import InputError
from betsukai.editor.session import Session
from betsukai.formats.record import parse_json

HOST = "127.0.0.1"
MOST_BYTES = 2_000_000
IDLE_SECONDS = 10
_THREADS = 12
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
]

Reply = tuple[HTTPStatus, str, Iterable[bytes]]


class Server:
    """It listens once it is made, and `run` answers."""

    def __init__(self, session: Session, port: int) -> None:
        self._session, self._token, self._pages = session, secrets.token_urlsafe(24), _pages()
        logging.getLogger("waitress").setLevel(logging.ERROR)
        try:
            self._server = create_server(
                self._answer,
                host=HOST,
                port=port,
                threads=_THREADS,
                max_request_body_size=MOST_BYTES,
                max_request_header_size=65_536,
                channel_timeout=IDLE_SECONDS,
                cleanup_interval=1,
            )
        except OSError as error:
            raise InputError(f"can't listen on port {port}: {error.strerror}") from None
        bound = vars(self._server)["effective_port"]
        self._host = HOST if int(bound) == 80 else f"{HOST}:{bound}"
        self.address = f"http://{self._host}/{self._token}/"

    def run(self) -> None:
        self._server.run()

    def _answer(self, request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        status, kind, body = self._reply(request)
        headers = [("Content-Type", f"{kind}; charset=utf-8"), *_HEADERS]
        start(f"{status.value} {status.phrase}", headers)
        return body

    def _reply(self, request: WSGIEnvironment) -> Reply:
        token, _, name = request["PATH_INFO"].removeprefix("/").partition("/")
        is_ours = (
            secrets.compare_digest(token.encode(), self._token.encode())
            and request.get("HTTP_HOST") == self._host
            and request.get("HTTP_ORIGIN") in (None, f"http://{self._host}")
        )
        if not is_ours:
            return _refusal(HTTPStatus.FORBIDDEN, "Use the address that `betsukai edit` printed.")
        method = request["REQUEST_METHOD"]
        if method == "GET" and name in self._pages:
            return HTTPStatus.OK, _TYPES[name.rpartition(".")[2] or "html"], [self._pages[name]]
        if method == "GET" and name == "play" and self._session.page_to_play:
            return HTTPStatus.OK, _TYPES["html"], [self._session.page_to_play]
        if method != "POST" or name not in self._session.tasks:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        try:
            fields = parse_json(request["wsgi.input"].read())
        except InputError as error:
            return _refusal(HTTPStatus.BAD_REQUEST, str(error))
        if not isinstance(fields, dict):
            return _refusal(HTTPStatus.BAD_REQUEST, "A request is a JSON object.")
        frames = self._session.frames(name, fields)
        return HTTPStatus.OK, "text/plain", (f"{json.dumps(each)}\n".encode() for each in frames)


def _refusal(status: HTTPStatus, text: str) -> Reply:
    return status, "text/plain", [f"{text}\n".encode()]


def _pages() -> dict[str, bytes]:
    """All that can be fetched, read once, so that no request reaches the disk."""
    editor, player = files("betsukai.editor"), files("betsukai.export.player")
    pages = {"": editor / "editor.html", "editor.css": editor / "editor.css"}
    pages |= {name: player / name for name in ("page.css", "board.css")}
    for prefix, package in (("scripts", editor), ("player", player)):
        scripts = (each for each in (package / "scripts").iterdir() if each.name.endswith(".js"))
        pages |= {f"{prefix}/{each.name}": each for each in scripts}
    return {name: page.read_bytes() for name, page in pages.items()}
