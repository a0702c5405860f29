"""A fleet: the lengths of the ships to be placed, and the parts of them that a cell may show."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from betsukai.errors import InputError, check_type
from betsukai.model.clues.cell_clues import CellClue
from betsukai.model.clues.field_clues import Field, Size
from betsukai.model.places import DOWN, LEFT, RIGHT, UP
from betsukai.model.symmetries import Turn

LONGEST = 9
WATER, SINGLE, MIDDLE, ANY_PART = "~o#*"
ENDS = {"^": DOWN, "v": UP, "<": RIGHT, ">": LEFT}  # with the way that the ship goes on
_USUAL_SHARE, _USUAL_LONGEST = 0.29, 6  # of the cells that are ship, at most


class ShipPart(CellClue):
    pattern, choices = r"[~o#*^v<>]", "~o#*^v<>"
    in_words = "~ for water, o for a ship of one cell, # for a middle, ^ v < > for ends, * for any"
    spellings = dict(zip("≈O●■█V▲▼◀▶", "~oo##v^v<>", strict=True))
    glyphs: ClassVar = {MIDDLE: MIDDLE}
    _NOUNS: ClassVar = {WATER: "water", SINGLE: "ship of one cell", MIDDLE: "middle of a ship"}
    _NOUNS |= {"^": "top end", "v": "bottom end", "<": "left end", ">": "right end"}

    def noun(self, token: str) -> str:
        return str(self._NOUNS.get(token, "part of a ship"))

    def turned(self, token: str, turn: Turn) -> str:
        ways = {way: end for end, way in ENDS.items()}
        return ways[turn.way(ENDS[token])] if token in ENDS else token


class Fleet(Field[tuple[int, ...]]):
    """Longest first."""

    is_setting = True
    schema = {"type": "array", "items": {"type": "integer", "minimum": 1, "maximum": LONGEST}}

    def default(self, size: Size) -> tuple[int, ...]:
        """The usual one: a longest ship, two of the next length, and so on."""
        room = _USUAL_SHARE * size[0] * size[1]
        fleets = [*map(stepped, range(2, _USUAL_LONGEST + 1)), (4, 3, 3, 2, 2, 1, 1, 1)]
        fitting = (each for each in fleets if sum(each) <= room and each[0] <= max(size))
        return max(fitting, key=sum, default=(1,))

    def checked(self, name: str, value: Any, size: Size) -> tuple[int, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list of the ships' lengths")
        if not value:
            raise InputError(f'"{name}" has no ship')
        for at, length in enumerate(value, 1):
            if type(length) is not int or not 1 <= length <= LONGEST:
                wanted = f"a length from 1 to {LONGEST}"
                raise InputError(f'ship {at} of "{name}" must have {wanted}, not {length!r:.20}')
        board = f"a {size[0]}x{size[1]} board"
        if max(value) > max(size):
            raise InputError(f"a ship of {max(value)} cells can't fit on {board}")
        # With the water on two sides of it, a ship covers corners that no other does.
        if sum(2 * (length + 1) for length in value) > (size[0] + 1) * (size[1] + 1):
            raise InputError(f"{len(value)} ships of {sum(value)} cells can't lie apart on {board}")
        return tuple(sorted(value, reverse=True))

    def typed(self, value: tuple[int, ...]) -> list[str]:
        return [" ".join(map(str, value))]

    def read(self, lines: Sequence[str]) -> Any:
        words = re.findall(r"[^\s,;\[\]]+", " ".join(lines))
        return [int(word) if re.fullmatch("[0-9]{1,9}", word) else word for word in words]


def stepped(longest: int) -> tuple[int, ...]:
    return tuple(n for n in range(longest, 0, -1) for _ in range(longest + 1 - n))
