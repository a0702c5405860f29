"""Generated puzzles have the level that was asked for, and grades are facts about a puzzle."""

import json
import re
from collections import Counter
from contextlib import suppress
from functools import cache
from statistics import median

import pytest
from random_puzzles import turned

import betsukai
from betsukai.generator.sets import one_puzzle

pytestmark = pytest.mark.kernels
LEVELS = ["easy", "medium", "hard", "expert"]
SIZES = {"slitherlink": (9, 7), "nonogram": (12, 15), "sudoku": (9, 9)}
each_genre = pytest.mark.parametrize("genre", SIZES)


@cache
def made(genre):
    return betsukai.generate(genre, size=SIZES[genre], number=40, seed=1)[:]


@each_genre
def test_even_shares_of_distinct_puzzles_each_proved_by_cp_sat(genre):
    records = made(genre)
    assert [record.grade.difficulty for record in records] == LEVELS * 10
    assert len({record.puzzle.id for record in records}) == 40
    for record in records:
        assert (record.verdict, record.proof) == ("unique", "cp-sat")
        assert (record.puzzle.width, record.puzzle.height) == SIZES[genre]
        assert betsukai.solve(record.puzzle, solver="search", limit=2) == [record.solution]


@each_genre
def test_logic_says_which_solver_finishes(genre):
    for record in made(genre):
        is_simple = betsukai.deduce(record.puzzle, solver="simple").outcome == "solved"
        assert record.grade.logic == ("simple" if is_simple else "probing")
        assert betsukai.deduce(record.puzzle, solver="probing").outcome == "solved"


@each_genre
def test_turning_or_mirroring_a_puzzle_changes_no_grade(genre):
    for record in made(genre):
        assert {betsukai.grade(image) for image in turned(record.puzzle)} == {record.grade}


@each_genre
def test_the_median_score_rises_with_the_level(genre):
    medians = [median(record.grade.score for record in made(genre)[at::4]) for at in range(4)]
    assert medians == sorted(set(medians))


@each_genre
def test_the_proof_chosen_changes_no_puzzle(genre):
    fastest = betsukai.generate(genre, size=SIZES[genre], number=8, seed=1, proof="fastest")
    assert [(r.puzzle, r.proof) for r in fastest] == [
        (r.puzzle, "deduction") for r in made(genre)[:8]
    ]


def singles_suffice(puzzle):
    cells = dict(enumerate("".join(puzzle.clues)))
    units = [
        [c for c in cells if key(c) == number]
        for key in (lambda c: c // 9, lambda c: c % 9, lambda c: c // 27 * 3 + c % 9 // 3)
        for number in range(9)
    ]
    while "." in cells.values():
        candidates = {c: set("123456789") for c in cells if cells[c] == "."}
        for unit in units:
            for cell in set(unit) & set(candidates):
                candidates[cell] -= {cells[other] for other in unit}
        singles = {c: min(digits) for c, digits in candidates.items() if len(digits) == 1}
        for unit, digit in ((unit, digit) for unit in units for digit in "123456789"):
            if len(places := [c for c in unit if digit in candidates.get(c, ())]) == 1:
                singles[places[0]] = digit
        if not singles:
            return False
        cells |= singles
    return True


def test_an_easy_sudoku_is_exactly_one_that_singles_solve():
    for record in made("sudoku"):
        assert singles_suffice(record.puzzle) == (record.grade.difficulty == "easy")


@pytest.mark.parametrize(
    ("size", "level"), [(4, "easy"), (6, "easy"), (12, "hard"), (16, "medium")]
)
def test_other_sizes_of_sudoku(size, level):
    (record,) = betsukai.generate("sudoku", size=size, number=1, difficulty=level, seed=1)
    assert (record.puzzle.width, record.grade.difficulty) == (size, level)


def test_a_loop_reaches_all_four_sides():
    for record in made("slitherlink"):
        columns = list(zip(*record.solution, strict=True))
        assert all("#" in side for side in (*record.solution[::6], *columns[::8]))


@pytest.mark.parametrize("genre", ["slitherlink", "sudoku"])
@pytest.mark.parametrize(
    ("symmetry", "image"),
    [
        (None, lambda y, x: (8 - y, 8 - x)),
        ("quarter-turn", lambda y, x: (x, 8 - y)),
        ("mirror", lambda y, x: (y, 8 - x)),
    ],
)
def test_symmetry(genre, symmetry, image):
    options = {"size": 9, "number": 3, "seed": 1, "proof": "fastest"}
    for record in betsukai.generate(genre, symmetry=symmetry, **options):
        rows = enumerate(record.puzzle.clues)
        clued = {(y, x) for y, row in rows for x, clue in enumerate(row) if clue != "."}
        assert {image(*cell) for cell in clued} == clued


@pytest.mark.parametrize(("genre", "size"), [("slitherlink", 10), ("nonogram", 12)])
def test_extreme_is_unique_and_beyond_probing(genre, size):
    (record,) = betsukai.generate(genre, size=size, number=1, difficulty="extreme", seed=1)
    assert record.grade.logic == "search"
    assert betsukai.deduce(record.puzzle, solver="probing").outcome == "stalled"


@each_genre
def test_a_band_of_scores(genre):
    middle = median(record.grade.score for record in made(genre)[2::4])
    band = (middle - 0.5, middle + 0.5)
    records = betsukai.generate(
        genre, size=SIZES[genre], number=6, score=band, proof="fastest", seed=1
    )
    assert len(records) == 6
    assert all(band[0] <= record.grade.score <= band[1] for record in records)


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(one_puzzle, "steps_allowed", lambda *_: 5_000_000)


@pytest.mark.usefixtures("small_budget")
def test_a_level_that_does_not_exist(cli, tmp_path):
    code, out, err = cli(
        "generate", "nonogram", "--size", 2, "--difficulty", "easy,expert", "--out", "set"
    )
    assert code == 1
    assert "found no expert 2x2 nonogram within the step budget; try another size" in err
    assert err.endswith(" or --difficulty easy\n")
    assert "1 nonogram puzzle," in out
    assert len(betsukai.open_set(tmp_path / "set")) == 1


@pytest.mark.parametrize(
    ("genre", "size", "levels"),
    [("sudoku", 4, 1), ("sudoku", 6, 3), ("nonogram", 5, 3), ("slitherlink", 3, 2)],
)
def test_a_tiny_board_has_the_levels_that_it_can_by_default(cli, tmp_path, genre, size, levels):
    code, _, err = cli("generate", genre, "--size", size, "-n", 6, "--seed", 1, "--out", "set")
    assert code == 0
    assert f"The levels stop at {LEVELS[levels - 1]}" in err
    records = betsukai.open_set(tmp_path / "set")
    assert [record.grade.difficulty for record in records] == LEVELS[:levels] * (6 // levels)


def test_bad_luck_does_not_end_a_set_once_its_level_is_found(monkeypatch):
    def rare(seed, number):
        return betsukai.generate(
            "sudoku", difficulty="expert", score=(0, 99), number=number, seed=seed, proof="fastest"
        )

    def is_found(seed):
        with suppress(betsukai.ShortfallError):
            return rare(seed, 1)

    monkeypatch.setattr(one_puzzle, "steps_allowed", lambda *_: 200_000)
    lucky = list(filter(is_found, range(20)))
    assert 4 <= len(lucky) <= 16  # so one budget is often too little
    assert len(rare(lucky[0], 20)) == 20


def test_on_a_large_board_too_the_harder_levels_have_fewer_clues_and_higher_scores():
    records = betsukai.generate("slitherlink", size=50, number=12, proof="fastest", seed=1)[:]
    scores = [median(record.grade.score for record in records[level::4]) for level in range(4)]
    assert scores == sorted(scores)
    assert all(record.puzzle.density < 0.45 for record in records[2::4] + records[3::4])


@pytest.mark.parametrize("size", [12, 16])
def test_large_sudokus_have_every_level(size):
    records = betsukai.generate("sudoku", size=size, number=8, seed=1)
    assert [record.grade.difficulty for record in records] == [*LEVELS, *LEVELS]


@pytest.mark.usefixtures("small_budget")
def test_more_puzzles_than_exist():
    with pytest.raises(betsukai.ShortfallError, match="only repeats; try a larger size") as caught:
        betsukai.generate("nonogram", size=3, number=500, difficulty="easy", seed=1)
    ids = [record.puzzle.id for record in caught.value.made]
    assert 30 < len(ids) == len(set(ids)) < 384


def test_the_command_makes_a_set_and_says_where(cli, tmp_path):
    code, out, err = cli("generate", "slitherlink", "--size", "7X6", "-n", 4, "--jobs", 1)
    (folder,) = (tmp_path / "output").iterdir()
    seed = int(re.search(r"Seed (\d+)", err)[1])
    manifest = json.loads((folder / "set.json").read_text())
    assert code == 0
    assert f"output/{folder.name}" in out
    assert folder.name.startswith(f"slitherlink-7x6-mixed-seed{seed}-")
    assert manifest["request"]["seed"] == seed
    assert manifest["versions"] == {"betsukai": betsukai.__version__, "grader": 3}
    lines = (folder / "puzzles.jsonl").read_text().splitlines()
    assert Counter(json.loads(line)["difficulty"] for line in lines) == Counter(LEVELS)
    assert json.loads(cli("stats", folder, "--json").out) == manifest["statistics"]
    assert cli("stats", folder).out.strip() in out


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ("crossword", "the genre must be one of"),
        ("nonogram --size 0", "the width must be"),
        ("nonogram --size ten", "written like 10 or 12x8"),
        ("nonogram --size 5x9999", "the limit is 100x100"),
        ("nonogram -n 0", "1 or more"),
        ("nonogram --seed -1", "the seed must be"),
        ("nonogram --difficulty tough", "must be one of easy, medium"),
        ("nonogram --score 9", "written like 6:7.5"),
        ("nonogram --score 9:3", "from low to high"),
        ("nonogram --symmetry mirror", "nothing to make symmetric"),
        ("nonogram --jobs none", "1 or more"),
        ("nonogram --exclude missing", "missing"),
        ("slitherlink --size 4x5 --symmetry quarter-turn", "needs a square"),
        ("sudoku --size 7", "try 4, 6, 9 or 12"),
        ("sudoku --size 9x6", "must be square"),
    ],
)
def test_bad_options_get_one_line_and_make_nothing(cli, tmp_path, arguments, error):
    code, out, err = cli("generate", *arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert error in err
    assert not list(tmp_path.iterdir())
