"""The Slitherlink rules in words."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from betsukai.puzzles.puzzle import BLANK, FILLED, Grid
from betsukai.puzzles.steps import Kind, Place
from betsukai.solvers.board import HEADER
from betsukai.solvers.narration import (
    Move,
    Narrator,
    Telling,
    View,
    Views,
    cell_name,
    counted,
    listed,
    sentence,
)
from betsukai.solvers.slitherlink import rules
from betsukai.solvers.slitherlink.patterns import (
    CROSS,
    DOT_PATTERNS,
    EITHER,
    IS_CROSS,
    IS_LINE,
    LINE,
    RULED_OUT,
    WITH_LINES,
)
from betsukai.solvers.slitherlink.reasons import Reasons

_KINDS: tuple[Kind, ...] = ("dot", "across", "down", "cell")
_SIDES = ("top", "right", "bottom", "left")
_WAYS = ("up", "right", "down", "left")

# A rule's name, the reason, and the sites that it rests on.
Reason = tuple[str, str, Iterable[int]]


class LoopNarrator(Narrator):
    @property
    def marks(self) -> str:
        return BLANK + FILLED

    def value(self, mark: str) -> str:
        return "a line" if mark == FILLED else "a cross"

    def place(self, slot: int) -> Place:
        y, x = divmod(slot - self._site(0, 0), self.board.stride)
        return Place(_KINDS[2 * (y % 2) + x % 2], y // 2, x // 2)

    def name(self, slot: int) -> str:
        kind, row, column = self.place(slot)
        is_bottom, is_right = row == self.puzzle.height, column == self.puzzle.width
        cell = cell_name(row - is_bottom, column - is_right)
        level, side = "bottom" if is_bottom else "top", "right" if is_right else "left"
        return {
            "cell": f"the {self._clues.get(slot, 'cell')} at {cell}",
            "dot": f"the {level} {side} dot of {cell}",
            "across": f"the {level} of {cell}",
            "down": f"the {side} of {cell}",
        }[kind]

    def entries(self, progress: Grid) -> Iterator[tuple[int, str]]:
        for y, row in enumerate(progress):
            edges = ((x, row[x]) for x in range(1 - y % 2, len(row), 2))
            yield from ((self._site(x, y), mark) for x, mark in edges if mark != "?")

    def progress_size(self) -> tuple[int, int]:
        return 2 * self.puzzle.width + 1, 2 * self.puzzle.height + 1

    def tell(self, move: Move, views: Views) -> Telling:
        view = views.round if move.keeps else views.now
        reasons = Reasons(self._steps, self._patterns_at, view)
        if move.rule in (rules.PATTERNS, rules.NO_PATTERN):
            rule, text, sites = self._patterns(move, reasons, views.now)
        elif move.rule in (rules.EARLY_LOOP, rules.LOOP_TOO_SOON):
            rule, text, sites = self._early_loop(move, reasons, view)
        elif move.rule in (rules.INSIDE_OUTSIDE, rules.BOTH_SIDES):
            rule, text, sites = self._inside_and_outside(move, reasons, view)
        elif move.rule == rules.ADJACENT_THREES:
            rule, text, sites = self._adjacent_threes(move)
        elif move.rule == rules.NO_LOOP:
            rule, text, sites = "", "no edge is left for a loop", self._edges
        else:
            rule, text, sites = "closed loop", "the loop is complete, so the rest are crosses", ()
        on_board = [site for site in sites if site in self._edges or self._patterns_at(site)]
        needs = {site: ~view(site) for site in on_board if site in self._edges}
        rule = rule if move.keeps else "contradiction"
        return Telling(rule, sentence(text), map(self.place, on_board), needs)

    def _patterns(self, move: Move, reasons: Reasons, view: View) -> Reason:
        node, is_cell = move.source, move.source in self._clues
        sides = {self._steps.index(edge - node): keep for edge, keep in move.keeps.items()}
        wrong = 0 if sides else -1
        for side, keep in sides.items():
            wrong |= int(RULED_OUT[(IS_LINE if keep == LINE else IS_CROSS) + side])
        nodes, edges = reasons.ruling_out(node, wrong, len(self._edges))
        values = [EITHER if node + s in move.keeps else view(node + s) for s in self._steps]
        lines, undecided, name = values.count(LINE), values.count(EITHER), self.name(node)

        if len(nodes) > 1:
            clues = [self.name(cell) for cell in nodes[1:] if cell in self._clues]
            rule = "diagonal" if clues else "corner"
            text = f"{name} {self._corners(node, nodes, clues)}"
        elif is_cell:
            rule = "cell count"
            text = f"{name} has {counted(lines, 'line')} and {counted(undecided, 'open side')}"
        else:
            rule = "dot count"
            ways = counted(undecided, "open edge")
            text = f"{name} needs two lines or none, and has {counted(lines, 'line')} and {ways}"
        if not sides:
            return rule, text + ("; that can't be met" if len(nodes) > 1 else ""), nodes + edges
        results = []
        for keep, noun in ((LINE, "line"), (CROSS, "cross")):
            if words := [(_SIDES if is_cell else _WAYS)[s] for s in sides if sides[s] == keep]:
                subject = f"its {listed(words)}" if is_cell else f"going {listed(words)}"
                plural = "are lines" if keep == LINE else "are crosses"
                results.append(f"{subject} {plural if len(words) > 1 else f'is a {noun}'}")
        return rule, f"{text}, so {listed(results)}", nodes + edges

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
        if move.keeps:
            text = f"a line at {self.name(edge)} would close a loop that doesn't {left_out}"
            return "no early loop", f"{text}, so it is a cross", [*path, witness]
        return "", f"the lines close a loop that doesn't {left_out}", [edge, *path, witness]

    def _inside_and_outside(self, move: Move, reasons: Reasons, view: View) -> Reason:
        edge = move.source
        value = move.keeps[edge] if move.keeps else EITHER - view(edge)
        walk = reasons.walk_round(edge, self._across(edge), value, self._rim)
        crossings = counted(sum(view(other) == LINE for other in walk), "line")
        text = f"the cells beside {self.name(edge)} are joined by a walk that meets {crossings}"
        sides = (
            "one is inside the loop and one outside"
            if value == LINE
            else "both are inside the loop or both outside"
        )
        if move.keeps:
            mark = self.value(self.marks_in(value)[0])
            return "inside and outside", f"{text}, so {sides}, and it is {mark}", walk
        return "", f"{text}, so {sides}, yet {self.saying(edge, view(edge))}", [edge, *walk]

    def _adjacent_threes(self, move: Move) -> Reason:
        threes = [move.source + sign * self._across(move.source) for sign in (-1, 1)]
        results = listed(self.saying(edge, keep) for edge, keep in move.keeps.items())
        text = f"{listed(map(self.name, threes))} are side by side, so {results}"
        return "adjacent threes", text, threes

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
