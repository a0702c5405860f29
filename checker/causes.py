"""Why a puzzle has no solution, in words: the causes that show without solving, and conflicts."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from betsukai.puzzles.nonogram import Clue, Nonogram, cells_needed, spell
from betsukai.puzzles.puzzle import BLANK, FILLED, Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.steps import Place
from betsukai.puzzles.sudoku import Sudoku, units_of

_MOST_NAMED = 8


class Cause(NamedTuple):
    text: str
    clues: tuple[Place, ...] = ()


def plain_cause(puzzle: Puzzle) -> Cause | None:
    return _GENRES[puzzle.genre].plain_cause(puzzle)


def conflict_cause(puzzle: Puzzle, clues: Sequence[Place]) -> Cause:
    names = [_GENRES[puzzle.genre].name_clue(puzzle, place) for place in clues]
    if len(names) == 1:
        return Cause(f"{names[0]} can't hold", tuple(clues))
    named = names[:_MOST_NAMED] + [f"{len(names) - _MOST_NAMED} more"] * (len(names) > _MOST_NAMED)
    return Cause(f"{len(names)} clues can't hold together: {'; '.join(named)}", tuple(clues))


def painted_totals(clues: Sequence[Clue]) -> dict[str, int]:
    """How many cells some clues paint, by colour."""
    totals: dict[str, int] = {}
    for length, colour in chain(*clues):
        totals[colour] = totals.get(colour, 0) + length
    return totals


def _slitherlink(puzzle: Slitherlink) -> Cause | None:
    if "".join(puzzle.clues).strip("0"):
        return None
    return Cause("every clue is 0, so there is no loop")


def _nonogram(puzzle: Nonogram) -> Cause | None:
    lines = [(Place("row", y, 0), clue, puzzle.width) for y, clue in enumerate(puzzle.rows)]
    lines += [(Place("column", 0, x), clue, puzzle.height) for x, clue in enumerate(puzzle.columns)]
    for place, clue, length in lines:
        if (needed := cells_needed(clue)) > length:
            return Cause(f"{_line_name(place)} needs {needed} cells and has {length}", (place,))
    across, down = painted_totals(puzzle.rows), painted_totals(puzzle.columns)
    for colour in puzzle.marks[1:]:
        in_rows, in_columns = across.get(colour, 0), down.get(colour, 0)
        if in_rows != in_columns:
            cells = "cell" + "s" * (in_rows != 1) + f" in colour {colour}" * (colour != FILLED)
            return Cause(f"the rows paint {in_rows} {cells}, the columns {in_columns}")
    return None


def _sudoku(puzzle: Sudoku) -> Cause | None:
    cells = "".join(puzzle.clues)
    for name, unit in units_of(puzzle.box).items():
        seen: dict[str, int] = {}
        for cell in unit:
            if cells[cell] != BLANK and (first := seen.setdefault(cells[cell], cell)) != cell:
                places = (Place("cell", *divmod(one, puzzle.width)) for one in (first, cell))
                return Cause(f"two {cells[cell]}s in {name}", tuple(places))
    return None


def _clue_in_cell(puzzle: Slitherlink | Sudoku, place: Place) -> str:
    clue = puzzle.clues[place.row][place.column]
    return f"the {clue} in row {place.row + 1}, column {place.column + 1}"


def _clue_of_line(puzzle: Nonogram, place: Place) -> str:
    clue = puzzle.rows[place.row] if place.kind == "row" else puzzle.columns[place.column]
    return f"{_line_name(place)} ({spell(clue)})"


def _line_name(place: Place) -> str:
    return f"{place.kind} {place.row + place.column + 1}"


class _Wording(NamedTuple):
    plain_cause: Callable[[Any], Cause | None]
    name_clue: Callable[[Any, Place], str]


_GENRES = {
    "slitherlink": _Wording(_slitherlink, _clue_in_cell),
    "nonogram": _Wording(_nonogram, _clue_of_line),
    "sudoku": _Wording(_sudoku, _clue_in_cell),
}
