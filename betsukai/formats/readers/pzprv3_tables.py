"""The tables of a pzprv3 file, for the genres that are read from their kinds of clue."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import Line
from betsukai.formats.readers.entry import Entry, fault, number_in
from betsukai.genres import declared
from betsukai.genres.sudoku.links import sudoku_box
from betsukai.links.walls import side_by_side, stacked
from betsukai.model.boxes import DIGITS, as_digits
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.english import with_article
from betsukai.model.link_layers import Links, LinksAndCells
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

Table = list[list[str]]


def table_in(lines: Sequence[Line], width: int, height: int) -> list[tuple[int, list[str]]]:
    if len(lines) < height:
        raise InputError(f"the pzprv3 text ends after {len(lines)} of {height} rows")
    # Pencil marks ride on a cell, in brackets.
    table = [(n, re.sub(r"\[[^\]\[]*\]", "", text).split()) for n, text, _ in lines[:height]]
    for number, cells in table:
        if len(cells) != width:
            raise fault(number, f"{len(cells)} cells, and the size says {width}")
    return table


class _Tables:
    """Each is taken from the front. `clues` is the first, which may have the answer's marks too."""

    def __init__(self, lines: Iterator[Line], width: int, height: int) -> None:
        self.lines, self.width, self.height = lines, width, height
        self.clues: Table = []

    def take(self, wider: int = 0, higher: int = 0) -> Table:
        width, height = self.width + wider, self.height + higher
        lines = list(islice(self.lines, height if width else 0))
        table = [cells for _, cells in table_in(lines, width, len(lines) if not width else height)]
        self.clues = self.clues or table
        return table

    def tokens(self, token: Callable[[str], str]) -> Fields:
        return {"clues": [[token(word) for word in row] for row in self.take()]}

    def number(self, what: str) -> int:
        return number_in(next(self.lines, Line(0, "", "")).text, what)


def _numbers(untold: str) -> Callable[[_Tables], Fields]:
    words = {"-": untold, "#": BLANK, "+": BLANK}
    return lambda tables: tables.tokens(lambda word: words.get(word, word))


def _arrow(word: str) -> str:
    if not (clue := re.fullmatch("([0-4]),(-?[0-9]*)", word)):
        return word
    return f"{clue[2]}{'?^v<>'[int(clue[1])]}" if clue[1] != "0" and clue[2].isdigit() else UNKNOWN


def _sums(tables: _Tables) -> Fields:
    """The top row and the left column have one sum each. The others are across, then down."""

    def token(word: str, y: int, x: int) -> str:
        sums = [max(int(n), 0) for n in re.findall("-?[0-9]{1,3}", word)]
        if not (y and x):
            return SumPair.token(sum(sums) * (y == 0), sum(sums) * (x == 0))
        return SumPair.token(sums[1], sums[0]) if len(sums) == 2 else word

    rows = enumerate(tables.take(1, 1))
    return {"clues": [[token(word, y, x) for x, word in enumerate(row)] for y, row in rows]}


def _regions(tables: _Tables) -> Fields:
    stars, _ = tables.number("the stars"), tables.number("the count of regions")
    return {"stars": stars, "regions": renumbered(tables.take())}


def _digits(tables: _Tables) -> Fields:
    words = [word.replace("-", BLANK) for row in tables.take() for word in row]
    return {"clues": as_digits(words, tables.width), "box": sudoku_box(tables.width)}


def _signs(tables: _Tables) -> Fields:
    size = tables.width, tables.height
    words = [word for row in tables.take(-1, 0) + tables.take(0, -1) for word in row]
    if {*words} - {*"0ab"}:
        raise other_rules("Minarism with differences")
    signs = zip(side_by_side(*size) + stacked(*size), words, strict=True)
    less = [pair if word == "a" else pair[::-1] for pair, word in signs if word != "0"]
    return {"clues": [BLANK * size[0]] * size[1], "less": less}


_CLUES: dict[str, Callable[[_Tables], Fields]] = {
    "akari": _numbers(FILLED),
    "nurikabe": _numbers(UNKNOWN),
    "hashi": _numbers(UNKNOWN),
    "masyu": lambda tables: tables.tokens(lambda word: {"1": "w", "2": "b"}.get(word, word)),
    "yajilin": lambda tables: tables.tokens(_arrow),
    "kakuro": _sums,
    "star-battle": _regions,
    "futoshiki": _signs,
    "sudoku": _digits,
}


def tables_entry(genre: str, lines: Sequence[Line]) -> Entry:
    if genre not in _CLUES:
        raise InputError(f"{with_article(genre)} is not read from pzprv3: use its URL")
    lines = [lines[0], *lines] if genre == "sudoku" else lines  # which has one line for its size
    height, width = number_in(lines[0].text, "the height"), number_in(lines[1].text, "the width")
    check_size(kind := declared(genre).puzzle, width, height)
    flags = [line.text for line in lines[2:3] if line.text in ("f", "o", "ob", "b")]
    if flags not in ([], ["b"]):
        raise other_rules(f"the variant {flags[0]!r}")
    tables = _Tables(iter(lines[2 + len(flags) :]), width, height)
    puzzle = kind.from_fields(_CLUES[genre](tables), {})
    with suppress(InputError):  # the file may stop after the clues
        answer = _answer(tables, puzzle)
        is_begun = any(
            m not in (BLANK, given)
            for m, given in zip(puzzle.answer.marks_in(answer), puzzle.given_marks, strict=True)
        )
        is_whole = BLANK in puzzle.marks or BLANK not in "".join(answer)
        return Entry(puzzle, answer if is_begun and is_whole else None)
    return Entry(puzzle)


def _answer(tables: _Tables, puzzle: Puzzle) -> Grid:
    layer = puzzle.answer
    if isinstance(layer, Links):
        held = {"cell": tables.take()} if isinstance(layer, LinksAndCells) else {}
        held |= {"right": tables.take(-1, 0), "below": tables.take(0, -1)}
        lattice = (LinksAndCells if "cell" in held else Links).of_size(layer.width, layer.height)
        marks = {"1": FILLED, "2": "=", "#": FILLED}
        words = (held[kind][y][x] for kind, y, x in lattice.places)
        return lattice.progress_of("".join(marks.get(word, BLANK) for word in words))
    if BLANK in puzzle.marks:
        table = tables.take() if puzzle.field_kinds else tables.clues
        return tuple("".join(puzzle.marks[word == "#"] for word in row) for row in table)
    margin = layer.width - tables.width
    table = [[""] * layer.width] * margin + [[""] * margin + row for row in tables.take()]
    digits = {str(number): digit for number, digit in enumerate(DIGITS, 1)}
    cells = zip((word for row in table for word in row), puzzle.given_marks, strict=True)
    return layer.progress_of("".join(digits.get(w, BLANK) if m == UNKNOWN else m for w, m in cells))
