"""The final answer in a reply that also has working, drafts and markup, as a model writes one.

An earlier draft is never judged in place of a later answer, even one that is wrong or cut short.
"""

import json
import re
from collections.abc import Iterator, Sequence

from betsukai.errors import InputError
from betsukai.formats.answers.edges import BrokenRuleError
from betsukai.formats.answers.layouts import ANSWER_KEYS, answer_in, rows_of
from betsukai.formats.decode import lines_of, tidy
from betsukai.formats.readers import pzprv3
from betsukai.formats.readers.cells import cells_in, is_prose, is_rule
from betsukai.grid.layers import Links
from betsukai.grid.rows import Grid
from betsukai.puzzles.puzzle import Puzzle

_BREAK = "```"  # ends a grid, as a fence does
_THOUGHT = re.compile(r"<(/?)(?:think|thinking|reasoning)>", re.IGNORECASE)
_FINAL = re.compile(r"<(?:final_)?answer>|\\boxed\s*\{", re.IGNORECASE)
_JSON = re.compile(r'\{\s*"|\[\s*(?:\[\s*[^\[\s]|")')
_TEX = (
    (r"\\begin\{(?:array|tabular)\}\s*\{[^{}]*\}|\\(?:begin|end)\{\w+\*?\}", f"\n{_BREAK}\n"),
    (r"[ \t]*\\\\(?:\[[0-9.]+[a-z]{2}\])?[ \t]*\n?", "\n"),
    (r"\\(?:text|math)[a-z]*\s*\{([^{}]*)\}", r"\1"),
    (r"\\blacksquare", "#"),
    (r"\\(?:square|cdot)\b", "."),
    (r"\\(?:hline|left|right|q?quad)\b|\\[\[\](),; ]|[&$]", " "),
    (r"\\([#_|])", r"\1"),
)
_ITEM = re.compile(r"\s*(?:>|[-*+•]|[0-9]{1,3}[.):])\s+")
_ROW_LABEL = re.compile(r"[-*+•\s]*(?:row|line|r) ?[0-9]{1,3}\**\s*[:=)-]\**\s*", re.IGNORECASE)
_TABLE_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?\s*")
_WORKING = re.compile(r"[0-9]\s*(=|→|->|≠)|[0-9] ?\+ ?[0-9]|\br[0-9]+c[0-9]", re.IGNORECASE)
_MOST_PARTS = 120  # stretches between blank lines, in one grid


def final_answer(reply: str, puzzle: Puzzle) -> Grid:
    """The last `<answer>` or `\\boxed{}`, or else the last grid. It may be of the wrong size."""
    text = _without_thoughts(tidy(re.sub(r"\r\n?", "\n", reply)))
    if pzprv3.START.match(text.lstrip()):
        return _read(text.split("\n"), puzzle)
    for opening in reversed(list(_FINAL.finditer(text))[-_MOST_PARTS:]):
        inside, is_closed = _enclosed(text, opening)
        # A tag that is never closed, and has no grid after it, is only being talked about.
        if (grid := _last_grid(inside, puzzle, is_marked=is_closed)) is not None:
            return grid
        if is_closed:
            raise InputError("there is no grid in its final answer")
    if (grid := _last_grid(text, puzzle, is_marked=False)) is None:
        raise InputError("there is no answer in it")
    return grid


def _without_thoughts(text: str) -> str:
    """A reply may start inside a thought, or be cut off in one."""
    kept, start = list[str](), 0
    is_thinking = False
    for tag in _THOUGHT.finditer(text):
        if not is_thinking:
            kept = [] if tag[1] else [*kept, text[start : tag.start()]]
        is_thinking, start = not tag[1], tag.end()
    return f"\n{_BREAK}\n".join(kept if is_thinking else [*kept, text[start:]])


def _enclosed(text: str, opening: re.Match[str]) -> tuple[str, bool]:
    rest = text[opening.end() :]
    if opening[0].startswith("<"):
        inside, *after = re.split("(?i)</(?:final_)?answer>", rest, maxsplit=1)
        return inside, bool(after)
    depth = 1
    for brace in re.finditer("[{}]", rest):
        if not (depth := depth + (1 if brace[0] == "{" else -1)):
            return rest[: brace.start()], True
    return rest, False


def _last_grid(text: str, puzzle: Puzzle, *, is_marked: bool) -> Grid | None:
    runs = list(_runs(_plain(text), puzzle))
    for run in reversed(runs):
        starts = [0, *(n + 1 for n, line in enumerate(run[:-1]) if not line.strip())]
        for start in reversed(starts[-_MOST_PARTS:]):
            for lines in _readings(run[start:]):
                if grid := _if_fitting(lines, puzzle):
                    return grid
        if _is_attempt(run[starts[-1] :], puzzle) or _is_attempt(run, puzzle):
            return _read([line for line in run if not _TABLE_RULE.fullmatch(line)], puzzle)
    is_alone = len(runs) == 1 and (is_marked or "\n".join(runs[0]).strip() == text.strip())
    return _read(runs[0], puzzle) if is_alone and any(map(cells_in, runs[0])) else None


def _plain(text: str) -> str:
    """With JSON's rows and TeX's as lines."""
    pieces, start, position = [], 0, 0
    while opening := _JSON.search(text, position):
        try:
            value, position = json.JSONDecoder().raw_decode(text, opening.start())
            if isinstance(value, list) or not value.keys().isdisjoint(ANSWER_KEYS):
                pieces += [text[start : opening.start()], _BREAK, *rows_of(value), _BREAK]
                start = position
        except json.JSONDecodeError as error:
            position = max(error.pos, opening.end())
        except InputError:
            continue
        except (RecursionError, ValueError):
            break
    text = "\n".join([*pieces, text[start:]])
    if re.search(r"\\([a-z]|[\\[(#_])", text):  # a sum such as `4\ ` is no TeX
        text = text.replace("\\n", "\n")
        for pattern, plain in _TEX:
            text = re.sub(pattern, plain, text)
    return re.sub(r"(?i)<br ?/?>", "\n", re.sub(r"\*\*([^*\n]*\w[^*\n]*)\*\*", r"\1", text))


def _runs(text: str, puzzle: Puzzle) -> Iterator[list[str]]:
    """The stretches of lines that are not words. A grid within a sentence is one by itself."""
    run: list[str] = []
    for line in [*text.split("\n"), _BREAK]:
        if label := _ROW_LABEL.match(line):
            line = line[label.end() :] if not _is_words(line[label.end() :], puzzle) else line
        if not _is_words(line, puzzle):
            run.append(line)
            continue
        while run and not run[-1].strip():
            run.pop()
        if run:
            yield run
        run = []
        if not line.lstrip().startswith(_BREAK) or line.count(_BREAK) > 1:
            *inline, (tail,) = [[part] for part in _parts_of_sentence(line, puzzle)]
            yield from inline
            run = [tail] if tail else []


def _parts_of_sentence(line: str, puzzle: Puzzle) -> list[str]:
    """Each whole grid in a sentence, then what follows its colon, if that may be a first row."""
    cells = puzzle.width * puzzle.height
    stretches = re.split(r"[^\W\d_]*[a-z]{2,}[^\W\d_]*|[:=`]|[.,;](?=\s+[A-Za-z]{2})", line)
    grids = [
        text.removesuffix(".") if len(cells_in(text.replace("/", " "))) == cells + 1 else text
        for stretch in stretches
        if len(re.findall(r"[\w#.]", text := stretch.strip(' "$'))) > max(cells * 3 // 4, 3)
    ]
    tail = line.rpartition(":")[2].strip(' "') if ":" in line else ""
    is_row = bool(tail) and not _is_words(tail, puzzle) and len(cells_in(tail)) >= puzzle.width
    return [*grids, tail if is_row and not grids else ""]


def _is_words(line: str, puzzle: Puzzle) -> bool:
    if line.lstrip().startswith((_BREAK, "~~~")) or _WORKING.search(line):
        return True
    if line.lstrip().startswith("|"):  # a table's labels
        line = re.sub(r"(?i)\b(row|col(umn)?|[rc])s? ?[0-9]*\b", "", line)
    # In colour, a row or a clue is letters too.
    inks = puzzle.marks[1:] if puzzle.marks[1:].islower() else ""
    return is_prose(line.translate(dict.fromkeys(map(ord, inks))))


def _readings(lines: list[str]) -> Iterator[list[str]]:
    """The lines as a table without its labels, as they are, and as the items of a list."""
    rule = next((n for n, line in enumerate(lines) if _TABLE_RULE.fullmatch(line)), None)
    if rule is not None and "|" in lines[rule]:
        body = [line for line in lines[rule + 1 :] if not _TABLE_RULE.fullmatch(line)]
        for rows in (body, lines[:rule] + body):
            yield rows
            yield ["|" + row.strip().removeprefix("|").partition("|")[2] for row in rows]
    yield lines
    written = [line for line in lines if line.strip() and not is_rule(line.strip())]
    if all(map(_ITEM.match, written)):
        yield [_ITEM.sub("", line, count=1) for line in written]
    if written and (ends := [n for n, line in enumerate(lines) if line.strip(" -=_*\t")]):
        yield lines[ends[0] : ends[-1] + 1]  # without a rule above or below
    if len(written) == 1:
        yield re.split(r"\s*[,;|]\s*|\s+", written[0].strip())


def _if_fitting(lines: list[str], puzzle: Puzzle) -> Grid | None:
    try:
        grid = _read(lines, puzzle)
    except BrokenRuleError:
        if len(lines) > puzzle.height:  # labels may have been taken for cells
            rows = [cells_in(line) for line in lines if line.strip() and not is_rule(line.strip())]
            if len(rows) == puzzle.height + 1:
                return None
        raise
    except InputError:
        return None
    return grid if puzzle.has_shape(grid) else None


def _is_attempt(lines: Sequence[str], puzzle: Puzzle) -> bool:
    """Whether some lines are meant as a grid, though they don't make one of the right size."""
    if isinstance(puzzle.answer, Links):
        return sum(bool(re.search(r"[+·][-─.]|[|│]", line)) for line in lines) > 1
    lengths = [len(cells_in(line)) for line in lines if not is_rule(line.strip())]
    rows = [length for length in lengths if 2 * length > puzzle.width]
    return len(rows) > 1 or sum(rows) > max(puzzle.width, puzzle.width * puzzle.height // 2)


def _read(lines: Sequence[str], puzzle: Puzzle) -> Grid:
    return answer_in(list(lines_of("\n".join(lines))), puzzle)
