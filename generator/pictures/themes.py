"""Themes: titled pictures, drawn from an icon font as they are needed."""

from configparser import ConfigParser
from functools import cache
from importlib.resources import files

from fonticon_mdi7 import MDI7  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from betsukai.errors import check_choice
from betsukai.generator.pictures.picture import ICON_CREDIT, WHOLE, Picture
from betsukai.generator.pictures.tracing import Tracing, trace

ALL = "all"

_EM = 240  # pixels; the icons are designed on a grid of 24
_PERCENT_TO_SPARE = 4


@cache
def themes() -> dict[str, dict[str, str]]:
    """By theme, the name of the glyph for each title."""
    listed = ConfigParser()
    listed.read_string(files(__package__).joinpath("icons.txt").read_text(encoding="utf-8"))
    named = {
        theme: {title: glyph for glyph, title in listed[theme].items()}
        for theme in listed.sections()
    }
    return named | {ALL: {title: g for icons in named.values() for title, g in icons.items()}}


def titles_in(theme: str) -> list[str]:
    check_choice("the theme", theme, ["random", *themes()])
    return list(themes()[theme])


def icon(tracing: Tracing, title: str) -> Picture:
    character = getattr(MDI7, themes()[ALL][title])[-1]  # after the name of the font
    image = Image.new("L", (_EM + _EM // 4,) * 2, WHOLE)
    ImageDraw.Draw(image).text((_EM // 8,) * 2, character, 0, _font())
    shares, palette = trace(image.convert("RGBA"), tracing._replace(threshold=WHOLE // 2 + 1))
    return Picture(shares, palette, title, ICON_CREDIT, _PERCENT_TO_SPARE)


@cache
def _font() -> ImageFont.FreeTypeFont:
    # The other layout engine is not in every build of Pillow.
    return ImageFont.truetype(MDI7.__font_file__, _EM, layout_engine=ImageFont.Layout.BASIC)
