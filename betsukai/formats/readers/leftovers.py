"""What a file has beside its puzzle. If that may be a rule, a verdict on the rest is wrong."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal

from betsukai.errors import InputError
from betsukai.formats.readers.names import (
    FAMILY,
    GUESSED,
    genre_called,
    refuse_sudoku_variant,
    refuse_variant,
    rule_named,
    unchecked,
)
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.grid.rows import BLANK, split_rows
from betsukai.puzzles.puzzle import Puzzle

Role = Literal["variant", "rules", "title", "place", "rule", "marks", "harmless", "unknown"]

ANSWER_NAMES = "solution|solved|sol|answer|goal|expected|target|label|output|result|truth"
# Fields that may hold cells, and yet are no rule: an answer, a player's work, or words.
_HARMLESS = re.compile(
    rf"\b(?:{ANSWER_NAMES}|another|full|completed?|final|mask|original|content|image|picture|pixel"
    r"|step|hint|move|change|conflict|cause|error|palette|question|prompt|explanation|reasoning"
    r"|state|saved|progress|candidate|pencil\w*|note|comment|descr\w*|author|licen[cs]e|copyright"
    r"|source|url|link|date|time\w*|created|size|dimension|version|technique|strateg\w+|stat"
    r"|statistic|rating|score)s?\b|^(?:open|box|shape|position|\w*uid)$|\bid$"
)
_ROLES: dict[Role, re.Pattern[str]] = {
    "variant": re.compile(r"variants?|variations?|constraints?|extra rules?"),
    "rules": re.compile(
        r"(\w+ ?)?(type|kind|mode|rules?|ruleset)|tags|category|style|options|game|pid|variant \w+"
    ),
    "title": re.compile(r"(puzzle ?|game ?|sub)?(name|title)"),
    "place": re.compile(r"(\w+ )?(region|area|zone)( id| code| name)?"),
    # These are rules as a list or a flag, and not as a count or a word.
    "marks": re.compile(
        r"(\w+ )?(shaded|circles|lines|sums|outside|windows|asterisk)|is x|(row|col\w*) colou?rs"
    ),
}
_DIAGONALS = ("diagonal", "diagonals")
_OWNERS = {"cages": "killer", "regions": "jigsaw", **dict.fromkeys(_DIAGONALS, "diagonal")}
_YES_OR_NO = ("both", "yes", "true", "no", "false")
_REDUCED = ("points", "paths", "cycles")  # what `reduce` adds to a record
_PLAIN = ("", "0", "no", "false", "none", "null", "classic", "standard", "normal", "regular", "[]")
_PLAIN_WORDS = re.compile(
    rf"\b(?:{'|'.join((*_PLAIN[2:-1], *GUESSED))}|plain|vanilla|default|original"
    r"|[0-9]+ ?x ?[0-9]+|(?:row|col|column|block)s?|box(?:es)?)\b|[\W_]"
)
_CELL = re.compile(
    r"\br[0-9]+ ?c[0-9]+|[\[(] ?[0-9]+ ?, ?[0-9]+ ?[\])]|\b[a-i][1-9][-+, ]{1,3}[a-i][1-9]\b", re.I
)
_SENTENCE = re.compile(r"(?<![\w\"])[a-z]{2,20} [a-z]{2,20} [a-z]{2}", re.IGNORECASE)
_DEEPEST = 6


def refuse_rules_in(
    fields: Mapping[str, Any],
    puzzle: Puzzle | None = None,
    depth: int = 0,
    genre: str | None = None,
) -> None:
    """Refuse a field that names a rule or holds cells. Give only those that were not read."""
    genre = puzzle.genre if puzzle else genre
    for key, value in fields.items():
        role = _role_of(str(key))
        if key == "distinct" and genre != "binairo" and str(value).lower() in _YES_OR_NO:
            raise unchecked("binairo", "a puzzle with 'distinct'")
        if key in _DIAGONALS and genre == "diagonal" and str(value).lower() in _YES_OR_NO[:3]:
            continue
        if role == "harmless" or is_plain(value) or (key in _REDUCED and "schema" in fields):
            continue
        named = genre_called(value[:40]) if isinstance(value, str) and role != "unknown" else None
        if named and named == genre:
            continue
        if role == "variant":
            raise unchecked(str(value), f"the {key:.30} {named or value!r:.30}")
        if role == "title":
            if isinstance(puzzle, Sudoku) and "verdict" not in fields:  # ours may have any title
                refuse_sudoku_variant(puzzle, str(value))
            elif genre in FAMILY[1:] and puzzle and "verdict" not in fields:
                refuse_variant(str(value), genre)
        elif role == "rules" and isinstance(value, str | list) and (rule := _rule_in(value, genre)):
            raise unchecked(rule, f"{rule}, named under {key!r:.30},")
        elif puzzle and _adds_nothing(value, puzzle):
            continue
        elif _is_rule(role, value):
            owner = _OWNERS.get(key, "") if genre in (None, "sudoku") else ""
            raise unchecked(owner, f"a puzzle with {key!r:.30}")
        elif _holds_cells(value, puzzle):
            raise InputError(f"{key!r:.30} holds cells, so it may be a rule, which is not checked")
        elif isinstance(value, dict) and depth < _DEEPEST:
            refuse_rules_in(value, puzzle, depth + 1, genre)


def is_plain(value: Any) -> bool:
    """Whether a value is empty, or says only that the rules are the usual ones."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return all(map(is_plain, value))
    if not value or not isinstance(value, str):
        return not value
    text = value.strip().lower()
    return text in _PLAIN or (text[:1].isalnum() and not _PLAIN_WORDS.sub("", text[:200]))


@lru_cache(maxsize=1000)
def _role_of(key: str) -> Role:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_\s]+", " ", key[:100]).lower().rstrip("0123456789")
    role = next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
    if role != "place" and rule_named(name):
        return "rule"
    return role or ("harmless" if _HARMLESS.search(name) else "unknown")


def _rule_in(value: str | list[Any], genre: str | None) -> str | None:
    texts = [str(item) for item in value] if isinstance(value, list) else [value]
    texts = ["Sudoku X"] if texts in (["x"], ["X"]) else texts
    return next(filter(None, (rule_named(text, genre) for text in texts)), None)


def _is_rule(role: Role, value: Any) -> bool:
    if role == "place":  # one in the world has a name or a number
        return not re.fullmatch(r"[^\W\d][^/]{1,30}|[A-Z][a-z]+/\w+|[0-9]{1,4}", str(value))
    return role == "rule" or (role == "marks" and (value is True or isinstance(value, list | dict)))


def _adds_nothing(value: Any, puzzle: Puzzle) -> bool:
    """Whether a value is the clues again, a solution, or a map of a Sudoku's usual boxes."""
    if not isinstance(value, str | list):
        return False
    cells = re.sub(r"""[\s,/'"\[\]]""", "", str(value).replace("None", BLANK))
    if len(cells) != puzzle.width * puzzle.height:
        return False
    if isinstance(puzzle, Sudoku):
        assert puzzle.box
        boxes = [(y // puzzle.box[1], x // puzzle.box[0]) for y, x in puzzle.answer.cells]
        if len(set(zip(cells, boxes, strict=True))) == len(set(cells)) == puzzle.width:
            return True
        if cells.replace("0", BLANK) == "".join(puzzle.clues):
            return True
    elif len(puzzle.marks) == 2:
        cells = cells.translate(str.maketrans("01", puzzle.marks))
    return puzzle.broken_rule(split_rows(cells, puzzle.width)) is None


def _holds_cells(value: Any, puzzle: Puzzle | None, depth: int = 0) -> bool:
    if isinstance(value, dict):
        is_place = {"x", "y"} <= value.keys() or not {"row", "r", "cell", "cells"}.isdisjoint(value)
        inner = value.values() if depth < _DEEPEST else ()
        return is_place or (depth > 0 and any(_holds_cells(v, puzzle, depth + 1) for v in inner))
    if isinstance(value, str):
        is_listed = _CELL.search(value) and not _SENTENCE.search(value)
        return bool(is_listed) or _is_grid(value.replace("/", " ").split(), puzzle)
    if not isinstance(value, list) or depth > _DEEPEST:
        return False
    # A bare list of numbers may be a date or a size. A list of such lists is cells.
    is_numbers = bool(value) and all(type(item) is int for item in value)
    return (
        (is_numbers and depth > 0)
        or _is_grid(value, puzzle)
        or bool(_CELL.search(" ".join(i for i in value if isinstance(i, str) and len(i) == 2)))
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
