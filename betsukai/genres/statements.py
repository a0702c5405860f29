"""Whether some words say more than a genre's usual rules."""

import re
from collections.abc import Set
from functools import cache
from typing import Literal

from betsukai.genres import declared, vocabulary
from betsukai.genres.names import MENTIONS, OWN_WORDS, rule_named
from betsukai.model.clues.variants.field import rules_of
from betsukai.model.latin import LETTERS
from betsukai.model.puzzle import Puzzle

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s|\n|</?(?:p|br|li)\b[^>]*>")
_HARMLESS = """normal standard classic regular usual basic ordinary plain rule apply applies
    place put fill enter write complete solve use using the a an digit number from to in into of
    and or so that each every all once exactly only just cell square grid row column line contain
    hold has have appear occur must should is are be it its with within one empty by for such
    this puzzle given clue small written also on along sudoku
    missing following any what where when them they their other
    good luck fun enjoy happy thank thanks you your"""
# Words that are usual only in these phrases. What a denial denies is still looked at.
_PHRASES = re.compile(
    r"same (?:row|column|box)|(?:top|upper)[ -]left(?:[ -]hand)? corner|\bcan only\b|\bif given\b"
    r"|(?:bold\w*|outlined|marked) (?=box|region|block)|\bsub-?grids?|<[^>]*>|\badds? up\b"
    r"|\bno (?:additional|extra|other|further|special) (?:constraint|rule)s?"
)
_DENIAL = re.compile(
    r"\b(?:(?:may|can|must|do|does) ?n[o']t|never|no|without) ((?:\w+ ){0,3}?)"
    r"(repe\w+|duplicat\w+|twice|more than once|cross\w*|touch\w*|branch\w*|guess\w*)"
)
_NUMBERS = {"one": 1, "a": 1, "two": 2, "three": 3, "four": 4, "five": 5}
# Other rules that are made of the usual words.
_TWISTS = {
    "calcudoku": r"(?:n[o']t|never|no|without) .*(?:repe|duplicat|twice).*cage",
    "hashi": r"\b(?:three|four|triple|[3-9]) bridges|bridges (?:may|can) cross",
}
_EVERYWHERE = re.compile(
    r"\b(?:through|visits?|joins?|uses?|covers?) (?:every|each|all(?: the)?) (?:cell|dot|square)s?"
    r"(?! (?:that|with|which))\b"
)
_AS_USUAL = {
    "sudoku": "box boxes region block",
    "killer": "box boxes region block sum add up total dashed dotted indicated shown",
    "variant": "box boxes region block irregular indicated",
    "jigsaw": "box boxes outlined",
    "diagonal": "box boxes region block marked both two main long",
}
_TURNS_A_RULE = {"may", "can", "not", "no", "never", "same", "corner", "more", "up"}
# A note is about the rules if it has one of each.
PARTS = (
    r"\b(?:digit|number|value|cell|square|row|column|box(?:e)?|corner|centre|center|diagonal|line"
    r"|cage|region|neighbou?r|bridge|island|loop|bulb|light|star|edge|pearl|run|block|sea|wall"
    r"|r[0-9]+c[0-9]+|[0-9](?=s\b)|knight|king|thermo\w*)s?\b"
)
_DEMANDS = re.compile(
    r"\b(?:must|never|can ?not|can't|may|allowed|differ\w*|equal|same|sums?|adds? up|even|odd|prime"
    r"|\w*consecutive|adjacent|apart|\w+creas\w+|\w+scend\w+|(?:great|larg|small|high|low)er than"
    r"|less than|repeat\w*|contains?|touch\w*|wraps?|multiples?|palindrom\w+|at (?:most|least)"
    r"|up to|anti|constraint|rules? appl\w+|need not|each digit|all different|visits?|magic"
    r"|totals?|per)\b|\b0 ?(?:-|to) ?[0-9]|diagonals? ha[sv]"
)


def beyond_the_rules(
    text: str, puzzle: Puzzle, kind: Literal["rules", "note", "aside"]
) -> str | None:
    """The first sentence that does. In a note, one must look like a rule to count, and in an
    aside it must also name one."""
    own = f"{_own_rules(puzzle.genre)} {LETTERS.lower()}"
    own += vocabulary.own_statements(rules := rules_of(puzzle), puzzle.width)
    for line in text[:20_000].replace("’", "'").splitlines():
        earlier = ""
        for sentence in map(str.strip, _SENTENCE_END.split(line)):
            plain, before, earlier = sentence.lower(), earlier, f"{earlier} {sentence.lower()}"
            if kind != "rules" and not (re.search(PARTS, plain) and _DEMANDS.search(plain)):
                continue
            if plain not in own and (
                _is_unexplained(plain, before, puzzle)
                if rules
                else rule_named(plain, puzzle.genre)
                if kind == "aside"
                else _is_unusual(plain, puzzle)
            ):
                return sentence
    return None


def _is_unexplained(plain: str, earlier: str, puzzle: Puzzle) -> bool:
    found = vocabulary.unexplained(plain, earlier, rules_of(puzzle))
    return found is None or _is_unusual(
        found[0], puzzle, {word.rstrip("s") for word in (*found[1], str(puzzle.width))}
    )


def _is_unusual(plain: str, puzzle: Puzzle, more: Set[str] = frozenset()) -> bool:
    genre, own, fields = puzzle.genre, _own_rules(puzzle.genre), puzzle.fields()
    if re.search(_TWISTS.get(genre, "$^"), plain) or ("loop" in own and _EVERYWHERE.search(plain)):
        return bool(plain)
    usual = _usual_words(genre) | more
    for name, setting in fields.items():  # such as `two stars`
        for number in re.findall(rf"(\w+) {name.rstrip('s')}", plain) * (type(setting) is int):
            said = int(number) if number.isdigit() else _NUMBERS.get(number, setting)
            if said != setting and not _DENIAL.search(plain):
                return True
            usual = usual | {number}
    sizes = [(puzzle.width, puzzle.height), *([fields["box"]] if "box" in fields else [])]
    shapes = "|".join(f"{a} ?[x×] ?{b}|{b} ?[x×] ?{a}" for a, b in sizes)
    rest = re.sub(rf"\b1 ?(?:-|–|to|through|\.\.) ?(?:9|{puzzle.width}|n)\b|{shapes}", " ", plain)

    def denied(found: re.Match[str]) -> str:
        is_usual = not found[2].startswith(("touch", "cross", "branch")) or found[2][:5] in own
        return found[1] if is_usual else found[0]

    rest = MENTIONS[genre].sub(" ", _DENIAL.sub(denied, _PHRASES.sub(" ", rest)))
    return bool({word.rstrip("s") for word in re.findall(r"[^\W_]+", rest)} - {"", *usual})


def _own_rules(genre: str) -> str:
    rules = declared(genre).rules
    return " ".join([rules.aim, *rules.details]).lower()


@cache
def _usual_words(genre: str) -> set[str]:
    own = {*re.findall("[a-z0-9]+", f"{_own_rules(genre)} {genre}")} - _TURNS_A_RULE
    more = f"{_HARMLESS} {_AS_USUAL.get(genre, '')} {OWN_WORDS.get(genre, '')}"
    return {word.rstrip("s") for word in (*own, *re.findall("[a-z]+", more))}
