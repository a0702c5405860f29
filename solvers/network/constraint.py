"""A constraint as a genre states it."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from struct import Struct
from typing import NamedTuple
from zlib import crc32

from betsukai.model.clues.field_clues import Sites
from betsukai.model.layers import Layer
from betsukai.model.places import Cell, Place, Way, cell_place, link
from betsukai.solvers.engine.board import HEADER
from betsukai.solvers.engine.narration import Narrator, View
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.network.board import CLUES, HEAD, NOWHERE, PARAMETERS


class Slots(NamedTuple):
    """Where a layer's places are on the board. One that is off it is NOWHERE."""

    layer: Layer
    sites: Sites

    @property
    def size(self) -> int:
        return HEADER + len(self.layer.places) + len(self.sites.places)

    def of(self, place: Place) -> int:
        return HEADER + self.layer.index.get(place, NOWHERE - HEADER)

    def cell(self, cell: Cell) -> int:
        return HEADER + self.layer.index.get(cell_place(cell), NOWHERE - HEADER)

    def link(self, cell: Cell, way: Way) -> int:
        return self.of(link(cell, way))

    def clue(self, cell: Cell) -> int:
        """The flag that says whether a cell's clue is on the board. Thinning leaves some off."""
        return HEADER + len(self.layer.places) + cell[0] * self.layer.width + cell[1]

    def flag(self, clue: Place) -> int:
        """The same for a clue anywhere."""
        return HEADER + len(self.layer.places) + self.sites.index[clue]


class Reason(NamedTuple):
    """A technique in one spot: the fields of its sentence, and the clues that it rests on.

    Every sentence also has `results`, and `found`, the places that the move decides.
    `flags` are the slots of those clues that may be thinned away.
    """

    technique: Technique
    fields: Mapping[str, object] = {}
    clues: Sequence[Place] = ()
    flags: Sequence[int] = ()

    def of(self, technique: Technique) -> "Reason":
        """Another technique in the same spot."""
        return Reason(technique, self.fields, self.clues, self.flags)


class Scene(NamedTuple):
    """A move, with only as much known as it needs."""

    narrator: Narrator
    view: View
    detail: int
    keeps: dict[int, int]
    whole: View  # all that was known
    start: View  # before any rule was used


class Constraint(NamedTuple):
    """`facts` gives more fields for the sentence, from what the constraint saw. Its `clues` are
    more that the move rests on.

    Marks among the `counted` options are never forgotten, so that its numbers match the board.
    Nor is anything that the board shows, if it `lists_ways`, so that it lists none that is gone.
    """

    row: bytes
    reason: Reason
    facts: Callable[[Scene], Mapping[str, object]] = lambda scene: {}
    counted: int = 0
    lists_ways: bool = False


class ConstraintGroup(NamedTuple):
    """Constraints whose rows are in one piece. Only words need `each` of them."""

    row: bytes
    each: Callable[[], Iterable[Constraint]]


Constraints = Constraint | ConstraintGroup


def joined(constraints: Sequence[Constraint]) -> ConstraintGroup:
    return ConstraintGroup(b"".join([each.row for each in constraints]), lambda: constraints)


def one_by_one(stated: Iterable[Constraints]) -> list[Constraint]:
    return [
        each
        for some in stated
        for each in (some.each() if isinstance(some, ConstraintGroup) else [some])
    ]


class Row(NamedTuple):
    """A constraint's numbers, read back."""

    written: bytes
    head: list[int]
    flags: list[int]
    scope: list[int]
    parameters: list[int]


def rows_in(written: bytes) -> Iterator[Row]:
    numbers, at = array("q", written).tolist(), 0
    while at < len(numbers):
        sizes = HEAD, *numbers[at + CLUES : at + PARAMETERS + 1]
        ends = [*accumulate(sizes, initial=at)]
        yield Row(written[8 * at : 8 * ends[-1]], *(numbers[a:b] for a, b in pairwise(ends)))
        at = ends[-1]


@cache
def code_of(name: str) -> int:
    """A technique's name as a number, for a row's head."""
    return crc32(name.encode())


def row_of(
    kind: int,
    reason: Reason,
    scope: Sequence[int],
    parameters: Sequence[int],
    own: int = 0,
    more: bytes = b"",
) -> bytes:
    """`more` are further parameters, `packed` once for several rows."""
    flags, technique = reason.flags or (NOWHERE,), reason.technique
    sizes = len(flags), len(scope), len(parameters) + len(more) // 8
    head = kind, technique.tier, code_of(technique.name), *sizes, own, 0, *flags
    if isinstance(scope, array):  # a long scope that several rows share
        return b"".join((packed(head), scope, packed(parameters), more))
    return _packer(len(head) + len(scope) + len(parameters))(*head, *scope, *parameters) + more


def packed(numbers: Sequence[int]) -> bytes:
    return _packer(len(numbers))(*numbers)


@lru_cache(maxsize=1024)
def _packer(count: int) -> Callable[..., bytes]:
    return Struct(f"{count}q").pack
