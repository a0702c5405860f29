"""What a set must keep out: some puzzles, their pictures and, as far as it can, their answers."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cached_property

from betsukai.checker.reading import all_readable, find
from betsukai.checker.verdict import check
from betsukai.errors import items_of
from betsukai.formats.library import is_from_library
from betsukai.formats.sameness import answer_id
from betsukai.formats.sets import PuzzleSet
from betsukai.formats.sources import Reading, Source
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import Grid

Excluded = Source | Puzzle | Record | PuzzleSet

NEW, TURNED, SAME = range(3)  # how like an excluded answer another is


class Exclusion:
    """A puzzle is kept out by its `names`, and an answer by its likeness."""

    def __init__(self, exclude: Excluded | Iterable[Excluded] = (), genre: object = None) -> None:
        self.names: set[str] = set()
        self._answers: set[str] = set()
        self._unsolved: list[Puzzle] = []
        kinds, in_words = (
            str | os.PathLike | Puzzle | Record | PuzzleSet,
            "a set, a puzzle or a source",
        )
        for item in items_of("what is excluded", exclude, kinds, in_words):
            for record in records_in(item):
                puzzle, answer = record.puzzle, record.solution
                self.names.update(names_of(puzzle))
                if answer and puzzle.has_shape(answer):
                    self._answers.update(_keys_of(puzzle, answer))
                elif puzzle.genre == genre:
                    self._unsolved.append(puzzle)

    @cached_property
    def digest(self) -> str | None:
        names = "".join(sorted(self.names))
        return hashlib.sha256(names.encode()).hexdigest()[:16] if names else None

    def solve_for(self, sizes: Iterable[tuple[int, int]]) -> None:
        """Find the answers that the files lack, at the sizes that could come again."""
        wanted = {frozenset(size) for size in sizes}
        for puzzle in self._unsolved:
            if frozenset((puzzle.width, puzzle.height)) in wanted:
                record = check(puzzle, proof="fastest", grade=False)
                if record.verdict == "unique" and record.solution:
                    self._answers.update(_keys_of(puzzle, record.solution))
        self._unsolved = []

    def likeness(self, puzzle: Puzzle, solution: Grid) -> int:
        if not self._answers:
            return NEW
        turned, same = (key in self._answers for key in _keys_of(puzzle, solution))
        return SAME if same else TURNED if turned else NEW


def names_of(puzzle: Puzzle) -> list[str]:
    """Its id, and the title of a picture from the library, which has many ids."""
    return [puzzle.id, *([puzzle.title] if puzzle.title and is_from_library(puzzle) else [])]


def _keys_of(puzzle: Puzzle, solution: Grid) -> tuple[str, str]:
    return answer_id(puzzle, solution), "/".join(solution)


def records_in(item: Excluded) -> Iterator[Record]:
    """With any answer that is known. No verdict rests on these, so their words don't matter."""
    if isinstance(item, Puzzle | Record):
        yield item if isinstance(item, Record) else Record(item, "undecided")
    elif isinstance(item, PuzzleSet):
        yield from item
    else:
        for found in all_readable(find(item, Reading(ignore_text=True))):
            yield Record(found.entry.puzzle, "undecided", found.entry.answer)
