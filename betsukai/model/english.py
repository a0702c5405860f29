"""Lists, counts and sentences."""

import unicodedata
from collections.abc import Iterable

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\xad\x1a\f"))


def tidy(text: str) -> str:
    """Full-width characters, odd spaces and `…` as ASCII, without what can't be seen."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = words
    return f"{', '.join(rest)} {last} {final}" if rest else final


def sentence(text: str) -> str:
    # A cell's name stays as it is, so that it can be searched for.
    return (text if text[1].isdigit() else text[0].upper() + text[1:]) + "."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def counted_or_none(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"
