"""A run of blanks as a letter, whose place in some letters is its length."""

from collections.abc import Callable, Iterable
from itertools import groupby

from betsukai.model.rows import BLANK


def run_of(length: int, letters: str) -> str:
    whole, rest = divmod(length, len(letters))
    return letters[-1] * whole + (letters[rest - 1] if rest else "")


def tokens_code(
    tokens: Iterable[str], letters: str, spell: Callable[[str], str] = str, between: str = ""
) -> str:
    return "".join(
        run_of(len(list(run)), letters) if is_blank else between.join(map(spell, run))
        for is_blank, run in groupby(tokens, BLANK.__eq__)
    )
