"""Puzzles that are made by changes: on boards with room for several at once, and their looks."""

from itertools import product

import pytest

import betsukai
from betsukai.generator import annealing
from betsukai.generator.answers import islands
from betsukai.generator.genre_generator import generator_of
from betsukai.generator.genres import tents
from betsukai.generator.proposal import Order
from betsukai.generator.symmetry import framed_images_of
from betsukai.model.grades import EASY, HARD, MEDIUM
from betsukai.runtime.budget import Budget
from betsukai.runtime.chance import new_stream
from betsukai.solvers.engine.board import CONTRADICTION
from betsukai.solvers.engine.deduction import Solve

pytestmark = pytest.mark.kernels

_PATCHED = ["kakuro", "yajilin", "hashi", "nurikabe", "tents", "shikaku", "star-battle", "hitori"]
_PATCHED += ["norinori", "lits", "heyawake", "killer", "calcudoku", "akari"]


def made(genre, size, level="medium", number=1):
    options = {"size": size, "difficulty": level, "seed": 1, "proof": "fastest", "jobs": 1}
    return betsukai.generate(genre, number=number, **options)


def test_a_large_board_takes_several_changes_for_each_solve(monkeypatch):
    counts, try_all = [], annealing._try_all

    def counting(trials, state, count):
        counts.append(count)
        return try_all(trials, state, count)

    monkeypatch.setattr(annealing, "_try_all", counting)
    [record] = made("masyu", "40x38")
    assert max(counts) >= 3
    assert betsukai.check(record.puzzle, grade=False).solution == record.solution


@pytest.mark.parametrize("genre", _PATCHED)
@pytest.mark.parametrize("size", ["6x5", "18x16"])
def test_a_patched_board_solves_as_one_that_is_built_afresh(genre, size, monkeypatch):
    compared = []
    size = {"6x5": 6, "18x16": 12}[size] if generator_of(genre).is_square else size

    def comparing(changes, sketch, wanted, random, budget):
        for cell in random.choices(changes.blank.answer.cells, k=60):
            other = changes.changed(sketch, cell, random)
            sketch = sketch if other is None else other
            for level in (EASY, MEDIUM):
                patched, fresh = (
                    changes.solve(sketch, budget),
                    Solve(changes.puzzle(sketch), budget),
                )
                assert patched.deduce(level) == fresh.deduce(level) != CONTRADICTION
                options = [
                    each.board.state[each.board.places].tolist() for each in (patched, fresh)
                ]
                assert options[0] == options[1]
            compared.append(changes.puzzle(sketch))
        return annealing.solvable(changes, sketch, wanted, random, budget)

    for module in ("changing", "genres.akari"):
        monkeypatch.setattr(f"betsukai.generator.{module}.solvable", comparing)
    [record] = made(genre, size)
    assert betsukai.check(record.puzzle, grade=False).verdict == "unique"
    assert len({*compared}) > 10


@pytest.mark.parametrize("genre", ["nurikabe", "yajilin", "akari", "hashi"])
@pytest.mark.parametrize("size", ["4x14", "14x4"])
def test_a_narrow_board(genre, size):
    [record] = made(genre, size, "easy")
    assert betsukai.check(record.puzzle, grade=False).verdict == "unique"


def test_islands_are_of_mixed_sizes_and_few_are_ones():
    for record in made("nurikabe", 10, number=4):
        sizes = [int(token) for token in record.puzzle.clued().values()]
        assert len(sizes) <= 15
        assert len(set(sizes)) >= 4
        assert sizes.count(1) <= round(len(sizes) / 5)


def test_arrows_are_few_and_most_count_something():
    for record in made("yajilin", 10, number=4):
        numbers = [number for _, number, _ in record.puzzle.arrows()]
        assert len(numbers) <= 15
        assert numbers.count(0) <= 5
        assert all(cells for *_, cells in record.puzzle.arrows())


def test_no_island_grows_too_large_to_make_up_for_there_being_too_many():
    limits = {"largest": 4, "large": 1, "most_islands": 1, "fewest_sizes": 1, "percent_small": 100}
    stream, looks = new_stream(1), islands.Looks(**limits, images=framed_images_of("none", 10, 10))
    rows = islands.archipelago(10, 10, looks._replace(largest=3), stream)
    largest, changes = max(4, rows.max()), 0
    for y, x in [*product(range(1, 11), repeat=2)] * 20:
        changes += islands.reshape(islands.sea_of(rows, looks), rows.flatten(), 12 * y + x, stream)
        assert rows.max() <= largest
    assert changes > 100


def test_a_patch_whose_rows_find_no_room_is_never_solved(monkeypatch):
    planned = tents.PLANNED._replace(room=lambda cells: 3 * cells)
    monkeypatch.setattr(tents, "PLANNED", planned)
    order = Order("tents", 6, 6, EASY, "none")
    assert [tents.draft(order, new_stream(seed), Budget()) for seed in range(3)] == [None] * 3
    monkeypatch.undo()
    assert any(tents.draft(order, new_stream(seed), Budget()) for seed in range(3))


@pytest.mark.parametrize(("genre", "level"), [("fillomino", HARD), ("binairo", MEDIUM)])
def test_thinning_stops_when_the_steps_run_out(genre, level):
    order, budget = Order(genre, 12, 12, level, "none"), Budget()
    budget.allow(100_000 if genre == "binairo" else 400_000)
    assert generator_of(genre).draft(order, new_stream(1), budget) is None
    assert budget.exhausted
