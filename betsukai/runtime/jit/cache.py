"""Compiled kernels on disk.

Numba's own cache notices a change only in the file of the function that it holds, runs a damaged
file as it finds it, and needs a folder that it can write. So this one takes its place.
"""

import hashlib
import logging
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.registry import cpu_target

from betsukai.runtime.files import replacing

# What tells Numba how to compile. These are beside this file.
_COMPILER = "kernel.py", "compiling.py", "fields.py", "bits.py", "wide.py"
_SEAL = hashlib.sha256().digest_size


class KernelFile:
    """A file for one kernel, named after its fingerprint, in a folder named after the compiler.

    The file starts with a hash of its name and the rest. Any failure only costs a compilation.
    """

    def __init__(self, name: str, fingerprint: str, args: tuple[Any, ...]) -> None:
        machine = cpu_target.target_context.codegen().magic_tuple()
        tag = hashlib.sha256(f"{args} {machine} {sys.implementation.cache_tag}".encode())
        self._name = f"{name}.{fingerprint}.{tag.hexdigest()[:16]}"

    def load(self) -> Any:
        try:
            sealed = (path := self._path()).read_bytes()
        except (OSError, RuntimeError):  # RuntimeError: the user has no home
            return None
        if sealed[:_SEAL] == _seal(path, code := sealed[_SEAL:]):
            with suppress(ImportError, AttributeError):  # a class in its signature has moved
                return pickle.loads(code)
        return None

    def save(self, compiled: Any) -> None:
        code = serialize.dumps(compiled)
        try:
            (path := self._path()).parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(_seal(path, code) + code)
        except (OSError, RuntimeError):
            _warn_that_nothing_is_kept()

    def _path(self) -> Path:
        return _root() / _compiler_hash() / self._name


@cache
def _compiler_hash() -> str:
    versions = numba.__version__, llvmlite.__version__, os.getenv("NUMBA_BOUNDSCHECK")
    sources = [Path(__file__).with_name(name).read_bytes() for name in _COMPILER]
    return hashlib.sha256(repr([versions, sources]).encode()).hexdigest()[:16]


@cache
def _warn_that_nothing_is_kept() -> None:
    logging.getLogger("betsukai").warning(
        "warning: the cache can't be written, so the next run will compile again; "
        "set BETSUKAI_CACHE to a folder that can be"
    )


def _seal(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def _root() -> Path:
    if chosen := os.getenv("BETSUKAI_CACHE"):
        return Path(chosen)
    caches = os.getenv("XDG_CACHE_HOME") or os.getenv("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(caches) / "betsukai"
