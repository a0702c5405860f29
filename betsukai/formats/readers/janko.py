"""janko.at's layout, alone or inside its web page."""

import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, number_in, parts
from betsukai.formats.readers.grids import Details, Row, grid_entry, painted
from betsukai.formats.readers.names import GUESSED, check_has_layouts, genre_named
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.grid.rows import Grid

_BEGIN = re.compile(r"(.*x-janko.*>\s*)?\[?begin\]?$", re.IGNORECASE)
_SECTION = re.compile(r"\[(\w+)\]|(problem|solution|moves|end|areas|labels)", re.IGNORECASE)
_KEY = re.compile(r"([A-Za-z]{3,})\s+(.*)")


def recognises(head: Sequence[str]) -> bool:
    if any("x-janko" in text for text in head):
        return True
    words = {text.lower().strip("[]") for text in head}
    is_keyed = any(re.match(r"(puzzle|size|rows) \w", word) for word in words)
    return "problem" in words and ("begin" in words or is_keyed)


def read(lines: Iterator[Line], context: Context) -> Entries:
    for part in parts(lines, _BEGIN.match):
        keys, sections = _sorted(part)
        if "problem" in sections:
            yield attempt(part[0].number, _entry, keys, sections, context.genre)


def _sorted(part: Sequence[Line]) -> tuple[dict[str, str], dict[str, list[Row]]]:
    keys: dict[str, str] = {}
    sections: dict[str, list[Row]] = {}
    rows: list[Row] = []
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
            rows.append(Row(number, cells_in(text)))
    return keys, sections


def _entry(keys: dict[str, str], sections: dict[str, list[Row]], given: str | None) -> Entry:
    genre = genre_named(keys["puzzle"]) if "puzzle" in keys else given
    check_has_layouts(genre or GUESSED[0], "janko.at's text")
    if "areas" in sections:
        raise other_rules("a puzzle with areas")
    for name in ("variant", "options"):
        if name in keys and keys[name].lower() not in ("standard", genre):
            raise other_rules(f"the variant {keys[name]!r:.30}")
    if not sections["problem"]:
        raise InputError("the problem has no rows")
    credits = {name: keys[name] for name in ("title", "author") if keys.get(name, "?") != "?"}
    box = [number_in(keys[name], name) for name in ("patternx", "patterny") if name in keys]
    puzzle = grid_entry(sections["problem"], genre, Details(credits, box=box or None)).puzzle
    for name, found in (("rows", puzzle.height), ("cols", puzzle.width)):
        if (size := keys.get(name, keys.get("size"))) and number_in(size, name) != found:
            raise InputError(f"the problem has {found} {name}, and the header says {size}")
    answer: Grid = tuple(row.cells for row in sections.get("solution", []))
    return Entry(puzzle, (answer if isinstance(puzzle, Sudoku) else painted(answer)) or None)
