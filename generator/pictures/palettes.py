"""Choosing the colours of a puzzle, and a letter for each."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from betsukai.generator.pictures.crayons import CRAYONS
from betsukai.generator.pictures.picture import Palette

Rgb = tuple[int, ...]

_PAPER = (255, 255, 255)
_TOO_ALIKE = 48  # a distance in RGB at which two printed clues are hard to tell apart
_PALE = 90  # within this of the paper, a colour is left blank


def in_colours(image: Image.Image, most: int) -> tuple[NDArray[np.uint8], list[Rgb]]:
    """Each pixel's value, 0 for the background, and the colours of the values from 1 on."""
    indexed, colours = _quantised(image, most + 1)
    indices = np.asarray(indexed)
    background = min(colours, key=lambda index: dist(colours[index], _PAPER))
    if dist(colours[background], _PAPER) > _PALE:
        rim = np.concatenate([indices[0], indices[-1], indices[:, 0], indices[:, -1]])
        background = int(np.bincount(rim).argmax())
    del colours[background]
    value_of = np.zeros(256, np.uint8)
    value_of[list(colours)] = range(1, len(colours) + 1)
    return value_of[indices], list(colours.values())


def _quantised(image: Image.Image, most: int) -> tuple[Image.Image, dict[int, Rgb]]:
    """An image that has few enough colours keeps them. Otherwise none is close to another."""
    is_exact = image.getcolors(most) is not None
    while True:
        indexed = image.quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=1)
        table = indexed.getpalette() or []
        used = np.unique(np.asarray(indexed)).tolist()
        colours = {index: tuple(table[3 * index : 3 * index + 3]) for index in used}
        pairs = combinations(colours.values(), 2)
        if is_exact or most == 2 or all(dist(*pair) >= _TOO_ALIKE for pair in pairs):
            return indexed, colours
        most -= 1


def lettered(colours: Sequence[Rgb]) -> Palette:
    """Each colour takes the letter of the crayon that it is most like, if that is still free."""
    crayons = {letter: tuple(bytes.fromhex(rgb[1:])) for letter, rgb in CRAYONS}
    matches = sorted(
        (dist(colour, crayon), colour, letter)
        for colour in colours
        for letter, crayon in crayons.items()
    )
    letters: dict[Rgb, str] = {}
    for _, colour, letter in matches:
        if colour not in letters and letter not in letters.values():
            letters[colour] = letter
    return tuple((letters[colour], f"#{bytes(colour).hex()}") for colour in colours)
