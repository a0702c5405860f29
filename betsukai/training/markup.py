"""A reply as plain lines: without its thoughts, and with the rows of its JSON, TeX and HTML."""

import json
import re

from betsukai.errors import InputError
from betsukai.formats.answers.layouts import rows_of
from betsukai.model.english import tidy
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.puzzle import Puzzle

BREAK = "```"  # ends a grid, as a fence does

_THOUGHT = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_TOKENS = re.compile(r"<\|\w{1,30}\|>|</s>|<end_of_turn>|<eos>|\ufe0f")
_TAGS_MENTIONED = re.compile(
    r"<(\w{1,20})>(?:[ .]{0,5}</\1>)?`? (?:tag|block|format)|\\boxed\{[ .]{0,5}\}(?=`? [a-z])"
)
_BOXED_ROWS = re.compile(r"(?m)(?:^\$?\\boxed\{[^{}\n]*\}\$? *(?:\n|\Z)){3,}")
_JSON = re.compile(r'\{\s*"|\[\s*(?:\[\s*[^\[\s]|")')
_TEX = (
    (r"\\begin\{(?:array|tabular)\}\s*\{[^{}]*\}|\\(?:begin|end)\{\w+\*?\}", f"\n{BREAK}\n"),
    (r"[ \t]?\\\\(?:\[[0-9.]+[a-z]{2}\])?[ \t]*\n?", "\n"),
    (r"\\(?:text|math)[a-z]*\s*\{([^{}]*)\}", r"\1"),
    (r"\\blacksquare", "#"),
    (r"\\(?:big)?star\b|\\ast\b", "*"),
    (r"\\(?:square|cdot)\b", "."),
    (r"\\(?:hline|left|right|q?quad)\b|\\[\[\](),; ]|[&$]", " "),
    (r"\\([#_|])", r"\1"),
)
_OTHER_MARKUP = (
    (r"(?i)\s?</t[dh]>\s*", " "),
    (r"(?i)<br ?/?>| ?</tr>\s*", "\n"),
    (r"(?i)<t[rdh]\b[^<>]{0,200}>\s*|</?t(?:body|head)>\s*", ""),
    (r"(?i)</?(?:table|pre|code)\b[^<>]{0,200}>", f"\n{BREAK}\n"),
    (r"(?m)^\*\*(?=.*[^*.\s])(.+)\*\* *$", r"\1"),
    (r"\*\*(?=[^*\n]{0,200}\w)([^*\n]+)\*\*", r"\1"),
)
_COLOURS = ("red", "green", "blue", "yellow", "orange", "purple", "pink")
_CELL_WORDS = {
    **dict.fromkeys(("true", "filled", "black", "star", "inside"), "#"),
    **dict.fromkeys(("false", "empty", "blank", "white", "outside"), "."),
    **{colour: colour[0] for colour in _COLOURS},
}


def said_in(reply: str, puzzle: Puzzle) -> str:
    """Without thoughts and a model's own tokens. Gaps are cut, as patterns are slow across them."""
    text = _TOKENS.sub("", tidy(re.sub(r"\r\n?", "\n", reply)))
    widest = 8 * puzzle.width + 40
    text = re.sub(rf"[^\S\n]{{{widest},}}", " " * widest, text)
    text = re.sub(r"\n(?:[^\S\n]*\n){8,}", "\n" * 8, text)
    text = _BOXED_ROWS.sub(lambda rows: _as_one_box(rows[0], puzzle), _without_thoughts(text))
    return _TAGS_MENTIONED.sub("those", text)


def _as_one_box(boxes: str, puzzle: Puzzle) -> str:
    rows = re.findall(r"\{(.*)\}", boxes)
    if len(rows) != puzzle.answer.solution_size[1]:
        return boxes
    return "\\boxed{" + "\n".join(rows) + "}\n"


def _without_thoughts(text: str) -> str:
    """A reply may start inside a thought, or be cut off in one."""
    kept, start = list[str](), 0
    is_thinking = False
    for tag in _THOUGHT.finditer(text):
        if not is_thinking:
            kept = [] if tag[1] else [*kept, text[start : tag.start()]]
        is_thinking, start = not tag[1], tag.end()
    return f"\n{BREAK}\n".join(kept if is_thinking else [*kept, text[start:]])


def plain_lines(text: str, puzzle: Puzzle) -> list[str]:
    text = _without_json(re.sub(r"\b(?:True|False)\b(?=[,\]])", lambda w: w[0].lower(), text))
    if re.search(r"\\([a-z]|[\\[(#_])", text):  # a sum such as `4\ ` is no TeX
        text = text.replace("\\n", "\n")
        for pattern, plain in _TEX:
            text = re.sub(pattern, plain, text)
    for pattern, plain in _OTHER_MARKUP:
        text = re.sub(pattern, plain, text)
    return [_in_marks(line, puzzle) for line in text.split("\n")]


def _in_marks(line: str, puzzle: Puzzle) -> str:
    """A row of words such as `red` or `empty`, of pictures or of capitals, in the usual marks."""
    words = re.findall("[a-z]+", lower := line.lower())
    if len(words) == puzzle.width > 1 and all(word in _CELL_WORDS for word in words):
        return re.sub("[a-z]+", lambda word: _CELL_WORDS[word[0]], lower)
    if isinstance(puzzle, GridPuzzle) and (drawn := puzzle.drawn_marks):
        cells = re.sub(r"[\s,]", "", line)
        if len(cells) == puzzle.width and {*cells} <= {*drawn, *puzzle.marks, "x"}:
            return "".join(drawn.get(char, char) for char in line)
    inks = inks_of(puzzle)
    return lower if inks and line.isupper() and not "".join(words).strip(inks) else line


def inks_of(puzzle: Puzzle) -> str:
    return puzzle.marks[1:] if puzzle.marks[1:].islower() else ""


def _without_json(text: str) -> str:
    pieces, start, position = [], 0, 0
    while opening := _JSON.search(text, position):
        try:
            value, position = json.JSONDecoder().raw_decode(text, opening.start())
            if rows := rows_of(value):
                pieces += [text[start : opening.start()], BREAK, *rows, BREAK]
                start = position
        except json.JSONDecodeError as error:
            position = max(error.pos, opening.end())
        except InputError:
            continue
        except (RecursionError, ValueError):
            break
    return "\n".join([*pieces, text[start:]])
