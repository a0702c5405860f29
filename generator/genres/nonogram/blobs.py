"""Random pictures with rounded shapes: blurred noise, cut off at a level.

Only integers are used, so that every machine draws the same picture.
"""

from typing import NamedTuple

import numpy as np

from betsukai.generator.genres.nonogram.canvas import EMPTY
from betsukai.runtime.chance import Stream, numbers_below
from betsukai.runtime.jit.kernel import Ints, entry


class Style(NamedTuple):
    blurs: int
    percent: int  # how much is painted
    evenness: int  # in quarters, how far each line is brought to that same share
    is_winding: bool = False  # bands of one width, where the others have blobs of all sizes


# From bold to busy, which is also from easy to hard.
STYLES = (
    Style(32, 62, 2),
    Style(20, 62, 2),
    Style(12, 60, 2),
    Style(8, 60, 2),
    Style(5, 60, 2),
    Style(3, 59, 2),
    Style(2, 58, 2),
    Style(2, 56, 3),
    Style(2, 53, 4),
    Style(2, 49, 4),
    Style(2, 49, 4, is_winding=True),
    Style(2, 46, 4, is_winding=True),
    Style(1, 46, 4, is_winding=True),
    Style(1, 43, 4, is_winding=True),
    Style(1, 40, 4, is_winding=True),
    Style(1, 36, 4, is_winding=True),
    Style(0, 36, 4),
)

_PATCH_BLURS = 10
_WIDER = 2  # how many more blurs make the surroundings that a winding band stands out from


def sketch(width: int, height: int, style: Style, stream: Stream) -> Ints:
    """The option that each cell takes, in reading order and in one colour."""
    if style.is_winding:
        wide = _noise(width + 2 * _WIDER, height + 2 * _WIDER, style.blurs, stream)
        field = wide[_WIDER:-_WIDER, _WIDER:-_WIDER] - _blurred(wide, _WIDER)
    else:
        field = _noise(width, height, style.blurs, stream)
    cells = field.ravel()
    _even_out(cells, width, style.evenness, np.zeros(width + height, np.int64))
    ranked, rank = cells.copy(), len(cells) * style.percent // 100
    ranked.partition(rank)
    options: Ints = EMPTY << (cells <= ranked[rank]).astype(np.int64)
    return options


def colour_in(cells: Ints, width: int, colours: int, percent: int, stream: Stream) -> None:
    """Give patches of the other colours to at most this much of the paint, in even shares."""
    painted = np.flatnonzero(cells != EMPTY)
    share = max(1, min(len(painted) // colours, len(painted) * percent // 100 // (colours - 1)))
    values = 1 + np.argsort(numbers_below(stream, 1 << 30, colours), kind="stable")
    cells[painted] = EMPTY << values[0]
    for value in values[1:]:
        field = _noise(width, len(cells) // width, _PATCH_BLURS, stream).ravel()
        painted = painted[np.argsort(field[painted], kind="stable")]
        cells[painted[:share]], painted = EMPTY << value, painted[share:]


def _noise(width: int, height: int, blurs: int, stream: Stream) -> Ints:
    width, height = width + 2 * blurs, height + 2 * blurs
    return _blurred(numbers_below(stream, 1 << 30, width * height).reshape(height, width), blurs)


def _blurred(field: Ints, blurs: int) -> Ints:
    """Each blur takes a cell off every side."""
    blurred, passes = field.copy(), 2 * blurs
    _blur(blurred.ravel(), field.shape[1], passes)
    return blurred[: field.shape[0] - passes, : field.shape[1] - passes].copy()


@entry
def _even_out(cells: Ints, width: int, quarters: int, means: Ints) -> None:
    """Take from each cell some quarters of its lines' means. `means`, of the columns and then the
    rows, comes as all 0."""
    height = len(cells) // width
    for y in range(height):
        for x in range(width):
            means[x] += cells[y * width + x]
            means[width + y] += cells[y * width + x]
    for line in range(width + height):
        means[line] //= height if line < width else width
    for y in range(height):
        for x in range(width):
            cells[y * width + x] -= (means[x] + means[width + y]) * quarters >> 2


@entry
def _blur(cells: Ints, width: int, passes: int) -> None:
    """A pass gives each cell the mean of a 2x2 square, and spoils the last row and column."""
    for done in range(1, passes + 1):
        for cell in range(len(cells) - done * (width + 1)):
            below = cells[cell + width] + cells[cell + width + 1]
            cells[cell] = (cells[cell] + cells[cell + 1] + below) >> 2
