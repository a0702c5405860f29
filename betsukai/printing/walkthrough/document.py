"""A walk-through as a PDF or a web page: the puzzle, each scene beside its steps, and the end."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from betsukai.drawing.figure import INK, QUIET, RULE, Figure, Group, Shape, label, rule
from betsukai.errors import InputError
from betsukai.genres import declared
from betsukai.model.puzzle import Puzzle
from betsukai.model.record import Record
from betsukai.printing.book.column import Column
from betsukai.printing.book.pdf import Page, pdf_of
from betsukai.printing.book.typeface import Typeface
from betsukai.printing.walkthrough.highlights import RESULT, SUPPOSED
from betsukai.printing.walkthrough.pictures import SAMPLE, cell_within, key_to, numbered, picture_of
from betsukai.printing.walkthrough.position import Position, digits_of
from betsukai.printing.walkthrough.scenes import Scene, letter_of, scenes_of
from betsukai.rendering.design import Design
from betsukai.rendering.fonts import FAMILY
from betsukai.rendering.svg import elements_of
from betsukai.words.language import Language
from betsukai.words.solves import notation
from betsukai.words.wording import credit_of, heading_of, rules_for, technique_of, title_of

_FORMATS = ("pdf", "html")
_SIZE, _GAP, _FOOT, _INDENT, _MARGIN = 9.0, 8.0, 12.0, 20.0, 36.0
_PICTURE_SHARE = 0.53  # of a page's width
_ON_SCREEN = 620.0  # the width that a picture may take, in points
_STYLE = f"""
body {{ font: 16px/1.4 "{FAMILY}", system-ui, sans-serif; max-width: 70rem; margin: auto;
  padding: 1rem; color: #000; background: #fff }}
section {{ display: flex; flex-wrap: wrap; gap: 0 1.5rem; align-items: flex-start;
  border-top: 1px solid {RULE}; padding: .75rem 0; break-inside: avoid }}
section > svg {{ max-width: 100%; height: auto; background: #fff }}
section > div {{ flex: 1 1 18rem }}
p {{ margin: .45rem 0; display: flex; gap: .5rem; align-items: baseline }}
p > b, p > svg {{ flex: 0 0 2rem; text-align: right; color: {RESULT.ink} }}
p.link {{ margin: .2rem 0 .2rem 1.5rem }}
p.link > b {{ color: {SUPPOSED.ink} }}
strong {{ display: block }}
"""


class _Entry(NamedTuple):
    """A paragraph, after a step's number, a link's letter or a sample from the key."""

    text: str
    tag: str | Figure = ""
    heading: str = ""

    @property
    def is_link(self) -> bool:
        return isinstance(self.tag, str) and self.tag.isalpha()


class _Panel(NamedTuple):
    figure: Figure
    caption: str
    entries: Sequence[_Entry]


def format_of(path: Path, design: Design) -> str:
    if (format := path.suffix.lower()[1:]) not in _FORMATS:
        raise InputError(f"{path}: a walk-through's name must end in .pdf or .html")
    design.check_for(format)
    return format


def walkthrough_of(record: Record, ending: str, format: str, design: Design) -> bytes:
    """`ending` says what the solve came to. It and the steps are in the design's language."""
    return _pdf(record, ending, design) if format == "pdf" else _html(record, ending, design.words)


def _panels(record: Record, ending: str, cell: float, language: Language) -> Iterator[_Panel]:
    puzzle, steps = record.puzzle, record.steps or ()
    scenes = list(scenes_of(puzzle, steps))
    entries = [
        _Entry(" ".join(rules_for([puzzle], language))),
        *[_Entry(notation(language))] * bool(steps),
    ]
    for sample, text in key_to(puzzle, scenes):
        entries.append(_Entry(language.say(text), Figure(*SAMPLE, sample)))
    yield _Panel(numbered(puzzle, cell, None), language.say("The puzzle"), entries)
    for scene in scenes:
        first, last = min(scene.steps), max(scene.steps)
        several = language.say("Steps {first} to {last}", first=first, last=last)
        caption = several if last > first else language.say("Step {number}", number=first)
        yield _Panel(picture_of(scene, cell, language), caption, list(_entries(scene, language)))
    end = Position.at_start(puzzle).after(fix for step in steps for fix in step.fixes)
    is_solved = record.solution and len(end.marks) == len(puzzle.answer.places)
    figure = numbered(puzzle, cell, record.solution if is_solved else end.grid)
    notes = [_Entry(text) for text in (ending, *_credits(puzzle, language)) if text]
    yield _Panel(
        figure, language.say("The solution") if is_solved else language.say("The end"), notes
    )


def _credits(puzzle: Puzzle, language: Language) -> tuple[str, str]:
    """They come last, as a title may give a picture away."""
    return title_of(puzzle, language), credit_of(puzzle, language)


def _entries(scene: Scene, language: Language) -> Iterator[_Entry]:
    for number, step in scene.steps.items():
        name = technique_of(step.rule, language) if step in scene.featured else ""
        yield _Entry(step.text, str(number), name)
        yield from (_Entry(link.text, letter_of(n)) for n, link in enumerate(step.chain))


def _cell_sizes(puzzle: Puzzle) -> tuple[float, float]:
    """The least cell that holds what is drawn in it, and the largest that is of use."""
    look = declared(puzzle.genre).look
    roomy, pitch = look.roomy, 7.7 if look.writing[3] < 0.6 else 7.0  # of pencil marks
    least = pitch * len(digits_of(puzzle)) ** 0.5 or 0.8 * roomy
    return least, max(least, 1.55 * roomy)


def _pdf(record: Record, ending: str, design: Design) -> bytes:
    puzzle, language = record.puzzle, design.words
    typeface = Typeface(design.font, language)
    paper = design.paper(0)._replace(inner=_MARGIN, outer=_MARGIN)
    for words, what in zip(_credits(puzzle, language), ("the title", "the credit"), strict=True):
        typeface.check(words, what)
    width, height = paper.block_width, paper.block_height - _FOOT
    least, most = _cell_sizes(puzzle)
    cell = min(most, cell_within(puzzle, _PICTURE_SHARE * width, height / 3 - 1.5 * _GAP))
    if cell < least:
        cell = min(least, cell_within(puzzle, width, 0.85 * height))
    title, flow = _title(puzzle, language), Column(typeface, width)
    flow.write(title, 16, "bold", keeps=True)
    for figure, _, entries in _panels(record, ending, cell, language):
        flow.add(_GAP / 2, [rule(0, width, 0, RULE)], keeps=True)
        if figure.width > 0.65 * width:
            flow.add(figure.height, figure.shapes, keeps=True)
            _write(flow, entries)
        else:
            text = Column(typeface, width - figure.width - _GAP)
            text.skip(_GAP)
            _write(text, entries)
            _add_beside(flow, figure, text, height - _GAP)
        flow.skip(_GAP / 2)
    pages = []
    for number, shapes in enumerate(flow.pages(height), 1):
        foot = label(
            width / 2, paper.block_height, str(number), _SIZE, colour=QUIET, align="middle"
        )
        pages.append(Page([*shapes, foot]))
    return pdf_of(pages, paper, typeface, {"Title": title})


def _add_beside(flow: Column, figure: Figure, text: Column, page: float) -> None:
    """Text that is longer than a page goes on in the same column of the next."""
    for number, shapes in enumerate(text.pages(page) or [[]]):
        last = shapes[-1] if shapes else None
        tall = min(page, last.y + _foot_of(last.shapes)) if isinstance(last, Group) else 0
        beside = Group(figure.width + _GAP, 0, shapes)
        if number:
            flow.add(tall, [beside])
        else:
            flow.add(max(figure.height, tall), [*figure.shapes, beside])


def _foot_of(shapes: Sequence[Shape]) -> float:
    """How far down some lines of text reach."""
    return max(
        (s.y + _foot_of(s.shapes) for s in shapes if isinstance(s, Group)), default=_SIZE + 2
    )


def _write(column: Column, entries: Sequence[_Entry]) -> None:
    for entry in entries:
        text, tag, heading = entry
        indent = (_INDENT + 6 * isinstance(tag, Figure) + 12 * entry.is_link) * bool(tag)
        body = Column(column.typeface, column.width - indent)
        if heading:
            body.write(heading, _SIZE, "bold", leading=1.25)
        body.write(text, _SIZE, "own" if not tag else "regular", INK, leading=1.25)
        if isinstance(tag, Figure):
            marker = list(tag.shapes)
        else:
            ink = (SUPPOSED if entry.is_link else RESULT).ink
            marker = [label(indent - 4, _SIZE, tag, _SIZE, "bold", ink, "end")]
        column.add(body.height + 3, [*marker, Group(indent, 0, body.shapes)])


def _html(record: Record, ending: str, language: Language) -> bytes:
    puzzle, title = record.puzzle, escape(_title(record.puzzle, language))
    least, most = _cell_sizes(puzzle)
    cell = max(least, min(most, cell_within(puzzle, _ON_SCREEN / 2, _ON_SCREEN / 2)))
    lines = [
        f'<!doctype html>\n<html lang="{escape(language.code)}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
    ]
    for figure, caption, entries in _panels(record, ending, cell, language):
        lines += ["<section>", _svg(figure, f'role="img" aria-label="{escape(caption)}"'), "<div>"]
        lines += [*map(_paragraph, entries), "</div>\n</section>"]
    return "\n".join([*lines, "</html>\n"]).encode()


def _paragraph(entry: _Entry) -> str:
    text, tag, heading = entry
    marker = _svg(tag, 'aria-hidden="true"') if isinstance(tag, Figure) else tag and f"<b>{tag}</b>"
    name = heading and f"<strong>{escape(heading)}</strong> "
    return f"<p{' class=link' * entry.is_link}>{marker} <span>{name}{escape(text)}</span></p>"


def _svg(figure: Figure, attributes: str) -> str:
    width, height = round(figure.width), round(figure.height)
    size = f'width="{1.5 * width:g}" height="{1.5 * height:g}" viewBox="0 0 {width} {height}"'
    return f"<svg {attributes} {size}>{''.join(elements_of(figure.shapes))}</svg>"


def _title(puzzle: Puzzle, language: Language) -> str:
    return language.say("{puzzle}, step by step", puzzle=heading_of(puzzle, language))
