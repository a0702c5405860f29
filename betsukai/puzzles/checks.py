"""Plain statements of the rules that several genres have."""

from collections.abc import Iterator, Sequence

from betsukai.grid.boxes import DIGITS
from betsukai.grid.cages import Cage, made_by
from betsukai.grid.layers import DRAWN, Layer
from betsukai.grid.places import WAYS, Cell, Place, cell_place, ends_of, in_words, link
from betsukai.grid.rows import UNKNOWN
from betsukai.grid.words import counted_or_none, listed
from betsukai.puzzles.grid_puzzle import Check


def in_cells(cells: Sequence[Cell]) -> list[Place]:
    return [*map(cell_place, cells)]


def exactly(number: int, mark: str, noun: str, cells: Sequence[Cell], name: str) -> Check:
    def broken(marks: str) -> str | None:
        if (found := marks.count(mark)) == number:
            return None
        return f"{name} has {counted_or_none(found, noun)}, and needs {number}"

    return Check(in_cells(cells), broken)


def all_different(cells: Sequence[Cell], name: str) -> Check:
    def broken(marks: str) -> str | None:
        if len(set(marks)) == len(marks):
            return None
        twice = (mark for mark in marks if mark != UNKNOWN and marks.count(mark) > 1)
        return next((f"two {mark}s in {name}" for mark in twice), None)

    return Check(in_cells(cells), broken, takes_open=True)


def makes_target(cage: Cage, name: str) -> Check:
    def broken(marks: str) -> str | None:
        made = made_by(cage.op, [DIGITS.index(mark) + 1 for mark in marks])
        return (
            None if made == cage.target else f"{name} holds {listed(marks)}, which don't make that"
        )

    return Check(in_cells(cage.cells), broken)


def one_loop(layer: Layer) -> Iterator[Check]:
    """The lines are one closed loop through the centres of cells."""
    yield from map(_no_end_or_branch, layer.cells)
    links = [place for place in layer.places if place.kind != "cell"]

    def broken(marks: str) -> str | None:
        joined: dict[Cell, list[Cell]] = {}
        for place, mark in zip(links, marks, strict=True):
            for cell, other in (ends_of(place), ends_of(place)[::-1]) if mark == DRAWN else ():
                joined.setdefault(cell, []).append(other)
        if not joined:
            return "there is no loop"
        reached = [min(joined)]
        for cell in reached:
            reached += joined.pop(cell, [])
        return f"not one loop: {in_words(min(joined))} is on another" if joined else None

    yield Check(links, broken)


def _no_end_or_branch(cell: Cell) -> Check:
    def broken(marks: str) -> str | None:
        fault = {1: "ends", 3: "branches", 4: "crosses itself"}.get(marks.count(DRAWN))
        return fault and f"the line {fault} in {in_words(cell)}"

    return Check([link(cell, way) for way in WAYS], broken)
