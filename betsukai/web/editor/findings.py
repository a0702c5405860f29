"""What the page is told of a draft, in *frames*, each as soon as it is known.

A call to the public API can't be cancelled, so long work runs what is behind it on a `Job`.
"""

from collections.abc import Iterator
from dataclasses import asdict, replace

from betsukai import InputError, Puzzle, Record, deduce
from betsukai.checker.diagnosis.candidates import solutions_with_every_candidate
from betsukai.checker.diagnosis.diagnosis import diagnosis_of
from betsukai.checker.repair.limits import SYMMETRIES
from betsukai.checker.repair.repair import Change, Repair, Wishes, decided, repairs
from betsukai.checker.repair.trimming import spare_clues
from betsukai.export.names import problem_holding
from betsukai.formats.steps import step_fields
from betsukai.genres import declared
from betsukai.model.clues.cell_clues import Fixture
from betsukai.model.grades import DIFFICULTIES, EXTREME
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.latin import Latin
from betsukai.model.puzzle import Fields
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.explanation import Explainer
from betsukai.web.editor.answers import answer_in, offers_of
from betsukai.web.editor.draft import Draft, draft_of, key_of
from betsukai.web.editor.jobs import Job
from betsukai.web.player.data import board_data, board_of, in_order

DOWNLOADS = ("txt", "jsonl", "svg", "non", "xml", "ipuz")


def after_change(draft: Draft, job: Job) -> Iterator[Fields]:
    sketch = draft.sketch
    answer = answer_in(draft, sketch)
    yield {
        "board": board_data(sketch) | {"name": board_of(sketch)},
        "inputs": _inputs_of(sketch) | {"isRepairable": bool(declared(draft.genre).repair)},
        "formats": [each for each in DOWNLOADS if not problem_holding(each, sketch)],
        "offers": offers_of(sketch, answer) if answer else {},
    }
    try:
        puzzle = draft.puzzle()
        if not (draft.clues or draft.groups) and puzzle.plain_cause():
            raise InputError("it has no clues yet")
    except InputError as error:
        yield {"unfinished": str(error)}
        return
    yield {"forced": _forced(puzzle, job)}
    broken = answer and puzzle.broken_rule(answer)
    record = decided(puzzle, "fastest", None if broken else answer, job)
    yield {
        "verdict": record.verdict,
        "proof": record.proof,
        "grade": record.grade and asdict(record.grade),
        "solution": record.solution and _marks(puzzle, record.solution),
        "brokenByAnswer": broken,
    }
    if record.verdict == "unique":
        yield from _spare(record, job)
    elif record.verdict == "multiple" and isinstance(puzzle, Latin):
        yield _candidates(record, job)
    elif record.verdict != "undecided":
        found = diagnosis_of(record, job)
        yield {
            "open": found.open,
            "noun": puzzle.answer.noun,
            "cause": found.cause,
            "conflict": found.conflict,
            "isComplete": found.complete,
        }


def repaired(draft: Draft, wishes: Wishes, job: Job) -> Iterator[Fields]:
    """Each as the draft that it would give."""
    puzzle = draft.puzzle()
    for found in repairs(puzzle, wishes._replace(answer=answer_in(draft, puzzle)), job):
        found = _with_images(puzzle, found, wishes, job)
        has_answer = draft.answer or not isinstance(puzzle, GridPuzzle)
        after = draft_of(found.puzzle, found.record.solution if has_answer else None)
        yield {
            "draft": asdict(replace(after, credits=draft.credits)),
            "changes": found.changes,
            "difficulty": found.record.grade and found.record.grade.difficulty,
        }


def _with_images(puzzle: Puzzle, found: Repair, wishes: Wishes, job: Job) -> Repair:
    """A repair keeps as much symmetry as there was. The setter chose all of it, so a clue that
    was typed alone gets its images too, from the solution."""
    after, solution = found.puzzle, found.record.solution
    if not isinstance(after, GridPuzzle) or declared(after.genre).repair != "clues" or not solution:
        return found
    turns, locked = SYMMETRIES[str(wishes.symmetry or "none")], {(y, x) for y, x in wishes.keep}
    owed = {turn.cell(cell, *after.size) for cell in after.clued() for turn in turns} - locked
    tokens, offered = [spot.token for spot in after.spots()], after.spots_for(solution)
    for at in (y * after.width + x for y, x in owed - after.clued().keys()):
        tokens[at] = offered[at]
    if (full := after.with_tokens(tokens)) == after:
        return found
    assert isinstance(puzzle, GridPuzzle)
    now = {spot.place: spot.token for spot in full.spots()}
    changes = [Change(*at[1:], token, now.get(at, BLANK)) for at, token, *_ in puzzle.spots()]
    changed = tuple(change for change in changes if change.before != change.after)
    return Repair(record=decided(full, "fastest", solution, job), changes=changed, smallest=False)


def steps_of(draft: Draft, job: Job) -> Iterator[Fields]:
    record = decided(draft.puzzle(), "fastest", None, job)
    if (solution := record.solution) is None:
        raise InputError("no solution is known, so there is no solve to step through")

    def task(budget: Budget) -> list[Fields]:
        steps = Explainer(record.puzzle, solution, budget).steps(is_unique=not record.another)
        return [step_fields(replace(step, chain=())) for step in steps]

    yield {"steps": job.result_of(task)}


def _forced(puzzle: Puzzle, job: Job) -> str:
    """Nothing is forced by clues that contradict each other."""
    job.wait_for_compiler()
    found = deduce(puzzle, time_limit=job.left())
    job.pause(0)
    if found.outcome == "contradiction":
        return UNKNOWN * len(puzzle.answer.places)
    return _marks(puzzle, found.progress)


def _marks(puzzle: Puzzle, grid: Grid) -> str:
    return in_order(puzzle, puzzle.answer.marks_in(grid))


def _candidates(record: Record, job: Job) -> Fields:
    """The true ones, and the cells that have more than one."""
    puzzle, solutions = record.puzzle, [record.solution or (), record.another or ()]

    def task(budget: Budget) -> None:
        for solution in solutions_with_every_candidate(puzzle, budget):
            solutions.append(solution)

    is_complete = job.finishes(task)
    held = map(set, zip(*map(puzzle.answer.marks_in, solutions), strict=True))
    several = {at: own for at, own in zip(puzzle.answer.places, held, strict=True) if len(own) > 1}
    return {
        "candidates": {key_of(at): "".join(sorted(own)) for at, own in several.items()},
        "open": [*several],
        "noun": puzzle.answer.noun,
        "isComplete": is_complete,
    }


def _spare(record: Record, job: Job) -> Iterator[Fields]:
    puzzle, solution, spare = record.puzzle, record.solution, dict[str, bool]()
    level = DIFFICULTIES.index(record.grade.difficulty) if record.grade else EXTREME
    if not isinstance(puzzle, GridPuzzle) or solution is None:
        return

    def task(budget: Budget) -> None:
        for clue, keeps_level in spare_clues(puzzle, solution, level, budget):
            spare[key_of(clue)] = keeps_level

    is_complete = job.finishes(task)
    yield {"spare": spare, "isComplete": is_complete}


def _inputs_of(puzzle: Puzzle) -> Fields:
    """The kinds of clue, which say how the page takes them."""
    if not isinstance(puzzle, GridPuzzle):
        return {"isPicture": True, "cells": [], "keys": []}
    gestures = {key: v for kind in puzzle.field_kinds.values() for key, v in kind.gesture.items()}
    fixtures = [kind.token for kind in puzzle.clue_kinds if isinstance(kind, Fixture)]
    cells = [
        {"kind": type(kind).__name__, "pattern": kind.pattern, "dropped": kind.dropped}
        for kind in puzzle.clue_kinds
    ]
    return {
        "cells": cells,
        "keys": [*puzzle.possible_clues(), *fixtures],
        "isSquare": puzzle.is_square,
        "operations": "",
        **gestures,
    }
