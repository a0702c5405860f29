"""Every message that a catalogue translates, from the code and from the genres' declarations."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from betsukai.drawing.look import Symbol
from betsukai.errors import InputError
from betsukai.genres import GENRES, declared
from betsukai.model.puzzle import Puzzle
from betsukai.words.language import OF_A_HINT, Language
from betsukai.words.wording import LEVELS, MARKED_IN_HTML, without_number

Entry = tuple[str, ...]  # the English, and its plural if it has one

_ROOT = Path(__file__).parents[1]
_PAGE = _ROOT / "web" / "player"
_TRANSLATED = "export", "printing", "rendering", "training", "web/daily", "web/player", "words"
_CALLS: dict[str, Any] = {"say": None, "marked": None, "count": (1, 2)}
_PHRASE = re.compile(r'\bphrase\(\s*"([^"]*)"')
_TRIED = (0, 1, 2, 16)


@cache
def messages() -> dict[Entry, str]:
    """Each with where it is shown."""
    levels = [(name,) for level in LEVELS for name in (level, level.title())]
    code = [path for room in _TRANSLATED for path in (_ROOT / room).rglob("*.py")]
    groups: dict[str, Sequence[Entry]] = {
        "the book": [*levels, *_called("python", _CALLS, code)],
        "the page": page_messages(),
        **{genre: [(text,) for text in _of_genre(genre)] for genre in GENRES},
    }
    found: dict[Entry, str] = {}
    for place, group in groups.items():
        for message in group:
            found.setdefault(message, place)
    return found


@cache
def page_messages() -> list[Entry]:
    template = (_PAGE / "page.html").read_text(encoding="utf-8")
    scripts = [*_PAGE.glob("scripts/*.js"), *_PAGE.with_name("daily").glob("scripts/*.js")]
    in_scripts = _called("javascript", {"tr": None}, scripts)
    boards = [declared(genre).look.board for genre in GENRES]
    boards += [symbol for genre in GENRES for symbol in declared(genre).look.symbols.values()]
    texts = [*MARKED_IN_HTML.findall(template), *(b.name for b in boards if isinstance(b, Symbol))]
    return [*((text,) for text in texts), *in_scripts]


def script_phrases() -> list[str]:
    """The messages of which the page makes its own hints."""
    scripts = (path.read_text(encoding="utf-8") for path in sorted(_PAGE.glob("scripts/*.js")))
    return [text for script in scripts for text in _PHRASE.findall(script)]


def catalogue_for(code: str, known: Language | None = None, steps: Iterable[str] = ()) -> bytes:
    """A catalogue of every message, to be filled in where `known` has no translation.

    After them come any `steps`, which a language may leave in English.
    """
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise InputError(f"{code!r:.20} is not a language's code, such as it or pt-BR") from None
    about = f"# Betsukai in {locale.english_name}. Leave the words in braces as they are."
    catalogue = _Catalogue(locale, header_comment=about + "\n# Model-translated." * bool(known))
    catalogue.fuzzy = False
    entries = dict(messages())
    for text in steps:
        entries.setdefault((text,), OF_A_HINT)
    for message, place in entries.items():
        blank = ("",) * (catalogue.num_plurals if message[1:] else 1)
        forms = known.forms.get(message[0], blank) if known else blank
        forms += forms[-1:] * (len(blank) - len(forms))
        one, said = (message, forms) if message[1:] else (message[0], forms[0])
        catalogue.add(one, said, auto_comments=[place]).flags.clear()
    file = BytesIO()
    write_po(file, catalogue, width=100)
    return file.getvalue().rstrip() + b"\n"


class _Catalogue(Catalog):
    """Without the dates and addresses that Babel makes up."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [(name, value) for name, value in super().mime_headers if name in kept]


def _called(method: str, calls: dict[str, Any], paths: Iterable[Path]) -> Iterator[Entry]:
    for path in sorted(paths):
        with path.open("rb") as file:
            for _, texts, *_ in extract(method, file, calls):
                yield (texts,) if isinstance(texts, str) else tuple(texts)


def _of_genre(name: str) -> Iterator[str]:
    genre = declared(name)
    (aim, details, extra, brief, sentence), (puzzle, stages) = genre.rules, genre.example
    yield from (genre.name, aim, *details, *_all_said(extra, puzzle))
    for wording in (genre.subtitle, brief):
        yield from (without_number(text.strip())[0] for text in _all_said(wording, puzzle))
    yield from (stage.text for stage in stages)
    yield from filter(None, [sentence])
    yield from (str(text) for kind, _ in puzzle.field_clues() for text in kind.every_statement())


class _Altered:
    """A puzzle, but for one attribute."""

    def __init__(self, puzzle: Puzzle, name: str, value: int) -> None:
        self._puzzle = puzzle
        setattr(self, name, value)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._puzzle, name)


def _all_said(wording: Callable[[Any], str | None], example: Puzzle) -> list[str]:
    """What a function says of the example, with each attribute that it reads changed in turn."""
    said = [wording(example)]
    for name in wording.__code__.co_names:
        for value in _TRIED:
            with suppress(TypeError, AttributeError):  # a number won't do for this attribute
                said.append(wording(_Altered(example, name, value)))
    return [text for text in said if text]
