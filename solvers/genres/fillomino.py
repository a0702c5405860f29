"""Fillomino's techniques: where an area must grow, and what can reach a cell."""

from itertools import groupby

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.places import Cell, cell_name, neighbours, pieces_of
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.numbers import areas
from betsukai.solvers.numbers.board import AREAS, BLOCKING, ONLY_NUMBER
from betsukai.solvers.numbers.building import NumberSolver
from betsukai.solvers.numbers.window import numbers_in
from betsukai.solvers.numbers.words import Scene, Words, cells_named

ONE_EXIT = Technique(
    "one way out",
    0,
    1,
    "{clue} needs more cells, and its only way out is {found}, so that is {number}",
    "{clue} is shut in, and needs more cells",
)
TOO_LARGE = ONE_EXIT._replace(says="", fails="the area of {clue} has too many cells")
NO_JOINING = Technique(
    "no joining",
    0,
    2,
    "{clue} must grow into {found}, as any other way out would join it into too large an area",
    "every way out for {clue} would join it into too large an area",
)
MUST_TAKE = Technique(
    "cells an area must take",
    1,
    6,
    "{clue} has too little room unless it takes {found}",
    "{clue} has too little room",
)
ONLY = Technique(
    "only one number",
    2,
    12,
    "no area of any size but {number} can reach {cell}, or fits there as a new one, so it is "
    "{number}",
    "no area can reach {cell}, and no new one fits there",
)
NO_GIVEN = ONLY._replace(
    says="no area so far can reach {cell}, and a new one fits there only with the number {number}"
)
BLOCKED = Technique(
    "no cutting off", 3, 64, "with {number} at {cell}, {clash}. So it is not {number}", is_hard=True
)
POCKET = Technique(
    "filling a pocket",
    4,
    80,
    "every way to fill {cells} has {numbers}",
    "there is no way to fill {cells}",
    is_hard=True,
)
EITHER_WAY = Technique(
    "either way",
    5,
    96,
    "{clue} must grow into {exits}. Whichever it takes, there is no room at {found} for {areas}",
    is_hard=True,
)
CONTESTED = EITHER_WAY._replace(
    says="unless {clue} takes {found}, it must take {cells}, and then there is no room at {found} "
    "for {areas}"
)
GROWING = Technique(
    "competing areas",
    6,
    128,
    "with {number} at {cell}, {clue} must take {cells}, and then {clash}. So it is not {number}",
    is_hard=True,
)

_TECHNIQUES = {
    areas.TOO_LARGE: TOO_LARGE,
    areas.ONE_EXIT: ONE_EXIT,
    areas.NO_JOINING: NO_JOINING,
    areas.MUST_TAKE: MUST_TAKE,
    ONLY_NUMBER: ONLY,
    BLOCKING: BLOCKED,
    areas.POCKET: POCKET,
    areas.CONTESTED: CONTESTED,
    areas.EITHER_WAY: EITHER_WAY,
    areas.GROWING: GROWING,
}


def _words(scene: Scene) -> Words:
    rule, source, _, keeps, _ = scene.move
    cell = scene.cell(source)
    if rule == ONLY_NUMBER:
        number = max((max(keep, 0).bit_length() for keep in keeps.values()), default=0)
        fields = {"cell": cell_name(*cell), "number": number}
        return Words(ONLY if _may_be_reached(scene, cell, number) else NO_GIVEN, fields)
    if rule == areas.POCKET:
        pocket = next(pieces_of({*scene.puzzle.answer.cells} - scene.numbers.keys(), [cell]))
        held = [
            phrase("{number} at {cell}", number=keep.bit_length(), cell=cell_name(*at))
            for at, keep in zip(scene.found, keeps.values(), strict=True)
        ]
        rim = {near for at in pocket for near in neighbours(at)} & scene.numbers.keys()
        return Words(POCKET, {"cells": cells_named(pocket), "numbers": listed(held or [""])}, rim)
    number = scene.numbers[cell]
    group = next(pieces_of([at for at, n in scene.numbers.items() if n == number], [cell]))
    first = min(group & scene.puzzle.clued().keys() or group)
    fields = {"clue": scene.named(first), "number": number}
    if rule == areas.EITHER_WAY:
        exits = scene.live(number).intersection(near for at in group for near in neighbours(at))
        fields["exits"] = listed((cell_name(*at) for at in sorted(exits)), "or")
    if rule == areas.CONTESTED:
        fields["cells"] = cells_named(scene.needed())
    if rule in (areas.EITHER_WAY, areas.CONTESTED):
        fields["areas"] = _sizes(scene)
    return Words(_TECHNIQUES[rule], fields, group)


def _sizes(scene: Scene) -> str:
    """Those that a move rules out. A long stretch of them is given by its ends."""
    [keep], words = scene.move.keeps.values(), list[object]()
    for _, stretch in groupby(enumerate(numbers_in(~keep)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in stretch)
        words += (
            [phrase("{first} to {last}", first=first, last=rest[-1])]
            if rest[1:]
            else [first, *rest]
        )
    return phrase("an area of {sizes}", sizes=listed(words, "or"))


def _may_be_reached(scene: Scene, cell: Cell, number: int) -> bool:
    """By an unfinished group, through the number's live cells."""
    alike = {at for at, n in scene.numbers.items() if n == number}
    way = next(pieces_of(alike | {cell} | scene.live(number), [cell])) if number else set()
    return not way.isdisjoint(alike)


SOLVER = NumberSolver(
    AREAS,
    _TECHNIQUES,
    _words,
    {"too large": TOO_LARGE, "one way out": ONE_EXIT, "no joining": NO_JOINING},
).solver()
