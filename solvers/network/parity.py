"""A loop's loose ends pair up. So an area with one way out takes it just if it has an odd number.

An *area* is cells that are joined by open links. Its one way out is a bridge of those, which
Tarjan's search finds.
"""

from betsukai.model.messages import by_count, phrases
from betsukai.model.names import lines_name
from betsukai.model.places import WAYS, Cell, cell_name, ends_of, moved
from betsukai.runtime.budget import STEPS_USED
from betsukai.runtime.jit.kernel import Ints, kernel
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import OFF, ON, NetworkBoard, fail, find, kind_of
from betsukai.solvers.network.constraint import Constraint, Reason, Scene, Slots, row_of

PARITY = kind_of("parity")
_CROSSINGS = phrases("no lines enter it", "{count} line enters it", "{count} lines enter it")


def even_crossings(tier: int) -> Technique:
    return Technique(
        "parity",
        tier,
        48,
        "the loop leaves an area as often as it enters. The {size} cells round {cell}, in {rows} "
        "and {columns}, are cut off but for {found}, and {crossings} elsewhere, so {results}",
        "the loop can't leave the area round {cell} as often as it enters",
    )


def parity(technique: Technique, slots: Slots) -> Constraint:
    """Its parameters are, by cell and side, a link and the cell beyond."""
    layer = slots.layer
    at = {cell: number for number, cell in enumerate(layer.cells)}
    sides = [n for c in at for way in WAYS for n in (slots.link(c, way), at.get(moved(c, way), 0))]

    def area_from(cell: Cell, scene: Scene) -> list[Cell]:
        area = [cell]
        for each in area:
            for way in WAYS:
                slot, near = slots.link(each, way), moved(each, way)
                is_open = near in at and scene.view(slot) == ON | OFF and slot not in scene.keeps
                area += [near] * (is_open and near not in area)
        return area

    def facts(scene: Scene) -> dict[str, object]:
        ends = [end for slot in scene.keeps for end in ends_of(layer.places[slot - HEADER])]
        area = min((area_from(end, scene) for end in ends or [layer.cells[scene.detail]]), key=len)
        out = (slots.link(c, way) for c in area for way in WAYS if moved(c, way) not in area)
        rows, columns = zip(*area, strict=True)
        count = sum(scene.view(slot) == ON for slot in out)
        return {
            "size": len(area),
            "rows": lines_name("row", min(rows), max(rows)),
            "columns": lines_name("column", min(columns), max(columns)),
            "cell": cell_name(*area[0]),
            "crossings": by_count(count, _CROSSINGS),
        }

    reason, links = Reason(technique), [slots.of(p) for p in layer.places if p.kind != "cell"]
    return Constraint(row_of(PARITY, reason, links, sides), reason, facts)


@kernel
def run_parity(board: NetworkBoard, constraint: int, scope: Ints, sides: Ints) -> bool:
    state, cells, seen = board.state, len(sides) // 8, 0
    order, low, came_by = board.work[0], board.work[1], board.work[2]
    parent, next_side, ends = board.work[3], board.work[4], board.work[5]
    board.meter[STEPS_USED] += 2 * cells
    for cell in range(cells):
        order[cell] = next_side[cell] = ends[cell] = 0
    for root in range(cells):
        cell = -1 if order[root] else root
        if cell >= 0:
            seen += 1
            order[cell], low[cell], parent[cell], came_by[cell] = seen, seen, -1, 0
        while cell >= 0:
            if next_side[cell] < 4:
                at = 8 * cell + 2 * next_side[cell]
                slot, other = sides[at], sides[at + 1]
                next_side[cell] += 1
                ends[cell] ^= state[slot] == ON
                if state[slot] == ON | OFF and order[other] == 0:
                    seen += 1
                    order[other], low[other], parent[other], came_by[other] = seen, seen, cell, slot
                    cell = other
                elif state[slot] == ON | OFF and slot != came_by[cell]:
                    low[cell] = min(low[cell], order[other])
                continue
            child, cell = cell, parent[cell]
            if cell < 0 and ends[child]:
                return fail(board, constraint, child)
            if cell >= 0:
                low[cell], ends[cell] = min(low[cell], low[child]), ends[cell] ^ ends[child]
                if low[child] > order[cell]:
                    way_out = came_by[child]
                    find(board, constraint, way_out, way_out, ON if ends[child] else OFF)
    return True
