"""Other ways to draw a picture. Each makes another puzzle, and none does it any damage.

Mirroring is not among them, as it gives the same puzzle at the same level.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from betsukai.generator.pictures.artwork import PALE, WHOLE, Artwork, Shares
from betsukai.generator.pictures.outline import silhouette_of
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.pictures.pixels import Mask, bounds, core, euler_number, neighbours

_LEAST_SIDE_OF_ANY = 20
_LEAST_SIDE_FOR_BOLD = 18
_PARTS_FOR_A_PALE_ONE = 6
_SIDE_TO_SPARE = 2  # a picture still reads on a board that is this much less than its least
_LEAST_SIDE_TO_SHRINK_TO = 10  # below this, no font's picture does
_PAINT_TOLERANCE = 4  # thin lines come and go with the scale: one part in so many may
_PARTS_FOR_A_HOLLOW = 4  # a picture is bold enough to outline if one part in so many is inside


class Ways:
    """Nothing is drawn until it is asked for, as the first way mostly does."""

    def __init__(self, picture: Picture) -> None:
        self.picture = picture

    def refitted(self) -> Iterator[Picture]:
        """The picture itself, then at other scales and offsets, and with its other inner lines."""
        yield self.picture
        seen = {self.picture.values().tobytes()}
        for other in map(self._drawn, self._true_fits):
            if (cells := other.values().tobytes()) not in seen:
                seen.add(cells)
                yield other

    def restyled(self) -> Iterator[Picture]:
        """Bolder, on a ground, outlined, as a negative, framed and on black, where each suits."""
        for painted in () if self.picture.palette else self._styles():
            yield self._drawn(np.stack([~painted, painted]).astype(np.uint8) * WHOLE)

    def _styles(self) -> Iterator[Mask]:
        picture, whole = self.picture, [fit.argmax(axis=0) > 0 for fit in self._true_fits]
        eulers = set(map(euler_number, whole))  # at a smaller scale, no line may break
        least = (picture.least_side or _LEAST_SIDE_OF_ANY) - _SIDE_TO_SPARE
        least = max(least, _LEAST_SIDE_TO_SHRINK_TO)

        def within(across: int, down: int) -> list[Mask]:
            size = picture.width - across, picture.height - down
            fits = self._fits(size) if whole and min(size) >= least else []
            smaller = (fit.argmax(axis=0) > 0 for fit in fits)
            return [painted for painted in smaller if euler_number(painted) in eulers]

        is_line_drawing = any(map(_is_mostly_pale, picture.artworks))
        if is_line_drawing and min(picture.width, picture.height) >= _LEAST_SIDE_FOR_BOLD:
            yield from map(_emboldened, whole)
        yield from (_on_ground(painted) for painted in within(0, 2) if not _has_base(painted))
        yield from (outline for outline in map(_outlined, whole) if outline is not None)
        if not (picture.is_users_own or picture.is_inverted or is_line_drawing):
            yield from (~np.pad(painted, 1) for painted in within(2, 2) if _is_solid(painted))
        yield from (np.pad(np.pad(each, 1), 1, constant_values=True) for each in within(4, 4))
        if is_line_drawing and not picture.is_inverted:
            yield from (_against_black(np.pad(painted, 2)) for painted in within(4, 4))

    @cached_property
    def _true_fits(self) -> list[Shares]:
        """A user's image was traced from its greys, which keep thin lines that a fit would lose."""
        picture = self.picture
        paint = np.count_nonzero((picture.values() > 0) != picture.is_inverted)
        return [
            shares
            for shares in self._fits((picture.width, picture.height))
            if not picture.is_users_own
            or abs(np.count_nonzero(shares.argmax(axis=0)) - paint) * _PAINT_TOLERANCE <= paint
        ]

    def _fits(self, size: tuple[int, int]) -> list[Shares]:
        return [fit for artwork in self.picture.artworks for fit in artwork.fits(size)]

    def _drawn(self, shares: Shares) -> Picture:
        return self.picture._replace(shares=shares[::-1] if self.picture.is_inverted else shares)


def _is_mostly_pale(artwork: Artwork) -> bool:
    """The negative of such a picture would be like a photograph's."""
    pale = np.count_nonzero(artwork.values == PALE)
    return bool(pale * _PARTS_FOR_A_PALE_ONE > np.count_nonzero(artwork.values))


def _inside(painted: Mask) -> Mask:
    inside: Mask = silhouette_of(painted)[1:-1, 1:-1] > 0
    return inside


def _emboldened(painted: Mask) -> Mask:
    """With an outline two cells thick, but where that would touch what is within."""
    inside = _inside(painted)
    rim = inside & (neighbours(inside) < 4)
    second = inside & ~rim & (neighbours(rim) > 0)
    within = painted & ~rim & ~second
    is_apart = neighbours(within & (neighbours(painted & second) == 0), corners=True) == 0
    bold: Mask = painted | (second & is_apart)
    return bold


def _against_black(painted: Mask) -> Mask:
    """A white line parts the picture from its background."""
    inside = _inside(painted)
    background = ~inside & (neighbours(inside, corners=True) == 0)
    dark: Mask = painted | (background & (neighbours(background) > 1))
    return dark


def _has_base(painted: Mask) -> bool:
    lowest = painted[bounds(painted)][-1]
    return bool(lowest.sum() * 2 > len(lowest))


def _on_ground(painted: Mask) -> Mask:
    """The picture sinks to a blank row above the ground, which is the board's last."""
    rows = painted[bounds(painted)[0]]
    board = np.pad(rows, ((len(painted) - len(rows), 2), (0, 0)))
    board[-1] = True
    return board


def _is_solid(painted: Mask) -> bool:
    """The negative of a line drawing is a black page."""
    return bool(np.count_nonzero(core(painted)) * 2 * _PARTS_FOR_A_HOLLOW >= painted.sum())


def _outlined(painted: Mask) -> Mask | None:
    """None if the picture is too thin for that, or has so many holes that it would be a maze."""
    inside = core(painted)
    blocks = inside[1:, 1:] & inside[1:, :-1] & inside[:-1, 1:] & inside[:-1, :-1]
    hollow = np.zeros_like(inside)
    for y, x in np.ndindex(2, 2):  # slivers stay painted
        hollow[y : y + blocks.shape[0], x : x + blocks.shape[1]] |= blocks
    hollow |= inside & (neighbours(hollow) > 0)
    is_bold = np.count_nonzero(hollow) * _PARTS_FOR_A_HOLLOW >= np.count_nonzero(painted)
    return painted & ~hollow if is_bold and euler_number(painted) >= 0 else None
