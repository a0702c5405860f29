"""A chapter's table as a plan: puzzles to read, or steps of a rise, each a call of `generate`."""

import inspect
import re
from pathlib import Path
from typing import Any, NamedTuple, get_args

from betsukai.checker.reading import load
from betsukai.errors import InputError, check_choice, check_count
from betsukai.export.selection import levels_in
from betsukai.formats.writers.text import one_line
from betsukai.generator.sets.appearance import Appearance
from betsukai.generator.sets.batch import USUAL_NUMBER, generate, quietly
from betsukai.generator.sets.checking import checked_request
from betsukai.generator.sets.request import Request
from betsukai.generator.sets.sizes import width_and_height
from betsukai.genres.names import genre_to_make
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.record import ProofChoice
from betsukai.printing.publishing.images import files_in
from betsukai.printing.publishing.keys import Kinds, as_typed, listed_in
from betsukai.printing.publishing.paths import paths_in
from betsukai.rendering.design import check_per_page

Options = dict[str, Any]

NOT_FOR_A_BOOK = dict.fromkeys(
    ("out", "under", "jobs", "scheduler", "progress"), "it is the command's to say"
) | {"time_limit": "a book needs all its puzzles"}
OPTIONS = {
    name: parameter
    for name, parameter in inspect.signature(generate).parameters.items()
    if name not in NOT_FOR_A_BOOK
}
_PATHS = [name for name, each in OPTIONS.items() if "PathLike" in str(each.annotation)]
# A list of these is one value. A list of any other rises through the chapter.
WHOLE_LISTS = [
    name
    for name, each in OPTIONS.items()
    if re.search("Iterable|Sequence", str(each.annotation)) and name not in ("difficulty", "size")
]
_OWN_KEYS: Kinds = {
    **dict.fromkeys(("title", "introduction", "order"), (str,)),
    "rules": (bool,),
    "per_page": (int,),
    "source": (str, list),
}
KEYS: Kinds = {
    **_OWN_KEYS,
    **{name: (bool,) if each.annotation is bool else () for name, each in OPTIONS.items()},
    "genre": (str, list),
    "ignore_text": (bool,),
    "number": (int,),
    "seed": (int,),
}
_WITH_A_SOURCE = ("genre", "number", "difficulty", "proof", "ignore_text")
_ORDERS = ("rising", "source")
_PICTURES = "all"
_MOST_PUZZLES = 20_000  # more than the thickest book holds


class Plan(NamedTuple):
    """With `sources`, its one step says which of their puzzles to take."""

    where: str
    title: str
    introduction: str
    per_page: int | None
    explains: bool
    rises: bool
    needs_all: bool  # or an image that makes no puzzle is just passed over
    sources: list[Path]
    steps: list[Options]

    @property
    def is_mixed(self) -> bool:
        return len({step.get("genre") for step in self.steps}) > 1


def plan_of(table: Options, where: str, folder: Path) -> Plan:
    check_per_page(table.get("per_page"))
    check_choice("the order", order := table.get("order", _ORDERS[0]), _ORDERS)
    options: Options = {
        key: paths_in(key, value, folder) if key in _PATHS else _in_lower_case(value)
        for key, value in table.items()
        if key not in _OWN_KEYS
    }
    check_count("the number of puzzles", options.get("number", 1))
    if options.get("number", 1) > _MOST_PUZZLES:
        raise InputError(f"the number is past the limit of {_MOST_PUZZLES:,} for a chapter")
    parts = _by_genre(options)
    if sources := paths_in("source", table.get("source", []), folder):
        if parts[1:]:
            raise InputError("with a source, genre says how to read it, so it can't be a list")
        _check_sources(sources, parts[0])
    elif "genre" not in options:
        raise InputError("it needs a genre, or a source of puzzles")
    elif "ignore_text" in options:
        raise InputError("ignore_text is for puzzles that come from a source")
    return Plan(
        where,
        one_line(table.get("title", "")),
        table.get("introduction", ""),
        table.get("per_page"),
        table.get("rules", True),
        order == _ORDERS[0],
        "number" in table or "images" not in table,
        sources,
        parts if sources else [step for part in parts for step in _steps(part)],
    )


def _by_genre(options: Options) -> list[Options]:
    """Each genre of a list has an even share of the chapter, and the chapter's other keys."""
    if "genre" not in options:
        return [options]
    genres, number = listed_in(options["genre"]), options.get("number", USUAL_NUMBER)
    if not 0 < len(genres) <= number:
        raise InputError(f"the list for genre needs from 1 value to {number}, one a puzzle")
    parts = []
    for place, name in enumerate(genres):
        genre, implied = genre_to_make(name)
        share = {"number": len(range(place, number, len(genres)))} if genres[1:] else {}
        parts.append(implied | options | share | {"genre": genre})
    return parts


def _in_lower_case(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_lower_case(each) for each in value]
    return value.strip().lower() if isinstance(value, str) else value


def _check_sources(sources: list[Path], options: Options) -> None:
    for key in options:
        if key not in _WITH_A_SOURCE:
            raise InputError(f"{key} is for puzzles that are made, and these come from a source")
    levels_in(options.get("difficulty"))
    check_choice("the proof", options.get("proof", "cp-sat"), get_args(ProofChoice))
    for source in sources:
        load(source, genre=options.get("genre"), ignore_text=options.get("ignore_text", False))


def _steps(options: Options) -> list[Options]:
    """Each value of a list has an even share of the chapter. A step ends where any changes."""
    if options["genre"] == "nonogram" and not {"images", "theme"} & set(options):
        options["theme"] = _PICTURES
    if "images" in options:
        options["images"] = list(files_in(options["images"]).values())
        options.setdefault("number", len(options["images"]))
        if options["number"] > len(options["images"]):
            raise InputError(
                f"there are only {len(options['images'])} images, and none is used twice"
            )
    if isinstance(options.get("difficulty"), str):
        options["difficulty"] = [name.strip() for name in options["difficulty"].split(",")]
    number = options.pop("number", USUAL_NUMBER)
    lists = {key: listed_in(value) for key, value in options.items() if key not in WHOLE_LISTS}
    for key, values in lists.items():
        if not 0 < len(values) <= number:
            raise InputError(f"the list for {key} needs from 1 value to {number}, one a puzzle")
        for value in values:
            if isinstance(value, dict) or isinstance(value, bool) != (KEYS[key] == (bool,)):
                raise InputError(f"{key} can't be {as_typed(value):.40}")
    runs: list[tuple[Options, int]] = []
    for place in range(number):
        chosen = options | {key: each[place * len(each) // number] for key, each in lists.items()}
        count = runs.pop()[1] if runs and runs[-1][0] == chosen else 0
        runs.append((chosen, count + 1))
    _check_rise(lists)
    requests = [request_of(values) for values, _ in runs]
    steps = [values | {"number": count} for values, count in runs]
    if "difficulty" not in options and len(steps) > 1:
        _share_levels(steps, requests)
    return steps


def request_of(options: Options) -> Request:
    """The checks of `generate`, without the work. An option that is left over is a setting."""
    given: Options = {name: each.default for name, each in OPTIONS.items()}
    given |= {"seed": 0} | options
    named = inspect.signature(checked_request).parameters
    appearance = Appearance(**{name: given[name] for name in Appearance._fields})
    taken = {*named, *Appearance._fields, "exclude"}
    settings = {name: value for name, value in options.items() if name not in taken}
    given |= {"excluded": None, "appearance": appearance, "settings": settings}
    for source in options.get("exclude", ()):
        load(source, ignore_text=True)
    try:
        with quietly():
            request, albums = checked_request(**{name: given[name] for name in named})
    except InputError as error:
        if options.get("theme") == _PICTURES and "theme's pictures" in str(error):
            raise InputError(f'{error}; theme = "random" makes nonograms of no picture') from None
        raise
    if unreadable := max((album.unreadable for album in albums), default=0):
        raise InputError(f"{unreadable} of its images could not be read")
    return request


def _check_rise(lists: dict[str, Any]) -> None:
    areas = [width * height for width, height in map(width_and_height, lists.get("size", ()))]
    if areas != sorted(areas):
        raise InputError(
            "sizes rise through a chapter, so list the smallest first; "
            'a board 12 wide and 8 high is written "12x8"'
        )
    levels = [DIFFICULTIES.index(name) for name in levels_in(lists.get("difficulty"))]
    if levels != sorted(levels):
        raise InputError("levels rise through a chapter, so list the easiest first")


def _share_levels(steps: list[Options], requests: list[Request]) -> None:
    """Or each step would run from easy to expert, and the next fall back."""
    for place, (step, request) in enumerate(zip(steps, requests, strict=True)):
        if levels := request.difficulty:
            first, end = (n * len(levels) // len(steps) for n in (place, place + 1))
            step["difficulty"] = list(levels[first : max(end, first + 1)])
