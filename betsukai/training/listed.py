"""Whether a reply's answer is a list, and which. Its working names cells too, and so do checks."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from betsukai.errors import InputError
from betsukai.formats.answers.layouts import rows_of
from betsukai.formats.answers.lists import (
    CELL,
    Listing,
    grid_listed,
    kind_of,
    listings_in,
    without_markup,
)
from betsukai.model.link_layers import LinksAndCells
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import Grid
from betsukai.training.phrases import CHECK, CHECKING_AGAIN, REVISION, WITHDRAWAL, revises
from betsukai.training.reply_grids import last_grid

_NAMED = re.compile(
    r"\b(?:answer|solution|final|position|coordinate|list|star|queen|bulb|light|lamp|tent|shad"
    r"|paint|fill|sea\b|inside|loop|path|route|bridge|connection)",
    re.IGNORECASE,
)
_SHADING = re.compile(r"(?i)\b(?:shad|black|paint|fill)(?!.*\b(?:loop|path|route))")
_OTHERWISE = re.compile(r"(?i)\b(?:or|alternatively|maybe|perhaps)\b")
_ENDING = re.compile(
    r"(?i)[^\w\n]*(?:(?:and )?(?:back to (?:the )?start|closed?|closing the loop)[^\w\n]*)?"
    r"(?:</\w+>.*)?"
)
_COLUMN_FIRST = re.compile(r"(?i)[(\[] ?(?:x ?, ?y|col\w* ?, ?row) ?[)\]]")
_ROW = re.compile(r"(?:[#.*xX01_\u2580-\u25ff] ?){3}")
_LONGEST_LEAD = 200


class _Mention(NamedTuple):
    """`lead` is the words before it: on its own line, or else on the line above."""

    listing: Listing
    lead: str
    is_whole: bool  # no words follow it on its line, and no other cell is before it there
    is_bare: bool  # no words are before it either

    @property
    def is_aside(self) -> bool:
        is_other = CHECK.search(self.lead) or WITHDRAWAL.search(self.lead)
        return bool(is_other) and not revises(self.lead)

    @property
    def is_named(self) -> bool:
        """As the answer, and not as a part of it, such as the stars of row 3."""
        is_part = re.search(r"(?i)\b(?:rows?|col\w*|region|tree|island|the) [0-9]", self.lead)
        is_named = _NAMED.search(self.lead) or (revises(self.lead) and self.is_bare)
        return bool(is_named) and not is_part and not self.is_aside


def as_text(answer: Any, puzzle: Puzzle) -> str:
    """An answer that a program gives, as a model would have written it."""
    if kind_of(puzzle) and not isinstance(answer, str):
        with suppress(TypeError, ValueError, RecursionError):
            if has_list(text := json.dumps(answer, default=_plain), puzzle, least=1):
                return text
    return "\n".join(rows_of(answer))


def _plain(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else sorted(value)


def has_list(text: str, puzzle: Puzzle, least: int = 2) -> bool:
    listings = listings_in(without_markup(text, puzzle), puzzle) if kind_of(puzzle) else ()
    return any(len(listing.cells) >= least for listing in listings)


def without_lists(text: str, puzzle: Puzzle) -> str:
    """With words for their cells, whose digits could pass for rows. A row may have its clue, such
    as (2, 1), beside it."""
    if not has_list(text, puzzle, least=1):
        return text
    lines = []
    for line in CELL.sub(lambda cell: " ".join(cell[0].split()), text).split("\n"):
        worded, cells = CELL.subn("that place", without_markup(line, puzzle))
        lines.append(worded if cells > 1 or (cells and not _ROW.search(line)) else line)
    return "\n".join(lines)


def listed_answer(
    text: str, puzzle: Puzzle, which: Literal["only", "first", "last"]
) -> Grid | None:
    """None if the answer is no list. A grid stands, unless a list after it revises it."""
    if not kind_of(puzzle):
        return None
    raw, text = text, without_markup(text, puzzle)
    mentions = _mentions(text, puzzle)
    whole = [mention for mention in mentions if mention.is_whole]
    shading = None
    if isinstance(puzzle.answer, LinksAndCells):
        shades = [mention for mention in whole if _SHADING.search(mention.lead)]
        shading = shades[-1].listing if shades else None
        mentions, whole = ([m for m in each if m not in shades] for each in (mentions, whole))
    if not whole:
        return None

    def has_grid(part: str) -> bool:
        if len(re.sub(r"[\s\[\](){}\"`,;]", "", part)) < puzzle.width:  # a sentence's last stop
            return False
        try:
            return last_grid(without_lists(part, puzzle), puzzle) is not None
        except InputError:
            return True

    if has_grid(raw):
        chosen = _after_a_grid(whole, text, has_grid, min(puzzle.answer.size))
    elif which == "only" or len(mentions) == 1:
        chosen = _only(mentions, is_marked=which == "only")
    else:
        chosen = _among(mentions, is_first=which == "first")
    if chosen is None:
        return None
    if _COLUMN_FIRST.search(chosen.lead):
        raise InputError("its cells have the column first; write them as r2c3, or (row, column)")
    return grid_listed(chosen.listing, puzzle, shading)


def _mentions(text: str, puzzle: Puzzle) -> list[_Mention]:
    mentions = []
    for listing in listings_in(text, puzzle):
        *above, before = text[max(0, listing.start - _LONGEST_LEAD) : listing.start].split("\n")
        after = text[listing.end : listing.end + _LONGEST_LEAD].partition("\n")[0]
        before = re.split(r"[.!?] ", before)[-1]
        is_bare = not re.search(r"\w", before)
        worded = (line for line in reversed(above) if re.search(r"\w", line))
        lead = next(worded, "") if is_bare else before
        is_whole = bool(_ENDING.fullmatch(after)) and not CELL.search(before)
        mentions.append(_Mention(listing, lead, is_whole, is_bare))
    return mentions


def _only(mentions: list[_Mention], *, is_marked: bool) -> _Mention | None:
    first = mentions[0]
    if any(mention.listing.cells != first.listing.cells for mention in mentions):
        raise InputError("its final answer names cells that are not in one list")
    is_meant = is_marked or first.is_bare or first.is_named
    return first if first.is_whole and is_meant and not WITHDRAWAL.search(first.lead) else None


def _among(mentions: list[_Mention], *, is_first: bool) -> _Mention | None:
    """An earlier list never stands in for a later one that is hedged or cut short."""
    chosen = None
    for mention in mentions:
        cells = mention.listing.cells
        if len(cells) < 2 or mention.is_aside:
            continue
        if chosen and cells != chosen.listing.cells:
            is_long = 2 * len(cells) > len(chosen.listing.cells)
            if is_long and _OTHERWISE.search(mention.lead):
                raise InputError("its final answer has two different lists")
            is_later = (mention.is_named or mention.is_bare) and not is_first
            is_remark = not is_long and {*cells} <= {*chosen.listing.cells}
            if revises(mention.lead) or (is_later and not is_remark):
                chosen = mention
        elif mention.is_whole and (mention.is_named or mention.is_bare):
            chosen = mention
    if chosen and not chosen.is_whole:
        raise InputError("its last list of cells is cut short, or has words in it")
    return chosen


def _after_a_grid(
    whole: list[_Mention], text: str, has_grid: Callable[[str], bool], least: int
) -> _Mention | None:
    """A list of fewer than `least` cells is a remark on the grid, unless that is withdrawn."""
    *_, last = None, *(mention for mention in whole if len(mention.listing.cells) > 1)
    if last is None or last.is_aside or has_grid(text[last.listing.end :]):
        return None
    if re.match(r"(?i)\W*(?:or|alternatively)\b", last.lead):
        raise InputError("its final answer has both a grid and another list")
    before = text[: last.listing.start]
    *_, revision = None, *REVISION.finditer(CHECKING_AGAIN.sub(lambda m: " " * len(m[0]), before))
    is_revised = revision and not has_grid(before[revision.end() :])
    is_long = len(last.listing.cells) >= least
    is_announced = is_long and re.search(r"(?i)\b(?:final|answer|solution)", last.lead)
    return last if last.is_named and (is_revised or is_announced) else None
