"""A form's fields, from the declarations of the commands' options and of the files' keys."""

import re
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from betsukai.errors import InputError
from betsukai.export.names import FORMATS
from betsukai.model.puzzle import Fields
from betsukai.printing.publishing.keys import Key, key_for

Kind = Literal["text", "prose", "switch", "choice", "colour", "files"]

_NAMES_FILES = re.compile("FILE|PATH|DIR|SET|SOURCE")  # as a metavar
_DEFAULT = re.compile(r"\s*\(default: (.*)\)$")


@dataclass(frozen=True)
class Field:
    """`name` is its key in a file. It has an `action` if it is a command's option too.

    `usual` says what holds if it is left empty. With `formats`, it is only for those.
    """

    name: str
    kind: Kind
    about: str = ""
    usual: str = ""
    choices: Sequence[str] = ()
    is_on: bool = False
    takes_several: bool = False
    formats: Sequence[str] = ()
    action: Action | None = None
    kinds: tuple[type, ...] = ()

    @property
    def flag(self) -> str:
        return max(self.action.option_strings[:2], key=lambda f: f[1] == "-") if self.action else ""

    @property
    def label(self) -> str:
        words = (self.flag[2:] or self.name).replace("-", " ").replace("_", " ")
        return words.upper() if words.upper() in self.about else words.capitalize()

    def as_json(self) -> Fields:
        shown = ("name", "kind", "label", "about", "usual", "choices", "formats")
        fields = {name: getattr(self, name) for name in shown}
        return fields | {"isOn": self.is_on, "takesSeveral": self.takes_several}

    def in_a_file(self, given: Any) -> Any:
        """What was typed, as the value of its key. Text that is no number stays, to be refused."""
        if self.kind == "switch":
            return self.action.const if self.action and not self.kinds else given
        if self.kind == "files":
            return given if self.takes_several else given[0]
        if self.kinds or not self.action or not callable(self.action.type):
            is_list = list in self.kinds or self.name in ("size", "difficulty")
            parts = [part.strip() for part in given.split(",")] if is_list else [given]
            is_number = int in self.kinds or self.name == "size"
            values = [
                int(p) if is_number and re.fullmatch("-?[0-9]{1,18}", p) else p for p in parts
            ]
            return values if values[1:] else values[0]
        try:
            return self.action.type(given)
        except ArgumentTypeError as error:
            raise InputError(f"argument {self.flag}: {error}") from None
        except ValueError:
            return given


def options_of(parser: ArgumentParser) -> Iterator[Field]:
    """An option is for the formats that its group's heading names, if it names any."""
    for group in parser._action_groups:
        formats = [word for word in re.findall(r"\w+", group.title or "") if word in FORMATS]
        for action in group._group_actions:
            if action.option_strings and SUPPRESS not in (action.default, action.help):
                yield _field_of(action, formats)


def keys_of(keys: Mapping[str, Key], options: Mapping[str, Field]) -> Iterator[Field]:
    for name, key in keys.items():
        if not key.about:
            yield replace(options[name], kinds=key.kinds, is_on=key.is_on, formats=())
            continue
        kinds: dict[Kind, object] = {
            "switch": key.kinds == (bool,),
            "files": key.names_files,
            "colour": key.is_colour,
            "choice": key.choices,
            "prose": key.is_prose,
        }
        kind: Kind = next((kind for kind, holds in kinds.items() if holds), "text")
        several, usual = list in key.kinds, next(iter(key.choices), "")
        yield Field(name, kind, key.about, usual, key.choices, key.is_on, several, kinds=key.kinds)


def _field_of(action: Action, formats: Sequence[str]) -> Field:
    choices = [*map(str, action.choices or getattr(action.type, "choices", ()))]
    kind: Kind = "switch" if action.nargs == 0 else "choice" if choices else "text"
    kind = "files" if _NAMES_FILES.fullmatch(str(action.metavar)) else kind
    about, default = (action.help or "").replace("%%", "%"), action.default
    usual = found[1] if (found := _DEFAULT.search(about)) else ""
    about = _DEFAULT.sub("", about)
    if choices and (listing := ", ".join(choices)) in about:  # which the form shows
        about = about.partition(listing)[0].rstrip(": ")
    usual, _, more = usual.partition("; ")
    about = about or more * ("--" not in more)
    usual = usual or (default if isinstance(default, str) else "")
    flag = next(flag for flag in action.option_strings if flag.startswith("--"))
    name = action.dest if kind == "switch" else key_for(flag)
    several = action.nargs in ("+", "*")
    return Field(name, kind, about, usual, choices, False, several, formats, action)
