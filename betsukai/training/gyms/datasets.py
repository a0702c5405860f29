"""A data set and a curriculum for each genre. Importing this registers them with reasoning-gym."""

from dataclasses import dataclass, field
from typing import Any

from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
from reasoning_gym.dataset import ProceduralDataset
from reasoning_gym.factory import register_dataset

from betsukai.errors import InputError, check_choice, check_count
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.sets.sizes import Sizes, checked_sizes
from betsukai.genres import GENRES
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.puzzle import Fields
from betsukai.training.tasks import Tasks

_LEAST_SIDE = 4
_MOST_SIZES = 4


@dataclass
class Config:
    """In reasoning-gym `size` is the number of tasks, so a puzzle's is `board`. With a
    `max_difficulty`, the levels up to it that the board has take turns."""

    seed: int | None = None
    size: int = 500
    board: Sizes | None = None
    difficulty: str | None = None
    max_difficulty: str | None = None
    lists: bool = False
    worked: bool = False
    next_step: bool = False
    options: Fields = field(default_factory=dict)  # any other keywords of `Tasks`

    def validate(self) -> None:
        check_count("the size", self.size, least=0)
        if self.max_difficulty is not None:
            check_choice("max_difficulty", self.max_difficulty, DIFFICULTIES)
            if self.difficulty is not None:
                raise InputError("give `difficulty` or `max_difficulty`, not both")


class _Dataset(ProceduralDataset):  # type: ignore[misc]
    genre: str

    def __init__(self, config: Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._tasks = Tasks(
            self.genre,
            seed=self.seed,
            size=config.board,
            difficulty=config.difficulty or _levels_for(self.genre, config),
            lists=config.lists,
            worked=config.worked,
            next_step=config.next_step,
            **config.options,
        )

    def __getitem__(self, idx: int) -> Fields:
        task = self._tasks[idx]
        metadata = task["metadata"]
        # Its score board groups by this, which must be a dictionary.
        size = "{width}x{height}".format(**metadata)
        metadata["difficulty"] = {"size": size, "level": metadata["difficulty"]}
        return task

    def score_answer(self, answer: str | None, entry: Fields) -> float:
        return Tasks.score_answer(answer, entry)


class _Curriculum(BaseCurriculum):  # type: ignore[misc]
    genre: str

    def __init__(self) -> None:
        super().__init__(type(self).__name__, Config)
        generator = generator_of(self.genre)
        self._define_attributes(
            ScalarAttributeDefinition(
                name="size",
                field_name="board",
                levels=sides_of(self.genre),
                description="The side of the board",
            ),
            ScalarAttributeDefinition(
                name="level",
                field_name="max_difficulty",
                levels=[*generator.usual_levels(generator.default_size**2)],
                description="The hardest level",
            ),
        )


def sides_of(genre: str) -> list[int]:
    """A few, evenly spread, from a small board to the usual one."""
    generator = generator_of(genre)
    sides = [
        side
        for side in range(_LEAST_SIDE, generator.default_size + 1)
        if not generator.problem_with(side, side) and generator.usual_levels(side * side)
    ]
    steps = range(_MOST_SIZES)
    return sorted({sides[round(step * (len(sides) - 1) / steps[-1])] for step in steps})


def _levels_for(genre: str, config: Config) -> list[str] | None:
    if config.max_difficulty is None:
        return None
    generator = generator_of(genre)
    sizes = checked_sizes(genre, config.board or generator.default_size)
    usual = generator.usual_levels(min(width * height for width, height in sizes))
    return [*usual[: DIFFICULTIES.index(config.max_difficulty) + 1]] or None


def _for_genre(base: type, genre: str) -> Any:
    """A class of this module's own, so that a worker process can unpickle it."""
    name = genre.title().replace("-", "") + base.__name__.lstrip("_")
    made = globals()[name] = type(name, (base,), {"genre": genre, "__module__": __name__})
    return made


for _genre in GENRES:
    register_dataset(
        f"betsukai_{_genre}", _for_genre(_Dataset, _genre), Config, _for_genre(_Curriculum, _genre)
    )
