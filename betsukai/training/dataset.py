"""Puzzles as tasks for a language model, in the shape that reasoning-gym uses."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.answers.lists import as_list
from betsukai.formats.record import json_line, record_fields
from betsukai.formats.sameness import subject_id
from betsukai.formats.tasks import metadata_of
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record
from betsukai.model.steps import Step
from betsukai.rendering.images import to_png
from betsukai.training.questions import for_a_grid, for_a_list, position_of, stated

_log = logging.getLogger("betsukai")

_ONE_MOVE = (
    "Answer with one new move alone, which can be deduced from this position without making any "
    "other first."
)


class Extras(NamedTuple):
    """A data set's options. `split` is the share of tasks for the test, and `time_limit` is for
    explaining each puzzle."""

    images: bool = False
    grid: bool = True
    split: float | None = None
    lists: bool = False
    worked: bool = False
    next_step: bool = False
    time_limit: float | None = None

    @property
    def has_images(self) -> bool:
        return bool(self.images) or not self.grid

    @property
    def need_files(self) -> bool:
        return self.has_images or self.split is not None

    def check_for(self, format: str) -> None:
        given = {"images": self.images, "no-grid": not self.grid, "split": self.split is not None}
        given |= {"lists": self.lists, "worked": self.worked, "next-step": self.next_step}
        if self.lists and self.next_step:
            raise InputError("a next step is one move, so it can't be asked for as a list")
        for option, is_given in given.items():
            if is_given and format != "dataset":
                raise InputError(f"--{option} is for dataset, not {format}")
        if self.split is not None and not (isinstance(self.split, Real) and 0 < self.split < 1):
            raise InputError(
                f"the split is the test's share, between 0 and 1, not {self.split!r:.20}"
            )


def task_of(record: Record, index: int, extras: Extras) -> Fields:
    puzzle, own = record.puzzle, {}
    steps: Sequence[Step] = ()
    answer: str | None
    if extras.worked or extras.next_step:
        from betsukai.training import lessons  # which brings Numba with it
    if extras.next_step:
        progress, steps, answer, notation = lessons.next_step(record, extras.time_limit)
        own = {"progress": progress}
        paragraphs = stated(puzzle, has_grid=extras.grid, verb="Find the next step in this")
        paragraphs += position_of(puzzle, progress) if extras.grid else []
        paragraphs.append(f"{_ONE_MOVE} {notation}")
    else:
        listed = extras.lists and record.solution and as_list(puzzle, record.solution)
        answer = listed or "\n".join(record.solution or ()) or None
        paragraphs = stated(puzzle, has_grid=extras.grid)
        paragraphs.append(for_a_list(puzzle) if listed else for_a_grid(puzzle))
    source = {"source_dataset": f"betsukai_{puzzle.genre}", "source_index": index}
    task: Fields = {
        "question": "\n\n".join(paragraphs),
        "answer": answer,
        "metadata": metadata_of(source | record_fields(record) | own),
    }
    if extras.worked:
        steps = steps or lessons.explanation_of(record, extras.time_limit)
        task["worked_solution"] = lessons.worked(steps, task["answer"])
    return task


def lines_of(records: Iterable[Record], extras: Extras) -> Iterator[bytes]:
    tasks = (task_of(record, index, extras) for index, record in enumerate(records))
    return (f"{json_line(task)}\n".encode() for task in tasks)


def files_of(
    records: Iterable[Record], extras: Extras, dpi: int | None, stem: str | None
) -> Iterator[tuple[str, bytes]]:
    """Names, each with more of its file. In a folder that isn't theirs they start with `stem`."""
    prefix = f"{stem}-" if stem else ""
    parts = [f"{prefix}train", f"{prefix}test"] if extras.split else [stem or "dataset"]
    empty = set(parts)
    yield from ((f"{part}.jsonl", b"") for part in parts)
    for index, record in enumerate(records):
        puzzle, task = record.puzzle, task_of(record, index, extras)
        if extras.has_images:
            # A puzzle's mirror image has its id, so that alone is no name.
            task["image"] = f"{prefix}images/{index:06}-{puzzle.id}.png"
            yield task["image"], to_png(puzzle, task["metadata"].get("progress"), dpi=dpi)
        part = parts[bool(extras.split and int(subject_id(record), 16) < extras.split * 16**16)]
        empty.discard(part)
        yield f"{part}.jsonl", f"{json_line(task)}\n".encode()
    for part in empty:
        _log.warning(
            f"warning: {part}.jsonl is empty; a split of {extras.split} needs more puzzles"
        )
