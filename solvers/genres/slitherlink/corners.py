"""A deduction that passes through corners: its reason in words, and the name that players give it.

The reason is told from the far end. Each clue says how many lines one of its corners has, and the
dot there hands that on, as it has two lines or none.
"""

from collections.abc import Callable, Container, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase, phrases, series
from betsukai.model.names import SIDE_NAMES
from betsukai.solvers.engine.facts import words_in
from betsukai.solvers.engine.narration import View
from betsukai.solvers.genres.slitherlink.patterns import LINE
from betsukai.solvers.genres.slitherlink.reasons import Corner, Ground

_CORNERS = phrases("top right", "bottom right", "bottom left", "top left")
_MOST_WORDS, _MOST_NAMED = 66, 4  # which leaves room for the results
_NUMBERS = ("zero", "one", "two", "three", "four")
_LINES: dict[tuple[int, ...], str] = {
    (): phrase("no way to be drawn"),
    (0,): phrase("no line"),
    (1,): phrase("exactly one line"),
    (2,): phrase("both lines"),
    (0, 1): phrase("at most one line"),
    (0, 2): phrase("both lines or neither"),
    (1, 2): phrase("at least one line"),
}
_SO_IT_HAS = phrase("{fact}, so it has {lines} at its {corner} corner")
_WITH_LINES = phrases("a line at its {sides}", "lines at its {sides}")
_WITH_CROSSES = phrases("a cross at its {sides}", "crosses at its {sides}")
_SOME_LINES = phrases("a line", "two lines", "three lines")
_SOME_CROSSES = phrases("a cross", "two crosses", "three crosses")

# What a dot's own edges make of a clue's corner.
_Start = Literal["line", "corner", "zero"]
_WITH_ONE_CLUE: dict[_Start, str] = {
    "line": "line meets a {}",
    "corner": "{} in a corner",
    "zero": "{} diagonal to a zero",
}
_DIAGONAL = {(3, 3): "diagonal threes", (1, 1): "diagonal ones", (1, 3): "three diagonal to a one"}
_SIDE_BY_SIDE = {(1, 1): "adjacent ones", (1, 3): "three beside a one"}
_OF_A_NUMBER = _LEAVES, _THROUGH_TWOS, _TO_A_TWO = (
    "line leaves a {}",
    "line meets a {} through twos",
    "{} diagonal to a two",
)
NAMED = (
    *(name.format(n) for name in (*_WITH_ONE_CLUE.values(), *_OF_A_NUMBER) for n in _NUMBERS),
    *(name + ending for name in _DIAGONAL.values() for ending in ("", " through twos")),
    *_SIDE_BY_SIDE.values(),
    "diagonal twos",
)


class CornerWords(NamedTuple):
    name: Callable[[int], str]
    clues: Mapping[int, int]
    edges: Container[int]  # those on the board
    steps: list[int]
    view: View
    told: Container[int] = ()  # the `id` of each ground that is told in full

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
            name = _WITH_ONE_CLUE[start] if start else _LEAVES if draws else ""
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
            return _THROUGH_TWOS.format(_NUMBERS[clues[last]])
        return _TO_A_TWO.format(_NUMBERS[clues[last]]) if 2 in pair else None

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
        """Sentences, of which the last is left open for its results. A long way is cut short."""
        for depth in range(len(ground.whole()), 0, -1):
            told = self._replace(told=_within(ground, depth))._reason(ground)
            if words_in(told) <= _MOST_WORDS:
                return told
        return self.gist(ground)

    def gist(self, ground: Ground) -> str:
        """Only the corners that decide it, and the clues that those come from."""
        if ground.node in self.clues:
            return self._corners_of(ground.node, ground.corners, ground)
        return listed(map(self._from_its_cell, ground.corners))

    def _from_its_cell(self, corner: Corner) -> str:
        """A dot's corner is the opposite one of the cell that shares it."""
        opposite = corner._replace(number=(corner.number + 2) % 4)
        return self._corners_of(corner.ground.node, [opposite], corner.ground)

    def _corners_of(self, cell: int, corners: list[Corner], ground: Ground) -> str:
        held = (
            phrase("{lines} at its {corner} corner", lines=_LINES[lines], corner=_CORNERS[number])
            for number, lines, _ in corners
        )
        fact = phrase("{clue} has {marks}", clue=self.name(cell), marks=listed(held))
        others = [each.node for each in ground.whole()[:0:-1] if each.node in self.clues]
        if not (names := [self.name(other) for other in dict.fromkeys(others) if other != cell]):
            return fact
        if len(names) > _MOST_NAMED:
            names[1:-1] = [phrase("{count} more", count=len(names) - 2)]
        return phrase("{fact} (handed on by {clues})", clues=listed(names), fact=fact)

    def _reason(self, ground: Ground) -> str:
        if ground.node in self.clues:
            parts = [*self._heard_by(ground), self._count_of(ground)]
        else:
            parts = [*self._said_to(ground), self._rule_of(ground)]
        return series(". ", parts)

    def _rule_of(self, dot: Ground) -> str:
        first, *others = (corner.ground.node for corner in dot.corners)
        if not others and self._lines(dot):
            is_bare = len(dot.edges) == 1  # then the line is all that there is to say
            that = phrase("that dot") if is_bare else self._with_aside(phrase("that dot"), dot)
            return phrase("a line meets it there, and {dot} needs two lines or none", dot=that)
        if not others and dot.edges and dot.corners[0].lines == (1,):
            return phrase("that line must leave by a dot which {facts}", facts=self._facts(dot))
        name = self._with_aside(phrase("the dot that they share" if others else "that dot"), dot)
        if len(others) != 1:
            return phrase("{dot} needs two lines or none", dot=name)
        return phrase(
            "the two are diagonal, and {dot} needs two lines or none"
            if self._are_diagonal(first, *others)
            else "the two are side by side, and {dot} needs two lines or none",
            dot=name,
        )

    def _said_to(self, dot: Ground) -> list[str]:
        """What its clues tell a dot."""
        parts = []
        for number, lines, cell in dot.corners:
            fields = {"lines": _LINES[lines], "corner": _CORNERS[(number + 2) % 4]}
            if id(cell) not in self.told:
                parts.append(self._from_its_cell(Corner(number, lines, cell)))
                continue
            heard = self._heard_by(cell)
            if len(cell.corners) == 1 and not cell.edges:
                hence = phrase("{fact}, and hence {lines} at its {corner} corner")
                parts += [*heard[:-1], fill(hence, {"fact": heard[-1], **fields})]
            elif heard or cell.edges:
                parts += [*heard, fill(_SO_IT_HAS, {"fact": self._count_of(cell), **fields})]
            else:
                alone = phrase("{clue} has {lines} at its {corner} corner")
                parts.append(fill(alone, {"clue": self.name(cell.node), **fields}))
        return parts

    def _heard_by(self, cell: Ground) -> list[str]:
        """What its dots tell a clue."""
        parts = []
        for corner in cell.corners:
            parts += self._said_to(corner.ground)
            fields = {"lines": _LINES[corner.lines], "corner": _CORNERS[corner.number]}
            if corner.ground.corners:
                fields["fact"] = self._handed_on(cell.node, corner.ground)
                parts.append(fill(_SO_IT_HAS, fields))
            else:
                parts.append(self._from_edges(cell.node, corner.ground, fields))
        return parts

    def _handed_on(self, cell: int, dot: Ground) -> str:
        first, *others = (corner.ground.node for corner in dot.corners)
        if others:
            said = phrases(
                "{clue} shares that dot with them",
                "{clue} shares that dot with them, and it {facts}",
            )
        elif self._are_diagonal(cell, first):
            said = phrases(
                "{clue} is diagonal to it", "{clue} is diagonal to it at that dot, which {facts}"
            )
        else:
            said = phrases("{clue} is beside it", "{clue} is beside it at that dot, which {facts}")
        facts = self._facts(dot)
        return fill(said[bool(facts)], {"clue": self.name(cell), "facts": facts})

    def _from_edges(self, cell: int, dot: Ground, corner: Mapping[str, str]) -> str:
        start, said = self._start(dot, cell), _SO_IT_HAS
        fields = {"clue": self.name(cell), "count": self.clues[cell], **corner}
        if start == "line":
            said = phrase("{fact}, so the {count} has {lines} at that corner")
            cause = phrase("a line meets {clue} at its {corner} dot")
            if self._lines(dot) > 1:
                cause = phrase("the loop passes {clue} at its {corner} dot")
            elif len(dot.edges) > 1:
                cause = phrase("a line meets {clue} at its {corner} dot and has no other way on")
        elif start == "zero":
            cause = phrase("{clue} is diagonal to {zero}")
            fields["zero"] = self.name(2 * dot.node - cell)
        elif any(edge in self.edges for edge in dot.edges):
            cause = phrase("{clue} is in a corner made by crosses")
        else:
            cause = phrase("{clue} is in a corner of the grid")
        return fill(said, fields | {"fact": fill(cause, fields)})

    def _count_of(self, cell: Ground) -> str:
        known = []
        for is_line, said in ((True, _WITH_LINES), (False, _WITH_CROSSES)):
            edges = [edge for edge in cell.edges if (self.view(edge) == LINE) == is_line]
            if sides := [SIDE_NAMES[self.steps.index(edge - cell.node)] for edge in edges]:
                known.append(fill(said[len(sides) > 1], {"sides": listed(sides)}))
        count = self.clues[cell.node]
        if not cell.corners:
            return phrase("{clue} has {marks}", clue=self.name(cell.node), marks=listed(known))
        if not known:
            return phrase("it takes {count} in all", count=count)
        return phrase("it takes {count} in all and has {marks}", count=count, marks=listed(known))

    def _with_aside(self, name: str, dot: Ground) -> str:
        facts = self._facts(dot)
        return phrase("{dot}, which {facts},", dot=name, facts=facts) if facts else name

    def _facts(self, dot: Ground) -> str:
        """What a dot's own edges are, to follow "which"."""
        lines, drawn = self._lines(dot), sum(edge in self.edges for edge in dot.edges)
        held = [_SOME_LINES[lines - 1]] if lines else []
        held += [_SOME_CROSSES[drawn - lines - 1]] * (drawn > lines)
        facts = [phrase("is on the border")] * (drawn < len(dot.edges))
        facts += [phrase("has {marks}", marks=listed(held))] if held else []
        return listed(facts) if facts else ""

    def _lines(self, ground: Ground) -> int:
        return sum(self.view(edge) == LINE for edge in ground.edges)

    def _are_diagonal(self, cell: int, other: int) -> bool:
        return (other - cell) // 2 not in self.steps


def _within(ground: Ground, depth: int) -> set[int]:
    nearer = (_within(corner.ground, depth - 1) for corner in ground.corners if depth > 1)
    return {id(ground)}.union(*nearer)


def _as_path(ground: Ground) -> list[Ground]:
    """The dots and cells from one end to the other; none if they branch."""
    arms = [corner.ground.whole() for corner in ground.corners]
    if len(arms) > 2 or any(len(each.corners) > 1 for arm in arms for each in arm):
        return []
    return [*arms[0][::-1], ground, *(arms[1] if arms[1:] else ())]
