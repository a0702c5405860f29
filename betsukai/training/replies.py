"""The final answer in a reply that also has working, drafts and markup, as a model writes one.

An earlier draft is never judged in place of a later answer, even one that is wrong or cut short.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from betsukai.drawing.text import joined
from betsukai.errors import InputError
from betsukai.formats.answers.layouts import read_grid
from betsukai.formats.readers import pzprv3
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.training.listed import has_list, listed_answer, without_lists
from betsukai.training.markup import said_in
from betsukai.training.phrases import CHECK, REVISION, WITHDRAWAL
from betsukai.training.reply_grids import announced_grid, last_grid, refuse_two_grids

_TAG = r"(?:final_)?(?:answer|solution)"
_MOST_MARKS = 120  # the last so many are looked at
_MARK = re.compile(rf"<{_TAG}>|\\(?:boxed|fbox)\s*\{{", re.IGNORECASE)
# Words that announce the answer, unless they only point back at it.
_HEADING = re.compile(
    r"(?:\b(?:final|corrected|revised) (?:answer|solution|grid)(?: is)?\** ?:|\bfinal\**:"
    r"|^[#* ]*(?:answer\**:|(?:final )?(?:answer|solution)[:* ]*$))"
    r"(?!.{0,60}\babove\b)(?:\*\*)?",
    re.IGNORECASE | re.MULTILINE,
)


def final_answer(reply: str, puzzle: Puzzle) -> Grid:
    """What is last marked or announced as the answer, or else the last grid, of whatever size."""
    is_file = pzprv3.START.match(reply.lstrip())  # which has its clues by design
    if not is_file and (shorter := _without_echoes(reply, puzzle)) != reply:
        with suppress(NoGridError):
            return _final_answer(shorter, puzzle)
    return _final_answer(reply, puzzle)


def final_words(reply: str, puzzle: Puzzle) -> str:
    """For an answer of one line: what is last marked or announced, or else the last line."""
    text = said_in(reply, puzzle)
    *_, opening = None, *_MARK.finditer(text)
    *_, heading = None, *_headings(text)
    if opening and not (heading and heading.start() > opening.end()):
        return _enclosed(text, opening)[0]
    if heading:
        return re.split(r"\n\s*\n", text[heading.end() :].strip())[0]
    return text.strip().rpartition("\n")[2]


class NoGridError(InputError):
    pass


def _without_echoes(reply: str, puzzle: Puzzle) -> str:
    """Without the puzzle as we draw it or type it."""
    for echo in _echoes(puzzle) if reply.count("\n") > puzzle.height else ():
        reply = echo.sub("(the puzzle)", reply)
    return reply


@lru_cache(maxsize=256)
def _echoes(puzzle: Puzzle) -> list[re.Pattern[str]]:
    drawn = declared(puzzle.genre).look.text(puzzle, None, {})
    texts = [joined(drawn, plain=False), joined(drawn, plain=True), "\n".join(puzzle.typed())]
    lines = ([re.escape(line.strip()) for line in text.split("\n")] for text in texts)
    return [
        re.compile(r"(?m)^[ \t]*" + r"[ \t]*\r?\n[ \t]*".join(each) + r"[ \t\r]*$")
        for each in lines
    ]


def _final_answer(reply: str, puzzle: Puzzle) -> Grid:
    text = said_in(reply, puzzle)
    if pzprv3.START.match(text.lstrip()):
        return read_grid(text.split("\n"), puzzle)
    *_, heading = None, *_headings(text)
    for opening in reversed(list(_MARK.finditer(text))[-_MOST_MARKS:]):
        inside, after = _enclosed(text, opening)
        is_box, is_closed = opening[0].startswith("\\"), after is not None
        later = heading if after and heading and heading.end() > len(text) - len(after) else None
        if later and (grid := _answer_under(later, puzzle)) is not None:
            return grid
        # A box may hold a step of the working, such as one digit, before the answer or after it.
        if is_box and after is not None and _is_scrap(inside, puzzle):
            if (grid := _last_answer(after, puzzle)) is not None and after.strip(" .$\n"):
                return grid
            if not has_list(inside, puzzle):
                continue
        # A tag within a sentence, never closed and with no grid after it, is only talked about.
        is_meant = is_closed or not re.match(r"[^\n]?[ ,.]*[A-Za-z]{2}", inside)
        if (grid := _last_answer(inside, puzzle, is_marked=is_meant)) is not None:
            if is_closed or not REVISION.search(inside):
                refuse_two_grids(inside, puzzle)
            return grid
        if is_meant:
            raise NoGridError("there is no grid in its final answer")
    grid = _answer_under(heading, puzzle) if heading else _last_answer(text, puzzle)
    if grid is None:
        raise NoGridError(
            f"there is no {'grid in its final answer' if heading else 'answer in it'}"
        )
    return grid


def _is_scrap(inside: str, puzzle: Puzzle) -> bool:
    """Words there, such as `no solution`, are an answer, and withdraw what came before."""
    cells = re.sub(r"\\\w+|r[0-9]+c[0-9]+ ?=?|[\s{}$]", "", inside, flags=re.IGNORECASE)
    is_short = len(cells) <= puzzle.width and len(cells) < puzzle.width * puzzle.height
    is_remark = cells.isalpha() and bool(re.search("[a-z]{3}", cells))
    if inside.count("\n") > 1 or not inside.strip() or WITHDRAWAL.search(inside):
        return False
    return is_short or is_remark


def _headings(text: str) -> Iterator[re.Match[str]]:
    for found in _HEADING.finditer(text):
        sentence = re.split(r"[.!\n]", text[max(0, found.start() - 60) : found.start()])[-1]
        if not CHECK.search(sentence):
            yield found


def _enclosed(text: str, opening: re.Match[str]) -> tuple[str, str | None]:
    """What is inside a tag or a box, and what follows, if it is closed."""
    rest = text[opening.end() :]
    if opening[0].startswith("<"):
        inside, *after = re.split(f"(?i)</{_TAG}>", rest, maxsplit=1)
        return inside, after[0] if after else None
    depth = 1
    for brace in re.finditer("[{}]", rest):
        if not (depth := depth + (1 if brace[0] == "{" else -1)):
            return rest[: brace.start()], rest[brace.end() :]
    return rest, None


def _answer_under(heading: re.Match[str], puzzle: Puzzle) -> Grid | None:
    text, is_final = heading.string[heading.end() :], "final" in heading[0].lower()
    listed = listed_answer(text, puzzle, "first" if is_final else "last")
    return listed or announced_grid(without_lists(text, puzzle), puzzle, is_final)


def _last_answer(text: str, puzzle: Puzzle, *, is_marked: bool = False) -> Grid | None:
    listed = listed_answer(text, puzzle, "only" if is_marked else "last")
    return listed or last_grid(without_lists(text, puzzle), puzzle, is_marked=is_marked)
