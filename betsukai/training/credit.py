"""How much of a solution a wrong answer has, beyond what it could have by luck.

This is Cohen's kappa over the places that the clues leave open, with a margin. Luck is how well the
answer's own marks would agree if they were shuffled among places of their kind. So an answer that
treats all such places alike earns nothing, whichever mark is the commonest.
"""

import logging
import math
from collections import Counter, defaultdict
from fractions import Fraction
from functools import lru_cache

from betsukai.checker.verdict import check
from betsukai.model.layers import Borders, Layer
from betsukai.model.link_layers import Bridges, Links
from betsukai.model.places import Place
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, UNKNOWN, Grid

Pairs = list[tuple[str, str]]  # for each of some places, the answer's mark and the true one

_DEVIATIONS = 2  # about one shuffle in forty does better than this

_log = logging.getLogger("betsukai")


def marks_of(puzzle: Puzzle, answer: Grid) -> str | None:
    """The mark of each place. None unless the grid is an attempt, in size and in characters."""
    layer = puzzle.answer
    if not puzzle.has_shape(answer):
        return None
    if set(layer.choices_in(answer)) - {*puzzle.marks, BLANK, UNKNOWN}:
        return None
    if isinstance(layer, Borders):
        return layer.marks_in(tuple(row.replace(UNKNOWN, BLANK) for row in answer))
    if isinstance(layer, Bridges):  # one counts only if it runs all the way
        links = Links.of_size(layer.width, layer.height)
        drawn = dict(zip(links.places, links.marks_in(answer), strict=True))
        spans = ({drawn[gap] for gap in layer.gaps(place)} for place in layer.places)
        return "".join(span.pop() if len(span) == 1 else UNKNOWN for span in spans)
    return layer.marks_in(answer)


def credit_for(puzzle: Puzzle, marks: str, solution: Grid | None) -> float:
    """For an answer that breaks a rule, which counts as one more wrong place: so it is below 1."""
    if (solution := solution or _solution_of(puzzle)) is None:
        return 0.0
    layer, kinds, wrong = puzzle.answer, defaultdict[object, Pairs](list), 1
    places = zip(layer.places, puzzle.given_marks, marks, layer.marks_in(solution), strict=True)
    for place, given, ours, true in places:
        if given == UNKNOWN:
            kinds[_kind_of(layer, place)].append((ours, true))
        elif ours not in (given, BLANK, UNKNOWN):
            wrong += 1
    agreements = [ours == true for pairs in kinds.values() for ours, true in pairs]
    shuffles = [_if_shuffled(pairs) for pairs in kinds.values()]
    luck = float(sum(mean for mean, _ in shuffles))
    luck += _DEVIATIONS * math.sqrt(sum(variance for _, variance in shuffles))
    gain = sum(agreements) - luck
    return gain / (len(agreements) + wrong - luck) if gain > 0 else 0.0


def _kind_of(layer: Layer, place: Place) -> object:
    """A loop round the whole board is a blanket answer too, so the rim's edges are a kind."""
    kind, row, column = place
    is_rim = row in (0, layer.height) if kind == "across" else column in (0, layer.width)
    return kind, isinstance(layer, Borders) and is_rim


def _if_shuffled(pairs: Pairs) -> tuple[Fraction, Fraction]:
    """The mean and the variance of the number that agree. Exact, so that nothing is exactly 0."""
    count, (ours, true) = len(pairs), map(Counter, zip(*pairs, strict=True))
    shares = [(Fraction(ours[mark], count), Fraction(true[mark], count)) for mark in true]
    chance = sum((a * b for a, b in shares), Fraction())
    spread = chance + chance**2 - sum(a * b * (a + b) for a, b in shares)
    return count * chance, spread * count**2 / max(count - 1, 1)


@lru_cache(maxsize=256)  # a training run judges many answers to each puzzle
def _solution_of(puzzle: Puzzle) -> Grid | None:
    record = check(puzzle, proof="fastest", grade=False)
    if record.solution is None and record.verdict == "undecided":
        _log.warning("warning: no solution was found in time, so a wrong answer gets no credit")
    return record.solution
