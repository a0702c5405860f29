"""Dancing Links and its API, against trying every set of options."""

import random
from itertools import combinations, islice

import pytest
from random_puzzles import with_solutions

import betsukai
from betsukai import ExactCover, InputError, Sudoku, TimeLimitError
from betsukai.runtime import parallel
from betsukai.solvers.cover import parts
from betsukai.solvers.cover.boards import queens

pytestmark = pytest.mark.kernels


def random_problem(rng):
    primary, secondary = list(range(rng.randint(1, 6))), list("xyz"[: rng.randint(0, 3)])
    options = []
    for _ in range(rng.randint(0, 12)):
        items = rng.sample(primary, min(rng.choice([0, 1, 1, 1, 2, 2, 3]), len(primary)))
        items += [item for item in secondary if rng.random() < 0.35]
        rng.shuffle(items)
        options.append(
            {i: rng.choice([None, 0, 0, "r"]) if i in secondary else None for i in items}
        )
    return options, primary, secondary


def by_brute_force(options, primary, secondary):
    def fits(chosen):
        reasons = {
            item: [options[o][item] for o in chosen if item in options[o]] for item in primary
        }
        shared = ([options[o][item] for o in chosen if item in options[o]] for item in secondary)
        return all(len(reason) == 1 for reason in reasons.values()) and all(
            len(colours) <= 1 or (len(set(colours)) == 1 and None not in colours)
            for colours in shared
        )

    useful = [number for number, option in enumerate(options) if set(option) & set(primary)]
    sets = (chosen for size in range(len(primary) + 1) for chosen in combinations(useful, size))
    return sorted(filter(fits, sets))


@pytest.fixture
def tiny_parts(monkeypatch):
    """Makes the search pause and split after every choice."""
    monkeypatch.setattr(parts, "_STEPS_A_PART", 1)
    monkeypatch.setattr(parts, "_STEPS_A_NODE", 0)


def test_random_problems(request):
    rng = random.Random(3)
    problems = [random_problem(rng) for _ in range(500)]
    covers = [ExactCover(options, primary=p, secondary=s) for options, p, s in problems]
    found = [list(cover.solutions()) for cover in covers]
    assert [sorted(solutions) for solutions in found] == [by_brute_force(*p) for p in problems]
    assert sum(len(solutions) > 2 for solutions in found) > 50
    assert found.count([]) > 50

    request.getfixturevalue("tiny_parts")
    for cover, solutions in zip(covers, found, strict=True):
        assert list(cover.solutions()) == solutions
        assert list(cover.solutions(limit=2)) == solutions[:2]
        assert cover.first() == (solutions[0] if solutions else None)
        assert (cover.count(), cover.count(limit=2)) == (len(solutions), min(len(solutions), 2))


def test_workers_give_the_same_solutions_in_the_same_order(monkeypatch):
    cover = queens(12).cover
    alone = list(cover.solutions())
    started = []
    monkeypatch.setattr(
        parallel, "ThreadPool", lambda n, pool=parallel.ThreadPool: started.append(n) or pool(n)
    )
    assert list(cover.solutions(jobs=2)) == alone
    assert (len(set(alone)), started) == (14_200, [2])


def test_the_shares_of_the_parts_add_up(tiny_parts):
    shares = []
    assert parts.count(queens(6).cover._matrix, None, parallel.Workers(), shares.append) == 4
    assert min(shares) > -1e-9
    assert 0.9 < sum(shares) < 1 + 1e-9  # the last part is not reported


def test_options_may_have_names_and_items_may_be_anything_hashable():
    options = {"left": [(0, 0), None], "right": {1.5}, "all": [(0, 0), None, 1.5], "none": []}
    assert sorted(ExactCover(options).solutions()) == [("all",), ("left", "right")]


def test_with_no_primary_item_the_one_solution_is_empty():
    assert list(ExactCover([]).solutions()) == [()]
    assert ExactCover([["x"]], secondary=["x"]).first() == ()


def test_a_solution_may_be_far_deeper_than_the_stack():
    assert ExactCover([item] for item in range(20_000)).first() == tuple(range(20_000))


def endless():
    return ExactCover([item // 2] for item in range(200))


def test_solutions_are_lazy():
    assert len(set(islice(endless().solutions(), 3000))) == 3000


def test_the_time_limit_is_an_error_and_not_a_count():
    with pytest.raises(TimeLimitError):
        endless().count(time_limit=0.01)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: ExactCover([["a", "a"]]), "option 0 holds 'a' twice"),
        (lambda: ExactCover({"o": ["b"]}, primary="a"), "option 'o' holds an unknown item, 'b'"),
        (lambda: ExactCover([{"a": "red"}]), "colours a primary item, 'a'"),
        (lambda: ExactCover([], primary="a", secondary="a"), "both primary and secondary"),
        (lambda: ExactCover([[["a"]]]), "not a collection of hashable items"),
        (lambda: ExactCover([]).solutions(limit=0), "the limit must be"),
        (lambda: ExactCover([]).count(time_limit=0), "the time limit must be"),
        (lambda: ExactCover([]).solutions(jobs=0), "the number of jobs must be"),
    ],
)
def test_bad_arguments(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_sudokus_agree_with_brute_force():
    for puzzle, solutions in with_solutions("sudoku", 400):
        assert sorted(betsukai.solve(puzzle, solver="dlx", limit=None)) == sorted(solutions)
        assert betsukai.count_solutions(puzzle, solver="dlx") == len(solutions)


def test_blank_sudokus():
    assert betsukai.count_solutions(Sudoku(["...."] * 4), solver="dlx") == 288
    for side in (9, 16):
        assert len(set(betsukai.solve(Sudoku(["." * side] * side), solver="dlx", limit=2))) == 2
    with pytest.raises(TimeLimitError):
        betsukai.count_solutions(Sudoku(["." * 9] * 9), solver="dlx", time_limit=0.01)


def test_sudokus_with_known_counts(corpus):
    lines = (corpus / "sudoku" / "counts.txt").read_text().split()
    assert len(lines) == 43
    for cells, count, *solution in (line.split(":") for line in lines):
        puzzle = Sudoku([cells[start : start + 9] for start in range(0, 81, 9)])
        found = betsukai.solve(puzzle, solver="dlx", limit=None)
        assert len(set(found)) == betsukai.count_solutions(puzzle, solver="dlx") == int(count)
        assert int(count) != 1 or ["".join(found[0])] == solution
        verdict = betsukai.check(puzzle, proof="cp-sat", grade=False).verdict
        assert verdict == ("none", "unique", "multiple")[min(int(count), 2)]


def test_the_solve_command_has_dlx_for_sudoku_alone(cli, tmp_path):
    (tmp_path / "p.jsonl").write_text(
        '{"genre": "slitherlink", "clues": ["4"]}\n'
        '{"genre": "sudoku", "clues": ["1234", "....", "....", "...."]}\n'
    )
    code, out, err = cli("solve", "p.jsonl", "--solver", "dlx", "--count")
    assert (code, out) == (2, "12\n")
    assert err.startswith("error: p.jsonl: the solver dlx can't solve a slitherlink")
