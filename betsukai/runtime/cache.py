"""Compiled kernels on disk.

Numba's own cache notices a change only in the file of the function that it holds, runs a damaged
file as it finds it, and needs a folder that it can write. So this one takes its place.
"""

import hashlib
import importlib.util
import os
import pickle
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult

from betsukai.runtime.files import replacing

_IMPORT = re.compile(rb"^from (betsukai\.[\w.]+) import", re.MULTILINE)
_SEAL = hashlib.sha256().digest_size


class KernelCache(NullCache):
    """A file for one kernel, in a folder named after every source that the kernel can reach.

    The file starts with a hash of its name and the rest. Any failure only costs a compilation.
    """

    def __init__(self, name: str, modules: set[str]) -> None:
        self._name, self._modules = name, modules

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        target_context.refresh()
        try:
            path = self._path(sig, target_context.codegen())
            sealed = path.read_bytes()
        except (OSError, RuntimeError):  # RuntimeError: the user has no home
            return None
        if sealed[:_SEAL] != _seal(path, code := sealed[_SEAL:]):
            return None
        return CompileResult._rebuild(target_context, *pickle.loads(code))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if cres.library.has_dynamic_globals:  # addresses, which hold only in this process
            return
        code = serialize.dumps(cres._reduce())
        with suppress(OSError, RuntimeError):
            path = self._path(sig, cres.codegen)
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(_seal(path, code) + code)

    def _path(self, signature: Any, codegen: Any) -> Path:
        target = f"{signature} {codegen.magic_tuple()} {sys.implementation.cache_tag}"
        tag = hashlib.sha256(target.encode()).hexdigest()[:16]
        return _root() / source_hash(self._modules) / f"{self._name}.{tag}"


def source_hash(modules: set[str]) -> str:
    """A hash of these modules, of all of ours that they import, and of how Numba compiles."""
    reached, waiting = set(modules), list(modules)
    while waiting:
        imported = {name.decode() for name in _IMPORT.findall(_source(waiting.pop()))}
        waiting += imported - reached
        reached |= imported
    compiler = numba.__version__, llvmlite.__version__, os.getenv("NUMBA_BOUNDSCHECK")
    digest = hashlib.sha256(repr(compiler).encode())
    for module in sorted(reached):
        digest.update(_source(module))
    return digest.hexdigest()[:16]


def _seal(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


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
