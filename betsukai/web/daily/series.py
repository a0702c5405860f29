"""A [[puzzle]] of a site's file as its *slots*: what `generate` is asked for on each date."""

import json
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError, check_count
from betsukai.export.ledger import short_hash
from betsukai.formats.writers.text import one_line
from betsukai.printing.publishing import plans
from betsukai.printing.publishing.keys import Kinds, as_typed, check_keys, placed
from betsukai.printing.publishing.memory import seed_of_step
from betsukai.printing.publishing.plans import Options

NOT_FOR_A_SITE = plans.NOT_FOR_A_BOOK | {
    "number": "a [[puzzle]] gives one a day; repeat it for more",
    "time_limit": "a site needs all its puzzles",
    "source": "a site's puzzles are generated",
}
_OF_A_DAY: Kinds = {
    **{key: plans.KEYS[key] for key in plans.OPTIONS if key not in NOT_FOR_A_SITE},
    "genre": (str,),
    "name": (str,),
}
KEYS: Kinds = {**_OF_A_DAY, "week": (list,)}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_OFF = "off"
# These say what to keep out or choose from, or how a puzzle is proved.
_NOT_IN_A_RECIPE = ("exclude", "images", "proof")


class Origin(NamedTuple):
    """Where a series' seeds come from. `turn` counts the series of its genre."""

    seed: int | None
    title: str
    turn: int


class Slot(NamedTuple):
    """`recipe` is a hash of what was asked for, and `name` is shown in place of the genre's."""

    day: date
    where: str
    name: str
    options: Options
    recipe: str


def slots_of(
    table: Options, dates: Sequence[date], origin: Origin, where: str, folder: Path
) -> Iterator[Slot]:
    """Every day of the week is checked, and every value of a list, however few the dates are."""
    planned: dict[str, list[Options]] = {}

    def options_for(asked: Options, weekday: int, turn: int) -> Options:
        chosen = {key: _in_turn(key, value, turn) for key, value in asked.items() if key != "name"}
        if (key := repr(chosen)) not in planned:
            planned[key] = _by_level(chosen, where, folder)
        return planned[key][weekday * len(planned[key]) // len(_WEEKDAYS)]

    week = _week(table)
    for weekday, asked in week.items():
        lengths = [len(_values(key, value)) for key, value in asked.items()]
        for turn in range(max(lengths, default=1)):
            options_for(asked, weekday, turn)
    for turn, day in enumerate(day for day in dates if day.weekday() in week):
        asked = week[day.weekday()]
        options = options_for(asked, day.weekday(), turn)
        given = options.get("seed", origin.seed)
        seed = int(short_hash([origin.title.encode()]), 16) if given is None else given
        seed = seed_of_step(seed, f"{day} {options['genre']}", origin.turn)
        name = one_line(asked.get("name", ""))
        yield Slot(day, f"{where}, {day}", name, options | {"seed": seed}, _recipe(options, given))


def _week(table: Options) -> dict[int, Options]:
    """The options for each weekday that has a puzzle."""
    usual = {key: value for key, value in table.items() if key != "week"}
    week = table.get("week", [{}] * len(_WEEKDAYS))
    if len(week) != len(_WEEKDAYS):
        raise InputError(f"week needs 7 values, from Monday to Sunday, and has {len(week)}")
    found = {}
    for weekday, value in enumerate(week):
        with placed(f"week: {_WEEKDAYS[weekday]}"):
            if not isinstance(value, str | dict):
                raise InputError(
                    f'it must be a level, "{_OFF}" or options in braces, not {as_typed(value):.40}'
                )
            if isinstance(value, dict):
                check_keys(value, _OF_A_DAY, NOT_FOR_A_SITE)
                found[weekday] = usual | value
            elif value.strip().lower() != _OFF:
                found[weekday] = usual | {"difficulty": value}
    if "difficulty" in usual and all(isinstance(value, str) for value in week):
        raise InputError("give the levels as difficulty or as week, not both")
    return found


def _values(key: str, value: Any) -> Sequence[Any]:
    if key in ("size", "difficulty") and isinstance(value, str):
        return value.split(",")
    if not isinstance(value, list) or key in plans.WHOLE_LISTS:
        return [value]
    if not value or any(isinstance(each, list) for each in value):
        raise InputError(f"{key} can't be {as_typed(value):.40}")
    return value


def _in_turn(key: str, value: Any, turn: int) -> Any:
    values = _values(key, value)
    return values[turn % len(values)]


def _by_level(chosen: Options, where: str, folder: Path) -> list[Options]:
    """With no level asked for, a week rises through those that `generate` would make."""
    if "genre" not in chosen:
        raise InputError("it needs a genre; `betsukai genres` lists them")
    check_count("the seed", chosen.get("seed", 0), least=0)
    [options] = plans.plan_of(chosen | {"number": 1}, where, folder).steps
    if "difficulty" in options:
        return [options]
    request = plans.request_of({key: v for key, v in options.items() if key != "number"})
    return [options | {"difficulty": [level]} for level in request.difficulty or ()] or [options]


def _recipe(options: Options, seed: int | None) -> str:
    asked = {key: value for key, value in options.items() if key not in _NOT_IN_A_RECIPE}
    text = json.dumps([seed, asked, "images" in options], sort_keys=True, default=lambda p: p.name)
    return short_hash([text.encode()])
