"""The Slitherlink rules in words."""

from collections.abc import Iterable
from functools import cached_property

from betsukai.grid.places import Kind, Place, cell_name
from betsukai.grid.rows import BLANK, FILLED
from betsukai.grid.words import counted_or_none, listed
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.narration import Move, Narrator, Telling, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.slitherlink import rules
from betsukai.solvers.genres.slitherlink.board import CORNERS, COUNTS, DIAGONALS, LIMITS, SIDES
from betsukai.solvers.genres.slitherlink.patterns import (
    CROSS,
    DOT_PATTERNS,
    EITHER,
    IS_CROSS,
    IS_LINE,
    LINE,
    RULED_OUT,
    WITH_LINES,
)
from betsukai.solvers.genres.slitherlink.reasons import Reasons

_KINDS: tuple[Kind, ...] = ("dot", "across", "down", "cell")
_SIDES = ("top", "right", "bottom", "left")
_WAYS = ("up", "right", "down", "left")

_MUST = "{name} {corners}"
_COUNT, _DOT = (
    "{name} has {lines} and {sides}",
    "{name} needs two lines or none, and has {lines} and {edges}",
)
_WALK = "the cells beside {edge} are joined by a walk that meets {lines}, so {sides}"
CELL_COUNT = Technique("cell count", COUNTS, 1, _COUNT + ", so {results}", _COUNT)
DOT_COUNT = Technique("dot count", COUNTS, 1, _DOT + ", so {results}", _DOT)
NO_EARLY_LOOP = Technique(
    "no early loop",
    COUNTS,
    1,
    "a line at {edge} would close a loop that doesn't {left_out}, so it is a cross",
    "the lines close a loop that doesn't {left_out}",
)
CLOSED_LOOP = Technique(
    "closed loop",
    COUNTS,
    1,
    "the loop is complete, so the rest are crosses",
    "no edge is left for a loop",
)
CORNER = Technique("corner", CORNERS, 16, _MUST + ", so {results}", _MUST + "; that can't be met")
THREES = Technique("adjacent threes", CORNERS, 16, "{threes} are side by side, so {results}")
DIAGONAL = CORNER._replace(name="diagonal", tier=DIAGONALS, weight=32)
LIMITED_DIAGONAL = DIAGONAL._replace(tier=LIMITS, weight=128)
INSIDE = Technique(
    "inside and outside", SIDES, 256, _WALK + ", and it is {mark}", _WALK + ", yet {held}"
)
TECHNIQUES = (
    CELL_COUNT,
    DOT_COUNT,
    NO_EARLY_LOOP,
    CLOSED_LOOP,
    CORNER,
    THREES,
    DIAGONAL,
    LIMITED_DIAGONAL,
    INSIDE,
)

# A technique, the fields of its sentence, and the sites that it rests on.
Reason = tuple[Technique, dict[str, str], Iterable[int]]


class LoopNarrator(Narrator):
    def value(self, mark: str) -> str:
        return "a line" if mark == FILLED else "a cross"

    def place(self, slot: int) -> Place:
        y, x = divmod(slot - self._site(0, 0), self.board.stride)
        return Place(_KINDS[2 * (y % 2) + x % 2], y // 2, x // 2)

    def name(self, slot: int) -> str:
        if (place := self.place(slot)).kind != "cell":
            return super().name(slot)
        return f"the {self._clues.get(slot, 'cell')} at {cell_name(*place[1:])}"

    def tell(self, move: Move, views: Views) -> Telling:
        view = views.round if move.keeps else views.now
        reasons = Reasons(self._steps, self._patterns_at, view)
        if move.rule in (rules.PATTERNS, rules.NO_PATTERN):
            technique, fields, sites = self._patterns(move, reasons, views.now)
        elif move.rule in (rules.EARLY_LOOP, rules.LOOP_TOO_SOON):
            technique, fields, sites = self._early_loop(move, reasons, view)
        elif move.rule in (rules.INSIDE_OUTSIDE, rules.BOTH_SIDES):
            technique, fields, sites = self._inside_and_outside(move, reasons, view)
        elif move.rule == rules.ADJACENT_THREES:
            technique, fields, sites = self._adjacent_threes(move)
        else:
            technique, fields, sites = CLOSED_LOOP, {}, () if move.keeps else self._edges
        on_board = [site for site in sites if site in self._edges or self._patterns_at(site)]
        needs = {site: ~view(site) for site in on_board if site in self._edges}
        return told(technique, move, fields, map(self.place, on_board), needs)

    def _patterns(self, move: Move, reasons: Reasons, view: View) -> Reason:
        node, is_cell = move.source, move.source in self._clues
        sides = {self._steps.index(edge - node): keep for edge, keep in move.keeps.items()}
        wrong = 0 if sides else -1
        for side, keep in sides.items():
            wrong |= int(RULED_OUT[(IS_LINE if keep == LINE else IS_CROSS) + side])
        nodes, edges = reasons.ruling_out(node, wrong, len(self._edges))
        values = [EITHER if node + s in move.keeps else view(node + s) for s in self._steps]
        fields = {
            "name": self.name(node),
            "lines": counted_or_none(values.count(LINE), "line"),
            "sides": counted_or_none(values.count(EITHER), "open side"),
            "edges": counted_or_none(values.count(EITHER), "open edge"),
        }
        technique = CELL_COUNT if is_cell else DOT_COUNT
        if len(nodes) > 1:
            clues = [self.name(cell) for cell in nodes[1:] if cell in self._clues]
            technique, fields["corners"] = (
                DIAGONAL if clues else CORNER,
                self._corners(node, nodes, clues),
            )
        results = []
        for keep, noun in ((LINE, "line"), (CROSS, "cross")):
            if words := [(_SIDES if is_cell else _WAYS)[s] for s in sides if sides[s] == keep]:
                subject = f"its {listed(words)}" if is_cell else f"going {listed(words)}"
                plural = "are lines" if keep == LINE else "are crosses"
                results.append(f"{subject} {plural if len(words) > 1 else f'is a {noun}'}")
        return technique, fields | {"results": listed(results) if sides else ""}, nodes + edges

    def _corners(self, node: int, nodes: list[int], clues: list[str]) -> str:
        if node not in self._clues:
            return f"needs two lines or none, and must leave room to meet {listed(clues)}"
        diagonals = (self._steps[side] + self._steps[(side + 1) % 4] for side in range(4))
        names = ("top right", "bottom right", "bottom left", "top left")
        dots = [name for name, step in zip(names, diagonals, strict=True) if node + step in nodes]
        beyond = f", which must also suit {listed(clues)}" if clues else ""
        return (
            f"must leave two lines or none at its {listed(dots)} dot{'s' * (len(dots) > 1)}{beyond}"
        )

    def _early_loop(self, move: Move, reasons: Reasons, view: View) -> Reason:
        edge = move.source
        path = reasons.path_round(edge, self._along(edge))
        loop = {edge, *path}
        unmet = (
            cell
            for cell, clue in self._clues.items()
            if sum(cell + step in loop for step in self._steps) != clue
        )
        others = (other for other in self._edges if other not in loop and view(other) == LINE)
        witness = min(unmet, key=lambda cell: abs(cell - edge), default=0) or next(others)
        left_out = f"meet {self.name(witness)}" if witness in self._clues else "take in other lines"
        sites = [*path, witness] if move.keeps else [edge, *path, witness]
        return NO_EARLY_LOOP, {"edge": self.name(edge), "left_out": left_out}, sites

    def _inside_and_outside(self, move: Move, reasons: Reasons, view: View) -> Reason:
        edge = move.source
        value = move.keeps[edge] if move.keeps else EITHER - view(edge)
        walk = reasons.walk_round(edge, self._across(edge), value, self._rim)
        fields = {
            "edge": self.name(edge),
            "lines": counted_or_none(sum(view(other) == LINE for other in walk), "line"),
            "sides": "one is inside the loop and one outside"
            if value == LINE
            else "both are inside the loop or both outside",
            "mark": self.value(self.marks_in(value)[0]),
            "held": self.saying(edge, view(edge)),
        }
        return INSIDE, fields, walk if move.keeps else [edge, *walk]

    def _adjacent_threes(self, move: Move) -> Reason:
        threes = [move.source + sign * self._across(move.source) for sign in (-1, 1)]
        results = listed(self.saying(edge, keep) for edge, keep in move.keeps.items())
        return THREES, {"threes": listed(map(self.name, threes)), "results": results}, threes

    def _site(self, x: int, y: int) -> int:
        return int(HEADER + (y + 2) * self.board.stride + x + 2)

    def _along(self, edge: int) -> int:
        return int(self.board.stride) if self.place(edge).kind == "down" else 1

    def _across(self, edge: int) -> int:
        return 1 if self.place(edge).kind == "down" else int(self.board.stride)

    def _patterns_at(self, site: int) -> int:
        if site in self._clues:
            return int(WITH_LINES[self._clues[site]])
        kind, row, column = self.place(site)
        on_board = 0 <= row <= self.puzzle.height and column <= self.puzzle.width
        return DOT_PATTERNS if kind == "dot" and on_board else 0

    @cached_property
    def _steps(self) -> list[int]:
        return [rules.step(self.board, side) for side in range(4)]

    @cached_property
    def _edges(self) -> dict[int, None]:
        return dict.fromkeys(self.board.places.tolist())

    @cached_property
    def _clues(self) -> dict[int, int]:
        cells = enumerate("".join(self.puzzle.clues))
        return {rules.cell_site(self.board, at): int(clue) for at, clue in cells if clue != BLANK}

    @cached_property
    def _rim(self) -> dict[int, int]:
        cells = {rules.cell_site(self.board, at) for at in range(len(self.board.clues))}
        ways = ((cell, step) for cell in sorted(cells) for step in self._steps)
        return {cell + step: cell for cell, step in ways if cell + 2 * step not in cells}
