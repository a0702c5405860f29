"""What a set holds, in figures."""

from collections import Counter
from typing import NamedTuple

from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.model.record import Record

UNGRADED = "ungraded"


class Measures(NamedTuple):
    """All that the statistics need of one record."""

    difficulty: str
    score: float | None
    density: float


def measures_of(record: Record) -> Measures:
    if record.grade is None:
        return Measures(UNGRADED, None, record.puzzle.density)
    return Measures(record.grade.difficulty, record.grade.score, record.puzzle.density)


class Statistics:
    """Scores have two decimals, so counting each one keeps the memory bounded."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._scores: dict[str, Counter[float]] = {name: Counter() for name in DIFFICULTIES}
        self._densities = dict.fromkeys((*DIFFICULTIES, UNGRADED), 0.0)

    def add(self, measures: Measures) -> None:
        self.counts[measures.difficulty] += 1
        self._densities[measures.difficulty] += measures.density
        if measures.score is not None:
            self._scores[measures.difficulty][measures.score] += 1

    def fields(self) -> Fields:
        levels = {
            name: {
                "count": count,
                "score": _spread(self._scores.get(name)),
                "density": round(density / count, 3),
            }
            for name, density in self._densities.items()
            if (count := self.counts[name])
        }
        return {"count": self.counts.total(), "levels": levels}


def _spread(scores: Counter[float] | None) -> Fields | None:
    if not scores:
        return None

    def quartile(quarters: int) -> float:
        rank = (scores.total() - 1) * quarters // 4
        for score in sorted(scores):
            rank -= scores[score]
            if rank < 0:
                break
        return score

    names = ("min", "lower_quartile", "median", "upper_quartile", "max")
    return {name: quartile(quarters) for quarters, name in enumerate(names)}
