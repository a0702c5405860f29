"""All that the page needs in order to play one puzzle: its picture, its rules and its solve.

A *slot* is a place's position in `places`. The slot after the last is off the board.
"""

from collections.abc import Sequence
from typing import Any

from betsukai.drawing import parts
from betsukai.drawing.figure import INK, PAPER, QUIET, RULE, ink_on
from betsukai.export.svg import elements_of
from betsukai.genres import declared
from betsukai.grid.field_clues import regions_in
from betsukai.grid.places import Cell, Place
from betsukai.grid.rows import BLANK, UNKNOWN
from betsukai.puzzles.puzzle import Fields, Puzzle
from betsukai.puzzles.record import Record
from betsukai.puzzles.steps import Step
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.engine.solving import solving_of
from betsukai.solvers.engine.techniques import Technique

_CELL = 24  # in the picture's points
_THEMED = {INK: "ink", PAPER: "paper", QUIET: "quiet", RULE: "rule"}
_SINGLE = Technique("naked single", 0, 1, "{digit} is the only digit left for {found}")


def board_of(puzzle: Puzzle) -> str:
    """Which of the page's boards and marks it takes."""
    if puzzle.answer.noun != "cell":
        return "lines"
    if BLANK not in puzzle.marks:
        return "digits"
    return "stars" if parts.stars in declared(puzzle.genre).look.parts else "paint"


def play_data(record: Record, steps: Sequence[Step]) -> Fields:
    puzzle, layer = record.puzzle, record.puzzle.answer
    # Progress is saved in this order, so it never changes.
    places = sorted(layer.places, key=lambda place: place.kind)
    slots: dict[Place | None, int] = {place: slot for slot, place in enumerate(places)}

    def in_order(marks: str) -> str:
        return "".join(marks[layer.index[place]] for place in places)

    def rule_data(rule: Rule) -> list[Any]:
        _, tier, _, says, fails = rule.technique
        scope = [slots.get(place, len(places)) for place in rule.places]
        return [rule.kind, tier, says, fails, scope, rule.parameters, rule.fields, rule.clues]

    def step_data(step: Step) -> list[Any]:
        fixes = [step.assumption] if step.assumption else []
        told = [(slots[place], mark, holds) for place, mark, holds in (*fixes, *step.fixes)]
        return [step.text, step.rests_on, told, [*map(step_data, step.chain)]]

    rules, values, unused = solving_of(puzzle.genre).portable(puzzle)
    if board_of(puzzle) == "digits":
        givens = zip(layer.places, puzzle.given_marks, strict=True)
        rules = [*rules, *(Rule("single", _SINGLE, [p]) for p, mark in givens if mark == UNKNOWN)]
    solution = record.solution if record.verdict == "unique" else None
    return {
        "width": puzzle.width,
        "height": puzzle.height,
        "places": places,
        "names": [*map(layer.name, places)],
        "marks": puzzle.marks,
        "unused": unused,
        "values": values,
        "givens": in_order(puzzle.given_marks),
        "solution": solution and in_order(layer.marks_in(solution)),
        "rules": [*map(rule_data, rules)],
        "steps": [*map(step_data, steps)],
    } | _look(puzzle)


def _look(puzzle: Puzzle) -> Fields:
    look, fields = declared(puzzle.genre).look, puzzle.fields()
    shapes = [shape for part in look.parts for shape in part(puzzle, None, _CELL)]
    art = f'<g transform="scale({1 / _CELL})">{"".join(elements_of(shapes))}</g>'
    # Where the rules speak of black and white, a dark theme must not turn them round.
    is_in_colour = "palette" in fields or bool({parts.circles, parts.shaded_clues} & {*look.parts})
    for colour, name in () if is_in_colour else _THEMED.items():
        art = art.replace(f'"{colour}"', f'"var(--{name})"')
    groups: dict[str, Sequence[Sequence[Cell]]] = {
        "region": regions_in(fields["regions"]) if "regions" in fields else [],
        "cage": [cage["cells"] for cage in fields.get("cages", ())],
    }
    return {
        "art": art,
        "margins": look.margins(puzzle),
        "isInColour": is_in_colour,
        "palette": {m: (rgb, ink_on(rgb) == INK) for m, rgb in fields.get("palette", {}).items()},
        "box": fields.get("box"),
        "groups": {
            f"{kind},{cells[0][0]},{cells[0][1]}": cells
            for kind, each in groups.items()
            for cells in each
        },
    }
