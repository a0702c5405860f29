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


_WAITING_MOVE = """\
genre: calcudoku
......
......
......
......
......
......
cages:
24* r1c1 r1c2 r2c1
10+ r1c3 r2c3 r2c4
6* r1c4 r1c5
20+ r1c6 r2c5 r2c6 r3c5
3/ r2c2 r3c2
2/ r3c1 r4c1
13+ r3c3 r3c4 r4c3
1 r3c6
14+ r4c2 r5c1 r5c2
8+ r4c4 r4c5 r4c6
3- r5c3 r6c3
72* r5c4 r5c5 r6c4 r6c5
1- r5c6 r6c6
3- r6c1 r6c2
"""


def test_a_move_that_waited_its_turn_is_told_once_and_with_all_its_grounds():
    steps = betsukai.explain(*betsukai.parse(_WAITING_MOVE))
    decided = [fix.place for step in steps for fix in step.fixes if fix.holds]
    assert len(decided) == len({*decided}) == 36
    [step] = [step for step in steps if ("cell", 4, 3) in (f.place for f in step.fixes if f.holds)]
    assert {("cell", 4, 0), ("cell", 5, 1)} <= {*step.rests_on}
