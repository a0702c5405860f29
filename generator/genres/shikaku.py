"""Shikakus: rectangles that are cut anew, and numbers that move in them, until those fix them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from betsukai.generator.changing import changed_to_level
from betsukai.generator.genre_generator import GenreGenerator
from betsukai.generator.proposal import Order, Proposal
from betsukai.generator.sketches import Changes, mended
from betsukai.generator.symmetry import HALF_TURN, MIRROR, NONE, Images, cell_images, unmatched
from betsukai.generator.taste import Taste, Trait, clues_a_cell, largest_number
from betsukai.genres.shikaku import Rectangle, Shikaku
from betsukai.model.layers import Walls
from betsukai.model.places import Cell
from betsukai.model.rows import BLANK, Grid
from betsukai.runtime.budget import STEPS_USED, Budget
from betsukai.runtime.chance import Stream, random_from

Tiling = dict[Rectangle, Cell]  # with where its number stands

_LARGEST = (9, 10, 12, 12, 12)  # an area, by level
_LONGEST = 8
_MOST_TO_CUT_ANEW, _TRIES = 48, 10
_CHANCE_TO_CUT_ANEW = 0.3
_PAIRINGS = 12
_STEPS_A_CELL = 5_000


@dataclass
class _Cuts(Changes[Tiling]):
    warmth, reach = 1.5, 10
    blank: Shikaku
    largest: int
    images: Images

    def puzzle(self, sketch: Tiling) -> Shikaku:
        rows = [[BLANK] * self.blank.width for _ in range(self.blank.height)]
        for rectangle, (y, x) in sketch.items():
            rows[y][x] = str(rectangle.height * rectangle.width)
        return self.blank.unchecked(clues=tuple(map(tuple, rows)))

    def solution(self, sketch: Tiling) -> Grid:
        owner = {cell: rectangle for rectangle in sketch for cell in rectangle.cells}
        xs, ys = range(self.blank.width), range(self.blank.height)
        return Walls.numbered([owner[y, x] for x in xs] for y in ys)

    def changed(self, sketch: Tiling, cell: Cell, random: Random) -> Tiling | None:
        if random.random() < _CHANCE_TO_CUT_ANEW:
            return self._paired(self.cut_anew(sketch, cell, random), random)
        [own] = _meeting(sketch, Rectangle(*cell, 1, 1))
        moved = sketch | {own: random.choice([at for at in own.cells if at != sketch[own]])}
        return self._paired(moved, random, own)

    def _paired(
        self, tiling: Tiling | None, random: Random, moved: Rectangle | None = None
    ) -> Tiling | None:
        """A number with no image draws another there, which may leave a third with none."""
        if tiling is None or len(self.images[0, 0]) == 1:
            return tiling
        owners = {at: each for each in tiling for at in _cells_of(each)}
        for _ in range(_PAIRINGS):
            if not (lone := unmatched({*tiling.values()}, self.images)):
                break
            own = moved or owners[random.choice(sorted(lone))]
            at, image = self.images[tiling[own] if moved else random.choice(_cells_of(own))]
            tiling[own], tiling[owners[image]], moved = at, image, None
        return tiling

    def flaws(self, sketch: Tiling, *, is_eased: bool = False) -> float:
        return len(unmatched({*sketch.values()}, self.images))

    def cut_anew(self, sketch: Tiling, cell: Cell, random: Random) -> Tiling | None:
        """The least block of whole rectangles round a cell and some neighbours."""
        y, x = max(0, cell[0] - random.randrange(2)), max(0, cell[1] - random.randrange(2))
        block, before = Rectangle(y, x, 2, 2), None
        while block != before:
            before, parts = block, _meeting(sketch, block)
            top, left = min(part.top for part in parts), min(part.left for part in parts)
            foot, right = max(p.top + p.height for p in parts), max(p.left + p.width for p in parts)
            block = Rectangle(top, left, foot - top, right - left)
        for _ in range(_TRIES if block.height * block.width <= _MOST_TO_CUT_ANEW else 0):
            if tiles := self._tiled(block, random):
                rest = {each: number for each, number in sketch.items() if each not in parts}
                return rest | {tile: random.choice(tile.cells) for tile in tiles}
        return None

    def _tiled(self, block: Rectangle, random: Random) -> list[Rectangle] | None:
        """Each starts at the first free cell. None if that leaves a cell alone."""
        free, tiles = dict.fromkeys(block.cells), []
        while free:
            y, x = next(iter(free))
            room = next(
                n for n in range(1, _LONGEST + 1) if (y, x + n) not in free or n == _LONGEST
            )
            heights = range(1, 1 + min(_LONGEST, block.top + block.height - y))
            sizes = [
                (h, w) for h in heights for w in range(1, room + 1) if 1 < h * w <= self.largest
            ]
            if not sizes:
                return None
            [size] = random.choices(sizes, [h * w * min(h, w) for h, w in sizes])
            tiles.append(Rectangle(y, x, *size))
            for at in tiles[-1].cells:
                del free[at]
        return tiles

    def first(self, block: Rectangle, random: Random) -> list[Rectangle]:
        """A large block is halved, and its halves are cut."""
        top, left, height, width = block
        while height * width <= _MOST_TO_CUT_ANEW:
            if tiles := self._tiled(block, random):
                return tiles
        if height > width:
            cut = random.randint(2, height - 2)
            halves = (top, left, cut, width), (top + cut, left, height - cut, width)
        else:
            cut = random.randint(2, width - 2)
            halves = (top, left, height, cut), (top, left + cut, height, width - cut)
        return [tile for half in halves for tile in self.first(Rectangle(*half), random)]


@lru_cache(maxsize=4096)
def _cells_of(rectangle: Rectangle) -> Sequence[Cell]:
    return rectangle.cells


def _meeting(sketch: Tiling, block: Rectangle) -> list[Rectangle]:
    top, left, height, width = block
    return [
        each
        for each in sketch
        if -each.height < each.top - top < height and -each.width < each.left - left < width
    ]


def draft(order: Order, stream: Stream, budget: Budget) -> Proposal | None:
    random, blank = random_from(stream), Shikaku([[BLANK] * order.width] * order.height)
    cells = blank.answer.cells
    largest = min(_LARGEST[order.level] + len(cells) // 100, len(cells) // 4)
    changes = _Cuts(blank, largest, cell_images(order.symmetry, order.width, order.height))
    changes.taste = None if order.symmetry == NONE else Taste((), order)
    budget.meter[STEPS_USED] += _STEPS_A_CELL * len(cells)
    tiles = changes.first(Rectangle(0, 0, order.height, order.width), random)
    tiling = {tile: random.choice(tile.cells) for tile in tiles}
    for cell in random.sample(cells, len(cells) // 2):  # which hides the cuts that halved it
        tiling = changes.cut_anew(tiling, cell, random) or tiling
    first = mended(changes, tiling, random, budget)
    return changed_to_level(changes, first, order, random, budget) if first else None


GENERATOR = GenreGenerator(
    draft,
    default_size=10,
    fewest_cells=(1, 25, 64),
    sides=(4, 30),
    symmetries=(NONE, HALF_TURN, MIRROR),
    taste=(
        Trait("numbers for each cell", clues_a_cell, most=0.28),
        Trait("the largest number", largest_number, 6),
    ),
    effort=lambda cells: 30_000 * cells**2,
)
