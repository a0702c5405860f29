"""A page of tips: techniques that the book's puzzles need, each at a position from one of them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations, takewhile
from math import dist, inf
from typing import NamedTuple

from betsukai.drawing.figure import RULE, Figure, Group, Shape, rule
from betsukai.model.grades import PROBE, SEARCH
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import Grid
from betsukai.model.steps import Step
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.printing.teaching.diagrams import diagram_of, window_of
from betsukai.printing.walkthrough.position import Position, cells_in, digits_of
from betsukai.printing.walkthrough.scenes import Scene, scenes_of
from betsukai.runtime.budget import Budget, run_within
from betsukai.solvers.engine.explanation import Explainer
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.techniques import EITHER_OR, SHORT_EITHER_OR
from betsukai.words.solves import in_language, notation
from betsukai.words.wording import technique_of

_MOST_SOLVED, _LEAST_SOLVED = 6, 3  # of the book's puzzles, to find positions in
_MOST_TIPS, _MOST_TRIED = 4, 12
_LEAST_NAMED = 3  # with fewer techniques that have names of their own, an either-or will do
_SHARES = (0.16, 0.19, 0.22, 0.26)  # of the page's height, for a diagram
_SHORT, _LONGEST = 110, 330  # a step's sentence, in letters
_TALL = 9  # cells, from which a diagram leaves little room for the others
_EARLY = 0.5  # a position that is further on gives much of an answer away


class _Tip(NamedTuple):
    number: int  # of its puzzle
    scene: Scene
    figure: Figure


def tip_pages(frame: Frame, numbered: dict[int, Record]) -> list[list[Shape]]:
    """One page, or two in large print, with the most tips that fit. They rise from the easiest."""
    found, height = list(_tips(frame, numbered)), frame.room[1]
    named = [tip for tip in found if tip.scene.featured[0].rule not in (SHORT_EITHER_OR, EITHER_OR)]
    found = named if len(named) >= _LEAST_NAMED else found
    for tips in _selections(found):
        most = 1 + frame.scale.is_large
        if len(_set(frame, tips, 0).pages(height)) <= most:
            for share in _SHARES[1:]:  # as large as the room that is left allows
                larger = [
                    t._replace(figure=_diagram(frame, t.scene, share) or t.figure) for t in tips
                ]
                tips = larger if len(_set(frame, larger, 0).pages(height)) <= most else tips
            spare = max(0, height - _set(frame, tips, 0).height - 1) / len(tips)
            return _set(frame, tips, min(spare, 2 * frame.text_size)).pages(height)
    return []


def _selections(found: Sequence[_Tip]) -> Iterator[list[_Tip]]:
    """The most first; and of so many, those that are most evenly spread from easy to hard."""
    for count in range(min(len(found), _MOST_TIPS), 0, -1):
        even = [n * (len(found) - 1) / max(count - 1, 1) for n in range(count)]
        choices = sorted(combinations(range(len(found)), count), key=partial(dist, even))
        yield from ([found[place] for place in choice] for choice in choices[:_MOST_TRIED])


def _diagram(frame: Frame, scene: Scene, share: float) -> Figure | None:
    width, height = frame.room
    room = 0.62 * width, height * (0.6 if frame.scale.is_large else 0.45)
    return diagram_of(scene, frame.scale, room, share * height)


def _tips(frame: Frame, numbered: dict[int, Record]) -> Iterator[_Tip]:
    """One for each technique that has a position which can be drawn legibly."""
    by_rule: dict[str, list[tuple[int, Scene]]] = {}
    for number, record in _to_solve(numbered):
        for scene in _scenes(record.puzzle, record.solution or ()):
            by_rule.setdefault(scene.featured[0].rule, []).append((number, scene))
    tiers = solver_of(next(iter(numbered.values())).puzzle.genre).scoring.tiers
    for name in sorted(by_rule, key=lambda name: tiers.get(name, inf)):
        for number, scene in sorted(by_rule[name], key=lambda pair: _cost(pair[1]))[:_MOST_TRIED]:
            if figure := _diagram(frame, scene, _SHARES[0]):
                yield _Tip(number, scene, figure)
                break


def _to_solve(numbered: dict[int, Record]) -> Iterator[tuple[int, Record]]:
    """The smallest few, and then those that need a technique that those don't."""
    unique = [pair for pair in numbered.items() if pair[1].verdict == "unique"]
    met, count = {PROBE, SEARCH}, 0
    for number, record in sorted(unique, key=lambda pair: len(pair[1].puzzle.answer.places)):
        if count < _LEAST_SOLVED or (count < _MOST_SOLVED and not met >= {*record.techniques}):
            met, count = met | {*record.techniques}, count + 1
            yield number, record


@lru_cache(maxsize=2 * _MOST_SOLVED)
def _scenes(puzzle: Puzzle, solution: Grid) -> list[Scene]:
    """Each step that needs no trial, with the position before it."""

    def solve(budget: Budget) -> list[Step]:
        steps = Explainer(puzzle, solution, budget).steps(is_unique=True, folds=False)
        return list(takewhile(lambda step: step.rule not in (PROBE, SEARCH), steps))

    steps, position, scenes = run_within(None, solve), Position.at_start(puzzle), []
    pencilled = {id(step) for scene in scenes_of(puzzle, steps) for step in scene.pencilled}
    for step in steps:
        if step.rests_on and not step.assumption and len(step.text) <= _LONGEST:
            needs_pencil = id(step) in pencilled or _follows_eliminations(position, step)
            scenes.append(Scene(position, {1: step}, [step], [step] * needs_pencil))
        position = position.after(step.fixes)
    return scenes


def _follows_eliminations(position: Position, step: Step) -> bool:
    """Whether it may need a digit that an earlier step ruled out, as only pencil marks show."""
    if not position.ruled_out or not digits_of(position.puzzle):
        return False
    cells = cells_in(position.puzzle, [step])
    return any(at[1:] in cells and at not in position.marks for at, _ in position.ruled_out)


def _cost(scene: Scene) -> tuple[float, ...]:
    """The best has a short sentence, and a position that is early, plain and small."""
    position, step = scene.before, scene.featured[0]
    given = len(Position.at_start(position.puzzle).marks)
    done = (len(position.marks) - given) / (len(position.puzzle.answer.places) - given)
    left, top, right, bottom = window_of(scene)
    is_idle = not any(fix.holds for fix in step.fixes)
    is_tall, size = bottom - top > _TALL, (right - left) + 2 * (bottom - top)
    plainness = len(step.text) // _SHORT, is_idle, bool(scene.pencilled), is_tall
    is_trivial = len(cells_in(position.puzzle, [step])) < 2  # as a cage of one cell is
    return is_trivial, done > _EARLY, *plainness, done // 0.15, size


def _set(frame: Frame, tips: Sequence[_Tip], air: float) -> Column:
    language, size, text = frame.language, frame.text_size, frame.column()
    key = " ".join(
        [language.say("Look at the light grey; the dark grey follows."), notation(language)]
    )
    text.write(key, frame.scale.size(size - 1), colour=frame.scale.quiet)
    usual = min(max(tip.figure.width for tip in tips), 0.45 * text.width)
    gap = 0.6 * size + air / 2
    for place, (number, scene, figure) in enumerate(tips):
        [step] = scene.featured
        left = max(usual, figure.width) + 1.4 * size
        said = frame.column(min(text.width - left, 30 * size))
        name = technique_of(step.rule, language)
        said.write(name[:1].upper() + name[1:], size + 1, "bold")
        said.write(in_language(step, language).text, size, leading=1.3)
        said.skip(0.3 * size)
        source = language.say("From puzzle {number}", number=number)
        said.write(source, frame.small, colour=frame.scale.quiet)
        height, is_ruled = max(figure.height, said.height), place and not frame.scale.is_large
        shapes: list[Shape] = [
            Group(max(0, usual - figure.width) / 2, (height - figure.height) / 2, figure.shapes),
            Group(left, (height - said.height) / 2, said.shapes),
        ]
        text.skip(gap)
        text.add(height + gap, [*shapes, *[rule(0, text.width, -gap, RULE)] * is_ruled])
    return text
