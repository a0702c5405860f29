"""Work that fills the kernels' buffers. CI runs it again with NUMBA_BOUNDSCHECK=1."""

import os
from pathlib import Path

import numpy as np
import pytest

import betsukai
from betsukai.model.rows import split_rows
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import new_stream, numbers_below
from betsukai.solvers.engine.explanation import Explainer
from betsukai.solvers.genres.nonogram.board import QUEUE_END, QUEUE_START

FAULTS = Path(__file__).parents[1] / "inputs" / "faults"
pytestmark = pytest.mark.kernels


@pytest.mark.skipif(os.getenv("NUMBA_BOUNDSCHECK") != "1", reason="the checks are off")
def test_the_checks_are_on():
    numbers_below(new_stream(1), 5, 1)
    with pytest.raises(IndexError):
        numbers_below(np.zeros(0, np.uint64), 5, 1)


@pytest.mark.parametrize("name", ["20x20-3col", "3x3-16col", "5x5-8col"])
def test_no_line_is_queued_twice(name):
    (puzzle,) = betsukai.load(FAULTS / f"overflow-{name}.json")
    explainer = Explainer(puzzle, betsukai.solve(puzzle)[0], Budget())
    board, queued = explainer._board, 0
    for _ in explainer.steps(is_unique=False):
        lines = board.queue[board.state[QUEUE_START] : board.state[QUEUE_END]].tolist()
        assert len(lines) == len(set(lines))
        queued += len(lines)
    assert queued


@pytest.mark.parametrize(("colours", "size"), [(2, 12), (3, 7), (8, 20), (16, 4), (16, 12)])
def test_colour_nonograms_are_made_and_explained(colours, size):
    options = {"size": size, "number": 8, "seed": 1, "proof": "fastest", "steps": True}
    for record in betsukai.generate("nonogram", colours=colours, difficulty="easy", **options):
        fixes = sorted(fix for step in record.steps for fix in step.fixes if fix.holds)
        assert split_rows("".join(fix.mark for fix in fixes), size) == record.solution


def test_the_command_that_freed_twice(cli):
    options = ["--colours", 8, "--size", 20, "-n", 12, "--seed", 1, "--proof", "fastest"]
    assert cli("generate", "nonogram", *options, "--jobs", 1, "--export", "html").code == 0


def test_counting_does_not_get_lost(cli):
    counted = cli("solve", FAULTS / "count-130x2.txt", "--count", "--limit", 2, "--time-limit", 30)
    assert counted == (0, "2\n", "")
