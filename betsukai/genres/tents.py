"""Tents: each tree has a tent of its own beside it, and no two tents touch."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

import networkx as nx

from betsukai.drawing import parts
from betsukai.drawing.figure import QUIET, Shape
from betsukai.drawing.look import Look, Symbol
from betsukai.drawing.strokes import MM
from betsukai.errors import InputError
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links.moves import Changes, Marks, parts_of
from betsukai.links.pzpr import BASE_36, Body, Pzpr, margins_code
from betsukai.links.runs import run_of
from betsukai.links.tatham import Description, GameId, check_cell_count
from betsukai.model.checks import Check, in_cells, no_touching
from betsukai.model.clues.cell_clues import Fixture
from betsukai.model.clues.outside import LineCounts, Margins
from betsukai.model.english import counted, counted_or_none
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.places import Cell, Place, in_words
from betsukai.model.puzzle import Cause, Puzzle, check_size
from betsukai.model.rows import BLANK, UNKNOWN, Grid, cells_with, split_rows, with_marks

TREE, TENT, GRASS = "T", "*", BLANK
COUNTS = LineCounts("tent")


@dataclass(frozen=True)
class Tents(GridPuzzle):
    genre = "tents"
    max_side = 50
    marks = GRASS + TENT
    mark_under_clues = GRASS
    clue_kinds = (Fixture(TREE, spellings="txX#♣🌳🌲"),)
    field_kinds = {"outside": COUNTS}

    outside: Margins = None  # type: ignore[assignment]

    def checks(self) -> Iterator[Check]:
        trees, layer = self.clued(), self.answer
        yield from no_touching(layer, TENT, "tent")
        for cell in layer.cells:
            if cell in trees:
                yield Check(in_cells(layer.beside(cell)), partial(_lone_tree, cell))
            elif trees.keys().isdisjoint(layer.beside(cell)):
                yield Check(in_cells([cell]), partial(_lone_tent, cell))
        yield Check(layer.places, self._unpaired)

    def _unpaired(self, marks: str) -> str | None:
        trees, tents = self.clued().keys(), cells_with(split_rows(marks, self.width), TENT)
        partners = self._partners(tents)
        for cell in sorted((trees | tents) - partners.keys()):
            own, other = ("tree", "tent") if cell in trees else ("tent", "tree")
            return f"the {own} in {in_words(cell)} has no {other} of its own"
        return None

    def _partners(self, tents: set[Cell]) -> dict[Cell, Cell]:
        """Both ways, for as many trees and tents as can be paired."""
        pairs = [(t, at) for t in self.clued() for at in self.answer.beside(t) if at in tents]
        trees = {tree for tree, _ in pairs}
        return dict(nx.bipartite.hopcroft_karp_matching(nx.Graph(pairs), trees))

    def plain_cause(self) -> Cause | None:
        trees = len(self.clued())
        for lines, counts in (("rows", self.outside.left), ("columns", self.outside.top)):
            if None not in counts and (total := sum(filter(None, counts))) != trees:
                tents = counted_or_none(total, "tent")
                return Cause(f"the {lines} count {tents}, for {counted(trees, 'tree')}")
        return None

    def clues_for(self, solution: Grid) -> list[str]:
        return self.tokens

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """A line tells its count; a tree moves round its tent, or the tent round it; or both go."""
        untold = self.sites.index.keys() - self.outside.clues()
        for place in (Place("left margin", cell[0], 0), Place("top margin", 0, cell[1])):
            if place in untold:
                yield Variation(solution, told=[place])
        trees, bare = self.clued(), self.with_only(())
        partners = self._partners(cells_with(solution, TENT))
        for tree in filter(trees.__contains__, self.answer.beside(cell)):
            tent = partners[tree]
            yield Variation(with_marks(solution, {tent: GRASS}), {tree: BLANK})
            if not bare.broken_rule(moved := with_marks(solution, {tent: GRASS} | {cell: TENT})):
                yield Variation(moved)
            for other in self.answer.beside(tent):
                if other not in trees:
                    yield Variation(solution, {tree: BLANK, other: TREE})


def _lone_tree(cell: Cell, marks: str) -> str | None:
    return None if TENT in marks else f"the tree in {in_words(cell)} has no tent beside it"


def _lone_tent(cell: Cell, mark: str) -> str | None:
    return f"the tent in {in_words(cell)} has no tree beside it" if mark == TENT else None


_TENT = [(0, -0.33), (0.38, 0.3), (0.1, 0.3), (0, 0.04), (-0.1, 0.3), (-0.38, 0.3)]
_HALF_A_TREE = [(0.17, -0.17), (0.08, -0.17), (0.25, 0.03), (0.12, 0.03), (0.31, 0.24)]
_HALF_A_TREE += [(0.05, 0.24), (0.05, 0.39)]
_TREE = [(0.0, -0.41), *_HALF_A_TREE, *((-x, y) for x, y in reversed(_HALF_A_TREE))]


def _trees(puzzle: Tents, marks: Grid | None, cell: float) -> list[Shape]:
    return [parts.stamped(_TREE, puzzle.clued(), cell, QUIET)]


_TREES, _GAPS = BASE_36[:18], BASE_36[18:]


def _body(puzzle: Tents) -> str:
    first, *gaps = map(len, "".join(puzzle.tokens).split(TREE))
    trees = (_TREES[min(gap, 17)] + run_of(max(0, gap - 17), _GAPS) for gap in gaps)
    return margins_code(puzzle.outside) + run_of(first, _GAPS) + "".join(trees)


def _from_body(body: Body, width: int, height: int) -> Tents:
    outside = body.margins(COUNTS.sides, width, height)
    codes = {code: TREE + BLANK * gap for gap, code in enumerate(_TREES)}
    codes |= {code: BLANK * gap for gap, code in enumerate(_GAPS, 1)}
    rows = split_rows("".join(body.cells(width * height, codes)), width)
    return Tents(rows, COUNTS.checked("outside", outside, (width, height)))


_LENGTHS = f"_{ascii_lowercase}"


def _game_id(puzzle: Tents) -> str:
    """An imaginary tree ends the grid."""
    gaps = map(len, "".join(puzzle.tokens).split(TREE))
    runs = (divmod(gap - 1, 25) if gap else (0, -1) for gap in gaps)
    trees = "".join("z" * whole + _LENGTHS[rest + 1] for whole, rest in runs)
    counts = "".join(f",{count}" for count in puzzle.outside.top + puzzle.outside.left)
    return f"{puzzle.width}x{puzzle.height}:{trees}{counts}"


def _from_game_id(game: Description) -> Tents:
    check_size(Tents, width := game.first, height := game.second)
    if not _looks_like(game):
        raise InputError(f"a Tents id has its trees, and then {width + height} counts")
    code, *counts = game.body.split(",")
    cells = "".join(BLANK * 25 if c == "z" else BLANK * _LENGTHS.index(c) + TREE for c in code)
    check_cell_count(len(cells) - 1, width, height)
    outside = Margins(top=(*map(int, counts[:width]),), left=(*map(int, counts[width:]),))
    return Tents(split_rows(cells[:-1], width), outside)


def _looks_like(game: Description) -> bool:
    is_counted = game.body.count(",") == game.first + game.second
    return is_counted and bool(re.fullmatch("[a-z_]+(,[0-9]{1,3})+", game.body))


def _beyond_an_id(puzzle: Tents) -> str | None:
    if None in puzzle.outside.top + puzzle.outside.left:
        return "a line with no count"
    return "a side below 4" if min(puzzle.size) < 4 else None


def _moves(text: str, puzzle: Puzzle, marks: Marks) -> Changes:
    for letter, (x, y) in parts_of(text):
        yield Place("cell", y, x), {"T": TENT, "N": GRASS}.get(letter, UNKNOWN)


_EXAMPLE = Example(
    Tents(
        [".T...", "...T.", "..T..", ".....", ".T..T"],
        Margins((2, 0, 1, 1, 1), left=(2, 0, 0, 2, 1)),
    ),
    (
        Stage(
            ("?.??.", ".....", ".....", "..?.?", "?.??."),
            "A line with a 0 is all grass, and so is each cell that has no tree "
            "beside it. Cross those out.",
        ),
        Stage(
            ("?.?*.", ".....", ".....", "..*.?", "?.??."),
            "The two trees in the second and third rows now have one place each for their tents.",
        ),
        Stage(
            ("*..*.", ".....", ".....", "..*.*", "*...."),
            "The first column needs both the cells that it has left, and the last "
            "column its only one.",
        ),
    ),
)

GENRE = Genre(
    Tents,
    "Tents",
    Rules(
        "Give each tree a tent of its own, in a cell just above, below or beside it.",
        (
            "No two tents touch, not even at a corner. A tent may stand next to other trees too.",
            "A number outside the grid counts the tents in its row or column.",
        ),
        brief=lambda puzzle: (
            "Put a tent beside each tree. Tents never touch, and a number counts those of its line."
        ),
        sentence="Give each tree its own tent above, below or beside it, so that no two tents "
        "touch, not even at a corner, and each row and column has its number of tents.",
    ),
    Notation(
        "Each line is a row of cells, with T for a tree. `top` has the count of each column, and "
        "`left` that of each row, with . where it is not told.",
        lambda puzzle: "* for a tent, and . for any other cell",
    ),
    Look(
        (parts.cell_lines, parts.frame, _trees, parts.symbols(_TENT), parts.ruled_out),
        Symbol("Tent", _TENT),
        6.5 * MM,
        2.8 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=Pzpr(("tents",), _body, _from_body),
    game_id=GameId("Tents", _moves, _game_id, _from_game_id, _looks_like, _beyond_an_id),
)
