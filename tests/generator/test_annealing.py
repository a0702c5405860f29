"""Puzzles that are made by changes: on boards with room for several at once, and their looks."""

from itertools import product

import pytest

import betsukai
from betsukai.generator import annealing
from betsukai.generator.answers import islands
from betsukai.runtime.chance import new_stream

pytestmark = pytest.mark.kernels


def made(genre, size, level="medium", number=1):
    options = {"size": size, "difficulty": level, "seed": 1, "proof": "fastest", "jobs": 1}
    return betsukai.generate(genre, number=number, **options)


@pytest.mark.parametrize("genre", ["nurikabe", "yajilin", "kakuro"])
def test_a_large_board_takes_several_changes_for_each_solve(genre, monkeypatch):
    counts, after_trying = [], annealing._after_trying

    def counting(changes, best, tries, nearest):
        counts.append(len(tries))
        return after_trying(changes, best, tries, nearest)

    monkeypatch.setattr(annealing, "_after_trying", counting)
    [record] = made(genre, "18x16")
    assert max(counts) >= 3
    assert betsukai.check(record.puzzle, grade=False).solution == record.solution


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
    stream, looks = new_stream(1), islands.Looks(largest=4, most_islands=1, fewest_sizes=1)
    rows = islands.archipelago(10, 10, looks._replace(largest=3), stream)
    largest, changes = max(4, rows.max()), 0
    for cell in [*product(range(10), repeat=2)] * 20:
        if (other := islands.changed(rows, cell, looks, stream)) is not None:
            rows, changes = other, changes + 1
            assert rows.max() <= largest
    assert changes > 100
