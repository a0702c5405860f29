"""A variant Sudoku: givens, boxes or regions, and any mix of further rules."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Self, cast

from betsukai.errors import InputError
from betsukai.genres import declared
from betsukai.model.boxes import Box, Boxes, default_box
from betsukai.model.checks import Check, all_different
from betsukai.model.clues.field_clues import RegionMap, Regions, Sites, Size, regions_in, renumbered
from betsukai.model.clues.variants.field import Rules, VariantRules
from betsukai.model.clues.variants.plain import checks_of
from betsukai.model.clues.variants.rule import Rule, groups_of
from betsukai.model.clues.variants.spots import as_answered, spots_of
from betsukai.model.english import counted
from betsukai.model.latin import Latin
from betsukai.model.messages import phrase
from betsukai.model.places import Cell, Place, cell_name, in_words
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.model.symmetries import ALL_TURNS, KEEPING_THE_CORNER, Turn
from betsukai.model.units import Unit, Units, boxes_of, diagonals_of, lines_of, regions_of

_FAMILY = {(): "sudoku", ("diagonal",): "diagonal", ("killer",): "killer"}


class _AnyBoxes(Boxes):
    """Empty where the regions are no boxes."""

    follows = True

    def checked(self, name: str, value: Any, size: Size) -> Box:
        return value if value == () else super().checked(name, value, size)

    def default(self, size: Size) -> Box:
        return cast(Box, ())

    def typed(self, value: Box) -> list[str]:
        return super().typed(value) if value else [""]

    def turned(self, value: Box, turn: Turn, size: Size) -> Box:
        return value and super().turned(value, turn, size)


class _AnyRegions(Regions):
    """At first they are the usual boxes. If they are the rows, it is a plain Latin square."""

    def default(self, size: Size) -> RegionMap:
        return _map_of(default_box(size[0]))


@dataclass(frozen=True)
class Variant(Latin):
    """It always has its `regions`, and has a `box` too if they are boxes."""

    genre = "variant"
    max_side = 16
    field_kinds = {
        "box": _AnyBoxes(),
        "regions": _AnyRegions(may_be_in_pieces=True),
        "rules": VariantRules(),
    }

    rules: Rules = ()
    box: Box = None  # type: ignore[assignment]
    regions: RegionMap = None  # type: ignore[assignment]

    def __post_init__(self) -> None:
        if self.regions is None and self.box:
            side = len(self._checked_clues())
            object.__setattr__(
                self, "regions", _map_of(Boxes().checked("", self.box, (side, side)))
            )
        super().__post_init__()
        side, regions = self.width, renumbered(self.regions)
        shapes = [(width, side // width) for width in range(2, side) if side % width == 0]
        box = next((shape for shape in shapes if _map_of(shape) == regions), ())
        if self.box and self.box != box:
            raise InputError("a variant has boxes or regions, and this has both")
        vars(self).update(box=box, regions=regions)
        for cells in regions_in(regions):
            if len(cells) != side:
                size = f"{counted(len(cells), 'cell')}, and needs {side}"
                raise InputError(f"the region at {in_words(cells[0])} has {size}")

    @property
    def has_regions(self) -> bool:
        return any(len({*row}) > 1 for row in self.regions)

    @property
    def plain_units(self) -> Units:
        """Those that it has without its rules."""
        regions = boxes_of(self.box) if self.box else regions_of(self.regions) * self.has_regions
        return lines_of(*self.size) + regions

    @cached_property
    def units(self) -> Units:
        """One that a rule adds has that rule's place."""
        added = (
            Unit(rule.place, self._name_of(rule, cells), tuple(sorted(cells)))
            for rule in self.rules
            for cells in groups_of(rule, self)
        )
        return (*self.plain_units, *added)

    def _name_of(self, rule: Rule, cells: Sequence[Cell]) -> str:
        if rule.kind == "disjoint-groups":
            return phrase("the disjoint group of {cell}", cell=cell_name(*min(cells)))
        if rule.kind.endswith("diagonal"):
            return diagonals_of(self.width)[(0, 0) not in cells].name
        return phrase("the shaded region at {cell}", cell=cell_name(*min(cells)))

    @property
    def turns(self) -> tuple[Turn, ...]:  # type: ignore[override]
        """Indexers count from the top left, and so do the disjoint groups of a jigsaw."""
        kinds = {rule.kind for rule in self.rules}
        if "disjoint-groups" in kinds and not self.box:
            return ALL_TURNS[:1]
        return KEEPING_THE_CORNER if kinds & {"column-indexer", "row-indexer"} else ALL_TURNS

    @cached_property
    def sites(self) -> Sites:
        return Sites(self.size, more=[rule.place for rule in self.rules])

    def groups(self) -> dict[Place, Sequence[Cell]]:
        groups = {unit.place: unit.cells for unit in self.plain_units}
        return {**groups, **{r.place: r.cells or sum(groups_of(r, self), ()) for r in self.rules}}

    def clue_names(self) -> dict[Place, str]:
        return {at: name for at, name in super().clue_names().items() if at.kind != "region"}

    def checks(self) -> Iterator[Check]:
        plain = (all_different(unit.cells, unit.name) for unit in self.plain_units)
        return chain(plain, *(checks_of(rule, self) for rule in self.rules))

    def spots_for(self, solution: Grid) -> list[str]:
        spots = spots_of(self.rules, self.width)
        found = (next(as_answered(spot.rule, self, solution), None) for spot in spots)
        return [*"".join(solution), *(rule.text if rule else BLANK for rule in found)]

    def fields(self) -> Fields:
        fields = super().fields()
        del fields["regions" if self.box else "box"]
        return fields

    def typed(self) -> list[str]:
        box = [f"box: {Boxes().typed(self.box)[0]}"] if self.box else []
        regions: list[str] = [] if self.box else ["regions:", *Regions().typed(self.regions)]
        return [*box, *map("".join, self.clues), *regions, "rules:", *(r.text for r in self.rules)]

    @classmethod
    def from_fields(cls, fields: Fields, credits: Fields) -> Self:
        clues = fields.get("clues")
        if (
            cls is Variant
            and isinstance(clues, Sequence)
            and cls.max_side < len(clues) <= Latin.max_side
        ):
            with suppress(InputError):  # a simpler genre may be larger than a variant can
                if not isinstance(simpler := _OfAnySize.from_fields(fields, credits), Variant):
                    return cast(Self, simpler)
        return cast(Self, super().from_fields(fields, credits).simplest())

    def simplest(self) -> Puzzle:
        """A puzzle that is just a Sudoku, a killer, a jigsaw or a diagonal is of that genre."""
        genre = _FAMILY.get(tuple({rule.kind: None for rule in self.rules}))
        fields: Fields = {"clues": self.clues, "box": self.box, "regions": self.regions}
        fields["cages"] = [{"cells": rule.cells, "target": rule.value} for rule in self.rules]
        if not self.box:
            genre = "jigsaw" if self.has_regions and not self.rules else None
        credits = {name: getattr(self, name) for name in ("title", "author", "licence")}
        try:
            return declared(genre).puzzle.from_fields(fields, credits) if genre else self
        except InputError:  # its cages overlap or lack a sum, or a region is in pieces
            return self

    @cached_property
    def id(self) -> str:
        simplest = self.simplest()
        return super().id if simplest is self else simplest.id

    def _canonical_text(self) -> str:
        def text_of(turn: Turn) -> str:
            clues, _, regions, rules = self._turned(turn).values()
            return repr([clues, regions, sorted(map(_without_direction, rules))])

        return min(map(text_of, self.turns))


class _OfAnySize(Variant):
    max_side = Latin.max_side


def _without_direction(rule: Rule) -> str:
    """A little killer says the same from either end."""
    is_turned = rule.kind == "little-killer" and rule.cells[-1] < rule.cells[0]
    return (rule._replace(cells=rule.cells[::-1]) if is_turned else rule).text


def _map_of(box: Box) -> RegionMap:
    (width, height), side = box, range(box[0] * box[1])
    return tuple(tuple(y // height * height + x // width for x in side) for y in side)
