"""janko.at's layout, alone or inside its web page."""

import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.boards import grid_kind
from betsukai.formats.readers.cells import cells_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, number_in, parts
from betsukai.formats.readers.sheet import Sheet
from betsukai.formats.readers.sheet_entry import sheet_entry
from betsukai.genres import declared
from betsukai.genres.names import FAMILY, genre_called, genre_named, is_named
from betsukai.model.english import with_article

_BEGIN = re.compile(r"(.*x-janko.*>\s*)?\[?begin\]?$", re.IGNORECASE)
_SECTION = re.compile(r"\[(\w+)\]|(problem|solution|moves|end|areas|[rc]?labels|clues)", re.I)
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
            yield attempt(part[0].number, _entry, part[0].number, keys, sections, context)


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


def _entry(line: int, keys: dict[str, str], sections: Sections, context: Context) -> Entry:
    rows, areas = sections.get("problem", []), sections.get("areas", [])
    genre = _genre(keys, bool(areas), context.genre)
    kind = grid_kind(genre) if is_named(genre) else None
    own = {*kind.field_kinds} if kind else set()
    typed: dict[str, str] = {}
    if kind and (notation := declared(kind.genre).janko):
        typed, grid = notation(keys, {n: (*(r.text for r in b),) for n, b in sections.items()})
        rows = [row._replace(text=text) for row, text in zip(rows, grid, strict=True)]
    for name in ("clues", "labels", "rlabels", "clabels")[: 2 if typed else None]:
        if sections.get(name) and genre != "slitherlink":
            raise other_rules(f"a puzzle with {name!r}")
    if areas and own.isdisjoint(("cages", "regions")):
        raise other_rules(f"{with_article(genre or 'puzzle')} with areas")
    if areas and kind and not kind.clue_kinds:
        if any(row.text.strip(" \t-.") for row in rows):
            raise other_rules(f"{with_article(kind.genre)} with marks given")
        rows = []
    texts = {"genre": genre, **typed, **{name: keys.get(name) for name in ("title", "author")}}
    settings = {"stars": keys.get("depth", "1"), "distinct": "no"}
    texts |= {name: settings[name] for name in own & {*settings}}
    texts["box"] = " ".join(keys[name] for name in ("patternx", "patterny") if name in keys)
    if rows and not kind:  # so that no row is taken for labels or margins
        texts["size"] = f"{len(cells_in(rows[0].text))}x{len(rows)}"
    lines = {name: Line(line, t, t) for name, t in texts.items() if t and t != "?"}
    sheet = Sheet(line, lines, grid=rows + areas, answer=sections.get("solution", []))
    entry = sheet_entry(sheet, context._replace(genre=genre))
    for name, found in (("rows", entry.puzzle.height), ("cols", entry.puzzle.width)):
        size = keys.get(name, keys.get("size"))
        if size and "less" not in own and number_in(size, name) != found:  # gaps may count too
            raise InputError(f"the problem has {found} {name}, and the header says {size}")
    # Its solutions of some genres are in a notation of its own.
    puzzle, answer = entry.puzzle, entry.answer or ()
    is_read = puzzle.has_shape(answer) and not puzzle.answer.stray_in(answer, puzzle.marks)
    return entry if is_read else entry._replace(answer=None)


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
