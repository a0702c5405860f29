"""Accuracy and credit, each with its interval, for all the tasks and for groups of them."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from betsukai.formats.statistics import UNGRADED
from betsukai.genres import GENRES
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record
from betsukai.training.scoring.marking import PROBLEMS, Marks

FACETS = ("genre", "size", "level")
MEASURES = ("accuracy", "credit")

_Z = NormalDist().inv_cdf(0.975)
_LEVELS = (*DIFFICULTIES, UNGRADED)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


def estimate(values: Sequence[float]) -> Estimate:
    """Wilson's 95% interval. No values from 0 to 1 vary more than 0s and 1s with their mean, so for
    any others it errs on the wide side."""
    mean, weight = fmean(values), _Z**2 / len(values)
    centre = (mean + weight / 2) / (1 + weight)
    reach = _Z * math.sqrt((mean * (1 - mean) + weight / 4) / len(values)) / (1 + weight)
    return Estimate(mean, min(max(centre - reach, 0), mean), max(min(centre + reach, 1), mean))


def report_of(marks: Marks, groupings: Sequence[Sequence[str]]) -> Fields:
    """As `--json` prints it. A task has the mean of its replies, or 0 if it has none."""

    def figures(indices: Sequence[int]) -> Fields:
        credits = [marks.credits[index] or [0.0] for index in indices]
        return {
            "tasks": len(indices),
            "accuracy": estimate([each.count(1) / len(each) for each in credits])._asdict(),
            "credit": estimate([*map(fmean, credits)])._asdict(),
        }

    def groups(facets: Sequence[str]) -> list[Fields]:
        members = defaultdict(list)
        for index, task in enumerate(marks.tasks):
            members[tuple(_value(task.record, facet) for facet in facets)].append(index)
        return [
            {facet: name for facet, (_, name) in zip(facets, key, strict=True)} | figures(indices)
            for key, indices in sorted(members.items())
        ]

    return {
        "questions": marks.digest,
        "replies": marks.replies,
        **figures(range(len(marks.tasks))),
        **{kind: sum(problem.kind == kind for problem in marks.problems) for kind in PROBLEMS},
        "by": {",".join(facets): groups(facets) for facets in groupings},
        "problems": [asdict(problem) for problem in marks.problems],
    }


def sections_of(report: Fields) -> dict[str, list[tuple[str, Fields]]]:
    """Under each heading, its groups, each with its name."""
    return {"": [("all", report)]} | {
        facets.replace(",", ", "): [
            (" ".join(group[facet] for facet in facets.split(",")), group) for group in groups
        ]
        for facets, groups in report["by"].items()
    }


def _value(record: Record, facet: str) -> tuple[Any, str]:
    """What it sorts by, and its name."""
    puzzle = record.puzzle
    if facet == "genre":
        return [*GENRES].index(puzzle.genre), puzzle.genre
    if facet == "size":
        return puzzle.width * puzzle.height, f"{puzzle.width}x{puzzle.height}"
    level = record.grade.difficulty if record.grade else UNGRADED
    return _LEVELS.index(level), level
