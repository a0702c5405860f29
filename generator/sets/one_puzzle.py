"""Making one puzzle, in any genre: draft, grade, prove."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from betsukai.checker.verdict import prove_unique
from betsukai.generator.fairness import is_fair
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.lessons import for_lesson, teaches
from betsukai.generator.proposal import STEPS_FOR_PYTHON, Order
from betsukai.generator.sets.request import Request
from betsukai.generator.shapes import has_shape, is_shaped
from betsukai.generator.taste import GIVE_A_DRAFT, GIVE_A_REFUSAL, Taste
from betsukai.model.grades import DIFFICULTIES, EASY, EXPERT, Grade
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import Grid
from betsukai.runtime.budget import STEPS_USED, UNLIMITED, Budget
from betsukai.runtime.chance import Stream, random_from
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.explanation import steps_of
from betsukai.solvers.engine.grading import Grading

# A picture leaves little to chance, and if it fails there is another to go on to.
_DRAFTS_A_PICTURE = 8
# Many patterns have no loop at all, so a larger one than this gets no more steps to look for it.
_MOST_CELLS_TO_FIT = 30 * 30
# One budget is short, to refuse soon what can't be made. A level that has been made can be, and bad
# luck must not end a long run, so it gets more: unless its drafts are mostly repeats by now.
_BUDGETS_WITH_A_PRECEDENT = 10
_MOST_REPEATS = 50


def steps_allowed(order: Order) -> int:
    """A few seconds' worth on a small board, and many drafts' worth on a large one."""
    cells = order.width * order.height
    cells = min(cells, _MOST_CELLS_TO_FIT) if order.pattern else cells
    return 100_000_000 + generator_of(order.genre).effort(cells)


class Candidate(NamedTuple):
    """A draft that is all that was ordered. `is_deduced`: grading it needed no search."""

    puzzle: Puzzle
    solution: Grid
    changed: int | None
    grade: Grade
    is_deduced: bool


def proved(candidate: Candidate, request: Request, budget: Budget) -> Record:
    puzzle, solution, changed, grade, is_deduced = candidate
    budget.allow(UNLIMITED)
    proof = prove_unique(puzzle, solution, request.proof, is_deduced, budget)
    steps = tuple(steps_of(puzzle, solution, budget)) if request.steps else None
    return Record(puzzle, "unique", solution, None, proof, grade, steps, changed)


def candidates(
    request: Request,
    order: Order,
    stream: Stream,
    budget: Budget,
    is_taken: Callable[[str], bool] = lambda _: False,
) -> Iterator[Candidate]:
    """The drafts in a stream that have the level, the score and a new id.

    They end when the steps run out. Nothing here depends on the clock.
    """
    repeats: list[str] = []
    drafts: Counter[int] = Counter()
    generator = generator_of(order.genre)
    # A draft is dear on a large board, and on a small one there may be none that suits.
    pace = max(room := generator.room_of(order), 1 / room) ** 2
    for _ in _turns(order, budget, repeats):
        if order.picture:
            order = order._replace(refused=drafts[order.level])
            drafts[order.level] += 1
        draft = generator.draft(order, stream, budget)
        order = order._replace(give=order.give + GIVE_A_DRAFT * pace)
        budget.raise_if_stopped()
        if draft is None and order.picture:
            break
        if draft and order.technique:
            draft = for_lesson(draft, order, random_from(stream), budget)
        if draft is None:
            continue
        puzzle, solution, changed = draft
        grading = Grading(puzzle, budget, solve := Solve(puzzle, budget, solution))
        grade = grading.finish(solution)
        if grade is None or (request.difficulty and grade.difficulty != DIFFICULTIES[order.level]):
            continue
        if is_taken(puzzle.id):
            repeats.append(puzzle.id)
            continue
        level = DIFFICULTIES.index(grade.difficulty)
        if is_shaped(order._replace(level=level)) and not has_shape(puzzle, grading, level, budget):
            continue
        if Taste(generator.taste, order._replace(level=level)).excess(puzzle):
            order = order._replace(give=order.give + GIVE_A_REFUSAL * pace)
            continue
        if not is_fair(solve, solution, grade, order):
            continue
        if order.technique and not teaches(draft, grade, order.technique, budget):
            continue
        low, high = request.score or (grade.score, grade.score)
        if low <= grade.score <= high:
            if order.picture:
                puzzle = replace(puzzle, title=order.picture.title, licence=order.picture.licence)
            yield Candidate(puzzle, solution, changed, grade, grading.has_proved_unique)
        elif request.difficulty is None:  # steer towards the band
            level = order.level + (1 if grade.score < low else -1)
            order = order._replace(level=min(max(level, EASY), EXPERT), any_level=False)


def _turns(order: Order, budget: Budget, repeats: list[str]) -> Iterator[int]:
    """A turn for each draft that may be tried. `repeats` grows meanwhile."""
    for _ in range(_BUDGETS_WITH_A_PRECEDENT if order.has_precedent and not order.picture else 1):
        budget.allow(steps_allowed(order))
        for turn in range(_DRAFTS_A_PICTURE) if order.picture else count():
            if budget.exhausted:
                break
            budget.meter[STEPS_USED] += 2 * STEPS_FOR_PYTHON
            yield turn
        if len(repeats) > _MOST_REPEATS:
            return
