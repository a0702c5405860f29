"""A pattern as a step."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from betsukai.model.boxes import DIGITS
from betsukai.model.messages import phrase, sentence, series
from betsukai.model.names import placing
from betsukai.model.places import Place
from betsukai.model.steps import Fix, Link
from betsukai.runtime.jit.bits import bits_in
from betsukai.runtime.jit.wide import from_wides
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views
from betsukai.solvers.patterns import finding
from betsukai.solvers.patterns.almost_locked import als_account
from betsukai.solvers.patterns.chains import chain_account
from betsukai.solvers.patterns.finding import NO_PATTERN, PATTERNS, Pattern, look_for, patterns_at
from betsukai.solvers.patterns.fish import fish_account
from betsukai.solvers.patterns.geometry import Account, Geometry, geometry_of, spelt, union
from betsukai.solvers.patterns.position import KEPT, Position, new_position
from betsukai.solvers.patterns.single_digit import colours_account
from betsukai.solvers.patterns.wings import w_wing_account, wing_account

_SHORTLIST = 12
_ACCOUNTS = {
    finding.FISH: fish_account,
    finding.FINNED_FISH: fish_account,
    finding.TWO_LINKS: chain_account,
    finding.WING: wing_account,
    finding.W_WING: w_wing_account,
    finding.COLOURS: colours_account,
    finding.CHAIN: chain_account,
    finding.ALS_XZ: als_account,
}


def told_pattern(
    narrator: Narrator,
    view: View,
    level: int,
    grounds: Callable[[Move, Narration, Views], dict[int, int]],
) -> tuple[Move, Narration] | None:
    """A Latin square's next pattern of a level. `grounds` gives its needs on that board."""
    if (first := patterns_at(level - 1)) == (end := patterns_at(level)):
        return None
    options = np.array([*map(view, narrator.board.places.tolist())], np.int64)
    position = new_position(narrator.puzzle.units, _SHORTLIST)
    if (index := look_for(position, options, first, end)) == NO_PATTERN:
        return None
    geometry = geometry_of(narrator.puzzle.units)
    account, gone = min(
        accounts_of(geometry, position, PATTERNS[index]),
        key=lambda pair: (pair[0].candidates.bit_count(), -pair[1].bit_count()),
    )
    move, telling = _told(geometry, PATTERNS[index].name, account, gone)
    needs = grounds(move, telling, Views(view, view, view))
    rests_on = dict.fromkeys([*telling.rests_on, *map(narrator.place, needs)])
    return move, telling._replace(needs=needs, rests_on=rests_on)


def accounts_of(
    geometry: Geometry, position: Position, pattern: Pattern
) -> Iterator[tuple[Account, int]]:
    """Each find that was kept, with the candidates that it rules out."""
    side, candidates = geometry.side, candidates_in(geometry, from_wides(position.cells))
    for row in map(from_wides, position.finds[: position.counters[KEPT]]):
        account = _ACCOUNTS[pattern.family](geometry, candidates, row[side : row[-1]])
        yield account, candidates_in(geometry, row[:side])


def candidates_in(geometry: Geometry, cells_by_digit: Sequence[int]) -> int:
    return union(map(geometry.of_digit, range(geometry.side), cells_by_digit))


def _told(geometry: Geometry, name: str, account: Account, gone: int) -> tuple[Move, Narration]:
    """Its `needs` are every option that it takes to be gone."""
    keeps = _keeps(geometry, gone)
    needs = {
        slot: ~keep for slot, keep in _keeps(geometry, account.filled & ~account.candidates).items()
    }
    fixes = partial(_fixes, geometry)
    places = [
        *(geometry.units[u].place for u in account.units),
        *(f.place for f in fixes(account.candidates)),
    ]
    text = sentence(
        phrase("{reason}, so {results}", reason=account.reason, results=_results(geometry, keeps))
    )
    links = tuple(
        Link(fixes(first), fixes(second), strong) for first, second, strong in account.links
    )
    telling = Narration(name, text, places, needs, None, fixes(account.candidates), links)
    return Move(0, 0, 0, keeps), telling


def _keeps(geometry: Geometry, gone: int) -> dict[int, int]:
    keeps = defaultdict[int, int](lambda: -1)
    for digit, cell in (divmod(candidate, geometry.count) for candidate in bits_in(gone)):
        keeps[HEADER + cell] &= ~(1 << digit)
    return dict(sorted(keeps.items()))


def _fixes(geometry: Geometry, candidates: int) -> tuple[Fix, ...]:
    pairs = (divmod(candidate, geometry.count) for candidate in bits_in(candidates))
    return tuple(Fix(Place("cell", *divmod(at, geometry.width)), DIGITS[d]) for d, at in pairs)


def _results(geometry: Geometry, keeps: dict[int, int]) -> str:
    cells = defaultdict[int, int](int)
    for slot, keep in keeps.items():
        cells[~keep] |= 1 << slot - HEADER
    return series(
        "; ",
        (placing(geometry.names(some), spelt(lost), holds=False) for lost, some in cells.items()),
    )
