"""A variant Sudoku's rules, to and from the keys of f-puzzles."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.model.cell_lists import TYPED_CELL, typed_cells
from betsukai.model.clues.variants.kinds import KINDS, label_of, usual_value
from betsukai.model.clues.variants.rule import Rule, Square, groups_of, ray, way_of
from betsukai.model.places import Cell, cell_name, in_words, moved
from betsukai.model.puzzle import Fields

FLAGS = {
    "diagonal+": "rising-diagonal", "diagonal-": "falling-diagonal", "antiknight": "anti-knight",
    "antiking": "anti-king", "disjointgroups": "disjoint-groups",
    "nonconsecutive": "non-consecutive",
}  # fmt: skip
LISTS = {
    "thermometer": "thermo", "slowthermometer": "slow-thermo", "arrow": "arrow",
    "renban": "renban", "palindrome": "palindrome", "whispers": "whispers",
    "betweenline": "between", "lockout": "lockout", "zipperline": "zipper",
    "regionsumline": "region-sum", "entropicline": "entropic", "modularline": "modular",
    "doublearrow": "double-arrow", "killercage": "killer", "difference": "difference",
    "ratio": "ratio", "xv": "xv", "littlekillersum": "little-killer", "quadruple": "quadruple",
    "extraregion": "extra-region", "clone": "clone", "columnindexer": "column-indexer",
    "rowindexer": "row-indexer", "odd": "odd", "even": "even", "minimum": "minimum",
    "maximum": "maximum", "sandwichsum": "sandwich", "skyscraper": "skyscraper", "xsum": "x-sum",
}  # fmt: skip
KEYS = (*FLAGS, *LISTS, "negative")
_KEY_OF = {kind: key for key, kind in (FLAGS | LISTS).items()}
_PARTS = {"lines", "cells", "cell", "value", "values", "direction", "cloneCells"}
_STYLE = re.compile(r"\w+C|c|width|height|size|angle|fromConstraint|is\w+Constraint")
_WAYS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_ROMAN = {"X": 10, "V": 5}


def cells_of(names: Iterable[Any]) -> list[Cell]:
    if not all(map(TYPED_CELL.fullmatch, names)):
        raise ValueError(names)
    return [typed_cells(name)[0] for name in names]


def names_of(cells: Iterable[Cell]) -> list[str]:
    return [cell_name(*cell).upper() for cell in cells]


def rules_from(fields: Fields, side: int) -> list[Fields]:
    """As a record has them."""
    rules: list[Fields] = [{"kind": kind} for key, kind in FLAGS.items() if fields.get(key)]
    for key, kind in LISTS.items():
        for item in fields.get(key) or ():
            for part in (p for p in item.keys() - _PARTS if item[p] and not _STYLE.fullmatch(p)):
                raise other_rules(f"a {key!r} with {part!r:.30}")
            rules += ({"kind": kind, **rule} for rule in _rules_of(kind, item, side))
    return rules + [_negated(name, rules) for name in fields.get("negative") or ()]


def _rules_of(kind: str, item: Fields, side: int) -> Iterator[Fields]:
    anchor, number, value = KINDS[kind].anchor, KINDS[kind].number, _value_in(kind, item)
    numbers = {} if value is None else {"value": value}
    cells = cells_of(item.get("cells") or ([item["cell"]] if "cell" in item else []))
    if anchor in ("line", "path"):
        for line in (cells_of(names) for names in item["lines"] if names[1:]):
            if kind == "arrow" and line[0] not in cells:
                raise InputError(f"the arrow at {in_words(line[0])} starts outside its bulb")
            bulb = {"cells": cells + line[1:], "bulb": len(cells)} if kind == "arrow" else {}
            yield {"cells": line, **numbers, **bulb}
    elif number == "value" and value is None and usual_value(kind, side) is None:
        return  # a clue whose number is not set yet says nothing
    elif anchor in ("row", "diagonal"):
        yield {"cells": _seen_from(item, side), **numbers}
    elif kind == "quadruple":
        yield from [{"cells": cells, "digits": item["values"]}] if item.get("values") else ()
    else:
        copy = {"copy": cells_of(item["cloneCells"])} if kind == "clone" else {}
        yield {"cells": cells, **numbers, **copy}


def _value_in(kind: str, item: Fields) -> int | None:
    text = "" if item.get("value") is None else str(item["value"]).strip()
    if kind == "xv" and text.upper() in _ROMAN:
        return _ROMAN[text.upper()]
    if text and (kind == "xv" or not re.fullmatch("[0-9]{1,9}", text)):
        raise other_rules(f"a {_KEY_OF[kind]!r} with the label {text!r:.20}")
    return int(text) if text else None


def _seen_from(item: Fields, side: int) -> Sequence[Cell]:
    [(y, x)] = cells_of([item["cell"]])
    way = (y < 0) - (y >= side), (x < 0) - (x >= side)
    way = _WAYS[item["direction"]] if "direction" in item else way
    cells = ray(moved((y, x), way), way, side)
    if sorted(cells_of(item.get("cells") or names_of(cells))) != sorted(cells) or not any(way):
        raise InputError(f"the clue at {item['cell']} does not look along its cells from outside")
    return cells


def _negated(name: str, rules: Sequence[Fields]) -> Fields:
    """Where the dots have other numbers than the usual ones, programs disagree on its meaning."""
    values = {rule.get("value") or usual_value(name, 9) for rule in rules if rule["kind"] == name}
    if name == "xv":
        return {"kind": "negative-xv"}
    if name == "ratio" and (2 in values or not values):
        return {"kind": "negative-ratio", "digits": [*values]}
    if name == "difference" and values <= {1}:
        return {"kind": "non-consecutive"}
    raise other_rules(f"a Sudoku with this negative {name!r:.20}")


def keys_for(square: Square) -> Fields:
    """All but the candidates, which are in the grid's cells."""
    fields: Fields = {}
    for rule in square.rules:
        if rule.kind == "diagonal":
            fields |= {"diagonal+": True, "diagonal-": True}
        elif rule.kind.startswith("negative"):
            fields.setdefault("negative", []).append(rule.kind.removeprefix("negative-"))
        elif rule.kind == "windoku":
            windows = [{"cells": names_of(cells)} for cells in groups_of(rule, square)]
            fields.setdefault("extraregion", []).extend(windows)
        elif rule.kind in FLAGS.values():
            fields[_KEY_OF[rule.kind]] = True
        elif rule.kind != "candidates":
            fields.setdefault(_KEY_OF[rule.kind], []).extend(_items_for(rule, square.width))
    return fields


def _items_for(rule: Rule, side: int) -> list[Fields]:
    names, anchor = names_of(rule.cells), KINDS[rule.kind].anchor
    value = {} if rule.value == usual_value(rule.kind, side) else {"value": label_of(rule)}
    if rule.kind == "arrow":
        (bulb, (start, *_)), shaft = rule.halves, names[rule.split :]
        nearest = min(bulb, key=lambda at: abs(at[0] - start[0]) + abs(at[1] - start[1]))
        return [{"lines": [names_of([nearest]) + shaft], "cells": names[: rule.split]}]
    if anchor in ("line", "path"):
        return [{"lines": [names], **value}]
    if anchor in ("row", "diagonal"):
        [outside] = names_of([moved(rule.cells[0], way := way_of(rule, side), -1)])
        ways = [name for name in _WAYS if _WAYS[name] == way]
        return [
            {"cell": outside, **({"cells": names, "direction": ways[0]} if ways else {}), **value}
        ]
    if anchor == "cell" or rule.kind in ("maximum", "minimum"):
        return [{"cell": name} for name in names]
    if rule.kind == "clone":
        return [{"cells": names[: rule.split], "cloneCells": names[rule.split :]}]
    return [{"cells": names, **({"values": rule.digits} if rule.digits else value)}]


def keys_lack(rules: Sequence[Rule], side: int) -> str | None:
    """What the keys can't say."""
    ratios = {2, *(rule.value for rule in rules if rule.kind == "ratio")}
    dots = {rule.value for rule in rules if rule.kind == "ratio"}
    for rule in rules:
        if rule.kind == "lockout" and rule.value != usual_value(rule.kind, side):
            return "a lockout line with a gap of its own"
        if rule.kind == "negative-ratio" and not {*rule.digits} == ratios == (dots or ratios):
            return "a negative rule for other ratios than those of its dots"
    return None
