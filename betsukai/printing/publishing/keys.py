"""The keys of a table in a book file: their kinds, and errors that name them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, NamedTuple

from betsukai.errors import BetsukaiError, InputError

Kinds = Mapping[str, tuple[type, ...]]

_IN_WORDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in brackets",
}
_FLAG = re.compile(
    r"(?<![\w/.-])(?<!betsukai book )(?<!betsukai daily )(--[a-z]+(?:-[a-z]+)*|-n)(?![\w/-])"
)
_FLAGS_AS_KEYS = {"-n": "number", "--image": "images"}
_ONE_OF = re.compile(r"must be one of (?P<choices>.+?), (?:or a .*)?not '(?P<given>[^']*)'")


class Key(NamedTuple):
    """One with nothing `about` it is an option of `export` too, which says what it is."""

    kinds: tuple[type, ...] = (str,)
    about: str = ""
    choices: Sequence[str] = ()
    is_on: bool = False  # a switch's default
    is_prose: bool = False
    is_colour: bool = False  # then any colour will do, besides the choices
    names_files: bool = False


def nearest(word: str, choices: Iterable[str]) -> str | None:
    by_plain = {choice.lower(): choice for choice in choices}
    plain = word.strip().lower()
    close = get_close_matches(plain, by_plain, n=1, cutoff=0.65)
    close += [choice for choice in by_plain if len(plain) > 1 and plain[:2] == choice[:2] == choice]
    return by_plain[close[0]] if close else None


def check_keys(table: Mapping[str, Any], kinds: Kinds, elsewhere: Mapping[str, str]) -> None:
    """`elsewhere` has advice for the keys that are right in another place."""
    for key, value in table.items():
        if key not in kinds:
            close = nearest(key, kinds)
            advice = f"did you mean {close}?" if close else f"the keys are {', '.join(kinds)}"
            raise InputError(f"there is no key {key!r:.40} here; {elsewhere.get(key, advice)}")
        if kinds[key] and type(value) not in kinds[key]:
            wanted = " or ".join(_IN_WORDS[kind] for kind in kinds[key])
            raise InputError(f"{key} must be {wanted}, not {as_typed(value):.40}")


def as_typed(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else repr(value)


def listed_in(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list) else [value]


@contextmanager
def placed(where: str) -> Iterator[None]:
    """An error says where it is, speaks of keys and not of flags, and offers the nearest choice."""
    try:
        yield
    except BetsukaiError as error:
        text = _FLAG.sub(_as_key, str(error))
        found = _ONE_OF.search(text)
        if found and (close := nearest(found["given"], found["choices"].split(", "))):
            text += f"; did you mean {close}?"
        error.args = (f"{where}: {text}",)
        raise


def key_for(flag: str) -> str:
    return _FLAGS_AS_KEYS.get(flag, flag[2:].replace("-", "_"))


def _as_key(flag: re.Match[str]) -> str:
    return f"`{key_for(flag[0])}`"
