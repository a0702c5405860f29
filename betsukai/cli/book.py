"""Make a whole book from one file: its puzzles, interior.pdf and cover.pdf.

Start with `betsukai book --new`. The same file always gives the same book, and a book that has been
made keeps its puzzles, whatever words change.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import betsukai
from betsukai.cli import options, status
from betsukai.cli.options import DEFAULT_PARENT
from betsukai.cli.output import say
from betsukai.model.english import listed


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="book.toml", metavar="FILE", help="(default: book.toml)")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--out", metavar="DIR", help=f"(default: under {DEFAULT_PARENT}/, named after the file)")
    add("--new", action="store_true", help="write a commented FILE that works as it stands")
    add("--new-language", metavar="CODE", help="write CODE.po, a catalogue to translate")
    options.add_overwrite(parser)
    options.add_workers(parser)


def run(args: Namespace) -> int:
    from betsukai.printing.publishing.starting import write_book_file, write_catalogue

    file = Path(args.file)
    if args.new:
        write_book_file(file)
        say(f"Wrote {file}. Change what you like, and run: betsukai book {file}")
    elif args.new_language is not None:
        path = write_catalogue(args.new_language)
        say(f'Wrote {path}. Fill in each msgstr, and set language = "{path}" in the book file.')
    else:
        under = DEFAULT_PARENT if args.out is None else None
        asked = options.all_but(args, "file", "new", "new_language")
        written = betsukai.book(file, under=under, progress=True, **asked)
        say(f"Wrote {listed(path.name for path in written)} in {written[0].parent}")
    return status.OK
