"""A stalled Latin square as the patterns' kernels see it, and how they report a find.

A find is a row: by digit the cells that lose it, and then the *facts* that its account needs.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from betsukai.model.units import Units
from betsukai.runtime.jit.bits import bits_in, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.runtime.jit.wide import Wides, to_wides, wide_array
from betsukai.solvers.patterns.geometry import geometry_of

# The counters.
SHORTEST, KEPT, SAID, NODES, ARCS, SETS = range(6)
NO_FIND = 1 << 30  # for the shortest
LONGEST_CHAIN = 10  # in strong links
FACTS_AN_ARC = 6
# For each grid. Past these, no more are taken in, which can only miss a pattern.
MOST_NODES, MOST_ARCS, MOST_SETS, MOST_GROUPS = 2048, 8192, 1024, 512


class Shape(NamedTuple):
    """A geometry, as arrays."""

    members: Wides  # by unit
    peers: Wides  # by cell
    alone: Wides  # by cell or unit, the set of just that one
    parts: Wides  # where a unit shares two cells or more with another
    part_starts: Ints  # by unit
    widest_part: int  # of a line, which bounds a fish's fins
    width: int  # of the board
    rows: int  # of all its grids, which is where the columns start among the units


class Links(NamedTuple):
    """Working space for `chains`, which says what the rows are."""

    nodes: Ints
    node_cells: Wides
    first_nodes: Ints  # by digit and cell, a node that starts with that candidate, or 0
    arcs: Ints
    arc_cells: Wides
    weak: Wides
    reach: Wides
    implied: Wides
    following: Ints
    queue: Ints


class Sets(NamedTuple):
    """Working space for `almost_locked`."""

    cells: Wides
    digits: Ints
    ruled_out: Wides  # by set and digit, the candidates that see all of its places there
    group_cells: Wides
    groups: Ints


class Position(NamedTuple):
    side: int
    shape: Shape
    cells: Wides  # by digit, the open cells that may have it
    digits: Ints  # by cell, its candidates; 0 unless it is open
    gone: Wides  # by digit, what all the finds rule out
    finds: Wides  # the first of the shortest; the row after those is being written
    counters: Ints
    work: Ints
    links: Links
    sets: Sets


class _LargePosition(Position):
    """Its sets are wider, so its kernels are compiled apart."""


def new_position(units: Units, finds_to_keep: int = 0) -> Position:
    shape = _shape_of(units)
    side, words = len(units[0].cells), shape.alone.itemsize // 8
    cells, grids = shape.width**2, shape.rows // side
    nodes, arcs, most_sets = MOST_NODES * grids, MOST_ARCS * grids, MOST_SETS * grids
    weak, reach, implied = (wide_array((nodes, side), words) for _ in range(3))
    links = Links(
        nodes=np.empty((nodes, 4), np.int64),
        node_cells=wide_array(nodes, words),
        first_nodes=np.zeros((side, cells), np.int64),
        arcs=np.empty((arcs, 5), np.int64),
        arc_cells=wide_array(arcs, words),
        weak=weak,
        reach=reach,
        implied=implied,
        following=np.empty(nodes, np.int64),
        queue=np.empty(nodes, np.int64),
    )
    sets = Sets(
        cells=wide_array(most_sets, words),
        digits=np.empty(most_sets, np.int64),
        ruled_out=wide_array((most_sets, side), words),
        group_cells=wide_array(MOST_GROUPS, words),
        groups=np.empty((MOST_GROUPS, 2), np.int64),
    )
    return (Position if words == 2 else _LargePosition)(
        side=side,
        shape=shape,
        cells=wide_array(side, words),
        digits=np.empty(cells, np.int64),
        gone=wide_array(side, words),
        finds=wide_array((finds_to_keep + 1, side + FACTS_AN_ARC * LONGEST_CHAIN + 1), words),
        counters=np.zeros(6, np.int64),
        work=np.empty(cells, np.int64),
        links=links,
        sets=sets,
    )


@lru_cache(maxsize=8)
def _shape_of(units: Units) -> Shape:
    geometry = geometry_of(units)
    words, members = 2 if geometry.count <= 128 else 10, geometry.members
    parts = [
        [both for other in members if (both := cells & other) & (both - 1) and both != cells]
        for cells in members
    ]
    return Shape(
        to_wides(members, words),
        to_wides(geometry.peers, words),
        to_wides((1 << at for at in range(max(geometry.count, len(members)))), words),
        to_wides([*(part for some in parts for part in some), 0], words),
        np.cumsum([0, *map(len, parts)], dtype=np.int64),
        max(map(int.bit_count, parts[0]), default=1),
        geometry.width,
        geometry.rows,
    )


@kernel
def take_in(position: Position, options: Ints) -> None:
    """`options` are the cells', once no single is left to place."""
    cells, shape = position.cells, position.shape
    for digit in range(position.side):
        cells[digit] = 0
    for cell in range(len(options)):
        position.digits[cell] = 0
        for digit in bits_in(0 if is_single(options[cell]) else options[cell]):
            cells[digit] |= shape.alone[cell]
    for cell in range(len(options)):
        if is_single(options[cell]) and shape.peers[cell]:  # a gap between grids has no digit
            cells[lowest_bit(options[cell])] &= ~shape.peers[cell]
    for digit in range(position.side):
        position.gone[digit] = 0
        for cell in bits_in(cells[digit]):
            position.digits[cell] |= 1 << digit
    position.counters[SHORTEST], position.counters[KEPT] = NO_FIND, 0
    _begin_find(position)


@kernel
def seeing(position: Position, targets: int, cells: int) -> int:
    """The targets that see all of these cells."""
    for cell in bits_in(cells):
        targets &= position.shape.peers[cell]
        if not targets:
            break
    return targets


@kernel
def bivalues(position: Position) -> int:
    once = twice = more = 0
    for digit in range(position.side):
        cells = position.cells[digit]
        once, twice, more = once | cells, twice | once & cells, more | twice & cells
    return twice & ~more


@kernel
def rule_out(position: Position, digit: int, cells: int) -> None:
    position.gone[digit] |= cells
    position.finds[position.counters[KEPT], digit] |= cells


@inline
def say(position: Position, fact: int) -> None:
    position.finds[position.counters[KEPT], position.counters[SAID]] = fact
    position.counters[SAID] += 1


@kernel
def end_find(position: Position, length: int) -> None:
    """Its last column says where its facts end."""
    counters, finds = position.counters, position.finds
    finds[counters[KEPT], finds.shape[1] - 1] = counters[SAID]
    if length < counters[SHORTEST]:
        for column in range(finds.shape[1]):
            finds[0, column] = finds[counters[KEPT], column]
        counters[SHORTEST], counters[KEPT] = length, 0
    counters[KEPT] += length == counters[SHORTEST] and has_room(position)
    _begin_find(position)


@inline
def has_room(position: Position) -> bool:
    return bool(position.counters[KEPT] + 1 < len(position.finds))


@kernel
def _begin_find(position: Position) -> None:
    for digit in range(position.side):
        position.finds[position.counters[KEPT], digit] = 0
    position.counters[SAID] = position.side
