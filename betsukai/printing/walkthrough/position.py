"""What a player knows part of the way through a solve."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from betsukai.model.latin import Latin
from betsukai.model.numbers import Numbers
from betsukai.model.places import Cell, Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import UNKNOWN, Grid
from betsukai.model.steps import Fix, Step
from betsukai.model.units import lines_of


class Position(NamedTuple):
    puzzle: Puzzle
    marks: Mapping[Place, str]
    ruled_out: frozenset[tuple[Place, str]] = frozenset()

    @classmethod
    def at_start(cls, puzzle: Puzzle) -> Self:
        given = zip(puzzle.answer.places, puzzle.given_marks, strict=True)
        return cls(puzzle, {place: mark for place, mark in given if mark != UNKNOWN})

    def after(self, fixes: Iterable[Fix]) -> Self:
        """A mark that is there stays, as a probe's last step may clash with it."""
        marks, gone = dict(self.marks), set(self.ruled_out)
        for place, mark, holds in fixes:
            if holds:
                marks.setdefault(place, mark)
            else:
                gone.add((place, mark))
        return self._replace(marks=marks, ruled_out=frozenset(gone))

    @property
    def grid(self) -> Grid:
        layer = self.puzzle.answer
        return layer.progress_of("".join(self.marks.get(at, UNKNOWN) for at in layer.places))

    def pencil_marks(self) -> dict[Place, str]:
        """The digits of each open cell that no step has ruled out, and none of its units holds."""
        gone, digits = set(self.ruled_out), digits_of(self.puzzle)
        for unit in self.puzzle.units if isinstance(self.puzzle, Latin) else ():
            cells = [Place("cell", *cell) for cell in unit.cells]
            held = [self.marks[cell] for cell in cells if cell in self.marks]
            gone.update((cell, digit) for cell in cells for digit in held)
        return {
            place: "".join(digit for digit in digits if (place, digit) not in gone)
            for place in self.puzzle.answer.places
            if place not in self.marks
        }


def digits_of(puzzle: Puzzle) -> str:
    """The marks that a player would pencil in; none unless the answer is in digits from 1."""
    has_digits = puzzle.marks[0] == "1" and not isinstance(puzzle.answer, Numbers)
    return "".join(filter(str.isalnum, puzzle.marks)) if has_digits else ""


def groups_of(puzzle: Puzzle) -> dict[Place, tuple[Cell, ...]]:
    """The cells of each line, unit, region, cage and sum."""
    groups = {line.place: line.cells for line in lines_of(puzzle.width, puzzle.height)}
    for place, cells in puzzle.groups().items():
        for cell in cells if place.kind == "region" else [place[1:]]:  # by any of a region's cells
            groups[Place(place.kind, *cell)] = tuple(cells)
    return groups


def cells_in(puzzle: Puzzle, steps: Iterable[Step]) -> set[Cell]:
    """Those that the steps rest on or decide."""
    groups = groups_of(puzzle)
    places = [at for step in steps for at in (*step.rests_on, *(fix.place for fix in step.fixes))]
    return {cell for place in places for cell in groups.get(place, [place[1:]])}
