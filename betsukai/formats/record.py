"""Records as JSON: a line of `puzzles.jsonl`, and of `--json`."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from betsukai.errors import InputError, check_choice, check_count, check_type
from betsukai.formats.steps import step_fields, steps_from
from betsukai.puzzles.genres import GENRES
from betsukai.puzzles.grades import DIFFICULTIES, LOGIC_OF_LEVEL, Grade
from betsukai.puzzles.nonogram import Clue, Nonogram
from betsukai.puzzles.puzzle import Grid, Puzzle
from betsukai.puzzles.record import Record, Verdict
from betsukai.puzzles.slitherlink import Slitherlink
from betsukai.puzzles.sudoku import Sudoku

SCHEMA = 1
CREDITS = ("title", "author", "licence")

Fields = dict[str, Any]

# ASCII with escapes, so that the bytes are the same whatever the terminal's encoding.
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


def to_json(record: Record) -> str:
    """A record as one line of JSON, without the line's end."""
    check_type("a record", record, Record, "what `check` gives")
    return json_line(record_fields(record))


def json_line(fields: Fields) -> str:
    return _ENCODER.encode(fields)


def record_fields(record: Record) -> Fields:
    grade = record.grade
    fields = puzzle_fields(record.puzzle) | {
        "verdict": record.verdict,
        "solution": record.solution,
        "another": record.another,
        "proof": record.proof,
        "logic": grade and grade.logic,
        "difficulty": grade and grade.difficulty,
        "score": grade and grade.score,
    }
    if record.changed is not None:
        fields["changed"] = record.changed
    if record.steps is not None:
        fields["steps"] = [step_fields(step) for step in record.steps]
    return fields


def puzzle_fields(puzzle: Puzzle) -> Fields:
    return {
        "schema": SCHEMA,
        "id": puzzle.id,
        "genre": puzzle.genre,
        "width": puzzle.width,
        "height": puzzle.height,
        **_CODECS[puzzle.genre].write(puzzle),
        **{name: text for name in CREDITS if (text := getattr(puzzle, name)) is not None},
    }


def invalid_fields(error: InputError) -> Fields:
    """The record of a puzzle that could not be read."""
    unknown = ("id", "genre", "width", "height", "clues")
    unchecked = ("solution", "another", "proof", "logic", "difficulty", "score")
    return {
        "schema": SCHEMA,
        **dict.fromkeys(unknown),
        "verdict": "invalid",
        **dict.fromkeys(unchecked),
        "error": str(error),
    }


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    except (RecursionError, ValueError):
        raise InputError("not valid JSON: it is nested too deeply, or is not text") from None


def check_schema(fields: Fields) -> None:
    schema = fields.get("schema", SCHEMA)
    if type(schema) is not int or schema < 1:
        raise InputError(f"the schema must be a whole number, not {schema!r:.20}")
    if schema > SCHEMA:
        raise InputError(
            f"schema {schema} is newer than this Betsukai reads ({SCHEMA}): upgrade it"
        )


def puzzle_from(fields: Any, genre: str | None = None) -> Puzzle:
    """The puzzle in a record, which needs only `genre` and `clues`."""
    if not isinstance(fields, dict):
        raise InputError("a record is a JSON object")
    check_schema(fields)
    genre = fields.get("genre") or genre
    if genre is None or fields.get("clues") is None:
        raise InputError('a record needs "genre" and "clues"')
    genre = genre.lower() if isinstance(genre, str) else genre
    check_choice("the genre", genre, list(GENRES))
    credits = {name: fields.get(name) for name in CREDITS}
    puzzle = _CODECS[genre].read(fields, credits)
    for name, actual in (("width", puzzle.width), ("height", puzzle.height)):
        if fields.get(name) not in (None, actual):
            raise InputError(f"the {name} is {fields[name]!r:.20}, but the clues make it {actual}")
    return puzzle


def record_from(fields: Any) -> Record:
    """A whole record, as it was stored. Nothing in it is proved again."""
    puzzle = puzzle_from(fields)
    check_choice("the verdict", fields.get("verdict"), get_args(Verdict))
    grade = None
    if fields.get("difficulty") is not None:
        check_choice("the difficulty", fields["difficulty"], DIFFICULTIES)
        check_choice("the logic", fields.get("logic"), sorted(set(LOGIC_OF_LEVEL)))
        if type(fields.get("score")) not in (int, float):
            raise InputError("a graded record needs a number for its score")
        grade = Grade(fields["logic"], fields["difficulty"], fields["score"])
    solution, another = grid_in(fields, "solution"), grid_in(fields, "another")
    steps = None if fields.get("steps") is None else steps_from(fields["steps"])
    if (changed := fields.get("changed")) is not None:
        check_count('"changed"', changed, least=0)
    verdict, proof = fields["verdict"], fields.get("proof")
    return Record(puzzle, verdict, solution, another, proof, grade, steps, changed)


def grid_in(fields: Fields, name: str) -> Grid | None:
    rows = fields.get(name)
    if rows is None:
        return None
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError(f'"{name}" must be a list of strings, one for each row')
    return tuple(rows)


def _write_nonogram(puzzle: Nonogram) -> Fields:
    def spelt(clues: tuple[Clue, ...]) -> Any:
        return clues if puzzle.palette else [[length for length, _ in clue] for clue in clues]

    fields: Fields = {"clues": {"rows": spelt(puzzle.rows), "columns": spelt(puzzle.columns)}}
    return fields | {"palette": dict(puzzle.palette)} if puzzle.palette else fields


def _read_nonogram(fields: Fields, credits: Fields) -> Nonogram:
    clues, palette = fields["clues"], fields.get("palette") or {}
    halves: list[Any] = [isinstance(clues, dict) and clues.get(k) for k in ("rows", "columns")]
    for half in halves:
        if not isinstance(half, list) or not all(isinstance(clue, list) for clue in half):
            raise InputError('a nonogram\'s clues are "rows" and "columns", each a list of lists')
    if not isinstance(palette, dict):
        raise InputError('a palette is written like {"r": "#cc0000"}')
    return Nonogram(halves[0], halves[1], palette, **credits)


class _Codec(NamedTuple):
    write: Callable[[Any], Fields]
    read: Callable[[Fields, Fields], Puzzle]


_CODECS = {
    "slitherlink": _Codec(
        lambda puzzle: {"clues": puzzle.clues},
        lambda fields, credits: Slitherlink(fields["clues"], **credits),
    ),
    "nonogram": _Codec(_write_nonogram, _read_nonogram),
    "sudoku": _Codec(
        lambda puzzle: {"box": puzzle.box, "clues": puzzle.clues},
        lambda fields, credits: Sudoku(fields["clues"], fields.get("box"), **credits),
    ),
}
