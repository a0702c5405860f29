"""The errors that Betsukai raises on purpose."""

import os
from collections.abc import Iterable, Sequence
from numbers import Integral
from types import UnionType
from typing import Any


class BetsukaiError(Exception):
    """The base of them all. The message is one line, fit to show to a user."""


class InputError(BetsukaiError, ValueError):
    """A puzzle, file or option that can't be used. The message names the cause and the place."""


class TimeLimitError(BetsukaiError):
    """The time limit passed before there was an answer."""


class ProofError(BetsukaiError):
    """Two solvers, or a solver and the rules, disagree. This is a fault in Betsukai."""


class ShortfallError(BetsukaiError):
    """A request could not be met in full. `made` holds the records that were."""

    def __init__(self, message: str, made: Sequence[Any] = ()) -> None:
        super().__init__(message)
        self.made = made


class WorkerError(BetsukaiError):
    """Worker processes, or a cluster, could not do their part."""


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.40}")


def check_count(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r:.40}")


def check_type(name: str, value: object, kind: type | UnionType, in_words: str) -> None:
    if not isinstance(value, kind):
        raise InputError(f"{name} must be {in_words}, not {value!r:.40}")


def check_path(name: str, value: object) -> None:
    check_type(name, value, str | os.PathLike, "a path")


def items_of(name: str, value: Any, kind: type | UnionType, in_words: str) -> list[Any]:
    """An argument that is one item or several, as a list."""
    items = list(value) if isinstance(value, Iterable) and not isinstance(value, kind) else [value]
    for item in items:
        check_type(name, item, kind, in_words)
    return items


def other_rules(variant: str) -> InputError:
    return InputError(f"{variant} has other rules, which Betsukai doesn't check")
