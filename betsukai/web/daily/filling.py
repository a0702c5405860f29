"""Filling the days in order, so that nothing repeats and no day depends on a later one.

Workers make each slot's puzzle knowing nothing of the others. Only one that turns out to be a
repeat is made again: from further seeds, and failing that with all that came before kept out.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import date
from functools import cache
from itertools import chain
from pathlib import Path

from betsukai.errors import ShortfallError
from betsukai.export.ledger import digest_of
from betsukai.formats.record import parse_json, stored_record, to_json
from betsukai.generator.sets.batch import generate, quietly
from betsukai.generator.sets.excluded import names_of
from betsukai.model.record import Record
from betsukai.printing.publishing.keys import placed
from betsukai.printing.publishing.plans import Options
from betsukai.runtime.parallel import Workers
from betsukai.runtime.progress import progress_bar
from betsukai.web.daily.memory import Days, Filled
from betsukai.web.daily.series import Slot

# A small board has few answers, such as 646 for a 7x7 Queens. So one may come again under other
# clues, but only after so many puzzles of its genre, or if so many seeds give no other.
_FORGOTTEN_AFTER, _MOST_SEEDS = 100, 8


def filled(
    days: dict[date, list[Filled | Slot]], excluded: list[Record], workers: Workers, progress: bool
) -> Days:
    every = [each for slots in days.values() for each in slots]
    slots = [each for each in every if isinstance(each, Slot)]
    taken = _Taken(
        [*(Filled(r, "", "") for r in excluded), *(e for e in every if isinstance(e, Filled))]
    )
    drafts = workers.map(_draft, (slot.options for slot in slots), len(slots))
    with closing(drafts), progress_bar(progress, "puzzle", total=len(slots)) as advance:

        def fill(slot: Slot) -> Filled:
            with placed(slot.where):
                made = taken.add(_new(slot, next(drafts), taken))
            advance(1)
            return made

        return {
            day: [each if isinstance(each, Filled) else fill(each) for each in of_day]
            for day, of_day in days.items()
        }


class _Taken:
    """The puzzles so far, with their ids, pictures and images as `names`."""

    def __init__(self, earlier: Iterable[Filled]) -> None:
        self.records: list[Record] = []
        self.names: set[str] = set()
        self.digest_of = cache(digest_of)
        for each in earlier:
            self.add(each)

    def add(self, each: Filled) -> Filled:
        self.records.append(each.record)
        self.names.update(names_of(each.record.puzzle), [each.image])
        return each

    def rivals(self, genre: str) -> list[Record]:
        return [record for record in self.records if record.puzzle.genre == genre]


def _one(options: Options) -> Record:
    with quietly():
        return generate(**options)[0]


def _draft(options: Options) -> str | None:
    """A record's line, as that is what a worker can send. An image must wait for its turn."""
    with suppress(ShortfallError):
        return None if "images" in options else to_json(_one(options))
    return None


def _redrawn(options: Options, first: str, taken: _Taken) -> Record | None:
    """The first new puzzle with a new answer; or else the first new puzzle, if there is one."""
    further = (_draft(options | {"seed": options["seed"] + n}) for n in range(1, _MOST_SEEDS))
    recent = {each.solution for each in taken.rivals(options["genre"])[-_FORGOTTEN_AFTER:]}
    spare = None
    for line in filter(None, chain([first], further)):
        record = stored_record(parse_json(line))
        if not taken.names.isdisjoint(names_of(record.puzzle)):
            break  # pictures or puzzles are scarce, and `generate` knows how to find the rest
        if record.solution not in recent:
            return record
        spare = spare or record
    return spare


def _new(slot: Slot, draft: str | None, taken: _Taken) -> Filled:
    if record := draft and _redrawn(slot.options, draft, taken):
        return Filled(record, slot.recipe, slot.name)
    rivals = [*slot.options.get("exclude", ()), *taken.rivals(slot.options["genre"])]
    options: Options = slot.options | {"exclude": rivals}
    if "images" not in options:
        try:
            return Filled(_one(options), slot.recipe, slot.name)
        except ShortfallError as error:
            raise ShortfallError(_for_a_site(str(error))) from None
    for image in _unused(options["images"], taken):
        with suppress(ShortfallError):  # `generate` has warned of it, and another day may suit it
            record = _one(options | {"images": [image]})
            return Filled(record, slot.recipe, slot.name, taken.digest_of(image))
    raise ShortfallError(
        "its images have run out, as none is used twice; add some, or use fewer days"
    )


def _unused(images: Iterable[Path], taken: _Taken) -> Iterator[Path]:
    return (image for image in images if taken.digest_of(image) not in taken.names)


def _for_a_site(shortfall: str) -> str:
    """`generate` counts within its own set, and speaks of its own options."""
    text = shortfall.replace(" after 0", "").replace("a smaller -n", "fewer days")
    return text.replace("fewer puzzles", "fewer days")
