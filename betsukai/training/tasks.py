"""Tasks without end, each made when it is asked for."""

import inspect
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from fractions import Fraction
from itertools import count
from numbers import Integral, Real
from typing import Any, overload

from betsukai.errors import InputError, check_count, check_path, check_type, items_of
from betsukai.formats.record import parse_json, stored_record
from betsukai.generator.sets.appearance import Appearance
from betsukai.generator.sets.batch import generate, quietly
from betsukai.generator.sets.checking import checked_request
from betsukai.generator.sets.excluded import Exclusion
from betsukai.generator.sets.indices import at_random
from betsukai.generator.sets.options import genre_with_rules
from betsukai.genres.names import genre_asked, genre_to_make
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record
from betsukai.runtime.budget import check_time_limit, now
from betsukai.runtime.parallel import Workers
from betsukai.training.chats import unwrapped
from betsukai.training.dataset import Extras, task_of
from betsukai.training.judging import judged, task_in

_FOR_A_SET = ("out", "under", "jobs", "scheduler", "progress")
_DEFAULTS = {
    name: parameter.default
    for name, parameter in inspect.signature(generate).parameters.items()
    if name not in ("genre", "seed", "number", "time_limit", *_FOR_A_SET)
}


class Tasks:
    """`tasks[i]` is a task of the `dataset` export. It depends only on the arguments and on `i`.

    The genres take turns, in proportion to their `weights`. The other keywords are those of
    `generate`, and any may be a dictionary by genre. With no `number`, the tasks never end.
    `time_limit` is for each task.
    """

    def __init__(
        self,
        genres: str | Sequence[str] | Mapping[str, float],
        *,
        seed: int,
        weights: Sequence[float] | Mapping[str, float] | None = None,
        number: int | None = None,
        lists: bool = False,
        worked: bool = False,
        next_step: bool = False,
        time_limit: float | None = None,
        **options: Any,
    ) -> None:
        check_time_limit(time_limit)
        if number is not None:
            check_count("the number of tasks", number)
        self._number = number
        self._extras = Extras(
            lists=lists, worked=worked, next_step=next_step, time_limit=time_limit
        )
        self._extras.check_for("dataset")
        mix = _mix_of(genres, weights)
        by_genre = _options_by_genre([*mix], options)
        mix = {name: weight for name, weight in mix.items() if weight}
        rests = [sum([*mix.values()][at:]) for at in range(len(mix))]
        self._shares = [weight / rest for weight, rest in zip(mix.values(), rests, strict=True)]
        self._streams, left = [], number
        for name, share in zip(mix, self._shares, strict=True):
            own = None if left is None else math.ceil(left * share)
            left = None if left is None or own is None else left - own
            self._streams.append(_Stream(name, seed, own, by_genre[name]))

    def __len__(self) -> int:
        if self._number is None:
            raise InputError("these tasks never end; give `number`, or take some by index")
        return self._number

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Fields]:
        return map(self.__getitem__, count() if self._number is None else range(self._number))

    @overload
    def __getitem__(self, index: int) -> Fields: ...
    @overload
    def __getitem__(self, index: slice) -> list[Fields]: ...
    def __getitem__(self, index: int | slice) -> Fields | list[Fields]:
        if isinstance(index, slice):
            return [self[each] for each in self._indices(index)]
        index = self._checked(index)
        return task_of(self.record(index), index, self._extras)

    def record(self, index: int) -> Record:
        """The puzzle of a task, with its solution and its grade."""
        index = self._checked(index)
        # Each genre takes its share of the indices that those before it have left, evenly spread.
        for stream, share in zip(self._streams, self._shares, strict=True):
            if math.ceil((index + 1) * share) > (taken := math.ceil(index * share)):
                return stream.record(taken, self._extras.time_limit)
            index -= taken
        raise AssertionError("the last share is 1")

    @property
    def is_mixed(self) -> bool:
        """Whether the puzzles differ in genre or in size."""
        return len(self._streams) > 1 or len(self._streams[0].sizes) > 1

    @staticmethod
    def score_answer(reply: Any, task: Mapping[str, Any]) -> float:
        """The credit, from 0 to 1, for a reply to any task of any data set."""
        return judged(unwrapped(reply), task_in(task)).credit

    def _indices(self, part: slice) -> range:
        ends = [end for end in (part.start, part.stop) if end is not None]
        items_of("a slice's end", ends, Integral, "a whole number")
        # Without a last task, nothing can count from it or run to it.
        is_bounded = part.stop is not None and min(ends) >= 0 and (part.step or 1) > 0
        return range(part.stop if self._number is None and is_bounded else len(self))[part]

    def _checked(self, index: int) -> int:
        check_type("a task's index", index, Integral, "a whole number")
        place = int(index) + ((self._number or 0) if index < 0 else 0)
        if not 0 <= place < (self._number or math.inf):
            raise IndexError(f"there is no task {index}")
        return place


class _Stream:
    """One genre's puzzles, as `generate` makes them, but that a repeat is not made again."""

    def __init__(self, name: str, seed: int, number: int | None, options: Fields) -> None:
        self._made: Sequence[Record] | None = None
        given = _DEFAULTS | options
        appearance = Appearance(**{key: given.pop(key) for key in Appearance._fields})
        if appearance.pattern is not None:
            check_path("the pattern", appearance.pattern)
        if isinstance(appearance.images, bool):
            raise InputError("`images` names pictures to make puzzles of; `to_png` draws a puzzle")
        if appearance.images is not None or appearance.theme not in (None, "random"):
            # Which picture comes next depends on those before it.
            if number is None:
                raise InputError("pictures run out, so give the `number` of tasks")
            self._made = generate(name, seed=seed, number=number, **options)[:] if number else ()
            self.sizes = {record.puzzle.answer.size for record in self._made}
            return
        genre, implied = genre_to_make(name)
        genre, given["rules"] = genre_with_rules(genre, given["rules"])
        self._excluded, stars = Exclusion(given.pop("exclude"), genre), given.pop("stars")
        with quietly():
            self._request, _ = checked_request(
                genre,
                seed=seed,
                excluded=self._excluded.digest,
                appearance=appearance,
                settings=implied if stars is None else {"stars": stars},
                **given,
            )
        self.sizes = {(part.width, part.height) for part in self._request.parts}
        self._excluded.solve_for(self.sizes)

    def record(self, index: int, time_limit: float | None) -> Record:
        if self._made is not None:
            return self._made[index]
        deadline = math.inf if time_limit is None else now() + float(time_limit)
        work = self._request, range(index, index + 1), self._excluded.names.__contains__
        with closing(at_random(*work, Workers(), deadline, self._excluded)) as made:
            return stored_record(parse_json(next(made).line))


def _mix_of(genres: Any, weights: Any) -> dict[str, Fraction]:
    if isinstance(genres, Mapping):
        if weights is not None:
            raise InputError("give the weights with the genres or as `weights`, not both")
        genres, weights = [*genres], [*genres.values()]
    given = ",".join(items_of("a genre", genres, str, "a genre's name")).split(",")
    names = [name.strip() for name in given if name.strip()]
    if not names or len({*map(genre_asked, names)}) < len(names):
        raise InputError("give one genre or more, each of them once")
    if isinstance(weights, Mapping):
        weights = [*_by_genre("weights", weights, names, None).values()]
    weights = (
        [1] * len(names) if weights is None else items_of("a weight", weights, Real, "a number")
    )
    if len(weights) != len(names):
        raise InputError(f"give a weight for each of the {len(names)} genres, not {len(weights)}")
    if not all(0 <= weight < math.inf for weight in weights) or not any(weights):
        raise InputError("a weight is 0 or more, and not all of them are 0")
    return {name: Fraction(str(float(w))) for name, w in zip(names, weights, strict=True)}


def _options_by_genre(names: list[str], options: Fields) -> dict[str, Fields]:
    by_genre: dict[str, Fields] = {name: {} for name in names}
    for key, value in options.items():
        if key in _FOR_A_SET:
            raise InputError(f"`{key}` is for a set that is stored; use `generate` and `export`")
        if key not in _DEFAULTS:
            raise InputError(f"there is no option {key!r:.30}; see those of `generate`")
        value = [*value] if isinstance(value, Iterator) else value  # each genre reads it
        value = _with_records_for_tasks(value) if key == "exclude" else value
        values = _by_genre(key, value, names, _DEFAULTS[key]) if isinstance(value, Mapping) else {}
        for name in names:
            by_genre[name][key] = values.get(name, value)
    return by_genre


def _with_records_for_tasks(exclude: Any) -> Any:
    if isinstance(exclude, Mapping):
        return {genre: _with_records_for_tasks(each) for genre, each in exclude.items()}
    if not isinstance(exclude, list | tuple | Tasks):
        return exclude
    return [task_in(each).record if isinstance(each, Mapping) else each for each in list(exclude)]


def _by_genre(key: str, values: Mapping[str, Any], names: list[str], default: Any) -> Fields:
    given = {genre_asked(name): value for name, value in values.items()}
    for genre in given.keys() - map(genre_asked, names):
        raise InputError(f"`{key}` has {genre}, which is not one of the genres")
    return {name: given.get(genre_asked(name), default) for name in names}
