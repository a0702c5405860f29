"""From a form that is filled in to a *recipe*: the commands that make it, and the file they read.

The page sends a `purpose` with its `values`, those that are `shared`, and the `genres`, each with
its own. A field's *place* is its part of the form and its name, as in `sudoku.size`.
"""

import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import tomli_w

from betsukai.errors import InputError, check_choice, check_type
from betsukai.export.names import default_name, problem_with
from betsukai.formats.folders import SETS
from betsukai.genres import GENRES
from betsukai.model.puzzle import Fields
from betsukai.web.editor.requests import field_of
from betsukai.web.workbench.fields import Field
from betsukai.web.workbench.forms import PURPOSES, SHARED, Forms
from betsukai.web.workbench.home import INPUTS

_MOST_LETTERS, _MOST_PUZZLES = 20_000, 100_000
_IN_A_SAMPLE, _DAYS_IN_A_SAMPLE = 6, 2
_NOT_IN_A_SAMPLE = ("cover_puzzles",)  # as it lacks those puzzles


class FieldError(InputError):
    """`place` is empty if no one field is to blame."""

    def __init__(self, message: str, place: str) -> None:
        super().__init__(message)
        self.place = place


class Entry(NamedTuple):
    """`value` is None if the field was left as it is."""

    place: str
    field: Field
    value: Any

    @property
    def arguments(self) -> list[str]:
        flag, value = self.field.flag, self.value
        if value is None:
            return []
        if self.field.kind in ("switch", "files"):
            return [flag] if value is True else [flag, *value]
        return [f"{flag}={value}"] if value.startswith("-") else [flag, value]


Entries = dict[str, Entry]


class Step(NamedTuple):
    """A command, with the fields that its errors may be about; and those of each table."""

    command: list[str]
    entries: list[Entry]
    tables: list[list[Entry]] = []


@dataclass
class Recipe:
    title: str
    total: int = 0  # of puzzles
    is_sample: bool = False
    steps: list[Step] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)
    inputs: dict[str, Path] = field(default_factory=dict)  # by the names that the steps use

    @property
    def commands(self) -> str:
        join = subprocess.list2cmdline if os.name == "nt" else shlex.join
        return "".join(f"{join(['betsukai', *step.command])}\n" for step in self.steps)


def recipe_of(
    request: Fields, forms: Forms, uploaded: Callable[[object], Path], *, as_sample: bool = False
) -> Recipe:
    """A sample has only the first few puzzles."""
    check_choice("the purpose", name := field_of(request, "purpose", str), list(PURPOSES))
    purpose, recipe = PURPOSES[name], Recipe(name)

    def entered(part: str, fields: Mapping[str, Field], values: object) -> Entries:
        return entries_of(part, fields, values, lambda key: _input(recipe, uploaded(key)))

    own = entered(name, forms.fields_for(name), request.get("values"))
    shared = entered("shared", {n: forms.puzzles[n] for n in SHARED}, request.get("shared"))
    others = {name: each for name, each in forms.puzzles.items() if name not in SHARED}
    genres = {}
    for genre, values in field_of(request, "genres", dict).items():
        check_choice("the genre", genre, list(GENRES))
        genres[genre] = entered(genre, others, values) | shared
    if not genres:
        raise FieldError("choose at least one kind of puzzle", "genres")
    if "title" in own:
        recipe.title = f"{name} {own['title'].value or ''}"
    if purpose.number:
        most = _sample_size(own) if as_sample else _MOST_PUZZLES
        _share_out(recipe, genres, shared["number"], purpose.number, most)
    else:
        _count_days(recipe, own, len(genres), as_sample)
    if recipe.is_sample:
        own = {key: entry for key, entry in own.items() if key not in _NOT_IN_A_SAMPLE}
    if purpose.keys:
        _add_file(recipe, name, own | {"seed": shared["seed"]}, genres)
    else:
        _add_export(recipe, purpose.format, own, genres)
    return recipe


def entries_of(
    part: str, fields: Mapping[str, Field], values: object, file_for: Callable[[object], str]
) -> Entries:
    """Nothing that is typed can name a file, or be taken for another option."""
    check_type("a form's values", values, dict, "given by name")
    assert isinstance(values, dict)
    for stray in values.keys() - fields.keys():
        raise InputError(f"there is no field {stray!r:.40} here")
    entries = {}
    for name, each in fields.items():
        try:
            value = _checked(each, values.get(name), file_for)
        except InputError as error:
            raise FieldError(str(error), f"{part}.{name}") from None
        entries[name] = Entry(f"{part}.{name}", each, value)
    return entries


def _checked(each: Field, given: Any, file_for: Callable[[object], str]) -> Any:
    what = f"the {each.label.lower()}"
    if given in (None, "", []):
        return None
    if each.kind == "switch":
        check_type(what, given, bool, "on or off")
        return None if given == each.is_on else given
    if each.kind == "files":
        check_type(what, given, list, "dropped on the page")
        return [*map(file_for, given if each.takes_several else given[:1])]
    check_type(what, given, str, "text")
    if len(given) > _MOST_LETTERS or re.search("[\0\ud800-\udfff]", given):
        raise InputError(f"{what} is too long, or has a character that text can't have")
    if each.kind == "choice":
        check_choice(what, given, each.choices)
    return given.strip() or None


def _input(recipe: Recipe, path: Path) -> str:
    """A picture's title is its file's name, so that is kept."""
    folders = (INPUTS + f"/{n}" * (n > 1) for n in count(1))
    name = next(
        n for n in (f"{f}/{path.name}" for f in folders) if recipe.inputs.get(n, path) == path
    )
    recipe.inputs[name] = path
    return name


def _in_a_file(entry: Entry) -> Any:
    try:
        return entry.field.in_a_file(entry.value)
    except InputError as error:
        raise FieldError(str(error), entry.place) from None


def _sample_size(own: Entries) -> int:
    """At least a page of them."""
    typed = str(own["per_page"].value) if "per_page" in own else ""
    return max(_IN_A_SAMPLE, int(typed) if re.fullmatch("[12]?[0-9]", typed) else 0)


def _share_out(
    recipe: Recipe, genres: dict[str, Entries], number: Entry, usual: int, most: int
) -> None:
    """Give each genre its number. One of the user's pictures makes a puzzle, at any level."""
    total = _in_a_file(number) if number.value else usual
    if total > _MOST_PUZZLES:
        raise FieldError(f"the number is past the limit of {_MOST_PUZZLES:,}", number.place)
    drawn = [entries for entries in genres.values() if not entries["images"].value]
    for entries in genres.values():
        if images := entries["images"].value:
            for name in ("number", "difficulty"):
                entries[name] = entries[name]._replace(value=None)
            recipe.total += len(images)
    left = max(total - recipe.total, len(drawn))
    for place, entries in enumerate(drawn):
        levels = len((entries["difficulty"].value or "").split(","))
        share = len(range(place, left, len(drawn)))
        taken = min(share, max(len(range(place, most, len(drawn))), levels))
        entries["number"] = number._replace(value=str(taken))
        recipe.total, recipe.is_sample = recipe.total + taken, recipe.is_sample or taken < share


def _count_days(recipe: Recipe, own: Entries, genres: int, as_sample: bool) -> None:
    for name in ("start", "days"):
        own[name] = own[name]._replace(value=own[name].value or own[name].field.usual)
    if isinstance(days := _in_a_file(own["days"]), int):
        if as_sample and days > _DAYS_IN_A_SAMPLE:
            days, recipe.is_sample = _DAYS_IN_A_SAMPLE, True
            own["days"] = own["days"]._replace(value=str(days))
        recipe.total = days * genres


def _add_export(recipe: Recipe, format: str, own: Entries, genres: dict[str, Entries]) -> None:
    if chosen := own.pop("format", None):
        format = chosen.value or format
    for genre, entries in genres.items():
        if problem := problem_with(format, genre):
            raise FieldError(problem, chosen.place if chosen else "")
        command = ["generate", genre, *_arguments(entries), "--out", f"{SETS}/{genre}"]
        recipe.steps.append(Step(command, [*entries.values()]))
    out = default_name(format)
    command = ["export", *(f"{SETS}/{genre}" for genre in genres), "--format", format]
    command += [*_arguments(own), "--out", out if "." in out else f"{out}/"]
    recipe.steps.append(Step(command, [*own.values(), *filter(None, [chosen])]))


def _arguments(entries: Entries) -> Iterator[str]:
    return (argument for entry in entries.values() for argument in entry.arguments)


def _add_file(recipe: Recipe, name: str, own: Entries, genres: dict[str, Entries]) -> None:
    def table_of(entries: Entries, *left_out: str) -> Fields:
        given = (e for key, e in entries.items() if e.value is not None and key not in left_out)
        return {entry.field.name: _in_a_file(entry) for entry in given}

    purpose, file = PURPOSES[name], f"{PURPOSES[name].command}.toml"
    text = tomli_w.dumps(table_of(own), multiline_strings=True)
    for genre, entries in genres.items():
        table = {"genre": genre} | table_of(entries, "seed")
        text += f"\n[[{purpose.table}]]\n{tomli_w.dumps(table)}"
    recipe.files[file] = text
    tables = [[*entries.values()] for entries in genres.values()]
    recipe.steps.append(
        Step([purpose.command, file, "--out", purpose.out], [*own.values()], tables)
    )
