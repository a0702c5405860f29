"""A matching: each *owner* has one of its slots ON for itself, and each that is ON has an owner.

If the owners can all be served, and the ONs can all be owned, then both can at once, by the theorem
of Mendelsohn and Dulmage. So the two are looked at apart, each by augmenting paths.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from betsukai.model.english import listed
from betsukai.model.places import Cell, cell_name, cell_place
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene
from betsukai.solvers.network.plans import Chart
from betsukai.solvers.network.writing import Writer, add, begin

MATCHING = kind_of("matching")
SERVED, OWNED = range(2)  # the side that seeks partners: owners, or slots
_NOBODY = -1
_STARTS = 4  # the parameter from which each seeker has the start of its wishes


@kernel
def write_matching(
    writer: Writer, chart: Chart, owners: Ints, key: int, side: int, concludes: int
) -> None:
    """Each of the `owners` is a cell, and may have one beside it. Unless it `concludes`, it only
    sees a contradiction. It takes the first three rows of the writer's work."""
    scope, position, owner_at, count = writer.work[0], writer.work[1], writer.work[2], 0
    for slot in range(len(chart.beside)):
        position[slot] = owner_at[slot] = _NOBODY
    for at in range(len(owners)):
        owner_at[owners[at]] = at
        for near in chart.beside[owners[at]]:
            position[near] = 0
    for slot in range(HEADER, len(chart.beside)):
        if position[slot] != _NOBODY:
            scope[count], position[slot], count = slot, count, count + 1
    position[NOWHERE] = _NOBODY
    begin(writer, MATCHING, key, 0, scope[:count], NOWHERE, NOWHERE)
    seekers, sought = (owners, position) if side == SERVED else (scope[:count], owner_at)
    for parameter in (side, concludes, len(seekers), max(len(owners), count)):
        add(writer, parameter)
    start = _STARTS + len(seekers) + 1
    for seeker in seekers:
        add(writer, start)
        for near in chart.beside[seeker]:
            start += sought[near] != _NOBODY
    add(writer, start)
    for seeker in seekers:
        for near in chart.beside[seeker]:
            if sought[near] != _NOBODY:
                add(writer, sought[near])


def matching_in(row: Row, technique: Technique, homes: Sequence[Cell]) -> Constraint:
    """Fields: the `owners` and the `cells` that are short of each other."""
    scope, graph = row.scope, row.parameters
    side, concludes, seekers = graph[:3]
    wishes = [graph[start:end] for start, end in pairwise(graph[_STARTS : _STARTS + seekers + 1])]
    position = {slot: at for at, slot in enumerate(scope)}

    def crowded(scene: Scene) -> Mapping[str, object]:
        held = [scene.view(slot) for slot in scope]
        seekers, sought = _crowd(wishes, side, held, [position[slot] for slot in scene.keeps])
        own, slots = (seekers, sought) if side == SERVED else (sought, seekers)
        return {
            "owners": listed([cell_name(*homes[owner]) for owner in own] or [""]),
            "cells": listed([scene.narrator.name(scope[at]) for at in slots] or [""]),
            "clues": [cell_place(homes[owner]) for owner in own],
        }

    fields = {} if concludes else {"names": [cell_name(*home) for home in homes]}
    return Constraint(row.written, Reason(technique, fields), crowded)


def _crowd(
    wishes: list[list[int]], side: int, held: list[int], found: list[int]
) -> tuple[list[int], list[int]]:
    """The seekers that use up all that they can have, or more, and those. `found` are the slots
    that a move decides; with none, it is a contradiction."""
    if side == SERVED:
        graph = {
            n: [at for at in each if held[at] != OFF and at not in found[:1]]
            for n, each in enumerate(wishes)
        }
    else:
        graph = {at: wishes[at] for at in [*(at for at, h in enumerate(held) if h == ON), *found]}
    partners: dict[int, int] = {}

    def serve(seeker: int, seen: set[int]) -> bool:
        for other in graph[seeker]:
            if other not in seen:
                seen.add(other)
                if other not in partners or serve(partners[other], seen):
                    partners[other] = seeker
                    return True
        return False

    seekers, sought = set[int](), set[int]()
    for seeker in graph:
        if not serve(seeker, seen := set[int]()):
            seekers |= {seeker, *map(partners.__getitem__, seen)}
            sought |= seen
            if not found:
                break
    if side == SERVED:
        return sorted(seekers), sorted(sought | {*found[:1]})
    return sorted(seekers - {*found}), sorted(sought)


def matching_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="matching")] if not rule.parameters[1] else []


@kernel
def run_matching(board: NetworkBoard, constraint: int, scope: Ints, graph: Ints) -> bool:
    side, partners, seen, state = graph[0], board.work[0], board.work[1], board.state
    board.meter[STEPS_USED] += len(graph) >> 1
    for other in range(graph[3]):
        partners[other], seen[other] = _NOBODY, _NOBODY
    for seeker in range(graph[2]):
        seeks = side == SERVED or state[scope[seeker]] == ON
        if seeks and not _finds_partner(board, scope, graph, seeker, seeker, 1):
            return fail(board, constraint, 0)
    for at in range(len(scope) if graph[1] else 0):
        if state[scope[at]] != ON | OFF:
            continue
        search = graph[2] + at
        if side == OWNED and not _finds_partner(board, scope, graph, at, search, 0):
            find(board, constraint, graph[graph[_STARTS + at]], scope[at], OFF)
        elif side == SERVED and partners[at] != _NOBODY:
            seen[at] = search  # could its owner do without it?
            if not _finds_partner(board, scope, graph, partners[at], search, 0):
                find(board, constraint, at, scope[at], ON)
    return True


@kernel
def _finds_partner(
    board: NetworkBoard, scope: Ints, graph: Ints, first: int, search: int, takes: int
) -> bool:
    """Breadth first, others giving way. In the queue, each seeker has the partner that it would
    give up, and the position of the seeker that wants that."""
    partners, seen = board.work[0], board.work[1]
    seekers, given_up, before = board.work[2], board.work[3], board.work[4]
    seekers[0], before[0], at, end = first, _NOBODY, 0, 1
    while at < end:
        for other in graph[graph[_STARTS + seekers[at]] : graph[_STARTS + 1 + seekers[at]]]:
            if seen[other] == search or (graph[0] == SERVED and board.state[scope[other]] == OFF):
                continue
            seen[other] = search
            if partners[other] == _NOBODY:
                taken = other
                while takes and at != _NOBODY:
                    partners[taken] = seekers[at]
                    taken, at = given_up[at], before[at]
                return True
            seekers[end], given_up[end], before[end], end = partners[other], other, at, end + 1
        at += 1
    return False
