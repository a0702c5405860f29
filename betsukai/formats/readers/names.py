"""What people call the genres, and the variants that must not be taken for them."""

import re

from betsukai.errors import InputError
from betsukai.formats.decode import tidy
from betsukai.puzzles.genres import GENRES

_NAMES = {
    "slitherlink": r"slither(?: ?link)?|loopy|loop the loop|fences|takegaki"
    r"|スリザー ?リンク|スリリン",
    "nonogram": r"nonogramm?|picross|griddler|hanjie|paint by numbers?|ノノグラム|ピクロス"
    r"|お絵かきロジック|イラストロジック",
    "sudoku": r"su ?doku|number place|数独|ナンプレ|ナンバープレース",
}
_MENTIONS = {
    genre: re.compile(rf"(?<![a-z])(?:{names})s?(?![a-z])") for genre, names in _NAMES.items()
}
_KINDS = (
    "killer|diagonal|jigsaw|hyper|irregular|samurai|thermo|arrow|sandwich|anti ?(?:knight|king)|x"
)
_OTHER_RULES = re.compile(
    rf"\b(?:(?:{_KINDS}) ?sudoku|sudoku ?x|windoku|twodoku|gattai"
    r"|triddler|kakuro|nurikabe|akari|masyu|shikaku"
    r"|hashi(?:wokakero)?|hitori|fillomino|futoshiki|kenken)\b"
)

# The words of other rules, as a field's name or a line of rules has them.
_RULE_WORDS = re.compile(
    rf"\b(?:{_KINDS.removesuffix('|x')}|thermometer|cage|region|area|zone|kropki|dot|whisper|renban"
    r"|palindrome|(?:non ?)?consecutive|disjoint|knight|king|parity|odd|even|clone|quadruple|xv"
    r"|inequalit(?:y|ie)|greater than|skyscraper|between line|lockout|extra group|toroidal|fog)s?\b"
)
_IN_PLAIN_RULES = ("region", "area", "zone", "dot", "even", "consecutive", "diagonal")


def genre_named(name: str) -> str:
    for genre, names in _MENTIONS.items():
        if names.fullmatch(_plain(name)):
            return genre
    refuse_variant(name)
    raise InputError(f"the genre must be one of {', '.join(GENRES)}, not {name!r:.40}")


def genre_mentioned(title: str) -> str | None:
    found = [genre for genre, names in _MENTIONS.items() if names.search(_plain(title))]
    return found[0] if len(found) == 1 else None


def refuse_variant(title: str) -> None:
    if variant := _OTHER_RULES.search(_plain(title)):
        raise other_rules(variant[0])


def rule_named(text: str, *, in_title: bool = False) -> str | None:
    """The first word that names another rule. A title may have any word, but not a variant."""
    plain = _plain(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))
    if variant := _OTHER_RULES.search(plain):
        return variant[0]
    words = [] if in_title else _RULE_WORDS.findall(plain)
    is_sentence = len(plain.split()) > 3
    return next((w for w in words if not (is_sentence and w.rstrip("s") in _IN_PLAIN_RULES)), None)


def other_rules(variant: str) -> InputError:
    return InputError(f"{variant} has other rules, which Betsukai doesn't check")


def _plain(name: str) -> str:
    return re.sub(r"[-_\s]+", " ", tidy(name).lower()).strip(" .")
