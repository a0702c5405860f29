"""A picture at the size of a board, before it is a puzzle."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

WHOLE = 255
# What the icon font asks to go with each picture that is drawn from it.
ICON_SOURCE = "Picture adapted from Material Design Icons by Pictogrammers"
ICON_CREDIT = f"{ICON_SOURCE}, Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0)"
_ALWAYS_TO_SPARE = 2

# By value, row and column: how much of a cell a value covers, up to WHOLE. Value 0 is blank.
Shares = NDArray[np.uint8]
Palette = tuple[tuple[str, str], ...]


class Picture(NamedTuple):
    """All that a worker needs, since it may not see the file that the picture came from."""

    shares: Shares
    palette: Palette  # a letter and a colour for each value after 0; empty in black and white
    title: str
    licence: str | None
    percent_to_spare: int  # to change more of its cells than this would spoil it

    @property
    def width(self) -> int:
        return int(self.shares.shape[2])

    @property
    def height(self) -> int:
        return int(self.shares.shape[1])

    @property
    def most_changes(self) -> int:
        return max(_ALWAYS_TO_SPARE, self.width * self.height * self.percent_to_spare // 100)

    def values(self) -> NDArray[np.int64]:
        """The value that covers most of each cell."""
        values: NDArray[np.int64] = self.shares.argmax(axis=0).astype(np.int64)
        return values
