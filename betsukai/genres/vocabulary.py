"""The words in which setters state a variant Sudoku's rules.

A sentence is explained if it has only the words of the rules that it speaks of, and the puzzle has
those rules. Any other sentence that looks like a rule may be one that is not checked.
"""

import re
from collections.abc import Iterator, Sequence

from betsukai.links.fpuzzles_drawings import statements_in_a_link
from betsukai.model.clues.variants.kinds import statements_of
from betsukai.model.clues.variants.rule import Rule

_LINE = "line stripe connected joined pair adjacent neighbouring neighboring between successive"
_SUM = "sum add up total equal value may can repeat if allowed not"
_OUTSIDE = "outside clue edge show indicate give tell"
_DIFFER = "same identical equal different differ cannot can may not no repeat separated apart away"
_DOT = "dot kropki pair separated connected connect joined between two indicate show mean adjacent"
_MARKED = "cell square with circle opaque bordered shaded marked"
# By kinds: the name that is theirs alone, what else speaks of them, and their words.
_WORDS: dict[tuple[str, ...], tuple[str, str, str]] = {
    ("thermo", "slow-thermo"): (
        r"thermo\w*",
        "bulb|inequalit|(?:greater|less) than",
        "increase increasing rise strictly starting end tip round shape sign between "
        "two show which "
        "lower higher smaller larger point",
    ),
    ("slow-thermo",): ("slow", "thermo", "or stay remain same equal not never decrease"),
    ("arrow",): (
        "(?<!double )arrow sudoku",
        "arrow",
        f"{_SUM} circle circled pill bulb attached connected corresponding "
        "associated constitute two "
        "read left right top bottom",
    ),
    ("whispers",): (
        r"whisper\w*",
        "green",
        f"{_LINE} german dutch two any difference differ absolute at least more either",
    ),
    ("renban",): (
        "renban",
        "purple|pink|magenta|any order",
        "line set sequence run string distinct non repeating repeat consecutive form "
        "single however "
        "those can without no not necessarily order",
    ),
    ("palindrome",): (
        r"palindrom\w+",
        "backward|both (?:way|end|direction)",
        "line drawn sequence which read same forward backward as way end direction form",
    ),
    ("between",): (
        "between[ -]lines?",
        "between",
        "line value circle circled attached connected connecting those strictly lie "
        "end not inclusive",
    ),
    ("lockout",): (
        "lockout",
        "diamond",
        f"{_LINE} two if directly connecting then differ difference at least more "
        "not equal end any "
        "segment lie strictly outside range defined those",
    ),
    ("zipper",): ("zipper", "lavender", f"{_SUM} {_LINE} distance center centre middle same away"),
    ("region-sum",): (
        "region[ -]sum",
        "equal sum|same sum",
        f"{_SUM} line same passes through visit segment border divide",
    ),
    ("entropic",): (
        "entropic",
        "peach|low digit",
        f"{_LINE} any set three sequential consecutive low middle medium high may "
        "repeat if allowed",
    ),
    ("modular",): ("modular", "teal|remainder", f"{_LINE} any set three sequential different"),
    ("double-arrow",): ("double[ -]arrow", "", f"{_SUM} line circle two between end"),
    ("difference", "non-consecutive"): (
        "",
        "white|kropki|dot",
        f"{_DOT} consecutive difference differ",
    ),
    ("ratio", "negative-ratio"): ("", "black|kropki|dot", f"{_DOT} ratio double twice half where"),
    ("difference", "ratio", "negative-ratio"): ("kropki", "", _DOT),
    ("xv", "negative-xv"): (
        "xv",
        r"[xv]s?\b",
        "separated seperated connected joined between sum add up two",
    ),
    ("killer", "little-killer"): ("killer", "", ""),
    ("killer",): (
        "",
        "cage|killer",
        f"{_SUM} cannot no indicated indicate shown top left upper corner provided dashed dotted",
    ),
    ("little-killer",): (
        "little[ -]killer",
        "diagonal",
        f"{_SUM} {_OUTSIDE} pointed point indicated next at arrow",
    ),
    ("quadruple",): (
        r"quad(?:ruple)?s?\b",
        "circle",
        "somewhere four surrounding around present touching at least",
    ),
    ("extra-region", "windoku"): (
        "windoku|hyper",
        "extra|shaded|gr[ae]y|window",
        "additional not repeat cannot area",
    ),
    ("clone",): (r"clone\w*", "", "two same identical color colour cage exact position shape"),
    ("column-indexer", "row-indexer"): (
        r"index(?:er|ing)|\b159\b|1-5-9",
        "column",
        "indicate tell position respective same true which",
    ),
    ("maximum", "minimum"): (
        r"fortress|min(?:imum)? ?/ ?max(?:imum)?",
        r"max\w*|min\w*|(?:larger|greater|smaller|less) than",
        "with arrow facing pointing outward inward need than any orthogonally adjacent around",
    ),
    ("odd",): ("", "odd", _MARKED),
    ("even",): ("", "even", _MARKED),
    ("sandwich",): (r"sandwich\w*", "between", f"{_SUM} {_OUTSIDE}"),
    ("x-sum",): (
        "x-?sum|x sums? (?:clue|rule)",
        "first x",
        f"{_SUM} {_OUTSIDE} closest nearest direction first x",
    ),
    ("skyscraper",): (
        "skyscraper",
        "",
        f"{_OUTSIDE} represent height higher taller obscure hide smaller shorter visible seen how "
        "many direction view",
    ),
    ("anti-knight",): ("(?:anti)?knight", "", f"{_DIFFER} anti antiknight chess move see itself"),
    ("anti-king",): (r"(?<![a-z])(?:anti)?king", "", f"{_DIFFER} anti chess move touch diagonally"),
    ("non-consecutive",): (
        "non[ -]?consecutive",
        "(?:not|never) (?:be|contain|have) consecutive",
        "orthogonally adjacent neighbouring neighboring cannot can may",
    ),
    ("diagonal", "falling-diagonal", "rising-diagonal"): (
        "sudoku[ -]x(?![ -]?sum)",
        "diagonal",
        "main two both marked indicated positive negative as well may not repeat cannot",
    ),
    ("disjoint-groups",): (
        "disjoint",
        "same (?:relative )?position",
        f"{_DIFFER} set group relative default respective respecitve multiple",
    ),
}
_ANY = """constraint default mean indicated grey gray green blue purple pink white black already
    some s have has an which cage separated seperated"""
_RULE_LIKE = re.compile(
    r"\b(?:digit|number|value|cell|square|row|column|box|corner|centre|center|diagonal|line|cage"
    r"|region|neighbou?r|rule|grid|clue|dot|circle|arrow|sum|r[0-9]+c[0-9]+|[0-9]|constraint|path"
    r"|loop|shade|colou?r|fog|lie|liar|wrong|false|given|must|bulb|pair|domino|odd|even|prime)"
    r"(?:e?s|e?d)?\b"
)
_EXAMPLE = re.compile(r"\W*(?:for (?:example|instance)|so if|e\.g)\b")
_SOME_MISSING = re.compile(
    r"(?:not all|no negative constraint|without negative constraint)[^.)]*?"
    r"(?:(?:given|shown)\b|(?=\))|$)|there (?:is|are) no negative constraints?"
)
_NONE_MISSING = re.compile(
    r"\ball (?:possible )?((?:\w+ ){0,3}?)(dots|[xv]'?s?) are (?:given|shown)"
)
_NUMBERS = re.compile(r"\b1 ?: ?2\b|\(?\b[147] ?- ?[369]\)|\btwo digit\b")
_SPELT = {"four": 4, "five": 5, "ten": 10}


def rules_named(text: str, rules: Sequence[Rule]) -> Iterator[str]:
    """The names in a text of rules that a puzzle lacks."""
    kinds = {rule.kind for rule in rules}
    for own, (name, _, _) in _WORDS.items():
        if name and kinds.isdisjoint(own) and (found := re.search(name, text.lower())):
            yield found[0]


def own_statements(rules: Sequence[Rule], side: int) -> str:
    return " ".join([*statements_of(rules, side), *statements_in_a_link(rules, side)]).lower()


def unexplained(plain: str, earlier: str, rules: Sequence[Rule]) -> tuple[str, set[str]] | None:
    """What is left of a sentence to account for, and the words that the rules give for that. None
    if it can't be accounted for. `earlier` is what came before it on its line."""
    kinds = {rule.kind for rule in rules}
    if any(rules_named(plain, rules)):
        return None
    if _EXAMPLE.match(plain) or not _RULE_LIKE.search(plain):
        return "", set()
    if (found := _NONE_MISSING.search(plain)) and not _SOME_MISSING.search(plain):
        wanted = {"black ": {"negative-ratio"}, "white ": {"non-consecutive"}}.get(
            found[1].replace("kropki ", ""),
            {"negative-ratio", "non-consecutive"} if found[2] == "dots" else {"negative-xv"},
        )
        if not wanted <= kinds:
            return None
        plain = plain.replace(found[0], " ")
    rest, words = _NUMBERS.sub(" ", _SOME_MISSING.sub(" ", plain)), {*_ANY.split()}
    for own, (name, mention, more) in _WORDS.items():
        said = re.compile(rf"\b(?:{'|'.join(filter(None, [name, mention]))})\w*")
        if not kinds.isdisjoint(own) and said.search(f"{earlier} {plain}"):
            words.update(re.findall(r"\w+", " ".join(said.findall(plain))))
            values = {rule.value for rule in rules if rule.kind in own} | _values_of(own, rules)
            words |= {*more.split(), *map(str, values), *(w for w in _SPELT if _SPELT[w] in values)}
    return rest, words


def _values_of(kinds: Sequence[str], rules: Sequence[Rule]) -> set[int | None]:
    """The numbers that a statement of some kinds has, whatever their clues."""
    if "column-indexer" in kinds:
        cells = (cell for rule in rules if rule.kind in kinds for cell in rule.cells)
        return {at + 1 for cell in cells for at in cell}
    return {"xv": {5, 10}, "sandwich": {1, 9}}.get(kinds[0], set())  # type: ignore[return-value]
