"""Compiling ahead of need, by doing a little of every kind of work on a genre.

It names no kernel, so it holds for any that the ordinary functions come to use.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from betsukai.checker.diagnosis.diagnosis import diagnose
from betsukai.checker.explaining import explain, hint
from betsukai.checker.repair.repair import repair
from betsukai.checker.solving import count_solutions, deduce, solve
from betsukai.checker.verdict import check
from betsukai.errors import InputError, ShortfallError, items_of
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.sets.batch import generate, quietly
from betsukai.generator.symmetry import HALF_TURN
from betsukai.genres import GENRES, declared
from betsukai.genres.names import genre_asked
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.grades import HARD
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, FILLED
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.deduction import Solve

_SMALL, _LARGE = 6, 12
_MOST_HALVED = 40  # clues, as a large board with half of them is slow to repair


def warm_up(genres: str | Iterable[str] | None = None) -> None:
    """Compile and load all that these genres need, so that no later call waits. None is all."""
    with quietly():
        for genre in genres_in(genres):
            _make_from_drawings(genre)
            for record in _of_each_kind(genre):
                _solve_every_way(record.puzzle)
            _mend(declared(genre).example.puzzle)


def genres_in(given: str | Iterable[str] | None) -> list[str]:
    entries = GENRES if given is None else items_of("a genre", given, str, "a genre's name")
    names = [genre_asked(name.strip()) for entry in entries for name in entry.split(",")]
    return list(dict.fromkeys(names))


def _made(genre: str, number: int = 1, **options: Any) -> Sequence[Record]:
    try:
        return generate(genre, number=number, seed=1, proof="fastest", **options)
    except ShortfallError as error:  # the attempt has done as well
        return error.made


def _of_each_kind(genre: str) -> Iterator[Record]:
    """The usual size may have a solver of its own, but the higher levels are quicker when small."""
    generator = generator_of(genre)
    sides = (side for side in count(_SMALL) if not generator.problem_with(side, side))
    side = next(side for side in sides if "hard" in generator.usual_levels(side * side))
    yield from _made(genre, difficulty="easy")
    yield from _made(genre, number=len(generator.usual_levels(side * side)), size=side)
    if issubclass(declared(genre).puzzle, Latin):  # its patterns need wider sets of cells
        yield from _made(genre, size=min(max(side, _LARGE), generator.sides[1]), difficulty="hard")
    if HALF_TURN in generator.symmetries[1:]:
        yield from _made(genre, size=side, difficulty="easy", symmetry=HALF_TURN)
    if "killer" in generator.rules:  # which has a board of its own for search
        yield from _made(genre, size=side, difficulty="hard", rules="killer,diagonal")
    if generator.takes_clues:
        yield from _made(genre, size=side, difficulty="easy", clues=(side**2 // 2, side**2 - 1))


def _make_from_drawings(genre: str) -> None:
    generator = generator_of(genre)
    if generator.image_side:
        _made(genre, theme="all", size=15)
    for record in _made(genre, size=_SMALL, difficulty="easy") if generator.takes_pattern else ():
        with TemporaryDirectory() as folder:
            rows = ("".join(BLANK if c == BLANK else FILLED for c in row) for row in _clues(record))
            (pattern := Path(folder, "pattern.txt")).write_text("\n".join(rows))
            _made(genre, pattern=pattern, number=3)


def _clues(record: Record) -> Sequence[Sequence[str]]:
    assert isinstance(record.puzzle, GridPuzzle)
    return record.puzzle.clues


def _solve_every_way(puzzle: Puzzle) -> None:
    check(puzzle, proof="fastest", time_limit=None)
    explain(puzzle, time_limit=None)
    hint(puzzle, deduce(puzzle).progress, time_limit=None)
    count_solutions(puzzle)
    Solve(puzzle, Budget()).deduce(HARD)  # as a repair to a level does
    with suppress(InputError):  # only some genres are exact covers
        solve(puzzle, solver="dlx")


def _mend(example: Puzzle) -> None:
    """A puzzle with several solutions stalls every kind of logic, so each is tried."""
    loose = bare = example
    if isinstance(example, GridPuzzle):
        clues = [*example.clue_names()]
        loose, bare = example.with_only(clues[::2] + clues[_MOST_HALVED:]), example.with_only(())
    elif isinstance(example, Nonogram):
        loose = bare = Nonogram.from_picture([FILLED + BLANK, BLANK + FILLED])
    diagnose(bare, time_limit=None)
    explain(bare, time_limit=None)
    with suppress(ShortfallError):
        repair(loose, trim=True, time_limit=None)
