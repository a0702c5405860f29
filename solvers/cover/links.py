"""Knuth's Algorithm X on Dancing Links, with colours.

Each item heads a circular list of the options that still hold it. A node that is taken out keeps
its own links, so undoing in reverse order restores every list, in its first order.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from betsukai.runtime.jit.kernel import Ints, entry, inline

NO_COLOUR = 0
FINISHED = -1

# Unsigned, so that Numba need not test for negative indices; narrow, to stay in the cache.
# `next` goes round the nodes of one option.
_NODE = np.dtype([(field, np.uint32) for field in ("up", "down", "next", "item")])
# `claims` counts the chosen options that share a secondary item by its colour.
_ITEM = np.dtype([(field, np.uint32) for field in ("left", "right", "size", "claims")])

# Added to the size of an item that needs no option: a secondary one, or one that the option being
# tried holds. So a size of 0 always means a dead end.
_SATISFIED = 1 << 30


class Links(NamedTuple):
    """Node i is the head of item i's list, and the options' nodes follow in order.

    Item 0 is not a real one: it heads the circle of the primary items that are not yet covered.
    """

    nodes: NDArray[Any]
    items: NDArray[Any]
    colours: NDArray[np.uint32]  # by node
    primary: int


class Matrix(NamedTuple):
    """A problem in numbers. Items count from 1, the primary ones first.

    Option k holds `items[starts[k]:starts[k + 1]]`, which is not empty and has no item twice.
    """

    primary: int
    secondary: int
    starts: Ints
    items: Ints
    colours: Ints

    def options_at(self, nodes: Ints) -> Ints:
        """The options that these nodes of its links belong to."""
        heads = 1 + self.primary + self.secondary
        return np.searchsorted(self.starts, nodes - heads, side="right") - 1


def new_links(matrix: Matrix) -> Links:
    heads = 1 + matrix.primary + matrix.secondary
    colours = np.concatenate([np.zeros(heads, np.int64), matrix.colours]).astype(np.uint32)
    links = Links(np.zeros(len(colours), _NODE), np.zeros(heads, _ITEM), colours, matrix.primary)
    _link(links, matrix.starts, matrix.items)
    return links


@entry
def _link(links: Links, starts: Ints, members: Ints) -> None:
    nodes, items, heads, primary = links.nodes, links.items, len(links.items), links.primary
    for item in range(heads):
        nodes[item].up = nodes[item].down = nodes[item].item = item
        items[item].left = items[item].right = item
        items[item].size = _SATISFIED if item > primary else 0
    for item in range(primary + 1):
        after = (item + 1) % (primary + 1)
        items[item].right, items[after].left = after, item
    for option in range(len(starts) - 1):
        for node in range(heads + starts[option], heads + starts[option + 1]):
            item = members[node - heads]
            last = nodes[item].up
            nodes[node].item, nodes[node].next = item, node + 1
            nodes[node].up, nodes[node].down = last, item
            nodes[last].down = nodes[item].up = node
            items[item].size += 1
        nodes[heads + starts[option + 1] - 1].next = heads + starts[option]


@entry
def explore(
    links: Links, path: Ints, depth: int, floor: int, steps: int, most: int, kept: Ints
) -> tuple[int, int, int]:
    """On fresh links, choose the nodes `path[:depth]` and search on, never undoing `path[:floor]`.

    It pauses after about `steps` steps, after `most` solutions, or when `kept` may not hold
    another. Each goes there as its nodes and a 0, unless `kept` is empty. `path` has room for
    every primary item and one more.

    Returns the depth of the path to go on from, or FINISHED; the number of solutions; and how
    much of `kept` they fill.
    """
    nodes = links.nodes
    committed = True
    for level in range(depth):
        _cover(links, nodes[path[level]].item, False)
        committed, _ = _commit(links, path[level])
    found = filled = 0
    while steps > 0 and found < most and (len(kept) == 0 or filled + len(path) <= len(kept)):
        item, looked_at = _fewest_options(links) if committed else (0, 0)
        if committed and item == 0:
            found += 1
            filled = _keep(path, depth, kept, filled)
        node = nodes[item].down
        if node != item:
            _cover(links, item, False)
        while node == item:  # after a solution or a dead end, the list is empty
            if depth == floor:
                return FINISHED, found, filled
            depth -= 1
            if committed:
                _uncommit(links, path[depth], _before(links, path[depth]))
            committed = True
            item, node = nodes[path[depth]].item, nodes[path[depth]].down
            if node == item:
                _uncover(links, item, nodes[item].up)
        path[depth] = node
        depth += 1
        committed, work = _commit(links, node)
        steps -= looked_at + work
    return depth, found, filled


@inline
def _keep(path: Ints, depth: int, kept: Ints, filled: int) -> int:
    if len(kept) == 0:
        return 0
    for level in range(depth):
        kept[filled + level] = path[level]
    kept[filled + depth] = 0
    return filled + depth + 1


@inline
def _fewest_options(links: Links) -> tuple[int, int]:
    """A primary item with the fewest options, or 0 if none is left; and how many were looked at."""
    items = links.items
    best, fewest, looked_at = 0, _SATISFIED, 0
    item = items[0].right
    while item != 0 and fewest > 1:
        if items[item].size < fewest:
            best, fewest = item, items[item].size
        item = items[item].right
        looked_at += 1
    return best, looked_at


@inline
def _commit(links: Links, chosen: int) -> tuple[bool, int]:
    """Take an option's other items. Returns whether it did, and about how many steps that took.

    Most options lead straight to a dead end, so this gives up as soon as some item is starved.
    """
    steps = _add_to_sizes(links, chosen, _SATISFIED)
    node = links.nodes[chosen].next
    while node != chosen:
        item, colour = links.nodes[node].item, links.colours[node]
        if colour != NO_COLOUR:
            _purify(links, item, colour)
        elif not _cover(links, item, True):
            _uncommit(links, chosen, _before(links, node))
            return False, steps
        node = links.nodes[node].next
    return True, steps


@inline
def _uncommit(links: Links, chosen: int, last_taken: int) -> None:
    node = last_taken
    while node != chosen:
        item, colour = links.nodes[node].item, links.colours[node]
        if colour == NO_COLOUR:
            _uncover(links, item, links.nodes[item].up)
        else:
            _unpurify(links, item, colour)
        node = _before(links, node)
    _add_to_sizes(links, chosen, -_SATISFIED)


@inline
def _add_to_sizes(links: Links, chosen: int, amount: int) -> int:
    """Change the size of an option's other primary items. Returns how many options all have."""
    options, node = 1, links.nodes[chosen].next
    while node != chosen:
        item = links.nodes[node].item
        options += 1 + links.items[item].size % _SATISFIED
        links.items[item].size += amount if item <= links.primary else 0
        node = links.nodes[node].next
    return options


@inline
def _before(links: Links, node: int) -> int:
    """An option's nodes are neighbours, so only its first has to look for the one before."""
    if links.nodes[node - 1].next == node:
        return node - 1
    while links.nodes[node].next > node:
        node += 1
    return node


@inline
def _cover(links: Links, item: int, may_fail: bool) -> bool:
    """Take an item out of play, and its options out of every list but its own.

    If it may fail, it does so as soon as another item is left with no option, and changes nothing.
    """
    items = links.items
    left, right = items[item].left, items[item].right
    items[left].right, items[right].left = right, left
    node = links.nodes[item].down
    while node != item:
        if _hide(links, node) and may_fail:
            _uncover(links, item, node)
            return False
        node = links.nodes[node].down
    return True


@inline
def _uncover(links: Links, item: int, last_hidden: int) -> None:
    node = last_hidden
    while node != item:
        _unhide(links, node)
        node = links.nodes[node].up
    items = links.items
    items[items[item].left].right = items[items[item].right].left = item


@inline
def _purify(links: Links, item: int, colour: int) -> None:
    """Hide the options that would give a secondary item another colour, or none."""
    links.items[item].claims += 1
    node = links.nodes[item].down
    while links.items[item].claims == 1 and node != item:
        if links.colours[node] != colour:
            _hide(links, node)
        node = links.nodes[node].down


@inline
def _unpurify(links: Links, item: int, colour: int) -> None:
    links.items[item].claims -= 1
    node = links.nodes[item].up
    while links.items[item].claims == 0 and node != item:
        if links.colours[node] != colour:
            _unhide(links, node)
        node = links.nodes[node].up


@inline
def _hide(links: Links, kept: int) -> bool:
    """Take out all of an option's nodes but one. Returns whether that starved an item."""
    nodes, items = links.nodes, links.items
    starves, node = False, nodes[kept].next
    while node != kept:
        up, down, item = nodes[node].up, nodes[node].down, nodes[node].item
        nodes[up].down, nodes[down].up = down, up
        items[item].size -= 1
        starves |= items[item].size == 0
        node = nodes[node].next
    return starves


@inline
def _unhide(links: Links, kept: int) -> None:
    # An option's nodes are all in different lists, so their order doesn't matter.
    nodes = links.nodes
    node = nodes[kept].next
    while node != kept:
        nodes[nodes[node].up].down = nodes[nodes[node].down].up = node
        links.items[nodes[node].item].size += 1
        node = nodes[node].next
