"""A move as text, in the words of an explanation: `r3c4 is 5`, `the top of r1c2 is a line`."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from betsukai.errors import InputError
from betsukai.formats.answers.lists import CELL, without_markup
from betsukai.model.boxes import DIGITS
from betsukai.model.english import listed, tidy
from betsukai.model.layers import DOUBLED, DRAWN, Edges, Layer
from betsukai.model.link_layers import Links
from betsukai.model.numbers import Numbers
from betsukai.model.places import Cell, Kind, Place, cell_name
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, UNKNOWN
from betsukai.solvers.engine.narration import Narrator

UNDO = "undo"

_SIDES: dict[str, tuple[Kind, int, int]] = {
    "top": ("across", 0, 0),
    "bottom": ("across", 1, 0),
    "left": ("down", 0, 0),
    "right": ("down", 0, 1),
}
_SIDE = f"({'|'.join(_SIDES)})(?: (?:side|edge))?"
_AT = "\0"  # stands for a cell
_MOVE = re.compile(
    rf"(?:the )?(?:{_SIDE} (?:of )?)?{_AT}(?: ?(-|–|=|to) ?{_AT})?(?: {_SIDE})?"
    r"(?: is | ?[:=](?=.) ?| |$)(?:an? (?=.))?(.*)"
)
_FOR_ANY = dict.fromkeys(["?", "clear", "erased", "unknown"], UNKNOWN)
_FOR_A_BLANK = ("x", "×", "0", "blank", "empty", "cross", "none")
_LONGEST = 200


class Notation:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._slots = narrator, narrator.window.slots
        self._puzzle: Puzzle = narrator.puzzle
        self._layer: Layer = self._puzzle.answer
        self._open = [at for at, mark in enumerate(self._puzzle.given_marks) if mark == UNKNOWN]
        # Such as a black cell's, which only a clue gives.
        starts = [narrator.window.options(self._slots[at]) for at in self._open]
        usable = narrator.marks_in(reduce(or_, starts, 0))
        self._unused = {*self._puzzle.given_marks}.difference(usable)

    def written(self, at: int, mark: str) -> str:
        return f"{self._layer.name(self._layer.places[at])} is {self._word(at, mark)}"

    def forms(self, *, blanks: bool = True) -> str:
        """How to write a move, for a question. It names no real place, which could be a hint."""
        firsts = {self._layer.places[at].kind == "cell": at for at in self._open}
        wanted = [m for m in self._puzzle.marks if (blanks or m != BLANK) and m not in self._unused]
        ways = []
        for is_cell, at in sorted(firsts.items()):
            marks = self._any_of(wanted, (f"`{self._word(at, mark)}`" for mark in wanted))
            if is_cell:
                ways.append(f"`rYcX is M`, where M is {marks}")
            elif isinstance(self._layer, Edges):
                sides = listed(map("`{}`".format, _SIDES), "or")
                ways.append(f"`the S of rYcX is M`, where S is {sides}, and M is {marks}")
            else:
                ways.append(
                    f"`rYcX-rYcX is M`, with the two cells that it joins, where M is {marks}"
                )
        return (
            f"A move is written as {'; or as '.join(ways)}. "
            "rYcX is the cell in row Y and column X, counted from r1c1 at the top left."
        )

    def read(self, text: str) -> tuple[int, str]:
        """A place's position in the layer, and a mark."""
        bare = re.sub("[{}]", "", without_markup(tidy(text[:_LONGEST]), self._puzzle))
        plain = " ".join(bare.lower().split()).strip("\"'")
        cells = [
            (row - 1, column - 1)
            for row, column in (map(int, filter(None, each)) for each in CELL.findall(plain))
        ]
        shape = _MOVE.fullmatch(CELL.sub(_AT, plain.replace(_AT, "?")))
        if (
            len(text) > _LONGEST
            or not shape
            or len(cells) != 1 + bool(shape[2])
            or (shape[1] and shape[3])
        ):
            raise InputError(f"{text!r:.40} is not one move. {self.forms()}")
        at = self.position_of(self._place(cells, shape[1] or shape[3]))
        word = shape[4] if shape[4] == BLANK else shape[4].removesuffix(".").strip("\"'")
        if self._layer.places[at].kind != "cell" and not word:  # a line needs only its place
            word = DOUBLED if shape[2] == "=" else DRAWN
        mark = self.mark_for(at, word)
        if shape[2] == "=" and mark != DOUBLED:
            raise InputError(f"{text!r:.40} has = between its cells, which is for a double bridge")
        return at, mark

    def position_of(self, place: Place) -> int:
        if (at := self._layer.index.get(place)) is None:
            raise InputError(f"this puzzle has no place {tuple(place)!r:.40}")
        return at

    def mark_for(self, at: int, word: str) -> str:
        marks = self._puzzle.marks
        known = dict(_FOR_ANY)
        if BLANK in marks:
            known |= dict.fromkeys(_FOR_A_BLANK, BLANK)
            known |= dict.fromkeys("1-|", marks[1]) if len(marks) == 2 or DOUBLED in marks else {}
            known |= {"2": DOUBLED} if DOUBLED in marks else {}
        else:
            known |= {BLANK: UNKNOWN} | {str(DIGITS.index(m) + 1): m for m in marks if m in DIGITS}
        for mark in marks:
            known[re.sub("^an? ", "", self._word(at, mark)).lower()] = mark
        known |= {mark.lower(): mark for mark in marks}
        if (found := known.get(re.sub("^an? ", "", word.lower()))) is None:
            words = self._any_of(marks, (self._word(at, mark) for mark in marks))
            name = self._layer.name(self._layer.places[at])
            raise InputError(f"{name} may be {words}, or ? to clear it, not {word!r:.20}")
        return found

    def _any_of(self, marks: Sequence[str], words: Iterable[str]) -> str:
        """Whole numbers are too many to list."""
        is_numbers = isinstance(self._layer, Numbers)
        return self._layer.one_of("".join(marks)) if is_numbers else listed(words, "or")

    def _word(self, at: int, mark: str) -> str:
        return mark if mark == UNKNOWN else str(self._narrator.value_at(self._slots[at], mark))

    def _place(self, cells: list[Cell], side: str | None) -> Place:
        layer, names = self._layer, "-".join(cell_name(*cell) for cell in cells)
        if not all(map(layer.has, cells)):
            raise InputError(f"{names} is off the board, whose first cell is r1c1")
        (y, x), (v, u) = min(cells), max(cells)
        place = Place("cell", y, x)
        if side:
            kind, down, across = _SIDES[side]
            place = Place(kind, y + down, x + across)
        elif cells[1:] and isinstance(layer, Links):
            place = Place("right" if y == v else "below", y, x)
        fits = place in layer.index and (place.kind in ("right", "below")) == bool(cells[1:])
        if not fits or (isinstance(layer, Links) and cells[1:] and layer.ends(place)[1] != (v, u)):
            raise InputError(f"there is no move at {names}. {self.forms()}")
        return place
