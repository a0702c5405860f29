"""List the themes of the picture library, or one's pictures, or draw them on a contact sheet.

The pictures are those that read well at the size, as they are before any is redrawn for a level.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from betsukai.cli import options, status
from betsukai.cli.output import say
from betsukai.errors import InputError, check_count
from betsukai.formats.library import ALL, themes
from betsukai.genres.nonogram.clues import MAX_COLOURS

if TYPE_CHECKING:
    from betsukai.generator.pictures.themes import Board

_SIDES, _SIDES_IN_COLOUR = (5, 10, 15, 20, 25, 30), (15, 20, 25, 30)
_SUFFIXES = (".png", ".svg")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("theme", nargs="*", metavar="THEME", help="list the pictures of these themes")
    add("--size", metavar="WxH", help="the board's (default: 20)")
    options.add_colours(parser, "the pictures in colour, with at most this many")
    add("--sheet", metavar="FILE", help="draw them into this PNG or SVG file")
    add("--no-titles", action="store_true", help="leave the titles off the sheet")
    options.add_count(parser, "-n", "--number", help="only the first so many")
    add("--seed", type=int, help="in the order in which a set with this seed tries them")


def run(args: Namespace) -> int:
    from betsukai.generator.pictures.album import album_of_themes
    from betsukai.generator.pictures.themes import checked_board
    from betsukai.generator.sets.appearance import checked_theme
    from betsukai.generator.sets.sizes import checked_size

    if args.colours > MAX_COLOURS:
        raise InputError(f"the limit is {MAX_COLOURS} colours")
    if args.sheet is not None and Path(args.sheet).suffix.lower() not in _SUFFIXES:
        raise InputError(f"--sheet: the name must end in .png or .svg, not {args.sheet!r:.60}")
    if args.no_titles and args.sheet is None:
        raise InputError("--no-titles needs --sheet")
    check_count("the seed", args.seed or 0, least=0)
    board = checked_board(args.size and checked_size("nonogram", args.size), args.colours)
    if not (args.theme or args.sheet or args.number or args.seed is not None):
        say(_table(board if args.size else None, args.colours))
        return status.OK
    if (theme := checked_theme(args.theme or ALL)) is None:
        raise InputError("random pictures are new each time, so there is no list of them")
    album = album_of_themes(theme.split(","), board, args.seed or 0)
    titles = [title for title in album.titles if title not in album.makeshifts]
    titles = (sorted(titles) if args.seed is None else titles)[: args.number]
    if not titles:
        raise InputError(
            "no such picture reads well at {}x{}; try another size".format(*board.size)
        )
    if args.sheet is None:
        say("\n".join(titles))
        return status.OK

    from betsukai.export.destination import write_file
    from betsukai.generator.pictures.sheet import contact_sheet
    from betsukai.rendering.images import encoded
    from betsukai.runtime.progress import progress_bar

    pictures, out = [], Path(args.sheet)
    with progress_bar(True, "picture", total=len(titles)) as advance:
        for title in titles:
            pictures.append(album.picture(title)._replace(artworks=()))
            advance(1)
    credits = sorted({picture.licence or "" for picture in pictures})
    sheet = contact_sheet(pictures, credits, with_titles=not args.no_titles)
    write_file(out, [encoded(sheet, out.suffix.lower(), f"Pictures: {theme}", "; ".join(credits))])
    say(f"The sheet of {len(titles)} is {out}")
    return status.OK


def _table(board: "Board | None", colours: int) -> str:
    from betsukai.generator.pictures.themes import Board, shortfalls

    inks = {"in black": 1, "in colour": 2} if colours == 1 else {"in colour": colours}
    lines = [f"{name:10}" for name in ("", "theme", *themes())]
    for ink, most in inks.items():
        sides = _SIDES if most == 1 else _SIDES_IN_COLOUR
        sizes = [board.size] if board else [(side, side) for side in sides]
        column = [ink, "".join(f"{'{}x{}'.format(*size):>8}" for size in sizes)]
        for name in themes():
            counts = (list(shortfalls([name], Board(s, most)).values()).count(0) for s in sizes)
            column.append("".join(f"{count:8}" for count in counts))
        span = max(len(column[1]), 11)
        lines = [line + part.rjust(span) for line, part in zip(lines, column, strict=True)]
    return "\n".join([*lines, "", "These are the pictures that read well at each size."])
