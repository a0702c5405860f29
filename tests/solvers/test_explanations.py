"""Explanations and hints, replayed against the true solutions."""

import json
import random
from functools import cache

import pytest
from random_puzzles import OWN_KINDS, beyond_simple, loops, sides_on_loop, with_solutions

import betsukai
from betsukai import Fix, Nonogram, Place, Slitherlink, Sudoku
from betsukai.checker import clock
from betsukai.formats.answers.progress import after, read_progress, untouched

pytestmark = pytest.mark.kernels
SIZES = {"slitherlink": (8, 6), "nonogram": (12, 10), "sudoku": 9}
RULES = {
    "slitherlink": {"cell count", "dot count", "no early loop", "one in a corner", "diagonal"}
    | {"adjacent threes", "inside and outside", "probe"},
    "nonogram": {"overlap", "out of reach", "finished line", "edge logic", "probe"},
    "sudoku": {"hidden single", "naked single", "pointing", "claiming", "naked pair"},
}
EASY_RULES = {
    "slitherlink": {"cell count", "dot count", "no early loop", "closed loop"}
    | {"three beside a zero"},
    "sudoku": {"hidden single", "naked single"},
}
BLOG = Nonogram([[2], [2], [2], [1]], [[2], [1], [2], [2]])
CORNER = Slitherlink(["221", "2..", "..0"])


@cache
def explained(genre):
    return betsukai.generate(
        genre, size=SIZES[genre], number=16, seed=5, proof="fastest", steps=True
    )[:]


def true_mark(solution, place):
    def cell(y, x):
        return solution[y][x] if 0 <= y < len(solution) and 0 <= x < len(solution[0]) else "."

    kind, y, x = place
    if kind == "cell":
        return cell(y, x)
    return "#" if cell(y, x) != cell(y - (kind == "across"), x - (kind == "down")) else "."


def is_true(fix, solution):
    return (true_mark(solution, fix.place) == fix.mark) == fix.holds


def replay(puzzle, steps, solutions):
    """Checks each step, and says whether together they decide everything."""
    seen = set()
    for step in steps:
        assert step.fixes
        assert step.text.endswith(".")
        assert not seen & set(step.fixes), step
        seen |= set(step.fixes)
        assert all(is_true(fix, solution) for fix in step.fixes for solution in solutions), step
        if step.rule == "probe":
            assert not any(is_true(step.assumption, solution) for solution in solutions)
            assert [link.rule == "contradiction" for link in step.chain].index(True) == (
                len(step.chain) - 1
            )
    return "?" not in "".join(after(puzzle, untouched(puzzle), steps))


@pytest.mark.parametrize("genre", SIZES)
def test_steps_add_up_to_the_solution_and_match_the_grade(genre):
    for record in explained(genre):
        assert replay(record.puzzle, record.steps, [record.solution])
        rules = {step.rule for step in record.steps}
        assert bool(rules & beyond_simple(genre)) == (record.grade.logic != "simple")
        if genre in EASY_RULES:
            assert (rules <= EASY_RULES[genre]) == (record.grade.difficulty == "easy")
    assert {step.rule for record in explained(genre) for step in record.steps} >= RULES[genre]


@pytest.mark.parametrize("kind", OWN_KINDS)
def test_steps_hold_in_every_solution_of_any_puzzle(kind):
    for puzzle, solutions in with_solutions(kind, 400)[:200]:
        if solutions:
            assert replay(puzzle, betsukai.explain(puzzle), solutions) == (len(solutions) == 1)


def test_real_puzzles(corpus):
    lines = (corpus / "slitherlink" / "puzzle-square.jsonl").read_text().splitlines()
    puzzles = [Slitherlink(json.loads(line)["clues"]) for line in lines[:20]]
    for line in (corpus / "sudoku" / "rated.txt").read_text().splitlines()[::30]:
        cells = line.split()[1].replace("0", ".")
        puzzles.append(Sudoku([cells[start : start + 9] for start in range(0, 81, 9)]))
    rules = set()
    for puzzle in puzzles:
        steps = betsukai.explain(puzzle)
        assert replay(puzzle, steps, [betsukai.check(puzzle, proof="fastest").solution])
        rules |= {step.rule for step in steps}
    assert {"probe", "search"} <= rules


def test_a_slitherlink_step_follows_from_what_it_rests_on():
    """Among all loops, those that fit only the clues and edges named must all agree with it."""
    rng, checked = random.Random(1), 0
    for solution in rng.sample(loops(4, 3), 25):
        clues = [
            "".join(
                str(sides_on_loop(solution, x, y)) if rng.random() < 0.6 else "." for x in range(4)
            )
            for y in range(3)
        ]
        for step in betsukai.explain(Slitherlink(clues)):
            if step.rule in ("probe", "search", "closed loop", "adjacent threes"):
                continue  # these also rest on the clues as a whole
            fitting = loops(4, 3)
            for place in step.rests_on:
                kind, y, x = place
                if kind == "cell":
                    fitting = [f for f in fitting if str(sides_on_loop(f, x, y)) == clues[y][x]]
                elif kind != "dot":
                    fitting = [
                        f for f in fitting if true_mark(f, place) == true_mark(solution, place)
                    ]
            assert all(is_true(fix, loop) for fix in step.fixes for loop in fitting), step
            checked += 1
    assert checked > 150


def test_the_blogs_puzzle_starts_with_edge_logic():
    first, *rest = betsukai.explain(BLOG)
    assert first.rule == "edge logic"
    assert not beyond_simple("nonogram") & {step.rule for step in rest}


@pytest.mark.parametrize("genre", SIZES)
def test_following_hints_solves_a_puzzle(genre):
    record = explained(genre)[2]
    puzzle, progress = record.puzzle, untouched(record.puzzle)
    while steps := betsukai.hint(puzzle, progress).steps:
        assert all(is_true(fix, record.solution) for step in steps for fix in step.fixes)
        before, progress = progress, after(puzzle, progress, steps)
        assert progress != before
    whole = after(puzzle, untouched(puzzle), record.steps)
    assert "".join(progress).replace("?", ".") == "".join(whole)


def test_a_mistake_comes_before_any_step():
    hint = betsukai.hint(BLOG, ["#???", "????", "???#", "????"])
    assert hint.mistakes == (Fix(Place("cell", 0, 0), "#"), Fix(Place("cell", 2, 3), "#"))
    assert [step.text for step in hint.steps] == ["r1c1 is not painted: take that back."]


def test_determinable_lines():
    assert betsukai.hint(BLOG).lines == ()
    hint = betsukai.hint(BLOG, [".???", "????", "????", "????"])
    assert hint.lines == (Place("row", 0, 0), Place("column", 0, 0))


@pytest.mark.parametrize("genre", SIZES)
def test_steps_survive_a_set_on_disk(genre, tmp_path):
    options = {"size": SIZES[genre], "number": 3, "seed": 5, "proof": "fastest"}
    betsukai.generate(genre, steps=True, out=tmp_path, **options)
    for record in betsukai.open_set(tmp_path):
        assert list(record.steps) == betsukai.explain(record.puzzle)


@pytest.mark.parametrize(
    "drawn",
    [
        "+-+ + +\n|2 2 1\n+x+ + +\n\n+ + + +\n     0\n+ + + +\n",
        "\n  +---+   +   +\n  | 2   2   1\n  + x +   +   +\n    2\n" + "  +   +   +   +\n\n" * 2,
    ],
)
def test_a_typed_loop(drawn):
    progress = read_progress(CORNER, drawn)
    assert progress[:3] == (" # ? ? ", "# ? ? ?", " . ? ? ")
    assert read_progress(CORNER, betsukai.draw(CORNER, progress)) == progress
    assert read_progress(CORNER, betsukai.draw(CORNER, progress, plain=True)) == progress


@pytest.mark.parametrize("typed", ["x.#.\n....\n....\n....", ". ? # ?\n????\n\n????\n_,_,_,_\n"])
def test_a_typed_picture(typed):
    assert read_progress(BLOG, typed) == (".?#?", "????", "????", "????")


def test_the_commands(cli, tmp_path):
    (tmp_path / "p.json").write_text(betsukai.to_json(betsukai.check(BLOG)))
    code, out, _ = cli("explain", "p.json")
    assert code == 0
    assert "  1. [edge logic] " in out
    assert out.splitlines()[-1].startswith("Grade: hard")
    record = json.loads(cli("explain", "p.json", "--json").out)
    assert (record["verdict"], record["steps"][0]["rule"]) == ("unique", "edge logic")

    for grid, status, words in [
        ("x...\n....\n....\n....", 0, "Determinable lines: row 1, column 1."),
        ("#...\n....\n....\n....", 1, "Mistake: r1c1 is not painted"),
        ("..##\n..##\n##..\n#...", 0, "Solved"),
        ("....\n...\n....\n....", 2, "grid.txt: line 2 has 3 cells, the puzzle 4"),
        ("....\n..7.\n....\n....", 2, "grid.txt: line 2: '7' is not a mark"),
    ]:
        (tmp_path / "grid.txt").write_text(grid)
        code, out, err = cli("hint", "p.json", "grid.txt")
        assert code == status
        assert words in out + err


def test_no_hint_without_one_solution():
    with pytest.raises(betsukai.InputError, match="several solutions"):
        betsukai.hint(Slitherlink(["33.", "..."]))
    with pytest.raises(betsukai.InputError, match="no solution"):
        betsukai.explain(Slitherlink(["000"]))


def test_a_time_limit_is_spent_once_and_ends_no_logic(cli, monkeypatch):
    limits, run_within = [], clock.run_within

    def out_of_time(seconds, task):
        limits.append(seconds)
        return run_within(seconds, lambda budget: (budget.stop(), task(budget)))

    monkeypatch.setattr(clock, "run_within", out_of_time)
    code, out, err = cli("explain", "https://puzz.link/p?slither/3/2/8g8g", "--time-limit", 50)
    assert (code, "Logic ends here" in out, "stop short" in err) == (4, False, True)
    assert len(limits) == 1
    assert limits[0] < 50


def test_a_board_of_another_width_lends_none_of_its_words():
    betsukai.explain(betsukai.new_puzzle("akari", ["####.", "#####"]))
    (step,) = betsukai.explain(betsukai.new_puzzle("akari", ["###", "#.#", "###"]))
    assert step.text == "Only a bulb at r2c2 can still light r2c2."
