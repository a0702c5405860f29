"""A hash of what a kernel is made of, so that only an edit to that has it compiled again."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from inspect import unwrap
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

Function = Callable[..., Any]


def fingerprint(function: Function, bodies: Mapping[Function, Function]) -> str:
    """Of its code and constants, and of those of every function of ours that it can reach.

    `bodies` has the function that stands for each of those with no body of their own.
    """
    digest, reached, seen = hashlib.sha256(), [function], {function}
    for each in reached:
        own, called = _parts(unwrap(bodies.get(each, each)))
        digest.update(own)
        reached += (other for other in called if other not in seen)
        seen.update(called)
    return digest.hexdigest()[:16]


@cache
def _parts(function: Any) -> tuple[bytes, list[Function]]:
    """A hash of what it holds itself, and the functions that it names."""
    code: CodeType = function.__code__
    named = dict(_globals_in(function))
    constants = [each for each in code.co_consts if each is not function.__doc__ or each is None]
    held = _plain(function), code.co_code, code.co_names, constants, function.__defaults__
    text = repr([*held, code.co_argcount, *map(_plain, named.values())])
    # A field may share its name with any global, whose address would differ in the next process.
    text = re.sub(" at 0x[0-9A-Fa-f]+", "", text)
    called = [each for each in named.values() if isinstance(each, FunctionType) and _is_ours(each)]
    return hashlib.sha256(text.encode()).digest(), [*dict.fromkeys(called)]


def _globals_in(function: Any) -> Iterator[tuple[str, object]]:
    names, scope = function.__code__.co_names, function.__globals__
    for name in filter(scope.__contains__, names):
        yield name, (value := scope[name])
        if isinstance(value, ModuleType) and value.__name__.startswith("betsukai."):
            yield from ((f"{name}.{n}", getattr(value, n)) for n in names if hasattr(value, n))


def _is_ours(function: Function) -> bool:
    return function.__module__.startswith("betsukai.")


def _plain(value: object) -> object:
    """What the compiler takes from a global."""
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, hashlib.sha256(value.tobytes()).digest()
    if isinstance(value, tuple):
        return _plain(type(value)), *map(_plain, value)
    if isinstance(value, type | FunctionType):
        return value.__module__, value.__qualname__, getattr(value, "_fields", ())
    return value.__name__ if isinstance(value, ModuleType) else value
