"""pzprv3: the file that puzz.link's editor saves."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile

from betsukai.errors import InputError, other_rules
from betsukai.formats.answers.edges import inside_of
from betsukai.formats.decode import Line
from betsukai.formats.readers.cells import NUMBERED, cells_in
from betsukai.formats.readers.clues import clue_in
from betsukai.formats.readers.entry import Entry, credited, fault, number_in
from betsukai.genres import GENRES, declared
from betsukai.genres.sudoku.links import sudoku_box
from betsukai.links.walls import side_by_side, stacked
from betsukai.model.boxes import as_digits
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.english import with_article
from betsukai.model.layers import Borders, Walls
from betsukai.model.link_layers import Links, LinksAndCells
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, FILLED, UNKNOWN, Grid

START = re.compile(r"pzprv3", re.IGNORECASE)


def pzprv3_entry(part: Sequence[Line]) -> Entry:
    board = _Board(part)
    entry = Entry(declared(board.genre).puzzle.from_fields(_CLUES[board.genre](board), {}))
    with suppress(InputError):  # the file may stop after the clues, or hold a solve half done
        entry = entry._replace(answer=_answer(board, entry.puzzle))
    # After the board may come `info:` and JSON, whose `metadata` has the author.
    _, _, info = "\n".join(line.raw for line in part).partition("info:")
    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        entry = credited(entry, json.JSONDecoder().raw_decode(info.strip())[0]["metadata"])
    return entry


def drawn_inside(part: Sequence[Line]) -> Grid:
    """The answer in a Slitherlink's file. Lines that make no loop are refused."""
    (board := _Board(part)).take()
    return _inside(board)


def genre_of_kind(kind: str) -> str:
    name = re.sub("_(play|edit)$", "", kind.strip().lower())
    for genre in GENRES:
        if (url := declared(genre).url) and name in url.types:
            return genre
    raise other_rules(f"the puzzle type {name!r:.30}")


def refuse_flags(flags: str, genre: str) -> None:
    """A file and a URL have the same ones. Those that change only the drawing pass."""
    node = "dot" if declared(genre).puzzle.layer is Borders else "cell"
    variants = {
        "v:": "a puzzle that its setter marked as a variant (v:)",
        "o": "the variant whose shaded cells are all outside the loop (o)",
        "f": f"the visit-every-{node} variant",
    }
    if not ((url := declared(genre).url) and flags in url.looks):
        raise other_rules(variants.get(flags[:2], f"the variant {flags!r:.20}"))


class _Board:
    """A genre, a size, and tables, which are taken from the front."""

    def __init__(self, part: Sequence[Line]) -> None:
        board = takewhile(lambda line: not line.text.startswith(("info:", "history:")), part)
        pieces = ((line, text.strip()) for line in board for text in line.text.split("/"))
        if len(lines := [Line(line.number, text, text) for line, text in pieces if text]) < 4:
            raise InputError("the pzprv3 text ends before its clues")
        self.genre, self.has_colours = genre_of_kind(lines[1].text), lines[0].text.endswith(".1")
        if self.genre not in _CLUES:
            raise InputError(f"{with_article(self.genre)} is not read from pzprv3: use its URL")
        for line in (line for line in lines if re.fullmatch("v:.*|f|ob?", line.text)):
            refuse_flags(line.text, self.genre)
        # A Sudoku has one line for its size.
        height, width, *rest = [lines[2], *lines[2:]] if self.genre == "sudoku" else lines[2:]
        self.width = number_in(width.text, "the width")
        self.height = number_in(height.text, "the height")
        check_size(declared(self.genre).puzzle, self.width, self.height)
        self.line = width.number
        self.lines = iter(rest[1:] if rest and rest[0].text == "b" else rest)
        self.clues: list[list[str]] = []  # the first table, which may have the answer's marks too

    def take(self, wider: int = 0, higher: int = 0) -> list[list[str]]:
        width, table = self.width + wider, []
        for number, text, _ in islice(self.lines, height := (self.height + higher) * bool(width)):
            table.append(re.sub(r"\[[^\]\[]*\]", "", text).split())  # pencil marks ride on a cell
            if len(table[-1]) != width:
                raise fault(number, f"{len(table[-1])} cells, and the size says {width}")
        if len(table) < height:
            raise InputError(f"the pzprv3 text ends after {len(table)} of {height} rows")
        self.clues = self.clues or table
        return table

    def tokens(self, token: Callable[[str], str]) -> Fields:
        return {"clues": [[token(word) for word in row] for row in self.take()]}

    def number(self, what: str) -> int:
        return number_in(next(self.lines, Line(0, "", "")).text, what)


def _numbers(untold: str) -> Callable[[_Board], Fields]:
    words = {"-": untold, "#": BLANK, "+": BLANK}
    return lambda board: board.tokens(lambda word: words.get(word, word))


def _arrow(word: str) -> str:
    if not (clue := re.fullmatch("([0-4]),(-?[0-9]*)", word)):
        return word
    return f"{clue[2]}{'?^v<>'[int(clue[1])]}" if clue[1] != "0" and clue[2].isdigit() else UNKNOWN


def _sums(board: _Board) -> Fields:
    """The top row and the left column have one sum each. The others are across, then down."""

    def token(word: str, y: int, x: int) -> str:
        sums = [max(int(n), 0) for n in re.findall("-?[0-9]{1,3}", word)]
        if not (y and x):
            return SumPair.token(sum(sums) * (y == 0), sum(sums) * (x == 0))
        return SumPair.token(sums[1], sums[0]) if len(sums) == 2 else word

    rows = enumerate(board.take(1, 1))
    return {"clues": [[token(word, y, x) for x, word in enumerate(row)] for y, row in rows]}


def _regions(board: _Board) -> Fields:
    board.number("the count of regions")
    return {"regions": renumbered(board.take())}


def _digits(board: _Board) -> Fields:
    words = [word.replace("-", BLANK) for row in board.take() for word in row]
    return {"clues": as_digits(words, board.width), "box": sudoku_box(board.width)}


def _signs(board: _Board) -> Fields:
    size = board.width, board.height
    words = [word for row in board.take(-1, 0) + board.take(0, -1) for word in row]
    if {*words} - {*"0ab"}:
        raise other_rules("Minarism with differences")
    signs = zip(side_by_side(*size) + stacked(*size), words, strict=True)
    less = [pair if word == "a" else pair[::-1] for pair, word in signs if word != "0"]
    return {"clues": [BLANK * size[0]] * size[1], "less": less}


def _framed(board: _Board, *, on_four_sides: bool) -> Fields:
    """One table has the cells and their margins. A number that is ticked off has a `c`."""
    table = board.take(1 + on_four_sides, 1 + on_four_sides)
    rows, inner = table[1 : 1 + board.height], slice(1, 1 + board.width)
    sides = {"top": table[0][inner], "left": [row[0] for row in rows]}
    if on_four_sides:
        sides |= {"bottom": table[-1][inner], "right": [row[-1] for row in rows]}
    board.clues = [row[inner] for row in rows]

    def number(word: str) -> object:
        found = re.fullmatch("c?(?:([0-9]{1,9})|[.]|-2)", word)
        return word if not found else int(found[1]) if found[1] else None

    return {"outside": {side: [*map(number, words)] for side, words in sides.items()}}


def _trees(board: _Board) -> Fields:
    outside, words = _framed(board, on_four_sides=False), {"1": "T", "A": BLANK, "-": BLANK}
    return outside | {"clues": [[words.get(word, word) for word in row] for row in board.clues]}


def _heights(board: _Board) -> Fields:
    """A given has a `q` before it. The other digits are the player's."""
    outside, words = _framed(board, on_four_sides=True), chain(*board.clues)
    givens = [BLANK if re.fullmatch("[0-9]+|q-2", w) else w.removeprefix("q") for w in words]
    return outside | {"clues": as_digits(givens, board.width)}


def _blocks(board: _Board) -> Fields:
    """The clues are above and beside the picture. One that is ticked off has a `c` before it."""
    left, top = (board.width + 1) // 2, (board.height + 1) // 2
    table = board.take(left, top)
    above = [[cells[left + x] for cells in table[:top]] for x in range(board.width)]
    rows, columns = (
        [[*clue_in(Line(board.line, " ".join(slots).replace("c", ""), ""))] for slots in clues]
        for clues in ([cells[:left] for cells in table[top:]], above)
    )
    return {"clues": {"rows": rows, "columns": columns}}


_CLUES: dict[str, Callable[[_Board], Fields]] = {
    "slitherlink": lambda board: {"clues": [cells_in(" ".join(row)) for row in board.take()]},
    "nonogram": _blocks,
    "sudoku": _digits,
    "akari": _numbers(FILLED),
    "nurikabe": _numbers(UNKNOWN),
    "hashi": _numbers(UNKNOWN),
    "masyu": lambda board: board.tokens(lambda word: {"1": "w", "2": "b"}.get(word, word)),
    "yajilin": lambda board: board.tokens(_arrow),
    "kakuro": _sums,
    "star-battle": lambda board: {"stars": board.number("the stars")} | _regions(board),
    "heyawake": lambda board: _regions(board) | _numbers(BLANK)(board),
    "hitori": _numbers(BLANK),
    **dict.fromkeys(("lits", "norinori"), _regions),
    "futoshiki": _signs,
    "shikaku": _numbers(UNKNOWN),
    "tents": _trees,
    "skyscrapers": _heights,
}
# The others' marks have a table of their own.
_MARKED_AMONG_CLUES = "akari", "nurikabe", "tents", "skyscrapers"


def _answer(board: _Board, puzzle: Puzzle) -> Grid | None:
    """None if the player has not begun, or has left a cell without its digit."""
    if puzzle.layer is Borders:
        inside = _inside(board)
        return inside if "".join(inside).strip(BLANK) else None
    if puzzle.genre == "nonogram":
        return None
    answer = _marks(board, puzzle)
    marks = zip(puzzle.answer.marks_in(answer), puzzle.given_marks, strict=True)
    is_begun = any(mark not in (BLANK, given) for mark, given in marks)
    return answer if is_begun and (BLANK in puzzle.marks or BLANK not in "".join(answer)) else None


def _inside(board: _Board) -> Grid:
    if board.has_colours:
        board.take()
    tables = board.take(1, 0), board.take(0, 1)
    down, across = ([[edge == "1" for edge in row] for row in table] for table in tables)
    return inside_of(across, down)


def _marks(board: _Board, puzzle: Puzzle) -> Grid:
    layer = puzzle.answer
    if isinstance(layer, Links):
        held = {"cell": board.take()} if isinstance(layer, LinksAndCells) else {}
        held |= {"right": board.take(-1, 0), "below": board.take(0, -1)}
        lattice = (LinksAndCells if "cell" in held else Links).of_size(layer.width, layer.height)
        marks = {"1": FILLED, "2": "=", "#": FILLED}
        words = (held[kind][y][x] for kind, y, x in lattice.places)
        return lattice.progress_of("".join(marks.get(word, BLANK) for word in words))
    if isinstance(layer, Walls):
        return _areas(board, layer)
    table = board.clues if puzzle.genre in _MARKED_AMONG_CLUES else board.take()
    if BLANK in puzzle.marks:
        return tuple("".join(puzzle.marks[word in ("#", "A")] for word in row) for row in table)
    margin = layer.width - board.width
    table = [[""] * layer.width] * margin + [[""] * margin + row for row in table]
    cells = zip((word for row in table for word in row), puzzle.given_marks, strict=True)
    digits = (NUMBERED.get(word, BLANK) if mark == UNKNOWN else mark for word, mark in cells)
    return layer.progress_of("".join(digits))


def _areas(board: _Board, layer: Walls) -> Grid:
    tables = {"down": board.take(-1, 0), "across": board.take(0, -1)}
    marks = ""
    for (kind, y, x), known in zip(layer.places, layer.frame, strict=True):
        v, u = y - (kind == "across"), x - (kind == "down")
        marks += FILLED if known == FILLED or tables[kind][v][u] in ("1", "2") else BLANK
    if (areas := layer.walled_by(marks)) is None:
        raise InputError("a wall parts no two areas")
    return areas
