"""An emoji's flat colours, as a few inks that can be told apart, or as black and white."""

from itertools import combinations, product
from math import dist

import numpy as np
from PIL import Image

from betsukai.generator.pictures.artwork import PAINT, PALE, WHOLE, Artwork, Pixels, cropped
from betsukai.genres.nonogram.colours import Rgb, lab_of
from betsukai.runtime.jit.kernel import Ints

LEAST_CONTRAST = 24  # in CIELAB, between any two inks, and between an ink and the paper
PAPER = (255, 255, 255)

_ZOOM = 3
_FEWEST_FLAT_PIXELS = 3
_SAME = 7
_DARKEST_PERCENT = 50
_SHADE = 14  # colours that are nearer than this are one colour and its shadow
_MOST_TONES = 8
_CLEAR_BORDER = 45  # more contrast than this makes a border no more worth showing


def in_inks(image: Image.Image, most: int) -> tuple[Artwork, list[Rgb]]:
    """In at most so many colours, which are those of the values from 1 on."""
    values, colours = _flat(image)
    borders = _borders(values, len(colours) + 1)
    whites = [
        value
        for value, colour in enumerate(colours, 1)
        if _contrast(colour, PAPER) < _SHADE and borders[value, 0] * 8 < borders[value].sum()
    ]
    is_white = np.isin(values, whites)
    values, colours = _merged(np.where(is_white, 0, values), colours, most, _SAME)
    # A shadow that draws something is deepened. Other colours that are alike become one.
    borders = _borders(values, len(colours) + 1)
    inks: list[Rgb] = []
    ink_of = np.zeros(len(colours) + 1, np.uint8)
    for value in sorted(range(1, len(colours) + 1), key=lambda v: -lab_of(colours[v - 1])[0]):
        colour = colours[value - 1]
        nearest = min(range(len(inks)), key=lambda at: _contrast(inks[at], colour), default=0)
        touches = borders[value, ink_of == nearest + 1].sum() * 4 >= borders[value].sum()
        ink = _apart(colour, [PAPER, *inks])
        if inks and (not ink or (_contrast(inks[nearest], colour) < _SHADE and not touches)):
            ink_of[value] = nearest + 1
        else:
            inks.append(ink or colour)
            ink_of[value] = len(inks)
    values = np.where(is_white, len(inks) + 1, ink_of[values]).astype(np.uint8)
    return Artwork(cropped(values), len(inks) + 1, keeps_details=True), inks


def in_black(image: Image.Image, by_tone: bool) -> Artwork:
    """Each colour is painted or left pale, in the way that shows most of their borders.

    By tone, no colour is painted while a darker one is pale.
    """
    values, colours = _merged(*_flat(image), _MOST_TONES, _SHADE)
    contrasts = [[min(_contrast(a, b), _CLEAR_BORDER) for a in colours] for b in colours]
    borders = _borders(values, len(colours) + 1)
    worths = borders[1:, 1:] * np.array(contrasts) ** 2
    lights = np.array([round(lab_of(colour)[0]) for colour in colours])
    outer = borders[0, 1:] * _CLEAR_BORDER**2

    def worth(painted: tuple[bool, ...]) -> int:
        on = np.array(painted)
        if by_tone and not on.all() and lights[on].max(initial=0) > lights[~on].min():
            return -1
        return int(worths[on][:, ~on].sum()) * (12 if by_tone else 3) + int(outer[on].sum())

    best = max(product((True, False), repeat=len(colours)), key=worth)
    tones = np.array([0, *(PAINT if painted else PALE for painted in best)], np.uint8)
    return Artwork(cropped(tones[values]), 2, keeps_details=True)


def _flat(image: Image.Image) -> tuple[Pixels, list[Rgb]]:
    """Enlarged, with each pixel of a soft edge given to a colour that has an area of its own."""
    pixels = np.asarray(image)
    codes = pixels.view("<u4")[..., 0]
    is_flat = (codes[:-1, :-1] == codes[1:, :-1]) & (codes[:-1, :-1] == codes[:-1, 1:])
    is_flat &= pixels[:-1, :-1, 3] > WHOLE // 2
    found, counts = np.unique(pixels[:-1, :-1, :3][is_flat], axis=0, return_counts=True)
    colours = found[counts >= min(_FEWEST_FLAT_PIXELS, counts.max())].astype(np.int32)
    large = image.resize((image.width * _ZOOM, image.height * _ZOOM), Image.Resampling.BILINEAR)
    soft = np.asarray(large).astype(np.int32)
    nearest = (2 * soft[..., :3] @ colours.T - (colours**2).sum(axis=1)).argmax(axis=2)
    values = np.where(soft[..., 3] > WHOLE // 2, nearest + 1, 0).astype(np.uint8)
    # Between two colours, the blend is often nearest to a third. Such slivers go to a neighbour.
    framed = np.pad(values, _ZOOM - 1, mode="edge")
    holds = (framed == np.arange(len(colours) + 1)[:, None, None]).astype(np.int16)
    spans = range(2 * _ZOOM - 1)
    across = sum(holds[:, :, x : x + values.shape[1]] for x in spans)
    votes = sum(np.asarray(across)[:, y : y + values.shape[0]] for y in spans)
    return np.argmax(votes, axis=0).astype(np.uint8), [tuple(rgb) for rgb in colours.tolist()]


def _merged(
    values: Pixels, colours: list[Rgb], most: int, least_contrast: int
) -> tuple[Pixels, list[Rgb]]:
    """The lesser of two colours takes the greater's, until they are few and far enough apart."""
    areas = np.bincount(values.ravel(), minlength=len(colours) + 1).tolist()
    left = {value: colour for value, colour in enumerate(colours, 1) if areas[value]}
    merged_into = np.arange(len(colours) + 1)

    def contrast(pair: tuple[int, int]) -> int:
        return _contrast(left[pair[0]], left[pair[1]])

    def loss(pair: tuple[int, int]) -> int:
        """Area counts for little, as an eye is small."""
        return int(contrast(pair) ** 4 * min(areas[pair[0]], areas[pair[1]]))

    while len(left) > 1:
        pair = min(combinations(left, 2), key=contrast)
        if contrast(pair) >= least_contrast:
            if len(left) <= most:
                break
            pair = min(combinations(left, 2), key=loss)
        gone, kept = sorted(pair, key=areas.__getitem__)
        areas[kept] += areas[gone]
        merged_into[merged_into == gone] = kept
        del left[gone]
    renumbered = np.zeros(len(merged_into), np.uint8)
    renumbered[list(left)] = range(1, len(left) + 1)
    return renumbered[merged_into][values], list(left.values())


def _borders(values: Pixels, count: int) -> Ints:
    """The length of the border between each two values."""
    framed = np.pad(values, 1).astype(np.int64)
    pairs = [(lines[1:] * count + lines[:-1]).ravel() for lines in (framed, framed.T)]
    borders = np.bincount(np.concatenate(pairs), minlength=count**2).reshape(count, count)
    np.fill_diagonal(borders, 0)
    both_ways: Ints = borders + borders.T
    return both_ways


def _apart(colour: Rgb, others: list[Rgb]) -> Rgb | None:
    """The colour, darkened until it can be told from the others. None if it would be another."""
    for percent in range(100, _DARKEST_PERCENT, -2):
        darker = tuple(channel * percent // 100 for channel in colour)
        if all(_contrast(darker, other) >= LEAST_CONTRAST for other in others):
            return darker
    return None


def _contrast(one: Rgb, other: Rgb) -> int:
    return int(dist(lab_of(one), lab_of(other)))
