"""The rules of SimpleSolver for Slitherlink.

| tier      | rules                                                              |
|-----------|--------------------------------------------------------------------|
| COUNTS    | counts at cells and dots; no early loop                            |
| CORNERS   | what a dot tells a cell of the corner that they share; adjacent 3s |
| DIAGONALS | a cell tells a dot that a corner needs a line; the dot passes it on |
| LIMITS    | the same for a corner that can't have two lines, or just one        |
| SIDES     | inside and outside                                                 |

Whatever changes on the board is posted as *news*, which the next round acts on.
"""

from betsukai.runtime.jit.bits import lowest_bit
from betsukai.runtime.jit.kernel import Ints, implements, inline, kernel, shared
from betsukai.solvers.engine.board import (
    CONTRADICTION,
    HEADER,
    MOVED,
    OPEN,
    STALLED,
    add_all_clues,
    add_clue,
    advance,
    is_implied,
    narrow,
    note,
    places_near,
    start,
    write,
)
from betsukai.solvers.genres.slitherlink.board import (
    CLOSED,
    CLOSER,
    CORNERS,
    DIAGONALS,
    LIMITS,
    MISSING,
    NEWS_END,
    NEWS_READ,
    NO_CLUE,
    PATHS,
    SIDES,
    TOTAL,
    LoopBoard,
)
from betsukai.solvers.genres.slitherlink.patterns import (
    CORNER_FACTS,
    CORNER_IS_NOT,
    CROSS,
    EITHER,
    FACT_COUNT,
    IS_CROSS,
    IS_LINE,
    LINE,
    NEEDS_A_LINE,
    NORTH,
    RULED_OUT,
    SIDE_FACTS,
    WEST,
    WITH_LINES,
    facts_of,
    worth_telling,
)

# News about an edge: it was decided, it lies between two 3s, or it would close a loop too soon.
DECIDED, _BETWEEN_THREES, CLOSES_EARLY = 1 << FACT_COUNT, 2 << FACT_COUNT, 4 << FACT_COUNT

# What the notes say. The source is a dot or cell for the first of each row, or else an edge.
PATTERNS, EARLY_LOOP, LOOP_COMPLETE, ADJACENT_THREES, INSIDE_OUTSIDE = range(5)
NO_PATTERN, LOOP_TOO_SOON, NO_LOOP, BOTH_SIDES = range(5, 9)


@inline
def step(board: LoopBoard, side: int) -> int:
    """From a dot or cell to the edge on this side of it. Sides past WEST go round again."""
    forwards = 1 if side & 1 else -board.stride
    return -forwards if side & 2 else forwards


@inline
def along_of(board: LoopBoard, edge: int) -> int:
    """The side on which an edge has the first of its two dots. Its cells are on the other two."""
    return NORTH if board.state[board.links + edge] else WEST


@inline
def _post(board: LoopBoard, site: int, facts: int) -> None:
    board.news[board.state[NEWS_END]] = site << 32 | facts
    board.state[NEWS_END] += 1


@inline
def _tell(board: LoopBoard, node: int, fact: int) -> bool:
    """A dot or cell learns a fact, and posts what follows from it."""
    before = board.state[node]
    after = before & ~RULED_OUT[fact]
    if after == before:
        return True
    write(board, node, after)
    news = worth_telling(facts_of(after)) & ~facts_of(before) & ~(1 << fact)
    if news:
        _post(board, node, news)
    return after != 0 or _fail(board, NO_PATTERN, node)


@inline
def _fail(board: LoopBoard, rule: int, source: int) -> bool:
    note(board, rule, source, 0, 0, 0)
    return False


@inline
def conclude(board: LoopBoard, edge: int, value: int, rule: int, source: int) -> bool:
    if board.state[edge] == value:
        return True
    note(board, rule, source, 0, edge, value)
    return decide(board, edge, value)


@shared
def decide(board: LoopBoard, edge: int, value: int) -> bool:
    state = board.state
    if state[edge] != EITHER:
        return bool(state[edge] == value)
    write(board, edge, value)
    state[OPEN] -= 1
    _post(board, edge, DECIDED)
    fact = IS_LINE if value == LINE else IS_CROSS
    for side in range(4):
        if not _tell(board, edge - step(board, side), fact + side):
            return False
    if value == LINE:
        return _extend_path(board, edge)
    return bool(state[OPEN] > 0 or state[CLOSED]) or _fail(board, NO_LOOP, edge)


@inline
def _clues_beside(board: LoopBoard, edge: int) -> int:
    across = step(board, along_of(board, edge) + 1)
    return int(board.state[edge - across] != 0) + int(board.state[edge + across] != 0)


@inline
def _extend_path(board: LoopBoard, edge: int) -> bool:
    state, links = board.state, board.links
    if state[CLOSED]:
        return False
    along = step(board, along_of(board, edge))
    dot, other_dot = edge - along, edge + along
    end, other_end = state[links + dot], state[links + other_dot]
    state[MISSING] -= _clues_beside(board, edge)
    if end == other_dot:
        # No clue has too many lines, so if none is missing in total, each is met.
        state[CLOSED] = state[PATHS] == 1 and state[MISSING] == 0
        return bool(state[CLOSED]) or _fail(board, LOOP_TOO_SOON, edge)
    if state[CLOSER]:
        _post(board, state[CLOSER], CLOSES_EARLY)
        state[CLOSER] = 0
    state[PATHS] += 1 - int(end != dot) - int(other_end != other_dot)
    write(board, links + end, other_end)
    write(board, links + other_end, end)
    gap = abs(end - other_end)
    if gap == 2 or gap == 2 * board.stride:
        _no_early_loop(board, (end + other_end) >> 1)
    return True


@inline
def _no_early_loop(board: LoopBoard, edge: int) -> None:
    """An edge that joins the ends of a path is crossed, unless that loop would be a solution."""
    state = board.state
    if state[edge] != EITHER:
        return
    if state[PATHS] == 1 and state[MISSING] == _clues_beside(board, edge):
        state[CLOSER] = edge
    else:
        _post(board, edge, CLOSES_EARLY)


@inline
def _inside_and_outside(board: LoopBoard, edge: int) -> bool:
    """Merge the regions that a decided edge joins. That decides every other edge between them."""
    state, links, rings, sizes = board.state, board.links, board.rings, board.sizes
    across = step(board, along_of(board, edge) + 1)
    link, other_link = state[links + edge - across], state[links + edge + across]
    flip = (link ^ other_link ^ (state[edge] >> 1)) & 1
    small, large = link >> 1, other_link >> 1
    if small == large:
        return flip == 0 or _fail(board, BOTH_SIDES, edge)
    if state[sizes + small] > state[sizes + large]:
        small, large = large, small

    cell = small
    for _ in range(state[sizes + small]):
        parity = (state[links + cell] & 1) ^ flip
        for side in range(4):
            between = cell + step(board, side)
            beyond = state[links + between + step(board, side)]
            if beyond >> 1 == large:
                value = CROSS + ((beyond ^ parity) & 1)
                if not conclude(board, between, value, INSIDE_OUTSIDE, between):
                    return False
        cell = state[rings + cell]
    for _ in range(state[sizes + small]):
        write(board, links + cell, 2 * large + ((state[links + cell] & 1) ^ flip))
        cell = state[rings + cell]
    after_small = state[rings + small]
    write(board, rings + small, state[rings + large])
    write(board, rings + large, after_small)
    write(board, sizes + large, state[sizes + large] + state[sizes + small])
    return True


@kernel
def _adjacent_threes(board: LoopBoard, middle: int) -> bool:
    """The loop runs along the far side of each 3, and doesn't go on from the edge between them.

    That edge is itself a line, unless the loop round both 3s may be a solution. That loop would
    give each neighbouring cell one line and all others none, which fixes the sum of the clues.
    """
    along, across = step(board, along_of(board, middle)), step(board, along_of(board, middle) + 1)
    total_if_ringed = 6
    for sign in range(-1, 2, 2):
        three = middle + sign * across
        if not conclude(board, three + sign * across, LINE, ADJACENT_THREES, middle):
            return False
        if not conclude(board, middle + sign * 2 * along, CROSS, ADJACENT_THREES, middle):
            return False
        for neighbour in (three + sign * 2 * across, three + 2 * along, three - 2 * along):
            total_if_ringed += board.state[neighbour] != 0
    if board.state[TOTAL] == total_if_ringed:
        return True
    return conclude(board, middle, LINE, ADJACENT_THREES, middle)


@implements(add_clue, LoopBoard)
def _add_clue(board: LoopBoard, index: int) -> bool:
    state, clue = board.state, board.clues[index]
    cell = cell_site(board, index)
    if clue == NO_CLUE or state[cell]:
        return True
    patterns = WITH_LINES[clue]
    state[TOTAL] += clue
    state[MISSING] += clue
    for side in range(4):
        value = state[cell + step(board, side)]
        if value != EITHER:
            patterns &= ~RULED_OUT[(IS_LINE if value == LINE else IS_CROSS) + side]
            state[MISSING] -= value >> 1
        dot = cell + step(board, side) + step(board, side + 1)
        _post(board, dot, worth_telling(facts_of(state[dot])) & CORNER_FACTS)
        if clue == 3 and state[cell + 2 * step(board, side)] & WITH_LINES[3]:
            _post(board, cell + step(board, side), _BETWEEN_THREES)
    write(board, cell, patterns)
    _post(board, cell, worth_telling(facts_of(patterns)))
    return bool(patterns != 0)


@implements(is_implied, LoopBoard)
def _is_implied(board: LoopBoard, index: int) -> bool:
    cell, is_decided = cell_site(board, index), True
    for side in range(4):
        is_decided &= board.state[cell + step(board, side)] != EITHER
    return is_decided


@inline
def cell_site(board: LoopBoard, index: int) -> int:
    return HEADER + (2 * (index // board.width) + 3) * board.stride + 2 * (index % board.width) + 3


@implements(start, LoopBoard)
def _start(board: LoopBoard) -> bool:
    return add_all_clues(board, len(board.clues))


@implements(narrow, LoopBoard)
def _narrow(board: LoopBoard, place: int, keep: int) -> bool:
    keep &= EITHER
    return keep == EITHER or (keep != 0 and decide(board, place, keep))


@implements(advance, LoopBoard)
def _advance(board: LoopBoard, tier: int) -> int:
    state = board.state
    if state[CLOSED]:
        return _cross_the_rest(board)
    first, end = state[NEWS_READ + tier], state[NEWS_END]
    for lower in range(tier + 1):
        state[NEWS_READ + lower] = end
    for item in range(first, end):
        site, news = board.news[item] >> 32, board.news[item]
        if news & DECIDED:
            if tier >= SIDES and not _inside_and_outside(board, site):
                return CONTRADICTION
            continue
        if news & CLOSES_EARLY and not conclude(board, site, CROSS, EARLY_LOOP, site):
            return CONTRADICTION
        if news & _BETWEEN_THREES and tier >= CORNERS and not _adjacent_threes(board, site):
            return CONTRADICTION
        facts = news & SIDE_FACTS
        if tier >= LIMITS or (tier >= CORNERS and state[board.rings + site] == 0):
            facts |= news & CORNER_FACTS
        elif tier == DIAGONALS:
            facts |= news & NEEDS_A_LINE
        if not pass_on(board, site, facts):
            return CONTRADICTION
    return MOVED if state[NEWS_END] > end else STALLED


@inline
def pass_on(board: LoopBoard, node: int, facts: int) -> bool:
    while facts and _pass_one_on(board, node, lowest_bit(facts)):
        facts &= facts - 1
    return facts == 0


@inline
def _pass_one_on(board: LoopBoard, node: int, fact: int) -> bool:
    """A fact on a side decides that edge. A fact on a corner goes to whoever shares it."""
    if fact < CORNER_IS_NOT:
        edge, value = node + step(board, fact), LINE if fact >= IS_LINE else CROSS
        return conclude(board, edge, value, PATTERNS, node)
    corner = (fact - CORNER_IS_NOT) // 3
    sharer = node + step(board, corner) + step(board, corner + 1)
    return _tell(board, sharer, fact + 6 if corner < 2 else fact - 6)


@kernel
def _cross_the_rest(board: LoopBoard) -> int:
    if board.state[OPEN] == 0:
        return STALLED
    for place in board.places:
        if board.state[place] == EITHER:
            note(board, LOOP_COMPLETE, 0, 0, place, CROSS)
            write(board, place, CROSS)
    board.state[OPEN] = 0
    return MOVED


@implements(places_near, LoopBoard)
def _places_near(board: LoopBoard, slot: int, found: Ints) -> int:
    # The stride is odd, so dots and cells are the sites at an even distance from the first.
    if slot >= HEADER + board.links or (slot - HEADER) & 1:
        return 0
    for side in range(4):
        found[side] = slot + step(board, side)
    return 4
