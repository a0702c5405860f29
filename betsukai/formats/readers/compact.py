"""Other programs' ways to write a named genre: on one line, or with other signs for its clues."""

import re
from collections.abc import Sequence
from math import isqrt
from string import ascii_lowercase, ascii_uppercase, digits

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.genres import declared
from betsukai.links.tatham import cell_count, rows_in_code
from betsukai.links.walls import regions_within, rows_then_columns
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, FILLED, split_rows, transposed

_SBN_DIGITS = digits + ascii_uppercase + ascii_lowercase + "-_"
_SBN = re.compile(r"([4-9A-U])\1([1-9])[We]([-\w]{4,})(~.*)?", re.ASCII)
_LETTERED = re.compile(r"([0-9]{1,2})x([0-9])\.(\w+)")


def compact_puzzle(text: str, genre: str | None) -> Puzzle | None:
    """None if the line may be something else, such as a row. Only one form needs no genre."""
    genre = genre or ("star-battle" if _LETTERED.fullmatch(text) else "")
    read = {"star-battle": _stars, "binairo": _binary, "kakuro": _from_digits}.get(genre)
    fields = read(text) if read else None
    return declared(genre).puzzle.from_fields(fields, {}) if fields else None


def _stars(text: str) -> Fields | None:
    if found := _LETTERED.fullmatch(text):
        if len(cells := found[3]) != (side := int(found[1])) ** 2:
            raise InputError(f"there are {len(cells)} cells, and its size needs {side**2}")
        return {"stars": int(found[2]), "regions": renumbered(split_rows(cells, side))}
    if not (found := _SBN.fullmatch(text)) or len(text) <= int(found[1], 36):
        return None
    pairs = rows_then_columns(side := int(found[1], 36))
    # The bits are padded at the front. A player's marks may follow them.
    if len(found[3]) < (length := -(-len(pairs) // 6)):
        raise InputError(f"this has {len(found[3])} characters of borders, and needs {length}")
    bits = "".join(f"{_SBN_DIGITS.index(code):06b}" for code in found[3][:length])
    regions = regions_within(side, side, pairs, map(int, bits[-len(pairs) :]))
    return {"stars": int(found[2]), "regions": regions}


def _binary(text: str) -> Fields | None:
    """puzzle-binairo.com's, in which a letter is a run of blanks."""
    if not re.fullmatch("(?=.*[a-z])(?=.*[01])[01a-z]+", text):
        return None
    side = isqrt(count := cell_count(text))
    check_size(declared("binairo").puzzle, side, side)
    return {"clues": rows_in_code(text, side, side)} if side * side == count else None


def _from_digits(text: str) -> Fields | None:
    """A Kakuro's solution, with a dot for black. It may lack the row and column of sums."""
    side = isqrt(len(text))
    if side < 3 or side * side != len(text) or not re.fullmatch(r"\.*[1-9][1-9.]*", text):
        return None
    rows = split_rows(text, side)
    if (rows[0] + transposed(rows)[0]).strip(BLANK):
        rows = tuple(BLANK + row for row in (BLANK * side, *rows))
    columns = transposed(rows)

    def total(cells: str) -> int:
        run = cells.partition(BLANK)[0]
        return sum(map(int, run)) if run[1:] else 0

    def token(y: int, x: int) -> str:
        sums = SumPair.token(total(columns[x][y + 1 :]), total(rows[y][x + 1 :]))
        return sums if rows[y][x] == BLANK else BLANK

    return {"clues": [[token(y, x) for x in range(len(rows))] for y in range(len(rows))]}


def with_backslashes(rows: Sequence[Line]) -> list[Line]:
    """A Kakuro's rows with sums such as `14\\11`, from puzzlekit's `14,11` or janko.at's `1411`.

    Whatever the corner has is a black cell.
    """
    table = [row.text.split() for row in rows]
    words = {word for row in table for word in row}
    if len({*map(len, table)}) > 1 or len(table[0]) < 2 or any("\\" in word for word in words):
        return list(rows)
    black = table[0][0]
    whites = {*"0-._"} - {black}

    def is_white(y: int, x: int) -> bool:
        return y < len(table) and x < len(table[y]) and table[y][x] in whites

    def sums(y: int, x: int, order: int) -> tuple[int, int]:
        if pair := re.fullmatch("([0-9]{0,2})[,:]([0-9]{0,2})", word := table[y][x]):
            return int(pair[1] or 0), int(pair[2] or 0)
        high, low = divmod(int(word), 100)
        if not (high and low) and is_white(y + 1, x) != is_white(y, x + 1):
            return (high + low, 0) if is_white(y + 1, x) else (0, high + low)
        return (high, low) if order > 0 else (low, high)

    clues = [
        (y, x)
        for y, row in enumerate(table)
        for x, word in enumerate(row)
        if word not in (black, *whites)
        and re.fullmatch("[0-9]{1,4}|[0-9]{0,2}[,:][0-9]{0,2}", word)
    ]
    # Nothing says which half of a packed number is which, but the sums each way have one total.
    orders = [{cell: sums(*cell, order) for cell in clues} for order in (1, -1)]
    fitting = [pairs for pairs in orders if sum(d - a for d, a in pairs.values()) == 0]
    if orders[0] != orders[1] and len(fitting) != 1:
        raise InputError("it is unclear which sums run down: write them like 14\\11")
    tokens = {cell: SumPair.token(*pair) for cell, pair in (fitting or orders)[0].items()}
    marks = dict.fromkeys(whites, BLANK) | {black: FILLED}
    texts = (
        " ".join(tokens.get((y, x)) or marks.get(word, word) for x, word in enumerate(row))
        for y, row in enumerate(table)
    )
    return [row._replace(text=text) for row, text in zip(rows, texts, strict=True)]
