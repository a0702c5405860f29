"""Filling the chapters, so that no puzzle or picture is in a book twice."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from betsukai.checker.verdict import TIME_LIMIT
from betsukai.errors import InputError, ShortfallError
from betsukai.export.selection import Selection, levels_in, rank_of
from betsukai.formats.folders import SETS
from betsukai.formats.sameness import subject_id
from betsukai.formats.sources import Reading
from betsukai.generator.sets.batch import generate, quietly
from betsukai.generator.sets.excluded import Exclusion, names_of
from betsukai.model.english import counted, listed
from betsukai.model.record import Record
from betsukai.printing.publishing.book_file import BookFile
from betsukai.printing.publishing.images import unused
from betsukai.printing.publishing.keys import placed
from betsukai.printing.publishing.memory import Memory, recipe_of, seed_of_step
from betsukai.printing.publishing.plans import Options, Plan
from betsukai.printing.publishing.series import shelf_of
from betsukai.words.wording import Chapter, names_in

_log = logging.getLogger("betsukai")


def chapters_of(
    book: BookFile, memory: Memory, folder: Path, running: Options
) -> tuple[list[Chapter], set[bytes]]:
    """With the digests of the images that they use. `running` are the options of `generate` that
    don't change the puzzles."""
    shelf, volume = shelf_of(book, folder), book.edition.volume or 1
    taken, answers = [*book.excluded, *shelf.records], {*map(subject_id, shelf.records)}
    maker = _Maker(memory, folder / SETS, running, volume, taken, answers, {*shelf.images})
    filled: dict[str, list[Record]] = {}
    # The author's own come first, as those that are made can keep clear of them.
    for plan in sorted(book.chapters, key=lambda plan: not plan.sources):
        with placed(plan.where):
            if not plan.sources and (kept := maker.kept(plan)):
                filled[plan.where] = kept
                continue
            steps = [maker.read(plan)] if plan.sources else list(maker.make(plan))
        records = _rising(steps) if plan.rises else [r for step in steps for r in step]
        filled[plan.where] = _mingled(records) if plan.rises and plan.is_mixed else records
    chapters = []
    for plan in book.chapters:
        records = filled[plan.where]
        if repeats := sum(subject_id(record) in answers for record in records):
            _log.warning(
                f"warning: {plan.where}: another volume has the answers of "
                f"{counted(repeats, 'puzzle')}, as so small a board has few; a larger size has more"
            )
        name, *others = names_in(records, book.design.words)
        title = plan.title or (book.design.words.say("Pencil Puzzles") if others else name)
        chapters.append(Chapter(title, records, plan.introduction, plan.per_page, plan.explains))
    return chapters, maker.used_images - shelf.images


def _rising(steps: list[list[Record]]) -> list[Record]:
    """The board never shrinks, and within a size the levels and scores rise."""
    genres = list(dict.fromkeys(record.puzzle.genre for step in steps for record in step))

    def height(pair: tuple[int, Record]) -> tuple[float, ...]:
        step, record = pair
        puzzle, level = record.puzzle, rank_of(record)
        score = record.grade.score if record.grade else 0
        return genres.index(puzzle.genre), puzzle.width * puzzle.height, level, step, score

    pairs = [(step, record) for step, records in enumerate(steps) for record in records]
    return [record for _, record in sorted(pairs, key=height)]


def _mingled(records: list[Record]) -> list[Record]:
    """The genres take turns, and each still rises."""
    counts, seen = Counter(record.puzzle.genre for record in records), Counter[str]()

    def share(record: Record) -> float:
        seen[genre := record.puzzle.genre] += 1
        return (seen[genre] - 1) / counts[genre]

    return sorted(records, key=share)


@dataclass
class _Maker:
    memory: Memory
    sets: Path
    running: Options
    volume: int
    taken: list[Record]
    shelved: set[str]  # the answers and pictures of the other volumes
    used_images: set[bytes]
    steps_of: Counter[str] = field(default_factory=Counter)

    def read(self, plan: Plan) -> list[Record]:
        [options] = plan.steps
        levels, number = levels_in(options.get("difficulty")), options.get("number")
        reading = Reading(options.get("genre"), ignore_text=options.get("ignore_text", False))
        how = reading, options.get("proof", "cp-sat"), TIME_LIMIT
        chosen = Selection("pdf", levels, True, *how, advance=lambda _: None)
        ids, records, repeats = {record.puzzle.id for record in self.taken}, [], 0
        for record in chosen.records(plan.sources, "source"):
            if record.puzzle.id in ids or subject_id(record) in self.shelved:
                repeats += 1
                continue
            ids.add(record.puzzle.id)
            records.append(record)
            if len(records) == number:
                break
        if repeats := repeats + chosen.repeats:
            _log.warning(f"warning: {plan.where}: {counted(repeats, 'repeated puzzle')} left out")
        if len(records) < (number or 1):
            raise InputError(f"its source has only {counted(len(records), 'new, unique puzzle')}")
        self.taken += records
        return records

    def kept(self, plan: Plan) -> list[Record] | None:
        """The puzzles that this chapter was printed with, unless one must now be kept out."""
        recipe, first = recipe_of(plan, self.memory.seed), plan.steps[0]
        earlier = [records for each, records in self.memory.chapters if each == recipe]
        steps = {step["genre"]: step for step in plan.steps if earlier}.values()
        out = {name for step in steps for name in Exclusion(self._excluded(step)).names}
        for records in earlier:
            if all(r.verdict == "unique" and out.isdisjoint(names_of(r.puzzle)) for r in records):
                _log.info(f"{plan.where}: keeps its {counted(len(records), 'puzzle')}")
                self.steps_of.update(step["genre"] for step in plan.steps)
                self._take(
                    records, unused(first["images"], self.used_images) if "images" in first else {}
                )
                return list(records)
        return None

    def make(self, plan: Plan) -> Iterator[list[Record]]:
        total = sum(step["number"] for step in plan.steps)
        genres = listed(dict.fromkeys(step["genre"] for step in plan.steps))
        _log.info(f"{plan.where}: {counted(total, f'{genres} puzzle')}")
        for step in plan.steps:
            options = step | self.running
            options.update(seed=self._seed_for(step), exclude=self._excluded(step))
            images = unused(step["images"], self.used_images) if "images" in step else {}
            options |= {"images": [file for _, file in images.values()]} if images else {}
            made: Sequence[Record]
            try:
                with quietly():
                    made = generate(**options, under=self.sets)
            except ShortfallError as error:
                if plan.needs_all or not error.made:
                    raise
                made = error.made
            except BaseException as error:
                if hasattr(error, "__notes__"):  # `generate` speaks of its own command
                    error.__notes__ = ["The puzzles so far are safe. To go on, run it again."]
                raise
            records = list(made[: step["number"]])  # an earlier run may have asked for more
            self._take(records, images)
            yield records

    def _take(self, records: Sequence[Record], images: dict[str, tuple[bytes, Path]]) -> None:
        self.taken += records
        titles = {record.puzzle.title for record in records}
        self.used_images |= {digest for title, (digest, _) in images.items() if title in titles}

    def _seed_for(self, step: Options) -> int:
        self.steps_of[genre := step["genre"]] += 1
        seed = step.get("seed", self.memory.seed)
        return seed_of_step(seed, genre, self.steps_of[genre], self.volume)

    def _excluded(self, step: Options) -> list[Record | Path]:
        """Another genre's puzzle matters only for its picture."""
        genre, has_pictures = step["genre"], step.get("theme", "random") != "random"
        rivals = (
            r for r in self.taken if r.puzzle.genre == genre or (has_pictures and r.puzzle.title)
        )
        return [*step.get("exclude", ()), *rivals]
