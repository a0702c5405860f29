"""Puzzles as tasks for a language model, in the shape that reasoning-gym uses."""

import logging
from collections.abc import Iterable, Iterator
from numbers import Real
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.record import json_line, record_fields
from betsukai.formats.sameness import subject_id
from betsukai.genres import declared
from betsukai.model.english import listed
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.record import Record
from betsukai.rendering.images import to_png
from betsukai.words.wording import rules_for

_log = logging.getLogger("betsukai")


class Extras(NamedTuple):
    """What makes a data set more than one file. `split` is the share of tasks for the test."""

    images: bool = False
    grid: bool = True
    split: float | None = None

    @property
    def has_images(self) -> bool:
        return bool(self.images) or not self.grid

    @property
    def are_wanted(self) -> bool:
        return self.has_images or self.split is not None

    def check_for(self, format: str) -> None:
        given = {"images": self.images, "no-grid": not self.grid, "split": self.split is not None}
        for option, is_given in given.items():
            if is_given and format != "dataset":
                raise InputError(f"--{option} is for dataset, not {format}")
        if self.split is not None and not (isinstance(self.split, Real) and 0 < self.split < 1):
            raise InputError(
                f"the split is the test's share, between 0 and 1, not {self.split!r:.20}"
            )


def task_of(record: Record, index: int, *, has_grid: bool = True) -> Fields:
    """The question has no title, which could give a picture away."""
    puzzle, fields = record.puzzle, record_fields(record)
    genre = declared(puzzle.genre)
    typed = [genre.notation.puzzle, "\n".join(puzzle.typed())]
    paragraphs = [
        " ".join([f"Solve this {genre.name}.", *rules_for([puzzle])]),
        *(typed if has_grid else [_in_the_image(puzzle)]),
        f"Answer with the grid alone, as {puzzle.answer.written_as}: "
        f"{genre.notation.answer(puzzle)}.",
    ]
    return {
        "question": "\n\n".join(paragraphs),
        "answer": record.solution and "\n".join(record.solution),
        "metadata": {"source_dataset": f"betsukai_{puzzle.genre}", "source_index": index, **fields},
    }


def files_of(
    records: Iterable[Record], extras: Extras, dpi: int | None, stem: str | None
) -> Iterator[tuple[str, bytes]]:
    """Names, each with more of its file. In a folder that isn't theirs they start with `stem`."""
    prefix = f"{stem}-" if stem else ""
    parts = [f"{prefix}train", f"{prefix}test"] if extras.split else [stem or "dataset"]
    empty = set(parts)
    yield from ((f"{part}.jsonl", b"") for part in parts)
    for index, record in enumerate(records):
        puzzle, task = record.puzzle, task_of(record, index, has_grid=extras.grid)
        if extras.has_images:
            # A puzzle's mirror image has its id, so that alone is no name.
            task["image"] = f"{prefix}images/{index:06}-{puzzle.id}.png"
            yield task["image"], to_png(puzzle, dpi=dpi)
        part = parts[bool(extras.split and int(subject_id(record), 16) < extras.split * 16**16)]
        empty.discard(part)
        yield f"{part}.jsonl", f"{json_line(task)}\n".encode()
    for part in empty:
        _log.warning(
            f"warning: {part}.jsonl is empty; a split of {extras.split} needs more puzzles"
        )


def _in_the_image(puzzle: Puzzle) -> str:
    """With what a picture doesn't show."""
    setting = declared(puzzle.genre).subtitle(puzzle)
    text = f"The puzzle is in the image. It is {puzzle.width} cells wide and {puzzle.height} high"
    inks = [f"{letter} for {colour}" for letter, colour in puzzle.colours.items()]
    return f"{text}{setting}." + (f" Its colours' letters are {listed(inks)}." if inks else "")
