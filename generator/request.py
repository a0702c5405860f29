"""A request for a set: everything that decides which puzzles it holds."""

import hashlib
import json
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

_SIZE = re.compile(r"\s*([0-9]{1,9})\s*(?:[x×*]\s*([0-9]{1,9})\s*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Request:
    """A field that is None is left out of `set.json`, so a new option doesn't orphan old sets."""

    genre: str
    width: int
    height: int
    difficulty: tuple[str, ...]
    seed: int
    proof: str
    symmetry: str | None
    excluded: str | None  # a hash of the ids that are kept out

    def order(self, index: int) -> Order:
        """Levels rotate by index, so that any prefix of a set has even shares."""
        level = DIFFICULTIES.index(self.difficulty[index % len(self.difficulty)])
        return Order(self.genre, self.width, self.height, level, self.symmetry or "none")

    def fields(self) -> Fields:
        fields = asdict(self) | {"difficulty": list(self.difficulty)}
        return {name: value for name, value in fields.items() if value is not None}

    def folder_name(self) -> str:
        levels = self.difficulty[0] if len(self.difficulty) == 1 else "mixed"
        tag = hashlib.sha256(json.dumps(self.fields(), sort_keys=True).encode()).hexdigest()[:6]
        return f"{self.genre}-{self.width}x{self.height}-{levels}-seed{self.seed}-{tag}"


def checked_request(
    genre: str,
    *,
    size: Size | None,
    difficulty: str | Sequence[str] | None,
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
        _levels(difficulty),
        int(seed),
        proof,
        _symmetry(genre, symmetry, is_square=width == height),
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
