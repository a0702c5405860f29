"""Each kind of rule, stated plainly: some cells, and what must hold of their digits."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations, pairwise

from betsukai.model.boxes import DIGITS
from betsukai.model.checks import Check, all_different, in_cells
from betsukai.model.clues.variants.kinds import DOTS, name_of
from betsukai.model.clues.variants.rule import (
    Rule,
    Square,
    groups_of,
    is_on,
    pairs_apart,
    stretches_of,
    unmarked_pairs,
)
from betsukai.model.english import listed
from betsukai.model.places import Cell, cell_name, neighbours

Test = Callable[..., bool]  # takes the digits
Part = tuple[Iterable[Sequence[Cell]], Test]


def checks_of(rule: Rule, square: Square) -> Iterator[Check]:
    groups = [rule.cells] if rule.kind in ("killer", "renban") else groups_of(rule, square)
    yield from (all_different(cells, name_of(rule)) for cells in groups)
    scopes, test = _part_of(rule, square)
    yield from (Check(in_cells(cells), partial(_broken, rule, cells, test)) for cells in scopes)


def holds(rule: Rule, square: Square, solution: Sequence[str]) -> bool:
    return not any(
        broken("".join([solution[y][x] for _, y, x in places]))
        for places, broken, _ in checks_of(rule, square)
    )


def value_of(kind: str, digits: Sequence[int]) -> int:
    """The number that these digits give a sum or an outside clue."""
    if kind == "sandwich":
        first, last = sorted(map(digits.index, (min(digits), max(digits))))
        return sum(digits[first + 1 : last])
    if kind == "skyscraper":
        return len({*accumulate(digits, max)})
    return sum(digits[: digits[0]] if kind == "x-sum" else digits)


def _broken(rule: Rule, cells: Sequence[Cell], test: Test, marks: str) -> str | None:
    if test(*(DIGITS.index(mark) + 1 for mark in marks)):
        return None
    where = f" in {listed(cell_name(*cell) for cell in cells)}" * (tuple(cells) != rule.cells)
    return f"{listed(marks)}{where} can't stand with {name_of(rule)}"


def _part_of(rule: Rule, square: Square) -> Part:
    cells, value, side = rule.cells, rule.value or 0, square.width
    near = [pair for n in range(len(cells)) for pair in combinations(cells[n : n + 3], 2)]
    ends_and_each = [(cells[0], cells[-1], cell) for cell in cells[1:-1]]
    match rule.kind:
        case "thermo":
            return pairwise(cells), lambda a, b: a < b
        case "slow-thermo":
            return pairwise(cells), lambda a, b: a <= b
        case "arrow":
            bulb = rule.split
            return [cells], lambda *d: "".join(map(str, d[:bulb])) == str(sum(d[bulb:]))
        case "whispers":
            return pairwise(cells), lambda a, b: abs(a - b) >= value
        case "renban":
            return [cells], lambda *d: max(d) - min(d) == len(d) - 1
        case "palindrome":
            return zip(cells, cells[::-1], strict=True), lambda a, b: a == b
        case "between":
            return ends_and_each, lambda a, b, inner: a < inner < b or b < inner < a
        case "lockout":
            return (
                ends_and_each or [cells],
                lambda a, b, *inner: (
                    abs(a - b) >= value and not any(min(a, b) <= d <= max(a, b) for d in inner)
                ),
            )
        case "zipper":
            halves = range((len(cells) + 1) // 2)
            return [
                cells
            ], lambda *d: len({d[n] + d[~n] * (2 * n + 1 < len(d)) for n in halves}) < 2
        case "region-sum":
            lengths = [*map(len, stretches_of(rule, square.regions))]
            spans = [*pairwise(accumulate(lengths, initial=0))]
            return [cells], lambda *d: len({sum(d[start:end]) for start, end in spans}) == 1
        case "entropic":
            return near, lambda a, b: 3 * (a - 1) // side != 3 * (b - 1) // side
        case "modular":
            return near, lambda a, b: a % 3 != b % 3
        case "double-arrow":
            return [cells], lambda *d: d[0] + d[-1] == sum(d[1:-1])
        case "difference":
            return [cells], lambda a, b: abs(a - b) == value
        case "ratio":
            return [cells], lambda a, b: max(a, b) == value * min(a, b)
        case "xv" | "killer" | "little-killer" | "sandwich" | "x-sum" | "skyscraper":
            return [cells], lambda *d: rule.value in (None, value_of(rule.kind, d))
        case "quadruple":
            return [cells], lambda *d: Counter(rule.digits) <= Counter(d)
        case "clone":
            return zip(*rule.halves, strict=True), lambda a, b: a == b
        case "column-indexer":
            rows = [[(y, x), *((y, u) for u in range(side))] for y, x in cells]
            return rows, lambda digit, *row: row[digit - 1] == row.index(digit) + 1
        case "row-indexer":
            columns = [[(y, x), *((v, x) for v in range(side))] for y, x in cells]
            return columns, lambda digit, *column: column[digit - 1] == column.index(digit) + 1
        case "maximum" | "minimum":
            pairs = [(cell, other) for cell in cells for other in neighbours(cell)]
            outward = [pair for pair in pairs if is_on(pair[1], side) and pair[1] not in cells]
            return outward, lambda a, b: a > b if rule.kind == "maximum" else a < b
        case "odd" | "even":
            return [cells], lambda digit: digit % 2 == (rule.kind == "odd")
        case "candidates":
            return [cells], lambda digit: digit in rule.digits
        case "anti-knight":
            return pairs_apart(side, [(1, -2), (1, 2), (2, -1), (2, 1)]), lambda a, b: a != b
        case "anti-king":
            return pairs_apart(side, [(1, -1), (1, 1)]), lambda a, b: a != b
        case "non-consecutive":
            return unmarked_pairs(square, DOTS), lambda a, b: abs(a - b) != 1
        case "negative-ratio":
            return unmarked_pairs(square, DOTS), lambda *d: max(d) / min(d) not in rule.digits
        case "negative-xv":
            return unmarked_pairs(square, ["xv"]), lambda a, b: a + b not in (5, 10)
    assert groups_of(rule, square), rule
    return [], bool
