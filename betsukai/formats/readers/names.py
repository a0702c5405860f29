"""What people call the genres, and the variants that must not be taken for them."""

import re

from betsukai.errors import InputError, other_rules
from betsukai.formats.decode import tidy
from betsukai.genres import GENRES

# Only these are ever guessed, and only these come in the many layouts of other programs' files.
GUESSED = ("slitherlink", "nonogram", "sudoku")
_MENTIONS = {
    genre: re.compile(rf"(?<![a-z])(?:{genre.replace('-', ' ')}|{others})s?(?![a-z])")
    for genre, others in GENRES.items()
}
_KINDS = (
    "killer|diagonal|jigsaw|hyper|irregular|samurai|thermo|arrow|sandwich|anti ?(?:knight|king)"
    "|kropki|(?:non ?)?consecutive|x"
)
# Over a Sudoku, one word is enough. Over a picture, it is only what the picture shows.
_SUDOKU_VARIANT = re.compile(
    rf"^\W*(?:{_KINDS})[\W0-9]*$|\b(?:(?:{_KINDS}) ?sudoku|sudoku\W{{0,3}}(?:{_KINDS})(?! wing)"
    r"|anti ?(?:knight|king)|windoku|twodoku|gattai)\b"
)
_OTHER_RULES = re.compile(
    rf"\b(?:(?:{_KINDS}) ?sudoku|sudoku ?x(?! wing)|windoku|twodoku|gattai"
    r"|triddler|nurikabe|akari|light ?up|shikaku"
    r"|hashi(?:wokakero)?|hitori|fillomino|futoshiki|kenken|minesweeper|latin square"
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
    r"\b(?:(?:main|long|both|two|either|each) diagonal|consecutive (?:digit|number|value))s?\b"
)
_IN_PLAIN_RULES = ("region", "area", "zone", "dot", "even", "consecutive", "diagonal")


def genre_named(name: str) -> str:
    for genre, names in _MENTIONS.items():
        if names.fullmatch(_plain(name)):
            return genre
    if variant := _OTHER_RULES.search(_plain(name)):
        raise other_rules(variant[0])
    raise InputError(f"the genre must be one of {', '.join(GENRES)}, not {name!r:.40}")


def genre_in_title(title: str) -> str | None:
    """The genre whose own name a title has. Its other names may be any title's words."""
    found = [
        genre for genre in GENRES if re.search(rf"\b{genre.replace('-', ' ?')}s?\b", _plain(title))
    ]
    return found[0] if len(found) == 1 else None


def check_has_layouts(genre: str, layout: str) -> None:
    if genre not in GUESSED:
        raise InputError(f"a {genre} is not read from {layout}: use typed text, JSON or a link")


def genre_mentioned(title: str) -> str | None:
    found = [genre for genre in GUESSED if _MENTIONS[genre].search(_plain(title))]
    return found[0] if len(found) == 1 else None


def refuse_variant(title: str) -> None:
    if variant := _OTHER_RULES.search(_plain(title)):
        raise other_rules(variant[0])
    if (genre := genre_in_title(title)) and genre not in GUESSED:
        raise InputError(f"this names {genre}, so it needs a line `genre: {genre}` above its grid")


def refuse_sudoku_variant(*titles: str) -> None:
    for title in titles:
        if variant := _SUDOKU_VARIANT.search(_plain(title)):
            raise other_rules(f"a Sudoku marked {variant[0].strip(' #/%,;')!r:.30}")


def rule_named(text: str, *, in_title: bool = False) -> str | None:
    """The first word that names another rule. A title may have any word, but not a variant."""
    plain = _plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))
    if variant := _OTHER_RULES.search(plain):
        return variant[0]
    words = [] if in_title else _RULE_PHRASES.findall(plain) + _RULE_WORDS.findall(plain)
    is_sentence = len(plain.split()) > 3
    return next((w for w in words if not (is_sentence and w.rstrip("s") in _IN_PLAIN_RULES)), None)


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]+", " ", tidy(name).lower()).strip(" .")
