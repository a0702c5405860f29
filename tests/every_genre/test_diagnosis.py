"""What is open, what conflicts and whether an answer is right, against brute force."""

import json
import random
from dataclasses import replace
from itertools import pairwise, permutations, product

import pytest
from random_puzzles import DECLARED, KINDS, OWN_KINDS, loops, with_solutions

import betsukai
from betsukai import Nonogram, Place, Slitherlink, Sudoku
from betsukai.checker.diagnosis import questions
from betsukai.genres.nonogram.clues import clue_of
from betsukai.model.layers import edges_of
from betsukai.model.rows import transposed

each_kind = pytest.mark.parametrize("kind", KINDS)
SAMPLE = 150
LOOP = Slitherlink(["221", "2..", ".?0"])
PICTURE = Nonogram.from_picture(["##.", ".##"])
SUDOKU = Sudoku(["1..4", ".41.", ".14.", "4..1"])


def mark_at(solution, place):
    kind, y, x = place
    if kind in ("right", "below"):
        return solution[2 * y + (kind == "below")][2 * x + (kind == "right")]
    if kind == "cell" and " " in solution[0]:
        return solution[y].split()[x]
    if kind == "cell":
        return solution[2 * y][2 * x] if "+" in "".join(solution) else solution[y][x]
    lattice = (
        edges_of([*map(str.split, solution)], "") if " " in solution[0] else edges_of(solution)
    )
    return lattice[2 * y + (kind == "down")][2 * x + (kind == "across")]


def places_of(puzzle):
    if puzzle.genre in DECLARED:
        return puzzle.answer.places
    width, height = puzzle.width, puzzle.height
    shapes = {"across": (height + 1, width), "down": (height, width + 1)}
    shapes = shapes if puzzle.genre == "slitherlink" else {"cell": (height, width)}
    return [Place(k, y, x) for k, (h, w) in shapes.items() for y in range(h) for x in range(w)]


def can_hold(puzzle, clues):
    if puzzle.genre == "star-battle":  # a region can't be taken out, so all placings are tried
        side = range(puzzle.width)
        kept = [puzzle.regions[y][x] for _, y, x in clues]
        held = (
            [puzzle.regions[y][x] for y, x in enumerate(columns)]
            for columns in permutations(side)
            if all(abs(a - b) > 1 for a, b in pairwise(columns))
        )
        return any(all(regions.count(region) == 1 for region in kept) for regions in held)
    if puzzle.genre in DECLARED:
        return bool(betsukai.count_solutions(puzzle.with_only(clues), limit=1))
    if puzzle.genre != "nonogram":
        rows = [
            "".join(clue if ("cell", y, x) in clues else "." for x, clue in enumerate(row))
            for y, row in enumerate(puzzle.clues)
        ]
        return bool(betsukai.count_solutions(replace(puzzle, clues=rows), limit=1))
    lines = ["".join(line) for line in product(puzzle.marks, repeat=puzzle.width)]
    rows = [
        [line for line in lines if ("row", y, 0) not in clues or clue_of(line) == clue]
        for y, clue in enumerate(puzzle.rows)
    ]
    wanted = [(x, puzzle.columns[x]) for kind, _, x in clues if kind == "column"]
    columns = map(transposed, product(*rows))
    return any(all(clue_of(grid[x]) == clue for x, clue in wanted) for grid in columns)


@each_kind
def test_open_places_are_exactly_those_where_solutions_differ(kind):
    ambiguous = [pair for pair in with_solutions(kind, SAMPLE) if 1 < len(pair[1]) < 50][:12]
    assert ambiguous
    for puzzle, solutions in ambiguous:
        diagnosis = betsukai.diagnose(puzzle)
        differ = {p for p in places_of(puzzle) if len({mark_at(s, p) for s in solutions}) > 1}
        assert (set(diagnosis.open), diagnosis.complete) == (differ, True)


@each_kind
def test_a_conflict_needs_every_clue_in_it(kind):
    blamed = 0
    for puzzle, solutions in with_solutions(kind, SAMPLE if kind in OWN_KINDS else 4 * SAMPLE):
        is_large = puzzle.genre == "nonogram" and len(puzzle.marks) ** len(places_of(puzzle)) > 5000
        if solutions or is_large or blamed == 12:
            continue
        diagnosis = betsukai.diagnose(puzzle)
        assert diagnosis.cause
        if conflict := set(diagnosis.conflict):
            assert not can_hold(puzzle, conflict)
            if can_hold(puzzle, ()):  # a plain cause may be named on a board that has no answer
                assert all(can_hold(puzzle, conflict - {clue}) for clue in conflict)
            blamed += 1
    assert blamed >= 2


def test_trials_that_are_put_off_are_still_made(monkeypatch):
    def verdict_with(places):
        rows = [
            "".join(clue if ("cell", y, x) in places else "." for x, clue in enumerate(row))
            for y, row in enumerate(mistyped.clues)
        ]
        return betsukai.check(Slitherlink(rows), proof="fastest", grade=False).verdict

    monkeypatch.setattr(questions, "_FIRST_EFFORT", 1)
    mistyped = Slitherlink(["0122.3", "......", ".3.31.", ".31.0.", "......", "3.3232"])
    diagnosis = betsukai.diagnose(mistyped)
    conflict = set(diagnosis.conflict)
    assert diagnosis.complete
    assert verdict_with(conflict) == "none"
    assert all(verdict_with(conflict - {clue}) != "none" for clue in conflict)


def test_unequal_totals_are_seen_on_a_board_too_large_to_search():
    puzzle = Nonogram([[1, 1, 1]] * 40, [[1, 1, 1]] * 39 + [[1, 1]])
    assert betsukai.diagnose(puzzle).cause == "the rows paint 120 cells, the columns 119"


def test_totals_are_by_colour():
    puzzle = Nonogram([[(1, "r"), (1, "b")]], [[(1, "b")]] * 2, {"r": "#cc0000", "b": "#0000cc"})
    assert betsukai.diagnose(puzzle).cause == "the rows paint 1 cell in colour b, the columns 2"


@each_kind
def test_every_solution_passes_in_every_layout(kind):
    for puzzle, solutions in with_solutions(kind, SAMPLE):
        for solution in sorted(solutions)[:2]:
            rows = [*map(puzzle.answer.entries_in, solution)]
            layouts = [
                solution,
                "\r\n".join(solution),
                "\n".join(map(" ".join, rows)),
                "\n".join(map(",".join, rows)),
                [*map(list, rows)],
                json.dumps({"solution": solution}),
                "My answer\n\n" + "\n".join(solution),
                betsukai.draw(puzzle, solution),
                betsukai.draw(puzzle, solution, plain=True),
            ]
            for answer in layouts:
                assert betsukai.verify(puzzle, answer).broken_rule is None, (puzzle, answer)


@each_kind
def test_no_other_grid_passes(kind):
    rng = random.Random(kind)
    for puzzle, solutions in with_solutions(kind, SAMPLE):
        for solution in sorted(solutions)[:2]:
            cells = list(puzzle.answer.choices_in(solution))
            cells[rng.randrange(len(cells))] = rng.choice(puzzle.marks)
            grid = puzzle.answer.solution_of("".join(cells))
            assert bool(betsukai.verify(puzzle, grid)) == (grid in solutions)


def test_a_drawn_loop_is_judged_as_its_cells_are():
    for loop in loops(3, 3):
        assert betsukai.verify(LOOP, betsukai.draw(LOOP, loop)) == betsukai.verify(LOOP, loop)


@pytest.mark.parametrize(
    ("puzzle", "answer"),
    [
        (LOOP, "x x -\nx x -\n- - -"),
        (LOOP, "3 3\n1 1 0\n1 1 0\n0 0 0"),
        (LOOP, "12 9 4\n6 3 4\n8 8 -"),
        (LOOP, "+-+-+ +\n|2 2|1\n+ + + +\n|2  |\n+-+-+ +\n     0\n+ + + +"),
        (LOOP, "begin\nproblem\n2 2 1\n2 - -\n- - 0\nsolution\nx x -\nx x -\n- - -\nend"),
        (
            LOOP,
            "pzprv3/slither/3/3/2 2 1/2 . ./. . 0/1 0 1 0/1 0 1 0/0 0 -1 0/1 1 0/0 0 0/1 1 0/0 0 0",
        ),
        (PICTURE, "■■□\n□■■"),
        (PICTURE, "# 1 2 1\n2 o o x\n2 x o o"),
        (PICTURE, "110011"),
        (PICTURE, [[True, True, False], [False, True, True]]),
        (PICTURE, "```\nXX.\n.XX\n```"),
        (SUDOKU, "1234341221434321"),
        (SUDOKU, "１３|２４\n２４|１３\n--+--\n３１|４２\n４２|３１"),
        (SUDOKU, "Solution:\n[[1,2,3,4],\n [3,4,1,2],\n [2,1,4,3],\n [4,3,2,1]]"),
    ],
)
def test_other_layouts(puzzle, answer):
    assert betsukai.verify(puzzle, answer).broken_rule is None


@pytest.mark.parametrize(
    ("puzzle", "answer", "rule"),
    [
        (LOOP, "#..\n...\n...", "the 2 in row 1, column 1 has 4 of its sides drawn"),
        (
            LOOP,
            "+-+-+ +\n|   |\n+ + + +\n|   |\n+-+ + +\n\n+ + + +",
            "the line ends at the top left corner of row 3, column 2",
        ),
        (PICTURE, "##.\n#.#", "row 2 has 1 1, and its clue is 2"),
        (PICTURE, "##.", "the answer has 1 rows, the puzzle 2"),
        (SUDOKU, "1234\n3412\n2143\n4.21", "row 4, column 2 is empty"),
        (SUDOKU, "1224\n3412\n2143\n4321", "two 2s in row 1"),
        (SUDOKU, "I give up", "the answer can't be read: there is no answer in it"),
    ],
)
def test_a_wrong_answer_is_told_the_rule_and_the_place(puzzle, answer, rule):
    result = betsukai.verify(puzzle, answer)
    assert (bool(result), result.correct, result.broken_rule) == (False, False, rule)


def test_the_verify_command(cli, tmp_path):
    url = "https://puzz.link/p?slither/3/3/221cha"
    for name, text in {"right": "##.\n##.\n...", "wrong": "...\n...\n...", "empty": ""}.items():
        (tmp_path / name).write_text(text, encoding="utf-16")
    assert cli("verify", url, "right") == (0, "Correct.\n", "")
    assert cli("verify", url, "wrong") == (1, "Wrong: there is no loop.\n", "")
    assert cli("verify", url, "empty") == (2, "", "error: empty: there is no answer in it\n")
