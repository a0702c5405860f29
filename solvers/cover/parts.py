"""A search in parts, each short enough to wait for, that can run anywhere and in any order.

The whole search starts as one part. A part that outlasts its steps is split at its first open
choice, so the work is divided only where there is much of it. The splits depend on steps alone,
and solutions come in the order of a plain search however many workers there are.
"""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np

from betsukai.runtime.budget import UNLIMITED
from betsukai.runtime.jit.kernel import Ints
from betsukai.runtime.parallel import Workers
from betsukai.solvers.cover.links import FINISHED, Links, Matrix, explore, new_links

_STEPS_A_PART = 4_000_000  # about a tenth of a second
_STEPS_A_NODE = 20  # but enough that linking a large problem anew for each part costs little
_GUESS_OVER = 16
_KEPT_NODES = 1 << 16

Path = tuple[int, ...]
# Hears between parts what share of the search was just finished. It may raise, to stop the search.
Watcher = Callable[[float], object]


class Part(NamedTuple):
    """All that lies under `path[:floor]`, from `path` onwards. Paths sort in the search's order."""

    path: Path
    floor: int
    share: float  # of the whole search, if every option of an item leads to as much as the others


class Outcome(NamedTuple):
    part: Part
    found: int
    kept: Ints
    rest: list[Part]


def count(matrix: Matrix, limit: int | None, workers: Workers, watch: Watcher) -> int:
    most, found = min(limit or UNLIMITED, UNLIMITED), 0
    for outcome in _outcomes(partial(_run, matrix, most, False), workers, watch):
        found += outcome.found
        if found >= most:
            return most
    return found


def solutions(
    matrix: Matrix, limit: int | None, workers: Workers, watch: Watcher
) -> Iterator[list[int]]:
    """The numbers of each solution's options, in rising order."""
    left = min(limit or UNLIMITED, UNLIMITED)
    for outcome in _in_order(_outcomes(partial(_run, matrix, left, True), workers, watch)):
        options, start = matrix.options_at(outcome.kept).tolist(), 0
        for end in np.flatnonzero(outcome.kept == 0).tolist():
            yield sorted(options[start:end])
            start, left = end + 1, left - 1
            if not left:
                return


def _outcomes(
    run: Callable[[Part], Outcome], workers: Workers, watch: Watcher
) -> Iterator[Outcome]:
    waiting = [Part((), 0, 1.0)]
    parts_run, parts_made, share_done = 0, 1, 0.0

    def earliest(most: int) -> Iterator[Part]:
        for _ in range(most):
            if not waiting:
                return
            yield heappop(waiting)

    while waiting:
        # Workers need to know roughly how much is left. They idle as a round ends, so guess high.
        guess = int(parts_run * (1 - share_done) / max(share_done, 1e-6))
        total = max(_GUESS_OVER * guess, parts_run, len(waiting))
        for outcome in workers.map(run, earliest(total), total):
            for part in outcome.rest:
                heappush(waiting, part)
            share = outcome.part.share - sum(part.share for part in outcome.rest)
            parts_run += 1
            parts_made += len(outcome.rest)
            share_done += share
            yield outcome
            if parts_run < parts_made:
                watch(share)


def _in_order(outcomes: Iterator[Outcome]) -> Iterator[Outcome]:
    """Hold each outcome back until those of all earlier parts are in."""
    due: list[Path] = [()]
    early: dict[Path, Outcome] = {}
    for outcome in outcomes:
        early[outcome.part.path] = outcome
        while due and due[0] in early:
            ready = early.pop(heappop(due))
            for part in ready.rest:
                heappush(due, part.path)
            yield ready


def _run(matrix: Matrix, most: int, keep: bool, part: Part) -> Outcome:
    links = new_links(matrix)
    path = np.zeros(matrix.primary + 1, np.int64)
    path[: len(part.path)] = part.path
    kept = np.empty(_KEPT_NODES + len(path) if keep else 0, np.int64)
    steps = max(_STEPS_A_PART, _STEPS_A_NODE * len(links.nodes))
    depth, found, filled = explore(links, path, len(part.path), part.floor, steps, most, kept)
    rest = [] if depth == FINISHED else _split(links, part, tuple(path[:depth].tolist()))
    return Outcome(part, found, kept[:filled], rest)


def _split(links: Links, part: Part, path: Path) -> list[Part]:
    """What is left of a part that paused at `path`: that branch, and those not yet tried."""
    below, share = links.nodes["down"], part.share
    for level in range(part.floor, len(path)):
        # A covered item's own list stays as it was when the item was chosen.
        item = links.nodes["item"][path[level]]
        share /= int(links.items["size"][item])
        untried, node = [], below[path[level]]
        while node != item:
            untried.append((*path[:level], int(node)))
            node = below[node]
        if untried:
            return [Part(branch, level + 1, share) for branch in (path, *untried)]
    return [Part(path, len(path), share)]
