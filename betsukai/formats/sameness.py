"""When two puzzles give each other away: they have one answer, or show one picture."""

import hashlib
import re

from betsukai.formats.library import is_from_library
from betsukai.model.link_layers import Links
from betsukai.model.numbers import Numbers
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.model.rows import BLANK, FILLED, Grid, split_rows
from betsukai.model.symmetries import ALL_TURNS

_ACROSS_FOR_DOWN = str.maketrans("-|=H", "|-H=")


def answer_id(puzzle: Puzzle, solution: Grid) -> str:
    """A hash of an answer, however it is turned. Puzzles that share an id share this too."""
    texts = []
    if isinstance(puzzle.answer, Numbers):  # so that a number is turned whole
        solution = split_rows(puzzle.answer.marks_in(solution), puzzle.width)
    for turn in ALL_TURNS:
        text = "/".join(turn.lines(solution))
        if turn.transposed and isinstance(puzzle.answer, Links):
            text = text.translate(_ACROSS_FOR_DOWN)
        texts.append(_renamed(text) if puzzle.marks_are_names else text)
    return _hash(min(texts))


def subject_id(record: Record) -> str:
    """A hash of its picture, or else of its answer. A picture is known by its title."""
    puzzle = record.puzzle
    if puzzle.title and (record.changed is not None or is_from_library(puzzle)):
        return _hash(puzzle.title)
    solution = record.solution if record.verdict == "unique" else None
    return answer_id(puzzle, solution) if solution else puzzle.id


def _renamed(text: str) -> str:
    marks = "".join(dict.fromkeys(re.sub(f"[/{BLANK}{FILLED}]", "", text)))
    return text.translate({ord(mark): ord("A") + number for number, mark in enumerate(marks)})


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()[:16]
