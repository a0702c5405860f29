"""The rules that an answer has at fixed places, and its cages."""

from random import Random

from betsukai.drawing.variants import outside_places
from betsukai.generator.answers.cages import Caging, Style
from betsukai.generator.genres.variant.lines import LINES
from betsukai.generator.symmetry import HALF_TURN
from betsukai.genres.variant.puzzle import Variant
from betsukai.model.clues.variants.rule import Rule, way_of
from betsukai.model.clues.variants.spots import as_answered, places_for
from betsukai.model.places import moved
from betsukai.model.rows import Grid
from betsukai.runtime.chance import Stream

# By the name that a user gives, its kinds.
MARKS = {
    "kropki": ("difference", "ratio"),
    "xv": ("xv",),
    "sandwich": ("sandwich",),
    "little-killer": ("little-killer",),
    "odd-even": ("odd", "even"),
}
_CAGES = Style((30, 14, 6, 2), 0, tightness=50)
_SHOWN = {"odd-even": 0.45, "little-killer": 0.55, "kropki": 0.9}  # at most, of all that hold


def marks_on(
    puzzle: Variant, solution: Grid, name: str, share: float, random: Random
) -> list[Rule]:
    """None stands where another rule does."""
    side = puzzle.width
    taken: set[object] = {rule.cells for rule in puzzle.rules}
    taken |= {(cell,) for rule in puzzle.rules if rule.kind in LINES for cell in rule.cells}
    taken |= {*outside_places(puzzle).values()}
    places = [rule for kind in MARKS[name] for rule in places_for(kind, side)]
    found = []
    for place in random.sample(places, len(places)):
        is_outside = name in ("sandwich", "little-killer")
        if name == "little-killer" and random.random() < 0.5:
            place = place._replace(cells=place.cells[::-1])
        spot = moved(place.cells[0], way_of(place, side), -1) if is_outside else place.cells
        for rule in () if spot in taken else as_answered(place, puzzle, solution):
            found.append(rule)
            taken.add(spot)
    return found[: round(len(found) * share**0.5 * _SHOWN.get(name, 1))]


def cages_on(
    blank: Variant, solution: Grid, share: float, random: Random, stream: Stream
) -> list[Rule]:
    """They are symmetric, and alone they cover the board."""
    caging = Caging(
        blank, solution, _CAGES._replace(sizes=_CAGES.sizes[: blank.width - 2]), HALF_TURN
    )
    if (cut := caging.first((), stream)) is None:
        return []
    cages, last = caging.cages(cut), blank.width - 1
    pairs = sorted({min(c.cells[0], (last - c.cells[-1][0], last - c.cells[-1][1])) for c in cages})
    kept = random.sample(pairs, round(share * len(pairs)))
    return [
        Rule("killer", cells, target)
        for cells, target, _ in cages
        if cells[0] in kept or (last - cells[-1][0], last - cells[-1][1]) in kept
    ]
