"""A task's metadata: a record whose fields each have one type in all genres, as Arrow needs."""

import json
from typing import Any

from betsukai.formats.record import parse_json
from betsukai.model.puzzle import Fields

_AS_TEXT = ("clues", "steps")
_SUFFIX = "_json"
# A task's own, and those that reasoning-gym adds.
_NO_PART = ("source_dataset", "source_index", "progress", "version_id", "entry_id")


def metadata_of(record: Fields) -> Fields:
    """As it would be read back from a file. Clues stay as they are where they are rows of text."""
    fields: Fields = json.loads(json.dumps(record))
    for name in _AS_TEXT:
        value = fields.get(name, [""])
        if not (isinstance(value, list) and value and isinstance(value[0], str)):
            fields[name + _SUFFIX] = json.dumps(fields.pop(name), separators=(",", ":"))
    return fields


def record_if_task(fields: Fields) -> Fields:
    """The record in a task or in its metadata. Any other object is given back."""
    inner = fields.get("metadata")
    if "question" in fields and isinstance(inner, dict) and ("clues" in inner or _is_ours(inner)):
        fields = inner
    return record_in(fields) if _is_ours(fields) else fields


def _is_ours(metadata: Fields) -> bool:
    return str(metadata.get("source_dataset")).startswith("betsukai_")


def record_in(metadata: Fields) -> Fields:
    """It may have been through a table, which gives each row the others' fields, as nulls."""
    fields = {name: v for name, v in _without_nulls(metadata).items() if name not in _NO_PART}
    for name in _AS_TEXT:
        if isinstance(text := fields.pop(name + _SUFFIX, None), str):
            fields[name] = parse_json(text)
    if isinstance(curriculum := fields.get("difficulty"), dict):  # as reasoning-gym has it
        fields["difficulty"] = curriculum.get("level")
    return fields


def _without_nulls(value: Any, depth: int = 3) -> Any:
    if isinstance(value, dict) and depth:
        return {key: _without_nulls(v, depth - 1) for key, v in value.items() if v is not None}
    if isinstance(value, list) and depth:
        return [_without_nulls(item, depth - 1) for item in value]
    return value
