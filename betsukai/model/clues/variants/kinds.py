"""The kinds of rule: where each stands, what it is called, and how a player is told of it."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from betsukai.model.clues.variants.rule import Rule
from betsukai.model.english import listed
from betsukai.model.messages import Message, fill, phrase
from betsukai.model.names import lines_name
from betsukai.model.places import cell_name

# A `line` means the same from either end, and a `path` does not. A `row` is also a column.
Anchor = Literal["grid", "line", "path", "edge", "corner", "cell", "group", "row", "diagonal"]
DOTS = ("difference", "ratio")
# By each rule about where marks are missing, those marks.
NEGATED = {"non-consecutive": DOTS, "negative-ratio": DOTS, "negative-xv": ("xv",)}


class RuleKind(NamedTuple):
    """`name` has the fields `cell`, `other` and `value`, and `says` has `last`, the highest digit.

    A line's `look` is the part of `says` that describes it in black and white.
    """

    anchor: Anchor
    name: str
    says: str
    number: Literal["value", "optional", "digits"] | None = None
    also: str = ""  # a pattern for its other names
    look: str = ""


KINDS = {
    "thermo": RuleKind(
        "path",
        phrase("the thermometer at {cell}"),
        phrase("On a thermometer, the digits rise from the bulb to the tip."),
        also="thermometer",
    ),
    "slow-thermo": RuleKind(
        "path",
        phrase("the slow thermometer at {cell}"),
        phrase("On a slow thermometer, which is hollow, the digits never fall after the bulb."),
        also="slow ?thermometer",
    ),
    "arrow": RuleKind(
        "path",
        phrase("the arrow at {cell}"),
        phrase("The digits on an arrow add up to the number in its bulb, and may repeat."),
        also="pill arrow",
    ),
    "whispers": RuleKind(
        "line",
        phrase("the whisper at {cell}"),
        phrase("On a whisper, a plain thick line, neighbours differ by at least {value}."),
        "value",
        "(?:german )?whispers?",
        "a plain thick line",
    ),
    "renban": RuleKind(
        "line",
        phrase("the renban at {cell}"),
        phrase("A renban, an outlined line, holds a run of consecutive digits, in any order."),
        look="an outlined line",
    ),
    "palindrome": RuleKind(
        "line",
        phrase("the palindrome at {cell}"),
        phrase("A palindrome, a line with a white core, reads the same both ways."),
        look="a line with a white core",
    ),
    "between": RuleKind(
        "line",
        phrase("the between line at {cell}"),
        phrase("On a line that joins two circles, each digit lies strictly between theirs."),
    ),
    "lockout": RuleKind(
        "line",
        phrase("the lockout line at {cell}"),
        phrase(
            "Two diamonds that a line joins differ by at least {value}, and each digit on the line "
            "is above both or below both."
        ),
        "value",
    ),
    "zipper": RuleKind(
        "line",
        phrase("the zipper at {cell}"),
        phrase(
            "On a zipper, a line with teeth, all the pairs equally far from the middle have one "
            "sum, which a middle cell holds."
        ),
        look="a line with teeth",
    ),
    "region-sum": RuleKind(
        "line",
        phrase("the region sum line at {cell}"),
        phrase(
            "The thick walls cut a region sum line, a string of beads, into parts with equal sums."
        ),
        look="a string of beads",
    ),
    "entropic": RuleKind(
        "line",
        phrase("the entropic line at {cell}"),
        phrase(
            "On an entropic line, a line of long dashes, any three successive cells hold a digit "
            "from each third of the range: a low, a middle and a high one."
        ),
        also="entropy",
        look="a line of long dashes",
    ),
    "modular": RuleKind(
        "line",
        phrase("the modular line at {cell}"),
        phrase(
            "On a modular line, a line of short dashes, any three successive digits leave "
            "different remainders when divided by 3."
        ),
        look="a line of short dashes",
    ),
    "double-arrow": RuleKind(
        "line",
        phrase("the double arrow at {cell}"),
        phrase("On a double arrow, the digits between the two double rings add up to their sum."),
    ),
    "difference": RuleKind(
        "edge",
        phrase("the white dot between {cell} and {other}"),
        phrase("The digits beside a white dot differ by 1, or by the number in it."),
        "value",
        "white(?: kropki)?(?: dot)?",
    ),
    "ratio": RuleKind(
        "edge",
        phrase("the black dot between {cell} and {other}"),
        phrase("Beside a black dot, one digit is the other times 2, or times the number in it."),
        "value",
        "black(?: kropki)?(?: dot)?",
    ),
    "xv": RuleKind(
        "edge",
        phrase("the {value} between {cell} and {other}"),
        phrase("The digits beside an X add up to 10, and those beside a V to 5."),
        "value",
    ),
    "killer": RuleKind(
        "group",
        phrase("the {clue} cage at {cell}"),
        phrase("The digits in a dashed cage differ, and add up to any number in its corner."),
        "optional",
        "(?:killer ?)?cage",
    ),
    "quadruple": RuleKind(
        "corner",
        phrase("the circle with {value} by {cell}"),
        phrase("The digits in a circle at a corner all stand in the four cells round it."),
        "digits",
        "quad",
    ),
    "extra-region": RuleKind(
        "group",
        phrase("the shaded region at {cell}"),
        phrase("Each shaded region also holds every digit once."),
    ),
    "clone": RuleKind(
        "group",
        phrase("the clone at {cell}"),
        phrase("Shaded shapes with the same letter hold the same digits in the same places."),
    ),
    "column-indexer": RuleKind(
        "group",
        phrase("the indexer at {cell}"),
        phrase(
            "A cell with a bar at its foot gives the column where its row has its own column's "
            "number."
        ),
    ),
    "row-indexer": RuleKind(
        "group",
        phrase("the indexer at {cell}"),
        phrase(
            "A cell with a bar at its side gives the row where its column has its own row's number."
        ),
    ),
    "maximum": RuleKind(
        "group",
        phrase("the maximum at {cell}"),
        phrase("A cell with arrows that point out is greater than the cells that they point at."),
        also="max|fortress",
    ),
    "minimum": RuleKind(
        "group",
        phrase("the minimum at {cell}"),
        phrase("A cell with arrows that point in is less than the cells that they come from."),
        also="min",
    ),
    "odd": RuleKind(
        "cell", phrase("the grey circle at {cell}"), phrase("A grey circle holds an odd digit.")
    ),
    "even": RuleKind(
        "cell", phrase("the grey square at {cell}"), phrase("A grey square holds an even digit.")
    ),
    "candidates": RuleKind(
        "cell",
        phrase("the small digits at {cell}"),
        phrase("A cell with small digits holds one of them."),
        "digits",
        "pencil ?marks?",
    ),
    "sandwich": RuleKind(
        "row",
        phrase("the {value} sandwich in {line}"),
        phrase(
            "A plain number outside the grid is the sum of the digits between the 1 and the {last} "
            "in its line."
        ),
        "value",
        "sandwich ?sum",
    ),
    "x-sum": RuleKind(
        "row",
        phrase("the X-sum of {value} beside {cell}"),
        phrase(
            "A number in a ring outside the grid is the sum of the nearest X digits, where X is "
            "the nearest of all."
        ),
        "value",
    ),
    "skyscraper": RuleKind(
        "row",
        phrase("the skyscraper clue {value} beside {cell}"),
        phrase(
            "A number in a square outside the grid counts the digits, seen from there, that exceed "
            "all before them."
        ),
        "value",
    ),
    "little-killer": RuleKind(
        "diagonal",
        phrase("the {value} diagonal from {cell}"),
        phrase(
            "A number with an arrow outside the grid is the sum of the diagonal that it points "
            "along, where digits may repeat."
        ),
        "value",
        "little ?killer ?sum",
    ),
    "anti-knight": RuleKind(
        "grid", phrase("the knight's move"), phrase("Cells a knight's move apart differ.")
    ),
    "anti-king": RuleKind(
        "grid", phrase("the king's move"), phrase("Cells that touch at a corner differ.")
    ),
    "non-consecutive": RuleKind(
        "grid",
        phrase("the rule against consecutive neighbours"),
        phrase("Cells that share a side never differ by 1, unless a dot joins them."),
    ),
    "negative-ratio": RuleKind(
        "grid",
        phrase("the rule that all black dots are given"),
        phrase("Where neighbours have no dot, neither is the other times {value}."),
        "digits",
    ),
    "negative-xv": RuleKind(
        "grid",
        phrase("the rule that every X and V is given"),
        phrase("Neighbours with no X or V between them add up to neither 5 nor 10."),
    ),
    "diagonal": RuleKind(
        "grid",
        phrase("the diagonals"),
        phrase("Each diagonal with a line along it holds every digit once."),
    ),
    "falling-diagonal": RuleKind(
        "grid",
        phrase("the falling diagonal"),
        phrase("Each diagonal with a line along it holds every digit once."),
        also="negative diagonal",
    ),
    "rising-diagonal": RuleKind(
        "grid",
        phrase("the rising diagonal"),
        phrase("Each diagonal with a line along it holds every digit once."),
        also="positive diagonal",
    ),
    "windoku": RuleKind(
        "grid",
        phrase("the shaded windows"),
        phrase("Each shaded region also holds every digit once."),
        also="hyper",
    ),
    "disjoint-groups": RuleKind(
        "grid",
        phrase("the disjoint groups"),
        phrase("Cells in the same place within their boxes or regions differ."),
        also="disjoint(?: sets?)?",
    ),
}
# For the rules that have no drawing, and the lines whose number is not drawn.
CAPTIONS = {
    "anti-knight": phrase("anti-knight"),
    "anti-king": phrase("anti-king"),
    "non-consecutive": phrase("non-consecutive"),
    "negative-ratio": phrase("all black dots given"),
    "negative-xv": phrase("every X and V given"),
    "disjoint-groups": phrase("disjoint groups"),
    "whispers": phrase("whispers of {value}"),
    "lockout": phrase("lockouts of {value}"),
}
SOME_DOTS = phrase("Not every possible dot is given.")
SOME_SUMS = phrase("Not every possible X or V is given.")
_ROMAN = {5: "V", 10: "X"}


def usual_value(kind: str, side: int) -> int | None:
    usual = {"whispers": (side + 1) // 2, "lockout": side // 2, "difference": 1, "ratio": 2}
    return usual.get(kind)


def label_of(rule: Rule) -> str:
    """Its numbers, as they are drawn."""
    if rule.value is None:
        return " ".join(map(str, rule.digits))
    return _ROMAN[rule.value] if rule.kind == "xv" else str(rule.value)


def name_of(rule: Rule) -> Message:
    if rule.kind == "killer" and rule.value is None:
        return phrase("the cage at {cell}", cell=cell_name(*rule.cells[0]))
    (y, x), other = (rule.cells * 2 or [(0, 0)] * 2)[:2]
    fields = {"cell": cell_name(y, x), "other": cell_name(*other), "value": label_of(rule)}
    line = lines_name("row", y) if other[0] == y else lines_name("column", x)
    return fill(KINDS[rule.kind].name, fields | {"clue": rule.value, "line": line})


def statements_of(rules: Sequence[Rule], side: int) -> list[Message]:
    """Each once. A player must know whether a missing mark says anything."""
    kinds, said = {rule.kind for rule in rules}, [statement_of(rule, side) for rule in rules]
    if kinds & {*DOTS} and not kinds & {"non-consecutive", "negative-ratio"}:
        said.append(SOME_DOTS)
    if "xv" in kinds and "negative-xv" not in kinds:
        said.append(SOME_SUMS)
    return [*dict.fromkeys(said)]


def captions_of(rules: Sequence[Rule], side: int) -> dict[Message, Message]:
    return {
        statement_of(rule, side): fill(CAPTIONS[rule.kind], {"value": rule.value})
        for rule in rules
        if rule.kind in CAPTIONS and not (rule.cells and rule.value == usual_value(rule.kind, side))
    }


def statement_of(rule: Rule, side: int) -> Message:
    value = listed(rule.digits, "or") if rule.digits else rule.value
    return fill(KINDS[rule.kind].says, {"value": value, "last": side})
