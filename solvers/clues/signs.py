"""Signs: each alone, in chains, and two that meet at a cell."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from betsukai.model.clues.signs import Sign, Signs
from betsukai.model.english import listed
from betsukai.model.latin import Latin
from betsukai.model.messages import phrase, series
from betsukai.model.places import Cell, cell_name, moved
from betsukai.solvers.engine.techniques import Technique, reasoned
from betsukai.solvers.network.arithmetic import ANY_WAY, FITTING, Formula, makes
from betsukai.solvers.network.building import Deductions
from betsukai.solvers.network.constraint import (
    Constraint,
    ConstraintGroup,
    Constraints,
    Reason,
    Scene,
    Slots,
    joined,
)
from betsukai.solvers.network.tables import table

SIGN = reasoned("sign", 0, 1, "{sign}", "which can't hold")
CHAIN = Technique(
    "chain of signs",
    1,
    4,
    "{sign}, and {bounds}, so {results}",
    "{sign}, but {bounds}",
)
FORK = reasoned(
    "two signs", 2, 8, "{sign}, and those two differ, as they share a line", "which can't hold"
)


def _constraints(puzzle: Latin, less: tuple[Sign, ...], slots: Slots) -> Iterator[Constraints]:
    signs, made = set(less), [_of_sign(slots, sign) for sign in less]
    yield from (own for own, _ in made)
    yield from (fork for _, forks in made for other, fork in forks if other in signs)


def _reason(
    technique: Technique, slots: Slots, text: str, signs: Sequence[Sequence[Cell]]
) -> Reason:
    places = [Signs.place((small, large)) for small, large in signs]
    return Reason(technique, {"sign": text}, places, [*map(slots.flag, places)])


@lru_cache(maxsize=4096)
def _of_sign(slots: Slots, sign: Sign) -> tuple[ConstraintGroup, list[tuple[Sign, Constraint]]]:
    """Its own, and those that it has with the next sign in its line, if that is there."""
    forks = []
    for order in (1, -1):
        (y, x), (v, u) = end, cell = sign[::order]
        if end < cell and slots.layer.has(beyond := (2 * v - y, 2 * u - x)):
            other = (beyond, cell) if order == 1 else (cell, beyond)
            forks.append((other, _fork(slots, cell, (v - y, u - x), order)))
    side, scope, names = slots.layer.width, [*map(slots.cell, sign)], [cell_name(*c) for c in sign]
    reason = _reason(SIGN, slots, series(" < ", names), [sign])
    formula = Formula(scope, "<", 0, side, (0, 0))

    def facts(scene: Scene) -> dict[str, str]:
        small, large = (scene.narrator.marks_in(scene.view(slot)) for slot in scope)
        least = phrase("{cell} is at least {mark}", cell=names[0], mark=small[0])
        most = phrase("{cell} is at most {mark}", cell=names[1], mark=large[-1])
        bounds = [least] * (small[0] != "1") + [most] * (large[-1] != scene.narrator.marks[-1])
        return {"bounds": listed(bounds or [phrase("the digits have ends")])}

    chained = makes(reason.of(CHAIN), formula, FITTING)._replace(facts=facts, counted=0)
    return joined([makes(reason, formula, ANY_WAY), chained]), forks


def _fork(slots: Slots, cell: Cell, way: Cell, order: int) -> Constraint:
    """With `order` 1, the cell is greater than both its neighbours in a line."""
    ends, digits = [moved(cell, way, steps) for steps in (-1, 1)], range(slots.layer.width)[::order]
    text = phrase(
        "{cell} is greater than {cells}" if order == 1 else "{cell} is less than {cells}",
        cell=cell_name(*cell),
        cells=listed(cell_name(*end) for end in ends),
    )
    reason = _reason(FORK, slots, text, [(cell, e) for e in ends])
    ways = []
    for at in range(1, len(digits) - 1):  # the one of the two that is nearer to it
        further, beyond = (sum(1 << d for d in some) for some in (digits[:at], digits[at + 1 :]))
        ways += [(beyond, further, 1 << digits[at]), (beyond, 1 << digits[at], further)]
    return table(reason, [*map(slots.cell, [cell, *ends])], ways)


DEDUCTIONS = Deductions(_constraints, (SIGN, CHAIN, FORK))
