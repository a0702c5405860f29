"""Sheets to hand out: a title, a line for the name, the rules and the puzzles; then the answers."""

from collections.abc import Iterable, Iterator, Sequence

from betsukai.drawing.figure import INK, Group, Lines, Shape, label, rule
from betsukai.errors import InputError
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.printing.book.back import credit_column
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.printing.book.layout import Spot, check_legible, comfortable_count, spots_on
from betsukai.printing.book.pdf import Page
from betsukai.printing.sheets import symbols
from betsukai.rendering.design import Design, Edition
from betsukai.words.wording import (
    name_of,
    names_in,
    sentence_of,
    setting_of,
    standing_of,
    title_of,
)

_USUAL_MOST = 6  # on a page, unless more are asked for
_MOST_ANSWERS = 12  # on a page, likewise
_FOOT = 20.0


def worksheet_of(records: Iterable[Record], design: Design) -> bytes:
    Frame(design, Edition())  # a wrong font or title shows before the puzzles are checked
    sheets = _Worksheet(list(records), design)
    pages = [*sheets.puzzle_pages(), *sheets.answer_pages()]
    check_legible(sheets.cramped, sheets.frame.scale, design)
    return sheets.frame.pdf(map(Page, pages))


class _Worksheet:
    """Each page stands by itself, as a class may be given just one."""

    def __init__(self, records: list[Record], design: Design) -> None:
        self.records, self.design = records, design
        self.frame = Frame(design, Edition(), records)
        self.is_mixed = len(names_in(records, design.words)) > 1
        self.cramped: list[Spot] = []
        self.frame.check_words(records)
        if not self._has_symbols(*(r.puzzle for r in records)) and design.has_symbols:
            raise InputError(
                f"--symbols is for a Sudoku of up to {symbols.MOST}x{symbols.MOST}, with no sums, "
                "and there is none here"
            )

    def puzzle_pages(self) -> Iterator[list[Shape]]:
        scale, first = self.frame.scale, 0
        while waiting := self.records[first:]:
            count = self.design.per_page or (1 if scale.is_large else _USUAL_MOST)
            while True:  # fewer puzzles may have fewer rules above them
                head = self._head(waiting[:count])
                room = self._room_below(head)
                roomy = comfortable_count(waiting[:count], room, scale, count)
                if self.design.per_page or roomy == count:
                    break
                count = roomy
            # With no earlier page to match, a few may as well be large.
            count = count if first else min(count, len(waiting))
            numbered = enumerate(waiting[:count], first + 1)
            spots = spots_on(numbered, count, room, scale, of_answers=False)
            self.cramped += [s for s in spots if s.cell + 1e-6 < scale.least_cell(s.record.puzzle)]
            yield self._page(head, [self._drawn(spot, is_answer=False) for spot in spots])
            first += count

    def answer_pages(self) -> Iterator[list[Shape]]:
        frame, scale, head = self.frame, self.frame.scale, self.frame.column()
        self._add_title(head, frame.language.say("Answers"))
        head.skip(frame.text_size)
        credits, room = credit_column(frame, self.records, frame.small), self._room_below(head)
        shares_a_page = credits.height < room[1] / 3
        room = room[0], room[1] - credits.height * shares_a_page
        waiting = [(n, record) for n, record in enumerate(self.records, 1) if record.solution]
        most = min(len(waiting), max(self.design.per_page or 0, _MOST_ANSWERS))
        while waiting:
            for count in range(most, 0, -1):
                spots = spots_on(waiting[:count], count, room, scale, of_answers=True)
                if not (small := [spot for spot in spots if not self._is_legible(spot)]):
                    break
            self.cramped += small
            body: list[Shape] = [self._drawn(spot, is_answer=True) for spot in spots]
            if not (waiting := waiting[count:]) and shares_a_page:
                body.append(Group(0, room[1] + frame.small, credits.shapes))
                credits = frame.column()
            yield self._page(head, body)
        yield from credits.pages(frame.paper.block_height)

    def _is_legible(self, answer: Spot) -> bool:
        record = answer.record
        return answer.cell >= self.frame.scale.least_answer_cell(record.puzzle, record.solution)

    def _room_below(self, head: Column) -> tuple[float, float]:
        paper = self.frame.paper
        if (height := paper.block_height - head.height - _FOOT) < paper.block_height / 4:
            raise InputError(
                "the title and the rules leave no room for the puzzles; use a larger --page or a "
                "smaller --per-page"
            )
        return paper.block_width, height

    def _page(self, head: Column, body: Sequence[Shape]) -> list[Shape]:
        frame, paper = self.frame, self.frame.paper
        author = frame.typeface.shortened(frame.author, frame.small, paper.block_width, "own")
        foot = label(0, paper.block_height - 2, author, frame.small, "own", frame.scale.quiet)
        return [*head.shapes, Group(0, head.height, body), foot]

    def _add_title(self, text: Column, aside: str = "") -> None:
        frame, width = self.frame, text.width
        title = f"{frame.title} · {aside}" if aside else frame.title
        size = frame.scale.size(frame.typeface.fitted(title, width / 19, width, "own-bold", 2))
        text.write(title, size, "own-bold", leading=1.15)
        text.add(8, [Lines([(0, 5, width, 5)], 2)])

    def _head(self, records: Sequence[Record]) -> Column:
        frame, language, text = self.frame, self.frame.language, self.frame.column()
        size, width = frame.text_size, text.width
        self._add_title(text)
        blanks: list[Shape] = []
        for word, left, right in (
            (language.say("Name"), 0, 0.62 * width),
            (language.say("Date"), 0.66 * width, width),
        ):
            start = left + frame.typeface.width(word, size, "bold") + 0.5 * size
            blanks += label(left, 2.2 * size, word, size, "bold"), rule(start, right, 2.3 * size)
        text.add(3.5 * size, blanks)
        kinds: dict[tuple[str, bool], list[Puzzle]] = {}
        for puzzle in (record.puzzle for record in records):
            kinds.setdefault((puzzle.genre, self._has_symbols(puzzle)), []).append(puzzle)
        size = frame.scale.size(size + 1.5 if len(kinds) == 1 else size - 0.5 * len(kinds) ** 0.7)
        names = [name_of(genre, language) for genre, _ in kinds]
        widest = max(frame.typeface.width(name, size, "bold") for name in names)
        indent = widest + size if self.is_mixed and widest < width / 3 else 0
        for name, puzzles in zip(names, kinds.values(), strict=True):
            said = frame.column(width - indent)
            said.write(name * (self.is_mixed and not indent), size, "bold")
            self._add_rules(said, puzzles, size)
            beside = label(0, size, name * bool(indent), size, "bold")
            text.add(said.height + 0.3 * size, [beside, Group(indent, 0, said.shapes)])
        text.skip(size)
        return text

    def _add_rules(self, text: Column, puzzles: Sequence[Puzzle], size: float) -> None:
        language, marks = self.frame.language, None
        sides = sorted({puzzle.width for puzzle in puzzles})
        has_pictures = self._has_symbols(*puzzles) and self.design.symbols == "pictures"
        if has_pictures:
            marks = language.say("each picture")
        elif self._has_symbols(*puzzles) and sides[1:]:
            marks = language.say("each letter")
        elif self._has_symbols(*puzzles):
            last = symbols.letter_for(sides[0])
            marks = language.say("each of the letters A to {last}", last=last)
        text.write(sentence_of(puzzles, language, marks), size, leading=1.3)
        for side in sides if has_pictures else ():
            pitch, shapes = 2.2 * size, list[Shape]()
            left = 0.8 * size + 3 * size * bool(sides[1:])
            for n in range(side):
                shapes += symbols.picture(n + 1, (left + n * pitch, pitch / 2 + 3), 0.72 * size)
            shapes.append(label(0, 0.8 * pitch, f"{side}×{side}" * bool(sides[1:]), size))
            text.add(pitch + 3, shapes)

    def _has_symbols(self, *puzzles: Puzzle) -> bool:
        return self.design.has_symbols and any(map(symbols.takes_symbols, puzzles))

    def _drawn(self, spot: Spot, *, is_answer: bool) -> Group:
        frame, language, scale = self.frame, self.frame.language, self.frame.scale
        puzzle, small = spot.record.puzzle, scale.size(10)
        if is_answer:
            figure = scale.answer(puzzle, spot.cell, spot.record.solution or ())
            words = [title_of(puzzle, language)]
        else:
            figure = scale.puzzle(puzzle, spot.cell)
            words = [name_of(puzzle.genre, language) * self.is_mixed, setting_of(puzzle, language)]
        shapes = figure.shapes
        if self._has_symbols(puzzle):
            shapes = list(symbols.with_symbols(shapes, str(self.design.symbols)))
        number, size, baseline = str(spot.number), max(15, 1.2 * small), scale.caption - 9
        left = frame.typeface.width(number, size, "bold") + 0.6 * small
        said = " ".join(word.lstrip(", ") for word in words if word)
        said = frame.typeface.shortened(said, small, spot.width + 30 - left, "own")
        caption: list[Shape] = [
            label(0, baseline, number, size, "bold"),
            label(left, baseline, said, small, "own"),
        ]
        # A pupil need not see who has the easy sheet, so the level is with the answers.
        if is_answer or spot.record.verdict != "unique":
            level = standing_of(spot.record, language)
            if left + frame.typeface.width(said + level, small, "own") + small < spot.width:
                colour = scale.quiet if is_answer else INK
                caption.append(label(spot.width, baseline, level, small, "regular", colour, "end"))
        grid = Group(spot.width - figure.width, spot.height - figure.height, shapes)
        return Group(spot.x, spot.y, [*caption, grid])
