"""janko.at's layout, alone or inside its web page."""

import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.boards import board_entry, grid_kind
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.entry import (
    Context,
    Entries,
    Entry,
    amended,
    attempt,
    number_in,
    parts,
)
from betsukai.formats.readers.grids import Details, Row, grid_entry, painted
from betsukai.formats.readers.sections import Page
from betsukai.genres.names import FAMILY, GUESSED, genre_called, genre_named
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.english import with_article
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.rows import Grid

_BEGIN = re.compile(r"(.*x-janko.*>\s*)?\[?begin\]?$", re.IGNORECASE)
_SECTION = re.compile(
    r"\[(\w+)\]|(problem|solution|moves|end|areas|[rc]?labels|clues)", re.IGNORECASE
)
_KEY = re.compile(r"([A-Za-z]{3,})\s+(.*)")

Sections = dict[str, list[Line]]


def recognises(head: Sequence[str]) -> bool:
    if any("x-janko" in text for text in head):
        return True
    words = {text.lower().strip("[]") for text in head}
    is_keyed = any(re.match(r"(puzzle|size|rows) \w", word) for word in words)
    return not words.isdisjoint(("problem", "areas")) and ("begin" in words or is_keyed)


def read(lines: Iterator[Line], context: Context) -> Entries:
    for part in parts(lines, _BEGIN.match):
        keys, sections = _sorted(part)
        if "problem" in sections or "areas" in sections:
            yield attempt(part[0].number, _entry, keys, sections, context)


def _sorted(part: Sequence[Line]) -> tuple[dict[str, str], Sections]:
    keys: dict[str, str] = {}
    sections: Sections = {}
    rows: list[Line] = []
    for number, text, raw in part:
        if section := _SECTION.fullmatch(text.strip()):
            name = (section[1] or section[2]).lower()
            if name == "end":
                break
            rows = []
            sections.setdefault(name, rows)  # a repeated block adds nothing
        elif key := _KEY.fullmatch(raw.strip()):  # which may stray into a grid
            keys.setdefault(key[1].lower(), key[2])
        elif text.strip():
            rows.append(Line(number, text, raw))
    return keys, sections


def _entry(keys: dict[str, str], sections: Sections, context: Context) -> Entry:
    genre = _genre(keys, bool(sections.get("areas")), context.genre)
    for name in ("clues", "labels", "rlabels", "clabels"):
        if sections.get(name) and genre != "slitherlink":
            raise other_rules(f"a puzzle with {name!r}")
    credits = {name: keys[name] for name in ("title", "author") if keys.get(name, "?") != "?"}
    box = [number_in(keys[name], name) for name in ("patternx", "patterny") if name in keys]
    if genre in (None, *GUESSED):
        entry = _guessable(sections, genre, Details(credits, box=box or None))
    else:
        entry = _declared(keys, sections, grid_kind(str(genre)), context)
        entry = entry._replace(puzzle=amended(entry.puzzle, credits, box))
    if "less" in entry.puzzle.field_kinds:  # whose size may count the gaps too
        return entry
    for name, found in (("rows", entry.puzzle.height), ("cols", entry.puzzle.width)):
        if (size := keys.get(name, keys.get("size"))) and number_in(size, name) != found:
            raise InputError(f"the problem has {found} {name}, and the header says {size}")
    return entry


def _genre(keys: dict[str, str], has_areas: bool, given: str | None) -> str | None:
    """A Sudoku's variant follows its name, as in `sudoku, diagonals`, or has a line of its own."""
    name, *variants = keys.get("puzzle", "").split(",")
    genre = genre_named(name) if name else given
    for variant in [*variants, *(keys[key] for key in ("variant", "options") if key in keys)]:
        named = genre_called(variant) or genre_called(f"{variant} sudoku")
        if genre == "sudoku" and named in FAMILY:
            genre = named
        elif variant.strip().lower() != "standard" and named != genre:
            raise other_rules(f"the variant {variant.strip()!r:.30}")
    if genre == "sudoku" and has_areas and given in ("killer", "jigsaw"):
        return given
    return "jigsaw" if genre == "sudoku" and has_areas and "patternx" not in keys else genre


def _guessable(sections: Sections, genre: str | None, details: Details) -> Entry:
    if sections.get("areas"):
        raise other_rules("a puzzle with areas")
    if not sections.get("problem"):
        raise InputError("the problem has no rows")
    rows = [Row(line.number, cells_in(line.text)) for line in sections["problem"]]
    puzzle = grid_entry(rows, genre, details).puzzle
    answer: Grid = tuple(cells_in(line.text) for line in sections.get("solution", []))
    return Entry(puzzle, (answer if isinstance(puzzle, Sudoku) else painted(answer)) or None)


def _declared(
    keys: dict[str, str], sections: Sections, kind: type[GridPuzzle], context: Context
) -> Entry:
    rows, areas = sections.get("problem", []), sections.get("areas", [])
    if areas and not {"cages", "regions"} & {*kind.field_kinds}:
        raise other_rules(f"{with_article(kind.genre)} with areas")
    if areas and not kind.clue_kinds:
        if any(row.text.strip(" \t-.") for row in rows):
            raise other_rules(f"{with_article(kind.genre)} with marks given")
        rows = []
    settings = {"stars": keys.get("depth", "1"), "distinct": "no"}
    page = Page(0, sections={"": rows + areas, "solution": sections.get("solution", [])})
    page.keys = {
        name: Line(0, text, text) for name, text in settings.items() if name in kind.field_kinds
    }
    entry = board_entry(page, kind, context)
    # Its solutions of some genres are in a notation of its own.
    puzzle, answer = entry.puzzle, entry.answer or ()
    is_read = puzzle.has_shape(answer) and not puzzle.answer.stray_in(answer, puzzle.marks)
    return entry if is_read else Entry(puzzle)
