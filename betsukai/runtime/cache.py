"""Compiled kernels on disk.

Numba's own cache notices a change only in the file of the function that it holds, runs a damaged
file as it finds it, and needs a folder that it can write. So this one takes its place.
"""

import hashlib
import importlib.util
import logging
import os
import pickle
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.registry import cpu_target

from betsukai.runtime.files import replacing

_IMPORT = re.compile(rb"^from (betsukai\.[\w.]+) import", re.MULTILINE)
_SEAL = hashlib.sha256().digest_size


class KernelFile:
    """A file for one kernel, in a folder named after every source that the kernel can reach.

    The file starts with a hash of its name and the rest. Any failure only costs a compilation.
    """

    def __init__(self, name: str, modules: set[str], args: tuple[Any, ...]) -> None:
        machine = cpu_target.target_context.codegen().magic_tuple()
        tag = hashlib.sha256(f"{args} {machine} {sys.implementation.cache_tag}".encode())
        self._name, self._modules = f"{name}.{tag.hexdigest()[:16]}", modules

    def load(self) -> Any:
        try:
            sealed = (path := self._path()).read_bytes()
        except (OSError, RuntimeError):  # RuntimeError: the user has no home
            return None
        return pickle.loads(code) if sealed[:_SEAL] == _seal(path, code := sealed[_SEAL:]) else None

    def save(self, compiled: Any) -> None:
        code = serialize.dumps(compiled)
        try:
            (path := self._path()).parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(_seal(path, code) + code)
        except (OSError, RuntimeError):
            _warn_that_nothing_is_kept()

    def _path(self) -> Path:
        return _root() / source_hash(self._modules) / self._name


def source_hash(modules: set[str]) -> str:
    """A hash of these modules, of all of ours that they import, and of how Numba compiles."""
    reached, waiting = set(modules), list(modules)
    while waiting:
        imported = _imports(waiting.pop())
        waiting += imported - reached
        reached |= imported
    compiler = numba.__version__, llvmlite.__version__, os.getenv("NUMBA_BOUNDSCHECK")
    digest = hashlib.sha256(repr(compiler).encode())
    for module in sorted(reached):
        digest.update(_source(module))
    return digest.hexdigest()[:16]


@cache
def _warn_that_nothing_is_kept() -> None:
    logging.getLogger("betsukai").warning(
        "warning: the cache can't be written, so the next run will compile again; "
        "set BETSUKAI_CACHE to a folder that can be"
    )


def _seal(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


@cache
def _imports(module: str) -> set[str]:
    return {name.decode() for name in _IMPORT.findall(_source(module))}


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
