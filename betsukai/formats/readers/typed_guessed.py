"""Typed text whose genre may have to be guessed: sorting its lines into sheets, as a stream."""

import re
from collections.abc import Iterator

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers import pieces
from betsukai.formats.readers.cells import (
    BLOG_HEADER,
    CODE,
    COMMENT,
    cells_in,
    filler_of,
    is_prose,
    is_rule,
)
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault
from betsukai.formats.readers.lattices import flattened
from betsukai.formats.readers.leftovers import weighed
from betsukai.formats.readers.lines import CLASSIC, classic_entry, on_one_line, square_entry
from betsukai.formats.readers.sheet import Sheet, key_in
from betsukai.formats.readers.sheet_entry import line_entry, sheet_entry
from betsukai.genres.names import genre_called, rule_named
from betsukai.genres.slitherlink.puzzle import Slitherlink

_ALIASES = {"license": "licence", "by": "author", "name": "title", "boxes": "box"}
_TEXT_KEYS = frozenset(("title", "author", "licence", "source", "comment", "note", "copyright"))
_SECTION = re.compile(
    r'["\[#]* ?(?:(row|horizontal|across|行)|(col|column|vertical|down|列)|(solution|answer|goal))'
    r's?(?: clues| hints)?[\]"]* ?(?:\([^)]*\) ?)?(?:[:=](.*)|[\s,;]*)',
    re.IGNORECASE,
)
_CLUE = re.compile(r"(?:(?:r|c|row|col|column) ?[0-9]+ ?[:)].*|(?:[0-9]{1,3}[a-z]?(?:[\s,;]+|$))+)")
_REMARK = re.compile(r"(?<=[0-9._-])\s+(#|//)\s*[^\W\d].*")
# No puzzle has so many lines, even double-spaced and with its answer.
_MOST_LINES = 4 * Slitherlink.max_side + 10
_MOST_CHARACTERS = 8 * Slitherlink.max_side**2
_MOST_KEYS, _MOST_PROSE = 60, 20


def read(lines: Iterator[Line], context: Context) -> Entries:
    sorter = _Sorter(context)
    for line in flattened(lines):
        sorter.take(line)
        # The newest puzzle is held back, as the lines below it may yet add a rule.
        yield from sorter.done[:-1]
        del sorter.done[:-1]
    sorter.end_file()
    yield from sorter.done


class _Sorter:
    """Fills a sheet from lines, and reads it once a line shows that it is whole."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.done: list[Entry | InputError] = []
        self._sheet = Sheet()
        self._piece: list[Line] = []
        self._section: list[Line] | None = None  # the clues or the answer that is being filled
        self._gap = self._last_gap = self._last_height = self._lines = self._size = 0
        # Whether the last puzzle was a Sudoku on one line, and whether such lines have titles.
        self._in_list = self._has_titles = False
        self._follows_bare_sudoku = False  # with nothing above it that could bear on the next
        self._comments: list[str] = []  # those since the last puzzle began
        self._refused: Sheet | None = None  # a heading that refuses the whole list below it

    def take(self, line: Line) -> None:
        text = line.text.strip()
        if self._follows_bare_sudoku and CLASSIC.fullmatch(text):  # a list may have millions
            self.done.append(classic_entry(text, line.number))
            return
        self._follows_bare_sudoku = False
        if self._piece or self._section is not None or self._sheet.grid:
            self._lines, self._size = self._lines + 1, self._size + len(text)
        if text and (
            self._lines > _MOST_LINES + self._gap or max(self._size, len(text)) > _MOST_CHARACTERS
        ):
            raise fault(line.number, "this puzzle is past the size limit")
        if not text or is_rule(text):
            self._take_gap(line)
        elif section := _SECTION.fullmatch(text):
            self._open_section(line, section)
        elif COMMENT.match(text) and not self._is_in_colour(text):
            self._take_comment(line, text)
        elif self._section is not None and _CLUE.fullmatch(text.lower()):
            self._section.append(line)
        else:
            self._take_content(line, text)

    def end_puzzle(self) -> None:
        self._end_piece()
        self._end_sheet()

    def end_file(self) -> None:
        """What is left belongs to no later puzzle, so it is about the last."""
        self.end_puzzle()
        self._check_last(self._sheet.unread())
        self._check_last({"type": " ".join(line.text for line in self._sheet.prose)})

    def _check_last(self, fields: dict[str, str]) -> None:
        if self.done and isinstance(last := self.done[-1], Entry):
            self.done[-1] = attempt(last.line, weighed, last, fields)

    def _genre(self) -> str | None:
        line = self._sheet.keys.get("genre")
        return (line and genre_called(line.text)) or self.context.genre

    def _is_in_colour(self, text: str) -> bool:
        inks = "".join(self._sheet.colours())
        return bool(inks) and not text.lower().strip(inks + "#.-_ \t,;0123456789")

    def _in_answer(self) -> bool:
        return self._section is self._sheet.answer

    def _take_content(self, line: Line, text: str) -> None:
        is_unclosed = sum(map(text.count, "[{")) != sum(map(text.count, "]}"))
        if is_unclosed and self._section is None and CODE.search(text) and not rule_named(text):
            if text[0].isalpha():
                self.end_puzzle()
            line = line._replace(text=(text := CODE.sub("", text)))
        name, value = key_in(line)
        name = _ALIASES.get(name, name)
        is_text = name in _TEXT_KEYS or (self._in_answer() and not self._section)
        if not is_text and self._take_whole_puzzle(line):
            return
        if name:
            self._take_key(name, value)
        elif is_prose(text := _REMARK.sub("", line.text)) and not self._is_in_colour(text):
            self._take_prose(line)
        elif self._section is not None:
            self._section.append(line._replace(text=text))
        elif cells_in(text):
            self._take_row(line._replace(text=text))

    def _take_whole_puzzle(self, line: Line) -> bool:
        is_open = self._sheet.has_body or bool(self._piece)
        genre = self._genre()
        # A row of a wide grid must not be taken for a whole Sudoku.
        entry = on_one_line(line, None if is_open and genre == "sudoku" else genre, self._in_list)
        if entry is None:
            return False
        if is_open or self._section is not None:
            self.end_puzzle()
        sheet, self._sheet = self._sheet, Sheet()
        sheet.comments, self._comments = self._comments, []
        above = sheet if sheet.keys or sheet.prose or sheet.comments else self._refused
        if sheet.prose and self._in_list and not self._has_titles:
            self.context.notice(sheet.prose[0].number, "skipped, as it is not a puzzle")
        self._has_titles |= bool(sheet.prose) and not self._in_list
        if above and isinstance(entry, Entry):
            entry = attempt(line.number, line_entry, entry, above, self.context)
            if above is sheet:
                is_heading = not (self._in_list or sheet.keys or isinstance(entry, Entry))
                self._refused = sheet if is_heading else None
        if isinstance(entry, Entry):
            self._in_list = entry.puzzle.genre == "sudoku"
        self._follows_bare_sudoku = self._in_list and not above
        self.done.append(entry)
        return True

    def _take_key(self, name: str, value: Line) -> None:
        follows_grid = bool(self._piece)
        self._end_piece()
        if len(self._sheet.sections) != 1 or name in self._sheet.keys:
            self._end_sheet()
        if follows_grid:
            self._check_last(Sheet(keys={name: value}).unread())
        if len(self._sheet.keys) < _MOST_KEYS:
            self._sheet.keys[name] = value

    def _take_prose(self, line: Line) -> None:
        if len(self._sheet.sections) == 1 and self._section is not None:
            self._section.append(line)  # it is in the middle of the clues, and is refused there
            return
        self.end_puzzle()
        if len(self._sheet.prose) < _MOST_PROSE:
            self._sheet.prose.append(line)

    def _take_comment(self, line: Line, text: str) -> None:
        if all(filler_of(row.text) for row in self._piece) and not self._sheet.grid:
            self._piece.clear()  # a banner round the comment
        self._end_piece()
        self._gap += 1
        if len(self._comments) < _MOST_PROSE:
            self._comments.append(text)
        if BLOG_HEADER.fullmatch(text) and not self._sheet.sections:
            self._end_sheet()
            self._sheet.column_clues = line

    def _open_section(self, line: Line, section: re.Match[str]) -> None:
        rows, columns, _, inline = section.groups()
        inline = (inline or "").strip(' \t,;"')
        self._end_piece()
        if not (rows or columns):
            if not self._sheet.has_body:  # it answers a puzzle of one line, which has gone
                self._sheet = Sheet()
            self._section = self._sheet.answer = [line._replace(text=inline)] if inline else []
            return
        name = "rows" if rows else "columns"
        if self._sheet.grid or name in self._sheet.sections:
            self._end_sheet()
        if inline.isdigit() and not self._sheet.sections:
            self._sheet.keys["height" if rows else "width"] = line._replace(text=inline)
            return
        clues = re.split(r"\]\s*,\s*\[|[/|;]", inline) if inline else []
        if len(clues) == 1 and ", " in inline:
            clues = inline.split(",")
        self._sheet.line = self._sheet.line or line.number
        self._section = [line._replace(text=clue.strip() or "0") for clue in clues]
        self._sheet.sections[name] = self._section

    def _take_gap(self, line: Line) -> None:
        is_blank = not line.text.strip()
        is_row = is_blank and pieces.is_empty_row(line, self._piece, self._sheet)
        if self._section is None and is_row:
            self._piece += [line] * (self._lines < _MOST_LINES)
        elif self._section is None:
            self._end_piece()
            self._gap += is_blank
        elif self._in_answer() and is_blank and _has_whole_answer(self._sheet):
            self._end_sheet()
        elif (self._in_answer() or is_blank) and self._lines < _MOST_LINES:
            self._section.append(line)
        else:
            self._gap += 1

    def _take_row(self, line: Line) -> None:
        self._in_list = False
        if "\t" not in line.text and not "".join(row.text for row in self._piece[:3]).strip("\t"):
            self._piece.clear()
        is_between = self._piece and pieces.is_rule_after(self._piece, line)
        if is_between or (self._piece and pieces.ends_before(self._piece, line, self._genre())):
            self._end_piece()
        if not is_between:
            self._piece.append(line)

    def _end_piece(self) -> None:
        piece, self._piece = self._piece, []
        grid = self._sheet.grid
        if not any(line.text.strip() for line in piece):
            return
        if len(grid) == 1 and pieces.is_heading(grid[0]):
            piece, grid[:] = grid + piece, []
        if grid and not self._continues(piece):
            if len(piece) == 1 and filler_of(piece[0].text):
                return
            self._end_sheet()
        if self._sheet.grid:
            self._sheet.gaps += [piece[0].number - 1] * bool(self._gap)
            self._last_gap = self._gap
            self._sheet.band = self._sheet.band or len(grid) * (not self._gap)
        elif len(piece) == 1 and filler_of(piece[0].text) and not self._genre():
            return
        else:
            self._sheet.comments, self._comments = self._comments, []
            first = pieces.row_in_key(self._sheet, piece)
            size, piece = (None, [first, *piece]) if first else pieces.split_heading(piece)
            if size:
                self._sheet.keys.setdefault("size", size)
        self._sheet.grid += piece
        self._sheet.line = self._sheet.grid[0].number
        self._gap, self._last_height = 0, len(piece)

    def _continues(self, piece: list[Line]) -> bool:
        grid, is_double_spaced = self._sheet.grid, self._last_height == len(piece) == 1
        is_square = len(grid) == len(cells_in(grid[-1].text))
        if is_double_spaced and is_square and self._gap > self._last_gap > 0:
            return False
        return pieces.continues(self._sheet, piece, self._last_height, self._genre())

    def _end_sheet(self) -> None:
        sheet = self._sheet
        if self.context.genre == "sudoku" and _are_small_sudokus(sheet.grid):
            self.done += [attempt(n, square_entry, text, "sudoku") for n, text, _ in sheet.grid]
        elif sheet.has_body:
            self.done.append(attempt(sheet.line, sheet_entry, sheet, self.context))
        if sheet.has_body or self._in_answer():
            self._sheet = Sheet()
        self._section = None
        self._lines = self._size = self._last_gap = 0


def _has_whole_answer(sheet: Sheet) -> bool:
    rows = [line for line in sheet.grid or sheet.sections.get("rows", []) if line.text.strip()]
    return sum(bool(line.text.strip()) for line in sheet.answer) >= max(1, len(rows))


def _are_small_sudokus(lines: list[Line]) -> bool:
    """Whether lines of 16 cells are each a 4x4, and not the rows of a 16x16 with few clues."""
    rows = [cells_in(line.text) for line in lines]
    cells = "".join(rows)
    is_sparse = len(rows) == 16 and cells.count(".") + cells.count("0") > 220
    return bool(rows) and len(rows[0]) == 16 and not cells.strip("01234.") and not is_sparse
