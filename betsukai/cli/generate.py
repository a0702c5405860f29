"""Make a graded set of puzzles, each proved to have one solution.

The same command and seed always give the same set. Run it again to resume, or with a larger -n to
extend the set.
"""

from argparse import ArgumentParser, Namespace

import betsukai
from betsukai.cli import options, status
from betsukai.cli.output import say
from betsukai.cli.stats import table_of
from betsukai.puzzles.genres import GENRES
from betsukai.puzzles.grades import DIFFICULTIES

DEFAULT_PARENT = "output"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("genre", type=str.lower, choices=GENRES, metavar="GENRE", help=", ".join(GENRES))
    add("--size", metavar="WxH", help="width and height, or one number for a square")
    add("-n", "--number", type=options.positive, default=20, metavar="N", help="(default: 20)")
    add(
        "--difficulty",
        metavar="LEVEL,...",
        help=f"any of {', '.join(DIFFICULTIES)} (default: even shares of the first four)",
    )
    add("--score", metavar="LOW:HIGH", help="only puzzles whose score is in this band")
    add("--steps", action="store_true", help="store each puzzle's explanation in its record")
    add("--symmetry", type=str.lower, help="half-turn (the default), quarter-turn, mirror or none")
    add("--seed", type=int, help="(default: that of the --out folder, or else a random one)")
    add("--out", metavar="DIR", help=f"the set's folder (default: under {DEFAULT_PARENT}/)")
    add(
        "--exclude",
        nargs="+",
        action="extend",
        default=[],
        metavar="SET",
        help="sets or files whose puzzles must not appear again",
    )
    options.add_proof(parser)
    options.add_jobs(parser)
    options.add_scheduler(parser)


def run(args: Namespace) -> int:
    try:
        made = betsukai.generate(
            args.genre,
            size=args.size,
            number=args.number,
            difficulty=args.difficulty,
            score=args.score,
            steps=args.steps,
            seed=args.seed,
            symmetry=args.symmetry,
            proof=args.proof,
            exclude=args.exclude,
            out=args.out,
            under=DEFAULT_PARENT if args.out is None else None,
            jobs=args.jobs,
            scheduler=args.scheduler,
            progress=True,
        )
    except betsukai.ShortfallError as error:
        if isinstance(error.made, betsukai.PuzzleSet) and error.made:
            _summarise(error.made)
        raise
    _summarise(made)
    return status.OK


def _summarise(made: "betsukai.PuzzleSet") -> None:
    say(table_of(made))
    say(f"\nThe set is in {made.folder}: puzzles.jsonl has a record a line, set.json the request.")
