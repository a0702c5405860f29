"""A request for a set: everything that decides which puzzles it holds."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import repeat

from betsukai.generator.genre_generator import generator_of
from betsukai.generator.proposal import Order
from betsukai.generator.sets.sizes import width_and_height
from betsukai.model.grades import DIFFICULTIES, EXTREME, MEDIUM
from betsukai.model.puzzle import Fields
from betsukai.model.rows import Grid


@dataclass(frozen=True)
class Request:
    """A field that is None is left out of `set.json`, so a new option doesn't orphan old sets."""

    genre: str
    width: int
    height: int
    difficulty: tuple[str, ...] | None  # None where any level will do
    score: tuple[float, float] | None
    seed: int
    proof: str
    symmetry: str | None
    steps: bool | None
    excluded: str | None  # a hash of the ids that are kept out
    colours: int | None = None
    pattern: Grid | None = None
    theme: str | None = None
    invert: bool | None = None
    threshold: int | None = None
    images: str | None = None  # a hash of the pictures; `width` and `height` are their greatest
    stars: int | None = None
    clues: tuple[int, int] | None = None
    max_changes: int | None = None
    technique: str | None = None
    fair: bool | None = None  # None for true
    operations: str | None = None
    rules: tuple[str, ...] | None = None
    sizes: tuple[str, ...] | None = None  # if several; `width` and `height` are their greatest
    by_size: tuple[Fields, ...] | None = None  # for each, its own value of any field that differs

    @cached_property
    def parts(self) -> list["Request"]:
        """A request for each size."""
        sizes = [width_and_height(size) for size in self.sizes or ()]
        return [
            replace(self, width=width, height=height, sizes=None, by_size=None, **own)
            for (width, height), own in zip(sizes, self.by_size or repeat({}), strict=False)
        ] or [self]

    def part_at(self, index: int) -> tuple["Request", int]:
        """The part that an index belongs to, and the index within it."""
        within, turn = divmod(index, len(self.parts))
        return self.parts[turn], within

    def order(self, index: int) -> Order:
        """Sizes and levels rotate by index, so that any prefix of a set has even shares."""
        if self.sizes:
            return Request.order(*self.part_at(index))
        names = self.difficulty or DIFFICULTIES[:EXTREME]
        name = names[index % len(names)]
        any_level = not self.difficulty and bool(self.theme or self.images or self.pattern)
        return Order(
            self.genre,
            self.width,
            self.height,
            level=MEDIUM if any_level else DIFFICULTIES.index(name),
            symmetry=self.symmetry or "none",
            any_level=any_level,
            colours=self.colours or 1,
            pattern=self.pattern,
            stars=self.stars or 0,
            has_precedent=self._is_usual(name)
            or (name in names[:index] if self.difficulty else index > 0),
            clues=self.clues,
            # A user's own picture matters more than its probes, as does a pattern at any level.
            fair=self.fair is None and not self.images and not (self.pattern and any_level),
            technique=self.technique,
            operations=self.operations,
            rules=self.rules or (),
        )

    def _is_usual(self, level: str) -> bool:
        """Whether such puzzles are known to be found: a usual level, on a board that has room."""
        generator = generator_of(self.genre)
        is_narrowed = self.score or self.clues or self.technique or self.pattern or self.operations
        is_roomy = min(self.width, self.height) >= generator.default_size
        return (
            is_roomy
            and not is_narrowed
            and level in generator.usual_levels(self.width * self.height)
        )

    @cached_property
    def stream_key(self) -> int:
        """With the seed and an index, it decides a puzzle. How that is proved and told does not."""
        asked = replace(self, proof="", steps=None, excluded=None).fields()
        return int.from_bytes(
            hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).digest()[:8]
        )

    def fields(self) -> Fields:
        given = {name: value for name, value in asdict(self).items() if value is not None}
        as_stored: Fields = json.loads(json.dumps(given))
        return as_stored

    def folder_name(self) -> str:
        levels = self.difficulty[0] if self.difficulty and len(self.difficulty) == 1 else "mixed"
        tag = hashlib.sha256(json.dumps(self.fields(), sort_keys=True).encode()).hexdigest()[:6]
        size = (
            "images" if self.images else f"{'up-to-' * bool(self.sizes)}{self.width}x{self.height}"
        )
        theme = self.theme and self.theme.replace(",", "-")
        parts = (self.genre, *(self.rules or ()), size, theme, levels, f"seed{self.seed}", tag)
        return "-".join(filter(None, parts))
