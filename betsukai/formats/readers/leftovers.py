"""What a file has beside its puzzle. If that may be a rule, a verdict on the rest is wrong."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Literal

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Caveat, Entry
from betsukai.formats.readers.names import (
    FAMILY,
    GUESSED,
    genre_called,
    refuse_sudoku_variant,
    refuse_variant,
    rule_named,
    unchecked,
)
from betsukai.formats.readers.statements import PARTS, beyond_the_rules
from betsukai.genres import declared
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.grid.rows import BLANK, split_rows
from betsukai.puzzles.puzzle import Puzzle

Role = Literal["variant", "rules", "title", "place", "rule", "marks", "note", "harmless", "unknown"]

PROSE = "text"  # the key for lines of words that have none
ANSWER_NAMES = "solution|solved|sol|answer|goal|expected|target|label|output|result|truth"
# An answer, a player's work, a figure about the puzzle, or where it is from. These may hold cells.
_HARMLESS = re.compile(
    rf"\b(?:{ANSWER_NAMES}|another|full|completed?|final|mask|original|content|image|picture|pixel"
    r"|step|hint|move|change|conflict|cause|error|palette|question|prompt|explanation|reasoning"
    r"|state|saved|progress|candidate|pencil\w*|author|licen[cs]e|copyright|source|url|link|date"
    r"|time\w*|created|size|dimension|version|technique|strateg\w+|stat|statistic|rating|score"
    r"|difficulty|level|grade\w*|rank|page|issue|edition|volume|vol|chapter|book|series|year|month"
    r"|week|day|minute|second|index|seed|clue|given|blank|empty|missing|guess(?:e)?|backtrack\w*"
    r"|symmetr\w+|publish\w+|print\w+|tested|checked|verified|favou?rite|like|vote|play\w*|by"
    r"|attempt|mistake|point|price|cost|split|order|depth|density|round|set|pack|age)s?\b|\bid$"
    r"|^(?:open|box|shape|position|\w*uid|schema|width|height|rows|cols|columns|verdict|proof|logic"
    r"|changed|smallest|n[or]?|num|(?:\w+ )?(?:number|no\.?)|stars|(?:is )?(?:unique|valid|minimal)"
    r"|colou?r \w|ms|idx|genre)$"
)
# Whatever else a key with one of these says, it could change the rules.
_SETTING = re.compile(
    r"\b(?:allow\w*|wrap\w*|repeat\w*|touch\w*|cross\w*|connect\w*|distinct|topology|operat\w+"
    r"|range|alphabet|charset|symbol|per|(?:digit|bridge|loop|bulb|run|sum)(?!s? (?:count|given)))"
    rf"s?\b|\b(?:max\w*|min(?:imum)?|unique|same|equal|no) .*{PARTS}"
)
_NOTE = re.compile(r"\b(?:note|comment|remark|descr\w*|intro\w*|message|text|about|caption)s?$")
_SWITCH = re.compile(r"(?i)true|false|yes|no|on|off|\w*allowed|-?[0-9]{1,2}(?: ?(?:-|to) ?[0-9]+)?")
_ROLES: dict[Role, re.Pattern[str]] = {
    "variant": re.compile(r"variants?|variations?|constraints?|extra rules?"),
    "rules": re.compile(
        r"(\w+ ?)?(type|kind|mode|rules?|ruleset)|instructions?|tags|category|style|options|game"
        r"|pid|variant \w+"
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


def weighed(entry: Entry, fields: Mapping[str, Any]) -> Entry:
    """With the caveat that its unread fields call for."""
    caveat = _gravest([entry.caveat, caveat_in(fields, entry.puzzle)])
    return entry._replace(caveat=caveat) if caveat else entry


def titled(entry: Entry) -> Entry:
    """In a format that says what a puzzle is, a title that names other rules is only a doubt."""
    try:
        caveat_in({"title": entry.puzzle.title}, entry.puzzle)
    except InputError as error:
        return entry._replace(caveat=entry.caveat or Caveat(str(error)))
    return entry


def caveat_in(
    fields: Mapping[str, Any],
    puzzle: Puzzle | None = None,
    genre: str | None = None,
    depth: int = 0,
) -> Caveat | None:
    """Refuse a field that is surely a rule, and give the gravest doubt about the rest."""
    genre = puzzle.genre if puzzle else genre
    if "schema" in fields:
        fields = {key: value for key, value in fields.items() if key not in _REDUCED}
    return _gravest([_caveat(str(k), value, puzzle, genre, depth) for k, value in fields.items()])


def _gravest(caveats: list[Caveat | None]) -> Caveat | None:
    return min(filter(None, caveats), key=lambda caveat: caveat.is_in_words, default=None)


def _caveat(
    key: str, value: Any, puzzle: Puzzle | None, genre: str | None, depth: int
) -> Caveat | None:
    role = _role_of(key)
    if key == "distinct" and genre != "binairo" and str(value).lower() in _YES_OR_NO:
        raise unchecked("binairo", "a puzzle with 'distinct'")
    is_own = key in _DIAGONALS and genre == "diagonal" and str(value).lower() in _YES_OR_NO[:3]
    if role == "harmless" or is_own or value in (None, "", [], {}):
        return None
    if role != "unknown" and is_plain(value):
        return None
    named = genre_called(value[:40]) if isinstance(value, str) and role != "unknown" else None
    if named and named == genre:
        return None
    if role == "variant":
        raise unchecked(str(value), f"the {key:.30} {named or value!r:.30}")
    if role == "title":
        if isinstance(puzzle, Sudoku):
            refuse_sudoku_variant(puzzle, str(value))
        elif genre in FAMILY[1:] and puzzle:
            refuse_variant(str(value), genre)
        return None
    is_stated = role == "rules" and re.search("(?i)rule|instruct", key) and " " in str(value)
    if role == "rules" and not is_stated and (rule := _rule_in(value, genre)):
        raise unchecked(rule, f"{rule}, named under {key!r:.30},")
    if role != "note" and not is_stated:
        if puzzle and _adds_nothing(value, puzzle):
            return None
        if _is_rule(role, value):
            owner = _OWNERS.get(key, "") if genre in (None, "sudoku") else ""
            raise unchecked(owner, f"a puzzle with {key!r:.30}")
        if _holds_cells(value, puzzle):
            raise InputError(f"{key!r:.30} holds cells, so it may be a rule, which is not checked")
    if isinstance(value, dict):
        inner = caveat_in(value, puzzle, genre, depth + 1) if depth < _DEEPEST else None
        return (
            inner if inner and (inner.is_in_words or not re.search("(?i)meta|info", key)) else None
        )
    if not (puzzle and genre):
        return None
    if role == "unknown" and (caveat := _unknown_key(key, value, genre)):
        return caveat
    text = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    if beyond := beyond_the_rules(text, puzzle, is_note=not is_stated):
        under = "in its text" if key == PROSE else f"under {key!r:.30}"
        return Caveat(f"{beyond!r:.300}, {under}, may be a rule that is not checked")
    return None


def _unknown_key(key: str, value: Any, genre: str) -> Caveat | None:
    name, own = _plain_key(key), [*declared(genre).puzzle.schema()]
    known = [*own, "genre", "size", "title", "author", "licence", "solution", "note"]
    nearest = get_close_matches(name, known, n=1, cutoff=0)[0]
    text = f"the key {key!r:.30} could change the rules, and is not read; the nearest is {nearest}"
    is_slip = get_close_matches(name, [*own, "genre"], cutoff=0.75)
    if is_slip or _SETTING.search(name):
        raise InputError(text)
    return Caveat(text, is_in_words=False) if _SWITCH.fullmatch(str(value)) else None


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
    name = _plain_key(key)
    role = next((role for role, names in _ROLES.items() if names.fullmatch(name)), None)
    if role != "place" and rule_named(name):
        return "rule"
    if role or _SETTING.search(name):
        return role or "unknown"
    return "note" if _NOTE.search(name) else "harmless" if _HARMLESS.search(name) else "unknown"


def _plain_key(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[-_\s]+", " ", key[:100]).lower().rstrip("0123456789 ")


def _rule_in(value: Any, genre: str | None) -> str | None:
    texts = [str(item) for item in value] if isinstance(value, list) else [value]
    texts = ["Sudoku X"] if texts in (["x"], ["X"]) else texts
    return next(filter(None, (rule_named(t, genre) for t in texts if isinstance(t, str))), None)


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
