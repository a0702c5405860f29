"""The kinds of clue that span cells or the whole board. Each has a field of its own in a record."""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import cycle, product
from string import ascii_letters
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from betsukai.errors import InputError, check_count, check_type
from betsukai.model.cell_lists import are_lists
from betsukai.model.checks import Check
from betsukai.model.messages import Message
from betsukai.model.places import Cell, Kind, Place, cell_place, cut_off, in_words, pieces_of
from betsukai.model.rows import Grid
from betsukai.model.symmetries import Turn

T = TypeVar("T")
Size = tuple[int, int]  # width and height
RegionMap = tuple[tuple[int, ...], ...]
Rows = Sequence[Sequence[int]]


class Spot(NamedTuple):
    """Somewhere that a repair may edit: what is there, and what it may try there."""

    place: Place
    token: str
    choices: Sequence[str]


class Field(ABC, Generic[T]):
    """In typed text a setting is `name: value`, and any other field has lines below its name,
    unless it has `keys` of its own.

    One that states a rule has its `checks`, and a `module` of that name in `solvers/clues/` and in
    `checker/models/clues/`.
    """

    schema: dict[str, Any]
    is_setting: ClassVar[bool] = False
    follows: ClassVar[bool] = False  # from another field, so the editor leaves it out
    keys: Mapping[str, str] = {}  # as people type them, with what `read` is given for each
    module: ClassVar[str] = ""
    outlined: ClassVar[Kind | None] = None  # what its `outlines` are of
    gesture: Mapping[str, object] = {}  # what the editor is told, in order to take it

    @abstractmethod
    def checked(self, name: str, value: Any, size: Size) -> T:
        """A frozen value, from JSON's or Python's."""

    @abstractmethod
    def typed(self, value: T) -> list[str]: ...

    @abstractmethod
    def read(self, lines: Sequence[str]) -> Any:
        """From typed lines to what `checked` takes."""

    def default(self, size: Size) -> T | None:
        """What it is if it is left out. None if it must be given."""
        return None

    def claims(self, line: str) -> bool:
        """Whether a line of typed text is its own, wherever it stands."""
        return False

    def every_statement(self) -> Sequence[str]:
        """All the sentences that `statements` and `captions` may give, to be translated."""
        return ()

    def statements(self, value: T, size: Size) -> Sequence[Message]:
        """What a player must be told of this value, beyond the genre's rules."""
        return ()

    def captions(self, value: T, size: Size) -> Mapping[Message, Message]:
        """By each statement of which the board shows nothing, its name in the puzzle's caption."""
        return {}

    def as_json(self, value: T) -> Any:
        return value

    def turned(self, value: T, turn: Turn, size: Size) -> T:
        """The same for all values that mean the same, as an id rests on it."""
        return value

    def turned_start(self, value: T, turn: Turn, size: Size) -> object:
        """The value turned, or only its first part, if that is quicker to find."""
        return self.turned(value, turn, size)

    def parts(self, value: T) -> dict[Place, str]:
        return {}

    def checks(self, value: T, size: Size) -> Iterable[Check]:
        return ()

    def sites(self, size: Size) -> Sequence[Place]:
        """Where its clues can stand, if they can be thinned away one by one."""
        return ()

    def tokens(self, value: T) -> dict[Place, str]:
        """What is written where, for a drawing and for the editor."""
        return {}

    def outlines(self, value: T, size: Size) -> RegionMap | None:
        """The number of the group that each cell is in, or -1."""
        return None

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        """From those two to what `checked` takes. The tokens of other kinds are there too."""
        raise NotImplementedError

    def groups(self, value: T) -> dict[Place, Sequence[Cell]]:
        return {}

    def only(self, value: T, kept: Collection[Place]) -> T:
        return value

    def spots(self, value: T, size: Size) -> list[Spot]:
        return []

    def derived(self, value: T, size: Size, solution: Grid) -> list[str]:
        """The token of each spot, as a solution has it."""
        return []

    def with_spots(self, value: T, size: Size, tokens: Iterator[str]) -> T:
        """Takes a token for each of its spots."""
        return value


class Sites:
    """Where clues can stand: the cells, and then the sites of each kind. A clue's number is its
    position here."""

    def __init__(
        self, size: Size, kinds: Iterable[Field[Any]] = (), more: Iterable[Place] = ()
    ) -> None:
        cells = map(cell_place, product(range(size[1]), range(size[0])))
        self.places = (*cells, *(at for kind in kinds for at in kind.sites(size)), *more)
        self.index = {place: number for number, place in enumerate(self.places)}


class Count(Field[int]):
    is_setting = True

    def __init__(self, most: int) -> None:
        self.most, self.schema = most, {"type": "integer", "minimum": 1, "maximum": most}

    def checked(self, name: str, value: Any, size: Size) -> int:
        check_count(f'"{name}"', value)
        if value > self.most:
            raise InputError(f"{value} {name} is past the limit of {self.most}")
        return int(value)

    def typed(self, value: int) -> list[str]:
        return [str(value)]

    def read(self, lines: Sequence[str]) -> Any:
        return int(lines[0]) if re.fullmatch("[0-9]{1,9}", lines[0]) else lines[0]


class Switch(Field[bool]):
    """A rule that holds unless it is turned off."""

    is_setting, schema = True, {"type": "boolean"}
    _WORDS: ClassVar = {"true": True, "yes": True, "false": False, "no": False}

    def checked(self, name: str, value: Any, size: Size) -> bool:
        check_type(f'"{name}"', value, bool, "true or false")
        return bool(value)

    def default(self, size: Size) -> bool:
        return True

    def typed(self, value: bool) -> list[str]:
        return [str(value).lower()]

    def read(self, lines: Sequence[str]) -> Any:
        return self._WORDS.get(lines[0].lower(), lines[0])


class Regions(Field[RegionMap]):
    """A number for each cell. Cells that share one are a region."""

    schema = {"type": "array", "items": {"type": "array", "items": {"type": "integer"}}}

    outlined = "region"

    def __init__(self, *, may_be_in_pieces: bool = False) -> None:
        self.may_be_in_pieces = may_be_in_pieces

    def checked(self, name: str, value: Any, size: Size) -> RegionMap:
        rows = value.tolist() if hasattr(value, "tolist") else value
        if not are_lists(rows) or any(type(n) is not int for row in rows for n in row):
            raise InputError(f'"{name}" must be rows of whole numbers, one for each cell')
        if len(rows) != size[1]:
            raise InputError(f'"{name}" has {len(rows)} rows, and the board {size[1]}')
        for y, row in enumerate(rows, 1):
            if len(row) != size[0]:
                raise InputError(f'row {y} of "{name}" has {len(row)} cells, the board {size[0]}')
        if not self.may_be_in_pieces and (where := where_in_pieces(rows)):
            raise InputError(f"a region is in more than one piece: {where}")
        return tuple(map(tuple, rows))

    def typed(self, value: RegionMap) -> list[str]:
        rows, letters = renumbered(value), ascii_letters.swapcase()
        if max(map(max, rows)) >= len(letters):
            return [" ".join(map(str, row)) for row in rows]
        return ["".join(letters[region] for region in row) for row in rows]

    def read(self, lines: Sequence[str]) -> Any:
        return renumbered(line.split() if " " in line else line for line in lines)

    def turned(self, value: RegionMap, turn: Turn, size: Size) -> RegionMap:
        return renumbered(turn.rows(value))

    def turned_start(self, value: RegionMap, turn: Turn, size: Size) -> object:
        return renumbered(turn.rows(value)[:1])

    def parts(self, value: RegionMap) -> dict[Place, str]:
        return {place: f"the region at {in_words(place[1:])}" for place in self.groups(value)}

    def outlines(self, value: RegionMap, size: Size) -> RegionMap:
        return renumbered(value)

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        return outlines or None

    def groups(self, value: RegionMap) -> dict[Place, Sequence[Cell]]:
        return {Place("region", *cells[0]): cells for cells in regions_in(value)}


def regions_in(rows: Sequence[Sequence[int]]) -> list[list[Cell]]:
    """The cells of each region, all in reading order."""
    regions = defaultdict(list)
    for y, row in enumerate(rows):
        for x, region in enumerate(row):
            regions[region].append((y, x))
    return list(regions.values())


def where_in_pieces(rows: Sequence[Sequence[int]]) -> str | None:
    for cells in regions_in(rows):
        if apart := cut_off(cells):
            return f"{in_words(min(apart))} is cut off from {in_words(cells[0])}"
    return None


def letters_of_pieces(rows: Sequence[Sequence[int]]) -> dict[Cell, str]:
    """Walls alone don't show that some pieces are one region, so those share a letter."""
    split = (pieces for cells in regions_in(rows) if (pieces := [*pieces_of(cells)])[1:])
    lettered = zip(cycle(ascii_letters.swapcase()), split)
    return {min(piece): letter for letter, pieces in lettered for piece in pieces}


def renumbered(rows: Iterable[Iterable[object]]) -> RegionMap:
    """Regions from 0, in the order of their first cells."""
    numbers: dict[object, int] = {}
    return tuple(tuple([numbers.setdefault(name, len(numbers)) for name in row]) for row in rows)
