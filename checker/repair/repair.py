"""The fewest changes that make a puzzle unique, or easy enough."""

import logging
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from betsukai.checker.clock import Clock
from betsukai.checker.repair.limits import Limits, check_limits, limits_for
from betsukai.checker.verdict import TIME_LIMIT, Case, believe
from betsukai.errors import (
    ProofError,
    ShortfallError,
    TimeLimitError,
    check_choice,
    check_count,
    check_type,
)
from betsukai.genres import declared
from betsukai.model.grades import DIFFICULTIES, EXTREME, Difficulty
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import Cell, Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record, puzzle_in
from betsukai.model.rows import BLANK, Grid, check_rows
from betsukai.runtime.budget import Budget, off_the_clock

if TYPE_CHECKING:
    from betsukai.checker.repair.search import RepairSearch

_log = logging.getLogger("betsukai")


class Change(NamedTuple):
    """One cell, counted from 0 at the top left: its clue, or a nonogram's pixel. `.` is none.

    A cage or a sign is given by its first cell, and written like `cage 12+` or `r1c1 < r1c2`. A
    clue in a margin is given by the cell beside it, and written like `top 3`.
    """

    row: int
    column: int
    before: str
    after: str


@dataclass(frozen=True, kw_only=True)
class Repair:
    """`record` has the new puzzle, proved unique. `smallest`: no repair has fewer changes."""

    record: Record
    changes: tuple[Change, ...]
    smallest: bool
    alternatives: tuple["Repair", ...] = ()

    @property
    def puzzle(self) -> Puzzle:
        return self.record.puzzle


class Wishes(NamedTuple):
    """The options of `repair`, once they are checked."""

    answer: Grid | None = None
    difficulty: Difficulty | None = None
    symmetry: bool | str = False
    keep: Collection[Cell] = ()
    choices: int = 1
    trim: bool = False

    @property
    def level(self) -> int:
        return DIFFICULTIES.index(self.difficulty) if self.difficulty else EXTREME


def repair(
    puzzle: Puzzle | Record,
    *,
    solution: Sequence[str] | None = None,
    difficulty: Difficulty | None = None,
    symmetry: bool | str = False,
    keep: Collection[tuple[int, int]] = (),
    choices: int = 1,
    trim: bool = False,
    time_limit: float | None = TIME_LIMIT,
) -> Repair:
    """Make a puzzle unique and, with `difficulty`, solvable at that level or lower.

    `solution` is the setter's answer: new clues fit it, and a nonogram's pixels are flipped from
    it. The pattern keeps its `symmetry`, and the cells in `keep` stay as they are. With `trim`,
    the clues that the level can do without go. More `choices` than one give `alternatives`.
    Raises ShortfallError if there is no repair, with the puzzle's record as `made`.
    """
    puzzle = puzzle_in(puzzle)
    if difficulty is not None:
        check_choice("the difficulty", difficulty, DIFFICULTIES)
    if solution is not None:
        check_rows("a solution", solution)
    check_limits(puzzle, symmetry, keep)
    check_count("the number of choices", choices)
    check_type("trim", trim, bool, "True or False")
    answer = tuple(solution) if solution else None
    wishes = Wishes(answer, difficulty, symmetry, keep, choices, trim)
    best, *others = sorted(repairs(puzzle, wishes, Clock(time_limit)), key=lambda r: len(r.changes))
    return replace(best, alternatives=tuple(others))


def repairs(puzzle: Puzzle, wishes: Wishes, clock: Clock) -> Iterator[Repair]:
    """At least one, or an error. The others come as far as there are any, and there is time."""
    answer = wishes.answer
    known = answer if answer and not puzzle.broken_rule(answer) else None
    record = decided(puzzle, "cp-sat", known, clock, 0.5)
    limits = limits_for(puzzle, record.solution or (), wishes.symmetry, wishes.keep)
    if _meets(record, wishes.level):
        yield _finished(record, record, True, wishes, limits, clock)
        return
    seen = set[Puzzle]()
    for search, is_smallest in islice(_searches(record, wishes, limits, clock), wishes.choices):
        try:
            proved = _proved(search.edited(search.best or {}), search.solution, wishes.level, clock)
            found = _finished(record, proved, is_smallest, wishes, limits, clock)
        except TimeLimitError:
            if seen:
                return
            raise
        if found.puzzle not in seen:
            seen.add(found.puzzle)
            yield found


def decided(
    puzzle: Puzzle, proof: str, known: Grid | None, clock: Clock, share: float = 1.0
) -> Record:
    """As `check`, on a clock."""
    records = [Record(puzzle, "undecided", known)]
    clock.finishes(lambda b: records.append(Case(puzzle).decide(proof, known, b, True)), share)
    return records[-1]


def _searches(
    record: Record, wishes: Wishes, limits: Limits, clock: Clock
) -> Iterator[tuple["RepairSearch", bool]]:
    """Searches that have found a repair, each with one more spot of those before it locked."""
    # Where the time ran out first, the puzzle may need no change at all.
    needs_change = record.verdict in ("none", "multiple") or record.grade is not None
    first = search = _search_for(record, wishes, limits, least=int(needs_change))
    is_finished = _run(first, clock)
    if first.best is None:
        if not is_finished:
            raise TimeLimitError("the time limit passed before a repair was found")
        goal = f"solvable at {wishes.difficulty}" if wishes.level < EXTREME else "unique"
        within = ", and keep what was asked" * bool(limits.locked or limits.orbits)
        raise ShortfallError(f"found no changes that make this puzzle {goal}{within}", [record])
    while search.best is not None:
        yield search, first.is_smallest and len(search.best) == len(first.best)
        spots, limits = list(search.best), search.limits
        for spot in sorted(spots, key=lambda spot: first.before[spot] != BLANK):
            search = _search_for(record, wishes, limits.locking(spot), least=len(first.best))
            if not _run(search, clock) or search.best is not None:
                break
        if not spots:
            return


def _run(search: "RepairSearch", clock: Clock) -> bool:
    """Each stage has a share of the time that is left, so that some remains for the proof."""
    stages = (search.find_any, 0.3), (search.try_single_changes, 0.7), (search.find_smaller, 0.4)
    finished = [clock.finishes(stage, share) for stage, share in stages]
    return all(finished)


def _finished(
    given: Record, record: Record, is_smallest: bool, wishes: Wishes, limits: Limits, clock: Clock
) -> Repair:
    if wishes.trim and (fewer := _trimmed(record, wishes, limits, clock)) is not record:
        record, is_smallest = fewer, False
    before, after = _spots_in(given), _spots_in(record)
    changes = (
        Change(*place[1:], token, after.get(place, BLANK))
        for place, token in before.items()
        if token != after.get(place, BLANK)
    )
    return Repair(record=record, changes=tuple(changes), smallest=is_smallest)


def _spots_in(record: Record) -> dict[Place, str]:
    if isinstance(record.puzzle, GridPuzzle):
        return {spot.place: spot.token for spot in record.puzzle.spots()}
    return dict(zip(record.puzzle.answer.places, "".join(record.solution or ()), strict=True))


def _trimmed(record: Record, wishes: Wishes, limits: Limits, clock: Clock) -> Record:
    """Unless a level is asked for, the puzzle gets no harder."""
    with off_the_clock():
        from betsukai.checker.repair.trimming import trimmed
    puzzle, solution = record.puzzle, record.solution
    if not isinstance(puzzle, GridPuzzle) or solution is None:
        return record
    own = DIFFICULTIES.index(record.grade.difficulty) if record.grade else EXTREME
    level, versions = wishes.level if wishes.difficulty else own, list[GridPuzzle]()

    def task(budget: Budget) -> None:
        for version in trimmed(puzzle, solution, level, limits, budget):
            versions[:] = [version]

    if not clock.finishes(task, 0.6):
        _log.warning("the time ran out while trimming, so more clues may be spare")
    return _proved(versions[0], solution, level, clock) if versions else record


def _meets(record: Record, level: int) -> bool:
    if record.verdict != "unique" or level == EXTREME:
        return record.verdict == "unique"
    return record.grade is not None and DIFFICULTIES.index(record.grade.difficulty) <= level


def _search_for(record: Record, wishes: Wishes, limits: Limits, least: int) -> "RepairSearch":
    with off_the_clock():
        from betsukai.checker.repair.by_answer import AnswerSearch
        from betsukai.checker.repair.by_clues import ClueSearch, OrbitSearch
        from betsukai.checker.repair.by_pixels import PixelSearch

    genre = declared(record.puzzle.genre)
    if genre.repair is None:
        raise ShortfallError(f"a {genre.name} has no clue to add, change or drop", [record])
    if record.solution is None and record.verdict == "undecided":
        raise TimeLimitError("the time limit passed before a solution was found")
    if record.solution is None and genre.repair == "pixels":
        raise ShortfallError("it has no solution, so there is no picture to change", [record])
    searches: dict[str, type[ClueSearch | PixelSearch | AnswerSearch]]
    by_clues = OrbitSearch if limits.orbits else ClueSearch
    searches = {"clues": by_clues, "pixels": PixelSearch, "answer": AnswerSearch}
    return searches[genre.repair](record, wishes.answer, wishes.level, least, limits)


def _proved(puzzle: Puzzle, solution: Grid | None, level: int, clock: Clock) -> Record:
    record = decided(puzzle, "cp-sat", solution and believe(puzzle, solution), clock)
    if record.verdict == "undecided":
        raise TimeLimitError("the time limit passed before the repair was proved")
    if not _meets(record, level if record.grade else EXTREME):
        raise ProofError(f"the solvers disagree on a repair: {puzzle}")
    return record
