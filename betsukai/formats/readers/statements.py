"""Whether some words say more than a genre's usual rules."""

import re
from functools import cache

from betsukai.formats.readers.names import OWN_WORDS, genre_called
from betsukai.genres import declared
from betsukai.puzzles.latin import LETTERS
from betsukai.puzzles.puzzle import Puzzle

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s|\n|</?(?:p|br|li)\b[^>]*>")
_HARMLESS = """normal standard classic regular usual basic ordinary plain rule apply applies
    place put fill enter write complete solve use using the a an digit number from to in into of
    and or so that each every all once exactly only just cell square grid row column line contain
    hold has have appear occur must should is are be it its with within one empty by for such
    this puzzle given clue small written also on along sudoku
    good luck fun enjoy happy thank thanks you your"""
# Words that are usual only in these phrases.
_PHRASES = re.compile(
    r"(?:(?:may|can|must|do|does) ?n[o']t|never|no|without) (?:\w+ ){0,3}?(?:be )?"
    r"(?:repe\w+|duplicat\w+|twice|more than once|cross\w*|touch\w*|branch\w*|guess\w*)"
    r"|same (?:row|column|box)|(?:top|upper)[ -]left(?:[ -]hand)? corner|[0-9] ?[x×] ?[0-9]"
    r"|(?:bold\w*|outlined|marked) (?=box|region|block)|\bsub-?grids?|<[^>]*>"
)
_AS_USUAL = {
    "sudoku": "box boxes region block",
    "killer": "box boxes region block sum add up total dashed dotted indicated shown",
    "jigsaw": "box boxes outlined",
    "diagonal": "box boxes region block marked both two main long",
}
_TURNS_A_RULE = {"may", "can", "not", "no", "never", "same", "corner", "more", "up"}
# A note is about the rules if it has one of each.
PARTS = (
    r"\b(?:digit|number|value|cell|square|row|column|box(?:e)?|corner|centre|center|diagonal|line"
    r"|cage|region|neighbou?r|bridge|island|loop|bulb|light|star|edge|pearl|run|block|sea|wall"
    r"|r[0-9]+c[0-9]+|[0-9](?=s\b)|knight|king|thermo\w*|sudoku|grid|board)s?\b"
)
_DEMANDS = re.compile(
    r"\b(?:must|never|can ?not|can't|may|allowed|differ\w*|equal|same|sums?|adds? up|even|odd|prime"
    r"|\w*consecutive|adjacent|apart|\w+creas\w+|\w+scend\w+|(?:great|larg|small|high|low)er than"
    r"|less than|repeat\w*|contains?|touch\w*|wraps?|multiples?|palindrom\w+|at (?:most|least)"
    r"|up to|anti|constraint|rules? appl\w+|need not|each digit|all different|visits?|magic)\b"
)


def beyond_the_rules(text: str, puzzle: Puzzle, *, is_note: bool) -> str | None:
    """The first sentence that does. In a note, one must look like a rule to count."""
    genre, side = puzzle.genre, puzzle.width
    for sentence in map(str.strip, _SENTENCE_END.split(text[:20_000].replace("’", "'"))):
        plain = sentence.lower()
        if is_note and not (re.search(PARTS, plain) and _DEMANDS.search(plain)):
            continue
        rest = _PHRASES.sub(" ", plain)
        rest = re.sub(rf"\b1 ?(?:-|–|to|through|\.\.) ?(?:9|{side}|n)\b", " ", rest)
        words = {w for w in re.findall(r"[^\W_]+", rest) if genre_called(w) != genre}
        is_ours = plain in f"{_own_rules(genre)} {LETTERS.lower()}"
        if not is_ours and {word.rstrip("s") for word in words} - {"", *_usual_words(genre)}:
            return sentence
    return None


def _own_rules(genre: str) -> str:
    rules = declared(genre).rules
    return " ".join([rules.aim, *rules.details]).lower()


@cache
def _usual_words(genre: str) -> set[str]:
    own = {*re.findall("[a-z0-9]+", f"{_own_rules(genre)} {genre}")} - _TURNS_A_RULE
    more = f"{_HARMLESS} {_AS_USUAL.get(genre, '')} {OWN_WORDS.get(genre, '')}"
    return {word.rstrip("s") for word in (*own, *re.findall("[a-z]+", more))}
