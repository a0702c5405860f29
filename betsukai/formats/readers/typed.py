"""Text as people type it: finding where each puzzle starts and ends among titles and comments."""

import re
from collections.abc import Iterator
from contextlib import suppress

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import PAINTS, cells_in, filler_of, is_prose, is_rule
from betsukai.formats.readers.entry import Context, Entries, Entry, attempt, fault
from betsukai.formats.readers.grids import SUDOKU_SIDES, looks_like_sudoku
from betsukai.formats.readers.lines import on_one_line, square_entry
from betsukai.formats.readers.sheet import SIZE, Sheet, credited, entry_of, is_decoration
from betsukai.puzzles.slitherlink import Slitherlink

_KEY = re.compile(r'[\s"]*([^\W\d_][\w ]{0,24}?)\s*[:=]\s*(?!//)(.*?)[\s,;]*')
_ALIASES = {"license": "licence", "by": "author", "name": "title", "boxes": "box"}
_TEXT_KEYS = frozenset(("title", "author", "licence", "source", "comment", "note", "copyright"))
_SECTION = re.compile(
    r'[\s"\[#]*(?:(row|horizontal|across|行)|(col|column|vertical|down|列)|(solution|answer|goal))'
    r's?(?: clues| hints)?[\]"]*\s*(?:\([^)]*\)\s*)?(?:[:=]\s*(.*?))?[\s,;]*',
    re.IGNORECASE,
)
_BLOG_HEADER = re.compile(r"#(\s+[0-9][0-9,.]*)+")
_COMMENT = re.compile(rf"//|%|#(?![{PAINTS}.·・□░xXoO_\-\s,;|\"]*$)|#\s+(?!.*#)[-_.]{{3}}")
_REMARK = re.compile(r"(?<=[0-9._-])\s+(#|//)\s*[^\W\d].*")
_LABEL = re.compile(r"\(?[0-9]{1,7}[.):]?|[0-9]{1,4}([-./])[0-9]{1,2}\1[0-9]{1,4}|[0-9]+/[0-9]+")
# No puzzle has so many lines, even double-spaced and with its answer.
_MOST_LINES = 4 * Slitherlink.max_side + 10
_MOST_PROSE = 20


def read(lines: Iterator[Line], context: Context) -> Entries:
    gatherer = _Gatherer(context)
    for line in lines:
        gatherer.take(line)
        if gatherer.done:
            yield from gatherer.done
            gatherer.done.clear()
    gatherer.end_puzzle()
    yield from gatherer.done


class _Gatherer:
    """Sorts lines into sheets. A *piece* is a run of rows, and one grid may be in several."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.done: list[Entry | InputError] = []
        self._sheet = Sheet()
        self._piece: list[Line] = []
        self._section: list[Line] | None = None
        self._gap = self._last_gap = self._last_height = 0
        self._count = 0
        self._in_list = False

    def take(self, line: Line) -> None:
        text = line.text.strip()
        self._count += self._sheet.has_body or bool(self._piece)
        if not text or is_rule(text):
            self._take_gap(line)
        elif section := _SECTION.fullmatch(text):
            self._open_section(line, section)
        elif _COMMENT.match(text) and not self._is_in_colour(text):
            self._take_comment(line, text)
        else:
            self._take_content(line, text)
        if self._count > _MOST_LINES and text:
            raise fault(line.number, "this puzzle is past the size limit")

    def end_puzzle(self) -> None:
        self._end_piece()
        self._end_sheet()

    def _take_content(self, line: Line, text: str) -> None:
        key = _KEY.fullmatch(text) if ":" in text or "=" in text else None
        name = re.sub("^color", "colour", key[1].lower()) if key else ""
        name = _ALIASES.get(name, name)
        is_answer = self._section is not None and self._section is self._sheet.answer
        if name not in _TEXT_KEYS and not is_answer and self._take_whole_puzzle(line):
            return
        if self._section is not None and re.match("(r|c|row|col|column) ?[0-9]+$", name):
            self._section.append(line)
        elif key:
            self._take_key(name, line, key[2])
        elif is_prose(text := _REMARK.sub("", line.text)) and not self._is_in_colour(text):
            self._take_prose(line)
        elif self._section is not None:
            self._section.append(line._replace(text=text))
        else:
            self._take_row(line._replace(text=text))

    def _is_in_colour(self, text: str) -> bool:
        inks = "".join(key[-1] for key in self._sheet.keys if key.startswith("colour "))
        return bool(inks) and not text.lower().strip(inks + "#.-_ \t,;0123456789")

    def _take_whole_puzzle(self, line: Line) -> bool:
        if self._section is not None and re.fullmatch(
            r"([0-9]{1,3}[a-z]?[\s,;]*)+", line.text[:40]
        ):
            return False
        entry = on_one_line(line, self._genre(), self._in_list)
        if entry is None:
            return False
        self.end_puzzle()
        if isinstance(entry, Entry) and (self._sheet.keys or self._sheet.prose):
            if self._in_list and self._sheet.prose and not self._has_titles:
                self.context.notice(self._sheet.prose[0].number, "skipped, as it is not a puzzle")
            self._has_titles = bool(self._sheet.prose) and (self._has_titles or not self._in_list)
            entry = attempt(line.number, credited, entry, self._sheet, self.context)
            self._sheet = Sheet()
        self._in_list = (isinstance(entry, InputError) and self._in_list) or _is_sudoku(entry)
        self.done.append(entry)
        return True

    _has_titles = False

    def _genre(self) -> str | None:
        if "genre" in self._sheet.keys and not self._sheet.has_body:
            with suppress(InputError):
                return self._sheet.genre(None)
        return self.context.genre

    def _take_key(self, name: str, line: Line, value: str) -> None:
        self._end_piece()
        is_unfinished = len(self._sheet.sections) == 1 and name not in self._sheet.keys
        if not is_unfinished:
            self._end_sheet()
        raw = re.split("[:=：]", line.raw, maxsplit=1)[-1].strip()
        if name in _TEXT_KEYS and not re.search(r"[,;\t]{2}$", raw):  # a spreadsheet's padding
            value = raw
        if name.startswith("colour ") or len(self._sheet.keys) < _MOST_PROSE + 16:
            self._sheet.keys[name] = Line(line.number, value.strip('"'), value)

    def _take_prose(self, line: Line) -> None:
        if len(self._sheet.sections) == 1 and self._section is not None:
            self._section.append(line)  # it is in the middle of the clues, so it is refused there
            return
        self.end_puzzle()
        if len(self._sheet.prose) < _MOST_PROSE and not line.text.startswith("sep="):
            self._sheet.prose.append(line)

    def _take_comment(self, line: Line, text: str) -> None:
        if all(filler_of(row.text) for row in self._piece) and not self._sheet.grid:
            self._piece.clear()  # a banner round the comment
        if _BLOG_HEADER.fullmatch(text) and not self._sheet.sections:
            self.end_puzzle()
            self._sheet.column_clues = line

    def _open_section(self, line: Line, section: re.Match[str]) -> None:
        rows, columns, _, inline = section.groups()
        self._end_piece()
        if not (rows or columns):
            self._section = self._sheet.answer = [line._replace(text=inline)] if inline else []
            if not self._sheet.has_body:  # the answer to a puzzle of one line, which is gone
                self._sheet = Sheet(answer=self._section)
            return
        name = "rows" if rows else "columns"
        if self._sheet.grid or name in self._sheet.sections:
            self._end_sheet()
        if inline and inline.isdigit() and not self._sheet.sections:
            self._sheet.keys["height" if rows else "width"] = line._replace(text=inline)
            return
        clues = re.split(r"\]\s*,\s*\[|[/|;]", inline) if inline else []
        if len(clues) == 1 and " " in clues[0] and "," in clues[0]:
            raise fault(line.number, f"put each of the {name} on a line of its own")
        self._section = self._sheet.sections[name] = [line]
        self._section += [line._replace(text=clue.strip() or "0") for clue in clues]

    def _take_gap(self, line: Line) -> None:
        if self._section is not None:
            is_answer = self._section is self._sheet.answer
            if is_answer and self._section and not line.text.strip() and self._has_whole_answer():
                self._end_sheet()
            elif is_answer or not line.text.strip():
                self._section += [line] * (self._count < _MOST_LINES)
        elif self._is_empty_row(line):
            self._piece.append(line)
        else:
            self._end_piece()
            self._gap += not line.text.strip()

    def _has_whole_answer(self) -> bool:
        clues = self._sheet.grid or self._sheet.sections.get("rows", [])[1:]
        written = (
            sum(bool(line.text.strip()) for line in part) for part in (self._section or [], clues)
        )
        return next(written) >= next(written)

    def _is_empty_row(self, line: Line) -> bool:
        """Whether a line of white space is a row of blanks: tabs, or spaces for blanks."""
        last = self._piece[-1].text if self._piece else None
        if line.text.strip():
            return False
        if "\t" in line.text:
            return (
                last is None or last.count("\t") == line.text.count("\t") == len(cells_in(last)) - 1
            )
        if last is None or not re.fullmatch("[0-4 ]*", last):
            return bool(line.text) and "size" in self._sheet.keys and last is None
        if "size" in self._sheet.keys and "  " in "".join(row.text for row in self._piece):
            return len(self._piece) < (self._sheet.size() or (0, 0))[1]
        return len(line.text) == len(last) > 1 and " " in last

    def _take_row(self, line: Line) -> None:
        piece = self._piece
        self._in_list = False
        if piece and not piece[0].text.strip() and "\t" in piece[0].text and "\t" not in line.text:
            piece.clear()
        if piece and filler_of(line.text) and is_decoration(line, piece):
            self._end_piece()
            return
        if not cells_in(line.text):
            return
        if self._is_whole_sudoku(piece) and line.text.strip(",;\t"):
            self._end_piece()
        self._piece.append(line)

    def _is_whole_sudoku(self, lines: list[Line]) -> bool:
        if len(lines) not in SUDOKU_SIDES or len(cells_in(lines[0].text)) != len(lines):
            return False
        cells = [cells_in(line.text) for line in lines]
        is_sudoku = self._genre() == "sudoku" or looks_like_sudoku("".join(cells))
        return is_sudoku and bool(lines[0].text.strip(",;\t")) and len(set(map(len, cells))) == 1

    def _end_piece(self) -> None:
        piece, self._piece = self._piece, []
        if not any(line.text.strip() for line in piece):
            return
        if self._sheet.grid and not self._continues(piece):
            if all(filler_of(line.text) for line in piece) and len(piece) == 1:
                return
            self._end_sheet()
        if self._sheet.grid:
            self._sheet.gaps += [piece[0].number - 1] * bool(self._gap)
            self._last_gap = self._gap
        else:
            piece = self._without_heading(piece)
        self._sheet.grid += piece
        self._gap, self._last_height = 0, len(piece)

    def _continues(self, piece: list[Line]) -> bool:
        """Whether a piece is more of the grid before it, and not the next puzzle."""
        grid = self._sheet.grid
        held, new = ([cells_in(line.text) for line in part] for part in (grid, piece))
        width = len(held[-1])
        if len(grid) == 1 and len(new[-1]) != width and _is_heading(grid[0]):
            self._sheet.grid, piece[:0] = [], grid
            return True
        with suppress(InputError):
            if (size := self._sheet.size()) and width in size:
                height = size[0] + size[1] - width
                return len(held) < height or len(held) + len(new) in (
                    2 * height + 1,
                    3 * height + 1,
                )
        if len(new[-1]) != width and min(len(held), len(new)) > 1:
            return False
        if all(is_decoration(line, grid) for line in piece):
            return False
        if self._genre() == "sudoku" or looks_like_sudoku("".join(held + new)):
            return len(held) + len(new) <= width and len(new[-1]) == width
        if self._last_height == len(new) == 1:
            return not self._last_gap or self._gap <= self._last_gap
        if min(self._last_height, len(new)) == 1:
            return True
        makes_square = len(held) + len(new) == width
        return (len(held) != len(new) and (makes_square or min(len(held), len(new)) == 2)) or (
            makes_square and width == 4
        )

    def _without_heading(self, piece: list[Line]) -> list[Line]:
        """Take a size or a number from above a grid, if it can't be the grid's first row."""
        while len(piece) > 1 and filler_of(piece[0].text) and is_decoration(piece[0], piece):
            piece = piece[1:]
        if len(piece) == 1 and filler_of(piece[0].text) and not self._genre():
            return []
        first, *rest = piece
        if len(rest) > 1 and first.text.strip().isdigit() and rest[0].text.strip().isdigit():
            both = f"{first.text} {rest[0].text}"
            if _declares(both, rest[1:]) and len(cells_in(rest[1].text)) > len(
                rest[0].text.strip()
            ):
                first, rest = first._replace(text=both), rest[1:]
        if not rest:
            return piece
        width, text = len(cells_in(rest[-1].text)), first.text.strip().strip(",;")
        is_row = len(cells_in(first.text)) == width
        if SIZE.fullmatch(text) and (
            _declares(text, rest)
            if is_row
            else " " in text or "x" in text.lower() or _declares(text, rest)
        ):
            if is_row and "x" not in text and " " in rest[0].text.strip():
                self.context.notice(first.number, "read as the size, not as a row")
            self._sheet.keys.setdefault("size", first._replace(text=text))
            return rest
        is_slip = not text.strip("01234.") and len(rest) != width and text != str(width)
        if not is_row and _LABEL.fullmatch(text) and not (is_slip and len(text) >= width - 2):
            if text == str(width) or (len(rest) == width - 1 and len(text) >= width - 2):
                self._sheet.keys.setdefault("size", first._replace(text=str(width)))
            return rest
        return piece

    def _end_sheet(self) -> None:
        sheet = self._sheet
        if sheet.has_body:
            self.done += self._entries(sheet)
            self._sheet = Sheet()
        elif sheet.answer is not None:
            self._sheet = Sheet()
        self._section = None
        self._count = self._last_gap = 0

    def _entries(self, sheet: Sheet) -> list[Entry | InputError]:
        rows = [cells_in(line.text) for line in sheet.grid[:17]]
        if self.context.genre == "sudoku" and rows and len(rows[0]) == 16:
            cells = "".join(rows)
            if not cells.strip("01234.") and (len(rows) != 16 or cells.count(".") < 200):
                return [attempt(line.number, square_entry, line, "sudoku") for line in sheet.grid]
        return [entry_of(sheet, self.context)]


def _is_sudoku(entry: Entry | InputError) -> bool:
    return isinstance(entry, Entry) and entry.puzzle.genre == "sudoku"


def _is_heading(line: Line) -> bool:
    return bool(SIZE.fullmatch(line.text) or _LABEL.fullmatch(line.text.strip()))


def _declares(text: str, rows: list[Line]) -> bool:
    """Whether a line is the size of the rows below it, with or without an answer's edges."""
    if not (size := SIZE.fullmatch(text)):
        return False
    first, second, width = int(size[1]), int(size[2]), len(cells_in(rows[0].text))
    found = [(width, len(rows)), (len(rows), width), ((len(rows) - 1) / 3, width)]
    return (first, second) in found
