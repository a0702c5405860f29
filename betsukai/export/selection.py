"""From what a caller gives to the records to export: read, checked, filtered and ordered."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from betsukai.checker.verdict import check
from betsukai.errors import InputError, check_choice, items_of
from betsukai.export.destination import Sources
from betsukai.export.names import problem_holding
from betsukai.export.wording import LEVELS, VERDICTS, level_of
from betsukai.formats.sets import MANIFEST, PuzzleSet, open_set
from betsukai.formats.sources import Source, find
from betsukai.genres import GENRES
from betsukai.puzzles.grades import DIFFICULTIES
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.record import ProofChoice, Record

Item = Source | Puzzle | Record | PuzzleSet
Order = Literal["source", "difficulty", "score", "ramp"]

_log = logging.getLogger("betsukai")
_STANDARD_INPUT = 0


def _score_of(record: Record) -> float:
    return record.grade.score if record.grade else float("inf")


_KEYS: dict[str, Callable[[Record], Any]] = {
    "difficulty": lambda record: list(LEVELS).index(level_of(record)),
    # Scores compare well only within a genre.
    "score": lambda record: (list(GENRES).index(record.puzzle.genre), _score_of(record)),
    "ramp": lambda r: (r.puzzle.width * r.puzzle.height, r.puzzle.width, _score_of(r)),
}


def levels_in(difficulty: str | Sequence[str] | None) -> list[str]:
    names = items_of("the difficulty", difficulty or (), str, "a level's name")
    levels = [name.strip().lower() for entry in names for name in entry.split(",")]
    for level in levels:
        check_choice("the difficulty", level, DIFFICULTIES)
    return levels


def items_in(puzzles: Item | Iterable[Item]) -> list[Item]:
    in_words = "a puzzle, a record, a set or a source"
    return items_of(
        "what is exported", puzzles, str | os.PathLike | Puzzle | Record | PuzzleSet, in_words
    )


def is_set(item: Item) -> bool:
    if isinstance(item, str | os.PathLike):
        # Unlike Path.is_file, this takes a URL that is too long to be a file's name.
        return os.path.isfile(Path(item, MANIFEST))  # noqa: PTH113
    return isinstance(item, PuzzleSet)


@dataclass
class Selection:
    """One pass over the items. Only an order other than `source` holds them all in memory."""

    format: str
    levels: list[str]
    unique_only: bool
    genre: str | None
    proof: ProofChoice
    time_limit: float | None
    advance: Callable[[int], object]
    sources: Sources = field(default_factory=Sources)
    licences: set[str] = field(default_factory=set)

    def records(self, items: Iterable[Item], order: Order) -> Iterator[Record]:
        chosen = self._chosen(items)
        yield from sorted(chosen, key=_KEYS[order]) if order in _KEYS else chosen

    def _chosen(self, items: Iterable[Item]) -> Iterator[Record]:
        found = kept = 0
        for where, given in self._placed(items):
            found += 1
            record = self._checked(where, given)
            self.advance(1)
            if self.unique_only and record.verdict != "unique":
                _log.warning(f"warning: {where} is left out: {VERDICTS[record.verdict].lower()}")
            elif not self.levels or level_of(record) in self.levels:
                self._check_fit(where, record.puzzle)
                self.licences.update(filter(None, [record.puzzle.licence]))
                kept += 1
                yield record
        if not kept:
            wanted = " or ".join(self.levels) or "unique (--keep-non-unique exports those too)"
            reason = f"no puzzle is {wanted}" if found else "there are no puzzles"
            raise InputError(f"nothing to export: {reason}")

    def _placed(self, items: Iterable[Item]) -> Iterator[tuple[str, Puzzle | Record]]:
        """Each puzzle, with the words that tell a user where it is."""
        for position, item in enumerate(items, 1):
            if isinstance(item, Puzzle | Record):
                yield f"puzzle {position}", item
            elif isinstance(item, PuzzleSet) or is_set(item):
                stored = item if isinstance(item, PuzzleSet) else open_set(item)
                for number, record in enumerate(stored, 1):
                    yield f"puzzle {number} of {stored.folder or 'the set'}", record
            else:
                yield from self._read(item)

    def _read(self, source: Source) -> Iterator[tuple[str, Puzzle]]:
        self.sources.add(_STANDARD_INPUT if source == "-" else source)
        for found in find(source, self.genre):
            if isinstance(found, InputError):
                raise found
            self.sources.add(found.name)
            yield found.location, found.entry.puzzle

    def _checked(self, where: str, given: Puzzle | Record) -> Record:
        if isinstance(given, Record):
            if given.solution and (broken := given.puzzle.broken_rule(given.solution)):
                raise InputError(f"{where}: its stored solution is wrong: {broken}")
            if given.verdict != "unique" or (given.solution and given.grade):
                return given
            given = given.puzzle
        if not self.levels:  # it would be refused after its proof, which may be a long wait
            self._check_fit(where, given)
        return check(given, proof=self.proof, time_limit=self.time_limit)

    def _check_fit(self, where: str, puzzle: Puzzle) -> None:
        if problem := problem_holding(self.format, puzzle):
            raise InputError(f"{where}: {problem}")
