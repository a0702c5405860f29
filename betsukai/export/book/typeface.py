"""Measuring and breaking text, in the house font and a user's own."""

import os
import re
import struct
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from betsukai.drawing.figure import Face
from betsukai.errors import InputError
from betsukai.export.fonts import font_file, is_bold


class Typeface:
    """A user's words are set in their font, and any character that it lacks in the house font."""

    def __init__(self, font: str | os.PathLike[str] | None) -> None:
        self.regular, self._bold = (_loaded(font_file(face)) for face in ("regular", "bold"))
        self._own = [] if font is None else [_own_font(Path(font))]

    def check(self, text: str, what: str) -> None:
        """reportlab would print a missing character as a box, and say nothing."""
        for char in text:
            if not any(_has(font, char) for font in (*self._own, self.regular)):
                raise InputError(
                    f"{what} has {char!r} (U+{ord(char):04X}), which the font lacks; "
                    "give --font a TrueType file that has it"
                )

    def runs(self, text: str, face: Face) -> list[tuple[TTFont, str]]:
        house = self._bold if is_bold(face) else self.regular
        if not (self._own and face.startswith("own")):
            return [(house, text)]
        runs = groupby(text, lambda char: self._own[0] if _has(self._own[0], char) else house)
        return [(font, "".join(chars)) for font, chars in runs]

    def width(self, text: str, size: float, face: Face = "regular") -> float:
        return sum(font.stringWidth(run, size) for font, run in self.runs(text, face))

    def wrapped(self, text: str, size: float, room: float, face: Face = "regular") -> list[str]:
        """Lines that fit. A word wider than a line, as Japanese may be, is broken anywhere."""
        lines, used = [""], 0.0
        for word in re.findall(r"[^ ]+ *", text):
            for piece in [word] if self.width(word.rstrip(), size, face) <= room else word:
                if lines[-1] and used + self.width(piece.rstrip(), size, face) > room:
                    lines.append("")
                    used = 0.0
                lines[-1] += piece
                used += self.width(piece, size, face)
        return [line.strip() for line in lines if line.strip()]

    def shortened(self, text: str, size: float, room: float, face: Face = "regular") -> str:
        if self.width(text, size, face) <= room:
            return text
        room -= self.width("…", size, face)
        kept = 0
        while (room := room - self.width(text[kept], size, face)) >= 0:
            kept += 1
        return text[:kept].rstrip() + "…"


def _has(font: TTFont, char: str) -> bool:
    return bool(font.face.charToGlyph.get(ord(char)))


@cache
def _loaded(path: str) -> TTFont:
    font = TTFont(path, path)
    registerFont(font)
    return font


def _own_font(path: Path) -> TTFont:
    if not path.is_file():
        raise InputError(f"{path}: there is no such font file")
    try:
        return _loaded(str(path.resolve()))
    except (TTFError, struct.error, LookupError, ValueError) as error:
        reason = str(error).rpartition(": ")[2] if isinstance(error, TTFError) else "it is damaged"
        raise InputError(f"{path}: --font needs a TrueType file (.ttf, .ttc): {reason}") from None
