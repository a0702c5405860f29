"""The nonogram's one rule in words. Its plainest cases have names of their own."""

from collections.abc import Iterator
from itertools import groupby

from betsukai.puzzles.nonogram import Clue, cells_needed, spell
from betsukai.puzzles.puzzle import BLANK, FILLED
from betsukai.puzzles.steps import Place
from betsukai.solvers.narration import Move, Narrator, Telling, View, Views, listed, sentence
from betsukai.solvers.nonogram.lines import cells_of
from betsukai.solvers.nonogram.rules import NO_FIT


class PictureNarrator(Narrator):
    def value(self, mark: str) -> str:
        return {BLANK: "blank", FILLED: "painted"}.get(mark, f"colour {mark}")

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

    def tell(self, move: Move, views: Views) -> Telling:
        line = self.line(move.source)
        clue = self._clue(move.source)
        first, step, length, _ = cells_of(self.board, move.source)
        slots = range(first, first + length * step, step)
        everything = (1 << len(self.marks)) - 1
        needs = {slot: gone for slot in slots if (gone := everything & ~views.round(slot))}
        name = f"{line.kind} {line.row + line.column + 1} ({spell(clue)})"
        if move.rule == NO_FIT:
            text = sentence(f"the blocks of {name} no longer fit")
            return Telling("contradiction", text, [line, *map(self.place, needs)], needs)

        painted = sum(not views.round(slot) & 1 for slot in slots)
        if not clue:
            rule, reason, needs = "empty line", f"{name} has no blocks, so", {}
        elif cells_needed(clue) == length:
            rule, reason, needs = "full line", f"the blocks of {name} fill it exactly, so", {}
        elif painted == sum(block.length for block in clue):
            rule, reason = "finished line", f"{name} has all of its painted cells, so"
        elif not needs:
            rule, reason = "overlap", f"however the blocks of {name} slide,"
        else:
            rule = "line logic"
            reason = f"however the blocks of {name} fit round its known cells,"
        text = sentence(f"{reason} {'; '.join(self._results(move, slots, views))}")
        return Telling(rule, text, [line, *map(self.place, needs)], needs)

    def _results(self, move: Move, slots: range, views: Views) -> Iterator[str]:
        left = {slot: views.now(slot) & keep or keep for slot, keep in move.keeps.items()}
        for options in sorted(set(left.values()), reverse=True):
            cells = [number for number, slot in enumerate(slots, 1) if left.get(slot) == options]
            subject = "cell {} is" if len(cells) == 1 else "cells {} are"
            values = listed(map(self.value, self.marks_in(options)), "or")
            yield f"{subject.format(listed(_stretches(cells)))} {values}"


def _stretches(numbers: list[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        yield from run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
