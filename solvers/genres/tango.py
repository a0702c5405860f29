"""Tango's techniques: its signs, no three alike, and a line's count with its signs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from betsukai.genres.tango import MOON, SUN, Tango
from betsukai.model.clues.pairs import DIFFERENT, SAME, Pair
from betsukai.model.clues.signs import Signs
from betsukai.model.english import listed
from betsukai.model.messages import by_count, phrase, phrases, series
from betsukai.model.places import cell_name
from betsukai.model.units import Unit, lines_of
from betsukai.solvers.engine.score import Scoring
from betsukai.solvers.engine.techniques import Technique, reasoned
from betsukai.solvers.genres.binairo import NO_THREE, no_three
from betsukai.solvers.network.board import NOWHERE, OFF, ON
from betsukai.solvers.network.building import Network
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.counts import at_most
from betsukai.solvers.network.runs import ALIKE, NO_LIMIT, NO_SIGN, UNLIKE, runs
from betsukai.solvers.network.tables import table

_LACKS = "{line} lacks {suns} and {moons}{signs}"

SIGN = reasoned("alike or not", 0, 1, "{sign}", "which can't hold")._replace(
    routine="the signs say"
)
FULL = Technique(
    "full count", 0, 1, "{line} has all its {marks}, so {results}", "{line} has too many {marks}"
)
EQUAL_PAIR = Technique(
    "equal pair",
    1,
    3,
    "{sign}, so both differ from {cell}, or three would be alike. So {results}",
    "{sign}, which would make three alike with {cell}",
)
WITH_SIGNS = reasoned("counting with signs", 2, 6, _LACKS, "which can't hold")
LAST_ONE = Technique(
    "last sun or moon",
    2,
    6,
    _LACKS + ". So that no three are alike, {results}",
    _LACKS + ", so three would be alike",
)
WHOLE_LINE = Technique(
    "whole line",
    3,
    24,
    _LACKS + ". However they fit, with no three alike, {results}",
    LAST_ONE.fails,
    is_hard=True,
)
_VALUES = {SUN: phrases("a sun", "suns"), MOON: phrases("a moon", "moons")}
_SUNS = phrases("no sun", "one sun", "{count} suns")
_MOONS = phrases("no moon", "one moon", "{count} moons")
_WAYS = {SAME: [(OFF, OFF), (ON, ON)], DIFFERENT: [(OFF, ON), (ON, OFF)]}
_MOST_TO_COUNT = 3
_NO_SIGNS: dict[str, object] = {"signs": "", "clues": []}


def _constraints(puzzle: Tango, slots: Slots) -> Iterator[Constraints]:
    signs = puzzle.signs
    yield from (_of_sign(slots, pair, sign) for pair, sign in signs.items())
    for line in lines_of(*puzzle.size):
        yield _of_line(slots, line, tuple(map(signs.get, pairwise(line.cells))))


def _spelt(pair: Pair, sign: str) -> str:
    return series(f" {sign} ", [cell_name(*cell) for cell in pair])


@lru_cache(maxsize=4096)
def _of_sign(slots: Slots, pair: Pair, sign: str) -> ConstraintGroup:
    place, scope, ((y, x), (v, u)) = Signs.place(pair), [*map(slots.cell, pair)], pair
    reason = Reason(SIGN, {"sign": _spelt(pair, sign)}, [place], [slots.flag(place)])
    made = [table(reason, scope, _WAYS[sign])]
    for cell in filter(slots.layer.has, [(2 * y - v, 2 * x - u), (2 * v - y, 2 * u - x)]):
        fields = {**reason.fields, "cell": cell_name(*cell)}
        beside = reason._replace(technique=EQUAL_PAIR, fields=fields)
        ways = [(OFF, OFF, ON), (ON, ON, OFF)]
        made += [table(beside, [*scope, slots.cell(cell)], ways)] * (sign == SAME)
    return joined(made)


@lru_cache(maxsize=4096)
def _of_line(slots: Slots, line: Unit, signs: Sequence[str | None]) -> ConstraintGroup:
    scope, half = [*map(slots.cell, line.cells)], len(line.cells) // 2
    told = {pair: sign for pair, sign in zip(pairwise(line.cells), signs, strict=True) if sign}
    flags = {pair: slots.flag(Signs.place(pair)) for pair in told}

    def facts(scene: Scene) -> dict[str, object]:
        held = [*map(scene.view, scope)]
        used = [pair for pair in told if scene.view(flags[pair])]
        takes = [
            phrase(
                "{sign} takes two alike" if told[pair] == SAME else "{sign} takes one of each",
                sign=_spelt(pair, told[pair]),
            )
            for pair in used
        ]
        return {
            "suns": by_count(max(0, half - held.count(OFF)), _SUNS),
            "moons": by_count(max(0, half - held.count(ON)), _MOONS),
            "signs": phrase(", where {signs}", signs=listed(takes)) if used else "",
            "clues": [*map(Signs.place, used)],
        }

    def counted(technique: Technique, most_left: int, *, has_signs: bool) -> Constraint:
        between = [
            (flags[pair], ALIKE if told[pair] == SAME else UNLIKE)
            if has_signs and pair in told
            else (NOWHERE, NO_SIGN)
            for pair in pairwise(line.cells)
        ]
        reason = Reason(technique, {"line": line.name}, [line.place])
        longest = NO_LIMIT if technique == WITH_SIGNS else 2
        each = runs(reason, scope, half, (longest, longest), most_left, between)
        return each._replace(facts=facts if has_signs else lambda scene: facts(scene) | _NO_SIGNS)

    made = [*no_three(slots, line.cells)]
    for option, mark in ((OFF, SUN), (ON, MOON)):
        reason = Reason(FULL, {"line": line.name, "marks": _VALUES[mark][1]}, [line.place])
        made.append(at_most(reason, scope, half, option))
    made += [counted(WITH_SIGNS, _MOST_TO_COUNT, has_signs=True)] * bool(told)
    made.append(counted(LAST_ONE, 1, has_signs=False))
    made.append(counted(WHOLE_LINE, _MOST_TO_COUNT, has_signs=True))
    return joined(made)


SOLVER = Network(
    _constraints,
    Scoring((SIGN, NO_THREE, FULL, EQUAL_PAIR, WITH_SIGNS, LAST_ONE, WHOLE_LINE)),
    easy_tier=0,
    values=_VALUES,
).solver(Tango)
