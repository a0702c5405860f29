"""What a set's puzzles are to look like, as the user gave it."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from betsukai.errors import InputError, check_choice, check_count, items_of
from betsukai.formats.library import themes
from betsukai.generator.genre_generator import generator_of
from betsukai.model.english import with_article

Path = str | os.PathLike[str]

RANDOM = "random"


class Appearance(NamedTuple):
    images: Path | Iterable[Path] | None = None
    theme: str | Iterable[str] | None = None  # once checked: names and commas, or None for RANDOM
    pattern: Path | None = None
    colours: int = 1
    threshold: int | None = None
    invert: bool = False
    max_changes: int | None = None


def checked_appearance(genre: str, given: Appearance) -> Appearance:
    """Refuse any option that would have no effect, rather than ignore it."""
    generator = generator_of(genre)
    appearance = given._replace(theme=None if given.theme is None else checked_theme(given.theme))
    images, theme, pattern, colours, threshold, invert, max_changes = appearance
    check_count("the number of colours", colours)
    if threshold is not None:
        check_count("the threshold", threshold)
    if max_changes is not None:
        check_count("the number of changes", max_changes, least=0)
    sources = [source for source in (images, theme, pattern) if source is not None]
    has_pictures = images is not None or theme is not None
    refusals = (
        (
            has_pictures and not generator.image_side,
            f"{with_article(genre)} can't be made from a picture",
        ),
        (
            pattern is not None and not generator.takes_pattern,
            f"{with_article(genre)} takes no pattern of clues",
        ),
        (colours > 1 and generator.most_colours == 1, f"{with_article(genre)} has no colours"),
        (colours > generator.most_colours, f"the limit is {generator.most_colours} colours"),
        (len(sources) > 1, "give only one of --image, --theme and --pattern"),
        (max_changes is not None and not has_pictures, "--max-changes needs --image or --theme"),
        (threshold and images is None, "--threshold needs --image"),
        (threshold and threshold > 255, "the threshold is a grey, from 1 to 255"),
        (invert and not has_pictures, "--invert needs --image or --theme"),
        (colours > 1 and (invert or threshold), "--invert and --threshold are for one colour"),
    )
    for applies, reason in refusals:
        if applies:
            raise InputError(reason)
    return appearance


def checked_theme(theme: str | Iterable[str]) -> str | None:
    """In one spelling, so that the order in which themes are named doesn't change a set."""
    given = ",".join(items_of("the theme", theme, str, "a theme's name"))
    names = sorted(set(given.lower().replace(",", " ").split()))
    for name in names or [""]:
        check_choice("the theme", name, [RANDOM, *themes()])
    if RANDOM in names and len(names) > 1:
        raise InputError("random pictures can't be mixed with a theme's; make two sets")
    return None if RANDOM in names else ",".join(names)
