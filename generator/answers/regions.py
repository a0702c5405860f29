"""Cutting a board into regions, and moving the borders between them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from random import Random

from betsukai.generator.symmetry import Images
from betsukai.model.places import Cell, cut_off, neighbours, pieces_of
from betsukai.runtime.jit.bits import bits_in

RegionOf = dict[Cell, int]
_TRIES = 20
_LOOSE = 1.3  # times the mean size, from which a region takes any cell


def grown(seeds: Sequence[Cell], width: int, height: int, least: int, random: Random) -> RegionOf:
    """A region from each seed. Once each has the least size, if it can, some grow far quicker."""
    regions = {seed: number for number, seed in enumerate(seeds)}
    fronts = {number: [seed] for number, seed in enumerate(seeds)}
    paces = {number: random.random() ** 3 + 0.01 for number in fronts}
    sizes = dict.fromkeys(fronts, 1)
    while fronts:
        growing = [number for number in fronts if sizes[number] < least] or list(fronts)
        (number,) = random.choices(growing, [paces[number] for number in growing])
        front = fronts[number]
        cell = front[-1] if random.random() < 0.5 else random.choice(front)
        free = [
            (y, x)
            for y, x in neighbours(cell)
            if 0 <= y < height and 0 <= x < width and (y, x) not in regions
        ]
        if free:
            front.append(random.choice(free))
            regions[front[-1]], sizes[number] = number, sizes[number] + 1
        else:
            front.remove(cell)
            if not front:
                del fronts[number]
    return regions


def merged(regions: RegionOf, count: int, random: Random) -> RegionOf | None:
    """The regions joined in connected groups of so many, or None if that was not to be."""
    touching = defaultdict[int, set[int]](set)
    for cell, number in regions.items():
        touching[number] |= {regions.get(near, number) for near in neighbours(cell)}
    for _ in range(_TRIES):
        left, group_of = set(touching), dict[int, int]()
        while left:
            group: list[int] = []
            choices = left
            while len(group) < count and choices:
                # Those with the fewest others left to join go first.
                group.append(
                    min(
                        sorted(choices), key=lambda n: len(touching[n] & left) + 2 * random.random()
                    )
                )
                left = left - {group[-1]}
                choices = set().union(*(touching[number] for number in group)) & left
            if len(group) < count:
                break
            group_of |= dict.fromkeys(group, group[0])
        if len(group_of) == len(touching):
            return {cell: group_of[number] for cell, number in regions.items()}
    return None


def with_cell_moved(
    regions: RegionOf, cell: Cell, smallest: int, random: Random
) -> RegionOf | None:
    """A cell given to a neighbouring region, if its own stays in one piece and large enough."""
    own = regions[cell]
    others = sorted({regions.get(near, own) for near in neighbours(cell)} - {own})
    rest = (
        [other for other, number in regions.items() if number == own and other != cell]
        if others
        else []
    )
    if len(rest) < max(smallest, 1) or cut_off(rest):
        return None
    return regions | {cell: random.choice(others)}


def with_way_cut(
    regions: RegionOf, cell: Cell, fixed: set[Cell], smallest: int, random: Random
) -> RegionOf | None:
    """A cell given to a neighbouring region, with the shortest way there. Half of the regions are
    passed over, or a cell could only ever go to the nearest."""
    own, ways = regions[cell], {cell: [cell]}
    whole = {at for at, number in regions.items() if number == own}
    takers = {number for number in sorted({*regions.values()} - {own}) if random.random() < 0.5}
    for here in (queue := [cell]):
        others = sorted(takers.intersection(map(regions.get, neighbours(here))))
        if others and (rest := _rest_of(whole, ways[here], fixed, smallest)):
            return regions | dict.fromkeys(whole - rest, random.choice(others))
        for near in random.sample(neighbours(here), 4):
            if regions.get(near) == own and near not in ways and near not in fixed:
                ways[near] = [*ways[here], near]
                queue.append(near)
    return None


def squeezed(
    regions: RegionOf, cell: Cell, reach: int, fixed: set[Cell], smallest: int, random: Random
) -> RegionOf | None:
    """A cell's region gives all that it can, within reach of that cell, to large neighbours."""
    own, sizes, after = regions[cell], Counter(regions.values()), dict(regions)
    whole = {at for at, number in regions.items() if number == own}
    loose = _LOOSE * len(regions) / len(sizes)
    takers = {n for n in sorted(sizes.keys() - {own}) if random.random() < (sizes[n] / loose) ** 3}
    spare = [
        (y, x) for y, x in sorted(whole - fixed) if max(abs(y - cell[0]), abs(x - cell[1])) <= reach
    ]
    random.shuffle(spare)
    before = None
    while whole != before:
        before = whole
        for here in spare:
            others = sorted(takers.intersection(map(after.get, neighbours(here))))
            if others and here in whole and (rest := _rest_of(whole, [here], fixed, smallest)):
                after |= dict.fromkeys(whole - rest, max(others, key=sizes.__getitem__))
                whole = rest
    return None if after == regions else after


def _rest_of(
    whole: set[Cell], gone: list[Cell], fixed: set[Cell], smallest: int
) -> set[Cell] | None:
    """A region without some cells and all that they cut off, if that holds its `fixed` cells and
    is large enough."""
    rest, *more = pieces_of(whole.difference(gone), whole & fixed)
    return None if more or len(rest) < smallest else rest


def is_symmetric(regions: RegionOf, images: Images) -> bool:
    pairs = {
        (n, turn, regions[to]) for at, n in regions.items() for turn, to in enumerate(images[at])
    }
    return len(pairs) == len({pair[:2] for pair in pairs})


def _partners(regions: RegionOf, images: Images) -> dict[int, list[int]]:
    """By region of a symmetric map, its images."""
    return {
        n: [regions[to] for to in images[at]]
        for n, at in {n: at for at, n in regions.items()}.items()
    }


def mirrored(before: RegionOf, after: RegionOf, images: Images, smallest: int) -> RegionOf | None:
    """A change to a symmetric map, with its images, if all regions stay whole and large enough."""
    partners, moved = _partners(before, images), after.items() - before.items()
    both = before | {
        to: other
        for at, n in sorted(moved)
        for to, other in zip(images[at], partners[n], strict=True)
    }
    touched = {regions[at] for at, _ in moved for regions in (before, after)}
    wholes = ([at for at, n in both.items() if n == number] for number in touched)
    is_sound = is_symmetric(both, images) and all(
        len(w) >= smallest and not cut_off(w) for w in wholes
    )
    return both if is_sound else None


def traded(regions: RegionOf, images: Images, tries: int, random: Random) -> RegionOf:
    """Again and again, a cell goes to a neighbouring region for one of that one's, and so do their
    images."""
    stride = 2 + max(x for _, x in regions)  # as bits, with a column between rows to stop a spread
    region_at = {y * stride + x: number for (y, x), number in regions.items()}
    images_at = {y * stride + x: [v * stride + u for v, u in images[y, x]] for y, x in regions}
    cells, bits = [*region_at], defaultdict[int, int](int)
    for cell, number in region_at.items():
        bits[number] |= 1 << cell

    def spread(some: int) -> int:
        return some | some << 1 | some >> 1 | some << stride | some >> stride

    def is_whole(region: int) -> bool:
        reached, before = region & -region, 0
        while reached != before:
            reached, before = spread(reached) & region, reached
        return reached == region

    def swap(pairs: set[tuple[int, ...]]) -> None:
        for one, two in pairs:
            first, second = region_at[two], region_at[one] = region_at[one], region_at[two]
            bits[first] ^= 1 << one | 1 << two
            bits[second] ^= 1 << one | 1 << two

    steps = random.choices((-stride, -1, 1, stride), k=tries)
    for cell, step in zip(random.choices(cells, k=tries), steps, strict=True):
        if (own := region_at[cell]) != (other := region_at.get(cell + step, own)):
            back = random.choice([*bits_in(spread(bits[own]) & bits[other])])
            pairs = {
                (*sorted(pair),) for pair in zip(images_at[cell], images_at[back], strict=True)
            }
            if len({*images_at[cell], *images_at[back]}) == 2 * len(pairs):
                swap(pairs)
                if not (is_whole(bits[own]) and is_whole(bits[other])):
                    swap(pairs)
    return dict(zip(regions, region_at.values(), strict=True))
