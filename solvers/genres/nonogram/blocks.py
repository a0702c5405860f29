"""Which block decides a cell, and why: what a line forces, as the techniques that players use."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from betsukai.model.english import listed
from betsukai.model.messages import fill, phrase, phrases, series
from betsukai.solvers.genres.nonogram.phrases import Phrases, cells
from betsukai.solvers.genres.nonogram.placements import EMPTY, Line, line_of

# From the plainest.
FINISHED_LINE, OVERLAP, FINISHED, JOINING, EDGE, SPLITTING, SMALL_GAP, REACH, OTHER = RULES = (
    "finished line",
    "overlap",
    "finished block",
    "joining",
    "against the edge",
    "splitting",
    "gap too small",
    "out of reach",
    "line logic",
)

_ONWARDS, _BACK = phrases(
    "{held}, and even against {stop} it reaches cell {number}",
    "{held}, and even against {stop} it reaches back to cell {number}",
)

Keeps = Mapping[int, int]  # by cell


class Finding(NamedTuple):
    rule: str
    reason: str  # empty where no technique gives one
    left: Keeps
    gone: int = 0  # the one colour that it rules out, if that is all it does

    def told(self, words: Phrases) -> str:
        said = phrase(
            "{reason}, so {results}" if self.reason else "however the blocks fit, {results}"
        )
        return fill(said, {"reason": self.reason, "results": words.results(self.left, self.gone)})


def findings_for(line: Line, wanted: Keeps, words: Phrases) -> Iterator[Finding]:
    """Findings that narrow cells as far as is wanted. Each may build on those before it."""
    while wanted := {at: keep for at, keep in wanted.items() if line.options[at] & ~keep}:
        finding = next(_Finder(line, wanted, words).findings(), None)
        finding = finding or _stepping_stone(line, wanted, words)
        yield (finding := finding or Finding(OTHER, "", wanted))
        line = _after(line, finding)


def _stepping_stone(line: Line, wanted: Keeps, words: Phrases) -> Finding | None:
    """A finding about other cells, after which there is one about these."""
    for stone in _Finder(line, dict(enumerate(line.forced)), words).findings():
        if any(_Finder(_after(line, stone), wanted, words).findings()):
            return stone
    return None


def _after(line: Line, finding: Finding) -> Line:
    options = (finding.left.get(at, each) for at, each in enumerate(line.options))
    return line_of(line.pieces, tuple(options))


def misfit(line: Line, words: Phrases) -> str | None:
    """A plain reason why a line's blocks don't fit."""
    for run in line.runs():
        colour = line.options[run[0]]
        gap = line.gap_round(run[0])
        lengths = [piece.length for piece in line.pieces if piece.colour == colour]
        fields = {"noun": words.noun(colour), "cells": cells(run)}
        if max(lengths, default=0) < len(run):
            return phrase("no {noun} is long enough for {cells}", **fields)
        if not any(len(run) <= length <= len(gap) for length in lengths):
            return phrase(
                "no {noun} can cover {cells} and stay within {gap}", gap=cells(gap), **fields
            )
    for block, (length, colour) in enumerate(line.pieces):
        if all(len(gap) < length for gap in line.gaps(colour)):
            return phrase("no gap is left for {block}", block=words.block(block))
    painted = sum(not options & EMPTY for options in line.options)
    is_overfull = painted > sum(piece.length for piece in line.pieces)
    return phrase("too many cells are painted") if is_overfull else None


class _Finder(NamedTuple):
    line: Line
    wanted: Keeps
    words: Phrases

    def findings(self) -> Iterator[Finding]:
        """Those that narrow a wanted cell."""
        line, blocks = self.line, range(len(self.line.pieces))
        colours = [option for option in self.words.values if option != EMPTY]
        yield from self._finished_line()
        for block in blocks:
            yield from self._painting(block)
        for run in line.runs():
            yield from self._pushed_out(run)
        for run in line.runs():
            yield from self._finished_block(run)
        for first, second in pairwise(line.runs()):
            yield from self._splitting(first, second)
        # In colour, a gap that only rules out one of them is mostly out of its reach as well.
        gaps = [finding for colour in colours for finding in self._small_gaps(colour)]
        yield from (finding for finding in gaps if {*finding.left.values()} == {EMPTY})
        for block in blocks:
            yield from self._hemmed_in(block)
        yield from self._colours_reach(colours) if self.words.in_colour else self._out_of_reach()
        yield from gaps

    def _narrowed(self, places: Iterable[int], keep: int) -> dict[int, int]:
        options, wanted = self.line.options, self.wanted
        places = (at for at in places if at in wanted and options[at] & ~keep & ~wanted[at])
        return {at: options[at] & keep for at in places}

    def _finished_line(self) -> Iterator[Finding]:
        blanks = [at for at, options in enumerate(self.line.options) if options & EMPTY]
        total = sum(piece.length for piece in self.line.pieces)
        if len(blanks) + total == len(self.line.options) and (
            left := self._narrowed(blanks, EMPTY)
        ):
            yield Finding(FINISHED_LINE, phrase("all the painted cells are found"), left)

    def _painting(self, block: int) -> Iterator[Finding]:
        line, name = self.line, self.words.block(block)
        length, colour = line.pieces[block]
        if not (left := self._narrowed(line.core(block), colour)):
            return
        loose = line_of(line.pieces, tuple(options | EMPTY for options in line.options))
        if all(at in loose.core(block) for at in left):  # which needs no painted cell
            reason = phrase(
                "{block} has room only in {room}", block=name, room=cells(loose.room(block))
            )
            yield Finding(OVERLAP, reason, left)
        elif anchors := line.anchors(block):
            if between := self._narrowed(range(anchors[0], anchors[-1]), colour):
                yield Finding(JOINING, self._owning([block], anchors), between)
            yield from self._from_a_wall([block], anchors, length)

    def _hemmed_in(self, block: int) -> Iterator[Finding]:
        """An overlap that takes the painted cells, of this block or of others, into account."""
        line = self.line
        if left := self._narrowed(line.core(block), line.pieces[block].colour):
            name, room = self.words.block(block), cells(line.room(block))
            reason = phrase("the known cells keep {block} within {room}", block=name, room=room)
            if anchors := line.anchors(block):
                held = self._owning([block], anchors)
                reason = phrase("{held}, and it has room only in {room}", held=held, room=room)
            yield Finding(OVERLAP, reason, left)

    def _pushed_out(self, run: range) -> Iterator[Finding]:
        """Of a run that may belong to several blocks, the shortest says enough."""
        line = self.line
        if len(owners := line.owners(run[0])) > 1:
            shortest = min(line.pieces[block].length for block in owners)
            yield from self._from_a_wall(owners, list(run), shortest)

    def _from_a_wall(self, owners: list[int], held: list[int], length: int) -> Iterator[Finding]:
        options, gap = self.line.options, self.line.gap_round(held[0])
        colour = options[held[0]]
        onwards, back = range(held[-1] + 1, gap.start + length), range(gap.stop - length, held[0])
        for places, wall, said, far in (
            (onwards, gap.start - 1, _ONWARDS, onwards.stop),
            (back, gap.stop, _BACK, back.start + 1),
        ):
            if not (left := self._narrowed(places, colour)):
                continue
            stop = phrase("the edge")
            if 0 <= wall < len(options) and options[wall] == EMPTY:
                stop = phrase("the blank at cell {number}", number=wall + 1)
            elif 0 <= wall < len(options):
                word = self.words.values[colour]
                stop = phrase("cell {number}, which is not {colour},", number=wall + 1, colour=word)
            reason = fill(said, {"held": self._owning(owners, held), "stop": stop, "number": far})
            yield Finding(EDGE, reason, left)

    def _owning(self, owners: list[int], held: list[int]) -> str:
        """That these painted cells belong to one of these blocks."""
        pieces, names = self.line.pieces, self.words.either(owners)
        colour = pieces[owners[0]].colour
        others = [p.length for n, p in enumerate(pieces) if p.colour == colour and n not in owners]
        fields = {"cells": cells(held), "blocks": names}
        if not others:
            return phrase(
                "{cells} are part of {blocks}" if held[1:] else "{cells} is part of {blocks}",
                **fields,
            )
        if len(held) == held[-1] - held[0] + 1 > max(others):
            return phrase("only {blocks} is long enough for {cells}", **fields)
        return phrase("only {blocks} can cover {cells}", **fields)

    def _finished_block(self, run: range) -> Iterator[Finding]:
        line, colour = self.line, self.line.options[run[0]]
        if not (left := self._narrowed((run.start - 1, run.stop), ~colour)):
            return
        owners = line.owners(run[0])
        if all(line.pieces[block].length == len(run) for block in owners):
            reason = phrase("{held}, and it is finished", held=self._owning(owners, list(run)))
            yield Finding(FINISHED, reason, left, colour)

    def _splitting(self, first: range, second: range) -> Iterator[Finding]:
        line, colour = self.line, self.line.options[first[0]]
        if second.start != first.stop + 1 or line.options[second[0]] != colour:
            return
        if left := self._narrowed([first.stop], ~colour):
            owners = sorted({*line.owners(first[0]), *line.owners(second[0])})
            joined = second.stop - first.start
            if all(line.pieces[block].length < joined for block in owners):
                reason = phrase(
                    "joining {first} to {second} would make a run of {count}, where only {blocks} "
                    "can lie",
                    first=cells(first),
                    second=cells(second),
                    count=joined,
                    blocks=self.words.either(owners),
                )
                yield Finding(SPLITTING, reason, left, colour)

    def _small_gaps(self, colour: int) -> Iterator[Finding]:
        line = self.line
        blocks = [block for block, piece in enumerate(line.pieces) if piece.colour == colour]
        for gap in line.gaps(colour) if blocks else ():
            if not (left := self._narrowed(gap, ~colour)):
                continue
            before = [block for block in blocks if line.room(block).stop <= gap.start]
            after = [block for block in blocks if line.room(block).start >= gap.stop]
            long = [block for block in blocks if line.pieces[block].length > len(gap)]
            near = [block for block in blocks if block not in before + after]
            if not set(near) <= set(long):
                continue
            # The next block on either side would reach the gap if it fitted, unless it is held.
            near += [n for n in before[-1:] + after[:1] if n in long and not line.anchors(n)]
            fields = {"gap": cells(gap), "noun": self.words.noun(colour)}
            if long == blocks:
                reason = phrase("the gap at {gap} is too small for any {noun}", **fields)
                yield Finding(SMALL_GAP, reason, left, colour)
            elif near:
                reason = phrase(
                    "the gap at {gap} is too small for {blocks}, and no other {noun} can reach it",
                    blocks=self.words.either(sorted(near)),
                    **fields,
                )
                yield Finding(SMALL_GAP, reason, left, colour)

    def _out_of_reach(self) -> Iterator[Finding]:
        """In black and white, the cells between two blocks' rooms."""
        line, count = self.line, len(self.line.pieces)
        for block in range(count + 1):
            start = line.room(block - 1).stop if block else 0
            stop = line.room(block).start if block < count else len(line.options)
            if left := self._narrowed(range(start, stop), EMPTY):
                limits = [self._limit(block - 1, is_end=True)] if block else []
                limits += [self._limit(block, is_end=False)] if block < count else []
                yield Finding(REACH, series(phrase(", and "), limits) if limits else "", left)

    def _limit(self, block: int, *, is_end: bool) -> str:
        room, anchors = self.line.room(block), self.line.anchors(block)
        fields = {
            "block": self.words.block(block),
            "number": room.stop if is_end else room.start + 1,
        }
        if not anchors:
            return phrase(
                "{block} can't end after cell {number}"
                if is_end
                else "{block} can't start before cell {number}",
                **fields,
            )
        return phrase(
            "{block} covers cell {held} and can't end after cell {number}"
            if is_end
            else "{block} covers cell {held} and can't start before cell {number}",
            held=anchors[0 if is_end else -1] + 1,
            **fields,
        )

    def _colours_reach(self, colours: list[int]) -> Iterator[Finding]:
        """In colour, every colour that is out of reach of a cell goes at once."""
        line, left, limits = self.line, dict[int, int](), []
        for colour in colours:
            rooms = {n: line.room(n) for n, p in enumerate(line.pieces) if p.colour == colour}
            far = (at for at in self.wanted if not any(at in room for room in rooms.values()))
            if narrowed := self._narrowed(far, ~colour):
                left |= {at: left.get(at, -1) & keep for at, keep in narrowed.items()}
                limits += [
                    phrase(
                        "{block} stays within {room}",
                        block=self.words.block(block),
                        room=cells(room),
                    )
                    for block, room in rooms.items()
                ] or [phrase("no block is {colour}", colour=self.words.values[colour])]
        if left:
            yield Finding(REACH, listed(limits), left)
