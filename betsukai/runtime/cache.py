"""Where compiled kernels are kept.

Numba notices a change only in the file of the function that it caches, and would run old code
after a change to a callee. So the folder is named after every source that a kernel can reach.
"""

import hashlib
import importlib.util
import os
import re
import tempfile
from functools import cache
from pathlib import Path

import numba

_IMPORT = re.compile(rb"^from (betsukai\.[\w.]+) import", re.MULTILINE)


def cache_folder(modules: set[str]) -> Path | None:
    """A folder for kernels from these modules, or None where nothing is writable."""
    try:
        folder = _root() / source_hash(modules)
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    return folder


def source_hash(modules: set[str]) -> str:
    """A hash of these modules, of all of ours that they import, and of how Numba compiles."""
    reached, waiting = set(modules), list(modules)
    while waiting:
        imported = {name.decode() for name in _IMPORT.findall(_source(waiting.pop()))}
        waiting += imported - reached
        reached |= imported
    digest = hashlib.sha256(f"{numba.__version__} {os.getenv('NUMBA_BOUNDSCHECK')}".encode())
    for module in sorted(reached):
        digest.update(_source(module))
    return digest.hexdigest()[:16]


@cache
def _source(module: str) -> bytes:
    spec = importlib.util.find_spec(module)
    if spec is None or spec.origin is None:
        raise FileNotFoundError(module)
    return Path(spec.origin).read_bytes()


def _root() -> Path:
    if chosen := os.getenv("BETSUKAI_CACHE"):
        return Path(chosen)
    caches = os.getenv("XDG_CACHE_HOME") or os.getenv("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(caches) / "betsukai"
