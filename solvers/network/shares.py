"""How many of a region's marks, which can't touch, a band of lines must or can have.

A region must put in the band what doesn't fit outside it, and can put there only what fits. If
either bound, summed over the regions, is just what the band needs, each region's share is known.
With no band, it fits in each region's marks knowing which lines have room for only one more.
"""

from collections.abc import Sequence
from itertools import pairwise

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import lines_name, region_name
from betsukai.model.places import Cell, Place
from betsukai.runtime.jit.kernel import Ints, inline, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.network.apart import IN_ROW, INSIDE, OUTSIDE, Ground, conclude, fit, gather
from betsukai.solvers.network.board import NOWHERE, OFF, ON, NetworkBoard, fail, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene
from betsukai.solvers.network.plans import (
    COUNTS,
    FIRSTS,
    FREE_WORK,
    Chart,
    cell_at,
    list_region,
)
from betsukai.solvers.network.writing import Writer, add, begin

SHARES = kind_of("shares")
LEAST, MOST, NO_BAND = range(3)
_WIDEST = 3
_BITS = 6  # of each number in a detail: a band's first and last line, a region, and its part
_IN_BAND, _OFF_BAND, _TOTAL = range(3)
_NEEDS, _SPARE = 6, 7  # the rows of `work` that `apart` leaves free


@kernel
def write_shares(
    writer: Writer, chart: Chart, plan: Ints, key: int, how: int, is_down: int
) -> None:
    """Of a square board with as many regions as rows, once those are threaded."""
    scope, starts, side = writer.work[FREE_WORK], writer.work[FREE_WORK + 1], chart.width
    starts[0] = 0
    for region in range(side):
        size = list_region(writer.work, writer.work[FIRSTS, region], scope[starts[region] :])
        starts[region + 1] = starts[region] + size
    begin(writer, SHARES, key, 0, scope[: side * side], NOWHERE, NOWHERE)
    for parameter in (side, plan[COUNTS, 0], how, is_down):
        add(writer, parameter)
    for start in starts[: side + 1]:
        add(writer, start)


def shares_in(row: Row, reason: Reason) -> Constraint:
    """Fields: `region`, and `needed` by it or its `part`; `band`, `band_needs` and the regions'
    `shares`; and the `lines` with room for one."""
    side, count, how, is_down, *starts = row.parameters
    noun = "column" if is_down else "row"

    def facts(scene: Scene) -> dict[str, object]:
        first, last, own, part = (scene.detail >> _BITS * n & (1 << _BITS) - 1 for n in range(4))
        shown = {cell_at(slot, side): scene.view(slot) for slot in row.scope}
        regions = [[*shown][start:end] for start, end in pairwise(starts)]
        marked = [cell for cell in shown if shown[cell] == ON]
        unplaced = [[cell for cell in cells if shown[cell] == ON | OFF] for cells in regions]
        needs = [count - len({*cells} & {*marked}) for cells in regions]
        names = [region_name(cells[0]) for cells in regions]
        clues = [Place("region", *cells[0]) for cells in regions]
        if how == NO_BAND:
            lines = [
                lines_name(kind, line)
                for axis, kind in enumerate(("row", "column"))
                for line in sorted({cell[axis] for cell in unplaced[own]})
                if sum(cell[axis] == line for cell in marked) == count - 1
            ]
            return {
                "clues": [clues[own]],
                "region": names[own],
                "needed": needs[own],
                "lines": phrase("each of {lines}", lines=listed(lines))
                if lines[1:]
                else listed(lines or [phrase("a line")]),
            }
        held = []
        for cells, needed in zip(unplaced, needs, strict=True):
            inside = [cell for cell in cells if first <= cell[is_down] <= last]
            outside = [cell for cell in cells if cell not in inside]
            held.append(_room(inside, needed) if how == MOST else needed - _room(outside, needed))
        return {
            "band": lines_name(noun, first, last),
            "band_needs": count * (last - first + 1)
            - sum(first <= c[is_down] <= last for c in marked),
            "shares": listed(
                [
                    phrase("{count} from {region}", count=n, region=name)
                    for n, name in zip(held, names, strict=True)
                    if n
                ]
                or [phrase("none")]
            ),
            "region": names[own],
            "needed": (held[own] if part == _IN_BAND else needs[own] - held[own]) or phrase("none"),
            "clues": [
                clue
                for clue, cells in zip(clues, regions, strict=True)
                if any(first <= cell[is_down] <= last for cell in cells)
            ],
            "part": phrase("there" if part == _IN_BAND else "elsewhere"),
        }

    return Constraint(row.written, reason, facts, counted=ON)


def _room(cells: Sequence[Cell], most: int) -> int:
    """How many marks fit in some cells, up to a number."""
    if most <= 0 or not cells:
        return 0
    (y, x), *rest = cells
    with_first = 1 + _room([(v, u) for v, u in rest if abs(v - y) > 1 or abs(u - x) > 1], most - 1)
    return with_first if with_first == most else max(with_first, _room(rest, most))


@kernel
def run_shares(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    side, count, how, is_down = parameters[0], parameters[1], parameters[2], parameters[3]
    starts, needs = parameters[4:], board.work[_NEEDS]
    region_needs, row_needs, column_needs = needs[:side], needs[side:], needs[2 * side :]
    for each in range(3 * side):
        needs[each] = count
    for region in range(side):
        for slot in scope[starts[region] : starts[region + 1]]:
            if board.state[slot] == ON:
                y, x = divmod(slot - HEADER, side)
                region_needs[region] -= 1
                row_needs[y] -= 1
                column_needs[x] -= 1
    if how != NO_BAND:
        return _by_bands(
            board, constraint, scope, parameters, column_needs if is_down else row_needs
        )
    rows = columns = 0
    for line in range(side):
        rows |= int(row_needs[line] <= 1) << line
        columns |= int(column_needs[line] <= 1) << line
    ground = Ground(side, side, rows, columns)
    for region in range(side):
        needed, slots = region_needs[region], scope[starts[region] : starts[region + 1]]
        size = gather(board, slots, ground) if needed > 0 else -1
        detail = region << 2 * _BITS
        if size >= 0 and not conclude(
            board, constraint, detail, (1 << size) - 1, needed, INSIDE | OUTSIDE, ground
        ):
            return False
    return True


@kernel
def _by_bands(
    board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints, line_needs: Ints
) -> bool:
    side, how, is_down, starts = parameters[0], parameters[2], parameters[3], parameters[4:]
    region_needs, spare, ground = board.work[_NEEDS], board.work[_SPARE], Ground(side, side, 0, 0)
    # A band is numbered by its first line and its width. `spare` is its needs less the shares.
    for band in range(side * _WIDEST):
        spare[band] = 0
        for line in range(band // _WIDEST, min(band // _WIDEST + band % _WIDEST + 1, side)):
            spare[band] += line_needs[line]
    for is_summed in range(2):
        for region in range(side):
            needed, slots = max(region_needs[region], 0), scope[starts[region] : starts[region + 1]]
            size = gather(board, slots, ground) if needed else 0
            if size < 0:
                return True
            is_roomy = fit(board, (1 << size) - 1, needed) >= 0
            for band in range(side * _WIDEST if needed else 0):
                first, last = band // _WIDEST, band // _WIDEST + band % _WIDEST
                if last >= side or (is_summed and spare[band] != 0):
                    continue
                inside = 0
                for line in range(first, last + 1):
                    inside |= board.work[IN_ROW + is_down, line + 1]
                outside = (1 << size) - 1 - inside
                if not (inside and outside) and is_roomy:
                    share = needed * (inside != 0)
                elif how == MOST:
                    share = _most_fitting(board, inside, needed)
                else:
                    share = needed - _most_fitting(board, outside, needed)
                if not is_summed:
                    spare[band] -= share
                    continue
                for part in range(2 if inside and outside else 0):
                    detail = first | last << _BITS | region << 2 * _BITS | part << 3 * _BITS
                    cells, marks = (
                        (inside, share) if part == _IN_BAND else (outside, needed - share)
                    )
                    if not conclude(
                        board, constraint, detail, cells, marks, INSIDE | OUTSIDE, ground
                    ):
                        return False
        for band in range(0 if is_summed else side * _WIDEST):
            first, last = band // _WIDEST, band // _WIDEST + band % _WIDEST
            if last < side and (spare[band] > 0 if how == MOST else spare[band] < 0):
                return fail(board, constraint, first | last << _BITS | _TOTAL << 3 * _BITS)
    return True


@inline
def _most_fitting(board: NetworkBoard, cells: int, most: int) -> int:
    while most > 0 and fit(board, cells, most) < 0:
        most -= 1
    return most
