"""`verify` judges a reply's final answer, in whatever dress it comes."""

import json
import random

import pytest
from random_puzzles import OWN_KINDS, with_solutions

import betsukai

SUDOKU = betsukai.Sudoku(["12.4", "..1.", "2...", ".3.."])
RIGHT = "1234\n3412\n2143\n4321"


def table(grid, labelled=False):
    head = [f"C{x}" for x in range(1, len(grid[0]) + 1)]
    rows = [head, ["---"] * len(head), *map(list, grid)]
    labels = ["", "---", *(f"**R{y}**" for y in range(1, len(grid) + 1))]
    rows = [[label, *row] for label, row in zip(labels, rows, strict=True)] if labelled else rows
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def array(grid):
    body = " \\\\ ".join(" & ".join(row).replace("#", "\\#") for row in grid)
    return f"$$\\boxed{{\\begin{{array}}{{{'c' * len(grid[0])}}} {body} \\end{{array}}}}$$"


def lines(grid):
    return "\n".join(grid)


DRESSES = {
    "plain": lines,
    "spaced": lambda grid: lines(map(" ".join, grid)),
    "fenced": lambda grid: f"```text\n{lines(grid)}\n```",
    "heading": lambda grid: f"## Final answer\n\n{lines(grid)}\n\n---\nEach row was checked.",
    "tagged": lambda grid: f"<answer>\n{lines(grid)}\n</answer>",
    "tagged inline": lambda grid: f"So it is <answer>{lines(grid)}</answer>, I think.",
    "one line": lambda grid: f"So it is <answer>{'/'.join(grid)}</answer>.",
    "boxed": lambda grid: f"Hence \\boxed{{{''.join(grid)}}}.",
    "array": array,
    "table": table,
    "labelled table": lambda grid: table(grid, labelled=True),
    "bullets": lambda grid: lines(f"- {row}" for row in grid),
    "numbered": lambda grid: lines(f"{y}. {' '.join(row)}" for y, row in enumerate(grid, 1)),
    "rows": lambda grid: lines(f"Row {y}: {' '.join(row)}" for y, row in enumerate(grid, 1)),
    "json": lambda grid: f"Here it is: {json.dumps({'solution': grid}, indent=1)} Done.",
    "lists": lambda grid: f"The grid is {json.dumps([list(row) for row in grid])}.",
}


@pytest.mark.parametrize("kind", OWN_KINDS)
@pytest.mark.parametrize("dress", DRESSES)
def test_only_the_final_answer_counts(kind, dress):
    rng, tried = random.Random(kind), 0
    for puzzle, solutions in with_solutions(kind, 400):
        if len(solutions) != 1 or min(puzzle.width, puzzle.height) < 3 or tried == 12:
            continue
        (right,) = solutions
        other = rng.choice([m for m in puzzle.marks if m not in (right[0][0], "?")])
        wrong = (other + right[0][1:], *right[1:])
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
    ],
)
def test_replies(reply, correct, readable):
    result = betsukai.verify(SUDOKU, reply)
    assert (result.correct, result.readable) == (correct, readable), result
