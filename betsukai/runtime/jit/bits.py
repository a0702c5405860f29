"""Sets as the bits of an integer, for kernels."""

from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.extending import lower_builtin, models, register_model, type_callable

from betsukai.runtime.jit.kernel import inline
from betsukai.runtime.jit.wide import Wide

_Iterator: Any = SimpleIteratorType
_Model: Any = models.PrimitiveModel


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit. There must be one."""
    return (int(bits) & -int(bits)).bit_length() - 1


def highest_bit(bits: int) -> int:
    """The position of the highest set bit. There must be one."""
    return _unsigned(bits).bit_length() - 1


def count_bits(bits: int) -> int:
    return _unsigned(bits).bit_count()


def bits_in(bits: int) -> Iterator[int]:
    """The positions of the set bits, from the lowest."""
    left = _unsigned(bits)
    while left:
        yield lowest_bit(left)
        left &= left - 1


def _unsigned(bits: int) -> int:
    """As a machine word has it."""
    return int(bits) if bits >= 0 else int(bits) & (1 << 64) - 1


@inline
def is_single(bits: int) -> bool:
    """Whether at most one bit is set."""
    return bits & (bits - 1) == 0


@inline
def next_choice(bits: int) -> int:
    """The next number with as many bits set."""
    carried = bits + (bits & -bits)
    return carried | (carried ^ bits) >> (2 + lowest_bit(bits))


# Numba lacks the methods of int used above. The processor has an instruction for each.


class _Positions(_Iterator):  # type: ignore[misc]
    def __init__(self, bits: Any) -> None:
        self.bits = bits
        super().__init__(f"bits_in({bits})", types.int64)


@register_model(_Positions)
class _BitsLeft(_Model):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Positions) -> None:
        super().__init__(manager, kind, ir.IntType(kind.bits.bitwidth).as_pointer())


def _define(function: Any, emit: Any, result: Any = lambda bits: types.int64) -> None:
    def typed(bits: Any) -> Any:
        kind = bits if isinstance(bits, Wide) else types.int64
        return result(kind)(kind)

    type_callable(function)(lambda context: typed)
    lower_builtin(function, types.Any)(lambda _, builder, __, args: emit(builder, *args))


_NEVER_0, _WORD = ir.IntType(1)(1), ir.IntType(64)


def _lowest(builder: Any, bits: Any) -> Any:
    return builder.trunc(builder.cttz(bits, _NEVER_0), _WORD)


_define(lowest_bit, _lowest)
_define(highest_bit, lambda builder, bits: builder.sub(_WORD(63), builder.ctlz(bits, _NEVER_0)))
_define(count_bits, lambda builder, bits: builder.trunc(builder.ctpop(bits), _WORD))
_define(bits_in, cgutils.alloca_once_value, _Positions)


@lower_builtin("iternext", _Positions)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_position(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    bits = builder.load(args[0])
    result.set_valid(builder.icmp_unsigned("!=", bits, bits.type(0)))
    result.yield_(_lowest(builder, bits))
    builder.store(builder.and_(bits, builder.sub(bits, bits.type(1))), args[0])
