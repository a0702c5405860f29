"""From a sheet of any genre to its puzzle, with its credits, its answer and its caveats."""

import re

from betsukai.errors import InputError
from betsukai.formats.answers.layouts import answer_in
from betsukai.formats.decode import Line
from betsukai.formats.readers.boards import board_in
from betsukai.formats.readers.cells import box_in, cells_in, words_in
from betsukai.formats.readers.clue_lists import blog_entry, listed_entry
from betsukai.formats.readers.clues import rgb_of
from betsukai.formats.readers.entry import Context, Entry, attempt, credited, fault
from betsukai.formats.readers.grids import Hints, grid_entry
from betsukai.formats.readers.leftovers import caveat_in, weighed
from betsukai.formats.readers.rows import rows_in
from betsukai.formats.readers.sheet import Sheet
from betsukai.genres.names import GUESSED, genre_mentioned, is_named, refuse_titles, refuse_variant
from betsukai.model.english import with_article
from betsukai.model.puzzle import Puzzle


def sheet_entry(sheet: Sheet, context: Context) -> Entry:
    genre = _checked_genre(sheet, context)
    if is_named(context.genre):
        entry = Entry(board_in(sheet, context))
    else:
        entry = _guessed(sheet, genre, context)
    puzzle = entry.puzzle
    if genre and "genre" in sheet.keys and genre not in (puzzle.genre, "variant"):
        said, found = with_article(genre), with_article(puzzle.genre)
        raise InputError(f"it says that it is {said}, and has {found}'s clues")
    if (size := sheet.size()) and sorted(size) != sorted((puzzle.width, puzzle.height)):
        said, found = f"{size[0]}x{size[1]}", f"{puzzle.width}x{puzzle.height}"
        line = sheet.keys.get("size") or sheet.keys["width"]
        raise fault(line.number, f"the size is given as {said}, and the puzzle is {found}")
    if sheet.grid and not (size or puzzle.is_square):  # which confirm a reading
        _tell_of_guesses(sheet, puzzle, context)
    return _completed(entry, sheet, genre, context)


def line_entry(entry: Entry, sheet: Sheet, context: Context) -> Entry:
    """A puzzle of one line, with what the lines round it say."""
    genre = _checked_genre(sheet, context)
    own = {*sheet.keys} & {*entry.puzzle.field_kinds} - {"box"} if is_named(genre) else ()
    for name in (*sheet.sections, *own):
        raise InputError(f"this line is a whole puzzle, so it can't take {name!r} too")
    return _completed(entry, sheet, genre, context)


def answered(entry: Entry, lines: list[Line], context: Context, number: int = 0) -> Entry:
    try:
        return entry._replace(answer=answer_in(lines, entry.puzzle))
    except InputError as error:
        context.notice(number or lines[0].number, f"the solution is not used: {error}")
    return entry


def _checked_genre(sheet: Sheet, context: Context) -> str | None:
    """Other rules are refused first, as they are the likelier cause of a fault in the clues."""
    genre = sheet.genre(context.genre)
    if "genre" not in sheet.keys and genre not in GUESSED:
        for title in sheet.titles if genre else (line.text for line in sheet.prose):
            refuse_variant(title, genre)
    caveat_in(sheet.unread(genre), genre=genre)
    return genre


def _guessed(sheet: Sheet, genre: str | None, context: Context) -> Entry:
    colours = {letter: rgb_of(line.text) for letter, line in sheet.colours().items()}
    if sheet.sections:
        return listed_entry(sheet, colours, context)
    if sheet.column_clues and (entry := blog_entry(sheet.column_clues, sheet.grid)):
        return entry
    kinds = (sheet.keys[key].text for key in ("type", "puzzle") if key in sheet.keys)
    titles = " ".join([*sheet.titles, *kinds])
    hints = Hints(genre_mentioned(titles) if titles else None, _box(sheet), colours)
    entry = grid_entry(rows_in(sheet.grid, sheet.size(), genre), genre, hints)
    if entry.answer and {*"".join(cells_in(line.text) for line in sheet.grid).lower()} == {*"xo"}:
        context.notice(sheet.line, "o is read as painted, and x as blank")
    is_drawn = not hints.box and len(sheet.grid) == entry.puzzle.height
    return credited(entry, {}, box_in(sheet.grid, sheet.band)) if is_drawn else entry


def _completed(entry: Entry, sheet: Sheet, genre: str | None, context: Context) -> Entry:
    if "genre" not in sheet.keys or genre == "variant":  # a title may be all that names a rule
        short = (text for text in sheet.comments if len(text.split()) <= 6)  # as a title is
        refuse_titles(entry.puzzle, *sheet.titles, *short)
    # Words above a list of one-line puzzles are the list's title.
    texts = {"title": sheet.prose[0].raw.strip(" ,;\t")} if sheet.prose and sheet.line else {}
    texts |= {name: line.raw for name, line in sheet.keys.items()}
    box = _box(sheet) if "box" in entry.puzzle.field_kinds else None
    entry = weighed(credited(entry, texts, box), sheet.unread(genre))
    if not (lines := sheet.answer):
        return entry
    entry, puzzle = answered(entry, lines, context), entry.puzzle
    if entry.answer and not puzzle.has_shape(entry.answer):  # the empty lines of a drawing count
        at = {line.number: line for line in lines}
        spaced = [at.get(n, Line(n, "", "")) for n in range(min(at), max(at) + 1)]
        entry = answered(entry, spaced, context)
    rest = Sheet(grid=lines[len(puzzle.answer.progress_of(puzzle.given_marks)) :])
    if rest.grid[2:] and isinstance(attempt(0, sheet_entry, rest, context), Entry):
        raise fault(rest.grid[0].number, "a puzzle follows a solution: is a blank line missing?")
    return entry


def _box(sheet: Sheet) -> tuple[int, int] | None:
    if (line := sheet.keys.get("box")) is None:
        return None
    if len(sides := re.findall("[0-9]{1,9}", line.text)) != 2:
        raise fault(line.number, f"a box is written like 3x2, not {line.text!r:.20}")
    return int(sides[0]), int(sides[1])


def _tell_of_guesses(sheet: Sheet, puzzle: Puzzle, context: Context) -> None:
    size = f"{puzzle.width}x{puzzle.height}"
    if 0 < len(sheet.gaps) < puzzle.height - 1:
        context.notice(sheet.gaps[0], f"read as a gap within one {size} grid, not between two")
    table = [words for line in sheet.grid if (words := words_in(line.text))]
    rim = [*table[:1], *table[-1:], *([row[end] for row in table] for end in (0, -1))]
    if table and len(table[-1]) >= puzzle.width and not all(map(any, rim)):
        is_whole = (len(table[-1]), len(table)) == (puzzle.width, puzzle.height)
        cells = f"empty outer cells are {'counted' if is_whole else 'left out'}"
        context.notice(sheet.line, f"read as {size}: {cells}; a line `size: WxH` settles it")
