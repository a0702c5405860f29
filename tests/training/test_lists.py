"""Answers as lists of cells, of bridges, or of a loop's cells in order."""

import json
import re

import numpy as np
import pytest
from small_puzzles import small

import betsukai
from betsukai.formats.answers.lists import as_list, kind_of
from betsukai.genres import GENRES, declared

LISTED = [genre for genre in GENRES if kind_of(declared(genre).example.puzzle)]
STARS, MASYU, HASHI, YAJILIN, SLITHERLINK = (
    declared(genre).example.puzzle
    for genre in ("star-battle", "masyu", "hashi", "yajilin", "slitherlink")
)


def solution_of(puzzle):
    return declared(puzzle.genre).example.stages[-1].marks


def cells_of(text):
    return [(int(y), int(x)) for y, x in re.findall(r"r(\d+)c(\d+)", text)]


def named(cells, between=", "):
    return between.join(f"r{y}c{x}" for y, x in cells)


RIGHT = as_list(STARS, solution_of(STARS))
CELLS = cells_of(RIGHT)
WRONG = named([(1, CELLS[0][1] % 5 + 1), *CELLS[1:]])
GRID = "\n".join(solution_of(STARS))
OTHER_GRID = "\n".join(solution_of(STARS)[::-1])


def verdict(puzzle, reply):
    result = betsukai.verify(puzzle, reply)
    return "right" if result else "wrong" if result.readable else "unreadable"


def test_the_genres_that_have_a_list():
    wanted = "star-battle akari tents nurikabe nonogram slitherlink masyu yajilin hashi"
    assert set(wanted.split()) <= set(LISTED)


@pytest.mark.parametrize("genre", LISTED)
def test_a_list_is_judged_as_its_grid_is(genre):
    for record in small(genre):
        puzzle, text = record.puzzle, as_list(record.puzzle, record.solution)
        pairs = re.sub(r"r(\d+)c(\d+)", r"(\1, \2)", text)
        for reply in (text, pairs, f"So:\n<answer>{text}</answer>", f"Final answer: {pairs}."):
            assert betsukai.verify(puzzle, reply), reply
        short = betsukai.verify(puzzle, text.rpartition(", ")[0], solution=record.solution)
        assert (short.correct, short.readable) == (False, True)
        assert short.credit < 1
        everything = named((y + 1, x + 1) for y, x in puzzle.answer.cells)
        assert betsukai.verify(puzzle, everything, solution=record.solution).credit == 0


@pytest.mark.parametrize(
    "reply",
    [
        CELLS,
        set(CELLS),
        np.array(CELLS),
        [(y - 1, x - 1) for y, x in CELLS],
        RIGHT.split(", "),
        {"stars": [{"row": y, "col": x} for y, x in CELLS]},
        json.dumps({"answer": CELLS}, indent=2),
        f"```json\n{json.dumps(CELLS)}\n```",
        RIGHT.upper().replace(",", ""),
        "\r\n".join(f"{y},{x}" for y, x in CELLS),
        "\n".join(f"{n}. Row {y}, Column {x}" for n, (y, x) in enumerate(CELLS, 1)),
        "Stars:\n" + "\n".join(f"- **Row {y}:** ({y}, {x})" for y, x in CELLS),
        "\n".join(f"* Star {y}: r{y}c{x}" for y, x in CELLS),
        f"r1c1 and r2c1 are empty.\nSo the stars are at {' and'.join(RIGHT.rsplit(',', 1))}.",
        f"Thus $\\boxed{{{str(CELLS)[1:-1]}}}$",
        f"\\boxed{{\\text{{{RIGHT}}}}}",
        f"<think>{WRONG}</think>{RIGHT}<|im_end|>",
        f"Stars: {WRONG}\nWait, two of them touch.\nStars: {RIGHT}",
        f"{OTHER_GRID}\n\nThat is wrong. Actually the stars are:\n{RIGHT}",
        f"{OTHER_GRID}\n\nFinal answer: {RIGHT}",
        f"Stars: {WRONG}\n\nOr rather, as a grid:\n{GRID}",
        f"Final answer:\n{RIGHT}\n\nCheck the columns:\nr1c1, r2c1, r3c1, r4c1",
        f"Stars: {RIGHT}\nThe stars at the top are {named(CELLS[:2])}.",
        f"{GRID}\n\nThe regions:\nRegion 1: r1c1, r1c2\nRegion 2: r1c3, r1c4",
        f"{GRID}\n\nThe final two stars are {named(CELLS[3:])}.",
        f"{GRID}\n\nCheck that none touch:\n{str(CELLS)[1:-1]}",
        f"<answer>\n{GRID}\nStars: {RIGHT}\n</answer>",
    ],
)
def test_a_right_list_is_found(reply):
    assert verdict(STARS, reply) == "right"


@pytest.mark.parametrize(
    "reply",
    [
        WRONG,
        f"{RIGHT}, r5c5",
        f"{RIGHT}, r6c1",
        f"<answer>{WRONG} or {RIGHT}</answer>",
        f"<answer>{WRONG}\n\n{RIGHT}</answer>",
        f"<answer>r1c1 or {RIGHT}</answer>",
        f"<answer>{RIGHT} (or r5c5)</answer>",
        f"<answer>{GRID}\nor\n{WRONG}</answer>",
        f"<answer>{RIGHT}\nor\n{OTHER_GRID}</answer>",
        f"<answer>{RIGHT}\n\n{OTHER_GRID}</answer>\n<answer>{WRONG}</answer>",
        f"<answer>No stars at {RIGHT}</answer>",
        f"<answer>{RIGHT}, r",
        f"Final answer: {RIGHT}\nor\n{WRONG}",
        f"Final answer: {RIGHT} or {WRONG}",
        f"{WRONG}\nAlternatively: {RIGHT}",
        f"Stars: {RIGHT}\nWait, that fails.\nStars: {WRONG}",
        f"Stars: {RIGHT}\nWait, it should be r1c1, r2c3, r",
        f"Stars: {RIGHT}\nWait, that fails. Again:\n*....\n..*..",
        f"Stars: {RIGHT}\nFinal answer: there is no solution",
        f"{GRID}\n\nWait, that is wrong. The stars are {WRONG}.",
        f"{GRID}\n\n<answer>{WRONG}</answer>",
        f"{GRID}\n\n\\boxed{{{WRONG}}}",
        f"Stars (x, y): {CELLS}",
        "[]",
    ],
)
def test_a_wrong_hedged_or_withdrawn_list_is_not_right(reply):
    assert verdict(STARS, reply) != "right"


def test_a_loop_may_start_anywhere_go_either_way_and_name_only_its_corners():
    loop = cells_of(as_list(MASYU, solution_of(MASYU)))
    threes = zip(loop[-1:] + loop, loop, loop[1:] + loop[:1], strict=False)
    corners = [cell for (y, x), cell, (v, u) in threes if y != v and x != u]
    steps = [*zip(loop, loop[1:] + loop[:1], strict=True)]
    for reply in (
        loop[3:] + loop[:3],
        named([*loop, loop[0]][::-1], " -> "),
        named(corners, " → "),
        sorted(steps),
        ", ".join(named(step, "-") for step in sorted(steps)),
    ):
        assert verdict(MASYU, reply) == "right", reply
    assert {verdict(MASYU, (loop[n:] + loop[:n])[:-1]) for n in range(len(loop))} == {"wrong"}
    for cells, words in (
        (loop + loop, "goes over its own line"),
        (loop[:3] + loop[1:], "goes over its own line"),
        (sorted(loop), "can't go straight"),
    ):
        assert words in betsukai.verify(MASYU, cells).broken_rule


def test_shading_that_is_told_beside_a_loop_is_judged_too():
    loop, rows = as_list(YAJILIN, solution_of(YAJILIN)), solution_of(YAJILIN)[::2]
    shaded = [(y, x) for y in range(1, 6) for x in range(1, 6) if rows[y - 1][2 * x - 2] == "#"]
    reply = "<answer>Shaded: {}\nLoop: " + loop + "</answer>"
    assert verdict(YAJILIN, reply.format(named(shaded))) == "right"
    assert verdict(YAJILIN, reply.format(named(shaded[1:]))) == "wrong"


def test_a_loop_along_edges_may_be_a_closed_walk_round_its_dots():
    puzzle = betsukai.Slitherlink(["221", "2..", "..0"])
    assert verdict(puzzle, [(1, 1), (1, 3), (3, 3), (3, 1), (1, 1)]) == "right"
    assert verdict(puzzle, [(1, 1), (1, 4), (3, 4), (3, 1), (1, 1)]) == "wrong"


def test_bridges():
    items = as_list(HASHI, solution_of(HASHI)).split(", ")
    bridges = [(*cells_of(item), 1 + ("=" in item)) for item in items]
    assert {count for *_, count in bridges} == {1, 2}
    for reply in (
        bridges,
        [(*first, *second, count) for first, second, count in bridges],
        [{"from": second, "to": first, "count": count} for first, second, count in bridges],
        json.dumps([{"from": a, "to": b, "bridges": n} for a, b, n in bridges], indent=2),
        "\n".join(f"{a} - {b}: {count}" for a, b, count in bridges),
        "\n".join(f"{a} to {b} ({('single', 'double')[n - 1]})" for a, b, n in bridges),
        ", ".join(f"{named([a, b], '-')}{' x2' * (count - 1)}" for a, b, count in bridges),
    ):
        assert verdict(HASHI, reply) == "right", reply
    text = ", ".join(items)
    for reply, words in (
        (text.replace("=", "-"), "has"),
        (f"{text}, r1c1-r2c2", "no bridge can join r1c1-r2c2"),
        (f"{text}, r1c1", "has no other end"),
        (f"{text.replace('=', '-')}, {items[0].replace('=', '-')}", "listed twice"),
        ([(*bridges[0][:2], 3), *bridges[1:]], "two at most"),
    ):
        assert words in betsukai.verify(HASHI, reply).broken_rule


def test_a_clue_beside_a_row_is_no_cell():
    rows = ["##.#.", "#.#..", "#..##", "#####"]
    clues = ["(2, 1)", "(1, 1)", "(1, 2)", "(5)"]
    text = "\n".join(f"{row} {clue}" for row, clue in zip(rows, clues, strict=True))
    for reply in (text, f"<answer>\n{text}\n</answer>", f"Final answer:\n{text}"):
        assert betsukai.verify(betsukai.Nonogram.from_picture(rows), reply)


def test_rows_of_two_are_a_grid():
    assert betsukai.verify(betsukai.Nonogram([[2], [1]], [[2], [1]]), [[1, 1], [1, 0]])
