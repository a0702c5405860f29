"""What a genre says of itself besides its puzzles: its words, its look and its links."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, NamedTuple

from betsukai.drawing.look import Look
from betsukai.links.pzpr import Pzpr
from betsukai.links.tatham import GameId
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid


class Rules(NamedTuple):
    """As a player reads them. `extra` gives any more that one puzzle calls for.

    `brief` says in two lines what the clues mean, where the aim leaves that out.
    `sentence` is all of them in a sentence, for a worksheet. Its `{marks}` are a Latin square's.
    """

    aim: str
    details: tuple[str, ...]
    extra: Callable[[Any], str | None] = lambda puzzle: None
    brief: Callable[[Any], str | None] = lambda puzzle: None
    sentence: str = ""


class Notation(NamedTuple):
    """For a task in a data set: how the puzzle is written, and the characters of its answer."""

    puzzle: str
    answer: Callable[[Any], str]


class Stage(NamedTuple):
    marks: Grid
    text: str


class Example(NamedTuple):
    """A worked example for the book. The marks of the last stage are the solution."""

    puzzle: Puzzle
    stages: tuple[Stage, ...]


class Genre(NamedTuple):
    """A repair adds and drops `clues`, flips `pixels`, or derives clues from another `answer`."""

    puzzle: type[Puzzle]
    name: str
    rules: Rules
    notation: Notation
    look: Look
    example: Example
    repair: Literal["clues", "pixels", "answer"] | None
    url: Pzpr | None = None
    game_id: GameId | None = None
    subtitle: Callable[[Any], str] = lambda puzzle: ""  # what a player must be told with the size
    # Where janko.at has a notation of its own: from its keys and blocks, typed keys and rows.
    janko: Callable[[Mapping[str, str], Mapping[str, Grid]], tuple[dict[str, str], Grid]] | None = (
        None
    )
