"""Sorting constraints under the slots that they watch."""

from typing import NamedTuple

import numpy as np

from betsukai.runtime.jit.kernel import Ints, entry
from betsukai.solvers.network.board import (
    CLUES,
    HEAD,
    KIND,
    NEAR,
    NOWHERE,
    OWN,
    PARAMETERS,
    SCOPE,
    SWEEPS,
    TIER,
)


class Wiring(NamedTuple):
    """As a board has them. No solve writes to these, so boards may share them."""

    rows: Ints
    starts: Ints
    watch_starts: Ints
    watchers: Ints
    size: int  # of the state


# A puzzle in the making is often solved again, or only its givens change.
_latest: list[tuple[object, Wiring]] = []


def wired(written: list[bytes], tiers: int, slots: int) -> Wiring:
    key = tiers, slots, written
    for known, wiring in _latest[:]:
        if known == key:
            return wiring
    rows = np.frombuffer(bytearray().join(written), np.int64)
    starts, watchers = np.empty(len(rows) // HEAD + 1, np.int64), np.empty(len(rows), np.int64)
    watch_starts = np.zeros((tiers - NEAR) * slots + 2, np.int64)
    count, size = index(rows, starts, watch_starts, watchers, slots, 1)
    wiring = Wiring(rows, starts[: count + 1], watch_starts, watchers, size)
    _latest[:] = [(key, wiring), *_latest[:1]]
    return wiring


@entry
def index(
    rows: Ints, starts: Ints, watch_starts: Ints, watchers: Ints, slots: int, is_first: int
) -> tuple[int, int]:
    """Gives the number of rows, and the size of the state. Only the first time do rows get slots of
    their own."""
    size, count, starts[0] = slots, 0, 0
    for is_counted in range(2):
        count = 0
        while starts[count] < len(rows):
            at = starts[count]
            end = at + HEAD + rows[at + CLUES] + rows[at + SCOPE]
            tier = rows[at + TIER] if rows[at + TIER] or SWEEPS >> rows[at + KIND] & 1 else NEAR
            for position in range(at + HEAD, end):
                if rows[position] == NOWHERE and position > at + HEAD:
                    continue
                # Filling a list moves its start on to where the next one's belongs.
                key = (tier - NEAR) * slots + rows[position] + 2 - is_counted
                if is_counted:
                    watchers[watch_starts[key]] = count
                watch_starts[key] += 1
            if is_counted and is_first:
                size, rows[at + OWN] = size + rows[at + OWN], size
            count += 1
            starts[count] = end + rows[at + PARAMETERS]
        for key in range(1, 0 if is_counted else len(watch_starts)):
            watch_starts[key] += watch_starts[key - 1]
    return count, size
