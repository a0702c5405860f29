"""What a file has beside its puzzle. If that may be a rule, a verdict on the rest is wrong."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Caveat, Entry
from betsukai.genres import declared
from betsukai.genres.names import GUESSED, genre_called, refuse_titles, rule_named, unchecked
from betsukai.genres.statements import PARTS, beyond_the_rules
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, split_rows

Role = Literal["variant", "rules", "title", "place", "rule", "marks", "note", "harmless", "unknown"]

PROSE = "text"  # the key for lines of words that have none
COMMENTS = "#"
ANSWER_NAMES = "solution|solved|sol|answer|goal|expected|target|label|output|result|truth"
# An answer, or a player's work. These may hold cells.
_WORK = re.compile(
    rf"\b(?:{ANSWER_NAMES}|another|full|completed?|final|mask|original|content|image|picture|pixel"
    r"|step|hint|move|change|conflict|cause|error|palette|question|prompt|explanation|reasoning"
    r"|state|saved|progress|candidate|pencil\w*|clue|given|technique|strateg\w+|stat|statistic"
    r"|size|dimension)s?\b|^(?:open|box|shape|position|rows|cols|columns|order)$"
)
# A figure about the puzzle, or where it is from.
_FACT = re.compile(
    r"\b(?:author|setter|editor|licen[cs]e|copyright|source|url|link|date|time\w*|created|version"
    r"|rating|score|difficulty|level|grade\w*|rank|page|issue|edition|volume|vol|chapter|book|series"
    r"|year|month|week|day|daily|minute|second|index|seed|blank|empty|hole|missing|guess(?:e)?"
    r"|backtrack\w*|symmetr\w+|publish\w+|print\w+|test(?:ed)?|train|checked|verified|reviewed|done"
    r"|favou?rite|like|vote|view|play\w*|by|attempt|mistake|point|price|cost|split|order|depth|tier"
    r"|stage|density|round|set|pack|age|font|count|total|unnamed|single|pair|intersection)s?\b|\bid$"
    r"|^(?:\w*uid|schema|width|height|verdict|proof|logic|changed|smallest|n[or]?|num|v|row|puzzle|#|"
    r"|(?:\w+ )?(?:number|no\.?)|stars|islands|(?:is )?(?:unique|valid|minimal)|colou?r \w|ms|idx"
    r"|genre)$"
)
# Whatever else a key with one of these says, it could change the rules.
_SETTING = re.compile(
    r"^(?!.*\b(?:page|time|date|age|id|font|score|rating)\b)"
    r"(?:.*\b(?:allow\w*|wrap\w*|repeat\w*|touch\w*|cross\w*|connect\w*|distinct|topology|operat\w+"
    r"|range|alphabet|charset|symbol|per|liar|tiling|number set|extra clue|clues extra"
    r"|(?:digit|bridge|loop|bulb|run|sum)(?!s? (?:count|given)))s?\b|values$|max(?:imum)?$"
    rf"|.*\b(?:max\w*|min(?:imum)?|unique|same|equal|no) .*(?:{PARTS}|link))"
)
# Settings that some programs state in so few words.
_FLAGS = {("unique", "false"): ("binairo",), ("full", "true"): ("masyu", "slitherlink")}
_OTHER_BOARD = re.compile(r"(?i)hex\w*|tor(?:us|oid\w*)|triang\w+|cylind\w+|penrose")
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


@cache
def own_keys(genre: str) -> list[str]:
    """Those under which a record has a genre's clues and settings."""
    return [*declared(genre).puzzle.schema()]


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
    if is_own or value in (None, "", [], {}) or (puzzle and _is_usual(key, value, puzzle)):
        return None
    if genre in _FLAGS.get((key, str(value).lower()), ()):
        raise InputError(_refusal(key, str(genre)))
    if role in ("harmless", "unknown") and (variant := _variant_in(key, value, genre)):
        raise unchecked(variant, f"{variant}, named under {key!r:.30},")
    if role == "harmless":
        if isinstance(value, str):
            return _in_words(key, value, puzzle, "aside")
        if _WORK.search(_plain_key(key)) or not _holds_cells(value, puzzle):
            return None
    if role != "unknown" and is_plain(value):
        return None
    named = genre_called(value[:40]) if isinstance(value, str) and role != "unknown" else None
    if named and named == genre:
        return None
    if role == "variant":
        raise unchecked(str(value), f"the {key:.30} {named or value!r:.30}")
    if role == "title":
        if puzzle:
            refuse_titles(puzzle, str(value))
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
        if _holds_cells(value, puzzle) or (puzzle and _is_for_each_line(value, puzzle)):
            raise InputError(f"{key!r:.30} holds cells, so it may be a rule, which is not checked")
    if isinstance(value, dict):
        inner = caveat_in(value, puzzle, genre, depth + 1) if depth < _DEEPEST else None
        is_metadata = re.search("(?i)meta|info", key)
        return inner if inner and (inner.is_in_words or not is_metadata) else None
    if puzzle and role == "unknown" and (caveat := _unknown_key(key, value, puzzle.genre)):
        return caveat
    return _in_words(key, value, puzzle, "rules" if is_stated else "note")


def _is_usual(key: str, value: Any, puzzle: Puzzle) -> bool:
    """Whether a setting only says what the rules do."""
    digits, text = [*filter(str.isalnum, puzzle.marks)], re.sub(r"\s", "", str(value)[:40])
    if re.fullmatch("digits|values|numbers|range", key):
        return bool(re.fullmatch(rf"1(-|to|\.\.){len(digits)}", text)) and "1" in digits[:1]
    return puzzle.answer.noun == "bridge" and _plain_key(key) == "max bridges" and text == "2"


def _variant_in(key: str, value: Any, genre: str | None) -> str | None:
    """A value that is nothing but the name of another rule or board."""
    if not isinstance(value, str) or len(value) > 30 or _FACT.search(_plain_key(key)):
        return None
    named = rule_named(value, genre) if genre not in (None, "nonogram") else None
    is_whole = named and re.sub(r"\W", "", named) == re.sub(r"[\W_]", "", value.lower())
    return value if is_whole or _OTHER_BOARD.fullmatch(value) else None


def _in_words(key: str, value: Any, puzzle: Puzzle | None, kind: Any) -> Caveat | None:
    text = "\n".join(map(str, value)) if isinstance(value, list) else str(value)
    if puzzle and " " in text and (beyond := beyond_the_rules(text, puzzle, kind)):
        under = "in its text" if key in (PROSE, COMMENTS) else f"under {key!r:.30}"
        return Caveat(f"{beyond!r:.300}, {under}, may be a rule that is not checked")
    return None


def _unknown_key(key: str, value: Any, genre: str) -> Caveat | None:
    name, own = _plain_key(key), [*own_keys(genre), "genre"]
    if get_close_matches(name, own, cutoff=0.75) or _SETTING.search(name):
        raise InputError(_refusal(key, genre))
    is_switch = _SWITCH.fullmatch(str(value))
    return Caveat(_refusal(key, genre), is_in_words=False) if is_switch else None


def _refusal(key: str, genre: str) -> str:
    known = [*own_keys(genre), "genre", "size", "title", "author", "solution", "note"]
    nearest = get_close_matches(_plain_key(key), known, n=1, cutoff=0)[0]
    return f"the key {key!r:.30} could change the rules, and is not read; the nearest is {nearest}"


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
    if _NOTE.search(name):
        return "note"
    return "harmless" if _WORK.search(name) or _FACT.search(name) else "unknown"


def _plain_key(key: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_\s]+", " ", key[:100])
    return words.lower().rstrip("0123456789 ").strip()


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


def _is_for_each_line(value: Any, puzzle: Puzzle) -> bool:
    """As the numbers in a margin are."""
    words = re.findall(r"[^\s,;\[\]]+", str(value)[:1000].replace("None", BLANK))
    are_numbers = all(re.fullmatch("[0-9]{1,2}|[-._]", word) for word in words)
    return are_numbers and len(words) > 2 and len(words) in (puzzle.width, puzzle.height)


def _is_grid(rows: list[Any], puzzle: Puzzle | None) -> bool:
    if puzzle is None or (cells := puzzle.width * puzzle.height) < 9:
        return False
    lengths = [len(row) if isinstance(row, str | list) else 1 for row in rows]
    is_flat = cells > 64 or not isinstance(rows[0] if rows else "", str)  # or it may be a hash
    is_rows = lengths == [puzzle.width] * puzzle.height
    return is_rows or (is_flat and lengths in ([cells], [1] * cells))
