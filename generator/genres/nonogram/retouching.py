"""Changing the cells of a picture that matter least, until it is unique and has a level.

As Batenburg and Kosters do: try each of the cheapest changes, and make the one that gains most for
what it costs the picture. Then take back any that the later ones have made needless.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.genres.nonogram.canvas import (
    EMPTY,
    Canvas,
    derive_clues,
    list_open,
    new_canvas,
    paint,
)
from betsukai.generator.pictures.artwork import WHOLE
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.pictures.pixels import harmless_changes, is_damaged, mirror_images
from betsukai.generator.proposal import STEPS_FOR_PYTHON, Proposal, another_by_search, at_most
from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    HEADER,
    MOVED,
    OPEN,
    advance,
    checkpoint,
    out_of_steps,
    start,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import Prober, solve_at
from betsukai.solvers.genres.nonogram.board import PictureBoard

# A change is a row: a new option, its miss, and the slots of a cell and of its mirror images.
# The *miss* is how far the picture then is from the level: 0 if it fits; if too hard, how many
# cells stay open; if too easy, minus the ease of it, which is the less the longer the solve drags.
_OPTION, _MISS, _SLOTS = range(3)
_IMAGES = 4

_CANDIDATES = 48
_CANDIDATES_TO_HARDEN = 160
_COST_OF_A_CHANGE = 60
_COST_A_NEIGHBOUR = 50  # for each that a change parts the cell from; shares cost up to WHOLE
_MOST_TO_HARDEN = 12
_PAINTED_CELLS_AN_ERASURE = 10
_FEW_CHANGES = 5  # with no more than these, another way is not worth trying
_OPEN_CELLS_A_CHANGE = 100  # in bulk
_STEPS_A_WAY = 600_000_000  # to be divided by the length of a line


class _Way(NamedTuple):
    level: int
    exactly: bool  # or else the puzzle may come out easier
    in_bulk: bool = False  # add paint untried: it lengthens blocks, and so nearly always helps
    is_gentle: bool = False


def steps_for(picture: Picture) -> int:
    """For one line of attack. A step takes longer on a long line, and in colour."""
    return _STEPS_A_WAY // (max(picture.width, picture.height) + 10 * len(picture.palette))


def untouched(picture: Picture, level: int, exactly: bool, budget: Budget) -> Proposal | None:
    """The picture as it is, if it is unique at this level, or unless `exactly`, below it."""
    canvas = _canvas_of(picture, budget)
    no_change = np.array([[canvas.prober.answer[HEADER], 0, *[HEADER] * _IMAGES]], np.int64)
    budget.raise_if_stopped()
    budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
    solver = min(level, EXPERT)
    _try_each(canvas.board, canvas.prober, solver, (solver if exactly else EASY) - 1, no_change)
    miss = no_change[0, _MISS]
    fits = miss == 0 if level < EXTREME else miss > 0 or not exactly
    if budget.exhausted or not fits:
        return None
    kept = canvas.as_proposal()._replace(changed=0)
    if miss:
        solve = Solve(kept.puzzle, budget, kept.solution)
        solve.deduce(EXPERT)
        if another_by_search(solve, kept.solution) or budget.exhausted:
            return None
    return kept


def gently_retouched(
    picture: Picture, level: int | None, most_changes: int, stream: Stream, budget: Budget
) -> Proposal | None:
    """With only corners rounded off or filled in, and alike on both sides of any symmetry."""
    way = _Way(HARD if level is None else level, level is not None, is_gentle=True)
    return _retouched(picture, way, most_changes, stream, budget) if most_changes else None


def retouched(
    picture: Picture, level: int | None, stream: Stream, budget: Budget
) -> Proposal | None:
    """The picture at a level, or at any. None if it would be spoilt, or the steps ran out."""
    if level is None:  # the stronger the solver, the fewer changes it needs, but the more steps
        ways = [_Way(solver, False, bulk) for solver in (EXPERT, MEDIUM) for bulk in (False, True)]
    else:
        ways = [_Way(level, True), _Way(level, True, in_bulk=True)]
    best = None
    for way in ways:
        fewer = picture.most_changes if best is None else (best.changed or 0) - 1
        if best is None or fewer >= _FEW_CHANGES:
            with at_most(budget, steps_for(picture)):
                best = _retouched(picture, way, fewer, stream, budget) or best
    return best


def _canvas_of(picture: Picture, budget: Budget) -> Canvas:
    canvas = new_canvas(picture.width, picture.height, picture.palette, budget)
    canvas.prober.answer[HEADER:] = EMPTY << picture.values().ravel()
    return canvas


def _retouched(
    picture: Picture, way: _Way, most_changes: int, stream: Stream, budget: Budget
) -> Proposal | None:
    canvas = _canvas_of(picture, budget)
    board, prober, _ = canvas
    cells, original = prober.answer, prober.answer.copy()
    too_easy_at = way.level - 1 if way.exactly else EASY - 1
    alone = np.arange(len(cells) - HEADER).repeat(_IMAGES).reshape(-1, _IMAGES)
    images = HEADER + (mirror_images(picture.values()) if way.is_gentle else alone)

    def tried(changes: Ints) -> Ints:
        budget.raise_if_stopped()
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        _try_each(board, prober, way.level, too_easy_at, changes)
        return changes[:, _MISS]

    def miss_with(slot: int, option: int) -> int:
        return int(tried(np.array([[option, 0, *images[slot - HEADER]]], np.int64))[0])

    # Erasing a line drawing is the quickest way to make it unique, and leaves no picture.
    most_to_erase = np.count_nonzero(original > EMPTY) // _PAINTED_CELLS_AN_ERASURE
    hardened = 0
    while miss := miss_with(HEADER, cells[HEADER]):
        hardened += miss < 0
        spare = most_changes - int(np.count_nonzero(cells != original))
        if spare == 0 or hardened > (0 if way.in_bulk else _MOST_TO_HARDEN) or budget.exhausted:
            return None
        if np.count_nonzero((cells == EMPTY) & (original != EMPTY)) > most_to_erase:
            return None
        slots = prober.nearby[:miss] if miss > 0 else board.places
        slots = slots[cells[slots] == original[slots]]
        distinct = 1 + np.count_nonzero(np.diff(np.sort(images[slots - HEADER])), axis=1)
        slots = slots[distinct <= spare]
        changes, costs = _cheapest_changes(picture, cells, images, slots, miss < 0, way, stream)
        if not len(changes):
            return None
        if way.in_bulk:
            chosen = changes[: min(spare, 1 + miss // _OPEN_CELLS_A_CHANGE)]
        else:
            chosen = changes[[_best(miss, tried(changes), costs)]]
        for change in chosen:
            cells[change[_SLOTS:]] = change[_OPTION]
    if budget.exhausted:  # then a miss means nothing
        return None
    for slot in np.flatnonzero(cells != original):
        is_needless = miss_with(int(slot), original[slot]) == 0
        if budget.exhausted:
            break
        if is_needless:
            cells[images[slot - HEADER]] = original[slot]
    after = _values_of(cells, picture)
    if not after.any() or (way.is_gentle and is_damaged(picture.values(), after)):
        return None
    return canvas.as_proposal()._replace(changed=int(np.count_nonzero(cells != original)))


def _values_of(cells: Ints, picture: Picture) -> Ints:
    values: Ints = np.bitwise_count(cells[HEADER:] - 1).astype(np.int64)
    return values.reshape(picture.height, picture.width)


def _cheapest_changes(
    picture: Picture,
    cells: Ints,
    images: Ints,
    slots: Ints,
    to_harden: bool,
    way: _Way,
    stream: Stream,
) -> tuple[Ints, Ints]:
    """A change is cheap where the image is in doubt, and where it smooths an edge."""
    options = EMPTY << np.arange(len(picture.shares), dtype=np.int64)
    holds = cells[HEADER:].reshape(picture.height, picture.width) == options[:, None, None]
    framed = np.pad(holds, ((0, 0), (1, 1), (1, 1)), mode="edge").astype(np.int64)
    near = framed[:, :-2, 1:-1] + framed[:, 2:, 1:-1] + framed[:, 1:-1, :-2] + framed[:, 1:-1, 2:]
    suits = picture.shares + _COST_A_NEIGHBOUR * near
    costs = _COST_OF_A_CHANGE + np.maximum((suits * holds).sum(axis=0) - suits, 0)
    allowed = ~holds & (near > 0) if to_harden else ~holds  # a level is not worth a speck
    allowed[0] &= not way.in_bulk
    if way.is_gentle:
        allowed &= harmless_changes(_values_of(cells, picture), len(options))
    values, at = np.nonzero(allowed.reshape(len(options), -1)[:, slots - HEADER])
    chosen = costs.reshape(len(options), -1)[values, slots[at] - HEADER]
    chosen += numbers_below(stream, WHOLE // 8, len(chosen))
    cheapest = np.argsort(chosen, kind="stable")[
        : _CANDIDATES_TO_HARDEN if to_harden else _CANDIDATES
    ]
    changes = np.column_stack([options[values], np.zeros_like(chosen), images[slots[at] - HEADER]])
    return changes[cheapest], chosen[cheapest]


def _best(miss: int, misses: Ints, costs: Ints) -> int:
    """The cheapest change that fits; or else, without overshooting, the most gain for its cost."""
    if not misses.all():
        return int(np.argmin(np.abs(misses)))
    gains = abs(miss) - np.abs(misses)
    return int(np.argmax(np.where(misses * miss > 0, gains / costs, 0)))


@entry
def _try_each(
    board: PictureBoard, prober: Prober, level: int, too_easy_at: int, changes: Ints
) -> None:
    """Fill in each change's miss, up to the first that fits. The picture is left as it was.

    If the last that is tried is too hard, its open cells are left in `prober.nearby`.
    """
    picture = prober.answer
    derive_clues(board, picture)
    miss = 1
    for row in range(len(changes)):
        if row == 0 or (miss != 0 and not out_of_steps(board)):
            before = picture[changes[row, _SLOTS]]
            _paint_all(board, picture, changes[row, _SLOTS:], changes[row, _OPTION])
            miss = _miss(board, prober, level, too_easy_at)
            _paint_all(board, picture, changes[row, _SLOTS:], before)
        changes[row, _MISS] = miss


@kernel
def _paint_all(board: PictureBoard, picture: Ints, slots: Ints, option: int) -> None:
    for slot in slots:
        if picture[slot] != option:
            paint(board, picture, slot, option)


@kernel
def _miss(board: PictureBoard, prober: Prober, level: int, too_easy_at: int) -> int:
    fresh = checkpoint(board)
    start(board)
    drag = 1
    if too_easy_at >= EASY:
        tier = board.easy_tier if too_easy_at == EASY else board.top_tier
        while advance(board, tier) == MOVED:
            drag += board.state[OPEN]
        drag += 8 * board.state[OPEN]  # what needs probing counts for several rounds
        solve_at(board, prober, too_easy_at)
    if too_easy_at >= EASY and board.state[OPEN] == 0:
        miss = min(drag - len(board.places) ** 2, -1)
    else:
        solve_at(board, prober, level)
        miss = list_open(board, prober.nearby)
    undo(board, fresh)
    return miss
