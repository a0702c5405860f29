"""All that the page needs in order to play one puzzle: its picture, its rules and its solve.

A *slot* is a place's position in `places`. The slot after the last is off the board.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from betsukai.drawing import parts
from betsukai.drawing.figure import INK, PAPER, QUIET, RULE, TINT, ink_on
from betsukai.drawing.look import Symbol
from betsukai.genres import declared
from betsukai.model.boxes import Boxes
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.latin import Latin
from betsukai.model.link_layers import Bridges
from betsukai.model.messages import phrase, worded
from betsukai.model.places import Place
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import UNKNOWN
from betsukai.model.steps import Fix, Step
from betsukai.rendering.svg import elements_of
from betsukai.solvers.engine.genre_solver import solver_of
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.techniques import Technique
from betsukai.web.player.tints import tints_of
from betsukai.words.language import Language
from betsukai.words.wording import technique_of

_CELL = 24  # in the picture's points
_THEMED = {INK: "ink", PAPER: "paper", QUIET: "quiet", RULE: "rule", TINT: "tint"}
# Where the rules speak of black and white, a dark theme must not turn them round.
_IN_COLOUR = {parts.circles, parts.shaded_clues, parts.walls}
_WORKED_OUT = ("row", "column", "box", "sum across", "sum down")
_SINGLE = Technique("naked single", 0, 1, phrase("{digit} is the only digit left for {found}"))


def board_of(puzzle: Puzzle) -> str:
    """Which of the page's boards and marks it takes."""
    board = declared(puzzle.genre).look.board
    return "symbols" if isinstance(board, Symbol) else board


def places_of(puzzle: Puzzle) -> list[Place]:
    """Progress is saved in this order, so it never changes."""
    return sorted(puzzle.answer.places, key=lambda place: place.kind)


def in_order(puzzle: Puzzle, marks: str) -> str:
    return "".join(marks[puzzle.answer.index[place]] for place in places_of(puzzle))


def play_data(record: Record, steps: Sequence[Step], language: Language) -> Fields:
    catalogue = language.catalogue if language.has_steps else {}
    if record.puzzle.colours:  # a clue's text has letters for them, which the page never shows
        catalogue = catalogue | {"{line} ({clue})": "{line}"}
    puzzle, layer, places = record.puzzle, record.puzzle.answer, places_of(record.puzzle)
    slots: dict[Place | None, int] = {place: slot for slot, place in enumerate(places)}

    def said(value: Any) -> Any:
        if not catalogue:
            return value
        if isinstance(value, Mapping):
            return {name: said(each) for name, each in value.items()}
        return [*map(said, value)] if isinstance(value, tuple | list) else worded(value, catalogue)

    def rule_data(rule: Rule) -> list[Any]:
        name, tier, _, says, fails, *_ = rule.technique
        scope = [slots.get(place, len(places)) for place in rule.places]
        says, fails = catalogue.get(says, says), catalogue.get(fails, fails)
        given = rule.parameters, said(rule.fields), rule.clues
        return [rule.kind, tier, says, fails, scope, *given, technique_of(name, language)]

    def candidates(fixes: Sequence[Fix]) -> list[tuple[int, str]]:
        return [(slots[place], mark) for place, mark, _ in fixes]

    def step_data(step: Step) -> list[Any]:
        fixes = [step.assumption] if step.assumption else []
        told = [(slots[place], mark, holds) for place, mark, holds in (*fixes, *step.fixes)]
        text, chain = said(step.message or step.text), [*map(step_data, step.chain)]
        links = [(candidates(one), candidates(other), strong) for one, other, strong in step.links]
        pattern = [candidates(step.candidates), links] if step.candidates or links else None
        return [text, step.rests_on, told, chain, technique_of(step.rule, language), pattern]

    rules, values, unused = solver_of(puzzle.genre).portable(puzzle)
    if board_of(puzzle) == "digits":
        givens = zip(layer.places, puzzle.given_marks, strict=True)
        rules = [*rules, *(Rule("single", _SINGLE, [p]) for p, mark in givens if mark == UNKNOWN)]
    solution = record.solution if record.verdict == "unique" else None
    tints = tints_of(puzzle)
    return board_data(puzzle, is_tinted=bool(tints)) | {
        "tints": tints,
        "names": said([*map(layer.name, places)]),
        "unused": unused,
        "values": said(values),
        "solution": solution and in_order(puzzle, layer.marks_in(solution)),
        "rules": [*map(rule_data, rules)],
        "steps": [*map(step_data, steps)],
    }


def board_data(puzzle: Puzzle, *, is_tinted: bool = False) -> Fields:
    """Enough to draw it, and marks on it."""
    look, layer = declared(puzzle.genre).look, puzzle.answer
    look = look._replace(parts=look.on_screen or look.parts)
    shapes, margins = look.shapes(puzzle, None, _CELL), look.margins(puzzle)
    art = f'<g transform="scale({1 / _CELL})">{"".join(elements_of(shapes))}</g>'
    is_in_colour = bool(is_tinted or puzzle.colours or look.on_screen) or not _IN_COLOUR.isdisjoint(
        look.parts
    )
    if not puzzle.colours:  # a picture may have that very grey
        art = art.replace(f'"{parts.CLUE_GROUND}"', '"var(--block)"')
    for colour, name in () if is_in_colour else _THEMED.items():
        art = art.replace(f'"{colour}"', f'"var(--{name})"')
    clued = puzzle.clued() if isinstance(puzzle, GridPuzzle) else {}
    # The page works out the cells of whole lines, and of boxes that tile the board.
    units = puzzle.units if isinstance(puzzle, Latin) else ()
    in_part = {unit.place for unit in units if len(unit.cells) < puzzle.width}
    return {
        "width": puzzle.width,
        "height": puzzle.height,
        "places": places_of(puzzle),
        "marks": puzzle.marks,
        "givens": in_order(puzzle, puzzle.given_marks),
        "clued": [
            [int((y, x) in clued) for x in range(puzzle.width)] for y in range(puzzle.height)
        ],
        "stack": isinstance(layer, Bridges),
        "shine": look.board == "bulbs",
        "symbol": look.board if isinstance(look.board, Symbol) else None,
        **({"symbols": look.symbols} if look.symbols else {}),
        "art": art,
        "margins": margins[:2],
        "beyond": margins[2:],
        "writing": look.writing,
        "isInColour": is_in_colour,
        "palette": {m: (rgb, ink_on(rgb) == INK) for m, rgb in puzzle.colours.items()},
        "box": next((box for kind, box in puzzle.field_clues() if isinstance(kind, Boxes)), None),
        "groups": {
            ",".join(map(str, place)): cells
            for place, cells in puzzle.groups().items()
            if place.kind not in _WORKED_OUT or place in in_part
        },
        "spans": {
            ",".join(map(str, place)): [end[::-1] for end in layer.ends(place)]
            for place in layer.places
            if isinstance(layer, Bridges)
        },
    }
