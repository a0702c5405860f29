"""Make a graded set of puzzles, each proved to have one solution.

The same command and seed always give the same set. Run it again to resume, or with a larger -n to
extend the set.

Exit status: 0 made, 1 the request can't be met in full, 2 bad input or usage, 4 out of time.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import betsukai
from betsukai.cli import options, status
from betsukai.cli.options import DEFAULT_PARENT
from betsukai.cli.output import say
from betsukai.cli.stats import table_of
from betsukai.export.destination import Folder, Sources
from betsukai.export.ledger import Ledger
from betsukai.export.names import FORMATS, default_name, problem_with
from betsukai.formats.folders import EXPORTS, is_set
from betsukai.genres.names import genre_asked
from betsukai.model.grades import DIFFICULTIES


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("genre", type=options.genre_name, metavar="GENRE", help="see below")
    add(
        "--size",
        metavar="WxH,...",
        help="width and height, or one number for a square; several are taken in turn",
    )
    options.add_count(parser, "-n", "--number", help="(default: 20, or one for each image)")
    add(
        "--difficulty",
        metavar="LEVEL,...",
        help=f"any of {', '.join(DIFFICULTIES)} (default: even shares of the genre's usual levels; "
        "for pictures and patterns, whatever level comes)",
    )
    add("--score", metavar="LOW:HIGH", help="only puzzles whose score is in this band")
    add("--clues", metavar="LOW:HIGH", help="how many digits a Sudoku gives, such as 36:45")
    add("--technique", metavar="NAME", help="need this and nothing harder, such as x-wing")
    add(
        "--no-fair",
        dest="fair",
        action="store_false",
        help="allow any number of probes, of any length",
    )
    add("--steps", action="store_true", help="store each puzzle's explanation in its record")
    add(
        "--symmetry",
        type=str.lower,
        help="half-turn, quarter-turn, mirror or none (default: the genre's own)",
    )
    options.add_count(
        parser, "--stars", help="in each unit of a Star Battle (default: 1 to 4, by its size)"
    )
    add("--operations", metavar="SIGNS", help="of a Calcudoku's cages: some of +-x/ (default: all)")
    add(
        "--rules",
        metavar="RULES",
        help="of a variant, with commas between: thermo (the default), arrow, whispers, renban, "
        "kropki, xv, sandwich, little-killer, odd-even, anti-knight, anti-king, non-consecutive, "
        "windoku, diagonal, killer",
    )
    add("--seed", type=int, help="(default: that of the --out folder, or else a random one)")
    add("--out", metavar="DIR", help=f"the set's folder (default: under {DEFAULT_PARENT}/)")
    add(
        "--exclude",
        nargs="+",
        action="extend",
        default=[],
        metavar="SET",
        help="sets or files whose puzzles and answers must not come again",
    )
    add(
        "--export",
        action="append",
        default=[],
        metavar="FORMAT,...",
        help=f"also write the set into its folder as any of {', '.join(FORMATS)}",
    )
    options.add_order(parser, "the exports, or with none, of a new records.jsonl")
    options.add_overwrite(parser)
    options.add_proof(parser)
    options.add_time_limit(parser, None, "for the whole set: stop, and keep the puzzles so far")
    options.add_workers(parser)

    pictures = parser.add_argument_group("pictures and patterns")
    add = pictures.add_argument
    add(
        "--image",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="files or folders of PNG, JPEG, GIF, BMP or WebP: the picture of a nonogram, or the "
        "shape of a Slitherlink's loop",
    )
    add(
        "--theme",
        metavar="THEME,...",
        help="random (the default), or titled pictures, such as animals, christmas or all; "
        "`betsukai themes` lists them",
    )
    options.add_colours(pictures, "at most this many colours in a nonogram, besides the background")
    add(
        "--threshold",
        type=int,
        metavar="GREY",
        help="paint what is darker than this, from 1 to 255 (default: chosen for each image)",
    )
    add("--invert", action="store_true", help="paint what is light, and leave what is dark")
    add(
        "--max-changes",
        type=int,
        metavar="N",
        help="change at most this many of a picture's pixels (default: a tenth of an image's, "
        "and one in 200 of a theme's)",
    )
    add(
        "--pattern",
        metavar="FILE",
        help="where the clues stand, in a genre that allows it: "
        "rows with # for a clue and . for none",
    )


def run(args: Namespace) -> int:
    # The set itself stays in the order that lets it grow.
    formats = _formats(args.export or ["jsonl"] * (args.order != "source"), genre_asked(args.genre))
    if args.out is not None:
        _check_room(args, formats)
    under = DEFAULT_PARENT if args.out is None else None
    asked = options.all_but(args, "image", "export", "order", "overwrite")
    try:
        made = betsukai.generate(images=args.image, under=under, progress=True, **asked)
    except betsukai.ShortfallError as error:
        if isinstance(error.made, betsukai.PuzzleSet) and error.made:
            _hand_over(error.made, formats, args)
        raise
    if made:
        _hand_over(made, formats, args)
    return status.OK if len(made) == made.request["number"] else status.UNDECIDED


def _formats(given: list[str], genre: str) -> list[str]:
    """Checked first, so that a slip doesn't show only at the end of a long run."""
    names = [name for entry in given for name in entry.lower().replace(",", " ").split() or [""]]
    for name in names:
        if problem := problem_with(name, genre):
            raise betsukai.InputError(f"--export: {problem}")
    return list(dict.fromkeys(names))


def _check_room(args: Namespace, formats: list[str]) -> None:
    """Before the run. What is in a folder that is no set yet is not this set's to replace."""
    folder, sources = Path(args.out), Sources(*args.exclude, args.pattern or "")
    is_checked_later = args.overwrite or is_set(folder)
    for path in (folder / default_name(name) for name in formats):
        if path.suffix and folder.is_dir():
            Folder(folder, [], sources, overwrite=is_checked_later).check(path.name)
    for path in () if is_set(folder) else (folder, *(folder / name for name in EXPORTS.values())):
        if path.is_dir() or path == folder:
            Ledger(path).enter(frozenset(), {})


def _hand_over(made: "betsukai.PuzzleSet", formats: list[str], args: Namespace) -> None:
    say(_table_of_pictures(made) if {"images", "theme"} & set(made.request) else table_of(made))
    say(f"\nThe set is in {made.folder}: puzzles.jsonl has a record a line, set.json the request.")
    for name in formats:
        out = Path(made.folder or "", default_name(name))
        betsukai.export(
            made,
            format=name,
            out=out.parent if out.suffix else out,
            order=args.order,
            overwrite=args.overwrite,
            progress=True,
        )
        say(f"The {name} export is {'' if out.suffix else 'in '}{out}")


def _table_of_pictures(made: "betsukai.PuzzleSet") -> str:
    lines = [f"{'size':>7}  {'level':8}{'score':>6}{'pixels changed':>16}  title"]
    for record in made:
        puzzle, grade = record.puzzle, record.grade
        level = f"{grade.difficulty:8}{grade.score:6.2f}" if grade else " " * 14
        size = f"{puzzle.width}x{puzzle.height}"
        lines.append(f"{size:>7}  {level}{record.changed or 0:16}  {puzzle.title}")
    return "\n".join(lines)
