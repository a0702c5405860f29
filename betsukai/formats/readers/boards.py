"""The clues on a sheet of a named genre, read from the genre's kinds of clue."""

import re

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers import cages, signs
from betsukai.formats.readers.cells import BLANKS, box_in, cells_in, words_in
from betsukai.formats.readers.compact import with_backslashes
from betsukai.formats.readers.entry import Context, fault
from betsukai.formats.readers.grids import sudoku_digits
from betsukai.formats.readers.margins import margins_in
from betsukai.formats.readers.sheet import Sheet
from betsukai.formats.readers.spaces import refuse_wrapped_spaces
from betsukai.genres import declared
from betsukai.genres.names import implied_by
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.clues.outside import Outside
from betsukai.model.clues.pairs import pairs_drawn
from betsukai.model.english import with_article
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Fields, check_size
from betsukai.model.rows import BLANK, UNKNOWN

_SIDE_FOR_TWO_STARS = 8
_AS_A_FLOAT = re.compile(r"(?<=[0-9])\.0+$")  # how a data frame with blanks writes whole numbers
_BINARY = ("12", "ox", "wb", "○●")


def grid_kind(genre: str) -> type[GridPuzzle]:
    kind = declared(genre).puzzle
    assert issubclass(kind, GridPuzzle)
    return kind


def board_in(sheet: Sheet, context: Context) -> GridPuzzle:
    kind = grid_kind(str(context.genre))
    for name, lines in sheet.sections.items():
        if lines and name not in kind.field_kinds:
            raise fault(lines[0].number - 1, f"{with_article(kind.genre)} has no {name!r:.30}")
    own = {name: lines for name, lines in sheet.sections.items() if name in kind.field_kinds}
    for name in kind.field_kinds.keys() & sheet.keys.keys():
        line = sheet.keys[name]
        is_none = line.text.lower() in ("none", "[]", "-") and not kind.field_kinds[name].is_setting
        own[name] = [line] * (not is_none) + own.get(name, [])
    rows, side = sheet.grid, size[0] if (size := sheet.size()) else None
    fields: Fields = {}
    if "less" in kind.field_kinds and any(signs.SIGN.search(row.text) for row in rows):
        listed = [row for row in rows if re.search("(?i)r[0-9]+c[0-9]", row.text)]
        own["less"] = listed + own.get("less", [])
        if rows := [row for row in rows if row not in listed]:
            rows, fields["less"] = signs.rows_and_signs(rows)
    if "same" in kind.field_kinds:
        drawn, fields = pairs_drawn([row.text for row in rows])
        rows = [rows[at]._replace(text=text) for at, text in drawn.items()]
    if "cages" in own:
        fields["cages"], found = cages.cages_in(own.pop("cages"))
        side = found or side
    elif "cages" in kind.field_kinds and rows:
        rows, fields["cages"], found = cages.givens_and_cages(rows)
        side = found or side
    if "regions" in kind.field_kinds:
        if "regions" not in own:
            half = len(rows) // 2 * bool(kind.clue_kinds)
            is_square = kind.clue_kinds and kind.is_square
            rows, own["regions"] = (
                cages.square_first(rows) if is_square else (rows[:half], rows[half:])
            )
        regions = _square(_bare(own.pop("regions"), is_oblong=False))
        fields["regions"] = renumbered(words_in(row.text) for row in regions) or None
        side = len(regions) or side
    for name, field in kind.field_kinds.items():
        if isinstance(field, Outside):
            own.pop(name, None)
            rows, fields[name] = margins_in(sheet.keys, sheet.sections.get(name, []) + rows, field)
            side = side or max(map(len, fields[name].values()), default=None)
    for name, lines in own.items():
        if (field := kind.field_kinds[name]).is_setting:
            fields[name] = field.read([line.text for line in lines]) if lines else None
        else:
            fields[name] = fields.get(name, []) + cages.items_in(lines, field)
    names = " ".join(line.text for line in [*sheet.prose[:1], *sheet.keys.values()] if line.raw)
    fields = implied_by(f"{context.alias} {names}", kind.genre) | fields
    said = sheet.keys.get("pieces")
    fields["pieces"] = said.text == "true" if said else fields.get("pieces", False)
    if "box" in kind.field_kinds:
        fields.setdefault("box", box_in(rows))
    if "stars" in kind.field_kinds and (side or 0) < _SIDE_FOR_TWO_STARS:
        fields.setdefault("stars", 1)
    if "distinct" in kind.field_kinds:
        # janko.at and puzzlekit write 1 and 2, and their lines need not differ.
        if {*"".join(row.text for row in rows)} & {*"012"} == {*"12"}:
            fields.setdefault("distinct", False)
        rows = _square(_in_binary(rows))
    if not rows and not issubclass(kind, Latin) and kind.clue_kinds:
        raise InputError(f"this {kind.genre} has no grid")
    rows = _bare(rows, is_oblong=bool(size and size[0] != size[1]))
    clues = clues_in(rows, kind) if rows else no_clues(kind, side, fields)
    return kind.from_fields(fields | {"clues": clues}, {})


def no_clues(kind: type[GridPuzzle], side: int | None, fields: Fields) -> list[str] | None:
    if not kind.clue_kinds:  # then its regions show its size
        return None
    if side is None and fields.get("cages"):
        side = cages.side_of(fields["cages"])
    if side is None:
        raise InputError(f"this {kind.genre} needs its size, or a grid of givens")
    check_size(kind, side, side)
    return [BLANK * side] * side


def _square(rows: list[Line]) -> list[Line]:
    square, rest = cages.square_first(rows)
    return square if len(rows) == 1 and not rest else rows


def _in_binary(rows: list[Line]) -> list[Line]:
    """Beside both of 0 and 1, a 2 or an x is a blank."""
    used = {*"".join(row.text for row in rows).lower()}
    pair = next((p for p in _BINARY if used & {*p} - {"1"} and "0" not in used), "01")
    blanks = dict.fromkeys(map(ord, "2x" if used >= {*"01"} else ""), BLANK)
    table = str.maketrans(pair, "01") | blanks
    return [row._replace(text=row.text.lower().translate(table)) for row in rows]


def _bare(rows: list[Line], *, is_oblong: bool) -> list[Line]:
    """Without long rules, or a separator that ends each row of a square."""
    written = [row for row in rows if row.text.strip(" \t,;")]
    if all(all(words_in(row.text)) for row in written) and any("." in row.text for row in written):
        rows = written  # where blanks are typed, a spreadsheet's empty row is not the grid's
    widest = max((len(words_in(row.text)) for row in rows if row.text.strip("- ")), default=0)
    # A row of blanks with a cell too many must not vanish.
    rows = [row for row in rows if not widest or len(words_in(row.text)) < widest + 2]
    words = [words_in(row.text) for row in rows]
    # Where blanks are empty fields, the last column may just have no clue.
    has_spare = all(len(row) == len(rows) + 1 and not row[-1] and all(row[:-1]) for row in words)
    cut = -1 if has_spare and not is_oblong else None
    return [row._replace(text=row.text.strip(" ")[:cut]) for row in rows]


def clues_in(rows: list[Line], kind: type[GridPuzzle]) -> list[list[str]]:
    refuse_wrapped_spaces([row.text for row in rows])
    if any(isinstance(clue, SumPair) for clue in kind.clue_kinds):
        rows = with_backslashes(rows)
    if not issubclass(kind, Latin):
        is_column = kind.has_long_tokens() and _is_one_column(rows, kind)
        table = [row.text.split() if is_column else words_in(row.text) for row in rows]
    else:  # as a Sudoku's are typed
        cells = [cells_in(row.text) for row in (rows if rows[1:] else _square(rows))]
        rows = rows if rows[1:] else rows * len(cells)
        digits = iter(sudoku_digits("".join(cells), len(cells)))
        table = kind.spread([[next(digits, "") for _ in row] for row in cells])
        rows = rows if len(rows) == len(table) else rows[:1] * len(table)
    return [
        _tokens(row, words, len(table[0]), kind) for row, words in zip(rows, table, strict=True)
    ]


def _is_one_column(rows: list[Line], kind: type[GridPuzzle]) -> bool:
    """Whether each row is one clue, as in `12` or `0>`, and not a cell a character."""
    texts = {row.text.strip() for row in rows} - {BLANK}
    return all(any(clue.token_for(text) for clue in kind.clue_kinds) for text in texts)


def _tokens(row: Line, words: list[str], width: int, kind: type[GridPuzzle]) -> list[str]:
    if len(words) != width:
        raise fault(row.number, f"{len(words)} cells, and the first row has {width}")
    tokens = []
    for column, word in enumerate(words, 1):
        word = _AS_A_FLOAT.sub("", word)
        token = next(filter(None, (clue.token_for(word) for clue in kind.clue_kinds)), None)
        is_blank = word != UNKNOWN and (word.strip("_") in ("", "+", "0", "-1", *BLANKS))
        if not (token or is_blank):
            typed = words_in(row.text)
            word = typed[column - 1] if len(typed) == width else word
            raise fault(row.number, f"column {column}: {kind.no_clue(word)}")
        tokens.append(token or BLANK)
    return tokens
