"""Readings that no setter could have meant, and that show a layout to have been guessed wrongly."""

import re
from collections.abc import Sequence
from itertools import chain, islice, pairwise

from betsukai.errors import InputError
from betsukai.formats.readers.entry import Entries, Entry, UnclearError
from betsukai.genres.nonogram.clues import cells_needed
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.genres.slitherlink.puzzle import Slitherlink
from betsukai.model.clues.field_clues import renumbered, where_in_pieces
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, split_rows, transposed

_PARTS_COMPARED = 12


def refuse_overlapping_grids(rows: Sequence[str]) -> None:
    """For a Sudoku whose boxes are not given. One of ten digits may well go unused, but no more."""
    clues, side = "".join(rows).replace(BLANK, ""), len(rows)
    if side > 10 and len(clues) > 2 * side and clues.isdigit():
        raise InputError(
            f"this is {side}x{side} with no digit above 9, so it is no Sudoku of that size; "
            "if it is five grids that overlap, give samurai as its genre"
        )


def is_region_map(cells: str, side: int) -> bool:
    """Whether a full square has `side` symbols, each mostly next to itself."""
    if side < 4 or BLANK in cells or sum(a == b for a, b in pairwise(cells)) < len(cells) // 3:
        return False
    return len({*cells}) == side and (
        "0" not in cells or not where_in_pieces(renumbered(split_rows(cells, side)))
    )


def likelier_genres(guess: str, rows: Sequence[str]) -> str | None:
    """What else a grid with no name may be, where the guessed genre hardly ever looks so."""
    cells = "".join(rows).lower()
    marks, is_large = {*cells}, len(cells) >= 20
    if guess == "nonogram":
        is_two_kinds = any(marks == {BLANK, *pair} for pair in ("ox", "o*", "○●"))
        return "a Binairo or a Masyu" if is_two_kinds and is_large else None
    if marks == {BLANK, *"01"} and len(cells) >= 16 and len(rows) % 2 == len(rows[0]) % 2 == 0:
        return "a Binairo"
    grid = tuple(row if BLANK in cells else row.replace("0", BLANK) for row in rows)
    clues = [line.replace(BLANK, "") for line in (*grid, *transposed(grid))]
    are_apart = not any(re.search("[^.]{2}|0", line) for line in (*grid, *transposed(grid)))
    if are_apart and sum(map(len, clues)) >= 8:
        if BLANK not in cells and guess == "slitherlink":
            return "a Hashi"
        repeats = sum(len(line) - len({*line}) for line in clues)
        if is_large and repeats >= (3 if guess == "sudoku" else 1):
            return "a Hashi or a Nurikabe"
    return "a Hashi" if guess == "slitherlink" and is_large and cells.count("4") > 1 else None


def refuse_as_loopys(puzzle: Slitherlink) -> None:
    """For an id without Loopy's `t0`. Light Up's walls are few, and mostly symmetric."""
    pattern = re.sub("[0-9]", "#", cells := "".join(puzzle.clues))
    is_like_walls = (pattern == pattern[::-1] and puzzle.density < 0.6) or puzzle.density < 1 / 3
    if len(cells) >= 20 and (is_like_walls or "4" in cells):
        raise InputError("this id could be Loopy's or Light Up's; name its genre with --genre")


def overfull(puzzle: Puzzle) -> list[int]:
    """The cells needed by each of a nonogram's clues that is too long for its line."""
    if not isinstance(puzzle, Nonogram):
        return []
    lines = [(cells_needed(clue), puzzle.width) for clue in puzzle.rows]
    lines += [(cells_needed(clue), puzzle.height) for clue in puzzle.columns]
    return [needed for needed, room in lines if needed > room]


def refuse_overfull(puzzle: Puzzle) -> None:
    """One clue that is too long is a setter's slip. Most of them are a misreading."""
    needs, lines = overfull(puzzle), puzzle.width + puzzle.height
    most = max(needs, default=0)
    is_thin = min(puzzle.width, puzzle.height) == 1
    if len(needs) > lines // 2 or (is_thin and most > 3 * lines):
        raise InputError(
            f"this reads as a {puzzle.width}x{puzzle.height} nonogram with a clue that needs "
            f"{most} cells; put each clue on a line of its own"
        )


def refuse_pencil_marks(head: Sequence[str]) -> None:
    """A square of groups of digits, each in rising order, is a Sudoku's candidates."""
    rows = [groups for text in head if len(groups := re.findall("[0-9]+", text)) >= 4]
    side = len(rows[0]) if rows else 0
    if side not in (4, 6, 8, 9) or len(rows) < side or {len(row) for row in rows} != {side}:
        return
    groups = [group for row in rows for group in row]
    digits = "0123456789"[: side + 1]
    is_rising = all(list(group) == sorted(set(group) & set(digits)) for group in groups)
    is_parted = not any(re.search(r"[0-9][.,;]", text) for text in head[:side] if " " in text)
    if is_rising and is_parted and sum(len(group) > 1 for group in groups) >= len(groups) // 6:
        raise InputError(
            "this is a grid of pencil marks, which does not say which digits are given; "
            "write only the givens"
        )


def if_all_explained(entries: Entries) -> Entries:
    """Typed text is the last resort. Scraps beside other things are parts of a layout unknown."""
    first = list(islice(entries, _PARTS_COMPARED))
    puzzles = [entry for entry in first if isinstance(entry, Entry)]
    scraps = [entry for entry in puzzles if entry.is_guess and _may_be_scrap(entry.puzzle)]
    sizes = {(entry.puzzle.width, entry.puzzle.height) for entry in scraps}
    unclear = sum(isinstance(entry, UnclearError) for entry in first)
    is_list = any(1 < width <= 3 and width < height for width, height in sizes)  # of numbers
    are_scraps = scraps and (len(scraps) < len(first) or len(sizes) > 1 or is_list)
    if are_scraps or 0 < unclear < len(first):
        seen = "; ".join(map(_part, first[:4]))
        raise InputError(
            f"this layout is not known, and no reading explains all of it ({seen}); "
            "if the parts are puzzles, name their genre"
        )
    yield from chain(first, entries)


def _part(entry: Entry | InputError) -> str:
    if isinstance(entry, InputError):
        return str(entry).partition(";")[0]
    puzzle = entry.puzzle
    what = "grid" if entry.is_guess else puzzle.genre
    return f"line {entry.line} starts a {puzzle.width}x{puzzle.height} {what}"


def _may_be_scrap(puzzle: Puzzle) -> bool:
    """Whether a guessed Slitherlink may as well be some other file's size, clues or picture."""
    is_thin = min(puzzle.width, puzzle.height) == 1
    return isinstance(puzzle, Slitherlink) and (is_thin or BLANK not in "".join(puzzle.clues))
