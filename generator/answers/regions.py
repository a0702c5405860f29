"""Cutting a board into regions."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from betsukai.generator.symmetry import Images
from betsukai.model.places import Cell, neighbours
from betsukai.runtime.jit.bits import bits_in

RegionOf = dict[Cell, int]
_TRIES = 20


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


def is_symmetric(regions: RegionOf, images: Images) -> bool:
    pairs = {
        (n, turn, regions[to]) for at, n in regions.items() for turn, to in enumerate(images[at])
    }
    return len(pairs) == len({pair[:2] for pair in pairs})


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
