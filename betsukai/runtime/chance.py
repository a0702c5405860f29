"""Random numbers for kernels.

NumPy doesn't promise that a Generator's output stays the same between versions, and passing one
to a kernel is slow. So NumPy's SeedSequence gives the seed, and SplitMix64 the numbers.
"""

from random import Random

import numpy as np
from numpy.typing import NDArray

from betsukai.runtime.jit.kernel import Ints, entry, inline

Stream = NDArray[np.uint64]

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


def new_stream(seed: int, *key: int) -> Stream:
    """A stream that shares nothing with that of any other seed or key."""
    state = np.random.SeedSequence(seed, spawn_key=key).generate_state(1, np.uint64)
    return state.astype(np.uint64, copy=False)


def random_from(stream: Stream) -> Random:
    return Random(int(numbers_below(stream, 1 << 30, 1)[0]))


def stream_from(random: Random) -> Stream:
    return np.array([random.getrandbits(64)], np.uint64)


@inline
def below(stream: Stream, bound: int) -> int:
    """A number from 0 to bound - 1, for a bound under 2**31."""
    stream[0] += _STEP
    mixed = stream[0]
    mixed = (mixed ^ (mixed >> np.uint64(30))) * _FIRST_MIX
    mixed = (mixed ^ (mixed >> np.uint64(27))) * _SECOND_MIX
    return int((np.int64(mixed >> np.uint64(32)) * bound) >> 32)


@inline
def weighted(stream: Stream, weights: Ints) -> int:
    """A position, by weights of which some are above 0."""
    total, at = 0, 0
    for weight in weights:
        total += weight
    left = below(stream, total)
    while left >= weights[at]:
        left, at = left - weights[at], at + 1
    return at


def numbers_below(stream: Stream, bound: int, count: int) -> Ints:
    numbers = np.empty(count, np.int64)
    _fill(stream, bound, numbers)
    return numbers


@entry
def _fill(stream: Stream, bound: int, numbers: Ints) -> None:
    for position in range(len(numbers)):
        numbers[position] = below(stream, bound)
