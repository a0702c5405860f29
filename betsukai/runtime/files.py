"""Finding files by wildcard, and writing one so that a crash leaves either the old or the new."""

import glob
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import get_ident
from typing import BinaryIO

UNFINISHED = ".unfinished"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once it is whole."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}-{get_ident()}{UNFINISHED}")
    try:
        with unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def matches_of(name: str | os.PathLike[str]) -> list[str | os.PathLike[str]]:
    """What `*` and `?` stand for, as Windows shells leave that to us. Otherwise the name itself."""
    if not isinstance(name, str) or "\0" in name or "://" in name or os.path.lexists(name):
        return [name]
    return [*sorted(glob.glob(name.replace("[", "[[]")))] or [name]  # noqa: PTH207


def state_folder(name: str) -> Path:
    """For what is kept from one run to the next, and is no part of any folder of the user's."""
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    return Path(state, "betsukai", name)
