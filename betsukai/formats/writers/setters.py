"""Writing a Sudoku, or one of its family, as a link that f-puzzles or SudokuPad opens."""

from typing import Any
from urllib.parse import quote

import lzstring

from betsukai.formats.record import json_line
from betsukai.formats.writers.text import credits_of
from betsukai.links.fpuzzles import keys_for, keys_lack
from betsukai.links.fpuzzles_drawings import drawings_for, statements_in_a_link
from betsukai.model.boxes import as_numbers, default_box
from betsukai.model.clues.field_clues import renumbered
from betsukai.model.clues.variants.field import rules_of
from betsukai.model.latin import LETTERS
from betsukai.model.places import cell_name
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.rows import BLANK, Grid

RULES = {
    "sudoku": "Normal sudoku rules apply.",
    "killer": "Normal sudoku rules apply. Digits in a cage add up to its clue, and do not repeat.",
    "jigsaw": "Put every digit once in each row, column and outlined region.",
    "diagonal": "Normal sudoku rules apply. Digits do not repeat along the marked diagonals.",
    "variant": "Put every digit once in each row, column and outlined area.",
}


def to_f_puzzles(puzzle: Puzzle, solution: Grid | None) -> str:
    return f"https://f-puzzles.com/?load={_packed(puzzle, solution)}"


def to_sudokupad(puzzle: Puzzle, solution: Grid | None) -> str:
    """SudokuPad keeps a solution as a character a cell, so digits above 9 are letters."""
    packed = _packed(puzzle, solution, in_letters=puzzle.width > 9)
    return f"https://sudokupad.app/fpuzzles{quote(packed, safe='')}"


def setters_lack(puzzle: Puzzle) -> str | None:
    if not 3 <= puzzle.width <= 16:
        return "a side below 3 or above 16"
    return keys_lack(rules_of(puzzle), puzzle.width)


def _packed(puzzle: Any, solution: Grid | None, *, in_letters: bool = False) -> str:
    def values(grid: Grid) -> list[int | str]:
        words = "".join(grid) if in_letters else as_numbers(grid)
        return [int(word) if word.isdigit() else word for word in words]

    puzzle = puzzle.simplest() if puzzle.genre == "variant" else puzzle
    side, credits = puzzle.width, credits_of(puzzle)
    licence = f"\nLicence: {credits.pop('licence')}" if "licence" in credits else ""
    cells: list[Fields] = [
        {} if value == BLANK else {"value": value, "given": True} for value in values(puzzle.clues)
    ]
    if not (box := puzzle.fields().get("box")) or box != default_box(side):
        for cell, region in zip(cells, _regions(puzzle), strict=True):
            cell["region"] = region
    for rule in (rule for rule in rules_of(puzzle) if rule.kind == "candidates"):
        cells[rule.cells[0][0] * side + rule.cells[0][1]]["givenPencilMarks"] = rule.digits
    grid = [cells[start : start + side] for start in range(0, len(cells), side)]
    said = statements_in_a_link(rules_of(puzzle), side)
    rules = "\n".join([RULES[puzzle.genre] + f" {LETTERS}" * in_letters, *said])
    fields = {"size": side, **credits, "ruleset": rules + licence, "grid": grid}
    if puzzle.genre == "diagonal":
        fields |= {"diagonal+": True, "diagonal-": True}
    if puzzle.genre == "killer":
        fields["killercage"] = [
            {"cells": [cell_name(*cell).upper() for cell in cage.cells], "value": str(cage.target)}
            for cage in puzzle.cages
        ]
    if rules_of(puzzle):
        fields |= keys_for(puzzle) | drawings_for(puzzle)
    if solution:
        fields["solution"] = values(solution)
    # The JSON is ASCII, as the library would spoil a character above U+FFFF.
    return str(lzstring.compress_to_base64(json_line(fields)))


def _regions(puzzle: Any) -> list[int]:
    if "regions" in puzzle.field_kinds:
        return [region for row in renumbered(puzzle.regions) for region in row]
    width, height = puzzle.box
    return [y // height * height + x // width for y, x in puzzle.answer.cells]
