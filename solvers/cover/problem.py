"""Exact cover over any hashable items."""

import math
from collections.abc import Generator, Hashable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, Generic, TypeVar, overload

import numpy as np

from betsukai.errors import InputError, TimeLimitError, check_count, check_type
from betsukai.runtime.budget import check_time_limit, now
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar
from betsukai.solvers.cover import parts
from betsukai.solvers.cover.links import NO_COLOUR, Matrix

Name = TypeVar("Name")
# Items; or a mapping from items to colours, with None for no colour.
Option = Iterable[Hashable]

_BAR_LENGTH = 1000


class ExactCover(Generic[Name]):
    """Choose options that hold each primary item exactly once, and each secondary at most once.

    `options` maps names to options, or is a list, where an option's name is its index. An option
    is a collection of items, or a mapping from items to colours (None for none). Options may
    share a secondary item if all give it the same colour.

    By default, every item that is not `secondary` is primary. Naming the `primary` items makes any
    other an error, and lets one be in no option. An option with no primary item is never chosen.
    """

    @overload
    def __init__(
        self,
        options: Mapping[Name, Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None: ...

    @overload
    def __init__(
        self: "ExactCover[int]",
        options: Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None: ...

    def __init__(
        self,
        options: Mapping[Any, Option] | Iterable[Option],
        *,
        primary: Iterable[Hashable] | None = None,
        secondary: Iterable[Hashable] = (),
    ) -> None:
        check_type("the options", options, Iterable, "a list or a dictionary")
        check_type("the primary items", primary, Iterable | None, "a list")
        check_type("the secondary items", secondary, Iterable, "a list")
        named = options.items() if isinstance(options, Mapping) else enumerate(options)
        coloured: dict[Any, dict[Hashable, Hashable]]
        try:
            coloured = {name: _coloured(name, option) for name, option in named}
            secondary = dict.fromkeys(secondary)
            primary = None if primary is None else dict.fromkeys(primary)
        except TypeError as error:
            raise InputError(f"an option is a list of items, each hashable: {error}") from None
        if primary is None:
            primary = (i for option in coloured.values() for i in option if i not in secondary)
        self._names: list[Name] = [name for name, option in coloured.items() if option]
        self._matrix = _matrix_of(coloured, dict.fromkeys(primary), secondary)

    def first(self, *, time_limit: float | None = None) -> tuple[Name, ...] | None:
        """The first of `solutions`, or None if there is none."""
        with closing(self.solutions(limit=1, time_limit=time_limit)) as found:
            return next(found, None)

    def solutions(
        self,
        *,
        limit: int | None = None,
        time_limit: float | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        progress: bool = False,
    ) -> Generator[tuple[Name, ...], None, None]:
        """Each solution as it is found: the names of its options, in the order they were given.

        The time limit runs from the request for the first.
        """
        _check_limits(limit, time_limit)
        workers = Workers(jobs, scheduler, in_kernels=True)

        def found() -> Generator[tuple[Name, ...], None, None]:
            with workers, _watching(time_limit, progress) as watch:
                for numbers in parts.solutions(self._matrix, limit, workers, watch):
                    yield tuple([self._names[number] for number in numbers])

        return found()

    def count(
        self,
        *,
        limit: int | None = None,
        time_limit: float | None = None,
        jobs: int = 1,
        scheduler: str | None = None,
        progress: bool = False,
    ) -> int:
        """How many solutions there are, or `limit` if there are more."""
        _check_limits(limit, time_limit)
        workers = Workers(jobs, scheduler, in_kernels=True)
        with workers, _watching(time_limit, progress) as watch:
            return parts.count(self._matrix, limit, workers, watch)


def _coloured(name: object, option: Option) -> dict[Hashable, Hashable]:
    if isinstance(option, Mapping):
        return dict(option)
    try:
        items = list(option)
        coloured: dict[Hashable, Hashable] = dict.fromkeys(items)
    except TypeError:
        raise InputError(f"option {name!r:.40} is not a collection of hashable items") from None
    if len(coloured) < len(items):
        twice = next(item for item in items if items.count(item) > 1)
        raise InputError(f"option {name!r:.40} holds {twice!r:.40} twice")
    return coloured


def _matrix_of(
    options: dict[Any, dict[Hashable, Hashable]],
    primary: dict[Hashable, None],
    secondary: dict[Hashable, None],
) -> Matrix:
    if both := [item for item in primary if item in secondary]:
        raise InputError(f"the item {both[0]!r:.40} is both primary and secondary")
    numbers = {item: number for number, item in enumerate([*primary, *secondary], 1)}
    palette: dict[Hashable, int] = {None: NO_COLOUR}
    starts, items, colours = [0], [], []
    for name, option in options.items():
        for item, colour in option.items():
            if item not in numbers:
                raise InputError(f"option {name!r:.40} holds an unknown item, {item!r:.40}")
            if colour is not None and item in primary:
                raise InputError(f"option {name!r:.40} colours a primary item, {item!r:.40}")
            items.append(numbers[item])
            colours.append(palette.setdefault(colour, len(palette)))
        if option:
            starts.append(len(items))
    arrays = (np.array(values, np.int64) for values in (starts, items, colours))
    return Matrix(len(primary), len(secondary), *arrays)


def _check_limits(limit: int | None, time_limit: float | None) -> None:
    if limit is not None:
        check_count("the limit", limit)
    check_time_limit(time_limit)


@contextmanager
def _watching(time_limit: float | None, progress: bool) -> Iterator[parts.Watcher]:
    """Parts are short, so looking at the clock between them is enough, and Ctrl-C gets through."""
    deadline = now() + (time_limit or math.inf)
    done = 0.0
    with progress_bar(progress, "thousandths", total=_BAR_LENGTH) as advance:

        def watch(share: float) -> None:
            nonlocal done
            advance(int((done + share) * _BAR_LENGTH) - int(done * _BAR_LENGTH))
            done += share
            if now() > deadline:
                raise TimeLimitError("the time limit passed")

        yield watch
