"""From what a caller gives to the records to export: read, checked, filtered and ordered."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from typing import Any, Literal, NamedTuple

from betsukai.checker.reading import find
from betsukai.checker.verdict import check
from betsukai.errors import InputError, check_choice, items_of
from betsukai.export.destination import Sources
from betsukai.export.ledger import way_to
from betsukai.export.names import problem_holding
from betsukai.formats import folders
from betsukai.formats.sets import PuzzleSet, manifest_of, open_set
from betsukai.formats.sources import Reading, Source
from betsukai.genres import GENRES
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import ProofChoice, Record, puzzle_in
from betsukai.words.wording import LEVELS, VERDICTS, level_of

Item = Source | Puzzle | Record | PuzzleSet
Order = Literal["source", "difficulty", "score", "ramp"]

_log = logging.getLogger("betsukai")


def rank_of(record: Record) -> int:
    return list(LEVELS).index(level_of(record))


def _score_of(record: Record) -> float:
    return record.grade.score if record.grade else float("inf")


_KEYS: dict[str, Callable[[Record], Any]] = {
    "difficulty": rank_of,
    # Scores compare well only within a genre.
    "score": lambda record: (list(GENRES).index(record.puzzle.genre), _score_of(record)),
    # The levels' scores overlap.
    "ramp": lambda r: (r.puzzle.width * r.puzzle.height, r.puzzle.width, rank_of(r), _score_of(r)),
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
    return isinstance(item, PuzzleSet) or (
        isinstance(item, str | os.PathLike) and folders.is_set(item)
    )


def origin_of(item: Item, folder: Path) -> str:
    """What an item is known by in a folder's ledger, though it grows or is mended."""
    if isinstance(item, Puzzle | Record):
        return puzzle_in(item).id
    if isinstance(item, PuzzleSet) or is_set(item):
        request = (
            item.request if isinstance(item, PuzzleSet) else manifest_of(Path(item))["request"]
        )
        return repr(sorted((request | {"number": 0}).items()))
    if item == "-":
        return token_hex()
    return way_to(item, folder) if os.path.exists(item) else str(item)  # noqa: PTH110


class _Placed(NamedTuple):
    """`listing` is the file or list in which the user put it; None in a set."""

    where: str
    given: Puzzle | Record
    listing: object


@dataclass
class Selection:
    """One pass over the items. Only an order other than `source` holds them all in memory."""

    format: str
    levels: list[str]
    unique_only: bool
    reading: Reading
    proof: ProofChoice
    time_limit: float | None
    advance: Callable[[int], object]
    sources: Sources = field(default_factory=Sources)
    licences: set[str] = field(default_factory=set)
    repeats: int = 0

    def records(self, items: Iterable[Item], order: Order) -> Iterator[Record]:
        chosen = self._chosen(items)
        yield from sorted(chosen, key=_KEYS[order]) if order in _KEYS else chosen

    def _chosen(self, items: Iterable[Item]) -> Iterator[Record]:
        found = kept = 0
        for where, given, _ in self._without_repeats(self._placed(items)):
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

    def _without_repeats(self, placed: Iterable[_Placed]) -> Iterator[_Placed]:
        """What one file or list has twice is the user's own choice, and stays."""
        seen: dict[str, object] = {}
        for each in placed:
            puzzle = puzzle_in(each.given)
            if puzzle.id in seen and (each.listing is None or seen[puzzle.id] != each.listing):
                self.repeats += 1
            else:
                seen[puzzle.id] = each.listing
                yield each

    def _placed(self, items: Iterable[Item]) -> Iterator[_Placed]:
        for position, item in enumerate(items, 1):
            if isinstance(item, Puzzle | Record):
                yield _Placed(f"puzzle {position}", item, "loose")
            elif isinstance(item, PuzzleSet) or is_set(item):
                yield from _stored(item if isinstance(item, PuzzleSet) else open_set(item))
            else:
                yield from self._read(item, position)

    def _read(self, source: Source, position: int) -> Iterator[_Placed]:
        self.sources.add(source)
        listing = position, ""
        for found in find(source, self.reading):
            if isinstance(found, InputError):
                raise found
            if found.name != listing[1]:
                self.sources.add(found.name)
                listing = position, found.name
            yield _Placed(found.location, found.entry.puzzle, None if found.manifest else listing)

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


def _stored(stored: PuzzleSet) -> Iterator[_Placed]:
    for number, record in enumerate(stored, 1):
        where = f"puzzle {number} of {stored.folder or 'the set'}"
        if record.verdict == "undecided":
            _log.warning(f"warning: {where} has been edited, so it is checked again")
        yield _Placed(where, record.puzzle if record.verdict == "undecided" else record, None)
