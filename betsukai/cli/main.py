"""The two programs, `betsukai` and `check-unique`: parsing, and turning errors into one line."""

import argparse
import gc
import logging
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from textwrap import fill
from typing import NoReturn

from betsukai.cli import status
from betsukai.cli.output import notice
from betsukai.errors import BetsukaiError, InputError, ProofError, TimeLimitError
from betsukai.genres import by_family
from betsukai.version import VERSION

# Each is a module here, with `add_arguments(parser)`, and `run(args)` for the exit status.
COMMANDS = {
    "workbench": "make, check and set puzzles on one page in the browser",
    "generate": "make a graded set of puzzles, each proved unique",
    "check": "prove that a puzzle has one solution, and grade it",
    "solve": "solve a puzzle, or count its solutions",
    "explain": "show a whole solve, step by step",
    "hint": "give the next step from a part-solved grid",
    "repair": "make a puzzle unique with the fewest changes",
    "edit": "set a puzzle in the browser, with the verdict as you type",
    "verify": "judge an answer by the rules",
    "score": "score a model's replies to a data set, by genre, size and level",
    "export": "write puzzles as a book, a worksheet, figures, a page to play or data",
    "book": "make a whole book from one file: puzzles, interior and cover",
    "daily": "make a site with a new puzzle each day, from one file",
    "warm-up": "compile the solvers now, so that no later run waits for it",
    "genres": "list the genres, with their rules, sizes and levels",
    "themes": "list the themes of the picture library, or draw a contact sheet",
    "stats": "show a set's counts, scores and clue density",
    "cover": "solve an exact cover problem by Dancing Links",
    "reduce": "turn a graph into a Slitherlink with a solution for each Hamiltonian cycle",
    "census": "count the unique nonograms of a size, by the solver that they need",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


class _Terminated(KeyboardInterrupt):
    """A signal to end, raised like Ctrl-C so that what is half written is cleared away."""


def main() -> NoReturn:
    _as_program(None)


def check_unique() -> NoReturn:
    _as_program("check")


def run(arguments: Sequence[str], only: str | None = None) -> int:
    """Run a command line, and return its exit status."""
    log, handler = logging.getLogger("betsukai"), logging.StreamHandler()
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
    try:
        args = _parser(arguments, only).parse_args(arguments)
        code: int = args.run(args)
        sys.stdout.flush()
    except _Terminated as error:
        return _fail(error, "Terminated.", status.SIGNALLED + error.args[0])
    except KeyboardInterrupt as error:
        return _fail(error, "Interrupted.", status.INTERRUPTED)
    except BrokenPipeError:
        return status.PIPE_CLOSED
    except InputError as error:
        return _fail(error, f"error: {error}", status.BAD_INPUT)
    except TimeLimitError as error:
        return _fail(error, f"error: {error}; raise --time-limit", status.UNDECIDED)
    except ProofError as error:
        return _fail(error, f"error: a fault in Betsukai, please report it: {error}", status.FAULT)
    except BetsukaiError as error:
        return _fail(error, f"error: {error}", status.FAILED)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(error, f"error: {where}{error.strerror or error}", status.BAD_INPUT)
    except Exception:  # Python's own status would be 1, which check-unique means as "several"
        log.exception("error: a fault in Betsukai, please report it")
        return status.FAULT
    return code


def parser_of(command: str) -> argparse.ArgumentParser:
    _set_up(parser := _Parser(prog=f"betsukai {command}"), command)
    return parser


def _parser(arguments: Sequence[str], only: str | None) -> _Parser:
    if only:
        parser = _Parser(prog="check-unique")
        _set_up(parser, only)
    else:
        about = "Generate graded pencil puzzles, and prove that they have no other solution."
        parser = _Parser(prog="betsukai", description=about)
        parser.epilog, parser.formatter_class = _genres_help(), argparse.RawDescriptionHelpFormatter
        commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for name, summary in COMMANDS.items():
            command = commands.add_parser(name, help=summary)
            if name in arguments[:1]:  # the others need not even be imported
                _set_up(command, name)
    parser.add_argument("--version", action="version", version=f"betsukai {VERSION}")
    return parser


def _set_up(parser: argparse.ArgumentParser, name: str) -> None:
    command = import_module(f"betsukai.cli.{name.replace('-', '_')}")
    parser.description = command.__doc__
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.allow_abbrev = False  # or a new flag could break a script that shortens an old one
    command.add_arguments(parser)
    if name == "generate":
        parser.epilog = _genres_help()
    parser.set_defaults(run=command.run)


def _genres_help() -> str:
    lines = (
        fill(", ".join(genres), 78, initial_indent=f"  {family:10}", subsequent_indent=" " * 12)
        for family, genres in by_family().items()
    )
    return "\n".join(["genres:", *lines])


def _fail(error: BaseException, message: str, code: int) -> int:
    notes = getattr(error, "__notes__", [])
    notice(" ".join([message.rstrip(".") + ".", *notes]) if notes else message)
    return code


def _terminate(number: int, frame: object) -> NoReturn:
    raise _Terminated(number)


def _as_program(only: str | None) -> NoReturn:
    # The libraries' objects live to the end, and collecting among them is a fifth of a short run.
    gc.set_threshold(100_000)
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):  # no system has all three
        if (number := getattr(signal, name, 0)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _terminate)
    code = run(sys.argv[1:], only)
    gc.freeze()
    if code == status.PIPE_CLOSED:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit flushes again
    if code > status.SIGNALLED:
        from betsukai.runtime.budget import is_setting_up

        if is_setting_up():  # a normal exit would tear the compiler down under its thread
            sys.stdout.flush()
            os._exit(code)
    sys.exit(code)
