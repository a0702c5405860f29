"""A deduction that passes through corners: its reason in words, and the name that players give it.

The reason is told from the far end. Each clue says how many lines one of its corners has, and the
dot there hands that on, as it has two lines or none.
"""

from collections.abc import Callable, Container, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from betsukai.model.english import listed
from betsukai.solvers.engine.narration import View
from betsukai.solvers.genres.slitherlink.patterns import LINE
from betsukai.solvers.genres.slitherlink.reasons import Corner, Ground

SIDE_NAMES = ("top", "right", "bottom", "left")
_CORNERS = ("top right", "bottom right", "bottom left", "top left")
_NUMBERS = ("zero", "one", "two", "three", "four")
_LINES: dict[tuple[int, ...], str] = {
    (): "no way to be drawn",
    (0,): "no line",
    (1,): "exactly one line",
    (2,): "both lines",
    (0, 1): "at most one line",
    (0, 2): "both lines or neither",
    (1, 2): "at least one line",
}

# What a dot's own edges make of a clue's corner.
_Start = Literal["line", "corner", "zero"]
_WITH_ONE_CLUE: dict[_Start, str] = {
    "line": "line meets a {}",
    "corner": "{} in a corner",
    "zero": "{} diagonal to a zero",
}
_DIAGONAL = {(3, 3): "diagonal threes", (1, 1): "diagonal ones", (1, 3): "three diagonal to a one"}
_SIDE_BY_SIDE = {(1, 1): "adjacent ones", (1, 3): "three beside a one"}


class CornerWords(NamedTuple):
    name: Callable[[int], str]
    clues: Mapping[int, int]
    edges: Container[int]  # those on the board
    steps: list[int]
    view: View

    def pattern(self, ground: Ground, keeps: Mapping[int, int]) -> str:
        """The usual name; failing that `corner`, or `diagonal` if it takes several clues."""
        path = _as_path(ground)
        cells = [each for each in ground.whole() if each.node in self.clues]
        name = path and self._name_of(path, LINE in keeps.values())
        return name or ("diagonal" if len(cells) > 1 else "corner")

    def _name_of(self, path: list[Ground], draws: bool) -> str | None:
        cells = [each for each in path if each.node in self.clues]
        clues = [self.clues[cell.node] for cell in cells]
        ends = ((path[0], path[1]), (path[-1], path[-2]))
        starts = [self._start(dot, cell.node) for dot, cell in ends if dot.node not in self.clues]
        start = next(filter(None, starts), None)
        if len(cells) == 1:
            name = _WITH_ONE_CLUE[start] if start else "line leaves a {}" if draws else ""
            return name.format(_NUMBERS[clues[0]])
        pair = min(clues[0], clues[-1]), max(clues[0], clues[-1])
        if not all(self._are_diagonal(a.node, b.node) for a, b in pairwise(cells)):
            return _SIDE_BY_SIDE.get(pair) if len(cells) == 2 else None
        is_straight = len({b.node - a.node for a, b in pairwise(cells)}) == 1
        if not is_straight or any(clue != 2 for clue in clues[1:-1]):
            return None
        if pair in _DIAGONAL:
            return _DIAGONAL[pair] + " through twos" * (len(cells) > 2)
        if pair == (2, 2):
            return "diagonal twos"
        two, last = (0, -1) if clues[0] == 2 else (-1, 0)
        if 2 in pair and path[two] != cells[two] and self._lines(path[two]):
            return f"line meets a {_NUMBERS[clues[last]]} through twos"
        return f"{_NUMBERS[clues[last]]} diagonal to a two" if 2 in pair else None

    def _start(self, dot: Ground, cell: int) -> _Start | None:
        if self._lines(dot):
            return "line"
        if len(dot.edges) < 2:
            return None
        return "zero" if self.clues.get(2 * dot.node - cell) == 0 else "corner"

    def zeros(self, ground: Ground) -> list[int]:
        """The 0s that the reason names."""
        return [
            2 * dot.node - cell.node
            for cell in ground.whole()
            for _, _, dot in cell.corners
            if cell.node in self.clues
            if not dot.corners and self._start(dot, cell.node) == "zero"
        ]

    def reason(self, ground: Ground) -> str:
        """Sentences, of which the last is left open for its results."""
        if ground.node in self.clues:
            parts = [*self._heard_by(ground), self._count_of(ground)]
        else:
            parts = [*self._said_to(ground), self._rule_of(ground)]
        return ". ".join(part[0].upper() + part[1:] for part in parts)

    def _rule_of(self, dot: Ground) -> str:
        first, *others = (corner.ground.node for corner in dot.corners)
        rule = f"{self._aside(dot)} needs two lines or none"
        if len(others) == 1:
            way = "diagonal" if self._are_diagonal(first, *others) else "side by side"
            return f"the two are {way}, and the dot that they share{rule}"
        if others:
            return f"the dot that they share{rule}"
        if self._lines(dot):
            return f"a line meets it there, and that dot{rule.replace(', which has a line,', '')}"
        if dot.edges and dot.corners[0].lines == (1,):
            return f"that line must leave by a dot{self._aside(dot).strip(',')}"
        return f"that dot{rule}"

    def _said_to(self, dot: Ground) -> list[str]:
        """What its clues tell a dot."""
        parts = []
        for number, lines, cell in dot.corners:
            result = f"{_LINES[lines]} at its {_CORNERS[(number + 2) % 4]} corner"
            heard = self._heard_by(cell)
            if len(cell.corners) == 1 and not cell.edges:
                parts += [*heard[:-1], f"{heard[-1]}, and hence {result}"]
            elif heard or cell.edges:
                parts += [*heard, f"{self._count_of(cell)}, so it has {result}"]
            else:
                parts.append(f"{self.name(cell.node)} has {result}")
        return parts

    def _heard_by(self, cell: Ground) -> list[str]:
        """What its dots tell a clue."""
        parts = []
        for corner in cell.corners:
            parts += self._said_to(corner.ground)
            where = f"at its {_CORNERS[corner.number]} corner"
            if corner.ground.corners:
                cause = self._handed_on(cell.node, corner.ground)
                parts.append(f"{cause}, so it has {_LINES[corner.lines]} {where}")
            else:
                parts.append(self._from_edges(cell.node, corner))
        return parts

    def _handed_on(self, cell: int, dot: Ground) -> str:
        first, *others = (corner.ground.node for corner in dot.corners)
        aside = self._aside(dot).removesuffix(",")
        if others:
            return f"{self.name(cell)} shares that dot with them{aside.replace('which', 'and it')}"
        way = "diagonal to" if self._are_diagonal(cell, first) else "beside"
        return f"{self.name(cell)} is {way} it{f' at that dot{aside}' * bool(aside)}"

    def _from_edges(self, cell: int, corner: Corner) -> str:
        number, lines, dot = corner
        name, where, start = self.name(cell), _CORNERS[number], self._start(dot, cell)
        if start == "line":
            cause = f"a line meets {name} at its {where} dot"
            if self._lines(dot) > 1:
                cause = f"the loop passes {name} at its {where} dot"
            elif len(dot.edges) > 1:
                cause += " and has no other way on"
            return f"{cause}, so the {self.clues[cell]} has {_LINES[lines]} at that corner"
        if start == "zero":
            cause = f"{name} is diagonal to {self.name(2 * dot.node - cell)}"
        elif any(edge in self.edges for edge in dot.edges):
            cause = f"{name} is in a corner made by crosses"
        else:
            cause = f"{name} is in a corner of the grid"
        return f"{cause}, so it has {_LINES[lines]} at its {where} corner"

    def _count_of(self, cell: Ground) -> str:
        subject = "it" if cell.corners else self.name(cell.node)
        known = []
        for is_line, one, several in ((True, "a line", "lines"), (False, "a cross", "crosses")):
            edges = [edge for edge in cell.edges if (self.view(edge) == LINE) == is_line]
            if sides := [SIDE_NAMES[self.steps.index(edge - cell.node)] for edge in edges]:
                known.append(f"{several if sides[1:] else one} at its {listed(sides)}")
        if not cell.corners:
            return f"{subject} has {listed(known)}"
        having = f" and has {listed(known)}" if known else ""
        return f"{subject} takes {self.clues[cell.node]} in all{having}"

    def _aside(self, dot: Ground) -> str:
        """A dot's own edges, between commas."""
        lines, drawn = self._lines(dot), sum(edge in self.edges for edge in dot.edges)
        held = [("a line", "two lines", "three lines")[lines - 1]] if lines else []
        held += [("a cross", "two crosses", "three crosses")[drawn - lines - 1]] * (drawn > lines)
        facts = ["is on the border"] * (drawn < len(dot.edges))
        facts += [f"has {listed(held)}"] if held else []
        return f", which {listed(facts)}," if facts else ""

    def _lines(self, ground: Ground) -> int:
        return sum(self.view(edge) == LINE for edge in ground.edges)

    def _are_diagonal(self, cell: int, other: int) -> bool:
        return (other - cell) // 2 not in self.steps


def _as_path(ground: Ground) -> list[Ground]:
    """The dots and cells from one end to the other; none if they branch."""
    arms = [corner.ground.whole() for corner in ground.corners]
    if len(arms) > 2 or any(len(each.corners) > 1 for arm in arms for each in arm):
        return []
    return [*arms[0][::-1], ground, *(arms[1] if arms[1:] else ())]
