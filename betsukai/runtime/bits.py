"""Sets as the bits of an integer, for kernels."""

from typing import Any

from numba import types
from numba.extending import intrinsic, overload

from betsukai.runtime.kernel import inline


def lowest_bit(bits: int) -> int:
    """The position of the lowest set bit. There must be one."""
    return (bits & -bits).bit_length() - 1


def count_bits(bits: int) -> int:
    return bits.bit_count()


@inline
def is_single(bits: int) -> bool:
    """Whether at most one bit is set."""
    return bits & (bits - 1) == 0


# Numba lacks the two methods of int used above. The processor has an instruction for each.


def _trailing_zeros(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero_is_undefined = context.get_constant(types.boolean, True)
        return builder.cttz(args[0], zero_is_undefined)

    return types.int64(types.int64), emit


def _population(typing_context: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, args: builder.ctpop(args[0])


_cttz: Any = intrinsic(_trailing_zeros)
_ctpop: Any = intrinsic(_population)
overload(lowest_bit)(lambda bits: lambda bits: _cttz(bits))
overload(count_bits)(lambda bits: lambda bits: _ctpop(bits))
