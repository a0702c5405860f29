"""Filling the chapters, so that no puzzle or picture is in a book twice."""

import hashlib
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from betsukai.checker.verdict import TIME_LIMIT
from betsukai.errors import InputError, ShortfallError
from betsukai.export.selection import Selection, levels_in
from betsukai.export.wording import LEVELS, Chapter, level_of, names_in
from betsukai.generator.sets.batch import generate, quietly
from betsukai.grid.words import counted
from betsukai.publishing.book_file import BookFile
from betsukai.publishing.images import unused
from betsukai.publishing.keys import placed
from betsukai.publishing.plans import Options, Plan
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.record import Record

_log = logging.getLogger("betsukai")


def chapters_of(book: BookFile, sets: Path, **running: Any) -> list[Chapter]:
    """`running` are the options of `generate` that don't change the puzzles."""
    maker = _Maker(book.seed, sets, running, list(book.excluded))
    filled: dict[str, list[Record]] = {}
    # The author's own come first, as those that are made can keep clear of them.
    for plan in sorted(book.chapters, key=lambda plan: not plan.sources):
        with placed(plan.where):
            steps = [maker.read(plan)] if plan.sources else list(maker.make(plan))
        filled[plan.where] = _rising(steps) if plan.rises else [r for step in steps for r in step]
    chapters = []
    for plan in book.chapters:
        records = filled[plan.where]
        name, *others = names_in(records, book.design.words)
        title = plan.title or (book.design.words.say("Pencil Puzzles") if others else name)
        chapters.append(Chapter(title, records, plan.introduction, plan.per_page, plan.explains))
    return chapters


def _rising(steps: list[list[Record]]) -> list[Record]:
    """The board never shrinks, and within a size the levels and scores rise."""
    genres = list(dict.fromkeys(record.puzzle.genre for step in steps for record in step))

    def height(pair: tuple[int, Record]) -> tuple[float, ...]:
        step, record = pair
        puzzle, level = record.puzzle, list(LEVELS).index(level_of(record))
        score = record.grade.score if record.grade else 0
        return genres.index(puzzle.genre), puzzle.width * puzzle.height, step, level, score

    pairs = [(step, record) for step, records in enumerate(steps) for record in records]
    return [record for _, record in sorted(pairs, key=height)]


@dataclass
class _Maker:
    seed: int
    sets: Path
    running: Options
    taken: list[Puzzle]
    used_images: set[bytes] = field(default_factory=set)
    steps_of: Counter[str] = field(default_factory=Counter)

    def read(self, plan: Plan) -> list[Record]:
        [options] = plan.steps
        levels, number = levels_in(options.get("difficulty")), options.get("number")
        how = options.get("genre"), options.get("proof", "cp-sat"), TIME_LIMIT
        chosen = Selection("pdf", levels, True, *how, advance=lambda _: None)
        ids, records, repeats = {puzzle.id for puzzle in self.taken}, [], 0
        for record in chosen.records(plan.sources, "source"):
            if record.puzzle.id in ids:
                repeats += 1
                continue
            ids.add(record.puzzle.id)
            records.append(record)
            if len(records) == number:
                break
        if repeats:
            _log.warning(f"warning: {plan.where}: {counted(repeats, 'repeated puzzle')} left out")
        if len(records) < (number or 1):
            raise InputError(f"its source has only {counted(len(records), 'new, unique puzzle')}")
        self.taken += [record.puzzle for record in records]
        return records

    def make(self, plan: Plan) -> Iterator[list[Record]]:
        total = sum(step["number"] for step in plan.steps)
        _log.info(f"{plan.where}: {counted(total, plan.steps[0]['genre'] + ' puzzle')}")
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
            self.taken += [record.puzzle for record in records]
            self.used_images |= {images[r.puzzle.title or ""][0] for r in records if images}
            yield records

    def _seed_for(self, step: Options) -> int:
        """It doesn't depend on other genres' chapters, so changing those leaves this one alone."""
        self.steps_of[genre := step["genre"]] += 1
        text = f"{step.get('seed', self.seed)} {genre} {self.steps_of[genre]}"
        return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])

    def _excluded(self, step: Options) -> list[Puzzle | Path]:
        """Another genre's puzzle matters only for its picture."""
        has_pictures = step.get("theme", "random") != "random"
        rivals = (p for p in self.taken if p.genre == step["genre"] or (has_pictures and p.title))
        return [*step.get("exclude", ()), *rivals]
