"""The answer that a setter has drawn, and the clues that it offers."""

from betsukai import InputError
from betsukai.genres import declared
from betsukai.model.clues.cell_clues import Arrow, Fixture, LongNumber, Number, SumPair, WholeNumber
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.numbers import spelt
from betsukai.model.places import DOWN, RIGHT, WAYS, Cell, Place, link, moved
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, UNKNOWN, Grid
from betsukai.web.editor.draft import Draft, draft_of, key_of


def answer_in(draft: Draft, puzzle: Puzzle) -> Grid | None:
    """None if none is drawn, or it is too far from finished to be written as a solution."""
    layer, fallback = puzzle.answer, BLANK if BLANK in puzzle.marks else UNKNOWN
    held = zip(map(key_of, layer.places), puzzle.given_marks, strict=True)
    inks = {*puzzle.marks}
    drawn = {key: mark for key, mark in draft.answer.items() if mark in inks}
    marks = "".join([_mark(drawn.get(key), given, fallback) for key, given in held])
    if not draft.answer or UNKNOWN in marks:
        return None
    return solution if layer.marks_in(solution := layer.finished(marks)) == marks else None


def _mark(drawn: str | None, given: str, fallback: str) -> str:
    """A given digit that is wrong must not change the answer, but a wall does."""
    if given != UNKNOWN and not (drawn and spelt(given).isalnum()):
        return given
    return drawn or fallback


def offers_of(puzzle: Puzzle, answer: Grid) -> dict[str, list[str]]:
    """By key, the clues that suit the answer there."""
    if not isinstance(puzzle, GridPuzzle) or declared(puzzle.genre).repair is None:
        return {}
    is_fixed = declared(puzzle.genre).repair == "answer"
    has_arrows = any(isinstance(kind, Arrow) for kind in puzzle.clue_kinds)
    offers: dict[str, list[str]] = {}
    for sign in Arrow.WAYS if has_arrows else [""]:
        try:
            full = _with_every_clue(puzzle, answer, sign) if is_fixed else puzzle
            clues = draft_of(full.with_tokens(full.spots_for(answer))).clues
        except InputError:  # the board is not a legal one yet
            return {}
        for key, token in clues.items():
            offers.setdefault(key, []).append(token)
    return offers


def _with_every_clue(puzzle: GridPuzzle, answer: Grid, sign: str) -> GridPuzzle:
    """With some value wherever a clue could stand."""
    clued, layer = puzzle.clued(), puzzle.answer
    marks = dict(zip(layer.places, layer.marks_in(answer), strict=True))

    def is_white(cell: Cell) -> bool:
        return layer.has(cell) and cell not in clued

    def is_unused(cell: Cell) -> bool:
        places = [Place("cell", *cell), *(link(cell, way) for way in WAYS)]
        return all(marks.get(place, BLANK) == BLANK for place in places)

    def token_for(cell: Cell) -> str:
        for kind in puzzle.clue_kinds:
            if isinstance(kind, Fixture) and kind.token.isalpha():
                return clued.get(cell, BLANK)
            if isinstance(kind, (Arrow, LongNumber)) and is_unused(cell):
                return f"1{sign}"
            if isinstance(kind, Number) and cell in clued:
                return min(kind.choices)
            if isinstance(kind, SumPair) and cell in clued:
                return kind.token(*(is_white(moved(cell, way)) + 0 for way in (DOWN, RIGHT)))
            if isinstance(kind, WholeNumber):
                return clued.get(cell, BLANK)
        return BLANK

    return puzzle.with_tokens([*map(token_for, layer.cells)])
