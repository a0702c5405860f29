"""A scene as a figure, and the key to what such figures show."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from betsukai.drawing.figure import (
    CAP_HEIGHT,
    QUIET,
    THINNEST,
    Dots,
    Figure,
    Group,
    Labels,
    Lines,
    Shape,
    Tiles,
    label,
)
from betsukai.drawing.strokes import scaled
from betsukai.genres import declared
from betsukai.model.layers import CROSSED
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.model.steps import Fix, Step
from betsukai.printing.walkthrough.highlights import (
    ASSUMED,
    FAULT,
    GROUND,
    PATTERN,
    RESULT,
    SUPPOSED,
    Highlights,
    Pen,
    stroke,
    tag_at,
)
from betsukai.printing.walkthrough.pencil import Pencil, ringed, strike
from betsukai.printing.walkthrough.position import Position, cells_in, digits_of
from betsukai.printing.walkthrough.scenes import Scene, letter_of
from betsukai.rendering.figures import extent_of, puzzle_figure
from betsukai.solvers.genres.slitherlink.words import INSIDE
from betsukai.words.language import ENGLISH, Language, marked

RIM = 14.0  # round a grid, for the numbers of its rows and columns, and for tags
SAMPLE = 20, 12  # the width and height of one in the key


def picture_of(scene: Scene, cell: float, language: Language = ENGLISH) -> Figure:
    puzzle = scene.before.puzzle
    pens = Highlights(puzzle, cell)
    shown = pencil_marks_in(scene)
    pencil = Pencil(puzzle, cell, shown)
    if scene.probe:
        fixes = _draw_probe(scene, pens, pencil, language.say("if"))
    else:
        fixes = _draw_steps(scene, pens, pencil)
    # Among pencil marks, a new digit is only ringed, so that what it was chosen from still shows.
    position = scene.before.after(fix for fix in fixes if fix.place not in shown)
    over = pencil.shapes() if digits_of(puzzle) else _narrowed(position, pens)
    return numbered(puzzle, cell, position.grid, pens.under, [*pens.over, *over, *pens.tags()])


def pencil_marks_in(scene: Scene) -> dict[Place, str]:
    """A pattern needs the whole grid's marks; other steps, those of their own cells."""
    if not scene.pencilled:
        return {}
    leading = takewhile(lambda step: step not in scene.pencilled, scene.steps.values())
    marks = scene.before.after(fix for step in leading for fix in step.fixes).pencil_marks()
    if any(step.candidates for step in scene.pencilled):
        return marks
    steps = (each for step in scene.pencilled for each in (step, *step.chain))
    cells = cells_in(scene.before.puzzle, steps)
    return {place: left for place, left in marks.items() if place[1:] in cells}


def numbered(
    puzzle: Puzzle,
    cell: float,
    marks: Grid | None,
    under: Sequence[Shape] = (),
    over: Sequence[Shape] = (),
) -> Figure:
    """The numbers of the rows and columns go at the top and left, unless clues are there."""
    size, x, y = min(7.0, 0.7 * cell), -0.65 * RIM, -0.65 * RIM
    if any(margins := declared(puzzle.genre).look.margins(puzzle)):
        x = (puzzle.width + margins.right) * cell + RIM / 2
        y = (puzzle.height + margins.bottom) * cell + RIM / 2
    numbers = line_numbers(range(puzzle.width), range(puzzle.height), cell, x, y, size)
    grid = puzzle_figure(puzzle, cell, marks, under=[*under, numbers], over=over)
    return Figure(grid.width + 2 * RIM, grid.height + 2 * RIM, [Group(RIM, RIM, grid.shapes)])


def line_numbers(
    columns: range, rows: range, cell: float, x: float, y: float, size: float
) -> Labels:
    """The rows' stand at `x`, and the columns' at `y`."""
    drop = CAP_HEIGHT * size / 2
    texts = [((n + 0.5) * cell, y + drop, str(n + 1)) for n in columns]
    texts += [(x, (n + 0.5) * cell + drop, str(n + 1)) for n in rows]
    return Labels(texts, size, "regular", QUIET, "middle")


def cell_within(puzzle: Puzzle, width: float, height: float) -> float:
    across, down = extent_of(puzzle)
    return min((width - 2 * RIM) / across, (height - 2 * RIM) / down)


def _draw_steps(scene: Scene, pens: Highlights, pencil: Pencil) -> list[Fix]:
    fixes = [fix for step in scene.steps.values() for fix in step.fixes]
    for step in scene.featured:
        _draw_grounds(step, pens)
        pencil.pick_out(step.candidates, PATTERN)
        pencil.join(step.links)
    for number, step in scene.steps.items():
        pens.mark_fixes(step.fixes, RESULT)
        if len(scene.steps) > 1:
            pens.tag((fix.place for fix in step.fixes), str(number), RESULT)
    pencil.apply(fixes, RESULT)
    return fixes


def _draw_probe(scene: Scene, pens: Highlights, pencil: Pencil, tag: str) -> list[Fix]:
    probe = scene.probe
    assert probe
    assert probe.assumption
    *links, clash = probe.chain
    fixes = [probe.assumption, *(fix for link in links for fix in link.fixes)]
    pens.mark_fixes(fixes, SUPPOSED)
    pens.mark([probe.assumption.place], ASSUMED, is_outlined=False)
    pens.tag([probe.assumption.place], tag, SUPPOSED)
    for number, link in enumerate(links):
        _draw_walk(link, pens)
        pens.tag((fix.place for fix in link.fixes), letter_of(number), SUPPOSED)
    # A contradiction first names where it is, unless that is all along some lines.
    fault = clash.rests_on[:1]
    if len(clash.rests_on) > 1 and fault[0].kind != "cell" and fault[0] in pens.puzzle.answer.index:
        fault = clash.rests_on
    pens.mark_groups(fault, FAULT)
    pens.mark(fault, FAULT)
    dots = [(x * pens.cell, y * pens.cell) for kind, y, x in fault if kind == "dot"]
    pens.under.append(Dots(dots, 0.8 * pens.cell, FAULT.wash))  # wider than a tag
    pencil.apply(fixes, SUPPOSED, SUPPOSED)
    return fixes


def _draw_grounds(step: Step, pens: Highlights) -> None:
    pens.mark_groups(step.rests_on, GROUND)
    grouped = {cell for place in step.rests_on for cell in pens.groups.get(place, ())}
    places = [at for at in step.rests_on if at.kind != "cell" or at[1:] not in grouped]
    # A pattern's own cells say enough, without the digits that made its pencil marks.
    pens.mark(
        [fix.place for fix in step.candidates] or places, GROUND, is_outlined=not step.candidates
    )
    _draw_walk(step, pens)


def _draw_walk(step: Step, pens: Highlights) -> None:
    for kind, y, x in step.rests_on if step.rule == INSIDE.name else ():
        start = (x + 0.5) * pens.cell, (y + 0.5) * pens.cell
        end = start[0] - pens.cell * (kind == "down"), start[1] - pens.cell * (kind == "across")
        pens.under.append(stroke(start, end, PATTERN.ink, is_dashed=True))


def _narrowed(position: Position, pens: Highlights) -> list[Shape]:
    """What is known of open places: a bridge that is at least single, or the colours left."""
    puzzle, cell, shapes = position.puzzle, pens.cell, list[Shape]()
    palette = puzzle.colours
    for place, mark in sorted(position.ruled_out):
        x, y, u, v = pens.span(place)
        if place not in position.marks and place.kind != "cell" and mark == CROSSED:
            ends = (x * cell, y * cell), (u * cell, v * cell)
            shapes.append(stroke(*ends, QUIET, is_dashed=True, gap=0.5 * cell))
    for place in dict.fromkeys(place for place, _ in sorted(position.ruled_out) if palette):
        left = [mark for mark in puzzle.marks if (place, mark) not in position.ruled_out]
        if place not in position.marks:
            shapes += _swatches(place[1:], [palette.get(mark) for mark in left], cell)
    return shapes


def _swatches(at: tuple[int, int], colours: list[str | None], cell: float) -> Iterator[Shape]:
    """The colours that a cell may still have, side by side, after a gap if it may be blank."""
    (y, x), width = at, 0.7 / len(colours)
    for number, colour in enumerate(colours):
        if colour:
            yield Tiles(scaled([(x + 0.15 + number * width, y + 0.38, width, 0.24)], cell), colour)


def key_to(puzzle: Puzzle, scenes: Sequence[Scene]) -> Iterator[tuple[list[Shape], str]]:
    """A sample, as large as `SAMPLE`, of each marking that these scenes have, and its meaning."""
    steps = [step for scene in scenes for step in scene.steps.values()]
    is_narrowed = any(not fix.holds for step in steps for fix in step.fixes)
    strengths = {link.is_strong for step in steps for link in step.links}
    five, middle = label(10, 6 + CAP_HEIGHT * 4.5, "5", 9, align="middle"), (10.0, 6.0)

    def swatch(pen: Pen) -> list[Shape]:
        return [Tiles([(1, 0, 18, 12)], pen.ink), Tiles([(2, 1, 16, 10)], pen.wash)]

    def line(colour: str, is_dashed: bool) -> list[Shape]:
        return [stroke((0, 6), (20, 6), colour, is_dashed=is_dashed)]

    if steps:
        yield swatch(GROUND), marked("what a step rests on")
        yield swatch(RESULT), marked("what it decides")
        yield tag_at(*middle, "12", RESULT), marked("its number, where steps share a picture")
    if any(scene.pencilled for scene in scenes):
        yield [*ringed(middle, 9, RESULT), five], marked("a pencil mark that is the cell's digit")
        yield [five, strike(middle, 9, FAULT)], marked("one that is ruled out")
    if any(step.candidates for step in steps):
        yield [*ringed(middle, 9, PATTERN), five], marked("one that is part of a pattern")
    if True in strengths:
        yield line(PATTERN.ink, False), marked("a strong link: at least one end holds")
    if False in strengths:
        yield line(PATTERN.ink, True), marked("a weak link: at most one end holds")
    if any(each.rule == INSIDE.name for step in steps for each in (step, *step.chain)):
        yield line(PATTERN.ink, True), marked("a walk")
    if is_narrowed and puzzle.answer.noun == "bridge":
        yield line(QUIET, True), marked("at least one bridge")
    if is_narrowed and puzzle.colours:
        bar = Lines([(4, 6, 16, 6)], 4 * THINNEST, QUIET)
        yield [bar], marked("the colours left for a cell, after a gap if it may be blank")
    if any(step.chain for step in steps):
        yield swatch(ASSUMED), marked("a probe's assumption, tagged “if”")
        yield swatch(SUPPOSED), marked("what would follow from it")
        yield swatch(FAULT), marked("where that fails")
