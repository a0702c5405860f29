"""Which steps share a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from string import ascii_lowercase

from betsukai.model.latin import Latin
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.steps import Step
from betsukai.printing.walkthrough.position import Position, digits_of
from betsukai.runtime.budget import Budget
from betsukai.solvers.engine.genre_solver import solver_of

# About what fits beside a picture. Beyond `_USUAL_CELLS` it grows with the board, which keeps the
# number of pictures within bounds.
_LINES, _LETTERS_A_LINE, _USUAL_CELLS = 19, 62, 225
_CELLS_A_FEATURE = 32


@dataclass
class Scene:
    """Steps by their numbers. The picture shows what those that are `featured` rest on, and the
    pencil marks that those that are `pencilled` argue from."""

    before: Position
    steps: dict[int, Step] = field(default_factory=dict)
    featured: list[Step] = field(default_factory=list)
    pencilled: list[Step] = field(default_factory=list)

    @property
    def probe(self) -> Step | None:
        return next((step for step in self.featured if step.assumption), None)


def scenes_of(puzzle: Puzzle, steps: Sequence[Step]) -> Iterator[Scene]:
    """A step is featured unless its rule is an easy one; so is the first by each easy rule."""
    easy, met = _easy_rules(puzzle), set[str]()
    position, scene = Position.at_start(puzzle), None
    for number, step in enumerate(steps, 1):
        is_featured = step.rule not in easy & met
        is_pencilled = _argues_from_pencil_marks(step, position)
        if scene and not _has_room(scene, step, is_featured, is_pencilled):
            yield scene
            scene = None
        scene = scene or Scene(position)
        scene.pencilled += [step] * is_pencilled
        scene.steps[number] = step
        scene.featured += [step] * is_featured
        position = position.after(step.fixes)
        met.add(step.rule)
    if scene:
        yield scene


def letter_of(link: int) -> str:
    """The label of a link in a probe's chain, counted from 0."""
    rounds, letter = divmod(link, len(ascii_lowercase))
    return (letter_of(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def _easy_rules(puzzle: Puzzle) -> set[str]:
    solver = solver_of(puzzle.genre)
    tier = solver.new_board(puzzle, Budget()).easy_tier
    return {row.name for row in solver.scoring.techniques if row.tier <= tier}


def _argues_from_pencil_marks(step: Step, position: Position) -> bool:
    if not digits_of(position.puzzle):
        return False
    written = {fix.place for fix in step.fixes if fix.holds}
    is_open = (at.kind == "cell" and at not in position.marks for at in {*step.rests_on} - written)
    return bool(step.chain or step.candidates) or len(written) < len(step.fixes) or any(is_open)


def _has_room(scene: Scene, step: Step, is_featured: bool, is_pencilled: bool) -> bool:
    puzzle = scene.before.puzzle
    cells = puzzle.width * puzzle.height
    if any(each.chain or each.candidates for each in (step, *scene.featured)):
        return False
    lines = sum(1.3 + len(each.text) // _LETTERS_A_LINE for each in (step, *scene.steps.values()))
    if lines + len(scene.featured) + is_featured > _LINES * max(1, cells / _USUAL_CELLS):
        return False
    if not is_featured:
        return True
    if is_pencilled and isinstance(puzzle, Latin):  # where a digit rubs out marks with no step
        since = dropwhile(lambda each: each not in scene.pencilled, scene.steps.values())
        if any(fix.holds for each in since for fix in each.fixes):
            return False
    # What a featured step rests on must be there to see, and not be taken for another's.
    taken = {place for each in scene.featured for place in _places(each)}
    return len(scene.featured) <= cells // _CELLS_A_FEATURE and not taken & _places(step)


def _places(step: Step) -> set[Place]:
    """Its clues and cells; if it has none, its lines and crosses."""
    own = {at for at in step.rests_on if at.kind not in ("dot", "across", "down", "right", "below")}
    return own or set(step.rests_on)
