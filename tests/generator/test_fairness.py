"""Fair puzzles, lessons in one technique, and patterns of givens."""

from collections import Counter
from statistics import median

import pytest

import betsukai

pytestmark = pytest.mark.kernels


def made(genre, number, **options):
    return betsukai.generate(genre, number=number, seed=1, proof="fastest", steps=True, **options)


def chains_of(record):
    return [len(step.chain) for step in record.steps if step.rule == "probe"]


@pytest.mark.parametrize("genre", ["slitherlink", "nonogram", "masyu", "binairo"])
def test_an_expert_puzzle_has_a_few_short_probes(genre):
    for record in made(genre, 3, difficulty="expert"):
        chains = chains_of(record)
        assert 1 <= len(chains) <= 8
        assert max(chains) <= 8


def test_the_limits_can_be_lifted():
    unfair = made("slitherlink", 6, difficulty="expert", fair=False)
    assert max(len(chains_of(record)) for record in unfair) > 8


@pytest.mark.parametrize("genre", ["slitherlink", "masyu", "yajilin"])
def test_a_hard_loop_takes_at_most_90_steps(genre):
    assert median(len(record.steps) for record in made(genre, 5, difficulty="hard")) <= 90


def test_hard_slitherlinks_are_not_mostly_threes():
    records = betsukai.generate(
        "slitherlink", number=60, difficulty="hard", seed=1, proof="fastest"
    )
    clues = Counter("".join(row for record in records for row in record.puzzle.clues))
    given = clues.total() - clues["."]
    assert clues["3"] <= 0.33 * given
    assert given <= 0.45 * clues.total()


@pytest.mark.parametrize("genre", ["sudoku", "jigsaw", "diagonal"])
def test_hard_needs_a_pattern_and_expert_a_chain(genre):
    for record in made(genre, 6 if genre == "sudoku" else 2, difficulty="hard,expert"):
        has_chain = any(s.rule.endswith(("chain", "aic", "als-xz")) for s in record.steps)
        assert has_chain == (record.grade.difficulty == "expert")
        assert any(step.candidates for step in record.steps)
        assert not chains_of(record)


@pytest.mark.parametrize(
    ("given", "name", "level"),
    [
        ("X-Wing", "x-wing", "hard"),
        ("naked-pair", "naked pair", "medium"),
        ("xychain", "xy-chain", "expert"),
    ],
)
def test_a_lesson_needs_its_technique_last(given, name, level):
    for record in made("sudoku", 2, technique=given):
        assert (record.techniques[-1], record.grade.difficulty) == (name, level)
        assert name in {step.rule for step in record.steps}
        assert betsukai.grade(record.puzzle).techniques == record.techniques


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"technique": "z-wing"}, "x-wing"),
        ({"technique": "x-wing", "difficulty": "easy"}, "x-wing makes a sudoku hard"),
    ],
)
def test_a_lesson_that_makes_no_sense_is_refused(options, message):
    with pytest.raises(betsukai.InputError, match=message):
        made("sudoku", 1, **options)


def test_a_sudoku_has_its_givens_where_the_pattern_does(tmp_path):
    rows = [
        ".##...##.",
        "#..#.#..#",
        "#...#...#",
        "#.......#",
        "#...#...#",
        ".#.#.#.#.",
        "..#...#..",
        "#..#.#..#",
        ".#..#..#.",
    ]
    (tmp_path / "heart.txt").write_text("\n".join(rows))
    for record in made("sudoku", 2, pattern=tmp_path / "heart.txt"):
        assert [
            "".join("." if c == "." else "#" for c in row) for row in record.puzzle.clues
        ] == rows
