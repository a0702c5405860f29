"""Decorators that turn Python functions into Numba kernels.

Python calls an `entry`. Entries call `kernel` and `inline` functions, and `by_genre` functions,
which the type of their first argument resolves while compiling. No kernel allocates, so none pays
for reference counts; the caller passes every array.

With `NUMBA_DISABLE_JIT=1` nothing is compiled, and they all run as they are written.
"""

import inspect
import logging
from collections.abc import Callable, Sequence
from functools import cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast
from zlib import crc32

import llvmlite.binding as llvm
import numba
import numpy as np
from numba.core import cgutils
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin
from numpy.typing import NDArray

from betsukai.runtime.budget import off_the_clock
from betsukai.runtime.jit.cache import KernelFile
from betsukai.runtime.jit.compiling import to_ir, to_machine_code
from betsukai.runtime.jit.fields import by_address
from betsukai.runtime.jit.fingerprint import fingerprint
from betsukai.runtime.jit.wide import IS_PLAIN

F = TypeVar("F", bound=Callable[..., Any])
P = ParamSpec("P")
T = TypeVar("T")

# Everything is int64: Numba compiles a function again for each integer type that it is given.
Ints = NDArray[np.int64]

Call = tuple[Any, tuple[Any, ...]]  # a function, and the types of its arguments

_log = logging.getLogger("betsukai")

_bodies: dict[Callable[..., Any], dict[type, Callable[..., Any]]] = {}
# For each function that is being compiled, the calls of shared kernels that it can reach.
_callers: list[dict[Call, None]] = []


class _Shared(NamedTuple):
    """Machine code that others call by a symbol, so that it is compiled once for them all."""

    symbol: str
    signature: Any
    library: Any


def kernel(function: F) -> F:
    """Compile a function when another kernel calls it."""
    _make_callable(function, lambda args: _linked(function, args, False))
    return function


def inline(function: F) -> F:
    """A kernel that is copied into its callers, for small functions in hot loops."""
    _make_callable(function, lambda args: _linked(function, args, True))
    return function


def shared(function: F) -> F:
    """A large kernel that several entries reach. It has its own file in the cache."""
    _make_callable(function, lambda args: _calling_shared(function, args))
    return function


def by_genre(function: F) -> F:
    """Declare a shared kernel that has no body of its own: each genre `implements` it."""

    @wraps(function)
    def call(board: Any, *args: Any) -> Any:
        return _body_of(call, type(board))(board, *args)

    _bodies[call] = {object: function}
    _make_callable(call, lambda args: _calling_shared(_body_of(call, args[0].instance_class), args))
    return cast(F, call)


def implements(generic: Callable[..., Any], board_type: type) -> Callable[[F], F]:
    """Make a function the body of a `by_genre` kernel, for a NamedTuple of arrays and its
    subclasses. Where Python calls it, any class will do."""

    def register(function: F) -> F:
        _bodies[generic][board_type] = function
        return function

    return register


def _body_of(generic: Callable[..., Any], kind: type) -> Callable[..., Any]:
    bodies = _bodies[generic]
    return bodies.get(kind) or next(bodies[base] for base in kind.__mro__ if base in bodies)


def switch(kernels: Sequence[Callable[..., Any]]) -> Callable[..., Any]:
    """A kernel that takes the position of one of these, and calls it with the other arguments."""
    scope = {f"case_{n}": each for n, each in enumerate(kernels)} | {"__name__": __name__}
    names = ", ".join(inspect.signature(kernels[0]).parameters)
    calls = [f"case_{n}({names})" for n in range(len(kernels))]
    tests = "".join(f"{call} if case == {n} else " for n, call in enumerate(calls[:-1]))
    chosen: Callable[..., Any] = eval(f"lambda case, {names}: {tests}{calls[-1]}", scope)
    return inline(chosen)


def entry(function: Callable[P, T]) -> Callable[P, T]:
    """A kernel that Python calls. It is compiled for each class of its first two arguments."""
    if IS_PLAIN:
        return np.errstate(over="ignore")(function)  # machine integers wrap round
    dispatchers: dict[tuple[type, ...], Callable[P, T]] = {}

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        kinds = type(args[0]), type(args[len(args) > 1])
        if kinds not in dispatchers:
            with off_the_clock(), global_compiler_lock:
                dispatchers[kinds] = _dispatcher(function, tuple(map(numba.typeof, args)))
        return dispatchers[kinds](*args, **kwargs)

    _make_callable(call, lambda args: _linked(function, args, False))
    return call


def _make_callable(function: Any, callee_for: Callable[[Any], Any]) -> None:
    """Tell Numba the type of a call to `function`, and how to emit one."""

    def type_call(template: Any, args: tuple[Any, ...], kwargs: Any) -> Any:
        return callee_for(tuple(map(numba.types.unliteral, args))).signature

    def emit_call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _emit(context, builder, callee_for(signature.args), args)

    template = type("Call", (AbstractTemplate,), {"key": function, "generic": type_call})
    infer_global(function, numba.types.Function(template))
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(emit_call)


def _emit(context: Any, builder: Any, callee: Any, args: Any) -> Any:
    convention, signature = context.call_conv, callee.signature
    if not isinstance(callee, _Shared):
        context.add_linking_libs([callee.library])
        return context.call_internal(builder, callee.fndesc, signature, args)
    kind = convention.get_function_type(signature.return_type, signature.args)
    target = cgutils.get_or_insert_function(builder.module, kind, callee.symbol)
    status, value = convention.call_function(
        builder, target, signature.return_type, signature.args, args
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return value


def _linked(body: Any, args: tuple[Any, ...], copied: bool) -> Any:
    result, reached = _ir_of(body, args, copied)
    _callers[-1].update(reached)
    return result


@cache
def _ir_of(body: Any, args: tuple[Any, ...], copied: bool) -> tuple[Any, dict[Call, None]]:
    return _reaching(lambda: to_ir(body, args, copied=copied))


def _reaching(compile_it: Callable[[], Any]) -> tuple[Any, dict[Call, None]]:
    _callers.append({})
    try:
        return compile_it(), _callers[-1]
    finally:
        _callers.pop()


def _calling_shared(body: Any, args: tuple[Any, ...]) -> _Shared:
    _callers[-1][body, args] = None
    return _shared(body, args)


@cache
def _shared(body: Any, args: tuple[Any, ...]) -> _Shared:
    def compiled() -> Any:
        result = to_machine_code(body, args, for_python=False)
        return (
            result.library.serialize_using_object_code(),
            result.fndesc.llvm_func_name,
            result.signature,
        )

    code, name, signature = _cached(body, args, compiled)
    library = cpu_target.target_context.codegen().unserialize_library(code)
    llvm.add_symbol(symbol := _symbol_of(body, args), library.get_pointer_to_function(name))
    return _Shared(symbol, signature, library)


@cache
def _dispatcher(function: Any, args: tuple[Any, ...]) -> Any:
    def compiled() -> Any:
        body = _linked(function, tuple(map(by_address, args)), False)
        body.library.get_function(body.fndesc.llvm_func_name).add_function_attribute("noinline")
        return to_machine_code(_passing_to(body, function), args, for_python=True)._reduce()

    result = CompileResult._rebuild(cpu_target.target_context, *_cached(function, args, compiled))
    dispatcher: Any = numba.njit(function)
    dispatcher.add_overload(result)
    dispatcher.disable_compile()
    return dispatcher


def _passing_to(body: Any, function: Any) -> Any:
    """A function of the same arguments, which passes its NamedTuples on by address."""

    def callee(*args: Any) -> None: ...

    _make_callable(callee, lambda args: body)
    names = ", ".join(body.fndesc.args)
    passing = eval(
        f"lambda {names}: callee({names})", {"callee": callee, "__name__": function.__module__}
    )
    # Files from several processes are loaded together, so its symbol must say just what it is.
    passing.__qualname__ = _symbol_of(function, body.signature.args)
    return passing


def _symbol_of(function: Any, args: tuple[Any, ...]) -> str:
    return f"{function.__module__}.{function.__qualname__}.{crc32(str(args).encode())}"


def _cached(function: Any, args: tuple[Any, ...], compiled: Callable[[], Any]) -> Any:
    """What `compiled` gives, or once gave, with the shared kernels that it calls made ready."""
    first = getattr(args[0], "instance_class", object)
    bodies = {generic: _body_of(generic, first) for generic in _bodies}
    name = f"{function.__module__}.{function.__qualname__}"
    file = KernelFile(name, fingerprint(function, bodies), args)
    if (kept := file.load()) is None:
        _say_why_it_is_slow()
        file.save(kept := _reaching(compiled))
    for call in kept[1]:
        _shared(*call)
    return kept[0]


@cache
def _say_why_it_is_slow() -> None:
    _log.info("Compiling the solvers that this needs. Later runs won't wait for it.")
