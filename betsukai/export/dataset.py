"""A puzzle as a task for a language model, in the shape that reasoning-gym uses."""

from betsukai.export.wording import rules_for
from betsukai.formats.record import Fields, record_fields
from betsukai.formats.write_text import text_lines
from betsukai.puzzles.record import Record

# For each genre: how the puzzle is written, and what the characters of the answer are.
_NOTATION = {
    "slitherlink": (
        "Each line is a row of cells, with . for a cell that has no number. The dots to join are "
        "the corners of the cells.",
        "# for a cell inside the loop, and . for a cell outside it",
    ),
    "nonogram": (
        "Each line is one clue: the rows from the top, then the columns from the left. 0 is an "
        "empty line.",
        ". for an empty cell, and # for a painted one",
    ),
    "sudoku": (
        "The size of a box is its width, then its height. Each line after that is a row, with . "
        "for an empty cell.",
        "the digit of each cell",
    ),
}
_IN_COLOUR = ". for an empty cell, and the letter of its colour for a painted one"


def task_of(record: Record, index: int) -> Fields:
    """The question has no title, which could give a picture away."""
    puzzle, fields = record.puzzle, record_fields(record)
    notation, characters = _NOTATION[puzzle.genre]
    paragraphs = [
        " ".join([f"Solve this {puzzle.genre.title()}.", *rules_for([puzzle])]),
        notation,
        "\n".join(text_lines(puzzle)),
        f"Answer with the grid alone, as {puzzle.height} lines of {puzzle.width} characters: "
        f"{_IN_COLOUR if 'palette' in fields else characters}.",
    ]
    return {
        "question": "\n\n".join(paragraphs),
        "answer": record.solution and "\n".join(record.solution),
        "metadata": {"source_dataset": f"betsukai_{puzzle.genre}", "source_index": index, **fields},
    }
