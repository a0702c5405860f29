"""A variant Sudoku's rules for CP-SAT. Each holds only if its guard does."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise, product
from operator import eq, gt, le, lt, ne

from betsukai.checker.models.clues.skylines import skyline
from betsukai.checker.models.latin import different_with_sum
from betsukai.checker.models.model import FALSE, TRUE, Model
from betsukai.model.clues.variants.rule import Rule, Square, groups_of, stretches_of
from betsukai.model.places import Cell

Pairs = Iterable[Sequence[Cell]]


def add(model: Model, puzzle: Square, rules: tuple[Rule, ...]) -> None:
    grid = _Grid(model, puzzle)
    for rule in rules:
        grid.guard = model.guard(rule.place)
        for cells in groups_of(rule, puzzle):
            for takers in zip(*map(grid.literals, cells), strict=True):
                model.any_of(~grid.guard, *takers)
            grid.all_different(cells)
        if rule.kind in _BY_KIND:
            _BY_KIND[rule.kind](grid, rule)


class _Grid:
    """Digit d of a cell is its literal d - 1."""

    def __init__(self, model: Model, puzzle: Square) -> None:
        self.model, self.puzzle, self.side, self.guard = model, puzzle, puzzle.width, TRUE
        self.digits = range(1, self.side + 1)
        self._numbers: dict[Cell, int] = {}

    def literals(self, cell: Cell) -> Sequence[int]:
        return self.model.choices[cell[0] * self.side + cell[1]]

    def among(self, cell: Cell, digits: Iterable[int]) -> list[int]:
        return [self.literals(cell)[digit - 1] for digit in digits]

    def clause(self, *literals: int) -> None:
        self.model.any_of(~self.guard, *literals)

    def relate(self, pairs: Pairs, suits: Callable[[int, int], object]) -> None:
        """Each digit of either cell needs one that suits it in the other."""
        forwards = [[b for b in self.digits if suits(a, b)] for a in self.digits]
        backwards = [[a for a in self.digits if suits(a, b)] for b in self.digits]
        for first, second in pairs:
            for own, other, partners in ((first, second, forwards), (second, first, backwards)):
                for literal, digits in zip(self.literals(own), partners, strict=True):
                    barred = [digit for digit in self.digits if digit not in digits]
                    if len(barred) > 2:
                        self.clause(~literal, *self.among(other, digits))
                    for each in self.among(other, barred) if len(barred) <= 2 else ():
                        self.clause(~literal, ~each)

    def all_different(self, cells: Sequence[Cell]) -> None:
        for takers in zip(*map(self.literals, cells), strict=True):
            if self.guard == TRUE:
                self.model.at_most_one(takers)
            for first, second in () if self.guard == TRUE else combinations(takers, 2):
                self.clause(~first, ~second)

    def total(
        self, total: int, weights: Iterable[tuple[Cell, int]], guard: int | None = None
    ) -> None:
        terms = Counter[int]()
        for cell, weight in weights:
            if cell not in self._numbers:
                self._numbers[cell] = self.model.new_number(self.literals(cell))
            terms[self._numbers[cell]] += weight
        self.model.total(total, terms, self.guard if guard is None else guard)

    def equal_sums(self, groups: Iterable[Iterable[Cell]]) -> None:
        for first, second in combinations([*map(list, groups)], 2):
            self.total(0, [*((cell, 1) for cell in first), *((cell, -1) for cell in second)])

    def when(self, *literals: int) -> int:
        """A guard that is on if the rule's is, and these hold."""
        (both,) = self.model.new_literals(1)
        self.clause(both, *(~literal for literal in literals))
        self.model.implies(both, self.guard, *literals)
        return both

    def apart(self, down: int, across: int) -> list[tuple[Cell, Cell]]:
        cells = product(range(self.side), range(self.side))
        steps = {down, across}
        return [
            (a, b) for a, b in combinations(cells, 2) if {b[0] - a[0], abs(b[1] - a[1])} == steps
        ]

    def without(self, *kinds: str) -> list[tuple[Cell, Cell]]:
        marked = [{*rule.cells} for rule in self.puzzle.rules if rule.kind in kinds]
        return [pair for pair in self.apart(0, 1) if {*pair} not in marked]


def _arrow(grid: _Grid, rule: Rule) -> None:
    bulb, shaft = rule.halves
    weights = [(cell, -(10**power)) for power, cell in enumerate(reversed(bulb))]
    grid.total(0, weights + [(cell, 1) for cell in shaft])


def _renban(grid: _Grid, rule: Rule) -> None:
    length = len(rule.cells)
    starts = grid.model.new_literals(max(0, grid.side - length + 1))
    grid.clause(FALSE, *starts)
    grid.all_different(rule.cells)
    for low, start in enumerate(starts, 1):
        for digit, *takers in zip(grid.digits, *map(grid.literals, rule.cells), strict=True):
            if low <= digit < low + length:
                grid.model.any_of(~start, *takers)
            else:
                grid.model.implies(start, *(~taker for taker in takers))


def _ends_and_inside(grid: _Grid, rule: Rule) -> None:
    first, *inner, last = rule.cells
    is_between = rule.kind == "between"
    grid.relate([(first, last)], lambda a, b: abs(a - b) >= (rule.value or 0))
    for cell, a, b in product(inner, grid.digits, grid.digits):
        low, high = sorted((a, b))
        digits = [d for d in grid.digits if (low < d < high if is_between else d < low or d > high)]
        ends = grid.among(first, [a]) + grid.among(last, [b])
        grid.clause(~ends[0], ~ends[1], *grid.among(cell, digits))


def _thirds(grid: _Grid, rule: Rule) -> None:
    def third(digit: int) -> int:
        return digit % 3 if rule.kind == "modular" else (digit - 1) // (grid.side // 3)

    for gap in (1, 2, 3):
        pairs = zip(rule.cells, rule.cells[gap:], strict=False)
        grid.relate(pairs, lambda a, b, gap=gap: (third(a) == third(b)) == (gap == 3))  # type: ignore[misc]


def _sum(grid: _Grid, rule: Rule) -> None:
    if rule.kind == "killer":
        grid.all_different(rule.cells)
    if rule.kind == "killer" and rule.value:
        cells = [*map(grid.literals, rule.cells)]
        different_with_sum(grid.model, cells, rule.value, grid.guard)
    elif rule.value:
        grid.total(rule.value, [(cell, 1) for cell in rule.cells])


def _quadruple(grid: _Grid, rule: Rule) -> None:
    for digit, count in Counter(rule.digits).items():
        takers = [grid.literals(cell)[digit - 1] for cell in rule.cells]
        for some in combinations(takers, len(takers) - count + 1):
            grid.clause(*some)


def _indexer(grid: _Grid, rule: Rule) -> None:
    for (y, x), at in product(rule.cells, range(grid.side)):
        target, own = ((y, at), x) if rule.kind == "column-indexer" else ((at, x), y)
        pointing, held = grid.literals((y, x))[at], grid.literals(target)[own]
        grid.clause(~pointing, held)
        grid.clause(~held, pointing)


def _fortress(grid: _Grid, rule: Rule) -> None:
    pairs = (pair[::step] for pair in grid.apart(0, 1) for step in (1, -1))
    outward = [(a, b) for a, b in pairs if a in rule.cells and b not in rule.cells]
    grid.relate(outward, gt if rule.kind == "maximum" else lt)


def _sandwich(grid: _Grid, rule: Rule) -> None:
    """A cell is inside if it is no crust, and just one crust comes before it. So is a digit."""
    model, line = grid.model, [*map(grid.literals, rule.cells)]
    fillings = dict(zip(range(2, grid.side), model.new_literals(grid.side - 2), strict=True))
    is_open = FALSE
    for literals in line:
        crusts, (is_crust, after) = (literals[0], literals[-1]), model.new_literals(2)
        model.any_of(~is_crust, *crusts)
        model.implies(~is_crust, *(~crust for crust in crusts))
        for before, crust in product((is_open, ~is_open), (is_crust, ~is_crust)):
            model.any_of(
                ~before, ~crust, after if (before == is_open) != (crust == is_crust) else ~after
            )
        for digit, is_filling in fillings.items():
            model.any_of(~literals[digit - 1], ~is_open, is_filling)
            model.any_of(~literals[digit - 1], is_open, ~is_filling)
        is_open = after
    model.total(rule.value or 0, {held: digit for digit, held in fillings.items()}, grid.guard)
    for (start, first), (end, last) in combinations(enumerate(line), 2):  # it follows, but helps
        inner = range(2, grid.side)
        count = end - start - 1
        if not sum(inner[:count]) <= (rule.value or 0) <= sum(inner[len(inner) - count :]):
            grid.clause(~first[0], ~last[-1])
            grid.clause(~first[-1], ~last[0])


def _x_sum(grid: _Grid, rule: Rule) -> None:
    for count, literal in enumerate(grid.literals(rule.cells[0]), 1):
        cells = [*map(grid.literals, rule.cells[:count])]
        different_with_sum(grid.model, cells, rule.value or 0, grid.when(literal))


def _allowed(grid: _Grid, rule: Rule) -> None:
    digits = rule.digits or grid.digits[rule.kind == "even" :: 2]
    grid.clause(FALSE, *grid.among(rule.cells[0], digits))


_BY_KIND: dict[str, Callable[[_Grid, Rule], None]] = {
    "thermo": lambda grid, rule: grid.relate(pairwise(rule.cells), lt),
    "slow-thermo": lambda grid, rule: grid.relate(pairwise(rule.cells), le),
    "arrow": _arrow,
    "whispers": lambda grid, rule: grid.relate(
        pairwise(rule.cells), lambda a, b: max(a, b) - min(a, b) >= (rule.value or 0)
    ),
    "renban": _renban,
    "palindrome": lambda grid, rule: grid.relate(
        [(rule.cells[n], rule.cells[~n]) for n in range(len(rule.cells) // 2)], eq
    ),
    "between": _ends_and_inside,
    "lockout": _ends_and_inside,
    "zipper": lambda grid, rule: grid.equal_sums(
        sorted({rule.cells[n], rule.cells[~n]}) for n in range((len(rule.cells) + 1) // 2)
    ),
    "region-sum": lambda grid, rule: grid.equal_sums(stretches_of(rule, grid.puzzle.regions)),
    "entropic": _thirds,
    "modular": _thirds,
    "double-arrow": lambda grid, rule: grid.equal_sums(
        [(rule.cells[0], rule.cells[-1]), rule.cells[1:-1]]
    ),
    "difference": lambda grid, rule: grid.relate(
        [rule.cells], lambda a, b: rule.value in (a - b, b - a)
    ),
    "ratio": lambda grid, rule: grid.relate(
        [rule.cells], lambda a, b: rule.value in (a / b, b / a)
    ),
    "xv": lambda grid, rule: grid.relate([rule.cells], lambda a, b: a + b == rule.value),
    "killer": _sum,
    "little-killer": _sum,
    "quadruple": _quadruple,
    "clone": lambda grid, rule: grid.relate(zip(*rule.halves, strict=True), eq),
    "column-indexer": _indexer,
    "row-indexer": _indexer,
    "maximum": _fortress,
    "minimum": _fortress,
    "odd": _allowed,
    "even": _allowed,
    "candidates": _allowed,
    "sandwich": _sandwich,
    "x-sum": _x_sum,
    "skyscraper": lambda grid, rule: skyline(
        grid.model, [*map(grid.literals, rule.cells)], rule.value or 0, grid.guard
    ),
    "anti-knight": lambda grid, rule: grid.relate(grid.apart(1, 2), ne),
    "anti-king": lambda grid, rule: grid.relate(grid.apart(1, 1), ne),
    "non-consecutive": lambda grid, rule: grid.relate(
        grid.without("difference", "ratio"), lambda a, b: a - b not in (-1, 1)
    ),
    "negative-ratio": lambda grid, rule: grid.relate(
        grid.without("difference", "ratio"),
        lambda a, b: all(a != ratio * b and b != ratio * a for ratio in rule.digits),
    ),
    "negative-xv": lambda grid, rule: grid.relate(
        grid.without("xv"), lambda a, b: a + b != 5 and a + b != 10
    ),
}
