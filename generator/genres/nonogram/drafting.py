"""Nonograms: a random picture, changed a few cells at a time until it has the level.

Redrawing alone would not do: at 30x30 hardly any random picture is unique. Changing alone would
wear a picture down to scraps, so one that is far from the level is redrawn in another style.
"""

from bisect import bisect
from itertools import islice

from betsukai.generator.genres.nonogram.blobs import STYLES, Style, colour_in, sketch
from betsukai.generator.genres.nonogram.canvas import (
    EMPTY,
    Canvas,
    derive_clues,
    list_open,
    neighbours_with,
    new_canvas,
    paint,
)
from betsukai.generator.genres.nonogram.from_picture import drafts_of
from betsukai.generator.pictures.colours import USUAL_COLOURS
from betsukai.generator.proposal import (
    STEPS_FOR_PYTHON,
    Order,
    Proposal,
    another_by_search,
    at_most,
)
from betsukai.model.grades import EASY, EXPERT, EXTREME, HARD, MEDIUM
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, below, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry, kernel
from betsukai.solvers.engine.board import (
    HEADER,
    OPEN,
    SOLVED,
    checkpoint,
    narrow,
    out_of_steps,
    start,
    undo,
)
from betsukai.solvers.engine.deduction import Solve
from betsukai.solvers.engine.probing import Prober, settle, solve_at
from betsukai.solvers.genres.nonogram.board import PictureBoard
from betsukai.solvers.genres.nonogram.lines import cells_of

# What adjusting a picture came to.
_FITS, _DULL, _TOO_EASY, _TOO_HARD = range(4)

# By level, the first style to try on the smallest boards. Past each of these sides it is bolder.
_FIRST_STYLE = (8, 11, 12, 14, 17)
_SIDES = (11, 14, 19, 24, 29, 39, 54, 74)
_SMALLEST_TO_BLUR = 8  # a smaller board would be one blob, and puzzles would repeat
_SMALL_PERCENTS = (58, 56, 52, 40, 36)  # by level, how much of such a board is painted
_SMALL_SPREAD = 20
# Every change of colour is a hint, so by level, more and more of the paint is one main colour.
_PERCENTS_IN_PATCHES = (100, 50, 35, 18, 10)

_MOST_ADJUSTMENTS = 200
_MOST_TO_HARDEN = 4
_CELLS_A_FLIP = 30  # an adjustment flips one cell, and one more for so many that it may choose from
_CANDIDATES = 5
_CELLS_FOR_AN_OPEN_ONE = 5  # where probing leaves fewer open, that is mere ambiguity
_STEPS_A_CELL_TO_SEARCH = 100_000  # now and then one picture's search would take all there are
_LINES_FOR_A_PLAIN_ONE = 16
_NARROWEST_TO_JUDGE = 5  # on a narrower board, plain lines can't be avoided


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    if order.picture:
        drafts = drafts_of(order.picture, None if order.any_level else order.level, stream, budget)
        return next(islice(drafts, order.refused, None), None)
    width, height, level = order.width, order.height, order.level
    palette = tuple(sorted(USUAL_COLOURS[: order.colours])) if order.colours > 1 else ()
    canvas = new_canvas(width, height, palette, budget)
    cells = canvas.prober.answer[HEADER:]
    is_small = min(width, height) < _SMALLEST_TO_BLUR
    rung = _FIRST_STYLE[level] - bisect(_SIDES, (width + height) // 2)
    while not budget.exhausted:
        budget.raise_if_stopped()
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        rung = min(max(rung, 0), len(STYLES) - 1)
        style = _small_style(level, stream) if is_small else STYLES[rung]
        cells[:] = sketch(width, height, style, stream)
        if palette:
            colour_in(cells, width, order.colours, _PERCENTS_IN_PATCHES[level], stream)
        persist = level < EXPERT and (is_small or rung == 0)
        outcome = _adjust(canvas.board, canvas.prober, level, persist, stream)
        if outcome == _FITS and level < EXTREME:
            return canvas.as_proposal()
        if outcome == _FITS:
            with at_most(budget, _STEPS_A_CELL_TO_SEARCH * len(cells)):
                return _made_unique(canvas, stream, budget)
        rung += (outcome == _TOO_EASY) - (outcome == _TOO_HARD)
    return None


def _small_style(level: int, stream: Stream) -> Style:
    """The lower levels vary widely, to reach every picture. The rest are rare, and need aim."""
    if level >= EXPERT:
        return Style(blurs=0, percent=_SMALL_PERCENTS[level], evenness=4)
    offset = int(numbers_below(stream, 2 * _SMALL_SPREAD + 1, 1)[0]) - _SMALL_SPREAD
    return Style(blurs=0, percent=_SMALL_PERCENTS[level] + offset, evenness=0)


def _made_unique(canvas: Canvas, stream: Stream, budget: Budget) -> Proposal | None:
    """Change cells in which a second solution differs, but none that lets probing get far."""
    cells = canvas.prober.answer[HEADER:]
    before, untried = cells.copy(), list[int]()
    while not budget.exhausted:
        budget.meter[STEPS_USED] += STEPS_FOR_PYTHON
        made = canvas.as_proposal()
        solve = Solve(made.puzzle, budget, made.solution)
        solve.deduce(EXPERT)
        if solve.open_places * _CELLS_FOR_AN_OPEN_ONE > len(cells):
            if not (another := another_by_search(solve, made.solution)):
                return None if budget.exhausted else made
            pairs = zip("".join(made.solution), "".join(another), strict=True)
            untried = [cell for cell, (ours, theirs) in enumerate(pairs) if ours != theirs]
            before = cells.copy()
        if not untried:
            break
        cell = untried.pop(numbers_below(stream, len(untried), 1)[0])
        cells[:] = before
        cells[cell] = EMPTY << 1 if cells[cell] == EMPTY else EMPTY
    return None


@entry
def _adjust(board: PictureBoard, prober: Prober, level: int, persist: bool, stream: Stream) -> int:
    """Change the picture until the level's solver finishes it and the one below does not.

    For extreme, only until probing stalls. Unless told to persist, give up on one that is far off.
    """
    picture, cells = prober.answer, len(board.places)
    derive_clues(board, picture)
    hardened, too_easy = 0, False
    for adjustment in range(_MOST_ADJUSTMENTS):
        fresh = checkpoint(board)
        start(board)
        too_easy = level > EASY and solve_at(board, prober, level - 1) == SOLVED
        fits = not too_easy and (level == EXTREME or solve_at(board, prober, level) == SOLVED)
        hardened += too_easy
        is_far = hardened > _MOST_TO_HARDEN or (adjustment == 0 and 2 * board.state[OPEN] > cells)
        is_over = fits or out_of_steps(board) or (is_far and not persist)
        count = 0 if is_over else _choose_flips(board, prober, level, stream)
        undo(board, fresh)
        if fits and not out_of_steps(board):
            return _DULL if _is_dull(board, picture) else _FITS
        if is_over:
            break
        for flip in prober.waiting[:count]:
            paint(board, picture, flip >> 32, flip & 0xFFFFFFFF)
    return _TOO_EASY if too_easy else _TOO_HARD


@kernel
def _choose_flips(board: PictureBoard, prober: Prober, level: int, stream: Stream) -> int:
    """List changes in `prober.waiting`, and return how many. A solved board is too easy."""
    too_easy = board.state[OPEN] == 0
    slots = board.places if too_easy else prober.nearby[: list_open(board, prober.nearby)]
    count = 1 + len(slots) // _CELLS_A_FLIP
    for flip in range(count):
        prober.waiting[flip] = _best_flip(board, prober.answer, slots, too_easy, stream)
    # Line solving often stalls in several places at once. Giving a cell away shows up the next.
    while level < HARD and board.state[OPEN] > 0 and count < len(prober.waiting):
        given = prober.waiting[count - 1] >> 32
        narrow(board, given, prober.answer[given])
        if settle(board, MEDIUM) == SOLVED:
            break
        slots = prober.nearby[: list_open(board, prober.nearby)]
        prober.waiting[count] = _best_flip(board, prober.answer, slots, False, stream)
        count += 1
    return count


@kernel
def _best_flip(
    board: PictureBoard, picture: Ints, slots: Ints, too_easy: bool, stream: Stream
) -> int:
    """The best of a few random changes, as slot << 32 | option.

    One that makes a cell like its neighbours keeps the shapes whole. Paint makes a puzzle easier
    and blanks make it harder, so the choice leans that way.
    """
    colours = board.states.shape[2] - 2
    best, best_worth = 0, -1
    for _ in range(_CANDIDATES * colours):
        slot = slots[below(stream, len(slots))]
        option = EMPTY << (1 + below(stream, colours))
        if option == picture[slot]:
            option = EMPTY
        worth = 2 * int((option == EMPTY) == too_easy)
        worth += neighbours_with(board, picture, slot, option)
        if worth > best_worth:
            best, best_worth = slot << 32 | option, worth
    return best


@kernel
def _is_dull(board: PictureBoard, picture: Ints) -> bool:
    """Whether nothing is painted, or too many lines are plain: all blank, or all one colour."""
    plain = seen = 0
    for line in range(len(board.last_state)):
        first, step, length, _ = cells_of(board, line)
        options = 0
        for cell in range(length):
            options |= picture[first + cell * step]
        plain += options == picture[first]
        seen |= options
    if min(board.width, board.height) < _NARROWEST_TO_JUDGE:
        return seen == EMPTY
    return plain > len(board.last_state) // _LINES_FOR_A_PLAIN_ONE
