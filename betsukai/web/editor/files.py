"""Between drafts and the contents of files."""

import re
import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from betsukai import InputError, Nonogram, Record, check, export
from betsukai.checker.reading import find
from betsukai.export.names import problem_holding
from betsukai.formats.readers.entry import Entry
from betsukai.formats.readers.formats import READERS
from betsukai.formats.sources import Reading
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.web.editor.answers import answer_in
from betsukai.web.editor.draft import Draft, draft_of

FORMAT_OF_SUFFIX = {f".{name}": name for name in ("txt", "jsonl", "non", "xml", "ipuz", "sdm")}
FORMAT_OF_SUFFIX[".json"] = "jsonl"
_WITH_A_SOLUTION = ("jsonl", "html", "non", "xml", "ipuz")
_SECONDS_TO_SOLVE = 10.0


class Opened(NamedTuple):
    draft: Draft
    is_alone: bool  # whether its source has no other puzzle
    notices: list[str]


def opened(source: str, reading: Reading) -> Opened:
    """The first puzzle of a source."""
    notices: list[str] = []
    first, *others = islice(find(source, reading._replace(notice=notices.append)), 2)
    if isinstance(first, InputError):
        raise first
    said = [re.sub(r"^.*?\bline [0-9]+: ", "", notice) for notice in notices]
    return Opened(draft_from(first.entry), not others, said)


def draft_from(entry: Entry) -> Draft:
    """A picture that the file lacks is solved for."""
    puzzle, answer, *_ = entry
    draft_of(puzzle)  # which refuses one that is too large, before any time is spent on it
    if not isinstance(puzzle, GridPuzzle) and (answer is None or puzzle.broken_rule(answer)):
        answer = check(puzzle, proof="fastest", grade=False, time_limit=_SECONDS_TO_SOLVE).solution
    return draft_of(puzzle, answer)


def uploaded(content: bytes, suffix: str, genre: str, ignore_text: bool) -> Opened:
    """If it could be of several genres, it is taken for the one in hand."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"puzzle.{suffix if suffix in READERS else 'txt'}")
        path.write_bytes(content)
        try:
            return opened(str(path), Reading(ignore_text=ignore_text))
        except InputError as error:
            with suppress(InputError):
                return opened(str(path), Reading(genre, ignore_text=ignore_text))
            raise InputError(str(error).replace(f"{path}: ", "")) from None


def written(draft: Draft, format: str) -> bytes:
    puzzle = draft.puzzle()
    if problem := problem_holding(format, puzzle):
        raise InputError(problem)
    record = Record(puzzle, "undecided")
    if format in _WITH_A_SOLUTION:
        answer = answer_in(draft, puzzle)
        known = answer if answer and not puzzle.broken_rule(answer) else None
        record = check(puzzle, proof="fastest", solution=known, time_limit=_SECONDS_TO_SOLVE)
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, f"puzzle.{format}")
        return export(record, format=format, out=out, keep_non_unique=True)[0].read_bytes()


def saved(draft: Draft, format: str) -> bytes:
    """As `written`. A picture is the setter's work, which clues that allow others don't hold."""
    content, puzzle = written(draft, format), draft.puzzle()
    picture = answer_in(draft, puzzle) if isinstance(puzzle, Nonogram) else None
    if format == "txt" and picture and not puzzle.broken_rule(picture):
        return content + "\n".join(["solution:", *picture, ""]).encode()
    return content
