"""The ways to make each sum of different digits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from betsukai.drawing.figure import TINT, Face, Group, Shape, Tiles, label, rule
from betsukai.model.clues.cages import SumCages
from betsukai.model.clues.cell_clues import SumPair
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame

_MOST_DIGITS = 9  # past which a table would be a book
_MOST_WAYS_IN_LARGE_PRINT = 2


def sum_pages(frame: Frame, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
    """For the digits and the lengths that these puzzles have; none if they have no such sums."""
    sums = [(length, digits) for puzzle in puzzles for length, digits in _sums_in(puzzle)]
    if not sums or (digits := max(most for _, most in sums)) > _MOST_DIGITS:
        return []
    lengths = sorted({length for length, _ in sums if 1 < length <= digits})
    sizes = dict.fromkeys(frame.scale.size(size) for size in (10.5, 9.5, 8.5, 7.5))
    return min((_pages(frame, lengths, digits, size) for size in sizes), key=len) if lengths else []


def ways_of(length: int, digits: int) -> dict[int, list[str]]:
    """By sum, from the least."""
    ways = defaultdict(list)
    for chosen in combinations(range(1, digits + 1), length):
        ways[sum(chosen)].append("".join(map(str, chosen)))
    return dict(sorted(ways.items()))


def _sums_in(puzzle: Puzzle) -> Iterator[tuple[int, int]]:
    """The length of each, and the highest digit."""
    if not isinstance(puzzle, GridPuzzle):
        return
    kinds = [
        *SumPair.KINDS,
        *(k.outlined for k, _ in puzzle.field_clues() if isinstance(k, SumCages)),
    ]
    digits = sum(map(str.isalnum, puzzle.marks))
    yield from ((len(cells), digits) for at, cells in puzzle.groups().items() if at.kind in kinds)


def _pages(frame: Frame, lengths: list[int], digits: int, size: float) -> list[list[Shape]]:
    (width, height), language, head = frame.room, frame.language, frame.column()
    most = _MOST_WAYS_IN_LARGE_PRINT if frame.scale.is_large else None
    about = language.say(
        "After each sum come the sets of different digits, from 1 to {last}, that make it: 13 "
        "stands for 1 and 3. A sum with only one set is in bold. Look for those first.",
        last=digits,
    )
    head.write(about, frame.text_size)
    if most:
        head.write(language.say("Sums with more than two sets are left out."), frame.text_size)
    head.skip(size)
    gap = 1.5 * size
    count = max(1, int((width + gap) // ((12 if most else 14) * size + gap)))
    text = frame.column((width + gap) / count - gap)
    for length in lengths:
        heading = language.count("{count} cell", "{count} cells", length)
        text.add(
            1.4 * size,
            [label(0, size, heading, size, "bold"), rule(0, text.width, 1.4 * size)],
            keeps=True,
        )
        for total, ways in ways_of(length, digits).items():
            if not most or len(ways) <= most:
                _add_sum(text, total, ways, size)
        text.skip(0.8 * size)
    columns = text.pages(height - head.height)
    # The last page's columns are made as nearly level as they can be.
    for share in range(99, 30, -1):
        shorter = text.pages((height - head.height) * share / 100)
        if len(shorter) > count or len(columns) > count:
            break
        columns = shorter
    return [
        [
            *(() if first else head.shapes),
            *(
                Group(place * (text.width + gap), head.height * (not first), column)
                for place, column in enumerate(columns[first : first + count])
            ),
        ]
        for first in range(0, len(columns), count)
    ]


def _add_sum(text: Column, total: int, ways: list[str], size: float) -> None:
    face: Face = "regular" if ways[1:] else "bold"
    said = Column(text.typeface, text.width - 2 * size)
    said.write("   ".join(ways), size, face, leading=1.22)
    strip = Tiles([(0, 0.05 * size, 1.5 * size, said.height)], TINT)
    number = label(1.25 * size, size, str(total), size, face, align="end")
    text.add(said.height, [strip, number, Group(2 * size, 0, said.shapes)])
