"""Set a puzzle in the browser, with the verdict as you type.

It prints its address, and serves it to this machine alone until Ctrl-C. Unsaved work comes back
when the same command is run again. SOURCE is overwritten only when you save to it.
"""

import os
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from betsukai.cli import options, serving
from betsukai.cli.output import notice
from betsukai.errors import InputError
from betsukai.genres.names import genre_asked

if TYPE_CHECKING:
    from betsukai.web.editor.session import Session


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", nargs="?", help=options.ONE_SOURCE_HELP)
    add("--size", metavar="WxH", help="of a new puzzle of --genre (default: its usual size)")
    add("--out", metavar="FILE", help="where Save writes (default: SOURCE, or else a new file)")
    options.add_reading(parser)
    serving.add_arguments(parser)


def run(args: Namespace) -> int:
    return serving.serve(_session(args), args, "The editor is at that address. Ctrl-C ends it.")


def _session(args: Namespace) -> "Session":
    from betsukai.export.names import FORMATS
    from betsukai.formats.folders import RECORDS
    from betsukai.generator.genre_generator import generator_of
    from betsukai.generator.sets.sizes import width_and_height
    from betsukai.web.editor.draft import blank
    from betsukai.web.editor.files import FORMAT_OF_SUFFIX, Opened, opened
    from betsukai.web.editor.recovery import Recovery
    from betsukai.web.editor.saving import check_savable, format_of
    from betsukai.web.editor.session import Session

    out = None if args.out is None else Path(args.out)
    genres = FORMATS[format_of(out, "--out") if out else "txt"].genres
    source, reading = None, options.reading_of(args)
    if args.source is None:
        genre = genre_asked(args.genre or genres[0])
        draft = blank(genre, *width_and_height(args.size or generator_of(genre).default_size))
        first, name = Opened(draft, True, []), f"{Path.cwd()} {genre} {draft.width}x{draft.height}"
        with suppress(InputError):  # then Save asks before it overwrites that file
            if out and out.is_file() and (there := opened(str(out), reading)).is_alone:
                first, source = there, out
    elif args.size:
        raise InputError("--size is for a new puzzle; resize SOURCE in the editor")
    else:
        first = opened(args.source, reading)
        path, is_file = Path(args.source), os.path.isfile(args.source)  # noqa: PTH113
        name = str(path.resolve()) if is_file else repr(first.draft)
        if not first.is_alone:
            notice(f"{args.source} has several puzzles. This is the first, and it saves elsewhere.")
        elif is_file and path.suffix.lower() in FORMAT_OF_SUFFIX and path.name != RECORDS:
            source = path if out is None or out.resolve() == path.resolve() else None
    if out:
        check_savable(out, first.draft)
    for text in first.notices:
        notice(text)
    names = [name] if out is None or (args.source and source) else [f"{name} {out.resolve()}", name]
    return Session(
        first, Recovery(names), args.time_limit, source, source or out, ignore_text=args.ignore_text
    )
