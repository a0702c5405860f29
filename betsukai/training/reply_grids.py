"""The grids among the lines of a reply, told apart from its words and its working."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, groupby, islice
from string import ascii_uppercase
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.formats.answers.edges import BrokenRuleError
from betsukai.formats.answers.layouts import read_grid
from betsukai.formats.readers.cells import cells_in, is_prose, is_rule, without_rules, words_in
from betsukai.model.grid_puzzle import GridPuzzle
from betsukai.model.layers import Walls
from betsukai.model.link_layers import Links
from betsukai.model.numbers import Numbers
from betsukai.model.puzzle import Puzzle
from betsukai.model.rows import BLANK, Grid
from betsukai.training.markup import BREAK, inks_of, plain_lines
from betsukai.training.phrases import ALTERNATIVE, CHECK, CONCLUSION, REVISION, revises

_OTHER_LINE = re.compile(r"[-*+•\s]*(?:col(?:umn)?|box|block|region) ?[0-9]{1,3}\b[^|]*$", re.I)
_ITEM = re.compile(r"\s*(?:>|[-*+•]|[0-9]{1,3}[.):])\s+")
_ROW_LABEL = re.compile(
    r"[-*+•\s]*(?:row|line|r) ?[0-9]{1,3}(?: ?\([^()]*\))?\s*(?:->|→|[:=)-])\s*", re.IGNORECASE
)
_NOTE = re.compile(r"\s(?:[(✓✔✅✗❌←→=]|<-|->|(?:#|//|-) ?[A-Za-z]{2})")
_CLUE_BESIDE = re.compile(r"(?<=[^\s0-9])\s+[0-9][0-9, ]*$")
_TABLE_RULE = re.compile(r"\s*(?:\|\s*)?(:?-+:?\s*\|\s*)+(:?-+:?\s*)?")
_WORKING = re.compile(r"[0-9]\s*(=|→|->|≠)|[0-9] ?\+ ?[0-9]|\br[0-9]+c[0-9]", re.IGNORECASE)
# Between islands, `=` is two bridges. Only a sum has a `+` between two numbers as well.
_DRAWN = re.compile(r"(?:[-+=|.·?#xX×HI‖\s0-9<>^v\u2500-\u25ff])+")
_SUM = re.compile(r"[0-9] ?\+ ?[0-9].*=")
_LABELS = (*("".join(map(str, range(first, 100))) for first in (0, 1)), ascii_uppercase)
_MOST_PARTS = 120  # stretches between blank lines, in one grid


class _Run(NamedTuple):
    """Lines that are not words. The words above them may speak of checking, or of revising."""

    lines: list[str]
    is_check: bool = False
    is_revision: bool = False
    restates: bool = False  # a check that draws no conclusion


def announced_grid(text: str, puzzle: Puzzle, is_final: bool) -> Grid | None:
    """The grid under a heading. If that is `final`, a later one takes its place only if the words
    say to revise it. Under any other there may be working first."""
    if ALTERNATIVE.search(text):
        refuse_two_grids(text, puzzle)
    runs = [run for run in _runs(text, puzzle) if not _is_echo(run.lines, puzzle)]
    start = max((n for n, run in enumerate(runs) if run.is_revision), default=0)
    has_working = not is_final and bool(re.match(r"\s*[A-Za-z]{2,} ", text))
    for run in [] if has_working else runs[start:]:
        if (grid := _last_among([run._replace(is_check=False)], puzzle, False)) is not None:
            _refuse_two_among([run], puzzle)
            return grid
    return last_grid(text, puzzle)


def refuse_two_grids(text: str, puzzle: Puzzle) -> None:
    _refuse_two_among(_runs(text, puzzle), puzzle)


def _refuse_two_among(runs: Iterable[_Run], puzzle: Puzzle) -> None:
    if len({grid for run in runs for grid in _grids_in(run.lines, puzzle)}) > 1:
        raise InputError("its final answer has two different grids")


def _grids_in(lines: list[str], puzzle: Puzzle) -> Iterator[Grid]:
    """Those of the right size, whether or not a blank line parts them. The puzzle is not one."""
    parts = [[*part] for is_gap, part in groupby(lines, lambda n: not n.strip()) if not is_gap]
    height = puzzle.answer.solution_size[1]
    stacked = (
        part[n : n + height]
        for part in parts
        if len(part) % height == 0
        for n in range(0, len(part), height)
    )
    singles = ([line] for part in parts for line in part)
    for part in islice(chain([lines], parts, stacked, singles), _MOST_PARTS):
        with suppress(InputError):
            fitting = (_if_fitting(each, puzzle) for each in _readings(part, puzzle))
            if not _is_echo(part, puzzle) and (grid := next(filter(None, fitting), None)):
                yield grid
                if part is lines and len(lines) < 2 * height and len(parts) == 1:
                    return


def _is_echo(lines: Sequence[str], puzzle: Puzzle) -> bool:
    """Whether some lines are only the puzzle again, in a genre where that is no answer."""
    rows = puzzle.clues if isinstance(puzzle, GridPuzzle) else ()
    clues = "".join(cells_in(" ".join(row)) for row in rows)
    cells = "".join(map(cells_in, without_rules(lines)))
    if "0" not in clues + puzzle.marks:
        cells = cells.replace("0", BLANK)
    return cells == clues and bool(clues.strip(BLANK)) and BLANK in clues


def last_grid(text: str, puzzle: Puzzle, *, is_marked: bool = False) -> Grid | None:
    runs = list(_runs(text, puzzle))
    others = [run for run in runs if not _is_echo(run.lines, puzzle)]
    stated = [run for run in others if not run.restates]
    if len(stated) < len(others) and any(any(_grids_in(run.lines, puzzle)) for run in stated):
        others = stated
    for each in (others, runs) if len(others) < len(runs) else (runs,):
        if (grid := _last_among(each, puzzle, is_marked)) is not None:
            return grid
    lines = runs[0].lines if len(runs) == 1 else []
    is_alone = is_marked or "\n".join(lines).strip() == text.strip()
    return read_grid(lines, puzzle) if is_alone and any(map(cells_in, lines)) else None


def _last_among(runs: Sequence[_Run], puzzle: Puzzle, is_marked: bool) -> Grid | None:
    passed = None
    for run, is_check, *_ in reversed(runs):
        starts = [0, *(n + 1 for n, line in enumerate(run[:-1]) if not line.strip())]
        for start in reversed(starts[-_MOST_PARTS:]):
            if is_marked and 0 < len(_rows(run[:start], puzzle)) < puzzle.height:
                continue  # too few for a draft, so they are rows too many
            for lines in _readings(run[start:], puzzle):
                if grid := _if_fitting(lines, puzzle):
                    return grid
        if _is_attempt(run[starts[-1] :], puzzle) or _is_attempt(run, puzzle):
            passed = passed or run
            if not is_check:
                passed = run
                break
    if passed:
        return read_grid([line for line in passed if not _TABLE_RULE.fullmatch(line)], puzzle)
    return None


def _runs(text: str, puzzle: Puzzle) -> Iterator[_Run]:
    """The stretches of lines that are not words. A grid within a sentence is one by itself."""
    run: list[str] = []
    is_check = is_revision = restates = False
    for line in [*plain_lines(text, puzzle), BREAK]:
        if (row := _row_in(line, puzzle)) is not None:
            run.append(row)
            continue
        while run and not run[-1].strip():
            run.pop()
        if run:
            yield _Run(run, is_check, is_revision, restates)
            is_revision = False
        run = []
        if not line.lstrip().startswith(BREAK) or line.count(BREAK) > 1:
            is_check = bool(CHECK.search(line)) and not REVISION.search(line)
            is_revision |= revises(line)
            is_by_lines = re.search("(?i)(check|verif|confirm|by).*(column|box)", line)
            restates = bool(is_by_lines) and not (is_revision or CONCLUSION.search(line))
            *inline, tail = _parts_of_sentence(line, puzzle)
            yield from (_Run([part], is_check, is_revision) for part in inline)
            run = [tail] if tail and not _OTHER_LINE.match(line) else []


def _row_in(line: str, puzzle: Puzzle) -> str | None:
    """A line without its label, and without a note after a whole row. None if it is words."""
    if isinstance(puzzle.answer, Links) and _DRAWN.fullmatch(line) and not _SUM.search(line):
        return line
    if label := _ROW_LABEL.match(line):
        line = line[label.end() :]
    width = puzzle.answer.solution_size[0]
    note = _NOTE.search(line) or (puzzle.genre == "nonogram" and _CLUE_BESIDE.search(line))
    is_in_a_table = line.lstrip().startswith("|") and line.rstrip().endswith("|")
    if note and not is_in_a_table and _length(line, puzzle) != width:
        row = line[: note.start()].rstrip()
        if _length(row, puzzle) == width and not _is_words(row, puzzle):
            return row
    return None if _is_words(line, puzzle) else line


def _parts_of_sentence(line: str, puzzle: Puzzle) -> list[str]:
    """Each grid in a sentence, then what follows its colon, if that may be a first row."""
    width, height = puzzle.answer.solution_size
    cells, inks = width * height, inks_of(puzzle)

    def without(word: re.Match[str]) -> str:
        is_word = re.search("[a-z]{2}", word[0]) and word[0].strip(inks)
        return ":" if is_word or (word[0] == "I" and "I" not in puzzle.marks) else word[0]

    breaks = "[:`]" if "=" in puzzle.marks else "[:=`]"  # between islands, `=` is two bridges
    stretches = re.split(breaks, re.sub(r"[^\W\d_]+", without, line))
    mark = rf"[\w#.{re.escape(puzzle.marks)}{'+|-' * isinstance(puzzle.answer, Links)}]"
    grids = [
        text
        for stretch in stretches
        if len(re.findall(mark, text := stretch.strip(' "$,;'))) > max(cells * 3 // 4, 3)
        or re.search(f"{mark}{{{max(cells // 2, 2 * width)}}}", text)
    ]
    tail = line.rpartition(":")[2].strip(' "') if ":" in line else ""
    is_row = bool(tail) and not _is_words(tail, puzzle) and _length(tail, puzzle) >= width
    return [*grids, tail if is_row and not grids else ""]


def _is_words(line: str, puzzle: Puzzle) -> bool:
    if line.lstrip().startswith((BREAK, "~~~")) or _WORKING.search(line) or _OTHER_LINE.match(line):
        return True
    if line.lstrip().startswith("|"):  # a table's labels
        line = re.sub(r"(?i)\b(row|col(umn)?|[rc])s? ?[0-9]*\b", "", line)
    # In colour, a row or a clue is letters too.
    return is_prose(line.translate(dict.fromkeys(map(ord, inks_of(puzzle)))))


def _readings(lines: list[str], puzzle: Puzzle) -> Iterator[list[str]]:
    """The lines as a table or a list, as they are, and without what may stand round a grid."""
    rule = next((n for n, line in enumerate(lines) if _TABLE_RULE.fullmatch(line)), None)
    if rule is not None and "|" in lines[rule]:
        body = [line for line in lines[rule + 1 :] if not _TABLE_RULE.fullmatch(line)]
        for rows in (body, lines[:rule] + body):
            if isinstance(puzzle.answer, Links):  # a line down is the same character as a wall
                yield ["".join(re.findall(r"\| (\S) ", row)) for row in rows]
            yield rows
            yield ["|" + row.strip().removeprefix("|").partition("|")[2] for row in rows]
    written = [line for line in lines if _length(line, puzzle)]
    if written and all(map(_ITEM.match, written)):
        yield [_ITEM.sub("", line, count=1) for line in written]
    yield lines
    if written and (ends := [n for n, line in enumerate(lines) if line.strip(" -=_*\t")]):
        yield lines[ends[0] : ends[-1] + 1]  # without a rule above or below
    if written and written[-1].rstrip().endswith("."):  # it may end the sentence
        yield [*written[:-1], written[-1].rstrip()[:-1]]
    for rows in (written, written[1:]):  # labelled, with or without the columns' labels
        parts = [row.strip().partition(" ") for row in rows]
        labels = "".join(label.rstrip(":|") for label, _, _ in parts)
        if len(rows) > 2 and any(run.startswith(labels) for run in _LABELS):
            yield [row.lstrip(" |") for _, _, row in parts]
    if len(written) == 1:
        yield re.split(r"\s*[,;|]\s*|\s+", written[0].strip())


def _if_fitting(lines: list[str], puzzle: Puzzle) -> Grid | None:
    try:
        grid = read_grid(lines, puzzle)
    except BrokenRuleError:
        if len(without_rules(lines)) == puzzle.height + 1:  # labels may have been taken for cells
            return None
        raise
    except InputError:
        return None
    return grid if puzzle.has_shape(grid) else None


def _is_attempt(lines: Sequence[str], puzzle: Puzzle) -> bool:
    """Whether some lines are meant as a grid, though they don't make one of the right size."""
    if isinstance(puzzle.answer, Links):
        return sum(bool(re.search(r"[+·0-9][-─═=.]|[|│║]", line)) for line in lines) > 1
    rows = _rows(lines, puzzle)
    return len(rows) > 1 or sum(rows) > max(puzzle.width, puzzle.width * puzzle.height // 2)


def _rows(lines: Sequence[str], puzzle: Puzzle) -> list[int]:
    """The length of each line that is long enough to be meant as a row."""
    return [length for line in lines if 2 * (length := _length(line, puzzle)) > puzzle.width]


def _length(line: str, puzzle: Puzzle) -> int:
    """The number of cells. In a lattice, what looks like a rule or a wall is part of the answer."""
    if isinstance(puzzle.answer, Links):
        return len("".join(line.split()))
    if isinstance(puzzle.answer, Walls | Numbers):
        return 0 if is_rule(line.strip()) else len(words_in(line))
    return 0 if is_rule(line.strip()) else len(cells_in(line))
