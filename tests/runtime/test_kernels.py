"""What we add to Numba gives what Python does."""

import random
from itertools import combinations
from typing import NamedTuple

import numba
import numpy as np
import pytest

from betsukai.runtime.jit.bits import bits_in, count_bits, lowest_bit
from betsukai.runtime.jit.kernel import entry, kernel
from betsukai.runtime.jit.wide import from_wides, to_wides, wide_array
from betsukai.solvers.network.subsets import next_tight

pytestmark = pytest.mark.kernels


class Sets(NamedTuple):
    given: np.ndarray
    found: np.ndarray


class WiderSets(Sets):
    pass


class Nested(NamedTuple):
    number: int
    grid: np.ndarray
    inner: Sets


def mixed(one, other):
    total = 0
    for position in bits_in(one ^ other):
        total += position
    first = lowest_bit(one) if one else 7
    return one & ~other | 5, total + 1000 * first + 1000_000 * count_bits(one) + (one == other)


kernel(mixed)


@entry
def mix(sets):
    for at in range(len(sets.given) - 1):
        sets.found[at, 0], sets.found[at, 1] = mixed(sets.given[at], sets.given[at + 1])


@entry
def item(nested, y, x):
    return nested.grid[y, x] + nested.grid[y][1:][0] * nested.number + len(nested.inner.given)


@entry
def list_tight(sets, allowed, largest, found):
    count, choice = 0, next_tight(sets, allowed, 0, largest)
    while choice:
        found[count], count = choice, count + 1
        choice = next_tight(sets, allowed, choice, largest)
    return count


@pytest.mark.parametrize(("kind", "words"), [(Sets, 2), (WiderSets, 10)])
def test_wide_integers(kind, words):
    rng = random.Random(words)
    numbers = [rng.getrandbits(64 * words) >> rng.randrange(64 * words) for _ in range(40)]
    numbers += [0, 0, 1 << 64, 1 << 64 * words - 1, (1 << 64 * words) - 1]
    sets = kind(to_wides(numbers, words), wide_array((len(numbers) - 1, 2), words))
    mix(sets)
    assert [tuple(from_wides(row)) for row in sets.found] == [*map(mixed, numbers, numbers[1:])]


def test_fields_and_indexes():
    inner = Sets(to_wides([1, 2, 3], 2), wide_array((1, 1), 2))
    nested = Nested(100, np.arange(12, dtype=np.int64).reshape(3, 4), inner)
    assert item(nested, 2, 3) == 11 + 900 + 3
    for y, x in [(0, 4), (3, 0), (1, -1)] if numba.config.BOUNDSCHECK else ():
        with pytest.raises(IndexError):
            item(nested, y, x)


def test_tight_choices_are_all_found_once():
    rng, found, total = random.Random(3), np.empty(1 << 9, np.int64), 0
    for _ in range(300):
        sets = [rng.getrandbits(7) & rng.getrandbits(7) or 1 for _ in range(9)]
        allowed, largest = rng.getrandbits(9) | rng.getrandbits(9), rng.randint(2, 4)
        wanted = [
            sum(1 << at for at in choice)
            for size in range(2, largest + 1)
            for choice in combinations(bits_in(allowed), size)
            if len({bit for at in choice for bit in bits_in(sets[at])}) <= size
        ]
        count = list_tight(np.array(sets, np.int64), allowed, largest, found)
        assert sorted(found[:count]) == sorted(wanted)
        total += count
    assert total > 300
