"""Digits, each times a weight, make a target. They may repeat.

Each keeps within what the least and the greatest of the rest allow. The last two match exactly.
"""

from collections.abc import Mapping, Sequence

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import placing
from betsukai.runtime.jit.bits import bits_in, highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.portable import Rule
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of
from betsukai.solvers.network.writing import Writer, add

LINEAR = kind_of("linear")
ANY_OPEN = 1 << 16
_TARGET, _MOST_OPEN, _WEIGHTS = range(3)


def weighted(
    reason: Reason, weights: Mapping[int, int], target: int, most_open: int = ANY_OPEN
) -> Constraint:
    """By slot. With more than `most_open` open, it only watches for a contradiction."""
    row = row_of(LINEAR, reason, [*weights], (target, most_open, *weights.values()))
    return Constraint(row, reason)


@kernel
def add_balance(writer: Writer, added: int, taken: int, target: int) -> None:
    """As `balance`, for a row that is begun, with so many slots of each sign."""
    add(writer, target)
    add(writer, ANY_OPEN)
    for at in range(added + taken):
        add(writer, 1 if at < added else -1)


def linear_on_page(rule: Rule, slots: list[int]) -> list[Rule]:
    return [rule._replace(kind="linear")]


def balance(reason: Reason, added: Sequence[int], taken: Sequence[int], target: int) -> Constraint:
    """Fields: `equation`; and `limits`, what the move knows of the other cells."""
    scope = [*added, *taken]

    def facts(scene: Scene) -> dict[str, object]:
        names = [listed(map(scene.narrator.name, side)) for side in (added, taken) if side]
        others = [slot for slot in scope if slot not in scene.keeps]
        is_by_bounds = not (added and taken) and others[1:]
        return {
            "equation": _equation(names, target if added else -target),
            "limits": _extreme(scene, others, abs(target))
            if is_by_bounds
            else limits_of(scene, others),
        }

    weights = dict.fromkeys(added, 1) | dict.fromkeys(taken, -1)
    return weighted(reason, weights, target)._replace(facts=facts)


def _equation(sides: list[str], target: int) -> str:
    if len(sides) == 1:
        return phrase("{cells} must make {count}", cells=sides[0], count=target)
    cells, others = sides[:: 1 if target >= 0 else -1]
    return phrase(
        "{cells} must make {count} more than {others}" if target else "{cells} must equal {others}",
        cells=cells,
        count=abs(target),
        others=others,
    )


def _extreme(scene: Scene, others: Sequence[int], total: int) -> str:
    """The least that some cells make, or the most: whichever the move rests on."""
    least, most = (
        [end(scene.view(slot)) + 1 for slot in others] for end in (lowest_bit, highest_bit)
    )
    lost = [scene.whole(slot) & ~keep for slot, keep in scene.keeps.items()] or [0]
    spelt = ["+".join(map(str, digits)) for digits in (least, most)]
    parts = [phrase("at least {digits}", digits=spelt[0])] * (
        sum(least) + lost[0].bit_length() > total
    )
    is_short = sum(most) + (lost[0] & -lost[0]).bit_length() < total
    parts += [phrase("at most {digits}", digits=spelt[1])] * is_short
    if not parts:
        return limits_of(scene, others)
    return phrase(
        "the others make {amount}" if scene.keeps else "they make {amount}", amount=listed(parts)
    )


def limits_of(scene: Scene, slots: Sequence[int]) -> str:
    """The digits that some cells have left, with those that are alike put together."""
    narrator, alike = scene.narrator, dict[tuple[int, int], list[str]]()
    for slot in [slot for slot in slots if scene.view(slot) != scene.start(slot)] or slots:
        alike.setdefault((scene.view(slot), scene.start(slot)), []).append(narrator.name(slot))
    limits = []
    for (options, start), names in alike.items():
        digits, gone = ([bit + 1 for bit in bits_in(each)] for each in (options, start & ~options))
        marks, holds = listed(digits, "or"), True
        if len(digits) > 2 and digits[-1] - digits[0] < len(digits):
            marks = phrase("{first} to {last}", first=digits[0], last=digits[-1])
        elif 0 < len(gone) < len(digits):
            marks, holds = listed(gone, "or"), False
        limits.append(placing(listed(names), marks, is_plural=len(names) > 1, holds=holds))
    return listed(limits) if limits else phrase("no cell is left")


@kernel
def run_linear(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    target, weights = parameters[_TARGET], parameters[_WEIGHTS:]
    least = most = unplaced = open_sum = 0
    for at in range(len(scope)):
        low, high = _range_of(board.state[scope[at]], weights[at])
        least, most = least + low, most + high
        if not is_single(board.state[scope[at]]):
            unplaced, open_sum = unplaced + 1, open_sum + at
    if not least <= target <= most:
        return fail(board, constraint, 0)
    for at in range(len(scope) if unplaced <= parameters[_MOST_OPEN] else 0):
        options, keep = board.state[scope[at]], 0
        low, high = _range_of(options, weights[at])
        for bit in bits_in(0 if is_single(options) else options):
            rest = target - weights[at] * (bit + 1)
            fits = least - low <= rest <= most - high
            if fits and unplaced == 2:
                held, weight = board.state[scope[open_sum - at]], weights[open_sum - at]
                value = rest - (least - low) + _range_of(held, weight)[0]
                fits = value % weight == 0 and held >> value // weight - 1 & 1 != 0
            keep |= int(fits) << bit
        if not is_single(options):
            if keep == 0:
                return fail(board, constraint, 0)
            find(board, constraint, at, scope[at], keep)
    return True


@inline
def _range_of(options: int, weight: int) -> tuple[int, int]:
    low, high = weight * (lowest_bit(options) + 1), weight * (highest_bit(options) + 1)
    return min(low, high), max(low, high)
