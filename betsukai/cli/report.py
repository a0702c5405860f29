"""A verdict in words and drawings."""

import shutil
import sys
from collections.abc import Iterable, Iterator

from betsukai.checker.diagnosis.diagnosis import Diagnosis
from betsukai.cli.output import drawing
from betsukai.drawing.text import joined
from betsukai.genres import declared
from betsukai.model.english import counted
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.rendering.comparison import legend_of, side_by_side, with_only, with_open
from betsukai.rendering.terminal import can_draw

_PROOFS = {"cp-sat": "CP-SAT", "deduction": "deduction", "search": "exhaustive search"}
_WIDTH_OF_A_FILE = 200


def described(puzzle: Puzzle) -> str:
    """The genre and size, so that a user sees what the input was read as."""
    return f"{puzzle.width}x{puzzle.height} {puzzle.genre}{declared(puzzle.genre).subtitle(puzzle)}"


def verdict_of(record: Record) -> str:
    """The verdict and the grade, and the solutions that show them."""
    puzzle, solution = record.puzzle, record.solution
    name = f"this {described(puzzle)}" + (f', "{puzzle.title}",' if puzzle.title else "")
    if record.proof is None:
        found = "a solution was found" if solution else "no solution was found"
        return f"Undecided: the time limit passed on {name.rstrip(',')}; {found} by then."
    if solution and record.another:
        differing = puzzle.answer.differences(solution, record.another)
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OF_A_FILE
        legend = legend_of(puzzle, differing)
        both = side_by_side(puzzle, solution, record.another, differing, width)
        return f"Several solutions: {name} has at least two.\n{_drawn([legend, '', *both])}"
    proof = f"as proved by {_PROOFS[record.proof]}"
    if solution is None:
        return f"No solution: {name} has none, {proof}."
    lines = [f"Unique: {name} has one solution, {proof}."]
    if grade := record.grade:
        lines.append(f"Grade: {grade.difficulty} (logic: {grade.logic}, score {grade.score}).")
    return "\n".join([*lines, "", drawing(puzzle, solution)])


def reasons_of(diagnosis: Diagnosis) -> Iterator[str]:
    """The paragraphs that follow a verdict."""
    puzzle, solution = diagnosis.record.puzzle, diagnosis.record.solution
    if diagnosis.open and solution:
        places = counted(len(diagnosis.open), puzzle.answer.noun)
        if diagnosis.complete:
            yield f"\nThe clues leave {places} open, marked ?. All solutions share the rest."
        else:
            yield f"\nThe clues leave at least {places} open, marked ?. Then the time ran out."
        yield "\n" + _drawn(with_open(puzzle, solution, diagnosis.open))
    elif diagnosis.cause:
        yield f"Cause: {diagnosis.cause}."
        if not diagnosis.complete:
            yield "The time ran out, and fewer of them may conflict too."
        if diagnosis.conflict and (lines := with_only(puzzle, set(diagnosis.conflict))):
            yield "\n" + _drawn(lines)
    elif diagnosis.record.verdict == "none":
        yield "The time ran out before the cause was found."


def _drawn(lines: Iterable[str]) -> str:
    return joined(lines, plain=not can_draw(sys.stdout.encoding))
