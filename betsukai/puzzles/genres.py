"""The genres, by name."""

from betsukai.puzzles.nonogram import Nonogram
from betsukai.puzzles.puzzle import Puzzle
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import Sudoku

GENRES: dict[str, type[Puzzle]] = {
    "slitherlink": Slitherlink,
    "nonogram": Nonogram,
    "sudoku": Sudoku,
}
