"""Repairs against brute force: each is unique, and is the smallest when it says so."""

import json
import random
from itertools import combinations

import pytest
from random_puzzles import KINDS, full_grid, sides_on_loop, with_solutions

import betsukai
from betsukai import Nonogram, ShortfallError, Slitherlink, Sudoku
from betsukai.checker.repair import by_answer
from betsukai.checker.repair.search import RepairSearch
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.rows import split_rows

SAMPLE = 150
SUDOKU = "....4.....7....2.8.....73.5.43.9..2.8..5.3..9.5..1.86.4.26.....9.1....8.....2...."


def count(puzzle):
    return betsukai.count_solutions(puzzle, limit=2)


def edited(grid, edits):
    cells = list("".join(grid))
    for cell, mark in edits:
        cells[cell] = mark
    return split_rows("".join(cells), len(grid[0]))


def with_clues(puzzle, edits):
    clues = edited(puzzle.clues, edits)
    return Sudoku(clues, puzzle.box) if puzzle.genre == "sudoku" else Slitherlink(clues)


def clue_at(puzzle, solution, cell):
    y, x = divmod(cell, puzzle.width)
    return solution[y][x] if puzzle.genre == "sudoku" else str(sides_on_loop(solution, x, y))


def edits_of(repair):
    return [(c.row * repair.puzzle.width + c.column, c.after) for c in repair.changes]


def sample(kind, wanted, size):
    return [pair for pair in with_solutions(kind, SAMPLE) if wanted(len(pair[1]))][:size]


@pytest.mark.parametrize("kind", ["slitherlink", "sudoku"])
@pytest.mark.parametrize("has_answer", [True, False])
def test_the_fewest_clues_are_added(kind, has_answer):
    repaired = 0
    for puzzle, solutions in sample(kind, lambda n: 1 < n < 40, 12):
        targets = [min(solutions)] if has_answer else sorted(solutions)
        blanks = [cell for cell, clue in enumerate("".join(puzzle.clues)) if clue == "."]
        clues = {s: {cell: clue_at(puzzle, s, cell) for cell in blanks} for s in solutions}
        sizes = (
            size
            for size in range(1, len(blanks) + 1)
            for cells in combinations(blanks, size)
            for target in targets
            if sum(all(c[n] == clues[target][n] for n in cells) for c in clues.values()) == 1
        )
        if (fewest := next(sizes, None)) is None:
            continue
        repair = betsukai.repair(puzzle, solution=targets[0] if has_answer else None)
        assert repair.puzzle == with_clues(puzzle, edits_of(repair))
        assert (count(repair.puzzle), repair.record.proof) == (1, "cp-sat")
        assert repair.record.solution in targets
        assert {change.before for change in repair.changes} == {"."}
        assert (len(repair.changes), repair.smallest) == (fewest, True)
        repaired += 1
    assert repaired >= 8


@pytest.mark.parametrize("kind", ["slitherlink", "sudoku"])
def test_a_puzzle_with_no_solution_loses_clues(kind):
    for puzzle, _ in sample(kind, lambda n: n == 0, 10):
        repair = betsukai.repair(puzzle)
        assert repair.puzzle == with_clues(puzzle, edits_of(repair))
        assert count(repair.puzzle) == 1
        cells = range(puzzle.width * puzzle.height)
        if any(count(with_clues(puzzle, [(cell, ".")])) == 1 for cell in cells):
            assert [change.after for change in repair.changes] == ["."]
            assert repair.smallest


@pytest.mark.parametrize("kind", ["nonogram", "colour_nonogram"])
def test_the_fewest_pixels_are_flipped(kind):
    for puzzle, solutions in sample(kind, lambda n: n > 1, 8):
        picture, palette = max(solutions), dict(puzzle.palette)
        repair = betsukai.repair(puzzle, solution=picture)
        assert repair.record.solution == edited(picture, edits_of(repair))
        assert count(repair.puzzle) == 1
        flips = [(n, mark) for n in range(len("".join(picture))) for mark in puzzle.marks]
        singles = (Nonogram.from_picture(edited(picture, [flip]), palette) for flip in flips)
        assert (len(repair.changes) == 1) == any(count(single) == 1 for single in singles)
        assert repair.smallest


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_difficulty_is_a_ceiling(kind, difficulty):
    repaired = 0
    for puzzle, _ in sample(kind, lambda n: 0 < n < 6, 8):
        try:
            repair = betsukai.repair(puzzle, difficulty=difficulty)
        except ShortfallError:  # on so small a board, even every clue may be too few
            continue
        level = DIFFICULTIES.index(betsukai.grade(repair.puzzle).difficulty)
        assert level <= DIFFICULTIES.index(difficulty)
        repaired += 1
    assert repaired >= 4


def test_a_clue_that_contradicts_the_answer_is_the_one_to_go():
    grid = full_grid(random.Random(1), 3, 2)
    puzzle = Sudoku(edited(grid, [(0, grid[0][1])]))
    (change,) = betsukai.repair(puzzle, solution=grid).changes
    assert change == (0, 0, grid[0][1], ".")


def test_a_unique_puzzle_is_left_alone():
    puzzle = Slitherlink(["221", "2..", "..0"], title="Mine")
    repair = betsukai.repair(puzzle)
    assert (repair.puzzle, repair.changes, repair.smallest) == (puzzle, (), True)


def test_an_answer_that_no_clues_single_out_is_a_shortfall():
    with pytest.raises(ShortfallError, match="no changes"):
        betsukai.repair(Slitherlink(["32", "23"]), solution=["##", ".#"])


def test_the_command_prints_a_record_that_checks_as_unique(cli, tmp_path):
    text = f"title: Mine\n{SUDOKU.replace('4', '.', 1)}\n"
    (tmp_path / "mine.txt").write_text(text)
    code, out, _ = cli("repair", "mine.txt", "--json")
    record = json.loads(out)
    assert (code, len(record["changes"]), record["smallest"]) == (0, 1, True)
    assert record["title"] == "Mine"
    assert (tmp_path / "mine.txt").read_text() == text
    (tmp_path / "new.json").write_text(out)
    assert cli("check", "new.json").code == 0
    assert "add the clue" in cli("repair", "mine.txt").out


def test_a_nonogram_with_no_solution_gets_only_the_diagnosis(cli, tmp_path):
    (tmp_path / "p.txt").write_text("rows:\n2\n1\ncolumns:\n1\n1\n")
    code, out, err = cli("repair", "p.txt")
    assert code == 3
    assert "the rows paint 3 cells, the columns 2" in out
    assert "not repaired" in err


def pattern_of(puzzle):
    return [token != "." for token in puzzle.tokens]


def loosened(genre, side, **options):
    """A half-turn symmetric puzzle that has lost pairs of clues until it has several solutions."""
    record = betsukai.generate(genre, size=side, number=1, seed=3, proof="fastest", **options)[0]
    puzzle, tokens = record.puzzle, record.puzzle.tokens
    for cell in range(len(tokens)):
        tokens[cell] = tokens[-1 - cell] = "."
        if count(puzzle := puzzle.with_tokens(tokens)) > 1:
            break
    return puzzle, record.solution


@pytest.mark.parametrize("symmetry", [True, "half-turn"])
@pytest.mark.parametrize(("genre", "side"), [("sudoku", 6), ("slitherlink", 4), ("akari", 6)])
def test_a_symmetric_pattern_stays_so(genre, side, symmetry):
    puzzle, _ = loosened(genre, side)
    assert pattern_of(puzzle) == pattern_of(puzzle)[::-1]
    repair = betsukai.repair(puzzle, symmetry=symmetry, trim=symmetry is True)
    assert repair.changes
    assert (count(repair.puzzle), pattern_of(repair.puzzle)[::-1]) == (1, pattern_of(repair.puzzle))


def test_choices_differ_and_kept_cells_stay():
    puzzle = Sudoku(["1234", "3412", ".1.3", ".3.1"])
    repair = betsukai.repair(puzzle, choices=9, keep=[(2, 0)])
    choices = [repair, *repair.alternatives]
    assert sorted(c[:2] for r in choices for c in r.changes) == [(2, 2), (3, 0), (3, 2)]
    assert all(r.smallest and count(r.puzzle) == 1 for r in choices)
    with pytest.raises(ShortfallError, match="keep what was asked"):
        betsukai.repair(puzzle, keep=[(2, 0), (2, 2), (3, 0), (3, 2)])


@pytest.mark.parametrize("kept", [(0, 0), (0, 2)])
def test_of_two_clues_that_clash_the_kept_one_stays(kept):
    repair = betsukai.repair(Sudoku(["1214", "3..2", "2143", "4321"]), keep=[kept])
    assert (repair.puzzle.clues[0][kept[1]], count(repair.puzzle)) == ("1", 1)


@pytest.mark.parametrize("difficulty", ["easy", "extreme"])
def test_after_trimming_no_clue_can_go(difficulty):
    def will_do(puzzle):
        grade = betsukai.grade(puzzle)
        return grade is not None and difficulty in (grade.difficulty, "extreme")

    full = Sudoku(full_grid(random.Random(1), 3, 2))
    puzzle = betsukai.repair(full, difficulty=difficulty, trim=True, keep=[(0, 0)]).puzzle
    assert will_do(puzzle)
    assert puzzle.clues[0][0] == full.clues[0][0]
    clues = puzzle.clue_names().keys()
    assert not any(will_do(puzzle.with_only(clues - {c})) for c in clues if c[1:] != (0, 0))


def test_a_picture_changes_where_it_shows_least():
    picture = ["#....", ".#...", "..###", "..###", "..###"]
    repair = betsukai.repair(Nonogram.from_picture(picture), solution=picture)
    assert [change.after for change in repair.changes] == ["#"]
    assert repair.changes[0][:2] in [(0, 1), (1, 0), (1, 2), (2, 1)]


def test_a_symmetric_picture_stays_so():
    picture = ["#....#", ".#..#.", "......", "..##.."]
    repair = betsukai.repair(Nonogram.from_picture(picture), solution=picture, symmetry=True)
    assert repair.changes
    assert [row[::-1] for row in repair.record.solution] == [*repair.record.solution]


def test_the_command_takes_the_setters_wishes(cli, tmp_path):
    (tmp_path / "p.txt").write_text("genre: sudoku\n1234\n3412\n.1.3\n.3.1\n")
    ran = cli("repair", "--keep", "R3C1-r4c1, clues", "--choices", 3, "--json", "p.txt")
    cells = [
        (c["row"], c["column"])
        for line in ran.out.splitlines()
        for c in json.loads(line)["changes"]
    ]
    assert (ran.code, sorted(cells)) == (0, [(2, 2), (3, 2)])
    assert "only 2 choices" in ran.err
    assert cli("repair", "--trim", "--symmetry", "p.txt").out.startswith("Trimmed with")
    assert "row 9, column 1 is off the board" in cli("repair", "p.txt", "--keep", "r9c1").err
    assert "not 'a1'" in cli("repair", "p.txt", "--keep", "a1").err


def test_a_clue_that_leaves_no_answer_wherever_it_points_is_dropped():
    rows = [". ? . .", "? . . .", ". . . ?", ". ? . ."]
    puzzle = betsukai.new_puzzle("yajilin", clues=[row.split() for row in rows])
    assert count(puzzle) == 0
    mended = betsukai.repair(puzzle).puzzle
    assert count(mended) == 1
    assert puzzle.clued().keys() - mended.clued().keys()


def test_clues_that_leave_no_answer_are_looked_at_once(monkeypatch):
    asked, nearest = [], by_answer.nearest_solution

    def counting(puzzle, *args):
        asked.append(puzzle)
        return nearest(puzzle, *args)

    monkeypatch.setattr(by_answer, "nearest_solution", counting)
    puzzle = betsukai.new_puzzle("nurikabe", clues=[*map(list, ["12..2", ".....", "21.13"])])
    with pytest.raises(ShortfallError, match="found no changes"):
        betsukai.repair(puzzle, time_limit=None)
    assert len(asked) == len(set(asked)) > 1


def test_the_rules_check_the_solution_that_a_search_gives(monkeypatch):
    monkeypatch.setattr(RepairSearch, "_solutions", lambda *_: [("1111",) * 4])
    with pytest.raises(betsukai.ProofError, match="breaks the rules"):
        betsukai.repair(Sudoku(["...."] * 4))
