"""What a set's puzzles are to look like, as the user gave it."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from betsukai.errors import InputError, check_count
from betsukai.generator.making import making_of

Path = str | os.PathLike[str]

RANDOM = "random"


class Appearance(NamedTuple):
    images: Path | Iterable[Path] | None = None
    theme: str | None = None  # None for RANDOM
    pattern: Path | None = None
    colours: int = 1
    threshold: int | None = None
    invert: bool = False


def checked_appearance(genre: str, given: Appearance) -> Appearance:
    """Refuse any option that would have no effect, rather than ignore it."""
    making = making_of(genre)
    theme = None if given.theme is None else str(given.theme).strip().lower()
    appearance = given._replace(theme=None if theme == RANDOM else theme)
    images, theme, pattern, colours, threshold, invert = appearance
    check_count("the number of colours", colours)
    if threshold is not None:
        check_count("the threshold", threshold)
    sources = [source for source in (images, theme, pattern) if source is not None]
    has_pictures = images is not None or theme is not None
    refusals = (
        (has_pictures and not making.image_side, f"a {genre} can't be made from a picture"),
        (pattern is not None and not making.takes_pattern, f"a {genre} takes no pattern of clues"),
        (colours > 1 and making.most_colours == 1, f"a {genre} has no colours"),
        (colours > making.most_colours, f"the limit is {making.most_colours} colours"),
        (len(sources) > 1, "give only one of --image, --theme and --pattern"),
        (colours > 1 and theme, "a theme's pictures have one colour; --colours is for the others"),
        (threshold and images is None, "--threshold needs --image"),
        (threshold and threshold > 255, "the threshold is a grey, from 1 to 255"),
        (invert and not has_pictures, "--invert needs --image or --theme"),
        (colours > 1 and (invert or threshold), "--invert and --threshold are for one colour"),
    )
    for applies, reason in refusals:
        if applies:
            raise InputError(reason)
    return appearance
