"""Kakuro: each run of white cells holds different digits from 1 to 9, with its sum."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.pzpr import BASE_36, Body, Pzpr, no_meaning
from betsukai.links.runs import run_of
from betsukai.model.checks import Check, all_different, in_cells
from betsukai.model.clues.cell_clues import SumPair, Wall
from betsukai.model.english import counted
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.messages import phrase
from betsukai.model.places import DOWN, RIGHT, Cell, Place, cell_name, in_words, moved
from betsukai.model.puzzle import Cause
from betsukai.model.rows import (
    BLANK,
    FILLED,
    UNKNOWN,
    Grid,
    runs_of,
    split_rows,
    transposed,
    with_marks,
)
from betsukai.model.symmetries import KEEPING_THE_CORNER

_DIGITS = "123456789"
_SUM_CODES = BASE_36[:20] + BASE_36[10:].upper()
_WHITE_RUNS = BASE_36[20:]


class Run(NamedTuple):
    """`clue` is where its sum stands, or would. A `total` of 0 is none."""

    clue: Place
    total: int
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        is_across = self.clue.kind == "sum across"
        return phrase(
            "the {clue} across from {cell}" if is_across else "the {clue} down from {cell}",
            clue=self.total or phrase("run"),
            cell=cell_name(*self.cells[0]),
        )


@dataclass(frozen=True)
class Kakuro(GridPuzzle):
    genre = "kakuro"
    max_side = 100
    marks = _DIGITS + FILLED
    mark_under_clues = FILLED
    clue_kinds = (Wall(), SumPair())
    turns = KEEPING_THE_CORNER

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.runs  # which refuses a board that is malformed

    @cached_property
    def runs(self) -> list[Run]:
        sums = {
            Place(kind, *cell): total
            for cell, token in self.clued().items()
            for kind, total in zip(SumPair.KINDS, SumPair.sums(token), strict=True)
            if total
        }
        runs = runs_in(self.given_marks, self.width)
        for place in sums.keys() - runs:
            raise InputError(f"{self.clue_names()[place]} has no white cell after it")
        return [Run(clue, sums.get(clue, 0), cells) for clue, cells in runs.items()]

    def groups(self) -> dict[Place, Sequence[Cell]]:
        return {run.clue: run.cells for run in self.runs}

    def checks(self) -> Iterator[Check]:
        for run in self.runs:
            yield Check([Place("cell", *run.cells[-1])], partial(_broken_cell, run.cells[-1]))
            yield Check(in_cells(run.cells), partial(_broken_sum, run))
            yield all_different(run.cells, run.name)

    def plain_cause(self) -> Cause | None:
        for run in self.runs:
            least, most = sum(range(len(run.cells) + 1)), sum(range(9, 9 - len(run.cells), -1))
            if run.total and not least <= run.total <= most:
                room = f"{counted(len(run.cells), 'cell')}, which can make {least} to {most}"
                return Cause(f"{run.name} has {room}", (run.clue,))
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        """A run that was left without a sum stays so."""
        sums = {
            run.clue: sum(int(solution[y][x]) for y, x in run.cells)
            for run in self.runs
            if run.total
        }
        return tokens_for(self.given_marks, self.width, sums)

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """A run that has no sum gets one, or the cell takes another digit."""
        (y, x), runs = cell, [run for run in self.runs if cell in run.cells]
        for kind, v, u in (run.clue for run in runs if not run.total):
            sums = zip(SumPair.KINDS, SumPair.sums(self.clues[v][u]), strict=True)
            token = SumPair.token(*(total or int(own == kind) for own, total in sums))
            yield Variation(solution, {(v, u): token})
        taken = {solution[v][u] for run in runs for v, u in run.cells}
        for digit in _DIGITS if self.clues[y][x] == BLANK else ():
            if digit not in taken:
                yield Variation(with_marks(solution, {cell: digit}))


@lru_cache(maxsize=16)
def runs_in(pattern: str, width: int) -> dict[Place, tuple[Cell, ...]]:
    """By the place of its sum, each run of a board that has `#` for black."""
    rows, runs = split_rows(pattern, width), {}
    for kind, lines, way in zip(
        SumPair.KINDS, (transposed(rows), rows), (DOWN, RIGHT), strict=True
    ):
        for along, across, length in runs_of(lines, UNKNOWN):
            first = (along, across) if way == DOWN else (across, along)
            if along == 0 or length > len(_DIGITS):
                fault = "has no cell before it for its sum" if along == 0 else "is longer than 9"
                raise InputError(f"the run that starts in {in_words(first)} {fault}")
            runs[Place(kind, *moved(first, way, -1))] = tuple(
                moved(first, way, n) for n in range(length)
            )
    return runs


def tokens_for(pattern: str, width: int, sums: Mapping[Place, int]) -> list[str]:
    tokens, pairs = (
        list(pattern.replace(UNKNOWN, BLANK)),
        defaultdict[int, list[int]](lambda: [0, 0]),
    )
    for (kind, y, x), total in sums.items():
        pairs[y * width + x][kind == "sum across"] = total
    for at, pair in pairs.items():
        tokens[at] = SumPair.token(*pair)
    return tokens


def _broken_cell(cell: Cell, mark: str) -> str | None:
    return f"{in_words(cell)} is white, and needs a digit" if mark == FILLED else None


def _broken_sum(run: Run, digits: str) -> str | None:
    if FILLED in digits:
        return _broken_cell(run.cells[digits.index(FILLED)], FILLED)
    total = sum(map(int, digits))
    return f"{run.name} adds up to {total}" if run.total not in (0, total) else None


def _body(puzzle: Kakuro) -> str:
    def code(token: str) -> str:
        return "".join(_SUM_CODES[total] if total else "-" for total in SumPair.sums(token))

    rows, inner = puzzle.clues, ""
    for is_white, group in groupby((t for row in rows[1:] for t in row[1:]), BLANK.__eq__):
        tokens = list(group)
        inner += (
            run_of(len(tokens), _WHITE_RUNS)
            if is_white
            else "".join("." if t == FILLED else code(t) for t in tokens)
        )
    tops = [code(rows[0][x])[0] for x in range(1, puzzle.width) if rows[1][x] == BLANK]
    return inner + "".join(tops + [code(row[0])[1] for row in rows[1:] if row[1] == BLANK])


def _from_body(body: Body, width: int, height: int) -> Kakuro:
    def total(code: str) -> int:
        if code not in _SUM_CODES + "-.":
            raise no_meaning(code)
        return max(_SUM_CODES.find(code), 0)

    inner: list[str] = []
    while len(inner) < (width - 1) * (height - 1):
        if not (code := body.take(1)):
            raise InputError("the link ends before its last cell, so it has been cut short")
        is_sums = code not in _WHITE_RUNS + "."
        token = SumPair.token(total(code), total(body.take(1))) if is_sums else FILLED
        inner += [BLANK] * (_WHITE_RUNS.find(code) + 1) or [token]
    rows = [[FILLED] * width] + [
        [FILLED, *inner[y * (width - 1) :][: width - 1]] for y in range(height - 1)
    ]
    outer = [(0, x) for x in range(1, width) if rows[1][x] == BLANK]
    outer += [(y, 0) for y in range(1, height) if rows[y][1] == BLANK]
    codes = body.take(len(outer))
    body.note_count(len(inner) + len(codes), len(inner) + len(outer))
    for (y, x), code in zip(outer, codes, strict=False):
        rows[y][x] = SumPair.token(total(code) * (y == 0), total(code) * (x == 0))
    return Kakuro(rows)


def _beyond_a_url(puzzle: Kakuro) -> str | None:
    if min(puzzle.width, puzzle.height) < 2:
        return "no white cell"
    return "a sum above 45" if any(run.total > 45 for run in puzzle.runs) else None


GENRE = Genre(
    Kakuro,
    "Kakuro",
    Rules(
        "Fill the white cells with digits from 1 to 9, so that every run has its sum.",
        (
            "A number above a diagonal is the sum of the run of white cells to its right. One "
            "below a diagonal is the sum of the run beneath it.",
            "No digit appears twice in one run.",
        ),
        sentence="Fill the white cells with digits from 1 to 9, so that each run adds up to the "
        "number on its left or above it, with no digit twice.",
    ),
    Notation(
        "Each line is a row of cells, with . for a white cell and # for a black one. A black cell "
        "such as 16\\7 has the sum of the run beneath it, then that of the run to its right.",
        lambda puzzle: "the digit of each white cell, and # for each black one",
    ),
    Look(
        (parts.shaded_clues, parts.dark_cell_lines, parts.sum_pairs, parts.frame, parts.digits),
        "digits",
        8.2 * MM,
        3.6 * MM,
        answer=(parts.shaded_clues, parts.cell_lines, parts.frame, parts.digits),
    ),
    Example(
        Kakuro(
            [
                ["#", "4\\", "7\\", "#"],
                ["\\3", ".", ".", "16\\"],
                ["\\14", ".", ".", "."],
                ["#", "\\10", ".", "."],
            ]
        ),
        (
            Stage(
                ("####", "#12#", "#3??", "##??"),
                "Two different digits that make 3 are 1 and 2, and two that make 4 are 1 and 3. "
                "So where those runs cross there is a 1, and both can be finished.",
            ),
            Stage(
                ("####", "#12#", "#347", "##??"),
                "The middle row needs 11 more. The 16 down is 7 and 9, and a 9 would put a second "
                "2 in the 7 down. So the row ends with 4 and 7.",
            ),
            Stage(
                ("####", "#12#", "#347", "##19"),
                "Each run down now lacks one digit, which its sum gives.",
            ),
        ),
    ),
    repair="answer",
    url=Pzpr(("kakuro",), _body, _from_body, _beyond_a_url, margin=1),
)
