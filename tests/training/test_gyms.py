"""The real Gymnasium takes our environment."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from small_puzzles import mostly_slow, small

import betsukai

pytestmark = pytest.mark.filterwarnings("error:.*WARN")  # as Gymnasium's checker words them
QUICK = {"proof": "fastest"}


@pytest.fixture(autouse=True)
def _registered():
    betsukai.register_gymnasium()


def make(genres, **options):
    return gymnasium.make("betsukai/Puzzle-v0", genres=genres, **QUICK, **options)


def to_solve(record):
    puzzle, layer = record.puzzle, record.puzzle.answer
    places = zip(layer.places, layer.marks_in(record.solution), puzzle.given_marks, strict=True)
    return [(place, mark) for place, mark, given in places if given == "?" and mark != "."]


@pytest.mark.parametrize(
    ("genres", "options"),
    [
        ("calcudoku,hashi,nonogram", {}),
        ("slitherlink", {"observation": "array", "reward": "credit"}),
        ("nonogram", {"observation": "array", "colours": 3}),
        ("tents", {"observation": "image", "pixels": 96}),
        ("sudoku,masyu", {"observation": "image", "pixels": 96, "action": "text"}),
    ],
)
def test_check_env(genres, options):
    check_env(make(genres, size=6, difficulty="easy", **options).unwrapped)


@mostly_slow(usual=("sudoku", "hashi"))
def test_an_episode_earns_1_in_all_and_arrays_tell_puzzles_apart(genre):
    record = small(genre)[0]
    side = record.puzzle.width
    env = make(genre, size=side, difficulty="easy", observation="array", reward="credit")
    clues = {env.reset(options={"puzzle": each})[0]["clues"].tobytes() for each in small(genre)}
    assert len(clues) == len(small(genre))
    before, _ = env.reset(options={"puzzle": record})
    total, own = 0, env.unwrapped
    for left, (place, mark) in reversed([*enumerate(to_solve(record))]):
        action = own.action_for(place, mark)
        assert own.action_masks()[action]
        observation, reward, is_ended, is_cut, info = env.step(action)
        assert observation in env.observation_space
        assert np.count_nonzero(observation["marks"] != before["marks"]) == 1
        assert (is_ended, is_cut, info["right"]) == (left == 0, False, True)
        total, before = total + reward, observation
    assert total == pytest.approx(1)


@pytest.mark.parametrize("reward", ["solved", "credit"])
def test_stalling_hedging_and_undoing_earn_nothing(reward):
    record = small("sudoku")[0]
    env, [*done, (place, mark)] = make("sudoku", reward=reward), to_solve(record)

    def total(actions):
        rewards = []
        for action in actions:
            observation, earned, is_ended, is_cut, _ = env.step(action)
            assert observation in env.observation_space
            rewards.append(earned)
            if is_ended or is_cut:
                break
        return sum(rewards), len(rewards)

    def text(place, mark):
        return f"r{place.row + 1}c{place.column + 1} is {mark}"

    env.reset(options={"puzzle": record})
    assert total(["pass ×→"] * 999) == (0, 3 * len(done) + 4)
    env.reset(options={"puzzle": record})
    hedges = [text(place, digit) for place, _ in done for digit in "123456"]
    earned, steps = total(hedges)
    assert (earned, steps < len(hedges) // 2) == (0, True)
    env.reset(options={"puzzle": record})
    total(text(*move) for move in done[1:])
    assert total([text(place, mark), "<answer>undo</answer>"] * 5)[0] == pytest.approx(0)
    assert total([text(place, mark), text(*done[0])])[0] > 0
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step("undo")


def test_the_text_tells_of_a_broken_rule():
    env = make("sudoku")
    env.reset(options={"puzzle": betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])})
    assert "`r1c3 is 4` was not made. Row 1 has two 4s." in env.step("r1c3=4")[0]
    told = env.step("pass")[0]
    assert ("'pass' is not one move." in told, told.count("A move is written")) == (True, 1)


def test_text_is_never_put_through_shared_memory():
    with pytest.raises(ValueError, match="shared_memory=False"):
        gymnasium.make_vec("betsukai/Puzzle-v0", 1, "async")


def test_arrays_need_one_shape():
    with pytest.raises(betsukai.InputError, match="one genre and one size"):
        make("tents", size="6,7", observation="array")
    with pytest.raises(betsukai.InputError, match="for a 6x6 tents"):
        make("tents", size=6, observation="array").reset(options={"puzzle": small("sudoku")[0]})


@pytest.mark.slow
def test_the_usual_install_needs_neither_package():
    code = (
        "import sys; sys.modules.update(gymnasium=None, reasoning_gym=None)\n"
        "from betsukai import Game, Tasks, register_gymnasium, register_reasoning_gym\n"
        "register_gymnasium()"
    )
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert ran.stderr.endswith("this needs gymnasium: install the extra, betsukai[training]\n")
