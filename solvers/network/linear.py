"""Some digits, less some others, make a target. They may repeat.

Each keeps within what the least and the greatest of the rest allow. The last two match exactly.
"""

from collections.abc import Sequence

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import placing
from betsukai.runtime.jit.bits import bits_in, highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.network.board import NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, row_of

LINEAR = kind_of("linear")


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

    return Constraint(row_of(LINEAR, reason, scope, (target, len(added))), reason, facts)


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
    target, added = parameters[0], parameters[1]
    least = most = unplaced = open_sum = 0
    for at in range(len(scope)):
        low, high = _range_of(board.state[scope[at]], at < added)
        least, most = least + low, most + high
        if not is_single(board.state[scope[at]]):
            unplaced, open_sum = unplaced + 1, open_sum + at
    if not least <= target <= most:
        return fail(board, constraint, 0)
    for at in range(len(scope)):
        options, keep = board.state[scope[at]], 0
        low, high = _range_of(options, at < added)
        for bit in bits_in(0 if is_single(options) else options):
            rest = target - (bit + 1 if at < added else -bit - 1)
            fits = least - low <= rest <= most - high
            if fits and unplaced == 2:
                other = open_sum - at
                held = board.state[scope[other]]
                value = rest - (least - low) + _range_of(held, other < added)[0]
                fits = held >> abs(value) - 1 & 1 != 0
            keep |= int(fits) << bit
        if not is_single(options):
            if keep == 0:
                return fail(board, constraint, 0)
            find(board, constraint, at, scope[at], keep)
    return True


@inline
def _range_of(options: int, is_added: bool) -> tuple[int, int]:
    low, high = lowest_bit(options) + 1, highest_bit(options) + 1
    return (low, high) if is_added else (-high, -low)
