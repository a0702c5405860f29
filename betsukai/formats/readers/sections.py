"""The lines of a named genre, sorted into a page for each puzzle, with its keys and sections."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from betsukai.errors import InputError
from betsukai.formats.decode import Line
from betsukai.formats.readers.cages import is_cage_line
from betsukai.formats.readers.cells import (
    BRACKETS,
    CODE,
    UNCLEAR_SPACES,
    cells_in,
    has_loose_spaces,
    is_rule,
    words_in,
)
from betsukai.formats.readers.entry import fault
from betsukai.formats.readers.sheet import SIZE
from betsukai.formats.readers.signs import is_between_rows, without_signs
from betsukai.genres.names import (
    FAMILY,
    GENRE_KEYS,
    GUESSED,
    genre_called,
    genre_hinted,
    genre_in_title,
    refuse_variant,
)
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.link_layers import Links

ANSWER = ("solution", "answer")
COMMENT = re.compile(r"\s*(//|%|```|#\s*(?:[^\W\d_] )?(?![xX]{3})[^\W\d_]{3})")

# A key of one or two letters is a cage's name.
_KEY = re.compile(r'\s*"?([^\W\d_][\w ]{1,23}?\w) *[:=](?!//)(.*)')
_RULE = re.compile(
    r"={3,}|(?=.*-\+-)[-+=]+|\+-{3,}\+|\|(?: ?:?-{3,}:? ?\|)+|(?=.*[─═])[\u2500-\u257f]+"
)
_WORDS = re.compile(r"[A-Z][a-z]{3}|([A-Z][a-z]{1,2}|[a-z]{3}) [a-z]{3}|[\u3000-\uffff]{2}")
_LINK = re.compile(
    r"[0-9][^\s.]*[:#]\S+|[0-9]\S{9,}|[!-~]{31,}|.*(://|\?\w+[/=]|\w/[0-9]+/[0-9]).*"
)
_COUNTED = re.compile(r"\s*([0-9]{1,2})(?:\s+([0-9]{1,2})\s+([0-9]{1,3}))?\s*")
_EXCELS_SEPARATOR = re.compile(r'"?sep=.?"?\s*')
_ALIASES = {"clues": "", "grid": "", "givens": "", "signs": "less", "areas": "regions"}
_ALIASES |= {"sums": "cages", "targets": "cages", "boxes": "box"}
_MOST_LINES = 2000


@dataclass
class Page:
    """The grid is the section with no name. `prose` is the title, and other lines of words."""

    line: int
    keys: dict[str, Line] = field(default_factory=dict)
    sections: dict[str, list[Line]] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)

    @property
    def has_body(self) -> bool:
        return any(self.sections.values())

    @property
    def is_margin(self) -> bool:
        """Whether it is just a spreadsheet's empty rows, as above a title."""
        lines = (line for lines in self.sections.values() for line in lines)
        return not (self.keys or self.prose or any(line.text.strip(" \t,;") for line in lines))


def own_keys(kind: type[GridPuzzle]) -> list[str]:
    return [key for each in kind.field_kinds.values() for key in each.keys]


def key_in(text: str) -> tuple[str, str] | None:
    key = _KEY.fullmatch(text) if ":" in text or "=" in text else None
    if not key:
        return None
    name, value = key[1].lower(), key[2].strip(' \t",;|')
    is_genre = name in GENRE_KEYS and genre_called(value) not in (None, *GUESSED)
    return "genre" if is_genre else name, value


def is_title(lines: Sequence[Line], at: int) -> bool:
    """Whether a line is words, and not a link or a row of a map of letters."""
    text = lines[at].text.strip(" \t,;")
    if _LINK.fullmatch(text) or re.search("[0-9.]{26}", text):
        return False
    if re.search("[A-Za-z]{5}", text) and (genre_hinted(text) or genre_in_title(text)):
        return True
    if not _WORDS.search(text):
        return False
    above, below = (
        0 <= n < len(lines) and len(near := lines[n].text.strip()) == len(text) and near.isalnum()
        for n in (at - 1, at + 1)
    )
    return not (text.isalnum() and text.isascii() and (above or (below and not text.istitle())))


def pages_in(lines: list[Line], kind: type[GridPuzzle]) -> list[Page]:
    pages = list(_pages(list(_with_blanks(_without_code(lines), kind)), kind))
    if pages[1:] and not pages[-1].sections:  # the words at the end are about the last puzzle
        last = pages.pop()
        pages[-1].prose = [*(pages[-1].prose or [Line(0, "", "")]), *last.prose]
        pages[-1].keys = last.keys | pages[-1].keys
    pages = [page for page in pages if page.sections]
    return [page for page in pages if not page.is_margin] or pages


def _without_code(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        is_section = (key := key_in(line.text)) and key[0] in (*ANSWER, "cages", "less", "regions")
        text = line.text.removesuffix("[") if is_section else CODE.sub("", line.text)
        if not BRACKETS.fullmatch(text.strip()):
            yield line._replace(text=text)


def _with_blanks(lines: Iterable[Line], kind: type[GridPuzzle]) -> Iterator[Line]:
    """Where no blank is written, spaces are the blanks, if the rows are of one length."""

    def is_clues(line: Line) -> bool:
        return all(any(c.token_for(mark) for c in kind.clue_kinds) for mark in {*line.text} - {" "})

    for is_grid, group in groupby(lines, is_clues):
        run = list(group)
        rows = [line for line in run if line.text]
        if rows[1:] and SIZE.fullmatch(rows[0].text) and len(rows[0].text) != len(rows[1].text):
            del rows[0]
        texts = [row.text for row in rows]
        empty_row = " " * max([2, *map(len, texts)])
        has_spaces = has_loose_spaces(texts) or (empty_row in texts and "".join(texts).strip())
        if is_grid and has_spaces and "cages" not in kind.field_kinds:
            is_whole = rows[-1].number - rows[0].number == len(rows) - 1
            is_long = kind.has_long_tokens() and re.search("[0-9]{2}", " ".join(texts))
            if (
                len({*map(len, texts)}) > 1
                or is_long
                or not is_whole
                or not (texts[0].strip() and texts[-1].strip())
            ):
                raise fault(rows[0].number, UNCLEAR_SPACES)
            run = [n._replace(text=n.text.replace(" ", ".")) if n in rows else n for n in run]
        yield from run


def _pages(lines: list[Line], kind: type[GridPuzzle]) -> Iterator[Page]:
    """After a whole grid, a blank line, a title, a size or a repeated key starts the next."""
    titles = {line.number for at, line in enumerate(lines) if is_title(lines, at)}
    written = [line for line in lines if line.text.strip(" ") and not _is_idle(line.text, kind)]
    titles |= {line.number for line in written if COMMENT.match(line.text)}
    written = _without_rules(written)
    numbers = {line.number for line in lines if line.text.strip(" ")}
    rows = {line.number for line in written if not key_in(line.text)} - titles
    is_double_spaced = not any(number + 1 in rows for number in rows)
    page, section = Page(written[0].number if written else 1), ""
    for at, line in enumerate(written):
        name, value = key = key_in(line.text) or (None, "")
        name = "" if key in (("puzzle", ""), ("board", "")) else name and _ALIASES.get(name, name)
        is_prose = name is None and line.number in titles
        follows_gap = line.number - 1 not in numbers
        is_size = name is None and (follows_gap or section not in ANSWER or not page.has_body)
        is_size = is_size and not (section in ANSWER and not page.sections[section])
        is_size = is_size and _is_size(written[at : at + 2], kind, is_first=not page.has_body)
        if name is not None:
            is_own = name in (*kind.field_kinds, *own_keys(kind), *ANSWER) or (
                name == "" and not value
            )
            is_again = name in page.keys or (name in page.sections and key[0] in (name, "grid"))
            starts = is_again or (follows_gap and not is_own)
        else:
            is_apart = follows_gap and not is_double_spaced
            starts = (
                is_prose or is_size or (is_apart and not _goes_on(page, section, written, at, kind))
            )
        if starts and page.has_body:
            yield page
            page, section = Page(line.number), ""
        if is_prose:
            page.prose.append(line._replace(raw=line.raw.strip(" ,;\t")))
        elif is_size:
            page.keys["size"] = line
            if (
                (counted := _COUNTED.fullmatch(line.text))
                and counted[3]
                and "stars" in kind.field_kinds
            ):
                page.keys["stars"] = line._replace(text=counted[3])
        elif name is not None and not value:
            page.sections.setdefault(section := name, [])
        elif name == "":
            page.sections.setdefault(section := "", []).append(line._replace(text=value))
        elif name is not None:
            raw = re.split("[:=：]", line.raw, maxsplit=1)[-1].strip()
            page.keys[name] = Line(line.number, value, re.sub(r"[,;\t]{2,}$", "", raw))
        elif len(held := page.sections.setdefault(section, [])) < _MOST_LINES:
            held.append(line)
    yield page


def _is_idle(text: str, kind: type[GridPuzzle]) -> bool:
    """Whether a line is a comment. A short one that names other rules is taken for a title."""
    if not COMMENT.match(text):
        return bool(_EXCELS_SEPARATOR.fullmatch(text))
    with suppress(InputError):
        refuse_variant(text if len(text.split()) <= 6 else "", kind.genre)
        return True
    return kind.genre not in FAMILY


def _is_size(pair: list[Line], kind: type[GridPuzzle], *, is_first: bool) -> bool:
    """Whether a line is the size of the grid that starts on the next, and perhaps its stars."""
    text = pair[0].text
    if not pair[1:] or not (size := SIZE.fullmatch(text) or _COUNTED.fullmatch(text)):
        return False
    below = pair[1].text
    widths = {len(below.split()), len(words_in(below)), len(cells_in(without_signs(below)))}
    if len(words_in(below)) == len(words_in(text)) and not re.search("[x×]", text):
        return False
    fits = any(int(side) in widths for side in size.groups()[:2] if side)
    if size[2] is None:
        return fits and is_first and (kind.is_square or int(size[1]) > 3)
    return is_first or (fits and len(words_in(below)) > 3)


def _goes_on(page: Page, name: str, lines: list[Line], at: int, kind: type[GridPuzzle]) -> bool:
    """Whether what follows a gap is more of a section."""
    rows, text = page.sections.get(name), lines[at].text
    if name in ANSWER:
        return not rows or _lacks_rows(rows, page, kind)
    if not rows:
        return (
            name in ("", "regions")
            or "<" in text
            or ">" in text
            or is_cage_line(text)
            or (name == "cages" and not cells_in(text).count("."))
        )
    if "less" in kind.field_kinds:
        if name == "less" or is_between_rows(text):
            return name != "less" or bool(re.search("(?i)r[0-9]", text))
        rows = [row._replace(text=without_signs(row.text)) for row in rows]
        rows = [row for row in rows if row.text.strip()] or rows
    if not kind.is_square:
        return _complete_a_square(rows, lines, at)
    side, squares = len(cells_in(rows[0].text)), 1
    if "cages" in kind.field_kinds:
        if is_cage_line(text) or any(is_cage_line(row.text) for row in rows):
            return is_cage_line(text)
        side, squares = len(words_in(rows[0].text)), 2
        side = side if len(rows) >= side else len(cells_in(rows[0].text))
    elif "regions" in kind.field_kinds and kind.clue_kinds and not name:
        squares = 2
    return len(rows) < squares * (1 if side > kind.max_side else side)


def _lacks_rows(answer: list[Line], page: Page, kind: type[GridPuzzle]) -> bool:
    """A drawing may have empty lines, so only its size shows where it ends."""
    height = len(page.sections.get("", []))
    if issubclass(kind.layer, Links):
        return answer[-1].number - answer[0].number + 1 < 2 * height - 1
    rows = [row for row in answer if not (is_between_rows(row.text) or is_rule(row.text))]
    side = len(cells_in(without_signs(rows[len(rows) // 2].text if rows else "")))
    return len(rows) < (side if kind.is_square else height)


def _complete_a_square(rows: list[Line], lines: list[Line], start: int) -> bool:
    """Whether the lines from a gap to the next are just those that a grid lacks to be square."""
    width = len(words_in(rows[0].text))
    if width <= len(rows) or width == 2 * len(rows):  # equal parts are two puzzles
        return False
    below = lines[start : start + width]
    piece = [
        line
        for step, line in enumerate(below)
        if line.number == below[0].number + step and not key_in(line.text)
    ]
    return [len(words_in(line.text)) for line in piece] == [width] * (width - len(rows))


def _without_rules(lines: list[Line]) -> list[Line]:
    """Without rules, or the empty header of a Markdown table. An answer may be drawn with them."""
    kept: list[Line] = []
    is_answer = False
    for line in lines:
        if key := key_in(line.text):
            is_answer = key[0] in ANSWER
        if is_answer or not _RULE.fullmatch(line.text.strip()):
            kept.append(line)
        elif "|" in line.text and kept and not kept[-1].text.strip("| "):
            kept.pop()
    return kept
