"""Hashi: one or two straight bridges between islands, as many as each number, joining them all."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import compress

from betsukai.drawing import parts
from betsukai.drawing.look import Look
from betsukai.drawing.strokes import MM
from betsukai.errors import other_rules
from betsukai.genres.declaration import Example, Genre, Notation, Rules, Stage
from betsukai.links import moves
from betsukai.links.pzpr import of_numbers
from betsukai.links.tatham import Description, GameId, cell_count, cells_code, rows_in_code
from betsukai.model.checks import Check
from betsukai.model.clues.cell_clues import Number, Unknown
from betsukai.model.english import counted_or_none, listed
from betsukai.model.grid_puzzle import GridPuzzle, Variation
from betsukai.model.layers import CROSSED, DOUBLED, DRAWN
from betsukai.model.link_layers import Bridges
from betsukai.model.places import Cell, Place, in_words
from betsukai.model.puzzle import Cause, check_size
from betsukai.model.rows import UNKNOWN, Grid, split_rows

MARKS = CROSSED + DRAWN + DOUBLED  # for no bridge, one and two


@dataclass(frozen=True)
class Hashi(GridPuzzle):
    genre = "hashi"
    max_side = 100
    marks = MARKS
    layer = Bridges
    clue_kinds = (Number("12345678", dropped=UNKNOWN), Unknown())

    @cached_property
    def answer(self) -> Bridges:
        return Bridges.between(self.width, self.height, frozenset(self.clued()))

    def numbers(self) -> dict[Cell, int]:
        return {cell: int(token) for cell, token in self.clued().items() if token != UNKNOWN}

    def checks(self) -> Iterator[Check]:
        layer = self.answer
        for pair in layer.crossings:
            yield Check(pair, partial(_crossing, layer, pair))
        for cell, number in self.numbers().items():
            yield Check(layer.at_island.get(cell, []), partial(_broken_count, cell, number))
        yield Check(layer.places, self._cut_off)

    def _cut_off(self, marks: str) -> str | None:
        layer = self.answer
        unreached: dict[Cell, list[Cell]] = {cell: [] for cell in self.clued()}
        for first, other in map(layer.ends, compress(layer.places, map(CROSSED.__ne__, marks))):
            unreached[first].append(other)
            unreached[other].append(first)
        reached = [*unreached][:1]
        for cell in reached:
            reached += unreached.pop(cell, ())
        if not unreached:
            return None
        return f"no bridges lead from {in_words(reached[0])} to {in_words(min(unreached))}"

    def plain_cause(self) -> Cause | None:
        for cell, number in self.numbers().items():
            if number > 2 * (count := len(self.answer.at_island.get(cell, []))):
                text = f"the {number} in {in_words(cell)} faces {counted_or_none(count, 'island')}"
                return Cause(text, (Place("cell", *cell),))
        if UNKNOWN not in self.tokens and (total := sum(self.numbers().values())) % 2:
            return Cause(f"the numbers add up to {total}, and each bridge has two ends")
        return None

    def counts_in(self, solution: Grid) -> Counter[Cell]:
        counts = Counter[Cell]()
        for place, mark in zip(self.answer.places, self.answer.marks_in(solution), strict=True):
            for end in self.answer.ends(place):
                counts[end] += MARKS.index(mark)
        return counts

    def clues_for(self, solution: Grid) -> list[str]:
        counts, pairs = self.counts_in(solution), zip(self.answer.cells, self.tokens, strict=True)
        return [str(counts[cell] or UNKNOWN) if t.isdigit() else t for cell, t in pairs]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """An island tells its number, or has more or fewer bridges to another."""
        layer, marks = self.answer, self.answer.marks_in(solution)
        for place in layer.at_island.get(cell, []):
            for y, x in layer.ends(place):
                if self.clues[y][x] == UNKNOWN:
                    yield Variation(solution, {(y, x): "1"})
            at, rivals = layer.index[place], (p for p in layer.crossings if place in p)
            if any(marks[layer.index[p]] != CROSSED for pair in rivals for p in pair if p != place):
                continue
            for mark in MARKS.replace(marks[at], ""):
                changed = marks[:at] + mark + marks[at + 1 :]
                if mark != CROSSED or not self._cut_off(changed):
                    yield Variation(layer.progress_of(changed))


def _crossing(layer: Bridges, pair: tuple[Place, Place], marks: str) -> str | None:
    return None if CROSSED in marks else f"the bridges {listed(map(layer.name, pair))} cross"


def _broken_count(cell: Cell, number: int, marks: str) -> str | None:
    if (count := sum(map(MARKS.index, marks))) == number:
        return None
    return f"the {number} in {in_words(cell)} has {counted_or_none(count, 'bridge')}"


def _from_game_id(game: Description) -> Hashi:
    if (most := re.search("m([0-9]+)", game.flags)) and most[1] != "2":
        raise other_rules(f"Bridges with a limit of {most[1]} between two islands")
    if "L" in game.flags:
        raise other_rules("Bridges without loops")
    check_size(Hashi, game.first, game.second)
    return Hashi(rows_in_code(game.body, game.first, game.second))


def _looks_like(game: Description) -> bool:
    """Solo has a flag `m2` too, but its body covers the square of the area."""
    area, cells = game.first * game.second, cell_count(game.body)
    return bool(re.search("m[0-9]", game.flags)) and abs(cells - area) <= abs(cells - area**2)


def _beyond_an_id(puzzle: Hashi) -> str | None:
    islands = puzzle.clued()
    if UNKNOWN in islands.values():
        return "an island of unknown number"
    if any(near in islands for cell in islands for near in puzzle.answer.beside(cell)):
        return "islands that are neighbours"
    if min(puzzle.size) < 3:
        return "a side below 3"
    return "fewer than two islands" if len(islands) < 2 else None


_EXAMPLE = Example(
    Hashi(["3...2", ".....", "4..1.", "....1", "1...."]),
    (
        Stage(
            split_rows(
                "+?+?+?+?+?.......|+.+.+.+.+?.......|+-+-+-+.+|.......|+.+.+.+.+|........+.+.+.+.+",
                9,
            ),
            "Each 1 faces just one other island, so its bridge goes there.",
        ),
        Stage(
            split_rows(
                "+?+?+?+?+H.......|+.+.+.+.+H.......|+-+-+-+.+|.......|+.+.+.+.+|........+.+.+.+.+",
                9,
            ),
            "The 4 needs two more bridges, and can only build them upwards.",
        ),
        Stage(
            split_rows(
                "+-+-+-+-+H.......|+.+.+.+.+H.......|+-+-+-+.+|.......|+.+.+.+.+|........+.+.+.+.+",
                9,
            ),
            "The 3 and the 2 each need one more. That joins all the islands.",
        ),
    ),
)

GENRE = Genre(
    Hashi,
    "Hashi",
    Rules(
        "Join all the islands into one group with bridges.",
        (
            "A bridge runs straight across or down from one island to the next, and crosses "
            "no other.",
            "Two islands may have one or two bridges between them.",
            "An island's number says how many bridges it has.",
        ),
        lambda puzzle: "A ? may be any number." if UNKNOWN in puzzle.tokens else None,
        brief=lambda puzzle: (
            "Join all the islands, with single or double bridges. A number counts its bridges."
        ),
        sentence="Join all the islands into one group by single or double bridges, which run "
        "across or down and never cross, so that each has its number of bridges.",
    ),
    Notation(
        "Each line is a row of cells, with a digit for an island and . for water.",
        lambda puzzle: (
            "+ for each cell, whether island or water; in every gap between two cells that a "
            "bridge spans, - or | for a single one and = or H for a double one; and . elsewhere"
        ),
    ),
    Look(
        (parts.guide_lines, parts.link_lines, parts.ruled_out, parts.islands),
        "bridges",
        5.5 * MM,
        3.2 * MM,
    ),
    _EXAMPLE,
    repair="answer",
    url=of_numbers(Hashi, "hashi", "hashikake", "bridges"),
    game_id=GameId(
        "Bridges",
        moves.bridges,
        lambda puzzle: f"{puzzle.width}x{puzzle.height}m2:{cells_code(puzzle.clues)}",
        _from_game_id,
        _looks_like,
        _beyond_an_id,
    ),
)
