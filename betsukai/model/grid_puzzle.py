"""A puzzle that is declared: its kinds of clue, its answer layer and its rules give the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import chain, compress, repeat
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, cast

from betsukai.errors import InputError
from betsukai.model.checks import Check
from betsukai.model.clues.cell_clues import CellClue
from betsukai.model.clues.field_clues import Regions, Sites, Size, Spot
from betsukai.model.english import with_article
from betsukai.model.layers import Cells
from betsukai.model.places import Cell, Place, in_words
from betsukai.model.puzzle import Fields, Puzzle, check_size
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.model.symmetries import ALL_TURNS, Turn

T = TypeVar("T")


class Variation(NamedTuple):
    """An answer, the cells whose kind of clue changes, and other spots that gain a clue. All
    numbers follow from the answer."""

    solution: Grid
    tokens: Mapping[Cell, str] = {}
    told: Collection[Place] = ()


@dataclass(frozen=True)
class GridPuzzle(Puzzle):
    """`clues` has a token for each cell. A row is a string, unless some kind of clue is long.

    A subclass has an attribute for each of its `field_kinds`.
    """

    clue_kinds: ClassVar[tuple[CellClue, ...]] = ()
    turns: ClassVar[tuple[Turn, ...]] = ALL_TURNS  # those that keep the rules
    mark_under_clues: ClassVar[str] = ""  # what a cell with a clue holds, if that is always so
    drawn_marks: ClassVar[Mapping[str, str]] = {}  # the marks that an answer's pictures stand for

    clues: Sequence[Sequence[str]] = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.clues is None and not self.clue_kinds:  # then its regions show its size
            with suppress(TypeError, StopIteration):
                rows = [BLANK * len(row) for row in self.value_of(Regions)]
                object.__setattr__(self, "clues", rows)
        object.__setattr__(self, "clues", self._checked_clues())
        if self.is_square and self.width != self.height:
            raise InputError(
                f"{with_article(self.genre)} is square, and this is {self.width}x{self.height}"
            )
        for name, kind in self.field_kinds.items():
            value = getattr(self, name)
            if value is None and (value := kind.default(self.size)) is None:
                raise InputError(f'{with_article(self.genre)} needs "{name}"')
            object.__setattr__(self, name, kind.checked(name, value, self.size))

    @cached_property
    def given_marks(self) -> str:
        if not (mark := self.mark_under_clues):
            return super().given_marks
        return "".join([UNKNOWN if token == BLANK else mark for token in self.tokens])

    def checks(self) -> Iterable[Check]:
        """The plain statement of the rules, besides those of the `field_kinds`. A genre may
        instead write the two that use it."""
        raise NotImplementedError

    def _all_checks(self) -> Iterable[Check]:
        return chain(
            self.checks(), *(k.checks(value, self.size) for k, value in self.field_clues())
        )

    def clues_for(self, solution: Grid) -> Sequence[str]:
        """The token of each cell, as a solution has it. For a repair.

        A repair by `clues` wants every clue that could be given, and one by `answer` only those
        that this puzzle gives.
        """
        raise NotImplementedError

    def spots_for(self, solution: Grid) -> list[str]:
        """The same for each spot. The fields give every clue that they could."""
        derived = (kind.derived(value, self.size, solution) for kind, value in self.field_clues())
        return [*chain(self.clues_for(solution), *derived)]

    def variations(self, solution: Grid, cell: Cell) -> Iterator[Variation]:
        """Ways to change the puzzle a little near a cell, for a repair by `answer`."""
        raise NotImplementedError

    def varied(self, variation: Variation) -> Self:
        tokens = self.tokens
        for (y, x), token in variation.tokens.items():
            tokens[y * self.width + x] = token
        other = self.unchecked(clues=self.in_rows(tokens)) if variation.tokens else self
        tokens, cells = other.spots_for(variation.solution), len(tokens)
        for at, spot in enumerate(self._field_spots(), cells):
            tokens[at] = (
                tokens[at] if spot.token != BLANK or spot.place in variation.told else BLANK
            )
        return other.with_tokens(tokens)

    def spots(self) -> list[Spot]:
        """The cells, and then those of the fields."""
        choices, cells = (BLANK, *self.possible_clues()), self.answer.cells
        spots = [
            Spot(Place("cell", *at), t, choices) for at, t in zip(cells, self.tokens, strict=True)
        ]
        return spots + self._field_spots()

    def _field_spots(self) -> list[Spot]:
        return [spot for kind, value in self.field_clues() for spot in kind.spots(value, self.size)]

    @property
    def sites(self) -> Sites:
        return _sites_of(type(self), self.size)

    def possible_clues(self) -> list[str]:
        return [token for kind in self.clue_kinds for token in kind.choices]

    @property
    def width(self) -> int:
        return len(self.clues[0])

    @property
    def height(self) -> int:
        return len(self.clues)

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def density(self) -> float:
        return 1 - sum([row.count(BLANK) for row in self.clues]) / (self.width * self.height)

    @property
    def tokens(self) -> list[str]:
        rows: Any = self.clues
        return [*(chain(*rows) if self.has_long_tokens() else "".join(rows))]

    def clued(self) -> dict[Cell, str]:
        pairs = zip(Cells.of_size(*self.size).cells, tokens := self.tokens, strict=True)
        return dict(compress(pairs, map(BLANK.__ne__, tokens)))

    @classmethod
    def spread(cls, rows: list[list[str]]) -> list[list[str]]:
        """Typed rows with a word for each cell, where people leave out those off the board."""
        return rows

    @classmethod
    @cache
    def has_long_tokens(cls) -> bool:
        return any(kind.is_long for kind in cls.clue_kinds)

    @classmethod
    @cache
    def kind_of(cls, token: str) -> CellClue:
        """Raises KeyError if it is no clue of this genre."""
        for kind in cls.clue_kinds:
            if re.fullmatch(kind.pattern, token):
                return kind
        raise KeyError(token)

    def unchecked(self, **fields: object) -> Self:
        """As `replace`, for a puzzle in the making. The fields are as checking would leave them,
        and may include cached properties."""
        other = object.__new__(type(self))
        own = vars(self)
        vars(other).update({name: own[name] for name in self.__dataclass_fields__ if name in own})
        vars(other).update(fields)
        return other

    def with_tokens(self, tokens: Sequence[str]) -> Self:
        """One for each cell, or for each spot."""
        cells = self.width * self.height
        fields: Fields = {"clues": self.in_rows(tokens)}
        rest = iter(tokens[cells:])
        for name, kind in self.field_kinds.items() if tokens[cells:] else ():
            fields[name] = kind.with_spots(getattr(self, name), self.size, rest)
        return replace(self, **fields)

    def with_only(self, kept: Collection[Place]) -> Self:
        own, width = self.tokens, self.width
        tokens = [*map(self._bare, own)]
        for _, y, x in kept:
            if (token := own[y * width + x]) != BLANK:
                tokens[y * width + x] = self.kind_of(token).only(token, (y, x), kept)
        others = {name: k.only(getattr(self, name), kept) for name, k in self.field_kinds.items()}
        # Leaving clues out can't make a puzzle malformed.
        return self.unchecked(clues=self.in_rows(tokens), **others)

    @classmethod
    @cache
    def _bare(cls, token: str) -> str:
        return token if token == BLANK else cls.kind_of(token).only(token, (0, 0), ())

    def turned(self, turn: Turn) -> Self:
        return replace(self, **self._turned(turn))

    def clue_names(self) -> dict[Place, str]:
        names: dict[Place, str] = {}
        for cell, token in self.clued().items():
            names |= self.kind_of(token).parts(token, cell)
        for kind, value in self.field_clues():
            names |= kind.parts(value)
        return names

    def groups(self) -> dict[Place, Sequence[Cell]]:
        groups: dict[Place, Sequence[Cell]] = {}
        for kind, value in self.field_clues():
            groups |= kind.groups(value)
        return groups

    def fields(self) -> Fields:
        values = {name: k.as_json(getattr(self, name)) for name, k in self.field_kinds.items()}
        settings = {name: values[name] for name, k in self.field_kinds.items() if k.is_setting}
        return settings | {"clues": self.clues} | values

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        given = {name: fields[name] for name in cls.field_kinds if fields.get(name) is not None}
        clues: Any = fields.get("clues")
        return cls(clues, **given, **credits)

    @classmethod
    def schema(cls) -> Fields:
        token = "|".join([re.escape(BLANK), *(kind.pattern for kind in cls.clue_kinds)])
        row: Fields = {"type": "string", "pattern": f"^({token})+$"}
        if cls.has_long_tokens():
            row = {"type": "array", "items": {"type": "string", "pattern": f"^({token})$"}}
        others = {name: kind.schema for name, kind in cls.field_kinds.items()}
        return {"clues": {"type": "array", "items": row}, **others}

    def typed(self) -> list[str]:
        settings, sections = [], []
        for name, kind in self.field_kinds.items():
            lines = kind.typed(getattr(self, name))
            settings += [f"{name}: {lines[0]}"] if kind.is_setting else []
            sections += [] if kind.is_setting else [f"{name}:"] * (not kind.keys) + lines
        room, gap = max(map(len, self.tokens)), " " * self.has_long_tokens()
        rows = [gap.join(token.rjust(room) for token in row) for row in self.clues]
        return [*settings, *(rows if self.clue_kinds else []), *sections]

    def may_begin(self, choices: str) -> bool:
        if self.given_marks[len(choices) - 1] not in (UNKNOWN, choices[-1]):
            return False
        marks = choices + self.given_marks[len(choices) :] + BLANK
        checks = self._checks_by_end[len(choices) - 1]
        return not any(broken("".join([marks[at] for at in where])) for where, broken in checks)

    def _broken_rule(self, answer: Grid) -> str | None:
        layer = self.answer
        marks = dict(zip(layer.places, layer.marks_in(answer), strict=True))
        givens = self.given_marks
        for place, given in compress(zip(marks, givens, strict=True), map(UNKNOWN.__ne__, givens)):
            if given != (mark := marks[place]):
                return f"{in_words(place[1:])} holds {mark}, and must hold {given}"
        blanks = repeat(BLANK)
        faults = (c.broken("".join(map(marks.get, c.places, blanks))) for c in self._all_checks())
        return next(filter(None, faults), None)

    @cached_property
    def _checks_by_end(self) -> dict[int, list[tuple[list[int], Callable[[str], str | None]]]]:
        by_end = defaultdict(list)
        for places, broken, takes_open in self._all_checks():
            where = [self.answer.index.get(place, -1) for place in places]
            for end in where if takes_open else [max(where, default=0)]:
                by_end[end].append((where, broken))
        return by_end

    def _canonical_text(self) -> str:
        # Only the turns that make the start of the text least can win. The clues come first.
        turns = _least(self.turns, self._turned_clues)
        kinds = self.field_clues()
        if kinds and turns[1:]:
            *others, (last, value) = kinds
            turns = _least(
                turns,
                lambda turn: (
                    *(kind.turned(each, turn, self.size) for kind, each in others),
                    last.turned_start(value, turn, self.size),
                ),
            )
        return min(repr([*self._turned(turn).values()]) for turn in turns)

    def _turned_clues(self, turn: Turn) -> tuple[Sequence[str], ...]:
        if not self.has_long_tokens() and not self._has_directions():
            return turn.lines(cast(Grid, self.clues))
        rows = turn.rows(self.clues)
        if not self._has_directions():
            return self._rows(rows)
        return self._rows(
            [t if t == BLANK else self.kind_of(t).turned(t, turn) for t in row] for row in rows
        )

    @classmethod
    @cache
    def _has_directions(cls) -> bool:
        return any(type(kind).turned is not CellClue.turned for kind in cls.clue_kinds)

    def _turned(self, turn: Turn) -> Fields:
        kinds = self.field_kinds.items()
        others = {name: kind.turned(getattr(self, name), turn, self.size) for name, kind in kinds}
        return {"clues": self._turned_clues(turn), **others}

    def in_rows(self, tokens: Sequence[str]) -> tuple[Sequence[str], ...]:
        width = self.width
        return self._rows([tokens[at : at + width] for at in range(0, width * self.height, width)])

    def _rows(self, rows: Iterable[Sequence[str]]) -> tuple[Sequence[str], ...]:
        return tuple(map(tuple, rows) if self.has_long_tokens() else map("".join, rows))

    def _checked_clues(self) -> tuple[Sequence[str], ...]:
        rows, shapes = self.clues, (list, tuple) if self.has_long_tokens() else (list, tuple, str)
        if not isinstance(rows, list | tuple) or not all(isinstance(row, shapes) for row in rows):
            form = "lists of strings" if self.has_long_tokens() else "strings"
            raise InputError(
                f"the clues of {with_article(self.genre)} are a list of {form}, one for each row"
            )
        check_size(type(self), len(rows[0]) if rows else 0, len(rows))
        known = self._known_tokens()
        is_plain = {*map(type, rows)} == {str} and len({*map(len, rows)}) == 1
        if is_plain and known.issuperset("".join(cast(Grid, rows))):
            return tuple(rows)
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise InputError(f"row {y + 1} has {len(row)} cells, and row 1 has {len(rows[0])}")
            with suppress(TypeError):
                if known.issuperset(row):
                    continue
            for x, token in enumerate(row):
                try:
                    token == BLANK or self.kind_of(token)
                except (KeyError, TypeError):
                    raise InputError(f"{in_words((y, x))}: {self.no_clue(token)}") from None
            known.update(row)
        return self._rows(rows)

    @classmethod
    @cache
    def _known_tokens(cls) -> set[str]:
        """Those that have been checked, so that a row of them needs no more."""
        return {BLANK}

    @classmethod
    def no_clue(cls, token: object) -> str:
        ways = ", ".join([*(kind.in_words for kind in cls.clue_kinds), f"{BLANK} for none"])
        return f"{token!r:.20} is not a clue of {with_article(cls.genre)}, which has {ways}"


@dataclass(frozen=True)
class WithGivens(GridPuzzle):
    """The clues in its cells are marks of its answer."""

    @property
    def given_marks(self) -> str:
        return "".join(self.tokens).replace(BLANK, UNKNOWN)

    def clues_for(self, solution: Grid) -> Sequence[str]:
        return "".join(solution)

    def possible_clues(self) -> list[str]:
        return [*self.marks]


@lru_cache(maxsize=32)
def _sites_of(genre: type[GridPuzzle], size: Size) -> Sites:
    return Sites(size, genre.field_kinds.values())


def _least(choices: Sequence[T], start: Callable[[T], object]) -> list[T]:
    texts = [repr(start(choice)) for choice in choices]
    return [*compress(choices, map(min(texts).__eq__, texts))]
