"""What the book, the page and the data set all say: rules, levels and credits."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from betsukai.formats.library import is_from_library, with_copyright
from betsukai.formats.statistics import UNGRADED
from betsukai.formats.titles import title_in
from betsukai.formats.writers.text import one_line
from betsukai.genres import GENRES, declared
from betsukai.model.grades import DIFFICULTIES
from betsukai.model.latin import DIGIT_RULES, Latin
from betsukai.model.messages import Message
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.words.language import ENGLISH, Language, marked

LEVELS = {
    "easy": marked("The basic rules always show a next move."),
    "medium": marked("Moves are harder to spot, and patterns help."),
    "hard": marked("Find a pattern, or look a few moves ahead."),
    "expert": marked("Follow long chains of reasoning."),
    "extreme": marked("Expect to make one trial inside another."),
    UNGRADED: marked("These puzzles have no grade."),
}

VERDICTS = {
    "unique": marked("One solution"),
    "multiple": marked("Several solutions"),
    "none": marked("No solution"),
    "undecided": marked("Not proved unique"),
}

MARKED_IN_HTML = re.compile(r"\{\{(.+?)\}\}")
_INITIALS = re.compile(r"\b(?:aic|als|[wxyz]+)\b|^.")  # as in ALS-XZ
_LIBRARY_CREDIT = re.compile(
    r"Picture adapted from (.+?) by (.+?)( and other contributors)?, ([^,]+?)(\. Copyright .*)?"
)


class Chapter(NamedTuple):
    """Puzzles that an author has put together. It opens with their rules if it `explains`."""

    title: str
    records: Sequence[Record]
    introduction: str = ""
    per_page: int | None = None
    explains: bool = True


def level_of(record: Record) -> str:
    return record.grade.difficulty if record.grade else UNGRADED


def in_sections(records: Iterable[Record]) -> list[Record]:
    """By level, then by genre, and otherwise in the order given."""
    levels, genres = list(LEVELS), list(GENRES)
    return sorted(records, key=lambda r: (levels.index(level_of(r)), genres.index(r.puzzle.genre)))


def by_level(records: Iterable[Record]) -> dict[str, list[Record]]:
    return {level: list(group) for level, group in groupby(in_sections(records), level_of)}


def genres_in(records: Iterable[Record]) -> list[str]:
    present = {record.puzzle.genre for record in records}
    return [genre for genre in GENRES if genre in present]


def puzzles_of(genre: str, records: Iterable[Record]) -> list[Puzzle]:
    return [record.puzzle for record in records if record.puzzle.genre == genre]


def name_of(genre: str, language: Language) -> str:
    return language.say(declared(genre).name)


def names_in(records: Iterable[Record], language: Language) -> list[str]:
    """The genres' names, as they first come."""
    return [name_of(g, language) for g in dict.fromkeys(r.puzzle.genre for r in records)]


def rules_for(puzzles: Sequence[Puzzle], language: Language = ENGLISH) -> list[str]:
    """The aim and then the details, for puzzles of one genre."""
    aim, details, extra, *_ = declared(puzzles[0].genre).rules
    extras = sorted({text for text in map(extra, puzzles) if text})
    return [*map(language.say, (aim, *details, *extras)), *statements_of(puzzles, language)]


def statements_of(puzzles: Sequence[Puzzle], language: Language) -> list[str]:
    """The rules that these puzzles' own kinds of clue add. One that the board doesn't show, and
    that only some of them have, says which."""
    clues = ((kind, value, (p.width, p.height)) for p in puzzles for kind, value in p.field_clues())
    messages = (each for kind, value, size in clues for each in kind.statements(value, size))
    said = {message: message.worded(language.catalogue) for message in messages}
    captions = [_captions_of(puzzle, language) for puzzle in puzzles]
    for message, name in {k: v for each in captions for k, v in each.items()}.items():
        if not all(message in each for each in captions):
            rule = said[message]
            said[message] = language.say(
                "Only in a puzzle marked “{name}”: {rule}", name=name, rule=rule
            )
    return [*said.values()]


def _captions_of(puzzle: Puzzle, language: Language) -> dict[Message, str]:
    size = puzzle.width, puzzle.height
    named = (kind.captions(value, size).items() for kind, value in puzzle.field_clues())
    return {rule: name.worded(language.catalogue) for each in named for rule, name in each}


def brief_of(puzzle: Puzzle, language: Language) -> str:
    """The rule that stands under the board."""
    rules = declared(puzzle.genre).rules
    if not (brief := rules.brief(puzzle)):
        return " ".join([language.say(rules.aim), *statements_of([puzzle], language)])
    text, number = without_number(brief)
    return language.say(text, number=number)


def rules_with_range(puzzles: Sequence[Puzzle], language: Language) -> list[str]:
    """As `rules_for`, with the digits that these very puzzles have."""
    lasts = {puzzle.width: puzzle.marks[-1] for puzzle in puzzles if isinstance(puzzle, Latin)}
    if len(lasts) == 1:
        ranged = language.say("The digits run from 1 to {last}.", last=max(lasts.values()))
    else:
        ranges = (
            language.say("from 1 to {last} in a {size} grid", last=last, size=size)
            for size, last in ((f"{side}×{side}", lasts[side]) for side in sorted(lasts))
        )
        ranged = language.say("The digits run {ranges}.", ranges=", ".join(ranges))
    vague = language.say(DIGIT_RULES[0])
    return [ranged if text == vague else text for text in rules_for(puzzles, language)]


def sentence_of(puzzles: Sequence[Puzzle], language: Language, marks: str | None = None) -> str:
    """The rules in a sentence, for puzzles of one genre. `marks` are in place of digits."""
    rules = declared(puzzles[0].genre).rules
    if not rules.sentence:
        return " ".join(rules_with_range(puzzles, language))
    if marks is None and len({puzzle.width for puzzle in puzzles}) > 1:
        marks = language.say("each digit from 1 to the width of the grid")
    marks = marks or language.say("each of the digits 1 to {last}", last=puzzles[0].marks[-1])
    extras = sorted({text for text in map(rules.extra, puzzles) if text})
    more = [*map(language.say, extras), *statements_of(puzzles, language)]
    return " ".join([language.say(rules.sentence, marks=marks), *more])


def standing_of(record: Record, language: Language) -> str:
    """Its level, or why it has none."""
    is_unique = record.verdict == "unique"
    return language.say(level_of(record).title() if is_unique else VERDICTS[record.verdict])


def heading_of(puzzle: Puzzle, language: Language = ENGLISH) -> str:
    name, setting = name_of(puzzle.genre, language), setting_of(puzzle, language)
    gap = " " if setting and setting[0] != "," else ""
    return f"{name} {puzzle.width}×{puzzle.height}{gap}{setting}"


def setting_of(puzzle: Puzzle, language: Language) -> str:
    """What a player must be told of this puzzle, such as `with 2 stars`."""
    text, number = without_number(declared(puzzle.genre).subtitle(puzzle).strip())
    names = dict.fromkeys(_captions_of(puzzle, language).values())
    return ", ".join([language.say(text, number=number), *names])


def without_number(text: str) -> tuple[str, str]:
    """A text as one message for every number, and the number that it had."""
    found = re.search(r"\d+", text)
    return (text.replace(found[0], "{number}", 1), found[0]) if found else (text, "")


def technique_of(rule: str, language: Language = ENGLISH) -> str:
    """A step's rule as a heading, which is also its id in a catalogue."""
    return language.say(_INITIALS.sub(lambda found: found[0].upper(), rule))


def title_of(puzzle: Puzzle, language: Language) -> str:
    """A library's picture has its title in the language, or none. Any other title is the user's."""
    if language.base != ENGLISH.code and is_from_library(puzzle):
        return title_in(language.base, puzzle) or ""
    return one_line(puzzle.title or "")


def credit_of(puzzle: Puzzle, language: Language = ENGLISH) -> str:
    author, licence = (one_line(text or "") for text in (puzzle.author, puzzle.licence))
    if found := _LIBRARY_CREDIT.fullmatch(with_copyright(licence)):
        source, name, others, terms, notice = found.groups()
        name = language.say("{name} and other contributors", name=name) if others else name
        words = {"source": source, "name": name, "licence": terms}
        licence = language.say("Picture adapted from {source} by {name}, {licence}", **words)
        licence += notice or ""
    return " · ".join(filter(None, [author, licence]))


def default_title(records: Sequence[Record], language: Language) -> str:
    name, *others = names_in(records, language)
    return language.say("Pencil Puzzles") if others else language.say("{genre} Puzzles", genre=name)


def levels_of(records: Iterable[Record], language: Language) -> str:
    """Such as `Easy` or `Easy to hard`."""
    present = set(map(level_of, records))
    graded: list[str] = [level for level in DIFFICULTIES if level in present]
    first, *rest = graded or [UNGRADED]
    low = language.say(first.title())
    return language.say("{low} to {high}", low=low, high=language.say(rest[-1])) if rest else low


def summary_of(records: Sequence[Record], language: Language) -> str:
    """Such as `20 puzzles, from easy to expert`."""
    present, count = set(map(level_of, records)), len(records)
    levels = [language.say(level) for level in DIFFICULTIES if level in present]
    if len(present) == len(levels) == 1:
        return language.count(
            "{count} {level} puzzle", "{count} {level} puzzles", count, level=levels[0]
        )
    puzzles = language.count("{count} puzzle", "{count} puzzles", count)
    if len(levels) < 2:
        return puzzles
    span = {"low": levels[0], "high": levels[-1]}
    return language.say("{puzzles}, from {low} to {high}", puzzles=puzzles, **span)


def puzzles_numbered(numbers: Sequence[int], language: Language) -> str:
    """The numbers in words, with each run of them as a range."""
    spans = []
    for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        spans.append(f"{first}–{rest[-1]}" if rest else str(first))
    listed = ", ".join(spans)
    return language.count("Puzzle {numbers}", "Puzzles {numbers}", len(numbers), numbers=listed)
