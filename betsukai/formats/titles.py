"""A library picture's title in other languages, from Unicode CLDR's names of emoji."""

import re

from betsukai.formats.library import is_from_library, subjects
from betsukai.model.puzzle import Puzzle

LANGUAGES = ("de", "es", "fr", "ja")

# The package has every name in lower case.
_SMALL_GERMAN_WORD = re.compile(
    "als|a[mn]|au[fs]|bilden|de[mnrs]|die|drei|hinter|hoch|i[mn]|links|mit|nach|ohne|runter|und|"
    "über|vo[mnr]|vorne"
)
_GERMAN_ADJECTIVE = re.compile("(?!augen|ohren).*e[mnrs]?")
_PROPER_NAME = re.compile(
    "(l’)?([aá]fri(ca|que)|améri(ca|ques)|asi[ae]|australi[ae]|europ[ae])|"
    "fuji|libert(ad|é)|navidad|no[eë]l|tok[iy]o"
)


def title_in(language: str, puzzle: Puzzle) -> str | None:
    """None for any other picture, and for one whose subject has no name in that language."""
    subject = subjects().get(puzzle.title or "") if is_from_library(puzzle) else None
    if language not in LANGUAGES or not subject or not subject.emoji:
        return None
    import emoji

    character = "".join(chr(int(code, 16)) for code in subject.emoji.split("-"))
    emoji.config.load_language(language)
    if not (name := emoji.EMOJI_DATA.get(character, {}).get(language)):
        return None
    words = name.strip(":").split("_")
    return " ".join(
        _capitalised(word, language) if _has_capital(words, at, language) else word
        for at, word in enumerate(words)
    )


def _has_capital(words: list[str], at: int, language: str) -> bool:
    if at == 0 or language != "de":
        return at == 0 or bool(_PROPER_NAME.fullmatch(words[at]))
    is_before_noun = at + 1 < len(words) and not _SMALL_GERMAN_WORD.fullmatch(words[at + 1])
    is_adjective = is_before_noun and _GERMAN_ADJECTIVE.fullmatch(words[at])
    return not (is_adjective or _SMALL_GERMAN_WORD.fullmatch(words[at]))


def _capitalised(word: str, language: str) -> str:
    starts = r"(?:^|(?<=-))\w" if language == "de" else r"(?<=^l’)\w|^(?!l’)\w"
    return re.sub(starts, lambda letter: letter[0].upper(), word)
