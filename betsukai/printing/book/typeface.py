"""Measuring and breaking text, in the house font, a user's own, and one for the language."""

import os
import re
import struct
from contextlib import suppress
from functools import cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from betsukai.drawing.figure import Face
from betsukai.errors import InputError
from betsukai.rendering.fonts import font_file, installed_fonts, is_bold
from betsukai.words.language import ENGLISH, Language

SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}
_EM = 1000

# Japanese and Chinese have no spaces, and break anywhere but after an opening or before a closing.
UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_OPENING = "「『（［【〈《"
_CLOSING = "、。，．・：；？！ー々」』）］】〉》ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
_WORD = re.compile(rf"[{_OPENING}]*(?:[{UNSPACED}]|[^ {UNSPACED}]+)[{_CLOSING}]*(?: ·)? *")
# A heading keeps a Japanese word whole, with the kana that follow it.
_PHRASE = re.compile(
    rf"[{_OPENING}]*(?:[\u30a1-\u30fa\u30fc]+|[\u3400-\u9fff]+|[{UNSPACED}]|[^ {UNSPACED}]+)"
    rf"[\u3041-\u309f{_CLOSING}]*(?: ·)?[ \u3000]*"
)
_HOW_TO_INSTALL = (
    "; for Japanese, install IPAex Gothic (on Debian and Ubuntu, fonts-ipaexfont-gothic)"
)


class Typeface:
    """A user's words prefer their font, and ours the house font. A cover's is `heavy`."""

    def __init__(
        self,
        font: str | os.PathLike[str] | None,
        language: Language = ENGLISH,
        *,
        heavy: bool = False,
    ) -> None:
        self.regular = _loaded(font_file("regular"))
        self._bold = _loaded(font_file("bold", heavy=heavy))
        self._own = [] if font is None else [_own_font(Path(font))]
        self.thickening = 0.045 if heavy else 0.028  # as a share of the size
        self._found: list[TTFont] = []
        if lacking := sorted(c for c in language.characters if c >= " " and not self._can_set(c)):
            self._found.append(_font_with(lacking, language))

    def check(self, text: str, what: str) -> None:
        """reportlab would print a missing character as a box, and say nothing."""
        for char in text:
            if not self._can_set(char):
                raise InputError(
                    f"{what} has {char!r} (U+{ord(char):04X}), which the font lacks; "
                    "give --font a TrueType file that has it"
                )

    def runs(self, text: str, face: Face) -> list[tuple[TTFont, str]]:
        house = self._bold if is_bold(face) else self.regular
        if not (self._own or self._found):
            return [(house, text)]
        fonts = [*self._own, house] if face.startswith("own") else [house, *self._own]
        fonts += self._found
        runs = groupby(text, lambda char: next((f for f in fonts if _has(f, char)), house))
        return [(font, "".join(chars)) for font, chars in runs]

    def needs_thickening(self, font: TTFont, face: Face) -> bool:
        """The font that was found for the language has only one weight."""
        return is_bold(face) and font in self._found

    def width(self, text: str, size: float, face: Face = "regular") -> float:
        return sum(font.stringWidth(run, size) for font, run in self.runs(text, face))

    def reach(self, text: str, face: Face) -> tuple[float, float]:
        """How far the ink goes above the baseline and below it, as shares of the size."""
        above = below = 0.0
        for font, run in self.runs(text, face):
            box = ImageFont.truetype(font.fontName, _EM).getbbox(run, anchor="ls")
            extra = self.thickening / 2 * self.needs_thickening(font, face)
            above, below = max(above, extra - box[1] / _EM), max(below, extra + box[3] / _EM)
        return above, below

    def wrapped(self, text: str, size: float, room: float, face: Face = "regular") -> list[str]:
        """Lines that fit. A word wider than a line is broken anywhere."""
        lines, used = [""], 0.0
        for word in _words(text, face):
            for piece in [word] if self.width(word.rstrip(), size, face) <= room else word:
                if lines[-1] and used + self.width(piece.rstrip(), size, face) > room:
                    lines.append("")
                    used = 0.0
                lines[-1] += piece
                used += self.width(piece, size, face)
        return [line.strip() for line in lines if line.strip()]

    def balanced(self, text: str, size: float, room: float, face: Face = "regular") -> list[str]:
        """As many lines as `wrapped` gives, as nearly of one length as they can be."""
        lines = self.wrapped(text, size, room, face)
        while len(lines) > 1 and (room := 0.97 * room) >= self.widest_word(text, size, face):
            if len(narrower := self.wrapped(text, size, room, face)) > len(lines):
                break
            lines = narrower
        return lines

    def widest_word(self, text: str, size: float, face: Face) -> float:
        """Of those that are short enough to be worth keeping whole."""
        words = [word.rstrip() for word in _words(text, face) if len(word) < 28]
        return max((self.width(word, size, face) for word in words), default=0)

    def fitted(self, text: str, size: float, room: float, face: Face, lines: int) -> float:
        """The size, up to this one, at which a title takes so many lines with no word broken."""
        while size > 12 and (
            len(self.wrapped(text, size, room, face)) > lines
            or self.widest_word(text, size, face) > room
        ):
            size *= 0.97
        return size

    def shortened(self, text: str, size: float, room: float, face: Face = "regular") -> str:
        if self.width(text, size, face) <= room:
            return text
        room -= self.width("…", size, face)
        kept = 0
        while (room := room - self.width(text[kept], size, face)) >= 0:
            kept += 1
        return text[:kept].rstrip() + "…"

    def _can_set(self, char: str) -> bool:
        return any(_has(font, char) for font in (self.regular, *self._own, *self._found))


def _words(text: str, face: Face) -> list[str]:
    return (_PHRASE if is_bold(face) else _WORD).findall(text)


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


def _font_with(characters: list[str], language: Language) -> TTFont:
    for path in installed_fonts(language.base):
        with suppress(InputError, OSError):
            font = _own_font(path)
            if all(_has(font, char) for char in characters):
                return font
    raise InputError(
        f"found no installed font for the language {language.code}, which needs {characters[-1]!r}"
        f"{_HOW_TO_INSTALL * (language.base == 'ja')}; or give --font a TrueType file that has it"
    )
