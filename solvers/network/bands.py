"""Regions against a *band* of neighbouring lines, where every line and region has as many marks.

If the regions that lie within a band need all the marks that it does, its other cells have none.
If the band needs all the marks of the regions that reach it, they have none outside it.
"""

from collections import defaultdict

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import lines_name
from betsukai.model.places import Place
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.network.board import (
    ABOUT,
    NOWHERE,
    OFF,
    ON,
    NetworkBoard,
    fail,
    find,
    kind_of,
)
from betsukai.solvers.network.constraint import Constraint, Reason, Row, Scene
from betsukai.solvers.network.plans import (
    COUNTS,
    FREE_WORK,
    REGION,
    Chart,
    list_lines,
)
from betsukai.solvers.network.writing import Writer, add, begin

BANDS = kind_of("bands")
WITHIN, REACHING = range(2)


@kernel
def write_bands(
    writer: Writer, chart: Chart, plan: Ints, key: int, is_down: int, how: int, widest: int
) -> None:
    """Of a square board's rows, or its columns. A band has at most `widest` that are unfinished."""
    side, scope = chart.width, writer.work[FREE_WORK, : chart.width * chart.width]
    for line in range(side):
        list_lines(chart, line + side * (1 - is_down), 1, scope[line * side :])
    begin(writer, BANDS, key, is_down, scope, NOWHERE, NOWHERE)
    for parameter in (side, plan[COUNTS, 0], how, widest):
        add(writer, parameter)
    for slot in scope:
        add(writer, plan[REGION, slot])


def bands_in(row: Row, reason: Reason) -> Constraint:
    """Fields: `band`, `regions`, and what each still needs, as `band_needs` and `regions_need`."""
    side, count, how, _, *region_numbers = row.parameters
    noun, scope = "column" if row.head[ABOUT] else "row", row.scope

    def facts(scene: Scene) -> dict[str, object]:
        first, last = divmod(scene.detail, side)
        band = {*scope[first * side : (last + 1) * side]}
        regions = dict(zip(scope, region_numbers, strict=True))
        unplaced = defaultdict(set)
        for slot in scope:
            if scene.view(slot) == ON | OFF:
                unplaced[regions[slot]].add(slot)
        found = [
            r for r, slots in unplaced.items() if (slots <= band if how == WITHIN else slots & band)
        ]
        marked = [slot for slot in scope if scene.view(slot) == ON]
        firsts = sorted(min(slot for slot in scope if regions[slot] == region) for region in found)
        return {
            "band": lines_name(noun, first, last),
            "band_needs": count * (last - first + 1) - sum(slot in band for slot in marked),
            "regions": phrase(
                "the regions at {cell}" if firsts[1:] else "the region at {cell}",
                cell=listed(map(scene.narrator.name, firsts)),
            )
            if firsts
            else phrase("no region"),
            "clues": [Place("region", *scene.narrator.place(slot)[1:]) for slot in firsts],
            "regions_need": count * len(found) - sum(regions[slot] in found for slot in marked),
        }

    return Constraint(row.written, reason, facts, counted=ON)


@kernel
def run_bands(board: NetworkBoard, constraint: int, scope: Ints, parameters: Ints) -> bool:
    lines, count, how, widest = parameters[0], parameters[1], parameters[2], parameters[3]
    region_of, length = parameters[4:], len(scope) // lines
    line_needs, region_needs, reached = board.work[0], board.work[1], board.work[2]
    for each in range(lines):
        line_needs[each], region_needs[each], reached[each] = count, count, 0
    for line in range(lines):
        for at in range(line * length, (line + 1) * length):
            options = board.state[scope[at]]
            line_needs[line] -= options == ON
            region_needs[region_of[at]] -= options == ON
            reached[region_of[at]] |= int(options == ON | OFF) << line
    for first in range(lines):
        band_needs = unfinished = 0
        for last in range(first, lines if line_needs[first] > 0 else 0):
            band_needs += line_needs[last]
            unfinished += line_needs[last] > 0
            if unfinished > widest:
                break
            band, regions_need, found, straddling = (2 << last) - (1 << first), 0, 0, 0
            for region in range(lines if line_needs[last] > 0 else 0):
                if reached[region] & band:
                    is_within = reached[region] & ~band == 0
                    straddling |= int(not is_within) << region
                    if is_within or how == REACHING:
                        regions_need, found = regions_need + region_needs[region], found + 1
            if found and (
                regions_need > band_needs if how == WITHIN else regions_need < band_needs
            ):
                return fail(board, constraint, first * lines + last)
            for at in range(len(scope) if straddling and regions_need == band_needs else 0):
                is_cut = (first <= at // length <= last) == (how == WITHIN)
                if (
                    is_cut
                    and straddling >> region_of[at] & 1
                    and board.state[scope[at]] == ON | OFF
                ):
                    find(board, constraint, first * lines + last, scope[at], OFF)
    return True
