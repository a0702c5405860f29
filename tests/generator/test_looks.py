"""Puzzles that look as a setter's do: taste, symmetry, patterns, and those for children."""

import json
from collections import Counter
from functools import cache
from itertools import chain
from statistics import mean

import pytest

import betsukai
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.proposal import Order
from betsukai.generator.taste import Taste, Trait, clues_a_cell, share_of, share_touching
from betsukai.genres import GENRES

TURNS = {
    "half-turn": lambda y, x, bottom, right: (bottom - y, right - x),
    "mirror": lambda y, x, bottom, right: (y, right - x),
    "quarter-turn": lambda y, x, bottom, right: (x, bottom - y),
}


@cache
def made(genre, number=6, difficulty="easy,medium", **options):
    options |= {"number": number, "difficulty": difficulty, "seed": 1, "proof": "fastest"}
    return [record.puzzle for record in betsukai.generate(genre, **options)]


def layout_of(puzzle):
    """Its cages or regions, and where its clues stand."""
    cages = [cage.cells for cage in getattr(puzzle, "cages", ())]
    rows = getattr(puzzle, "regions", ())
    regions = [[c for c in puzzle.answer.cells if rows[c[0]][c[1]] == n] for n in {*chain(*rows)}]
    return {frozenset(cells) for cells in (*cages, *regions, puzzle.clued())}


def has_symmetry(puzzle, symmetry):
    turn, ends, layout = TURNS[symmetry], (puzzle.height - 1, puzzle.width - 1), layout_of(puzzle)
    return {frozenset(turn(*cell, *ends) for cell in cells) for cells in layout} == layout


@pytest.mark.parametrize("genre", ["killer", "jigsaw"])
def test_cages_and_regions_are_symmetric_by_default(genre):
    assert all(has_symmetry(puzzle, "half-turn") for puzzle in made(genre, 3, "medium"))
    plain = made(genre, 3, "medium", symmetry="none")
    assert not any(has_symmetry(puzzle, "half-turn") for puzzle in plain)


SIDES = {"killer": 6, "jigsaw": 9, "calcudoku": 5, "star-battle": 8, "masyu": 7, "yajilin": 7}
SIDES |= {"nurikabe": 7, "hashi": 9, "shikaku": 7}
SYMMETRIC = [(g, name) for g in SIDES for name in generator_of(g).symmetries if name != "none"]


@pytest.mark.kernels
@pytest.mark.parametrize(("genre", "symmetry"), SYMMETRIC)
def test_each_symmetry_that_is_offered(genre, symmetry):
    for puzzle in made(genre, 2, "easy", size=SIDES[genre], symmetry=symmetry):
        assert has_symmetry(puzzle, symmetry)
        assert betsukai.check(puzzle).verdict == "unique"


@pytest.mark.slow
@pytest.mark.parametrize("genre", ["masyu", "yajilin", "nurikabe", "hashi", "shikaku"])
def test_a_symmetry_survives_the_easing_of_a_large_oblong_board(genre):
    (puzzle,) = made(genre, 1, "medium", size="13x10", symmetry="half-turn")
    assert has_symmetry(puzzle, "half-turn")


def test_a_set_that_was_begun_with_no_symmetry_goes_on_with_none(tmp_path):
    options = {"size": 6, "difficulty": "easy", "seed": 1, "out": tmp_path}
    first = betsukai.generate("killer", number=1, symmetry="none", **options)[0]
    manifest = json.loads((path := tmp_path / "set.json").read_text())
    del manifest["request"]["symmetry"]
    path.write_text(json.dumps(manifest))
    longer = betsukai.generate("killer", number=4, **options)
    assert longer[0].puzzle == first.puzzle
    assert not all(has_symmetry(record.puzzle, "half-turn") for record in longer[1:])
    with pytest.raises(betsukai.InputError, match="a different request"):
        betsukai.generate("killer", number=5, symmetry="mirror", **options)


PATTERNS = {
    "akari": ("..#...", ".#.#..", "#...#.", ".#.#..", "..#..#", "#....."),  # it cuts off some cells
    "binairo": ("#.#..#", ".#..#.", "#....#", "..##..", "#....#", ".#..#."),
    "futoshiki": ("#...#", ".....", "..#..", ".....", "#...#"),
    "skyscrapers": ("#...#", ".....", "..#..", ".....", "#...#"),
}


@pytest.mark.kernels
@pytest.mark.parametrize("genre", [*PATTERNS, "masyu"])
def test_clues_stand_on_the_pattern(genre, tmp_path):
    rows = PATTERNS.get(genre) or made(genre, 1, "easy", size=6, symmetry="half-turn")[0].clues
    (path := tmp_path / "pattern.txt").write_text("\n".join(rows))
    wanted = {(y, x) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "."}
    for record in betsukai.generate(genre, pattern=path, number=2, seed=1):
        assert record.puzzle.clued().keys() == wanted


@pytest.mark.kernels
@pytest.mark.parametrize(("given", "signs"), [("+", "+"), ("x, +", "+*"), ("−", "-"), ("÷-", "-/")])
def test_a_calcudoku_has_the_operations_that_are_asked_for(given, signs):
    for puzzle in made("calcudoku", 3, "easy", size=4, operations=given):
        assert {cage.op for cage in puzzle.cages if cage.cells[1:]} == {*signs}


@pytest.mark.parametrize(
    ("genre", "given", "words"),
    [("calcudoku", "+%", "some of"), ("calcudoku", "", "some of"), ("killer", "+", "has no op")],
)
def test_other_operations_are_refused(genre, given, words):
    with pytest.raises(betsukai.InputError, match=words):
        betsukai.generate(genre, operations=given)


@pytest.mark.parametrize("genre", ["calcudoku", "futoshiki"])
def test_a_default_set_of_3x3s(genre):
    puzzles = [record.puzzle for record in betsukai.generate(genre, size=3, seed=1)]
    assert len({puzzle.id for puzzle in puzzles}) == 20
    assert all(betsukai.count_solutions(p, solver="brute-force") == 1 for p in puzzles)


@pytest.mark.parametrize(("side", "least", "most"), [(4, 8, 10), (6, 16, 20), (9, 34, 40)])
def test_an_easy_sudoku_has_plenty_of_givens(side, least, most):
    givens = {len(puzzle.clued()) for puzzle in made("sudoku", 20, "easy", size=side)}
    assert least <= min(givens) < max(givens) <= most


def test_taste_gives_way_to_the_user_and_to_a_board_that_cannot_meet_it():
    (puzzle,), order = made("akari", 1), Order("akari", 10, 10, 0, "none")
    traits = (Trait("walls", clues_a_cell, most=clues_a_cell(puzzle) / 1.5),)
    assert Taste(traits, order).excess(puzzle) == pytest.approx(0.5)
    assert not Taste(traits, order._replace(give=0.51)).excess(puzzle)
    assert not Taste(traits, order._replace(technique="last cells")).excess(puzzle)
    assert not Taste((traits[0]._replace(levels=[2]),), order).excess(puzzle)


def region_sizes(puzzle):
    return Counter(chain(*puzzle.regions)).values()


def has_long_run(puzzle):
    return max(len(run.cells) for run in puzzle.runs) >= 8


@pytest.mark.parametrize(
    ("genre", "levels", "trait", "least", "most"),
    [
        ("star-battle", "easy", lambda p: max(region_sizes(p)) > 0.4 * 64, 0, 0.15),
        ("star-battle", "easy", lambda p: min(region_sizes(p)) == 1, 0, 0.2),
        ("hashi", "easy,medium", clues_a_cell, 0.28, 0.38),
        ("hashi", "easy,medium", share_of("1", "2"), 0.4, 0.56),
        ("akari", "easy,medium", share_touching, 0.2, 0.48),
        ("kakuro", "easy", has_long_run, 0, 0.25),
        ("killer", "medium", lambda p: max(len(c.cells) for c in p.cages) > 5, 0.1, 0.9),
    ],
)
def test_a_trait_is_as_setters_have_it(genre, levels, trait, least, most):
    assert least <= mean(map(trait, made(genre, 20, levels))) <= most


@pytest.mark.slow
def test_nurikabes_have_a_large_island_and_few_small_ones():
    puzzles = made("nurikabe", 12, None)
    assert 0.2 <= mean(map(share_of("1", "2"), puzzles)) <= 0.42
    assert mean(max(map(int, puzzle.clued().values())) for puzzle in puzzles) >= 6


@pytest.mark.slow
@pytest.mark.parametrize("genre", GENRES)
def test_a_default_request_is_met_with_each_usual_level(genre):
    generator = generator_of(genre)
    levels = generator.usual_levels(generator.default_size**2)
    records = betsukai.generate(genre, number=2 * len(levels), seed=2027, proof="fastest")
    assert [record.grade.difficulty for record in records] == [*levels] * 2
    for record in records:
        is_probed = "probe" in record.grade.techniques
        assert not is_probed or record.grade.difficulty == "expert"
