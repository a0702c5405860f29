"""Reading a book file, and refusing what is wrong with it before any puzzle is made."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from betsukai.errors import InputError, check_choice, check_count
from betsukai.export.ledger import short_hash
from betsukai.formats.writers.text import one_line
from betsukai.generator.sets.excluded import records_in
from betsukai.generator.sets.sizes import width_and_height
from betsukai.genres import declared
from betsukai.model.record import Record
from betsukai.printing.book.column import paragraphs_of
from betsukai.printing.book.cover import MOST_CHOSEN, Cover, Jacket
from betsukai.printing.book.cover_fronts import LAYOUTS
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.inserts import pages_in, warn_of_loose_fonts
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.publishing import plans
from betsukai.printing.publishing.book_keys import BOOK_KEYS
from betsukai.printing.publishing.keys import Kinds, check_keys, listed_in, placed
from betsukai.printing.publishing.paths import paths_in
from betsukai.printing.publishing.tables import how_to_start, table_in
from betsukai.rendering.design import STOCKS, Design, Edition
from betsukai.words.language import is_file

KEYS: Kinds = {**{name: key.kinds for name, key in BOOK_KEYS.items()}, "chapter": ()}
_FILE_KEYS = [name for name, key in BOOK_KEYS.items() if key.names_files]
_SWITCHES = [name for name, key in BOOK_KEYS.items() if key.kinds == (bool,)]
_CHAPTERS = how_to_start("chapter")
_NOT_HERE = dict.fromkeys(plans.KEYS, "it belongs under a [[chapter]]") | {"chapters": _CHAPTERS}
_NOT_IN_A_CHAPTER = dict.fromkeys(KEYS, "it belongs above the first [[chapter]]")
_MOST_VOLUMES = 999

# Two editions of one book may differ in these.
_LOOKS = (
    *_SWITCHES,
    *_FILE_KEYS,
    "page",
    "paper",
    "per_page",
    "rename",
    "cover",
    "cover_layout",
    "cover_puzzles",
)


class BookFile(NamedTuple):
    """`digest` is of the whole file. A book with no `seed` starts from `seed_of_words`."""

    path: Path
    digest: str
    design: Design
    edition: Edition
    cover: Cover
    chapters: list[plans.Plan]
    excluded: list[Record]
    seed: int | None
    seed_of_words: int
    play: bool
    inputs: list[Path]  # which nothing may be written over


def read_book(path: Path) -> BookFile:
    with placed(str(path)):
        table, folder = table_in(path, "book", "chapter"), path.parent
        check_keys(table, KEYS, _NOT_HERE)
        check_count("the seed", table.get("seed", 0), least=0)
        files = {key: paths_in(key, table.get(key, []), folder) for key in _FILE_KEYS}
        design, edition = _design(table, folder), _edition(table, files)
        frame = Frame(design, edition)
        for key in ("blurb", "introduction", "copyright"):
            _check_prose(frame.typeface, table.get(key, ""), f"the {key}")
        pages_in([*edition.front, *edition.back], design)
        if design.kdp:
            warn_of_loose_fonts([*edition.front, *edition.back], design)
        cover = Cover(_jacket(table, files), design, edition)
        excluded = [record for file in files["exclude"] for record in records_in(file)]
        tables = listed_in(table.get("chapter", []))
        if not tables or not all(isinstance(each, dict) for each in tables):
            raise InputError(f"a book needs chapters, and {_CHAPTERS}")
    chapters = []
    for number, each in enumerate(tables, 1):
        with placed(where := f"{path}: chapter {number}"):
            check_keys(each, plans.KEYS, _NOT_IN_A_CHAPTER | plans.NOT_FOR_A_BOOK)
            for key in ("title", "introduction"):
                _check_prose(frame.typeface, each.get(key, ""), f"the {key}")
            chapters.append(plans.plan_of(each, where, folder))
            if design.kdp or design.large_print:
                _check_fit(chapters[-1], frame)
    if not any(chapter.sources for chapter in chapters):
        with placed(str(path)):
            cover.check_puzzles(sum(step["number"] for each in chapters for step in each.steps))
    inputs = [path, *(file for key in _FILE_KEYS for file in files[key])]
    for chapter in chapters:
        inputs += [*chapter.sources, *chapter.steps[0].get("exclude", ())]
    words = _digest({key: value for key, value in table.items() if key not in _LOOKS})
    seeds, play = (table.get("seed"), int(words[:8], 16)), table.get("play", False)
    return BookFile(
        path, _digest(table), design, edition, cover, chapters, excluded, *seeds, play, inputs
    )


def _digest(table: dict[str, Any]) -> str:
    return short_hash([json.dumps(table, sort_keys=True, default=str).encode()])


def _design(table: dict[str, Any], folder: Path) -> Design:
    given = {key: table[key] for key in Design.__dataclass_fields__ if key in table}
    given = {"title": table.get("series"), "tips": True} | given
    if "font" in given:
        given["font"] = paths_in("font", given["font"], folder)[0]
    if is_file(given.get("language", "")):
        given["language"] = paths_in("language", given["language"], folder)[0]
    design = Design(**given)
    design.check_for("pdf")
    return design


def _edition(table: dict[str, Any], files: dict[str, list[Path]]) -> Edition:
    paper = re.sub("[ _]", "-", table.get("paper", "white").lower()).replace("color", "colour")
    check_choice("the paper", paper, list(STOCKS))
    check_count("the year", table.get("year", 1))
    if "series" in table and "volume" not in table:
        raise InputError("a book of a series needs its volume, as in volume = 1")
    check_count("the volume", volume := table.get("volume", 1))
    if volume > _MOST_VOLUMES:
        raise InputError(f"the volume is past the limit of {_MOST_VOLUMES}")
    series = one_line(table.get("series", table.get("title", "") * ("volume" in table)))
    if "volume" in table and not series:
        raise InputError("a volume needs the name of its series, or a title")
    return Edition(
        subtitle=one_line(table.get("subtitle", "")),
        publisher=one_line(table.get("publisher", "")),
        isbn=_isbn(str(table.get("isbn", ""))),
        year=table.get("year"),
        copyright=table.get("copyright"),
        introduction=table.get("introduction", ""),
        colophon=table.get("colophon", True),
        paper=paper,
        front=files["front"],
        back=files["back"],
        series=series,
        volume=table.get("volume"),
    )


def _jacket(table: dict[str, Any], files: dict[str, list[Path]]) -> Jacket:
    scheme = table["cover"].strip().lower() if "cover" in table else None
    if re.search(r"\.[a-z]+$", scheme or ""):
        raise InputError("cover names a colour; give an image as cover_image")
    layout = table.get("cover_layout", Jacket().layout).lower()
    check_choice("the cover_layout", layout, list(LAYOUTS))
    image, has_text = next(iter(files["cover_image"]), None), table.get("cover_text", True)
    if not (image or has_text):
        raise InputError("cover_text = false is for a cover_image that has its own title")
    if len(puzzles := listed_in(table.get("cover_puzzles", []))) > MOST_CHOSEN:
        raise InputError(f"cover_puzzles has more than the {MOST_CHOSEN} that can be chosen")
    for number in puzzles:
        check_count("each of cover_puzzles", number)
    return Jacket(scheme, table.get("blurb", ""), image, has_text, puzzles, layout)


def _isbn(given: str) -> str:
    isbn = re.sub(r"(?i)^\s*isbn(-1[03])?:?", "", one_line(given)).strip()
    isbn = re.sub("[‐-―]", "-", isbn)
    digits = re.sub("[- ]", "", isbn)
    if isbn and not re.fullmatch("97[89][0-9]{10}", digits):
        raise InputError(f"an isbn has 13 digits and starts with 978 or 979, unlike {given!r:.40}")
    if sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits)) % 10:
        raise InputError(f"the isbn {isbn} has a wrong digit, as its check digit doesn't match")
    return isbn


def _check_fit(plan: plans.Plan, frame: Frame) -> None:
    """By the board alone. How much room a nonogram's clues take shows only once it is made."""
    for step in (step for step in plan.steps if "size" in step and "images" not in step):
        width, height = width_and_height(step["size"])
        cell = min(frame.room[0] / width, (frame.room[1] - frame.scale.caption) / height)
        if cell < frame.scale.least_cell(declared(step["genre"]).example.puzzle):
            raise InputError(
                f"a {width}x{height} {step['genre']} would have clues under "
                f"{frame.scale.least_text:g} pt; use a smaller size or a larger page"
            )


def _check_prose(typeface: Typeface, text: str, what: str) -> None:
    typeface.check("".join(paragraphs_of(text)), what)
