"""Options that several commands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ActionsContainer
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, get_args

from betsukai.errors import InputError
from betsukai.genres.names import genre_asked
from betsukai.model.record import ProofChoice

if TYPE_CHECKING:
    from betsukai.formats.sources import Reading

DEFAULT_PARENT = "output"
SOURCE_HELP = (
    "a file of one puzzle or many, a folder, a puzzle's URL or id, or - for standard input"
)
ONE_SOURCE_HELP = "a file of one puzzle, its URL or id, or - for standard input"


class Among:
    """The type of an option with usual `choices`, which a form may offer. What takes the value
    checks it, as it may allow more."""

    def __init__(self, choices: Iterable[str]) -> None:
        self.choices = list(choices)

    def __call__(self, text: str) -> str:
        return text


def _positive(text: str) -> int:
    try:
        if (number := int(text)) >= 1:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r:.20}")


def _seconds(text: str) -> float:
    try:
        if (number := float(text)) > 0:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number of seconds above 0, not {text!r:.20}")


def all_but(args: Namespace, *names: str) -> dict[str, Any]:
    """The other options, for a function that has a parameter named after each."""
    return {name: value for name, value in vars(args).items() if name not in ("run", *names)}


def add_count(parser: _ActionsContainer, *flags: str, **more: Any) -> None:
    parser.add_argument(*flags, type=_positive, metavar="N", **more)


def add_limit(parser: _ActionsContainer) -> None:
    about = "stop at this many solutions (default: 1, or none with --count)"
    add_count(parser, "--limit", help=about)


def add_colours(parser: _ActionsContainer, about: str) -> None:
    add_count(parser, "--colours", "--colors", default=1, help=f"{about} (default: 1)")


def add_reading(parser: ArgumentParser) -> None:
    from betsukai.formats.readers.formats import READERS

    add_genre_and_text(parser)
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=READERS,
        metavar="FORMAT",
        help=f"for input that is not recognised by its content: {', '.join(READERS)}",
    )


def add_genre_and_text(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--genre", type=genre_name, help="for input that could be more than one")
    add(
        "--ignore-text",
        action="store_true",
        help="go on though a file's words, or a key that is not known, may be another rule",
    )


def reading_of(args: Namespace) -> "Reading":
    from betsukai.formats.sources import Reading

    return Reading(args.genre, args.format, args.ignore_text)


def add_language(parser: _ActionsContainer) -> None:
    from betsukai.words.language import built_in

    parser.add_argument(
        "--language",
        type=Among(built_in()),
        metavar="CODE",
        help=f"{', '.join(built_in())}, or a .po file of your own (default: en; the others are "
        "model-translated)",
    )


def add_figure(parser: _ActionsContainer) -> None:
    from betsukai.rendering.design import USUAL_WIDTH

    add = parser.add_argument
    add("--width", metavar="LENGTH", help=f"in mm, cm, in, pt or pc (default: {USUAL_WIDTH})")
    add("--caption", action="store_true", help="the name and the level, above the grid")


def add_overwrite(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--overwrite",
        action="store_true",
        help="replace files in the folder that something else wrote, or that have been changed",
    )


def add_proof(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--proof",
        type=str.lower,
        choices=get_args(ProofChoice),
        default="cp-sat",
        help="cp-sat (the default) proves from the clues alone; fastest tries deduction and "
        "search first, and is as sound",
    )


def add_order(parser: ArgumentParser, of_what: str) -> None:
    from betsukai.export.selection import Order

    parser.add_argument(
        "--order",
        type=str.lower,
        choices=get_args(Order),
        default="source",
        help=f"of {of_what} (default: source); in a ramp the board never shrinks, and the level "
        "and score rise within each size",
    )


def add_time_limit(
    parser: ArgumentParser, default: float | None, about: str = "for each puzzle"
) -> None:
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=f"{about} (default: {f'{default:g}' if default else 'none'})".lstrip(),
    )


def add_workers(parser: ArgumentParser) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    about = "how many jobs work at once (default: one for each core)"
    add_count(parser, "--jobs", default=cores or 1, help=about)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on a Dask cluster, such as tcp://HOST:8786"
    )


def genre_name(text: str) -> str:
    """As it was typed, since another name may imply a setting."""
    try:
        genre_asked(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    return text.lower()
