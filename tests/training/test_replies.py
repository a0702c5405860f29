"""`verify` judges a reply's final answer, in whatever dress it comes."""

import json
import random

import pytest
from random_puzzles import KINDS, made, with_solutions

import betsukai

SUDOKU = betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])
RIGHT = "1234\n3412\n2143\n4321"


def cells(row):
    return row.split() if " " in row else list(row)


def table(grid, labelled=False):
    head = [f"C{x}" for x in range(1, len(cells(grid[0])) + 1)]
    rows = [head, ["---"] * len(head), *map(cells, grid)]
    labels = ["", "---", *(f"**R{y}**" for y in range(1, len(grid) + 1))]
    rows = [[label, *row] for label, row in zip(labels, rows, strict=True)] if labelled else rows
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def array(grid):
    body = " \\\\ ".join(" & ".join(cells(row)).replace("#", "\\#") for row in grid)
    return f"$$\\boxed{{\\begin{{array}}{{{'c' * len(grid[0])}}} {body} \\end{{array}}}}$$"


def lines(grid):
    return "\n".join(grid)


DRESSES = {
    "plain": lines,
    "spaced": lambda grid: lines(" ".join(cells(row)) for row in grid),
    "fenced": lambda grid: f"```text\n{lines(grid)}\n```",
    "heading": lambda grid: f"## Final answer\n\n{lines(grid)}\n\n---\nEach row was checked.",
    "tagged": lambda grid: f"<answer>\n{lines(grid)}\n</answer>",
    "tagged inline": lambda grid: f"So it is <answer>{lines(grid)}</answer>, I think.",
    "one line": lambda grid: f"So it is <answer>{'/'.join(grid)}</answer>.",
    "boxed": lambda grid: f"Hence \\boxed{{{(' ' * (' ' in grid[0])).join(grid)}}}.",
    "array": array,
    "table": table,
    "labelled table": lambda grid: table(grid, labelled=True),
    "bullets": lambda grid: lines(f"- {row}" for row in grid),
    "numbered": lambda grid: lines(f"{y}. {' '.join(cells(row))}" for y, row in enumerate(grid, 1)),
    "rows": lambda grid: lines(f"Row {y}: {' '.join(cells(row))}" for y, row in enumerate(grid, 1)),
    "json": lambda grid: f"Here it is: {json.dumps({'solution': grid}, indent=1)} Done.",
    "noted": lambda grid: lines(f"Row {y} -> {row} (done)" for y, row in enumerate(grid, 1)),
    "solution tag": lambda grid: f"<solution>{lines(grid)}</solution><|im_end|>",
    "board": lambda grid: json.dumps({"result": {"board": grid}}),
    "sentence": lambda grid: f"It is {' / '.join(grid)} I think.",
    "checked": lambda grid: f"{lines(grid)}\n\nCheck:\nRow 1: {grid[0]} ✓\nRow 2: {grid[1]} ✓",
    "html": lambda grid: lines(f"<tr><td>{'</td><td>'.join(cells(row))}</td></tr>" for row in grid),
    "lists": lambda grid: f"The grid is {json.dumps([*map(cells, grid)])}.",
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("dress", DRESSES)
def test_only_the_final_answer_counts(kind, dress):
    rng, tried = random.Random(kind), 0
    for puzzle, solutions in with_solutions(kind, 400):
        if len(solutions) != 1 or min(puzzle.width, puzzle.height) < 3 or tried == 5:
            continue
        (right,) = solutions
        marks = ".-" if right[0][0] == "+" else puzzle.marks  # a lattice has links
        other = rng.choice([mark for mark in marks if mark not in (right[0][1], "?")])
        wrong = (right[0][0] + other + right[0][2:], *right[1:])
        if " " in right[0]:  # the first cell changes its area
            wrong = (("99" if right[0][2] == "1" else "2") + right[0][1:], *right[1:])
        for draft, final in ((right, wrong), (wrong, right)):
            for first in (lines, DRESSES[dress]):
                reply = (
                    f"# Working\n1. Row 1 comes first.\n- Then r2c2 = 3.\n\n{first(draft)}\n\n"
                    f"Wait, that is not it. Let me try again.\n\n{DRESSES[dress](final)}\n"
                )
                result = betsukai.verify(puzzle, reply)
                assert (result.correct, result.readable) == (final == right, True), reply
        tried += 1
    assert tried >= 5


@pytest.mark.parametrize(
    ("reply", "correct", "readable"),
    [
        (f"<think>{RIGHT}</think>I don't know.", False, False),
        (f"<think>\n{RIGHT}", False, False),
        (f"{RIGHT}\n</think>\nNo idea.", False, False),
        (f"<think><answer>1</answer></think>\n{RIGHT}", True, True),
        (f"{RIGHT}\n<answer>I give up</answer>", False, False),
        (f"{RIGHT}\nFinal:\n1234\n3412", False, True),
        (f"{RIGHT}\n\n1234\n3412\n2143", False, True),
        (f"{RIGHT}\n\n{RIGHT.replace('1', '2')}", False, True),
        (f"{RIGHT.replace('1', '2')}\n\n{RIGHT}", True, True),
        (f"<answer>{RIGHT}</answer> No: <answer>\n1234\n3412", False, True),
        (f"<answer>{RIGHT}</answer> It is in <answer> tags, as asked.", True, True),
        (f"<answer>{RIGHT}</answer>\nThe puzzle was:\n12.4\n..1.\n2...\n.3..", True, True),
        (f"{RIGHT}\n\nCheck:\n1+2+3+4 = 10\n3+4+1+2 = 10", True, True),
        (f"{RIGHT}\nSo the answer is 1234341221434312.", False, True),
        ("The answer is 1234341221434321.", True, True),
        (f"**Answer:** {RIGHT}", True, True),
        ("<answer>1234 3412 2143 4321</answer>", True, True),
        ("<answer>1234, 3412, 2143, 4321</answer>", True, True),
        ("12 34\n34 12\n\n21 43\n43 21", True, True),
        ("| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n|3|4|1|2|\n|2|1|4|3|\n|4|3|2|1|", True, True),
        ("|1|2|3|4|\n|-|-|-|-|\n|1|2|3|4|\n|3|4|1|2|\n|2|1|4|3|\n|4|3|2|1|", True, True),
        ("", False, False),
        (f"{RIGHT}\nFinal answer: no solution exists.", False, False),
        (f"{RIGHT}\nFinal answer:\n1234", False, True),
        (f"{RIGHT}\n<answer>", False, False),
        (f"{RIGHT}\n<answer></answer>", False, False),
        (f"{RIGHT}\nSo it is 1234341221.", False, True),
        (f"<answer>1234\n\n{RIGHT}</answer>", False, True),
        (f"\\boxed{{{RIGHT}}}\nFinal answer:\n{RIGHT.replace('1', '2')}", False, True),
        (f"{RIGHT}\nThe check fails, so:\n1234\n3412", False, True),
        (f"{RIGHT}\nFinal answer: the grid above.", True, True),
        (f"{RIGHT}\nLet me verify the final answer:\nAll is well.", True, True),
        (f"{RIGHT}\nIt agrees with the givens:\n12.4\n..1.\n2...\n.3..", True, True),
        (f"{RIGHT}\nBox 1: 1,2,3,4\nBox 2: 1,2,3,4\nBox 3: 1,2,3,4\nBox 4: 1,2,3,4", True, True),
        (f"The corner is \\boxed{{4}}, so:\n{RIGHT}.", True, True),
        (f"<answer>{RIGHT}</answer> It is in <answer></answer> tags.", True, True),
        ("  1 2 3 4\nA 1 2 3 4\nB 3 4 1 2\nC 2 1 4 3\nD 4 3 2 1", True, True),
        pytest.param(
            f"Hmm\n{' ' * 20000}\\ x\n{'A' * 20000} is it\n{RIGHT}", True, True, id="long"
        ),
    ],
)
def test_replies(reply, correct, readable):
    result = betsukai.verify(SUDOKU, reply)
    assert (result.correct, result.readable) == (correct, readable), result


@pytest.mark.parametrize("final", ["RB\n.R", "red blue\nwhite red"])
def test_colours_in_capitals_or_words(final):
    rows, columns = [[(1, "r"), (1, "b")], [(1, "r")]], [[(1, "r")], [(1, "b"), (1, "r")]]
    puzzle = betsukai.Nonogram(rows, columns, {"r": "#cc0000", "b": "#0000cc"})
    assert betsukai.verify(puzzle, f"br\n.r\nNo, rather:\n{final}")


def test_a_double_bridge_in_a_table_is_no_note():
    # In the last row, the label and the walls before the first `=` are as long as a whole row.
    water = "." * 11
    solution = ["+.+.+.+.+.+", water] * 5 + ["+.+=+=+=+=+"]
    puzzle = betsukai.new_puzzle("hashi", ["......"] * 5 + [".2...2"])
    assert betsukai.verify(puzzle, table(solution, labelled=True)).correct


FOUR = betsukai.Sudoku(["12.4", "341.", "214.", "4321"])
RIGHT, WRONG = "1234\n3412\n2143\n4321", "1224\n3412\n2143\n4321"


@pytest.mark.parametrize(
    "reply",
    [
        "Final answer:\n{answer}\n\nCheck the columns:\n{other}",
        "Final answer:\n{answer}\n\nRead downwards, that is\n{other}",
        "Final answer:\n{other}\n\nWait, that is wrong. Instead:\n{answer}",
        "<answer>\n{answer}\n</answer>\nThe number of solutions is \\boxed{{1}}.",
        "Final answer:\n{answer}\n\nSo r1c3 is \\boxed{{3}}.",
        "{answer}\n\nThe puzzle was:\n12.4\n341.\n214.\n4321",
        "<answer>\n{answer}\n\n{answer}\n</answer>",
    ],
)
def test_only_the_final_answer_is_judged(reply):
    assert betsukai.verify(FOUR, reply.format(answer=RIGHT, other=WRONG))
    wrong = betsukai.verify(FOUR, reply.format(answer=WRONG, other=RIGHT))
    assert wrong.broken_rule == "two 2s in row 1"


@pytest.mark.parametrize("between", ["\n", "\n\n", "\nor\n"])
def test_two_different_grids_in_one_answer_earn_nothing(between):
    for grids in ((RIGHT, WRONG), (WRONG, RIGHT)):
        assert betsukai.verify(FOUR, f"<answer>{between.join(grids)}</answer>").credit == 0


@pytest.mark.parametrize(
    "genre", ["sudoku", "slitherlink", "killer", "nonogram", "akari", "shikaku"]
)
@pytest.mark.parametrize(
    ("reply", "is_correct"),
    [
        (
            "## Solution\nAt first we have:\n{wrong}\n\nThe whole grid is:\n{right}",
            True,
        ),
        (
            "## Solution\nAt first we have:\n{right}\n\nThe whole grid is:\n{wrong}",
            False,
        ),
        ("Final answer:\n{wrong}\n\nCorrection: a row has a typo. It should be:\n{right}", True),
        ("Answer:\n{right}\n\nHmm, that is not right. The correct grid is:\n{wrong}", False),
        ("Final answer:\n{right}\nor\n{wrong}", False),
        ("<answer>\n{wrong}\n\n{right}", False),
        ("## Solution\nThe puzzle is:\n{echo}\n\nSolving gives:\n{right}", True),
        ("{right}\n\nThat solves:\n{echo}", True),
        ("The solution is:\n{right}\n\nLet me check the columns:\n{wrong}", True),
        ("Final answer:\n{right}\n\nEvery entry checks out. By columns:\n{wrong}", True),
        ("<answer>\n{right}\n</answer> $\\boxed{{\\checkmark}}$", True),
        ("<answer>\n{right}\n</answer> $\\boxed{{\\text{{unique}}}}$", True),
        ("<answer>\n{right}\n</answer> $\\boxed{{\\text{{no solution}}}}$", False),
    ],
)
def test_the_grid_that_a_reply_ends_by_meaning_is_judged(genre, reply, is_correct):
    record = made(genre)[0]
    grids = {"right": record.solution, "wrong": record.solution[1:] + record.solution[:1]}
    texts = {name: "\n".join(rows) for name, rows in grids.items()}
    text = reply.format(**texts, echo=betsukai.draw(record.puzzle, plain=True))
    assert betsukai.verify(record.puzzle, text).correct == is_correct
