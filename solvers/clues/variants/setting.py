"""What the constraints of all the rules share: which cells see each other, and the usual words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Protocol

from betsukai.model.clues.variants.kinds import KINDS, name_of
from betsukai.model.clues.variants.rule import Rule, Square, pairs_apart
from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase
from betsukai.model.places import Cell, Place
from betsukai.model.units import Units
from betsukai.runtime.jit.bits import bits_in
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.automaton import accepted
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, Slots
from betsukai.solvers.network.covering import covering
from betsukai.solvers.network.linear import limits_of
from betsukai.solvers.network.tables import table
from betsukai.solvers.network.units import locked
from betsukai.solvers.network.ways import DIGIT_BITS, MOST_CELLS, ways_through

MOVES = {"anti-knight": [(1, -2), (1, 2), (2, -1), (2, 1)], "anti-king": [(1, -1), (1, 1)]}

NO_REPEATS = Technique(
    "ways with no repeat",
    2,
    8,
    "{claim}, and cells that see each other differ{why}, {results}",
    "{claim}, and cells that see each other differ, but {limits}",
)
POINTING = Technique(
    "digit in a clue",
    2,
    8,
    "{claim}{why}, it must have a {digit} in {either}. So {results}",
    NO_REPEATS.fails,
)
SEEN = Technique(
    "pointing by a move",
    2,
    8,
    "in {unit}, {digits} can only go in {either}. With {moves}, {found} would see each of those, "
    "so {results}",
    "with {moves}, {found} sees every place for {digits} in {unit}",
)
SHARED = NO_REPEATS, POINTING, SEEN
# The page has no words for the candidates that a move rests on.
_UNSAID = {"why": phrase(". With the candidates there"), "limits": phrase("that can't hold")}


class Sudoku(Square, Protocol):
    @property
    def units(self) -> Units: ...
    @property
    def plain_units(self) -> Units: ...


# A kind's techniques for placed digits and for candidates, and what it claims of a `rule`.
Ways = tuple[Technique, Technique, str]


def ways_of(name: str, claim: str) -> Ways:
    placed = Technique(name, 0, 1, "{claim}{why}, {results}", "{claim}, but {limits}")
    return placed, placed._replace(tier=1, weight=3), claim


def at_once(name: str) -> Technique:
    """For what a rule allows on an empty grid."""
    return Technique(name, 0, 1, "{claim}, so {results}", "{claim}, but {limits}")


def options_of(digits: Iterable[int]) -> int:
    return sum({1 << digit - 1 for digit in digits})


@lru_cache(maxsize=8)
def _sight(side: int, units: Units, moves: tuple[str, ...]) -> dict[Cell, dict[Cell, Place | None]]:
    """By cell, those that it sees, each with the rule that it takes, if it takes one."""
    sight = defaultdict[Cell, dict[Cell, Place | None]](dict)
    for place, _, cells in units:
        is_plain = place.kind in ("row", "column", "box", "region")
        for cell, other in permutations(cells, 2):
            sight[cell].setdefault(other, None if is_plain else place)
    for kind in moves:
        for pair in pairs_apart(side, MOVES[kind]):
            for cell, other in (pair, pair[::-1]):
                sight[cell].setdefault(other, Rule(kind).place)
    return dict(sight)


class Setting:
    def __init__(self, puzzle: Sudoku, slots: Slots) -> None:
        self.puzzle, self.slots, self.side = puzzle, slots, puzzle.width
        self.digits = range(1, self.side + 1)
        self.moves = tuple(rule.kind for rule in puzzle.rules if rule.kind in MOVES)
        self.sight = _sight(self.side, puzzle.units, self.moves)

    def scope(self, cells: Iterable[Cell]) -> list[int]:
        return [*map(self.slots.cell, cells)]

    def reason(self, technique: Technique, rule: Rule, claim: str, **fields: object) -> Reason:
        """Thinning may take the rule away, unless other constraints rest on it."""
        said = fill(claim, {"rule": name_of(rule), "value": rule.value, "last": self.side} | fields)
        flags = [] if stays(rule) else [self.slots.flag(rule.place)]
        return Reason(technique, {"claim": said, **_UNSAID}, [rule.place], flags)

    def reasons(self, ways: Ways, rule: Rule, **fields: object) -> tuple[Reason, Reason]:
        """For placed digits, and for candidates."""
        placed, narrowed, claim = ways
        reason = self.reason(placed, rule, claim, **fields)
        return reason, reason.of(narrowed)

    def read(
        self, reason: Reason, cells: Sequence[Cell], moves: bytes, *, waits: bool = False
    ) -> Constraint:
        """By an automaton. One that `waits` concludes nothing until only one cell is open."""
        scope = self.scope(cells)
        most_open = 1 if waits else len(scope)
        return explained(accepted(reason, self.slots, scope, moves, most_open), scope)

    def ranges(self, reason: Reason, options: Mapping[Cell, int]) -> Iterator[Constraint]:
        narrowed = {cell: each for cell, each in options.items() if each != options_of(self.digits)}
        if narrowed:
            scope = self.scope(narrowed)
            yield explained(table(reason, scope, [[*narrowed.values()]]), scope)

    def clashes(self, cell: Cell, cells: Sequence[Cell]) -> int:
        """The positions of those that it sees, as bits."""
        seen = self.sight.get(cell, {})
        return sum(1 << at for at, other in enumerate(cells) if other in seen)

    def with_sight(self, reason: Reason, technique: Technique, cells: Sequence[Cell]) -> Reason:
        """Also resting on the rules by which these cells see others."""
        rules = dict.fromkeys(
            at for cell in cells for at in self.sight.get(cell, {}).values() if at
        )
        return reason._replace(technique=technique, clues=[*reason.clues, *rules])

    def outside(self, cells: Sequence[Cell]) -> dict[int, int]:
        """By slot, the other cells that see two of these or more, with their positions."""
        seen = defaultdict[Cell, int](int)
        for at, cell in enumerate(cells):
            for other in self.sight.get(cell, ()):
                seen[other] |= 1 << at
        return {
            self.slots.cell(cell): bits
            for cell, bits in sorted(seen.items())
            if bits & (bits - 1) and cell not in cells
        }

    def filled(
        self, reason: Reason, cells: Sequence[Cell], moves: bytes, *, points: bool = True
    ) -> Iterator[Constraint]:
        """The techniques of tier 2, for a rule that is an automaton."""
        states = memoryview(moves).cast("q")[0]
        if len(cells) > MOST_CELLS or states > self.side**2 * 2:  # the board's slots
            return
        scope, clashes = self.scope(cells), [self.clashes(cell, cells) for cell in cells]
        if any(clashes) and cells[2:]:
            within = self.with_sight(reason, NO_REPEATS, cells)
            yield explained(ways_through(within, scope, moves, clashes), scope)
        if points and (outside := self.outside(cells)):
            around = self.with_sight(reason, POINTING, cells)
            yield _pointing(ways_through(around, scope, moves, clashes, outside), scope)

    def needed(self, reason: Reason, cells: Sequence[Cell], ways: bytes) -> Iterator[Constraint]:
        """The same for a rule that is a covering."""
        if outside := self.outside(cells):
            around = self.with_sight(reason, POINTING, cells)
            yield _pointing(covering(around, scope := self.scope(cells), ways, outside), scope)

    def locked_by_moves(self) -> Iterator[Constraint]:
        rules = [Rule(kind) for kind in self.moves]
        for place, name, cells in self.puzzle.units if rules else ():
            reason = Reason(SEEN, {"unit": name, "moves": listed(map(name_of, rules))}, [place])
            reason = self.with_sight(reason, SEEN, cells)
            yield locked(reason, self.scope(cells), self.outside(cells))


def stays(rule: Rule) -> bool:
    return KINDS[rule.kind].anchor == "grid" or rule.kind in ("killer", "extra-region")


def explained(constraint: Constraint, scope: Sequence[int]) -> Constraint:
    """With the fields `why` and `limits`: what the move knows of the cells in a scope."""

    def facts(scene: Scene) -> dict[str, object]:
        known = [slot for slot in scope if scene.view(slot) != scene.start(slot)]
        limits = limits_of(scene, known) if known else _UNSAID["limits"]
        why = phrase(". As {limits}", limits=limits) if known else phrase(". So in any case")
        return {**constraint.facts(scene), "why": why, "limits": limits}

    return constraint._replace(facts=facts)


def _pointing(constraint: Constraint, scope: Sequence[int]) -> Constraint:
    def facts(scene: Scene) -> dict[str, object]:
        positions, digit = divmod(scene.detail, 1 << DIGIT_BITS)
        slots = [scope[at] for at in bits_in(positions)]
        named = [slot for slot in slots if scene.view(slot) >> digit - 1 & 1]
        return {"digit": digit, "either": listed([*map(scene.narrator.name, named)] or [""], "or")}

    return explained(constraint._replace(facts=facts), scope)
