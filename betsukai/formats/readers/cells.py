"""The cells on one line of a typed grid, and what else such a line might be."""

import re
from collections.abc import Sequence
from math import isqrt

from betsukai.formats.decode import Line
from betsukai.model.boxes import DIGITS
from betsukai.model.rows import BLANK, Grid, split_rows

# What people put in an empty cell, whatever the genre.
BLANKS = ".-_?·・•‧∙‐‑–—―−ー□"
# What they paint a picture with, and what they leave beside it.
PAINTS = "#█■▓●◼⬛@"
PAPERS = "░○◻⬜"
CROSSES = "xX×"
# Stands for a spreadsheet's cell that holds `NaN` or the like, so that an error has its column.
WORD = "…"
NUMBER = "№"  # and for one that holds a number that no cell can
ERROR_CELL = r"[A-Z/0]{3,5}[!?]?[,;\t]"  # a spreadsheet's, after a `#` that opens no comment
NUMBERED = {str(number): digit for number, digit in enumerate(DIGITS, 1)}

_NOTHING = re.compile(r"\b(?:None|null|nil)\b(?=.*[\]})])")
_AS_BLANK = str.maketrans(dict.fromkeys(BLANKS, BLANK))
_WALLS = re.compile(r"[|!¦│┃║]")
_WRAPPING = re.compile(r"""["'`“”‘’\[\]{}()]""")
_COMPACT = re.compile(r"[0-9A-Za-z.#_-]+")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,2})\.0+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,2}|-1\.0+")
_SIGNED = re.compile(r"-1(\.0+)?|\+[1-9]")
_RULE = re.compile(r"[-–—_=~*+|:.`\s\u2500-\u257f]*")
_GROUPS = re.compile(r"\s*[^|\s\\]{2,5}(\|[^|\s\\]{2,5})+\s*")  # such as a Sudoku's boxes
BRACKETS = re.compile(r"[\[\]{}()]+[,;]?|\"{3}|'{3}")  # round an array or a string
# What a program puts before an array's first row, if more rows follow, and after its last.
CODE = re.compile(r"^[A-Za-z_][^=:]{0,60}?[=:(][\w. (]{0,20}(?=[\[{] ?(?:[\[{]|$))|, ?dtype=.*")
# A picture's row may start with # too.
COMMENT = re.compile(rf"//|%|```|#(?!{ERROR_CELL}|[{PAINTS}.·・□░xXoO_\-\s,;|\"]*$)|# [-_.]{{3,}}$")
BLOG_HEADER = re.compile(r"#(\s+[0-9][0-9,.]*)+")  # a nonogram's column clues
_CROSSING = re.compile(r"[=~+`\u2500-\u257f]|[*:.]-{3}|-{3}[*:]")
_WORD = re.compile(r"[^\W\d_ー]{2,}|[^\W\d_ー\x00-\u2fff]")
_STRAY_WORD = re.compile(r"(?=.*[a-zN])[^.]{2,12}")
# A row of a loop, with the two ways that it leaves each cell.
COMPASS = re.compile(r"\s*(?:(?:n[sew]|s[ew]|ew|[-.x])(?:\s+|$)){2,}")
_NUMBER_SIGN = re.compile(r"\W*n[or]\b\.? ?[0-9]+\W*", re.IGNORECASE)


def words_in(text: str) -> list[str]:
    """The cells of a row, in any genre: its fields if it has separators, or else its characters."""
    fields = _fields(text)
    if len(fields) == 1 or _GROUPS.fullmatch(text):
        return [*"".join(fields)]
    return [field[0] if field in ("███", "###") else field for field in fields]  # as we draw a wall


def cells_in(text: str) -> str:
    """As `words_in`, where a cell is one character, and so needs no separator. `.` is empty."""
    if _COMPACT.fullmatch(text):
        return text.translate(_AS_BLANK)
    fields = _without_signs(_fields(text))
    if len(fields) >= 10:  # only so large a Sudoku has numbers of two digits
        fields = [NUMBERED.get(field.lstrip("0") or field, field) for field in fields]
    if len(fields) >= 4 and re.search("[,;\t]", text) and sum(len(f) > 1 for f in fields) == 1:
        fields = [WORD if _STRAY_WORD.fullmatch(field) else field for field in fields]
    if len(fields) >= 3 and 2 * sum(len(field) == 1 for field in fields) > len(fields):
        # Among cells of one character, `12` or `-2` is one cell too, and not two.
        fields = [NUMBER if re.fullmatch("-[0-9]+|[0-9]{2,}", field) else field for field in fields]
    if all(len(field) <= 1 for field in fields):
        return "".join(field or BLANK for field in fields).translate(_AS_BLANK)
    return "".join("".join(fields).split()).translate(_AS_BLANK)


def _without_signs(fields: list[str]) -> list[str]:
    """Programs write -1 for a blank, and +5 for a digit that the player has placed."""
    if len(fields) < 2 or not all(len(f) <= 1 or _NUMBER.fullmatch(f) for f in fields):
        return fields
    is_grouped = len(fields) == 2 and len(set(fields)) == 2 and all(len(f) == 2 for f in fields)
    return fields if is_grouped else [BLANK if _SIGNED.fullmatch(f) else f for f in fields]


def _fields(text: str) -> list[str]:
    if text.lstrip().startswith(("[", "{", "(")):
        text = re.sub(r"(?<=[\]})]);$", "", _NOTHING.sub(BLANK, text).rstrip()).removesuffix(",")
    text = _WRAPPING.sub("", text)
    for delimiter in ";,\t":
        if delimiter in text:
            fields = [field.strip() for field in text.split(delimiter)]
            spaced = [field for field in fields if " " in field or _WALLS.search(field)]
            if all(re.search("[a-z]{3}", field) for field in spaced):
                return [_WHOLE_NUMBER.sub(r"\1", f) if len(f) > 2 else f for f in fields]
    walled = [field.strip() for field in _WALLS.split(text.strip())]
    if len(walled) > 2 and not any(" " in field or "," in field for field in walled):
        return walled[not walled[0] : len(walled) - (not walled[-1])]
    return re.sub("[;,]", " ", " ".join(walled)).split()


def as_square(cells: str) -> Grid:
    """The rows of a square that is written on one line. There are none if it can't be one."""
    side = isqrt(len(cells))
    return split_rows(cells, side) if side >= 4 and side * side == len(cells) else ()


def box_in(lines: Sequence[Line], band: int = 0) -> tuple[int, int] | None:
    """The box that a Sudoku's walls draw, or else its rules, which are `band` rows apart."""
    side, parted = len(lines), (_WALLS.split(line.text) for line in lines)
    widths = {len(cells_in(group)) for groups in parted for group in groups if group.strip()}
    width = side // band if widths == {side} and band > 1 else min(widths, default=0)
    is_box = len(widths) == 1 and 1 < width < side and side % width == 0
    return (width, side // width) if is_box else None


def is_rule(text: str) -> bool:
    """Whether a line is only a rule, such as `---+---` or `====`, and could not be a row."""
    if BRACKETS.fullmatch(text):
        return True
    if not _RULE.fullmatch(text) or re.fullmatch("`[^`]+`", text):
        return False
    return bool(_CROSSING.search(_WALLS.sub("", text)))


def without_rules(texts: Sequence[str]) -> list[str]:
    """The lines that are neither blank nor rules."""
    return [text for text in texts if text.strip() and not is_rule(text.strip())]


def filler_of(text: str) -> str | None:
    """The one character of a line such as `-----` or `#####`, which may be a row or a rule."""
    marks = set(text) - set(" \t|")
    return marks.pop() if len(marks) == 1 and marks <= set("-–—_*#") else None


def is_decoration(line: Line, among: Sequence[Line]) -> bool:
    """Whether a line such as `-----` is a rule, and not a row of the grid that it stands by."""
    if not (filler := filler_of(line.text)):
        return False
    others = [other.text for other in among if other.text.strip() and not filler_of(other.text)]
    if not others:
        return False
    text = "".join(others)
    if filler == "#" or (not re.search("[0-9]", text) and filler == "*"):
        return bool(re.search("[0-9]", text))  # beside a picture, it is paint
    if len(cells_in(line.text)) != len(cells_in(others[-1])):
        # A row of blanks that is a cell short must not vanish.
        return filler not in text or len(cells_in(line.text)) > len(cells_in(others[-1])) + 1
    return filler not in text and any(blank in text for blank in BLANKS)


def _is_row_with_a_word(text: str) -> bool:
    """Whether a line is cells but for one, which holds a spreadsheet's `NaN` or the like."""
    fields = _fields(text)
    cells = sum(field.isdigit() or field in BLANKS for field in fields if len(field) == 1)
    is_delimited = max(map(text.count, ",;\t")) >= 2
    return sum(len(field) > 1 for field in fields) <= 1 and cells >= (1 if is_delimited else 4)


def is_prose(text: str) -> bool:
    """Whether a line is words. A row with a slip in it must not pass for a title."""
    words = [word for word in _WORD.findall(_NOTHING.sub("", text)) if word.strip("xXoO")]
    if not words or _is_row_with_a_word(text) or COMPASS.fullmatch(text):
        return False
    letters = "".join(words)
    is_one_case = letters.isupper() or letters.islower()
    if is_one_case and not letters.upper().strip(DIGITS + "X") and len(cells_in(text)) >= 12:
        return False  # a row of a large Sudoku
    if max(map(len, words)) >= 4 or not letters.isascii() or _NUMBER_SIGN.fullmatch(text):
        return True
    others = _WORD.sub("", text).translate(_AS_BLANK)
    return others.count(BLANK) < 2 and sum(map(str.isdigit, others)) < 5
