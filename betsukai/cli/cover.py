"""Solve an exact cover problem by Dancing Links, or count its solutions.

  betsukai cover problem.dlx --all
  betsukai cover --queens 8
  betsukai cover --tile 10x6 --count --distinct

Exit status: 0 solved or counted, 2 bad input, 3 no solution, 4 out of time.
"""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import betsukai
from betsukai.cli import options, status
from betsukai.cli.output import notice, say
from betsukai.formats.decode import read_with
from betsukai.formats.problems import shapes
from betsukai.formats.problems.cover import read_cover, spell_option
from betsukai.rendering.boards import draw_chessboard, draw_tiling
from betsukai.rendering.terminal import can_draw

if TYPE_CHECKING:
    from betsukai.solvers.cover.boards import BoardProblem

Solution = tuple[int, ...]

# An option, and those that it is no use without.
_NEEDS = {"pieces": ["tile"], "reuse": ["tile"], "distinct": ["tile", "queens"]}


class _Task(NamedTuple):
    cover: "betsukai.ExactCover[int]"
    show: Callable[[Solution], str]
    keep: Callable[[Iterable[Solution]], Iterable[Solution]] | None = None


def add_arguments(parser: ArgumentParser) -> None:
    problem = parser.add_mutually_exclusive_group(required=True)
    add = problem.add_argument
    add("file", nargs="?", metavar="FILE", help="a problem in Knuth's format, or - for stdin")
    options.add_count(problem, "--queens", help="put N queens on an NxN board")
    add("--tile", metavar="BOARD", help="tile a rectangle, WxH, or a board drawn in a file with #")
    add = parser.add_argument
    add("--pieces", metavar="FILE", help="pieces drawn in a file (default: the 12 pentominoes)")
    add("--reuse", action="store_true", help="use each piece any number of times, not at most once")
    add("--distinct", action="store_true", help="take rotations and mirror images as one solution")
    add("--count", action="store_true", help="print only how many solutions")
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument("--all", action="store_true", help="print every solution")
    options.add_limit(how_many)
    options.add_time_limit(parser, None, "")
    options.add_workers(parser)


def run(args: Namespace) -> int:
    for name, needs in _NEEDS.items():
        if getattr(args, name) and all(getattr(args, need) is None for need in needs):
            raise betsukai.InputError(f"--{name} needs --{' or --'.join(needs)}")
    task = _queens(args) if args.queens else _file(args) if args.tile is None else _tiling(args)
    limit = args.limit or (None if args.count or args.all else 1)
    how = {"time_limit": args.time_limit, "jobs": args.jobs, "scheduler": args.scheduler}
    if args.count and not task.keep:
        say(str(task.cover.count(limit=limit, progress=True, **how)))
        return status.OK

    # A bar would be torn by drawings on the same screen.
    how["progress"] = args.count or limit == 1 or not sys.stdout.isatty()
    with closing(task.cover.solutions(limit=None if task.keep else limit, **how)) as found:
        kept = islice(task.keep(found), limit and min(limit, sys.maxsize)) if task.keep else found
        count = 0
        for count, solution in enumerate(list(kept) if limit == 1 else kept, 1):
            if not args.count:
                say("\n" * (count > 1) + task.show(solution))
    if args.count or not count:
        say(str(count) if args.count else "No solution.")
    return status.OK if args.count or count else status.NO_SOLUTION


def _file(args: Namespace) -> _Task:
    primary, secondary, lines = read_with(read_cover, args.file)
    return _Task(
        betsukai.ExactCover(lines, primary=primary, secondary=secondary),
        lambda solution: "\n".join(spell_option(lines[number]) for number in solution),
    )


def _queens(args: Namespace) -> _Task:
    from betsukai.solvers.cover.boards import queens

    return _drawn(queens(args.queens), draw_chessboard, args)


def _tiling(args: Namespace) -> _Task:
    from betsukai.generator.sets.sizes import width_and_height
    from betsukai.solvers.cover.boards import areas_add_up, tiling

    if re.fullmatch(r"[0-9][0-9xX×* ]*", args.tile):
        board = shapes.rectangle(*width_and_height(args.tile))
    else:
        board = read_with(shapes.read_board, args.tile)
    if args.pieces is None:
        pieces = shapes.read_pieces(shapes.PENTOMINOES)
    else:
        pieces = read_with(shapes.read_pieces, args.pieces)
    if not areas_add_up(board, pieces, reuse=args.reuse):
        notice(f"No choice of the pieces has the board's area, {len(board):,} cells.")
        pieces = []
    problem = tiling(board, pieces, reuse=args.reuse, distinct=args.distinct)
    return _drawn(problem, draw_tiling, args)


def _drawn(problem: "BoardProblem", draw: Callable[..., str], args: Namespace) -> _Task:
    plain = not can_draw(sys.stdout.encoding)
    return _Task(
        problem.cover,
        lambda solution: draw(problem.board, problem.placed(solution), plain=plain),
        problem.distinct if args.distinct else None,
    )
