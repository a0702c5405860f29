"""From rules as they are given to the one form in which a puzzle keeps them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product
from math import isqrt
from typing import Any

from betsukai.errors import InputError, check_count, check_type, items_of
from betsukai.model.cell_lists import checked_cells
from betsukai.model.clues.variants.kinds import KINDS, usual_value
from betsukai.model.clues.variants.rule import Rule, is_on, ray, way_of, windows_of
from betsukai.model.clues.variants.typed import kind_named
from betsukai.model.english import with_article
from betsukai.model.places import WAYS, Cell, cell_name, moved, neighbours, pieces_of

MOST_RULES, _MOST_CELLS, _LARGEST_VALUE = 2000, 256, 999
_MOST_IN_A_BULB, _LONGEST_RENBAN = 3, 25
_KEYS = {"kind", "cells", "value", "digits", "bulb", "copy"}
_DIAGONALS = Rule("falling-diagonal"), Rule("rising-diagonal")
_ORDER = {kind: number for number, kind in enumerate(KINDS)}


def checked_rules(given: Any, side: int) -> tuple[Rule, ...]:
    check_type('"rules"', given, list | tuple, "a list")
    if len(given) > MOST_RULES:
        raise InputError(f"{len(given):,} rules is past the limit of {MOST_RULES:,}")
    rules = [rule for each in given for rule in _checked(each, side)]
    by_place: dict[object, Rule] = {}
    for rule in _merged(rules, side):
        if (other := by_place.setdefault(rule.place, rule)) != rule:
            raise InputError(f"`{other.text}` and `{rule.text}` stand in the same place")
    return in_order(by_place.values())


def in_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(sorted(rules, key=lambda rule: (_ORDER[rule.kind], rule.cells, rule.split)))


def oriented(rule: Rule) -> Rule:
    """Of the orders of its cells that mean the same, the least."""
    cells, anchor = rule.cells, KINDS[rule.kind].anchor
    if rule.kind == "clone":
        first, second = rule.halves
        ways = (zip(first, second, strict=True), zip(second, first, strict=True))
        first, second = min(tuple(zip(*sorted(pairs), strict=True)) for pairs in ways)
        cells = first + second
    elif anchor == "line" or rule.kind == "sandwich":
        cells = min(cells, cells[::-1])
    elif anchor in ("edge", "corner", "group"):
        cells = tuple(sorted(cells))
    return rule._replace(cells=cells)


def _merged(rules: list[Rule], side: int) -> Iterator[Rule]:
    """What has a name as a whole is one rule."""
    windows = [Rule("extra-region", cells) for cells in windows_of(side)]
    wholes = {Rule("diagonal"): _DIAGONALS, Rule("windoku"): windows * (isqrt(side) ** 2 == side)}
    for whole, parts in wholes.items():
        if parts and (whole in rules or {*parts} <= {*rules}):
            rules = [whole, *(rule for rule in rules if rule not in parts)]
    for kind in ("maximum", "minimum"):
        cells = {cell for rule in rules if rule.kind == kind for cell in rule.cells}
        yield from (Rule(kind, tuple(sorted(piece))) for piece in pieces_of(cells))
    summed = {rule.cells for rule in rules if rule.kind == "killer" and rule.value}
    for rule in rules:
        is_needless = rule == Rule("killer", rule.cells) and rule.cells in summed
        if rule.kind not in ("maximum", "minimum") and not is_needless:
            yield rule


def _checked(given: Any, side: int) -> list[Rule]:
    rule = given if isinstance(given, Rule) else _from_fields(given, side)
    kind, cells = KINDS[rule.kind], rule.cells
    what = f"the {rule.kind}" + (f" at {cell_name(*cells[0])}" if cells else "")
    if (kind.anchor == "grid") == bool(cells):
        raise InputError(
            f"{what} {'is for the whole grid, so takes no' if cells else 'needs'} cells"
        )
    cells = tuple(checked_cells(what, cells, (side, side))) if cells else ()
    rule = _with_numbers(rule._replace(cells=cells), what, side)
    if kind.anchor == "cell" and cells[1:]:
        return [each for cell in cells for each in _checked(rule._replace(cells=(cell,)), side)]
    if rule.kind == "renban" and cells[2:] and cells[0] == cells[-1]:  # a closed loop
        rule = rule._replace(cells=cells[:-1])
    if problem := _problem_with(rule, side):
        raise InputError(f"{what} {problem}")
    if rule.kind == "extra-region" and len(cells) < side:
        rule = rule._replace(kind="killer")
    return [] if rule.kind == "candidates" and len(rule.digits) == side else [oriented(rule)]


def _from_fields(fields: Any, side: int) -> Rule:
    if not isinstance(fields, dict) or not isinstance(fields.get("kind"), str):
        raise InputError(f'a rule is an object with a "kind", not {fields!r:.40}')
    kind, implied = kind_named(fields["kind"])
    for key in sorted(fields.keys() - _KEYS - {"line"}, key=str):
        raise InputError(f"{with_article(kind)} has no {key!r:.30}")
    what, size = with_article(kind), (side, side)
    cells = checked_cells(what, fields["cells"], size) if fields.get("cells") else []
    if "line" in fields:
        cells += _line_from(fields["line"], side)
    split = fields.get("bulb", int(kind == "arrow"))
    check_count(f"the bulb of {what}", split, least=0)
    if kind == "clone":
        split, cells = len(cells), cells + checked_cells("a clone's copy", fields.get("copy"), size)
    elif "copy" in fields or (split and kind != "arrow"):
        raise InputError(f"{what} has no {'copy' if 'copy' in fields else 'bulb'}")
    digits = items_of(f"each digit of {what}", fields.get("digits", ()), int, "a whole number")
    return Rule(kind, tuple(cells), fields.get("value", implied), tuple(digits), split)


def _line_from(line: Any, side: int) -> tuple[Cell, ...]:
    """As typed text has it, such as `top 3`."""
    starts = {"top": (0, 1, 0), "bottom": (side - 1, -1, 0), "left": (0, 0, 1)}
    starts |= {"right": (side - 1, 0, -1), "column": starts["top"], "row": starts["left"]}
    margin, _, number = str(line).partition(" ")
    if margin not in starts or number not in map(str, range(1, side + 1)):
        raise InputError(f"{line!r:.20} is no line of a {side}x{side} grid")
    edge, down, right = starts[margin]
    return ray((edge, int(number) - 1) if down else (int(number) - 1, edge), (down, right), side)


def _with_numbers(rule: Rule, what: str, side: int) -> Rule:
    takes, value, digits = KINDS[rule.kind].number, rule.value, tuple(sorted(rule.digits))
    if (value is not None and takes in (None, "digits")) or (digits and takes != "digits"):
        raise InputError(f"{what} takes no {'digits' if digits else 'value'}")
    value = usual_value(rule.kind, side) if value is None else value
    digits = digits if rule.kind == "quadruple" else tuple(sorted({*digits}))
    digits = digits or (2,) * (rule.kind == "negative-ratio")
    if (takes == "value" and value is None) or (takes == "digits" and not digits):
        raise InputError(f"{what} needs its {'digits' if takes == 'digits' else 'number'}")
    if value is not None:
        check_count(f"the number of {what}", value, least=0 if rule.kind == "sandwich" else 1)
        if value > _LARGEST_VALUE or (rule.kind == "xv" and value not in (5, 10)):
            raise InputError(f"{what} can't have the number {value}")
    for digit in (digit for digit in digits if not 1 <= digit <= side):
        raise InputError(f"{what} has {digit}, which is not a digit of a {side}x{side} grid")
    return rule._replace(value=value and int(value), digits=digits)


def _problem_with(rule: Rule, side: int) -> str | None:
    kind, cells, anchor = rule.kind, rule.cells, KINDS[rule.kind].anchor
    first, copy = rule.halves
    is_whispered = kind == "whispers" and all(a != b for a, b in pairwise(cells))
    is_cloned = kind == "clone" and len({*first}) == len({*copy}) == len(first) == len(copy)
    fewest = 3 if kind == "double-arrow" else max(2, rule.split + 1) * (anchor in ("line", "path"))
    problems = {
        f"is past the limit of {_MOST_CELLS} cells": len(cells) > _MOST_CELLS,
        "needs a copy of as many different cells": kind == "clone" and not is_cloned,
        "has a cell twice": len({*cells}) < len(cells) and not (is_whispered or is_cloned),
        f"needs at least {fewest} cells": len(cells) < fewest,
        "has more cells than there are digits": len(cells)
        > {"killer": side, "extra-region": side, "renban": _LONGEST_RENBAN}.get(kind, _MOST_CELLS),
        f"needs a bulb of 1 to {_MOST_IN_A_BULB} cells, and of one where digits pass 9": kind
        == "arrow"
        and not 1 <= rule.split <= (_MOST_IN_A_BULB if side <= 9 else 1),
        "needs a grid whose side is a multiple of 3": kind == "entropic" and side % 3 > 0,
        "needs a grid of 4x4, 9x9 or 16x16": kind == "windoku" and isqrt(side) ** 2 != side,
        "has more digits than cells": kind == "quadruple" and len(rule.digits) > len(cells),
    }
    return next(filter(problems.get, problems), None) or _misplaced(rule, side)


def _misplaced(rule: Rule, side: int) -> str | None:
    cells, anchor = rule.cells, KINDS[rule.kind].anchor
    if anchor == "edge" and (len(cells) != 2 or cells[1] not in neighbours(cells[0])):
        return "must stand between two neighbouring cells"
    if anchor == "corner":
        y, x = min(cells)
        if {*cells} != {*product((y, y + 1), (x, x + 1))}:
            return "needs the four cells round a corner"
    if anchor in ("row", "diagonal"):
        way = way_of(rule, side)
        is_right = way in (WAYS if anchor == "row" else product((-1, 1), repeat=2))
        is_whole = cells == ray(cells[0], way, side) and not is_on(moved(cells[0], way, -1), side)
        if not (is_right and is_whole):
            return f"needs a whole {'row or column' if anchor == 'row' else anchor}, edge to edge"
    return None
