"""The rules that choose a set of digits: renbans, sandwiches, X-sums, quadruples and cells."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_

from betsukai.model.clues.variants.kinds import name_of
from betsukai.model.clues.variants.rule import Rule
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.runtime.jit.bits import bits_in
from betsukai.solvers.clues.variants.setting import (
    Setting,
    Ways,
    at_once,
    explained,
    options_of,
    ways_of,
)
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.automaton import unrolled
from betsukai.solvers.network.constraint import Constraint, Scene
from betsukai.solvers.network.covering import covering, needing
from betsukai.solvers.network.different import all_different
from betsukai.solvers.network.sums import combinations_of
from betsukai.solvers.network.tables import one_way, table

Table = list[tuple[int, ...]]

WAYS: dict[str, Ways] = {
    "renban": ways_of("renban's span", phrase("{rule} holds {count} consecutive digits")),
    "sandwich": ways_of(
        "sandwich", phrase("{rule} has a sum of {value} between its 1 and its {last}")
    ),
    "x-sum": ways_of("x-sum", phrase("{rule} adds up as many cells as its first digit says")),
    "quadruple": ways_of("quadruple", phrase("{rule} has those digits round it")),
}
NO_REPEAT = Technique(
    "no repeat on a line",
    0,
    1,
    "{rule} has its {marks} at {cells}, so {results}",
    "{rule} would have {marks} at both {cells}",
)
CRUSTS = ways_of(
    "crusts",
    phrase("in {rule}, the number of cells between the 1 and the {last} can only be {counts}"),
)
ALLOWED = at_once("marked cell")
TECHNIQUES = (*(each for ways in WAYS.values() for each in ways[:2]), NO_REPEAT, CRUSTS[0], ALLOWED)
_MOST_SPELT = 4


def _renban(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    length, scope = len(rule.cells), setting.scope(rule.cells)
    reason, narrowed = setting.reasons(WAYS[rule.kind], rule, count=length)
    spans = [(1 << length) - 1 << low for low in range(setting.side - length + 1)]
    ways = needing((span, [span] * length) for span in spans)
    yield all_different(reason._replace(technique=NO_REPEAT, fields={"rule": name_of(rule)}), scope)
    yield explained(table(reason, scope, [[span] * length for span in spans]), scope)
    yield explained(covering(narrowed, scope, ways), scope)
    yield from setting.needed(reason, rule.cells, ways)
    if length <= setting.side:
        yield from setting.filled(reason, rule.cells, _spanning(length, setting.side), points=False)


@cache
def _spanning(length: int, side: int) -> bytes:
    def step(used: int, option: int) -> int | None:
        digits = used | 1 << option
        return digits if digits != used and digits < (digits & -digits) << length else None

    return unrolled(length, side, 0, step, lambda used: True)


@cache
def _fillings_of(total: int, side: int) -> list[int]:
    """The sets of digits that a sandwich may have, as options."""
    crusts = options_of((1, side))
    sets = (each for count in range(side - 1) for each in combinations_of(total, count, side))
    return [each for each in sets if not each & crusts]


@cache
def _sandwiches(total: int, side: int, *, by_count: bool) -> Table:
    """`by_count` says only where the 1 and the last digit stand."""
    crust, ways = options_of((1, side)), dict[tuple[int, ...], None]()
    inner = options_of(range(2, side))
    for filling in _fillings_of(total, side):
        count = filling.bit_count()
        inside, outside = (inner, inner) if by_count else (filling, inner & ~filling)
        for before in range(side - count - 1):
            after = side - count - before - 2
            ways[*[outside] * before, crust, *[inside] * count, crust, *[outside] * after] = None
    return [*ways]


@cache
def _x_sums(total: int, side: int) -> Table:
    everything = options_of(range(1, side + 1))
    return [
        (first, *[each & ~first] * (count - 1), *[everything & ~each] * (side - count))
        for count in range(1, side + 1)
        for each in combinations_of(total, count, side)
        if each & (first := 1 << count - 1)
    ]


def _of_a_line(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    """A way gives each cell a set of digits. As a line's digits differ, that is all the rule."""
    side, total, scope = setting.side, rule.value or 0, setting.scope(rule.cells)
    reason, narrowed = setting.reasons(WAYS[rule.kind], rule)
    ways = _x_sums(total, side)
    if rule.kind == "sandwich":
        ways, counts = _sandwiches(total, side, by_count=False), _fillings_of(total, side)
        spelt = listed(sorted({each.bit_count() for each in counts}) or [0], "or")
        crusts = setting.reason(CRUSTS[0], rule, CRUSTS[2], counts=spelt)
        yield explained(table(crusts, scope, _sandwiches(total, side, by_count=True)), scope)
    whole = needing((options_of(setting.digits), way) for way in ways)
    yield _spelling(one_way(reason, scope, ways), scope, rule, ways)
    yield _spelling(covering(narrowed, scope, whole), scope, rule, ways)
    yield from setting.needed(reason, rule.cells, whole)


def _spelling(constraint: Constraint, scope: Sequence[int], rule: Rule, ways: Table) -> Constraint:
    """It also says which digits can still make the sum, if those are few."""
    plain = explained(constraint, scope)

    def facts(scene: Scene) -> dict[str, object]:
        fields, held = dict(plain.facts(scene)), [*map(scene.view, scope)]
        fitting = ([*map(int.__and__, held, way)] for way in ways)
        whole = options_of(range(1, len(scope) + 1))
        sets = {
            _summed(rule, way)
            for way, left in zip(ways, fitting, strict=True)
            if all(left) and reduce(or_, left) == whole
        }
        if sets and all(sets) and len(sets) <= _MOST_SPELT:
            spelt = sorted("+".join(str(bit + 1) for bit in bits_in(each)) for each in sets)
            fields["why"] = phrase(
                "{why}, the sum is {ways}. With that", why=fields["why"], ways=listed(spelt, "or")
            )
        return fields

    return plain._replace(facts=facts)


def _summed(rule: Rule, way: Sequence[int]) -> int:
    if rule.kind == "x-sum":
        return reduce(or_, way[: way[0].bit_length()])
    start = way.index(options_of((1, len(way))))
    return 0 if way[start + 1] == way[start] else way[start + 1]


def _quadruple(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    reason, narrowed = setting.reasons(WAYS[rule.kind], rule)
    moves = _taking(rule.digits, setting.side)
    yield setting.read(reason, rule.cells, moves, waits=True)
    yield setting.read(narrowed, rule.cells, moves)
    yield from setting.needed(reason, rule.cells, needing([(options_of(rule.digits), [-1] * 4)]))
    yield from setting.filled(reason, rule.cells, moves, points=False)


@cache
def _taking(digits: tuple[int, ...], side: int) -> bytes:
    def step(left: tuple[int, ...], option: int) -> tuple[int, ...]:
        at = left.index(option + 1) if option + 1 in left else len(left)
        return left[:at] + left[at + 1 :]

    return unrolled(4, side, digits, step, lambda left: not left)


def _marked(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    digits = rule.digits or [d for d in setting.digits if d % 2 == (rule.kind == "odd")]
    claim = {
        "odd": phrase("{rule} holds an odd digit"),
        "even": phrase("{rule} holds an even digit"),
    }.get(rule.kind, phrase("{rule} are all that it may hold"))
    return setting.ranges(setting.reason(ALLOWED, rule, claim), {rule.cells[0]: options_of(digits)})


BY_KIND: dict[str, Callable[[Setting, Rule], Iterable[Constraint]]] = {
    "renban": _renban,
    **dict.fromkeys(("sandwich", "x-sum"), _of_a_line),
    "quadruple": _quadruple,
    **dict.fromkeys(("odd", "even", "candidates"), _marked),
}
