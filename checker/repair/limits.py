"""What a setter wants left alone: some cells, and the symmetry of the pattern."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from betsukai.errors import InputError, check_choice, check_type
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell, in_words
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK
from betsukai.model.symmetries import ALL_TURNS, Turn

SYMMETRIES = {
    "half-turn": [Turn(True, True, False)],
    "quarter-turn": [Turn(True, False, True), Turn(True, True, False), Turn(False, True, True)],
    "mirror": [Turn(False, True, False)],
    "none": [],
}
# A pattern is nearly symmetric if it has so many filled cells, and blank ones, for each odd one.
_CELLS_FOR_AN_ODD_ONE = 3


@dataclass(frozen=True)
class Limits:
    """Spots are numbered as in a search. An *orbit* is cells that stay alike in the pattern."""

    kept: frozenset[Cell] = frozenset()
    locked: frozenset[int] = frozenset()
    orbits: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    is_picture: bool = False  # then the marks are the pattern, and not just where they are

    def orbit_of(self, spot: int) -> tuple[int, ...]:
        return self.orbits.get(spot, (spot,))

    def locking(self, spot: int) -> Self:
        return replace(self, locked=self.locked | {spot})

    def allows(self, before: Sequence[str], edits: Mapping[int, str]) -> bool:
        def shape(spot: int) -> object:
            token = edits.get(spot, before[spot])
            return token if self.is_picture else token == BLANK

        are_alike = (shape(spot) == shape(other) for spot in edits for other in self.orbit_of(spot))
        return self.locked.isdisjoint(edits) and all(are_alike)


def check_limits(puzzle: Puzzle, symmetry: object, keep: Any) -> None:
    if not isinstance(symmetry, bool):
        check_choice("the symmetry", symmetry, list(SYMMETRIES))
    if symmetry == "quarter-turn" and puzzle.width != puzzle.height:
        raise InputError("only a square board can have quarter-turn symmetry")
    check_type("the cells to keep", keep, list | tuple | set | frozenset, "a list")
    for cell in keep:
        if not isinstance(cell, list | tuple) or [*map(type, cell)] != [int, int]:
            raise InputError(f"a cell to keep is a row and a column, not {cell!r:.20}")
        if not puzzle.answer.has((cell[0], cell[1])):
            raise InputError(f"{in_words((cell[0], cell[1]))} is off the board, so can't be kept")


def limits_for(
    puzzle: Puzzle, picture: Sequence[str], symmetry: bool | str, keep: Collection[Cell]
) -> Limits:
    """The `picture` counts only for a puzzle that has no clues in its cells."""
    kept = frozenset((y, x) for y, x in keep)
    if isinstance(puzzle, GridPuzzle):
        cells = [spot.place[1:] for spot in puzzle.spots()]
        pattern = [token if token == BLANK else "" for token in puzzle.tokens]
    else:
        cells, pattern = list(puzzle.answer.cells), [*"".join(picture)]
    locked = frozenset(spot for spot, cell in enumerate(cells) if cell in kept)
    orbits = _orbits(puzzle, pattern, symmetry) if symmetry and pattern else {}
    return Limits(kept, locked, orbits, is_picture=not isinstance(puzzle, GridPuzzle))


def _orbits(puzzle: Puzzle, pattern: list[str], symmetry: bool | str) -> dict[int, tuple[int, ...]]:
    width, height = puzzle.width, puzzle.height
    turns = SYMMETRIES[symmetry] if isinstance(symmetry, str) else ALL_TURNS[1:]
    maps = [
        [y * width + x for y, x in (turn.cell(at, width, height) for at in puzzle.answer.cells)]
        for turn in turns
        if width == height or not turn.transposed
    ]
    if symmetry is True:
        odd = [sum(pattern[at] != pattern[to] for at, to in enumerate(each)) for each in maps]
        fewer = min(blanks := pattern.count(BLANK), len(pattern) - blanks)
        most = 0 if 0 in odd else fewer // _CELLS_FOR_AN_ODD_ONE
        maps = [each for each, count in zip(maps, odd, strict=True) if count <= most]
    orbits: dict[int, tuple[int, ...]] = {}
    for first in range(len(pattern)):
        orbit = [] if first in orbits else [first]
        for cell in orbit:
            orbit += {to[cell] for to in maps if pattern[to[cell]] == pattern[cell]} - {*orbit}
        orbits |= dict.fromkeys(orbit, tuple(sorted(orbit)))
    return {cell: orbit for cell, orbit in orbits.items() if orbit[1:]}
