"""The drawings of f-puzzles: those that show the rules that SudokuPad lacks, and whether a link's
own only picture the rules that it states."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from betsukai.links.fpuzzles import cells_of, names_of
from betsukai.model.clues.variants.field import rules_of
from betsukai.model.clues.variants.kinds import KINDS, statements_of
from betsukai.model.clues.variants.rule import Rule, Square, groups_of, is_on, way_of
from betsukai.model.places import Cell, moved
from betsukai.model.puzzle import Fields, Puzzle

DRAWINGS = ("line", "circle", "rectangle", "text", "cage")
# Each line's colour, and what a link's rules call that.
COLOURS = {
    "whispers": ("#67F067", "green"),
    "renban": ("#F067F0", "purple"),
    "zipper": ("#B7A0F0", "lavender"),
    "region-sum": ("#2ECBFF", "blue"),
    "entropic": ("#FFCCAA", "peach"),
    "modular": ("#33BBAA", "teal"),
    "lockout": ("#AABEEF", "light blue"),
    "double-arrow": ("#A0A0A0", "grey"),
    "slow-thermo": ("#CFCFCF", "grey"),
}
_IN_A_LINK = {
    "column-indexer": "A red cell gives the column where its row has its own column's number.",
    "row-indexer": "A blue cell gives the row where its column has its own row's number.",
    "clone": "The shaded clones hold the same digits in the same places.",
}
_INK, _PAPER = "#000000", "#FFFFFF"
_ENDS = ("lockout", "between", "double-arrow")


def statements_in_a_link(rules: Sequence[Rule], side: int) -> list[str]:
    """There a line has a colour, and no texture."""
    text = "\n".join(statements_of(rules, side))
    for name, kind in KINDS.items():
        if kind.look:
            text = text.replace(kind.look, f"a {COLOURS.get(name, ('', 'grey'))[1]} line")
        text = text.replace(kind.says, _IN_A_LINK.get(name, kind.says))
    return text.splitlines()


def drawings_for(square: Square) -> Fields:
    drawings: Fields = {}
    for rule in square.rules:
        for key, drawing in _drawings_of(rule, square.width):
            drawings.setdefault(key, []).append(drawing | {"fromConstraint": rule.kind})
    return drawings


def _shape(cell: Cell, width: float, height: float, rim: str, ground: str = _PAPER) -> Fields:
    style = {"baseC": ground, "outlineC": rim, "fontC": _INK, "width": width, "height": height}
    return {"cells": names_of([cell]), **style}


def _drawings_of(rule: Rule, side: int) -> Iterator[tuple[str, Fields]]:
    kind, cells = rule.kind, rule.cells
    if kind in COLOURS:
        colour, width = COLOURS[kind][0], 0.08 if kind in _ENDS else 0.3
        yield "line", {"lines": [names_of(cells)], "outlineC": colour, "width": width}
    if kind == "slow-thermo":
        yield "line", {"lines": [names_of(cells)], "outlineC": _PAPER, "width": 0.12}
        yield "circle", _shape(cells[0], 0.8, 0.8, colour)
    for end in (cells[0], cells[-1]) if kind in ("lockout", "double-arrow") else ():
        if kind == "lockout":
            yield "rectangle", _shape(end, 0.6, 0.6, "#0000FF") | {"angle": 45}
        else:
            yield from (("circle", _shape(end, size, size, colour)) for size in (0.86, 0.7))
    for cell in cells if kind.endswith("indexer") else ():
        colour = "#F0808060" if kind == "column-indexer" else "#80B0F060"
        yield "rectangle", _shape(cell, 0.9, 0.9, colour, colour)
    if kind in ("x-sum", "skyscraper"):
        shape = _shape(moved(cells[0], way_of(rule, side), -1), 0.75, 0.75, _INK)
        yield "circle" if kind == "x-sum" else "rectangle", shape | {"value": str(rule.value)}
    if kind == "candidates":
        text = ("" if side <= 9 else " ").join(map(str, rule.digits))
        yield "text", {"cells": names_of(cells), "value": text, "fontC": _INK, "size": 0.25}


def unexplained(fields: Fields, puzzle: Puzzle) -> list[str]:
    """The keys that draw something where no rule stands, so that it may be one."""
    rules = rules_of(puzzle)
    return [
        key
        for key in DRAWINGS
        if not all(
            rules and _is_of_a_rule(key, drawing, puzzle) for drawing in fields.get(key) or ()
        )
    ]


def _is_of_a_rule(key: str, drawing: Fields, square: Any) -> bool:
    is_marked = any(drawing[name] for name in drawing if name.endswith("Constraint"))
    if key == "line":
        kinds = KINDS if is_marked else COLOURS
        own = _steps(rule.cells for rule in square.rules if rule.kind in kinds)
        return _steps(map(cells_of, drawing["lines"])) <= own
    cells = {*cells_of(drawing["cells"])}
    if is_marked:
        covered = covered_by(square)
        return bool(covered) and all(at in covered or not is_on(at, square.width) for at in cells)
    is_sign = key == "text" and str(drawing.get("value")) in "<>"
    return (is_sign or not drawing.get("value")) and any(
        cells in _shown_by(rule).get(key, ()) for rule in square.rules
    )


def _shown_by(rule: Rule) -> Mapping[str, list[set[Cell]]]:
    """Where a setter draws for a rule that SudokuPad shows badly, or not at all."""
    if rule.kind in _ENDS:
        key = "rectangle" if rule.kind == "lockout" else "circle"
        return {key: [{rule.cells[0]}, {rule.cells[-1]}]}
    return {
        "clone": {"cage": [*map(set, rule.halves)]},
        "thermo": {"text": [{*rule.cells}]},
        "even": {"rectangle": [{*rule.cells}]},
        "odd": {"circle": [{*rule.cells}]},
    }.get(rule.kind, {})


def _steps(lines: Iterable[Iterable[Cell]]) -> set[frozenset[Cell]]:
    return {frozenset(pair) for line in lines for pair in pairwise(line)}


def covered_by(square: Any) -> set[Cell]:
    areas = (area for rule in square.rules for area in (rule.cells, *groups_of(rule, square)))
    return {cell for area in areas for cell in area}
