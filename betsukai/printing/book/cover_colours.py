"""A cover's colours: a scheme of ours, or one that is worked out from any colour."""

from collections.abc import Iterable
from colorsys import hsv_to_rgb, rgb_to_hsv
from typing import NamedTuple

from PIL import ImageColor

from betsukai.drawing.figure import INK, PAPER, brightness, channels
from betsukai.errors import InputError

CREAM = "#fbf6e9"
_NIGHT, _GOLD = "#1c1b33", "#ffd45c"
_LEGIBLE, _LEGIBLE_IF_LARGE = 4.5, 3.6  # contrasts


class Scheme(NamedTuple):
    ground: str
    text: str
    accent: str
    on_accent: str
    pen: str  # for a solver's marks on white

    @property
    def deep(self) -> str:
        """The ground's own colour, dark enough for type on pale paper."""
        return _darkened(self.ground, CREAM)


SCHEMES = {
    "navy": Scheme("#14284b", PAPER, "#ffc233", "#14284b", "#1d5fd1"),
    "teal": Scheme("#085f66", PAPER, "#ffd166", "#06393d", "#dc4427"),
    "red": Scheme("#b51f2b", PAPER, "#ffdf94", "#6e1018", "#c9202d"),
    "green": Scheme("#1c5a35", PAPER, "#f6d860", "#123a22", "#1f8a4c"),
    "plum": Scheme("#47215f", PAPER, "#ffb347", "#35164a", "#8b35c4"),
    "yellow": Scheme("#ffcb2f", _NIGHT, "#c4261d", PAPER, "#c4261d"),
}


def scheme_of(name: str) -> Scheme:
    """The ground is exactly the colour that was asked for, and the rest suit it."""
    if name in SCHEMES:
        return SCHEMES[name]
    try:
        ground = "#" + bytes(ImageColor.getrgb(name)).hex()
        red, green, blue = channels(ground)  # a fourth would be transparency
    except ValueError:
        raise InputError(
            f"the cover must be one of {', '.join(SCHEMES)}, or a colour such as #ff8800, "
            f"not {name!r:.40}"
        ) from None
    is_grey = max(red, green, blue) - min(red, green, blue) < 40
    pen = SCHEMES["navy"].pen if is_grey else _darkened(_vivid(ground), PAPER)
    if contrast(ground, PAPER) >= _LEGIBLE_IF_LARGE:
        accent = _first_clear((mixed(_GOLD, PAPER, n / 4) for n in range(5)), ground)
        return Scheme(ground, PAPER, accent, _darkened(mixed(ground, INK, 0.4), accent), pen)
    accent = _first_clear((mixed(_darkened(ground, ground), _NIGHT, 0.6), INK), ground)
    return Scheme(ground, _first_clear((_NIGHT, INK), ground), accent, PAPER, pen)


def mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def contrast(colour: str, other: str) -> float:
    """From 1 to 21, nearly as the web's guidelines measure it."""
    low, high = sorted(brightness(each) + 0.05 for each in (colour, other))
    return high / low


def _vivid(colour: str) -> str:
    """So that a pen is not taken for the print."""
    hue, *_ = rgb_to_hsv(*channels(colour))
    return "#" + bytes(round(part) for part in hsv_to_rgb(hue, 0.95, 225)).hex()


def _darkened(colour: str, ground: str) -> str:
    shades = (mixed(colour, INK, step / 20) for step in range(21))
    return next((shade for shade in shades if contrast(shade, ground) >= _LEGIBLE), INK)


def _first_clear(colours: Iterable[str], ground: str) -> str:
    *others, last = colours
    return next((each for each in others if contrast(each, ground) >= _LEGIBLE_IF_LARGE), last)
