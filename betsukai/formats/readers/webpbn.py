"""webpbn's XML, in black and white or in colour."""

import re
from string import ascii_lowercase
from xml.etree.ElementTree import Element

from betsukai.errors import InputError, other_rules
from betsukai.formats.readers.clues import nonogram_entry, picture_entry, rgb_of
from betsukai.formats.readers.entry import Entry, credited, number_in
from betsukai.genres.nonogram.clues import MAX_COLOURS, Block, Clue
from betsukai.model.rows import BLANK, UNKNOWN, Grid

_BUILT_IN = {"white": (".", "fff"), "black": ("X", "000")}
_CREDITS = ("title", "author", "copyright")


def entry_in(puzzle: Element, root: Element) -> Entry:
    kind = puzzle.get("type", "grid").lower()
    if kind != "grid":
        raise other_rules("a triangular grid (triddler)" if kind == "triddler" else f"{kind!r:.30}")
    colours = _BUILT_IN | {
        colour.get("name", ""): (colour.get("char", ""), colour.text or "")
        for colour in puzzle.iter("color")
    }
    paper = puzzle.get("backgroundcolor", "white")
    letters = _letters({name: char for name, (char, _) in colours.items() if name != paper})
    marks = {char: letters.get(name, BLANK) for name, (char, _) in colours.items()}
    goal = _goal(puzzle, marks)
    default = puzzle.get("defaultcolor", "black")
    clues = {
        part.get("type", "").lower(): [_clue(line, default, letters) for line in part.iter("line")]
        for part in puzzle.iter("clues")
    }
    if not ({"rows", "columns"} <= clues.keys() or (goal and not clues)):
        raise InputError("a puzzle needs clues for its rows and its columns, or a goal")
    used = {ink for half in clues.values() for clue in half for _, ink in clue}
    used = used if clues else {*"".join(goal or ())} - {BLANK}
    inks = {letter: name for name, letter in letters.items() if letter in used and len(used) > 1}
    palette = {letter: rgb_of(colours[name][1]) for letter, name in inks.items()}
    credits = {tag: (puzzle.findtext(tag) or root.findtext(tag, "")).strip() for tag in _CREDITS}
    if goal and not clues:
        return credited(picture_entry(goal, palette), credits)
    return credited(nonogram_entry(clues["rows"], clues["columns"], palette, goal), credits)


def _letters(characters: dict[str, str]) -> dict[str, str]:
    """A letter for each ink: its own character where that is one, or else its initial."""
    if len(characters) > len(ascii_lowercase):
        raise InputError(f"{len(characters)} colours is past the limit of {MAX_COLOURS}")
    letters: dict[str, str] = {}
    for name in sorted(characters, key=lambda name: not characters[name].islower()):
        wanted = [characters[name], "k" if name == "black" else name[:1].lower(), *ascii_lowercase]
        free = set(ascii_lowercase) - set(letters.values())
        letters[name] = next(letter for letter in wanted if letter in free)
    return letters


def _clue(line: Element, default: str, letters: dict[str, str]) -> Clue:
    blocks = []
    counts = line.findall("count")
    for count in counts:
        length, name = number_in((count.text or "").strip(), "a count"), count.get("color", default)
        if not length and len(counts) > 1:
            raise other_rules("a block of hidden length (a count of 0)")
        if length and name not in letters:
            raise InputError(f"a count has the colour {name!r:.20}, which is not one of the inks")
        blocks += [Block(length, letters[name])] if length else []
    return tuple(blocks)


def _goal(puzzle: Element, marks: dict[str, str]) -> Grid | None:
    for solution in puzzle.iter("solution"):
        if solution.get("type", "goal") != "saved":
            rows = re.findall(r"\|([^|\n]+)\|", solution.findtext("image", ""))
            picture = tuple("".join(marks.get(char, UNKNOWN) for char in row) for row in rows)
            if picture and UNKNOWN not in "".join(picture):
                return picture
    return None
