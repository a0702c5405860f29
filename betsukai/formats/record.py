"""Records as JSON: a line of `puzzles.jsonl`, and of `--json`."""

import json
from typing import Any, get_args

from betsukai.errors import InputError, check_choice, check_count, check_type, items_of
from betsukai.formats.steps import step_fields, steps_from
from betsukai.genres import GENRES, declared
from betsukai.genres.names import genre_asked, implied_by
from betsukai.model.english import with_article
from betsukai.model.grades import DIFFICULTIES, LOGIC_OF_LEVEL, Grade
from betsukai.model.puzzle import Fields, Puzzle
from betsukai.model.record import Record, Verdict
from betsukai.model.rows import Grid

SCHEMA = 1
CREDITS = ("title", "author", "licence")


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
    if grade:
        fields |= {"techniques": grade.techniques, "grader": grade.grader}
    if record.changed is not None:
        fields["changed"] = record.changed
    if record.steps is not None:
        fields["steps"] = [step_fields(step) for step in record.steps]
    return fields


def puzzle_fields(puzzle: Puzzle) -> Fields:
    fields = {
        "schema": SCHEMA,
        "id": puzzle.id,
        "genre": puzzle.genre,
        "width": puzzle.width,
        "height": puzzle.height,
        **puzzle.fields(),
    }
    for name in CREDITS:
        if (text := getattr(puzzle, name)) is not None:
            fields[name] = text
    return fields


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
    if genre is None or (fields.get("clues") is None and "regions" not in fields):
        raise InputError('a record needs "genre" and "clues"')
    genre = genre.lower() if isinstance(genre, str) else genre
    check_choice("the genre", genre, list(GENRES))
    credits = {name: fields.get(name) for name in CREDITS}
    puzzle = declared(genre).puzzle.from_fields(fields, credits)
    for name, actual in (("width", puzzle.width), ("height", puzzle.height)):
        if fields.get(name) not in (None, actual):
            raise InputError(f"the {name} is {fields[name]!r:.20}, but the clues make it {actual}")
    return puzzle


def new_puzzle(genre: str, clues: object = None, **fields: object) -> Puzzle:
    """A puzzle of any genre, from the fields that its record has."""
    name, genre = genre, genre_asked(genre)
    fields = implied_by(name, genre) | fields
    for name in fields.keys() - {*declared(genre).puzzle.schema(), *CREDITS}:
        raise InputError(f"{with_article(genre)} has no {name!r:.30}")
    return puzzle_from({"genre": genre, "clues": clues, **fields})


def migrated(fields: Fields) -> Fields:
    """A stored record as it would be written today. The first grader did not name itself."""
    return {"techniques": [], "grader": 1} | fields if fields.get("difficulty") else fields


def stored_record(fields: Any) -> Record:
    """A record that Betsukai stored. Nothing is proved again, but its verdict is about the clues
    that its id was made from: with other clues, it is `undecided`."""
    puzzle, fields = puzzle_from(fields), migrated(fields)
    if fields.get("id") != puzzle.id:
        return Record(puzzle, "undecided")
    check_choice("the verdict", fields.get("verdict"), get_args(Verdict))
    grade = None
    if fields.get("difficulty") is not None:
        check_choice("the difficulty", fields["difficulty"], DIFFICULTIES)
        check_choice("the logic", fields.get("logic"), sorted(set(LOGIC_OF_LEVEL)))
        if type(fields.get("score")) not in (int, float):
            raise InputError("a graded record needs a number for its score")
        check_count('"grader"', grader := fields["grader"])
        techniques = items_of('"techniques"', fields["techniques"], str, "a name")
        grade = Grade(
            fields["logic"], fields["difficulty"], fields["score"], (*techniques,), grader
        )
    solution, another = _rows_in(fields, "solution"), _rows_in(fields, "another")
    steps = None if fields.get("steps") is None else steps_from(fields["steps"])
    if (changed := fields.get("changed")) is not None:
        check_count('"changed"', changed, least=0)
    verdict, proof = fields["verdict"], fields.get("proof")
    return Record(puzzle, verdict, solution, another, proof, grade, steps, changed)


def _rows_in(fields: Fields, name: str) -> Grid | None:
    rows = fields.get(name)
    if rows is None:
        return None
    if not isinstance(rows, list) or not all(isinstance(row, str) for row in rows):
        raise InputError(f'"{name}" must be a list of strings, one for each row')
    return tuple(rows)
