"""The JSON Schema of a record. Each genre's part comes from its kinds of clue."""

from typing import get_args

from betsukai.formats.record import CREDITS, SCHEMA
from betsukai.genres import GENRES, declared
from betsukai.model.grades import DIFFICULTIES, Logic
from betsukai.model.puzzle import Fields
from betsukai.model.record import Proof, Verdict


def record_schema() -> Fields:
    size = {"type": ["integer", "null"], "minimum": 1}
    answer = {
        "description": "Rows of characters, from the top.",
        "type": ["array", "null"],
        "items": {"type": "string", "minLength": 1},
    }
    always = {
        "schema": {"const": SCHEMA},
        "id": {
            "description": "A hash that a puzzle shares with its rotations and mirror images.",
            "type": ["string", "null"],
            "pattern": "^[0-9a-f]{16}$",
        },
        "genre": {"enum": [*GENRES, None]},
        "width": size,
        "height": size,
        "clues": {},
        "verdict": {"enum": [*get_args(Verdict), "invalid"]},
        "solution": answer,
        "another": answer,
        "proof": {"enum": [*get_args(Proof), None]},
        "logic": {"enum": [*get_args(Logic), None]},
        "difficulty": {"enum": [*DIFFICULTIES, None]},
        "score": {"description": "Comparable within a genre.", "type": ["number", "null"]},
    }
    text = {"type": "string"}
    step = {
        "type": "object",
        "required": ["rule", "text"],
        "properties": {"rule": text, "text": text},
    }
    sometimes = dict.fromkeys(CREDITS, text) | {
        "error": {"description": "Why the puzzle could not be read.", **text},
        "techniques": {
            "description": "What the solve needs, from the easiest.",
            "type": "array",
            "items": text,
        },
        "grader": {"description": "The grader's version; 1 if it is left out.", "type": "integer"},
        "steps": {"description": "The solve, step by step.", "type": "array", "items": step},
        "changes": {"description": "What a repair changed, cell by cell.", "type": "array"},
    }
    unreadable = {"genre": {"const": None}, "verdict": {"const": "invalid"}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Betsukai record",
        "description": "A line of puzzles.jsonl or of --json. Later releases may add fields.",
        "type": "object",
        "required": list(always),
        "properties": always | sometimes,
        "oneOf": [
            *map(_of_genre, GENRES),
            {"title": "Unreadable", "required": ["error"], "properties": unreadable},
        ],
    }


def _of_genre(name: str) -> Fields:
    genre = declared(name)
    return {
        "title": genre.name,
        "required": list(genre.example.puzzle.fields()),
        "properties": {"genre": {"const": name}, **genre.puzzle.schema()},
    }
