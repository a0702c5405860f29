"""A grid that is typed with `<` and `>` between its cells, and `^` and `v` between its rows."""

import re
from collections.abc import Sequence

from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import BLANKS
from betsukai.formats.readers.entry import fault
from betsukai.model.clues.signs import Sign

_ACROSS, _UP, _DOWN = "<>", "^∧⋀Λ˄", "vV∨⋁˅"
SIGN = re.compile(f"[{_ACROSS}{re.escape(_UP + _DOWN)}]")

Token = tuple[int, str]  # with its place on the line


def without_signs(text: str) -> str:
    return SIGN.sub(" ", text)


def is_between_rows(text: str) -> bool:
    return bool(SIGN.search(text)) and not text.strip(f" \t,;|{BLANKS}{_UP}{_DOWN}")


def rows_and_signs(lines: Sequence[Line]) -> tuple[list[Line], list[Sign]]:
    """The rows without their signs, and the signs, each with the smaller cell first."""
    tokens = [_tokens(line.text) for line in lines]
    if _is_lattice(tokens):  # every gap is written, with a blank if it has no sign
        tokens = [
            [(at, t) for at, (_, t) in enumerate(row) if SIGN.match(t) or not (at % 2 or y % 2)]
            for y, row in enumerate(tokens)
        ]
        is_gap = [bool(y % 2) for y in range(len(lines))]
    else:
        side = sum(not SIGN.match(token) for _, token in tokens[0])
        has_all = len(lines) == 2 * side - 1
        is_gap = [
            is_between_rows(line.text)
            or (has_all and y % 2 == 1 and not re.search(r"\w", line.text))
            for y, line in enumerate(lines)
        ]
    rows, signs = list[Line](), list[Sign]()
    columns: list[int] = []
    for line, row, is_between in zip(lines, tokens, is_gap, strict=True):
        y = len(rows)
        if is_between:
            if not rows or line is lines[-1]:
                raise fault(line.number, "these signs are not between two rows")
            for x, sign in _in_columns(line, row, columns):
                signs.append(((y - 1, x), (y, x)) if sign in _UP else ((y, x), (y - 1, x)))
            continue
        cells = [(at, token) for at, token in row if not SIGN.match(token)]
        columns = [at for at, _ in cells]
        for at, sign in (token for token in row if token not in cells):
            x = sum(column < at for column in columns)
            if sign not in _ACROSS or not 0 < x < len(cells):
                raise fault(line.number, f"this {sign} is not between the two cells that it is for")
            signs.append(((y, x - 1), (y, x)) if sign == "<" else ((y, x), (y, x - 1)))
        rows.append(line._replace(text=" ".join(token for _, token in cells)))
    return rows, signs


def _tokens(text: str) -> list[Token]:
    if re.search("[,;]", text) or ("\t" in text and " " not in text.strip(" ")):
        return list(enumerate(field.strip(' "') or "." for field in re.split("[,;\t]", text)))
    is_wide = len(text.split()) >= 10  # only then may a number have two digits
    found = re.finditer(r"[12][0-9]|[^\s|]" if is_wide else r"[^\s|\[\]]", text.expandtabs())
    return [(token.end() - 1, token[0]) for token in found]


def _is_lattice(tokens: list[list[Token]]) -> bool:
    return len(tokens) % 2 == 1 and all(
        len(row) == len(tokens)
        and all(token in BLANKS or SIGN.match(token) for _, token in row[1 :: 2 - y % 2])
        for y, row in enumerate(tokens)
    )


def _in_columns(line: Line, row: list[Token], columns: list[int]) -> list[Token]:
    """Each sign with the number of its column: the one that it is under, unless all are written."""
    if len(row) in (len(columns), 2 * len(columns) - 1) and row[1:]:
        step = 1 if len(row) == len(columns) else 2
        if not any(SIGN.match(token) for n, (_, token) in enumerate(row) if n % step):
            return [(x, token) for x, (_, token) in enumerate(row[::step]) if SIGN.match(token)]
    signs = []
    for at, sign in (token for token in row if SIGN.match(token[1])):
        near = [x for x, column in enumerate(columns) if column == at]
        near = near or [x for x, column in enumerate(columns) if abs(column - at) == 1]
        if len(near) != 1 or sign in _ACROSS:
            raise fault(line.number, f"the {sign} at character {at + 1} is not under a cell")
        signs.append((near[0], sign))
    return signs
