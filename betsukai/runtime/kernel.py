"""Decorators that turn Python functions into Numba kernels.

Python calls an `entry`. Entries call `kernel` and `inline` functions, and `by_genre` functions,
which the type of their first argument resolves while compiling. No kernel allocates, so none pays
for reference counts; the caller passes every array.

Left to itself, Numba copies every callee into every caller and optimises it again there, so
compiling takes time in proportion to the depth of calls. Here a kernel only names the kernels that
it calls, and they are linked once, into the entry.
"""

import logging
import threading
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numpy.typing import NDArray

from betsukai.runtime.budget import off_the_clock
from betsukai.runtime.cache import KernelCache

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

# Everything is int64: Numba compiles a function again for each integer type that it is given.
Ints = NDArray[np.int64]

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger("betsukai")
_lock = threading.Lock()

_bodies: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}
_compiled: dict[tuple[Callable[..., Any], tuple[Any, ...]], Any] = {}
_needs: dict[Any, list[Any]] = {}  # a kernel's library, then those of all that it can reach
_callers: list[list[Any]] = []  # the needs so far of each kernel that is being compiled


def kernel(function: F) -> F:
    """Compile a function when another kernel calls it."""
    _make_callable(function, lambda args: function, copied=False)
    return function


def inline(function: F) -> F:
    """A kernel that is copied into its callers, for small functions in hot loops."""
    _make_callable(function, lambda args: function, copied=True)
    return function


def by_genre(function: F) -> F:
    """Declare a kernel that has no body of its own: each genre `implements` it."""
    bodies = _bodies[function] = {}
    _make_callable(function, lambda args: bodies[args[0].instance_class], copied=False)
    return function


def implements(generic: Callable[..., Any], board_type: type) -> Callable[[F], F]:
    """Make a function the body of a `by_genre` kernel, for one NamedTuple of arrays."""

    def register(function: F) -> F:
        _bodies[generic][board_type] = function
        return function

    return register


def entry(function: Callable[P, T]) -> Callable[P, T]:
    """A kernel that Python calls. It is compiled on first use, and cached on disk."""
    dispatchers: dict[type, Callable[P, T]] = {}

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        first = type(args[0])
        if first not in dispatchers:
            with off_the_clock(), _lock:
                if first not in dispatchers:
                    dispatchers[first] = _compile_entry(cast(FunctionType, function), args)
        return dispatchers[first](*args, **kwargs)

    return call


def _make_callable(function: Any, body_for: Callable[[Any], Any], *, copied: bool) -> None:
    """Tell Numba the type of a call to `function`, and how to emit one."""

    def type_call(template: Any, args: tuple[Any, ...], kwargs: Any) -> Any:
        plain = tuple(map(numba.types.unliteral, args))
        return _compile_kernel(body_for(plain), plain, copied).signature

    def emit_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        callee = _compile_kernel(body_for(signature.args), signature.args, copied)
        if not _callers:  # the caller is an entry
            context.add_linking_libs(_needs[callee.library])
        else:
            _callers[-1] += _needs[callee.library]
            context.add_linking_libs([callee.library] if copied else [])
        return context.call_internal(builder, callee.fndesc, signature, args)

    template = type("Call", (AbstractTemplate,), {"key": function, "generic": type_call})
    infer_global(function, numba.types.Function(template))
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit_call)


def _compile_kernel(body: Callable[..., Any], args: tuple[Any, ...], copied: bool) -> Any:
    if (body, args) not in _compiled:
        options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": copied}
        dispatcher: Any = numba.njit(**options)(body)
        _callers.append([])
        try:
            dispatcher.compile(args)
        finally:
            needs = _callers.pop()
        result = _compiled[body, args] = dispatcher.overloads[args]
        _needs[result.library] = list(dict.fromkeys([result.library, *needs]))
    return _compiled[body, args]


def _compile_entry(function: FunctionType, args: tuple[Any, ...]) -> Any:
    # Each board type gets a copy of the function, under a name of its own.
    first = type(args[0])
    copy = FunctionType(function.__code__, function.__globals__)
    copy.__qualname__ = f"{function.__qualname__}.{first.__name__}"
    dispatcher: Any = numba.njit(nogil=True, **_OPTIONS)(copy)
    modules = {bodies[first].__module__ for bodies in _bodies.values() if first in bodies}
    name = f"{function.__module__}.{copy.__qualname__}"
    dispatcher._cache = KernelCache(name, {function.__module__, *modules})
    with event.install_listener("numba:compile", _Notice()):
        dispatcher.compile(tuple(numba.typeof(arg) for arg in args))
    dispatcher.disable_compile()
    return dispatcher


class _Notice(event.Listener):
    """Says once why the first run is slow. Numba sends the event only on a cache miss."""

    given = False

    def on_start(self, event: object) -> None:
        if not _Notice.given:
            _Notice.given = True
            _log.info("Compiling the solvers that this needs. Later runs won't wait for it.")

    def on_end(self, event: object) -> None:
        pass
