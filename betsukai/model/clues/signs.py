"""Signs between neighbouring cells, which say whose digit is the smaller."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from betsukai.errors import InputError, check_type
from betsukai.model.boxes import DIGITS
from betsukai.model.cell_lists import CELL_SCHEMA, TYPED_CELL, checked_cells, typed_cells
from betsukai.model.checks import Check, in_cells
from betsukai.model.clues.field_clues import Field, Rows, Size, Spot
from betsukai.model.link_layers import Links
from betsukai.model.places import Cell, Place, cell_name, ends_of, in_words, link, neighbours
from betsukai.model.rows import BLANK, Grid
from betsukai.model.symmetries import Turn

Sign = tuple[Cell, Cell]  # the smaller cell first


class Signs(Field[tuple[Sign, ...]]):
    schema = {"type": "array", "items": {"type": "array", "items": CELL_SCHEMA}}
    module, gesture = "signs", {"signs": "<>"}

    @staticmethod
    @lru_cache(maxsize=4096)
    def place(sign: Sign) -> Place:
        (y, x), (other_y, other_x) = sign
        return link((y, x), (other_y - y, other_x - x))

    def checked(self, name: str, value: Any, size: Size) -> tuple[Sign, ...]:
        check_type(f'"{name}"', value, list | tuple, "a list")
        signs: dict[Place, Sign] = {}
        for number, given in enumerate(value, 1):
            sign = _checked(number, given, size)
            if signs.setdefault(self.place(sign), sign) != sign:
                raise InputError(f"two signs stand between {' and '.join(map(in_words, sign))}")
        return tuple(sorted(signs.values()))

    def typed(self, value: tuple[Sign, ...]) -> list[str]:
        return [*map(_token, value)]

    def read(self, lines: Sequence[str]) -> Any:
        for line in lines:
            if TYPED_CELL.sub("", line).strip() not in ("<", ">"):
                raise InputError(f"a sign is written like `r1c1 < r1c2`, not {line!r:.30}")
        return [typed_cells(line)[:: 1 if "<" in line else -1] for line in lines]

    def turned(self, value: tuple[Sign, ...], turn: Turn, size: Size) -> tuple[Sign, ...]:
        images = turn.images(*size)
        return tuple(sorted([(images[small], images[large]) for small, large in value]))

    def parts(self, value: tuple[Sign, ...]) -> dict[Place, str]:
        texts = zip(value, self.typed(value), strict=True)
        return {self.place(sign): f"the sign {text}" for sign, text in texts}

    def checks(self, value: tuple[Sign, ...], size: Size) -> Iterable[Check]:
        return (Check(in_cells(sign), partial(_broken, sign)) for sign in value)

    def sites(self, size: Size) -> Sequence[Place]:
        return Links.of_size(*size).places

    def tokens(self, value: tuple[Sign, ...]) -> dict[Place, str]:
        """`<` if the first of its cells is the smaller."""
        return {self.place(sign): "<>"[sign[0] > sign[1]] for sign in value}

    def assembled(self, tokens: Mapping[Place, str], outlines: Rows, size: Size) -> Any:
        links = ((at, sign) for at, sign in tokens.items() if at.kind in ("right", "below"))
        return [ends_of(at)[:: 1 if sign == "<" else -1] for at, sign in links]

    def only(self, value: tuple[Sign, ...], kept: Collection[Place]) -> tuple[Sign, ...]:
        return tuple(sign for sign in value if self.place(sign) in kept)

    def spots(self, value: tuple[Sign, ...], size: Size) -> list[Spot]:
        held = {self.place(sign): _token(sign) for sign in value}
        return [
            Spot(at, held.get(at, BLANK), (BLANK, _token((first, other)), _token((other, first))))
            for at in Links.of_size(*size).places
            for first, other in [ends_of(at)]
        ]

    def derived(self, value: tuple[Sign, ...], size: Size, solution: Grid) -> list[str]:
        return [*map(_token, all_signs(solution))]

    def with_spots(
        self, value: tuple[Sign, ...], size: Size, tokens: Iterator[str]
    ) -> tuple[Sign, ...]:
        written = [next(tokens) for _ in Links.of_size(*size).places]
        return tuple(self.read([token for token in written if token != BLANK]))


def _broken(sign: Sign, digits: str) -> str | None:
    small, large = map(in_words, sign)
    if DIGITS.index(digits[0]) < DIGITS.index(digits[1]):
        return None
    return f"the {digits[0]} in {small} is not less than the {digits[1]} in {large}"


def _checked(number: int, given: Any, size: Size) -> Sign:
    cells = checked_cells(f"sign {number}", given, size)
    if len(cells) != 2 or cells[1] not in neighbours(cells[0]):
        raise InputError(f"sign {number} must stand between two neighbouring cells")
    return cells[0], cells[1]


def all_signs(solution: Grid) -> Iterator[Sign]:
    for first, other in _pairs(len(solution[0]), len(solution)):
        is_less = solution[first[0]][first[1]] < solution[other[0]][other[1]]
        yield (first, other) if is_less else (other, first)


@lru_cache(maxsize=8)
def _pairs(width: int, height: int) -> list[Sign]:
    return [*map(ends_of, Links.of_size(width, height).places)]


@lru_cache(maxsize=4096)
def _token(sign: Sign) -> str:
    return " < ".join(cell_name(*cell) for cell in sign)
