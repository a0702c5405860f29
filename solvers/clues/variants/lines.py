"""The rules that an automaton reads: between lines, lockout lines and skyscrapers."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from betsukai.model.clues.variants.rule import Rule
from betsukai.model.messages import phrase
from betsukai.solvers.clues.skylines import orders_of, seen_from_an_end
from betsukai.solvers.clues.variants.setting import NO_REPEATS, Setting, Ways, ways_of
from betsukai.solvers.network.automaton import unrolled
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
    (placed, narrowed), (first, *inner, last) = setting.reasons(WAYS[rule.kind], rule), rule.cells
    for start in range(0, len(inner), _LONGEST_AT_ONCE):
        cells = [first, last, *inner[start : start + _LONGEST_AT_ONCE]]
        moves = _bounded(len(cells), setting.side, rule.value)
        yield setting.read(placed, cells, moves, waits=True)
        yield setting.read(narrowed, cells, moves)
        yield from setting.filled(placed, cells, moves)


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
    placed, narrowed = setting.reasons(WAYS[rule.kind], rule)
    side, count = setting.side, rule.value or 0
    yield setting.read(placed, rule.cells, seen_from_an_end(side, count), waits=True)
    yield setting.read(narrowed, rule.cells, seen_from_an_end(side, count))
    if side <= _LONGEST_TO_ORDER:
        yield setting.read(placed.of(NO_REPEATS), rule.cells, orders_of(side, count, 0))


BY_KIND: dict[str, Callable[[Setting, Rule], Iterable[Constraint]]] = {
    **dict.fromkeys(("between", "lockout"), _ends_first),
    "skyscraper": _skyscraper,
}
