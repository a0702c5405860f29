"""A puzzle in a JSON value: Betsukai's record, ipuz, rows and columns, or a bare grid."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from betsukai.errors import InputError, other_rules
from betsukai.formats.answers.layouts import read_grid, rows_of
from betsukai.formats.decode import Line, errors_in, lines_of
from betsukai.formats.readers import counted, ipuz, typed
from betsukai.formats.readers.absurd import refuse_overlapping_grids
from betsukai.formats.readers.boards import clues_in, grid_kind, no_clues
from betsukai.formats.readers.cages import cage_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, by_row, credited, fault
from betsukai.formats.readers.grids import rows_entry
from betsukai.formats.readers.leftovers import ANSWER_NAMES, caveat_in, is_plain, own_keys, weighed
from betsukai.formats.readers.lines import whole_puzzle
from betsukai.formats.readers.setters import is_setters, setters_entry
from betsukai.formats.readers.spaces import refuse_wrapped_spaces
from betsukai.formats.record import check_schema, puzzle_from
from betsukai.formats.tasks import record_if_task
from betsukai.genres import GENRES, names
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import Grid

_GRID_KEYS = ("clues", "puzzle", "problem", "grid", "board", "givens", "quiz", "url")
_COLUMN_KEYS = ("columns", "cols", "col_clues", "column_clues", "hor")
_ROW_KEYS = ("rows", "row_clues", "ver")
_WRAPPED_KEYS = ("puzzles", "data")
_NO_PUZZLE = re.compile(rf"solution|solved|answer|source|(?<![a-z])({ANSWER_NAMES})s?(?![a-z])")
_READ = {*_GRID_KEYS, *_COLUMN_KEYS, *_ROW_KEYS, *_WRAPPED_KEYS, "genre"}


def entries_in(value: Any, line: int, context: Context) -> Entries:
    """The puzzle that a value is, or those that it wraps."""
    items, outer, tell = [value], {}, context.notice
    context = context._replace(notice=lambda _, text: tell(line, text))  # not a line of its text
    if isinstance(value, dict) and "clues" not in value:
        inner = _first(value, _WRAPPED_KEYS)
        if inner and isinstance(inner, list | dict):
            context = context._replace(genre=context.genre or _genre_named_in(value))
            try:
                caveat_in(outer := _unread(value), genre=context.genre)
            except InputError as error:
                yield fault(line, str(error))
                return
            # Its title is the collection's, and its numbers are mostly counts.
            outer = {k: v for k, v in outer.items() if k not in ("title", "name", "count", "total")}
            items = list(inner.values()) if isinstance(inner, dict) else inner
    yield from (attempt(line, entry_in, item, context, outer) for item in items)


def entry_in(value: Any, context: Context, outer: Fields | None = None) -> Entry:
    if outer:
        return weighed(entry_in(value, context), outer)
    if not isinstance(value, dict):
        return _grid(value, context)
    value = record_if_task(value)
    if is_setters(value):
        return setters_entry(value)
    if "genre" not in value or "clues" not in value:
        value = {key.lower().strip(): field for key, field in value.items()}
    if "kind" in value and "genre" not in value:
        return ipuz.entry_in(value)
    genre = value.get("genre") or context.genre or _genre_named_in(value)
    if isinstance(genre, str) and genre not in GENRES:
        value = (
            names.implied_by(genre, genre := names.genre_named(genre)) | value | {"genre": genre}
        )
    elif genre and genre == context.genre:
        value = names.implied_by(context.alias, genre) | value
    if type(value.get("width", 0)) is not int or type(value.get("height", 0)) is not int:
        value = value | {side: _whole(value.get(side)) for side in ("width", "height")}
    clues = value.get("clues")
    is_rows = isinstance(clues, list) and clues and isinstance(clues[0], str)
    try:
        if genre in [*GENRES] and names.is_named(genre):
            entry = _declared(value, context._replace(genre=genre))
        elif isinstance(clues, dict) or (genre and is_rows):
            entry = Entry(puzzle_from(value, genre or "nonogram"))
            if isinstance(entry.puzzle, Sudoku) and not value.get("box"):
                refuse_overlapping_grids(entry.puzzle.clues)
        else:
            named = genre if isinstance(genre, str) else None
            entry = _foreign(value, context._replace(genre=named))
    except InputError:
        caveat_in(_unread(value, genre), genre=str(genre))  # which is the likelier cause
        raise
    entry = weighed(entry, _unread(value, genre))
    if entry.is_guess:
        _refuse_other_genres(value, entry.puzzle)
    if "copyright" in value or "license" in value or not is_rows:
        entry = credited(entry, value)
    answer = _answer(value.get("solution"), entry.puzzle)
    return entry._replace(answer=entry.answer if answer is None else answer, record=value)


def _genre_named_in(fields: Fields) -> str | None:
    """A genre that is never guessed, under another key than `genre`. A title may not be meant."""
    texts = {key: text for key, text in fields.items() if isinstance(text, str) and len(text) < 80}
    named = [
        names.genre_called(texts[key]) for key in (*names.GENRE_KEYS, "variant") if key in texts
    ]
    grid = _first(fields, _GRID_KEYS)
    is_picture = grid is not None and not re.search("[0-9]", str(grid)[:2000])
    is_listed = isinstance(grid, dict) or any(key in fields for key in (*_ROW_KEYS, "palette"))
    if not is_listed and (not is_picture or "cages" in fields or "less" in fields):
        named += [names.genre_in_title(texts[key]) for key in ("title", "name") if key in texts]
    return next(filter(names.is_named, named), None)


def _declared(fields: Fields, context: Context) -> Entry:
    """Our own record; or text, a link or rows of numbers; or cages with no grid."""
    kind, grid = grid_kind(str(context.genre)), _first(fields, _GRID_KEYS)
    parts = (name for name, each in kind.field_kinds.items() if not each.is_setting)
    if isinstance(grid, str | None) and all(fields.get(name) is None for name in parts):
        if not isinstance((entry := _foreign(fields, context)).puzzle, kind):
            return entry
        settings = {name: fields[name] for name in kind.field_kinds if name in fields}
        return entry._replace(puzzle=replace(entry.puzzle, **settings))
    if isinstance(cages := fields.get("cages"), list):
        fields = fields | {"cages": [*map(cage_in, cages)]}
    cells = grid[0] if isinstance(grid, list) and grid and isinstance(grid[0], list) else []
    has_numbers = any(type(cell) in (int, type(None)) for cell in cells)
    if grid is None:
        size = _whole(fields.get("size") or fields.get("width"))
        regions = fields.get("regions")
        side = len(regions) if isinstance(regions, list) else size if type(size) is int else None
        grid = no_clues(kind, side, fields)
    elif "clues" not in fields or isinstance(grid, str) or has_numbers:
        rows = [Line(y, text, text) for y, text in enumerate(rows_of(grid), 1)]
        with by_row(len(rows)):
            grid = clues_in(rows, kind) if rows else grid
    return Entry(puzzle_from(fields | {"genre": kind.genre, "clues": grid}))


def _refuse_other_genres(fields: Fields, guess: Puzzle) -> None:
    """Many genres are a grid of small numbers, so a guess gives way to any other name."""
    for key in (*names.GENRE_KEYS, "title", "name"):
        if guess.genre != "nonogram" and isinstance(text := fields.get(key), str):
            names.refuse_variant(text)
            is_other = key in names.GENRE_KEYS and names.genre_mentioned(text) != guess.genre
            if is_other and guess.genre == "slitherlink" and not is_plain(text):
                raise InputError(f"the {key} is {text!r:.30}; if it is a Slitherlink, give --genre")


def _unread(fields: Fields, genre: object = None) -> Fields:
    own = own_keys(str(genre)) if genre in [*GENRES] else ()
    read = {*_READ, *own, *(["title"] * ("verdict" in fields))}  # ours may have any title
    return {key: value for key, value in fields.items() if key not in read}


def _foreign(fields: Fields, context: Context) -> Entry:
    check_schema(fields)
    if fields.get("verdict") == "invalid":
        raise InputError("this is the record of a puzzle that could not be read")
    rows, columns = (_first(fields, keys) for keys in (_ROW_KEYS, _COLUMN_KEYS))
    if isinstance(rows, list) and isinstance(columns, list):
        if fields.get("givens"):
            raise other_rules("a nonogram with 'givens'")
        clues = {"rows": list(map(_blocks, rows)), "columns": list(map(_blocks, columns))}
        return Entry(puzzle_from(fields | {"genre": "nonogram", "clues": clues}))
    grid = _first(fields, _GRID_KEYS)
    entry = _under_any_key(fields, context) if grid is None else _grid(grid, context)
    return credited(entry, {}, fields.get("box"))


def _under_any_key(fields: Fields, context: Context) -> Entry:
    """A link, an id or a Sudoku's line says by itself what it is. Its field is then taken out."""
    for key, text in fields.items():
        if isinstance(text, str) and not _NO_PUZZLE.search(key):
            with errors_in(f"{key!r:.30}"):
                entry = whole_puzzle(text, context.genre)
            if entry:
                del fields[key]
                return entry
    keys = ", ".join(_GRID_KEYS[1:])
    raise InputError(f'a record needs "genre" and "clues", "rows" and "columns", or one of {keys}')


def _first(fields: Fields, keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _blocks(clue: Any) -> Any:
    if isinstance(clue, str) and re.fullmatch(r"\s*([0-9]{1,9}\b[\s,]*)*", clue):
        return [int(length) for length in re.findall("[0-9]+", clue)]
    return [*map(_whole, clue)] if isinstance(clue, list) else [_whole(clue)]


def _whole(number: Any) -> Any:
    """5 for `5.0` or `"5"`, as a spreadsheet or a data frame may have written it."""
    is_whole = isinstance(number, str | float) and re.fullmatch(r"[0-9]{1,9}(\.0)?", str(number))
    return int(float(number)) if is_whole else number


def _grid(value: Any, context: Context) -> Entry:
    """A grid as rows, or any puzzle as text."""
    if isinstance(value, list) and value:
        if not names.is_named(context.genre):
            texts = rows_of([value] if isinstance(value[0], int) else value)
            refuse_wrapped_spaces([f"|{text}|" for text in texts])
            return rows_entry(texts, context.genre)
        value = "\n".join(rows_of(value))
    if not isinstance(value, str):
        raise InputError("a record is a JSON object")
    lines = list(lines_of(value))
    layout = counted.layout_of([line.text.strip() for line in lines])
    with by_row(len(lines)):
        if layout == "nin" and not names.is_named(context.genre):
            entries = list(counted.read("puzzlekit", iter(lines), context))
        else:
            entries = list(typed.read(iter(lines), context._replace(notice=lambda *_: None)))
        if len(entries) != 1:
            raise InputError(f"{value!r:.30} is not one puzzle")
        if isinstance(entries[0], InputError):
            raise entries[0]
    return entries[0]


def _answer(value: Any, puzzle: Puzzle) -> Grid | None:
    if not value:
        return None
    with suppress(TypeError):
        if isinstance(value, list) and not "".join(value).strip(puzzle.marks):
            return tuple(value)
    try:
        return read_grid(rows_of(value), puzzle)
    except InputError:
        return ()  # which fits no puzzle
