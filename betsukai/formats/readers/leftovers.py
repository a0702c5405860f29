"""What a file has beside its puzzle. If that may be a rule, a verdict on the rest is wrong."""

import re
from collections.abc import Mapping
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.names import rule_named
from betsukai.puzzles.puzzle import Puzzle

# Fields that may hold cells, and yet are no rule: an answer, a player's work, or words.
_HARMLESS = re.compile(
    r"solution|solved|answer|goal|expected|another|content$|^image|picture|pixels|steps|hint|moves"
    r"|^changes$|^open$|^conflict$|^points$|^paths$|^cycles$|^cause$|^error$|^palette$|^question$"
    r"|^state$|^saved$|progress|candidates|pencil|note|comment|descr|title|author|licen|copyright"
    r"|source|url|link|date|time|created|^tags$|id$|size|^box|dimension|shape|version|techni|stat"
)
# Fields whose value says what the rules are.
_SAYS_RULES = re.compile(r"(puzzle ?|game ?|sub)?(type|kind|mode|rules?|ruleset|name|tags)")
_SAYS_VARIANT = re.compile(r"variants?|variations?|constraints?|extra rules?")
_PLAIN = ("", "0", "no", "false", "none", "null", "classic", "standard", "normal", "regular", "[]")
_CELL = re.compile(r"\br[0-9]+ ?c[0-9]+|[\[(] ?[0-9]+ ?, ?[0-9]+ ?[\])]", re.IGNORECASE)
_DEEPEST = 6


def refuse_rules_in(
    fields: Mapping[str, Any], puzzle: Puzzle | None = None, depth: int = 0
) -> None:
    """Refuse a field that names a rule or holds cells. Give only those that were not read."""
    for key, value in fields.items():
        name = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_\s]+", " ", str(key)).lower()
        if not value or (isinstance(value, str) and value.strip().lower() in _PLAIN):
            continue
        if _SAYS_VARIANT.fullmatch(name):
            raise other_rules(f"the {name} {value!r:.30}")
        if _SAYS_RULES.fullmatch(name) and isinstance(value, str | list):
            if rule := rule_named(str(value), in_title="name" in name):
                raise other_rules(f"{rule}, named under {key!r:.30},")
        elif _HARMLESS.search(name):
            continue
        elif rule_named(name):
            raise other_rules(f"a puzzle with {key!r:.30}")
        elif _holds_cells(value, puzzle):
            raise InputError(f"{key!r:.30} holds cells, so it may be a rule, which is not checked")
        elif isinstance(value, dict) and depth < _DEEPEST:
            refuse_rules_in(value, puzzle, depth + 1)


def _holds_cells(value: Any, puzzle: Puzzle | None, depth: int = 0) -> bool:
    if isinstance(value, dict):
        return not {"row", "r", "x", "cell", "cells"}.isdisjoint(value)
    if isinstance(value, str):
        return bool(_CELL.search(value)) or _is_grid(value.replace("/", " ").split(), puzzle)
    if not isinstance(value, list) or depth > _DEEPEST:
        return False
    # A bare list of numbers may be a date or a size. A list of such lists is cells.
    is_numbers = bool(value) and all(type(item) is int for item in value)
    return (
        (is_numbers and depth > 0)
        or _is_grid(value, puzzle)
        or any(_holds_cells(item, puzzle, depth + 1) for item in value)
    )


def _is_grid(rows: list[Any], puzzle: Puzzle | None) -> bool:
    if puzzle is None or (cells := puzzle.width * puzzle.height) < 9:
        return False
    lengths = [len(row) if isinstance(row, str | list) else 1 for row in rows]
    is_flat = cells > 64 or not isinstance(rows[0] if rows else "", str)  # or it may be a hash
    return lengths == [puzzle.width] * puzzle.height or (
        is_flat and lengths in ([cells], [1] * cells)
    )
