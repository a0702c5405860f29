"""A genre's rules and worked example, and the pages that open a chapter with them."""

from collections.abc import Sequence

from betsukai.drawing.figure import INK, RULE, Group, Lines, Shape, rule
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.printing.book.column import Column
from betsukai.printing.book.frame import Frame
from betsukai.rendering.figures import extent_of
from betsukai.words.wording import Chapter, name_of, puzzles_of, rules_with_range, summary_of

# The side of an example's figure, as a share of the page's width: the largest that saves a page.
_SIDES = (0.3, 0.26, 0.23, 0.2, 0.17)


def rule_pages(frame: Frame, puzzles: Sequence[Puzzle]) -> list[list[Shape]]:
    return frame.fewest_pages(
        _with_rules(frame, frame.column(), puzzles, frame.text_size, share) for share in _SIDES[1:]
    )


def opening_pages(frame: Frame, number: int, chapter: Chapter) -> list[list[Shape]]:
    language, (width, height) = frame.language, frame.room
    genres = [*dict.fromkeys(record.puzzle.genre for record in chapter.records)] * chapter.explains
    large = max(width / 12, 2 * frame.text_size)
    large = frame.scale.size(frame.typeface.fitted(chapter.title, large, width, "own-bold", 2))

    def with_heading(text: Column, genre: str, size: float, share: float) -> Column:
        heading = language.say("How to play {genre}", genre=(name := name_of(genre, language)))
        heading = language.say("How to play") if name == chapter.title else heading
        text.write(heading, size + 3, "bold", keeps=True)
        text.skip(0.3 * size)
        puzzles = puzzles_of(genre, chapter.records)
        return _with_rules(frame, text, puzzles, size, share, has_heading=True)

    def opening(share: float, airiness: float = 0) -> Column:
        text, size = frame.column(), frame.text_size * (1 + 0.2 * airiness)
        text.skip(airiness * height / 6)
        above = language.say("Chapter {number}", number=number)
        text.write(above, size, "bold", frame.scale.quiet, leading=1.1)
        text.write(chapter.title, large, "own-bold", leading=1.15)
        text.skip(0.3 * large)
        text.add(0.7 * size, [Lines([(0, 0, width / 7, 0)], 3)])
        text.write(summary_of(chapter.records, language), size, colour=frame.scale.quiet)
        text.skip(size)
        text.write_prose(chapter.introduction, size)
        if not genres:
            return text
        text.skip(0.4 * size)
        return with_heading(text, genres[0], size, share)

    # Where the example needs a page of its own, or there is none, the opening spreads out.
    pages = frame.fewest_pages(map(opening, _SIDES))
    if len(pages) == 1 + chapter.explains:
        pages = frame.fewest_pages(opening(share, airy) for airy in (1, 0.5, 0) for share in _SIDES)
    for genre in genres[1:]:
        tries = (with_heading(frame.column(), genre, frame.text_size, share) for share in _SIDES)
        pages += frame.fewest_pages(tries)
    return pages


def _with_rules(
    frame: Frame,
    text: Column,
    puzzles: Sequence[Puzzle],
    size: float,
    share: float,
    *,
    has_heading: bool = False,
) -> Column:
    aim, *details = rules_with_range(puzzles, frame.language)
    text.write(aim, size if has_heading else size + 2, "regular" if has_heading else "bold")
    for detail in details:
        text.skip(0.4 * size)
        text.write(detail, size, bullet=INK)
    text.skip(1.3 * size)
    heading = frame.language.say("A worked example")
    text.write(heading, frame.text_size + 2 + has_heading, "bold", keeps=True)
    text.skip(0.6 * size)
    _work_example(frame, text, puzzles[0].genre, share)
    return text


def _work_example(frame: Frame, text: Column, genre: str, share: float) -> None:
    width, size, language, scale = frame.room[0], frame.text_size, frame.language, frame.scale
    puzzle, stages = declared(genre).example
    least = max(scale.least_cell(puzzle), 1.5 * scale.least_text)
    cell, gap = max(share * width / max(extent_of(puzzle)), least), 1.8 * size
    left = cell * extent_of(puzzle)[0] + 1.4 * gap
    is_beside = width - left > 11 * size
    cell = cell if is_beside else max(cell, 0.6 * width / max(extent_of(puzzle)))
    for number, (marks, words) in enumerate(stages, 1):
        figure = scale.puzzle(puzzle, cell, marks)
        said = frame.column(min(width - left, 28 * size) if is_beside else width)
        said.write(language.say("Step {number}", number=number), size, "bold")
        said.write(language.say(words), size)
        if not is_beside and said.height + figure.height + 3 * gap > frame.room[1]:
            # Together they would leave their heading behind on the page before.
            text.add(said.height + gap / 2, said.shapes)
            text.add(figure.height, [Group((width - figure.width) / 2, 0, figure.shapes)])
            text.skip(gap)
            continue
        if is_beside:
            height = max(figure.height, said.height)
            drawn_at = 2.0, (height - figure.height) / 2
            said_at = left, (height - said.height) / 2
        else:
            height = said.height + gap / 2 + figure.height
            drawn_at, said_at = ((width - figure.width) / 2, height - figure.height), (0, 0)
        shapes: list[Shape] = [Group(*drawn_at, figure.shapes), Group(*said_at, said.shapes)]
        if goes_on := number < len(stages):
            shapes.append(rule(0, width, height + gap / 2, RULE))
        text.add(height + gap / 2 * goes_on, shapes, keeps=goes_on)
        text.skip(gap / 2)
