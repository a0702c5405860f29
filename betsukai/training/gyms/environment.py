"""A `Game` as a Gymnasium environment, with a new puzzle for each episode."""

import string
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import CustomSpaceError, ResetNeeded
from gymnasium.vector.utils import create_shared_memory
from numpy.typing import NDArray

from betsukai.errors import InputError, check_choice, check_count
from betsukai.model.places import Place
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import UNKNOWN
from betsukai.training.gyms.arrays import MOST, NOTHING, Planes, picture_of
from betsukai.training.play.game import Game, Move
from betsukai.training.play.notation import UNDO
from betsukai.training.questions import position_of, stated
from betsukai.training.replies import final_words
from betsukai.training.tasks import Tasks

_CHARACTERS = string.digits + string.ascii_letters + string.punctuation + " \n"
_IN_ASCII = str.maketrans("×÷−–", "x/--")
_LONGEST_OBSERVATION, _LONGEST_ACTION = 1 << 17, 200
_EPISODES = 1 << 62
_STEPS_A_PLACE = 3


class _Prompts(spaces.Text):
    """Through shared memory, an asynchronous vector would show the same zeros at every step."""


@create_shared_memory.register(_Prompts)
def _refuse_shared_memory(space: _Prompts, *arguments: Any, **options: Any) -> NoReturn:
    raise CustomSpaceError("text observations need shared_memory=False")


class PuzzleEnv(Env[Any, Any]):
    """The keywords besides these are those of `Tasks`, whose puzzles it plays."""

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}

    def __init__(
        self,
        genres: str | Sequence[str] | Mapping[str, float] = "sudoku",
        *,
        observation: str = "text",
        action: str | None = None,
        reward: str = "solved",
        lives: int | None = 3,
        max_steps: int | None = None,
        pixels: int = 384,
        render_mode: str | None = None,
        seed: int = 0,
        **options: Any,
    ) -> None:
        check_choice("the observation", observation, ("text", "array", "image"))
        action = action or ("text" if observation == "text" else "number")
        check_choice("the action", action, ("text", "number"))
        check_choice("the reward", reward, ("solved", "credit"))
        check_count("pixels", pixels, least=16)
        for name, value in (("lives", lives), ("max_steps", max_steps)):
            if value is not None:
                check_count(name, value)
        if render_mode is not None:
            check_choice("the render mode", render_mode, self.metadata["render_modes"])
        self.render_mode, self._observation, self._action = render_mode, observation, action
        self._reward, self._lives, self._max_steps, self._pixels = reward, lives, max_steps, pixels
        self.tasks = Tasks(genres, seed=seed, **options)
        self._episodes = options.get("number") or _EPISODES
        self._game: Game | None = None
        self._is_over = False
        self._like: Puzzle | None = None
        self.action_space = spaces.Text(_LONGEST_ACTION, charset=_CHARACTERS)
        self.observation_space = _Prompts(_LONGEST_OBSERVATION, charset=_CHARACTERS)
        if observation == "array" or action == "number":
            self._fix_shapes(options.get("colours", 1))
        if observation == "image":
            self.observation_space = spaces.Box(0, 255, (pixels, pixels, 3), np.uint8)

    def _fix_shapes(self, colours: Any) -> None:
        if self.tasks.is_mixed:
            raise InputError("arrays and numbered actions need one genre and one size")
        self._like = self.tasks.record(0).puzzle
        self.planes = planes = Planes(self._like)
        most_colours = max(colours.values()) if isinstance(colours, Mapping) else colours
        self._values = 1 + max(len(self._like.marks), 1 + most_colours)
        if self._action == "number":
            self.action_space = spaces.Discrete(np.prod(planes.marks_shape) * self._values + 1)
        if self._observation == "array":
            self.observation_space = spaces.Dict(
                clues=spaces.Box(NOTHING, MOST, planes.clues_shape, np.int32),
                marks=spaces.Box(NOTHING, self._values - 1, planes.marks_shape, np.int8),
            )

    @property
    def game(self) -> Game:
        if self._game is None:
            raise ResetNeeded("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: Fields | None = None
    ) -> tuple[Any, Fields]:
        """The options may choose the `index` of a task, or give a `puzzle`."""
        super().reset(seed=seed)
        options = options or {}
        for name in options.keys() - {"index", "puzzle"}:
            raise InputError(f"reset has no option {name!r:.30}; it has index and puzzle")
        index = options.get("index", int(self.np_random.integers(self._episodes)))
        game = Game(options["puzzle"] if "puzzle" in options else self.tasks.record(index))
        puzzle = game.puzzle
        if like := self._like:
            is_alike = (puzzle.genre, puzzle.answer.size) == (like.genre, like.answer.size)
            if not is_alike or len(puzzle.marks) >= self._values:
                raise InputError(f"these spaces are for a {like.width}x{like.height} {like.genre}")
            self._places = {self._spot_of(place): place for place in puzzle.answer.places}
            self._clues = self.planes.clues_array(puzzle)
        self._game, self._is_over, self._free = game, False, game.open_places
        self._steps = self._broken = 0
        self._earned = 0.0
        return self._observed(""), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Fields]:
        """An action that is no move uses up a step, and does nothing else."""
        game, move, error = self.game, None, ""
        if self._is_over:
            raise ResetNeeded("the episode is over; call reset()")
        try:
            move = self._acted(action)
        except InputError as unread:
            error = str(unread)
        self._steps += 1
        self._broken += bool(move and move.broken_rule)
        earned = game.credit if self._reward == "credit" else float(game.solved)
        reward, self._earned = earned - self._earned, earned
        is_ended = game.solved or self._broken == self._lives
        is_cut = self._steps >= (self._max_steps or _STEPS_A_PLACE * len(self._free) + 1)
        self._is_over = is_ended or is_cut
        refusal = move and move.broken_rule and f"`{move.text}` was not made. {move.broken_rule}"
        # Every observation ends with the notation.
        observation = self._observed(refusal or error.removesuffix(f" {game.notation}"))
        return observation, reward, is_ended, is_cut and not is_ended, self._info(move, error)

    def action_for(self, place: Place, mark: str) -> int:
        """The number of a move. The last number of all is undo."""
        return self._spot_of(place) * self._values + (UNKNOWN + self.game.puzzle.marks).index(mark)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which numbers put a mark in an open place. It tells nothing of the rules."""
        if self._action != "number":
            raise InputError("only numbered actions have masks")
        masks = np.zeros(np.prod(self.planes.marks_shape) * self._values + 1, np.bool_)
        spots = [*map(self._spot_of, self.game.open_places)]
        masks[:-1].reshape(-1, self._values)[spots, 1 : 1 + len(self.game.puzzle.marks)] = True
        masks[-1] = bool(self.game.moves)
        return masks

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return picture_of(self.game.puzzle, self.game.progress, self._pixels)
        return str(self.game) if self.render_mode else None

    def _spot_of(self, place: Place) -> int:
        plane, row, column = self.planes.spot_of(place)
        _, height, width = self.planes.marks_shape
        return (plane * height + row) * width + column

    def _acted(self, action: Any) -> Move | None:
        game = self.game
        if self._action == "text":
            text = final_words(str(action), game.puzzle)
            if text.strip(" \n.`").lower() != UNDO:
                return game.play(text)
        elif not self.action_space.contains(action):
            raise InputError(f"{action!r:.20} is not an action")
        elif (spot := int(action) // self._values) < np.prod(self.planes.marks_shape):
            mark = (UNKNOWN + game.puzzle.marks)[int(action) % self._values :][:1]
            if spot not in self._places or not mark:
                raise InputError(f"the action {action} is no move in this puzzle")
            return game.play(self._places[spot], mark)
        game.undo()
        return None

    def _observed(self, feedback: str) -> Any:
        puzzle, progress = self.game.puzzle, self.game.progress
        if self._observation == "image":
            return picture_of(puzzle, progress, self._pixels)
        if self._observation == "array":
            return {"clues": self._clues.copy(), "marks": self.planes.marks_array(puzzle, progress)}
        paragraphs = [*stated(puzzle), *position_of(puzzle, progress), feedback]
        paragraphs.append(
            f"Reply with one move. {self.game.notation} `?` for M clears a place, and `{UNDO}` "
            "takes back your last move. Places that stay empty need no move."
        )
        text = "\n\n".join(filter(None, paragraphs)).translate(_IN_ASCII)
        return "".join(char if char in _CHARACTERS else "?" for char in text)

    def _info(self, move: Move | None = None, error: str = "") -> Fields:
        return {
            "id": self.game.puzzle.id,
            "solved": self.game.solved,
            "error": error,
            "broken_rule": (move and move.broken_rule) or "",
            "right": bool(move and move.right),
            "deducible": bool(move and move.deducible),
        }
