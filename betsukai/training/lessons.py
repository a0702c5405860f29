"""What a task takes from a puzzle's explanation: a worked solution, or a position to move from."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.answers.progress import after, untouched
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.model.steps import Step
from betsukai.rendering.terminal import draw
from betsukai.runtime.budget import run_within
from betsukai.solvers.engine.explanation import steps_of
from betsukai.training.play.game import only_solution
from betsukai.training.play.referee import Referee


class NextStep(NamedTuple):
    progress: Grid
    steps: Sequence[Step]
    move: str
    notation: str


def explanation_of(record: Record, time_limit: float | None) -> Sequence[Step]:
    solution = only_solution(record)
    return run_within(time_limit, lambda budget: [*steps_of(record.puzzle, solution, budget)])


def worked(steps: Iterable[Step], answer: str) -> str:
    """As a model's whole reply."""
    lines = []
    for number, step in enumerate(steps, 1):
        lines += [f"{number}. {step.text}", *(f"   - {link.text}" for link in step.chain)]
    return "\n".join([*lines, "", "<answer>", answer, "</answer>"]).lstrip()


def next_step(record: Record, time_limit: float | None) -> NextStep:
    """From a point in the explanation that the puzzle's id chooses. That is in its first half, as
    later too many guesses would pass."""
    puzzle, layer = record.puzzle, record.puzzle.answer
    solve = explanation_of(record, time_limit)
    referee = Referee(puzzle, only_solution(record))
    notation = referee.notation
    grids = accumulate(solve, lambda grid, s: after(puzzle, grid, [s]), initial=untouched(puzzle))
    positions = [*dict.fromkeys(map(layer.marks_in, grids))]
    unsolved = [marks for marks in positions if marks.replace(UNKNOWN, BLANK) != referee.truth]
    start = int(puzzle.id, 16) % (len(unsolved) // 2 + 1)
    for marks in unsolved[start:] + unsolved[:start]:
        steps = referee.next_steps(marks := _as_drawn(puzzle, marks))
        fixes = [fix for step in steps[-1:] if step.rule != "search" for fix in step.fixes]
        for place, mark, holds in fixes:
            if holds and mark != BLANK and marks[at := layer.index[place]] == UNKNOWN:
                move = notation.written(at, mark)
                return NextStep(layer.progress_of(marks), steps, move, notation.forms(blanks=False))
    raise InputError(f"the puzzle {puzzle.id} has no step that writes a mark")


def _as_drawn(puzzle: Puzzle, marks: str) -> str:
    """Without the blanks that a drawing doesn't show, as no answer may have to rest on those."""
    layer, givens = puzzle.answer, puzzle.given_marks
    for kind in dict.fromkeys(place.kind for place in layer.places):
        places = zip(layer.places, marks, givens, strict=True)
        fewer = "".join(g if m == BLANK and p.kind == kind else m for p, m, g in places)
        shown = {draw(puzzle, layer.progress_of(each), plain=True) for each in (marks, fewer)}
        marks = fewer if len(shown) == 1 else marks
    return marks
