"""The nonogram's one rule in words, as the techniques that make it up; and edge logic."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import groupby

from betsukai.genres.nonogram.clues import Clue, cells_needed, spell
from betsukai.genres.nonogram.colours import names_of
from betsukai.genres.nonogram.puzzle import Nonogram
from betsukai.model.messages import fill, phrase, sentence, series
from betsukai.model.names import lines_name
from betsukai.model.places import Place
from betsukai.model.rows import BLANK, FILLED
from betsukai.solvers.engine.narration import Move, Narration, Narrator, View, Views, told
from betsukai.solvers.engine.techniques import Technique
from betsukai.solvers.genres.nonogram import blocks
from betsukai.solvers.genres.nonogram.board import ANY_ROUND, EDGES, INNER_LINES, RICH_ROUND
from betsukai.solvers.genres.nonogram.lines import cells_of
from betsukai.solvers.genres.nonogram.phrases import Phrases, cells
from betsukai.solvers.genres.nonogram.placements import Line, Piece, line_of
from betsukai.solvers.genres.nonogram.rules import NO_FIT
from betsukai.solvers.genres.nonogram.two_lines import CELL_BITS, EDGE, VALUE_BITS

EMPTY_LINE = Technique("empty line", RICH_ROUND, 1, "{line} has no blocks, so {results}")
FULL_LINE = Technique(
    "full line", RICH_ROUND, 1, "the blocks of {line} fill it exactly, so {results}"
)
LINE_LOGIC = Technique(
    "line logic",
    RICH_ROUND,
    1,
    "however the blocks of {line} fit round its known cells, {results}",
    "the blocks of {line} no longer fit",
)
SCARCE_LINE_LOGIC = LINE_LOGIC._replace(tier=ANY_ROUND, weight=2)
EDGE_LOGIC = Technique(
    "edge logic",
    EDGES,
    16,
    "in {line}, {cell} is {mark} only if {forced}. The {lines} carry that on to {other}, whose "
    "blocks can't fit it: there, {passed}. So in {line}, {results}",
    is_hard=True,
)
TWO_LINES = EDGE_LOGIC._replace(name="two lines", tier=INNER_LINES, weight=32)
TECHNIQUES = (
    EMPTY_LINE,
    FULL_LINE,
    *(LINE_LOGIC._replace(name=name) for name in blocks.RULES),
    SCARCE_LINE_LOGIC,
    EDGE_LOGIC,
    TWO_LINES,
)


def line_name(line: Place, clue: Clue) -> str:
    name = lines_name(line.kind, line.row + line.column)
    return phrase("{line} ({clue})", line=name, clue=spell(clue))


def whole_line(clue: Clue, length: int) -> Technique | None:
    """The technique for a clue that says all there is to say."""
    if not clue:
        return EMPTY_LINE
    return FULL_LINE if cells_needed(clue) == length else None


def values_of(puzzle: Nonogram) -> dict[str, str]:
    return {BLANK: phrase("blank")} | (names_of(puzzle.palette) or {FILLED: phrase("painted")})


class PictureNarrator(Narrator):
    def value(self, mark: str) -> str:
        return values_of(self.puzzle)[mark]

    def line(self, line: int) -> Place:
        column = line - self.puzzle.height
        return Place("row", line, 0) if column < 0 else Place("column", 0, column)

    def lines_of(self, moves: list[Move]) -> tuple[Place, ...]:
        return tuple(map(self.line, sorted(move.source for move in moves)))

    def effort(self, move: Move, view: View) -> int:
        """A line is easy if its blocks are few, and have little room to slide."""
        clue = self._clue(move.source)
        return len(clue) * (cells_of(self.board, move.source)[2] - cells_needed(clue))

    def _clue(self, line: int) -> Clue:
        column = line - self.puzzle.height
        clue: Clue = self.puzzle.rows[line] if column < 0 else self.puzzle.columns[column]
        return clue

    def parts(self, move: Move, view: View) -> list[Move]:
        """A step for each technique. The line may by now force more than the move has."""
        line, slots = self._line(move.source, view), self._slots(move.source)
        if whole_line(self._clue(move.source), len(slots)):
            return [move]
        findings = blocks.findings_for(line, dict(enumerate(line.forced)), self._words(move.source))
        return [
            move._replace(keeps={slots[at]: keep for f in same for at, keep in f.left.items()})
            for _, same in groupby(findings, lambda finding: finding.rule)
        ]

    def tell(self, move: Move, views: Views) -> Narration:
        if move.rule >= EDGE:
            return self._two_lines(move, views.round)
        place, slots = self.line(move.source), self._slots(move.source)
        line, words = self._line(move.source, views.round), self._words(move.source)
        needs, name = self._gone(slots, views.round), self._name(move.source)
        wanted = {slots.index(at): views.round(at) & keep for at, keep in move.keeps.items()}
        text: str
        if move.rule == NO_FIT:
            rule, text = "contradiction", fill(LINE_LOGIC.fails, {"line": name})
            if why := blocks.misfit(line, words):
                text = phrase("{clash}: {reason}", clash=text, reason=why)
        elif technique := whole_line(self._clue(move.source), len(slots)):
            rule, needs = technique.name, {}
            text = fill(technique.says, {"line": name, "results": words.results(wanted)})
        else:
            findings = list(blocks.findings_for(line, wanted, words))
            rule = max((finding.rule for finding in findings), key=blocks.RULES.index)
            first, *rest = (finding.told(words) for finding in findings)
            text = series(". ", [phrase("in {line}, {fact}", line=name, fact=first), *rest])
        return Narration(rule, sentence(text), [place, *map(self.place, needs)], needs)

    def _two_lines(self, move: Move, view: View) -> Narration:
        own, slots = move.source, self._slots(move.source)
        rest, cell = divmod(move.detail, 1 << CELL_BITS)
        side, value = divmod(rest, 1 << VALUE_BITS)
        is_row, near = own < self.puzzle.height, own + 2 * side - 1
        crossing = cells_of(self.board, own)[3]
        at = own if is_row else own - self.puzzle.height
        forced = self._line(own, view, {cell: 1 << value}).forced
        passed = {
            n: self._line(crossing + n, view, {at: keep}).forced[at + 2 * side - 1]
            for n, keep in enumerate(forced)
            if keep != view(slots[n])
        }
        for spare in sorted(passed, key=passed.__getitem__):  # blanks first, being harder to see
            fewer = {n: keep for n, keep in passed.items() if n != spare}
            passed = passed if self._line(near, view, fewer).fits else fewer
        words = self._words(own)
        fields = {
            "line": self._name(own),
            "cell": cells([cell]),
            "mark": self.value(self.marks[value]),
            "forced": words.results({n: forced[n] for n in passed}),
            "lines": phrase("columns" if is_row else "rows"),
            "other": self._name(near),
            "passed": words.results(passed),
            "results": words.results({cell: view(slots[cell]) & ~(1 << value)}, 1 << value),
        }
        used = [own, near, *(crossing + n for n in passed)]
        needs = self._gone([slot for line in used for slot in self._slots(line)], view)
        grounds = [*map(self.line, used), *map(self.place, needs)]
        return told(EDGE_LOGIC if move.rule == EDGE else TWO_LINES, move, fields, grounds, needs)

    def _line(self, line: int, view: View, keeps: Mapping[int, int] = {}) -> Line:
        options = (view(slot) & keeps.get(at, -1) for at, slot in enumerate(self._slots(line)))
        return line_of(self._pieces[line], tuple(options))

    def _gone(self, slots: Iterable[int], view: View) -> dict[int, int]:
        everything = (1 << len(self.marks)) - 1
        return {slot: gone for slot in slots if (gone := everything & ~view(slot))}

    def _slots(self, line: int) -> range:
        first, step, length, _ = cells_of(self.board, line)
        return range(first, first + length * step, step)

    def _name(self, line: int) -> str:
        return line_name(self.line(line), self._clue(line))

    def _words(self, line: int) -> Phrases:
        values = {1 << n: self.value(mark) for n, mark in enumerate(self.marks)}
        return Phrases(self._pieces[line], values)

    @cached_property
    def _pieces(self) -> list[tuple[Piece, ...]]:
        return [
            tuple(Piece(length, 1 << self.marks.index(colour)) for length, colour in clue)
            for clue in (*self.puzzle.rows, *self.puzzle.columns)
        ]
