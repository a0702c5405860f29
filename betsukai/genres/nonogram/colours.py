"""How colours look to people, and what they call them."""

from collections import Counter
from colorsys import rgb_to_hsv
from functools import lru_cache
from itertools import pairwise

from betsukai.model.messages import fill, phrase, phrases

Rgb = tuple[int, ...]

# From linear sRGB to XYZ, as shares of the white point.
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
# The hue, in degrees, up to which each name holds.
_HUES = (
    (14, phrase("red")),
    (41, phrase("orange")),
    (68, phrase("yellow")),
    (165, phrase("green")),
    (187, phrase("turquoise")),
    (252, phrase("blue")),
    (295, phrase("purple")),
    (338, phrase("pink")),
    (360, phrase("red")),
)
_SHADES = {
    2: phrases("dark {colour}", "light {colour}"),
    3: phrases("dark {colour}", "mid {colour}", "light {colour}"),
}
_CLEAR_SHADE = 8  # in lightness, which runs to 100


def rgb_of(code: str) -> Rgb:
    return tuple(bytes.fromhex(code[1:]))


@lru_cache(maxsize=1024)
def lab_of(colour: Rgb) -> tuple[float, float, float]:
    """In CIELAB, where the distance between two colours is roughly how unlike they look."""
    linear = [c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]
    shares = (sum(w * c for w, c in zip(row, linear, strict=True)) for row in _TO_XYZ)
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in shares)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@lru_cache(maxsize=16)
def names_of(palette: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """A different name for each letter. Where words can't tell two apart, the letter is added."""
    plain = {letter: _name_of(rgb_of(code)) for letter, code in palette}
    lights = {letter: lab_of(rgb_of(code))[0] for letter, code in palette}
    names = dict(plain)
    for name, count in Counter(plain.values()).items():
        if count == 1:
            continue
        alike = sorted(
            (letter for letter in plain if plain[letter] == name), key=lights.__getitem__
        )
        steps = (lights[b] - lights[a] for a, b in pairwise(alike))
        if count in _SHADES and name not in ("black", "white") and min(steps) >= _CLEAR_SHADE:
            shades = (fill(shade, {"colour": name}) for shade in _SHADES[count])
            names |= zip(alike, shades, strict=True)
        else:
            names |= {
                letter: phrase("{colour} ({mark})", colour=name, mark=letter) for letter in alike
            }
    return names


def _name_of(colour: Rgb) -> str:
    turn, saturation, value = rgb_to_hsv(*(channel / 255 for channel in colour))
    light, a, b = lab_of(colour)
    if a * a + b * b < 13**2:
        return phrase("black" if light < 25 else "white" if light > 95 else "grey")
    hue = 360 * turn
    name = next(name for limit, name in _HUES if hue <= limit)
    if name == "red" and saturation < 0.55 and light > 58:
        return phrase("pink")
    if 10 < hue <= 50 and (value < 0.7 or (value < 0.8 and saturation < 0.7)):
        return phrase("brown")
    if name in ("orange", "yellow") and hue <= 50 and saturation < 0.42:
        return phrase("beige")
    if name == "yellow" and value < 0.65:
        return phrase("olive")
    return phrase("purple") if name == "pink" and light < 40 else name
