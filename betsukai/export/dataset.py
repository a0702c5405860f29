"""A puzzle as a task for a language model, in the shape that reasoning-gym uses."""

from betsukai.export.wording import rules_for
from betsukai.formats.record import record_fields
from betsukai.genres import declared
from betsukai.puzzles.puzzle import Fields
from betsukai.puzzles.record import Record


def task_of(record: Record, index: int) -> Fields:
    """The question has no title, which could give a picture away."""
    puzzle, fields = record.puzzle, record_fields(record)
    genre, (width, height) = declared(puzzle.genre), puzzle.answer.solution_size
    paragraphs = [
        " ".join([f"Solve this {genre.name}.", *rules_for([puzzle])]),
        genre.notation.puzzle,
        "\n".join(puzzle.typed()),
        f"Answer with the grid alone, as {height} lines of {width} characters: "
        f"{genre.notation.answer(puzzle)}.",
    ]
    return {
        "question": "\n\n".join(paragraphs),
        "answer": record.solution and "\n".join(record.solution),
        "metadata": {"source_dataset": f"betsukai_{puzzle.genre}", "source_index": index, **fields},
    }
