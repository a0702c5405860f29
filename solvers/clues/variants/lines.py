"""The rules that an automaton reads: between lines, lockout lines and skyscrapers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from betsukai.model.clues.variants.rule import Rule
from betsukai.model.messages import phrase
from betsukai.solvers.clues.skylines import orders_of, seen_from_an_end
from betsukai.solvers.clues.variants.setting import NO_REPEATS, Setting, Ways, explained, ways_of
from betsukai.solvers.network.automaton import accepted, unrolled
from betsukai.solvers.network.constraint import Constraint

WAYS: dict[str, Ways] = {
    "between": ways_of("between line", phrase("{rule} keeps its digits between its ends")),
    "lockout": ways_of(
        "lockout line",
        phrase("{rule} keeps its ends at least {value} apart, and its digits outside their range"),
    ),
    "skyscraper": ways_of(
        "skyline", phrase("{rule} counts the digits that exceed all before them")
    ),
}
TECHNIQUES = tuple(each for ways in WAYS.values() for each in ways[:2])
_LONGEST_AT_ONCE, _LONGEST_TO_ORDER = 8, 9


def _ends_first(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    placed, narrowed, claim = WAYS[rule.kind]
    reason, (first, *inner, last) = setting.reason(placed, rule, claim), rule.cells
    for start in range(0, len(inner), _LONGEST_AT_ONCE):
        cells = [first, last, *inner[start : start + _LONGEST_AT_ONCE]]
        scope, moves = setting.scope(cells), _bounded(len(cells), setting.side, rule.value)
        yield explained(accepted(reason, setting.slots, scope, moves, 1), scope)
        yield explained(
            accepted(reason.of(narrowed), setting.slots, scope, moves, len(scope)), scope
        )
        yield from setting.filled(reason, cells, moves)


@cache
def _bounded(length: int, side: int, gap: int | None) -> bytes:
    """A state is the ends so far. Only a lockout line has a `gap`."""

    def step(ends: tuple[int, ...], option: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, option)))
        low, high = ends
        if gap is None:
            return ends if low < option < high else None
        return ends if high - low >= gap and not low <= option <= high else None

    start: tuple[int, ...] = ()
    return unrolled(length, side, start, step, lambda ends: True)


def _skyscraper(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    placed, narrowed, claim = WAYS[rule.kind]
    reason, scope = setting.reason(placed, rule, claim), setting.scope(rule.cells)
    side, count = setting.side, rule.value or 0
    uses = [(reason, seen_from_an_end(side, count), 1)]
    uses.append((reason.of(narrowed), seen_from_an_end(side, count), side))
    if side <= _LONGEST_TO_ORDER:
        uses.append((reason.of(NO_REPEATS), orders_of(side, count, 0), side))
    for why, moves, most_open in uses:
        yield explained(accepted(why, setting.slots, scope, moves, most_open), scope)


BY_KIND: dict[str, Callable[[Setting, Rule], Iterable[Constraint]]] = {
    **dict.fromkeys(("between", "lockout"), _ends_first),
    "skyscraper": _skyscraper,
}
