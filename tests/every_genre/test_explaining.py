"""Whatever is generated can be explained, and so can the same with a clue gone."""

import random
from pathlib import Path

import pytest

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.genres import GENRES
from betsukai.model.grid_puzzle import GridPuzzle

FAULTS = Path(__file__).parents[1] / "inputs" / "faults"


def assert_explained(puzzle):
    record, steps = betsukai.check(puzzle, proof="fastest"), betsukai.explain(puzzle)
    truth = dict(zip(puzzle.answer.places, puzzle.answer.marks_in(record.solution), strict=True))
    fixes = [fix for step in steps for fix in step.fixes]
    assert all((truth[fix.place] == fix.mark) == fix.holds for fix in fixes)
    assert fixes or record.verdict == "multiple"


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.slow
def test_hard_puzzles_and_their_ambiguous_kin(genre):
    rng, size = random.Random(1), 9 if genre in ("sudoku", "nonogram") else 6
    options = {"difficulty": "hard", "fair": False, "proof": "fastest"}
    size += 2 * (genre in ("star-battle", "hashi"))
    size = max(size, generator_of(genre).sides[0])
    for record in betsukai.generate(genre, size=size, number=8, seed=5, **options):
        assert_explained(puzzle := record.puzzle)
        if isinstance(puzzle, GridPuzzle):
            kept = [*puzzle.clue_names()]
            assert_explained(puzzle.with_only(rng.sample(kept, len(kept) - 1)))


@pytest.mark.parametrize("path", sorted(FAULTS.glob("*-explain*")), ids=lambda path: path.stem)
def test_those_that_once_failed(path):
    assert_explained(*betsukai.load(path))
