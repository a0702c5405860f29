"""Lists and counts."""

import unicodedata
from collections.abc import Iterable

from betsukai.model.messages import fill, phrase, series

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\xad\x1a\f"))


def tidy(text: str) -> str:
    """Full-width characters, odd spaces and `…` as ASCII, without what can't be seen."""
    return unicodedata.normalize("NFKC", text.translate(_INVISIBLE))


def listed(words: Iterable[object], last: str = "and") -> str:
    *rest, final = words
    if not rest:
        return series(", ", [final])
    template = phrase("{rest} and {last}" if last == "and" else "{rest} or {last}")
    return fill(template, {"rest": series(", ", rest), "last": final})


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def counted_or_none(number: int, noun: str) -> str:
    return counted(number, noun) if number else f"no {noun}s"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiouAEIOU' else 'a'} {noun}"
