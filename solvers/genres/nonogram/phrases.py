"""The cells and blocks of one line in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from betsukai.model.english import listed
from betsukai.solvers.genres.nonogram.placements import Piece

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


class Phrases(NamedTuple):
    pieces: Sequence[Piece]
    values: Mapping[int, str]  # the word for each option

    @property
    def in_colour(self) -> bool:
        return self.values[2] != "painted"

    def tint(self, colour: int) -> str:
        """To go before a noun; nothing in black and white."""
        return f"{self.values[colour]} " * self.in_colour

    def block(self, block: int) -> str:
        piece, place = self.pieces[block], ""
        if self.pieces.count(piece) > 1:
            place = _ordinal(self.pieces[:block].count(piece) + 1) + " "
        return f"the {place}{self.tint(piece.colour)}{piece.length}"

    def either(self, blocks: Iterable[int]) -> str:
        return listed(map(self.block, blocks), "or")

    def results(self, left: Mapping[int, int], gone: int = 0) -> str:
        """What is left of some cells; or where that is several colours, the one that is `gone`."""
        said: dict[str, list[int]] = {}
        for at, options in sorted(left.items(), key=lambda item: -item[1]):
            values = [word for option, word in self.values.items() if option & options]
            value = f"not {self.values[gone]}" if gone and values[1:] else listed(values, "or")
            said.setdefault(value, []).append(at)
        return "; ".join(f"{are(places)} {value}" for value, places in said.items())


def cells(numbers: Iterable[int], last: str = "and") -> str:
    ordered, parts = sorted(numbers), list[str]()
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [str(number + 1) for _, number in pairs]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"cell{'s' * (len(ordered) > 1)} {listed(parts, last)}"


def are(numbers: Sequence[int]) -> str:
    return f"{cells(numbers)} {'is' if len(numbers) == 1 else 'are'}"


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
