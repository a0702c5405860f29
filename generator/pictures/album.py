"""The pictures that a set is made from: those of a theme, or the user's own."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from betsukai.errors import InputError
from betsukai.generator.pictures.images import pictures_in
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.pictures.themes import icon, titles_in
from betsukai.generator.pictures.tracing import Tracing
from betsukai.runtime.chance import new_stream, numbers_below

_log = logging.getLogger("betsukai")


class Album(NamedTuple):
    titles: list[str]  # all different, in the order in which they are to be tried
    picture: Callable[[str], Picture]
    size: tuple[int, int]  # the greatest width and height
    digest: str | None = None  # of the user's images, as far as they decide the puzzles
    unreadable: int = 0


def album_of_theme(theme: str, size: tuple[int, int], invert: bool, seed: int) -> Album:
    titles = titles_in(theme)
    shuffled = np.argsort(numbers_below(new_stream(seed), 1 << 30, len(titles)), kind="stable")
    tracing = Tracing(size, max(size), max(size), invert=invert)
    return Album([titles[position] for position in shuffled], partial(icon, tracing), size)


def album_of_images(paths: Iterable[str | os.PathLike[str]], tracing: Tracing) -> Album:
    """What can't be read is named and left out, unless nothing can."""
    found = list(pictures_in(paths, tracing))
    pictures = {picture.title: picture for picture in found if isinstance(picture, Picture)}
    errors = [error for error in found if isinstance(error, InputError)]
    for error in errors if pictures else errors[:-1]:
        _log.warning(f"Skipped {error}")
    if not pictures:
        raise errors[-1] if errors else InputError("the list of images is empty")
    digest = hashlib.sha256()
    for shares, palette, title, *_ in pictures.values():
        digest.update(ascii((title, palette, shares.shape)).encode() + shares.tobytes())
    widths, heights = zip(*((each.width, each.height) for each in pictures.values()), strict=True)
    size = max(widths), max(heights)
    return Album(list(pictures), pictures.__getitem__, size, digest.hexdigest()[:16], len(errors))
