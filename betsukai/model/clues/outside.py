"""Numbers in the margins, each of which says something of the line that it looks along."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, NamedTuple

from betsukai.errors import InputError, check_type, other_rules
from betsukai.model.checks import Check, in_cells
from betsukai.model.clues.field_clues import Field, Rows, Size, Spot
from betsukai.model.english import counted_or_none, listed
from betsukai.model.names import lines_name
from betsukai.model.places import DOWN, LEFT, RIGHT, UP, Cell, Kind, Place, Way, moved
from betsukai.model.rows import BLANK, Grid
from betsukai.model.symmetries import Turn

Numbers = tuple[int | None, ...]

# The way that each side looks.
SIGHTS: dict[str, Way] = {"top": DOWN, "bottom": UP, "left": RIGHT, "right": LEFT}
MARGINS: dict[Kind, str] = {
    "top margin": "top", "bottom margin": "bottom", "left margin": "left", "right margin": "right",
}  # fmt: skip
_LARGEST = 999
_NO_CLUE = ("", ".", "-", "_", "?", "·", "null", "none")


class Margins(NamedTuple):
    """Each from the left or from the top, with None for no clue. A side may not be in use."""

    top: Numbers = ()
    bottom: Numbers = ()
    left: Numbers = ()
    right: Numbers = ()

    @property
    def size(self) -> Size:
        return len(self.top), len(self.left)

    def clues(self) -> dict[Place, int]:
        return {
            place: number
            for side, numbers in zip(SIGHTS, self, strict=True)
            for place, number in zip(_places(side, self.size), numbers, strict=False)
            if number is not None
        }


def line_from(place: Place, size: Size) -> list[Cell]:
    """The cells that a clue sees, from the nearest."""
    way = SIGHTS[MARGINS[place.kind]]
    return [moved(place[1:], way, steps) for steps in range(size[bool(way[0])])]


def beside(place: Place, size: Size) -> Place:
    """Where a place would be on a board of another size. Only a far margin moves."""
    kind, y, x = place
    return Place(
        kind,
        size[1] - 1 if kind == "bottom margin" else y,
        size[0] - 1 if kind == "right margin" else x,
    )


def line_name(place: Place) -> str:
    is_row = SIGHTS[MARGINS[place.kind]][1]
    return lines_name("row", place.row) if is_row else lines_name("column", place.column)


@lru_cache(maxsize=32)
def _places(side: str, size: Size) -> Sequence[Place]:
    (width, height), kind = size, next(kind for kind in MARGINS if MARGINS[kind] == side)
    if SIGHTS[side][0]:
        return [Place(kind, (height - 1) * (side == "bottom"), x) for x in range(width)]
    return [Place(kind, y, (width - 1) * (side == "right")) for y in range(height)]


def _spelt(place: Place, number: int | None) -> str:
    """With its side, as a cell at a corner is beside two."""
    return BLANK if number is None else f"{MARGINS[place.kind]} {number}"


class Outside(Field[Margins]):
    """With two `sides`, a clue says the same from either end of its line."""

    sides: tuple[str, ...]
    least: int

    def __init__(self) -> None:
        self.keys = {side: side for side in self.sides}
        self.gesture = {"sides": self.sides}
        numbers = {"type": "array", "items": {"type": ["integer", "null"], "minimum": self.least}}
        self.schema = {"type": "object", "properties": dict.fromkeys(self.sides, numbers)}

    @abstractmethod
    def number_for(self, marks: str) -> int:
        """The clue of a full line."""

    @abstractmethod
    def name(self, place: Place, number: int) -> str: ...

    @abstractmethod
    def fault(self, place: Place, number: int, found: int) -> str: ...

    def checked(self, name: str, value: Any, size: Size) -> Margins:
        sides = (
            {s: n for s, n in value._asdict().items() if n} if isinstance(value, Margins) else value
        )
        check_type(f'"{name}"', sides, dict, f"an object with {listed(self.sides)}")
        for side in sorted(map(str, sides.keys() - self.sides)):
            if side in SIGHTS:
                raise other_rules(f"a puzzle with numbers in its {side} margin")
            raise InputError(f'"{name}" has {listed(self.sides)}, and no {side!r:.20}')
        return Margins(**{side: self._side(side, sides.get(side), size) for side in self.sides})

    def _side(self, side: str, numbers: Any, size: Size) -> Numbers:
        length, lines = (size[0], "columns") if SIGHTS[side][0] else (size[1], "rows")
        check_type(f'"{side}"', numbers, list | tuple | None, "a list")
        if numbers is not None and len(numbers) != length:
            raise InputError(f'"{side}" has {len(numbers)} entries, and the board {length} {lines}')
        for at, number in enumerate(numbers or (), 1):
            if number is not None and not (
                type(number) is int and self.least <= number <= _LARGEST
            ):
                wanted = f"a number from {self.least} to {_LARGEST}, or none"
                raise InputError(f'entry {at} of "{side}" must be {wanted}, not {number!r:.20}')
        return tuple(numbers or [None] * length)

    def as_json(self, value: Margins) -> Any:
        return {side: getattr(value, side) for side in self.sides}

    def typed(self, value: Margins) -> list[str]:
        return [
            f"{side}: {' '.join(BLANK if n is None else str(n) for n in numbers)}"
            for side, numbers in self.as_json(value).items()
        ]

    def read(self, lines: Sequence[str]) -> Any:
        """Each is a side, a colon, and entries with a space between them."""
        sides = (line.partition(": ") for line in lines)
        return {side: [*map(self._entry, entries.split(" "))] for side, _, entries in sides}

    def _entry(self, word: str) -> object:
        """Where 0 is no clue, it is a blank."""
        if word.isascii() and word.isdigit() and len(word) < 9:
            return int(word) if int(word) or not self.least else None
        return None if word.lower() in _NO_CLUE else word

    def turned(self, value: Margins, turn: Turn, size: Size) -> Margins:
        images, clues = turn.images(*size), {}
        for place, number in value.clues().items():
            way = turn.way(SIGHTS[MARGINS[place.kind]])
            side = next(
                s for each in (way, (-way[0], -way[1])) for s in self.sides if SIGHTS[s] == each
            )
            clues[side, images[place[1:]][bool(way[0])]] = number
        width, height = size[::-1] if turn.transposed else size
        lengths = {side: width if SIGHTS[side][0] else height for side in self.sides}
        return Margins(
            **{s: tuple(clues.get((s, at)) for at in range(n)) for s, n in lengths.items()}
        )

    def parts(self, value: Margins) -> dict[Place, str]:
        return {place: self.name(place, number) for place, number in value.clues().items()}

    def checks(self, value: Margins, size: Size) -> Iterator[Check]:
        for place, number in value.clues().items():
            yield Check(in_cells(line_from(place, size)), partial(self._broken, place, number))

    def _broken(self, place: Place, number: int, marks: str) -> str | None:
        found = self.number_for(marks)
        return None if found == number else self.fault(place, number, found)

    def sites(self, size: Size) -> list[Place]:
        return [place for side in self.sides for place in _places(side, size)]

    def tokens(self, value: Margins) -> dict[Place, str]:
        return {place: str(number) for place, number in value.clues().items()}

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Margins:
        entries: Any = {
            side: tuple(self._entry(tokens.get(place, BLANK)) for place in _places(side, size))
            for side in self.sides
        }
        return Margins(**entries)

    def only(self, value: Margins, kept: Collection[Place]) -> Margins:
        tokens = {place: token for place, token in self.tokens(value).items() if place in kept}
        return self.assembled(tokens, (), value.size)

    def spots(self, value: Margins, size: Size) -> list[Spot]:
        held, numbers = value.clues(), range(self.least, max(size) + 1)
        return [
            Spot(
                place, _spelt(place, held.get(place)), [_spelt(place, n) for n in (None, *numbers)]
            )
            for place in self.sites(size)
        ]

    def derived(self, value: Margins, size: Size, solution: Grid) -> list[str]:
        lines = {place: line_from(place, size) for place in self.sites(size)}
        marks = {place: "".join([solution[y][x] for y, x in line]) for place, line in lines.items()}
        return [_spelt(place, self.number_for(marks[place])) for place in lines]

    def with_spots(self, value: Margins, size: Size, tokens: Iterator[str]) -> Margins:
        return self.assembled({at: next(tokens).split()[-1] for at in self.sites(size)}, (), size)

    def of_solution(self, solution: Grid) -> Margins:
        """Every clue."""
        size = len(solution[0]), len(solution)
        return self.with_spots(Margins(), size, iter(self.derived(Margins(), size, solution)))


class LineCounts(Outside):
    """How many cells of a line are not blank."""

    sides, least, module = ("top", "left"), 0, "line_counts"

    def __init__(self, noun: str) -> None:
        super().__init__()
        self._noun = noun
        self.keys = dict.fromkeys(("top", "bottom", "columns", "cols"), "top")
        self.keys |= dict.fromkeys(("left", "right", "rows"), "left")

    def number_for(self, marks: str) -> int:
        return len(marks) - marks.count(BLANK)

    def name(self, place: Place, number: int) -> str:
        return f"the {number} of {line_name(place)}"

    def fault(self, place: Place, number: int, found: int) -> str:
        return f"{line_name(place)} has {counted_or_none(found, self._noun)}, and needs {number}"


class Skylines(Outside):
    """How many digits of a line exceed all before them."""

    sides, least, module = tuple(SIGHTS), 1, "skylines"

    def number_for(self, marks: str) -> int:
        return len({*accumulate(marks, max)})

    def name(self, place: Place, number: int) -> str:
        return f"the {number} at the {MARGINS[place.kind]} of {line_name(place)}"

    def fault(self, place: Place, number: int, found: int) -> str:
        return f"{self.name(place, number)} sees {counted_or_none(found, 'building')}"
