"""The moves in a saved game of Tatham's, as a part-solved grid."""

from collections.abc import Sequence

from betsukai.errors import InputError
from betsukai.links.moves import Marks
from betsukai.links.tatham import GameId
from betsukai.model.layers import DOUBLED, DRAWN
from betsukai.model.link_layers import Bridges
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import UNKNOWN, Grid


def progress_in(game: GameId, fields: Sequence[tuple[str, str]], puzzle: Puzzle) -> Grid | None:
    """None if no move has been made. Those that were undone follow STATEPOS, and don't count."""
    position = next((int(v) for key, v in fields if key == "STATEPOS" and v[:9].isdigit()), None)
    moves = [(key, text) for key, text in fields if key in ("MOVE", "SOLVE", "RESTART")]
    marks: Marks = {}
    for key, text in moves[: position and position - 1]:
        if key != "MOVE":  # after Solve, there is nothing of the player's own to go on from
            marks = {}
            continue
        try:
            for place, mark in game.moves(text.strip(), puzzle, marks):
                marks[place] = mark
        except (IndexError, ValueError):
            raise InputError(f"{text!r:.20} is not a move in this game of {game.game}") from None
    if isinstance(puzzle.answer, Bridges):
        marks = _without_open_singles(marks, puzzle.answer, puzzle.fields()["clues"])
    pairs = zip(puzzle.answer.places, puzzle.given_marks, strict=True)
    held = "".join(marks.get(place, given) if given == UNKNOWN else given for place, given in pairs)
    return puzzle.answer.progress_of(held) if held != puzzle.given_marks else None


def _without_open_singles(marks: Marks, layer: Bridges, clues: Grid) -> Marks:
    """A single bridge may yet be doubled, until one of its islands is full."""

    def is_full(y: int, x: int) -> bool:
        drawn = [marks.get(place) for place in layer.at_island[y, x]]
        return str(drawn.count(DRAWN) + 2 * drawn.count(DOUBLED)) == clues[y][x]

    singles = (place for place in layer.places if marks.get(place) == DRAWN)
    return marks | {p: UNKNOWN for p in singles if not any(is_full(*end) for end in layer.ends(p))}
