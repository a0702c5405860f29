"""What the board of totals concludes from a unit, a cage and an equation."""

from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.bits import bits_in, highest_bit, is_single, lowest_bit
from betsukai.runtime.jit.kernel import Ints, implements, inline
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    STALLED,
    advance,
    narrow,
    places_near,
    start,
)
from betsukai.solvers.totals.board import (
    CAGE,
    DUE,
    KIND,
    PLACED,
    SIZE,
    SLOTS,
    TAGS,
    TARGET,
    UNIT,
    WORDS,
    WORK_ROWS,
    TotalsBoard,
    keep_only,
)

_SLOT, _HELD, _TAG, _KEEP, _LOW, _HIGH = range(WORK_ROWS)  # rows of `work`, by open cell


@implements(start, TotalsBoard)
def _start(board: TotalsBoard) -> bool:
    holds = True
    for slot in board.places:
        holds &= keep_only(board, slot, board.givens[slot])
    return holds


@implements(narrow, TotalsBoard)
def _narrow(board: TotalsBoard, place: int, keep: int) -> bool:
    return keep_only(board, place, keep)


@implements(places_near, TotalsBoard)
def _places_near(board: TotalsBoard, slot: int, found: Ints) -> int:
    return 0  # it is never probed


@implements(advance, TotalsBoard)
def _advance(board: TotalsBoard, tier: int) -> int:
    """One round goes on until nothing more is found."""
    state = board.state
    while True:
        while state[PLACED]:
            state[PLACED] -= 1
            slot = board.placed[state[PLACED]]
            for word in range(len(board.places) + 63 >> 6):
                if not _take_from(board, word, board.sight[slot, word], state[slot]):
                    return CONTRADICTION
        word = 0
        while word < WORDS and not state[DUE + word]:
            word += 1
        if word == WORDS:
            return STALLED
        bit = lowest_bit(state[DUE + word])
        state[DUE + word] &= state[DUE + word] - 1
        rule = 64 * word + bit
        board.meter[STEPS_USED] += 4
        if board.rules[rule, KIND] == UNIT:
            holds = _run_unit(board, rule)
        elif board.rules[rule, KIND] == CAGE:
            holds = _run_cage(board, rule)
        else:
            holds = _run_equation(board, rule)
        if not holds:
            return CONTRADICTION


@inline
def _run_unit(board: TotalsBoard, rule: int) -> bool:
    """Hidden singles."""
    once = twice = placed = 0
    for at in range(SLOTS, SLOTS + board.digits):
        options = board.state[board.rules[rule, at]]
        once, twice = once | options, twice | once & options
        placed |= options * is_single(options)
    hidden = once & ~twice & ~placed
    for at in range(SLOTS, SLOTS + board.digits if hidden else 0):
        digits = board.state[board.rules[rule, at]] & hidden
        if digits and not (is_single(digits) and keep_only(board, board.rules[rule, at], digits)):
            return False
    return bool(once == (1 << board.digits) - 1)


@inline
def _run_cage(board: TotalsBoard, rule: int) -> bool:
    """Each combination is fitted to the open cells, as far as singles go."""
    work, target = board.work, board.rules[rule, TARGET]
    count = candidates = 0
    for at in range(SLOTS, SLOTS + board.rules[rule, SIZE]):
        slot = board.rules[rule, at]
        options, is_placed = board.state[slot], is_single(board.state[slot])
        work[_SLOT, count], work[_HELD, count], work[_KEEP, count] = slot, options, 0
        target -= is_placed * (lowest_bit(options) + 1)
        count, candidates = count + 1 - is_placed, candidates | options * (1 - is_placed)
    if count == 0 or not 0 < target < board.starts.shape[1] - 1:
        return bool(count == target == 0)
    needed = -1
    for choice in range(board.starts[count, target], board.starts[count, target + 1]):
        digits = board.choices[choice]
        if digits & ~candidates:
            continue
        once = twice = taken = clash = fitted = 0
        for at in range(count):
            options = work[_HELD, at] & digits
            once, twice = once | options, twice | once & options
            single = options * is_single(options)
            clash |= taken & single | (options == 0)
            taken |= single
        for at in range(count):
            options = work[_HELD, at] & digits
            own = options & ~twice
            options = own if own else options if is_single(options) else options & ~taken
            work[_TAG, at], fitted = options, fitted | options
            clash |= (options == 0) | own & (own - 1)
        if not clash and fitted == digits:
            needed &= digits
            for at in range(count):
                work[_KEEP, at] |= work[_TAG, at]
    for at in range(count):
        if not keep_only(board, work[_SLOT, at], work[_KEEP, at]):
            return False
    for digit in bits_in(needed if count > 1 else 0):
        if not _leave_to_cage(board, count, 1 << digit):
            return False
    return True


@inline
def _leave_to_cage(board: TotalsBoard, count: int, digit: int) -> bool:
    """A cell that sees all of a needed digit's places can't have it."""
    for word in range(len(board.places) + 63 >> 6):
        seeing = -1
        for at in range(count):
            has_it = board.work[_KEEP, at] & digit != 0
            seeing &= board.sight[board.work[_SLOT, at], word] if has_it else -1
        if not _take_from(board, word, seeing, digit):
            return False
    return True


@inline
def _take_from(board: TotalsBoard, word: int, cells: int, digit: int) -> bool:
    for bit in bits_in(cells):  # noqa: SIM110, as a kernel has no generators
        if not keep_only(board, HEADER + 64 * word + bit, ~digit):
            return False
    return True


@inline
def _run_equation(board: TotalsBoard, rule: int) -> bool:
    """A cell's tag is its group, whose cells see each other. If that is odd, the digit is taken
    away; so it is counted from the top, and the target allows for that."""
    work, target, count = board.work, board.rules[rule, TARGET], 0
    for at in range(board.rules[rule, SIZE]):
        slot, tag = board.rules[rule, SLOTS + at], board.rules[rule, TAGS + at]
        options = _as_added(board, board.state[slot], tag)
        work[_SLOT, count], work[_HELD, count], work[_TAG, count] = slot, options, tag
        target -= is_single(options) * (lowest_bit(options) + 1)
        count += 1 - is_single(options)
    if count == 0:
        return bool(target == 0)
    if not count <= target <= count * board.digits:
        return False
    if count == 1:
        work[_KEEP, 0] = 1 << target - 1
    elif count <= 3:
        _match(board, count, target)
    elif not _bound(board, count, target):
        return False
    for at in range(count):
        if not keep_only(board, work[_SLOT, at], _as_added(board, work[_KEEP, at], work[_TAG, at])):
            return False
    return True


@inline
def _as_added(board: TotalsBoard, options: int, tag: int) -> int:
    mirrored = board.mirrored[options]
    return int(mirrored if tag & 1 else options)


@inline
def _partners(board: TotalsBoard, options: int, total: int) -> int:
    """The digits that make a total with these. It is from -digits to 3 times that."""
    return int(board.mirrored[options] << 2 * board.digits >> max(3 * board.digits + 1 - total, 0))


@inline
def _match(board: TotalsBoard, count: int, target: int) -> None:
    """Exactly, for two open cells or three."""
    work = board.work
    work[_KEEP, 0] = work[_KEEP, 1] = work[_KEEP, 2] = 0
    for bit in bits_in(work[_HELD, 2] if count == 3 else 1):
        third = (count == 3) << bit
        total = target - (count == 3) * (bit + 1)
        half = (work[_TAG, 0] == work[_TAG, 1] and total > 0 and not total & 1) << (
            max(total, 2) >> 1
        ) - 1
        first = work[_HELD, 0] & ~(third * (work[_TAG, 0] == work[_TAG, 2])) & ~half
        second = work[_HELD, 1] & ~(third * (work[_TAG, 1] == work[_TAG, 2])) & ~half
        first &= _partners(board, second, total)
        work[_KEEP, 0] |= first
        work[_KEEP, 1] |= second & _partners(board, first, total)
        work[_KEEP, 2] |= third * (first != 0)


@inline
def _bound(board: TotalsBoard, count: int, target: int) -> bool:
    """By the least and the most that each group's different digits make."""
    work, every = board.work, (1 << board.digits) - 1
    least = most = first = 0
    while first < count:
        end, candidates = first, 0
        while end < count and work[_TAG, end] == work[_TAG, first]:
            end, candidates = end + 1, candidates | work[_HELD, end]
        mirrored = board.mirrored[candidates]
        low, high = every & ~candidates, every & ~mirrored
        for at in range(first, end):
            low |= _next_free(low, work[_HELD, at])
            high |= _next_free(high, board.mirrored[work[_HELD, at]])
        if (low | high) > every:
            return False
        least += board.totals[low & candidates]
        most += board.totals[board.mirrored[high & mirrored]]
        for at in range(first, end):
            work[_LOW, at] = highest_bit(candidates & _next_free(low, work[_HELD, at]) - 1)
            upper = board.mirrored[work[_HELD, at]]
            work[_HIGH, at] = highest_bit(mirrored & _next_free(high, upper) - 1)
        first = end
    if not least <= target <= most:
        return False
    above, below = min(target - least, board.digits), min(most - target, board.digits)
    for at in range(count):
        from_top = board.mirrored[(2 << work[_HIGH, at] + below) - 1 & every]
        work[_KEEP, at] = (2 << work[_LOW, at] + above) - 1 & from_top
    return True


@inline
def _next_free(taken: int, options: int) -> int:
    """The first digit that is not taken, from the lowest of the options on."""
    free = ~(taken | (options & -options) - 1)
    return free & -free
