"""The law of leftovers, for a Latin square whose regions are no boxes."""

from functools import lru_cache
from itertools import combinations, product

from betsukai.model.english import listed
from betsukai.model.messages import phrase
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name
from betsukai.runtime.jit.bits import bits_in, lowest_bit
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network import latin
from betsukai.solvers.network.constraint import Constraint, Reason
from betsukai.solvers.network.units import same_digits

_MOST_LEFT_OVER = 5

LEFTOVERS = Technique(
    "law of leftovers",
    4,
    32,
    "{band} and the regions at {regions} hold the same digits, so {within}, which only the "
    "{lines} have, hold the same as {without}, which only the regions have. So {results}",
)


@lru_cache(maxsize=8)
def leftovers(layout: latin.Layout) -> list[Constraint]:
    """Against each band of lines, the regions that lie mostly in it, if they are as many."""
    side, made = layout.slots.layer.width, dict[int, Constraint]()
    masks = [sum(1 << slot for slot in scope) for scope in layout.scopes]
    pairs = zip(masks, layout.units, strict=True)
    regions = {mask: unit for mask, unit in pairs if unit.place.kind == "region"}
    bands = sorted(combinations(range(side + 1), 2), key=lambda band: band[1] - band[0])
    for (first, end), (axis, line) in product(bands, enumerate(("row", "column"))):
        band = sum(masks[axis * side + first : axis * side + end])
        own = [region for region in regions if 2 * (region & band).bit_count() > side]
        odd = band ^ sum(own)
        if (
            len(own) == end - first > 1
            and 0 < odd.bit_count() <= 2 * _MOST_LEFT_OVER
            and odd not in made
        ):
            groups = {"within": [*bits_in(odd & band)], "without": [*bits_in(odd & ~band)]}
            named = groups | {"regions": [*map(lowest_bit, own)]}
            fields = {
                name: listed(cell_name(*divmod(slot - HEADER, side)) for slot in slots)
                for name, slots in named.items()
            }
            fields["band"] = lines_name(line, first, end - 1)
            fields["lines"] = phrase("columns" if axis else "rows")
            reason = Reason(LEFTOVERS, fields, [regions[region].place for region in own])
            made[odd] = same_digits(reason, *groups.values())
    return [*made.values()]
