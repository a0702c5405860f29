"""The patterns that guides print, as pictures. One names what a join has found, in its own words.

A picture has a character for each cell, and between those for each link or edge. It holds in all
eight turns and mirror images.

| in a cell      | is                                      | between  | is                       |
|----------------|-----------------------------------------|----------|--------------------------|
| a clue's token | that clue: `{clue}`, and then `{other}` | `-`, `|` | a line                   |
| `A` to `D`     | a cell with no clue: `{A}` and so on    | `x`      | a cross, or off the grid |
| `O`            | the same, which must be left blank      | `=`      | it must be a line        |
| `#`            | any clue, or off the grid               | `X`      | it must be a cross       |
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from textwrap import dedent
from typing import Any, NamedTuple

from betsukai.model.layers import CROSSED, DRAWN, Edges
from betsukai.model.messages import fill, sentence
from betsukai.model.names import clue_name
from betsukai.model.places import Kind, Place, cell_name
from betsukai.model.rows import BLANK
from betsukai.solvers.engine.chains import Option
from betsukai.solvers.engine.facts import Fact, all_of
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View

_GIVEN = {"-": DRAWN, "|": DRAWN, "x": CROSSED}
_FOUND = {"=": DRAWN, "X": CROSSED, "O": BLANK}
_NAMED, _WALL = "ABCDO", "#"

_Spot = tuple[int, int, str]  # in half cells, where a cell's own are even


class Diagram(NamedTuple):
    """`says` has `{results}`. It is used for the joins of one `level`. One that `closes_loop` also
    rests on whatever that loop would miss."""

    name: str
    level: int
    says: str
    picture: str
    closes_loop: bool = False


class Match(NamedTuple):
    """A diagram whose clues are those of a spot on a board. The rest are marks by place."""

    diagram: Diagram
    fields: dict[str, str]
    clues: list[Place]
    given: dict[Place, str]
    found: dict[Place, str]


def matches(puzzle: Any, diagram: Diagram, goal: Place) -> Iterator[Match]:
    """Each way to lay it so that it decides a place."""
    y, x = _spot_of(goal)
    for spots in images_of(diagram.picture):
        for top, left in ((y - v, x - u) for v, u, char in spots if char in _FOUND):
            laid = [(top + v, left + u, char) for v, u, char in spots]
            if top % 2 == left % 2 == 0 and (match := _match(puzzle, diagram, laid)):
                yield match


def told_by_diagram(
    narrator: Narrator, diagrams: Sequence[Diagram], goals: Collection[Option], view: View
) -> tuple[Diagram, Move, Narration] | None:
    """It decides only places of which a join has ruled the other option out."""
    if not diagrams:
        return None
    slots = {narrator.place(slot): slot for slot in narrator.board.places.tolist()}

    def option(mark: str) -> int:
        return 1 << narrator.marks.index(mark)

    for diagram, (goal, _) in product(diagrams, goals):
        for _, fields, clues, given, found in matches(
            narrator.puzzle, diagram, narrator.place(goal)
        ):
            known = {slots[place]: option(mark) for place, mark in given.items()}
            news = [Fact(slots[at], view(slots[at]), option(mark)) for at, mark in found.items()]
            news = [fact for fact in news if (fact.slot, fact.before & ~fact.left) in goals]
            if news and all(view(slot) == held for slot, held in known.items()):
                news.sort(key=lambda fact: (fact.left, fact.slot))
                text = sentence(fill(diagram.says, {**fields, "results": all_of(narrator, news)}))
                needs = {slot: ~held for slot, held in known.items()}
                move = Move(0, 0, 0, {fact.slot: fact.left for fact in news})
                return diagram, move, Narration(diagram.name, text, [*clues, *given], needs)
    return None


@cache
def images_of(picture: str) -> list[list[_Spot]]:
    """Its first character is the top left corner of a cell."""
    rows = dedent(picture).strip("\n").splitlines()
    spots = [
        (y - 1, x - 1, c) for y, row in enumerate(rows) for x, c in enumerate(row) if c not in " .+"
    ]
    mirrored = [[(v * y, u * x, c) for y, x, c in spots] for v, u in product((1, -1), repeat=2)]
    return mirrored + [[(x, y, c) for y, x, c in image] for image in mirrored]


def _match(puzzle: Any, diagram: Diagram, spots: list[_Spot]) -> Match | None:
    match, layer = Match(diagram, {}, [], {}, {}), puzzle.answer
    for y, x, char in spots:
        place = _place_at(y, x, isinstance(layer, Edges))
        if place.kind == "cell":
            token = puzzle.clues[y // 2][x // 2] if layer.has(place[1:]) else _WALL
            if token == BLANK if char == _WALL else token != (BLANK if char in _NAMED else char):
                return None
            if char in _NAMED:
                match.fields[char] = cell_name(*place[1:])
            elif char != _WALL:
                match.fields["other" if match.clues else "clue"] = clue_name(token, place[1:])
                match.clues.append(place)
        if place in layer.index and char in _GIVEN | _FOUND:
            (match.given if char in _GIVEN else match.found)[place] = (_GIVEN | _FOUND)[char]
        elif place.kind != "cell" and char not in "xX":
            return None
    return match


def _place_at(y: int, x: int, has_edges: bool) -> Place:
    if has_edges:
        edges: tuple[Kind, ...] = ("cell", "down", "across")
        return Place(edges[2 * (y % 2) + x % 2], (y + 1) // 2, (x + 1) // 2)
    links: tuple[Kind, ...] = ("cell", "right", "below")
    return Place(links[2 * (y % 2) + x % 2], y // 2, x // 2)


def _spot_of(place: Place) -> tuple[int, int]:
    kind, y, x = place
    return 2 * y + (kind == "below") - (kind == "across"), 2 * x + (kind == "right") - (
        kind == "down"
    )
