"""Which field a command's error is about, so that it can stand beside it."""

import re
from collections.abc import Sequence

from betsukai.web.workbench.recipes import Entry, FieldError, Step

_IN_A_FILE = re.compile(r"\w+\.toml: (?:\w+ (\d+)(?:, [\d-]+)?: )?")
_FRAME = re.compile(
    r"^error: (?:argument \S+: )?| \(see `[^`]*`\)$|\. \d+ of \d+ puzzles are safe.*"
)


def blamed(said: str, step: Step) -> FieldError:
    """The message is the command's own, without what says where on a command line it is."""
    entries = step.entries
    if (where := _IN_A_FILE.search(said)) and where[1]:
        entries = [*step.tables[int(where[1]) - 1]]
    said = _IN_A_FILE.sub("", said, count=1)
    return FieldError(_FRAME.sub("", said), place_blamed(said, entries))


def place_blamed(message: str, entries: Sequence[Entry]) -> str:
    """A message starts with what is wrong, and goes on to what might mend it. So this is the
    field whose value it refuses; or the first that it names, of those filled in or of the rest."""
    text = message.lower().removeprefix("error: ")
    given = [entry for entry in entries if entry.value is not None]
    files = [entry for entry in given if entry.field.kind == "files"]
    sizes = [entry for entry in given if entry.field.name == "size"]
    tries = [(given, _quoted), (given, _names), (given, _values), (files or sizes, _any)]
    tries.append(([*entries], _names))
    for candidates, patterns_of in tries:
        found = [
            (at.start(), -len(at[0]), entry.place)
            for entry in candidates
            for pattern in patterns_of(entry)
            if (at := re.search(rf"(?<![\w-]){pattern}(?![\w-])", text))
        ]
        if found:
            return min(found)[2]
    return ""


def _names(entry: Entry) -> list[str]:
    name = entry.field.name
    names = [entry.field.flag or name, name, name.replace("_", " ")]
    return [
        *(re.escape(each.removesuffix("s")) + "s?" for each in names),
        *["levels?"] * (name == "difficulty"),
    ]


def _values(entry: Entry) -> list[str]:
    values = entry.value if isinstance(entry.value, list) else str(entry.value).split(",")
    typed = [value.rpartition("/")[2].strip().lower() for value in values]
    return [] if entry.field.name in ("number", "seed") else [re.escape(t) for t in typed if t]


def _quoted(entry: Entry) -> list[str]:
    return [f"not '{value}'" for value in _values(entry)]


def _any(entry: Entry) -> list[str]:
    """A request that can't be met mostly has a file, or else a board, that doesn't suit it."""
    return [r"\w+"]
