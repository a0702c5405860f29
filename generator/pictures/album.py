"""The pictures that a set is made from: those of a theme, or the user's own."""

import hashlib
import logging
import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from betsukai.errors import InputError
from betsukai.generator.pictures.images import pictures_in
from betsukai.generator.pictures.picture import Picture
from betsukai.generator.pictures.themes import Board, least_side_of, picture_of, shortfalls
from betsukai.generator.pictures.tracing import Tracing
from betsukai.runtime.chance import new_stream, numbers_below

_log = logging.getLogger("betsukai")


class Album(NamedTuple):
    titles: list[str]  # all different, in the order in which they are to be tried
    picture: Callable[[str], Picture]
    size: tuple[int, int]  # the greatest width and height
    digest: str | None = None  # of the user's images, as far as they decide the puzzles
    unreadable: int = 0
    makeshifts: frozenset[str] = frozenset()  # the titles that read better at another size


def album_of_themes(names: Sequence[str], board: Board, seed: int) -> Album:
    """Shuffled, but for those that are too plain for the size, which come last."""
    misses = shortfalls(names, board)
    if not misses:
        ink, (width, height) = " in colour" * (board.colours > 1), board.size
        raise InputError(
            f"none of the theme's pictures reads{ink} at {width}x{height}; "
            f"they need at least {least_side_of(names, board)} cells each way"
        )
    places = dict(zip(misses, numbers_below(new_stream(seed), 1 << 30, len(misses)), strict=True))
    titles = sorted(misses, key=lambda title: (misses[title], places[title]))
    makeshifts = frozenset(title for title in titles if misses[title])
    return Album(titles, partial(picture_of, board), board.size, makeshifts=makeshifts)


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
