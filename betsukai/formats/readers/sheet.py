"""One typed puzzle, once its lines have been gathered."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from betsukai.errors import InputError
from betsukai.formats.answers.layouts import answer_in
from betsukai.formats.decode import Line
from betsukai.formats.readers.absurd import overfull, refuse_overfull
from betsukai.formats.readers.cells import box_in, cells_in
from betsukai.formats.readers.clues import clue_in, clue_separators, nonogram_entry, rgb_of
from betsukai.formats.readers.entry import (
    Context,
    Entry,
    amended,
    attempt,
    credits_in,
    fault,
    number_in,
)
from betsukai.formats.readers.grids import Details, grid_entry, painted
from betsukai.formats.readers.leftovers import COMMENTS, PROSE, caveat_in, weighed
from betsukai.formats.readers.rows import rows_in
from betsukai.genres.names import (
    genre_mentioned,
    genre_named,
    refuse_sudoku_variant,
    refuse_variant,
    rule_named,
)
from betsukai.genres.nonogram.clues import Clue
from betsukai.genres.sudoku.puzzle import Sudoku
from betsukai.model.english import with_article
from betsukai.model.puzzle import Fields, Puzzle

SIZE = re.compile(r"\s*([0-9]{1,10})(?:\s*[x×*,;]\s*|\s+)([0-9]{1,10})[\s,;]*(?:#.*)?", re.I)

_BLOG_ROW = re.compile(r"\s*([0-9]+(?:[,. ]+[0-9]+)*)\s+([^0-9]+)")


@dataclass
class Sheet:
    """`keys` has the value of each `key: value` line, and `prose` the other lines of words."""

    keys: dict[str, Line] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)
    grid: list[Line] = field(default_factory=list)
    sections: dict[str, list[Line]] = field(default_factory=dict)
    column_clues: Line | None = None
    answer: list[Line] | None = None
    gaps: list[int] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    band: int = 0  # the rows above the first rule within its grid

    @property
    def has_body(self) -> bool:
        return bool(self.grid or self.sections)

    @property
    def line(self) -> int:
        return min(lines[0].number for lines in (self.grid, *self.sections.values()) if lines)

    def size(self) -> tuple[int, int] | None:
        """The size that is declared. A size line may have either side first."""
        if (line := self.keys.get("size")) and (size := SIZE.fullmatch(line.text)):
            return int(size[1]), int(size[2])
        if line and re.fullmatch("[0-9]{1,10}", line.text):
            return int(line.text), int(line.text)
        if "width" in self.keys and "height" in self.keys:
            return (
                number_in(self.keys["width"].text, "the width"),
                number_in(self.keys["height"].text, "the height"),
            )
        return None

    def colours(self) -> dict[str, Line]:
        return {key[-1]: value for key, value in self.keys.items() if key[:-1] == "colour "}

    def has_whole_answer(self) -> bool:
        rows = self.grid or self.sections.get("rows", [])[1:]
        written = [line for line in self.answer or [] if line.text.strip()]
        return len(written) >= max(1, sum(bool(line.text.strip()) for line in rows))

    def credits(self) -> Fields:
        credits = {"title": self.prose[0].raw.strip().strip(",;\t")} if self.prose else {}
        return credits | credits_in({name: line.raw for name, line in self.keys.items()})

    def unread(self) -> dict[str, str]:
        """The keys that may be rules. One with no value has it on the lines below."""
        keys = {key: line for key, line in self.keys.items() if key not in ("genre", "title")}
        texts = {key: line.text or "..." * bool(rule_named(key)) for key, line in keys.items()}
        return texts | {
            PROSE: "\n".join(line.text for line in self.prose),
            COMMENTS: "\n".join(self.comments),
        }

    def genre(self, given: str | None) -> str | None:
        """The genre that the sheet declares, or else the given one. Variants are refused."""
        caveat_in(self.unread())
        if "genre" in self.keys:
            return genre_named(self.keys["genre"].text)
        for line in () if given else self.prose:
            refuse_variant(line.text)
        return given

    def check_titles(self, puzzle: Puzzle) -> None:
        """A title or a comment may be all that says that a Sudoku has other rules."""
        if isinstance(puzzle, Sudoku) and "genre" not in self.keys:
            titles = [*self.prose, *filter(None, [self.keys.get("title")])]
            short = (text for text in self.comments if len(text.split()) <= 6)  # as a title is
            refuse_sudoku_variant(puzzle, *(line.text for line in titles), *short)


def entry_of(sheet: Sheet, context: Context) -> Entry | InputError:
    return attempt(sheet.line, _entry, sheet, context)


def credited(entry: Entry, sheet: Sheet, context: Context) -> Entry:
    """A puzzle of one line, with what the `key: value` lines above it say."""
    sheet.genre(context.genre)
    sheet.check_titles(entry.puzzle)
    credits = replace(sheet, prose=[]).credits()
    entry = entry._replace(puzzle=amended(entry.puzzle, credits, _box(sheet)))
    return weighed(entry, sheet.unread())


def _entry(sheet: Sheet, context: Context) -> Entry:
    genre = sheet.genre(context.genre)
    colours = {letter: rgb_of(line.text) for letter, line in sheet.colours().items()}
    titles = [*sheet.prose, *filter(None, map(sheet.keys.get, ("title", "type", "puzzle")))]
    hint = genre_mentioned(" ".join(line.text for line in titles)) if titles else None
    details = Details(sheet.credits(), hint, _box(sheet), colours)
    if sheet.sections:
        entry = _listed_clues(sheet, details, context)
    elif sheet.column_clues and all(_BLOG_ROW.fullmatch(line.text) for line in sheet.grid):
        entry = _blog(sheet.column_clues, sheet.grid, details)
    else:
        entry = grid_entry(rows_in(sheet.grid, sheet.size(), genre), genre, details)
        _tell_of_guesses(sheet, entry, context)
        if not details.box and len(sheet.grid) == entry.puzzle.height:
            entry = entry._replace(puzzle=amended(entry.puzzle, {}, box_in(sheet.grid, sheet.band)))
    sheet.check_titles(puzzle := entry.puzzle)
    if genre and "genre" in sheet.keys and puzzle.genre != genre:
        said, found = with_article(genre), with_article(puzzle.genre)
        raise InputError(f"it says that it is {said}, and has {found}'s clues")
    if (size := sheet.size()) and sorted(size) != sorted((puzzle.width, puzzle.height)):
        found = f"{puzzle.width}x{puzzle.height}"
        raise InputError(f"the size is given as {size[0]}x{size[1]}, and the puzzle is {found}")
    entry = weighed(entry, sheet.unread())
    return answered(entry, sheet.answer, context) if sheet.answer else entry


def answered(entry: Entry, lines: list[Line], context: Context, number: int = 0) -> Entry:
    try:
        return entry._replace(answer=answer_in(lines, entry.puzzle))
    except InputError as error:
        context.notice(number or lines[0].number, f"the solution is not used: {error}")
    return entry


def _box(sheet: Sheet) -> tuple[int, int] | None:
    if (line := sheet.keys.get("box")) is None:
        return None
    if not (box := SIZE.fullmatch(line.text)):
        raise fault(line.number, f"a box is written like 3x2, not {line.text!r:.20}")
    return int(box[1]), int(box[2])


def _tell_of_guesses(sheet: Sheet, entry: Entry, context: Context) -> None:
    puzzle = entry.puzzle
    size = f"{puzzle.width}x{puzzle.height}"
    if sheet.size() or isinstance(puzzle, Sudoku):  # then its shape confirms the reading
        return
    if 0 < len(sheet.gaps) < puzzle.height - 1:
        context.notice(sheet.gaps[0], f"read as a gap within one {size} grid, not between two")
    edges = (sheet.grid[0], sheet.grid[-1])
    if re.search("[,;\t]", edges[1].text) and puzzle.height > 1:
        is_whole = (len(cells_in(edges[1].text)), len(sheet.grid)) == (puzzle.width, puzzle.height)
        if not is_whole or any(not line.text.strip(",;\t") for line in edges):
            rest = "are counted" if is_whole else "are left out"
            context.notice(
                sheet.line,
                f"read as {size}: empty outer cells {rest}; a line `size: WxH` settles it",
            )
    if entry.answer and set("".join(cells_in(line.text) for line in sheet.grid).lower()) == {*"xo"}:
        context.notice(sheet.line, "o is read as painted, and x as blank")


def _listed_clues(sheet: Sheet, details: Details, context: Context) -> Entry:
    """Where a line has two kinds of separator, one parts clues, and does so on every line."""
    texts = [line.text.strip(" \t,;") for lines in sheet.sections.values() for line in lines[1:]]
    ways = next(filter(None, map(clue_separators, texts)), (None,))
    entries = [_clues_parted_by(between, sheet, details, context) for between in ways]
    if len(entries) > 1:
        size = sorted(sheet.size() or ())
        entries = [
            entry
            for entry in entries
            if size in ([], sorted((entry.puzzle.width, entry.puzzle.height)))
            and (size or not overfull(entry.puzzle))
        ]
    if len(entries) != 1:
        raise InputError("commas or spaces may part these clues; put each on a line of its own")
    refuse_overfull(entries[0].puzzle)
    return entries[0]


def _clues_parted_by(
    between: str | None, sheet: Sheet, details: Details, context: Context
) -> Entry:
    size, sections = sheet.size(), _a_clue_a_line(sheet.sections, between)
    clues = []
    for name, count in (("rows", size and size[1]), ("columns", size and size[0])):
        if name not in sheet.sections:
            raise InputError(f"a nonogram needs `rows:` and `columns:`, and this has no {name}")
        clues.append(_section(sections[name], count, context))
    return nonogram_entry(clues[0], clues[1], details.colours, details.credits)


def _a_clue_a_line(sections: dict[str, list[Line]], between: str | None) -> dict[str, list[Line]]:
    bodies = {name: lines[1:] for name, lines in sections.items()}
    if between is None:
        return bodies
    return {
        name: [
            line._replace(text=clue.strip() or "0")
            for line in lines
            if line.text.strip()
            for clue in re.split(between, line.text.strip(" \t,;"))
        ]
        for name, lines in bodies.items()
    }


def _section(lines: list[Line], count: int | None, context: Context) -> list[Clue]:
    """A blank line is an empty clue only where the declared size calls for it."""
    written = [line for line in lines if line.text.strip(" \t,;")]
    if count and len(written) < count <= len(lines) and set(written) <= set(lines[:count]):
        written = lines[:count]
    steps = {b.number - a.number for a, b in pairwise(written)}
    if not count and len(steps) > 1 and written:
        inner = lines[lines.index(written[0]) : lines.index(written[-1])]
        for gap in [line for line in inner if line not in written][:1]:
            context.notice(gap.number, "this blank line is skipped; an empty clue is written 0")
    unlabelled = (re.sub(r"^\s*[A-Za-z]* ?[0-9]+ ?[:)]", "", line.text) for line in written)
    return [
        clue_in(line._replace(text=text)) for line, text in zip(written, unlabelled, strict=True)
    ]


def _blog(above: Line, lines: list[Line], details: Details) -> Entry:
    """Column clues after a `#`, and each row's clue before its cells. Commas part blocks."""
    words = re.sub(r"\s*,\s*", ",", above.text.strip()[1:]).split()
    columns = [clue_in(above._replace(text=word)) for word in words]
    rows, cells = [], []
    for line in lines:
        row = _BLOG_ROW.fullmatch(line.text)
        assert row
        rows.append(clue_in(line._replace(text=row[1])))
        cells.append(cells_in(row[2]))
        if len(cells[-1]) != len(columns):
            raise fault(line.number, f"{len(cells[-1])} cells, under {len(columns)} column clues")
    is_solved = not any(re.search("[_?]", line.text) for line in lines) and "".join(cells).strip(
        "."
    )
    return nonogram_entry(
        rows, columns, None, details.credits, painted(cells) if is_solved else None
    )
