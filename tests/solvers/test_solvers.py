"""Known cases, larger boards than brute force can reach, and real puzzles."""

import json
import random
from itertools import combinations_with_replacement

import pytest
from random_puzzles import PALETTE, full_grid, picture

import betsukai
from betsukai import Nonogram, Slitherlink, Sudoku
from betsukai.checker import cpsat, verdict
from betsukai.genres.nonogram.clues import cells_needed
from betsukai.solvers.engine.genre_solver import solver_of

pytestmark = pytest.mark.kernels
each_proof = pytest.mark.parametrize("proof", ["cp-sat", "fastest"])
BLOG = Nonogram([[2], [2], [2], [1]], [[2], [1], [2], [2]])


def nine_by_nine(cells):
    return Sudoku([cells[start : start + 9].replace("0", ".") for start in range(0, 81, 9)])


@each_proof
@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (Nonogram([[1], [1]], [[1], [1]]), "multiple"),
        (BLOG, "unique"),
        (Nonogram([[]], [[]]), "unique"),
        (Nonogram([[10**12]], [[1]]), "none"),
        (Slitherlink(["000", "000"]), "none"),  # no loop at all
        (Slitherlink(["33.33"]), "none"),  # two loops
        (Slitherlink(["33.", "..."]), "multiple"),  # one is the loop round both 3s
        (Slitherlink(["33"]), "unique"),
        (Slitherlink(["."]), "unique"),
        (Slitherlink(["0.."]), "unique"),
        (Slitherlink(["...", ".4.", "..."]), "unique"),
        (Sudoku(["." * 9] * 9), "multiple"),
        (Sudoku(["." * 16] * 16), "multiple"),
    ],
)
def test_known_verdicts(puzzle, expected, proof):
    assert betsukai.check(puzzle, proof=proof).verdict == expected


def test_the_blogs_puzzle_needs_probing():
    simple = betsukai.deduce(BLOG, solver="simple")
    assert (simple.outcome, simple.decided) == ("stalled", 0)
    assert betsukai.deduce(BLOG, solver="probing").solution == ("..##", "..##", "##..", "#...")
    assert betsukai.grade(BLOG).logic == "probing"


def placements(clue, length):
    slack = length - cells_needed(clue)
    for shifts in combinations_with_replacement(range(slack + 1), len(clue)):
        line, shifted = "", 0
        for shift, (size, colour) in zip(shifts, clue, strict=True):
            line += "." * (shift - shifted + line.endswith(colour)) + colour * size
            shifted = shift
        yield line.ljust(length, ".")


def plain_simple_solver(puzzle):
    """SimpleSolver by its definition: try every placement, keep what any allows."""
    cells = {(y, x): set(puzzle.marks) for y in range(puzzle.height) for x in range(puzzle.width)}
    lines = [(c, [(y, x) for x in range(puzzle.width)]) for y, c in enumerate(puzzle.rows)]
    lines += [(c, [(y, x) for y in range(puzzle.height)]) for x, c in enumerate(puzzle.columns)]
    lines = [(list(placements(clue, len(places))), places) for clue, places in lines]
    before = None
    while before != cells:
        before = dict(cells)
        for ways, places in lines:
            ways[:] = [
                w for w in ways if all(m in cells[p] for m, p in zip(w, places, strict=True))
            ]
            cells |= {place: {way[at] for way in ways} for at, place in enumerate(places)}
    return "".join(min(marks) if len(marks) == 1 else "?" for marks in cells.values())


@pytest.mark.parametrize("marks", ["#", "rg", "rgb"])
def test_simple_solver_is_exactly_line_logic(marks):
    rng, palette = random.Random(marks), {} if marks == "#" else PALETTE
    for _ in range(40):
        puzzle = Nonogram.from_picture(picture(rng, 9, 7, marks), palette)
        assert "".join(betsukai.deduce(puzzle).progress) == plain_simple_solver(puzzle)


@pytest.mark.parametrize("marks", ["#", "rg"])
@pytest.mark.parametrize("length", [30, 31, 59, 60, 61, 62, 63, 64, 122, 123, 124, 125, 250])
def test_lines_that_take_several_words(length, marks):
    rng, palette = random.Random(length), {} if marks == "#" else PALETTE

    def nearly_full():  # a slack of one cell, so that the placements can be listed
        cells = "".join(rng.choices([*marks * 3, f"{marks[0]}.{marks[0]}"], k=length))
        return cells[: length - 2] + marks[0] + "."

    for _ in range(3):
        puzzle = Nonogram.from_picture([nearly_full(), nearly_full()[::-1]], palette)
        assert "".join(betsukai.deduce(puzzle).progress) == plain_simple_solver(puzzle)


def test_the_9x9_search_agrees_with_the_general_one_and_with_cp_sat():
    rng, verdicts = random.Random(9), set()
    for trial in range(400):
        kept, wrong = rng.uniform(0.3, 0.55), rng.choice([0, 0, 0.04])
        puzzle = nine_by_nine(
            "".join(
                "."
                if rng.random() > kept
                else str(rng.randint(1, 9))
                if rng.random() < wrong
                else d
                for d in "".join(full_grid(rng, 3, 3))
            )
        )
        record = betsukai.check(puzzle, proof="fastest", grade=False)
        count = betsukai.count_solutions(
            puzzle, solver="search" if trial % 8 else "cp-sat", limit=2
        )
        assert record.verdict == ("none", "unique", "multiple")[count], puzzle
        verdicts.add(record.verdict)
    assert len(verdicts) == 3


def test_a_blank_4x4_sudoku():
    assert betsukai.count_solutions(Sudoku(["...."] * 4)) == 288


def hard_picture():
    rng = random.Random(3)
    rows = ["".join("#" if rng.random() < 0.35 else "." for _ in range(60)) for _ in range(60)]
    return Nonogram.from_picture(rows), rows


@each_proof
def test_running_out_of_time_is_never_unique(proof):
    puzzle, rows = hard_picture()
    record = betsukai.check(puzzle, proof=proof, time_limit=0.05)
    assert (record.verdict, record.proof, record.grade) == ("undecided", None, None)
    with pytest.raises(betsukai.TimeLimitError):
        betsukai.another_solution(puzzle, rows, time_limit=0.05)


def test_counting_stops_at_the_time_limit():
    with pytest.raises(betsukai.TimeLimitError):
        betsukai.count_solutions(Slitherlink(["." * 12] * 12), time_limit=0.05)


def test_fastest_goes_on_to_cp_sat_when_its_steps_run_out(monkeypatch):
    monkeypatch.setattr(verdict, "_PROBING_STEPS", -1)
    monkeypatch.setattr(verdict, "_FOLLOWING_STEPS", -1)
    monkeypatch.setattr(verdict, "_solver_of", lambda g: solver_of(g)._replace(search_steps=-1))
    for puzzle, expected in [(BLOG, "unique"), (Slitherlink(["33.", "..."]), "multiple")]:
        record = betsukai.check(puzzle, proof="fastest")
        assert (record.verdict, record.proof) == (expected, "cp-sat")


def test_a_solver_is_not_believed_against_the_rules(monkeypatch):
    monkeypatch.setattr(cpsat.Prover, "solutions", lambda *_: iter([("####",) * 4]))
    with pytest.raises(betsukai.ProofError, match="breaks the rules"):
        betsukai.check(BLOG)


def test_a_wrong_known_solution_is_refused():
    with pytest.raises(betsukai.InputError, match="not a solution: row 1"):
        betsukai.another_solution(BLOG, ["####"] * 4)


@pytest.mark.parametrize("name", ["janko", "puzzle-square"])
@pytest.mark.parametrize(("proof", "every"), [("fastest", 1), ("cp-sat", 8)])
def test_real_slitherlinks(corpus, name, proof, every):
    for line in (corpus / "slitherlink" / f"{name}.jsonl").read_text().splitlines()[::every]:
        fields = json.loads(line)
        record = betsukai.check(Slitherlink(fields["clues"]), proof=proof, grade=False)
        assert record.verdict == fields["expected"]["verdict"]
        assert list(record.solution) == fields["expected"]["solution"]


def test_real_sudoku_counts(corpus):
    for line in (corpus / "sudoku" / "counts.txt").read_text().split():
        cells, count, *_ = line.split(":")
        puzzle, expected = nine_by_nine(cells), ("none", "unique", "multiple")[min(int(count), 2)]
        assert betsukai.count_solutions(puzzle) == int(count)
        for proof in ("cp-sat", "fastest"):
            assert betsukai.check(puzzle, proof=proof, grade=False).verdict == expected
