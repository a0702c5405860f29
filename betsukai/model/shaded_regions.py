"""A puzzle whose cells are shaded by rules about its regions."""

from dataclasses import dataclass

from betsukai.errors import InputError
from betsukai.model.clues.field_clues import RegionMap, Regions, regions_in
from betsukai.model.english import counted
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.places import in_words
from betsukai.model.rows import BLANK, FILLED


@dataclass(frozen=True)
class ShadedRegions(GridPuzzle):
    max_side = 50
    marks = BLANK + FILLED
    field_kinds = {"regions": Regions()}

    regions: RegionMap = None  # type: ignore[assignment]

    def check_regions_have(self, least: int) -> None:
        for cells in regions_in(self.regions):
            if len(cells) < least:
                where, size = in_words(cells[0]), counted(len(cells), "cell")
                raise InputError(f"the region at {where} has {size}, and needs {least}")
