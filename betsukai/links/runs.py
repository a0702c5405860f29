"""A run of blanks as a letter, whose place in some letters is its length."""

from collections.abc import Callable, Iterable
from itertools import groupby


def run_of(length: int, letters: str) -> str:
    whole, rest = divmod(length, len(letters))
    return letters[-1] * whole + (letters[rest - 1] if rest else "")


def with_runs(
    numbers: Iterable[int], letters: str, spell: Callable[[int], str], between: str = ""
) -> str:
    """A list in which 0 is a blank."""
    return "".join(
        between.join(map(spell, run)) if is_number else run_of(len(list(run)), letters)
        for is_number, run in groupby(numbers, bool)
    )
