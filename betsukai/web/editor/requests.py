"""A request is a JSON object that names its task, and its reply is a stream of frames."""

import base64
import logging
from collections.abc import Callable, Generator, Iterator
from typing import Any

from betsukai.errors import BetsukaiError, InputError, check_choice, check_type
from betsukai.model.puzzle import Fields
from betsukai.web.editor.jobs import CancelledError
from betsukai.web.editor.saving import ChangedError

Frames = Iterator[Fields]
Tasks = dict[str, Callable[[Fields], Frames]]

_log = logging.getLogger("betsukai")


def reply_to(request: Fields, tasks: Tasks) -> Generator[Fields, None, None]:
    """The last frame is `done`, or an `error`."""
    try:
        check_choice("the task", task := field_of(request, "task", str), list(tasks))
        yield from tasks[task](request)
        yield {"done": True}
    except CancelledError:
        yield {"error": "a change in another tab stopped this work"}
    except BetsukaiError as error:
        yield {"error": str(error), "mayInsist": isinstance(error, ChangedError)}
    except OSError as error:
        yield {"error": f"{error.filename or 'a file'}: {error.strerror or error}"}
    except Exception:
        _log.exception("error: a fault in Betsukai, please report it")
        yield {"error": "a fault in Betsukai; the terminal has more", "isFault": True}


def field_of(request: Fields, name: str, kind: Any) -> Any:
    check_type(f'"{name}"', request.get(name), kind, "given, and of the right type")
    return request[name]


def content_of(request: Fields) -> bytes:
    text = field_of(request, "content", str)
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise InputError("the content must be in base64") from None
