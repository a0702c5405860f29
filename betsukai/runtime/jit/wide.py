"""Integers of several words, as sets of bits that are too large for one.

A kernel reads them from a NamedTuple's field that `wide_array` made. They have `&`, `|`, `^`, `~`,
`==`, `!=` and truth, and `lowest_bit`, `count_bits` and `bits_in`. Beside one, a plain integer
becomes one.
"""

import operator
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core.typeconv.castgraph import Conversion
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, lower_cast, models, register_model
from numpy.typing import NDArray

Wides = NDArray[Any]
IS_PLAIN = bool(numba.config.DISABLE_JIT)  # type: ignore[attr-defined]

_Type: Any = numba.types.Type
_Model: Any = models.PrimitiveModel


def wide_array(shape: int | tuple[int, int], words: int) -> Wides:
    """With no values yet."""
    return np.zeros(shape, object) if IS_PLAIN else np.empty(shape, _dtype(words))


def to_wides(values: Iterable[int], words: int) -> Wides:
    if IS_PLAIN:
        return np.array([*values], object)
    packed = bytearray().join(value.to_bytes(8 * words, sys.byteorder) for value in values)
    return np.frombuffer(packed, _dtype(words))


def from_wides(wides: Wides) -> list[int]:
    if IS_PLAIN:
        return [*wides]
    packed, size = wides.tobytes(), wides.itemsize
    return [
        int.from_bytes(packed[at : at + size], sys.byteorder) for at in range(0, len(packed), size)
    ]


@cache
def _dtype(words: int) -> np.dtype[Any]:
    return np.dtype([("words", np.int64, words)])


class Wide(_Type):  # type: ignore[misc]
    def __init__(self, bitwidth: int) -> None:
        self.bitwidth = bitwidth
        super().__init__(f"wide{bitwidth}")

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, numba.types.Integer) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, numba.types.Integer) else None


def as_kernels_see(kind: Any) -> Any:
    """To NumPy, a wide integer is a record of `words`."""
    if isinstance(kind, numba.types.Array) and "words" in getattr(kind.dtype, "fields", ()):
        return numba.types.Array(Wide(8 * kind.dtype.size), kind.ndim, "C", aligned=False)
    return kind


@register_model(Wide)
class _WideModel(_Model):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Wide) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bitwidth))


@lower_cast(numba.types.Integer, Wide)  # type: ignore[untyped-decorator]
def _widened(context: Any, builder: Any, plain: Any, kind: Wide, value: Any) -> Any:
    return builder.zext(value, ir.IntType(kind.bitwidth))


def _define(functions: Iterable[Any], arity: int, emit: Any, *, is_test: bool = False) -> None:
    def typed(template: Any, args: tuple[Any, ...], kwargs: Any) -> Any:
        wide = next((kind for kind in args if isinstance(kind, Wide)), None)
        return wide and (numba.types.boolean if is_test else wide)(*[wide] * arity)

    for function in functions:
        template = type("Operator", (AbstractTemplate,), {"key": function, "generic": typed})
        infer_global(function, numba.types.Function(template))
        lower_builtin(function, *[Wide] * arity)(lambda _, builder, __, args: emit(builder, *args))


def _comparing(sign: str) -> Any:
    return lambda builder, one, other=None: builder.icmp_unsigned(sign, one, other or one.type(0))


_define((operator.and_, operator.iand), 2, ir.IRBuilder.and_)
_define((operator.or_, operator.ior), 2, ir.IRBuilder.or_)
_define((operator.xor, operator.ixor), 2, ir.IRBuilder.xor)
_define((operator.invert,), 1, ir.IRBuilder.not_)
_define((operator.eq,), 2, _comparing("=="), is_test=True)
_define((operator.ne,), 2, _comparing("!="), is_test=True)
_define((operator.not_,), 1, _comparing("=="), is_test=True)
_define((bool,), 1, _comparing("!="), is_test=True)
