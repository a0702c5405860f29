"""A sheet: the lines of one typed puzzle, sorted into its keys, words, grid and sections."""

import re
from dataclasses import dataclass, field
from functools import cache

from betsukai.formats.decode import Line
from betsukai.formats.readers.leftovers import COMMENTS, PROSE, own_keys
from betsukai.genres import declared
from betsukai.genres.names import genre_named, is_named, rule_named

SIZE = re.compile(r"\s*([0-9]{1,10})(?:\s*[x×*,;]\s*|\s+)([0-9]{1,10})[\s,;]*(?:#.*)?", re.I)

_KEY = re.compile(r'\s*"?([^\W\d_][\w ]{0,24}?) *[:=](?!//)(.*)')
_SIDES = re.compile(r"([0-9]{1,10})(?:$|\D+([0-9]{1,10}))")


def key_in(line: Line) -> tuple[str, Line]:
    """The name and the value of a `key: value` line. Any other line has an empty name."""
    if not (key := (":" in line.text or "=" in line.text) and _KEY.fullmatch(line.text)):
        return "", line
    written = re.split("[:=：]", line.raw, maxsplit=1)[-1].strip()
    written = re.sub(r"[,;\t]{2,}$", "", written)  # a spreadsheet's padding
    name = re.sub("^color", "colour", key[1].lower())
    return name, Line(line.number, key[2].strip(' \t",;|'), written)


@cache
def typed_keys(genre: str | None) -> list[str]:
    """Those under which a named genre's clues and settings are typed."""
    if not is_named(genre):
        return []
    kinds = declared(genre).puzzle.field_kinds.values()
    return [*own_keys(genre), *(key for kind in kinds for key in kind.keys)]


@dataclass
class Sheet:
    """`keys` has the value of each `key: value` line, and `prose` the other lines of words."""

    line: int = 0
    keys: dict[str, Line] = field(default_factory=dict)
    prose: list[Line] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    grid: list[Line] = field(default_factory=list)
    sections: dict[str, list[Line]] = field(default_factory=dict)
    answer: list[Line] = field(default_factory=list)
    column_clues: Line | None = None
    gaps: list[int] = field(default_factory=list)
    band: int = 0  # the rows above the first rule within its grid

    @property
    def has_body(self) -> bool:
        return bool(self.grid or self.sections)

    @property
    def titles(self) -> list[str]:
        return [line.text for line in (*self.prose, self.keys.get("title")) if line]

    def genre(self, given: str | None) -> str | None:
        return genre_named(self.keys["genre"].text) if "genre" in self.keys else given

    def size(self) -> tuple[int, int] | None:
        """The size that is declared. A size line may have either side first."""
        sides = [self.keys[name].text for name in ("width", "height") if name in self.keys]
        text = "x".join(sides) if sides[1:] and all(map(str.isdigit, sides)) else ""
        size = _SIDES.match(self.keys["size"].text.strip() if "size" in self.keys else text)
        return size and (int(size[1]), int(size[2] or size[1]))

    def colours(self) -> dict[str, Line]:
        return {key[-1]: value for key, value in self.keys.items() if key[:-1] == "colour "}

    def unread(self, genre: str | None = None) -> dict[str, str]:
        """The keys that may be rules. One with no value has it on the lines below."""
        read = ("genre", "title", *typed_keys(genre))
        keys = {key: line.text for key, line in self.keys.items() if key not in read}
        texts = {key: text or "..." * bool(rule_named(key)) for key, text in keys.items()}
        prose = "\n".join(line.text for line in self.prose)
        return texts | {PROSE: prose, COMMENTS: "\n".join(self.comments)}
