"""A variant Sudoku's rules, as one field of its record."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from betsukai.model.cell_lists import CELL_SCHEMA
from betsukai.model.clues.field_clues import Field, Rows, Size, Spot
from betsukai.model.clues.variants.checking import checked_rules, in_order, oriented
from betsukai.model.clues.variants.kinds import (
    CAPTIONS,
    KINDS,
    NEGATED,
    SOME_DOTS,
    SOME_SUMS,
    captions_of,
    name_of,
    statements_of,
)
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.clues.variants.spots import spots_of
from betsukai.model.clues.variants.typed import is_rule, rules_in
from betsukai.model.messages import Message
from betsukai.model.places import Cell, Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK
from betsukai.model.symmetries import Turn

Rules = tuple[Rule, ...]

_EXCHANGED = {"column-indexer": "row-indexer", "row-indexer": "column-indexer"}
_MIRRORED = {"rising-diagonal": "falling-diagonal", "falling-diagonal": "rising-diagonal"}


class VariantRules(Field[Rules]):
    """Their meaning may rest on the regions, so the puzzle gives their checks and derives them."""

    module = "variants"
    gesture = {"rules": {name: (kind.anchor, kind.number) for name, kind in KINDS.items()}}
    schema = {
        "type": "array",
        "items": {
            "type": "object",
            "required": ["kind"],
            "properties": {
                "kind": {"enum": [*KINDS]},
                "cells": {"type": "array", "items": CELL_SCHEMA},
                "copy": {"type": "array", "items": CELL_SCHEMA},
                "value": {"type": "integer"},
                "bulb": {"type": "integer"},
                "digits": {"type": "array", "items": {"type": "integer"}},
            },
        },
    }

    def checked(self, name: str, value: Any, size: Size) -> Rules:
        return checked_rules(value, size[0])

    def default(self, size: Size) -> Rules:
        return ()

    def as_json(self, value: Rules) -> Any:
        return [*map(_fields_of, value)]

    def typed(self, value: Rules) -> list[str]:
        return [rule.text for rule in value]

    def claims(self, line: str) -> bool:
        return is_rule(line)

    def read(self, lines: Sequence[str]) -> Any:
        return [rule for line in lines for rule in rules_in(line)]

    def turned(self, value: Rules, turn: Turn, size: Size) -> Rules:
        images = turn.images(*size)
        names = _EXCHANGED if turn.transposed else {}
        names = names | (_MIRRORED if turn.upside_down != turn.mirrored else {})
        moved = (rule._replace(cells=tuple([images[at] for at in rule.cells])) for rule in value)
        return in_order(oriented(r._replace(kind=names.get(r.kind, r.kind))) for r in moved)

    def every_statement(self) -> list[str]:
        return [*(kind.says for kind in KINDS.values()), *CAPTIONS.values(), SOME_DOTS, SOME_SUMS]

    def statements(self, value: Rules, size: Size) -> list[Message]:
        return statements_of(value, size[0])

    def captions(self, value: Rules, size: Size) -> dict[Message, Message]:
        return captions_of(value, size[0])

    def parts(self, value: Rules) -> dict[Place, str]:
        return {rule.place: name_of(rule) for rule in value}

    def tokens(self, value: Rules) -> dict[Place, str]:
        return {rule.place: rule.text for rule in value}

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        return self.read([text for place, text in tokens.items() if place.kind != "cell"])

    def groups(self, value: Rules) -> dict[Place, Sequence[Cell]]:
        return {rule.place: rule.cells for rule in value}

    def only(self, value: Rules, kept: Collection[Place]) -> Rules:
        """Taking a clue away never adds a rule, so a dot stays where its lack would be one."""
        needed = {
            kind for rule in value if rule.place in kept for kind in NEGATED.get(rule.kind, ())
        }
        return tuple(rule for rule in value if rule.place in kept or rule.kind in needed)

    def spots(self, value: Rules, size: Size) -> list[Spot]:
        return [
            Spot(rule.place, rule.text if is_given else BLANK, [BLANK, *(r.text for r in choices)])
            for rule, is_given, choices in spots_of(value, size[0])
        ]

    def with_spots(self, value: Rules, size: Size, tokens: Iterator[str]) -> Rules:
        texts = [next(tokens) for _ in spots_of(value, size[0])]
        return tuple(rule for text in texts if text != BLANK for rule in _typed(text, size[0]))


@lru_cache(maxsize=4096)
def _typed(text: str, side: int) -> Rules:
    return checked_rules(rules_in(text), side)


def _fields_of(rule: Rule) -> dict[str, Any]:
    cells, copy = rule.halves if rule.kind == "clone" else (rule.cells, ())
    bulb = rule.split if rule.kind == "arrow" and rule.split > 1 else None
    fields: dict[str, Any] = {"kind": rule.kind, "cells": cells, "copy": copy, "bulb": bulb}
    fields |= {"value": rule.value, "digits": rule.digits}
    return {name: value for name, value in fields.items() if value not in (None, ())}


def rules_of(puzzle: Puzzle) -> Rules:
    """None unless it is a variant."""
    fields = puzzle.field_clues()
    return next((rules for kind, rules in fields if isinstance(kind, VariantRules)), ())
