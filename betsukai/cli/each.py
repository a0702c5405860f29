"""Going through the puzzles of a source, where one that can't be read doesn't stop the rest."""

from collections.abc import Callable, Iterable

from betsukai.cli import status
from betsukai.cli.output import notice, say
from betsukai.errors import InputError
from betsukai.formats.record import invalid_fields, json_line
from betsukai.formats.sources import Found


def for_each(
    items: Iterable[Found | InputError], task: Callable[[Found, bool], int], *, json: bool
) -> int:
    """The exit status of them all. The task is told whether its puzzle comes first."""
    codes: set[int] = set()
    for item in items:
        if isinstance(item, InputError):
            notice(f"error: {item}")
            if json:
                say(json_line(invalid_fields(item)))
            codes.add(status.BAD_INPUT)
        else:
            codes.add(task(item, not codes))
    return status.of_many(codes)
