"""What people call the genres, and the variants that must not be taken for them."""

import re
from typing import TypeGuard

from betsukai.errors import InputError, check_type, other_rules
from betsukai.genres import GENRES
from betsukai.genres.vocabulary import rules_named
from betsukai.model.clues.variants.field import rules_of
from betsukai.model.english import tidy
from betsukai.model.puzzle import Fields, Puzzle

# Only these are ever guessed, and only these come in the many layouts of other programs' files.
GUESSED = ("slitherlink", "nonogram", "sudoku")
GENRE_KEYS = ("type", "puzzle_type", "puzzletype", "puzzle type", "game", "pid")
FAMILY = ("sudoku", "killer", "jigsaw", "diagonal")
_SUDOKUS = {*FAMILY[1:], "samurai"}  # whose names may have `sudoku` in them
NAMES = {
    genre: f"{others.replace(';', '|')}|{genre.replace('-', ' ?')}"
    for genre, others in GENRES.items()
}
MENTIONS = {genre: re.compile(rf"(?<![a-z])(?:{NAMES[genre]})s?(?![a-z])") for genre in GENRES}
_EVERYDAY = re.compile(
    f"(?:{'|'.join(others.partition(';')[2] for others in GENRES.values() if ';' in others)})s?"
)
_IMPLIED: dict[str, tuple[str, Fields]] = {
    "star-battle": ("queens", {"stars": 1, "pieces": True}),
    "binairo": ("tohu|unruly", {"distinct": False}),
}
# The words for a genre's own rules.
OWN_WORDS = {
    "killer": "killer|cage",
    "jigsaw": "jigsaw|irregular|region|area|zone",
    "diagonal": r"(?:\w+ )?diagonal|x",
    "calcudoku": "cage|latin square",
    "futoshiki": "inequalit(?:y|ie)|greater than|latin square",
    "star-battle": "region|area|zone",
    "yajilin": "arrow",
    "samurai": "samurai|gattai",
    "suguru": "region|area|zone|cage",
}
_KINDS = (
    "killer|diagonal|jigsaw|hyper|irregular|samurai|thermo|arrow|sandwich|anti ?(?:knight|king)"
    "|kropki|(?:non ?)?consecutive|x"
)
_MODIFIERS = f"{_KINDS}|hex(?:agonal)?|triangular|toroidal|regional|little|greater than"
_MODIFIER = re.compile(rf"(?<![a-z])({_MODIFIERS})s?(?![a-z]| wing)")
# Over a Sudoku, one word may be enough. Over a picture, it is only what the picture shows.
_SUDOKU_VARIANT = re.compile(
    rf"^(?!\W*jigsaw[\W0-9]*$)\W*(?:{_KINDS})[\W0-9]*$|\b(?:(?:{_KINDS})\W{{0,3}}sudoku"
    rf"|(?:sudoku(?: with)?|{_KINDS})\W{{0,3}}(?:{_KINDS})s?(?! wing)"
    r"|anti ?(?:knight|king)|windoku|twodoku|gattai)\b"
)
_LEVEL = re.compile(r"\W*killer[\W0-9]*")
_FEW_GIVENS = 16 / 81  # too few for any plain Sudoku to be unique
_OTHER_RULES = re.compile(
    rf"\b(?:(?:{_KINDS}) ?sudoku|sudoku ?x(?! wing)|windoku|twodoku|gattai"
    r"|triddler|kakuro|masyu|star ?battle|nurikabe|akari|shikaku"
    r"|hashi(?:wokakero)?|hitori|fillomino|futoshiki|minesweeper|latin square"
    r"|yajilin|heyawake|kurodoko|shakashaka|numberlink|binairo|takuzu|calcudoku|hidato|suguru)\b"
)

# The words of other rules, as a field's name or a line of rules has them.
_RULE_WORDS = re.compile(
    rf"\b(?:{_KINDS.removesuffix('|x')}|thermometer|cage|region|area|zone|dot|whisper|renban"
    r"|palindrome|disjoint|knight|king|parity|odd|even|clone|quadruple|xv"
    r"|inequalit(?:y|ie)|greater than|skyscraper|between line|lockout|extra group|toroidal|fog"
    r"|hexagon(?:al)?|triangular|honeycomb|penrose)s?\b"
)
_RULE_PHRASES = re.compile(
    r"\b(?:(?:main|long|both|two|either|each|marked) diagonal"
    r"|consecutive (?:digit|number|value))s?\b"
)
_IN_PLAIN_RULES = ("region", "area", "zone", "dot", "even", "consecutive", "diagonal")


def is_named(genre: str | None) -> TypeGuard[str]:
    """Whether it is a genre that is read only where something names it."""
    return genre is not None and genre not in GUESSED


def genre_named(name: str) -> str:
    if genre := genre_called(name):
        return genre
    if variant := rule_named(name, in_title=True) or _sudoku_variant(name):
        is_known = genre_called(variant)  # then it is the rest of the name that is not known
        raise other_rules(_plain(name)[:40]) if is_known else unchecked(variant, variant)
    raise InputError(f"the genre must be one of {', '.join(GENRES)}, not {name!r:.40}")


def genre_asked(name: object) -> str:
    """Wherever a genre is asked for, any of its names will do."""
    check_type("the genre", name, str, "a genre's name")
    return str(name) if name in GENRES else genre_named(str(name))


def genre_to_make(name: object) -> tuple[str, Fields]:
    """With the options of `generate` that its name implies."""
    implied = implied_by(str(name), genre := genre_asked(name))
    if implied.get("distinct") is False:
        raise InputError(f"{name!r:.30} lets lines be alike, which is not generated; try {genre}")
    return genre, {key: implied[key] for key in implied.keys() & {"stars"}}


def implied_by(names: str, genre: str) -> Fields:
    """Some of a genre's other names mean a setting of it."""
    pattern, fields = _IMPLIED.get(genre, ("", {}))
    return fields if re.search(pattern, names.lower()) else {}


def genre_called(name: str) -> str | None:
    return next((g for g, names in MENTIONS.items() if names.fullmatch(_plain(name))), None)


def genre_in_title(title: str) -> str | None:
    """The one genre that a title surely names, with no word that adds a rule to it."""
    found = _genres_in(plain := _plain(title))
    return found[0] if len(found) == 1 and not _combination(plain) else None


def genre_hinted(title: str) -> str | None:
    """The genre of a title that is only a name, even an everyday word, and perhaps a number."""
    return genre_called(re.sub(r"(?i)^\W+|(?:\bno\b|[\W0-9]|(?<=[0-9])x)+$", "", title))


def _genres_in(plain: str) -> list[str]:
    found = [
        genre
        for genre, names in MENTIONS.items()
        if not all(map(_EVERYDAY.fullmatch, names.findall(plain)))
    ]
    return [genre for genre in found if genre != "sudoku"] if {*found} & _SUDOKUS else found


def _combination(plain: str) -> str | None:
    """The name of a variant of a genre that is never guessed, such as `killer sudoku x`."""
    plain = re.sub("[0-9]+ ?x ?[0-9]+", "", plain)
    for genre in _genres_in(plain):
        name = MENTIONS[genre].search(plain)
        assert name
        for word in () if genre in GUESSED else _MODIFIER.finditer(plain):
            start, end = min(name.start(), word.start()), max(name.end(), word.end())
            is_beside = end - start <= len(name[0]) + len(word[0]) + 3
            if (is_beside or genre in _SUDOKUS) and not _is_own(word[0], genre):
                return plain[start:end]
    return None


def _is_own(words: str, genre: str | None) -> bool:
    own = OWN_WORDS.get(genre or "")
    is_genres_name = genre is not None and genre_called(words) == genre
    return is_genres_name or bool(own and re.fullmatch(f"(?:{own})s?", words))


def genre_mentioned(title: str) -> str | None:
    found = [genre for genre in GUESSED if MENTIONS[genre].search(_plain(title))]
    return found[0] if len(found) == 1 else None


def refuse_variant(title: str, genre: str | None = None) -> None:
    """Refuse a title that names other rules than this genre's."""
    if genre == "variant":  # its title is held to its rules once those are read
        return
    if variant := _combination(plain := _plain(title)):
        raise unchecked(variant, variant)
    for found in _OTHER_RULES.finditer(plain):
        if not _is_own(found[0], genre):
            raise unchecked(found[0], found[0])
    if genre == "binairo" and re.search(r"\btango\b", plain):
        raise unchecked("tango", "Tango, with its signs between cells,")
    if genre in FAMILY and (variant := _sudoku_variant(title)) and not _is_own(variant, genre):
        raise unchecked(variant, f"a Sudoku marked {variant!r:.30}")


def refuse_titles(puzzle: Puzzle, *titles: str) -> None:
    """Over any Sudoku. `Killer` is also a level's name, over a plain one's worth of givens."""
    for title in titles:
        is_named = rules_of(puzzle) and ("sudoku" in title.lower() or _sudoku_variant(title))
        for name in rules_named(title, rules_of(puzzle)) if is_named else ():
            raise InputError(f"its title names {name!r:.30}, and it has no such rule")
        if puzzle.genre in FAMILY[1:]:
            refuse_variant(title, puzzle.genre)
        variant = puzzle.genre == "sudoku" and _sudoku_variant(title)
        if variant and not (_LEVEL.fullmatch(variant) and puzzle.density > _FEW_GIVENS):
            raise unchecked(variant, f"a Sudoku marked {variant!r:.30}")


def _sudoku_variant(title: str) -> str | None:
    plain = re.sub("[0-9]+ ?x ?[0-9]+", "", _plain(title))
    if variant := _combination(plain):
        return variant
    if (genre := genre_in_title(title)) in FAMILY[1:]:
        return f"{genre} sudoku"
    found = _SUDOKU_VARIANT.search(plain)
    return found and found[0].strip(" #/%,;0123456789")


def unchecked(name: str, what: str) -> InputError:
    """The refusal of rules that a puzzle names. If they are a genre's, it says how to ask."""
    if genre := genre_called(name):
        return InputError(f"{what} has other rules: if it is one, give {genre} as its genre")
    if any(rules_named(name, ())):
        way = "give variant as its genre, and a line for each rule, or use its f-puzzles link"
        return InputError(f"{what} has other rules: {way}")
    return other_rules(what)


def rule_named(text: str, genre: str | None = None, *, in_title: bool = False) -> str | None:
    """The first word for a rule that this genre lacks. A title may have any word but a variant."""
    plain = _plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", re.sub("(?i)kenken", "calcudoku", text)))
    words = [*filter(None, [_combination(plain)]), *_OTHER_RULES.findall(plain)]
    words += [] if in_title else _RULE_PHRASES.findall(plain) + _RULE_WORDS.findall(plain)
    usual = _IN_PLAIN_RULES if len(plain.split()) > 3 else ()
    return next((w for w in words if w.rstrip("s") not in usual and not _is_own(w, genre)), None)


def _plain(name: str) -> str:
    """KenKen is a trade mark, so a message never has it."""
    plain = re.sub(r"[-_\s()]+", " ", tidy(name).lower()).strip(" .")
    return re.sub(r"\bken ?ken\b", "calcudoku", plain)
