"""Typed text of a named genre: sorting its lines into sheets, by that genre's kinds of clue."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from betsukai.formats.decode import Line
from betsukai.formats.readers.boards import grid_kind
from betsukai.formats.readers.cages import is_cage_line
from betsukai.formats.readers.cells import BRACKETS, CODE, ERROR_CELL, cells_in, is_rule, words_in
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault
from betsukai.formats.readers.lines import on_one_line
from betsukai.formats.readers.sheet import SIZE, Sheet, key_in, typed_keys
from betsukai.formats.readers.sheet_entry import line_entry, sheet_entry
from betsukai.formats.readers.signs import is_between_rows, without_signs
from betsukai.formats.readers.spaces import with_blanks
from betsukai.genres.names import GENRE_KEYS, genre_called, genre_hinted, genre_in_title, is_named
from betsukai.model.clues.pairs import goes_on, is_drawn
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.link_layers import Links

CLUE_SECTIONS = ("cages", "less", "regions")
COMMENT = re.compile(rf"\s*(//|%|```|#(?!{ERROR_CELL})\s*(?:[^\W\d_] )?(?![xX]{{3}})[^\W\d_]{{3}})")

_RULE = re.compile(
    r"={3,}|(?=.*-\+-)[-+=]+|\+-{3,}\+|\|(?: ?:?-{3,}:? ?\|)+|(?=.*[─═])[\u2500-\u257f ]+"
)
_WORDS = re.compile(r"[A-Z][a-z]{3}|([A-Z][a-z]{1,2}|[a-z]{3}) [a-z]{3}|[\u3000-\uffff]{2}")
_LINK = re.compile(
    r"[0-9][^\s.]*[:#]\S+|[0-9]\S{9,}|[!-~]{31,}|.*(://|\?\w+[/=]|\w/[0-9]+/[0-9]).*"
)
_COUNTED = re.compile(r"\s*([0-9]{1,2})(?:\s+([0-9]{1,2})\s+([0-9]{1,3}))?\s*")
# A comment, nothing, Excel's word for its separator, or a date.
_IDLE = re.compile(rf'{COMMENT.pattern}| *$|("?sep=.?"?|20[0-9]{{2}}-[01][0-9]-[0-3][0-9])\s*$')
_ALIASES = {"clues": "grid", "givens": "grid", "answer": "solution", "boxes": "box"}
_ALIASES |= {"signs": "less", "areas": "regions", "sums": "cages", "targets": "cages"}
_MOST_LINES, _MOST_ROWS, _MOST_COMMENTS = 2000, 200, 120


def read(stretch: Iterator[Line], context: Context) -> Entries:
    lines, kind = list(stretch), grid_kind(str(context.genre))
    comments = [line.text for line in lines if COMMENT.match(line.text)][:_MOST_COMMENTS]
    sheets = list(_sheets(list(with_blanks(_without_code(lines), kind)), kind))
    if not sheets[-1].has_body:
        last = sheets.pop()
        for sheet in sheets[-1:]:  # the words at the end are about the last puzzle
            sheet.prose = [*(sheet.prose or [Line(0, "", "")]), *last.prose]
            sheet.keys = last.keys | sheet.keys
    for sheet in [sheet for sheet in sheets if not _is_margin(sheet)] or sheets:
        sheet.comments, sheet.grid = comments, sheet.sections.pop("grid", [])
        sheet.answer = sheet.sections.pop("solution", [])
        sheet.answer += [sheet.keys["solution"]] if "solution" in sheet.keys else []
        if not (sheet.grid and on_one_line(sheet.grid[0], kind.genre)):
            yield attempt(sheet.line, sheet_entry, sheet, context)
            continue
        for row in sheet.grid:
            entry = on_one_line(row, kind.genre) or fault(row.number, "not a puzzle")
            if isinstance(entry, Entry):
                entry = attempt(row.number, line_entry, entry, sheet, context)
            yield entry


def named_key(line: Line) -> tuple[str, Line]:
    """A key of one or two letters is a cage's name. One such as `type` may give the genre."""
    name, value = key_in(line)
    if name in GENRE_KEYS and is_named(genre_called(value.text)):
        return "genre", value
    return ("", line) if len(name) <= 2 or is_drawn(line.text) else (name, value)


def is_title(lines: Sequence[Line], at: int) -> bool:
    """Whether a line is words, and not a link or a row of a map of letters."""
    text = lines[at].text.strip(" \t,;")
    if _LINK.fullmatch(text) or re.search("[0-9.]{26}", text):
        return False
    is_name = re.search("[A-Za-z]{4}", text) and (genre_hinted(text) or genre_in_title(text))
    if is_name and re.search("[A-Za-z]{5}", text):
        return True
    if not (is_name or _WORDS.search(text)):
        return False
    above, below = (
        0 <= n < len(lines) and len(near := lines[n].text.strip()) == len(text) and near.isalnum()
        for n in (at - 1, at + 1)
    )
    return not (text.isalnum() and text.isascii() and (above or (below and not text.istitle())))


def _is_margin(sheet: Sheet) -> bool:
    """Whether it is just a spreadsheet's empty rows, as above a title."""
    lines = (line for lines in sheet.sections.values() for line in lines)
    return not (sheet.keys or sheet.prose or any(line.text.strip(" \t,;") for line in lines))


def _without_code(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        is_section = named_key(line)[0] in ("solution", "answer", *CLUE_SECTIONS)
        text = line.text.removesuffix("[") if is_section else CODE.sub("", line.text)
        if not BRACKETS.fullmatch(text.strip()):
            yield line._replace(text=text)


def _sheets(lines: list[Line], kind: type[GridPuzzle]) -> Iterator[Sheet]:
    """After a whole grid, a blank line, a title, a size or a repeated key starts the next."""
    titles = {line.number for at, line in enumerate(lines) if is_title(lines, at)}
    numbers = {line.number for line in lines if line.text.strip(" ")}
    written = _without_rules([line for line in lines if not _IDLE.match(line.text)])
    rows = {line.number for line in written if not named_key(line)[0]} - titles
    lone = {n for n in rows if rows.isdisjoint((n - 1, n + 1))}  # as in a double-spaced grid
    written = [w for w in written if w.text.strip("-_*~ ") or w.number not in lone or lone == rows]
    sheet, section = Sheet(written[0].number if written else 1), "grid"
    for at, line in enumerate(written):
        key, value = named_key(line)
        if own := next((n for n, k in kind.field_kinds.items() if k.claims(line.text)), None):
            sheet.sections.setdefault(own, []).append(line)
            continue
        name = "grid" if key in ("puzzle", "board") and not value.text else _ALIASES.get(key, key)
        follows_gap, has_rows = line.number - 1 not in numbers, any(sheet.sections.values())
        is_prose = not name and line.number in titles
        is_answer = section == "solution" and not (follows_gap and sheet.sections[section])
        is_size = not (name or is_answer) and _is_size(written[at : at + 2], kind, not has_rows)
        if name:
            is_own = name in ("solution", *typed_keys(kind.genre))
            is_own |= name == "grid" and not value.text
            is_again = name in sheet.keys or (name in sheet.sections and key in (name, "answer"))
            starts = is_again or (follows_gap and not is_own)
        else:
            is_apart = follows_gap and lone != rows and {line.number, written[at - 1].number} - lone
            is_next = is_apart and not _goes_on(sheet, section, written, at, kind)
            starts = bool(is_prose or is_size or is_next)
        if starts and has_rows:
            yield sheet
            sheet, section = Sheet(line.number), "grid"
        if is_prose:
            sheet.prose.append(line)
        elif is_size:
            sheet.keys["size"] = line
            counted = _COUNTED.fullmatch(line.text)
            if counted and counted[3] and "stars" in kind.field_kinds:
                sheet.keys["stars"] = line._replace(text=counted[3])
        elif name and value.text and name != "grid":
            sheet.keys[name] = value
        elif len(below := sheet.sections.setdefault(section := name or section, [])) < _MOST_LINES:
            below += [value] * bool(value.text)
    yield sheet


def _is_size(pair: list[Line], kind: type[GridPuzzle], is_first: bool) -> bool:
    """Whether a line is the size of the grid that starts on the next, and perhaps its stars."""
    text = pair[0].text
    if not pair[1:] or not (size := SIZE.fullmatch(text) or _COUNTED.fullmatch(text)):
        return False
    below = pair[1].text
    widths = {len(below.split()), len(words_in(below)), len(cells_in(without_signs(below)))}
    if len(words_in(below)) == len(words_in(text)) and not re.search("[x×]", text):
        return False
    fits = any(int(side) in widths for side in size.groups()[:2] if side)
    if size[2] is None:
        return fits and is_first and (kind.is_square or int(size[1]) > 3)
    return is_first or (fits and len(words_in(below)) > 3)


def _goes_on(sheet: Sheet, name: str, lines: list[Line], at: int, kind: type[GridPuzzle]) -> bool:
    """Whether what follows a gap is more of a section."""
    rows, text = sheet.sections.get(name), lines[at].text
    if rows and "same" in kind.field_kinds and name in ("grid", "solution"):
        return goes_on([row.text for row in rows], text)
    if name == "solution":
        return not rows or _lacks_rows(rows, len(sheet.sections.get("grid", [])), kind)
    if not rows:
        is_clues = re.search("[<>]", text) or is_cage_line(text)
        is_map = name == "cages" and "." not in cells_in(text)
        return bool(name in ("grid", "regions") or is_clues or is_map)
    if "less" in kind.field_kinds:
        if name == "less" or is_between_rows(text):
            return name != "less" or bool(re.search("(?i)r[0-9]", text))
        rows = [row._replace(text=without_signs(row.text)) for row in rows]
        rows = [row for row in rows if row.text.strip()] or rows
    if not kind.is_square and not (kind.clue_kinds and "regions" in kind.field_kinds):
        return _complete_a_grid(rows, sheet.size() or (), lines, at)
    side, squares = len(cells_in(rows[0].text)), 1
    if "cages" in kind.field_kinds:
        if is_cage_line(text) or any(is_cage_line(row.text) for row in rows):
            return is_cage_line(text)
        side, squares = len(words_in(rows[0].text)), 2
        side = side if len(rows) >= side else len(cells_in(rows[0].text))
    elif "regions" in kind.field_kinds and kind.clue_kinds and name == "grid":
        squares = 2
    return len(rows) < squares * (1 if side > kind.max_side else side)


def _lacks_rows(answer: list[Line], height: int, kind: type[GridPuzzle]) -> bool:
    """A drawing may have empty lines, so only its size shows where it ends."""
    if issubclass(kind.layer, Links):
        return answer[-1].number - answer[0].number + 1 < 2 * height - 1
    rows = [row for row in answer if not (is_between_rows(row.text) or is_rule(row.text))]
    side = len(cells_in(without_signs(rows[len(rows) // 2].text if rows else "")))
    return len(rows) < (side if kind.is_square else height)


def _complete_a_grid(rows: list[Line], size: Sequence[int], lines: list[Line], start: int) -> bool:
    """Whether the lines after a gap are what a grid lacks for its size, or else to be square."""
    if (width := len(words_in(rows[0].text))) in size:
        return len(rows) < sum(size) - width
    below = takewhile(lambda line: not named_key(line)[0], lines[start : start + _MOST_ROWS])
    piece = [line for n, line in enumerate(below, lines[start].number) if line.number == n]
    is_like = {len(words_in(line.text)) for line in piece} == {width} and not is_title(lines, start)
    is_part = is_like and not size and len({len(rows), len(piece), width}) == 3
    if is_part and len(rows) + len(piece) != width:
        raise fault(piece[0].number - 1, "is this a gap in one grid? Give each puzzle a `size:`")
    return is_part  # equal parts are two puzzles, and so is a square one


def _without_rules(lines: list[Line]) -> list[Line]:
    """Without rules, or the empty header of a Markdown table. An answer may be drawn with them."""
    kept, is_answer = list[Line](), False
    for line in lines:
        if name := named_key(line)[0]:
            is_answer = name in ("solution", "answer")
        if is_answer or not _RULE.fullmatch(line.text.strip()):
            kept.append(line)
        elif "|" in line.text and kept and not kept[-1].text.strip("| "):
            kept.pop()
    return kept
