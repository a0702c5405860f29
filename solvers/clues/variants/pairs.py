"""The rules that relate cells two at a time: thermometers, whispers, dots, chess moves and more.

A *tie* is two cells, and for each digit of the first, the options that the second may then have.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import combinations, pairwise
from operator import or_

from betsukai.model.clues.variants.kinds import NEGATED
from betsukai.model.clues.variants.rule import Rule, is_on, pairs_apart, unmarked_pairs
from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.places import Cell, cell_name, neighbours
from betsukai.solvers.clues.variants.setting import (
    MOVES,
    Setting,
    Ways,
    at_once,
    options_of,
    ways_of,
)
from betsukai.solvers.network.automaton import unrolled
from betsukai.solvers.network.constraint import Constraint, Reason, Scene
from betsukai.solvers.network.linear import limits_of
from betsukai.solvers.network.relations import related

Partners = tuple[int, ...]
Tie = tuple[Cell, Cell, Partners]

_DIFFER = phrase("cells a knight's move apart differ"), phrase("cells that touch differ")
WAYS: dict[str, Ways] = {
    "thermo": ways_of("thermometer", phrase("{rule} rises from its bulb")),
    "slow-thermo": ways_of("thermometer", phrase("{rule} never falls after its bulb")),
    "whispers": ways_of("whisper", phrase("{rule} keeps neighbours at least {value} apart")),
    "palindrome": ways_of("palindrome", phrase("{rule} reads the same both ways")),
    "entropic": ways_of(
        "entropic line", phrase("{rule} takes low, middle and high digits in a fixed turn")
    ),
    "modular": ways_of(
        "modular line", phrase("{rule} takes the three remainders by 3 in a fixed turn")
    ),
    "lockout": ways_of("lockout line", phrase("{rule} keeps its ends at least {value} apart")),
    "difference": ways_of("dot", phrase("{rule} joins digits that differ by {value}")),
    "ratio": ways_of("dot", phrase("{rule} joins a digit and {value} times it")),
    "xv": ways_of("sum mark", phrase("{rule} joins digits that add up to {value}")),
    "clone": ways_of("clone", phrase("{rule} holds the same as its copy")),
    "column-indexer": ways_of("indexing", phrase("{cell} gives the column of its row's {digit}")),
    "row-indexer": ways_of("indexing", phrase("{cell} gives the row of its column's {digit}")),
    "maximum": ways_of("fortress", phrase("{rule} is above its neighbours")),
    "minimum": ways_of("fortress", phrase("{rule} is below its neighbours")),
    "anti-knight": ways_of("knight's move", _DIFFER[0]),
    "anti-king": ways_of("king's move", _DIFFER[1]),
    "non-consecutive": ways_of(
        "non-consecutive", phrase("neighbours with no dot are never consecutive")
    ),
    "negative-ratio": ways_of(
        "missing mark", phrase("neighbours with no dot are never in a black dot's ratio")
    ),
    "negative-xv": ways_of(
        "missing mark", phrase("neighbours with no X or V never add up to 5 or 10")
    ),
}
for _kind, _rule in zip(MOVES, _DIFFER, strict=True):
    WAYS[_kind] = WAYS[_kind][0]._replace(routine=_rule), *WAYS[_kind][1:]
MIDDLE, DOT_PAIRS = at_once("middle digit"), at_once("pairs of a mark")
RANGE = at_once("thermometer's range")._replace(
    says="{claim}. Each must leave room for those before and after it, so {results}"
)
_DOUBLE = phrase("{rule} joins a digit and its double")
HIGHS_AND_LOWS = ways_of(
    "highs and lows", phrase("{rule} goes by turns between digits up to {low} and from {high}")
)
TECHNIQUES = (
    *dict.fromkeys(each for ways in WAYS.values() for each in ways[:2]),
    *(RANGE, MIDDLE, DOT_PAIRS, HIGHS_AND_LOWS[1]),
)

# From two digits and a rule's number to whether they suit each other.
_TESTS: dict[str, Callable[[int, int, int], object]] = {
    "rise": lambda a, b, steps: b - a >= steps,
    "fall": lambda a, b, steps: a - b >= steps,
    "gap": lambda a, b, least: not -least < a - b < least,
    "same": lambda a, b, _: a == b,
    "unlike": lambda a, b, _: a != b,
    "difference": lambda a, b, value: b in (a - value, a + value),
    "ratio": lambda a, b, value: b == a * value or a == b * value,
    "xv": lambda a, b, value: b == value - a,
    "non-consecutive": lambda a, b, _: b not in (a - 1, a + 1),
    "negative-xv": lambda a, b, _: b not in (5 - a, 10 - a),
    "negative-ratio": lambda a, b, ratios: (
        max(a, b) % min(a, b) or not ratios >> max(a, b) // min(a, b) - 1 & 1
    ),
}


@cache
def _partners(side: int, test: str, value: int = 0) -> Partners:
    digits = range(1, side + 1)
    return tuple(options_of(b for b in digits if _TESTS[test](a, b, value)) for a in digits)


def _both_ways(pairs: Iterable[Sequence[Cell]], partners: Partners) -> list[Tie]:
    return [tie for a, b in pairs for tie in ((a, b, partners), (b, a, partners))]


def _of_ties(
    setting: Setting, rule: Rule, ties: Iterable[Tie], ways: Ways | None = None, **fields: object
) -> Iterator[Constraint]:
    """One constraint for each cell and tier. Cells that see each other also differ."""
    placed, narrowed, claim = ways or WAYS[rule.kind]
    by_hub = defaultdict[Cell, dict[Cell, Partners]](dict)
    for hub, other, partners in ties:
        known = by_hub[hub].get(other)
        by_hub[hub][other] = tuple(map(int.__and__, known, partners)) if known else partners
    claim = _DOUBLE if (rule.kind, rule.value) == ("ratio", 2) else claim
    reason = setting.reason(placed, rule, claim, **fields)
    for hub, others in by_hub.items():
        slot = setting.slots.cell(hub)
        by_slot = {setting.slots.cell(cell): partners for cell, partners in others.items()}
        if ways is None:
            yield _told(related(reason, slot, by_slot, waits=True), slot, [*by_slot])
        if rule.kind in MOVES:
            continue
        for cell in (cell for cell in others if setting.sight.get(hub, {}).get(cell, hub) is None):
            by_slot[setting.slots.cell(cell)] = _without_repeats(others[cell])
        yield _told(related(reason.of(narrowed), slot, by_slot, waits=False), slot, [*by_slot])


@cache
def _without_repeats(partners: Partners) -> Partners:
    return tuple(options & ~(1 << bit) for bit, options in enumerate(partners))


def _told(constraint: Constraint, hub: int, others: Sequence[int]) -> Constraint:
    def facts(scene: Scene) -> dict[str, object]:
        broken = [others[scene.detail - 1]] if scene.detail else []
        limits = limits_of(scene, [hub, *broken])
        return {"why": phrase(". As {limits}", limits=limits), "limits": limits}

    return constraint._replace(facts=facts)


def _with_ranges(setting: Setting, reason: Reason, ties: Sequence[Tie]) -> Iterator[Constraint]:
    """A digit that suits none in a tied cell goes."""
    options = defaultdict[Cell, int](lambda: -1)
    for _, cell, partners in ties:
        options[cell] &= reduce(or_, partners)
    return setting.ranges(reason, options)


@cache
def _along(length: int, partners: Partners) -> bytes:
    def step(last: int, option: int) -> int | None:
        return option if last < 0 or partners[last] >> option & 1 else None

    return unrolled(length, len(partners), -1, step, lambda last: True)


def _as_a_line(setting: Setting, rule: Rule, partners: Partners) -> Iterator[Constraint]:
    if len({*rule.cells}) == len(rule.cells):
        reason, _ = setting.reasons(WAYS[rule.kind], rule)
        yield from setting.filled(reason, rule.cells, _along(len(rule.cells), partners))


def _thermo(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    side, rise, cells = setting.side, int(rule.kind == "thermo"), rule.cells
    ties: list[Tie] = []
    for (first, lower), (second, higher) in combinations(enumerate(cells), 2):
        if second - first <= side:
            ties.append((lower, higher, _partners(side, "rise", rise * (second - first))))
            ties.append((higher, lower, _partners(side, "fall", rise * (second - first))))
    claim = phrase("{rule} rises through {count} cells")
    reason = setting.reason(RANGE, rule, claim, count=len(cells))
    spans = (range(at + 1, side - len(cells) + at + 2) for at in range(len(cells) * rise))
    yield from setting.ranges(reason, dict(zip(cells, map(options_of, spans), strict=False)))
    yield from _of_ties(setting, rule, ties)
    yield from _as_a_line(setting, rule, _partners(side, "rise", rise))


def _whispers(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    side, gap = setting.side, rule.value or 0
    ties = _both_ways(pairwise(rule.cells), partners := _partners(side, "gap", gap))
    middle = [digit for digit, options in enumerate(partners, 1) if not options]
    claim = phrase(
        "{rule} keeps neighbours at least {value} apart, and nothing is so far from {middle}"
    )
    reason = setting.reason(MIDDLE, rule, claim, middle=listed(middle or [0], "or"))
    yield from _with_ranges(setting, reason, ties)
    yield from _of_ties(setting, rule, ties)
    yield from _as_a_line(setting, rule, partners)
    if gap < side <= 2 * gap:  # then no digit has partners both above and below it
        lows, highs = options_of(range(1, side - gap + 1)), options_of(range(gap + 1, side + 1))
        kinds = [(lows, highs) if lows >> bit & 1 else (highs, lows) for bit in range(side)]
        turns = [
            tuple(k[n] * bool(p) for k, p in zip(kinds, partners, strict=True)) for n in (0, 1)
        ]
        pairs = combinations(enumerate(rule.cells), 2)
        far = [
            (a, b, turns[(m - n) % 2]) for (n, a), (m, b) in pairs if 1 < m - n <= side and a != b
        ]
        far += [(b, a, each) for a, b, each in far]
        yield from _of_ties(setting, rule, far, HIGHS_AND_LOWS, low=side - gap, high=gap + 1)


def _mark(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    partners = _partners(setting.side, rule.kind, rule.value or 0)
    ties = _both_ways([rule.cells], _without_repeats(partners))
    allowed = [(a, b) for a, b in combinations(setting.digits, 2) if partners[a - 1] >> b - 1 & 1]
    if allowed:
        spelt = listed([f"{a}–{b}" for a, b in allowed], "or")
        reason = setting.reason(DOT_PAIRS, rule, phrase("{rule} allows only {pairs}"), pairs=spelt)
        yield from _with_ranges(setting, reason, ties)
    yield from _of_ties(setting, rule, ties)
    yield from _as_a_line(setting, rule, partners)


def _thirds(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    size, digits = setting.side // 3, setting.digits
    thirds = {d: d % 3 if rule.kind == "modular" else (d - 1) // size for d in digits}
    alike = tuple(options_of(b for b in digits if thirds[b] == thirds[a]) for a in digits)
    unlike, ties = tuple(options_of(digits) & ~each for each in alike), list[Tie]()
    for gap in range(1, setting.side + 1):
        pairs = zip(rule.cells, rule.cells[gap:], strict=False)
        ties += _both_ways(pairs, unlike if gap % 3 else alike)
    return _of_ties(setting, rule, ties)


def _indexer(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    side, everything = setting.side, options_of(setting.digits)
    for y, x in rule.cells:
        is_across = rule.kind == "column-indexer"
        own, ties = x if is_across else y, list[Tie]()
        for at in (at for at in range(side) if at != own):
            cell = (y, at) if is_across else (at, x)
            for hub, other, cause, effect in (((y, x), cell, at, own), (cell, (y, x), own, at)):
                rest = everything & ~(1 << effect)
                ties.append(
                    (hub, other, tuple(1 << effect if d == cause else rest for d in range(side)))
                )
        yield from _of_ties(setting, rule, ties, cell=cell_name(y, x), digit=own + 1)


def _fortress(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    side, ties = setting.side, list[Tie]()
    rise, fall = (_partners(side, test, 1) for test in ("rise", "fall"))
    inwards, outwards = (rise, fall) if rule.kind == "maximum" else (fall, rise)
    for cell in rule.cells:
        for other in (at for at in neighbours(cell) if is_on(at, side) and at not in rule.cells):
            ties += [(cell, other, outwards), (other, cell, inwards)]
    yield from _of_ties(setting, rule, ties)
    reason, _ = setting.reasons(WAYS[rule.kind], rule)
    for cell in rule.cells:
        if cells := [other for hub, other, _ in ties if hub == cell]:
            yield from setting.filled(reason, [cell, *cells], _round(len(cells), outwards))


@cache
def _round(count: int, partners: Partners) -> bytes:
    """A cell, and then those that are tied to it."""

    def step(first: int, option: int) -> int | None:
        return option if first < 0 else first if partners[first] >> option & 1 else None

    return unrolled(count + 1, len(partners), -1, step, lambda first: True)


def _simple(setting: Setting, rule: Rule) -> Iterator[Constraint]:
    cells, side, value = rule.cells, setting.side, rule.value or options_of(rule.digits)
    pairs: Iterable[Sequence[Cell]]
    if rule.kind in MOVES:
        pairs = pairs_apart(side, MOVES[rule.kind])
        pairs, test = [(a, b) for a, b in pairs if setting.sight[a][b] is not None], "unlike"
    elif rule.kind in NEGATED:
        pairs, test = unmarked_pairs(setting.puzzle, NEGATED[rule.kind]), rule.kind
    elif rule.kind == "lockout":
        pairs, test = [(cells[0], cells[-1])], "gap"
    else:
        ends = rule.halves if rule.kind == "clone" else (cells, cells[::-1])
        pairs, test = [(a, b) for a, b in zip(*ends, strict=True) if a != b], "same"
    return _of_ties(setting, rule, _both_ways(pairs, _partners(side, test, value)))


BY_KIND: dict[str, Callable[[Setting, Rule], Iterable[Constraint]]] = {
    **dict.fromkeys(WAYS, _simple),
    **dict.fromkeys(("thermo", "slow-thermo"), _thermo),
    "whispers": _whispers,
    **dict.fromkeys(("difference", "ratio", "xv"), _mark),
    **dict.fromkeys(("entropic", "modular"), _thirds),
    **dict.fromkeys(("column-indexer", "row-indexer"), _indexer),
    **dict.fromkeys(("maximum", "minimum"), _fortress),
}
