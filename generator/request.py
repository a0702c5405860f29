"""A request for a set: everything that decides which puzzles it holds."""

import hashlib
import json
import math
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, get_args

from betsukai.errors import InputError, check_choice, check_count
from betsukai.formats.record import Fields
from betsukai.generator.draft import Order
from betsukai.generator.genres import MAKING
from betsukai.puzzles.grades import DIFFICULTIES, EXTREME
from betsukai.puzzles.record import ProofChoice

Size = int | tuple[int, int] | str
Band = tuple[float, float] | str

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[x×*]\s*([0-9]{1,9})\s*)?", re.IGNORECASE)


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

    def order(self, index: int) -> Order:
        """Levels rotate by index, so that any prefix of a set has even shares."""
        names = self.difficulty or DIFFICULTIES[:EXTREME]
        level = DIFFICULTIES.index(names[index % len(names)])
        return Order(self.genre, self.width, self.height, level, self.symmetry or "none")

    def fields(self) -> Fields:
        given = ((name, value) for name, value in asdict(self).items() if value is not None)
        return {name: list(value) if isinstance(value, tuple) else value for name, value in given}

    def folder_name(self) -> str:
        levels = self.difficulty[0] if self.difficulty and len(self.difficulty) == 1 else "mixed"
        tag = hashlib.sha256(json.dumps(self.fields(), sort_keys=True).encode()).hexdigest()[:6]
        return f"{self.genre}-{self.width}x{self.height}-{levels}-seed{self.seed}-{tag}"


def checked_request(
    genre: str,
    *,
    size: Size | None,
    difficulty: str | Sequence[str] | None,
    score: Band | None,
    steps: bool,
    seed: int,
    proof: str,
    symmetry: str | None,
    excluded: set[str],
) -> Request:
    check_choice("the genre", genre, list(MAKING))
    check_choice("the proof", proof, get_args(ProofChoice))
    check_count("the seed", seed, least=0)
    making = MAKING[genre]
    width, height = _width_and_height(making.default_size if size is None else size)
    if problem := making.size_problem(width, height):
        raise InputError(f"can't generate a {width}x{height} {genre}: {problem}")
    return Request(
        genre,
        width,
        height,
        None if difficulty is None and score is not None else _levels(difficulty),
        None if score is None else _band(score),
        int(seed),
        proof,
        _symmetry(genre, symmetry, is_square=width == height),
        True if steps else None,
        hashlib.sha256("".join(sorted(excluded)).encode()).hexdigest()[:16] if excluded else None,
    )


def _width_and_height(size: Size) -> tuple[int, int]:
    if isinstance(size, str):
        if not (match := _SIZE.fullmatch(size)):
            raise InputError(f"the size is written like 10 or 12x8, not {size!r:.20}")
        size = int(match[1]), int(match[2] or match[1])
    sides: tuple[Any, ...] = tuple(size) if isinstance(size, Sequence) else (size, size)
    if len(sides) != 2:
        raise InputError(f"the size is a width and a height, not {size!r:.20}")
    check_count("the width", sides[0])
    check_count("the height", sides[1])
    return int(sides[0]), int(sides[1])


def _levels(difficulty: str | Sequence[str] | None) -> tuple[str, ...]:
    if difficulty is None:
        return DIFFICULTIES[:EXTREME]
    given = difficulty.split(",") if isinstance(difficulty, str) else difficulty
    names = tuple(name for entry in given if (name := str(entry).strip().lower()))
    for name in names or [""]:
        check_choice("the difficulty", name, DIFFICULTIES)
    return names


def _band(score: Band) -> tuple[float, float]:
    try:
        low, high = map(float, score.split(":") if isinstance(score, str) else score)
    except (TypeError, ValueError):
        raise InputError(f"a band of scores is written like 6:7.5, not {score!r:.20}") from None
    if not 0 <= low <= high < math.inf:
        raise InputError(f"a band of scores goes from low to high, and {low:g}:{high:g} does not")
    return low, high


def _symmetry(genre: str, symmetry: str | None, *, is_square: bool) -> str | None:
    choices = MAKING[genre].symmetries
    if not choices:
        if symmetry not in (None, "none"):
            raise InputError(f"a {genre} has no pattern of clues to make symmetric")
        return None
    symmetry = choices[0] if symmetry is None else symmetry
    check_choice("the symmetry", symmetry, choices)
    if symmetry == "quarter-turn" and not is_square:
        raise InputError("quarter-turn symmetry needs a square board")
    return symmetry
