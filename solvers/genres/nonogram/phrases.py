"""The cells and blocks of one line in words."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase, phrases, series
from betsukai.model.names import placing
from betsukai.solvers.genres.nonogram.placements import Piece

_ORDINALS = phrases(
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"
)
_ENDINGS = phrases("{count}th", "{count}st", "{count}nd", "{count}rd")


class Phrases(NamedTuple):
    pieces: Sequence[Piece]
    values: Mapping[int, str]  # the word for each option

    @property
    def in_colour(self) -> bool:
        return self.values[2] != "painted"

    def noun(self, colour: int) -> str:
        return self._tinted(phrase("block"), colour)

    def block(self, block: int) -> str:
        piece = self.pieces[block]
        name = self._tinted(str(piece.length), piece.colour)
        if self.pieces.count(piece) == 1:
            return phrase("the {block}", block=name)
        ordinal = _ordinal(self.pieces[:block].count(piece) + 1)
        return phrase("the {ordinal} {block}", ordinal=ordinal, block=name)

    def _tinted(self, block: str, colour: int) -> str:
        if not self.in_colour:
            return block
        return phrase("{colour} {block}", colour=self.values[colour], block=block)

    def either(self, blocks: Iterable[int]) -> str:
        return listed(map(self.block, blocks), "or")

    def results(self, left: Mapping[int, int], gone: int = 0) -> str:
        """What is left of some cells; or where that is several colours, the one that is `gone`."""
        said: dict[str, list[int]] = {}
        for at, options in sorted(left.items(), key=lambda item: -item[1]):
            values = [word for option, word in self.values.items() if option & options]
            value = listed(values, "or")
            if gone and values[1:]:
                value = phrase("not {mark}", mark=self.values[gone])
            said.setdefault(value, []).append(at)
        return series(
            "; ", (placing(cells(at), value, is_plural=len(at) > 1) for value, at in said.items())
        )


def cells(numbers: Iterable[int]) -> str:
    ordered, parts = sorted(numbers), list[object]()
    for _, pairs in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]):
        run = [number + 1 for _, number in pairs]
        parts += run if len(run) < 3 else [phrase("{first} to {last}", first=run[0], last=run[-1])]
    return phrase("cells {numbers}" if ordered[1:] else "cell {numbers}", numbers=listed(parts))


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    is_plain = number % 10 > 3 or 10 < number % 100 < 14
    return fill(_ENDINGS[0 if is_plain else number % 10], {"count": number})
