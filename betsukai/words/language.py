"""A language: its catalogue, and messages put into it."""

import gettext
import logging
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.resources import files
from io import StringIO
from pathlib import Path

from betsukai.errors import InputError, check_type
from betsukai.formats.decode import text_of
from betsukai.model.english import counted
from betsukai.model.messages import FIELD, substituted

Choice = str | os.PathLike[str]

_UNQUOTED = re.compile(r'(?m)^msg\S+ (?! *".*"[ \t]*$)')
_SUFFIX = ".po"
OF_A_HINT = "a hint, which may stay in English"
_log = logging.getLogger("betsukai")


@dataclass(frozen=True)
class Language:
    """`forms` has a message's translation, or one for each plural. What it lacks stays English."""

    code: str
    forms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    plural: Callable[[int], int] = lambda count: int(count != 1)
    optional: frozenset[str] = frozenset()  # the messages that only hints use

    def say(self, text: str, **fields: object) -> str:
        """The catalogues are gathered from the calls of this, of `count` and of `marked`."""
        return substituted(self.forms.get(text, (text,))[0], fields)

    def count(self, one: str, several: str, count: int, **fields: object) -> str:
        if forms := self.forms.get(one):
            text = forms[min(self.plural(count), len(forms) - 1)]
        else:
            text = one if count == 1 else several
        return substituted(text, {"count": count} | fields)

    @property
    def has_steps(self) -> bool:
        """Whether it words the hints too. Nearly every step has this message."""
        return "{places} is {marks}" in self.forms

    @cached_property
    def catalogue(self) -> dict[str, str]:
        """For wording a step."""
        return {text: forms[0] for text, forms in self.forms.items()}

    @property
    def base(self) -> str:
        """The code without its region, as `pt` for `pt-BR`."""
        return self.code.partition("-")[0]

    @property
    def characters(self) -> set[str]:
        return set("".join(form for forms in self.forms.values() for form in forms))


ENGLISH = Language("en")


def marked(text: str) -> str:
    """A message that is translated where it is used."""
    return text


def built_in() -> list[str]:
    names = (file.name for file in files(__package__).iterdir())
    return [ENGLISH.code, *sorted(n.removesuffix(_SUFFIX) for n in names if n.endswith(_SUFFIX))]


def is_file(choice: Choice) -> bool:
    return os.fspath(choice).lower().endswith(_SUFFIX)


def language_of(choice: Choice | None) -> Language:
    """The language with this code, or that of a user's own catalogue."""
    check_type("the language", choice, str | os.PathLike | None, "a code or a path")
    if choice is None:
        return ENGLISH
    if is_file(choice):
        return _own(Path(choice))
    code = re.split("[-_]", str(choice).strip().lower())[0]
    if code not in built_in():
        raise InputError(
            f"the language must be one of {', '.join(built_in())}, or a {_SUFFIX} file of your "
            f"own, not {choice!r:.40}; `betsukai book --new-language CODE` starts one"
        )
    return ENGLISH if code == ENGLISH.code else _built_in(code)


@cache
def _built_in(code: str) -> Language:
    name = code + _SUFFIX
    return _read((files(__package__) / name).read_text(encoding="utf-8"), Path(name))


def _own(path: Path) -> Language:
    language = _read(text_of(path, as_written=True), path)
    whole = _built_in(built_in()[1])  # a test holds each of ours to every message
    if missing := [
        one for one in whole.forms if one not in language.forms and one not in whole.optional
    ]:
        _log.warning(
            f"warning: {path} leaves {counted(len(missing), 'message')} in English, "
            f"such as {missing[0]!r:.60}"
        )
    return language


def _read(text: str, path: Path) -> Language:
    from babel.messages.pofile import PoFileError, read_po

    if found := _UNQUOTED.search(text):  # Babel would drop its first and last letters
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"{path}:{line}: the text must be in straight double quotes")
    try:
        catalogue = read_po(StringIO(text), abort_invalid=True)
        plural = gettext.c2py(catalogue.plural_expr)
    except PoFileError as error:
        raise InputError(f"{path}:{error.lineno + 1}: this is not a line of a catalogue") from None
    except (ValueError, LookupError) as error:
        raise InputError(f"{path}: the catalogue's header is wrong: {error}") from None
    translated = {}
    for message in catalogue:
        ids, forms = (_several(texts) for texts in (message.id, message.string or ""))
        if ids[0] and all(forms) and not message.fuzzy:
            known = {*FIELD.findall(" ".join(ids)), *["count"] * (len(ids) > 1)}
            if strays := sorted(set(FIELD.findall(" ".join(forms))) - known):
                raise InputError(
                    f"{path}:{message.lineno}: the English has no {{{strays[0]}}}; "
                    "leave the words in braces as they are"
                )
            translated[ids[0]] = forms
    code = (catalogue.locale_identifier or path.stem).replace("_", "-")
    optional = frozenset(str(each.id) for each in catalogue if OF_A_HINT in each.auto_comments)
    return Language(code, translated, plural, optional)


def _several(texts: str | list[str] | tuple[str, ...]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
